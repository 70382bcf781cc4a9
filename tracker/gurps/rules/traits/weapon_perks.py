"""Armor Familiarity, Weapon Bond, Off-Hand Training and Shield-Wall Training (MA49-53)."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier
from tracker.gurps.core.attack.plan import ATTACK_MODIFIERS, Attack
from tracker.gurps.core.defense.options import DEFENSE_MODIFIERS, Defense
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.scores import mode_level
from tracker.gurps.model.sheet.weapon_classes import names_weapon
from tracker.gurps.model.sheet.weapons import Mode, Weapon


def _is_bonded(fight: Fight, who: Id, weapon: Weapon, mode: Mode) -> bool:
    """Only where the printed level is the bare skill. A bond that names no weapon is for the first."""
    sheet = fight[who].sheet
    skill, gear = sheet.skill(mode.skill), [each for each in sheet.weapons if not each.limb]
    if skill is None or mode_level(sheet, mode) != skill.level:
        return False
    for _, source in fight.features(who).each("weapon bond"):
        named = [each for each in gear if any(names_weapon(source.details, each, way) for way in each.modes)]
        bonded = named or ([] if source.details else gear)
        if bonded and bonded[0].name == weapon.name:
            return True
    return False


@ATTACK_MODIFIERS.hook("weapon bond")
def _bond_to_hit(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if _is_bonded(fight, attack.who, attack.weapon, attack.mode):
        yield Modifier("Weapon Bond", 1, "MA53")


@DEFENSE_MODIFIERS.hook("weapon bond", ("parry", "block"))
def _bond_to_defend(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    """A point of skill is half a point of Parry or Block."""
    if defense.weapon and defense.mode and _is_bonded(fight, defense.who, defense.weapon, defense.mode):
        yield Modifier("Weapon Bond", mode_level(fight[defense.who].sheet, defense.mode) % 2, "MA53")


def _less_off_hand(fight: Fight, who: Id, weapon: Weapon, mode: Mode, modifiers: list[Modifier]) -> list[Modifier]:
    sources = fight.features(who).each("off-hand training")
    is_trained = any(not source.details or names_weapon(source.details, weapon, mode) for _, source in sources)
    return [each for each in modifiers if each.id != ModifierId.OFF_HAND] if is_trained else modifiers


@ATTACK_MODIFIERS.result.hook("off-hand training")
def _off_hand_to_hit(fight: Fight, attack: Attack, modifiers: list[Modifier]) -> list[Modifier]:
    return _less_off_hand(fight, attack.who, attack.weapon, attack.mode, modifiers)


@DEFENSE_MODIFIERS.result.hook("off-hand training", "parry")
def _off_hand_to_parry(fight: Fight, defense: Defense, modifiers: list[Modifier]) -> list[Modifier]:
    weapon, mode = defense.weapon, defense.mode
    return _less_off_hand(fight, defense.who, weapon, mode, modifiers) if weapon and mode else modifiers


@ATTACK_MODIFIERS.result.hook("shield wall")
def _used_to_a_large_shield(fight: Fight, attack: Attack, modifiers: list[Modifier]) -> list[Modifier]:
    is_trained = fight.features(attack.who).has("shield wall")
    return [each for each in modifiers if each.id != ModifierId.LARGE_SHIELD] if is_trained else modifiers


def _less_load(fight: Fight, who: Id, weapon: Weapon, mode: Mode, modifiers: list[Modifier]) -> list[Modifier]:
    sources = [source for _, source in fight.features(who).each("armor familiarity")]
    levels = sum(each.level for each in sources if not each.details or names_weapon(each.details, weapon, mode))
    load = -sum(each.value for each in modifiers if each.id == ModifierId.LOAD_CARRIED)
    return [*modifiers, Modifier("Armor Familiarity", min(levels, load), "MA49")] if levels and load else modifiers


@ATTACK_MODIFIERS.result.hook("armor familiarity")
def _load_to_hit(fight: Fight, attack: Attack, modifiers: list[Modifier]) -> list[Modifier]:
    return _less_load(fight, attack.who, attack.weapon, attack.mode, modifiers)


@DEFENSE_MODIFIERS.result.hook("armor familiarity", "parry")
def _load_to_parry(fight: Fight, defense: Defense, modifiers: list[Modifier]) -> list[Modifier]:
    weapon, mode = defense.weapon, defense.mode
    return _less_load(fight, defense.who, weapon, mode, modifiers) if weapon and mode else modifiers
