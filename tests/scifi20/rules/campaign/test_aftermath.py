import pytest

from tests.scifi20.fights import fight, table
from tracker.engine.errors import BadInput


def test_a_fight_that_is_won_ends_with_a_summary_and_can_be_undone():
    played = fight("Al: Stamina 12", "Bo").play("Bo is dead", "end fight", "choose end")
    assert (played.fight.encounter.round, played.fight.encounter.active) == (0, None)
    assert "Stamina 12 of 12" in played.log and "2 rounds" in played.log
    assert played.play("undo").active == "Al"


def test_the_best_medic_sees_to_a_dying_friend():
    played = fight("Al", "Amy: Skills: Medical 6", "Abe", "Bo").play("Bo is dead", "Abe -13 lifeblood")
    played.play("end fight", "choose end")
    assert list(played.question.notes) == ["Amy would see to Abe."]
    played.play("choose treat", "roll 9")  # 9 + 6 reaches DC 15.
    assert "stable" in played["Abe"]["conditions"]


def test_there_is_nothing_to_end_before_a_fight():
    with pytest.raises(BadInput, match="No fight is under way"):
        table("add Al", "end fight")
