"""The window promises only what will happen."""

import re

import pytest
from PySide6.QtWidgets import QMenu, QWidget

from tests.scifi20.rules.plot.test_thrust import flight
from tracker.scifi20.rules.vessels.postings import crew_vessel
from tracker.systems import system_for
from tracker.ui.document import Document
from tracker.ui.forecast.window import ForecastWindow
from tracker.ui.menus import add_commands
from tracker.ui.prompts.guidance import next_step
from tracker.ui.turn_order.model import TurnOrderModel


def marked_next(document):
    model = TurnOrderModel(document)
    model.refresh()
    return document.encounter[model.next].name


def test_next_passes_over_a_squadrons_other_ships(qapp):
    assert marked_next(Document(flight().controller)) == "Bee"


@pytest.mark.parametrize("lines", ["Bo is unaware\nnext", "next\nBo mounts Cy\nCy is prone", "Cy mounts Bo\nnext"])
def test_next_marks_whoever_then_acts(make_document, lines):
    people = "".join(f"add {name}\ninitiative {name} {9 - at}\n" for at, name in enumerate(("Al", "Bo", "Cy", "Di")))
    document = make_document(people, automatic=True, system="scifi20")
    for line in lines.splitlines():
        document.run_line(line)
        if document.controller.question:
            document.run_line("choose anyway")
    for _ in range(6):
        promised = marked_next(document)
        document.run_line("next")
        assert document.encounter[document.encounter.active].name == promised


@pytest.mark.parametrize("system", ["gurps", "scifi20"])
def test_the_empty_fight_suggests_a_line_that_works(make_document, system):
    line = re.search("“(.*)”", next_step(make_document(system=system), None).text)[1]
    assert line == system_for(system).first_line
    assert len(make_document(line, system=system).encounter.order) == 1


def test_only_people_are_offered_as_passengers_and_only_vessels_to_carry_them(make_document):
    document = make_document("add Kite: ship; SI 100\nadd Ann", system="scifi20")
    for known, offered in (({"vessel": 0}, ["Ann"]), ({"who": (1,)}, ["Kite"])):
        document.do(crew_vessel.partly(**known))
        assert [option.key for option in document.controller.question.fields[0].options] == offered
        document.run_line("choose cancel")
    for who in (0, 1):
        menu = QMenu()
        add_commands(menu, document, "Combatant/Vessel", (who,))
        assert any(action.text().startswith("Put aboard") for action in menu.actions()) == (who == 1)


def test_a_refused_forecast_shows_nothing_of_the_last(make_document):
    document = make_document("add Ann: Club 1d6\nAnn is a PC\nadd Bo: Club 1d6", system="scifi20")
    parent = QWidget()
    window = ForecastWindow(document, parent)
    window.runs.setValue(1)
    window.start()
    window.progress.setValue(1)
    document.run_line("remove Bo")
    window.start()
    assert "two sides" in window.status.text()
    assert (window.progress.text(), window.progress.isHidden(), window.results.isHidden()) == ("", True, True)
