"""New, Open and Save, and the recovery of fights that were never saved."""

import re
import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from tracker.engine.answerers import by_dice_mode
from tracker.engine.errors import BadInput
from tracker.files.carried_rules import new_fight_with_usual_rules
from tracker.files.encounters import (
    ADVENTURE_SUFFIX,
    SUFFIX,
    Opened,
    Stamp,
    doubt_about,
    open_encounter,
    save_encounter,
)
from tracker.files.errors import ChangedElsewhere, Senseless
from tracker.files.recovery import Abandoned, Recovery, abandoned_fights
from tracker.files.settings import Settings, save_settings
from tracker.files.snapshot import all_images
from tracker.ui.change import Change
from tracker.ui.document import Document
from tracker.ui.notices import Notices
from tracker.ui.prompts.fields import FieldBox

if TYPE_CHECKING:
    from PySide6.QtWidgets import QMessageBox

FILTER = f"Encounters and adventures (*{SUFFIX} *{ADVENTURE_SUFFIX});;All files (*)"
_SAVE_AS = "Save As…"


def take_in_typing(window: QWidget) -> None:
    """A shortcut or a closing window moves no focus, so a field would not hand in its text by itself."""
    from tracker.ui.in_place_editor import InPlaceEditor

    for fields in window.findChildren(FieldBox):
        fields.commit()
    for editor in window.findChildren(InPlaceEditor):
        editor.commit()


