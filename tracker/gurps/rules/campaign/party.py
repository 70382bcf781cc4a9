"""What a player character brings from another scene: wounds, fatigue, ammunition and running effects."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import asdict, replace

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.commands import Command
from tracker.engine.effects import ID_FIELDS
from tracker.engine.encounter import Id
from tracker.engine.party import PartyRules
from tracker.engine.roster import take_rank
from tracker.engine.views import Pool
from tracker.gurps.core.arms import gear_of
from tracker.gurps.core.clock import stop_turns
from tracker.gurps.core.conditions import DefinedCondition, has, is_out
from tracker.gurps.core.fight import SHEET_REPLACED, Fight
from tracker.gurps.core.vitals import fp, hp
from tracker.gurps.model.effects import CLOCK_FIELDS, Effect, Until
from tracker.gurps.model.items import is_consumable
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.model.status import Fighter, Status, Turn, full_fp
from tracker.gurps.rules.magic.rolls import Tried
from tracker.gurps.rules.ranged.ammunition import spare
from tracker.gurps.rules.recovery.first_aid import Dressed
from tracker.gurps.rules.recovery.rest import pass_time, rest, spend_time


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


def _jump(seconds: int, resting: bool) -> Command:
    declared = rest if resting else pass_time
    return declared(seconds) if seconds else declared.partly()


def _remarks(fight: Fight, who: Id) -> Iterator[str]:
    fighter = fight[who]
    if fighter.status.injury and (dressed := fighter.status.one(Dressed)):
        yield "Treated" if dressed.treated else "Bandaged"
    for (spell, subject), times in Counter((each.spell, each.target) for each in fighter.status.all(Tried)).items():
        yield f"{spell} on {fight[subject].name} {'once' if times == 1 else f'{times} times'} today"
    for weapon in gear_of(fighter):
        counts = ((kind.name, spare(fighter, weapon, kind)) for kind in weapon.ammunition)
        yield from (f"{name} ×{count}" for name, count in counts if count is not None)
    yield from (f"{each.name} ×{each.quantity}" for each in fighter.sheet.gear if is_consumable(each))


def _thresholds(fight: Fight, who: Id) -> Iterator[tuple[Pool, int, dict[int, str]]]:
    """B419 and B426, and for those who die in their own way B89, B95 and B137."""
    fighter = fight[who]
    full, energy = max_hp(fighter.sheet), full_fp(fighter)
    marks = {(full - 1) // 3: "half Move and Dodge", 0: "HT each turn, or fall unconscious"}
    features = fight.features(who)
    if features.has("supernatural durability"):
        marks = {-1: "half Move and Dodge", -full: "only its bane, or 10 × HP in one blow, can kill it"}
    elif features.has("unkillable"):
        marks |= {-full: "only a bane calls for HT rolls, or kills early", -10 * full: "dead"}
    elif features.has("unnatural"):
        marks[-full] = "destroyed"
    else:
        marks |= {-times * full: "HT, or die" for times in range(1, 5)} | {-5 * full: "dead"}
    yield Pool("HP", hp(fighter), full), -full, marks
    if energy:
        marks = {(energy - 1) // 3: "half Move, Dodge and ST", 0: "Will to act; FP lost cost HP too"}
        yield Pool("FP", fp(fighter), energy), 0, marks


RULES = (
    PartyRules(
        is_lost=lambda fight, who: has(fight, who, "dead"),
        lost_as="dead",
        arrive=_arrive,
        break_off=stop_turns,
        wait=_wait,
        is_down=lambda fight, who: is_out(fight, who) or has(fight, who, "surrendering"),
        jump=_jump,
        remarks=_remarks,
        thresholds=_thresholds,
    ),
)
