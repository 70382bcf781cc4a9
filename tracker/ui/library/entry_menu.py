"""The context menu of library entries."""

import time
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from tracker.files.library import Entry
from tracker.ui.library.browser import LibraryBrowser
from tracker.ui.menus import add_item, lazy_menu
from tracker.ui.system_widgets import widgets_for

_COUNTS = (2, 3, 4, 5, 6, 8, 10, 12, 20)


def fill_entry_menu(menu: QMenu, panel: LibraryBrowser, entries: list[Entry]) -> None:
    first = entries[0]
    if first.record.kind == "character":
        add_item(menu, "Add to the fight", partial(panel.add, entries, 1), shortcut="Return")
        several, is_player = menu.addMenu("Add several"), first.record.player
        for count in _COUNTS:
            add_item(several, f"Add {count}", partial(panel.add, entries, count))
        if len(entries) == 1:
            add_item(menu, "Edit a copy…" if first.bundled else "Edit…", partial(panel.edit_wanted.emit, first))
        add_item(menu, "Player character", partial(panel.set_role, entries, not is_player), checked=is_player)
        for text, copy in panel.copies_of(first) if len(entries) == 1 else ():
            add_item(menu, text, copy)
    else:
        add_item(menu, "Give to the selected", partial(panel.add, entries, 1), shortcut="Return")
    if len(entries) == 1:
        widgets_for(panel.document).extend_library_menu(menu, first.content, partial(panel.change, first, first.record))
        if first.record.original is not None:
            menu.addMenu(lazy_menu("Drop an edit", partial(_fill_edits, panel=panel, entry=first), menu))
        if first.path:
            menu.addMenu(lazy_menu("Put back", partial(fill_versions, panel=panel, path=first.path), menu))
        add_item(menu, "Copy and rename…" if first.bundled else "Rename…", partial(panel.rename, first))
    add_item(menu, "Tags…", partial(panel.retag, entries))
    menu.addSeparator()
    removal = add_item(menu, "Remove from the library", partial(panel.remove, entries), shortcut="Del")
    removal.setEnabled(not all(entry.bundled for entry in entries))


def fill_versions(menu: QMenu, panel: LibraryBrowser, path: Path | None = None) -> None:
    """What one entry was before, or with no path, all that was last replaced or removed."""
    for version in panel.library.files.versions(path):
        first, until = version.entries[0], time.strftime("%d %b, %H:%M:%S", time.localtime(version.replaced))
        record = first.record
        what = f"{record.source}, {len(version.entries):,} pieces" if record.kind == "gear" else record.name
        what += f" ({panel.library.system.blurb(first.content)})" if record.kind == "character" else ""
        add_item(menu, f"{what}, as until {until}", partial(panel.put_back, version))
    if menu.isEmpty():
        menu.addAction("Nothing has been replaced").setEnabled(False)


def _fill_edits(menu: QMenu, panel: LibraryBrowser, entry: Entry) -> None:
    for each in panel.library.edits(entry):
        add_item(menu, f"{each.part}: {each.mine} → {each.newer}", partial(panel.drop_edit, entry, each.part))
    if menu.isEmpty():
        menu.addAction("It is as its file has it").setEnabled(False)
