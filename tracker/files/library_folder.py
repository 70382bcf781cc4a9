"""The files of one rule system's library, which other windows may change too, and their earlier versions."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tracker.engine.errors import BadInput
from tracker.engine.names import folded
from tracker.engine.system import RuleSystem
from tracker.files.atomic import write_atomically
from tracker.files.errors import OutOfReach, TooNew, cause_of
from tracker.files.folders import data_folder
from tracker.files.formats import set_aside
from tracker.files.library_format import LIBRARY, Record, encode_entries, read_entries
from tracker.files.text import read_limited

if TYPE_CHECKING:
    from filelock import BaseFileLock

CATEGORIES = {"character": "Characters", "weapon": "Weapons", "armor": "Armor", "mount": "Mounts", "item": "Items"}
CATEGORIES |= {"body": "Body plans", "trait": "Traits", "skill": "Skills", "spell": "Spells"}
"""The kinds to which the library can be narrowed, in the order in which it lists them."""
VERSIONS_KEPT = 20
_PATIENCE = 3
"""Seconds to wait for another window's write."""


class Entry:
    """A record and its content: a sheet, or one of the rule system's `content_types`."""

    def __init__(self, record: Record, content: Any, path: Path | None = None) -> None:
        self.record, self._content, self.path = record, content, path

    @property
    def content(self) -> Any:
        return self._content

    @property
    def original(self) -> Any:
        """The content before the GM's edits."""
        return self.content if self.record.original is None else self.record.original

    @property
    def is_outdated(self) -> bool:
        """Release 1 imported it, and left out much that is now read from a file."""
        return (
            self.record.kind == "character" and not self.record.original_known and bool(Path(self.record.source).suffix)
        )

    @property
    def bundled(self) -> bool:
        return self.path is None

    @cached_property
    def key(self) -> str:
        return folded(self.record.name)

    @cached_property
    def category(self) -> str:
        """One of `CATEGORIES`."""
        return str(self.content.category) if self.record.kind == "gear" else self.record.kind

    @cached_property
    def words(self) -> str:
        """What a search looks through."""
        record = self.record
        kinds = self.category, "gear" * (self.category in ("weapon", "armor", "mount", "item")), "pc" * record.player
        return folded(" ".join((record.name, *record.tags, *kinds, record.place)))


class Version(NamedTuple):
    """What a file held until it was changed or removed."""

    path: Path
    entries: list[Entry]
    replaced: float
    """When, in seconds since the epoch."""


class LibraryFolder:
    def __init__(self, system: RuleSystem) -> None:
        self.system = system
        self.path = data_folder() / "library" / system.key
        self.notices: list[str] = []
        """About files that could not be read."""
        self._earlier = self.path / "earlier"
        self._files: dict[Path, list[Entry]] = {}
        self._seen: dict[Path, tuple[int, ...]] = {}
        self._is_read = False
        self._keeps_versions = True

    def entries(self) -> list[Entry]:
        if not self._is_read:
            self.look_again()
        return [entry for entries in self._files.values() for entry in entries]

    def look_again(self) -> bool:
        """Read what is new or has changed on the disk, and say whether anything had."""
        before, self._is_read = dict(self._files), True
        for path in sorted({*self.path.glob("*.json"), *self._files}):
            self._look_at(path)
        return before != self._files

    def reading(self) -> Iterator[None]:
        """The first reading, a file at each step."""
        for path in () if self._is_read else sorted(self.path.glob("*.json")):
            if not self._is_read:
                self._look_at(path)
                yield
        self._is_read = True

    def _look_at(self, path: Path) -> None:
        try:
            if _signature(path) != self._seen.get(path):
                self.held(path)
        except (TooNew, OutOfReach) as error:
            self._seen[path] = _signature(path)
            self.notices.append(str(error))
        except BadInput as error:
            self.notices.append(set_aside(path, error) if path.is_file() else str(error))
            self._seen[path] = _signature(path)

    def held(self, path: Path) -> list[Entry]:
        """What a file holds at this moment. An entry that has not changed is the same object as before."""
        known, signature = self._files.pop(path, []), _signature(path)
        self._seen.pop(path, None)
        if not signature:
            return []
        entries = [Entry(record, content, path) for record, content in read_entries(self.system, path)]
        alike: dict[str, list[Entry]] = {}
        for each in known:
            alike.setdefault(each.record.name, []).append(each)
        for at, entry in enumerate(entries):
            others = alike.get(entry.record.name, [])
            if same := next((e for e in others if (e.record, e.content) == (entry.record, entry.content)), None):
                others.remove(same)
                entries[at] = same
        self._files[path], self._seen[path] = entries, signature
        return entries

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock

        return FileLock(self.path / ".lock", timeout=_PATIENCE)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other windows from writing between a reading and the write that rests on it."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except TimeoutError:
            raise BadInput("The library was not changed: another window is busy with it. Try again.") from None
        except OSError as error:
            raise BadInput(f"{self.path} cannot be written: {cause_of(error, writing=True)}.") from None
        try:
            yield
        finally:
            self._lock.release()

    @contextmanager
    def versioning(self, on: bool) -> Iterator[None]:
        """Off for the further changes of one sitting in the editor, which would crowd out the versions that matter."""
        self._keeps_versions = on
        try:
            yield
        finally:
            self._keeps_versions = True

    def write(self, path: Path, entries: Sequence[Entry]) -> None:
        """No entries remove the file. What it held is first kept as an earlier version."""
        data = encode_entries(self.system, [(each.record, each.content) for each in entries])
        with self.locked():
            old = read_limited(path) if path.exists() else None
            if old is not None and old != data:
                LIBRARY.spare_newer(path, old)
                if self._keeps_versions:
                    self._keep_version(path, old)
            if entries:
                if old != data:
                    write_atomically(path, data)
                self._files[path], self._seen[path] = list(entries), _signature(path)
                return
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise BadInput(f"{path} cannot be removed: {cause_of(error, writing=True)}.") from None
            self._files.pop(path, None)

    def _keep_version(self, path: Path, data: bytes) -> None:
        """Each is named for its time, and later than the last even if the clock is coarse or has gone back."""
        older = self._version_files(path)
        moment = max(time.time_ns(), int(older[0].stem) + 1 if older else 0)
        write_atomically(self._earlier / path.name / f"{moment}.json", data, make_folder=True)
        for surplus in older[VERSIONS_KEPT - 1 :]:
            with suppress(OSError):
                surplus.unlink()

    def _version_files(self, path: Path | None) -> list[Path]:
        found = (self._earlier / path.name).glob("*.json") if path else self._earlier.glob("*/*.json")
        return sorted((each for each in found if each.stem.isdecimal()), key=lambda each: -int(each.stem))

    def versions(self, path: Path | None = None) -> list[Version]:
        """The latest first: of one file, or of any."""
        versions = []
        for file in self._version_files(path)[:VERSIONS_KEPT]:
            home = self.path / file.parent.name
            with suppress(BadInput):
                entries = [Entry(record, content, home) for record, content in read_entries(self.system, file)]
                versions += [Version(home, entries, int(file.stem) / 1e9)] if entries else []
        return versions


def _signature(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino
