"""A foe from a role, a strength and an era."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QDialog, QFormLayout, QLineEdit, QSpinBox

from tracker.engine.roster import checked_name
from tracker.files.foes import STRENGTHS, foe_rows, make_foe
from tracker.files.importers.system_files import files_for
from tracker.files.library import add_command
from tracker.files.library_format import Record
from tracker.ui.controls import Button, column, fit_screen, row
from tracker.ui.library.browser import LibraryBrowser
from tracker.ui.library.preview import SheetText
from tracker.ui.plain_text import label
from tracker.ui.theme import scaled


class FoeMaker(QDialog):
    """It is not modal, and keeps its choices for the next foe."""

    def __init__(self, panel: LibraryBrowser) -> None:
        super().__init__(panel)
        self.setWindowTitle("Make a foe")
        self.panel, self.library, self._form = panel, panel.library, QFormLayout()
        rows = foe_rows(self.library.system.key)
        self._groups = (
            self._choice("Role", list(rows.roles), next(iter(rows.roles))),
            self._choice("Strength", list(STRENGTHS), "average"),
            self._choice("Era", rows.eras, rows.eras[0]),
        )
        self.name, self.count, self.text = QLineEdit(), QSpinBox(minimum=1, maximum=200), SheetText()
        self.name.setAccessibleName("Name")
        self.count.setAccessibleName("How many")
        self._form.addRow("Name", row(self.name, label("How many"), self.count))
        self.join = Button("Add to the fight", self._add, "primary")
        self.join.setDefault(True)
        hint = label("Adjust it afterwards on its sheet.", "muted")
        foot = row(hint, None, Button("Save to the library", self._save), self.join)
        self.setLayout(column(self._form, self.text, foot, gap=10, margins=(14, 12, 14, 12)))
        fit_screen(self, scaled(620), scaled(420))
        self.name.setFocus(Qt.FocusReason.OtherFocusReason)
        self._refresh()

    def _choice(self, title: str, options: Sequence[str], first: str) -> QButtonGroup:
        group = QButtonGroup(self)
        for option in options:
            button = Button(option.capitalize(), self._refresh)
            button.setObjectName(option)
            button.setCheckable(True)
            button.setChecked(option == first)
            group.addButton(button)
        self._form.addRow(title, row(*group.buttons(), None, gap=4))
        return group

    def _refresh(self) -> None:
        chosen = (each.objectName() for group in self._groups for each in group.buttons() if each.isChecked())
        self._record, self.sheet = make_foe(self.library, *chosen)
        self.name.setPlaceholderText(self._record.name)
        self.text.show_lines(files_for(self.library.system.key).describe(self.sheet))

    def _named(self) -> Record:
        return self._record.__replace__(name=checked_name(self.name.text().strip() or self._record.name))

    def _add(self) -> None:
        document = self.panel.document
        with document.reporting():
            first = len(document.encounter.combatants)
            if document.do(add_command(self.library.system, self._named(), self.sheet, self.count.value())):
                document.select(*(who for who in document.encounter.order if who == first))
                self._done()

    def _save(self) -> None:
        with self.panel.document.reporting():
            self.panel.show_new(self.library.keep_new(self._named(), self.sheet))
            self._done()

    def _done(self) -> None:
        self.name.clear()
        self.hide()
