"""The sheet of commands and keys, and About."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLabel, QTreeWidget, QTreeWidgetItem, QWidget

from tracker import __version__
from tracker.engine.forms import usage
from tracker.engine.lines import CONTROL_LINES
from tracker.engine.names import folded
from tracker.resources import resource, table
from tracker.ui import NAME, theme
from tracker.ui.controls import Button, LineEntry, column, fit_screen, row
from tracker.ui.document import Document
from tracker.ui.keys import with_native_keys
from tracker.ui.menu_order import RARE, path_of
from tracker.ui.plain_text import label, native, tooltip
from tracker.ui.prompts.maneuver_bar import flattened


class CommandSheet(QDialog):
    """Every key and typed line, searchable."""

    def __init__(self, document: Document, keys: Iterable[tuple[str, str]], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Commands and keys")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fit_screen(self, theme.scaled(1240), theme.scaled(600))
        self.search, self.tree = LineEntry("Search the commands", "Search"), QTreeWidget()
        self.tree.setAccessibleName("Commands and keys")
        self.tree.setHeaderLabels(["Command", "Key", "Menu", "Typed as", "What it does"])
        self.tree.setRootIsDecorated(False)
        self.tree.setAlternatingRowColors(True)
        offers = document.system.turn_offers(document.fight) if document.encounter.active is not None else ()
        declared = sorted(document.system.commands.values(), key=lambda each: (not each.menu, path_of(each)))
        commands = [
            (
                each.label,
                native(each.shortcut),
                native("Ctrl+K") if path_of(each) == RARE else path_of(each).replace("/", " ▸ "),
                "  or  ".join(map(usage, each.forms)),
                each.summary,
            )
            for each in declared
        ]
        lines = [
            *(line for line in commands if line[1]),
            *((offer.label, offer.shortcut, "", "", offer.tip) for offer in flattened(offers) if offer.shortcut),
            *((name, with_native_keys(key)) for name, key in table("window/keys")["keys"].items()),
            *((name, native(key)) for name, key in keys),
            *((form.split()[0].capitalize(), "", "", form, summary) for form, summary in CONTROL_LINES.items()),
            *(line for line in commands if not line[1]),
        ]
        self.items = [QTreeWidgetItem(self.tree, list(line)) for line in lines]
        for at, width in enumerate((300, 125, 150, 250, 200)):
            self.tree.setColumnWidth(at, theme.scaled(width))
            for item in self.items:
                item.setToolTip(at, tooltip(item.text(at)))
        self.search.textChanged.connect(self._filter)
        self.detail = label("Pick a row to read all of it.", "muted", wrap=True)
        self.tree.currentItemChanged.connect(self._show_in_full)
        self.setLayout(column(self.search, self.tree, self.detail, margins=(12, 12, 12, 12)))

    def _show_in_full(self, item: QTreeWidgetItem | None) -> None:
        """The columns cut long lines short, and a tooltip needs a mouse."""
        if item:
            self.detail.setText("\n".join(filter(None, (item.text(0), item.text(3), item.text(4)))))

    def _filter(self) -> None:
        words = folded(self.search.text()).split()
        for item in self.items:
            text = " ".join(item.text(at) for at in range(self.tree.columnCount())).casefold()
            item.setHidden(not all(word in text for word in words))


class About(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"About {NAME}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        picture = QLabel()
        picture.setPixmap(theme.icon("app", 256).pixmap(72))
        text = resource("window", "about.html").read_text(encoding="utf-8")
        self.text = QLabel(f"<h2>{NAME} {escape(__version__)}</h2>{text}")
        self.text.setWordWrap(True)
        self.text.setOpenExternalLinks(True)
        self.text.setFixedWidth(theme.scaled(420))
        body = row(column(picture, None), self.text, gap=18)
        self.setLayout(column(body, row(None, Button("Close", self.close)), margins=(18, 18, 18, 14)))
