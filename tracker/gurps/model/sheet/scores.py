"""What a sheet implies for a rested, unhurt character (B16-17, B374-376)."""

import re
from typing import Literal

from tracker.engine.dice import Dice
from tracker.engine.memo import per_object
from tracker.engine.modifiers import Modifier
from tracker.gurps.model.feature_set import FeatureSet
from tracker.gurps.model.ids import ProcedureId
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.strength import swing, thrust
from tracker.gurps.model.sheet.weapon_classes import names_weapon
from tracker.gurps.model.sheet.weapons import CLOSE, Mode, Weapon

ATTRIBUTES = ("ST", "DX", "IQ", "HT", "Will", "Per")
_SPELLINGS = {each.lower(): each for each in (*ATTRIBUTES, "HP", "FP", "DR")}
_SCORE = re.compile(rf"\b(?:{'|'.join(_SPELLINGS)})(?=[,;]| (?:for|every|a turn)\b|$)")
DefenseKind = Literal["dodge", "parry", "block"]
_UNTRAINED = -5
"""The usual default of a weapon skill from DX."""
_LEVELS_OVER_DX_FOR_A_BONUS = {"brawling": (2,), "boxing": (1, 2), "karate": (0, 1)}
_CLAWS: dict[ProcedureId, tuple[tuple[str, ...], int]] = {
    "long talons": (("cut", "imp"), 1),
    "talons": (("cut", "imp"), 0),
    "sharp claws": (("cut",), 0),
    "blunt claws": (("cr",), 1),
}
_BODY_WEAPONS: dict[str, dict[ProcedureId, tuple[tuple[str, ...], int]]] = {
    "hand": _CLAWS,
    "foot": _CLAWS | {"hooves": (("cr",), 1)},
    "mouth": {"fangs": (("imp",), 0), "sharp teeth": (("cut",), 0), "sharp beak": (("pi+",), 0)},
}
"""The types of damage that a trait gives a limb, and its bonus per die."""


def with_capitals(text: str) -> str:
    """Modifiers and results are kept in lower case, and "-2 dx" is shown as "-2 DX"."""
    return _SCORE.sub(lambda found: _SPELLINGS[found[0]], text)


def attribute(sheet: Sheet, name: str) -> int:
    score: int | None = getattr(sheet, name.lower())
    return sheet.iq if score is None else score


def max_hp(sheet: Sheet) -> int:
    hp = sheet.st if sheet.hp is None else sheet.hp
    return hp if hp > 1 else 1


def max_fp(sheet: Sheet) -> int:
    """A Machine has none, unless its sheet says so (B263)."""
    if sheet.fp is None:
        return 0 if sheet.features.has("machine", "no fatigue") else sheet.ht
    return sheet.fp


def basic_speed(sheet: Sheet) -> float:
    return (sheet.dx + sheet.ht) / 4 if sheet.speed is None else sheet.speed


def basic_move(sheet: Sheet) -> int:
    return int(basic_speed(sheet)) if sheet.move is None else sheet.move


def usual_air_move(features: FeatureSet, speed: float) -> int:
    """Twice Basic Speed, or the figure of whatever gives flight (B56)."""
    moves = [each.figures[0] if each.figures else 2 * speed for each, _ in features.each("flight")]
    if not moves or features.has("crawling flight"):
        return min(1, len(moves))
    return max(1, int(max(moves) * features.times("air move")) + features.bonus("air move"))


