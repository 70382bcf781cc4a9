"""Whole fights, played through the window."""

from PySide6.QtCore import Qt

from tracker.board.hexes import Hex
from tracker.gurps.model.sheet.character import Sheet
from tracker.ui import mime

ORCS = """
add Grunt: ST 13; DX 12; Axe (13): sw+2 cut, Reach 1
add Rival: HT 10; HP 12
Rival joins side Rebels
map 12 by 10
place Grunt at 4,4 facing S
place Rival at 4,5 facing N
start
"""


def test_gm_plays_the_example_saves_in_mid_attack_and_carries_on_after_a_restart(sit, tmp_path):
    gm = sit(launch=None)
    gm.press("Return")
    assert gm.window.top.title.accessibleName() == "Ambush at the bridge"

    gm.drop(mime.command_mime(gm.document.system.add("Bandit", Sheet())), gm.window.map.view, gm.on_map(Hex.at(10, 9)))
    assert gm.combatant("Bandit").place.hex == Hex.at(10, 9)

    while gm.window.top.round.text() != "Second 3":
        gm.press("Space")
    gm.click_row("Corvin")
    gm.enter("-3")
    assert gm["Corvin"]["hp"] == 8
    gm.press("Ctrl+Z")
    assert gm["Corvin"]["hp"] == 11

    gm.click("End turn")
    assert gm.active == "Ser Alda"
    gm.command("place Alda at 11,8 facing SE")
    gm.command("face Orc Captain NW")
    gm.drag_token("Ser Alda", gm.combatant("Orc Captain").place.hex)
    assert gm.card.title.text() == "Ser Alda attacks Orc Captain"
    gm.load_dice(5, 5, 6)  # The captain's defense fails.
    gm.enter("9")
    assert gm.purpose == "damage"

    gm.will_choose_file(tmp_path / "bridge.encounter")
    gm.press("Ctrl+S")
    assert gm.window.top.mark.text() == "saved"
    log = gm.log
    gm.press("Ctrl+Q")
    assert not gm.window.isVisible()

    gm = sit(launch=None)
    gm.click("Carry on: Ambush at the bridge")
    assert (gm.document.path, gm.purpose, gm.log, gm.notices) == (tmp_path / "bridge.encounter", "damage", log, "")
    gm.enter("8")
    assert gm["Orc Captain"]["hp"] == 15 - 6  # (8 - DR 4) x 1.5 for cutting.
    gm.press("Space")
    assert gm.active != "Ser Alda"


def test_npc_knocks_down_an_npc_in_two_inputs(sit):
    gm = sit(ORCS)
    gm.load_dice(3, 3, 3, 5, 5, 5, 2, 3, 4, 4, 4)  # Hit, no dodge, 2d+1 shows 6, the HT roll fails by 2.
    gm.drag_token("Grunt", gm.combatant("Rival").place.hex)
    gm.press("Return")
    assert gm.inputs == 2
    assert (gm.purpose, gm["Rival"]["hp"], gm["Rival"]["posture"]) == (None, 12 - 9, "prone")
    assert "stunned" in gm["Rival"]["conditions"]
    assert "Rival" in gm.card.recap.text()


def test_the_same_blow_takes_two_keys_without_the_mouse(sit):
    gm = sit(ORCS + "map off")
    gm.load_dice(3, 3, 3, 5, 5, 5, 2, 3, 4, 4, 4)
    gm.press("A", "Return")
    assert (gm["Rival"]["hp"], gm["Rival"]["posture"]) == (3, "prone")


def test_gm_who_wants_only_turn_order_and_hp_declares_nothing(sit):
    gm = sit("add Ann: Speed 7\nadd Bob: Speed 6\nadd Cat: Speed 5")
    gm.press("Space", "Space")
    gm.click_row("Ann")
    gm.click_row("Cat", Qt.KeyboardModifier.ControlModifier)
    gm.enter("2")
    gm.press("Space")
    assert ([gm[name]["hp"] for name in ("Ann", "Bob", "Cat")], gm.active, gm.purpose) == ([8, 10, 8], "Cat", None)
