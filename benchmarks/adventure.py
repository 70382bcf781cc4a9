"""An adventure of 30 scenes, each with a 4,000-pixel map, beside one of a single scene.

Run as a module on a file, it is one evening in a process of its own, and prints its figures.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.figures import Figure, in_turns, milliseconds
from benchmarks.launched import peak_megabytes

_FIGURES = {
    "Launch on it, to the map painted": "ms",
    "Open it in a running window": "ms",
    "First input with its recovery": "ms",
    "Later input with its recovery": "ms",
    "Change scene, to the map painted": "ms",
    "Memory": "MB",
}
_CHANGES = 5


def _picture(number: int) -> bytes:
    """A 4,000 by 3,000 JPEG of smooth noise, some 3 MB."""
    from PySide6.QtCore import QBuffer, QIODevice, Qt
    from PySide6.QtGui import QImage

    pixels, buffer = Random(number).randbytes(520 * 390 * 3), QBuffer()
    noise = QImage(pixels, 520, 390, QImage.Format.Format_RGB888)
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    noise.scaledToWidth(4000, Qt.TransformationMode.SmoothTransformation).save(buffer, "JPG", 70)
    return bytes(buffer.data().data())


def make(path: Path, count: int) -> None:
    """The barrow's party, and in each scene a dozen foes."""
    from tracker.engine.lines import run_script
    from tracker.engine.map_images import set_background
    from tracker.files.encounters import open_encounter, save_encounter

    controller = open_encounter("example:barrow").controller
    foe = "ST 12; DX 11; DR 2; Skills: Axe/Mace-12; Axe (12): sw+2 cut, Reach 1"
    for number in range(count):
        run_script(controller, f"new scene Room {number}.\n{'play scene' if number else 'go to'} Room {number}.")
        run_script(controller, f"map 46 by 30\nfog off\nadd 12 Orc: {foe}")
        run_script(controller, "\n".join(f'place "Orc {at + 1}" at 20,{at + 5}' for at in range(12)))
        controller.do(set_background(_picture(number), 100))
    spare = (f"remove scene {name}" for name in ("The causeway", "The cellar", "The king's hall", "The way out"))
    run_script(controller, "\n".join([*["play scene Room 0."] * (count > 1), *spare]))
    save_encounter(path, controller)


def _evening(path: str) -> list[float]:
    from tracker.cli.window import open_window

    window = open_window(path)

    from PySide6.QtWidgets import QApplication

    from tracker.files.unread_images import finish_reading
    from tracker.ui.map import pictures

    def shown(step: Callable[[], object] = tuple) -> None:
        step()
        for _ in range(2):
            QApplication.processEvents()
            pictures.finish_decoding()
            window.repaint()

    def recorded() -> None:
        assert window.document.run_line("Wren -1 fp")
        window.repaint()
        assert window.files.recovery.flush()

    def change(number: int) -> float:
        """From a scene with no map, so that with one scene too its picture is decoded anew."""
        shown(partial(window.document.run_line, "go to Road"))
        pictures._latest.clear()
        gc.collect()
        line = f"go to Room {(number + 1) % (len(window.document.encounter.adventure.scenes) - 1)}."
        time = milliseconds(partial(shown, partial(window.document.run_line, line)))
        assert window.document.encounter.board.background
        return time

    shown()
    launch = process_time() * 1000
    finish_reading()  # It would run in the background, at some point among the figures that follow.
    shown(window.pages.leave)
    first = milliseconds(recorded)
    later = median(milliseconds(recorded) for _ in range(5))
    window.document.run_line("new scene Road")
    changing = [change(number) for number in range(_CHANGES)]
    memory = peak_megabytes()
    window.document.mark_saved(Path(path))
    shown(window.files.new)
    pictures._latest.clear()
    gc.collect()
    opening = milliseconds(partial(shown, partial(window.files.open, path)))
    return [launch, opening, first, later, median(changing), memory]


def _run(path: Path) -> list[float]:
    with TemporaryDirectory() as home:
        command = [sys.executable, "-m", "benchmarks.adventure", str(path)]
        done = subprocess.run(command, env=os.environ | {"COMBAT_TRACKER_HOME": home}, capture_output=True, timeout=300)
    if done.returncode:
        sys.exit(done.stderr.decode(errors="replace"))
    return [float(word) for word in done.stdout.split()]


def thirty_scenes() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        paths = {count: Path(folder, f"{count}.adventure") for count in (1, 30)}
        for count, path in paths.items():
            make(path, count)
        found = in_turns({count: partial(_run, path) for count, path in paths.items()}, 2)
    for at, (name, unit) in enumerate(_FIGURES.items()):
        one, thirty = (median(run[at] for run in found[count]) for count in (1, 30))
        if one:
            yield Figure(
                f"Adventure of 30 scenes: {name[0].lower()}{name[1:]}", thirty, unit, one, "one scene", at_most=2
            )


if __name__ == "__main__":
    print(*_evening(sys.argv[1]), flush=True)
    os._exit(0)
