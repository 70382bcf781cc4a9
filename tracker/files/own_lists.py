"""A list of the user's own things, such as presets or hazards, kept in one file of the data folder."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from tracker.engine.errors import BadInput
from tracker.files.atomic import write_atomically
from tracker.files.damaged import set_aside
from tracker.files.encoding import encode
from tracker.files.failures import OutOfReach, TooNew
from tracker.files.folders import data_folder
from tracker.files.text import MEGABYTE, decode_text, read_limited

T = TypeVar("T")


class _Header(Struct):
    format: str
    version: int


@dataclass(frozen=True)
class OwnList(Generic[T]):
    key: str
    """Names the format, the file's suffix and the list in it."""
    called: str
    """What messages call its things."""
    kind: type[T]
    checked: Callable[[T], T] = lambda each: each
    version: int = 1

    @property
    def path(self) -> Path:
        return data_folder() / f"own.{self.key}"

    @property
    def _format(self) -> str:
        return f"combat-tracker-{self.key}"

    def own(self) -> list[T]:
        """A damaged store is set aside, and reported this once."""
        try:
            return self.read(self.path) if self.path.exists() else []
        except (TooNew, OutOfReach):
            raise
        except (BadInput, OSError) as error:
            raise BadInput(set_aside(self.path, error)) from None

    def read(self, path: Path) -> list[T]:
        text = decode_text(read_limited(path, 4 * MEGABYTE))
        shape = msgspec.defstruct("File", [(self.key, list.__class_getitem__(self.kind))])
        try:
            header = msgspec.json.decode(text, type=_Header)
            if header.format != self._format:
                raise BadInput(f"{path} is not a file of {self.called}.")
            if header.version > self.version:
                raise TooNew(f"{path} was made by a newer Combat Tracker. Update the program to use it.")
            things = getattr(msgspec.json.decode(text, type=shape), self.key)
        except (msgspec.DecodeError, RecursionError, ValueError) as error:
            raise BadInput(f"{path} is not a readable file of {self.called}: {error}.") from None
        try:
            return [self.checked(each) for each in things]
        except BadInput as error:
            raise BadInput(f"One of the {self.called} in {path} cannot be used. {error}") from None

    def write(self, path: Path, things: Iterable[T]) -> None:
        data = encode({"format": self._format, "version": self.version, self.key: list(things)})
        write_atomically(path, msgspec.json.format(data) + b"\n", make_folder=path == self.path)
