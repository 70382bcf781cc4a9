"""What the players' screen adds to an input, and what two idle windows cost."""

from collections.abc import Iterator
from statistics import median

from PySide6.QtCore import QEventLoop, QTimer

from benchmarks.figures import Figure, milliseconds
from benchmarks.window import painted, play, shown_window

_INPUTS = 80


def _wait(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def players_screen() -> Iterator[Figure]:
    times = {}
    for is_open in (False, True):
        with shown_window("example") as window:
            if is_open:
                window.show_player_view()
            inputs = play(window.document)
            times[is_open] = median(painted(next(inputs)) for _ in range(_INPUTS))
            if is_open:
                _wait(4)  # For the last words to settle.
                idle = milliseconds(lambda: _wait(5)) / 5
                window.players_window().close()
    yield Figure(
        "Command with the players' screen open, example, median", times[True], "ms", times[False], "without it"
    )
    yield Figure("Both windows idle, each second", idle, "ms", at_most=1)
