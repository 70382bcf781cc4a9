"""The window in which the GM makes, changes, exports and imports rules of their own."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QListWidget, QWidget

from tracker.engine.commands import Command
from tracker.engine.editing.cells import Request, Result, Section
from tracker.engine.editing.completion import NameList
from tracker.engine.errors import BadInput
from tracker.engine.names import folded, listing
from tracker.files.gurps.own_catalogue import OWN_RULES
from tracker.files.library import Library
from tracker.gurps.model.own_rules import OwnRider, OwnRule
from tracker.gurps.rules.campaign.own_rules import checked_rule, drop_own_rule, rules_in, use_own_rule
from tracker.gurps.views.editor.own_rules import RULE_KINDS, checked_change, kind_of, new_rule, rule_form
from tracker.ui import NAME
from tracker.ui.controls import DROP_DOWN, Button, column, fit_screen, holder, row, set_role
from tracker.ui.document import Document
from tracker.ui.editor.cell_widgets import CellWidget
from tracker.ui.editor.form_window import FormWindow
from tracker.ui.editor.names import names_for
from tracker.ui.menus import add_item, context_menu, drop_down
from tracker.ui.plain_text import label
from tracker.ui.save_dialog import choose_save_path
from tracker.ui.theme import scaled

_USUAL = "A rule is kept when you leave it. It wins over ours, and travels with every sheet that has it."
_EMPTY = "Make a trait, spell, item, condition or attack rider with New."


class OwnRulesWindow(FormWindow):
    changed = Signal()

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.document = document
        self.setWindowTitle(f"My own rules – {NAME}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._names = cache(partial(names_for, library=Library(document.system)))
        self.rules: list[OwnRule] = []
        self._kept: list[OwnRule] = []
        self._carried: list[OwnRule] = []
        self._drafts: list[OwnRule] = []
        """Each state of the rule in hand, for Undo. The first is as it was opened."""
        self._undone: list[OwnRule] = []
        self._removed: OwnRule | None = None
        self.list, self.status = QListWidget(), label(role="muted", wrap=True)
        self.list.setAccessibleName("Rules")
        self.list.currentRowChanged.connect(self._turn_to)
        self.new = Button(f"New{DROP_DOWN}", self._offer_kinds)
        self.remove, self.put_back = Button("Delete", self._remove), Button("Put it back", self._put_back)
        self.adopt = Button("Keep for later fights", lambda: self._guarded(partial(self._keep, even_unchanged=True)))
        files = Button("Import…", self._import), Button("Export…", self._export)
        done = Button("Done", self.close, "primary")
        top = row(self.head, self.adopt, self.remove, gap=8)
        top.setStretch(0, 1)
        foot = row(self.status, self.put_back, done, gap=8)
        foot.setStretch(0, 1)
        side = holder(column(row(label("MY RULES", "caption"), None, self.new), self.list, row(*files)))
        side.setFixedWidth(scaled(250))
        self.setLayout(row(side, column(top, self.area, foot, gap=8), gap=12, margins=(14, 12, 14, 12)))
        self.put_back.hide()
        self.other_stops += [done, self.adopt, self.remove, self.put_back, self.new, self.list, *files]
        fit_screen(self, scaled(1000), scaled(640))
        self.move(parent.geometry().center() - self.rect().center())
        document.replaced.connect(self._replaced)

    def _replaced(self) -> None:
        if self.document.system.key != "gurps":
            self.close()

    @property
    def draft(self) -> OwnRule | None:
        return self._drafts[-1] if self._drafts else None

    def names(self, kind: str) -> NameList:
        return self._names(kind)

    def describe(self) -> Sequence[Section]:
        return rule_form(self.draft, self.shown, self.names) if self.draft else ()

    def take(self, *changes: Result) -> None:
        (change,) = changes
        assert self.draft is not None
        others = (each for each in self.rules if each != self._drafts[0])
        if OWN_RULES.identity(change) in map(OWN_RULES.identity, others):
            raise BadInput(f"You already have a {kind_of(change)} “{change.row.name}”: pick it in the list.")
        self._drafts.append(checked_change(self.draft, change))
        self._undone.clear()

    def request(self, request: Request, widget: CellWidget) -> None:
        raise BadInput("That is gear of the library, not a rule. Give the rule a name of its own.")

    def step_in_history(self, back: bool) -> None:
        if back and len(self._drafts) > 1:
            self._undone.append(self._drafts.pop())
        elif not back and self._undone:
            self._drafts.append(self._undone.pop())
        self.refresh()

    def warn(self, text: str, role: str = "problem") -> None:
        self.status.setText(text)
        set_role(self.status, role)

    def _guarded(self, step: Callable[[], object]) -> bool:
        try:
            step()
        except BadInput as error:
            self.warn(str(error))
            return False
        return True

    def open_rule(self, kind: str = "", name: str = "") -> None:
        """The GM's rule of that name, or else a new one. With no kind, the first of the list."""
        if not self._leave():
            return
        self._list()
        known = (
            each for each in self.rules if not kind or (kind_of(each), folded(each.row.name)) == (kind, folded(name))
        )
        self._open(next(known, None) or (new_rule(kind, name, self.names) if kind else None))
        if first := self.cell("name" if not name else "figures.more" if kind == "rider" else "row.features.add"):
            self.go_to(first.widget)

    def _list(self) -> None:
        """The catalogue's rules, and then those that only came with this fight."""
        self._kept = []
        is_read = self._guarded(lambda: self._kept.extend(OWN_RULES.own()))
        self._carried = rules_in(self.document.encounter) if self.document.system.key == "gurps" else []
        known = set(map(OWN_RULES.identity, self._kept))
        self.rules = sorted(self._kept, key=lambda each: folded(each.row.name))
        self.rules += [each for each in self._carried if OWN_RULES.identity(each) not in known]
        self.list.blockSignals(True)
        self.list.clear()
        self.list.addItems(
            [f"{each.row.name} · {kind_of(each)}{' · this fight’s' * (each not in self._kept)}" for each in self.rules]
        )
        self.list.blockSignals(False)
        if is_read:
            self.warn(_USUAL if self.rules or self.draft else _EMPTY, "muted")

    def _open(self, rule: OwnRule | None) -> None:
        self._drafts, self._undone, self.shown = [], [], {}
        self.refresh()
        self._drafts = [rule] if rule else []
        self.list.blockSignals(True)
        self.list.setCurrentRow(self.rules.index(rule) if rule in self.rules else -1)
        self.list.blockSignals(False)
        self.remove.setVisible(rule is not None)
        is_idle = rule in self._kept and rule not in self._carried and not isinstance(rule, OwnRider)
        self.adopt.show_text("Use in this fight" if is_idle else "Keep for later fights")
        self.adopt.setVisible(is_idle or (rule in self.rules and rule not in self._kept))
        if rule and self.status.text() == _EMPTY:
            self.warn(_USUAL, "muted")
        self.refresh()

    def _turn_to(self, at: int) -> None:
        wanted = self.rules[at] if at >= 0 else None
        self._open(wanted) if self._leave() else self._open_again()

    def _open_again(self) -> None:
        self.list.blockSignals(True)
        self.list.setCurrentRow(self.rules.index(self._drafts[0]) if self._drafts[0] in self.rules else -1)
        self.list.blockSignals(False)

    def _play(self, *commands: Command) -> None:
        if self.document.system.key == "gurps":
            self.document.do_or_raise(*commands)
        self._names.cache_clear()
        self.changed.emit()

    def _keep(self, even_unchanged: bool = False) -> None:
        if self.draft is None or (self.draft == self._drafts[0] and not even_unchanged):
            return
        if not self.draft.row.name:
            raise BadInput("Give the rule a name, or delete it.")
        was, rule = self._drafts[0], checked_rule(self.draft)
        is_renamed = was in self.rules and OWN_RULES.identity(was) != OWN_RULES.identity(rule)
        OWN_RULES.keep(rule)
        if is_renamed:
            OWN_RULES.forget(was)
        self._drafts = [rule]
        self._play(*[drop_own_rule(was)] * is_renamed, use_own_rule(rule))
        self._list()
        self._open(rule)

    def _leave(self) -> bool:
        return super().may_leave() and self._guarded(self._keep)

    def may_leave(self) -> bool:
        return self._leave()

    def _offer_kinds(self) -> None:
        menu = context_menu(self)
        for kind in RULE_KINDS:
            add_item(menu, "Attack rider" if kind == "rider" else kind.capitalize(), partial(self.open_rule, kind))
        drop_down(menu, self.new)

    def _remove(self) -> None:
        def remove() -> None:
            if was in self.rules:
                OWN_RULES.forget(was)
                self._play(drop_own_rule(was))
            self._list()
            self._open(next(iter(self.rules), None))
            self.warn(f"Deleted {self._removed.row.name if self._removed else ''}.", "strong")
            self.put_back.show()

        was, self._removed = self._drafts[0], self.draft
        self._guarded(remove)

    def _put_back(self) -> None:
        if (rule := self._removed) and self._leave():
            self.put_back.hide()
            self._open(rule)
            self._guarded(partial(self._keep, even_unchanged=True))

    def _export(self) -> None:
        def export(path: Path) -> None:
            OWN_RULES.write(path, self.rules)
            self.warn(f"Exported {listing([each.row.name for each in self.rules], most=4)} to {path.name}.", "strong")

        if not self._leave():
            return
        if not self.rules:
            self.warn("There is no rule to export yet.")
        elif path := choose_save_path(self, "Export my own rules", Path("my.rules"), {".rules": "Rules"}):
            self._guarded(partial(export, path))

    def _import(self) -> None:
        if self._leave() and (
            name := QFileDialog.getOpenFileName(self, "Import rules", "", "Rules (*.rules);;All files (*)")[0]
        ):
            self._guarded(partial(self.import_rules, Path(name)))

    def import_rules(self, path: Path) -> None:
        """A rule of the GM's own is never overwritten."""
        mine = {OWN_RULES.identity(each): each for each in OWN_RULES.own()}
        read = [checked_rule(each) for each in OWN_RULES.read(path)]
        new = [each for each in read if OWN_RULES.identity(each) not in mine]
        clashing = [each.row.name for each in read if mine.get(OWN_RULES.identity(each), each) != each]
        OWN_RULES.keep(*new)
        self._play(*map(use_own_rule, new))
        self._list()
        self._open(next(iter(new or self.rules), None))
        said = f"Imported {listing([each.row.name for each in new], most=4) or 'nothing new'}."
        kept = f" You have another {listing(clashing, most=4)}, which stands: delete it to import the file’s."
        self.warn(said + kept * bool(clashing), "strong")


def show_own_rules(document: Document, parent: QWidget, kind: str, name: str, changed: Callable[[], object]) -> None:
    direct = Qt.FindChildOption.FindDirectChildrenOnly
    window = next((each for each in parent.findChildren(OwnRulesWindow, options=direct) if each.isVisible()), None)
    if window is None:
        window = OwnRulesWindow(document, parent)
        window.changed.connect(changed)
    window.show()
    window.raise_()
    window.activateWindow()
    window.open_rule(kind, name)
