"""The user's choice of theme and text size."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from tracker.files.settings import Settings
from tracker.ui import theme


def apply_settings(settings: Settings, styled: bool = True) -> None:
    name: str = settings.theme
    if name == "system":
        name = "light" if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Light else "dark"
    theme.apply_theme(name, settings.text_size or usual_text(_screen_width()), styled)


def _screen_width() -> int:
    """In the window's own pixels. Only scaling leaves a real screen narrower than a small laptop's."""
    screen = QGuiApplication.primaryScreen()
    return max(screen.availableSize().width(), 0 if screen.devicePixelRatio() > 1 else 1366)


def usual_text(screen_width: int) -> int:
    """Smaller where scaling has made every pixel large, as 200% does of a 1920 screen."""
    return min(max(screen_width // 96, theme.TEXT_SIZES[0]), theme.USUAL_TEXT_SIZE)


def largest_text(screen_width: int) -> int:
    """Past this size the card would crowd the names out of the turn order."""
    return min(max(screen_width // 75, usual_text(screen_width)), theme.TEXT_SIZES[-1])


class Appearance:
    def __init__(self, settings: Settings, changed: Callable[[], None]) -> None:
        self.settings = settings
        self._changed = changed

    def set_theme(self, name: str) -> None:
        self.settings.theme = "light" if name == "light" else "system" if name == "system" else "dark"
        self._apply()

    def change_text_size(self, step: int) -> None:
        """A step of 0 goes back to the usual size."""
        width = _screen_width()
        size = (self.settings.text_size or usual_text(width)) + step
        self.settings.text_size = min(max(size, theme.TEXT_SIZES[0]), largest_text(width)) if step else 0
        self._apply()

    def _apply(self) -> None:
        apply_settings(self.settings)
        self._changed()
