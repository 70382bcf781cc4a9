"""Moving over a plot hex by hex, and passing from one plot to another (Strategic Plot, Tactical Plot)."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.log import Word
from tracker.engine.placement import free_place_near, put
from tracker.engine.questions import Refusal
from tracker.engine.stages import Event, Step
from tracker.scifi20.core.checks import table_roll
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.rounds import ROUND_STARTED, TURN_STARTED
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.rules.plot import plots
from tracker.scifi20.rules.plot.compass import entry_hex, side_crossed, track
from tracker.scifi20.rules.plot.opportunity import provoke, threats
from tracker.scifi20.rules.plot.plots import STRATEGIC, TACTICAL, centre, panel_of, plot_of, the_plot
from tracker.scifi20.rules.plot.squadrons import squadron
from tracker.scifi20.rules.vessels.crew import aboard
from tracker.scifi20.rules.vessels.defense import adrift
from tracker.scifi20.rules.vessels.shots import SHOT_REFUSALS, Shot
from tracker.scifi20.rules.vessels.status import MOVED, is_destroyed, speed, vessels

SPACE, SURFACE = "Space Combat", "Vehicle Combat"


class Course(Effect, frozen=True, tag="vessel course"):
    """When a vessel last made its move."""

    round: int = 0
    turn: int = -1
    """The strategic round."""
    swung: bool = False
    """Its zigzag goes right next."""
    spare: bool = False
    """It may still maneuver in that round."""


class Stride(NamedTuple):
    """A vessel has entered a hex."""

    who: Id
    direction: int
    last: bool


ENTERED: Step[Stride, bool] = Step("a vessel enters a hex of a plot; whether it goes on")
CLOSING: Event[int] = Event("a tactical plot, given by its panel, is about to be put away")


def course_of(fight: Fight, who: Id) -> Course:
    return fight[who].status.one(Course) or Course()


def change_course(fight: Fight, who: Id, change: Callable[[Course], Course]) -> None:
    for each in squadron(fight, who):
        fight.set_effect(each, change(course_of(fight, each)))


def is_due(fight: Fight, who: Id) -> bool:
    """Whether it has yet to move: in this round on a tactical plot, or else in this strategic round."""
    course, now = course_of(fight, who), fight.encounter.round
    if not now or not plots.is_under_way(fight, who) or course.round == now:
        return False
    return plots.is_tactical(fight, who) or course.turn != the_plot(fight).turn


def barred(fight: Fight, who: Id, moving: bool = True) -> Refusal | None:
    """Why a vessel cannot maneuver now. A vehicle's change of speed is not `moving`, and may follow its move."""
    name, course, now = fight[who].name, course_of(fight, who), fight.encounter.round
    page = SPACE if the_plot(fight).space else SURFACE
    if reason := adrift(fight, who):
        return Refusal(f"{name} cannot maneuver: {reason}.", page)
    if not now or is_due(fight, who):
        return None
    if course.round != now:
        return Refusal(f"On the strategic plot {name} moves once in 20 tactical rounds.", "Multilevel Combat")
    if moving and not course.spare:
        return Refusal(f"{name} has made its {'maneuver' if the_plot(fight).space else 'move'} for this round.", page)
    return None


def begin_move(fight: Fight, who: Id, swung: bool, spare: bool = False) -> None:
    if now := fight.encounter.round:
        change_course(fight, who, lambda _: Course(now, the_plot(fight).turn, swung, spare))


def straight_on(fight: Fight, who: Id) -> list[Place]:
    """The places that its speed takes it through."""
    place = fight[who].place
    return track(place, plots.hexes_a_round(fight, who), swung=course_of(fight, who).swung) if place else []


def swing_after(fight: Fight, who: Id) -> bool:
    """Which way the zigzag goes next, after a move straight on."""
    place = fight[who].place
    return bool(place and place.facing % 2 and (course_of(fight, who).swung + plots.hexes_a_round(fight, who)) % 2)


