"""A walk under sight fog is tried while its line waits for Enter, as a dragged token's is while it hovers."""

from contextlib import suppress

from tracker.engine.controller import Controller
from tracker.engine.errors import BadInput
from tracker.engine.forms import parse_command

_FARTHEST = 12
"""Hexes. A line that is half typed may name a hex far off, and finding the way there would hold up the next key."""


def look_ahead(controller: Controller, line: str) -> None:
    """The trial leaves the views from the way traced, which is all that it is for."""
    encounter = controller.encounter
    place = None if encounter.active is None else encounter[encounter.active].place
    if place is None or encounter.board is None or encounter.board.fog_in_force != "sight":
        return
    with suppress(BadInput):
        command = parse_command(line, controller.fight)
        parameters = controller.system.command(command.name).parameters
        goals = (value for name, value in command.arguments.items() if parameters[name].kind.shape == "way")
        if any(place.hex.distance(goal) <= _FARTHEST for goal in goals):
            controller.trial().do(command)
