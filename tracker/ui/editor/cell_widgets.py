"""A widget for each kind of cell."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, Protocol

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import (
    QDrag,
    QDragEnterEvent,
    QDropEvent,
    QFocusEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QLineEdit, QMenu, QPlainTextEdit, QWidget

from tracker.engine.editing.cells import Cell, CellKind, Pick, Result
from tracker.engine.errors import BadInput
from tracker.engine.names import folded
from tracker.ui import mime, theme
from tracker.ui.controls import ENTER_KEYS
from tracker.ui.editor.completer import Completer
from tracker.ui.menus import add_item, context_menu, drop_down
from tracker.ui.plain_text import literal, native, tooltip
from tracker.ui.theme import scaled

FIELD_HEIGHT, SMALL = 27, 0.85
_MIDDLE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_AWAY = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


class Host(Protocol):
    completer: Completer

    def attempt(self, widget: "CellWidget", run: Callable[[], Result]) -> bool: ...
    def catch_up(self) -> None: ...
    def fill_soon(self) -> None: ...
    def finish_typing(self) -> bool: ...
    def mark(self, widget: "CellWidget", problem: str) -> None: ...
    def focusNextChild(self) -> bool: ...


def is_history_key(event: QKeyEvent) -> bool:
    is_redo = event.key() == Qt.Key.Key_Y and event.modifiers() == Qt.KeyboardModifier.ControlModifier
    return is_redo or event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)


def _type_of(cell: Cell) -> tuple[float, bool]:
    is_small = cell.kind in ("note", "line") and cell.tone not in ("plain", "heading")
    return SMALL if is_small else 1, cell.tone == "heading"


def _font_of(cell: Cell) -> QFont:
    return theme.font(*_type_of(cell))


@cache
def _metrics(scale: float, bold: bool, look: object) -> QFontMetrics:
    return QFontMetrics(theme.font(scale, bold))


def width_of(cell: Cell) -> int:
    """A cell is measured without its widget, which is made only when it comes into view."""
    if cell.width or cell.kind in ("text", "long text"):
        return scaled(cell.width)
    if cell.kind in ("note", "line"):
        return scaled(40)
    metrics = _metrics(*_type_of(cell), theme.look())
    if cell.kind == "tick":
        return metrics.horizontalAdvance(cell.label) + 22
    return metrics.horizontalAdvance(cell.text) + scaled(6 if cell.carries is None else 18)


def height_of(cell: Cell, width: int) -> int:
    if cell.kind in ("link", "menu"):
        return scaled(22)
    if cell.kind in ("text", "tick", "choice"):
        return scaled(FIELD_HEIGHT) + scaled(6) * (cell.kind == "text" and cell.tone == "heading")
    metrics, wrap = _metrics(*_type_of(cell), theme.look()), Qt.TextFlag.TextWordWrap
    if cell.kind == "long text":
        return min(
            metrics.boundingRect(0, 0, width - 30, 0, wrap, cell.text + "\n ").height() + scaled(14), scaled(220)
        )
    return metrics.height() if cell.kind == "line" else metrics.boundingRect(0, 0, width, 0, wrap, cell.text).height()


class CellWidget:
    """Mixed into a QWidget. The card places it, and draws its label and its problem."""

    host: Host
    cell: Cell
    problem = ""
    _drawn: object = None

    @property
    def widget(self) -> QWidget:
        assert isinstance(self, QWidget)
        return self

    def show_cell(self, cell: Cell) -> None:
        self.cell = cell
        if self._drawn != (
            wanted := (cell.text, cell.label, cell.hint, cell.tip, cell.tone, cell.ticked, theme.look())
        ):
            self._drawn, widget = wanted, self.widget
            name = cell.label or cell.text.lstrip("+▸ ")
            widget.setAccessibleName(name)
            keys = cell.shortcut and f"{name} ({native(cell.shortcut)})"
            widget.setToolTip(tooltip(cell.tip or keys or (cell.text if cell.kind in ("line", "choice") else "")))
            self.redraw()

    def redraw(self) -> None:
        self.widget.update()

    def commit(self) -> bool:
        """Apply what has been typed. False if it was refused."""
        return True


class TextCell(CellWidget, QLineEdit):
    """Tab, Enter or a click elsewhere applies it. What is refused stays, and Escape puts the sheet's value back."""

    is_typed = False

    def set_up(self) -> None:
        self.setAcceptDrops(False)
        self.textEdited.connect(self._edited)

    def redraw(self) -> None:
        self.setPlaceholderText(self.cell.hint)
        if self.cell.tone == "heading":
            self.setFont(theme.font(1.25, bold=True))
        if not self.is_typed and self.text() != self.cell.text:
            self.setText(self.cell.text)
            self.setCursorPosition(0)
            if self.hasFocus():
                self.selectAll()

    def _edited(self) -> None:
        self.is_typed = True
        if self.cell.names:
            self.host.completer.offer(self, self.cell.names, self._take, not self.cell.text)

    def _take(self, text: str, then: Result = None, instead: Result = None) -> bool:
        """`then` follows it. With `instead`, the text is not applied at all."""
        self.host.catch_up()
        self.setText(text)
        typed, self.is_typed = self.cell.typed, False
        assert typed is not None
        if text == self.cell.text.strip() and not (then or instead):
            self.host.mark(self, "")
        elif not self.host.attempt(self, lambda: instead or [typed(text), *([then] if then else ())]):
            self.is_typed = True
            return False
        self.redraw()
        return True

    def commit(self) -> bool:
        if not self.is_typed:
            return True
        taken = self.host.completer.take(self)
        return self._take(self.text().strip()) if taken is None else taken

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.host.completer.steer(self, event):
            return
        if event.key() in ENTER_KEYS and not event.modifiers() & Qt.KeyboardModifier.AltModifier:
            is_new = bool(self.cell.names and not self.cell.text and self.text())
            if self.commit() and self.hasFocus():
                self.host.focusNextChild() if is_new else self.selectAll()
        elif event.key() == Qt.Key.Key_Escape and self.is_typed:
            self._take(self.cell.text.strip())
        elif (is_history_key(event) and not self.is_typed) or (
            event.modifiers() == Qt.KeyboardModifier.AltModifier and event.key() in _ROW_KEYS
        ):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The first click selects a figure, so that typing replaces it."""
        super().mousePressEvent(event)
        if self.property("fresh") and len(self.text()) < 9:
            self.selectAll()
        self.setProperty("fresh", False)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.setProperty("fresh", event.reason() in (Qt.FocusReason.MouseFocusReason, *_AWAY))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        is_completing = self.host.completer.close_for(self)
        if event.reason() != Qt.FocusReason.PopupFocusReason and not (is_completing and event.reason() in _AWAY):
            self.commit()
            if not self.is_typed and event.reason() not in _AWAY:
                self.setCursorPosition(0)


_ROW_KEYS = (*ENTER_KEYS, Qt.Key.Key_Delete, Qt.Key.Key_M, Qt.Key.Key_R)


class LongTextCell(CellWidget, QPlainTextEdit):
    def set_up(self) -> None:
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self.document().setDocumentMargin(1)

    def redraw(self) -> None:
        if not self.document().isModified() and self.toPlainText() != self.cell.text:
            self.setPlainText(self.cell.text)

    def commit(self) -> bool:
        if not self.document().isModified() or self.cell.typed is None:
            return True
        self.host.catch_up()
        self.document().setModified(False)
        is_taken = self.host.attempt(self, partial(self.cell.typed, self.toPlainText().strip()))
        self.document().setModified(not is_taken)
        return is_taken

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore() if is_history_key(event) and not self.document().isModified() else super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.commit()


class TickCell(CellWidget, QCheckBox):
    def set_up(self) -> None:
        self.clicked.connect(self._clicked)

    def redraw(self) -> None:
        self.setText(literal(self.cell.label))
        self.setChecked(self.cell.ticked)

    def _clicked(self) -> None:
        self.host.finish_typing()
        if self.cell.run:
            self.host.attempt(self, self.cell.run)
        self.setChecked(self.cell.ticked)


class ButtonCell(CellWidget, QAbstractButton):
    """A link, a menu or a choice. Typing at a choice picks by name, and typing at a link that adds starts the name."""

    _typed = ""

    def set_up(self) -> None:
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._clicked)

    def redraw(self) -> None:
        self.setFont(_font_of(self.cell))
        self.setAcceptDrops(self.cell.dropped is not None)
        self.setAccessibleDescription(self.cell.text)
        self.update()

    def _picks(self) -> list[Pick]:
        return list(self.cell.picks()) if self.cell.picks else []

    def _clicked(self) -> None:
        self.host.finish_typing()
        if self.cell.run:
            self.host.attempt(self, self.cell.run)
        elif picks := self._picks():
            self.setFocus()
            menu, groups = context_menu(self.window()), dict[str, QMenu]()
            for pick in sorted(picks, key=lambda each: bool(each.group)):
                if pick.group and pick.group not in groups:
                    groups[pick.group] = menu.addMenu(literal(pick.group))
                    groups[pick.group].setToolTipsVisible(True)
                add_item(
                    groups.get(pick.group, menu), pick.label, partial(self._pick, pick), pick.tip, checked=pick.chosen
                )
            if self.cell.kind == "choice":
                menu.installEventFilter(self)
            drop_down(menu, self)

    def eventFilter(self, menu: QObject, event: QEvent) -> bool:
        """Typing goes to the choice though its list is open."""
        if not (isinstance(menu, QMenu) and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.text().isalnum():
            menu.close()
            self.keyPressEvent(event)
        return event.text().isalnum()

    def _pick(self, shown: Pick) -> None:
        """As the form has it now, since the fight may have gone on while the menu was open."""
        self.host.catch_up()
        if pick := next(
            (each for each in self._picks() if (each.label, each.group) == (shown.label, shown.group)), None
        ):
            self.host.attempt(self, pick.run)

    def _match(self) -> Pick | None:
        wanted, picks = folded(self._typed), self._picks()
        exact = (each for each in picks if folded(each.label).partition(":")[0] == wanted)
        starting = (each for each in picks if folded(each.label).startswith(wanted))
        within = (each for each in picks if f" {wanted}" in folded(each.label).replace("(", ""))
        return next(exact, None) or next(starting, None) or next(within, None)

    def commit(self) -> bool:
        if not self._typed:
            return True
        self.host.catch_up()
        pick, typed, self._typed = self._match(), self._typed, ""
        self.update()

        def run() -> Result:
            if pick is None:
                raise BadInput(f"“{typed}” is not in the list. Press Space to see it.")
            return pick.run()

        return self.host.attempt(self, run)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, text = event.key(), event.text()
        is_plain = not event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        is_letter = is_plain and text.isprintable() and bool(text.strip() or (text and self._typed))
        if self.cell.kind == "choice" and (
            is_letter or (self._typed and key in (Qt.Key.Key_Backspace, Qt.Key.Key_Escape))
        ):
            self._typed = self._typed + text if is_letter else self._typed[:-1] * (key == Qt.Key.Key_Backspace)
            self.update()
        elif is_letter and ".add " in self.cell.key and self.cell.run:
            self.click()
            if isinstance(entry := self.window().focusWidget(), TextCell):
                entry.keyPressEvent(event)
        elif is_plain and (key in ENTER_KEYS or (key == Qt.Key.Key_Down and self.cell.picks)):
            self.commit() if self._typed else self.click()
        elif key == Qt.Key.Key_Escape and self.problem:
            self.host.mark(self, "")
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.commit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.cell.carries is not None and self.isDown():
            self.setDown(False)
            drag = QDrag(self)
            drag.setMimeData(mime.combatants_mime([self.cell.carries]))
            drag.setPixmap(self.grab())
            drag.exec(Qt.DropAction.CopyAction)
        else:
            super().mouseMoveEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if mime.combatants_in(event.mimeData()):
            mime.accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.host.catch_up()
        if self.cell.dropped and (ids := mime.combatants_in(event.mimeData())):
            mime.accept_as_copy(event)
            self.host.attempt(self, partial(self.cell.dropped, ids[0]))

    def paintEvent(self, event: QPaintEvent) -> None:
        cell, colours, box = self.cell, theme.colours(), self.rect()
        text, is_choice, is_chip = cell.text, cell.kind == "choice", cell.carries is not None
        if self._typed:
            text = pick.label if (pick := self._match()) else self._typed
        colour = theme.tone_colour(cell.tone) if is_choice or cell.tone != "plain" else colours.sides[0]
        colour = colours.text if cell.tone == "heading" or is_chip or (self.underMouse() and not is_choice) else colour
        edge = (
            colours.bad if self.problem else colours.accent if self.hasFocus() else colours.line if is_choice else None
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(edge) if edge else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(colours.well if is_choice else colours.raised if is_chip else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            painter.setPen(colour if text else colours.muted)
            if is_choice:
                box = box.adjusted(scaled(8), 0, -scaled(6), 0)
                painter.drawText(box, _MIDDLE | Qt.AlignmentFlag.AlignRight, "▾")
                box.setRight(box.right() - scaled(9))
            shown = self.fontMetrics().elidedText(text or cell.hint, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(box, _MIDDLE if is_choice else _MIDDLE | Qt.AlignmentFlag.AlignHCenter, shown)


class NoteCell(CellWidget, QWidget):
    def set_up(self) -> None:
        pass

    def redraw(self) -> None:
        self.setFont(_font_of(self.cell))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(theme.tone_colour("plain" if self.cell.tone == "heading" else self.cell.tone))
            if self.cell.kind == "note":
                painter.drawText(self.rect(), Qt.TextFlag.TextWordWrap, self.cell.text)
            else:
                text = self.fontMetrics().elidedText(self.cell.text, Qt.TextElideMode.ElideRight, self.width())
                painter.drawText(self.rect(), _MIDDLE, text)


_CLASSES: dict[CellKind, Any] = {"text": TextCell, "long text": LongTextCell, "tick": TickCell}
_CLASSES |= {"choice": ButtonCell, "menu": ButtonCell, "link": ButtonCell, "note": NoteCell, "line": NoteCell}


def widget_for(cell: Cell, host: Host, parent: QWidget) -> CellWidget:
    made = _CLASSES[cell.kind](parent)
    made.host, made.cell = host, cell
    made.setObjectName(cell.key)
    made.set_up()
    assert isinstance(made, CellWidget)
    return made
