"""Carrying the party from one encounter to the next, and playing a prepared one as a copy."""

from pathlib import Path
from random import randrange

import msgspec

from tracker.engine.answerers import by_dice_mode
from tracker.engine.commands import Command
from tracker.engine.controller import Controller
from tracker.engine.encounter import AnyEncounter
from tracker.engine.errors import BadInput
from tracker.files.encounters import Opened, new_encounter, open_encounter

BRING = "bring_party"
"""A rule system that can carry a party over has a command of this name, which takes the earlier encounter."""


def bringing(earlier: AnyEncounter, into: Controller) -> Command:
    if earlier.system != into.system.key:
        raise BadInput(f"That party plays by other rules than {into.system.name}.")
    portraits = {each.portrait for each in earlier.combatants if each.player}
    images = {key: data for key, data in earlier.images.items() if key in portraits}
    return Command(BRING, {"earlier": msgspec.to_builtins(earlier.__replace__(board=None, images=images))})


def bring_from_file(controller: Controller, path: Path) -> None:
    controller.do(bringing(open_encounter(path).controller.encounter, controller))


def copy_of(path: Path) -> Opened:
    """With no stamp it has no file, so that saving cannot overwrite the prepared one."""
    return open_encounter(path, by_dice_mode)._replace(stamp=None)


def next_fight(now: AnyEncounter, prepared: Path | None) -> Opened:
    """A new fight keeps the table's dice mode and optional rules; a prepared one has its own."""
    if prepared:
        opened = copy_of(prepared)
    else:
        blank = new_encounter(now.system, randrange(1 << 30))
        start = blank.encounter.__replace__(dice=now.dice, switches=now.switches)
        opened = Opened(Controller(blank.system, start, answerer=by_dice_mode), [])
    opened.controller.do(bringing(now, opened.controller))
    return opened
