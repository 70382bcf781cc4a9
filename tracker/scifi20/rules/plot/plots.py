"""The strategic plot and the tactical ones, side by side on one map, and the time that they share (Advanced Combat).

Panel 0 of the map is the strategic plot. Each further panel is one of its hexes at twenty times the scale.
"""

from collections.abc import Iterator
from typing import Any

from tracker.board.hexes import Hex, Point
from tracker.board.layout import Board, Label, Patch, Terrain
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput, needed
from tracker.engine.hooks import Phase
from tracker.engine.log_events import Announced
from tracker.engine.map_places import every_hex
from tracker.engine.map_terrain import set_board
from tracker.engine.markings import Marking
from tracker.engine.sides import side_numbers
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.rounds import ROUND_LENGTH, ROUND_STARTED
from tracker.scifi20.core.views import MARKINGS
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.rules.plot.compass import ACROSS, POINTS, megahex, side_crossed
from tracker.scifi20.rules.vessels.crew import hand_at
from tracker.scifi20.rules.vessels.ranges import RANGE, Separation, band_at, strategic_hex
from tracker.scifi20.rules.vessels.shelling import IS_TO_SCALE
from tracker.scifi20.rules.vessels.status import ON_PLOT, in_space, speed

PAGE, STRATEGIC, TACTICAL = "Advanced Combat", "Strategic Plot", "Tactical Plot"
ROUNDS = 20
"""Tactical rounds to a strategic one."""
BEYOND = Terrain("off the plot", "#6b7480")
PANEL_WIDTH, _ROWS = 28, 23
_USUAL_ALTITUDE = 1000


class Plot(Effect, frozen=True, tag="vessel plot"):
    """On the scene, while the advanced rules are in play."""

    space: bool = False
    zooms: tuple[Hex | None, ...] = ()
    """The strategic hex that each panel after the first shows. None is a panel out of use."""
    turn: int = 0
    """Strategic rounds gone by."""
    used: int = 0
    """Tactical rounds gone by in this one."""


class Altitude(Effect, frozen=True, tag="vessel altitude"):
    metres: int = 0
    """Below 0 under water."""


def plot_of(fight: Fight) -> Plot | None:
    board = fight.encounter.board
    return fight.encounter.scene.one(Plot) if board is not None and board.facings == POINTS else None


def the_plot(fight: Fight) -> Plot:
    return needed(plot_of(fight), "That is for the advanced rules. Lay out their map with “plot on”.")


def on_plot(fight: Any) -> bool:
    return plot_of(fight) is not None


def on_space_plot(fight: Any) -> bool:
    return (plot := plot_of(fight)) is not None and plot.space


def on_surface_plot(fight: Any) -> bool:
    return (plot := plot_of(fight)) is not None and not plot.space


