"""The GM plays on while a question is still open."""

import pytest

from tests.table import Table

TRIO = """
add Ann: DX 12; Sword (16): 1d+2 cut
add Orc: HP 20; Axe (12): 1d cut
add Imp: DX 8
"""


def test_a_late_stun_recovery_roll_costs_nobody_a_turn():
    table = Table(TRIO + "Ann is stunned\nend turn\nend turn")
    assert table.purpose == "stun recovery"
    table.play("end turn", "roll stun recovery 10")
    assert (table.active, table["Ann"]["conditions"]) == ("Orc", [])


def test_a_late_knockdown_roll_gives_the_attacker_no_further_attack():
    table = Table(TRIO + "Ann attacks Orc\nroll 10\nchoose none\nroll 8\nend turn\nend turn\nend turn")
    assert table.active == "Ann"
    assert table.play("roll knockdown 9").question is None


@pytest.mark.parametrize("line", ["end turn", "Ann is unconscious"])
def test_the_second_card_of_a_double_goes_when_the_attacker_cannot_go_on(line):
    table = Table(TRIO + "Ann attacks Orc, maneuver all-out attack double\nroll 17")
    assert table.purpose == "attack"
    assert table.play(line).question is None


@pytest.mark.rule("mel.deceptive")
def test_the_blow_after_a_rapid_strike_can_be_deceptive():
    table = Table(TRIO + "Ann attacks Orc, maneuver all-out attack double, rapid strike\nroll 12\nroll 12")
    assert table.play("set deceptive 2").target == 16 - 4
    assert table.play("roll 10").options["parry"] == 9 - 2


def test_one_who_is_knocked_down_loses_concentration_without_a_roll():
    table = Table(TRIO + "Ann concentrates for 3 seconds\nAnn -6 hp\nroll knockdown 12")
    assert table.question is None
    assert "Ann loses concentration" in table.log
