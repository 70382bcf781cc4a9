"""Techniques that buy off a penalty. The card uses them by itself."""

from collections.abc import Iterator

from tracker.engine.modifiers import Modifier
from tracker.gurps.core.attack.landing import DAMAGE
from tracker.gurps.core.attack.plan import ATTACK, ATTACK_MODIFIERS, Attack, AttackPhase, Strike
from tracker.gurps.core.defense.options import DEFENSE_MODIFIERS, Defense
from tracker.gurps.core.fight import TECHNIQUE, Fight
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import mode_level
from tracker.gurps.model.sheet.weapons import CLOSE
from tracker.gurps.model.techniques import Technique, improvement, levels_bought, technique_for, techniques_of
from tracker.gurps.rules.unarmed.strikes import is_kick

_KINDS_OF_ATTACK = frozenset({"swing", "thrust", "punch", "kick", "grapple", "bite", "throw"})


def _is_the_targeted_attack(fight: Fight, attack: Attack, technique: Technique) -> bool:
    """Its brackets name the location, and may name the kind of attack: "(Broadsword Swing/Neck)"."""
    part, mode = fight[attack.target].sheet.body.location(attack.location).kind, attack.mode
    by_strength = {"sw": "swing", "thr": "thrust", "": ""}[mode.damage.strength]
    used = {*f"{attack.weapon.name} {mode.usage}".lower().split(), by_strength, "throw" * bool(mode.ranged)}
    kinds, is_at_a_chink = technique.words & _KINDS_OF_ATTACK, bool(attack.options.get("chinks"))
    is_there = part.removesuffix("s") in technique.words and is_at_a_chink == ("chink" in technique.words)
    return is_there and (not kinds or not kinds.isdisjoint(used))


def _bought_off(fight: Fight, attack: Attack, technique: Technique, penalty: int) -> int:
    sheet, row = fight[attack.who].sheet, technique.row
    level = mode_level(sheet, attack.mode)
    if row and "hit_location" in row.improves:
        is_it = _is_the_targeted_attack(fight, attack, technique)
        return min(levels_bought(sheet, technique, level, penalty), -(penalty // 2)) * is_it
    if row and "riding_cap" in row.improves:
        return max(0, min(technique.listed.level, level) - (level + penalty))
    return min(levels_bought(sheet, technique, level), -penalty)


@ATTACK_MODIFIERS.result.hook(TECHNIQUE)
def _buy_off_penalties(fight: Fight, attack: Attack, found: list[Modifier]) -> list[Modifier]:
    best: dict[str, Modifier] = {}
    for technique in techniques_of(fight[attack.who].sheet):
        if (row := technique.row) and technique.goes_with(attack.mode.skill):
            penalty = sum(each.value for each in found if each.id and each.id in row.improves)
            gain = _bought_off(fight, attack, technique, penalty) if penalty < 0 else 0
            if gain > (best[row.name].value if row.name in best else 0):
                best[row.name] = Modifier(row.name, gain, row.page)
    return [*found, *best.values()]


@DEFENSE_MODIFIERS.result.hook(TECHNIQUE, "parry")
def _off_hand_parry(fight: Fight, defense: Defense, found: list[Modifier]) -> list[Modifier]:
    """Parry is half of skill."""
    sheet = fight[defense.who].sheet
    if defense.mode is None or not any(each.id == ModifierId.OFF_HAND and each.value for each in found):
        return found
    gain = improvement(sheet, "off_hand", mode_level(sheet, defense.mode), defense.mode.skill)
    return [*found, gain.__replace__(value=gain.value // 2)]


@ATTACK_MODIFIERS.hook(TECHNIQUE, "melee")
def _kicks_and_long_weapons(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    """A sheet's kick may have the technique in its level already."""
    sheet, skill = fight[attack.who].sheet, attack.mode.skill
    level = mode_level(sheet, attack.mode)
    if is_kick(attack) and "special" not in attack.weapon.tags and (kicking := technique_for(sheet, "kick")):
        yield Modifier("Kicking", max(0, kicking.listed.level - level), "B231")
    if (yards := attack.number("too long")) and (close := technique_for(sheet, "long weapon", skill)):
        yield Modifier("Long weapon in close combat", -4 * yards, "MA69")
        yield Modifier("Close Combat", min(2 * yards, levels_bought(sheet, close, level, -4 * yards)), "MA69")


@ATTACK.hook(TECHNIQUE, "melee", phase=AttackPhase.OPTIONS)
def _shorten_the_grip(fight: Fight, _: None, attack: Attack) -> Attack:
    mode, here, there = attack.mode, fight[attack.who].place, fight[attack.target].place
    if attack.weapon.limb or CLOSE in mode.reach or not (mode.reach and here and there and here.hex == there.hex):
        return attack
    if not technique_for(fight[attack.who].sheet, "long weapon", mode.skill):
        return attack
    shortened = mode.__replace__(reach=(CLOSE,), ready_to_change_reach=False)
    return attack.__replace__(mode=shortened, options={**attack.options, "too long": max(mode.reach)})


@DAMAGE.hook("too long")
def _cramped_swing(fight: Fight, strike: Strike, damage: Damage) -> Damage:
    yards = strike.attack.number("too long") * (strike.attack.mode.damage.strength == "sw")
    return damage.__replace__(dice=damage.dice.plus(-yards))
