from random import Random

import pytest

from tests.table import Table
from tracker.engine.answerers import by_dice_mode
from tracker.engine.commands import Command
from tracker.engine.controller import Controller
from tracker.engine.errors import BadInput
from tracker.engine.questions import Adjusted, Chose

DUEL = "add Ann: Speed 6; Sword (14): 1d+2 cut\nadd Bob: Speed 5\nadd Cy: Speed 4\nAnn joins side Heroes\nstart"


def test_undo_and_redo_restore_the_state_and_the_log():
    table = Table(DUEL)
    before = table.fight.encounter, table.log
    table.play("Bob takes 3 cut")
    after = table.fight.encounter, table.log
    assert (table.play("undo").fight.encounter, table.log) == before
    assert (table.play("redo").fight.encounter, table.log) == after


def test_a_new_command_forgets_what_was_undone():
    with pytest.raises(BadInput, match="nothing to redo"):
        Table(DUEL).play("Bob -1 hp", "undo", "Bob -2 hp", "redo")


def test_an_edit_under_an_open_question_changes_its_target():
    table = Table(DUEL).play("Bob takes 6 cr")
    assert (table.target, table.play("edit Bob: HT 13").target) == (10, 13)


def test_a_question_that_no_longer_applies_goes_away():
    assert Table(DUEL).play("Bob takes 6 cr", "Bob is unconscious").question is None


def test_a_command_on_top_of_a_question_asks_its_own_first():
    table = Table(DUEL).play("Ann attacks Bob", "Cy takes 6 cr")
    assert table.purpose == "knockdown"
    assert table.play("roll 9").purpose == "attack"


def test_back_takes_the_last_answer_and_keeps_later_edits():
    table = Table(DUEL).play("Ann attacks Bob", "roll 10", "Cy -2 hp", "back")
    assert (table.purpose, table["Cy"]["hp"]) == ("attack", 8)
    assert table.play("redo").purpose == "defense"


def test_back_reopens_a_finished_action():
    table = Table(DUEL).play("Ann attacks Bob", "roll 10", "choose none", "roll 3", "back")
    assert (table.purpose, table["Bob"]["hp"]) == ("damage", 10)
    assert table.play("redo")["Bob"]["hp"] == 6
    assert table.play("back", "roll 4")["Bob"]["hp"] == 4


def test_cancel_keeps_the_edits():
    table = Table(DUEL).play("Ann attacks Bob", "roll 10", "Cy -2 hp", "cancel")
    assert (table.question, table["Cy"]["hp"]) == (None, 8)
    assert "attacks" not in table.log


def test_cancelling_an_edit_leaves_the_action_under_it():
    table = Table(DUEL).play("Ann attacks Bob", "roll 10", "Cy takes 6 cr", "cancel")
    assert (table.purpose, table["Cy"]["hp"]) == ("defense", 10)


def test_another_target_replaces_a_tentative_card():
    table = Table(DUEL).play("Ann attacks Bob", "Ann attacks Cy")
    assert table.question.title == "Ann attacks Cy"
    assert table.play("roll 16").question is None


def test_a_refusal_is_cancelled_or_waived_as_a_ruling():
    table = Table(DUEL)
    before = table.fight.encounter
    assert table.play("Bob attacks Ann").refusal == "It is not Bob's turn."
    assert table.play("choose cancel").fight.encounter == before
    assert table.play("Bob attacks Ann", "choose anyway").purpose == "attack"
    assert "Ruling" in table.log


@pytest.mark.parametrize("seed", range(5))
def test_automatic_dice_fall_the_same_way_after_back(seed):
    table = Table(DUEL + "\nAnn is a PC\nedit Bob: Dodge 3")
    table.controller.answerer, table.controller.random = by_dice_mode, Random(seed)
    table.play("Ann attacks Bob", "roll 10")
    first = table.log
    assert "Bob, " in first
    assert table.play("back", "roll 10").log == first


def test_an_exception_in_a_rule_returns_to_the_last_question(monkeypatch):
    table = Table(DUEL).play("Ann attacks Bob", "roll 10", "choose none")
    before = table.fight.encounter, table.log
    monkeypatch.setattr("tracker.gurps.core.injury.wounds.explanation", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        table.play("roll 5")
    assert (table.fight.encounter, table.log, table.purpose) == (*before, "damage")


def test_a_command_asks_for_the_arguments_that_it_lacks():
    table = Table(DUEL)
    table.controller.do(Command("take_damage", {"who": (table.id("Bob"),)}))
    table.controller.answer(Adjusted("damage", "lots"))
    table.controller.answer(Chose("ok"))
    assert "“lots” is not damage" in table.question.problem
    assert table.play("set damage 2 cut", "choose ok")["Bob"]["hp"] == 7


def test_a_saved_action_that_replays_differently_ends_at_its_draft():
    table = Table(DUEL).play("Bob takes 6 cr")
    action, draft = table.controller.action, table.fight.encounter.__replace__(title="Changed")
    reopened = Controller(table.system, draft, list(table.controller.log))
    assert not reopened.resume(action)
    assert (reopened.encounter, reopened.question, reopened.log) == (draft, None, table.controller.log)


def test_a_menu_command_asks_for_its_optional_arguments_too():
    table = Table(DUEL).play("move in the turn order", "set who Cy, ahead of Ann", "choose ok")
    assert table.fight.encounter.order[0] == table.id("Cy")
    table.controller.do(table.system.command("fright_check").partly(who=(table.id("Bob"),)))
    assert table.play("set modifier -4", "choose ok").target == 10 + 5 - 4
