"""Which way a mount can fire. The manual only asks that it bear; here a fixed one covers a quarter circle."""

import math
from collections.abc import Iterator

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.board.rings import disc
from tracker.engine.encounter import Id
from tracker.engine.questions import Refusal
from tracker.engine.views import Marking
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.vessel import Arc, Mount
from tracker.scifi20.rules.plot.compass import POINTS
from tracker.scifi20.rules.plot.plots import panel_at, panel_of, plot_of, strategic_at
from tracker.scifi20.rules.vessels.posts import TOKEN_ARCS
from tracker.scifi20.rules.vessels.shots import SHOT_REFUSALS, Shot

_MIDDLE = {"front": 0, "right": 90, "rear": 180, "left": 270}
_SHOWN = 4


def covers(place: Place, arc: Arc, hex: Hex) -> bool:
    if arc == "turret" or hex == place.hex:
        return True
    (x, y), (other_x, other_y) = place.hex.centre, hex.centre
    off = math.degrees(math.atan2(other_x - x, y - other_y)) - place.facing * 360 / POINTS - _MIDDLE[arc]
    return abs((off + 180) % 360 - 180) <= 45 + 1e-6


def bears(fight: Fight, who: Id, mount: Mount, target: Id) -> bool:
    """Between two plots it is judged on the strategic one."""
    plot, here, there = plot_of(fight), fight[who].place, fight[target].place
    if mount.arc == "turret" or plot is None or here is None or there is None:
        return True
    if panel_at(plot, here.hex) == panel_at(plot, there.hex):
        return covers(here, mount.arc, there.hex)
    return covers(Place(strategic_at(plot, here.hex), here.facing), mount.arc, strategic_at(plot, there.hex))


@SHOT_REFUSALS.hook()
def _refusals(fight: Fight, shot: Shot) -> Iterator[Refusal]:
    if not bears(fight, shot.vessel, shot.mount, shot.target):
        reason = f"{fight[shot.target].name} is outside the {shot.mount.arc} arc of the {shot.mount.name}."
        yield Refusal(reason, "Course Heading")


@TOKEN_ARCS.hook()
def _arcs(fight: Fight, who: Id) -> Iterator[Marking]:
    place = fight[who].place
    if place is None or panel_of(fight, who) is None:
        return
    fixed = [mount for mount in fight.vessel(who).armament if mount.arc != "turret"]
    for arc in dict.fromkeys(mount.arc for mount in fixed):
        hexes = tuple(hex for hex in disc(place.hex, _SHOWN) if hex != place.hex and covers(place, arc, hex))
        yield Marking("hexes", hexes, tone="good")
