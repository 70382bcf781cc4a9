import multiprocessing
import os

import pytest
from PySide6.QtCore import Qt

from tests.forecast.test_tuning import ONE_TOO_MANY
from tracker.engine.public import public_view
from tracker.engine.roster import duplicate
from tracker.forecast.difficulty import DIFFICULTIES
from tracker.forecast.tuning import Proposal
from tracker.ui.forecast.run_window import RunWindow
from tracker.ui.forecast.window import ForecastWindow

DUEL = "add Ann: Sword (12): 1d+2 cut\nadd Bob: Sword (12): 1d+2 cut\nAnn joins side Heroes"


def shown(qtbot, document, runs):
    window = ForecastWindow(document, None)
    qtbot.addWidget(window)
    window.runs.setValue(runs)
    window.show()
    return window


def test_it_fills_in_can_be_cancelled_and_opens_a_run_to_step_through(qtbot, make_document):
    window = shown(qtbot, make_document(DUEL), 100_000)
    qtbot.waitUntil(lambda: window.progress.value() > 0, timeout=60_000)
    qtbot.mouseClick(window.cancel_button, Qt.MouseButton.LeftButton)
    assert not window.forecast.is_running
    assert not window.grab().isNull()
    document, live = window.document, window.document.encounter
    qtbot.mouseClick(window.open_button, Qt.MouseButton.LeftButton)
    run = window.findChild(RunWindow)
    assert (run.isVisible(), run.document.controller.log) == (True, [])
    assert not run.document.run_line("Ann -5 hp")
    run.step(10_000)
    assert run.document.encounter.round == window.forecast.trials[0].rounds
    assert (document.encounter is live, document.modified) == (True, False)


def test_one_run_gives_no_figure_and_a_jump_through_it_acts_out_only_the_last_turn(qtbot, make_document):
    fight = f"{DUEL}\nmap 4 by 4\nplace Ann at 1,1\nplace Bob at 1,2"
    window = shown(qtbot, make_document(fight), 1)
    qtbot.waitUntil(lambda: not window.watch.is_running, timeout=60_000)
    assert (window.runs.text(), window.figures.isVisible()) == ("1 run", False)
    assert window.headline.text() == "1 run finished. A forecast needs at least 20."
    window.open_run()
    run = window.findChild(RunWindow)
    run.slider.setValue(run.slider.maximum())
    after_the_jump = run.map.words
    run.step(-1)
    run.step(1)
    assert after_the_jump == run.map.words != {}


def test_a_tuning_cannot_be_applied_while_a_question_is_open(qtbot, make_document):
    document = make_document(f"{ONE_TOO_MANY}\nstart\nAnn attacks Rat")
    window, before = shown(qtbot, document, 1), document.encounter
    proposal = Proposal("1 Rat more", (1, 0), (duplicate((1,)),), window.forecast)
    assert window.tune.midway.isVisible()
    window.tune.applied.emit(proposal)
    assert document.encounter is before
    document.cancel()
    assert not window.tune.midway.isVisible()


def test_it_says_why_there_is_nothing_to_forecast(qtbot, make_document):
    assert "two sides" in shown(qtbot, make_document("add Ann"), 5).status.text()


def test_it_stops_and_keeps_its_runs_if_a_worker_is_killed(qtbot, make_document):
    others = set(multiprocessing.active_children())
    window = shown(qtbot, make_document(DUEL), 100_000)
    qtbot.waitUntil(lambda: window.progress.value() > 0, timeout=60_000)
    (set(multiprocessing.active_children()) - others).pop().kill()
    qtbot.waitUntil(window.status.isVisible, timeout=60_000)
    assert "worker processes was ended" in window.status.text()
    assert (window.cancel_button.isEnabled(), window.open_button.isEnabled()) == (False, True)


def test_it_says_when_the_fight_has_changed_since(qtbot, make_document):
    window = shown(qtbot, make_document(DUEL), 2)
    assert not window.status.isVisible()
    window.document.run_line("Ann -5 hp")
    assert "has changed" in window.status.text()


def test_a_tuning_is_proposed_applied_and_undone_in_one_step(qtbot, make_document):
    document = make_document(ONE_TOO_MANY)
    window, before = shown(qtbot, document, 1), document.encounter
    qtbot.mouseClick(window.tune.goals[DIFFICULTIES[0]], Qt.MouseButton.LeftButton)
    assert window.tune.cancel.isVisible()
    qtbot.waitUntil(lambda: not window.tune.watch.is_running, timeout=120_000)
    assert window.tune.outcome.text() == "1 Ogre fewer: the party wins 100%, and a PC dies in 0%."
    assert window.headline.text().startswith("With 1 Ogre fewer")
    qtbot.mouseClick(window.tune.apply, Qt.MouseButton.LeftButton)
    assert {each.name for each in document.encounter.present()} == {"Ann", "Rat"}
    assert not window.tune.apply.isEnabled()
    document.undo()
    assert document.encounter is before


@pytest.mark.parametrize("how", ["cancel", "edit", "close"])
def test_a_tuning_that_is_stopped_leaves_no_worker(qtbot, make_document, how):
    others = set(multiprocessing.active_children())
    window = shown(qtbot, make_document(ONE_TOO_MANY), 1)
    window.watch.stop()
    window.tune.tune(DIFFICULTIES[1])
    {"cancel": window.tune.cancel.click, "edit": lambda: window.document.run_line("Ann -1 hp"), "close": window.close}[
        how
    ]()
    assert (window.tune.watch.is_running, window.tune.apply.isEnabled()) == (False, False)
    assert set(multiprocessing.active_children()) <= others


def test_the_live_figure_is_off_until_asked_for_follows_the_fight_and_is_the_gms_alone(sit, qtbot):
    others = set(multiprocessing.active_children())
    gm = sit(ONE_TOO_MANY)
    button = gm.window.top.forecast
    assert (gm.window.live, button.text()) == (None, "Forecast")
    gm.menu("View", "Appearance", "Keep the forecast")
    qtbot.waitUntil(lambda: button.text() == "Party wins 0%", timeout=300_000)
    if hasattr(os, "getpriority"):
        (worker,) = set(multiprocessing.active_children()) - others
        assert os.getpriority(os.PRIO_PROCESS, worker.pid) == 19
    gm.command("remove Ogre")
    assert button.text() == "Party wins 0%…"
    qtbot.waitUntil(lambda: button.text() == "Party wins 100%", timeout=300_000)
    assert "wins" not in f"{public_view(gm.document.system, gm.document.fight)} {gm.log}"
    gm.menu("View", "Appearance", "Keep the forecast")
    assert (button.text(), set(multiprocessing.active_children()) <= others) == ("Forecast", True)
