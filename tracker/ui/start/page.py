"""The start page. It lies over the workspace, and gives way as soon as the fight behind it is wanted."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPainterPath, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QMainWindow, QMenu, QMenuBar, QSizePolicy, QWidget

from tracker.files.examples import EXAMPLE, FIRST_EXAMPLE, Example, described_examples
from tracker.systems import SYSTEMS
from tracker.ui import NAME, icons
from tracker.ui.controls import Button, column, discard, holder, row, scrolling
from tracker.ui.fight_files import FightFiles
from tracker.ui.painting import CENTRE, draw_text, fill
from tracker.ui.plain_text import label
from tracker.ui.theme import colours, font, scaled

_SIDE_WIDTH = 240
_TILE_WIDTH = 236
_PICTURE_SHAPE = 0.56
_MOST_RECENT = 4


class _Tile(Button):
    def __init__(self, example: Example, run: Callable[[], object]) -> None:
        super().__init__(run=run)
        self.example, self.picture = example, QPixmap(str(example.picture))
        self.setAccessibleName(example.title)
        self.setAccessibleDescription(f"{SYSTEMS[example.system]}. {example.line}")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def height_at(self, width: int) -> int:
        room = width - scaled(20)
        words = QFontMetrics(font(0.92)).boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, self.example.line)
        return round(width * _PICTURE_SHAPE) + scaled(56) + words.height()

    def paintEvent(self, event: QPaintEvent) -> None:
        now, box, example = colours(), QRectF(self.rect()).adjusted(1, 1, -1, -1), self.example
        top, edge = QRectF(box.left(), box.top(), box.width(), box.width() * _PICTURE_SHAPE), QPainterPath()
        edge.addRoundedRect(box, 9, 9)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillPath(edge, now.card)
            painter.setClipPath(edge)
            if self.picture.isNull():
                icons.draw(painter, top.adjusted(0, top.height() / 4, 0, -top.height() / 4), "all-out", now.muted)
            else:
                painter.drawPixmap(top, self.picture, QRectF(self.picture.rect()))
            painter.setClipping(False)
            if example.name == FIRST_EXAMPLE:
                tag = QRectF(top.left() + 8, top.top() + 8, scaled(82), scaled(22))
                fill(painter, tag, now.accent_fill, tag.height() / 2)
                draw_text(painter, tag, "Start here", font(0.9, True), now.on_accent, CENTRE)
            line = QRectF(box.left() + scaled(9), top.bottom() + scaled(7), box.width() - scaled(18), scaled(16))
            draw_text(painter, line, SYSTEMS[example.system].upper(), font(0.78, True), now.accent)
            draw_text(painter, line.adjusted(0, scaled(16), 0, scaled(21)), example.title, font(1.04, True), now.text)
            painter.setFont(font(0.92))
            painter.setPen(now.muted)
            painter.drawText(line.adjusted(0, scaled(39), 1, box.height()), Qt.TextFlag.TextWordWrap, example.line)
            if self.hasFocus() or self.underMouse():
                painter.setPen(now.accent if self.hasFocus() else now.muted)
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawPath(edge)


class _Gallery(QWidget):
    """As many tiles to a row as there is room for."""

    def __init__(self, tiles: list[_Tile]) -> None:
        super().__init__()
        self.tiles, self.grid = tiles, QGridLayout()
        self.grid.setSpacing(12)
        self.setLayout(column(self.grid, None, margins=(0, 0, 12, 12)))
        for tile in tiles:
            tile.setParent(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        across = min(max(1, self.width() // scaled(_TILE_WIDTH)), 4)
        height = max(tile.height_at(self.width() // across - 12) for tile in self.tiles)
        for at, tile in enumerate(self.tiles):
            tile.setFixedHeight(height)
            self.grid.addWidget(tile, *divmod(at, across))
        for at in range(self.grid.columnCount()):
            self.grid.setColumnStretch(at, int(at < across))


class StartPage(QWidget):
    left = Signal()
    lesson_wanted = Signal()

    def __init__(self, window: QMainWindow, files: FightFiles, show_manual: Callable[[], None], carry_on: str) -> None:
        """`carry_on` names the fight that is open behind it, if that is worth going back to."""
        super().__init__(window)
        self.main, self.files, self._is_left = window, files, False
        self.setAccessibleName("Start page")
        self.setAutoFillBackground(True)
        self.stops: list[Button] = []
        heading = label(NAME)
        heading.setFont(font(1.7, True))
        side = column(heading, label("Fights for GURPS and SciFi20", "muted", wrap=True), margins=(0, 0, 10, 10))
        for caption, entries in self._entries(show_manual, carry_on).items():
            side.addSpacing(scaled(10))
            if caption:
                side.addWidget(label(caption.upper(), "caption"))
            for glyph, text, run in entries:
                side.addWidget(self._button(glyph, text, run, is_main=not caption))
        side.addStretch(1)
        tiles = [_Tile(each, partial(self._open_example, each.name)) for each in described_examples()]
        self.first = self.stops[0] if carry_on else tiles[0]
        self.stops += tiles
        self.areas = scrolling(holder(side)), scrolling(_Gallery(tiles))
        self.areas[0].setFixedWidth(scaled(_SIDE_WIDTH))
        self.areas[0].setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        examples = column(label("EXAMPLES, READY TO PLAY", "caption"), self.areas[1], gap=10, margins=(0, 8, 0, 0))
        examples.setStretch(1, 1)
        self.setLayout(row(self.areas[0], examples, gap=18, margins=(28, 22, 16, 0)))
        for each in (window, self):
            each.installEventFilter(self)
        self._cover()
        self.show()
        self.first.setFocus()
        files.document.changed.connect(self.leave)
        files.notices.added.connect(self.leave)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._follow_focus)

    def _entries(
        self, show_manual: Callable[[], None], carry_on: str
    ) -> dict[str, list[tuple[str, str, Callable[[], object]]]]:
        files = self.files
        others = [Path(name) for name in files.settings.recent if Path(name) != files.document.path]
        groups: dict[str, list[tuple[str, str, Callable[[], object]]]] = {
            "": [("play", f"Carry on: {carry_on}", self.leave)] if carry_on else [],
            "New": [
                *(("all-out", f"{name} fight", partial(files.new, key)) for key, name in SYSTEMS.items()),
                *(("map", f"{name} adventure", partial(files.new_adventure, key)) for key, name in SYSTEMS.items()),
            ],
            "Open": [
                ("folder-open", "A fight or adventure…", files.choose_and_open),
                *(("history", each.stem, partial(files.open, str(each))) for each in others[:_MOST_RECENT]),
            ],
            "Learn": [("book-open-variant", "The manual", show_manual)],
        }
        return {caption: entries for caption, entries in groups.items() if entries}

    def _button(self, glyph: str, text: str, run: Callable[[], object], is_main: bool) -> Button:
        button = Button(run=run, role="primary" if is_main else "")
        button.setObjectName("start")
        button.show_text(f" {text}", widest=scaled(_SIDE_WIDTH - 62))
        button.setAccessibleName(text)
        button.setIcon(icons.icon(glyph, colours().on_accent if is_main else colours().muted))
        button.setIconSize(QSize(scaled(17), scaled(17)))
        self.stops.append(button)
        return button

    def _open_example(self, name: str) -> None:
        if self.files.open(EXAMPLE + name) and name == FIRST_EXAMPLE:
            self.lesson_wanted.emit()

    def leave(self) -> None:
        if not self._is_left:
            self._is_left = True
            discard(self)
            self.left.emit()

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        """A shortcut such as Ctrl+K has asked for something behind the page."""
        is_behind = new and new.window() is self.main and not self.isAncestorOf(new)
        if is_behind and old and not isinstance(new, QMenu | QMenuBar):
            self.leave()

    def _cover(self) -> None:
        bar = self.main.menuBar()
        self.setGeometry(self.main.rect().adjusted(0, 0 if bar.isNativeMenuBar() else bar.sizeHint().height(), 0, 0))
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is not self and event.type() == QEvent.Type.Resize:
            self._cover()
        elif watched is self and event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            shift = Qt.KeyboardModifier.ShiftModifier
            is_plain = event.modifiers() | shift == shift  # On Windows, ~shift leaves out the other modifiers too.
            event.setAccepted(is_plain and event.key() != Qt.Key.Key_F1)
            return True
        return False

    def focusNextPrevChild(self, forward: bool) -> bool:
        at = next((at for at, each in enumerate(self.stops) if each.hasFocus()), -1)
        stop = self.stops[(at + (1 if forward else -1)) % len(self.stops)]
        stop.setFocus(Qt.FocusReason.TabFocusReason)
        self.areas[isinstance(stop, _Tile)].ensureWidgetVisible(stop)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No other key gets through to the fight."""
        if event.key() == Qt.Key.Key_Escape:
            self.leave()
