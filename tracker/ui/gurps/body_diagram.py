"""A body with the DR and wounds of every hit location. It is also where a blow is aimed."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QColor,
    QContextMenuEvent,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from tracker.gurps.views.sheet.tiles import Part, plural_part
from tracker.ui.key_claim import KeyClaim
from tracker.ui.painting import CENTRE, RIGHT, draw_text, fill, health_colour
from tracker.ui.plain_text import tooltip
from tracker.ui.sheets.tiles import EDIT_KEYS
from tracker.ui.theme import colours, font, scaled

_WIDTH, _HEIGHT = 132, 204
_FIGURE_WIDTH, _TABLE_WIDTH = 106, 130
_ROW = 18


def _paired(name: str, left: float, top: float, width: float, height: float) -> dict[str, QRectF]:
    """The figure faces the reader, so its right is on the left."""
    right = QRectF(left, top, width, height)
    return {f"right {name}": right, f"left {name}": QRectF(_WIDTH - left - width, top, width, height)}


_FIGURE = {
    "skull": QRectF(48, 0, 36, 17),
    "face": QRectF(48, 18, 36, 18),
    **_paired("eye", 14, 17, 31, 15),
    "neck": QRectF(53, 37, 26, 13),
    "torso": QRectF(38, 51, 56, 59),
    "vitals": QRectF(51, 57, 30, 19),
    "groin": QRectF(46, 111, 40, 14),
    **_paired("arm", 11, 52, 25, 55),
    **_paired("hand", 9, 108, 27, 18),
    **_paired("leg", 37, 126, 28, 60),
    **_paired("foot", 31, 187, 34, 16),
}


class Aim(NamedTuple):
    """The open card's hit location, while it is about this body."""

    chosen: str
    odds: Mapping[str, str]