class FightFiles(QObject):
    opened = Signal()
    """A file, an example or a new fight is in the window."""

    def __init__(self, document: Document, settings: Settings, notices: Notices, window: QWidget) -> None:
        super().__init__(window)
        self.document, self.settings, self.notices, self.window = document, settings, notices, window
        self.recovery = Recovery()
        self.stamp: Stamp | None = None
        self.second_window: QWidget | None = None
        self._recording = False
        self._offered: list[Abandoned] = []
        document.changed.connect(self._record)
        document.changed.connect(self._note_rules)

    def _record(self) -> None:
        self._recording |= self.document.modified
        if self._recording and (problem := self.recovery.record(self.document.controller, self.stamp)):
            self.notices.lasting(problem)

    def _drop_recovery(self) -> None:
        self.recovery.discard()
        self._recording = False

    def new(self, system: str = "") -> None:
        """Of the open fight's rule system, unless another is named. The table's optional rules come along."""
        now = self.document.encounter
        if self._may_close_fight():
            self.show(Opened(new_fight_with_usual_rules(system or now.system, self.settings, now), []))

    def new_adventure(self, system: str = "") -> None:
        """The card asks for its name."""
        from tracker.engine.scenes import name_adventure, rename_scene

        before = self.document.controller
        self.new(system)
        if self.document.controller is not before:
            self.document.do(name_adventure("New adventure"), rename_scene(0, "Scene 1"))
            self.opened.emit()
            self.document.do(name_adventure.partly())

    def _note_rules(self, change: Change) -> None:
        """Remember the optional rules that the GM chooses. Opening a fight chooses none."""
        now = self.document.encounter
        if change.switches and not change.replaced:
            self.settings.switches[now.system] = sorted(now.switches)
            self.keep_settings()

    def choose_and_open(self) -> None:
        from PySide6.QtWidgets import QFileDialog

        if chosen := QFileDialog.getOpenFileName(self.window, "Open a fight", self.settings.folder, FILTER)[0]:
            self.open(chosen)

    def open(self, source: str, anyway: bool = False) -> bool:
        """A file that cannot be read leaves the open fight untouched."""
        try:
            opened, stamp = open_encounter(source, by_dice_mode, anyway), self.stamp
            if not self._may_close_fight():
                return False
            if self.stamp != stamp:  # It has just been saved, perhaps to this very file.
                opened = open_encounter(source, by_dice_mode, anyway)
        except BadInput as error:
            self.refuse(source, error)
            return False
        self.show(opened)
        return True

    def refuse(self, source: str, error: BadInput) -> None:
        insist = [("Open it anyway", partial(self.open, source, True))] if isinstance(error, Senseless) else []
        self.notices.lasting(str(error), *insist)

    def take_over(self, opened: Opened) -> None:
        """Open a fight that has no file yet, such as a prepared one from the library."""
        if self._may_close_fight():
            self.show(opened, modified=True)

    def show(self, opened: Opened, modified: bool = False) -> None:
        self.stamp = opened.stamp
        self.recovery.in_file = ()
        self.notices.withdraw(_SAVE_AS)
        self.document.replace(opened.controller, opened.path, modified)
        self.introduce(opened)

    def introduce(self, opened: Opened) -> None:
        """Take note of a fight that is now in the window."""
        self.stamp = opened.stamp
        self.recovery.in_file = () if self.document.modified else set(all_images(self.document.encounter))
        for notice in opened.notices:
            self.notices.lasting(notice)
        if opened.stamp:
            self._remember(Path(opened.stamp.path))
        self.opened.emit()

    def _take_in_typing(self) -> None:
        for window in filter(None, (self.second_window, self.window)):
            take_in_typing(window)

    def save(self) -> bool:
        path = self.document.path
        has_outgrown = path and path.suffix == SUFFIX and self.document.encounter.adventure
        return self._write(path, self.stamp) if path and path.suffix != ".bak" and not has_outgrown else self.save_as()

    def save_as(self) -> bool:
        adventure = self.document.encounter.adventure
        suffix, kind = (ADVENTURE_SUFFIX, "adventure") if adventure else (SUFFIX, "encounter")
        title = (adventure or self.document.encounter).title
        path = self.choose_path(f"Save the {kind}", title, {suffix: f"{kind.capitalize()}s"})
        return path is not None and self._write(path, None)

    def choose_path(self, caption: str, title: str, kinds: dict[str, str]) -> Path | None:
        from tracker.ui.save_dialog import choose_save_path

        self._take_in_typing()
        name = " ".join(re.sub(r"[^\w'’ -]+", " ", title).split())[:60] or "Fight"
        start = Path(self.settings.folder or Path.home(), name + next(iter(kinds)))
        return choose_save_path(self.window, caption, start, kinds)

    def _write(self, path: Path, known: Stamp | None) -> bool:
        self._take_in_typing()
        self.notices.withdraw(_SAVE_AS)
        try:
            self.stamp = save_encounter(path, self.document.controller, known)
        except BadInput as error:
            overwrite = [("Overwrite", partial(self._write, path, None))] if isinstance(error, ChangedElsewhere) else []
            self.notices.lasting(f"{error} The fight is still open.", (_SAVE_AS, self.save_as), *overwrite)
            return False
        self._drop_recovery()
        self.recovery.in_file = set(all_images(self.document.encounter))
        self.document.mark_saved(path)
        self._remember(path)
        QTimer.singleShot(0, self, self._warn_if_senseless)
        return True

    def _warn_if_senseless(self) -> None:
        if doubt := doubt_about(self.document.controller):
            self.notices.lasting(f"The fight is saved, but {doubt}. Until that is mended, it takes “Open it anyway”.")

    def _may_close_fight(self) -> bool:
        """Ask before unsaved changes are lost. False if the GM wants to stay, or the save failed."""
        from PySide6.QtWidgets import QMessageBox

        self._take_in_typing()
        if self.document.modified:
            buttons = QMessageBox.StandardButton
            now = self.document.encounter
            text = f"“{(now.adventure or now).title}” has changes that are not saved."
            answer = self._ask(text, buttons.Save | buttons.Discard | buttons.Cancel)
            if answer != buttons.Discard and not (answer == buttons.Save and self.save()):
                return False
        self._drop_recovery()
        return True

    def _ask(self, text: str, buttons: "QMessageBox.StandardButton") -> "QMessageBox.StandardButton":
        from PySide6.QtWidgets import QMessageBox

        box = QMessageBox(QMessageBox.Icon.Question, "Combat Tracker", "", buttons, self.window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(text)
        answer = QMessageBox.StandardButton(box.exec())
        box.deleteLater()
        return answer

    def _remember(self, path: Path) -> None:
        self.settings.remember(path)
        self.keep_settings()

    def keep_settings(self) -> None:
        try:
            save_settings(self.settings)
        except BadInput as error:
            self.notices.lasting(str(error))

    def offer_recovery(self) -> None:
        self._offered, problems = abandoned_fights(by_dice_mode)
        for problem in problems:
            self.notices.lasting(problem)
        for fight in self._offered:
            self._offer(fight)

    def _offer(self, fight: Abandoned) -> None:
        when, number = time.strftime("%d %B, %H:%M:%S", time.localtime(fight.time)), self._offered.index(fight) + 1
        which = f" ({number} of {len(self._offered)})" if len(self._offered) > 1 else ""
        self.notices.lasting(
            f"“{fight.title}” was not saved when the program stopped on {when}{which}.",
            ("Recover", partial(self._recover, fight)),
            ("Discard", partial(self._discard, fight)),
        )

    def _recover(self, fight: Abandoned) -> None:
        if self._may_close_fight():
            self._offered.remove(fight)
            self.show(self.recovery.adopt(fight), modified=True)
        else:
            self._offer(fight)

    def _discard(self, fight: Abandoned) -> None:
        self._offered.remove(fight)
        fight.discard()

    def close(self) -> bool:
        if not self._may_close_fight():
            return False
        self.release()
        return True

    def release(self) -> None:
        """Let go of the recovery data. What has not been saved or discarded is offered at the next launch."""
        for fight in self._offered:
            fight.leave()
        self._offered = []
        self.recovery.close()
