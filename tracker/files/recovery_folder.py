"""One fight's recovery folder: a snapshot that is replaced, a log that is appended to, and what seldom changes."""

import shutil
import time
import zlib
from base64 import b64decode
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct

from tracker.engine.encounter import AnyEncounter
from tracker.engine.errors import BadInput
from tracker.engine.log import Entry
from tracker.files.atomic import backup_of, patiently, sync, write_atomically
from tracker.files.encoding import encode
from tracker.files.encounter_format import ENCOUNTER, decode_parts
from tracker.files.encounters import Stamp
from tracker.files.formats import Format, Parts, decode_part, reading
from tracker.files.recovery_parts import Bulk, with_bulk
from tracker.files.snapshot import Snapshot, split_images
from tracker.files.text import read_limited

RECOVERY = Format("combat-tracker-recovery", "recovery file", version=1, migrations={})
"""Its version is that of the folder's layout. The fight within has an encounter's, and is migrated as one."""
_BLANK = b64decode("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGNgAAIAAAUAAXpeqz8AAAAASUVORK5CYII=")
"""A PNG of one clear pixel."""


class _State(Struct, forbid_unknown_fields=True):
    fight: Parts
    """An encounter file without its log, images, map and sheets."""
    log_bytes: int
    """How much of the log file belongs to this snapshot: a crash may have left more."""
    images: list[str]
    bulk: int
    """The number in the name of the file with the map and the sheets."""
    stamp: Stamp | None
    time: float
    checksum: int
    """Of that file, the encounter and the action. If we wrote them so, no check for sense may cost the GM the fight."""
    borrowed: list[str] = []
    """The pictures of other scenes that were left in the saved file."""


class Recorded(NamedTuple):
    snapshot: Snapshot
    stamp: Stamp | None
    time: float
    notices: list[str]


def _checksum(parts: Parts, of_bulk: int) -> int:
    return zlib.crc32(parts.get("action", b""), zlib.crc32(parts.get("encounter", b""), of_bulk))


