"""A vehicle's move on the plot: speed, turns and slips (Advanced Vehicle Combat)."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from tracker.board.layout import Place
from tracker.board.lines import line
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.hooks import Phase
from tracker.engine.parameters import Count, Who
from tracker.engine.questions import Refusal
from tracker.engine.stages import Event
from tracker.engine.views import Offer
from tracker.scifi20.core.actions import Cost
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.rounds import ROUND_ENDED, TURN_ENDED, TURN_STARTED
from tracker.scifi20.model.tables import table
from tracker.scifi20.rules.plot import control, passage, plots
from tracker.scifi20.rules.plot.compass import track, turned
from tracker.scifi20.rules.plot.opportunity import provoke
from tracker.scifi20.rules.plot.plots import Altitude, altitude, on_surface_plot
from tracker.scifi20.rules.vessels import crew
from tracker.scifi20.rules.vessels.crew import Duty, Hand
from tracker.scifi20.rules.vessels.defense import adrift, has_pilot
from tracker.scifi20.rules.vessels.engineering import Racing
from tracker.scifi20.rules.vessels.piloting import DRIVERLESS, acceleration
from tracker.scifi20.rules.vessels.posts import POST_OFFERS, crew_action, group, offer
from tracker.scifi20.rules.vessels.status import is_destroyed, set_speed, speed, vessels
from tracker.scifi20.rules.vessels.systems import working

PAGE = passage.SURFACE
Side = Literal["left", "right"]
Name = Literal["straight", "turn", "sharp turn", "bootleg turn", "slip", "swerve"]


class Maneuver(Struct, frozen=True):
    what: str
    dc: int
    cost: Cost
    provokes: bool = False
    id: str = ""

    def duty(self, hand: Hand) -> Duty:
        return Duty(hand, self.cost, self.what, PAGE, id=self.id)


STEERING = table("plot.steering", dict[Name, Maneuver])
_POINTS = {"turn": 2, "sharp turn": 4, "bootleg turn": 6}
_SIDEWAYS = {"slip": 1, "swerve": 2}
_THROTTLE = table("plot.throttle", list[Maneuver])

IDLING: Event[Id] = Event("a vehicle's round is over, and it has not made its move")


class Steer(NamedTuple):
    name: Name
    side: Side | None = None
    points: int = 0

    def __str__(self) -> str:
        return " ".join(filter(None, (self.name, self.side, f"{self.points * 30}°" if self.points else "")))

    def places(self, fight: Fight, who: Id) -> list[Place]:
        """A turn comes after half of the move, rounded down; so does a slip."""
        start, way, sign = fight[who].place, passage.straight_on(fight, who), -1 if self.side == "left" else 1
        if start is None or self.name == "straight":
            return way
        first = way[: len(way) // 2]
        if self.name in _POINTS:
            pivot = turned((first or [start])[-1], sign * self.points)
            return [*first, pivot, *track(pivot, len(way) - len(first))]
        across, places = (start.facing + sign * (4 - start.facing % 2)) // 2, list(first)
        for count, place in enumerate(way[len(first) :], 1):
            slipped = _SIDEWAYS[self.name] if place == way[-1] else min(count, _SIDEWAYS[self.name])
            crossings = line((places or [start])[-1].hex, place.hex.step(across, slipped))
            places += [Place(crossing[0], start.facing) for crossing in crossings]
        return places


def _can_bootleg(fight: Fight, who: Id) -> bool:
    sheet = fight.vessel(who)
    return not sheet.is_ship and sheet.medium in ("ground", "hover")


def steers(fight: Fight, who: Id) -> list[Steer]:
    """The easiest first. Each turn is listed with the angles that no easier one gives."""
    sides: tuple[Side, ...] = ("left", "right")
    found = [Steer("straight")] + [
        Steer(name, side, points)
        for name in STEERING
        if name in _POINTS or (name in _SIDEWAYS and speed(fight, who))
        if name != "bootleg turn" or _can_bootleg(fight, who)
        for side in sides
        for points in ((_POINTS[name], _POINTS[name] - 1) if name in _POINTS else (0,))
    ]
    return sorted(found, key=lambda steer: STEERING[steer.name].dc)


async def move(fight: Fight, who: Id, places: Sequence[Place], swung: bool = False) -> None:
    """Make the round's move through these places."""
    if not plots.is_under_way(fight, who):
        return
    passage.begin_move(fight, who, swung)
    if places and not is_destroyed(fight, who) and await passage.travel(fight, who, places):
        fight.log_public(fight[who], " moves to ", *passage.whereabouts(fight, who), ".", page=PAGE)


