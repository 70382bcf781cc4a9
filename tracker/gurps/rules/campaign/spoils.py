"""The gear of the fallen, and what taking it does to a load (B17)."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.encounter import Id, Treasure
from tracker.engine.errors import BadInput
from tracker.engine.names import next_numbered
from tracker.engine.spoils import Spoil, SpoilsRules
from tracker.gurps.core.arms import change_weapon, gear_of, state_of
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.load import Load, pounds_on
from tracker.gurps.core.vitals import encumbrance
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.character import Gear
from tracker.gurps.model.sheet.scores import all_weapons
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.model.status import WeaponState
from tracker.gurps.rules.gear.armor import as_gear, is_armor, pack, put_on, strip, suits_on, weight_of
from tracker.gurps.rules.gear.carrying import Lying, add_to, pass_weapon, take_from
from tracker.gurps.rules.ranged.ammunition import pieces_left

_LEVELS = ("no", "light", "medium", "heavy", "extra-heavy")


def _as_treasure(gear: Gear) -> Treasure:
    return Treasure(gear.name, gear.quantity, gear.weight, "armor" if is_armor(gear) else "")


def _belongings(fight: Fight, who: Id) -> Iterator[Spoil]:
    fallen = fight[who]

    def hand_gear(name: str, taker: Id, count: int) -> None:
        add_to(fight, taker, take_from(fight, who, name, count))

    def hand_weapon(weapon: Weapon, taker: Id, count: int) -> None:
        pass_weapon(fight, who, weapon, taker)

    def hand_armor(name: str, taker: Id, count: int) -> None:
        pack(fight, taker, strip(fight, who, name))

    for weapon in (each for each in gear_of(fallen) if not state_of(fallen, each).broken):
        yield Spoil(Treasure(weapon.name, 1, weapon.weight, "weapon"), fallen.name, partial(hand_weapon, weapon))
    for gear in fallen.sheet.gear:
        if count := pieces_left(fallen, gear):
            yield Spoil(_as_treasure(gear.__replace__(quantity=count)), fallen.name, partial(hand_gear, gear.name))
    for name, layers in suits_on(fallen).items():
        yield Spoil(Treasure(name, 1, weight_of(fallen, layers), "armor"), fallen.name, partial(hand_armor, name))


def _lying(fight: Fight) -> Iterator[Spoil]:
    def pick_up(lying: Lying, taker: Id, count: int) -> None:
        rest = lying.__replace__(gear=lying.gear.__replace__(quantity=lying.gear.quantity - count))
        kept = (rest if each is lying else each for each in fight.encounter.scene.effects)
        effects = tuple(each for each in kept if each is not rest or rest.gear.quantity)
        fight.change_scene(lambda scene: scene.__replace__(effects=effects))
        add_to(fight, taker, lying.gear.__replace__(quantity=count))

    for each in fight.encounter.scene.all(Lying):
        yield Spoil(_as_treasure(each.gear), "the ground", partial(pick_up, each))


def _read(item: Treasure) -> tuple[Weapon | None, list[Armor]]:
    """As a line of a stat block's equipment."""
    from tracker.gurps.statblock.reading import read_statblock

    name = item.name.replace('"', "")
    reading = read_statblock(f'Finder\nST 10\nEquipment: "{name}" ({item.figures})')
    weapon = next((each.__replace__(limb="") for each in reading.sheet.weapons), None)  # "Stinger" is no body part.
    layers = list(reading.sheet.armor)
    if (weapon or layers) and (unread := [each for each in reading.warnings if each not in reading.assumptions]):
        raise BadInput(f"{item.name}: {unread[0]}")
    if odd := next((each.name.removeprefix(name).strip(", ") for each in layers if each.name != name), ""):
        raise BadInput(f"{item.name}: “{odd}” is neither a part of the body nor a kind of armor.")
    return weapon, layers


def _appraise(item: Treasure) -> Treasure:
    weapon, layers = _read(item)
    return item.__replace__(kind="weapon" if weapon else "armor" if layers else "")


def _stow(fight: Fight, who: Id, item: Treasure) -> None:
    weapon, layers = _read(item) if item.kind else (None, [])
    if weapon:
        fight.set_effect(who, fight[who].status.one(Load) or Load(round(pounds_on(fight[who]), 3)))
        sheet, weight = fight[who].sheet, item.weight or weapon.weight
        taken = {each.name for each in all_weapons(sheet)}
        name = next_numbered(item.name, [*taken, f"{item.name} 1"]) if item.name in taken else item.name
        weapons = (*sheet.weapons, weapon.__replace__(name=name, weight=weight, quantity=item.quantity, held=""))
        fight.update(who, lambda each: each.__replace__(sheet=sheet.__replace__(weapons=weapons)))
        change_weapon(fight, who, weapons[-1], lambda _: WeaponState(name))
    elif layers:
        pack(fight, who, as_gear(item.name, layers, item.weight).__replace__(quantity=item.quantity))
    else:
        add_to(fight, who, Gear(item.name, item.quantity, item.weight))


def _load(fight: Fight, who: Id) -> str:
    load, level = fight[who].status.one(Load), min(4, max(0, encumbrance(fight, who)))
    gained = round(pounds_on(fight[who]) - load.listed, 1) if load else 0
    return f"{gained:+g} lb, {_LEVELS[level]} encumbrance" if gained else ""


RULES = (
    SpoilsRules(
        _belongings,
        _lying,
        _stow,
        can_carry=lambda fight, who: True,
        load=_load,
        appraise=_appraise,
        spare_armor=lambda fight, who: [each.name for each in fight[who].sheet.gear if is_armor(each)],
        put_on=put_on,
        examples="Broadsword (sw+1 cut, Reach 1, 3 lb); Mail (DR 4, torso, 16 lb)",
    ),
)
