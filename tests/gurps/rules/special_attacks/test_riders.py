"""Cycles, onsets, resistance, side effects, symptoms and afflictions."""

import pytest

from tests.gurps.rules.special_attacks.arena import HIT, arena, damage, natural, reopened, told_to_players
from tracker.engine.dice import Dice
from tracker.gurps.model.riders import Infliction

PARALYSIS = Infliction(condition="paralyzed")


def bitten(venom, ann="HP 20", rolled=1):
    table = arena(natural("Bite", "1d cr", venom, limb="mouth"), ann=ann)
    return table.play("Beast attacks Ann with Bite", HIT, f"roll damage {rolled}")


def touched(does, ann="HP 20"):
    return arena(natural("Touch", does), ann=ann).play("Beast attacks Ann with Touch", HIT)


def test_acid_burns_on_each_second_until_its_cycles_are_done():
    table = reopened(bitten(damage("1d cor", cycles=3)).play("roll damage 2"))
    assert "Corroding" in table.badges("Ann")
    table.play("next\nnext\nroll damage 3\nnext\nnext\nroll damage 4\nnext\nnext")
    assert (table["Ann"]["hp"], table.question) == (20 - 1 - 2 - 3 - 4, None)
    assert "Corroding" not in table.badges("Ann")


def test_cycles_can_be_halted():
    table = bitten(damage("1d cor", cycles=9)).play("roll damage 2\nhalt Bite on Ann\nnext\nnext")
    assert (table["Ann"]["hp"], table.question) == (17, None)


def test_two_doses_run_side_by_side():
    table = bitten(damage("1 tox", cycles=3, interval=60)).play("next\nnext\nBeast attacks Ann with Bite", HIT)
    assert table.play("roll damage 1\npass 1 hour")["Ann"]["hp"] == 20 - 2 * (1 + 3)


def test_a_made_roll_ends_a_resistible_cycle():
    table = bitten(damage("1d tox", resist=-3, cycles=9, interval=60)).play("roll damage 2\nroll resistance 8")
    assert table.play("pass 1 hour").target == 7
    table.play("roll resistance 8\nroll damage 1\nroll resistance 7")
    assert (table["Ann"]["hp"], table.question) == (20 - 1 - 2 - 1, None)


def test_dr_meets_each_cycle_of_what_stays_outside():
    table = touched(damage("1d burn", cycles=2), ann="DR 2").play("roll damage 1\nnext\nnext\nroll damage 5")
    assert table["Ann"]["hp"] == 7


def test_nothing_gives_a_poison_away_before_its_onset():
    table = bitten(damage("2d tox", resist=0, onset=60))
    assert table.question is None
    assert all(badge.secret for badge in table.system.row(table.fight, 1).badges if "Poison" in badge.text)
    assert "will act" in table.log and "will act" not in told_to_players(table)
    assert table.play("pass 59 seconds").question is None
    assert table.play("pass 1 second\nroll resistance 11\nroll damage 7")["Ann"]["hp"] == 20 - 1 - 7


@pytest.mark.parametrize(("roll", "dice"), [(10, Dice(1)), (11, Dice(2))])
def test_a_made_roll_leaves_the_lesser_dice(roll, dice):
    table = bitten(damage("2d tox", resist=0, if_resisted=Dice(1))).play(f"roll resistance {roll}")
    assert table.question.dice == dice
    assert table.play("roll damage 4")["Ann"]["hp"] == 15


def test_a_side_effect_is_resisted_at_minus_one_per_two_and_lasts_20_less_ht_minutes():
    frost = damage("2d cr nkb", inflicts=(PARALYSIS.__replace__(when="side effect"),))
    table = touched(frost, ann="HT 12; HP 20; DR 2").play("roll damage 7")
    assert table.target == 12 - 2
    assert table.play("roll resistance 11\npass 479 seconds")["Ann"]["conditions"] == ["paralyzed"]
    assert table.play("pass 1 second")["Ann"]["conditions"] == []


