"""What the window remembers between launches."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from tracker.engine.errors import BadInput
from tracker.files.atomic import write_atomically
from tracker.files.encoding import encode
from tracker.files.errors import OutOfReach, TooNew
from tracker.files.folders import config_folder
from tracker.files.formats import Format, reading, set_aside
from tracker.files.text import MEGABYTE, read_limited

SETTINGS = Format("combat-tracker-settings", "settings file", version=1, migrations={})
MAX_RECENT = 10


class TableMode(Struct, frozen=True):
    """The players' screen as a TV that lies under miniatures."""

    on: bool = False
    diagonal: Annotated[float, Meta(ge=7, le=200)] = 43
    """Of the screen, in inches."""
    hex_inches: Annotated[float, Meta(ge=0.25, le=4)] = 1
    hides_pcs: bool = True


class Settings(Struct):
    """Unknown keys are ignored and missing ones take their defaults, so that a new setting needs no new version."""

    launched: bool = False
    """False only at the very first launch."""
    theme: Literal["system", "dark", "light"] = "dark"
    text_size: Annotated[int, Meta(ge=0, le=72)] = 0
    """In pixels; 0 is the usual size."""
    recent: list[str] = []
    """Encounter files, the latest first."""
    folder: str = ""
    """Where file dialogs start."""
    geometry: bytes = b""
    docks: bytes = b""
    panels: dict[str, str | int | float | bool] = {}
    """Small things that a panel remembers, each under a key such as "map.grid"."""
    switches: dict[str, list[str]] = {}
    """For each rule system, the optional rules that the GM last chose."""
    motion: bool = True
    """Tokens slide, and shots, blasts and words move."""
    table_mode: TableMode = TableMode()
    players_log: bool = False
    """The players' screen has their log beside the map."""

    def remember(self, path: Path) -> None:
        """Put a file at the top of the recent ones."""
        name = str(path.absolute())
        self.recent = [name, *(other for other in self.recent if other != name)][:MAX_RECENT]
        self.folder = str(path.absolute().parent)


def settings_path() -> Path:
    return config_folder() / "settings.json"


def load_settings() -> tuple[Settings, list[str]]:
    """The settings, and notices for the user. A damaged file is set aside: this never raises."""
    path = settings_path()
    try:
        if not path.exists():
            return Settings(), []
        data = read_limited(path, 4 * MEGABYTE)
        with reading(f"The settings file {path}"):
            return SETTINGS.decode(data, Settings), []
    except (TooNew, OutOfReach, OSError) as error:
        return Settings(launched=True), [f"{error} The usual settings hold meanwhile."]
    except BadInput as error:
        return Settings(launched=True), [set_aside(path, error)]


def save_settings(settings: Settings) -> None:
    """A newer release's file is left as it is, with no more said than when it was loaded."""
    with suppress(TooNew):
        SETTINGS.spare_newer(settings_path())
        data = encode(SETTINGS.header | msgspec.structs.asdict(settings))
        write_atomically(settings_path(), msgspec.json.format(data) + b"\n", make_folder=True)
