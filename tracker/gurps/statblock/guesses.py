"""What a weapon's name and figures imply where a sheet is silent, and what is likely to be in hand."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.damage import PIERCING, Damage
from tracker.gurps.model.sheet.scores import mode_level
from tracker.gurps.model.sheet.weapons import Hand, Mode, Weapon
from tracker.gurps.statblock.vocabulary import Limb, vocabulary

Propulsion = Literal["thrown", "muscle", "firearm", "beam", "other"]

_TWO_HANDED = {"Broadsword": "Two-Handed Sword", "Axe/Mace": "Two-Handed Axe/Mace", "Flail": "Two-Handed Flail"}
_UNARMED = {"hand": ("Karate", "Boxing", "Brawling"), "foot": ("Karate", "Brawling")}
FENCING_SKILLS = frozenset({"Rapier", "Saber", "Smallsword", "Main-Gauche"})
TWO_HANDED_SKILLS = frozenset({*_TWO_HANDED.values(), "Polearm", "Staff", "Bow", "Crossbow"})


def _words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"[a-z]+", re.sub(r"\b(great|short|long) (?=sword|axe)", r"\1", name.lower())))


def usual_skill(name: str) -> str:
    words = _words(name)
    if "club" in words and words & vocabulary().heavy_clubs:
        return "Axe/Mace"
    return next((skill for skill, known in vocabulary().skill_names.items() if words & known), "")


def guess_range(name: str, skill: str, limb: Limb, damage: Damage) -> str:
    """A range for what can only be shot or thrown, by its name, its skill or its piercing damage; else nothing."""
    usual, words, ranges = usual_skill(skill) or usual_skill(name), _words(name), vocabulary().ranges
    if words & {"thrown", "shuriken", "grenade"}:
        return ranges["Throwing"]
    if limb or words & {"butt", "bayonet", "whip", "sword", "blade", "knife", "stock"} or usual == "Throwing":
        return ""
    if not usual and damage.kind in PIERCING and (damage.dice.count > 1 or re.search(r"\d", name) or skill == "Guns"):
        usual = "Guns (Rifle)" if damage.dice.count > 3 else "Guns"
    is_blow = damage.kind == "cut" or (damage.kind == "cr" and not damage.flags and usual.startswith("Guns"))
    return "" if is_blow else ranges.get(usual) or ranges.get(usual.partition(" (")[0], "")


def guess_kind(name: str) -> str:
    """The type of damage of a weapon that gives only its dice."""
    types = vocabulary().damage_types.items()
    return next((kind for kind, words in types if re.search(rf"(?:{'|'.join(words)})s?\b", name, re.I)), "cr")


def guess_db(name: str) -> int:
    """A shield's, by its size (B287)."""
    sizes = (vocabulary().shield_db.get(word, 0) for word in _words(name))
    return max(sizes, default=0) if usual_skill(name) == "Shield" else 0


def guess_limb(name: str) -> Limb:
    """What a natural attack of this name is made with; empty for the name of a made weapon, or an unknown one."""
    words = _words(name)
    limb: Limb = next((limb for limb, known in vocabulary().limb_names.items() if words & known), "")
    return "" if usual_skill(name) not in ("", "Throwing", "Force Sword", "Beam Weapons") else limb


def guess_tags(name: str) -> tuple[str, ...]:
    words = _words(name)
    return tuple(tag for tag, known in vocabulary().tag_names.items() if words & known)


def guess_skill(name: str, limb: Limb, mode: Mode, sheet: Sheet) -> str:
    if limb and mode.ranged:
        return known.name if (known := sheet.skill("Innate Attack")) else "Innate Attack" if mode.level else "DX"
    if limb:
        return known.name if (known := sheet.best_skill(*_UNARMED.get(limb, ("Brawling",)))) else "DX"
    usual = usual_skill(name)
    if mode.two_handed:
        usual = _TWO_HANDED.get(usual, usual)
    if mode.ranged and usual in ("Knife", "Spear", "Axe/Mace"):
        return f"Thrown Weapon ({usual})"
    if known := sheet.skill(name) or sheet.skill(usual):
        return known.name
    if usual.startswith("Guns") and (known := sheet.skill("Guns")) and known.name == "Guns":
        return known.name
    if "club" in _words(name) and (known := sheet.best_skill("Axe/Mace", "Broadsword")):
        return known.name
    if not usual and mode.ranged and mode.damage.kind in PIERCING and not mode.damage.strength:
        return known.name if (known := sheet.skill("Guns")) else "Guns" if mode.damage.dice.count > 1 else name
    return usual or name


def guess_propulsion(name: str, skill: str, limb: Limb, mode: Mode) -> Propulsion:
    skill = skill.partition(" (")[0].lower()
    if limb or skill in ("innate attack", "liquid projector"):
        return "other"
    if skill in ("bow", "crossbow", "sling", "blowpipe"):
        return "muscle"
    if skill == "beam weapons" or usual_skill(name) == "Beam Weapons":
        return "beam"
    if skill in ("guns", "gunner", "artillery", "gun!"):
        return "firearm"
    if skill.startswith("throw") or skill in ("net", "bolas", "spear thrower") or mode.damage.strength:
        return "thrown"
    if _words(name) & {"thrown", "throwing", "shuriken", "dart"}:
        return "thrown"
    if usual_skill(name) in ("Bow", "Crossbow", "Sling", "Blowpipe"):
        return "muscle"
    return "firearm" if mode.damage.kind in PIERCING or usual_skill(name).startswith("Guns") else "other"


