"""Heroic Archer, Gunslinger, Weapon Master, the combat perks, and Luck."""

import pytest

from tests.gurps.field import PISTOL, SWORD, SWORD_AND_BOARD, legal, parts
from tests.table import Table
from tracker.engine.questions import Adjusted

pytestmark = pytest.mark.rule("trait.weapon-master")
BOW = "Skills: Bow-16, Fast-Draw (Arrow)-14; Bow (16): 1d imp, Acc 2, Range 150/200, Shots 1(2), Bulk -6, ST 10"


def duel(traits, stats=SWORD):
    return Table(
        f"add Ann: Speed 6; {stats}; Traits: {traits}\nadd Orc: {SWORD}\nOrc joins side Foes\nAnn joins side Us"
    )


@pytest.mark.parametrize(("aims", "bonus"), [(0, 2), (1, 3), (2, 4), (3, 4)])
def test_a_heroic_archer_has_acc_and_one_more_for_each_of_two_seconds(aims, bonus):
    table = duel("Heroic Archer", BOW).play(*["Ann aims at Orc", "next", "next"] * aims)
    assert table.play("Ann attacks Orc, range 2").target == 16 + bonus


@pytest.mark.parametrize(("trait", "stats", "skill"), [("Heroic Archer", BOW, 16), ("Gunslinger", PISTOL, 14)])
def test_on_the_move_bulk_is_waived_in_place_of_acc(trait, stats, skill):
    assert duel(trait, stats).play("Ann attacks Orc, range 2, maneuver move and attack").target == skill


def test_a_gunslinger_pops_up_at_no_penalty():
    assert "Pop-up attack" not in parts(duel("Gunslinger", PISTOL).play("Ann pops up at Orc"))


def empty_bow(traits):
    return duel(traits, BOW).play("Ann attacks Orc, range 2", "roll 17", "next", "next", "Ann quick-shoots Orc")


@pytest.mark.parametrize(("traits", "haste"), [("Heroic Archer", -3), ("Heroic Archer, Weapon Master (Bow)", -1)])
def test_a_quick_shot_takes_fast_draw_and_a_bow_roll(traits, haste):
    table = empty_bow(traits)
    assert table.target == 14
    assert table.play("roll 10").target == 16 + haste
    assert table.play("roll 10").target == 16 + 2 + haste


@pytest.mark.parametrize("rolls", [["roll 15"], ["roll 10", "roll 15"]])
def test_a_failed_quick_shot_is_only_a_ready(rolls):
    table = empty_bow("Heroic Archer").play(*rolls)
    assert (table.question, table.combatant("Ann").status.turn.maneuver) == (None, "ready")


def test_strongbow_draws_two_more_st_at_dx_plus_two():
    assert "Too little ST" not in parts(duel("Strongbow", f"ST 8; {BOW}").play("Ann attacks Orc"))


@pytest.mark.parametrize(
    ("named", "dice"),
    [("Swords", "1d+3"), ("Knightly Weapons", "1d+3"), ("Knives", "1d+1"), ("Halberd & Dagger", "1d+1")],
)
def test_weapon_master_covers_the_class_named(named, dice):
    table = duel(f"Weapon Master ({named})", f"{SWORD}; Dagger (12): thr-1 imp, Reach C, skill Knife")
    assert str(table.play("Ann attacks Orc with Broadsword", "roll 10", "choose none").question.dice) == dice


@pytest.mark.parametrize(
    ("level", "named", "skill", "parry"), [(13, "Broadsword", 14, 10), (14, "Broadsword", 14, 10), (13, "Axe", 13, 9)]
)
def test_weapon_bond_counts_once(level, named, skill, parry):
    stats = f"Skills: Broadsword-13; Broadsword ({level}): sw+1 cut, Reach 1"
    assert duel(f"Weapon Bond ({named})", stats).play("Ann attacks Orc").target == skill
    assert legal(duel(f"Weapon Bond ({named})", stats).play("Orc attacks Ann", "roll 10"))["parry"] == parry


@pytest.mark.parametrize(("named", "skill"), [("Broadsword", 14), ("Knife", 10)])
def test_off_hand_training_is_for_one_skill(named, skill):
    assert (
        duel(f"Off-Hand Training ({named})", f"{SWORD}, off hand").play("Ann attacks Orc with Broadsword").target
        == skill
    )


def test_shield_wall_training_ignores_a_large_shield():
    assert duel("Shield-Wall Training", SWORD_AND_BOARD.replace("DB 2", "DB 3")).play("Ann attacks Orc").target == 14


@pytest.mark.parametrize(
    ("trait", "kind"),
    [("Sacrificial Parry", "parry"), ("Sacrificial Block", "block"), ("Shield-Wall Training", "block")],
)
def test_a_sacrificial_parry_or_block_spares_both(trait, kind):
    table = duel(trait, SWORD_AND_BOARD).play(
        "add Bo", "Bo joins side Us", "Ann guards Bo", "Orc attacks Bo", "roll 10"
    )
    assert table.play(f"choose {kind}").target == 10 + 2
    assert (table.play("roll 8").question, table["Ann"]["hp"], table["Bo"]["hp"]) == (None, 10, 10)


@pytest.mark.parametrize(
    ("stats", "turn", "bonus"), [(PISTOL, "aims at", "Accuracy"), (SWORD, "evaluates", "Evaluate")]
)
def test_enhanced_tracking_takes_in_one_more_foe(stats, turn, bonus):
    table = duel("Enhanced Tracking", stats).play("add Bo", f"Ann {turn} Orc", "Ann also tracks Bo", "turn Ann")
    assert bonus in parts(table.play("Ann attacks Bo"))


def test_luck_makes_a_foe_keep_the_worst_of_three():
    table = duel("Luck").play("Orc attacks Ann", "roll 3", "choose luck", "roll 9", "roll 15")
    assert (table.question, table["Ann"]["hp"], table.badges("Ann")) == (None, 10, ["Luck used"])


def test_against_an_ordinary_hit_luck_is_a_tick_on_the_defense_card():
    table = duel("Luck").play("Orc attacks Ann", "roll 10", "set luck yes", "choose dodge", "roll 9", "roll 15")
    assert table.question is None and "misses after all" in table.log


def test_defensive_luck_is_not_for_a_missed_attack():
    assert duel("Luck (Defensive)").play("Ann attacks Orc", "roll 15").question is None
    assert duel("Luck (Defensive)").play("Orc attacks Ann", "roll 10", "choose dodge", "roll 15").purpose == "luck"


def test_super_luck_picks_the_dice():
    assert "critical success" in duel("Super Luck").play("Ann attacks Orc", "roll 15", "choose super luck").log


@pytest.mark.parametrize("trait", ["Unluckiness", "Cursed"])
def test_bad_luck_fails_one_roll(trait):
    table = duel(trait).play("bad luck for Ann", "Ann attacks Orc", "roll 8")
    assert table.question is None and "stroke of bad luck" in table.log


def ticked(table):
    table.controller.answer(Adjusted(next(key for key in table.fields if "risk" in key or "purpose" in key), True))
    return table


def test_a_daredevil_rolls_a_critical_failure_again():
    table = ticked(duel("Daredevil").play("Ann attacks Orc"))
    assert table.target == 15
    assert table.play("roll 18", "roll 10").purpose == "defense"


def test_higher_purpose_adds_to_the_attack_and_its_damage():
    table = ticked(duel("Higher Purpose 2 (Slay orcs)").play("Ann attacks Orc"))
    assert table.target == 16
    assert str(table.play("roll 10", "choose none").question.dice) == "1d+3"