def centre(panel: int) -> Hex:
    return Hex.at(PANEL_WIDTH // 2 + PANEL_WIDTH * panel, _ROWS // 2)


def panel_at(plot: Plot, hex: Hex) -> int | None:
    """None beside the megahexes, and in one that is out of use."""
    panel = hex.column // PANEL_WIDTH
    in_use = panel == 0 or (0 < panel <= len(plot.zooms) and plot.zooms[panel - 1] is not None)
    return panel if in_use and side_crossed(centre(panel), hex) is None else None


def panel_of(fight: Fight, who: Id) -> int | None:
    plot, place = plot_of(fight), fight[who].place
    return panel_at(plot, place.hex) if plot and place and fight[who].presence == "present" else None


def is_tactical(fight: Fight, who: Id) -> bool:
    return bool(panel_of(fight, who))


def strategic_at(plot: Plot, hex: Hex) -> Hex:
    """The hex of the strategic plot that a hex is, or lies within."""
    panel = panel_at(plot, hex)
    return (panel and plot.zooms[panel - 1]) or hex


def hex_metres(plot: Plot, tactical: bool) -> int:
    return strategic_hex(plot.space) // (ACROSS if tactical else 1)


def is_under_way(fight: Fight, who: Id) -> bool:
    """Whether the plot moves it: a ship in space on a space plot, or a vehicle on a surface one."""
    plot = plot_of(fight)
    return (
        plot is not None
        and fight.is_vessel(who)
        and fight[who].carrier is None
        and in_space(fight, who) == plot.space
        and panel_of(fight, who) is not None
    )


def steered_by(fight: Fight, who: Id, space: bool) -> Id:
    """The vessel of whoever is to maneuver it, which must be under way on that kind of plot."""
    vessel = hand_at(fight, who, "pilot").vessel
    if not is_under_way(fight, vessel) or the_plot(fight).space != space:
        kind = "ship on a plot in space" if space else "vehicle on a surface plot"
        raise BadInput(f"{fight[vessel].name} is not a {kind}.")
    return vessel


def hexes_a_round(fight: Fight, who: Id) -> int:
    """On either plot, since distance and time scale alike. A vehicle has one for each 10 kph."""
    now = speed(fight, who)
    return min(now if in_space(fight, who) else max(now > 0, (now + 5) // 10), 2 * PANEL_WIDTH)


def altitude(fight: Fight, who: Id) -> int:
    """In metres. Until one is given, a flyer that is moving is at 1 km."""
    if not fight.is_vessel(who) or in_space(fight, who):
        return 0
    given = fight[who].status.one(Altitude)
    return given.metres if given else _USUAL_ALTITUDE * bool(fight.vessel(who).flies and speed(fight, who))


def distance_in_words(metres: float) -> str:
    return f"{metres / 1000:,g} km" if abs(metres) >= 1000 else f"{metres:g} m"


def _title_spot(panel: int) -> Point:
    return centre(panel).step(0, _ROWS // 2).centre


def lay_out(fight: Fight, plot: Plot) -> None:
    """Make the map show a plot's panels. What the GM has drawn in those that stay is kept."""
    while plot.zooms and plot.zooms[-1] is None:
        plot = plot.__replace__(zooms=plot.zooms[:-1])
    old = fight.encounter.board if on_plot(fight) else None
    board = (old or Board(facings=POINTS)).__replace__(
        columns=PANEL_WIDTH * (len(plot.zooms) + 1) + 1,
        rows=_ROWS,
        scale=hex_metres(plot, bool(plot.zooms)) / (1000 if plot.space else 1),
        unit="km" if plot.space else "m",
    )
    titles = {0: STRATEGIC} | {at: f"{TACTICAL} of {hex}" for at, hex in enumerate(plot.zooms, 1) if hex is not None}
    inside = frozenset().union(*(megahex(centre(panel)) for panel in titles))
    kept = [Patch(patch.terrain, patch.hexes & inside) for patch in board.patches if patch.terrain != BEYOND]
    patches = (*(patch for patch in kept if patch.hexes), Patch(BEYOND, frozenset(every_hex(board)) - inside))
    ours = {_title_spot(panel) for panel in range(old.columns // PANEL_WIDTH if old else 0)}
    labels = [label for label in board.labels if label.at not in ours]
    for panel, title in titles.items():
        scale = distance_in_words(hex_metres(plot, bool(panel)))
        labels.append(Label(_title_spot(panel), f"{title}: {scale} a hex"))
    revealed = frozenset(filter(board.holds, board.revealed))
    set_board(fight, board.__replace__(patches=patches, labels=tuple(labels), revealed=revealed))
    fight.change_scene(lambda scene: scene.setting(plot))


def side_of(fight: Fight, who: Id) -> int:
    return side_numbers(fight.encounter.combatants)[fight[who].side]


@MARKINGS.hook(Plot)
def _stars(fight: Fight, _: None) -> Iterator[Marking]:
    if on_space_plot(fight):
        yield Marking("space", (centre(0),), public=True)


@ON_PLOT.hook()
def _is_on(fight: Fight, _: None, usual: bool) -> bool:
    return usual or on_plot(fight)


@RANGE.hook()
def _range(fight: Fight, pair: tuple[Id, Id], usual: Separation) -> Separation:
    """Two on one tactical plot share a strategic hex, and are at Close range. A difference in altitude adds."""
    plot, here, there = plot_of(fight), fight[pair[0]].place, fight[pair[1]].place
    if plot is None or here is None or there is None:
        return usual
    panel = panel_at(plot, here.hex)
    if panel and panel == panel_at(plot, there.hex):
        hexes, metres = 0, here.hex.distance(there.hex) * hex_metres(plot, True)
    else:
        hexes = strategic_at(plot, here.hex).distance(strategic_at(plot, there.hex))
        metres = hexes * hex_metres(plot, False)
    height = abs(altitude(fight, pair[0]) - altitude(fight, pair[1]))
    return Separation(band_at(hexes + height // hex_metres(plot, False)), metres + height)


@ROUND_LENGTH.hook(phase=Phase.LATE)
def _round_length(fight: Fight, _: None, usual: int) -> int:
    """A tactical round while there is such a plot; otherwise what is left of the strategic round."""
    plot = plot_of(fight)
    return usual if plot is None else (60 if plot.space else 30) * (1 if plot.zooms else ROUNDS - plot.used)


def is_last_of_turn(plot: Plot) -> bool:
    """Whether the strategic round ends with this round."""
    return not plot.zooms or plot.used + 1 >= ROUNDS


@ROUND_STARTED.hook(phase=Phase.FIRST)
async def _count_round(fight: Fight, _: None) -> None:
    plot = plot_of(fight)
    if plot is None or fight.encounter.round == 1:
        return
    turn, used = (plot.turn + 1, 0) if is_last_of_turn(plot) else (plot.turn, plot.used + 1)
    fight.change_scene(lambda scene: scene.setting(plot.__replace__(turn=turn, used=used)))
    if plot.zooms:
        fight.log_public(f"Tactical round {used + 1} of {ROUNDS}.", page="Multilevel Combat", event=Announced())


RULES = (IS_TO_SCALE.hook().of(lambda fight, who, usual: panel_of(fight, who) != 0),)
