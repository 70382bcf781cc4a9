"""The menu bar and the window's keys."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QMenu

from tracker.engine.commands import AnyDeclaration
from tracker.systems import SYSTEMS
from tracker.ui import foe_player
from tracker.ui.faults import open_error_log
from tracker.ui.first_paint import after_first_paint
from tracker.ui.keys import bindings
from tracker.ui.menu_order import COMBATANT_MENU
from tracker.ui.menus import Extras, add_commands, add_item, add_offers, command_for, lazy_menu
from tracker.ui.plain_text import literal, native
from tracker.ui.system_widgets import widgets_for
from tracker.ui.top_bar import PAGE_KEY, add_dice_modes
from tracker.ui.workspace import Workspace

if TYPE_CHECKING:
    from tracker.ui.command_bar.completion import Suggestion

_MENUS = ("File", "Edit", "Fight", "Turn", COMBATANT_MENU, "Map", "View", "Help")
_AT_THE_FOOT = {"File": ("quit",), "Fight": ("rules", "forecast")}


class Item(NamedTuple):
    """Something that the window does, as against a command, which changes the fight."""

    text: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()


class MenuBar(QObject):
    def __init__(
        self,
        window: Workspace,
        show_start_page: Callable[[], None],
        toggle_adventure: Callable[[], None],
        print_scene: Callable[[], None],
    ) -> None:
        super().__init__(window)
        self.window, self.document = window, window.document
        self.menus: dict[str, QMenu] = {}
        self._declared_keys: list[QShortcut] = []
        self._searched = QMenu(window)
        """Never shown: it holds the entries of some submenus for Ctrl+K."""
        files, look = window.files, window.appearance
        self.items = {
            "start": Item("Start page and examples", show_start_page),
            "new": Item("New fight", files.new, ("Ctrl+N",)),
            "open": Item("Open…", files.choose_and_open, ("Ctrl+O",)),
            "save": Item("Save", files.save, ("Ctrl+S",)),
            "save as": Item("Save As…", files.save_as, ("Ctrl+Shift+S",)),
            "print": Item("Print to a PDF…", print_scene, ("Ctrl+P",)),
            "quit": Item("Quit", window.close, ("Ctrl+Q",)),
            "undo": Item("Undo", self.document.undo, ("Ctrl+Z",)),
            "redo": Item("Redo", self.document.redo, ("Ctrl+Y", "Ctrl+Shift+Z")),
            "back": Item("Take back the last answer", self.document.back, ("Ctrl+B",)),
            "cancel": Item("Cancel the action", self.document.cancel, ("Ctrl+.",)),
            "roll": Item("Roll for me", window.card.roll_for_me, ("Ctrl+R",)),
            "command": Item("Do or find anything", window.focus_command_bar, ("Ctrl+K",)),
            "quick": Item("Hurt or heal the selection", window.focus_quick_entry, ("Ctrl+E",)),
            "order": Item("Go to the turn order", window.focus_turn_order, ("Ctrl+T",)),
            "card": Item("Go to the card", window.focus_card, ("Ctrl+J",)),
            "library": Item("Go to the library", window.focus_library, ("Ctrl+L",)),
            "make foe": Item("Make a foe…", lambda: window.library.make_foe()),
            "edit": Item("Edit the sheet…", lambda: window.editors.edit_selected(), ("Ctrl+I",)),
            "make": Item("New combatant…", self.document.new_wanted.emit, ("Ctrl+Shift+N",)),
            "own rules": Item("My own rules…", lambda: window.editors.show_own_rules()),
            "foes": Item("Play the foes", window.foes.toggle, (foe_player.KEY,)),
            "rules": Item("Rules…", window.show_rules, ("Ctrl+,",)),
            "forecast": Item("Forecast and tune…", window.show_forecast, ("F8",)),
            "adventure": Item("Adventure: scenes, party and journal", toggle_adventure, (PAGE_KEY,)),
            "players": Item("Player view", window.show_player_view, ("F9",)),
            "freeze": Item("Freeze the player view", lambda: window.players_window().toggle_frozen(), ("Shift+F9",)),
            "blank": Item("Blank the player view", lambda: window.players_window().toggle_blank(), ("Ctrl+F9",)),
            "table": Item("Table mode…", lambda: window.remote.set_up_table()),
            "screen": Item("GM screen", window.show_gm_screen, ("F3",)),
            "larger": Item("Larger text", partial(look.change_text_size, 1), ("Ctrl+=", "Ctrl++")),
            "smaller": Item("Smaller text", partial(look.change_text_size, -1), ("Ctrl+-",)),
            "usual": Item("Usual text size", partial(look.change_text_size, 0)),
            "reset": Item("Put the panels back", window.reset_layout),
            "manual": Item("Manual", window.show_manual),
            "sheet": Item("Commands and keys", self._show_sheet, ("F1",)),
            "errors": Item("Show the error log", lambda: open_error_log(window.notices)),
            "about": Item("About", self._show_about),
        }
        for item in self.items.values():
            if item.keys:
                self._bind(item.run, *item.keys)
        window.command_bar.findable = self._findable
        self._add_menus()
        after_first_paint(self._bind_commands)
        window.system_changed.connect(self._bind_commands)

    def _add_menus(self) -> None:
        """They stay empty until they are opened."""
        bar, letters = self.window.menuBar(), set()
        for name in _MENUS:
            at = next((at for at, letter in enumerate(name.lower()) if letter not in letters), 0)
            letters.add(name[at].lower())
            self.menus[name] = lazy_menu(f"{name[:at]}&{name[at:]}", partial(self._fill, name), bar)
            bar.addMenu(self.menus[name])

    def _bind_commands(self) -> None:
        """Those of the open fight's rule system."""
        for shortcut in self._declared_keys:
            shortcut.setEnabled(False)
            shortcut.deleteLater()
        by_key: dict[str, list[AnyDeclaration]] = {}
        for declaration in filter(lambda each: each.shortcut, self.document.system.commands.values()):
            by_key.setdefault(declaration.shortcut, []).append(declaration)
        self._declared_keys = [self._bind(partial(self._run, sharing), key) for key, sharing in by_key.items()]

    def _bind(self, run: Callable[[], object], *keys: str) -> QShortcut:
        shortcut = QShortcut(self.window)
        shortcut.setKeys(bindings(*keys))
        shortcut.setContext(Qt.ShortcutContext.WindowShortcut)
        shortcut.setAutoRepeat(run in (self.document.undo, self.document.redo))
        shortcut.activated.connect(lambda: run())
        return shortcut

    def _run(self, sharing: list[AnyDeclaration]) -> None:
        document = self.document
        declaration = next((each for each in sharing if each.offered(document.fight)), None)
        if declaration:
            document.do(command_for(document, declaration, document.selection))

    def _add(self, menu: QMenu, *names: str) -> None:
        controller = self.document.controller
        usable = {
            "undo": controller.can_undo,
            "back": controller.can_undo,
            "redo": controller.can_redo,
            "cancel": controller.question is not None,
            "roll": self.window.card.roll is not None,
        }
        for name in names:
            text, run, keys = self.items[name]
            add_item(menu, text, run, shortcut=keys[0] if keys else "").setEnabled(usable.get(name, True))
        menu.addSeparator()

    def _findable(self) -> "Iterator[Suggestion]":
        from tracker.ui.command_bar.completion import Suggestion
        from tracker.ui.command_bar.finding import findable

        for text, run, keys in self.items.values():
            yield Suggestion(text, native(keys[0]) if keys else "", run=run)
        self._searched.clear()
        self._fill_appearance(self._searched)
        self._fill_new(self._searched)
        self._fill_map_tools(self._searched)
        named = {literal(item.text) for item in self.items.values()}
        for action in self._searched.actions():
            if action.isEnabled() and action.text() and action.text() not in named:
                state = ("On" if action.isChecked() else "Off") if action.isCheckable() else ""
                yield Suggestion(action.iconText(), state, run=action.trigger)
        yield from findable(self.document, self.window.show_rule, self.window.show_table)
        panel = self.window.library
        for entry in panel.characters_at_hand():
            yield Suggestion(f"Add {entry.record.name}", "From the library", run=partial(panel.add, [entry]))

    def _submenu(self, menu: QMenu, title: str, *names: str) -> None:
        menu.addMenu(lazy_menu(title, lambda submenu: self._add(submenu, *names), menu))

    def _extras(self) -> Extras:
        document = self.document
        own: dict[str, Callable[[QMenu], object]] = {
            "File": self._fill_file,
            "Edit": self._fill_edit,
            "Fight": lambda menu: self._add(menu, "foes"),
            "Fight/Dice": partial(add_dice_modes, document=document),
            COMBATANT_MENU: self._fill_offers,
            "Map/Tools": self._fill_map_tools,
            "View": self._fill_view,
            "Help": lambda menu: self._add(menu, "manual", "sheet", "errors", "about"),
        }
        return own | {
            path: partial(fill, document=document) for path, fill in widgets_for(document).menu_extras.items()
        }

    def _fill(self, name: str, menu: QMenu) -> None:
        add_commands(menu, self.document, name, self.document.selection, self._extras())
        if name in _AT_THE_FOOT:
            menu.addSeparator()
            self._add(menu, *_AT_THE_FOOT[name])

    def _fill_offers(self, menu: QMenu) -> None:
        document, ids = self.document, self.document.selection
        menu.addMenu(lazy_menu("New combatant", lambda submenu: self.window.editors.fill_new(submenu), menu))
        self._add(menu, "edit")
        if offers := document.system.offers(document.fight, ids[0]) if len(ids) == 1 else ():
            fill = partial(add_offers, document=document, offers=offers)
            menu.addMenu(lazy_menu(literal(document.encounter[ids[0]].name), fill, menu))

    def _fill_map_tools(self, menu: QMenu) -> None:
        mapped = self.document.encounter.board is not None
        menu.addActions([each for each in self.window.map.actions_for_menu() if mapped or each.isEnabled()])

    def _fill_edit(self, menu: QMenu) -> None:
        self._add(menu, "undo", "redo")
        self._submenu(menu, "The open card", "back", "cancel", "roll")
        self._add(menu, "command")
        self._add(menu, *["own rules"] * bool(widgets_for(self.document).own_rules))

    def _fill_new(self, menu: QMenu) -> None:
        files = self.window.files
        for key, name in SYSTEMS.items():
            keys = self.items["new"].keys[0] if key == self.document.system.key else ""
            add_item(menu, f"New {name} fight", partial(files.new, key), shortcut=keys)
        for key, name in SYSTEMS.items():
            add_item(menu, f"New {name} adventure", partial(files.new_adventure, key))

    def _fill_file(self, menu: QMenu) -> None:
        files = self.window.files

        def recent(submenu: QMenu) -> None:
            for name in files.settings.recent:
                add_item(submenu, f"{Path(name).name}   ({Path(name).parent})", partial(files.open, name))

        self._add(menu, "start")
        menu.addMenu(lazy_menu("New", self._fill_new, menu))
        menu.addMenu(lazy_menu("Recent", recent, menu)).setEnabled(bool(files.settings.recent))
        self._add(menu, "open", "save", "save as", "print")
        menu.addMenu(
            lazy_menu("Import and export", lambda on: on.addActions(self.window.library.actions_for_menu()), menu)
        )

    def _fill_view(self, menu: QMenu) -> None:
        self._add(menu, "adventure", "players", "screen")
        menu.addMenu(lazy_menu("The players’ screen", lambda on: self.window.remote.fill_menu(on), menu))
        menu.addMenu(lazy_menu("Appearance", self._fill_appearance, menu))
        menu.addMenu(lazy_menu("Panels", self._fill_panels, menu))

    def _fill_appearance(self, menu: QMenu) -> None:
        look = self.window.appearance
        for name, text in (("dark", "Dark theme"), ("light", "Light theme"), ("system", "The desktop’s theme")):
            add_item(menu, text, partial(look.set_theme, name), checked=look.settings.theme == name)
        menu.addSeparator()
        self._add(menu, "larger", "smaller", "usual")
        add_item(menu, "Motion on the map", self.window.toggle_motion, checked=look.settings.motion)
        add_item(menu, "Show the odds", self.window.toggle_odds, checked=self.window.card.show_odds)
        ranks = self.window.card.turn.ranks_for_pcs
        add_item(menu, "Suggest actions for PCs", self.window.toggle_ranking, checked=ranks)
        live = self.window.keeps_live_figure
        add_item(
            menu, "Keep the forecast in the top bar", partial(self.window.keep_live_figure, not live), checked=live
        )

    def _fill_panels(self, menu: QMenu) -> None:
        window = self.window
        menu.addActions([dock.toggleViewAction() for dock in window.docks])
        self._add(menu, "reset")
        self._add(menu, "order", "quick", "card", "library")

    def _show_about(self) -> None:
        from tracker.ui.help import About

        About(self.window).show()

    def _show_sheet(self) -> None:
        from tracker.ui.help import CommandSheet

        keys = [(item.text.rstrip("…"), item.keys[0]) for item in self.items.values() if item.keys]
        for action in self.window.map.actions_for_menu():
            if not action.shortcut().isEmpty():
                keys.append((action.iconText(), action.shortcut().toString()))
        CommandSheet(self.document, keys, self.window).show()
