"""Senses, invisibility, insubstantiality, and the frailties of monsters."""

import pytest

from tests.gurps.field import at, field
from tests.table import Table
from tracker import ScriptedFight
from tracker.engine.errors import BadInput
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.feature_set import FeatureSet
from tracker.gurps.model.features import CatalogueRow, Grant

QUIET = "switch table.no-injury-checks on\n"
CLAW = "Claw (14): 1d cr, Reach 1"
SPIT = "Spit (14): 1d cr, Acc 0, Range 100/100"


def duel(ann, bo="", script="", attack=CLAW):
    traits = [f"; Traits: {each}" if each else "" for each in (ann, bo)]
    return Table(f"{QUIET}add Ann: DX 14; {attack}{traits[0]}\nadd Bo: {CLAW}{traits[1]}\nstart\n{script}")


@pytest.mark.parametrize(
    ("ann", "bo", "script", "target"),
    [
        ("Blindness", "", "", 8),
        ("Blindness, Vibration Sense (Air)", "", "", 14),
        ("Blindness, Vibration Sense (Water)", "", "", 8),
        ("Blindness, Vibration Sense (Ground)", "", "Bo is flying\n", 8),
        ("Blindness, Locational Hearing", "", "", 14),
        ("Blindness, Detect (Life, Precise)", "", "", 14),
        ("Blindness, Detect (Magic, Precise)", "", "", 8),
        ("Sonar", "", "scene darkness 10\n", 14),
        ("", "Invisibility", "", 8),
        ("See Invisible", "Invisibility", "", 14),
        ("Scanning Sense (Para-Radar)", "Invisibility", "", 14),
        ("", "Invisibility (Switchable)", "", 14),
        ("", "Invisibility (Usually On)", "", 8),
        ("Insubstantiality (Always On)", "Invisibility (Substantial Only)", "", 14),
        ("Insubstantiality (Always On)", "Invisibility", "", 8),
        ("No Depth Perception", "", "", 13),
        ("Night Blindness", "", "scene darkness 2\n", 10),
        ("Bad Sight (Nearsighted, Glasses)", "", "", 14),
        ("Bad Sight (Nearsighted, Glasses)", "", "Ann switches Bad Sight on\n", 12),
        ('Bad Sight (note "Farsighted")', "", "", 14),
        ("Chronic Pain (Severe)", "", "Ann switches Chronic Pain (Severe) on\n", 10),
    ],
)
def test_to_hit(ann, bo, script, target):
    assert duel(ann, bo, script + "Ann attacks Bo").target == target


def test_sonar_ends_at_its_range():
    table = duel("Blindness, Sonar (20 yards)", "", "Ann attacks Bo with Spit\nset range 20", SPIT)
    assert table.target == 14 - 6
    assert "at least 3" in table.play("set range 21").refusal


def test_vibration_sense_takes_a_roll_at_a_distance():
    table = duel("Blindness, Vibration Sense, Acute Vibration Sense 3", "", "Ann attacks Bo with Spit\nroll 9", SPIT)
    assert (table.purpose, table.target) == ("sense", 10 + 3 - 4)
    assert table.play("roll 10").purpose == "direction"


def test_an_invisible_attacker_is_dodged_at_a_penalty_unless_it_is_sensed():
    assert duel("Invisibility", "", "Ann attacks Bo\nroll 10\nroll 15").options["dodge"] == 8 - 4
    assert duel("Invisibility", "Sonar", "Ann attacks Bo\nroll 10").options["dodge"] == 8


def test_switching_invisibility_on_takes_a_ready_and_can_be_undone():
    table = duel("Invisibility (Switchable)", "", "Ann switches Invisibility on")
    assert table.fight.turn(0).maneuver == "ready" and "Invisibility" in table.badges("Ann")
    assert table.play("next\nBo attacks Ann").target == 8
    while "Invisibility" in table.badges("Ann"):
        table.controller.undo()
    assert table.active == "Ann"


GHOST = "Insubstantiality (Always On)"


@pytest.mark.parametrize(
    ("ann", "bo", "lands"),
    [
        ("", GHOST, False),
        (GHOST, "", False),
        (GHOST, GHOST, True),
        ("Insubstantiality (Always On, Affect Substantial)", "", True),
        ("", "Insubstantiality", True),
        ("", 'Insubstantiality (Always On, "Achilles\' Heel: claws")', True),
    ],
)
def test_attacks_pass_through_both_ways(ann, bo, lands):
    table = duel(ann, bo, "Ann attacks Bo\nroll 10")
    assert ("passes through" not in table.log) == lands == (table.question is not None)


def test_only_magic_hurts_a_ghost():
    table = duel("", GHOST, "Bo takes 3 burn")
    assert table["Bo"]["hp"] == 10
    assert table.play("Bo takes 3 burn from a spell")["Bo"]["hp"] == 7


