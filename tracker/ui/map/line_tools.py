"""The tools that work on spots and lines: the ruler, walls and labels."""

import math

from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from tracker.board.hexes import ROOT_3, Point
from tracker.board.layout import Wall
from tracker.board.segments import along, between
from tracker.engine import map_walls
from tracker.engine.map_walls import nearest_label, nearest_wall
from tracker.ui import theme
from tracker.ui.map.drawing import caption, faded, pen, shade
from tracker.ui.map.tool import Keys, LineTool, Pointer, Tool, picker
from tracker.ui.map.walls import wall_colour

_DRAW = {"wall": map_walls.draw_wall, "window": map_walls.draw_window, "door": map_walls.draw_door}
_GRAB = 9
"""Pixels within which the pointer takes hold of a wall or its end."""


class RulerTool(LineTool):
    def hint(self) -> str:
        return "Drag from one hex to another"

    def reading(self) -> str:
        return map_walls.measurement(self.board, *(end.hex for end in self.ends)) if self.ends else ""

    def paint_over_tokens(self, painter: QPainter) -> None:
        if self.ends:
            camera, colour, hexes = self.canvas.camera, theme.colours().accent, [end.hex for end in self.ends]
            start, end = (camera.to_screen(hex.centre) for hex in hexes)
            shade(painter, camera, hexes, colour, 0.15)
            painter.setPen(pen(colour, 2))
            painter.drawLine(QLineF(start, end))
            caption(painter, end, [(self.reading(), theme.colours().text)], camera, lift=camera.zoom * 0.55 + 4)


class WallTool(Tool):
    """A drag draws one wall. Clicks draw a chain of them, until Escape, a right click or a second click on its end."""

    _from: Point | None = None
    _chained = False

    def options(self) -> list[list[QWidget]]:
        self.kind = picker("What to draw", [("Wall", "wall"), ("Window", "window"), ("Door", "door"), ("Erase", "")])
        snaps = [("Between hex centres", "straight"), ("On hex corners", "corners"), ("Anywhere", "")]
        self.snap = picker("Where ends may lie", snaps)
        self.snap.setCurrentIndex(2 if self.board.background else 0)
        self.kind.currentIndexChanged.connect(self.reset)
        return [[self.kind, self.snap]]

    @property
    def busy(self) -> bool:
        return self._from is not None

    def hint(self) -> str:
        if not self.kind.currentData():
            return "Click a wall, window or door to erase it"
        return "Drag, or click corner after corner · A door along a wall makes its own gap · Alt: no snapping"

    def reset(self) -> None:
        self._from, self._chained = None, False

    def _wall_at(self, pointer: Pointer) -> Wall | None:
        return nearest_wall(self.board.walls, pointer.point, _GRAB / self.canvas.camera.zoom)

    def _snapped(self, pointer: Pointer) -> Point:
        point = x, y = pointer.point
        if pointer.holds(Keys.AltModifier):
            return point
        if self.snap.currentData() == "corners":
            point = min(pointer.hex.corners(), key=lambda corner: math.dist(corner, pointer.point))
        elif self.snap.currentData():
            point = (math.floor(x * 2 / ROOT_3) + 0.5) * ROOT_3 / 2, (math.floor(y * 2) + 0.5) / 2
        if wall := self._wall_at(pointer):
            end = min((wall.start, wall.end), key=lambda end: math.dist(end, pointer.point))
            if math.dist(end, pointer.point) * self.canvas.camera.zoom <= _GRAB:
                return end
            return between(wall.start, wall.end, along(point, wall.start, wall.end))
        return point

    def press(self, pointer: Pointer) -> None:
        if self.kind.currentData():
            self._from = self._from or self._snapped(pointer)
        elif wall := self._wall_at(pointer):
            self.document.do(map_walls.erase_wall(between(wall.start, wall.end, 0.5)))

    def release(self, pointer: Pointer) -> None:
        if self._from is None:
            return
        start, end, kind = self._from, self._snapped(pointer), self.kind.currentData()
        if math.dist(start, end) * self.canvas.camera.zoom < 3:
            self._from, self._chained = (None, False) if self._chained else (start, True)
            return
        self._chained &= kind == "wall"
        self._from = end if self._chained else None
        self.document.do(_DRAW[kind]((start, end)))

    def paint_over_tokens(self, painter: QPainter) -> None:
        camera, pointer, kind = self.canvas.camera, self.pointer, self.kind.currentData()
        if pointer and kind:
            end = camera.to_screen(self._snapped(pointer))
            painter.setPen(pen(faded(wall_colour(kind), 0.8), 4))
            painter.drawLine(QLineF(camera.to_screen(self._from) if self._from else end, end))
            painter.setBrush(theme.colours().window)
            painter.drawEllipse(end, 4, 4)
        elif pointer and (wall := self._wall_at(pointer)):
            painter.setPen(pen(theme.colours().bad, 6))
            painter.drawLine(QLineF(camera.to_screen(wall.start), camera.to_screen(wall.end)))


class LabelTool(Tool):
    """The text and the spot may come in either order."""

    _spot: Point | None = None
    """Where the map was clicked before anything was typed."""

    def options(self) -> list[list[QWidget]]:
        self.text = QLineEdit(placeholderText="The label's text")
        self.text.setMinimumWidth(theme.scaled(220))
        self.text.setAccessibleName("The label's text")
        self.text.textChanged.connect(lambda: self.canvas.update())
        self.text.returnPressed.connect(self._entered)
        self.secret = QCheckBox("For the GM only")
        return [[self.text, self.secret]]

    @property
    def busy(self) -> bool:
        return self._spot is not None

    def reset(self) -> None:
        self._spot = None

    def hint(self) -> str:
        if self._spot:
            return "Type the text, then press Enter"
        return "Type the text, then click to put it down · Click a label to pick it up"

    def release(self, pointer: Pointer) -> None:
        self._spot = None
        if self.text.text().strip():
            self._put_down(pointer.point)
        elif label := nearest_label(self.board, pointer.point, 30 / self.canvas.camera.zoom):
            self.text.setText(label.text)
            self.secret.setChecked(label.secret)
            self.document.do(map_walls.erase_label(label.at))
        else:
            self._spot = pointer.point
        self.text.setFocus()

    def _entered(self) -> None:
        spot = self._spot or (self.pointer.point if self.pointer else None)
        if spot and self.text.text().strip():
            self._put_down(spot)

    def _put_down(self, spot: Point) -> None:
        add = map_walls.add_secret_label if self.secret.isChecked() else map_walls.add_label
        if self.document.do(add(self.text.text().strip(), spot)):
            self._spot = None
            self.text.clear()

    def paint_over_tokens(self, painter: QPainter) -> None:
        text, colour = self.text.text().strip(), theme.colours().muted
        if self._spot:
            caption(painter, self.canvas.camera.to_screen(self._spot), [(text or "…", colour)])
        elif self.pointer and text:
            caption(painter, self.pointer.position, [(text, colour)])
