"""The GM's hand on the players' screen: its menu, pointing, and the frame that pans a table."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QMouseEvent, QPainter, QPolygonF
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from tracker.board.hexes import Point
from tracker.engine.map_images import image_key
from tracker.engine.markings import Marking
from tracker.files.text import read_limited
from tracker.ui import theme
from tracker.ui.map.drawing import caption, pen
from tracker.ui.map.map_files import PICTURE_SUFFIXES
from tracker.ui.map.pictures import picture_for
from tracker.ui.map.sprites import GOLD, INK
from tracker.ui.map.tokens import token_at
from tracker.ui.map.view import MapView
from tracker.ui.menus import add_item, context_menu, drop_down
from tracker.ui.painting import CENTRE, draw_text, fill
from tracker.ui.player.table_mode import TableModeDialog
from tracker.ui.player.window import PlayerWindow

_TAB = "The table: drag to pan"


class Remote(QObject):
    def __init__(self, screen: PlayerWindow, view: MapView) -> None:
        super().__init__(view)
        self.screen, self.view = screen, view
        self._grip: tuple[Point, Point] | None = None
        """Where the tab was grabbed, and the table's centre then."""
        view.installEventFilter(self)
        view.overlays += self._paint, lambda painter: screen.aim(self._template())
        view.menu_extras.append(self._add_spot_items)
        screen.map.steered_to.connect(view.update)
        screen.changed.connect(view.update)

    def fill_menu(self, menu: QMenu) -> None:
        screen = self.screen
        screen.fill_screen_menu(menu)
        menu.addSeparator()
        add_item(menu, "Freeze", screen.toggle_frozen, shortcut="Shift+F9", checked=screen.frozen)
        add_item(menu, "Blank", screen.toggle_blank, shortcut="Ctrl+F9", checked=screen.blank)
        if screen.curtain.picture is None:
            add_item(menu, "Show a picture…", self._choose_picture)
        else:
            add_item(menu, "Take the picture down", partial(screen.show_picture, None))
        menu.addSeparator()
        add_item(menu, "Show the log beside the map", screen.toggle_log, checked=screen.settings.players_log)
        add_item(menu, "Table mode…", self.set_up_table, checked=screen.settings.table_mode.on)

    def drop_menu(self, button: QWidget) -> None:
        self.fill_menu(menu := context_menu(button))
        drop_down(menu, button)

    def set_up_table(self) -> None:
        self.screen.show()
        TableModeDialog(self.screen.settings.table_mode, self.screen.set_table_mode, self.view.window()).show()

    def _choose_picture(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in PICTURE_SUFFIXES)
        name, _ = QFileDialog.getOpenFileName(self.view, "Show the players a picture", "", f"Pictures ({patterns})")
        if name:
            self.show_picture(Path(name))

    def show_picture(self, path: Path) -> None:
        document = self.view.document
        with document.reporting():
            data = read_limited(path)
            picture = picture_for(image_key(data), data)
            picture.when_ready(
                lambda: (
                    document.notify(f"{path.name} {picture.problem}.")
                    if picture.problem
                    else self.screen.show_picture(picture.copies[0])
                )
            )

    def point_at(self, point: Point) -> None:
        self.view.ping(point)
        self.screen.point_at(point)

    def _add_spot_items(self, menu: QMenu, point: Point) -> None:
        if self.screen.isVisible():
            menu.addSeparator()
            add_item(menu, "Point here for the players", partial(self.point_at, point), "Or double-click the ground.")
            add_item(menu, "Centre the players’ map here", partial(self.screen.centre_on, point))

    def _template(self) -> tuple[Marking, ...]:
        tool = self.view.select_tool
        field, pointer = tool.pointing.field, tool.pointer
        if self.view.tool is not tool or tool.busy or pointer is None or field is None or field.shape == "way":
            return ()
        if field.folded and field.key != self.view.document.pointing_at:
            return ()
        return tuple(each for each in tool.pointing.preview(field, pointer).markings if each.style == "hexes")

    def _frame(self) -> QPolygonF | None:
        """What the table shows, on the GM's map."""
        table = self.screen.map
        if not (table.locked_zoom and table.isVisible()):
            return None
        box = QRectF(table.rect())
        corners = box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()
        return QPolygonF([self.view.camera.to_screen(table.camera.to_map(corner)) for corner in corners])

    def tab(self) -> QRectF | None:
        """On the frame's top edge, or as near to it as the view allows."""
        if (frame := self._frame()) is None:
            return None
        box, edge = _box_for(_TAB), frame.boundingRect()
        x = min(max(edge.center().x(), 60 + box.width() / 2), self.view.width() - box.width() / 2)
        box.moveCenter(QPointF(x, min(max(edge.top(), box.height() / 2), self.view.height() - box.height())))
        return box

    @property
    def warning(self) -> str:
        """The GM's own map has no fog until a PC is on it, and so does not show that theirs is empty."""
        view = self.screen.view
        is_empty = self.screen.isVisible() and not self.screen.held and view.seen == frozenset() == view.remembered
        return "The players see none of this map: put a PC on it, or clear fog" if is_empty else ""

    def _paint(self, painter: QPainter) -> None:
        if self.warning:
            caption(painter, QPointF(self.view.width() / 2, 66), [(self.warning, theme.colours().warning)])
        if (frame := self._frame()) is not None and (tab := self.tab()) is not None:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for ink in (pen(INK, 3.5), pen(GOLD, 1.5, Qt.PenStyle.DashLine)):
                painter.setPen(ink)
                painter.drawPolygon(frame)
            fill(painter, tab, GOLD, 6)
            draw_text(painter, tab, _TAB, theme.font(0.88, True), INK, CENTRE)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent) or not self.screen.isVisible() or not self.view.scene.board:
            return False
        view, kind = self.view, event.type()
        point, is_left = view.camera.to_map(event.position()), event.button() == Qt.MouseButton.LeftButton
        if self._grip and kind == QEvent.Type.MouseMove:
            (from_x, from_y), (x, y) = self._grip
            self.screen.centre_on((x + point[0] - from_x, y + point[1] - from_y))
        elif self._grip and kind == QEvent.Type.MouseButtonRelease:
            self._grip = None
        elif not is_left or kind == QEvent.Type.MouseButtonRelease:
            return False
        elif (tab := self.tab()) and tab.contains(event.position()):
            self._grip = point, self.screen.map.camera.centre
        else:
            is_idle = view.tool is view.select_tool and not view.tool.busy and not view.tool.hint()
            if kind == QEvent.Type.MouseButtonDblClick and is_idle and not token_at(view.standings, point):
                self.point_at(point)
            return False
        return True


def _box_for(text: str) -> QRectF:
    metrics = QFontMetricsF(theme.font(0.88, True))
    return QRectF(0, 0, metrics.horizontalAdvance(text) + 18, metrics.height() + 8)
