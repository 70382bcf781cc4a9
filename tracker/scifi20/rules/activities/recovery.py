"""Stabilizing the dying, coming round, and natural healing (Healing Damage)."""

from tracker.engine.conditions import lift
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.parameters import Who
from tracker.scifi20.core.actions import Act, action, spend
from tracker.scifi20.core.checks import succeeded
from tracker.scifi20.core.conditions import afflict
from tracker.scifi20.core.damage import STRUCK
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.rounds import TIME_PASSED, Interval
from tracker.scifi20.model.blows import Blow
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.rules.people.footprints import are_apart
from tracker.scifi20.rules.people.injury import regain
from tracker.scifi20.rules.people.scores import is_dying, passes, roll_check

TEN_MINUTES, HOUR, WEEK = 600, 3600, 604_800


class Resting(Effect, frozen=True, tag="resting"):
    seconds: int
    """Since the last wound."""
    wounds: int
    """The Lifeblood that was lost when it began."""


@action("Stabilize the dying", "{who} stabilizes|stabilize {patient}", menu="Turn/Other actions")
async def stabilize(fight: Fight, who: Who, patient: Who) -> None:
    """A standard action that provokes: T/Medical 15 stops the loss of Lifeblood."""
    if not is_dying(fight, patient):
        raise BadInput(f"{fight[patient].name} is not dying.")
    if are_apart(fight, who, patient):
        await fight.refuse(f"{fight[who].name} is not next to {fight[patient].name}.", "Dying")
    if await spend(fight, Act(who, "standard", "give first aid", provokes=True)):
        await give_first_aid(fight, who, patient)


async def give_first_aid(fight: Fight, who: Id, patient: Id) -> None:
    title = f"{fight[who].name}: Medical check for {fight[patient].name}"
    if succeeded(await roll_check(fight, who, "Medical", 15, "Dying", title)):
        await afflict(fight, patient, "stable")
    else:
        fight.log_public(fight[patient], " is still losing blood.", page="Dying")


def hours_to_recover(fight: Fight, who: Id) -> int:
    """The rest that gives back all Stamina."""
    sheet, lost = fight.person(who), fight[who].status.stamina_lost
    con = sheet.modifier("Con")
    return -(-lost // ((1 + con) * max(1, sheet.level))) if con >= 0 else lost * (1 - con)


async def _mend(fight: Fight, who: Id, seconds: int) -> None:
    sheet, status = fight.person(who), fight[who].status
    rest = status.one(Resting) or Resting(0, status.lifeblood_lost)
    con, start, end = sheet.modifier("Con"), rest.seconds, rest.seconds + seconds

    def ticks(period: int) -> int:
        return end // period - start // period

    rested = ticks(HOUR) * (1 + con) * max(1, sheet.level) if con >= 0 else ticks(HOUR * (1 - con))
    whole = end // WEEK >= max(1, rest.wounds - con)
    mended = status.lifeblood_lost if whole else max(0, min(ticks(WEEK), status.lifeblood_lost - 1))
    await regain(fight, who, rested, mended)
    fight.set_effect(who, Resting(end, rest.wounds))
    for _ in range(min(ticks(TEN_MINUTES), 18)):
        if not fight[who].status.has("unconscious") or is_dying(fight, who):
            break
        if await passes(fight, who, "Fortitude", 15, "Stamina", f"{fight[who].name}: Fortitude, to come round"):
            await lift(fight, who, "unconscious")


@TIME_PASSED.hook()
async def _rest(fight: Fight, interval: Interval) -> None:
    for each in list(fight.encounter.listed()) if interval.resting else ():
        status = each.status
        if fight.is_person(each.id) and not status.has("dead") and (status.stamina_lost or status.lifeblood_lost):
            await _mend(fight, each.id, interval.seconds)
        if not (fight[each.id].status.stamina_lost or fight[each.id].status.lifeblood_lost):
            fight.end_effect(each.id, Resting)


@STRUCK.hook(Resting)
async def _hurt_again(fight: Fight, blow: Blow) -> None:
    fight.end_effect(blow.target, Resting)
