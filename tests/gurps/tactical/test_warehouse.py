from tests.gurps.tactical.field import parts
from tests.table import Table
from tracker.resources import resource


def test_the_raid_has_doors_cover_and_darkness():
    table = Table(resource("examples", "warehouse.txt").read_text(encoding="utf-8"))
    assert "wholly behind cover" in table.play('"Agent Lindqvist" shoots "Smuggler 2"').refusal
    table.play("cancel", '"Agent Lindqvist" opens the door', '"Agent Lindqvist" steps to 13,15', "next")
    assert parts(table.play('"Inspector Vey" shoots "Smuggler 1"')) == {
        "Range 12 yd": -5,
        "Half exposed": -2,
        "Darkness": -1,
    }