async def move_straight(fight: Fight, who: Id) -> None:
    await move(fight, who, passage.straight_on(fight, who), passage.swing_after(fight, who))


async def attempt(fight: Fight, who: Id, maneuver: Maneuver, moving: bool = True, by_speed: bool = False) -> bool:
    """Pay for a maneuver and roll for it. A vehicle that fails runs on out of control."""
    hand = crew.hand_at(fight, who, "pilot")
    own = hand.vessel
    await fight.refuse_if(passage.barred(fight, own, moving))
    await crew.perform(fight, maneuver.duty(hand))
    if fight.vessel(own).flies:
        fight.set_effect(own, Altitude(altitude(fight, own)))
    if maneuver.provokes:
        await provoke(fight, own, f"tries to {maneuver.what}")
    if not is_destroyed(fight, own) and await control.maneuver_check(fight, hand, maneuver.dc, by_speed, maneuver.what):
        return plots.is_under_way(fight, own)
    if passage.is_due(fight, own):
        await move_straight(fight, own)
    return False


@crew_action("Steer", "{who} steers {maneuver} [{side}] [by {points}]", offered=on_surface_plot)
async def steer_vehicle(fight: Fight, who: Who, maneuver: Name, side: Side | None = None, points: Count = 0) -> None:
    """Make the round's move. A turn is by points of 30°: up to 2, 4 if sharp, or 6 for a bootleg turn."""
    own, most = plots.steered_by(fight, who, space=False), _POINTS.get(maneuver, 0)
    if maneuver != "straight" and side is None:
        raise BadInput(f"Say which way: “{maneuver} left” or “{maneuver} right”.")
    if points > most:
        raise BadInput(f"The maneuver “{maneuver}” changes the heading by at most {most} points.")
    if maneuver == "bootleg turn" and not _can_bootleg(fight, own):
        await fight.refuse("Only a ground vehicle without legs can make a bootleg turn.", PAGE)
    if await attempt(fight, who, STEERING[maneuver], by_speed=maneuver == "slip"):
        steer = Steer(maneuver, side, points or most)
        if maneuver != "straight":
            fight.log_public(fight[own], f": {steer}.", page=PAGE)
        await move(fight, own, steer.places(fight, own), not most and passage.swing_after(fight, own))


