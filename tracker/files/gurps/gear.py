"""The gear, traits, skills and spells of the library, and giving them to a character."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.engine.commands import Command
from tracker.engine.encounter import AnyCombatant
from tracker.engine.errors import BadInput
from tracker.gurps.model.features import Counted
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.body import Body
from tracker.gurps.model.sheet.character import Gear, Sheet, Skill, Spell, Trait
from tracker.gurps.model.sheet.scores import ATTRIBUTES, attribute
from tracker.gurps.model.sheet.weapons import Mode, Weapon
from tracker.gurps.statblock.guesses import with_loadout
from tracker.gurps.statblock.notation import read_range
from tracker.gurps.statblock.reading import read_statblock


class Item(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A weapon, armor, both, or plain gear; or a trait, skill or spell."""

    name: str
    weapon: Weapon | None = None
    armor: tuple[Armor, ...] = ()
    gear: Gear | None = None
    tags: tuple[str, ...] = ()
    trait: Trait | None = None
    skill: Skill | None = None
    """Its level is relative to its attribute, or to the skill that it defaults to."""
    spell: Spell | None = None
    """Its level is relative to IQ and Magery."""

    @property
    def category(self) -> str:
        return next((each for each in ("weapon", "armor", "trait", "skill", "spell") if getattr(self, each)), "item")

    @property
    def figures_left(self) -> str:
        """What the rules take a trait to be counted in already, and which giving it does not change."""
        features = (each for source in self.trait.sources() for each in source.row.features) if self.trait else ()
        return ", ".join(dict.fromkeys(each.within for each in features if isinstance(each, Counted)))


def read_item(name: str, category: str, stats: str) -> Item:
    """`stats` is a weapon's or armor's part of a stat block, or an item's weight."""
    if category == "item":
        return Item(name, gear=Gear(name, weight=float(stats)))
    sheet = read_statblock(f'Someone\n"{name}": {stats}' if category == "weapon" else f"Someone\n{stats}").sheet
    weapon = sheet.weapons[0].__replace__(held="") if sheet.weapons else None
    return Item(name, weapon, tuple(layer.__replace__(name=name) for layer in sheet.armor))


def equipping(combatant: AnyCombatant, contents: Sequence[Item | Body]) -> Command:
    """Of several body plans, the first is taken."""
    sheet, items = combatant.sheet, [each for each in contents if isinstance(each, Item)]
    names = [item.name + f" (adjust {item.figures_left} by hand)" * bool(item.figures_left) for item in items]
    for item in items:
        sheet = equip(sheet, item)
    if body := next((each for each in contents if isinstance(each, Body)), None):
        sheet = sheet.__replace__(body=body)
        names.append(f"{body.name} body")
    return Command("outfit", {"who": combatant.id, "what": ", ".join(names), "sheet": sheet})


def equip(sheet: Sheet, item: Item) -> Sheet:
    """Armor goes on over the rest, a weapon into a free hand, and a second of a kind adds to the quantity."""
    weapons, gear, sheet = sheet.weapons, sheet.gear, _taught(sheet, item)
    if (weapon := item.weapon) and any(each.name == weapon.name for each in weapons):
        weapons = tuple(w.__replace__(quantity=w.quantity + 1) if w.name == weapon.name else w for w in weapons)
    elif weapon:
        fitted = weapon.__replace__(modes=tuple(_fitted(mode, sheet) for mode in weapon.modes))
        weapons = with_loadout((*weapons, fitted), [weapon.name])
    if (new := item.gear) and any(each.name == new.name for each in gear):
        gear = tuple(g.__replace__(quantity=g.quantity + new.quantity) if g.name == new.name else g for g in gear)
    elif new:
        gear = (*gear, new)
    return sheet.__replace__(weapons=weapons, armor=(*item.armor, *sheet.armor), gear=gear)


def _taught(sheet: Sheet, item: Item) -> Sheet:
    new = item.trait or item.skill or item.spell
    known = sheet.traits if item.trait else sheet.skills if item.skill else sheet.spells
    if new and any(each.name.lower() == new.name.lower() and _details(each) == _details(new) for each in known):
        raise BadInput(f"The sheet already has {new.name}: change it there.")
    if item.trait:
        return sheet.__replace__(traits=(*sheet.traits, item.trait))
    if spell := item.spell:
        level = max(1, sheet.iq + sheet.listed_level("Magery") + spell.level)
        return sheet.__replace__(spells=(*sheet.spells, spell.__replace__(level=level)))
    if skill := item.skill:
        base = skill.defaults_to or skill.basis or "IQ"
        if base not in ATTRIBUTES and not sheet.skill(base):
            raise BadInput(f"{skill.name} is a technique of {base}, which the sheet lacks. Add that first.")
        level = parent.level if (parent := sheet.skill(base)) else attribute(sheet, base)
        return sheet.__replace__(skills=(*sheet.skills, skill.__replace__(level=max(1, level + skill.level))))
    return sheet


def _details(entry: object) -> tuple[str, ...]:
    return entry.details if isinstance(entry, Trait) else ()


def _fitted(mode: Mode, sheet: Sheet) -> Mode:
    """Use the owner's version of the skill, and the owner's ST for a range that depends on it."""
    general = mode.skill.partition(" (")[0]
    if not sheet.skill(mode.skill) and (skill := sheet.skill(general)) and skill.name == general:
        mode = mode.__replace__(skill=general)
    if mode.ranged and mode.ranged.range_by_st:
        ranged = mode.ranged.__replace__(range_by_st="", **read_range(mode.ranged.range_by_st, sheet.st))
        mode = mode.__replace__(ranged=ranged)
    return mode
