"""What the player characters, and the vessels that they crew, bring from another scene."""

from collections.abc import Iterator, Mapping

from msgspec.structs import asdict, replace

from tracker.engine.commands import Command, command
from tracker.engine.effects import ID_FIELDS
from tracker.engine.encounter import Id
from tracker.engine.log_events import Chronicled
from tracker.engine.parameters import Count
from tracker.engine.party import PartyRules
from tracker.engine.timers import lapse_effects
from tracker.engine.views import Pool
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.initiative import take_place
from tracker.scifi20.core.rounds import Interval, Unit, pass_time, rest, spend_time
from tracker.scifi20.core.views import row
from tracker.scifi20.model.effects import Condition, Effect
from tracker.scifi20.model.status import Turn
from tracker.scifi20.rules.activities.recovery import Resting
from tracker.scifi20.rules.campaign.aftermath import is_down
from tracker.scifi20.rules.campaign.spoils import Carried
from tracker.scifi20.rules.people.arms import rounds_left, weapons
from tracker.scifi20.rules.people.injury import DEATH
from tracker.scifi20.rules.vessels.crew import Posted
from tracker.scifi20.rules.vessels.status import Harm, is_destroyed
from tracker.scifi20.rules.vessels.systems import Routing

_LASTING: tuple[type[Effect], ...] = (Harm, Routing, Posted, Carried, Resting)
_LASTING_CONDITIONS = ("unconscious", "stable", "blinded", "encumbered")


def _carried(effect: Effect, shift: int) -> Effect | None:
    """Damage lasts, and so does what runs on the clock. What is counted in rounds, or names another, ends."""
    until, fields = effect.until, asdict(effect)
    if any(isinstance(fields.get(name), int) for name in ID_FIELDS):
        return None
    if until:
        return None if until.clock is None else replace(effect, until=until.__replace__(clock=until.clock + shift))
    lasts = effect.name in _LASTING_CONDITIONS if isinstance(effect, Condition) else isinstance(effect, _LASTING)
    return effect if lasts else None


def _is_lost(fight: Fight, who: Id) -> bool:
    return is_destroyed(fight, who) if fight.is_vessel(who) else fight[who].status.has("dead")


def _crewed(fight: Fight) -> set[Id | None]:
    return {fight.vessel_of(each.id) for each in fight.encounter.listed() if each.player and each.status.one(Posted)}


async def _arrive(fight: Fight, earlier: Fight, member: Id, ids: Mapping[Id, Id]) -> None:
    """Between fights people get up, and have their first weapon in hand again."""
    who, old, shift = ids[member], earlier[member], fight.encounter.clock - earlier.encounter.clock
    carrier = fight[who].carrier
    effects = (_carried(each, shift) for each in old.status.effects if carrier is not None or type(each) is not Posted)
    status = old.status.__replace__(
        effects=tuple(each for each in effects if each is not None),
        initiative=fight[who].status.initiative,
        acted=fight[who].status.acted,
        turn=Turn(),
        posture=old.status.posture if old.status.has("unconscious") else "standing",
        held=None,
    )
    fight.update_status(who, lambda _: status)
    if carrier is not None:
        take_place(fight, who)


async def _break_off(fight: Fight) -> None:
    await lapse_effects(fight, lambda until: until.clock is None)


async def _wait(fight: Fight, seconds: int) -> None:
    await pass_time(fight, Interval(seconds, resting=False))


def _jump(seconds: int, resting: bool) -> Command:
    if not seconds:
        return (rest if resting else stay_busy).partly()
    count, unit = (seconds // 3600, "hours") if seconds % 3600 == 0 else (seconds // 60, "minutes")
    return Command((rest if resting else stay_busy).name, {"count": count, "unit": unit})


@command("Let time pass without rest", "pass {count} {unit}")
async def stay_busy(fight: Fight, count: Count, unit: Unit) -> None:
    """Move the clock on: timed effects end and the dying roll on, but nothing mends."""
    await spend_time(fight, count, unit, Chronicled(), resting=False)


def _remarks(fight: Fight, who: Id) -> Iterator[str]:
    for weapon in weapons(fight, who) if fight.is_person(who) else ():
        if weapon.magazine:
            yield f"{weapon.name} {rounds_left(fight, who, weapon)}/{weapon.magazine}"
    yield from (str(each.item) for each in fight[who].status.all(Carried))


def _thresholds(fight: Fight, who: Id) -> Iterator[tuple[Pool, int, dict[int, str]]]:
    marks = {"Stamina": {0: "unconscious"}, "Lifeblood": {0: "dying", DEATH: "dead"}}
    for pool in row(fight, who).pools:
        known = marks.get(pool.name, {})
        yield pool, min(known, default=0), known


RULES = (
    PartyRules(
        is_lost=_is_lost,
        lost_as="dead or destroyed",
        arrive=_arrive,
        break_off=_break_off,
        wait=_wait,
        is_down=is_down,
        jump=_jump,
        remarks=_remarks,
        thresholds=_thresholds,
        companions=_crewed,
    ),
)
