"""The tool that places, moves and puts out lights."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from tracker.board.layout import Light
from tracker.engine.commands import Command
from tracker.engine.map_fitting import METRES
from tracker.engine.map_lights import MAX_RADIUS, erase_light, move_light, nearest_light, place_light, usual_lights
from tracker.engine.map_terrain import PITCH_BLACK, set_darkness
from tracker.ui.map.drawing import pen, shade
from tracker.ui.map.tokens import token_at
from tracker.ui.map.tool import DecimalBox, Pointer, Tool, picker, whole_box

_GRAB = 14
"""Pixels within which the pointer takes hold of a light."""


class LightTool(Tool):
    _held: Light | None = None

    def options(self) -> list[list[QWidget]]:
        self.kind = picker("Kind of light", [(name.capitalize(), name) for name in usual_lights(self.board)])
        self.radius = DecimalBox("How far it shines", 0.1, 99_999, 1, "Radius ")
        self.darkness = whole_box("From 0, daylight, to 10, pitch black", 0, PITCH_BLACK, 0, "Map's darkness ")
        self.darkness.valueChanged.connect(self._darken)
        self.kind.currentIndexChanged.connect(self._kind_changed)
        self._kind_changed()
        return [[self.kind, self.radius, self.darkness]]

    def _kind_changed(self) -> None:
        self.radius.setValue(round(usual_lights(self.board)[self.kind.currentData()].radius * self.board.scale, 1))

    def _darken(self, darkness: int) -> None:
        if darkness != self.board.darkness:
            self.document.do(set_darkness(darkness))

    def refresh(self) -> None:
        self.darkness.setValue(self.board.darkness)
        self.radius.setSuffix(f" {self.board.unit}")

    @property
    def busy(self) -> bool:
        return self._held is not None

    def reset(self) -> None:
        self._held = None

    def hint(self) -> str:
        return "Click to place a light, or a token to carry one · Drag a light to move it · Click one to put it out"

    def _light_at(self, pointer: Pointer) -> Light | None:
        return nearest_light(self.board, pointer.point, _GRAB / self.canvas.camera.zoom)

    def press(self, pointer: Pointer) -> None:
        self._held = self._light_at(pointer)
        if self._held is None and (bearer := token_at(self.canvas.standings, pointer.point)):
            unit = self.board.unit  # Either game's command takes yards or metres as they come.
            radius = self.radius.value() * (1 if unit == "m" else METRES.get(unit, METRES["yd"]) / METRES["yd"])
            self.document.do(Command("carry_light", {"who": (bearer.who,), "radius": max(1, round(radius))}))
        elif self._held is None:
            self.document.do(place_light(self.kind.currentData(), pointer.point, self.radius.value()))

    def release(self, pointer: Pointer) -> None:
        light, self._held = self._held, None
        if light:
            is_moved = math.dist(light.at, pointer.point) * self.canvas.camera.zoom > _GRAB
            self.document.do(move_light(light.at, pointer.point) if is_moved else erase_light(light.at))

    def paint_over_tokens(self, painter: QPainter) -> None:
        camera, pointer = self.canvas.camera, self.pointer
        for light in self.board.lights:
            painter.setPen(pen(QColor(light.colour), 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(camera.to_screen(light.at), _GRAB, _GRAB)
        if pointer:
            moved = self._held and self._held.__replace__(at=pointer.point)
            shown = moved or self._light_at(pointer) or Light(pointer.point, self.radius.value() / self.board.scale)
            if shown.radius <= MAX_RADIUS:
                shade(painter, camera, self.board.lit_by(shown), QColor(shown.colour), 0.08, Qt.PenStyle.DashLine)
