"""Draws the turn order's rows, in the list and in the table."""

from collections.abc import Hashable

from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from tracker.engine.encounter import Id
from tracker.engine.views import Badge
from tracker.ui import theme
from tracker.ui.controls import Index
from tracker.ui.map.sprites import draw_token, portrait_of
from tracker.ui.painting import CENTRE, RIGHT, draw_badges, draw_pool, draw_text, fill, shortened, text_width
from tracker.ui.theme import scaled
from tracker.ui.turn_order.model import TurnOrderModel

ROW_HEIGHTS = {3: 62, 2: 42, 1: 18}
"""By the number of lines in a row. The third is for badges. A row of one line grows up to ROOMY_LINE."""
ROOMY_LINE = 30
FOLD_HEIGHT = 24
_LETTERS = 19
"""Of a name and a badge that share a line."""
PLAY_ALL_WIDTH = 54


class _Rows:
    def __init__(self, model: TurnOrderModel) -> None:
        self.model = model
        self.document = model.document

    def paint(self, painter: QPainter, box: QRectF, who: int, column: int = 0) -> None:
        painter.save()
        try:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if who >= 0:
                painter.setOpacity(0.65 if who in self.model.out else 1)
                self._draw(painter, box, who, column, who in self.document.selection)
            elif not column:
                self._draw_heading(painter, box.adjusted(10, 0, -6, 0), who)
        finally:
            painter.restore()

    def _draw(self, painter: QPainter, box: QRectF, who: Id, column: int, selected: bool) -> None:
        raise NotImplementedError

    def _draw_heading(self, painter: QPainter, box: QRectF, number: int) -> None:
        colours, font = theme.colours(), theme.font(0.8, True)
        if self.model.play_all(number):
            button = box.adjusted(box.width() - scaled(PLAY_ALL_WIDTH), 2, 0, -2)
            fill(painter, button, colours.raised, 5)
            draw_text(painter, button, "Play all", font, colours.text, CENTRE)
            box.setRight(button.left() - 4)
        draw_text(painter, box, self.model.heading(number).upper(), font, colours.muted)

    def _draw_turn(self, painter: QPainter, box: QRectF, who: Id) -> float:
        """Say who acts now and who is next, at the right of the box. Returns the width taken."""
        now = self.model.is_acting(who)
        if not now and who != self.model.next:
            return 0
        colour = theme.colours().accent if now else theme.colours().muted
        return draw_text(painter, box, "NOW" if now else "NEXT", theme.font(0.75, True), colour, RIGHT) + 6

    def _draw_token(self, painter: QPainter, box: QRectF, who: Id) -> None:
        encounter = self.document.encounter
        draw_token(painter, box, self.document, who, self.model.sides.get(encounter[who].side, 0))

    def _draw_name(self, painter: QPainter, box: QRectF, who: Id, scale: float = 1) -> float:
        name, font = self.document.encounter[who].name, theme.font(scale, bold=True)
        return draw_text(painter, box, shortened(name, font, box.width()), font, theme.colours().text)


