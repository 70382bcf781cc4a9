"""FP, recharges, uses and preparation; and where an attack can go."""

import pytest

from tests.gurps.rules.special_attacks.arena import HIT, arena, damage, natural, reopened

BITE = natural("Bite", "1d cr", limb="mouth")
MISS = "roll attack 16"


def test_fp_are_paid_hit_or_miss_and_undo_gives_them_back():
    table = arena(natural("Breath", "3d burn", fp=2)).play("Beast attacks Ann with Breath")
    assert "Takes 2 FP." in table.question.notes
    assert table.play(MISS)["Beast"]["fp"] == 8
    assert table.play("undo\nundo")["Beast"]["fp"] == 10


def test_too_few_fp_are_refused_and_a_ruling_takes_them_from_hp():
    table = arena(natural("Breath", "3d burn", fp=2), script="Beast -9 fp").play("Beast attacks Ann with Breath")
    assert table.refusal == "Breath costs 2 FP, and Beast has 1."
    table.play("choose anyway", MISS)
    assert (table["Beast"]["fp"], table["Beast"]["hp"]) == (-1, 9)


def test_a_recharge_bars_the_attack_until_its_time_and_the_card_offers_another():
    table = arena(natural("Breath", "3d burn", recharge=5), BITE).play("Beast attacks Ann with Breath", MISS)
    table = reopened(table).play("next\nnext")
    assert "Breath in 4 seconds" in table.badges("Beast")
    assert table.play("Beast attacks Ann").fields["weapon"] == "Bite"
    assert (
        table.play("cancel\nBeast attacks Ann with Breath").refusal == "Beast's Breath is recharging: 4 seconds to go."
    )
    assert table.play("choose cancel", *["next"] * 6, "Beast attacks Ann with Breath").purpose == "refusal"
    assert table.play("choose cancel\nnext\nnext\nBeast attacks Ann with Breath").purpose == "attack"


def test_an_automatic_turn_passes_over_what_is_recharging():
    table = arena(natural("Breath", "3d burn", recharge=5), BITE, script="tactics for Beast simple")
    assert "Breath" in table.play("auto").question.subject.weapon.name
    assert table.play(MISS, "next\nauto").question.subject.weapon.name == "Bite"


def test_limited_uses_come_back_after_a_day():
    table = arena(natural("Breath", "3d burn", uses=2)).play("Beast attacks Ann with Breath", MISS, "next\nnext")
    assert "Breath: 1 left" in table.badges("Beast")
    table.play("Beast attacks Ann with Breath", MISS, "next\nnext\nBeast attacks Ann with Breath")
    assert table.refusal == "Beast has no use of Breath left today."
    assert table.play("choose cancel\npass 1 day\nturn Beast\nBeast attacks Ann with Breath").purpose == "attack"


def test_preparation_takes_its_readies_before_each_use():
    table = arena(natural("Drone", "1d cr", preparation=2)).play("Beast prepares Drone\nnext\nnext")
    assert "prepared" in table.play("Beast attacks Ann with Drone").refusal
    table.play("choose cancel\nBeast prepares Drone\nnext\nnext\nBeast attacks Ann with Drone", MISS, "next\nnext")
    assert "prepared" in table.play("Beast attacks Ann with Drone").refusal


@pytest.mark.parametrize(("jet", "target"), [(True, 14), (False, 14 - 3)])
def test_a_jet_has_no_range_penalty(jet, target):
    table = arena(natural("Spray", "2d tox", ranged={"maximum": 10, "jet": jet}))
    assert table.play("Beast attacks Ann with Spray, range 7").target == target


def test_a_rear_attack_strikes_behind_at_no_penalty_and_never_in_front():
    tail = natural("Tail", "1d cr", reach=(1,), arc="back")
    assert arena(tail, at="10,11").play("Beast attacks Ann with Tail").target == 14
    assert "only to the rear" in arena(tail, at="10,9").play("Beast attacks Ann with Tail").refusal


def test_a_front_attack_makes_no_wild_swing():
    table = arena(natural("Horns", "1d imp", arc="front"), at="10,11").play("Beast attacks Ann with Horns")
    assert "only to the front" in table.play("set step off").refusal


def test_an_attack_on_the_held_needs_a_hold():
    table = arena(natural("Beak", "1d pi+", only_held=True))
    assert "holds" in table.play("Beast attacks Ann with Beak").refusal
    assert table.play("choose cancel\nBeast holds Ann\nBeast attacks Ann with Beak").purpose == "attack"


def test_double_knockback_throws_even_with_fire():
    table = arena(natural("Blast", damage("3d burn dkb nw")), ann="DR 2").play("Beast attacks Ann with Blast", HIT)
    assert "knocked back 2 yards" in table.play("roll damage 8").log


def test_a_surge_stops_an_electrical_body_for_the_margin_in_seconds():
    table = arena(natural("Arc", "1d burn sur"), ann="DR 1; Traits: Electrical")
    table.play("Beast attacks Ann with Arc", HIT, "roll damage 5\nroll surge 13\npass 2 seconds")
    assert "paralyzed" in table["Ann"]["conditions"]
    assert "paralyzed" not in table.play("pass 1 second")["Ann"]["conditions"]
