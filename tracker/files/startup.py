"""What the program starts with: the settings, and the fight to show."""

import os
from pathlib import Path
from typing import NamedTuple

from tracker.engine.answerers import by_dice_mode
from tracker.engine.errors import BadInput
from tracker.files.carried_rules import new_fight_with_usual_rules
from tracker.files.encounters import Opened, is_encounter, open_encounter
from tracker.files.error_log import log_error
from tracker.files.examples import EXAMPLE, FIRST_EXAMPLE
from tracker.files.settings import Settings, load_settings
from tracker.systems import DEFAULT_SYSTEM

FIRST_FIGHT = EXAMPLE + FIRST_EXAMPLE


class Start(NamedTuple):
    settings: Settings
    opened: Opened
    problems: list[str]
    to_import: list[Path]
    refused: tuple[str, BadInput] | None
    """The file that could not be opened, and why."""
    is_named: bool
    """The program was started on a file or an example, and needs no start page."""


def start_on(file: str | None) -> Start:
    """The fight that was named, or the example at the very first launch, or else the last one."""
    settings, problems = load_settings()
    to_import = [Path(file)] if file and os.path.isfile(file) and not is_encounter(file) else []  # noqa: PTH113
    usual = next(iter(settings.recent), None) if settings.launched else FIRST_FIGHT
    source, opened, refused = file if file and not to_import else usual, None, None
    try:
        opened = open_encounter(source, by_dice_mode) if source else None
    except BadInput as error:
        refused = str(source), error
    except Exception as error:  # Or the last file would keep the program from ever starting again.
        log_error(error, f"while opening {source}")
        problems.append(f"{source} could not be opened because of a fault in the program, which is in the error log.")
    return Start(
        settings,
        opened or Opened(new_fight_with_usual_rules(DEFAULT_SYSTEM, settings), []),
        problems,
        to_import,
        refused,
        bool(file),
    )
