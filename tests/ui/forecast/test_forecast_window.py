import multiprocessing

from PySide6.QtCore import Qt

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
    with qtbot.waitSignal(window.run_opened) as opened:
        qtbot.mouseClick(window.open_button, Qt.MouseButton.LeftButton)
    controller, trial = opened.args[0].controller, window.forecast.trials[window.picker.currentData()]
    assert controller.log == []
    while controller.can_redo:
        controller.redo()
    assert controller.encounter.round == trial.rounds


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


def test_it_makes_way_for_an_opened_run_and_comes_back_with_the_same_runs(qtbot, make_document):
    document = make_document(DUEL)
    window = shown(qtbot, document, 2)
    window.run_opened.connect(lambda opened: document.replace(opened.controller, None, True))
    qtbot.waitUntil(lambda: window.progress.value() == 2, timeout=60_000)
    forecast = window.forecast
    qtbot.mouseClick(window.open_button, Qt.MouseButton.LeftButton)
    assert not window.isVisible()
    document.redo()
    window.show()
    assert window.forecast is forecast
