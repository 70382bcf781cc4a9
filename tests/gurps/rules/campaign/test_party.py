import pytest

from tests.scenes import go_on
from tests.table import Table
from tracker.files.encounters import open_encounter, save_encounter
from tracker.gurps.model.effects import Condition, Until
from tracker.gurps.rules.maneuvers.evaluate import Evaluation
from tracker.gurps.rules.movement.sacrificial_dodge import Guarding


@pytest.fixture
def earlier():
    table = Table(
        "add Orc\nadd Ann: Pistol (10): 2d pi, Range 100/1000, Shots 6(3)\nadd Bo\nadd Cy\nAnn, Bo, Cy are PC"
    )
    table.fight.change(lambda encounter: encounter.__replace__(clock=100))
    return table.play("Ann takes 3 cr", "Ann -2 fp", "shots of Ann: Pistol holds 2", "Ann is prone", "Cy is dead")


def test_the_living_party_comes_with_wounds_fatigue_and_ammunition(earlier):
    later = go_on(earlier, Table("add Wolf"))
    assert {each.name for each in later.fight.encounter.listed()} == {"Wolf", "Ann", "Bo"}
    assert [later["Ann"][key] for key in ("hp", "fp", "shock", "posture")] == [7, 8, 0, "standing"]
    assert later.combatant("Ann").status.arms[0].fired == 4
    assert "Left behind, dead: Cy" in later.log
    assert len(later.play("undo").fight.encounter.order) == 4


def test_effects_keep_their_time_left_and_whom_they_name(earlier, tmp_path):
    ann, bo, orc = map(earlier.id, ("Ann", "Bo", "Orc"))
    earlier.play("Bo is stunned for 30 s")
    for effect in (Guarding(bo), Evaluation(orc), Condition("mentally stunned", until=Until(5, orc))):
        earlier.fight.add_effect(ann, effect)
    later = go_on(earlier, Table("add Wolf\nadd Bear\nadd Boar"))
    status = later.combatant("Ann").status
    assert later.combatant("Bo").status.condition("stunned").until == Until(30)
    assert (status.one(Guarding).other, status.one(Evaluation)) == (later.id("Bo"), None)
    assert status.condition("mentally stunned").until == Until(5)
    save_encounter(tmp_path / "next.encounter", later.controller)
    assert open_encounter(tmp_path / "next.encounter").controller.encounter == later.fight.encounter


def test_a_prepared_stand_in_gives_up_their_place(earlier):
    later = Table("map 9 by 9\nadd Ann\nAnn is PC\nplace Ann at 3,3")
    place = later.combatant("Ann").place
    later = go_on(earlier, later)
    assert (later.combatant("Ann").place, later["Ann"]["hp"], len(later.fight.encounter.order)) == (place, 7, 2)
