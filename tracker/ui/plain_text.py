"""Keeps users' text from being read as markup or as a mnemonic."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLabel

from tracker.ui.keys import key_for


def literal(text: str) -> str:
    """For a menu item, button or tab, where & would underline a letter and a tab would start a shortcut."""
    return text.replace("&", "&&").replace("\t", " ")


def native(keys: str) -> str:
    """A shortcut as this platform writes it: Ctrl is ⌘ on a Mac."""
    return key_for(keys).toString(QKeySequence.SequenceFormat.NativeText)


def tooltip(*lines: str) -> str:
    """Qt guesses whether a tooltip is HTML, so every one is made HTML and escaped."""
    text = "\n".join(line for line in lines if line)
    return text and "<qt>" + escape(text).replace("\n", "<br>") + "</qt>"


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """`role` picks a look from the style sheet: caption, muted, small, strong, title, accent or problem."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setWordWrap(wrap)
    made.setProperty("role", role)
    return made
