"""Each feature on the crypt, and at ten times its size: in the window, by command and in Python."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import chain, pairwise
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep, thread_time

from PySide6.QtWidgets import QApplication

from benchmarks.figures import Figure, milliseconds
from benchmarks.window import whole_repaint, window_on
from tracker import ScriptedFight
from tracker.engine import play_foes
from tracker.engine.answerers import by_default, by_dice_mode
from tracker.engine.controller import Controller
from tracker.engine.lines import run_script
from tracker.files.encounters import open_encounter, save_encounter
from tracker.resources import resource
from tracker.ui.adventure.printing import print_scene
from tracker.ui.editor.form_window import FormWindow
from tracker.ui.window import MainWindow

Steps = Iterator[Callable[[], object]]
SCALES = (1, 10)
_REST_OF_THE_SCRIPT = """turn to Isaude
Isaude casts Create Fire at 5,7, radius 2
choose cast
undo
cancel
new scene Nave
play scene Nave"""


@cache
def _crypt(scale: int):
    """Ten times the size, it has ten times the fighters, on every other hex of a hall."""
    controller = open_encounter("example:crypt").controller
    if scale > 1:
        run_script(controller, "map 60 by 45\npaint floor at 1,1 to 58,43")
        start, spots = controller.encounter, [(x, y) for y in range(4, 40, 2) for x in range(2, 42, 2)]
        crowd = list(start.combatants)
        for model in start.combatants * (scale - 1):
            crowd.append(model.__replace__(id=len(crowd), name=f"{model.name} {chr(ord('A') + len(crowd) // 10)}"))
        order = (*start.order, *range(len(start.order), len(crowd)))
        controller = Controller(controller.system, start.__replace__(combatants=tuple(crowd), order=order))
        free = [spot for spot in spots if spot[0] > 22 or spot[1] > 13]
        places = zip(crowd[len(start.combatants) :], Random(1).sample(free, len(crowd)), strict=False)
        run_script(controller, "\n".join(f'place "{each.name}" at {x},{y}' for each, (x, y) in places))
    return controller.system, controller.encounter


def crypt(scale: int) -> Controller:
    controller = Controller(*_crypt(scale), [], by_dice_mode)
    controller.random.seed(1)
    return controller


def _line(window: MainWindow, text: str) -> Steps:
    """With the answers to all that it asks."""
    document, random = window.document, Random(1)

    def run() -> None:
        assert document.run_line(text), window.notices.texts

    yield run
    while question := document.question:
        assert question.purpose != "refusal", question.title
        yield partial(document.answer, by_default(document.fight, question, random))


def _attack(window: MainWindow, scale: int, folder: Path) -> Steps:
    run_script(window.document.controller, 'place Skeleton 1 at 7,7\nplace "Maud Ferrier" at 6,7 facing SE')
    window.document.attempt(lambda: None)
    yield from _line(window, "Maud Ferrier attacks Skeleton 1")


def _casting(window: MainWindow, scale: int, folder: Path) -> Steps:
    yield from _line(window, "turn to Isaude")
    yield from _line(window, "Isaude casts Fireball")


def _area_spell(window: MainWindow, scale: int, folder: Path) -> Steps:
    yield from _line(window, "turn to Isaude")
    yield from _line(window, f"Isaude casts Create Fire at 5,7, radius {2 if scale == 1 else 6}")


def _foes(window: MainWindow, scale: int, folder: Path) -> Steps:
    document, random = window.document, Random(1)
    npcs = [each for each in document.encounter.listed() if not each.player]
    for each in npcs[:: scale // 2 or 1][:6]:
        yield from _line(window, f'turn to "{each.name}"')
        document.controller.foes_played = set()
        yield partial(document.attempt, partial(play_foes.play_next, document.controller))
        window.foes.stop()
        while question := document.question:
            yield partial(document.answer, by_default(document.fight, question, random))


def _undo(window: MainWindow, scale: int, folder: Path) -> Steps:
    document = window.document
    for number in range(10 * scale):
        run_script(document.controller, f"Pike {'-+'[number % 2]}1 hp")
    yield from (document.undo, document.undo, document.redo) * 3


def _editor(window: MainWindow, scale: int, folder: Path) -> Steps:
    """A wizard with 9 spells, or 90 and as many skills."""
    more = [f"Lore {chr(ord('a') + at // 26)}{chr(ord('a') + at % 26)}-12" for at in range(81)]
    if scale > 1:
        run_script(window.document.controller, f"edit Isaude: Skills: {', '.join(more)}; Spells: {', '.join(more)}")
    who = next(each.id for each in window.document.encounter.listed() if each.name == "Isaude")
    for step in chain([partial(window.editors.edit, who)], _line(window, "edit Isaude: ST 10")):
        yield step
        while any(each.is_busy for each in QApplication.topLevelWidgets() if isinstance(each, FormWindow)):
            yield partial(sleep, 0.001)
    yield window.editors.close_all


def _scenes(window: MainWindow, scale: int, folder: Path) -> Steps:
    yield from _line(window, "new scene The nave")
    while window.idle.work:
        yield partial(sleep, 0.001)
    for title in ("The nave", "The crypt under Harrow Chapel") * 2:
        yield from _line(window, f"play scene {title}")


def _printing(window: MainWindow, scale: int, folder: Path) -> Steps:
    path = folder / f"{scale}.pdf"
    yield partial(print_scene, window.document, 0, path, window)
    while not path.exists():
        yield partial(sleep, 0.001)


def _sheets(scale: int, folder: Path) -> Path:
    """The bestiary's stat blocks as files: 10, or 100."""
    blocks, sheets = sorted(resource("bestiary", "gurps").glob("*.txt")), folder / f"sheets {scale}"
    sheets.mkdir(exist_ok=True)
    for number in range(10 * scale):
        text = blocks[number % len(blocks)].read_text(encoding="utf-8")
        (sheets / f"{number}.txt").write_text(f"{chr(ord('A') + number // len(blocks))}{scale}{text}", encoding="utf-8")
    return sheets


