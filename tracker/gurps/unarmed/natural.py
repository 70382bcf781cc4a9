"""Claws, teeth and hooves, on the punch, kick and bite of a sheet that lists no attacks of its own (B42, B91)."""

from tracker.engine.encounter import Id
from tracker.gurps.attack.plan import WEAPONS
from tracker.gurps.fight import Fight
from tracker.gurps.sheet.character import Sheet
from tracker.gurps.sheet.strength import thrust
from tracker.gurps.sheet.weapons import Weapon
from tracker.gurps.traits.catalog import Automated

_ARMAMENT = {
    "long talons": (("cut", "imp"), 1),
    "talons": (("cut", "imp"), 0),
    "hooves": (("cr",), 1),
    "blunt claws": (("cr",), 1),
    "sharp claws": (("cut",), 0),
    "fangs": (("imp",), 0),
    "sharp beak": (("pi+",), 0),
    "sharp teeth": (("cut",), 0),
}
"""The types of damage, and the bonus per die."""
_CLAWS, _TEETH = tuple(_ARMAMENT)[:5], tuple(_ARMAMENT)[5:]


def _kind(sheet: Sheet, family: str, kinds: tuple[str, ...]) -> str:
    """A sheet may say "Sharp Claws", "Claws (Sharp)" or "Claws (Sharp Claws)"."""
    trait = sheet.trait(family)
    details = {name for detail in trait.details for name in (detail.lower(), f"{detail.lower()} {family}")} if trait else set()
    return next((kind for kind in kinds if kind in details or sheet.has(kind)), "")


def kind_of_claws(sheet: Sheet) -> str:
    return _kind(sheet, "claws", _CLAWS)


def _armed(sheet: Sheet, weapon: Weapon, kind: str) -> Weapon:
    if not kind or (kind == "hooves" and weapon.limb != "foot"):
        return weapon
    types, per_die = _ARMAMENT[kind]
    mode = weapon.modes[0]
    dice = mode.damage.dice.plus(per_die * thrust(max(1, sheet.st + sheet.level("Striking ST"))).count)
    modes = (mode.__replace__(usage=each if len(types) > 1 else "", damage=mode.damage.__replace__(dice=dice, kind=each)) for each in types)
    return weapon.__replace__(modes=tuple(modes))


def _with_armament(fight: Fight, who: Id, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    sheet = fight[who].sheet
    if not sheet.traits:
        return weapons
    claws, teeth = kind_of_claws(sheet), _kind(sheet, "teeth", _TEETH)
    if not claws and not teeth:
        return weapons
    kinds = {"hand": claws, "foot": claws, "mouth": teeth}
    return tuple(each if each in sheet.weapons else _armed(sheet, each, kinds.get(each.limb, "")) for each in weapons)


RULES = (
    Automated("Claws", "B42", "Changes the damage of punches and kicks."),
    Automated("Teeth", "B91", "Changes the damage of a bite."),
    *(Automated(kind.title(), "B42", "Changes the damage of punches and kicks.") for kind in _CLAWS),
    *(Automated(kind.title(), "B91", "Changes the damage of a bite.") for kind in _TEETH),
    Automated("Striking ST", "B88", "Adds to ST for thrust and swing."),
    WEAPONS.plug(_with_armament, order=-10),
)
