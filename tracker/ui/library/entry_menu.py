"""The context menu of library entries."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from tracker.files.library import Entry
from tracker.gurps.sheet.character import Sheet
from tracker.gurps.sheet.weapons import Weapon
from tracker.ui.menus import add_item, lazy_menu
from tracker.ui.plain import literal

if TYPE_CHECKING:
    from tracker.ui.library.panel import LibraryPanel

_COUNTS = (2, 3, 4, 5, 6, 8, 10, 12, 20)


def fill_entry_menu(menu: QMenu, panel: "LibraryPanel", entries: list[Entry]) -> None:
    first = entries[0]
    if first.record.kind == "character":
        add_item(menu, "Add to the fight", partial(panel.add, entries, 1), shortcut="Return")
        several, is_player = menu.addMenu("Add several"), first.record.player
        for count in _COUNTS:
            add_item(several, f"Add {count}", partial(panel.add, entries, count))
        add_item(menu, "Player character", partial(panel.set_role, entries, not is_player), checked=is_player)
    else:
        add_item(menu, "Give to the selected", partial(panel.add, entries, 1), shortcut="Return")
    if len(entries) == 1:
        if isinstance(first.content, Sheet) and any(not weapon.limb for weapon in first.content.weapons):
            menu.addMenu(lazy_menu("Loadout", partial(_fill_loadout, panel=panel, entry=first), menu))
        add_item(menu, "Copy and rename…" if first.bundled else "Rename…", partial(panel.rename, first))
    add_item(menu, "Tags…", partial(panel.retag, entries))
    menu.addSeparator()
    removal = add_item(menu, "Remove from the library", partial(panel.remove, entries), shortcut="Del")
    removal.setEnabled(not all(entry.bundled for entry in entries))


def _fill_loadout(menu: QMenu, panel: "LibraryPanel", entry: Entry) -> None:
    from tracker.gurps.campaign.loadout import SPOTS, spot_of, with_weapon_at

    def spots(submenu: QMenu, weapon: Weapon) -> None:
        for spot in SPOTS:
            change = partial(panel.change, entry, entry.record, with_weapon_at(entry.content, weapon.name, spot))
            add_item(submenu, spot.capitalize(), change, checked=spot == spot_of(weapon, weapon.held))

    for weapon in entry.content.weapons:
        if not weapon.limb:
            title = literal(f"{weapon.name}: {spot_of(weapon, weapon.held)}")
            menu.addMenu(lazy_menu(title, partial(spots, weapon=weapon), menu))
