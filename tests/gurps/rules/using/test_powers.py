"""Traits that are actions."""

import pytest

from tests.table import Table
from tracker.files.encounters import open_encounter, save_encounter
from tracker.gurps.model.abilities.listing import abilities_of

ROUND = ("next", "next")
MAP = ("map 30 by 9", "place Ann at 1,1", "place Orc at 1,5")


def duel(traits, *lines, orc=""):
    return Table(f"""
add Ann: DX 14; IQ 14; Traits: {traits}; Skills: Public Speaking-13; Knife (12): 1d cut, Reach 1
add Orc: DX 8; HP 18; Club (12): 1d cr, Reach 1{orc}
Ann is a pc
dice ask
""").play(*lines)


def test_terror_is_free_and_a_success_is_proof_for_an_hour():
    table = duel("Terror 3", "start", "Ann uses Terror")
    assert table.target == 10 + 5 - 3
    assert table.play("roll 9", "Ann uses Terror").question is None
    assert not table.fight.turn(0).acted


@pytest.mark.parametrize("name", ["Awe", "Confusion", "Song of Terror"])
def test_its_kin_ask_for_a_fright_check(name):
    assert duel(name, "start", f"Ann uses {name}").purpose == "fright"


def test_terror_that_is_always_on_is_faced_once_and_only_by_those_who_see():
    table = duel("Terror (Always On)", "start")
    assert table.purpose == "fright"
    assert table.play("roll 9", *ROUND).question is None
    assert duel("Terror (Always On)", "Orc is blinded", "start").question is None


def test_the_limits_in_the_brackets():
    table = duel(
        "Terror (Costs Fatigue 2, Limited Use 2, Takes Recharge 5 seconds)", "start", "Ann uses Terror", "roll 9"
    )
    assert table["Ann"]["fp"] == 8
    assert "recharging" in table.play(*ROUND * 5, "Ann uses Terror").refusal
    table.play("cancel", *ROUND, "Ann uses Terror", *ROUND * 6, "Ann uses Terror")
    assert "no use of Terror left" in table.refusal


def test_extra_time_is_lost_with_concentration():
    table = duel("Mind Control (Takes Extra Time 1)", "start", "Ann uses Mind Control on Orc")
    assert table.question is None
    table.play("disturb Ann", "roll 16", *ROUND, "Ann uses Mind Control on Orc")
    assert table.question is None
    assert table.play(*ROUND, "Ann uses Mind Control").purpose == "ability"


def test_a_modifier_that_is_not_applied_makes_it_manual():
    sheet = duel("Mind Control (Cone 3), Healing, Morph").combatant("Ann").sheet
    assert [each.play for each in abilities_of(sheet) if each.kind == "trait"] == ["manual", "automatic", "prompted"]


def test_healing_costs_1_fp_for_2_hp_and_is_harder_again():
    table = duel(
        "Mending Hands (as Healing)", "Orc -7 hp", "Ann uses Mending Hands on Orc", "choose ok, fp 2", "roll 10"
    )
    assert (table["Orc"]["hp"], table["Ann"]["fp"]) == (11 + 4, 8)
    assert table.play("Ann uses Mending Hands on Orc", "choose ok").target == 14 - 3
    assert (table.play("roll 13", "roll 3")["Ann"]["fp"], table["Orc"]["hp"]) == (5, 15)
    assert "only on others" in table.play("Ann uses Mending Hands on Ann").refusal


def test_mind_control_turns_a_foe_for_a_minute_a_point(tmp_path):
    table = duel("Mind Control", *MAP, "Ann uses Mind Control on Orc")
    assert table.target == 14 - 2
    save_encounter(tmp_path / "a.encounter", table.play("roll 10", "roll 10").controller)
    table.controller = open_encounter(tmp_path / "a.encounter").controller
    assert table.play("1 minute passes").combatant("Orc").side == "Heroes"
    assert table.play("1 minute passes").combatant("Orc").side == "Foes"


def test_one_who_resists_cannot_be_tried_again_and_the_immune_resist():
    table = duel("Mind Control", "Ann uses Mind Control on Orc", "roll 5", orc="; Traits: Immunity to Mind Control")
    assert "has resisted" in table.play("Ann uses Mind Control on Orc").refusal


@pytest.mark.parametrize(
    ("trait", "badge"),
    [
        ("Mind Control (Suggestion)", "Swayed"),
        ("Possession", "Possessed"),
        ("Mind Reading", "Mind being read"),
        ("Mind Probe", "Mind being read"),
        ("Neutralize", "Neutralized"),
        ("Illusion", "Fooled by an illusion"),
        ("True Faith (Turning)", "Kept 4 yd off"),
    ],
)
def test_a_won_contest_leaves_its_mark(trait, badge):
    line = f"Ann uses {trait.partition(' (')[0]} on Orc"
    assert badge in duel(trait, "start", line, "roll 10", "roll 10").badges("Orc")
    assert badge not in duel(trait, "start", line, "roll 10", "roll 6").badges("Orc")


