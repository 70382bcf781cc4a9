"""The optional rules: a searchable list of switches, with built-in and own presets."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QDialog, QFileDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from tracker.engine.errors import BadInput
from tracker.engine.hooks import Switch
from tracker.engine.names import folded, listing
from tracker.engine.roster import checked_name
from tracker.engine.rulebook import Preset
from tracker.engine.table import set_switch, set_switches
from tracker.files import presets
from tracker.files.presets import OWN_PRESETS, OwnPreset
from tracker.systems import system_for
from tracker.ui import theme
from tracker.ui.change import Change
from tracker.ui.controls import Button, LineEntry, column, fit_screen, row, set_role
from tracker.ui.document import Document
from tracker.ui.plain_text import label, tooltip
from tracker.ui.save_dialog import choose_save_path

_FILTER = f"Rule presets (*{presets.SUFFIX});;All files (*)"


class RulesPanel(QDialog):
    """Not modal: each tick is a command like any other, and can be undone."""

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.document = document
        self.items: dict[str, QTreeWidgetItem] = {}
        self.groups: dict[str, QTreeWidgetItem] = {}
        self.own: list[OwnPreset] = []
        self.setWindowTitle("Rules")
        fit_screen(self, theme.scaled(1160), theme.scaled(580))
        self.search = LineEntry("Search the rules", "Search by name, effect or page")
        self.preset, self.tree, self.status = QComboBox(), QTreeWidget(), label(wrap=True)
        self.preset.setAccessibleName("Preset")
        self.preset.setMinimumWidth(theme.scaled(200))
        self.tree.setAccessibleName("Optional rules")
        self.tree.setHeaderLabels(["Rule", "Page", "What it changes"])
        self.tree.setColumnWidth(0, theme.scaled(290))
        self.tree.setColumnWidth(1, theme.scaled(84))
        self.tree.header().setSectionResizeMode(2, QHeaderView.ResizeMode.Stretch)
        self.status.setMinimumHeight(theme.scaled(36))
        self.name = LineEntry("Name for a preset", "Name these rules to keep them as a preset")
        self.save_button = Button("Save preset", lambda: self._try(self._save))
        self.delete_button = Button("Delete", lambda: self._try(self._delete), tip="Delete the chosen own preset")
        self.export_button = Button("Export…", lambda: self._try(self._export), tip="Write these rules to a file")
        self.import_button = Button("Import…", self._choose_import)
        buttons = (self.save_button, self.delete_button, self.export_button, self.import_button)
        top = row(self.search, label("Preset", "muted"), self.preset)
        self.setLayout(column(top, self.tree, self.status, row(self.name, *buttons), margins=(12, 12, 12, 12)))
        self.search.textChanged.connect(self._filter)
        self.name.entered.connect(self.save_button.click)
        self.preset.activated.connect(lambda at: self._try(lambda: self._use(at)))
        self.tree.itemChanged.connect(self._ticked)
        self.tree.currentItemChanged.connect(self._explain)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(document.undo)
        QShortcut(QKeySequence.StandardKey.Redo, self).activated.connect(document.redo)
        document.replaced.connect(self._build)
        document.changed.connect(self._follow)
        self._build()

    @property
    def _switches(self) -> dict[str, Switch]:
        return self.document.system.rulebook.switches

    def _build(self) -> None:
        self.items, self.groups = {}, {}
        self.tree.clear()
        for switch in self._switches.values():
            if switch.group not in self.groups:
                self.groups[switch.group] = group = QTreeWidgetItem(self.tree, [switch.group])
                group.setFont(0, theme.font(bold=True))
                group.setFlags(Qt.ItemFlag.ItemIsEnabled)
                group.setFirstColumnSpanned(True)
            item = QTreeWidgetItem(self.groups[switch.group], [switch.label, switch.page, switch.summary])
            item.setData(0, Qt.ItemDataRole.UserRole, switch.id)
            self.items[switch.id] = item
        self.tree.expandAll()
        self._filter()
        self._try(self._load_presets)

    def _load_presets(self) -> None:
        self.own = []
        try:
            self.own = [each for each in OWN_PRESETS.own() if each.system == self.document.system.key]
        finally:
            self.preset.clear()
            self.preset.addItems(["Custom", *(each.name for each in self._presets())])

    def _presets(self) -> list[Preset]:
        own = [Preset(each.name, frozenset(each.switches)) for each in self.own]
        return [*self.document.system.rulebook.all(Preset), *own]

    def _chosen_own(self) -> OwnPreset | None:
        at = self.preset.currentIndex() - (self.preset.count() - len(self.own))
        return self.own[at] if at >= 0 else None

    def _follow(self, change: Change) -> None:
        if change.switches:
            self._refresh()

    def _refresh(self) -> None:
        on = self.document.encounter.switches
        self.tree.blockSignals(True)
        for key, item in self.items.items():
            clash = "" if key in on else self._clash(key)
            item.setCheckState(0, Qt.CheckState.Checked if key in on else Qt.CheckState.Unchecked)
            item.setText(2, clash or self._switches[key].summary)
            item.setToolTip(2, tooltip(self._switches[key].summary, clash))
            item.setToolTip(0, tooltip(key))
            for at in range(item.columnCount()):
                item.setData(at, Qt.ItemDataRole.ForegroundRole, theme.colours().muted if clash else None)
        for name, group in self.groups.items():
            count = sum(self._switches[key].group == name for key in on & self.items.keys())
            group.setText(0, f"{name} · {count} of {group.childCount()} on" if count else name)
        self.tree.blockSignals(False)
        matching = [at for at, each in enumerate(self._presets(), 1) if each.switches == on]
        if self.preset.currentIndex() not in matching:
            self.preset.setCurrentIndex(matching[-1] if matching else 0)
        self.delete_button.setEnabled(self._chosen_own() is not None)

    def _clash(self, key: str) -> str:
        return self.document.system.rulebook.clash(self.document.encounter.switches | {key})

    def _filter(self) -> None:
        words, groups = folded(self.search.text()).split(), dict[QTreeWidgetItem, bool]()
        for key, item in self.items.items():
            switch, group = self._switches[key], item.parent()
            text = folded(f"{switch.id} {switch.label} {switch.summary} {switch.page} {switch.group}")
            item.setHidden(not all(word in text for word in words))
            if group:
                groups[group] = groups.get(group, True) and item.isHidden()
        for group, empty in groups.items():
            group.setHidden(empty)

    def _explain(self, item: QTreeWidgetItem | None) -> None:
        if switch := item and self._switches.get(item.data(0, Qt.ItemDataRole.UserRole)):
            self._say(f"{switch.label}: {switch.summary} {switch.reading} {self._clash(switch.id)}")

    def _say(self, text: str, role: str = "muted") -> None:
        self.status.setText(text)
        set_role(self.status, role)

    def _ticked(self, item: QTreeWidgetItem) -> None:
        key = item.data(0, Qt.ItemDataRole.UserRole)
        if key in self.items:
            self._try(lambda: self._switch(key, item.checkState(0) == Qt.CheckState.Checked))

    def _switch(self, key: str, on: bool) -> None:
        if on and (clash := self._clash(key)):
            raise BadInput(clash)
        self.document.do(set_switch(key, on))

    def _try(self, step: Callable[[], None]) -> None:
        try:
            step()
        except BadInput as error:
            self._say(str(error), "problem")
        self._refresh()

    def _use(self, at: int) -> None:
        if at:
            wanted = self._presets()[at - 1].switches
            known = wanted & self._switches.keys()
            if clash := self.document.system.rulebook.clash(frozenset(known)):
                raise BadInput(clash)
            self.document.do(set_switches(tuple(sorted(known))))
            unknown = listing(sorted(wanted - known))
            self._say(unknown and f"Left out, because this version has no such rule: {unknown}.", "problem")
            self._show_first_of(known)

    def _show_first_of(self, keys: frozenset[str]) -> None:
        if group := next((self.groups[self._switches[key].group] for key in self.items if key in keys), None):
            self.tree.scrollToItem(group, QTreeWidget.ScrollHint.PositionAtTop)

    def _current(self, name: str) -> OwnPreset:
        return OwnPreset(checked_name(name), self.document.system.key, tuple(sorted(self.document.encounter.switches)))

    def _save(self) -> None:
        preset = self._current(self.name.text())
        if any(folded(each.name) == folded(preset.name) for each in self.document.system.rulebook.all(Preset)):
            raise BadInput(f"“{preset.name}” is a built-in preset. Choose another name.")
        OWN_PRESETS.keep(preset)
        self._load_presets()
        self.name.clear()
        self._say(f"Saved the preset “{preset.name}”.")

    def _delete(self) -> None:
        if preset := self._chosen_own():
            OWN_PRESETS.forget(preset)
            self._load_presets()
            self.name.setText(preset.name)
            self._say(f"Deleted “{preset.name}”. Its rules are still on, and Save preset brings it back.")

    def _export(self) -> None:
        start = Path(f"rules{presets.SUFFIX}")
        if path := choose_save_path(self, "Export these rules", start, {presets.SUFFIX: "Presets"}):
            own = self._chosen_own()
            OWN_PRESETS.write(path, [own or self._current(self.name.text().strip() or path.stem)])
            self._say(f"Wrote {path}.")

    def _choose_import(self) -> None:
        if chosen := QFileDialog.getOpenFileName(self, "Import presets", "", _FILTER)[0]:
            self.import_file(Path(chosen))

    def import_file(self, path: Path) -> None:
        def keep() -> None:
            found = OWN_PRESETS.read(path)
            systems = [system_for(each.system) for each in found]
            OWN_PRESETS.keep(*found)
            self._load_presets()
            names = listing([f"“{each.name}”" for each in found])
            others = sorted({each.name for each in systems if each.key != self.document.system.key})
            hint = "Pick a preset above to play by it."
            if others:
                hint = f"Presets for {listing(others)} are listed in a fight of that system."
            self._say(f"Imported {names}. {hint}" if found else f"{path} holds no preset.")

        self._try(keep)
