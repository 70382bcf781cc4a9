import pytest

from tracker.engine.questions import Choice

HORDE = (
    "add Ann: Speed 4; HP 100; DR 50\nAnn is a PC\nadd Orc: Speed 6; Club (16): 1d cr\nduplicate Orc x 14\n"
    "tactics for all Orcs simple\nstart"
)


def test_fifteen_foes_cost_one_input_a_second_and_the_players_answers(sit, qtbot):
    gm = sit(HORDE)
    foes, answers = gm.window.foes, 0
    foes.timer.setInterval(0)
    for second in (1, 2):
        gm.press("F5")
        while foes.is_on:
            qtbot.waitUntil(lambda: not foes.timer.isActive(), timeout=60_000)
            if question := gm.document.question:
                assert question.who == gm.id("Ann")
                gm.press("Return" if isinstance(question, Choice) else "Ctrl+R")
                answers += 1
        assert (gm.active, gm.document.encounter.round) == ("Ann", second)
        gm.press("Space")
    assert answers > 15
    assert gm.inputs - answers == 4  # F5 twice, and the ends of Ann's two turns.
    gm.press(*["Ctrl+Z"] * 16)
    assert (gm.document.encounter.active, gm.document.encounter.round) == (gm.document.encounter.order[0], 2)


@pytest.mark.parametrize("key", ["Space", "A", "Esc", "F5"])
def test_any_key_stops_it_and_does_nothing_else(sit, key):
    gm = sit(f"{HORDE}\ndice auto")
    gm.window.foes.timer.setInterval(600_000)
    gm.click("Play the foes")
    assert "Stop playing" in gm.buttons()
    gm.press(key)
    assert (gm.window.foes.is_on, gm.window.foes.timer.isActive(), gm.document.question) == (False, False, None)
    assert gm.document.encounter.active == gm.document.encounter.order[1]
    assert "Play the foes" in gm.buttons()


def test_the_card_has_its_offers_again_once_it_is_stopped(sit, qtbot):
    gm = sit(f"{HORDE}\ndice auto")
    gm.window.foes.timer.setInterval(600_000)
    gm.press("F5")
    qtbot.waitUntil(lambda: not gm.card.turn.is_due)
    assert gm.card.turn.tiles == []
    gm.press("Esc")
    qtbot.waitUntil(lambda: bool(gm.card.turn.tiles))


def test_a_click_on_undo_stops_it(sit):
    gm = sit(f"{HORDE}\ndice auto")
    gm.window.foes.timer.setInterval(600_000)
    gm.menu("Fight", "Play the foes")
    gm.click("Undo")
    assert (gm.window.foes.timer.isActive(), gm.document.encounter.active) == (False, gm.document.encounter.order[0])


def test_the_typed_line_is_paced_too(sit, qtbot):
    gm = sit(f"{HORDE}\ndice auto")
    gm.window.foes.timer.setInterval(0)
    steps = len(gm.document.controller.history.done)
    gm.command("play the foes")
    qtbot.waitUntil(lambda: gm.active == "Ann", timeout=60_000)
    assert len(gm.document.controller.history.done) == steps + 15
