import os

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from random import Random

import pytest

from tracker.engine.answerers import by_dice_mode, nobody
from tracker.engine.controller import Controller
from tracker.engine.lines import run_script
from tracker.ui import theme
from tracker.ui.document import Document


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    theme.apply_theme()


@pytest.fixture
def make_document(qapp):
    """A Document on a new fight after some script lines. With `automatic`, NPCs then roll as in the window."""

    def make(script="", automatic=False, system="gurps", seed=1):
        from tracker.systems import system_for

        rules = system_for(system)
        controller = Controller(rules, rules.new_encounter(), random=Random(seed))
        run_script(controller, script)
        controller.answerer = by_dice_mode if automatic else nobody
        return Document(controller)

    return make
