"""A fighter's current figures, derived from the sheet and the status and never stored."""

from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from math import ceil

from tracker.engine.encounter import Id
from tracker.engine.memo import per_state
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.stages import Refine
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.feature_set import FeatureSet
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import defense_bonuses, max_hp, mode_damage
from tracker.gurps.model.sheet.weapons import Mode
from tracker.gurps.model.status import Fighter, Turn, basic_move_of, basic_speed_of, full_fp


class MovePhase(IntEnum):
    """The order of MOVE's hooks. Bonuses and penalties have the usual phase."""

    UNHALVED = -1
    IN_THE_AIR = 1
    UNHINDERED = 2
    LIMIT = 3


ENCUMBRANCE: Refine[Id, int] = Refine("encumbrance level")
MOVE: Refine[Id, Tally] = Refine("Move, after halving and load")
SLOWED_BY_WOUNDS: Refine[Id, bool] = Refine("whether wounds slow a fighter at all")
WOUNDS_HALVE_MOVE: Refine[Id, bool] = Refine("whether wounds that slow a fighter halve Move")
DODGE_SUFFERS: Refine[str, bool] = Refine("whether being “reeling” or “tired” halves Dodge")
REELING_EFFECT: Refine[Id, tuple[str, str]] = Refine("what reeling does, in words, and its page")
TIRED_EFFECT: Refine[Id, tuple[str, str]] = Refine("what being very tired does, in words, and its page")

_REELING, _TIRED = Modifier("Reeling", 0, "B419"), Modifier("Very tired", 0, "B426")
LOADS = ("No", "Light", "Medium", "Heavy", "Extra-heavy")


def hp(fighter: Fighter) -> int:
    return max_hp(fighter.sheet) - fighter.status.injury


def fp(fighter: Fighter) -> int:
    return full_fp(fighter) - fighter.status.fatigue


def is_reeling(fighter: Fighter) -> bool:
    """Under a third of HP (B419)."""
    return fighter.status.injury > 0 and 3 * hp(fighter) < max_hp(fighter.sheet)


def is_tired(fighter: Fighter) -> bool:
    """Under a third of FP (B426)."""
    return fighter.status.fatigue > 0 and full_fp(fighter) > 0 and 3 * fp(fighter) < full_fp(fighter)


def is_crippled(fighter: Fighter, location: str) -> bool:
    crippled = fighter.status.crippled
    return bool(crippled) and any(crippling.location == location for crippling in crippled)


def half_up(number: int) -> int:
    return -(-number // 2)


def encumbrance(fight: Fight, who: Id) -> int:
    level = ENCUMBRANCE(fight, who, fight[who].sheet.encumbrance)
    return 0 if level < 0 else 4 if level > 4 else level


def move_halvings(fight: Fight, who: Id) -> list[Modifier]:
    is_limping = is_reeling(fight[who]) and SLOWED_BY_WOUNDS(fight, who, True) and WOUNDS_HALVE_MOVE(fight, who, True)
    return [_REELING] * is_limping + [_TIRED] * is_tired(fight[who])


def _dodge_halvings(fight: Fight, who: Id) -> list[Modifier]:
    reeling = (
        is_reeling(fight[who]) and DODGE_SUFFERS(fight, "reeling", True) and not fight.features(who).has("unslowed")
    )
    return [_REELING] * reeling + [_TIRED] * (is_tired(fight[who]) and DODGE_SUFFERS(fight, "tired", True))


def _halved(tally: Tally, causes: Iterable[Modifier]) -> Tally:
    for cause in causes:
        tally = tally.becoming(half_up(tally.total), f"{cause.label}: half", cause.page)
    return tally


def _slowed(fight: Fight, who: Id, base: Modifier) -> Tally:
    tally = _halved(Tally.of(base), move_halvings(fight, who))
    if (load := encumbrance(fight, who)) and tally.total:
        tally = tally.becoming(max(1, tally.total * (5 - load) // 5), f"{LOADS[load]} load", "B17")
    return tally


@per_state
def move(fight: Fight, who: Id) -> Tally:
    """Move before posture: halved for wounds and weariness, then cut by load (B17, B419, B426)."""
    return MOVE(fight, who, _slowed(fight, who, Modifier("Basic Move", basic_move_of(fight[who]), "B17")))


def move_from(fight: Fight, who: Id, base: Modifier) -> Tally:
    """Move in the air or the water, which is slowed and hastened as that on the ground is."""
    tally = _slowed(fight, who, base).plus(fight.features(who).modifiers("move"))
    return tally.becoming(max(0, tally.total), "No less than 0", "")


def dodge(fight: Fight, who: Id) -> Tally:
    """Dodge before posture, stun and DB (B374)."""
    fighter = fight[who]
    halvings = _dodge_halvings(fight, who) if fighter.status.injury or fighter.status.fatigue else ()
    score = int(basic_speed_of(fighter)) + 3 + fighter.sheet.dodge_bonus
    return _dodge(score, fight.features(who), encumbrance(fight, who), *halvings)


@lru_cache(maxsize=1024)
def _dodge(score: int, features: FeatureSet, load: int, *halvings: Modifier) -> Tally:
    tally = _halved(Tally.of(Modifier("Dodge", score, "B374"), defense_bonuses(features, "dodge")), halvings)
    for change, source in features.changes("dodge"):
        if change.times != 1:
            tally = tally.becoming(ceil(tally.total * change.times), source.row.name, source.row.page)
    return tally.becoming(max(1, tally.total - load), f"{LOADS[load]} load", "B17", ModifierId.LOAD_CARRIED)


def step(fight: Fight, who: Id) -> int:
    """A tenth of Move, rounded up (B368)."""
    return max(1, -(-move(fight, who).total // 10))


def strength_change(fight: Fight, who: Id) -> int:
    return fight.features(who).bonus("ST")


def damage_with(fight: Fight, who: Id, mode: Mode, held_back: int = 0) -> Damage:
    """A mode's damage in this fighter's hands now. The sheet's own Striking ST is already in it."""
    sheet, features = fight[who].sheet, fight.features(who)
    granted = features.bonus("striking ST") - sheet.features.bonus("striking ST")
    return mode_damage(sheet, mode, features.bonus("ST") + granted - held_back, features)


@per_state
def strength(fight: Fight, who: Id) -> int:
    """ST for wielding and lifting: halved when very tired, though damage is not (B426)."""
    st = max(0, fight[who].sheet.st + strength_change(fight, who))
    return half_up(st) if is_tired(fight[who]) else st


def shock_from(fight: Fight, who: Id, turn: Turn) -> int:
    """The penalty that the injury taken in a turn puts on the next (B419)."""
    if not turn.hurt:
        return 0
    usual = -min(turn.shock_limit, turn.hurt // max(1, max_hp(fight[who].sheet) // 10))
    return max(-8, fight.features(who).score("shock", usual))


def coming_shock(fight: Fight, who: Id) -> int:
    return shock_from(fight, who, fight.turn(who))


def shock(fight: Fight, who: Id) -> int:
    """The shock on what the fighter does now."""
    turn = fight.turn(who)
    is_acting = fight.encounter.active == who or turn.maneuver == "wait" or "reacting" in turn.marks
    return turn.shock if is_acting else coming_shock(fight, who)


def reeling_effect(fight: Fight, who: Id) -> tuple[str, str]:
    return REELING_EFFECT(fight, who, ("half Move and Dodge", "B419"))


def tired_effect(fight: Fight, who: Id) -> tuple[str, str]:
    return TIRED_EFFECT(fight, who, ("half Move, Dodge and ST", "B426"))
