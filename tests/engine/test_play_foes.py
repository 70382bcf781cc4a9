import pytest

from tests.table import Table
from tracker.engine.answerers import by_dice_mode
from tracker.engine.errors import BadInput

FIGHTS = {
    "gurps": "add Ann: Speed 4; HP 100; DR 50\nAnn is a PC\n"
    "add Orc: Speed 6; Tactics simple; Club (16): 1d cr\nduplicate Orc x 2",
    "scifi20": "add Ann: Stamina 900; Lifeblood 900\nAnn is a PC\nadd Orc: BAB 9; Club 1d6\nduplicate Orc x 2\n"
    "initiative Ann 1\ninitiative Orc 1 20\ninitiative Orc 2 19\ninitiative Orc 3 18",
}


def seated(system="gurps", more="dice auto"):
    table = Table(f"{FIGHTS[system]}\n{more}", system)
    table.controller.answerer = by_dice_mode
    return table


@pytest.mark.parametrize("system", FIGHTS)
def test_one_line_plays_every_npc_and_each_turn_is_one_step_of_undo(system):
    table = seated(system).play("start")
    order = [table.fight[who].name for who in table.fight.encounter.order]
    assert table.play("Play the  Foes").active == "Ann"
    assert [table.play("undo").active for _ in range(3)] == order[2::-1]
    assert table.play("redo").active == order[1]


@pytest.mark.parametrize("system", FIGHTS)
def test_a_script_answers_each_question_and_the_foes_carry_on(system):
    table, asked = Table(f"{FIGHTS[system]}\nstart\nplay foes", system), set()
    while table.question:
        asked.add(table.active)
        table.play("choose" if hasattr(table.question, "options") else "roll")
    assert (table.active, asked >= {"Orc 1", "Orc 2", "Orc 3"}) == ("Ann", True)


@pytest.mark.parametrize("line", ["cancel", "undo", "back"])
def test_going_back_stops_it(line):
    table = Table(f"{FIGHTS['gurps']}\nstart")
    first = table.active
    table.play("play the foes", line)
    assert (table.active, table.question, table.controller.foes_played) == (first, None, None)


def test_it_never_skips_a_pc_but_ends_the_turn_of_one_who_has_acted():
    table = seated().play("play the foes")
    with pytest.raises(BadInput, match="Ann's turn"):
        table.play("play the foes")
    table.play("Ann declares do nothing", "play the foes")
    assert (table.active, table.fight.encounter.round) == ("Ann", 2)


def test_with_no_pc_it_plays_one_round():
    table = seated(more="Ann is an NPC").play("start")
    first = table.active
    assert (table.play("play the foes").active, table.fight.encounter.round) == (first, 2)


def test_it_says_when_there_is_no_npc():
    with pytest.raises(BadInput, match="no NPCs"):
        Table("add Ann\nAnn is a PC\nplay the foes")


def test_it_stops_once_a_side_has_won():
    table = Table("add Ann: Speed 4; HP 1; HT 3\nAnn is a PC\nadd Orc: Speed 6; Tactics simple; Club (16): 9d cr")
    table.play("duplicate Orc x 2", "start", "play the foes", "roll 10", "choose none", "roll 30")
    assert (table.active, table.question, table.controller.foes_played) == ("Orc 2", None, None)
