"""The arms of the fallen, and treasure. The manual gives no limits of load, so Encumbered is the GM's to set."""

import re
from collections.abc import Iterator
from functools import partial

from tracker.engine.encounter import Id, Treasure
from tracker.engine.errors import BadInput
from tracker.engine.names import next_numbered
from tracker.engine.spoils import POUNDS_IN_A_KILO, Spoil, SpoilsRules
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.model.person import Armor, Weapon
from tracker.scifi20.rules.people.arms import Dropped, give_up, held, hold, take_up, weapons
from tracker.scifi20.statline.people import read_armor, read_weapon, write_armor


class Carried(Effect, frozen=True, tag="carried treasure"):
    item: Treasure


def _sling(fight: Fight, who: Id, item: Dropped) -> None:
    in_hand = held(fight, who)
    take_up(fight, who, item)
    hold(fight, who, in_hand)


def _worn(fight: Fight, who: Id) -> Treasure | None:
    """Less what critical hits have taken off it."""
    armor = fight.person(who).armor
    left = armor.__replace__(name="", bonus=max(0, armor.bonus - fight[who].status.armor_lost))
    return Treasure(armor.name or "Armor", kind="armor", figures=f"armor {write_armor(left)}") if left.bonus else None


def _dress(fight: Fight, who: Id, armor: Armor) -> None:
    """Dents go with the old armor, unless they went through it."""
    dents = max(0, fight[who].status.armor_lost - fight.person(who).armor.bonus)
    fight.update(who, lambda each: each.__replace__(sheet=fight.person(who).__replace__(armor=armor)))
    fight.update_status(who, lambda status: status.__replace__(armor_lost=dents))


def _read(item: Treasure) -> Weapon | Armor | None:
    if found := re.fullmatch(r"armou?r:? (\d.*)", item.figures, re.I):
        return read_armor(found[1]).__replace__(name=item.name)
    return read_weapon(f"It {item.figures}").__replace__(name=item.name) if re.match(r"\d*d\d", item.figures) else None


def _appraise(item: Treasure) -> Treasure:
    read = _read(item)
    return item.__replace__(kind="weapon" if isinstance(read, Weapon) else "armor" if read else "")


def _spare_armor(fight: Fight, who: Id) -> dict[str, Carried]:
    """Namesakes are told apart by their figures."""
    spare: dict[str, Carried] = {}
    for each in (each for each in fight[who].status.all(Carried) if each.item.kind == "armor"):
        spare[f"{each.item.name} ({each.item.figures})" if each.item.name in spare else each.item.name] = each
    return spare


def _put_on(fight: Fight, who: Id, name: str) -> list[str]:
    carried, old = _spare_armor(fight, who)[name], _worn(fight, who)
    armor = _read(carried.item)
    if not isinstance(armor, Armor):
        raise BadInput(f"{name} is not armor.")
    fight.end_effect(who, carried)
    _stow(fight, who, carried.item.__replace__(quantity=carried.item.quantity - 1))
    _dress(fight, who, armor)
    if old:
        _stow(fight, who, old)
    return [old.name] if old else []


def _belongings(fight: Fight, who: Id) -> Iterator[Spoil]:
    def hand_weapon(weapon: Weapon, taker: Id, count: int) -> None:
        _sling(fight, taker, give_up(fight, who, weapon))

    def hand_armor(worn: Treasure, taker: Id, count: int) -> None:
        _dress(fight, who, Armor())
        _stow(fight, taker, worn)

    def hand_treasure(carried: Carried, taker: Id, count: int) -> None:
        fight.end_effect(who, carried)
        _stow(fight, who, carried.item.__replace__(quantity=carried.item.quantity - count))
        _stow(fight, taker, carried.item.__replace__(quantity=count))

    for weapon in weapons(fight, who) if fight.is_person(who) else ():
        if not weapon.has("natural"):
            yield Spoil(Treasure(weapon.name, kind="weapon"), fight[who].name, partial(hand_weapon, weapon))
    if fight.is_person(who) and (worn := _worn(fight, who)):
        yield Spoil(worn, fight[who].name, partial(hand_armor, worn))
    for carried in fight[who].status.all(Carried):
        yield Spoil(carried.item, fight[who].name, partial(hand_treasure, carried))


def _lying(fight: Fight) -> Iterator[Spoil]:
    def pick_up(item: Dropped, taker: Id, count: int) -> None:
        fight.end_in_scene(item)
        _sling(fight, taker, item)

    for each in fight.encounter.scene.all(Dropped):
        yield Spoil(Treasure(each.weapon.name, kind="weapon"), fight[each.holder].name, partial(pick_up, each))


def _stow(fight: Fight, who: Id, item: Treasure) -> None:
    if item.kind == "weapon" and isinstance(weapon := _read(item), Weapon):
        for _ in range(item.quantity):
            taken = [each.name for each in (*fight.person(who).weapons, *fight[who].status.taken)]
            name = next_numbered(item.name, [*taken, f"{item.name} 1"]) if item.name in taken else item.name
            _sling(fight, who, Dropped(weapon.__replace__(name=name), who))
        return
    for like in fight[who].status.all(Carried):
        if like.item.__replace__(quantity=item.quantity) == item:
            fight.end_effect(who, like)
            item = item.__replace__(quantity=item.quantity + like.item.quantity)
    if item.quantity:
        fight.add_effect(who, Carried(item))


def _load(fight: Fight, who: Id) -> str:
    kilos = sum(each.item.weight * each.item.quantity for each in fight[who].status.all(Carried)) / POUNDS_IN_A_KILO
    return f"{round(kilos, 1):+g} kg" if kilos >= 0.05 else ""


RULES = (
    SpoilsRules(
        _belongings,
        _lying,
        _stow,
        can_carry=Fight.is_person,
        load=_load,
        appraise=_appraise,
        spare_armor=lambda fight, who: list(_spare_armor(fight, who)),
        put_on=_put_on,
        examples="Carbine (2d8, range 30, ammo 30); Mesh (armor 3, max dex 4)",
    ),
)