def test_symptoms_hold_until_healed_above_their_share():
    sick = Infliction("symptom", "nauseated", (("DX", -2),), share=(1, 3))
    table = touched(damage("1d tox", inflicts=(sick,)), ann="HP 12").play("roll damage 4")
    assert table["Ann"]["conditions"] == []
    table = reopened(table.play("next\nnext\nBeast attacks Ann with Touch", HIT, "roll damage 2"))
    assert table.play("Ann +1 hp")["Ann"]["conditions"] == ["nauseated"] and "DX −2" in table.badges("Ann")
    assert table.play("Ann +1 hp")["Ann"]["conditions"] == [] and "DX −2" not in table.badges("Ann")


@pytest.mark.parametrize(("roll", "conditions"), [(14, []), (15, ["paralyzed"])])
def test_a_secondary_effect_needs_a_failure_by_five(roll, conditions):
    both = Infliction(penalties=(("DX", -2),)), PARALYSIS.__replace__(when="failure by 5")
    table = touched(damage("aff", resist=0, inflicts=both)).play(f"roll resistance {roll}")
    assert table["Ann"]["conditions"] == conditions and "DX −2" in table.badges("Ann")


@pytest.mark.parametrize(("cumulative", "dx"), [(False, 7), (True, 4)])
def test_attribute_penalties_add_up_only_if_cumulative(cumulative, dx):
    curse = Infliction(penalties=(("DX", -3),), seconds=-1, cumulative=cumulative)
    table = touched(damage("aff", resist=0, inflicts=(curse,))).play("roll resistance 12\nnext\nnext")
    table.play("Beast attacks Ann with Touch", HIT, "roll resistance 12\npass 9 days")
    assert reopened(table).play("turn Ann\nAnn attacks Beast with Punch").target == dx


def test_an_inflicted_trait_acts_for_its_extended_duration():
    pain = Infliction(trait="Low Pain Threshold", lasts_times=10)
    table = touched(damage("aff", resist=0, inflicts=(pain,))).play("roll resistance 12\npass 19 minutes")
    assert table.fight.features(1).has("low pain threshold")
    assert not table.play("pass 1 minute").fight.features(1).has("low pain threshold")


def test_immunity_spares_the_roll_and_the_cycles():
    table = bitten(damage("1d tox", resist=0, cycles=5), ann="Traits: Immunity to Poison")
    assert (table.question, table["Ann"]["hp"]) == (None, 9)
    assert "Poisoned" not in table.badges("Ann")


@pytest.mark.parametrize(
    ("delivery", "ann"), [("vision", "Blindness"), ("smell", "No Sense of Smell/Taste"), ("contact", "Sealed")]
)
def test_an_agent_needs_its_way_in_and_then_ignores_dr(delivery, ann):
    gas = natural("Gas", damage("aff", resist=0, delivery=delivery, inflicts=(PARALYSIS,)), emanation=2)
    used = "Beast attacks Ann with Gas\nchoose attack\nchoose ok"
    assert arena(gas, ann="DR 5").play(used).target == 10
    assert arena(gas, ann=f"Traits: {ann}").play(used).question is None


@pytest.mark.parametrize(("level", "target"), [(1, 14 - 5), (2, 14 - 2), (3, 14)])
def test_a_maledictions_range_penalty_goes_by_its_level(level, target):
    curse = natural("Curse", "1d tox", ranged={}, level=None, malediction=level)
    assert arena(curse, beast="Will 14").play("Beast attacks Ann with Curse, range 5").target == target


@pytest.mark.parametrize(("roll", "hp"), [(9, 10), (10, 6)])
def test_a_malediction_is_a_contest_under_the_rule_of_16_with_no_defense_and_no_dr(roll, hp):
    curse = natural("Curse", "1d tox", ranged={}, level=None, malediction=3)
    table = arena(curse, beast="Will 20", ann="Will 12; DR 9").play("Beast attacks Ann with Curse")
    assert table.target == 16
    assert table.play("roll attack 13\nroll damage 4").target == 12 - 3
    assert table.play(f"roll resistance {roll}")["Ann"]["hp"] == hp


def test_a_persistent_area_acts_on_each_turn_inside_until_it_is_gone():
    cloud = natural("Cloud", "1 tox", ranged={"maximum": 20, "radius": 2}, persists=3)
    table = arena(cloud, at="10,5").play("Beast attacks Ann with Cloud\nroll attack 8\nchoose ok, Ann dives off")
    assert table.play(*["next"] * 12)["Ann"]["hp"] == 10 - 1 - 3
