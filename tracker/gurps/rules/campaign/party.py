"""What a player character brings from another scene: wounds, fatigue, ammunition and running effects."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict, replace

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.effects import ID_FIELDS
from tracker.engine.encounter import Id
from tracker.engine.party import PartyRules
from tracker.engine.roster import take_rank
from tracker.gurps.core.clock import stop_turns
from tracker.gurps.core.conditions import DefinedCondition, has, is_out
from tracker.gurps.core.fight import SHEET_REPLACED, Fight
from tracker.gurps.model.effects import CLOCK_FIELDS, Effect, Until
from tracker.gurps.model.status import Fighter, Status, Turn
from tracker.gurps.rules.recovery.rest import spend_time


def _is_on_the_map(value: object) -> bool:
    return isinstance(value, Hex | Place) or (isinstance(value, tuple) and any(map(_is_on_the_map, value)))


def _carried(effect: Effect, earlier: Fight, ids: Mapping[Id, Id], shift: int) -> Effect | None:
    """None for what belongs to the old map, to someone left behind, or to the turn in progress."""
    fields, until = asdict(effect), effect.until
    others = {name: fields[name] for name in ID_FIELDS if isinstance(fields.get(name), int)}
    if not ids.keys() >= set(others.values()) or any(map(_is_on_the_map, fields.values())):
        return None
    changes: dict[str, Any] = {name: ids[who] for name, who in others.items()}
    changes |= {name: fields[name] + shift for name in CLOCK_FIELDS if name in fields}
    if until and until.who is None:
        changes["until"] = until.__replace__(count=until.count + shift)
    elif until and until.who is not None:
        turns = until.count - earlier.turn(until.who).number
        if turns + until.end <= 1:
            return None
        on_the_clock = Until(earlier.encounter.clock + shift + turns)
        changes["until"] = until.__replace__(who=ids[until.who]) if until.who in ids else on_the_clock
    return replace(effect, **changes)


def _status(earlier: Fight, fighter: Fighter, ids: Mapping[Id, Id], shift: int) -> Status:
    """Between fights a fighter gets up, picks up what they dropped, and has no maneuver."""
    status = fighter.status
    effects = (_carried(effect, earlier, ids, shift) for effect in status.effects)
    lying = is_out(earlier, fighter.id) and fighter.presence == "present"
    return status.__replace__(
        effects=tuple(effect for effect in effects if effect is not None),
        posture=status.posture if lying or status.crippled else "standing",
        turn=Turn(status.turn.number),
        last_turn=Turn(),
        wounds=tuple(wound.__replace__(second=wound.second + shift) for wound in status.wounds),
        crippled=tuple(
            each if each.ends is None else each.__replace__(ends=each.ends + shift) for each in status.crippled
        ),
        arms=tuple(state.__replace__(unready=False, dropped=False, lies=None, progress=0) for state in status.arms),
    )


async def _arrive(fight: Fight, earlier: Fight, member: Id, ids: Mapping[Id, Id]) -> None:
    who, status = ids[member], _status(earlier, earlier[member], ids, fight.encounter.clock - earlier.encounter.clock)
    fight.update_status(who, lambda _: status)
    here = {each.row.name for each in fight.encounter.scene.all(DefinedCondition)}
    if brought := [each for each in earlier.encounter.scene.all(DefinedCondition) if each.row.name not in here]:
        fight.change_scene(lambda scene: scene.__replace__(effects=(*scene.effects, *brought)))
    if fight.encounter.round == 0:
        take_rank(fight, who)
    await SHEET_REPLACED(fight, who)


async def _wait(fight: Fight, seconds: int) -> None:
    await spend_time(fight, seconds, (), doing=("Meanwhile, time has passed",))


RULES = (PartyRules(lambda fight, who: has(fight, who, "dead"), "dead", _arrive, stop_turns, _wait),)
