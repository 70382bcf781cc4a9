"""Auras, emanations, holds, bindings, draining, spines and infection."""

import pytest

from tests.gurps.rules.special_attacks.arena import HIT, arena, damage, natural, reopened
from tests.table import Table

AURA = natural("Flames", "2 tox", level=None, aura=True)
CLOUD = natural("Cloud", damage("1d tox", resist=-4, delivery="contact"), level=None, emanation=2, always_on=True)


def test_an_aura_hurts_a_fist_but_not_a_sword_and_can_be_turned_off():
    punch = "next\nAnn attacks Beast with Punch", HIT, "roll damage 0"
    table = arena(AURA).play(*punch)
    assert [(each.injury, each.location) for each in table.combatant("Ann").status.wounds] == [(2, "right hand")]
    assert arena(AURA).play("Beast turns aura off", *punch)["Ann"]["hp"] == 10
    table = arena(AURA, ann="Sword (12): 1d cut, Reach 1").play("next\nAnn attacks Beast", HIT, "roll damage 1")
    assert table["Ann"]["hp"] == 10


def test_an_aura_comes_with_its_bearers_blow():
    table = arena(natural("Bite", "1 cr", limb="mouth"), AURA).play("Beast attacks Ann", HIT)
    assert table["Ann"]["hp"] == 10 - 1 - 2


def test_an_aura_hurts_a_grappler_at_once_and_then_each_turn():
    table = arena(AURA).play("next\nAnn grapples Beast", HIT)
    assert table["Ann"]["hp"] == 8
    assert table.play("next")["Ann"]["hp"] == 6


@pytest.mark.parametrize(("at", "purpose"), [("10,9", "resistance"), ("10,8", None)])
def test_a_lasting_emanation_is_resisted_by_those_within_it(at, purpose):
    assert arena(CLOUD, at=at, ann="DR 6").play("next").purpose == purpose


def test_overlapping_emanations_act_once_a_second_and_spare_their_makers():
    table = arena(CLOUD, at="10,9", script="add Beast B: Speed 6\nplace Beast B at 11,9").play("next")
    assert table.target == 6
    table.play("roll resistance 7\nroll damage 3\nnext")
    assert (table.question, table["Ann"]["hp"]) == (None, 7)
    assert reopened(table).play("next\nnext").purpose == "resistance"


def test_without_a_map_the_gm_ticks_who_is_within_and_it_is_remembered():
    table = arena(CLOUD).play("next")
    assert table.fields == {"Ann": True}
    assert table.play("choose ok, Ann off\nnext\nnext").fields == {"Ann": False}


def test_an_emanation_used_as_an_attack_does_not_act_twice():
    table = arena(CLOUD, at="10,9").play("Beast attacks Ann with Cloud\nchoose attack\nroll resistance 5\nnext")
    assert (table.question, table.active) == (None, "Ann")


def test_a_bite_that_grapples_burns_each_turn_until_the_victim_breaks_free():
    bite = natural("Bite", damage("1 cut", hold="grapple", hold_st=15), damage("2 tox", while_held=True), limb="mouth")
    table = reopened(arena(bite, ann="HP 20").play("Beast attacks Ann", HIT))
    assert "Grappled" in table.badges("Ann")
    assert table.play("next\nnext")["Ann"]["hp"] == 20 - 1 - 2 - 2
    table.play("next\nAnn breaks free")
    assert [roll.target.total for roll in table.question.rolls.values()] == [10, 15]
    assert table.play("roll 5\nroll 15\nnext")["Ann"]["hp"] == 15


@pytest.mark.parametrize(("sm", "badge", "st"), [(1, "Pinned", 20), (0, "Grappled", 15)])
def test_engulfing_needs_no_roll_is_only_dodged_and_pins_the_smaller(sm, badge, st):
    engulf, digest = natural("Engulf", damage("", hold="engulf"), no_roll=True), damage("1 tox", while_held=True)
    table = arena(engulf, natural("Digest", digest, only_held=True), beast=f"SM {sm}")
    table.play("Beast attacks Ann with Engulf\nchoose attack")
    assert [key for key, target in table.options.items() if target] == ["dodge"]
    assert badge in table.play("choose none").badges("Ann")
    assert table.play("next\nnext")["Ann"]["hp"] == 9
    assert table.play("next\nAnn breaks free").question.rolls[1].target.total == st


def webbed(*traits, ann=""):
    web = natural("Web", damage("", hold="bind", hold_st=12, hold_traits=traits), ranged={"maximum": 20})
    return reopened(arena(web, ann=ann, script="add Bo: Speed 1").play("Beast attacks Ann with Web, range 2", HIT))


