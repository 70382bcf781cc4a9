"""Which hexes a melee weapon strikes, and the grip that sets a long weapon's reach (B388)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from tracker.board.arcs import sector
from tracker.board.hexes import Hex
from tracker.board.layout import Board, Place
from tracker.board.segments import anchor
from tracker.board.sight import in_sight
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.memo import per_object
from tracker.engine.names import listing
from tracker.engine.parameters import Arguments, Count, Who, one_of
from tracker.engine.questions import Option
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.arms import held_weapons, is_ready, weapon_named
from tracker.gurps.core.attack.card import modes_of
from tracker.gurps.core.attack.plan import ATTACK_MADE, Attack
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.fight import MAP, Fight
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.weapon_kinds import WeaponKind
from tracker.gurps.model.sheet.weapons import CLOSE, Mode, Weapon
from tracker.gurps.rules.positions.footprints import foes_in, footprint, yards
from tracker.gurps.rules.positions.stages import REACH


class Armed(Struct, frozen=True):
    who: Id
    weapon: Weapon
    mode: Mode


class Grip(Effect, frozen=True, tag="grip"):
    """Until a weapon has one, it is held for whichever reach it is first used at."""

    weapon: str
    reach: int
    shown = Badge("Reach {reach}", tip="Grip on the {weapon} (B388)", public=True)


def grip_on(fight: Fight, who: Id, weapon: Weapon) -> Grip | None:
    return next((grip for grip in fight[who].status.all(Grip) if grip.weapon == weapon.name), None)


def reaches(fight: Fight, armed: Armed) -> tuple[int, ...]:
    who, mode = armed.who, armed.mode
    if mode.ready_to_change_reach and (grip := grip_on(fight, who, armed.weapon)):
        mode = mode.__replace__(reach=tuple(each for each in mode.reach if each == grip.reach))
    return REACH(fight, (who, mode), mode.reach)


def spelled(reach: tuple[int, ...]) -> str:
    return ", ".join("C" if each == CLOSE else str(each) for each in reach)


def reach_to(board: Board, start: Hex, end: Hex) -> int:
    """The reach that it takes. On any scale the next hex is at reach 1."""
    hexes = start.distance(end)
    return hexes if hexes < 2 else max(1, round(yards(board, hexes)))


def is_walled_off(board: Board, start: Hex, end: Hex) -> bool:
    return start != end and _is_barred(board, start, end)


@per_object
def _is_barred(board: Board, start: Hex, end: Hex) -> bool:
    return not in_sight(board, start, end) or board.movement_barriers.crosses(anchor(start), anchor(end))


def struck_hex(fight: Fight, armed: Armed, target: Id, place: Place, stands: Place | None = None) -> Hex:
    """The part of a target that a blow goes for: one in reach and in front if there is any, and else the nearest."""
    board, hexes = fight.encounter.board, footprint(fight, target, stands)
    if len(hexes) == 1:
        return hexes[0]
    if board is None or armed.mode.ranged:
        return min(hexes, key=place.hex.distance)
    within = reaches(fight, armed)
    return min(
        hexes,
        key=lambda hex: (
            reach_to(board, place.hex, hex) not in within,
            sector(place, hex) not in ("here", "ahead"),
            place.hex.distance(hex),
        ),
    )


def strikes_at(fight: Fight, armed: Armed, place: Place, hex: Hex) -> bool:
    """Whether a melee attack from a place is in reach, in front, and clear of walls and of any other close combat."""
    board = fight.encounter.board
    return (
        board is not None
        and reach_to(board, place.hex, hex) in reaches(fight, armed)
        and sector(place, hex) in ("here", "behind" if armed.mode.use.arc == "back" else "ahead")
        and not is_walled_off(board, place.hex, hex)
        and (hex == place.hex or not foes_in(fight, armed.who, place.hex))
    )


def ready_attacks(fight: Fight, who: Id) -> dict[str, Armed]:
    """By name, gear ahead of natural attacks."""
    modes = modes_of(fight, who).items()
    return {name: Armed(who, weapon, mode) for name, (weapon, mode) in modes if is_ready(fight[who], weapon)}


def _possible_grips(weapon: Weapon) -> list[int]:
    return sorted({each for mode in weapon.modes if mode.ready_to_change_reach for each in mode.reach})


def _long_weapons(fight: Fight, before: Arguments) -> list[Option]:
    weapons = fight[before["who"]].sheet.weapons if "who" in before else ()
    return [Option(weapon.name, weapon.name) for weapon in weapons if _possible_grips(weapon)]


@command("Change grip", "{who} grips {weapon} at|for reach {reach}", turn_action=True)
async def change_grip(fight: Fight, who: Who, weapon: Annotated[str, one_of(_long_weapons)], reach: Count) -> None:
    """Take a Ready to hold a long weapon for another reach. Before the fight it is free."""
    item = weapon_named(fight[who], weapon)
    if item is None or reach not in _possible_grips(item):
        held_at = listing([str(each) for each in _possible_grips(item)], "or") if item else "none"
        raise BadInput(f"The {weapon} cannot be held for reach {reach}, only for {held_at}.")
    if fight.encounter.round == 0 or await take_maneuver(fight, who, "ready"):
        _set_grip(fight, who, item, reach)
        fight.log_public(fight[who], f" holds the {weapon} for reach {reach}.", page="B388")


def _set_grip(fight: Fight, who: Id, weapon: Weapon, reach: int) -> None:
    if grip := grip_on(fight, who, weapon):
        fight.end_effect(who, grip)
    fight.add_effect(who, Grip(weapon.name, reach))


@ATTACK_MADE.hook(MAP, WeaponKind.REGRIPPED)
async def _settle_grip(fight: Fight, attack: Attack) -> None:
    if not (attack.mode.ready_to_change_reach and attack.position.on_map):
        return
    distance = round(attack.position.distance or 0)
    if distance in attack.mode.reach and not grip_on(fight, attack.who, attack.weapon):
        _set_grip(fight, attack.who, attack.weapon, distance)


@OFFERS.hook()
def _grip_offers(fight: Fight, who: Id) -> Iterator[Offer]:
    for weapon in held_weapons(fight[who]):
        grip = grip_on(fight, who, weapon)
        if more := tuple(
            Offer(f"Reach {each}", change_grip(who, weapon.name, each), chosen=bool(grip and grip.reach == each))
            for each in _possible_grips(weapon)
        ):
            yield Offer(f"Grip on the {weapon.name}", tip="Takes a Ready (B388)", more=more)
