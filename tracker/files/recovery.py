"""Keeps unsaved fights on the disk, and finds those that a crash left behind."""

import os
import threading
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from tracker.engine.answerers import Answerer, nobody
from tracker.engine.controller import Controller
from tracker.engine.errors import BadInput
from tracker.files.encounters import Opened, Stamp
from tracker.files.error_log import log_error
from tracker.files.errors import OutOfReach, TooNew, cause_of
from tracker.files.folders import data_folder
from tracker.files.formats import DAMAGED, set_aside
from tracker.files.snapshot import Snapshot

if TYPE_CHECKING:
    from tracker.files.recovery_folder import RecoveryFolder

PATIENCE = 2.0
"""Seconds that an input waits for a stalled disk before play goes on without it."""


def recovery_folder() -> Path:
    return data_folder() / "recovery"


class Abandoned(Struct):
    """An unsaved fight whose program is gone. No other copy is offered it until it is discarded or left."""

    opened: Opened
    time: float
    """When its last input was made, in seconds since the epoch."""
    _journal: "RecoveryFolder"

    @property
    def title(self) -> str:
        encounter = self.opened.controller.encounter
        return (encounter.adventure or encounter).title

    @property
    def path(self) -> Path | None:
        """The file that it was opened from or last saved to."""
        return self.opened.path

    def discard(self) -> None:
        with suppress(OSError):
            self._journal.delete()

    def leave(self) -> None:
        """Keep it to be offered again."""
        self._journal.release()


def abandoned_fights(answerer: Answerer = nobody) -> tuple[list[Abandoned], list[str]]:
    """The fights to offer, the latest first, and notices for the user. Damaged data is set aside."""
    fights, notices = [], []
    for folder in _folders():
        from tracker.files.recovery_folder import RecoveryFolder

        try:
            journal = RecoveryFolder(folder)
        except OSError:
            continue  # A running copy has it.
        try:
            if not journal.has_snapshot:
                journal.delete()
                continue
            snapshot, stamp, when, lost = journal.read()
            controller, told = snapshot.reopened(answerer)
            fights.append(Abandoned(Opened(controller, told + lost, stamp), when, journal))
        except Exception as error:  # Whatever stops one fight must not keep the others from being offered.
            notices.append(_notice_of(error, folder))
            journal.release()
    return sorted(fights, key=lambda fight: fight.time, reverse=True), notices


def _notice_of(error: Exception, folder: Path) -> str:
    """Only damaged data is set aside: the rest is tried again at the next launch."""
    if isinstance(error, TooNew | OutOfReach | OSError):
        return str(error)
    if isinstance(error, BadInput):
        return set_aside(folder, error)
    log_error(error, f"while recovering {folder}")
    return f"A fault, which is in the error log, stopped the recovery of the fight in {folder}. It is kept."


def _folders() -> list[Path]:
    try:
        return [path for path in recovery_folder().iterdir() if path.is_dir() and path.suffix != DAMAGED]
    except OSError:
        return []


class Recovery:
    """Records one window's fight after each input. Call it from one thread; it writes on another."""

    def __init__(self) -> None:
        self._folder = recovery_folder()
        self._journal: RecoveryFolder | None = None
        self._changed = threading.Condition()
        self._waiting: tuple[Snapshot, Stamp | None, Collection[str]] | None = None
        self._writing = False
        self._stalled = False
        self._problem = ""
        self._reported = ""
        self.in_file: Collection[str] = ()
        """The keys of the pictures that the fight's saved file holds. Only those of the scene in play are written."""

    def record(self, controller: Controller, stamp: Stamp | None = None) -> str:
        """Call after each input. When it returns, the input before this one is on the disk.

        The result is a notice for the user when recording has begun to fail, and otherwise empty.
        """
        with self._changed:
            self._stalled = not self._changed.wait_for(self._is_idle, 0 if self._stalled else PATIENCE)
            self._waiting = Snapshot.of(controller), stamp, self.in_file if stamp else ()
            if not self._writing:
                self._writing = True
                threading.Thread(target=self._write_all, name="recovery").start()
            fresh, self._reported = self._problem != self._reported, self._problem
            return self._problem if fresh else ""

    def flush(self) -> bool:
        """Wait for what was recorded to reach the disk. False if it could not."""
        with self._changed:
            return self._changed.wait_for(self._is_idle, 5 * PATIENCE) and not self._problem

    def adopt(self, fight: Abandoned) -> Opened:
        """Carry on with an abandoned fight. Its old data goes only once it has been recorded anew."""
        self.in_file = ()
        self.record(fight.opened.controller, fight.opened.stamp)
        if self.flush():
            fight.discard()
        else:
            fight.leave()
        return fight.opened

    def discard(self) -> None:
        """Only after a good save, or the user's own Discard. The next `record` starts afresh."""
        self.flush()
        if self._journal:
            with suppress(OSError):
                self._journal.delete()
        self._journal = None

    def close(self) -> None:
        """Let go, and leave whatever has not been discarded to be offered at the next launch."""
        self.flush()
        if self._journal:
            self._journal.release()
        self._journal = None

    def _is_idle(self) -> bool:
        return not self._writing

    def _write_all(self) -> None:
        while True:
            with self._changed:
                job, self._waiting = self._waiting, None
                if job is None:
                    self._writing = False
                    self._changed.notify_all()
                    return
            cause = self._write(*job)
            self._problem = cause and f"This fight could not be recovered after a crash, so save it soon: {cause}"

    def _write(self, snapshot: Snapshot, stamp: Stamp | None, in_file: Collection[str]) -> str:
        from tracker.files.recovery_folder import RecoveryFolder

        try:
            if self._journal is None:
                self._folder.mkdir(parents=True, exist_ok=True)
                self._journal = RecoveryFolder(self._folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}")
            self._journal.write(snapshot, stamp, in_file)
        except BadInput as error:
            return str(error)
        except OSError as error:
            return f"{self._folder} cannot be written: {cause_of(error, writing=True)}."
        except Exception as error:  # A fault here must neither end the thread unseen nor stop the fight.
            log_error(error, "while recording for recovery")
            return "the program has a fault, which is in the error log."
        return ""
