"""The gear of the fallen, and what taking it does to a load (B17)."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.encounter import Id, Treasure
from tracker.engine.spoils import Spoil, SpoilsRules
from tracker.gurps.core.arms import gear_of, state_of
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.load import Load, pounds_on
from tracker.gurps.core.vitals import encumbrance
from tracker.gurps.model.sheet.character import Gear
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.rules.gear.carrying import Lying, add_to, pass_weapon, take_from
from tracker.gurps.rules.ranged.ammunition import pieces_left

_LEVELS = ("no", "light", "medium", "heavy", "extra-heavy")


def _belongings(fight: Fight, who: Id) -> Iterator[Spoil]:
    """Armor stays on."""
    fallen = fight[who]

    def hand_gear(name: str, taker: Id, count: int) -> None:
        add_to(fight, taker, take_from(fight, who, name, count))

    def hand_weapon(weapon: Weapon, taker: Id, count: int) -> None:
        pass_weapon(fight, who, weapon, taker)

    for gear in fallen.sheet.gear:
        if count := pieces_left(fallen, gear):
            yield Spoil(Treasure(gear.name, count, gear.weight), fallen.name, partial(hand_gear, gear.name))
    for weapon in (each for each in gear_of(fallen) if not state_of(fallen, each).broken):
        yield Spoil(Treasure(weapon.name, 1, weapon.weight), fallen.name, partial(hand_weapon, weapon), is_weapon=True)


def _lying(fight: Fight) -> Iterator[Spoil]:
    def pick_up(lying: Lying, taker: Id, count: int) -> None:
        rest = lying.__replace__(gear=lying.gear.__replace__(quantity=lying.gear.quantity - count))
        kept = (rest if each is lying else each for each in fight.encounter.scene.effects)
        effects = tuple(each for each in kept if each is not rest or rest.gear.quantity)
        fight.change_scene(lambda scene: scene.__replace__(effects=effects))
        add_to(fight, taker, lying.gear.__replace__(quantity=count))

    for each in fight.encounter.scene.all(Lying):
        yield Spoil(
            Treasure(each.gear.name, each.gear.quantity, each.gear.weight), "the ground", partial(pick_up, each)
        )


def _stow(fight: Fight, who: Id, item: Treasure) -> None:
    add_to(fight, who, Gear(item.name, item.quantity, item.weight))


def _load(fight: Fight, who: Id) -> str:
    load, level = fight[who].status.one(Load), min(4, max(0, encumbrance(fight, who)))
    gained = round(pounds_on(fight[who]) - load.listed, 1) if load else 0
    return f"{gained:+g} lb, {_LEVELS[level]} encumbrance" if gained else ""


RULES = (SpoilsRules(_belongings, _lying, _stow, lambda fight, who: True, _load),)
