"""All that the window needs from a rule system's own folder here."""

from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from typing import Any, NamedTuple

from PySide6.QtWidgets import QMenu, QWidget

from tracker.engine.sheet_lines import Line
from tracker.ui.document import Document


class SystemWidgets(NamedTuple):
    sheet_panel: Callable[[Document], QWidget]
    quick_entry_examples: str
    printed: Callable[[Any, int], Iterable[Line]]
    """What it takes to run a combatant from paper, under headings."""
    menu_extras: Mapping[str, Callable[..., None]] = {}
    """By path in the menu bar: `fill(menu, document)`."""
    extend_library_menu: Callable[[QMenu, Any, Callable[[Any], None]], None] = lambda menu, content, change: None
    """It is given an entry's content, and what stores a changed one."""
    own_rules: Callable[[Document, QWidget, str, str, Callable[[], object]], None] | None = None
    """Shows the GM's own rules: `(document, parent, kind, name, changed)`. The kind and the name may be empty."""


def widgets_for(document: Document) -> SystemWidgets:
    """Imported only when a fight of that system is opened."""
    widgets: SystemWidgets = import_module(f"tracker.ui.{document.system.key}.widgets").WIDGETS
    return widgets
