import pytest

from tests.gurps.field import PISTOL, SWORD, field
from tracker.engine.public import public_log, public_view


def shown(table):
    return "\n".join(line.text for line in public_view(table.system, table.fight).log)


def exported(table):
    return "\n".join(entry.text for entry in public_log(table.fight))


def test_what_was_done_under_fog_stays_secret_when_it_lifts():
    table = field("Ann is a PC\nwall from -1,7.25 to 30,7.25\nfog sight", Bo="10,2 S", Ann="10,10 N")
    table.play("Bo moves to 10,5", "fog off", "turn Ann", "turn Bo", "Bo moves to 10,6")
    assert [text.count(", facing S") for text in (shown(table), exported(table))] == [1, 1]


def test_the_players_get_no_coordinates():
    table = field("Ann is a PC\nfog painted\nclear fog at 10,2", Bo="10,2 S", Ann="10,10 N")
    table.play("Bo moves to 10,5", "place Bo at 10,2", "turn Ann", "Ann moves to 10,8")
    assert ("10,5" in shown(table), "10,8" in shown(table)) == (False, False)
    assert ("Bo moves out of sight." in shown(table), "Ann moves, facing N." in shown(table)) == (True, True)


@pytest.mark.parametrize("script", ["hide Bo\nrename Bo to Shadow", "hide Bo\nremove Bo", "reserve Bo\nremove Bo"])
def test_renaming_or_removing_the_unknown_does_not_bring_their_lines_back(script):
    table = field(script, Ann="10,10 N", Bo="10,2 S")
    assert ["Bo" in text for text in (table.log, shown(table), exported(table))] == [True, False, False]


def test_a_line_that_names_nobody_is_as_secret_as_the_one_whose_turn_it_is():
    table = field("hide Bo", Bo=f"10,8 S; {PISTOL.replace('RoF 1', 'RoF 3')}", Ann="10,10 N; HP 30")
    table.play("Bo shoots Ann, shots 3", "roll 14", "choose none", "roll damage 2")
    assert ["on target" in table.log, "on target" in shown(table), "Ann is hit" in shown(table)] == [True, False, True]


def test_a_hidden_name_inside_another_does_not_silence_later_lines():
    table = field("hide Bo", Bob=f"10,9 S; {SWORD}", Ann="10,10 N", Bo="2,2 S").play("Bob attacks Ann", "roll 15")
    assert "Bob attacks Ann" in shown(table)


def test_an_npcs_affliction_figures_stay_with_the_gm():
    table = field(Bo="10,9 S; Stunner (14): HT-3 aff, Reach 1", Ann="10,10 N")
    table.play("Bo attacks Ann", "roll 10", "choose none")
    assert ("Bo attacks Ann" in shown(table), "HT" in shown(table)) == (True, False)
