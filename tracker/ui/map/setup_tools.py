"""The tools for the map as a whole: its size and scale, and fitting its picture to the grid."""

import math

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QPushButton, QWidget

from tracker.board.hexes import Point
from tracker.engine.errors import BadInput
from tracker.engine.map_fitting import (
    METRES,
    fitted_to_distance,
    fitted_to_printed_hexes,
    fitted_to_squares,
    hexes_in,
    parse_metres,
    square_side,
)
from tracker.engine.map_images import fit_background, remove_background
from tracker.engine.map_places import MAX_SIDE
from tracker.engine.map_terrain import PITCH_BLACK, set_darkness
from tracker.engine.mapping import SQUARES, fit_picture, scale_map, size_map
from tracker.ui import theme
from tracker.ui.controls import ENTER_KEYS
from tracker.ui.map.canvas import ARROWS
from tracker.ui.map.drawing import pen
from tracker.ui.map.map_files import choose_map_file
from tracker.ui.map.pictures import picture_for
from tracker.ui.map.tool import DecimalBox, Keys, LineTool, Pointer, Tool, picker, whole_box

_DISTANCE, _HEXES, _SQUARES = "A known distance", "Printed hexes", "Printed squares"
_PREVIEWED = 30
"""Squares on each side of a mark."""


class SizeTool(Tool):
    cursor = Qt.CursorShape.ArrowCursor

    def options(self) -> list[list[QWidget]]:
        self.columns = whole_box("Columns", 1, MAX_SIDE, 1, suffix=" columns")
        self.rows = whole_box("Rows", 1, MAX_SIDE, 1, suffix=" rows")
        self.scale = DecimalBox("The distance across a hex", 0.001, 99_999, 1, "Hex ")
        self.unit = picker("Unit", [(unit, unit) for unit in METRES])
        self.darkness = whole_box("From 0, daylight, to 10, pitch black", 0, PITCH_BLACK, 0, "Darkness ")
        do = self.document.do
        for box in (self.columns, self.rows):
            box.valueChanged.connect(self._resize)
        for changed in (self.scale.valueChanged, self.unit.activated):
            changed.connect(lambda: do(scale_map(self.scale.value(), self.unit.currentText())))
        self.darkness.valueChanged.connect(lambda darkness: do(set_darkness(darkness)))
        return [[self.columns, self.rows, self.scale, self.unit, self.darkness]]

    def _resize(self) -> None:
        if not self.document.do(size_map(self.columns.value(), self.rows.value())):
            self.refresh()

    def refresh(self) -> None:
        board = self.board
        boxes = self.columns, self.rows, self.darkness, self.scale
        for box in boxes:
            box.blockSignals(True)
        self.columns.setValue(board.columns)
        self.rows.setValue(board.rows)
        self.darkness.setValue(board.darkness)
        self.scale.setValue(board.scale)
        for box in boxes:
            box.blockSignals(False)
        if self.unit.findText(board.unit) < 0:
            self.unit.addItem(board.unit)
        self.unit.setCurrentText(board.unit)


