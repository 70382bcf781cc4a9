"""An attack follows the level of the trait that gives it (B35, B40, B61)."""

from tracker.engine.dice import MAX_DICE
from tracker.engine.names import folded
from tracker.gurps.model.sheet.character import Sheet, Trait
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.weapons import Mode, Weapon
from tracker.gurps.statblock.attack_traits import Power, is_attack_name


def _levels(trait: Trait) -> int:
    """A name such as "Burning Attack 3d" has them in its dice."""
    if trait.level or not is_attack_name(trait.name):
        return trait.level
    damage = Power(trait.name, trait.name).damage
    return damage.dice.count if damage and damage.dice.count else 1


def _at_level(damage: Damage, was: int, now: int) -> Damage:
    """Dice that are not so many to each level are the GM's own, and stay."""
    dice, riders = damage.dice, damage.riders
    if damage.kind == "aff":
        return damage.__replace__(resist=(damage.resist or 0) + was - now)
    if riders.hold == "bind" and riders.hold_st:
        return damage.__replace__(riders=riders.__replace__(hold_st=max(1, riders.hold_st + now - was)))
    if damage.strength or dice.count % was:
        return damage
    adds = dice.adds if dice.adds % was else dice.adds // was * now
    return damage.__replace__(dice=dice.__replace__(count=min(dice.count // was * now, MAX_DICE), adds=adds))


def _with_level(sheet: Sheet, old: Trait, new: Trait) -> Sheet:
    was, now, name = _levels(old), _levels(new), folded(old.name)

    def weapon(each: Weapon) -> Weapon:
        is_namesake = folded(each.name.partition(" (")[0]) == name

        def mode(way: Mode) -> Mode:
            is_its = is_namesake or name in map(folded, way.use.traits)
            return way.__replace__(damage=_at_level(way.damage, was, now)) if is_its else way

        if (modes := tuple(map(mode, each.modes))) == each.modes:
            return each
        is_renamed = each.name == old.name and all(other.name != new.name for other in sheet.weapons)
        return each.__replace__(name=new.name if is_renamed else each.name, modes=modes)

    return sheet.__replace__(weapons=tuple(map(weapon, sheet.weapons))) if min(was, now) > 0 else sheet


def with_attacks_at_their_levels(sheet: Sheet, old: tuple[Trait, ...], new: tuple[Trait, ...]) -> Sheet:
    """`new` are the traits that have taken the place of `old`."""

    def stem(trait: Trait) -> str:
        return " ".join(word for word in folded(trait.name).split() if not word[0].isdigit())

    now = {stem(each): each for each in new}
    for was in (each for each in old if stem(each) in now):
        sheet = _with_level(sheet, was, now[stem(was)])
    return sheet
