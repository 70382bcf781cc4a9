"""Real sheets in the editor. They are not part of the project."""

import pytest

from tests.engine.editing.test_any_form import assert_each_cell_takes_its_own_text, editing
from tests.files.gurps.test_samples import SAMPLES, SUPPORTED
from tracker.files.importers.detect import import_file
from tracker.files.library import Library
from tracker.ui.document import Document
from tracker.ui.editor.window import SheetEditorWindow


@pytest.mark.parametrize("name", SUPPORTED)
def test_opening_and_closing_changes_nothing(name, qtbot):
    at = editing("gurps", import_file(SAMPLES / name).characters[0].sheet)
    before, document = at.controller.encounter, Document(at.controller)
    window = SheetEditorWindow(document, 0, Library(document.system))
    window.refresh()
    window.block.rewrite()
    window.show()
    for _ in range(30):
        window.focusNextChild()
    assert window.close() and document.encounter is before
    assert_each_cell_takes_its_own_text(at)
    text = at.editor.write("Subject", at.sheet)
    assert (
        at.editor.retyped(at.sheet, text, text.replace("; IQ ", "; IQ 1", 1)).sheet.__replace__(iq=at.sheet.iq)
        == at.sheet
    )
