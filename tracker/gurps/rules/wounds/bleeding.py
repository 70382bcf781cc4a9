"""The optional rule for bleeding (B420)."""

from contextlib import AbstractContextManager

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Many
from tracker.engine.triggers import ends, on_lapse, on_onset
from tracker.engine.views import Badge
from tracker.gurps.core.clock import again_in
from tracker.gurps.core.conditions import has, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.wounds import HEALED, INJURED, Injury, InjuryPhase, injure
from tracker.gurps.core.rolls.success import best_target, success_roll
from tracker.gurps.core.switches import BLEEDING
from tracker.gurps.model.durations import MINUTE
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.damage import PIERCING


@ends(on_onset("dead"))
class Bleeding(Effect, frozen=True, tag="bleeding"):
    dry: int = 0
    """Minutes in a row without loss."""
    flow: int = 0
    """The HP that Hemophilia loses each minute, with no roll."""
    shown = Badge("Bleeding", "bad", "Bleeds each minute until it stops or is bandaged (B420)", public=True)


def _open_wound(fight: Fight, who: Id, flow: int = 0) -> None:
    earlier = fight[who].status.one(Bleeding)
    flow += earlier.flow if earlier else 0
    fight.set_effect(who, Bleeding(flow=flow, until=earlier.until if earlier else fight.for_seconds(MINUTE)))
    if not earlier:
        fight.log_public(fight[who], " is bleeding.", page="B420", tone="warning")


def staunch(fight: Fight, who: Id) -> None:
    fight.end_effect(who, Bleeding)
    fight.log_public(fight[who], "'s bleeding stops.", page="B420", tone="good")


@INJURED.hook(BLEEDING, phase=InjuryPhase.BLEEDING)
async def _start_bleeding(fight: Fight, injury: Injury) -> None:
    if _is_open(fight, injury):
        _open_wound(fight, injury.victim)


@INJURED.hook("hemophilia", phase=InjuryPhase.BLEEDING)
async def _start_flowing(fight: Fight, injury: Injury) -> None:
    """Whether or not the optional rule is on (B138)."""
    if fight.features(injury.victim).has("hemophilia") and _is_open(fight, injury):
        _open_wound(fight, injury.victim, injury.wound.injury)


def _logging(fight: Fight, who: Id) -> AbstractContextManager[None]:
    return fight.logging_as("bleeding" if is_out(fight, who) and not fight[who].player else "")


@on_lapse(Bleeding, "hemophilia")
async def _flow(fight: Fight, who: Id, bleeding: Bleeding) -> None:
    if bleeding.flow:
        fight.add_effect(who, bleeding.__replace__(until=fight.for_seconds(MINUTE)))
        with _logging(fight, who):
            await injure(fight, who, bleeding.flow, "Hemophilia", gradual=True, fresh=False)


def _is_open(fight: Fight, injury: Injury) -> bool:
    wound = injury.wound
    is_open = wound.kind in ("cut", "imp") or wound.kind in PIERCING or (wound.kind in ("burn", "cor") and wound.major)
    is_bloodless = fight.features(injury.victim).has("no blood") or has(fight, injury.victim, "dead")
    return bool(is_open and injury.harm and injury.harm.penetrating and not is_bloodless)


@on_lapse(Bleeding, BLEEDING)
async def _bleed(fight: Fight, who: Id, bleeding: Bleeding) -> None:
    with _logging(fight, who):
        await _roll_for_bleeding(fight, who, bleeding)


async def _roll_for_bleeding(fight: Fight, who: Id, bleeding: Bleeding) -> None:
    """HT at −1 per 5 HP lost. A critical success, or three dry minutes, ends it."""
    if bleeding.flow:
        return
    fight.add_effect(who, bleeding.__replace__(until=fight.for_seconds(MINUTE)))

    def target() -> Tally | None:
        lost = Modifier("HP lost", -(fight[who].status.injury // 5), "B420")
        return best_target(fight, who, "bleeding", ["HT"], [lost]) if fight[who].status.one(Bleeding) else None

    roll = await success_roll(fight, who, "bleeding", target, f"{fight[who].name} is bleeding", "B420")
    if not fight[who].status.one(Bleeding):
        return
    if roll and roll.succeeded and (roll.critical or bleeding.dry == 2):
        staunch(fight, who)
        return
    dry = bleeding.dry if roll is None else bleeding.dry + 1 if roll.succeeded else 0
    fight.set_effect(who, Bleeding(dry, until=again_in(fight, MINUTE, skipped=roll is None)))
    if roll and not roll.succeeded:
        await injure(fight, who, 3 if roll.critical else 1, "bleeding", gradual=True, fresh=False)


@HEALED.hook(Bleeding)
async def _closed(fight: Fight, who: Id) -> None:
    if not fight[who].status.injury and fight[who].status.one(Bleeding):
        staunch(fight, who)


@command(
    "Start or stop bleeding",
    "bleeding {on} for {who}",
    menu="Combatant/Health",
    offered=lambda fight: fight.is_on(BLEEDING.id),
)
async def set_bleeding(fight: Fight, who: Many, on: bool) -> None:
    """The GM decides which wounds bleed (B420)."""
    for each in who:
        if on:
            _open_wound(fight, each)
        elif fight[each].status.one(Bleeding):
            staunch(fight, each)
