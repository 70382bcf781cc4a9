"""A world on the plot: its pull, orbit, landing and crashing (Special Considerations)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.board.rings import disc
from tracker.engine.commands import command
from tracker.engine.conditions import clear
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.hooks import Phase
from tracker.engine.names import pick
from tracker.engine.parameters import Count, offering
from tracker.engine.placement import board_holding
from tracker.engine.questions import Option, Refusal
from tracker.engine.stages import Usual
from tracker.engine.views import Marking, Offer
from tracker.scifi20.core.checks import Prospect, failed
from tracker.scifi20.core.conditions import afflict
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.views import MARKINGS
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.rules.plot.crashes import wreck
from tracker.scifi20.rules.plot.passage import CLOSING, ENTERED, Stride, change_course
from tracker.scifi20.rules.plot.plots import on_space_plot, panel_at, the_plot
from tracker.scifi20.rules.plot.squadrons import squadron
from tracker.scifi20.rules.vessels import crew, spaceflight
from tracker.scifi20.rules.vessels.crew import DUTY_REFUSALS, Duty, Job
from tracker.scifi20.rules.vessels.defense import adrift, has_pilot
from tracker.scifi20.rules.vessels.posts import POST_OFFERS, offer
from tracker.scifi20.rules.vessels.spaceflight import DECAYING, ENTERING, ENTRY, IN_ORBIT, ORBIT, ORBITING
from tracker.scifi20.rules.vessels.status import IN_ATMOSPHERE, in_space, set_speed, speed

PAGE = "Gravity"
_WIDEST = 5


class World(Effect, frozen=True, tag="plot world"):
    """On the scene."""

    name: str
    hex: Hex
    atmosphere: int = 0
    size: int = 0
    radius: int = 0
    """Rings of hexes that it covers around its own."""


def worlds(fight: Fight) -> list[World]:
    return fight.encounter.scene.all(World) if on_space_plot(fight) else []


def well_at(fight: Fight, hex: Hex) -> World | None:
    return next((world for world in worlds(fight) if hex.distance(world.hex) == world.radius + 1), None)


def world_at(fight: Fight, hex: Hex) -> World | None:
    return next((world for world in worlds(fight) if hex.distance(world.hex) <= world.radius), None)


def pull(fight: Fight, places: Sequence[Place]) -> list[Place]:
    """Where gravity takes the end of a move: a hex for each hex of a well, the way that one lies to its world."""
    pulled: list[Place] = []
    for place in places:
        if world := well_at(fight, place.hex):
            end = (pulled or places)[-1]
            pulled.append(Place(end.hex.step(place.hex.direction_to(world.hex)), end.facing))
    return pulled


async def _piloted(fight: Fight, who: Id, job: Job) -> crew.Hand:
    """The pilot's round goes to it."""
    hand = crew.hand_at(fight, who, "pilot")
    await crew.commit(fight, job(hand))
    change_course(fight, who, lambda course: course.__replace__(spare=False))
    return hand


async def seek_orbit(fight: Fight, who: Id) -> bool:
    """Whether a ship that has come into a well at speed 1 is in orbit."""
    place = fight[who].place
    world = place and well_at(fight, place.hex)
    if not world or speed(fight, who) != 1 or adrift(fight, who) or not has_pilot(fight, who):
        return False
    title = f"{fight[who].name} is in the gravity well of {world.name} at speed 1."
    options = Option("orbit", "Enter orbit", "Pilot, DC 15"), Option("descend", "Let it pull the ship down")
    odds = Prospect({"Enters orbit": crew.bonus(fight, crew.hand_at(fight, who, "pilot")).total}, 15)
    if await fight.pick(who, "well", title, PAGE, *options, subject=odds) != "orbit":
        return False
    outcome = await crew.crew_check(fight, await _piloted(fight, who, ORBITING), "orbit", 15, ORBIT)
    succeeded = outcome is None or outcome.succeeded
    for each in squadron(fight, who):
        clear(fight, each, DECAYING)
        await afflict(fight, each, IN_ORBIT if succeeded else DECAYING)
    return succeeded


