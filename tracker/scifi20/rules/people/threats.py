"""Whom a person can reach, threaten and flank (Threatened Squares, Flanking)."""

from typing import NamedTuple

from tracker.board.hexes import Hex
from tracker.board.lines import between
from tracker.board.segments import anchor
from tracker.engine.encounter import Id
from tracker.engine.memo import per_state
from tracker.engine.stages import Event
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.person import Weapon
from tracker.scifi20.rules.people import footprints
from tracker.scifi20.rules.people.arms import at_hand, in_melee, unarmed
from tracker.scifi20.rules.people.holds import is_grappling
from tracker.scifi20.rules.people.scores import is_helpless


class Opening(NamedTuple):
    """A lapse that provokes attacks of opportunity."""

    who: Id
    doing: str
    """As in "Vega is reloading"."""
    only: Id | None = None
    spared: tuple[Id, ...] = ()
    moving: bool = False
    stray: Id | None = None
    """Whom an attack may hit instead, in a bull rush."""


PROVOKED: Event[Opening] = Event("attacks of opportunity are provoked")


def wounds(fight: Fight, who: Id) -> int:
    status = fight[who].status
    return status.stamina_lost + status.lifeblood_lost


async def provoke(fight: Fight, opening: Opening) -> bool:
    """Let foes take their attacks of opportunity. True if one did damage."""
    before = wounds(fight, opening.who)
    await PROVOKED(fight, opening)
    return wounds(fight, opening.who) > before


def span(fight: Fight, who: Id, weapon: Weapon) -> range:
    """The distances at which a weapon strikes. A reach weapon doubles natural reach, and is no use within it."""
    natural = footprints.natural_reach(fight, who)
    return range(natural + 1, max(1, 2 * natural) + 1) if weapon.has("reach") else range(natural + 1)


def reaches_hexes(fight: Fight, own: tuple[Hex, ...], distances: range, others: tuple[Hex, ...]) -> bool:
    origin, end = footprints.nearest_pair(own, others)
    board = footprints.personal_board(fight)
    if board is None or origin.distance(end) not in distances:
        return False
    if not board.sight_barriers and not board.movement_barriers:
        return True
    line = anchor(origin), anchor(end)
    return not board.movement_barriers.crosses(*line) and not board.sight_barriers.crosses(*line, (origin, end))


def reaches(fight: Fight, who: Id, weapon: Weapon, target: Id) -> bool:
    """Off the map, those who last stood close enough."""
    distances = span(fight, who, weapon)
    if footprints.are_mapped(fight, who, target):
        return reaches_hexes(fight, footprints.hexes_of(fight, who), distances, footprints.hexes_of(fight, target))
    apart = footprints.hexes_apart(fight, who, target)
    return apart is not None and apart < distances.stop


def is_sheltered(fight: Fight, who: Id) -> bool:
    """Shut inside a vessel or a box."""
    carrier = fight[who].carrier
    return carrier is not None and fight.kind_of(carrier).shelter(fight, carrier, who) is None


@per_state
def threatening_weapons(fight: Fight, who: Id) -> list[Weapon]:
    """Melee weapons at hand. A gun does not threaten, nor do untrained fists, nor does anyone in a grapple."""
    if not fight.is_person(who) or not fight.can_act(who) or is_grappling(fight, who):
        return []
    armed = [melee for weapon in at_hand(fight, who) if (melee := in_melee(weapon))]
    return [*armed, unarmed(fight, who)] if fight.person(who).has("Improved Unarmed Strike") else armed


def threatens(fight: Fight, who: Id, target: Id) -> bool:
    armed = threatening_weapons(fight, who)
    if not armed or is_sheltered(fight, who) != is_sheltered(fight, target):
        return False
    return any(reaches(fight, who, weapon, target) for weapon in armed)


@per_state
def threats_to(fight: Fight, who: Id) -> list[Id]:
    return [
        each.id for each in fight.encounter.present() if fight.are_foes(each.id, who) and threatens(fight, each.id, who)
    ]


def friends_of(fight: Fight, who: Id) -> list[Id]:
    side = fight[who].side
    return [each.id for each in fight.encounter.present() if each.side == side and each.id != who]


def _are_opposite(one: Hex, other: Hex, space: tuple[Hex, ...]) -> bool:
    """The line between two centres runs through the space, and they lie on its far sides from each other."""
    if one in space or other in space:
        return False
    if not any(all(hex in space for hex in crossing) for crossing in between(one, other)):
        return False
    x, y = (sum(hex.centre[axis] for hex in space) / len(space) for axis in (0, 1))
    near, far = complex(one.centre[0] - x, one.centre[1] - y), complex(other.centre[0] - x, other.centre[1] - y)
    return (near / far).real / abs(near / far) < -0.75


@per_state
def flanks(fight: Fight, who: Id, target: Id) -> bool:
    """On the map, with a friend who threatens from the opposite side. What has no reach cannot flank."""
    if not footprints.are_mapped(fight, who, target) or not footprints.natural_reach(fight, who):
        return False
    space = footprints.hexes_of(fight, target)
    return any(
        _are_opposite(one, other, space)
        for friend in friends_of(fight, who)
        if footprints.walker(fight, friend) != footprints.walker(fight, who)
        and threatens(fight, friend, target)
        and footprints.natural_reach(fight, friend)
        for one in footprints.hexes_of(fight, who)
        for other in footprints.hexes_of(fight, friend)
    )


@per_state
def is_in_melee_with_friends(fight: Fight, who: Id, target: Id) -> bool:
    """Engaged with a friend of the shooter's, and under 3 m from the nearest (Shooting into a Melee).

    The helpless are not engaged.
    """
    if not fight.is_person(target) or is_helpless(fight, target):
        return False
    friends = [each for each in friends_of(fight, who) if fight.are_foes(each, target) and not is_helpless(fight, each)]
    return any(footprints.hexes_apart(fight, each, target) in (0, 1) for each in friends) and any(
        threatens(fight, each, target) or threatens(fight, target, each) for each in friends
    )


def melee_span(fight: Fight, who: Id) -> range:
    """Of the first melee weapon at hand, or of the fists."""
    return span(fight, who, next(filter(None, map(in_melee, at_hand(fight, who))), unarmed(fight, who)))
