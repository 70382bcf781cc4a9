"""Cancel keeps each part of a command that is finished: an attack, a turn, or one victim of several."""

import pytest

from tests.gurps.rules.maneuvers.test_wait import waiting
from tests.gurps.rules.ranged.test_rapid_fire import gun, squad
from tests.random_play import assert_survives_saving
from tests.scifi20.analysis.test_simple import SWORD
from tests.scifi20.fights import fight, hex_of, pools
from tests.table import Table

PAIR = "add A: Speed 9; Sword (15): 2d cut{}\nadd Orc\nstart\n"
BLOW = "roll 8\nchoose no defense\nroll 3\n"
"""3 cut against no DR is 4 injury."""
GANG = "add Orc: Speed 7; Club (12): 1d cr\nduplicate Orc x 2\nadd Ann: HP 20\nAnn is a PC\nAnn joins side Us\nstart"


@pytest.mark.parametrize("begun", ["", "set location neck", "roll 8", "roll 8\nchoose no defense"])
@pytest.mark.parametrize(
    ("traits", "options"),
    [("", ", rapid strike"), ("", ", maneuver all-out attack double"), ("; Traits: Extra Attack 1", "")],
)
def test_the_first_attack_stands_and_the_second_can_still_be_made(traits, options, begun):
    table = Table(PAIR.format(traits)).play(f"A attacks Orc{options}", BLOW, begun)
    asked = table.question
    assert (table.play("cancel")["Orc"]["hp"], table.question) == (6, None)
    assert (table.log.count("A attacks Orc"), table.log.splitlines()[-1]) == (1, "Attack: the rest is called off.")
    assert table.play("undo").question == asked
    assert table.play("redo", "A attacks Orc", BLOW).log.count("A attacks Orc") == 2


def test_an_attack_that_is_under_way_is_called_off_whole():
    table = Table(PAIR.format(""))
    before = table.fight.encounter, table.log
    assert table.play("A attacks Orc", "roll 8", "choose no defense", "roll 6").purpose == "knockdown"
    assert (table.play("cancel").fight.encounter, table.log) == before


def test_edits_made_under_either_attack_are_kept():
    table = Table(PAIR.format("")).play("A attacks Orc, rapid strike", "A -1 fp", BLOW, "A -2 fp", "cancel")
    assert (table["Orc"]["hp"], table["A"]["fp"]) == (6, 7)


def test_back_after_a_cancel_lets_the_action_run_to_its_end():
    table = Table(PAIR.format("")).play("A attacks Orc, rapid strike", BLOW, "cancel", "back", "roll 2")
    assert (table["Orc"]["hp"], table.purpose) == (7, "attack")


def test_the_feint_of_an_all_out_attack_stands():
    table = Table(PAIR.format("")).play("A attacks Orc, maneuver all-out attack feint", "roll 10", "roll 12", "cancel")
    assert table.play("A attacks Orc", "roll 8").options["dodge"] == 8 - 5


def test_those_already_sprayed_stay_hit():
    table = squad(gun(15)).play("Ann sprays Bob, Cat shots 1 1 range 2", "roll 5", "choose none", "roll damage 4")
    hurt = table["Bob"]["hp"]
    assert table.play("cancel")["Bob"]["hp"] == hurt < table["Cat"]["hp"]


def test_one_victim_of_several_stays_hurt_even_under_another_card(tmp_path):
    table = Table(PAIR.format("")).play("add Elf", "A attacks Orc", "Orc, Elf take 6 cr", "roll 9", "cancel")
    assert (table["Orc"]["hp"], table["Elf"]["hp"], table.purpose) == (4, 10, "attack")
    assert_survives_saving(table.controller, tmp_path / "fight.encounter")


def test_a_waiting_fighters_blow_stands_when_the_attack_that_drew_it_is_cancelled():
    table = waiting("Ann waits").play("Orc attacks Ann\nchoose act\nroll 9\nchoose none\nroll damage 1\ncancel")
    assert (table["Orc"]["hp"], table.question) == (8, None)


def test_a_reaction_that_is_cut_short_is_over():
    table = waiting("Ann waits").play("edit Ann: Traits: Extra Attack 1", "Orc attacks Ann", "choose act")
    assert table.play("roll 9\nchoose none\nroll damage 1\ncancel")["Orc"]["hp"] == 8
    assert table.play("Ann attacks Orc").refusal == "It is not Ann's turn."


def test_a_crowds_finished_turns_stand_and_the_gm_takes_over():
    table = Table(GANG).play("tactics for all Orcs simple", "all attack Ann", BLOW)
    second = table.active
    assert (table.play("roll 8", "cancel")["Ann"]["hp"], table.active, table.question) == (17, second, None)
    assert table.play(f"{second} attacks Ann").question.confirm
    assert table.play(BLOW, "next").purpose == "attack"


def test_an_automatic_turn_stands_when_the_next_turns_roll_is_cancelled():
    table = Table(
        "add Orc: Speed 7; Tactics simple; Club (12): 1d cr\nadd Ann\nAnn joins side Heroes\nAnn -9 hp\nskip\nstart"
    )
    assert table.play("auto", BLOW).purpose == "consciousness"
    assert (table.play("cancel")["Ann"]["hp"], table.active) == (-2, "Orc")


def test_the_rolls_that_end_a_turn_stand_and_are_not_made_twice():
    table = Table("add Orc: Speed 7\nadd Ann\nAnn -10 hp\nskip\nOrc is stunned\nstart")
    assert table.play("next", "roll 8").purpose == "consciousness"
    assert (table.play("cancel").active, "stunned" in table["Orc"]["conditions"]) == ("Orc", False)
    assert table.play("next").purpose == "consciousness"


def test_an_attack_of_opportunity_stands():
    played = fight("Al", f"Bo: {SWORD}", f"Cy: {SWORD}", at=("2,2", "2,3", "3,2"))
    played.play("Al moves to 2,0", "choose attack", "roll 15", "roll 2")
    hurt = pools(played, "Al")
    assert played.purpose == "opportunity"
    assert (pools(played.play("cancel"), "Al"), hex_of(played, "Al")) == (hurt, "2,2")
    assert "Bo hits Al" in played.log


@pytest.mark.parametrize("order", ["auto", "Al attacks Bo"])
def test_the_first_blow_of_a_full_attack_stands(order):
    played = fight(f"Al: BAB +6; {SWORD}", "Bo: Stamina 30").play(order, "roll 15", "roll 2")
    assert pools(played, "Bo")[0] == 28
    played.play("" if played.question else "Al attacks Bo", "cancel")
    assert (pools(played, "Bo")[0], played.active) == (28, "Al")
