"""What the window remembers between launches."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from tracker.engine.errors import BadInput
from tracker.files.atomic import write_atomically
from tracker.files.damaged import set_aside
from tracker.files.encoding import encode
from tracker.files.folders import config_folder
from tracker.files.text import MEGABYTE, as_utf8, read_limited

MAX_RECENT = 10


class Settings(Struct):
    """Unknown keys are ignored and missing ones take their defaults, so that any release reads any other's."""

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
        return msgspec.json.decode(as_utf8(read_limited(path, 4 * MEGABYTE)), type=Settings), []
    except (BadInput, OSError, ValueError, msgspec.DecodeError, RecursionError) as error:
        problem = error if isinstance(error, BadInput) else f"The settings file {path} is damaged: {error}."
        return Settings(launched=True), [set_aside(path, problem)]


def save_settings(settings: Settings) -> None:
    write_atomically(settings_path(), msgspec.json.format(encode(settings)) + b"\n", make_folder=True)