class FitTool(LineTool):
    """The GM marks a line on the picture, says what it spans, and presses Fit."""

    @property
    def _mark(self) -> tuple[Point, Point] | None:
        return self.ends and (self.ends[0].point, self.ends[1].point)

    def options(self) -> list[list[QWidget]]:
        choose = QPushButton("Choose a picture…")
        choose.clicked.connect(lambda: choose_map_file(self.document, self.canvas))
        self.remove = QPushButton("Remove")
        self.remove.clicked.connect(lambda: self.document.do(remove_background()))
        self.method = picker("What the mark spans", [(text, text) for text in (_DISTANCE, _HEXES, _SQUARES)])
        self.method.currentIndexChanged.connect(self._method_changed)
        self.length = DecimalBox("The length of the mark", 0.01, 99_999, 10)
        self.steps = whole_box("Steps from the first hex to the last", 1, MAX_SIDE, 10, suffix=" hexes apart")
        self.squares = whole_box("Squares along the mark's longer side", 1, MAX_SIDE, 3, suffix=" squares")
        self.squares.valueChanged.connect(lambda: self.canvas.update())
        self.square = picker("How far it is across a square", [(f"of {size}", size) for size in SQUARES])
        self.apply = QPushButton("Fit")
        self.apply.setProperty("role", "primary")
        self.apply.clicked.connect(self.fit)
        return [[choose, self.remove, self.method, self.length, self.steps, self.squares, self.square, self.apply]]

    def _method_changed(self) -> None:
        self.refresh()
        self.canvas.update()

    def hint(self) -> str:
        if self.board.background is None:
            return "Choose or drop a PNG, JPEG, WebP or Universal VTT file"
        if self.busy and not self.is_dragging:
            return "Say what the mark spans, then press Fit"
        if self.method.currentData() == _SQUARES:
            return "Drag from the corner of a printed square to the corner of another, 3 or more squares away"
        if self.method.currentData() == _HEXES:
            return "Drag from the centre of a printed hex to the centre of another, far along the same straight row"
        return "Drag along something whose length you know · Arrows nudge the picture"

    def refresh(self) -> None:
        pictured, method = self.board.background is not None, self.method.currentData()
        for widget in (self.remove, self.method, self.apply):
            widget.setVisible(pictured)
        asked = (self.length, _DISTANCE), (self.steps, _HEXES), (self.squares, _SQUARES), (self.square, _SQUARES)
        for box, used_by in asked:
            box.setVisible(pictured and method == used_by)
        self.length.setSuffix(f" {self.board.unit}")
        self.apply.setEnabled(self.busy)

    def reset(self) -> None:
        super().reset()
        self.apply.setEnabled(False)

    def press(self, pointer: Pointer) -> None:
        if self.board.background:
            super().press(pointer)

    def release(self, pointer: Pointer) -> None:
        super().release(pointer)
        if self._mark and math.dist(*self._mark) * self.canvas.camera.zoom < 5:
            self.reset()
        self.refresh()

    def wants(self, key: Qt.Key, keys: Keys) -> bool:
        confirms = self.busy and key in ENTER_KEYS
        return confirms or (self.board.background is not None and key in ARROWS)

    def key(self, key: Qt.Key, keys: Keys) -> None:
        if key not in ARROWS:
            self.fit()
        elif background := self.board.background:
            across, down = self.canvas.arrow_step(key)
            corner = background.origin[0] + across * 0.05, background.origin[1] + down * 0.05
            self.document.do(fit_background(background.pixels_per_hex, corner))

    def fit(self) -> None:
        if self.document.attempt(self._fit):
            self.reset()

    def _fit(self) -> None:
        old, images = self.board.background, self.canvas.scene.images
        if old is None or self._mark is None or old.image not in images:
            return
        picture = picture_for(old.image, images[old.image])
        picture.wait()
        if picture.problem:
            raise BadInput(f"The background {picture.problem}.")
        size = picture.copies[0].width(), picture.copies[0].height()
        if self.method.currentData() == _SQUARES:
            across = hexes_in(parse_metres(self.square.currentData()), self.board)
            new = fitted_to_squares(old, size, *self._mark, self.squares.value(), across)
        elif self.method.currentData() == _HEXES:
            new = fitted_to_printed_hexes(old, size, *self._mark, self.steps.value())
        else:
            new = fitted_to_distance(old, size, *self._mark, self.length.value() / self.board.scale)
        self.document.controller.do(fit_picture(*size, new.pixels_per_hex, new.origin, new.rotation))

    def paint_over_tokens(self, painter: QPainter) -> None:
        if self._mark:
            start, end = map(self.canvas.camera.to_screen, self._mark)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            if self.method.currentData() == _SQUARES:
                self._preview_squares(painter, start, end)
            for ink in (pen(theme.colours().on_accent, 4), pen(theme.colours().accent_fill, 2)):
                painter.setPen(ink)
                painter.drawLine(QLineF(start, end))
                painter.drawEllipse(start, 6, 6)
                painter.drawEllipse(end, 6, 6)

    def _preview_squares(self, painter: QPainter, start: QPointF, end: QPointF) -> None:
        """The grid that the mark implies, to be held against the printed one."""
        side = square_side((start.x(), start.y()), (end.x(), end.y()), self.squares.value())
        reach = side * _PREVIEWED
        painter.setPen(pen(theme.colours().accent_fill, 1))
        for offset in (step * side for step in range(-_PREVIEWED, _PREVIEWED + 1)):
            painter.drawLine(QLineF(offset, -reach, offset, reach).translated(start))
            painter.drawLine(QLineF(-reach, offset, reach, offset).translated(start))
