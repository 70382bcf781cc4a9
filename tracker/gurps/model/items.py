"""Which of a sheet's gear is used up, and which stores energy."""

import re

from tracker.gurps.model.item_names import inscribed, item_row
from tracker.gurps.model.sheet.character import Gear, Sheet

_POWER_ITEM = re.compile(r"power ?stone|mana ?stone|power item", re.I)
_ENERGY = re.compile(
    r"(\d{1,3})[- ]?(?:pts?|points?|fp|energy)\b|(?:stone|item|energy|capacity)\W{1,3}(\d{1,3})\b", re.I
)
_UNITS = re.compile(r"\b(pts?|points?|fp|energy|capacity)\b", re.I)
_CONSUMABLE = re.compile(
    r"\b(potions?|elixirs?|philt(re|er)s?|pastilles?|scrolls?(?! (case|belt))|poisons?|venom|antidotes?|salves?|balm"
    r"|grenades?|bombs?|dynamite|nitroglycerine?|explosives?|caltrops|nageteppo|stimulants?|stimpa[ck]+s?)\b"
    r"(?! (belt|kit|case|bandoleer))",
    re.I,
)


def is_consumable(gear: Gear) -> bool:
    return bool(gear.max_uses or _CONSUMABLE.search(gear.name)) and not _POWER_ITEM.search(gear.name)


def has_items(sheet: Sheet) -> bool:
    """Whether it has anything to use."""
    return any(item_row(each.name) for each in sheet.weapons if not each.limb) or any(
        each.row or inscribed(each.name) or is_consumable(each) or is_power_item(each) for each in sheet.gear
    )


def energy_in(name: str, notes: str = "", max_uses: int = 0) -> int:
    """The capacity of a Powerstone or a power item; 0 for anything else, or if it is not stated."""
    said = next((text for text in (name, notes) if _POWER_ITEM.search(text)), None)
    if said is None:
        return 0
    found = _ENERGY.search(said) or _ENERGY.search(notes)
    return max_uses or (int(found[1] or found[2]) if found else 0)


def is_power_item(gear: Gear) -> bool:
    return bool(_POWER_ITEM.search(f"{gear.name} {gear.notes}"))


def pool_name(name: str) -> str:
    """One that a stat block can spell: "20 pt Powerstone" gives "Powerstone"."""
    return " ".join(re.findall(r"[^\W\d_]+", _UNITS.sub("", name))) or "Item"


def with_power_items(sheet: Sheet) -> Sheet:
    """Each Powerstone or power item is a pool. Stones of one name are lettered, since a spell draws on just one."""
    stores = [(each.name, energy_in(each.name, each.notes, each.max_uses), each.quantity) for each in sheet.gear]
    stores += [(each.name, energy_in(each.name, each.notes), 1) for each in sheet.weapons if each.notes]
    pools: dict[str, int] = {}
    for name, size, quantity in stores:
        for _ in range(min(quantity, 26) if size else 0):
            names = (f"{pool_name(name)} {letter}".strip() for letter in " BCDEFGHIJKLMNOPQRSTUVWXYZ")
            pools[next((each for each in names if each not in pools), pool_name(name))] = size
    return sheet.__replace__(pools=sheet.pools | pools) if pools else sheet