def usual_water_move(features: FeatureSet, move: int) -> int:
    """A fifth of Basic Move, or all of it for a swimmer (B18)."""
    return max(1, features.score("water move", move if features.has("swimmer") else move // 5))


def defense_bonuses(features: FeatureSet, kind: DefenseKind, skill: str = "") -> list[Modifier]:
    """Those that a printed defense already includes."""
    return [
        Modifier(source.row.name, change.at(source.level), source.row.page)
        for change, source in features.changes(kind)
        if not change.named_only or _is_for(source.details, skill)
    ]


def _is_for(specialties: tuple[str, ...], skill: str) -> bool:
    named = {specialty.lower() for specialty in specialties}
    bare = skill.lower() in ("dx", "boxing", "brawling", "karate", "judo", "wrestling", "sumo wrestling")
    return not named or bool(named & {skill.lower(), "all", "all parries"}) or (bare and "bare hands" in named)


def basic_dodge(sheet: Sheet) -> int:
    """Dodge before load, DB, wounds and weariness."""
    return (
        int(basic_speed(sheet))
        + 3
        + sheet.dodge_bonus
        + sum(each.value for each in defense_bonuses(sheet.features, "dodge"))
    )


def mode_level(sheet: Sheet, mode: Mode) -> int:
    if mode.level is not None:
        return mode.level
    if skill := sheet.skill(mode.skill):
        return skill.level
    return sheet.dx if mode.skill.upper() in ("", "DX") else min(sheet.dx, 20) + _UNTRAINED


def load_penalty(sheet: Sheet, mode: Mode, encumbrance: int) -> int:
    """What a load takes from attacks and parries in fencing, Judo and Karate (B203, B208)."""
    is_hampered = mode.fencing or mode.skill.lower() in ("karate", "judo")
    return max(0, encumbrance - sheet.load_excused) if is_hampered else 0


def handicap(sheet: Sheet, mode: Mode) -> int:
    """What a printed level has already lost to too little ST (B270), and to load."""
    return max(0, mode.minimum_st - sheet.st) + load_penalty(sheet, mode, sheet.encumbrance)


def printed_defense(sheet: Sheet, mode: Mode, kind: Literal["parry", "block"]) -> int | None:
    """A mode's Parry or Block without DB. Too little ST comes off the skill, and load off the Parry itself."""
    own = mode.parry if kind == "parry" else mode.block
    if own is None:
        return None
    level = mode_level(sheet, mode) - max(0, mode.minimum_st - sheet.st)
    load = load_penalty(sheet, mode, sheet.encumbrance) if kind == "parry" else 0
    return 3 + level // 2 + own - load + sum(each.value for each in defense_bonuses(sheet.features, kind, mode.skill))


def striking_st(sheet: Sheet, st_change: int = 0) -> int:
    return max(1, sheet.st + sheet.features.bonus("striking ST") + st_change)


def damage_st(sheet: Sheet, mode: Mode, st_change: int = 0) -> int:
    """The ST behind a blow: at most three times the ST that the weapon needs (B270)."""
    st = striking_st(sheet, st_change)
    return min(st, 3 * mode.minimum_st) if mode.minimum_st else st


def mode_damage(sheet: Sheet, mode: Mode, st_change: int = 0, features: FeatureSet | None = None) -> Damage:
    """A mode's damage in final dice, for a wielder whose ST is off by `st_change`, and who now has `features`."""
    damage = mode.damage
    if not damage.strength or not (damage.relative or st_change):
        return damage
    from_st = thrust if damage.strength == "thr" else swing
    if damage.relative and (arm := (features or sheet.features).bonus("arm ST")) and is_by_arm(sheet, mode):
        st_change += arm
    base = from_st(damage_st(sheet, mode, st_change))
    if damage.relative:
        adds = base.adds + damage.dice.adds + _skill_bonus_per_die(sheet, features or sheet.features, mode) * base.count
        return damage.__replace__(dice=Dice(base.count + damage.dice.count, adds), relative=False)
    usual = from_st(damage_st(sheet, mode))
    count, adds = damage.dice.count + base.count - usual.count, damage.dice.adds + base.adds - usual.adds
    return damage.__replace__(dice=damage.dice.__replace__(count=max(1, count), adds=adds))


def is_by_arm(sheet: Sheet, mode: Mode) -> bool:
    return any(mode in weapon.modes for weapon in all_weapons(sheet) if weapon.limb in ("", "hand"))


def _skill_bonus_per_die(sheet: Sheet, features: FeatureSet, mode: Mode) -> int:
    """Boxing, Brawling and Karate (B182, B203), and Weapon Master (B99)."""
    skill = sheet.skill(mode.skill)
    if skill is None:
        return 0
    steps = _LEVELS_OVER_DX_FOR_A_BONUS.get(mode.skill.lower(), (1, 2) if is_master_of(sheet, features, mode) else ())
    return sum(skill.level - sheet.dx >= step for step in steps)


def is_master_of(sheet: Sheet, features: FeatureSet, mode: Mode) -> bool:
    """Whether Weapon Master covers this mode. A class that names no weapon or skill of the sheet covers all."""
    sources = features.each("weapon master")
    if not sources or sheet.skill(mode.skill) is None or (mode.ranged and not _is_muscle_powered(mode)):
        return False
    weapon = next((each for each in sheet.weapons if mode in each.modes), Weapon(""))
    if mode.skill.lower() in ("dx", *_LEVELS_OVER_DX_FOR_A_BONUS) and (weapon.limb or not weapon.name):
        return False
    return any(names_weapon(each.details, weapon, mode) or not _names_any(sheet, each.details) for _, each in sources)


def _is_muscle_powered(mode: Mode) -> bool:
    return bool(mode.damage.strength) or (mode.ranged is not None and mode.ranged.propulsion in ("muscle", "thrown"))


@per_object
def _names_any(sheet: Sheet, details: tuple[str, ...]) -> bool:
    armed = [(weapon, mode) for weapon in sheet.weapons for mode in weapon.modes]
    armed += [(Weapon(""), Mode(skill=skill.name)) for skill in sheet.skills]
    return any(names_weapon(details, *each) for each in armed)


def mastery_per_die(sheet: Sheet, mode: Mode) -> int:
    return _skill_bonus_per_die(sheet, sheet.features, mode) if is_master_of(sheet, sheet.features, mode) else 0


def body_weapon(features: FeatureSet, limb: str) -> tuple[tuple[str, ...], int]:
    """The types of damage that a limb does, and its bonus per die (B42, B91, B139, B161)."""
    kinds, per_die = next((how for trait, how in _BODY_WEAPONS[limb].items() if features.has(trait)), (("cr",), 0))
    is_clumsy = limb == "foot" and features.has("horizontal") and not features.has(*_CLAWS)
    return kinds, per_die - is_clumsy - 2 * (limb == "mouth" and features.has("weak bite"))


@per_object
def all_weapons(sheet: Sheet) -> tuple[Weapon, ...]:
    """The sheet's weapons, and the usual unarmed attacks if it lists none of its own (B271).

    A thing with no limbs and an attack of its own, such as a cloud or an ooze, has no bite either.
    """
    limbs = {weapon.limb for weapon in sheet.weapons if "spell" not in weapon.tags}
    if limbs & {"hand", "foot", "mouth"} or ("body" in limbs and sheet.features.has("no limbs")):
        return sheet.weapons
    return (*sheet.weapons, *unarmed_attacks(sheet))


@per_object
def unarmed_attacks(sheet: Sheet) -> tuple[Weapon, ...]:
    """Punch, kick and bite, as claws, hooves and teeth change them (B42, B91)."""
    dice = thrust(striking_st(sheet)).count

    def strike(name: str, limb: Literal["hand", "foot", "mouth"], *skills: str) -> Weapon:
        skill = sheet.best_skill(*skills)
        used, level = (skill.name, skill.level) if skill and skill.level >= sheet.dx else ("DX", sheet.dx)
        kinds, per_die = body_weapon(sheet.features, limb)
        adds = (0 if limb == "foot" else -1) + per_die * dice
        mode = Mode(skill=used, level=level, reach=(CLOSE,), parry=0 if limb == "hand" else None)
        if limb == "foot":
            mode = mode.__replace__(level=level - 2, reach=(CLOSE, 1))
        usages = ("slash", "stab") if len(kinds) > 1 else ("",)
        damages = (Damage(Dice(0, adds), kind, "thr", relative=True) for kind in kinds)
        return Weapon(
            name, tuple(mode.__replace__(usage=u, damage=d) for u, d in zip(usages, damages, strict=True)), limb
        )

    attacks = (
        strike("Punch", "hand", "Karate", "Boxing", "Brawling"),
        strike("Kick", "foot", "Karate", "Brawling"),
        strike("Bite", "mouth", "Brawling"),
    )
    lacks = {"hand": sheet.features.has("no limbs"), "foot": sheet.features.has("no limbs", "no legs", "cannot kick")}
    return tuple(
        each for each in attacks if each.limb == "mouth" or (sheet.body.of_kind(each.limb) and not lacks[each.limb])
    )