def _throttle_for(fight: Fight, who: Id, new: int) -> tuple[Maneuver, Refusal | None]:
    sheet, change = fight.vessel(who), new - speed(fight, who)
    times = -(-abs(change) // max(acceleration(fight, who), 1))
    most = 3 if change < 0 else 2
    refused = None
    if change > 0 and new > sheet.top_speed and not fight[who].status.one(Racing):
        refused = Refusal(f"{fight[who].name}’s top speed is {sheet.top_speed} kph.", PAGE)
    elif times > most:
        refused = Refusal(f"{fight[who].name} can change speed by at most {most * acceleration(fight, who)} kph.", PAGE)
    return _THROTTLE[min(max(times, 1), most) - 1], refused


@crew_action("Change speed on the plot", "{who} throttles to {new_speed}", offered=on_surface_plot)
async def throttle(fight: Fight, who: Who, new_speed: Count) -> None:
    """By its acceleration in kph as a move action; twice that at DC 10; braking by three times at DC 25."""
    own = plots.steered_by(fight, who, space=False)
    maneuver, refused = _throttle_for(fight, own, new_speed)
    if refused:
        await fight.refuse(*refused)
    elif crew.has_done(fight, own, _THROTTLE[0].id):
        await fight.refuse(f"{fight[own].name} has changed speed this round.", PAGE)
    if await attempt(fight, who, maneuver, moving=False):
        await set_speed(fight, own, new_speed)
        fight.log_public(fight[own], f" is doing {new_speed} kph.", page=PAGE)


def _is_on_autopilot(fight: Fight, who: Id) -> bool:
    """A computer that works keeps a sound flyer up and on its course (Failed Piloting Maneuvers)."""
    return altitude(fight, who) > 0 and adrift(fight, who) in ("", DRIVERLESS) and working(fight, who, "computer") > 0


@TURN_STARTED.hook(phase=Phase.LAST)
async def _begin(fight: Fight, who: Id) -> None:
    """A vehicle that is out of control, or has nobody to drive it, takes its own course."""
    if not on_surface_plot(fight) or not passage.is_due(fight, who) or is_destroyed(fight, who):
        return
    if control.is_out_of_control(fight, who):
        await control.struggle(fight, who)
    elif (has_pilot(fight, who) and not adrift(fight, who)) or _is_on_autopilot(fight, who):
        return
    elif altitude(fight, who) > 0:
        await control.start_fall(fight, who, "cannot stay up")
    elif speed(fight, who):
        await control.slow_down(fight, who)
    if passage.is_due(fight, who):
        await move_straight(fight, who)


@TURN_ENDED.hook()
async def _finish(fight: Fight, who: Id) -> None:
    """One that has not been steered holds its course."""
    if not on_surface_plot(fight) or not passage.is_due(fight, who) or is_destroyed(fight, who):
        return
    await IDLING(fight, who)
    if not passage.is_due(fight, who):
        return
    if speed(fight, who) and not adrift(fight, who) and has_pilot(fight, who):
        await control.maneuver_check(fight, crew.hand_at(fight, who, "pilot"), 0)
    await move_straight(fight, who)


@ROUND_ENDED.hook()
async def _roll_on(fight: Fight, _: None) -> None:
    """Vehicles that had no turn move all the same."""
    for who in list(vessels(fight)) if on_surface_plot(fight) else ():
        await _begin(fight, who)
        await _finish(fight, who)


def _speed_offers(fight: Fight, hand: Hand) -> Iterator[Offer]:
    who, sheet = hand.vessel, fight.vessel(hand.vessel)
    now = speed(fight, who)
    top = now + 2 * acceleration(fight, who) if fight[who].status.one(Racing) else max(sheet.top_speed, now)
    for new in sorted({min(max(now + times * acceleration(fight, who), 0), top) for times in range(-3, 3)} - {now})[
        ::-1
    ]:
        maneuver, refused = _throttle_for(fight, who, new)
        label = f"{new} kph, DC {maneuver.dc}"
        yield offer(
            fight, label, maneuver.duty(hand), throttle(who, new), barred=refused or passage.barred(fight, who, False)
        )


@POST_OFFERS.hook("pilot", phase=Phase.EARLY)
def _offers(fight: Fight, hand: Hand) -> Iterator[Offer]:
    who = hand.vessel
    if not on_surface_plot(fight) or not plots.is_under_way(fight, who):
        return
    if speeds := list(_speed_offers(fight, hand)):
        yield group("Speed", speeds)
    possible, refused = steers(fight, who), passage.barred(fight, who)
    for name, maneuver in STEERING.items():
        items = [
            offer(fight, str(each).capitalize(), maneuver.duty(hand), steer_vehicle(who, *each), barred=refused)
            for each in possible
            if each.name == name
        ]
        yield from [group(f"{name.capitalize()}, DC {maneuver.dc}", items)] if len(items) > 1 else items
