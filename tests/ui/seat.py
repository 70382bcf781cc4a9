"""Works the real window with mouse and key events, as a GM would."""

from random import Random

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDragMoveEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QMenu

from tracker.engine.parameters import find_combatant

LEFT = Qt.MouseButton.LeftButton
NO_KEYS = Qt.KeyboardModifier.NoModifier


class LoadedDice(Random):
    """Throws these faces of six-sided dice, in order."""

    def load(self, *faces):
        self.faces = list(faces)
        return self

    def random(self):
        return (self.faces.pop(0) - 0.5) / 6


class Seat:
    def __init__(self, window, qtbot, monkeypatch):
        self.window, self.document, self.card = window, window.document, window.card
        self.qtbot, self.monkeypatch = qtbot, monkeypatch
        self.inputs = 0
        window.resize(1366, 768)
        window.show()
        self.activate(window)

    def activate(self, window):
        window.activateWindow()
        assert QTest.qWaitForWindowActive(window)
        self.settle()

    def settle(self):
        QApplication.processEvents()
        if self.window and self.window.card.turn.is_due:
            self.window.card.turn.work_out()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()

    def leave(self):
        """Go as a crash would: nothing is asked, saved or discarded."""
        if self.window:
            self.window.files.release()
            for each in filter(None, (self.window.player_view, self.window)):
                each.hide()
                each.deleteLater()
            self.window = None
            self.settle()

    def _did(self):
        self.inputs += 1
        self.settle()

    def _keyboard(self):
        popup = QApplication.activePopupWidget()
        return (popup and (popup.focusWidget() or popup)) or QApplication.focusWidget() or self.window

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._keyboard(), combination.key(), combination.keyboardModifiers())
            self._did()

    def type(self, text):
        for letter in text:
            QTest.keyClicks(self._keyboard(), letter)
        self._did()

    def enter(self, text):
        self.type(text)
        self.press("Return")

    def command(self, line):
        self.press("Ctrl+K")
        self.enter(line)

    def buttons(self, within=None):
        found = (within or self.window).findChildren(QAbstractButton)
        return {button.accessibleName() or button.text(): button for button in found if button.isVisible()}

    def click(self, name, within=None):
        """A verdict or a rarer setting takes a click more, on the button that holds it."""
        buttons = self.buttons(QApplication.activePopupWidget() or within)
        button = buttons.get(name) or next((each for text, each in buttons.items() if text.startswith(name)), None)
        if name in ("Pass", "Fail", "Skip") and name not in buttons:
            self.click("Without dice")
            self.pick(name)
        elif button is None:
            assert "Options" in buttons, list(buttons)
            self.click("Options", self.card)
            self.click(name)
        else:
            QTest.mouseClick(button, LEFT)
            self._did()

    def pick(self, *path):
        """Click through the menu that is open."""
        for text in path:
            menu = QApplication.activePopupWidget()
            if not isinstance(menu, QMenu):
                self.pick_from_list(menu, text)
                continue
            names = [action.text() for action in menu.actions()]
            action = next((each for each in menu.actions() if each.text().startswith(text)), None)
            assert action, names
            menu.setActiveAction(action)
            if QApplication.activePopupWidget() is menu:
                QTest.keyClick(menu, Qt.Key.Key_Return)
            self._did()
        self.activate(QApplication.activeWindow() or self.window)

    def pick_from_list(self, popup, text):
        view, names = popup.table, [each.label for each in popup.shown]
        row = next((at for at, name in enumerate(names) if name.startswith(text)), None)
        assert row is not None, names
        view.scrollTo(index := view.model().index(row, 0))
        QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())
        self._did()

    def menu(self, name, *path):
        bar = self.window.menuBar()
        QTest.mouseClick(bar, LEFT, pos=bar.actionGeometry(self.window.menus.menus[name].menuAction()).center())
        self.settle()
        if path:
            self.pick(*path)

    @property
    def order(self):
        return self.window.turn_order.view if self.window.order_dock.isVisible() else self.window.table.view

    def row_box(self, name):
        model = self.window.order
        return self.order.visualRect(model.index(model.ids.index(self.id(name)), 0))

    def click_row(self, name, keys=NO_KEYS):
        QTest.mouseClick(self.order.viewport(), LEFT, keys, self.row_box(name).center())
        self._did()

    def right_click(self, view, point):
        QTest.mouseClick(view.viewport(), Qt.MouseButton.RightButton, pos=point)
        if not QApplication.activePopupWidget():
            event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, view.viewport().mapToGlobal(point))
            QApplication.sendEvent(view.viewport(), event)
        self.settle()

    def on_map(self, hex):
        return self.window.map.view.camera.to_screen(hex.centre).toPoint()

    def hover(self, hex):
        """Sent to the window itself: a move sent to a widget goes to whichever window is on top there."""
        QTest.mouseMove(self.window.windowHandle(), self.window.map.view.mapTo(self.window, self.on_map(hex)))

    def drag_token(self, name, to, keys=NO_KEYS):
        """To a hex, or to a point of the view."""
        view, start = self.window.map.view, self.on_map(self.combatant(name).place.hex)
        end = to if isinstance(to, QPoint) else self.on_map(to)
        QTest.mousePress(view, LEFT, keys, start)
        for share in (0.3, 0.7, 1):
            QTest.mouseMove(view, start + (end - start) * share)
        QTest.mouseRelease(view, LEFT, keys, end)
        self._did()

    def drop(self, data, widget, point=None):
        """Offscreen a real QDrag never lands, so its events are sent by hand."""
        point, actions = point or QPoint(20, 20), Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
        for event in (
            QDragEnterEvent(QPointF(point).toPoint(), actions, data, LEFT, NO_KEYS),
            QDragMoveEvent(QPointF(point).toPoint(), actions, data, LEFT, NO_KEYS),
            QDropEvent(QPointF(point), actions, data, LEFT, NO_KEYS),
        ):
            QApplication.sendEvent(widget, event)
        self._did()

    def will_choose_file(self, path):
        self.monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
        self.monkeypatch.setattr(QFileDialog, "exec", lambda _: bool(path))
        self.monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(path)])

    def will_answer(self, button):
        """Press this button of the message box that is about to open. The list returned gets the box's text."""
        seen = []

        def answer():
            if box := QApplication.activeModalWidget():
                seen.append(box.text())
                QTest.mouseClick(box.button(button), LEFT)

        QTimer.singleShot(0, answer)
        return seen

    def load_dice(self, *faces):
        self.document.controller.random = LoadedDice().load(*faces)

    def id(self, name):
        return find_combatant(name, self.document.fight)

    def combatant(self, name):
        return self.document.encounter[self.id(name)]

    def __getitem__(self, name):
        return self.document.system.report(self.document.fight, self.id(name))

    @property
    def active(self):
        return self.document.encounter[self.document.encounter.active].name

    @property
    def purpose(self):
        return self.document.question and self.document.question.purpose

    @property
    def notices(self):
        return " ".join(self.window.notices.texts)

    @property
    def log(self):
        return "\n".join(map(str, self.window.log.log.log))
