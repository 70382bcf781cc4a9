"""A lock that the operating system lifts when its process ends, however it ends."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

if sys.platform == "win32":
    import msvcrt

    def _seize(file: BinaryIO) -> None:
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _seize(file: BinaryIO) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


class Lock:
    """Held from its making. BlockingIOError or PermissionError means that someone else holds it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = path.open("ab")
        try:
            _seize(self._file)
        except (BlockingIOError, PermissionError):
            self._file.close()
            raise
        except OSError:
            pass  # A network drive without locks: better unlocked than without recovery.

    def release(self, *, remove: bool = False) -> None:
        """Remove the file only once what it guarded is gone, or two processes could each hold one."""
        self._file.close()
        if remove:
            with suppress(OSError):
                self._path.unlink()
