"""Going from one ship to another that has matched its hex and speed (Special Considerations)."""

from collections.abc import Iterator

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.parameters import Many, Who
from tracker.engine.views import Offer
from tracker.scifi20.fight import Fight
from tracker.scifi20.vessels import crew
from tracker.scifi20.vessels.advanced.plots import is_under_way, on_space_plot, the_plot
from tracker.scifi20.vessels.advanced.worlds import well_at, world_at
from tracker.scifi20.vessels.arguments import MENU
from tracker.scifi20.vessels.crew import Duty, Hand, crew_vessel
from tracker.scifi20.vessels.posts import POST_OFFERS, offer
from tracker.scifi20.vessels.spaceflight import DOCK, ENTRY, IN_ORBIT, ORBIT, dock_ships, enter_atmosphere, enter_orbit
from tracker.scifi20.vessels.status import in_space, is_destroyed, sheet_of, speed, vessel_of, vessels

PAGE = "Boarding"


def is_alongside(fight: Fight, one: Id, other: Id) -> bool:
    here, there = fight[one].place, fight[other].place
    return bool(here and there and here.hex == there.hex and speed(fight, one) == speed(fight, other))


@command("Board a ship", "{who} crosses|cross over to {target}", menu=MENU, offered=on_space_plot)
async def board_ship(fight: Fight, who: Many, target: Who) -> None:
    """Send people from their ship to another that is in the same hex at the same speed."""
    the_plot(fight)
    sheet_of(fight, target)
    homes = [vessel_of(fight, person) if fight.is_person(person) else None for person in who]
    for person, home in zip(who, homes, strict=True):
        if home is None or home == target:
            raise BadInput(f"{fight[person].name} is not someone aboard another vessel.")
    if not all(home is not None and is_alongside(fight, home, target) for home in homes):
        await fight.refuse("Boarding needs both ships in one hex at one speed.", PAGE)
    fight.tell(f"{fight[target].name} is boarded.", PAGE, "warning")
    await crew_vessel.run(fight, who, target)


def _offers(fight: Fight, hand: Hand) -> Iterator[Offer]:
    """Boarding and docking with what is alongside, and orbit and entry beside a world."""
    ship, place = hand.vessel, fight[hand.vessel].place
    if hand.post != "pilot" or not on_space_plot(fight) or place is None:
        return
    for other in vessels(fight) if is_under_way(fight, ship) else ():
        if other != ship and not is_destroyed(fight, other) and is_alongside(fight, ship, other):
            name = fight[other].name
            yield offer(fight, f"Dock with {name}", Duty(hand, "full", "dock", DOCK), dock_ships(ship, other))
            if crew.aboard(fight, ship):
                yield Offer(f"Board {name}…", board_ship.partly(target=other), board_ship.summary)
    if world := well_at(fight, place.hex) or world_at(fight, place.hex):
        if not fight[ship].status.has(IN_ORBIT):
            yield offer(fight, f"Orbit {world.name}", Duty(hand, "full", "enter orbit", ORBIT), enter_orbit(ship))
        if world.atmosphere and in_space(fight, ship):
            duty = Duty(hand, "full", "enter an atmosphere", ENTRY)
            yield offer(fight, "Enter the atmosphere", duty, enter_atmosphere(ship, world.atmosphere, world.size))


RULES = (board_ship, POST_OFFERS.plug(_offers, order=1))
