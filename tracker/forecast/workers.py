"""Worker processes, which play the runs of one fight after another. Nothing here waits for one to boot."""

import multiprocessing
import os
import signal
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import NamedTuple

import msgspec

from tracker.engine.encounter import AnyEncounter
from tracker.engine.memo import collector_paused
from tracker.forecast.trial import Trial, play_trial, tactics_for
from tracker.systems import system_for

_WINDOWS_IDLE_PRIORITY = 0x40


class WorkerLost(Exception):
    """A worker process ended before its runs were done. The message is for the user."""


class _Order(NamedTuple):
    serial: int
    system: str
    packed: bytes
    seed: int
    numbers: range


def usual_workers() -> int:
    return min(8, os.cpu_count() or 1)


def _give_way() -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        windll.kernel32.SetPriorityClass(c_void_p(-1), _WINDOWS_IDLE_PRIORITY)  # -1 is this process.
    else:
        os.nice(19)


def _work(parent: Connection, low_priority: bool) -> None:
    """Send each run of an order until the next order comes, which may be None; or the text of an error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    try:
        if low_priority:
            _give_way()
        while True:
            if order := parent.recv():
                _carry_out(order, parent)
    except Exception:
        with suppress(OSError):  # The parent may be gone.
            parent.send(traceback.format_exc())


def _carry_out(order: _Order, parent: Connection) -> None:
    system = system_for(order.system)
    encounter = msgspec.msgpack.decode(order.packed, type=system.encounter_type)
    tactics = tactics_for(system, encounter)
    for number in order.numbers:
        if parent.poll():
            return
        with collector_paused():
            parent.send((order.serial, number, play_trial(system, tactics, encounter, order.seed, number)[0]))


class _Worker:
    """It has a pipe of its own, which closes if it dies. A `Pool` would wait for ever for the run that it had."""

    def __init__(self, low_priority: bool) -> None:
        # Forking a process that runs Qt is unsafe, and spawning is the same on every platform.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs, low_priority), daemon=True)
        self._process.start()
        theirs.close()
        self._sender = ThreadPoolExecutor(1)

    def send(self, order: _Order | None) -> None:
        """From a thread, as an order that outgrows the pipe blocks until it is read. Reading tells of any failure."""
        self._sender.submit(self.pipe.send, order)

    def dismiss(self) -> None:
        self._process.kill()
        self._process.join()
        # On Windows the far end of the pipe outlives a worker that had not booted, so only closing it ends a send.
        self._sender.shutdown(wait=sys.platform != "win32", cancel_futures=True)
        self.pipe.close()


class Workers:
    """They start with the first fight, and stay for the next until they are dismissed."""

    def __init__(self, count: int, low_priority: bool = False) -> None:
        self.count, self.low_priority = count, low_priority
        self._hired: list[_Worker] = []
        self._serial = 0

    def play(self, encounter: AnyEncounter, seed: int, runs: int) -> None:
        """Drop whatever they are playing for this."""
        self._serial += 1
        count = min(self.count, runs)
        while len(self._hired) < count:
            self._hired.append(_Worker(self.low_priority))
        packed = msgspec.msgpack.encode(encounter.__replace__(images={}, adventure=None))
        for index, worker in enumerate(self._hired):
            worker.send(_Order(self._serial, encounter.system, packed, seed, range(index, runs, len(self._hired))))

    def finished(self, timeout: float | None) -> dict[int, Trial]:
        """The runs that have come in, by number, after waiting this long for any."""
        trials = {}
        try:
            wait([worker.pipe for worker in self._hired], timeout)
            for worker in self._hired:
                while worker.pipe.poll():
                    message = worker.pipe.recv()
                    if isinstance(message, str):
                        self.dismiss()
                        raise RuntimeError(f"A run of the forecast failed:\n{message}")
                    if message[0] == self._serial:
                        trials[message[1]] = message[2]
        except (EOFError, OSError):
            self.dismiss()
            raise WorkerLost(
                "The forecast stopped early: one of its worker processes was ended from outside, or ran out of "
                "memory. Run it again."
            ) from None
        return trials

    def rest(self) -> None:
        for worker in self._hired:
            worker.send(None)

    def dismiss(self) -> None:
        while self._hired:
            self._hired.pop().dismiss()