class RecoveryFolder:
    """It holds the folder's lock, which tells other running copies to keep away."""

    def __init__(self, folder: Path) -> None:
        """It raises TimeoutError if another copy holds the lock. The system lifts one when its process ends."""
        from filelock import FileLock

        self.folder = folder
        self._lock = FileLock(folder.with_name(folder.name + ".lock"), blocking=False, thread_local=False)
        self._lock.acquire()
        self._state = folder / "state.json"
        self._discarded = folder / "discarded"
        self._log = folder / "log.jsonl"
        self._saved = folder / "saved.link"
        self._entries: list[Entry] = []
        self._log_bytes = 0
        self._images: set[str] = set()
        self._bulk: Bulk | None = None
        self._bulk_number = self._bulk_checksum = 0
        self._outdated: list[Path] = []

    @property
    def has_snapshot(self) -> bool:
        return self._state.exists() and not self._discarded.exists()

    def write(self, snapshot: Snapshot, stamp: Stamp | None, in_file: Collection[str] = ()) -> None:
        """The snapshot goes last, so that it never points at anything that is not on the disk."""
        if not self._log.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            self._log.touch()
            self._entries, self._log_bytes, self._images, self._bulk = [], 0, set(), None
        encounter, action, images = split_images(snapshot)
        borrowed = sorted((images.keys() & in_file) - encounter.images.keys() - self._images)
        borrowed = borrowed if borrowed and stamp and self._has_linked(stamp) else []
        kept = sorted(images.keys() - borrowed)
        for key in {*kept} - self._images:
            write_atomically(self._image(key), images[key])
            self._images.add(key)
        self._append(snapshot.log)
        bulk = self._bulk_of([encounter, action.before] if action else [encounter])
        action = action and msgspec.structs.replace(action, before=bulk.without(action.before))
        fight = {"system": snapshot.system.key, "encounter": bulk.without(encounter), "action": action}
        parts = {key: Raw(encode(value)) for key, value in (ENCOUNTER.header | fight).items()}
        checksum = _checksum(parts, self._bulk_checksum)
        state = _State(parts, self._log_bytes, kept, self._bulk_number, stamp, time.time(), checksum, borrowed)
        write_atomically(self._state, encode(RECOVERY.header | msgspec.structs.asdict(state)))
        while self._outdated:
            with suppress(OSError):  # The fight is safe, and what is left goes with the folder.
                self._outdated.pop().unlink()

    def _has_linked(self, stamp: Stamp) -> bool:
        """A file on another drive, or one that has changed since, cannot be relied on for pictures."""
        try:
            if not self._saved.exists():
                self._saved.hardlink_to(stamp.path)
            return self._saved.stat().st_size == stamp.size
        except OSError:
            return False

    def read(self) -> Recorded:
        with reading(f"The recovery data in {self.folder}"):
            state = RECOVERY.decode(read_limited(self._state), _State)
            parts = state.fight
            ENCOUNTER.version_of(parts)
            parts["log"] = Raw(encode(self._read_log(state.log_bytes)))
            borrowed, notices = self._borrow(state)
            parts["images"] = Raw(encode({key: read_limited(self._image(key)) for key in state.images} | borrowed))
            stored = read_limited(self._bulk_file(state.bulk))
            trusted = _checksum(parts, zlib.crc32(stored)) == state.checksum
            bulk = msgspec.json.decode(stored, type=list[Raw])
            parts["encounter"] = with_bulk(parts.get("encounter", b"{}"), bulk)
            if action := msgspec.json.decode(parts.get("action", b"null"), type=Parts | None):
                parts["action"] = Raw(encode(action | {"before": with_bulk(action.get("before", b"{}"), bulk)}))
            return Recorded(decode_parts(parts, trusted), state.stamp, state.time, notices)

    def _borrow(self, state: _State) -> tuple[dict[str, Raw | bytes], list[str]]:
        """A picture is known by its hash, so any version of the file will serve. A lost one becomes a blank."""
        found: dict[str, Raw] = {}
        path = Path(state.stamp.path) if state.stamp else self._saved
        for source in (self._saved, path, backup_of(path)):
            if not found.keys() >= {*state.borrowed}:
                with suppress(BadInput, msgspec.DecodeError, ValueError):
                    found |= decode_part(ENCOUNTER.split(read_limited(source)), "images", dict[str, Raw])
        lost = sum(key not in found for key in state.borrowed)
        notice = f"{lost} of its other scenes’ pictures were only in {path}, which no longer has them. They are blank."
        return {key: found.get(key, _BLANK) for key in state.borrowed}, [notice] * bool(lost)

    def release(self) -> None:
        """The lock's file goes only once what it guarded is gone, or two processes could each hold one."""
        self._lock.release()
        if not self.folder.exists():
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()

    def delete(self) -> None:
        """The snapshot goes first, so that a crash in between leaves nothing that looks damaged."""
        try:
            patiently(self._state.unlink, True)
        except PermissionError:  # A scanner holds it. The next launch clears it away.
            self._discarded.touch()
        else:
            shutil.rmtree(self.folder, ignore_errors=True)
        finally:
            self.release()

    def _bulk_file(self, number: int) -> Path:
        return self.folder / f"bulk-{number}.json"

    def _bulk_of(self, states: list[AnyEncounter]) -> Bulk:
        """A new one gets a new file: the snapshot on the disk needs the old until it is replaced."""
        current = self._bulk_file(self._bulk_number)
        if self._bulk is None or not all(map(self._bulk.holds, states)) or not current.exists():
            bulk = Bulk(states)
            data = encode(bulk.parts)
            write_atomically(self._bulk_file(self._bulk_number + 1), data)
            self._outdated.append(current)
            self._bulk, self._bulk_number, self._bulk_checksum = bulk, self._bulk_number + 1, zlib.crc32(data)
        return self._bulk

    def _image(self, key: str) -> Path:
        """Keys come from files, so they are never used as names."""
        import hashlib

        return self.folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.image"

    def _append(self, log: list[Entry]) -> None:
        """A line says how many entries to keep and which to add, so that an undo destroys nothing on the disk."""
        if log == self._entries:
            return
        kept, step = min(len(log), len(self._entries)), 1
        while log[:kept] != self._entries[:kept]:
            kept, step = max(kept - step, 0), step * 2
        line = encode((kept, log[kept:])) + b"\n"
        with self._log.open("r+b") as file:
            file.seek(self._log_bytes)
            file.write(line)
            file.flush()
            sync(file.fileno())
        self._entries, self._log_bytes = log, self._log_bytes + len(line)

    def _read_log(self, size: int) -> list[Raw]:
        data = read_limited(self._log)[:size]
        if len(data) != size:
            raise BadInput("its log is cut short")
        entries: list[Raw] = []
        for kept, added in msgspec.json.Decoder(tuple[int, list[Raw]]).decode_lines(data):
            entries[kept:] = added
        return entries