def test_a_binding_roots_and_hampers_and_a_failed_escape_costs_fp():
    table = webbed(ann="Skills: Escape-13").play("next")
    assert "held by the Web" in table.play("Ann declares move").refusal
    assert table.play("choose cancel\nAnn attacks Beast with Punch").target == 10 - 4
    table.play("cancel\nAnn breaks free")
    assert [roll.target.total for roll in table.question.rolls.values()] == [13, 12]
    assert table.play("roll 11\nroll 10")["Ann"]["fp"] == 9
    assert "Bound" not in table.play("turn Ann\nAnn breaks free\nroll 10\nroll 10").badges("Ann")


def test_layers_add_st_and_damage_past_a_third_of_it_takes_st_away():
    table = webbed(ann="Axe (14): 3d cut, Reach 1").play("turn Beast\nBeast attacks Ann with Web", HIT)
    table.play("next\nAnn hacks at the binding\nchoose Axe")
    assert table.target == 14 - 4
    assert "from 13 to 5" in table.play("roll 9\nroll damage 12").log
    table.play("turn Ann\nAnn hacks at the binding\nchoose Axe\nroll 9\nroll damage 9")
    assert "Bound" not in table.badges("Ann")


def test_an_engulfing_unbreakable_binding_leaves_only_a_struggle_every_ten_seconds():
    table = webbed("engulfing", "unbreakable").play("next")
    assert "held by the Web" in table.play("Ann attacks Beast").refusal
    assert "cannot be damaged" in table.play("choose cancel\nAnn hacks at the binding").refusal
    assert (
        "9 to go" in table.play("choose cancel\nAnn breaks free\nroll 12\nroll 10\nturn Ann\nAnn breaks free").refusal
    )


def test_a_sticky_binding_catches_whoever_lays_hands_on_it():
    assert "Bound" in webbed("sticky").play("turn Bo\nBo grapples Ann", HIT).badges("Bo")


def test_a_constricting_binding_squeezes_on_its_makers_turn():
    assert webbed("constricting").play("turn Beast\nroll 10\nroll 11")["Ann"]["hp"] == 10 - 3


def test_a_leech_heals_one_for_each_three_and_keeps_the_remainder():
    table = arena(natural("Touch", damage("2 tox", drain=3)), script="Beast -3 hp").play("Beast attacks Ann", HIT)
    assert table["Beast"]["hp"] == 7
    assert table.play("next\nnext\nBeast attacks Ann", HIT)["Beast"]["hp"] == 8


def test_vampiric_bite_feeds_on_a_held_victim_each_turn():
    table = Table("add Vlad: Speed 7; Traits: Vampiric Bite 3\nadd Ann: HP 20\nVlad -2 hp\nstart\nVlad holds Ann")
    table.play("Vlad attacks Ann with Bite\nroll attack 7\nchoose none\nroll damage 2\nnext\nnext")
    assert (table["Ann"]["hp"], table["Vlad"]["hp"]) == (20 - 3 - 3, 9)
    assert table.play("Vlad lets go\nnext\nnext")["Ann"]["hp"] == 14


@pytest.mark.parametrize(("spines", "dice"), [("Short Spines", "1d-2"), ("Long Spines", "1d")])
def test_spines_impale_a_grappler_and_then_jab_at_dx_less_four(spines, dice):
    table = Table(f"add Ann: Speed 7\nadd Hog: DX 16; Speed 5; Traits: {spines}\nAnn grapples Hog").play(HIT)
    assert str(table.question.dice) == dice
    assert table.play("roll damage 1")["Ann"]["hp"] == 8
    assert table.play("next\nnext").target == 16 - 4 - 4


@pytest.mark.parametrize(
    ("trait", "infected"), [("Infectious Attack", True), ("Infectious Attack (Must kill victim)", False)]
)
def test_infectious_attack_is_rolled_for_after_the_fight(trait, infected):
    table = Table(f"add Ghoul: Traits: {trait}; Bite (12): 1d cr, Reach C\nadd Ann: HP 20\nGhoul attacks Ann with Bite")
    table.play(HIT, "roll damage 6\npass 1 minute", "roll infection 6\nroll days 3" * infected)
    assert ("Infected" in table.badges("Ann")) == infected


def test_the_gm_says_whether_a_limit_lets_an_emanation_act():
    mucus = natural("Mucus", "1 tox", emanation=2, always_on=True, only_if=("Underwater only",))
    table = arena(mucus, at="10,9")
    assert "Limit: Underwater only." in table.play("Beast attacks Ann with Mucus").question.notes
    assert table.play("cancel\nnext\nchoose no")["Ann"]["hp"] == 10
    assert table.play("next\nnext\nchoose yes")["Ann"]["hp"] == 9


def test_slow_digestion_waits_for_its_interval():
    digest = natural("Digest", damage("1 tox", while_held=True, interval=10), only_held=True)
    table = arena(digest).play("Beast holds Ann")
    assert table.play(*["next"] * 20)["Ann"]["hp"] == 9
    assert table.play("next\nnext")["Ann"]["hp"] == 8
