"""One launch, in a process of its own: prints its processor time and memory once the window is painted.

It prints them again once all that waits for the first paint is done and the suggestions are painted too, and ends.
With `bare` it is the baseline. With no argument it is the program's very first launch, and otherwise it opens a file.
"""

import os
import sys
import time


def bare():
    from PySide6.QtWidgets import QApplication, QLabel, QMainWindow

    painted = []

    class Label(QLabel):
        def paintEvent(self, event):
            super().paintEvent(event)
            painted.append(self)

    application, window = QApplication([]), QMainWindow()
    window.setCentralWidget(Label("A bare window"))
    window.resize(1366, 768)
    window.show()
    while not painted:
        application.processEvents()


def program(words):
    from tracker.cli.main import parse_arguments
    from tracker.cli.window import open_window

    window = open_window(parse_arguments(words).file)

    assert window.document.encounter.combatants, window.notices.texts
    sheet = window.sheet_dock.content
    unpainted = {window.map.view, window.turn_order.view.viewport(), window.maneuvers.items[0], sheet.tabs, window.card}
    if window.start_page:
        unpainted = {window.start_page.first}
    paint(unpainted)
    return window


def settle(window):
    from PySide6.QtCore import QEventLoop
    from PySide6.QtWidgets import QApplication

    turn = window.card.turn
    while not window.document.system.rulebook.is_whole or turn.is_due or window.idle.work:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    window.repaint()


def paint(unpainted):
    from PySide6.QtCore import QEvent, QObject
    from PySide6.QtWidgets import QApplication

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                unpainted.discard(watched)
            return False

    watcher = Watcher()
    for widget in unpainted:
        widget.installEventFilter(watcher)
    while unpainted:
        QApplication.processEvents()


def peak_megabytes():
    """0 where the system does not say."""
    if sys.platform == "linux":  # Its getrusage starts from the parent's figure.
        with open("/proc/self/status", encoding="ascii") as status:  # noqa: PTH123
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return 0


def report():
    print(time.process_time() * 1000, peak_megabytes(), flush=True)


if __name__ == "__main__":
    window = bare() if sys.argv[1:] == ["bare"] else program(sys.argv[1:])
    report()
    if window:
        settle(window)
    report()
    os._exit(0)
