"""A vessel on the map: where it will be next, and where dragging its token can take it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.encounter import Id
from tracker.engine.questions import Refusal
from tracker.engine.views import Badge, Marking, Mover, Route
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.views import BADGES, MARKINGS
from tracker.scifi20.rules.plot import driving, passage, plots, thrust, worlds
from tracker.scifi20.rules.plot.compass import track
from tracker.scifi20.rules.plot.plots import on_plot, on_space_plot, panel_at, the_plot
from tracker.scifi20.rules.plot.squadrons import squadron
from tracker.scifi20.rules.vessels import crew
from tracker.scifi20.rules.vessels.crew import Duty
from tracker.scifi20.rules.vessels.posts import MOVER
from tracker.scifi20.rules.vessels.status import is_destroyed, speed, vessels


class Way(NamedTuple):
    dc: int
    route: Route


class Helm:
    """Each maneuver ends in a hex. Where several share one, the facing chooses, or else the easiest."""

    band_names = "DC 0", "DC up to 10", "DC over 10"

    def __init__(self, ways: Sequence[Way]) -> None:
        self._ways = sorted(ways, key=lambda way: (bool(way.route.refusal), way.dc))

    @property
    def reachable(self) -> Mapping[Hex, int]:
        open_ways = [way for way in reversed(self._ways) if not way.route.refusal]
        return {way.route.places[-1].hex: (way.dc > 0) + (way.dc > 10) for way in open_ways}

    def route(self, stops: Sequence[Hex], facing: int | None = None) -> Route | None:
        routes = [
            way.route for way in self._ways if way.route.places[-1].hex == (stops or [way.route.places[0].hex])[-1]
        ]
        if not stops:
            routes = [route for route in routes if route.places[-1].facing == facing]
        return min(routes, key=lambda route: route.places[-1].facing != facing, default=None)

    def approach(self, target: Id) -> Route | None:
        return None


def _terms(fight: Fight, duty: Duty, dc: int, barred: Refusal | None) -> tuple[str, str]:
    """The end of a caption, and the refusal."""
    refused = barred or crew.refusal(fight, duty)
    return f"{'full round' if duty.cost == 'full' else duty.cost}, DC {dc}", refused.reason if refused else ""


def _leaving(fight: Fight, who: Id, places: Sequence[Place], hexes: int, swung: bool, verb: str) -> str:
    """The end of a caption, if a move leaves its plot, or the next one would at this many hexes a round."""
    plot, panel = the_plot(fight), plots.panel_of(fight, who)
    name = "the tactical plot" if panel else "the plot"
    if any(panel_at(plot, each.hex) != panel for each in places):
        return f". Leaves {name}"
    onward = track(places[-1], min(hexes, 2 * plots.PANEL_WIDTH), swung=swung)
    leaves = any(panel_at(plot, each.hex) != panel for each in (*onward, *worlds.pull(fight, onward)))
    return f". Will {verb} off {name} next round" * leaves


def _ship_ways(fight: Fight, who: Id, start: Place) -> Iterator[Way]:
    hand, barred = thrust.helm(fight, who), passage.barred(fight, who)
    coasting = next_course(fight, who) if passage.is_due(fight, who) else []
    swung = passage.swing_after(fight, who) if coasting else passage.course_of(fight, who).swung
    for burn in thrust.burns(fight, who):
        dc, places = thrust.MANEUVERS[burn.name].dc, (start, *coasting, *burn.places((coasting or [start])[-1]))
        terms, refusal = _terms(fight, thrust.duty_for(hand, burn.name), dc, barred)
        new, heading = burn.speed_from(speed(fight, who)), places[-1].facing
        warning = _leaving(fight, who, places, new, swung and heading == start.facing, "coast")
        caption = f"{str(burn).capitalize()} ({terms}): speed {new}, heading {heading + 1}{warning}"
        yield Way(dc, Route(places, caption, thrust.burn_drive(who, *burn), refusal))


def _vehicle_ways(fight: Fight, who: Id, start: Place) -> Iterator[Way]:
    hand, barred = crew.hand_at(fight, who, "pilot"), passage.barred(fight, who)
    for steer in driving.steers(fight, who):
        maneuver, places = driving.STEERING[steer.name], (start, *steer.places(fight, who))
        terms, refusal = _terms(fight, maneuver.duty(hand), maneuver.dc, barred)
        swung = places[-1].facing == start.facing and passage.swing_after(fight, who)
        warning = _leaving(fight, who, places, plots.hexes_a_round(fight, who), swung, "run")
        caption = f"{str(steer).capitalize()} ({terms}): heading {places[-1].facing + 1}{warning}"
        yield Way(maneuver.dc, Route(places, caption, driving.steer_vehicle(who, *steer), refusal))


@MOVER.hook()
def _mover(fight: Fight, who: Id, usual: Mover | None) -> Mover | None:
    start = fight[who].place
    if start is None or not fight.encounter.round or not plots.is_under_way(fight, who):
        return usual
    return Helm(list((_ship_ways if on_space_plot(fight) else _vehicle_ways)(fight, who, start)))


def next_course(fight: Fight, who: Id) -> list[Place]:
    """The places of its next move, if it does nothing: gravity's pull included."""
    if on_space_plot(fight) and thrust.is_parked(fight, who):
        return []
    places = passage.straight_on(fight, who)
    return [*places, *worlds.pull(fight, places)]


@MARKINGS.hook()
def _markings(fight: Fight, _: None) -> Iterator[Marking]:
    """A line to the hex that each vessel is bound for. If it will leave its plot, to the edge."""
    for who in vessels(fight) if on_plot(fight) else ():
        place, panel = fight[who].place, plots.panel_of(fight, who)
        if not place or not plots.is_under_way(fight, who) or is_destroyed(fight, who):
            continue
        course = next_course(fight, who) if squadron(fight, who)[0] == who else []
        inside = [each.hex for each in course if panel_at(the_plot(fight), each.hex) == panel]
        if course:
            leaves = len(inside) < len(course)
            end = inside[-1] if inside else place.hex
            label, side = "leaves" * leaves, plots.side_of(fight, who)
            yield Marking("vector", (place.hex, end), label, "warning" if leaves else "plain", True, (who,), side=side)


@BADGES.hook()
def _badge(fight: Fight, who: Id) -> Iterator[Badge]:
    if (place := fight[who].place) and plots.is_under_way(fight, who) and not is_destroyed(fight, who):
        level = "a tactical" if plots.is_tactical(fight, who) else "the strategic"
        tip = f"On {level} plot, at {plots.hexes_a_round(fight, who)} hexes a round. Heading 1 is up, and 4 is right."
        pace = f"Speed {speed(fight, who)}" if on_space_plot(fight) else f"{speed(fight, who)} kph"
        yield Badge(f"{pace}, heading {place.facing + 1}", tip=tip, public=True)
