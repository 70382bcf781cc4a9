"""A GM's hand on the map: real mouse and key events, aimed at hexes."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolButton

from tracker.engine.parameters import parse_hex

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
Keys, Key = Qt.KeyboardModifier, Qt.Key
NONE = Keys.NoModifier


class Hand:
    """A place is a hex such as "4,7", a spot in map coordinates, or a position on the screen."""

    def __init__(self, panel):
        self.panel, self.view, self.document = panel, panel.view, panel.document
        self.notices = []
        self.document.notice.connect(self.notices.append)

    @property
    def board(self):
        return self.document.encounter.board

    def combatant(self, name):
        return next(each for each in self.document.encounter.listed() if each.name == name)

    def where(self, name):
        place = self.combatant(name).place
        return place and (str(place.hex), place.facing)

    def selected(self):
        return [self.document.encounter[who].name for who in self.document.selection]

    def at(self, place):
        if isinstance(place, QPoint):
            return place
        return self.view.camera.to_screen(parse_hex(place).centre if isinstance(place, str) else place).toPoint()

    def _send(self, send, place, button, keys):
        window = self.view.window()
        send(window.windowHandle(), button, keys, self.view.mapTo(window, self.at(place)))
        self.view.repaint()

    def press(self, place, keys=NONE, button=LEFT):
        self._send(QTest.mousePress, place, button, keys)

    def release(self, place, keys=NONE, button=LEFT):
        self._send(QTest.mouseRelease, place, button, keys)

    def move(self, place):
        window = self.view.window()
        QTest.mouseMove(window.windowHandle(), self.view.mapTo(window, self.at(place)))
        self.view.repaint()

    def click(self, place, keys=NONE, button=LEFT):
        self.press(place, keys, button)
        self.release(place, keys, button)

    def drag(self, start, *through, keys=NONE, button=LEFT):
        self.press(start, keys, button)
        for place in through:
            self.move(place)
        self.release(through[-1], keys, button)

    def keys(self, *keys, holding=NONE):
        for key in keys:
            QTest.keyClick(self.view, key, holding)
            self.view.repaint()

    def wheel(self, place, angle, pixels=QPoint(), phase=Qt.ScrollPhase.NoScrollPhase, keys=NONE):
        at = QPointF(self.at(place))
        QApplication.sendEvent(
            self.view, QWheelEvent(at, at, pixels, angle, Qt.MouseButton.NoButton, keys, phase, False)
        )

    def drop(self, mime, place):
        at, copy = self.at(place), Qt.DropAction.CopyAction
        entering = QDragEnterEvent(QPointF(at).toPoint(), copy, mime, LEFT, NONE)
        QApplication.sendEvent(self.view, entering)
        if entering.isAccepted():
            QApplication.sendEvent(self.view, QDropEvent(QPointF(at), copy, mime, LEFT, NONE))
        return entering.isAccepted()

    def pick_tool(self, name):
        action = self.panel.tool_actions[name]
        QTest.mouseClick(next(b for b in self.panel.findChildren(QToolButton) if b.defaultAction() is action), LEFT)
        QApplication.processEvents()
        return self.view.tool