async def _land(fight: Fight, who: Id, world: World) -> None:
    if world.atmosphere:
        hand = await _piloted(fight, who, ENTERING)
        if failed(
            await crew.crew_check(fight, hand, "entry", spaceflight.entry_dc(world.atmosphere, world.size), ENTRY)
        ):
            fight.log_public(fight[who], f" glances off the atmosphere of {world.name}.", page=ENTRY, tone="warning")
            return
    for each in squadron(fight, who):
        clear(fight, each, DECAYING)
        if world.atmosphere:
            await afflict(fight, each, IN_ATMOSPHERE)
        await set_speed(fight, each, 0)
        fight.log_public(fight[each], f" lands on {world.name}.", page=PAGE)


@ENTERED.hook(World)
async def _planetfall(fight: Fight, stride: Stride, usual: Usual[Stride, bool]) -> bool:
    who, place = stride.who, fight[stride.who].place
    world = place and world_at(fight, place.hex)
    if not place or not world or not in_space(fight, who):
        return await usual(stride)
    if place.hex.distance(world.hex) > place.hex.step(stride.direction, -1).distance(world.hex):
        return await usual(stride)
    if speed(fight, who) > 1 or (world.atmosphere and (adrift(fight, who) or not has_pilot(fight, who))):
        for each in squadron(fight, who):
            await wreck(fight, each, f"crashes into {world.name}", PAGE)
    else:
        await _land(fight, who, world)
    return False


@DUTY_REFUSALS.hook(World)
def _only_in_a_well(fight: Fight, duty: Duty) -> Iterator[Refusal]:
    who, place = duty.hand.vessel, fight[duty.hand.vessel].place
    if duty.id not in (ORBITING.id, ENTERING.id) or not place or not worlds(fight) or not in_space(fight, who):
        return
    if speed(fight, who) > 1 or not (well_at(fight, place.hex) or world_at(fight, place.hex)):
        yield Refusal(f"To {duty.what} a ship must be beside a world, at speed 1.", PAGE)


@command(
    "Put a world on the plot",
    "world {name} at {hex} [atmosphere {atmosphere}] [size {size}] [radius {radius}]",
    menu="Fight/Vessels",
    offered=on_space_plot,
)
async def place_world(
    fight: Fight, name: str, hex: Hex, atmosphere: Count = 0, size: Count = 0, radius: Count = 0
) -> None:
    """Add or move a world, with its atmosphere and size ratings. A gas giant covers `radius` rings of hexes more."""
    board_holding(fight, hex)
    if not on_space_plot(fight) or panel_at(the_plot(fight), hex) is None:
        raise BadInput(f"Hex {hex} is not on a plot in space.")
    if radius > _WIDEST:
        raise BadInput(f"A world’s radius is at most {_WIDEST} hexes.")
    for old in worlds(fight):
        if old.name == name:
            fight.end_in_scene(old)
    fight.add_to_scene(World(name, hex, atmosphere, size, radius))
    fight.log_public(f"{name} is put on the plot at ", hex, ".", page=PAGE)


@command(
    "Take a world off the plot", "no world {name}", menu="Fight/Vessels", offered=lambda fight: bool(worlds(fight))
)
async def remove_world(
    fight: Fight, name: Annotated[str, offering(lambda fight, before: (each.name for each in worlds(fight)))]
) -> None:
    """Remove a world by its name."""
    fight.end_in_scene(pick(name, [(world.name, world) for world in worlds(fight)], "world"))


@CLOSING.hook(World)
async def _put_away(fight: Fight, panel: int) -> None:
    for world in worlds(fight):
        if panel_at(the_plot(fight), world.hex) == panel:
            fight.end_in_scene(world)


@POST_OFFERS.hook("pilot", phase=Phase.LATE)
def _offers(fight: Fight, hand: crew.Hand) -> Iterator[Offer]:
    ship, place = hand.vessel, fight[hand.vessel].place
    world = place and (well_at(fight, place.hex) or world_at(fight, place.hex))
    if world and world.atmosphere and in_space(fight, ship):
        order = spaceflight.enter_atmosphere(ship, world.atmosphere, world.size)
        yield offer(fight, f"Enter the atmosphere of {world.name}", ENTERING(hand), order)


@MARKINGS.hook(World)
def _markings(fight: Fight, _: None) -> Iterator[Marking]:
    for world in worlds(fight):
        yield Marking("world", tuple(disc(world.hex, world.radius + 1)), world.name, public=True)
