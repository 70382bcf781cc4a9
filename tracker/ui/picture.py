"""Renders the real widgets to an image."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, Qt
from PySide6.QtGui import QImageWriter
from PySide6.QtWidgets import QWidget

from tracker.engine.controller import Controller
from tracker.files.atomic import write_atomically
from tracker.files.library import Library
from tracker.ui import theme
from tracker.ui.app import application
from tracker.ui.document import Document
from tracker.ui.editor.window import SheetEditorWindow
from tracker.ui.map.panel import MapPanel
from tracker.ui.map.pictures import finish_decoding
from tracker.ui.player.window import PlayerWindow
from tracker.ui.window import MainWindow


def _editor(document: Document) -> QWidget:
    """Of the one whose turn it is, or else the first."""
    editor = SheetEditorWindow(document, document.selection[0], Library(document.system), save=lambda ids: None)
    editor.refresh()
    return editor


def render_picture(controller: Controller, out: Path, size: tuple[int, int], view: str) -> None:
    """The user's settings play no part, so that pictures can be compared."""
    running = application()
    theme.apply_theme()
    document = Document(controller)
    views: dict[str, Callable[[Document], QWidget]] = {"map": MapPanel, "player": PlayerWindow, "editor": _editor}
    widget = views.get(view, MainWindow)(document)
    widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    widget.setFixedSize(*size)
    widget.show()
    page = widget.adventure_page if view == "adventure" and isinstance(widget, MainWindow) else None
    if page:
        page.tasks.show()
    for _ in range(3):  # Each round of layout asks for the next.
        running.processEvents()
        if isinstance(widget, MainWindow):
            widget.card.turn.work_out()
        if isinstance(widget, SheetEditorWindow):
            list(widget.filling())
        widget.grab()  # Painting is what asks for the pictures.
        finish_decoding()
        if page:
            page.finish()
    buffer, kind = QBuffer(), out.suffix.lower().lstrip(".").encode()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    known = any(each.data() == kind for each in QImageWriter.supportedImageFormats())
    QImageWriter(buffer, kind if known else b"png").write(widget.grab().toImage())
    widget.hide()
    widget.deleteLater()
    write_atomically(out, bytes(buffer.data().data()))