def set_down(fight: Fight, who: Id, place: Place) -> None:
    for each in squadron(fight, who):
        put(fight, each, place)
        _stow(fight, each)


def _stow(fight: Fight, who: Id) -> None:
    """People inside a hull have no token of their own, which would crowd out the vessel's."""
    for person in aboard(fight, who) if fight.vessel(who).body == "enclosed" else ():
        if fight[person].place:
            put(fight, person, None)


async def _stow_all(fight: Fight, _: Id | None = None) -> None:
    for who in list(vessels(fight)) if plot_of(fight) else ():
        _stow(fight, who)


def whereabouts(fight: Fight, who: Id) -> list[Word]:
    place = fight[who].place
    return [place.hex, f", heading {place.facing + 1}"] if place else ["no hex"]


def _fleet(fight: Fight) -> list[Id]:
    """The vessels that still count, each squadron by its commander."""
    return [
        who
        for who in vessels(fight)
        if plots.is_under_way(fight, who) and not is_destroyed(fight, who) and squadron(fight, who)[0] == who
    ]


def _in_hex(fight: Fight, hex: Hex) -> list[Id]:
    return [who for who in _fleet(fight) if (place := fight[who].place) and place.hex == hex]


def _has_foes(fight: Fight, group: Sequence[Id]) -> bool:
    return any(fight.are_foes(one, other) for one in group for other in group)


def _is_contested(fight: Fight, hex: Hex) -> bool:
    return hex in the_plot(fight).zooms or _has_foes(fight, _in_hex(fight, hex))


