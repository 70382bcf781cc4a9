"""The rarer modifiers, each read from a stat block's words and played."""

import pytest

from tests.gurps.rules.special_attacks.arena import HIT, reopened
from tests.table import Table

ZAP = "Beast attacks Ann with Zap"
ARMED = "HP 20; Broadsword (12): 1d cut, Reach 1; Medium Shield (12): DB 2"


def fight(figures, ann="HP 20", beast="ST 10", at="", script=""):
    table = Table(f"add Beast: Speed 7; {beast}; Zap (14): {figures}, natural body")
    table.play(f"add Ann: {ann}\nAnn joins side Allies")
    if at:
        table.play(f"map 24 by 24\nplace Beast at 10,10 facing N\nplace Ann at {at} facing S")
    return reopened(table.play(script, "turn Beast"))


@pytest.mark.parametrize(
    ("figures", "defenses"),
    [
        ("1d burn, Range 20, beam", {"dodge"}),
        ("1d burn, blockable, Range 20, beam", {"dodge", "block"}),
        ("1d burn, parryable, Range 20, beam", {"dodge", "block", "parry"}),
        ("1d cr, no parry against it, Reach 1", {"dodge", "block"}),
        ("1d cr, no block against it, Reach 1", {"dodge", "parry"}),
    ],
)
def test_the_defenses_that_an_attack_allows(figures, defenses):
    table = fight(figures, ARMED).play(ZAP, "roll attack 8")
    assert {key.split()[0] for key, target in table.options.items() if target} == defenses


@pytest.mark.parametrize("mark", ["no active defense", "surprise attack"])
def test_some_allow_no_defense(mark):
    assert fight(f"1d cr, {mark}, Range 20").play(ZAP, "roll attack 8").purpose == "damage"


def test_overhead_takes_no_penalty_for_a_prone_target():
    table = fight("1d cr, overhead, Range 20", script="Ann is prone").play(ZAP)
    assert table.target == 14 - 4


def test_long_range_has_no_penalty_within_200_yards():
    assert fight("1d cr, long range, Range 500").play(f"{ZAP}, range 150").target == 14


def test_all_out_only_and_prone_only_are_refused_otherwise():
    assert "All-Out" in fight("1d cr, all-out only").play(ZAP).refusal
    assert fight("1d cr, all-out only").play(f"{ZAP}, maneuver all-out attack determined").target == 18
    assert "lying" in fight("1d cr, prone victims only").play(ZAP).refusal


def test_a_striker_that_is_as_a_weapon_is_not_cut_by_a_parry():
    parried = (ZAP, "roll attack 8\nchoose parry\nroll 7")
    assert fight("1d cr", ARMED).play(*parried).purpose == "riposte"
    assert fight("1d cr, as a weapon", ARMED).play(*parried).question is None


def test_a_destructive_attack_damages_the_shield_that_stops_it():
    table = fight("3d cor, destructive parry", ARMED).play(ZAP, "roll attack 8\nchoose block\nroll 7\nroll 15")
    assert "Ann's Medium Shield: 15 cor against DR" in table.log


@pytest.mark.parametrize(("speed", "dice"), [(7, "2d+3"), (8, "2d+4"), (13, "3d+6")])
def test_damage_grows_with_speed(speed, dice):
    table = fight("2d+3 imp, plus 1 at Move 8, plus 1d+3 at Move 13").play(f"{ZAP}, velocity {speed}", HIT)
    assert str(table.question.dice) == dice


def test_a_swoop_needs_its_speed():
    assert "velocity of 12" in fight("1d cut, needs Move 12").play(ZAP).refusal
    assert fight("1d cut, needs Move 12").play(f"{ZAP}, velocity 12").purpose == "attack"


@pytest.mark.parametrize(("words", "target"), [("unreliable (activation 11)", 11), ("requires IQ roll", 10)])
def test_an_attack_that_may_not_work_is_still_paid_for(words, target):
    table = fight(f"1d cr, costs 1 FP, costs 2 HP, {words}").play(ZAP, "roll attack 8")
    assert table.target == target
    table.play("roll 12")
    assert (table.question, table["Beast"]["fp"], table["Beast"]["hp"], table["Ann"]["hp"]) == (None, 9, 8, 20)


def test_backlash_falls_on_the_user_for_a_minute():
    table = fight("1 cr, backlash (in moderate pain)").play(ZAP, HIT)
    assert ("in moderate pain" in table["Beast"]["conditions"], table["Ann"]["conditions"]) == (True, [])
    assert table.play("pass 61 seconds")["Beast"]["conditions"] == []


def test_double_blunt_trauma():
    table = fight("2d cut, double blunt trauma", "HP 20; DR 12*").play(ZAP, HIT, "roll damage 11")
    assert table["Ann"]["hp"] == 20 - 11 // 5