@pytest.mark.parametrize(
    ("traits", "script", "barrier", "passes"),
    [
        ("Fit", "", "wall", False),
        (GHOST, "", "wall", True),
        ("Permeation (Stone)", "", "wall", False),
        ("Permeation (Stone)", "Ann switches Permeation on", "wall", True),
        ("Diffuse (Infiltration)", "", "wall", False),
        ("Diffuse (Infiltration)", "", "door", True),
    ],
)
def test_moving_through_things(traits, script, barrier, passes):
    table = field(f"{barrier} from -1,9.2 to 26,9.2", Ann=f"10,10 N; Traits: {traits}", Bo="2,2 S").play(script)
    if passes:
        assert at(table.play("Ann moves to 10,8"), "Ann").startswith("10,8")
    else:
        with pytest.raises(BadInput):
            table.play("Ann moves to 10,8")


def test_a_ghost_goes_straight_through_a_foe():
    table = field(Ann=f"10,10 N; Traits: {GHOST}", Bo="10,9 S").play("Ann moves to 10,6")
    assert table.question is None and table.fight.turn(0).moved == 4


def test_dread_keeps_its_distance():
    table = field("Ann dreads Bo", Ann=f"10,10 N; {CLAW}; Traits: Dread (Holy objects) 2", Bo="10,5 S")
    with pytest.raises(BadInput):
        table.play("Ann moves to 10,7")
    assert at(table.play("Ann moves to 10,8"), "Ann").startswith("10,8")
    assert "will not come within 1" in duel("Dread (Garlic)", "", "Ann dreads Bo\nAnn attacks Bo").refusal
    assert duel("Dread (Garlic)", "", "Ann dreads Bo\nAnn stops dreading\nAnn attacks Bo").target == 14


def test_a_weakness_harms_on_the_clock_until_it_is_stopped():
    table = duel("Weakness (Salt, 1d damage per second)", "", "exposure of Ann to Salt on\nnext\nnext\nroll 3")
    assert table["Ann"]["hp"] == 7
    assert table.play("exposure of Ann to Salt off\nnext\nnext").question is None


def test_a_weakness_with_no_time_harms_once():
    table = duel('Weakness (Water, note "take 1d-2 injury from drenching")', "", "exposure of Ann to Water on\nroll 4")
    assert table["Ann"]["hp"] == 6 and table.badges("Ann").count("Exposed to Water") == 0


def test_a_dependency_costs_a_point_a_minute():
    table = Table("add Golem: Traits: Dependency (Mana, Constantly)\nexposure of Golem to Mana on\n3 minutes pass")
    assert table["Golem"]["hp"] == 7


def test_hemophilia_repeats_the_wound_each_minute():
    table = Table(QUIET + "add Ann: Traits: Hemophilia\nAnn takes 1 imp\nAnn takes 1 cr\n2 minutes pass")
    assert table["Ann"]["hp"] == 10 - 3 - 2 * 2


def test_an_old_wound_is_hard_to_hit_and_hurts_more():
    table = duel("", "Wounded", "Ann attacks Bo\nset old wound yes")
    assert table.target == 7
    assert table.play("roll 7\nchoose none\nroll 4")["Bo"]["hp"] == 4


def test_danger_sense_spares_a_surprise():
    assert duel("", "Danger Sense", "partial surprise for Bo\nroll 10")["Bo"]["conditions"] == []
    assert duel("", "Danger Sense", "partial surprise for Bo\nroll 11")["Bo"]["conditions"] == ["mentally stunned"]


def test_what_is_not_subject_to_fatigue_loses_none():
    assert Table("add Ann: FP 12; Traits: Not Subject to Fatigue\nAnn -3 fp").combatant("Ann").status.fatigue == 0


def test_first_aid_is_no_help_to_the_unhealing():
    assert "Unhealing" in Table("add Ann: Traits: Unhealing (Total)\nadd Bo: IQ 12\nAnn -2 hp\nBo bandages Ann").refusal


def test_temperature_tolerance_widens_the_comfort_zone():
    table = Table("add Ann: Traits: Temperature Tolerance 4\nAnn suffers Cold")
    assert "not below 15°F" in table.log


def test_gills_are_no_help_against_gas():
    assert "do not breathe" in Table("add Ann: Traits: Doesn't Breathe\nAnn suffers Smoke").log
    assert "do not breathe" not in Table("add Ann: Traits: Doesn't Breathe (Gills)\nAnn suffers Smoke").log


def test_what_the_gm_has_set_survives_a_save(tmp_path):
    traits = "Dread (Garlic), Weakness (Salt), Insubstantiality, Regeneration (Fast, Not vs. fire)"
    fight = ScriptedFight.new()
    fight.play(f"add Ann: Traits: {traits}\nadd Bo: ST 10\nAnn takes 1 burn\nAnn dreads Bo\nexposure of Ann to Salt on")
    fight.play("Ann switches Insubstantiality on")
    fight.save(tmp_path / "a.encounter")
    opened = ScriptedFight.open(tmp_path / "a.encounter")
    opened.play("Ann takes 5 cr\npass 1 minute\nroll 2")
    assert next(each["hp"] for each in opened.state()["combatants"] if each["name"] == "Ann") == 10 - 1 - 2


def test_a_granted_trait_is_on_from_the_start():
    potion = Source(CatalogueRow("Potion", features=(Grant("Insubstantiality"),)))
    assert FeatureSet((potion,)).has("insubstantial")
