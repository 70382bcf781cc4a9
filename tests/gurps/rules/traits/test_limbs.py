"""Bodies that change grappling and striking."""

import pytest

from tests.gurps.field import SWORD, field, legal, parts
from tests.table import Table
from tracker.engine.questions import roll_in
from tracker.gurps.core.attack.plan import weapons_of
from tracker.gurps.core.injury.knockback import damage_per_yard
from tracker.gurps.rules.feats.lifting import lift_of

pytestmark = pytest.mark.rule("trait.natural-weapons")


def duel(traits, stats="ST 10"):
    return Table(f"add Ann: {stats}; Traits: {traits}\nadd Orc: Speed 1; {SWORD}")


def attacks(table):
    return {weapon.name for weapon in weapons_of(table.fight, 0)}


def damage(table, weapon):
    return table.play(f"Ann attacks Orc with {weapon}", "roll 7", "choose none").question.title.partition(" to ")[0]


@pytest.mark.parametrize(
    ("trait", "bonus"),
    [
        ("Flexibility", 3),
        ("Flexibility (Double-Jointed)", 5),
        ("Vermiform", 5),
        ("Slippery 4", 4),
        ("Arm ST 2", 2),
        ("Extra Arm 2 (Extra-Flexible)", 4),
        ("Extra Arm 2 (Weapon Mount)", 0),
    ],
)
def test_breaking_free_helps_only_the_one_who_is_held(trait, bonus):
    table = duel(trait).play("Orc drops Broadsword", "Orc holds Ann", "Ann breaks free")
    assert roll_in(table.question).target.total == 10 + bonus
    assert table.play("roll 10").target == 10 + 5


@pytest.mark.parametrize(("trait", "points"), [("Skinny", 6), ("Overweight", 9), ("Fat", 10), ("Very Fat", 11)])
def test_build_changes_the_damage_that_knocks_back_a_yard(trait, points):
    assert damage_per_yard(duel(trait).fight, 0) == points


def test_an_invertebrate_lifts_a_quarter():
    assert lift_of(duel("Invertebrate").fight, 0) == 5


@pytest.mark.parametrize(
    ("trait", "gone", "kept"),
    [
        ("Slithers", {"Kick"}, {"Punch", "Grab"}),
        ("No Legs (Rolls)", {"Kick"}, {"Punch"}),
        ("Extra Legs (4; Cannot Kick)", {"Kick"}, {"Punch"}),
        ("No Fine Manipulators", {"Grab"}, {"Punch", "Grapple"}),
        ("No Manipulators", {"Punch", "Grab", "Grapple"}, {"Bite"}),
        ("No Manipulators, Constriction Attack", {"Punch", "Grab"}, {"Grapple"}),
    ],
)
def test_attacks_need_their_limbs(trait, gone, kept):
    assert attacks(duel(trait)) & (gone | kept) == kept


def test_a_missing_limb_cannot_be_struck_or_parry():
    assert "has no leg" in duel("Slithers").play("Orc attacks Ann at right leg").question.title
    assert list(legal(duel("No Manipulators").play("Orc attacks Ann", "roll 10"))) == ["dodge"]


def test_paws_take_up_no_sword():
    assert (
        "no fingers"
        in duel("No Fine Manipulators", SWORD)
        .play("Ann drops Broadsword", "Ann is kneeling", "Ann readies Broadsword")
        .refusal
    )


@pytest.mark.parametrize(
    ("trait", "move"), [("Extra Legs (4 legs)", 5), ("Extra Legs (Eight Legs)", 9), ("Hexapod", 8), ("Arachnoid", 9)]
)
def test_extra_legs_count_on_a_sheet_with_the_table_of_a_biped(trait, move):
    table = duel(trait, "Move 10").play("cripple right leg of Ann")
    assert (table["Ann"]["move"], table.combatant("Ann").status.posture) == (move, "standing")


def test_bad_grip_is_for_held_weapons():
    assert duel("Bad Grip 2", SWORD).play("Ann attacks Orc with Broadsword").target == 14 - 4
    assert duel("Bad Grip 2", SWORD).play("Ann attacks Orc with Bite").target == 10
    assert legal(duel("Bad Grip 2", SWORD).play("Orc attacks Ann", "roll 10"))["parry"] == 10 - 2


@pytest.mark.parametrize(
    ("trait", "weapon", "dice"),
    [
        ("Weak Bite", "Bite", "1d-3 cr"),
        ("Horizontal", "Kick", "1d-1 cr"),
        ("Quadruped, Sharp Claws", "Kick", "1d cut"),
        ("Arm ST 2", "Punch", "1d cr"),
        ("Arm ST 2", "Bite", "1d-1 cr"),
    ],
)
def test_blows_at_st_13_whose_thrust_is_1d(trait, weapon, dice):
    assert damage(duel(trait, "ST 13"), weapon) == dice


@pytest.mark.parametrize(
    ("trait", "weapon", "dice"), [("Blunt Claws", "Punch", "1d cr"), ("Fangs", "Bite", "1d-1 imp")]
)
def test_granted_claws_and_teeth(add_rows, trait, weapon, dice):
    add_rows(effects=f'[[effect]]\nname = "Gift"\nfeatures = [{{ kind = "grant", trait = "{trait}" }}]')
    assert damage(duel("Fit", "ST 13").play("effect Gift on Ann"), weapon) == dice


@pytest.mark.parametrize("trait", ["Long Arms (+2 SM)", "Extra-Flexible Long (+2 SM) Arms", "Extra Arm 2 (Long 2)"])
def test_long_arms_reach_a_yard_more_at_two_levels(trait):
    table = field(Ann=f"10,10 N; {SWORD}; Traits: {trait}", Orc="10,8 S").play("Ann attacks Orc with Broadsword")
    assert (table.target, table.combatant("Ann").place.hex) == (14, table.combatant("Ann").status.turn.start.hex)
    assert table.play("roll 10").combatant("Ann").place.hex == table.combatant("Ann").status.turn.start.hex


def test_a_born_biter_holds_on_and_worries_with_no_roll():
    table = duel("Born Biter 2, Sharp Teeth", "ST 13")
    table.play("Ann attacks Orc with Bite, hold on", "roll 8", "choose none", "roll 2")
    assert "Grappled" in table.badges("Orc")
    table.play("next", "next", "Ann worries", "roll 2")
    assert table["Orc"]["hp"] == 10 - 3 - 3
    assert parts(duel("Born Biter 2").play("Orc attacks Ann at face"))["Born Biter's jaws"] == 2


def test_one_of_three_heads_takes_two_thirds_of_hp_at_most_and_no_skull_penalty_to_knockdown():
    table = duel("Extra Head 2", "ST 30").play("Orc attacks Ann at skull", "roll 6", "choose none", "roll 10")
    assert (table["Ann"]["hp"], table.purpose, table.target) == (30 - 20, "knockdown", 10)
    assert "Heads lost: 1" in table.play("roll 8").badges("Ann")