def test_a_failed_roll_knocks_down_and_the_damage_stands():
    table = fight("1d cr. Target must roll DX or fall down").play(ZAP, HIT, "roll damage 2\nroll resistance 15")
    assert (table["Ann"]["hp"], table["Ann"]["posture"] != "standing") == (18, True)


def test_reduced_duration_makes_minutes_seconds():
    table = fight("HT aff, inflicts (blinded, 1/60 duration)").play(ZAP, HIT, "roll resistance 13")
    assert "blinded for 3 seconds" in table.log


def test_suffocation_is_nothing_to_one_who_does_not_breathe():
    assert fight("3 fat, element suffocation").play(ZAP, HIT)["Ann"]["fp"] == 7
    assert fight("3 fat, element suffocation", "Traits: Doesn't Breathe").play(ZAP, HIT)["Ann"]["fp"] == 10


@pytest.mark.parametrize(("what", "hp", "fp"), [("HP", 10, 6), ("FP", 9, 9), ("HP or FP", 10, 8)])
def test_what_a_drain_restores(what, hp, fp):
    table = fight(f"3 tox, heals 1 {what} per 1", script="Beast takes 1 cr\nBeast -4 fp").play(ZAP, HIT)
    assert (table["Beast"]["hp"], table["Beast"]["fp"]) == (hp, fp)


def test_bombardment_rolls_for_each_with_their_size():
    table = fight("2 cr, bombardment (skill 12), emanation (4 yd)", "HP 20; SM 1", at="10,8").play(ZAP, "choose attack")
    assert table.target == 13
    assert table.play("roll 14")["Ann"]["hp"] == 20
    table.play("turn Beast", ZAP, "choose attack\nroll 13\nroll location 10")
    assert table["Ann"]["hp"] == 18


def test_a_selective_area_spares_friends():
    friend = "add Cub: HP 20\nplace Cub at 10,11"
    table = fight("2 tox, emanation (4 yd), selective area", at="10,8", script=friend).play(ZAP, "choose attack")
    assert (table["Ann"]["hp"], table["Cub"]["hp"]) == (18, 20)


CLOUD = "1 tox, persistent (10 seconds), obscures 3, Range 20, Radius 2"


def test_a_cloud_drifts_with_its_haze_and_takes_no_turn():
    table = fight(f"{CLOUD}, drifting", at="10,6").play(f"{ZAP}, hex 14,6", "roll attack 8")
    assert table.badges("Ann") == []
    table.play("turn Beast\nthe area of Beast drifts to 10,6")
    assert (set(table.badges("Ann")), table.active) == ({"In Zap", "In Obscured"}, "Beast")


def test_a_mobile_cloud_is_steered_at_its_speed():
    table = fight(f"{CLOUD}, mobile 3", at="10,6").play(f"{ZAP}, hex 10,3", "roll attack 8\nturn Beast")
    with pytest.raises(Exception, match="moves 3 yards"):
        table.play("Beast steers the area to 10,7")
    assert "In Zap" in table.play("Beast steers the area to 10,6").badges("Ann")


DEVOUR = "1 cor, seeping agent, engulfs, repeats while held (every 10 seconds), no attack roll, free action"


@pytest.mark.parametrize(("traits", "hp"), [("Night Vision 1", 19), ("Sealed", 20)])
def test_a_pudding_pins_the_helpless_for_free_and_eats_past_armor(traits, hp):
    table = fight(f"{DEVOUR}, helpless victims only", f"HP 20; DR 6; Traits: {traits}", "SM 2")
    assert "helpless" in table.play("Beast turns Zap on Ann freely").refusal
    table.play("choose cancel\nAnn is unconscious\nBeast turns Zap on Ann freely")
    assert (table["Ann"]["hp"], "Beast engulfs Ann" in table.log, table.active) == (hp, True, "Beast")
    assert table.fight.turn(table.id("Beast")).attacks == ()
    assert "once" in table.play("Beast turns Zap on Ann freely").refusal


def test_a_squeeze_is_a_contest_against_someone_held():
    table = fight('damage "", squeezes (ST 18)', beast="Claw (14): 1 cut, grapples, by the neck")
    assert "holds" in table.play(ZAP).refusal
    table.play("choose cancel\nBeast attacks Ann with Claw", HIT)
    assert "holds Ann by the neck" in table.log
    table.play("turn Beast", ZAP, "choose attack\nroll 12\nroll 10")
    assert table["Ann"]["hp"] == 20 - 1 - 6


def test_a_binding_with_no_dr_that_only_fire_harms():
    table = fight("binds (ST 9), no DR, only fire harms it, Range 10", "Knife (14): 2 cut").play(ZAP, HIT)
    assert "ST 9 and DR 0" in table.log
    table.play("turn Ann\nAnn hacks at the binding\nchoose Knife\nroll 7")
    assert "Only fire harms" in table.log
