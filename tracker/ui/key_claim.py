"""Lets a widget keep keys that are also the window's shortcuts."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget


class KeyClaim(QObject):
    """A filter, because an exception under an overridden `event` crashes PySide."""

    def __init__(self, widget: QWidget, *keys: Qt.Key) -> None:
        super().__init__(widget)
        self.keys = keys
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        if event.key() in self.keys and event.modifiers() == Qt.KeyboardModifier.NoModifier:
            event.accept()
            return True
        return False


def claim_keys_in_focus(widget: QWidget, *keys: Qt.Key) -> None:
    """For `focusInEvent`, where a widget is often painted: a filter is called for every event."""
    if not widget.findChild(KeyClaim, options=Qt.FindChildOption.FindDirectChildrenOnly):
        KeyClaim(widget, *keys)