class BodyDiagram(QWidget):
    """A table of the locations, and beside it a figure for a humanoid."""

    picked = Signal(str)
    menu_wanted = Signal(object)
    """For this `Part`."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[Part] = []
        self.aim: Aim | None = None
        self._current = 0
        self._pointed: Part | None = None
        self.setAccessibleName("Hit locations")
        self.setMouseTracking(True)
        KeyClaim(self, *EDIT_KEYS)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    @property
    def is_figure(self) -> bool:
        return {part.location.name for part in self.parts} == _FIGURE.keys()

    def show_parts(self, parts: list[Part]) -> None:
        if parts != self.parts:
            self.parts, self._pointed = parts, None
            self._current = min(self._current, len(parts) - 1)
            self.fit()

    def fit(self) -> None:
        self.setFixedHeight(scaled(_ROW) * (len(self.rows()) + 1) + 2)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def show_aim(self, aim: Aim | None) -> None:
        if aim != self.aim:
            self.aim = aim
            self.setCursor(Qt.CursorShape.CrossCursor if aim else Qt.CursorShape.ArrowCursor)
            self.fit()

    def sizeHint(self) -> QSize:
        return QSize(scaled(_WIDTH), self.minimumHeight())

    def rows(self) -> list[tuple[str, list[Part]]]:
        """A left and a right part share a row while their figures agree, if the figure is there to tell them apart."""
        if not self._table_left():
            return [(part.location.name, [part]) for part in self.parts]
        alike: dict[object, list[Part]] = {}
        for part in self.parts:
            figures = part.dr, part.varies, part.injury, part.crippled, self._last_cell(part)
            alike.setdefault((part.location.name.removeprefix("left ").removeprefix("right "), figures), []).append(
                part
            )
        return [
            (plural_part(each[0].location.name.partition(" ")[2]) if each[1:] else each[0].location.name, each)
            for each in alike.values()
        ]

    def _table_left(self) -> int:
        """The figure gives way where the table needs the room."""
        left = min(scaled(_FIGURE_WIDTH), self.width() - scaled(_TABLE_WIDTH))
        return left if self.is_figure and left >= _FIGURE_WIDTH * 0.6 else 0

    def _row_box(self, at: int) -> QRectF:
        left = self._table_left()
        return QRectF(left, (at + 1) * scaled(_ROW), self.width() - left, scaled(_ROW))

    def boxes(self) -> dict[str, QRectF]:
        """Each part's place on the figure, or else its row, in the order in which they are drawn."""
        if not (width := self._table_left()):
            return {part.location.name: self._row_box(at) for at, (_, each) in enumerate(self.rows()) for part in each}
        across = (width - 6) / _WIDTH
        down = min(across * 1.35, scaled(_ROW) * 12 / _HEIGHT)
        return {
            name: QRectF(box.x() * across, 2 + box.y() * down, box.width() * across, box.height() * down)
            for name, box in _FIGURE.items()
        }

    def part_at(self, at: QPointF) -> Part | None:
        """Of a row that two parts share, the one that is not aimed at."""
        for number, (_, alike) in enumerate(self.rows()):
            if self._row_box(number).contains(at):
                return min(alike, key=self._is_chosen)
        name = next((name for name, box in reversed(self.boxes().items()) if box.contains(at)), "")
        return next((part for part in self.parts if part.location.name == name), None)

    def tip_for(self, part: Part) -> str:
        if self.aim is None:
            return tooltip(part.tip, "Click to deal damage here. Right-click to change the armor.")
        chance = self.aim.odds.get(part.location.name)
        return tooltip(part.tip, "Click to aim here" + (f": {chance}." if chance else "."))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (part := self.part_at(event.position())) is not self._pointed:
            self._pointed = part
            self.setToolTip(self.tip_for(part) if part else "")
            QToolTip.hideText()
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointed = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (part := self.part_at(event.position())):
            self.picked.emit(part.location.name)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard and self.parts
        if part := self.parts[self._current] if by_key else self.part_at(QPointF(event.pos())):
            self.menu_wanted.emit(part)
        else:
            event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        step = (key in (Qt.Key.Key_Down, Qt.Key.Key_Right)) - (key in (Qt.Key.Key_Up, Qt.Key.Key_Left))
        if step and self.parts:
            self._current = (self._current + step) % len(self.parts)
            self.setAccessibleDescription(self.parts[self._current].tip)
            self.update()
        elif key in EDIT_KEYS and self.parts:
            self.picked.emit(self.parts[self._current].location.name)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        parts, now = {part.location.name: part for part in self.parts}, colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.is_figure and self._table_left():
                boxes = self.boxes()
                for name, box in boxes.items():
                    self._draw_part(painter, parts[name], box)
                for side in ("right", "left"):
                    under = boxes[f"{side} hand"].translated(0, boxes[f"{side} hand"].height())
                    draw_text(painter, under, side[0].upper(), font(0.75), now.muted, CENTRE)
            titles = ("Aim at", "DR", "Lands") if self.aim else ("Location", "DR", "Injury")
            self._draw_cells(painter, self._row_box(-1), titles, font(0.8), now.muted)
            for at, (name, alike) in enumerate(self.rows()):
                self._draw_row(painter, self._row_box(at), name, alike)

    def _is_marked(self, part: Part) -> bool:
        return part is self._pointed or (self.hasFocus() and part is self.parts[self._current])

    def _is_chosen(self, part: Part) -> bool:
        return self.aim is not None and self.aim.chosen == part.location.name

    def _last_cell(self, part: Part) -> str:
        if self.aim:
            return self.aim.odds.get(part.location.name, "")
        return f"✕ {part.injury or ''}".strip() if part.crippled else str(part.injury or "")

    def _draw_row(self, painter: QPainter, box: QRectF, name: str, alike: list[Part]) -> None:
        now, part, is_chosen = colours(), alike[0], any(map(self._is_chosen, alike))
        if any(map(self._is_marked, alike)):
            fill(painter, box, now.raised, 4)
        ink = now.sides[0] if is_chosen else now.bad if part.injury or part.crippled else now.text
        cells = (name.capitalize(), f"{part.dr}{'*' * part.varies}", self._last_cell(part))
        self._draw_cells(painter, box, cells, font(0.9, is_chosen), ink)

    def _draw_cells(self, painter: QPainter, box: QRectF, cells: tuple[str, ...], face: QFont, ink: QColor) -> None:
        last, middle = scaled(40), scaled(26)
        draw_text(painter, box.adjusted(4, 0, -last - middle, 0), cells[0], face, ink)
        draw_text(painter, box.adjusted(0, 0, -last - 4, 0), cells[1], face, ink, RIGHT)
        draw_text(painter, box.adjusted(0, 0, -4, 0), cells[2], face, ink, RIGHT)

    def _draw_part(self, painter: QPainter, part: Part, box: QRectF) -> None:
        now, chance = colours(), self._last_cell(part).strip("<>%") if self.aim else ""
        ground = _mixed(now.raised, now.bad, 0.55) if part.injury or part.crippled else now.raised
        if chance.isdecimal():
            ground = _mixed(now.card, health_colour(int(chance) / 100 + 0.1), 0.4)
        painter.setPen(QPen(now.text if self._is_marked(part) else now.window, 1))
        painter.setBrush(now.chosen if self._is_chosen(part) else ground)
        outline = _almond(box) if part.location.kind == "eye" else QPainterPath()
        if outline.isEmpty():
            radius = min(box.height() / 2, scaled(7))
            outline.addRoundedRect(box, radius, radius)
        painter.drawPath(outline)
        if part.crippled:
            painter.setBrush(QBrush(_mixed(ground, now.window, 0.7), Qt.BrushStyle.BDiagPattern))
            painter.drawPath(outline)


def _almond(box: QRectF) -> QPainterPath:
    middle, bulge = box.center(), QPointF(0, box.height() * 1.1)
    path = QPainterPath(QPointF(box.left(), middle.y()))
    path.quadTo(middle - bulge, QPointF(box.right(), middle.y()))
    path.quadTo(middle + bulge, QPointF(box.left(), middle.y()))
    return path


def _mixed(base: QColor, other: QColor, share: float) -> QColor:
    pairs = ((base.red(), other.red()), (base.green(), other.green()), (base.blue(), other.blue()))
    red, green, blue = (round(own + (new - own) * share) for own, new in pairs)
    return QColor(red, green, blue)
