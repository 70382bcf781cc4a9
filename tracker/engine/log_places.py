"""The log gives hexes by column and row, for scripts. The window has the map, and words them as a GM would."""

import re
from itertools import pairwise

from tracker.board.hexes import compass
from tracker.engine.encounter import AnyEncounter
from tracker.engine.log import Entry
from tracker.engine.log_events import Chronicled, Moved

_PLACE = r",? (?:to|at|toward|on) -?\d+(?:\.\d+)?,(?!\d{3}\b)-?\d+(?:\.\d+)?\b"
"""Not the thousands of "at 1,500 km"."""
_GOAL = r" (?:to|at) \d+,\d+"


def worded(entry: Entry, encounter: AnyEncounter) -> str:
    """ "Orc moves to 4,7." becomes "Orc moves 3 yd north."."""
    event, board = entry.event, encounter.board
    if board is None or isinstance(event, Chronicled) or entry.routine == "edit":  # These are the GM's own words.
        return entry.text
    way = ""
    if isinstance(event, Moved) and len(event.path) > 1 and event.path[0] != event.path[-1]:
        steps = sum(one != two for one, two in pairwise(event.path))
        way = f" {steps * board.scale:,g} {board.unit} {compass(event.path[0], event.path[-1])}"
    return re.sub(_GOAL if isinstance(event, Moved) else _PLACE, lambda found: way, entry.text)
