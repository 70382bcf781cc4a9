"""Which weapon is in which hand, and whether it is ready (B369, B382)."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.log_events import About
from tracker.engine.memo import per_object
from tracker.engine.names import listing
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import all_weapons, mode_damage
from tracker.gurps.model.sheet.weapons import Hand, Mode, Weapon
from tracker.gurps.model.status import Fighter, WeaponState


def weapon_named(fighter: Fighter, name: str) -> Weapon | None:
    return next((weapon for weapon in all_weapons(fighter.sheet) if weapon.name == name), None)


@lru_cache(maxsize=4096)
def mode_name(weapon: Weapon, mode: Mode) -> str:
    """ "Broadsword swing"; just the weapon if it has one mode."""
    if len(weapon.modes) < 2:
        return weapon.name
    alike = [other for other in weapon.modes if other.usage == mode.usage]
    if len(alike) < 2:
        return f"{weapon.name} {mode.usage.lower()}".strip()
    return " ".join(f"{weapon.name} {mode.usage.lower()} {alike.index(mode) + 1}".split())


def state_of(fighter: Fighter, weapon: Weapon) -> WeaponState:
    for state in fighter.status.arms:
        if state.name == weapon.name:
            return state
    return WeaponState(weapon.name, weapon.held)


def change_weapon(fight: Fight, who: Id, weapon: Weapon, change: Callable[[WeaponState], WeaponState]) -> None:
    state = change(state_of(fight[who], weapon))
    others = tuple(other for other in fight[who].status.arms if other.name != weapon.name)
    fight.update_status(who, lambda status: status.__replace__(arms=(*others, state)))


class InHand(NamedTuple):
    weapons: tuple[Weapon, ...]
    hands: dict[str, Hand]
    shield: Weapon | None


@per_object
def in_hand(sheet: Sheet, arms: tuple[WeaponState, ...]) -> InHand:
    changed = {state.name: state.hand for state in reversed(arms)}
    held = [(each, hand) for each in sheet.weapons if not each.limb and (hand := changed.get(each.name, each.held))]
    shield = max((each for each, _ in held if each.db > 0), key=lambda each: each.db, default=None)
    return InHand(tuple(each for each, _ in held), {each.name: hand for each, hand in held}, shield)


def held_weapons(fighter: Fighter) -> list[Weapon]:
    return list(in_hand(fighter.sheet, fighter.status.arms).weapons)


def hands_on(fighter: Fighter) -> Mapping[str, Hand]:
    """By the name of what is held."""
    return in_hand(fighter.sheet, fighter.status.arms).hands


def is_ready(fighter: Fighter, weapon: Weapon) -> bool:
    if weapon.limb or not fighter.status.arms:
        return bool(weapon.limb or weapon.held)
    state = state_of(fighter, weapon)
    return bool(state.hand) and not state.unready and not state.broken


def is_strapped_on(weapon: Weapon) -> bool:
    """A shield stays on the arm when a held thing would fall; a buckler is held (B383)."""
    return weapon.db > 0 and "buckler" not in weapon.tags


def droppable(fighter: Fighter) -> list[Weapon]:
    """What is in hand, and not strapped on."""
    return [weapon for weapon in held_weapons(fighter) if not is_strapped_on(weapon)]


def is_hand_of(fighter: Fighter, hand: Hand, location: str) -> bool:
    """Whether the location is an arm or a hand on that side."""
    part = fighter.sheet.body.location(location)
    return part.kind in ("arm", "hand") and bool(hand) and (hand == "both" or part.side == side_of(fighter, hand))


def shield_of(fighter: Fighter) -> Weapon | None:
    return in_hand(fighter.sheet, fighter.status.arms).shield


def side_of(fighter: Fighter, hand: Hand) -> str:
    """ "right" or "left"."""
    return "left" if (hand == "off") != fighter.sheet.left_handed else "right"


def shots_left(fighter: Fighter, weapon: Weapon, mode: Mode) -> int | None:
    """None for a weapon that never runs out."""
    if mode.ranged is None or not mode.ranged.shots or mode.ranged.propulsion == "thrown":
        return None
    return max(0, mode.ranged.shots - state_of(fighter, weapon).fired)


def drop(fight: Fight, who: Id, weapons: list[Weapon], page: str = "") -> None:
    """Let weapons fall in the fighter's hex."""
    place = fight[who].place
    lies = place.hex if place else None
    for weapon in weapons:
        change_weapon(
            fight,
            who,
            weapon,
            lambda state: state.__replace__(hand="", unready=False, dropped=True, lies=lies, progress=0),
        )
    if weapons:
        fight.log_public(
            fight[who],
            f" drops the {listing([weapon.name for weapon in weapons])}.",
            page=page,
            event=About(brief=f"drops {weapons[0].name}" if len(weapons) == 1 else "drops weapons"),
        )


def drop_everything(fight: Fight, who: Id, page: str) -> None:
    drop(fight, who, droppable(fight[who]), page)


class Parted(Effect, frozen=True, tag="parted"):
    """A weapon of the fighter's sheet that someone else now has."""

    weapon: str


def is_parted_from(fighter: Fighter, weapon: Weapon) -> bool:
    return Parted(weapon.name) in fighter.status.effects


def gear_of(fighter: Fighter) -> list[Weapon]:
    """The weapons and shields that the fighter holds, carries or has dropped."""
    return [weapon for weapon in fighter.sheet.weapons if not weapon.limb and not is_parted_from(fighter, weapon)]


def hand_over(fight: Fight, giver: Id, weapon: Weapon, taker: Id) -> Weapon:
    """Make a weapon the taker's, not yet in hand. The giver's sheet keeps it, with its figures, in case it returns."""
    state = state_of(fight[giver], weapon)
    change_weapon(
        fight, giver, weapon, lambda state: state.__replace__(hand="", unready=False, dropped=True, lies=None)
    )
    fight.add_effect(giver, Parted(weapon.name))
    names = {other.name for other in all_weapons(fight[taker].sheet)}
    spare = (f"{weapon.name} {number}" if number > 1 else weapon.name for number in count(1))
    name = next(name for name in spare if name not in names or Parted(name) in fight[taker].status.effects)
    fight.end_effect(taker, Parted(name))
    theirs = weapon_named(fight[taker], name)
    if theirs is None:
        modes = tuple(_for_any_wielder(fight[giver], mode) for mode in weapon.modes)
        theirs = copy = weapon.__replace__(name=name, modes=modes, held="", stowed=False, quantity=1)
        sheet = fight[taker].sheet
        fight.update(
            taker, lambda fighter: fighter.__replace__(sheet=sheet.__replace__(weapons=(*sheet.weapons, copy)))
        )
    change_weapon(fight, taker, theirs, lambda _: WeaponState(name, broken=state.broken, fired=state.fired))
    return theirs


def _for_any_wielder(owner: Fighter, mode: Mode) -> Mode:
    """Without the owner's skill and ST, which a printed level and damage include."""
    damage = mode.damage
    if damage.strength and not damage.relative:
        own = mode_damage(owner.sheet, mode.__replace__(damage=Damage(strength=damage.strength, relative=True))).dice
        if damage.dice.count >= own.count:
            damage = damage.__replace__(
                dice=Dice(damage.dice.count - own.count, damage.dice.adds - own.adds), relative=True
            )
    return mode.__replace__(level=None, damage=damage)
