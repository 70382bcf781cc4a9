"""The tools that paint hexes: terrain and fog."""

import math

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPushButton, QWidget

from tracker.board.hexes import Hex
from tracker.board.paths import room_around
from tracker.board.rings import disc
from tracker.board.segments import between
from tracker.engine.commands import Command
from tracker.engine.map_places import block, every_hex
from tracker.engine.map_terrain import (
    PITCH_BLACK,
    describe,
    erase_prop,
    erase_terrain,
    paint,
    palette,
    place_prop,
    props,
    set_darkness,
    set_elevation,
)
from tracker.engine.mapping import clear_fog, cover_with_fog, forget_seen, set_fog
from tracker.ui import theme
from tracker.ui.document import Document
from tracker.ui.keys import with_native_keys
from tracker.ui.map.canvas import MapCanvas
from tracker.ui.map.drawing import shade
from tracker.ui.map.props import picture_of
from tracker.ui.map.tool import DecimalBox, Keys, Pointer, Tool, picker, whole_box

_COLOURS = {"Purple": "#9a6fb0", "Red": "#e0452c", "Yellow": "#d9c04a", "Green": "#58b368", "White": "#dfe8f0"}


class BrushTool(Tool):
    """A stroke is previewed while the button is down, and is one command, and so one undo, when it comes up."""

    def __init__(self, document: Document, canvas: MapCanvas) -> None:
        super().__init__(document, canvas)
        self._stroke: set[Hex] = set()
        self._start: Pointer | None = None
        self._last: Pointer | None = None
        self._radius = 0

    @property
    def busy(self) -> bool:
        return self._start is not None

    def hint(self) -> str:
        return with_native_keys("Drag to paint · Shift+drag: a block · Ctrl+click: fill a room")

    def command(self, hexes: tuple[Hex, ...]) -> Command:
        raise NotImplementedError

    def colour(self) -> QColor:
        return theme.colours().accent

    def brush_picker(self) -> QWidget:
        self.brush = picker("Brush", [("1 hex", 0), ("3 across", 1), ("5 across", 2), ("9 across", 4)])
        self.brush.currentIndexChanged.connect(lambda: setattr(self, "_radius", self.brush.currentData()))
        return self.brush

    def _under_brush(self, centre: Hex) -> set[Hex]:
        return set(filter(self.board.holds, disc(centre, self._radius)))

    def reset(self) -> None:
        self._stroke, self._start = set(), None

    def press(self, pointer: Pointer) -> None:
        self._start = self._last = pointer
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        if self._start is None or self._last is None:
            return
        if self._start.holds(Keys.ControlModifier):
            self._stroke = self._stroke or self._room(self._start.hex)
        elif self._start.holds(Keys.ShiftModifier):
            self._stroke = set(block(self._on_board(self._start.hex), self._on_board(pointer.hex)))
        else:
            steps = math.ceil(math.dist(self._last.point, pointer.point) * 2) or 1
            for step in range(1, steps + 1):
                self._stroke |= self._under_brush(
                    Hex.containing(between(self._last.point, pointer.point, step / steps))
                )
        self._last = pointer

    def _room(self, start: Hex) -> set[Hex]:
        """All that can be walked to from a hex without passing a door."""
        if not self.board.holds(start):
            return set()
        shut = self.board.__replace__(walls=tuple(wall.__replace__(open=False) for wall in self.board.walls))
        return room_around(shut, start)

    def _on_board(self, hex: Hex) -> Hex:
        return Hex.at(min(max(hex.column, 0), self.board.columns - 1), min(max(hex.row, 0), self.board.rows - 1))

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        hexes = tuple(sorted(self._stroke))
        self.reset()
        if hexes:
            self.document.do(self.command(hexes))

    def paint_under_tokens(self, painter: QPainter) -> None:
        if self._stroke:
            shade(painter, self.canvas.camera, self._stroke, self.colour(), 0.45)
        elif self.pointer:
            shade(painter, self.canvas.camera, self._under_brush(self.pointer.hex), self.colour())

    def whole_map_button(self) -> QPushButton:
        button = QPushButton("Whole map")
        button.clicked.connect(lambda: self.document.do(self.command(tuple(every_hex(self.board)))))
        return button


