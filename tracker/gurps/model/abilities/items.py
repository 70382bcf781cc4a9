"""How a sheet's gear plays. Plain gear is not listed."""

import re
from collections.abc import Iterator

from tracker.gurps.model.abilities.ability import NO_BEARING, Ability, play_of
from tracker.gurps.model.abilities.spells import spell_ability
from tracker.gurps.model.catalogue import spell_row
from tracker.gurps.model.item_names import inscribed
from tracker.gurps.model.items import energy_in, is_consumable, is_power_item
from tracker.gurps.model.sheet.character import Gear, Sheet, Spell
from tracker.gurps.model.wording import describe

_MAGICAL = re.compile(
    r"\b(enchant\w+|amulet|talisman|magical|artifact|force (screen|field)|life support|dwarven whetstone|cornucopia"
    r"|siege stone|necklace of fireballs)\b",
    re.I,
)
_FIGURES = re.compile(r"\b\d+d([+-]\d+)? ?(cr|cut|imp|pi|burn|cor|tox|fat|hp|fp)\b|\b(grants?|heals?|casts?)\b", re.I)


def item_abilities(sheet: Sheet) -> Iterator[Ability]:
    return filter(None, map(item_ability, sheet.gear))


def item_ability(gear: Gear) -> Ability | None:
    if row := gear.row:
        return Ability(gear.name, "item", describe(row, 1) or NO_BEARING, play_of(row.features))
    if size := energy_in(gear.name, gear.notes, gear.max_uses):
        return Ability(gear.name, "item", f"A pool of {size} energy to pay for spells from.", "automatic")
    if is_power_item(gear):
        return Ability(gear.name, "item", "Its energy is not stated, so it is left to the GM.", "manual")
    if (written := inscribed(gear.name)) and (spell := spell_row(written.spell)):
        cast = spell_ability(Spell(spell.name, 0))
        return Ability(gear.name, "item", f"When used, casts {spell.name}. {cast.does}", cast.play)
    if is_consumable(gear):
        return Ability(gear.name, "item", "It is counted down when used; what it does is left to the GM.", "manual")
    if _MAGICAL.search(f"{gear.name} {gear.notes}") or _FIGURES.search(gear.notes) or (written and _is_named(gear)):
        return Ability(gear.name, "item", "Not known to the program: what it does is left to the GM.", "manual")
    return None


def _is_named(gear: Gear) -> bool:
    """ "Wand of Wonder" is magic, and "Ring, Gold" is not."""
    return " of " in gear.name.lower() and "keys" not in gear.name.lower()
