"""The real window at 1366x768: commands, map frames, and the odds on a card."""

import gc
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from itertools import count, cycle, product
from operator import add
from random import Random
from statistics import median

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from benchmarks.fights import SIZES, fight
from benchmarks.figures import Figure, growth, in_turns, medians, milliseconds, percentile_95
from benchmarks.plain_view import PlainView
from tracker.board.hexes import Hex
from tracker.board.paths import shortest_path
from tracker.engine.answerers import by_default
from tracker.engine.commands import Command
from tracker.engine.controller import Controller
from tracker.engine.roster import end_turn
from tracker.files.settings import Settings
from tracker.ui.app import application, meet_qt
from tracker.ui.appearance import apply_settings
from tracker.ui.document import Document
from tracker.ui.map.view import MapView
from tracker.ui.window import MainWindow

_PLAIN = "the plain view"
_INPUTS = 240
_LEFT = Qt.MouseButton.LeftButton


def _settle() -> None:
    """Layouts, then the painting that they cause."""
    for _ in range(3):
        QApplication.processEvents()


def painted(step: Callable[[], object]) -> float:
    return milliseconds(lambda: (step(), _settle()))


def repainted(window: MainWindow, step: Callable[[], object]) -> float:
    """Without the ranking of the turn card's suggestions, which comes after the repaint and gives way to any input."""
    return painted(lambda: (step(), window.card.turn.timer.stop()))


def whole_repaint(window: MainWindow) -> float:
    """Every visible widget once, with nothing changed or moving.

    Updating the window alone skips its opaque widgets, such as the map, and updating all widgets paints each twice.
    """
    window.map.view.forget()
    _settle()
    window.update()
    for widget in window.findChildren(QWidget):
        if widget.testAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent) or widget.autoFillBackground():
            widget.update()
    return milliseconds(_settle)


@contextmanager
def _shown(widget: QWidget) -> Iterator[None]:
    widget.show()
    QTest.qWaitForWindowExposed(widget)
    _settle()
    yield
    widget.hide()
    widget.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def shown_window(size: str) -> AbstractContextManager[MainWindow]:
    return window_on(fight(size))


@contextmanager
def window_on(controller: Controller) -> Iterator[MainWindow]:
    if not application().styleSheet():
        apply_settings(Settings())
    window = MainWindow(Document(controller))
    window.resize(1366, 768)
    with _shown(window):
        meet_qt(window)
        window.card.turn.work_out()
        while window.idle.work:
            QTest.qWait(10)
        gc.freeze()  # As the program does once it has started.
        yield window
        window.files.recovery.discard()
        window.files.release()


@contextmanager
def _plain_beside(window: MainWindow) -> Iterator[PlainView]:
    """To its right, where there is room: a window that another covers is not painted."""
    plain = PlainView(window.map.view)
    plain.move(window.geometry().topRight())
    with _shown(plain):
        yield plain


def _attack_nearest(document: Document) -> Command:
    encounter = document.encounter
    actor = encounter[encounter.active]
    foes = [each for each in encounter.present() if each.side != actor.side]
    target = min(foes, key=lambda each: each.place.hex.distance(actor.place.hex))
    return document.system.attack(document.fight, actor.id, target.id)


def play(document: Document) -> Iterator[Callable[[], object]]:
    """A GM's inputs, without end: attacks with all their questions, typed damage, selections, undo, and End turn."""
    random = Random(1)

    def answers() -> Iterator[Callable[[], object]]:
        while question := document.question:
            yield partial(document.answer, by_default(document.fight, question, random))

    for turn in count():
        yield partial(document.do, _attack_nearest(document))
        yield from answers()
        other = document.encounter[random.choice(document.encounter.order)]
        yield partial(document.select, other.id)
        if turn % 2:
            yield partial(document.run_line, f'"{other.name}" takes 7 cut')
            yield from answers()
            yield document.undo
        yield partial(document.do, end_turn())
        yield from answers()