def _importing(window: MainWindow, scale: int, folder: Path) -> Steps:
    yield partial(window.take_files, [_sheets(scale, folder)])
    while window.library.importing.job:
        yield partial(sleep, 0.001)


FEATURES = {
    "an attack": _attack,
    "importing a folder": _importing,
    "casting": _casting,
    "an area spell": _area_spell,
    "Play the foes": _foes,
    "the editor": _editor,
    "a change of scene": _scenes,
    "printing": _printing,
    "Undo": _undo,
}


def stall(window: MainWindow, step: Callable[[], object]) -> float:
    """The longest that the window's own thread goes without a look at its events, until all is painted."""
    times = [thread_time()]
    step()
    while len(times) < 4 or window.card.turn.is_due:
        QApplication.processEvents()
        times.append(thread_time())
    return max(end - start for start, end in pairwise(times)) * 1000


def in_the_window() -> Iterator[Figure]:
    """The first use of each, which also imports its code, is at the usual size."""
    with TemporaryDirectory() as folder:
        for name, steps in FEATURES.items():
            for scale in SCALES:
                with window_on(crypt(scale)) as window:
                    longest = max(stall(window, step) for step in steps(window, scale, Path(folder)))
                    repaint = median(whole_repaint(window) for _ in range(9))
                size = ", 10x" * (scale > 1)
                yield Figure(f"Longest stall: {name}{size}", longest, "ms", repaint, "a repaint of the window", 6)


def _by_command(*words: object) -> float:
    began = perf_counter()
    done = subprocess.run([sys.executable, "-m", "tracker", *map(str, words)], capture_output=True)
    if done.returncode:
        sys.exit(done.stderr.decode(errors="replace"))
    return (perf_counter() - began) * 1000


def _in_python(source: Path, script: Path, sheets: Path) -> None:
    fight = ScriptedFight.open(source)
    fight.play(script.read_text(encoding="utf-8"))
    for path in sheets.iterdir():
        fight.add(path)


def without_the_window() -> Iterator[Figure]:
    """A round, an area spell, Undo and a change of scene. In Python the stat blocks are then added."""
    found: dict[str, list[float]] = {}
    with TemporaryDirectory() as name:
        for scale in SCALES:
            folder, controller = Path(name), crypt(scale)
            source, script = folder / f"{scale}.encounter", folder / f"{scale}.txt"
            save_encounter(source, controller)
            turns = [f'turn to "{each.name}"\n"{each.name}" -1 hp' for each in controller.encounter.listed()]
            script.write_text("\n".join([*turns, _REST_OF_THE_SCRIPT]), encoding="utf-8")
            times = {
                "A scripted round by command": _by_command("play", script, "--from", source, "--seed", 1),
                "A scripted round and imports in Python": milliseconds(
                    partial(_in_python, source, script, _sheets(scale, folder))
                ),
            }
            for key, time in times.items():
                found.setdefault(key, []).append(time)
    for key, (usual, tenfold) in found.items():
        yield Figure(f"{key}, 10x", tenfold, "ms", usual, "the crypt", at_most=12)
