"""Saving and opening, beside bare msgspec on the same bytes."""

import gc
import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import msgspec

from benchmarks.fights import SIZES, fight
from benchmarks.figures import Figure, growth, medians
from tracker.engine.log import Entry
from tracker.files.encounters import open_encounter, save_encounter


def _elapsed(step: Callable[[], object]) -> float:
    """By the clock, since the wait for the disk counts."""
    start = perf_counter()
    step()
    return (perf_counter() - start) * 1000


def _times(size: str, folder: Path) -> dict[str, float]:
    controller, path = fight(size), folder / f"{size}.encounter"
    stamp = save_encounter(path, controller)
    parts = {"format": str, "version": int, "system": str, "encounter": controller.system.encounter_type}
    parts |= {"action": None, "log": list[Entry], "images": dict[str, bytes]}
    decoder = msgspec.json.Decoder(msgspec.defstruct("File", list(parts.items())))
    content = decoder.decode(path.read_bytes())

    def save() -> None:
        nonlocal stamp
        controller.log.append(Entry("Something has changed, so that there is a backup to make."))
        stamp = save_encounter(path, controller, stamp)

    def save_new_map() -> None:
        encounter = controller.encounter
        controller.fight.go_to(encounter.__replace__(board=encounter.board.__replace__()))
        save()

    def bare_save() -> None:
        with (folder / "bare").open("wb") as file:
            file.write(msgspec.json.encode(content))
            file.flush()
            os.fsync(file.fileno())

    steps = {
        "Save with a changed map": save_new_map,
        "Save": save,
        "bare Save": bare_save,
        "Open": partial(open_encounter, path),
        "bare Open": lambda: decoder.decode(path.read_bytes()),
    }
    gc.freeze()  # As the program does once it has started.
    return medians({name: partial(_elapsed, step) for name, step in steps.items()}, 31 if size == "large" else 7)


def save_and_open() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        times = {size: _times(size, Path(folder)) for size in SIZES}
    for name in ("Save", "Save with a changed map", "Open"):
        bare = times["large"][f"bare {name.split()[0]}"]
        yield Figure(f"{name}, large", times["large"][name], "ms", bare, "msgspec", at_most=3)
    for name in ("Save", "Open"):
        yield growth(name, "ms", {size: times[size][name] for size in SIZES})
