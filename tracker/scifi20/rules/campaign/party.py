"""What the player characters, and the vessels that they crew, bring from another scene."""

from collections.abc import Mapping

from msgspec.structs import asdict, replace

from tracker.engine.effects import ID_FIELDS
from tracker.engine.encounter import Id
from tracker.engine.party import PartyRules
from tracker.engine.timers import lapse_effects
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.initiative import take_place
from tracker.scifi20.core.rounds import Interval, pass_time
from tracker.scifi20.model.effects import Condition, Effect
from tracker.scifi20.model.status import Turn
from tracker.scifi20.rules.vessels.crew import Posted
from tracker.scifi20.rules.vessels.status import Harm, is_destroyed
from tracker.scifi20.rules.vessels.systems import Routing

_LASTING: tuple[type[Effect], ...] = (Harm, Routing, Posted)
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


RULES = (PartyRules(_is_lost, "dead or destroyed", _arrive, _break_off, _wait, _crewed),)
