"""The weapons of the fallen, and treasure. The manual gives no limits of load, so Encumbered is the GM's to set."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.encounter import Id, Treasure
from tracker.engine.spoils import POUNDS_IN_A_KILO, Spoil, SpoilsRules
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.model.person import Weapon
from tracker.scifi20.rules.people.arms import Dropped, give_up, held, hold, take_up, weapons


class Carried(Effect, frozen=True, tag="carried treasure"):
    item: Treasure


def _sling(fight: Fight, who: Id, item: Dropped) -> None:
    in_hand = held(fight, who)
    take_up(fight, who, item)
    hold(fight, who, in_hand)


def _belongings(fight: Fight, who: Id) -> Iterator[Spoil]:
    def hand_weapon(weapon: Weapon, taker: Id, count: int) -> None:
        _sling(fight, taker, give_up(fight, who, weapon))

    def hand_treasure(carried: Carried, taker: Id, count: int) -> None:
        fight.end_effect(who, carried)
        _stow(fight, who, carried.item.__replace__(quantity=carried.item.quantity - count))
        _stow(fight, taker, carried.item.__replace__(quantity=count))

    for weapon in weapons(fight, who) if fight.is_person(who) else ():
        if not weapon.has("natural"):
            yield Spoil(Treasure(weapon.name), fight[who].name, partial(hand_weapon, weapon), is_weapon=True)
    for carried in fight[who].status.all(Carried):
        yield Spoil(carried.item, fight[who].name, partial(hand_treasure, carried))


def _lying(fight: Fight) -> Iterator[Spoil]:
    def pick_up(item: Dropped, taker: Id, count: int) -> None:
        fight.end_in_scene(item)
        _sling(fight, taker, item)

    for each in fight.encounter.scene.all(Dropped):
        yield Spoil(Treasure(each.weapon.name), fight[each.holder].name, partial(pick_up, each), is_weapon=True)


def _stow(fight: Fight, who: Id, item: Treasure) -> None:
    for like in fight[who].status.all(Carried):
        if (like.item.name, like.item.weight) == (item.name, item.weight):
            fight.end_effect(who, like)
            item = item.__replace__(quantity=item.quantity + like.item.quantity)
    if item.quantity:
        fight.add_effect(who, Carried(item))


def _load(fight: Fight, who: Id) -> str:
    kilos = sum(each.item.weight * each.item.quantity for each in fight[who].status.all(Carried)) / POUNDS_IN_A_KILO
    return f"{round(kilos, 1):+g} kg" if kilos >= 0.05 else ""


RULES = (SpoilsRules(_belongings, _lying, _stow, Fight.is_person, _load),)
