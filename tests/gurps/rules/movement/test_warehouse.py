from tests.gurps.field import parts
from tests.table import Table
from tracker.resources import resource


def raid():
    return Table(resource("examples", "warehouse.txt").read_text(encoding="utf-8"))


def test_the_raid_has_doors_cover_and_darkness():
    table = raid()
    assert "wholly behind cover" in table.play('"Agent Lindqvist" shoots "Smuggler 2"').refusal
    table.play("cancel", '"Agent Lindqvist" opens the door', '"Agent Lindqvist" steps to 13,15', "next")
    assert parts(table.play('"Inspector Vey" shoots "Smuggler 1"')) == {
        "Range 12 yd": -5,
        "Half exposed": -2,
        "Darkness": -1,
    }


def test_okoro_fires_a_burst_through_the_window():
    table = raid().play("place Docker at 12,13", 'turn "Agent Okoro"', '"Agent Okoro" shoots Docker')
    assert parts(table) == {"Range 4 yd": -2, "Darkness": -5, "Rapid fire, 9 shots": 2}
    assert "3 of 9 are on target" in table.play("roll 5").log


def test_marrow_throws_a_grenade_out_through_the_door():
    table = raid().play("place Marrow at 14,8 facing NW", "place Docker at 20,4", "turn Marrow")
    table.play(
        "Marrow drops Revolver", "Marrow readies Tin Grenade", "turn Marrow", "Marrow arms the grenade", "turn Marrow"
    )
    assert (
        table.play('Marrow attacks "Inspector Vey", hex 5,8').target == 13 - 4 + 4
    )  # Night Vision 3 cancels the dark.
    table.play("roll 9", "turn Marrow", "turn Marrow")
    assert table.question.notes[:2] == ("Catches Inspector Vey (1 yd).", "Cannot hurt Agent Okoro.")
    table.play("choose ok, Inspector Vey dives off, Agent Okoro dives off", "roll damage 15")
    assert table["Inspector Vey"]["hp"] == 11 - (15 // 3 - 4)
    table.play("roll fragments 14", "roll location 14", "roll damage 2")
    assert (table["Inspector Vey"]["hp"], table["Agent Okoro"]["hp"], table.question) == (10 - 3, 13, None)
