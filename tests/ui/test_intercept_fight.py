from random import Random

import pytest

from tracker.board.hexes import Hex
from tracker.engine.questions import Choice


def play_out(gm, line):
    """Take each default, and have the program throw every die."""
    gm.document.run_line(line)
    while question := gm.document.question:
        default = "cancel" if question.purpose == "refusal" else isinstance(question, Choice) and question.default
        gm.document.run_line(f"choose {default}" if default else "roll")


@pytest.mark.rule("sf.ship-thrust", "sf.ship-missiles")
def test_the_cutter_stops_and_fires_until_the_smuggler_is_crippled_or_gone(sit, tmp_path):
    gm = sit(launch="example:intercept")
    gm.window.map.view.frame(whole=True)
    gm.drag_token("Patience", Hex.at(10, 19))
    assert (gm.combatant("Patience").place.hex, gm["Patience"]["speed"]) == (Hex.at(10, 19), 0)
    gm.click("Guns")
    gm.pick("Missile rack at Magpie")
    gm.press("Return")
    gm.will_choose_file(tmp_path / "tarn.encounter")
    gm.press("Ctrl+S")
    gm.leave()

    gm = sit(launch=str(tmp_path / "tarn.encounter"))
    gm.document.controller.random = Random(1)
    gm.click("Launch")
    while gm["Magpie"]["si"] > 0 and gm.combatant("Magpie").presence == "present":
        assert gm.document.encounter.round < 15
        if gm.active == "Patience":
            play_out(gm, "Patience fires Pulse laser at Magpie")
        elif gm.active == "Magpie":
            play_out(gm, "Magpie opens fire on Patience")
        play_out(gm, "next")
    assert "Missile 1 reaches Magpie" in gm.log
    assert gm["Magpie"]["si"] < 120