async def _zoom_in(fight: Fight, hex: Hex, came: dict[Id, int]) -> None:
    """Those in a strategic hex go to its tactical plot: by the side that they crossed, or if at rest to the middle."""
    plot, group = the_plot(fight), sorted(_in_hex(fight, hex), key=lambda who: who not in came)
    if hex not in plot.zooms:
        free = (*plot.zooms, None).index(None)
        plots.lay_out(fight, plot.__replace__(zooms=(*plot.zooms[:free], hex, *plot.zooms[free + 1 :])))
    panel = the_plot(fight).zooms.index(hex) + 1
    words = "The fight in hex ", hex, " moves to the tactical plot: ", fight.each(group), "."
    fight.log_public(*words, page=TACTICAL, tone="warning")
    for who in group:
        title, moving = f"{fight[who].name}: which of the six hexes along the edge", who in came or speed(fight, who)
        face = await table_roll(fight, None, "entry", title, TACTICAL, Dice(1)) if moving else None
        if (place := fight[who].place) and plot_of(fight):
            edge = entry_hex(centre(panel), came.get(who, place.facing // 2), min(max(face or 3, 1), 6))
            wanted = Place(edge if moving else centre(panel), place.facing)
            free_place = free_place_near(fight.encounter, wanted) if not moving else None
            set_down(fight, who, free_place or wanted)


async def _zoom_out(fight: Fight, panel: int) -> None:
    """A tactical plot lasts while foes share it."""
    plot = plot_of(fight)
    hex = plot.zooms[panel - 1] if plot and panel <= len(plot.zooms) else None
    if not plot or hex is None or _has_foes(fight, [who for who in _fleet(fight) if panel_of(fight, who) == panel]):
        return
    await CLOSING(fight, panel)
    for each in fight.encounter.combatants:
        if each.place and each.place.hex.column // plots.PANEL_WIDTH == panel:
            put(fight, each.id, Place(hex, each.place.facing))
            if each.status.one(Course):
                fight.set_effect(each.id, course_of(fight, each.id).__replace__(turn=plot.turn, spare=False))
    plots.lay_out(fight, plot.__replace__(zooms=tuple(None if each == hex else each for each in plot.zooms)))
    for each in fight.encounter.combatants:
        if each.place and fight.encounter.board and not fight.encounter.board.holds(each.place.hex):
            put(fight, each.id, None)
    await _stow_all(fight)
    left = plots.ROUNDS - plot.used
    fight.log_public(
        "Hex ", hex, f" returns to the strategic plot, with {left} of {plots.ROUNDS} rounds unused.", page=TACTICAL
    )


async def _escape(fight: Fight, who: Id) -> None:
    for each in squadron(fight, who):
        fight.log_public(
            fight[each], " leaves the strategic plot, and is out of the fight.", page=STRATEGIC, tone="warning"
        )
        put(fight, each, None)
        fight.update(each, lambda vessel: vessel.__replace__(presence="fled"))
        await fight.left(each)


@SHOT_REFUSALS.hook()
def _out_of_range(fight: Fight, shot: Shot) -> Iterator[Refusal]:
    if fight[shot.target].presence == "fled" and plot_of(fight):
        yield Refusal(f"{fight[shot.target].name} has left the plot, and is out of range.", STRATEGIC)


async def _meet(fight: Fight, stride: Stride) -> bool:
    """A foe's strategic hex ends the move. If there was more of it, they may fire, and it may maneuver there."""
    who, place = stride.who, fight[stride.who].place
    if place is None or panel_of(fight, who) != 0 or is_destroyed(fight, who):
        return True
    if not _is_contested(fight, place.hex):
        return True
    await _zoom_in(fight, place.hex, {who: stride.direction})
    if not stride.last:
        change_course(fight, who, lambda course: course.__replace__(spare=True))
        await provoke(fight, who, "passes through", threats(fight, who, anywhere=True))
    return False


async def _cross_edge(fight: Fight, who: Id, panel: int, side: int, facing: int) -> None:
    zoom = the_plot(fight).zooms[panel - 1] if panel else None
    change_course(fight, who, lambda course: course.__replace__(spare=False))
    if zoom is None or side_crossed(centre(0), zoom.step(side)) is not None:
        await _escape(fight, who)
    else:
        set_down(fight, who, Place(zoom.step(side), facing))
        fight.log_public(
            fight[who], " leaves the tactical plot for strategic hex ", zoom.step(side), ".", page=TACTICAL
        )
    if panel:
        await _zoom_out(fight, panel)
    if panel_of(fight, who) == 0:
        await ENTERED(fight, Stride(who, side, True), _meet)


async def travel(fight: Fight, who: Id, places: Sequence[Place]) -> bool:
    """Go through these places. False if it is stopped short, or taken to another plot."""
    asked: set[Id] = set()
    finished, wrecked = True, is_destroyed(fight, who)
    for index, place in enumerate(places):
        here, panel = fight[who].place, panel_of(fight, who)
        if here and place.hex != here.hex and (near := [foe for foe in threats(fight, who) if foe not in asked]):
            asked.update(near)
            await provoke(fight, who, "moves past", near)
        board, gone = fight.encounter.board, is_destroyed(fight, who) and not wrecked
        if here is None or panel is None or board is None or gone or fight[who].place != here or not plot_of(fight):
            finished = False
        elif (side := side_crossed(centre(panel), place.hex)) is not None or not board.holds(place.hex):
            await _cross_edge(fight, who, panel, side or 0, place.facing)
            finished = False
        else:
            set_down(fight, who, place)
            stride = Stride(who, here.hex.direction_to(place.hex), index == len(places) - 1)
            finished = place.hex == here.hex or await ENTERED(fight, stride, _meet)
        if not finished:
            break
    await MOVED(fight, who)
    return finished


@ROUND_STARTED.hook(phase=Phase.EARLY)
async def _settle_plots(fight: Fight, _: None) -> None:
    """Take account of vessels that have been destroyed, or placed by hand."""
    plot = plot_of(fight)
    if plot is None:
        return
    for panel in range(len(plot.zooms), 0, -1):
        await _zoom_out(fight, panel)
    for who in _fleet(fight):
        place = fight[who].place
        if place and panel_of(fight, who) == 0 and _is_contested(fight, place.hex):
            await _zoom_in(fight, place.hex, {})


RULES = (TURN_STARTED.hook().of(_stow_all),)