class TerrainTool(BrushTool):
    def options(self) -> list[list[QWidget]]:
        special = ("Darkness", "Elevation", "New terrain", "Erase")
        self.kind = picker("What to paint", [(text, text) for text in special])
        self.kind.insertSeparator(0)
        self._listed: list[str] = []
        self.darkness = whole_box("From 0, daylight, to 10, pitch black", 0, PITCH_BLACK, 0, "Darkness ")
        self.elevation = DecimalBox("Elevation", -999, 999, 1)
        self.own_name = QLineEdit(placeholderText="Name")
        self.own_name.setMaximumWidth(theme.scaled(100))
        self.own_name.setAccessibleName("The terrain's name")
        self.cost = whole_box("Extra movement to enter", 0, 99, 1, "Cost +")
        self.cover = picker("Cover", [("No cover", "none"), ("Light cover", "light"), ("Half cover", "half")])
        self.barrier = picker("Barrier", [("Passable", ""), ("Obstacle", "obstacle"), ("Solid", "solid")])
        self.footing = QCheckBox("Bad footing")
        self.tint = picker("Colour", _COLOURS.items())
        self._own: list[QWidget] = [self.own_name, self.cost, self.cover, self.barrier, self.footing, self.tint]
        self.kind.currentIndexChanged.connect(self._show_settings)
        return [[self.kind, self.darkness, self.elevation, self.brush_picker(), self.whole_map_button()], self._own]

    def refresh(self) -> None:
        first = not self._listed
        terrains = {name: terrain for name, terrain in palette(self.board).items() if terrain != props().get(name)}
        for name in [name for name in self._listed if name not in terrains]:
            self.kind.removeItem(self._listed.index(name))
            self._listed.remove(name)
        for name, terrain in terrains.items():
            if name not in self._listed:
                swatch = QPixmap(12, 12)
                swatch.fill(QColor(terrain.colour))
                self.kind.insertItem(len(self._listed), QIcon(swatch), name[:1].upper() + name[1:])
                self._listed.append(name)
        if first:
            self.kind.setCurrentIndex(0)
        self.elevation.setSuffix(f" {self.board.unit}")
        self._show_settings()

    def _show_settings(self) -> None:
        special = self.kind.currentData()
        self.darkness.setVisible(special == "Darkness")
        self.elevation.setVisible(special == "Elevation")
        for widget in self._own:
            widget.setVisible(special == "New terrain")

    def colour(self) -> QColor:
        if self.kind.currentData():
            return super().colour()
        return QColor(palette(self.board)[self._listed[self.kind.currentIndex()]].colour)

    def command(self, hexes: tuple[Hex, ...]) -> Command:
        match self.kind.currentData():
            case "Darkness":
                return set_darkness(self.darkness.value(), hexes)
            case "Elevation":
                return set_elevation(self.elevation.value(), hexes)
            case "Erase":
                return erase_terrain(hexes)
            case "New terrain":
                return paint(
                    self.own_name.text().strip() or "rough ground",
                    hexes,
                    cost=self.cost.value(),
                    solid=self.barrier.currentData() == "solid",
                    obstacle=self.barrier.currentData() == "obstacle",
                    footing="bad" if self.footing.isChecked() else "good",
                    cover=self.cover.currentData(),
                    colour=self.tint.currentData(),
                )
        return paint(self._listed[self.kind.currentIndex()], hexes)


class PropTool(BrushTool):
    def options(self) -> list[list[QWidget]]:
        self.kind = picker("Prop", [("Remove", "")])
        self.kind.setIconSize(QSize(22, 22))
        for index, (name, prop) in enumerate(props().items()):
            picture = QIcon(QPixmap.fromImage(picture_of(prop, 1, 1, 44)))
            self.kind.insertItem(index, picture, describe(prop, "").capitalize().replace(",", ":", 1), name)
        self.kind.setCurrentIndex(0)
        return [[self.kind]]

    def hint(self) -> str:
        return with_native_keys("Click to put one down · Drag for a long one · Shift+drag: a block")

    def command(self, hexes: tuple[Hex, ...]) -> Command:
        return place_prop(self.kind.currentData(), hexes) if self.kind.currentData() else erase_prop(hexes)


class FogTool(BrushTool):
    def options(self) -> list[list[QWidget]]:
        modes = [("No fog", "off"), ("Painted fog", "painted"), ("What the PCs can see", "sight")]
        self.mode = picker("Kind of fog", [("By sight, if there are walls", "auto"), *modes])
        self.mode.activated.connect(lambda: self.document.do(set_fog(self.mode.currentData())))
        self.effect = picker("What the brush does", [("Clear", True), ("Cover", False)])
        forget = QPushButton("Forget")
        forget.setToolTip("Put the fog back over the ground that the PCs have seen and left")
        forget.clicked.connect(lambda: self.document.do(forget_seen()))
        return [[self.mode, self.effect, self.brush_picker(), self.whole_map_button(), forget]]

    def refresh(self) -> None:
        self.mode.setCurrentIndex(self.mode.findData(self.board.fog))

    def command(self, hexes: tuple[Hex, ...]) -> Command:
        return (clear_fog if self.effect.currentData() else cover_with_fog)(hexes)
