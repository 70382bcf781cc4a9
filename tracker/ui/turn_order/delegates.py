"""Draws the turn order's rows, in the list and in the table."""

from PySide6.QtCore import QObject, QRectF, QSize
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tracker.engine.encounter import Id
from tracker.ui import theme
from tracker.ui.controls import Index
from tracker.ui.map.sprites import draw_token, portrait_of
from tracker.ui.painting import CENTRE, RIGHT, draw_badges, draw_pool, draw_text, fill
from tracker.ui.theme import scaled
from tracker.ui.turn_order.model import FOLD, TurnOrderModel

ROW_HEIGHTS = {3: 66, 2: 44, 1: 18}
"""By the number of lines in a row. A row of one line takes up to ROOMY_LINE if there is space."""
ROOMY_LINE = 30
FOLD_HEIGHT = 24
_HEIGHT_KEPT = 7000
"""Of all the rows that are kept as pictures."""


def _is_selected(option: QStyleOptionViewItem) -> bool:
    return QStyle.StateFlag.State_Selected in option.state


class _Delegate(QStyledItemDelegate):
    def __init__(self, model: TurnOrderModel, parent: QObject) -> None:
        super().__init__(parent)
        self.model = model
        self.document = model.document

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        who, box = self.model.who(index), QRectF(option.rect)
        painter.save()
        try:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if who == FOLD:
                text = index.data() or ""
                draw_text(painter, box.adjusted(12, 0, 0, 0), text, theme.font(0.85, True), theme.colours().muted)
            else:
                painter.setOpacity(0.65 if who in self.model.out else 1)
                self._draw(painter, box, who, index, _is_selected(option))
        finally:
            painter.restore()

    def _draw(self, painter: QPainter, box: QRectF, who: Id, index: Index, selected: bool) -> None:
        raise NotImplementedError

    def _draw_turn(self, painter: QPainter, box: QRectF, who: Id) -> float:
        """Say who acts now and who is next, at the right of the box. Returns the width taken."""
        now = who == self.document.encounter.active
        if not now and who != self.model.next:
            return 0
        colour = theme.colours().accent if now else theme.colours().muted
        return draw_text(painter, box, "NOW" if now else "NEXT", theme.font(0.75, True), colour, RIGHT) + 6

    def _draw_token(self, painter: QPainter, box: QRectF, who: Id) -> None:
        encounter = self.document.encounter
        draw_token(painter, box, self.document, who, self.model.sides.get(encounter[who].side, 0))

    def _draw_name(self, painter: QPainter, box: QRectF, who: Id, scale: float = 1) -> float:
        name = self.document.encounter[who].name
        return draw_text(painter, box, name, theme.font(scale, bold=True), theme.colours().text)


