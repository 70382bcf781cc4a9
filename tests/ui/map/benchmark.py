"""Times a frame of a large map beside a plain way of drawing it: python -m tests.ui.map.benchmark"""

import os
from random import Random
from statistics import median
from time import perf_counter

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QApplication

from tests.checkers import checkers
from tracker.engine.map_places import every_hex
from tracker.ui import theme
from tracker.ui.document import Document
from tracker.ui.map.ground import blank_layer
from tracker.ui.map.view import MapView


def large_map():
    """200 by 200 hexes, all painted, with 300 tokens and 500 walls."""
    random, lines = Random(1), ["map 200 by 200", "paint grass at all"]
    spots = [(random.randrange(194), random.randrange(194)) for _ in range(900)]
    lines += [f"wall from {x},{y} to {x + 4},{y + 2}" for x, y in spots[:500]]
    lines += [f"paint {random.choice(['mud', 'trees'])} at {x},{y} to {x + 5},{y + 5}" for x, y in spots[500:600]]
    lines += [f"add Orc {n}\nplace Orc {n} at {x},{y}" for n, (x, y) in enumerate(spots[600:], 1)]
    return checkers("\n".join(lines))


def polygon_per_hex(view):
    image, board = blank_layer(view.camera, 1), view.scene.board
    with QPainter(image) as painter:
        for hex in every_hex(board):
            if view.camera.visible.contains(*hex.centre):
                painter.setBrush(QColor(board.terrain(hex).colour))
                painter.drawPolygon([view.camera.to_screen(corner) for corner in hex.corners()])


def milliseconds(step, times=21):
    def once():
        start = perf_counter()
        step()
        return (perf_counter() - start) * 1000

    return median(once() for _ in range(times))


def main():
    application = QApplication([])
    theme.apply_theme()
    view = MapView(Document(large_map()))
    view.resize(800, 560)
    view.show()
    application.processEvents()

    def pan():
        view.steer(view.camera.panned(QPointF(3, 1)))
        view.repaint()

    print("pixels to a hex   still   panning   a polygon per hex   (median ms)")
    for zoom in (2.7, 12, 40):
        view.steer(view.camera.__replace__(zoom=zoom))
        times = milliseconds(view.repaint), milliseconds(pan), milliseconds(lambda: polygon_per_hex(view), 3)
        print(f"{zoom:15} {times[0]:7.1f} {times[1]:9.1f} {times[2]:19.1f}")


if __name__ == "__main__":
    main()