def _command_times(size: str, plain: PlainView) -> list[list[float]]:
    """Of each input: to its repaint, to the suggestions that are ranked after that, and a repaint of the plain view."""
    with shown_window(size) as window:
        inputs, turn = play(window.document), window.card.turn
        probes = {
            "input": lambda: repainted(window, next(inputs)),
            "tiles": partial(painted, turn.work_out),
            "plain": partial(painted, plain.viewport().update),
        }
        found = in_turns(probes, _INPUTS if size in ("example", "large") else _INPUTS // 4)
    return [found["input"], list(map(add, found["input"], found["tiles"])), found["plain"]]


def commands() -> Iterator[Figure]:
    with ExitStack() as stack:
        with shown_window("large") as window:
            plain = stack.enter_context(_plain_beside(window))
        times = {size: _command_times(size, plain) for size in ("example", *SIZES)}
        with shown_window("example") as window:
            probes = {"ours": partial(whole_repaint, window), "plain": partial(painted, plain.viewport().update)}
            idle = medians(probes, 40)
    for size, target in (("example", 4), ("large", 5)):
        inputs, with_tiles, repaints = times[size]
        name = f"Command to repainted window, {size}"
        yield Figure(f"{name}, 95th percentile", percentile_95(inputs), "ms", median(repaints), _PLAIN, target)
        yield Figure(f"{name}, median", median(inputs), "ms", median(repaints), _PLAIN)
        name = f"Command to ranked suggestions, {size}, 95th percentile"
        yield Figure(name, percentile_95(with_tiles), "ms", median(repaints), _PLAIN)
    yield Figure("Repainting the window with nothing changed, example", idle["ours"], "ms", idle["plain"], _PLAIN)
    yield growth("Command, 95th percentile", "ms", {size: percentile_95(times[size][0]) for size in SIZES})


def _mouse(view: MapView, kind: QEvent.Type, at: QPointF) -> None:
    button = Qt.MouseButton.NoButton if kind == QEvent.Type.MouseMove else _LEFT
    QApplication.sendEvent(view, QMouseEvent(kind, at, at, button, _LEFT, Qt.KeyboardModifier.NoModifier))


def _frame_times(view: MapView, plain: PlainView) -> dict[str, dict[str, float]]:
    """For each gesture, the median frame of the map and of the plain view, which follows it."""
    start, token = view.camera, next(each for each in view.scene.tokens if each.active)
    grip = view.position_of(token.place.hex)
    sway = [*range(12), *range(12, 0, -1)]
    pans, zooms, drags = cycle(sway), cycle(sway), cycle(sway)

    def frames(step: Callable[[], object], follow: Callable[[], object]) -> dict[str, float]:
        view.steer(start)
        plain.look(start)
        _settle()
        plain_step = partial(painted, lambda: (follow(), plain.viewport().update()))
        return medians({"map": partial(painted, step), "plain": plain_step}, 24)

    def look() -> None:
        plain.look(view.camera)

    found = {
        "Pan": frames(lambda: view.glide(start.panned(QPointF(5, 2) * next(pans))), look),
        "Zoom": frames(lambda: view.glide(start.zoomed(1.01 ** next(zooms), QPointF(view.rect().center()))), look),
    }
    view.steer(start)
    QTest.qWait(200)  # Until the view has come to rest.
    found["Rest"] = frames(lambda: view.steer(start.panned(QPointF(5, 2) * next(pans))), look)
    view.steer(start)
    _mouse(view, QEvent.Type.MouseButtonPress, grip)
    found["Drag"] = frames(
        lambda: _mouse(view, QEvent.Type.MouseMove, grip + QPointF(4, -2) * (4 + next(drags))),
        lambda: plain.move_token(token.who, view.tool.pointer.point),
    )
    assert view.tool.busy, "no token was being dragged"
    view.tool.reset()
    return found


def frames() -> Iterator[Figure]:
    found = {}
    for size in (*SIZES, "lit"):
        with shown_window(size) as window, _plain_beside(window) as plain:
            window.map.view.frame(whole=True)
            found[size] = _frame_times(window.map.view, plain)
    gestures = ("Pan", "Zoom", "Drag")
    for size, name in (("large", "large"), ("lit", "large with 50 lights")):
        for gesture, times in ((gesture, found[size][gesture]) for gesture in gestures):
            yield Figure(f"{gesture} frame, {name}", times["map"], "ms", times["plain"], _PLAIN, at_most=1.5)
        rest = found[size]["Rest"]
        yield Figure(f"The sharp frame after a pan or zoom, {name}", rest["map"], "ms", rest["plain"], _PLAIN)
    for gesture in gestures:
        yield growth(f"{gesture} frame", "ms", {size: found[size][gesture]["map"] for size in SIZES})


def _typed(window: MainWindow, start: Hex, end: Hex) -> Callable[[], object]:
    """Enter follows the line by a tenth of a second, in which the way's views are traced."""
    bar = window.command_bar
    bar.setText(f"Wren moves to {end}")
    bar.textEdited.emit(bar.text())
    QTest.qWait(100)
    return partial(QTest.keyClick, bar, Qt.Key.Key_Return)


def _unannounced(window: MainWindow, start: Hex, end: Hex) -> Callable[[], object]:
    return partial(window.document.run_line, f"Wren moves to {end}")


def _dropped(window: MainWindow, start: Hex, end: Hex) -> Callable[[], object]:
    """After the token has been held over its goal for a tenth of a second, in which the way's views are traced."""
    view = window.map.view
    _mouse(view, QEvent.Type.MouseButtonPress, view.position_of(start))
    _mouse(view, QEvent.Type.MouseMove, view.position_of(end))
    QTest.qWait(100)
    return partial(_mouse, view, QEvent.Type.MouseButtonRelease, view.position_of(end))


def _clicked(window: MainWindow, start: Hex, end: Hex) -> Callable[[], object]:
    """With Move's card open, and the pointer over the goal, whose preview has traced the way's views."""
    view, at = window.map.view, window.map.view.position_of(end)
    window.document.do(Command("move", {"who": window.document.encounter.active}))
    none = Qt.MouseButton.NoButton
    QApplication.sendEvent(view, QMouseEvent(QEvent.Type.MouseMove, at, at, none, none, Qt.KeyboardModifier.NoModifier))
    QTest.qWait(100)
    _mouse(view, QEvent.Type.MouseButtonPress, at)
    _settle()
    return partial(_mouse, view, QEvent.Type.MouseButtonRelease, at)


def _walks(
    window: MainWindow, order: Callable[[MainWindow, Hex, Hex], Callable[[], object]], first_row: int
) -> Iterator[float]:
    """The times of moves of four hexes, each on a turn of its own and over ground that nobody has looked from."""
    document, view = window.document, window.map.view
    for row, column in product(range(first_row, first_row + 80, 20), range(20, 180, 5)):
        start = Hex.at(column, row + column % 3)
        for line in (f"place Wren at {start} facing SE", "next", "turn Wren"):
            document.run_line(line)
        while document.question:
            document.cancel()
        view.steer(view.camera.__replace__(centre=start.centre))
        repainted(window, lambda: None)
        if way := shortest_path(document.encounter.board, start, start.step(2, 8), budget=20):
            time = repainted(window, order(window, start, way.nodes[4]))
            if document.encounter[document.encounter.active].place.hex == way.nodes[4]:
                yield time


def sight() -> Iterator[Figure]:
    """The party remembers what is seen from every hex on the way."""
    orders = {
        "dropped": (_dropped, 30),
        "clicked": (_clicked, 70),
        "typed": (_typed, 150),
        "with no pause before it": (_unannounced, 110),
    }
    for size in ("rooms", "ruins"):
        for how, (order, first_row) in orders.items():
            with shown_window(size) as window:
                walks = _walks(window, order, first_row)
                found = medians({"move": partial(next, walks), "repaint": partial(whole_repaint, window)}, 24)
                assert window.document.encounter.memory.hexes, "nothing was left behind"
            name = f"A move under sight fog, {how}, 3,000 walls as {size}"
            yield Figure(name, found["move"], "ms", found["repaint"], "a repaint of the window", at_most=4)


def odds() -> Iterator[Figure]:
    """Over the cards of the first turns of a fight, each seen for the first time."""
    worked, painted = [], []
    with shown_window("large") as window:
        document, card, inputs = window.document, window.card, play(window.document)
        card.show_odds = False
        while len(worked) < 60:
            next(inputs)()
            if question := document.question:
                worked.append(milliseconds(partial(document.system.odds, document.fight, question)))
                card.show_odds = True
                card.refresh()
                _settle()
                painted.append(milliseconds(card.repaint))
                card.show_odds = False
    mean = sum(worked) / len(worked)
    yield Figure("The odds for a card, mean", mean, "ms", sum(painted) / len(painted), "painting it", at_most=1)