class ListRows(_Rows):
    lines = 3
    height = ROW_HEIGHTS[3]

    def content(self, who: int) -> Hashable:
        encounter, model = self.document.encounter, self.model
        if who < 0:
            return model.heading(who), bool(model.play_all(who))
        combatant = encounter[who]
        return (
            (combatant.name, combatant.presence, combatant.hidden, self.document.row(who)),
            (model.sides.get(combatant.side), portrait_of(combatant.portrait, encounter.images)),
            self.document.system.glyph(combatant),
            (who == encounter.active, who == model.next, who in model.out, who in model.under),
            (who in self.document.selection, self.lines),
        )

    def height_of(self, who: int, lines: int) -> int:
        if lines == 1:
            return self.height
        return scaled(FOLD_HEIGHT if who < 0 else ROW_HEIGHTS[3 if lines == 3 and self._needs_third_line(who) else 2])

    def _needs_third_line(self, who: Id) -> bool:
        badges = self.model.badges(who)
        return len(badges) > 1 or not self._is_terse(who, badges)

    def _is_terse(self, who: Id, badges: list[Badge]) -> bool:
        """The name leaves room for a badge, and for NOW."""
        return all(len(self.document.encounter[who].name + each.text) < _LETTERS - 4 for each in badges)

    def _draw(self, painter: QPainter, box: QRectF, who: Id, column: int, selected: bool) -> None:
        colours, active = theme.colours(), who == self.document.encounter.active
        if who in self.model.under:
            painter.fillRect(QRectF(box.left() + 8, box.top(), 2, box.height()), colours.line)
            box = box.adjusted(9, 0, 0, 0)
        box = box.adjusted(4, 1, -4, -1)
        if selected or active:
            outline = colours.accent if active else colours.line
            fill(painter, box, colours.card if selected else colours.window, 7 if self.lines > 1 else 5, outline)
        if self.lines == 1:
            self._draw_one_line(painter, box, who)
            return
        side, line, badges = min(scaled(30), box.width() / 6.5), scaled(18), self.model.badges(who)
        token = QRectF(box.left() + 6, box.top() + scaled(20) - side / 2, side, side)
        self._draw_token(painter, token, who)
        top = QRectF(token.right() + 8, box.top() + scaled(2), box.right() - token.right() - 14, line)
        has_third = self.lines == 3 and self._needs_third_line(who)
        self._draw_title(painter, top, who, [] if has_third else badges)
        self._draw_pools(painter, top.translated(0, line), who, 2)
        if has_third:
            draw_badges(painter, top.translated(0, 2 * line + 1), badges)

    def _draw_pools(self, painter: QPainter, box: QRectF, who: Id, places: int) -> None:
        pools, gap = self.document.row(who).pools[:2], 5
        width = (box.width() + gap) / max(places, 1)
        for at, pool in enumerate(pools):
            draw_pool(painter, QRectF(box.left() + at * width, box.top(), width - gap, box.height()), pool, at == 0)

    def _draw_title(self, painter: QPainter, box: QRectF, who: Id, badges: list[Badge]) -> None:
        """The name gives way to a condition that stops the fighter, and to nothing else."""
        is_stopped = bool(badges) and badges[0].stops
        scale = 1 if self.lines > 1 else 0.92
        spare = box.width() - text_width(self.document.encounter[who].name, theme.font(scale, bold=True))
        has_room = not badges or (not is_stopped and self.lines > 1 and self._is_terse(who, badges))
        if has_room and spare > scaled(30):
            box = box.adjusted(0, 0, -self._draw_turn(painter, box, who), 0)
        kept = min(scaled(78), box.width() / 2) if is_stopped else 0
        taken = self._draw_name(painter, box.adjusted(0, 0, -kept, 0), who, scale)
        if box.width() - taken > scaled(16):
            draw_badges(painter, box.adjusted(taken + 5, 1, 2, -1), badges)

    def _draw_one_line(self, painter: QPainter, box: QRectF, who: Id) -> None:
        side, count = scaled(10), min(len(self.document.row(who).pools), 2)
        token = QRectF(box.left() + 4, box.center().y() - side / 2, side, side)
        self._draw_token(painter, token, who)
        width = min(scaled(36), box.width() / 6) * count
        bars = QRectF(box.right() - width - 3, box.top(), width, box.height())
        self._draw_pools(painter, bars, who, count)
        rest = QRectF(token.right() + 5, box.top(), bars.left() - token.right() - 9, box.height())
        self._draw_title(painter, rest, who, self.model.badges(who))


class _Cells(_Rows):
    def _draw(self, painter: QPainter, box: QRectF, who: Id, column: int, selected: bool) -> None:
        colours, pools = theme.colours(), self.model.pools
        if selected:
            painter.fillRect(box, colours.card)
        if who == self.document.encounter.active:
            for y in (box.top(), box.bottom() - 1):
                painter.fillRect(QRectF(box.left(), y, box.width(), 1), colours.accent)
        inside = box.adjusted(6, 0, -4, 0)
        if column == 0:
            side = min(box.height() - 8, scaled(26))
            inside.adjust(scaled(16) * (who in self.model.under), 0, 0, 0)
            token = QRectF(inside.left() + 4, box.center().y() - side / 2, side, side)
            self._draw_token(painter, token, who)
            self._draw_name(painter, inside.adjusted(side + 12, 0, -self._draw_turn(painter, inside, who), 0), who)
        elif 2 <= column < 2 + len(pools):
            for pool in self.document.row(who).pools:
                if pool.name == pools[column - 2]:
                    draw_pool(painter, inside, pool, pool == self.document.row(who).pools[0])
        elif column == self.model.columnCount() - 1:
            draw_badges(painter, inside, self.model.badges(who))
        else:
            ink = colours.muted if column == 1 else colours.text
            draw_text(painter, box, self.model.cells(who)[column], theme.font(), ink, CENTRE)


class TableDelegate(QStyledItemDelegate):
    def __init__(self, model: TurnOrderModel, parent: QObject) -> None:
        super().__init__(parent)
        self._cells = _Cells(model)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._cells.paint(painter, QRectF(option.rect), self._cells.model.who(index), index.column())
