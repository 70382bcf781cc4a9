"""Time and memory from the start of a process to its painted window."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.fights import SIZES, fight
from benchmarks.figures import Figure, growth, in_turns
from tracker.files.encounters import save_encounter

_BARE = "a bare PySide6 window"


def _launch(*words: str) -> tuple[float, ...]:
    """Each has a new folder for its settings, and so is a first launch."""
    with TemporaryDirectory() as home:
        command = [sys.executable, "-m", "benchmarks.launched", *words]
        done = subprocess.run(command, env=os.environ | {"COMBAT_TRACKER_HOME": home}, capture_output=True, timeout=300)
    if done.returncode:
        sys.exit(done.stderr.decode(errors="replace"))
    return tuple(map(float, done.stdout.split()))


def _medians(launches: dict[str, tuple[str, ...]], rounds: int) -> list[dict[str, float]]:
    found = in_turns({name: partial(_launch, *words) for name, words in launches.items()}, rounds)
    return [{name: median(run[at] for run in runs) for name, runs in found.items()} for at in range(4)]


def first_launch() -> Iterator[Figure]:
    time, memory, settled, most = _medians({"bare": ("bare",), "example": ("example:bridge",), "start": ()}, 7)
    yield Figure("Launch to the start page painted", time["start"], "ms", time["bare"], _BARE)
    yield Figure("Launch to the example painted", time["example"], "ms", time["bare"], _BARE, at_most=3)
    yield Figure("The same with its suggestions and every rule", settled["example"], "ms", time["bare"], _BARE)
    if memory["bare"]:
        yield Figure("Memory with the example", memory["example"], "MB", memory["bare"], _BARE, at_most=2)
        yield Figure("The same with its suggestions and every rule", most["example"], "MB", memory["bare"], _BARE, 2)


def launch_on_large_fights() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        files = {size: (str(Path(folder, f"{size}.encounter")),) for size in SIZES}
        for size, (path,) in files.items():
            save_encounter(path, fight(size))
        time, memory, _, _ = _medians(files, 2)
    yield growth("Launch", "ms", time)
    if memory["large"]:
        yield growth("Memory", "MB", memory)
