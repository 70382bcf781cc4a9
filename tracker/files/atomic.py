"""Writing that leaves either the old file or the new one, whenever the power goes."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tracker.engine.errors import BadInput
from tracker.files.errors import cause_of


def write_atomically(path: str | Path, data: bytes, *, backup: bool = False, make_folder: bool = False) -> None:
    """With `backup`, the version that is replaced stays beside the file. A link is written through."""
    try:
        target = Path(os.path.realpath(path))
        if make_folder:
            target.parent.mkdir(parents=True, exist_ok=True)
        _write(target, data, backup)
    except OSError as error:
        raise BadInput(f"{path} cannot be saved: {cause_of(error, writing=True)}.") from None
    except ValueError:
        raise BadInput(f"{str(path)!r} is not a possible file name.") from None


def backup_of(path: Path) -> Path:
    return path.with_name(path.name + ".bak")


def _write(target: Path, data: bytes, backup: bool) -> None:
    exists = target.exists()
    if exists and not target.is_file():
        raise OSError(errno.EISDIR if target.is_dir() else 0, "it is not an ordinary file")
    # Renaming would replace a read-only file without complaint.
    if exists and not os.access(target, os.W_OK):
        raise PermissionError
    temporary = _temporary_beside(target)
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            sync(file.fileno())
        if exists:
            with suppress(OSError):  # Some drives keep no permissions.
                shutil.copymode(target, temporary)
            if backup:
                _back_up(target)
        patiently(temporary.replace, target)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(target.parent)


def _temporary_beside(target: Path) -> Path:
    return target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")


def _back_up(target: Path) -> None:
    """Having no room for a backup must not stop the save."""
    temporary = _temporary_beside(target)
    with suppress(OSError):
        try:
            try:
                temporary.hardlink_to(target)
            except OSError:
                shutil.copy2(target, temporary)
            patiently(temporary.replace, backup_of(target))
        finally:
            temporary.unlink(missing_ok=True)


def patiently(change: Callable[..., object], *arguments: object) -> None:
    """On Windows a virus scanner or a sync client often holds a file for a moment."""
    for pause in (0.02, 0.1, 0.3) if sys.platform == "win32" else ():
        try:
            change(*arguments)
            return
        except PermissionError:
            time.sleep(pause)
    change(*arguments)


def sync(descriptor: int) -> None:
    """On macOS `fsync` leaves the data in the drive's cache. Some of its file systems offer nothing better."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    """Make the rename itself durable, where a folder can be opened."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)
