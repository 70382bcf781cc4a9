"""What the window does with an adventure's scenes, from the page, the top bar or the File menu."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QMenu

from tracker.engine import scenes
from tracker.engine.adventure import adventure_of, as_prepared, scene_names, scene_state, time_text
from tracker.engine.commands import Command
from tracker.engine.controller import Controller
from tracker.engine.errors import BadInput
from tracker.engine.journal import journal
from tracker.engine.log import Entry
from tracker.engine.party import living_party, place_of_entry
from tracker.files.encounters import ADVENTURE_SUFFIX, SUFFIX, is_encounter, open_encounter, save_encounter
from tracker.ui.fight_files import FILTER, FightFiles
from tracker.ui.map.map_files import is_map_file
from tracker.ui.menus import add_item, lazy_menu
from tracker.ui.plain_text import literal
from tracker.ui.top_bar import PAGE_KEY

if TYPE_CHECKING:
    from tracker.files.library_import import LibraryImport


class AdventureActions(QObject):
    page_wanted = Signal()
    map_wanted = Signal()
    library_wanted = Signal()
    preparation_wanted = Signal(int)

    def __init__(self, files: FightFiles) -> None:
        super().__init__(files)
        self.files, self.document = files, files.document

    def show(self) -> None:
        """A lone encounter becomes an adventure."""
        encounter = self.document.encounter
        if encounter.adventure or self.document.do(scenes.name_adventure(encounter.title)):
            self.page_wanted.emit()

    def play(self, number: int) -> None:
        if number == adventure_of(self.document.encounter).current or self.document.do(scenes.go_to(number)):
            self.map_wanted.emit()

    def _watch(self, number: int) -> None:
        if self.document.do(scenes.play_scene(number)):
            self.map_wanted.emit()

    def prepare(self, number: int) -> None:
        """In a window of its own, unless it is the scene in play."""
        if number == adventure_of(self.document.encounter).current:
            self.map_wanted.emit()
        else:
            self.preparation_wanted.emit(number)

    def fill_menu(self, menu: QMenu) -> None:
        document, adventure = self.document, self.document.encounter.adventure
        text = "Scenes, party and journal" if adventure else "Make it an adventure"
        add_item(menu, text, self.show, shortcut=PAGE_KEY)
        menu.addSeparator()
        for number, name in enumerate(scene_names(document.encounter)):
            name += " (in play)" * (number == adventure_of(document.encounter).current)
            menu.addMenu(lazy_menu(literal(name), partial(self.fill_scene_menu, number=number, in_full=True), menu))
        menu.addSeparator()
        self.fill_new_scene_menu(menu)

    def fill_new_scene_menu(self, menu: QMenu) -> None:
        add_item(menu, "New scene…", partial(self.document.do, scenes.new_scene.partly()))
        add_item(menu, "Add saved fights as scenes…", self.choose_fights)

    def fill_scene_menu(self, menu: QMenu, number: int, in_full: bool = False) -> None:
        document, adventure = self.document, adventure_of(self.document.encounter)

        def order(text: str, command: Command) -> None:
            add_item(menu, text, partial(document.do, command))

        def some(submenu: QMenu) -> None:
            for who in living_party(document.fight):
                add_item(submenu, document.fight[who].name, partial(document.do, scenes.send_to((who,), number)))

        if number != adventure.current:
            if in_full:
                add_item(menu, "Go there with the party", partial(self.play, number))
                add_item(menu, "Prepare", partial(self.prepare, number))
            menu.addMenu(lazy_menu("Send there alone", some, menu)).setEnabled(bool(living_party(document.fight)))
            add_item(menu, "Play it, and move nobody", partial(self._watch, number), "For the rest of a split party")
        else:
            order("Keep it as prepared, as it now stands", scenes.keep_as_prepared())
        order("Reset to how it was prepared", scenes.reset_scene(number))
        menu.addSeparator()
        order("Rename…", scenes.rename_scene.partly(scene=number))
        if number:
            order("Move up", scenes.move_scene(number, number - 1))
        if number < len(adventure.scenes) - 1:
            order("Move down", scenes.move_scene(number + 1, number))
        order("Remove", scenes.remove_scene(number))
        menu.addSeparator()
        add_item(menu, "Export as an encounter…", partial(self.export_scene, number))
        add_item(menu, "Print…", partial(self.print_scene, number))

    def choose_fights(self) -> None:
        folder = self.files.settings.folder
        self.add_fights(QFileDialog.getOpenFileNames(self.files.window, "Add fights as scenes", folder, FILTER)[0])

    def add_fights(self, sources: Sequence[str | Path]) -> None:
        """Of an adventure, each scene as it was prepared. Nothing is added unless all can be read."""
        with self.document.reporting():
            commands: list[Command] = []
            for source in sources:
                fight = open_encounter(source).controller.encounter
                if fight.system != self.document.system.key:
                    raise BadInput(f"{Path(source).name} plays by other rules than this adventure.")
                states = [fight]
                if adventure := fight.adventure:
                    states = [each.prepared for each in adventure.scenes]
                    if not adventure.scenes[adventure.current].is_set:
                        states[adventure.current] = as_prepared(fight)
                commands += [scenes.add_scene(scenes.as_argument(each)) for each in states]
            if commands and self.document.do(*commands):
                self.show()

    def take_files(self, paths: Sequence[Path]) -> None:
        """Fights become scenes, and characters PCs. An adventure is opened."""
        if opened := next((each for each in paths if each.suffix.lower() == ADVENTURE_SUFFIX), None):
            self.files.open(str(opened))
        elif any(map(is_map_file, paths)):
            self.document.notify("A map belongs to a scene: press Prepare, and drop it there.")
        else:
            self.add_fights([each for each in paths if is_encounter(each)])
            self.import_pcs([each for each in paths if not is_encounter(each)])

    def choose_pc_files(self) -> None:
        chosen = QFileDialog.getOpenFileNames(self.files.window, "Add player characters", self.files.settings.folder)[0]
        self.import_pcs([Path(name) for name in chosen])

    def import_pcs(self, paths: Sequence[Path]) -> None:
        """They go into the library too, as PCs. One who is in the party already is left alone."""
        from tracker.files.library import Library
        from tracker.files.library_import import LibraryImport, files_under, read_one

        if not paths:
            return
        library = Library(self.document.system)
        intake, here = LibraryImport(library), {each.source for each in self.document.encounter.listed()}
        for path in files_under(paths):
            intake.take(path, read_one(path))
        self.add_pcs([library.adding(entry) for entry, _ in intake.characters if entry.record.source_key not in here])
        for _ in intake.making_players({entry for entry, _ in intake.characters if not entry.record.player}):
            pass
        self.files.notices.withdraw("Report")
        text = intake.failures[0] if intake.is_one_failure else intake.summary()
        self.files.notices.lasting(text, ("Report", partial(self._report, intake)))

    def _report(self, intake: "LibraryImport") -> None:
        from tracker.ui.library.importing import ReportWindow

        ReportWindow(intake, self.files.window).show()

    def add_pcs(self, adding: Sequence[Command]) -> None:
        as_pc = {"player": True, "side": "", "place": place_of_entry(self.document.encounter)}
        self.document.do(*(each.__replace__(arguments=each.arguments | as_pc) for each in adding))

    def export_scene(self, number: int) -> None:
        """As it now stands, without the party, and with the table's rules."""
        now = self.document.encounter
        state = as_prepared(now if number == adventure_of(now).current else scene_state(now, number))
        if path := self.files.choose_path("Export the scene", state.title, {SUFFIX: "Encounters"}):
            with self.document.reporting():
                if path.resolve() == self.document.path:
                    raise BadInput(f"{path.name} is the file that is open. Choose another name.")
                save_encounter(path, Controller(self.document.system, state.__replace__(switches=now.switches)))
                self.document.notify(f"Exported {path.name}.")

    def export_journal(self, for_players: bool) -> None:
        from tracker.files.log_export import export_log

        document, entries, day = self.document, [], ""
        title = f"{adventure_of(document.encounter).title}: the {'players’' if for_players else 'GM’s'} journal"
        for line in journal(document.fight, document.system.round_name, for_players):
            before, (day, time) = day, time_text(line.time).split(", ")
            entries += [Entry(day, tone="heading")] * (day != before) + [Entry(f"{time} · {line.text}")]
        if path := self.files.choose_path("Export the journal", title, {".html": "Web pages", ".md": "Markdown"}):
            with document.reporting():
                export_log(path, "The party’s journal" if for_players else title, entries)
                document.notify(f"Exported {path.name}.")

    def print_scene(self, number: int) -> None:
        from tracker.ui.adventure.printing import print_scene

        title = scene_state(self.document.encounter, number).title
        if path := self.files.choose_path("Print the scene to a PDF", title, {".pdf": "PDF files"}):
            print_scene(self.document, number, path, self.files.window)