@pytest.mark.parametrize(
    ("trait", "rolls", "badge", "fp"),
    [
        ("Create", ["roll 9"], "Creating", 8),
        ("Control", [], "Controlling matter", 10),
        ("Telekinesis", [], "Telekinesis at work", 10),
    ],
)
def test_what_the_gm_judges_is_paid_for_and_pinned(trait, rolls, badge, fp):
    table = duel(trait, "start", f"Ann uses {trait}", *rolls)
    assert (badge in table.badges("Ann"), table["Ann"]["fp"]) == (True, fp)


def test_rapier_wit_stuns_once_a_second():
    table = duel("Rapier Wit", "start", "Ann uses Rapier Wit on Orc")
    assert table.target == 13
    assert "mentally stunned" in table.play("roll 10", "roll 10")["Orc"]["conditions"]
    assert "already" in table.play("Ann uses Rapier Wit on Orc").refusal


def test_true_faith_keeps_the_undead_off_while_it_is_asserted():
    table = duel("True Faith", *MAP, "face Orc N", "start", "Ann uses True Faith", "next", orc="; Traits: Undead")
    assert str(table.play("Orc moves to 1,2").combatant("Orc").place.hex) == "1,3"
    assert "Kept 1 yd off" in table.play("next", "Ann concentrates", "next").badges("Orc")
    assert "Kept 1 yd off" not in table.play(*ROUND).badges("Orc")


def test_obscure_hinders_both_ways_unless_it_is_defensive():
    for trait, own in (("Obscure 3 (Vision)", 9), ("Obscure 3 (Vision, Defensive)", 12)):
        table = duel(trait, "Ann uses Obscure", "start", "Ann attacks Orc")
        assert table.target == own
        assert table.play("cancel", "next", "Orc attacks Ann").target == 9
        assert table.play("cancel", "Ann uses Obscure", "Orc attacks Ann").target == 12


def test_warp_goes_to_a_hex_at_a_penalty_for_haste_and_distance():
    table = duel("Warp (Reliable 4)", *MAP, "start", "Ann concentrates", *ROUND, "Ann uses Warp", "choose ok, hex 15,1")
    assert table.target == 14 + 4 - 4 - 1
    assert str(table.play("roll 10").combatant("Ann").place.hex) == "15,1"


def test_a_jumper_leaves():
    table = duel("Jumper (World)", "Ann uses Jumper", "roll 9")
    assert (table.combatant("Ann").presence, table.fight.encounter.clock) == ("fled", 10)


def test_an_alternate_form_keeps_wounds_in_proportion_and_ends_with_consciousness(tmp_path):
    table = duel(
        "Alternate Form", "add Bear: ST 20", "reserve Bear", "Ann -3 hp", "Ann uses Alternate Form", "choose Bear"
    )
    save_encounter(tmp_path / "a.encounter", table.controller)
    table.controller = open_encounter(tmp_path / "a.encounter").controller
    assert table["Ann"]["hp"] == 20 - 6
    assert table.play("Ann uses Alternate Form", "choose own form")["Ann"]["hp"] == 7
    assert table.play("Ann uses Alternate Form", "choose Bear", "Ann is unconscious")["Ann"]["hp"] == 7


@pytest.mark.parametrize(("trait", "sizes"), [("Growth", [1, 2, 0]), ("Shrinking", [-1, -2, 0])])
def test_size_changes_a_step_at_a_time(trait, sizes):
    table = duel(f"{trait} 2")
    assert [table.play(f"Ann uses {trait}").combatant("Ann").sheet.sm for _ in sizes] == sizes


def test_duplication_goes_up_to_its_level():
    table = duel("Duplication 1", "Ann -2 hp", "Ann uses Duplication")
    assert (table["Ann 2"]["hp"], table.combatant("Ann 2").sheet.weapons) == (8, ())
    assert "no more" in table.play("Ann 1 uses Duplication").refusal


def test_division_makes_two_of_a_mortal_wound():
    table = duel("Fit", "Orc -36 hp", "roll 11", orc="; Traits: Division")
    assert (table["Orc 1"]["hp"], table["Orc 2"]["hp"]) == (9, 9)


def test_allies_come_out_of_reserve_on_their_frequency():
    table = duel("Ally (Summonable, 12 or less)", "add Wolf: ST 10", "reserve Wolf", "Ann uses Ally", "roll 13")
    assert table.combatant("Wolf").presence == "reserve"
    wolf = table.play("Ann uses Ally", "roll 12").combatant("Wolf")
    assert (wolf.presence, wolf.side) == ("present", "Heroes")


@pytest.mark.parametrize(
    ("name", "score", "usual"), [("Strength", "ST", 10), ("Dexterity", "DX", 14), ("Health", "HT", 10)]
)
def test_a_heroic_feat_is_once_a_day(name, score, usual):
    table = duel(f"Heroic Feats of {name}", "start", "Ann uses Heroic", "roll 4", "roll 10", f"Ann rolls {score}")
    assert table.target == usual + 4
    assert "no use" in table.play("cancel", "Ann uses Heroic").refusal


@pytest.mark.parametrize(("trait", "rolls"), [("Gizmo", []), ("Snatcher", ["roll 9"])])
def test_an_item_is_produced(trait, rolls):
    table = duel(trait, f"Ann uses {trait}", *rolls, "choose ok, item Paut")
    assert [each.name for each in table.combatant("Ann").sheet.gear] == ["Paut"]
