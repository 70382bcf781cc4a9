"""Works an editor's window with clicks and keys."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tracker.ui.editor.form_window import FormWindow


class Desk:
    """At the form that was opened last."""

    def __init__(self, gm):
        self.gm = gm
        self.window = gm.window.editors._open(FormWindow)[-1]
        self.window.showNormal()
        self.window.resize(1366, 768)
        gm.activate(self.window)
        self.window.catch_up()

    def __getitem__(self, key):
        widget = self.window.cell(key)
        assert widget is not None, [each for card in self.window.cards.values() for each in card.cells]
        return widget

    @property
    def focus(self):
        return QApplication.focusWidget().objectName()

    def click(self, key, *path):
        """And then through the menu that it opens."""
        self.window.area.ensureWidgetVisible(self[key])
        QTest.mouseClick(self[key], Qt.MouseButton.LeftButton, pos=QPoint(6, 10))
        self.gm.settle()
        if path:
            self.pick(*path)

    def pick(self, *path):
        for text in path:
            menu = QApplication.activePopupWidget()
            action = next((each for each in menu.actions() if each.text().startswith(text)), None)
            assert action, [each.text() for each in menu.actions()]
            menu.setActiveAction(action)
            if QApplication.activePopupWidget() is menu:
                QTest.keyClick(menu, Qt.Key.Key_Return)
            self.gm.settle()
        if QApplication.activeWindow() is None:
            self.gm.activate(self.window)

    def tab(self, *texts):
        """Each is typed and followed by Tab."""
        for text in texts:
            self.gm.type(text)
            self.gm.press("Tab")

    def fill(self, key, *texts):
        self.click(key)
        self.gm.press("Ctrl+A")
        if not texts[0]:
            self.gm.press("Del")
        self.tab(*texts)

    def problems(self):
        return {
            key: each.problem
            for card in self.window.cards.values()
            for key, each in card.widgets.items()
            if each.problem
        }

    def done(self):
        assert not self.problems()
        self.gm.click("Done", self.window)
        self.gm.activate(self.gm.window)
