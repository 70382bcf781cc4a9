"""The manual, read offline from the pages that come with the program."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QTextCursor, QTextDocument, QTextImageFormat, QTextLength, QTextTable
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from tracker.engine.names import folded
from tracker.engine.reference import reference_page
from tracker.engine.system import RuleSystem
from tracker.resources import manual_folder, table
from tracker.ui import theme
from tracker.ui.controls import LineEntry, column, fit_screen, row


def _anchor(heading: str) -> str:
    return "".join(each for each in heading.lower().replace(" ", "-") if each.isalnum() or each in "-_")


class Manual(QDialog):
    """A search lists the pages that have all its words, and goes to the first of them on the page."""

    def __init__(self, parent: QWidget, system: RuleSystem) -> None:
        super().__init__(parent)
        self.setWindowTitle("Manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fit_screen(self, theme.scaled(1040), theme.scaled(680))
        folder = manual_folder()
        paths = (path for pattern in table("window/manual")["pages"] for path in sorted(folder.glob(pattern)))
        self.pages = {path: path.read_text(encoding="utf-8") for path in paths}
        # The tables have a window of their own.
        self.pages |= {folder / page: reference_page(system, page) for page in ("scripts", "switches")}
        self.path = next(iter(self.pages))
        self.search, self.contents, self.page = LineEntry("Search the manual", "Search"), QListWidget(), QTextBrowser()
        self.contents.setAccessibleName("Pages")
        self.contents.addItems([text.partition("\n")[0].lstrip("# ") for text in self.pages.values()])
        self.contents.setFixedWidth(theme.scaled(250))
        self.contents.setWordWrap(True)
        self.contents.setSpacing(2)
        self.page.setAccessibleName("Page")
        self.page.setOpenLinks(False)
        self.setLayout(row(column(self.search, self.contents), self.page, margins=(12, 12, 12, 12)))
        self.search.setFixedWidth(self.contents.width())
        self.search.textChanged.connect(self._filter)
        self.search.entered.connect(self._find)
        self.page.anchorClicked.connect(self.follow)
        self.contents.currentRowChanged.connect(lambda at: self._show([*self.pages][at]))
        self.contents.setCurrentRow(0)

    def follow(self, link: QUrl) -> None:
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
            return
        path = (self.path.parent / link.path()).resolve() if link.path() else self.path
        if path in self.pages:
            self.contents.setCurrentRow([*self.pages].index(path))
        elif path.suffix == ".md" and path.is_file():
            self._show(path)
        self.page.scrollToAnchor(link.fragment())

    def _show(self, path: Path) -> None:
        self.path, document = path, self.page.document()
        document.setBaseUrl(QUrl.fromLocalFile(f"{path.parent}/"))
        document.setMarkdown(self.pages.get(path) or path.read_text(encoding="utf-8"))
        document.setDocumentMargin(theme.scaled(14))
        self._dress(document)
        self.page.moveCursor(QTextCursor.MoveOperation.Start)
        self._find()

    def _dress(self, document: QTextDocument) -> None:
        """Qt's Markdown has no anchors, room round headings, limit to a picture's width or padding in tables."""
        block = document.begin()
        while block.isValid():
            cursor = QTextCursor(block)
            if block.blockFormat().headingLevel():
                spaced = block.blockFormat()
                spaced.setTopMargin(theme.scaled(16))
                cursor.setBlockFormat(spaced)
                cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
                named = cursor.charFormat()
                named.setAnchor(True)
                named.setAnchorNames([_anchor(block.text())])
                cursor.setCharFormat(named)
            elif block.text().startswith("\ufffc"):
                cursor.movePosition(QTextCursor.MoveOperation.Right, QTextCursor.MoveMode.KeepAnchor)
                picture = QTextImageFormat()
                picture.setMaximumWidth(QTextLength(QTextLength.Type.PercentageLength, 96))
                cursor.mergeCharFormat(picture)
            block = block.next()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                padded = frame.format()
                padded.setCellPadding(4)
                padded.setBorderBrush(theme.colours().line)
                frame.setFormat(padded)

    def _filter(self) -> None:
        words = folded(self.search.text()).split()
        found = [at for at, text in enumerate(self.pages.values()) if all(word in text.casefold() for word in words)]
        for at in range(self.contents.count()):
            self.contents.setRowHidden(at, at not in found)
        if found and self.contents.currentRow() not in found:
            self.contents.setCurrentRow(found[0])
        else:
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self._find()

    def _find(self) -> None:
        if (text := self.search.text().strip()) and not self.page.find(text):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(text.split()[0])
