"""The weapons that a person has, holds and drops."""

from typing import Annotated

from tracker.board.hexes import Hex
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.memo import while_equal
from tracker.engine.parameters import Arguments, one_of
from tracker.engine.questions import Option
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.model.person import Weapon
from tracker.scifi20.rules.people.footprints import position, size_step

UNARMED = "Unarmed"
_FIST_SIDES = {-1: 2, 0: 3, 1: 4, 2: 6}


class Dropped(Effect, frozen=True, tag="dropped"):
    """A weapon on the ground."""

    weapon: Weapon
    holder: Id
    hex: Hex | None = None
    fired: int = 0
    wear: int = 0


def kit(fight: Fight, who: Id, *_: object) -> object:
    """All that decides what a person carries and holds."""
    figure = fight[who]
    return figure.sheet, figure.status.held, figure.status.lost, figure.status.taken


def weapons(fight: Fight, who: Id) -> list[Weapon]:
    """All that are still on the person, in hand or not."""
    status = fight[who].status
    return [*(weapon for weapon in fight.person(who).weapons if weapon.name not in status.lost), *status.taken]


def held(fight: Fight, who: Id) -> list[Weapon]:
    """Main hand first."""
    names, carried = fight[who].status.held, weapons(fight, who)
    if names is None:
        return [weapon for weapon in carried if not weapon.has("natural") and not weapon.has("packed")][:1]
    return [weapon for name in names for weapon in carried if weapon.name == name]


@while_equal(kit)
def at_hand(fight: Fight, who: Id) -> list[Weapon]:
    """Those held, and natural weapons."""
    return [*held(fight, who), *(weapon for weapon in weapons(fight, who) if weapon.has("natural"))]


def hold(fight: Fight, who: Id, chosen: list[Weapon]) -> None:
    fight.update_status(who, lambda status: status.__replace__(held=tuple(weapon.name for weapon in chosen)))


def hands_for(chosen: list[Weapon]) -> int:
    return sum(2 if weapon.has("two-handed") or weapon.has("double") else 1 for weapon in chosen)


def unarmed(fight: Fight, who: Id) -> Weapon:
    """1d3 for a Medium figure (Unarmed Attacks)."""
    step = size_step(fight, who)
    dice = Dice(0, 1) if step < -1 else Dice(1, sides=_FIST_SIDES.get(step, 8))
    return Weapon(UNARMED, dice, qualities=("light", "natural", "nonlethal"))


def is_bare_handed(weapon: Weapon) -> bool:
    return weapon.name == UNARMED and weapon.has("nonlethal")


def in_melee(weapon: Weapon) -> Weapon | None:
    """The weapon as it strikes in melee, if it can: a knife that may be thrown does, a grenade does not."""
    if not weapon.is_ranged:
        return weapon
    return weapon.__replace__(increment=0) if weapon.has("thrown") and not weapon.radius and not weapon.splash else None


def rounds_left(fight: Fight, who: Id, weapon: Weapon) -> int | None:
    """None where shots are not counted."""
    load = weapon.magazine or (1 if weapon.has("thrown") else 0)
    return max(0, load - fight[who].status.fired.get(weapon.name, 0)) if load else None


def set_fired(fight: Fight, who: Id, weapon: Weapon, count: int) -> None:
    fight.update_status(who, lambda status: status.__replace__(fired=status.fired | {weapon.name: count}))


def expend(fight: Fight, who: Id, weapon: Weapon, rounds: int, landing: Hex | None = None) -> None:
    """Count rounds fired. The last of a thrown weapon leaves the hand, and lies where it lands unless it bursts."""
    left = rounds_left(fight, who, weapon)
    if left is None:
        return
    if weapon.has("thrown") and left <= 1:
        whole = next((each for each in weapons(fight, who) if each.name == weapon.name), weapon)
        lying = give_up(fight, who, whole).__replace__(hex=landing)
        if in_melee(weapon):
            fight.add_to_scene(lying)
        return
    set_fired(fight, who, weapon, fight[who].status.fired.get(weapon.name, 0) + min(rounds, left))
    if left <= rounds:
        fight.log_gm(f"{fight[who].name}’s {weapon.name} is empty.", "Reload", "warning")


def give_up(fight: Fight, who: Id, weapon: Weapon) -> Dropped:
    """Take a weapon from its bearer. The caller says where it goes."""
    before = fight[who].status
    hold(fight, who, [each for each in held(fight, who) if each.name != weapon.name])
    if weapon in before.taken:
        fight.update_status(
            who, lambda status: status.__replace__(taken=tuple(each for each in status.taken if each != weapon))
        )
    else:
        fight.update_status(who, lambda status: status.__replace__(lost=(*status.lost, weapon.name)))
    return Dropped(weapon, who, position(fight, who), before.fired.get(weapon.name, 0), before.wear.get(weapon.name, 0))


def let_fall(fight: Fight, who: Id, weapon: Weapon) -> None:
    lying = give_up(fight, who, weapon)
    fight.add_to_scene(lying)


def take_up(fight: Fight, who: Id, item: Dropped) -> None:
    """Into the hand if there is room, under a name that the bearer has no other of."""
    weapon, sheet, before = item.weapon, fight.person(who), held(fight, who)
    if weapon.name in fight[who].status.lost and weapon in sheet.weapons:
        fight.update_status(
            who, lambda status: status.__replace__(lost=tuple(n for n in status.lost if n != weapon.name))
        )
    else:
        while any(each.name == weapon.name for each in (*sheet.weapons, *fight[who].status.taken)):
            weapon = weapon.__replace__(name=f"{fight[item.holder].name}’s {weapon.name}")
        fight.update_status(who, lambda status: status.__replace__(taken=(*status.taken, weapon)))
    set_fired(fight, who, weapon, item.fired)
    fight.update_status(who, lambda status: status.__replace__(wear=status.wear | {weapon.name: item.wear}))
    hold(fight, who, [*before, weapon] if hands_for([*before, weapon]) <= 2 else before)


def weapon_named(fight: Fight, who: Id, name: str) -> Weapon | None:
    return next((weapon for weapon in weapons(fight, who) if weapon.name == name), None)


def _own_weapons(fight: Fight, before: Arguments) -> list[Option]:
    who = before.get("who")
    carried = weapons(fight, who) if isinstance(who, int) and fight.is_person(who) else []
    return [Option(weapon.name, weapon.name) for weapon in carried]


OwnWeapon = Annotated[str, one_of(_own_weapons)]
"""The name of a weapon that the command's `who` carries."""