def guess_strength(name: str, limb: Limb, mode: Mode, kinds: Iterable[str]) -> Literal["", "thr", "sw"]:
    """Which ST-based damage a printed figure comes from. `kinds` are the types of all the weapon's modes."""
    kind, skill = mode.damage.kind, usual_skill(name)
    if kind not in ("cr", "cut", "imp", *PIERCING) or "ex" in mode.damage.flags or not mode.damage.dice.count:
        return ""
    if mode.ranged and mode.ranged.propulsion != "thrown":
        return "thr" if skill == "Bow" else "sw" if skill == "Sling" else ""
    if mode.usage.lower() in ("swing", "thrust"):
        return "sw" if mode.usage.lower() == "swing" else "thr"
    if limb or mode.block is not None or skill in ("Throwing", "Lance") or skill.startswith("Guns"):
        return "thr"
    if kind == "cr":
        return "thr" if skill == "Spear" or not {"cut", "imp"}.isdisjoint(kinds) else "sw"
    return "sw" if kind == "cut" or "pick" in guess_tags(name) else "thr"


def guess_usage(limb: Limb, mode: Mode) -> str:
    if mode.ranged:
        return "thrown" if mode.ranged.propulsion == "thrown" else ""
    if mode.block is not None:
        return "bash"
    return "" if limb else {"sw": "swing", "thr": "thrust", "": ""}[mode.damage.strength]


def is_shield(weapon: Weapon) -> bool:
    return not weapon.limb and (weapon.db > 0 or any(mode.block is not None for mode in weapon.modes))


def needs_both_hands(weapon: Weapon) -> bool:
    return bool(weapon.modes) and all(mode.two_handed for mode in weapon.modes)


def with_loadout(weapons: Sequence[Weapon], free: Iterable[str]) -> tuple[Weapon, ...]:
    """Fill the empty hands from the weapons named in `free`, best first: a weapon, then a shield if a hand is left."""
    by_name = {weapon.name: weapon for weapon in weapons}
    choices = [by_name[name] for name in free if not by_name[name].limb and by_name[name].modes]
    taken = {weapon.held for weapon in weapons}
    hands: dict[str, Hand] = {}
    if not taken & {"main", "both"}:
        arms = (each for each in choices if not is_shield(each) and not ("off" in taken and needs_both_hands(each)))
        if first := next(arms, None):
            hands[first.name] = "both" if needs_both_hands(first) else "main"
    if not {*taken, *hands.values()} & {"off", "both"} and (shield := next(filter(is_shield, choices), None)):
        hands[shield.name] = "off"
    return tuple(
        each.__replace__(held=hands[each.name], stowed=False) if each.name in hands else each for each in weapons
    )


def by_preference(sheet: Sheet) -> list[str]:
    """The names of a sheet's weapons, likeliest in hand first: a gun, then the best skill by 2, then shield and damage.

    What is stowed is named only if the character is trained with it and has no such weapon at hand.
    """
    has_shield = any(is_shield(weapon) and not weapon.stowed for weapon in sheet.weapons)

    def rank(weapon: Weapon, best: int = 0) -> tuple[bool, bool, bool, bool, bool, bool, int, int]:
        shoots = [mode for mode in weapon.modes if mode.ranged and mode.ranged.propulsion in ("firearm", "beam")]
        strikes = [mode for mode in weapon.modes if not mode.ranged]
        is_launcher = any(mode.ranged and mode.ranged.propulsion == "muscle" for mode in weapon.modes)
        modes = shoots or (weapon.modes if is_launcher else strikes) or weapon.modes
        level = max((mode_level(sheet, mode) for mode in modes), default=0)
        harm = max((mode.damage.dice.lowest + mode.damage.dice.highest for mode in modes), default=0)
        fits = not has_shield or (bool(strikes) and not needs_both_hands(weapon))
        is_trained = level >= sheet.dx and bool(shoots or strikes or is_launcher)
        is_sidearm = usual_skill(weapon.name) == "Knife"
        is_favorite = not is_sidearm and (level >= best - 1 or (is_launcher and sheet.features.has("heroic archer")))
        is_gun = bool(shoots) and is_trained
        return is_trained, not weapon.stowed, is_gun, is_favorite, fits, not is_sidearm, 2 * level + harm, level

    gear = [weapon for weapon in sheet.weapons if not weapon.limb]
    is_armed = any(rank(weapon)[0] and not weapon.stowed and not is_shield(weapon) for weapon in gear)
    likely = [weapon for weapon in gear if not weapon.stowed or (rank(weapon)[0] and not is_armed)]
    best = max(
        (rank(each)[-1] for each in likely if rank(each)[0] and rank(each)[-3] and not is_shield(each)), default=0
    )
    return [weapon.name for weapon in sorted(likely, key=lambda weapon: rank(weapon, best), reverse=True)]