class ListDelegate(_Delegate):
    lines = 3
    height = ROW_HEIGHTS[3]

    def __init__(self, model: TurnOrderModel, parent: QObject) -> None:
        super().__init__(model, parent)
        self._drawn: dict[object, QPixmap] = {}

    def _content(self, who: Id) -> object:
        encounter, model = self.document.encounter, self.model
        combatant = encounter[who]
        return (
            (combatant.name, combatant.presence, combatant.hidden, self.document.row(who)),
            (model.sides.get(combatant.side), portrait_of(combatant.portrait, encounter.images)),
            self.document.system.glyph(combatant),
            (who == encounter.active, who == model.next, who in model.out),
        )

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """An input changes few of the rows in sight, so each is kept as a picture under all that it depends on."""
        who, box, ratio = self.model.who(index), option.rect, painter.device().devicePixelRatioF()
        if who == FOLD or box.isEmpty():
            super().paint(painter, option, index)
            return
        key = self._content(who), _is_selected(option), box.width(), box.height(), self.lines, ratio, theme.look()
        picture = self._drawn.pop(key, None)
        if picture is None:
            picture = QPixmap(box.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(theme.colours().window)
            with QPainter(picture) as inside:
                inside.translate(-box.topLeft())
                super().paint(inside, option, index)
        self._drawn[key] = picture
        while len(self._drawn) > _HEIGHT_KEPT // box.height():
            del self._drawn[next(iter(self._drawn))]
        painter.drawPixmap(box.topLeft(), picture)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, scaled(FOLD_HEIGHT) if self.model.ids[index.row()] == FOLD else self.height)

    def _draw(self, painter: QPainter, box: QRectF, who: Id, index: Index, selected: bool) -> None:
        colours, active = theme.colours(), who == self.document.encounter.active
        box = box.adjusted(6, 1, -6, -1)
        if selected or active:
            outline = colours.accent if active else colours.line
            fill(painter, box, colours.card if selected else colours.window, 7 if self.lines > 1 else 5, outline)
        if self.lines == 1:
            self._draw_one_line(painter, box, who)
            return
        row, side, line = self.document.row(who), scaled(32 if self.lines == 3 else 28), scaled(19)
        token = QRectF(box.left() + 8, box.top() + scaled(7), side, side)
        self._draw_token(painter, token, who)
        top = QRectF(token.right() + 9, box.top() + scaled(3), box.right() - token.right() - 16, line)
        taken = draw_text(painter, top, row.initiative, theme.font(0.9), colours.muted, RIGHT) + 6
        taken += self._draw_turn(painter, top.adjusted(0, 0, -taken, 0), who)
        self._draw_name(painter, top.adjusted(0, 0, -taken, 0), who, 1.05)
        second, badges = top.translated(0, line - 1), self.model.badges(who)
        crowded = self.lines == 2 and badges
        pools = row.pools[: 1 if crowded else 2]
        width = second.width() * (0.42 if crowded else 1 / max(len(pools), 1))
        for at, pool in enumerate(pools):
            share = QRectF(second.left() + at * width, second.top(), width - 4, line)
            draw_pool(painter, share, pool, at == 0, named=len(pools) > 1)
        if crowded:
            draw_badges(painter, second.adjusted(width, 0, 3, 0), badges)
        elif self.lines == 3 and badges:
            draw_badges(painter, second.translated(0, line + 1), badges)
        elif self.lines == 3:
            figures = " · ".join(f"{name} {value}" for name, value in row.figures)
            draw_text(painter, second.translated(0, line - 1), figures, theme.font(0.85), colours.muted)

    def _draw_one_line(self, painter: QPainter, box: QRectF, who: Id) -> None:
        side, pools = scaled(10), self.document.row(who).pools
        token = QRectF(box.left() + 7, box.center().y() - side / 2, side, side)
        self._draw_token(painter, token, who)
        bar = QRectF(box.right() - scaled(64), box.top(), scaled(62), box.height())
        if pools:
            draw_pool(painter, bar, pools[0], first=True)
        rest = QRectF(token.right() + 7, box.top(), bar.left() - token.right() - 11, box.height())
        badges = self.model.badges(who)
        if who == self.model.next or not badges:
            rest.adjust(0, 0, -self._draw_turn(painter, rest, who), 0)
        taken = self._draw_name(painter, rest.adjusted(0, 0, -scaled(56) if badges else 0, 0), who, 0.95)
        draw_badges(painter, rest.adjusted(taken + 5, 1, 0, -1), badges)


class TableDelegate(_Delegate):
    def _draw(self, painter: QPainter, box: QRectF, who: Id, index: Index, selected: bool) -> None:
        colours, column, pools = theme.colours(), index.column(), self.model.pools
        if selected:
            painter.fillRect(box, colours.card)
        if who == self.document.encounter.active:
            for y in (box.top(), box.bottom() - 1):
                painter.fillRect(QRectF(box.left(), y, box.width(), 1), colours.accent)
        inside = box.adjusted(6, 0, -4, 0)
        if column == 0:
            side = min(box.height() - 8, scaled(26))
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
            draw_text(painter, box, index.data(), theme.font(), colours.muted if column == 1 else colours.text, CENTRE)
