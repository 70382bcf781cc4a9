"""The odds against icepool, which shares no code with them, and against the real procedure."""

from random import Random

import icepool
import pytest

from tests.table import Table
from tracker.engine.chances import distribution
from tracker.engine.controller import Controller
from tracker.engine.dice import Dice
from tracker.engine.questions import Choice, Chose, Rolled, roll_in, throw
from tracker.gurps.analysis.odds.prospects import prospect, success_chance

THREE = 3 @ icepool.d6
DUEL = "add Ann: Speed 7; {}\nadd Bob: HP 12; DR 2; Dodge 9\nAnn joins side Heroes\nstart"
SWORD = "Sword (15): 2d cut, 1d+1 imp"


def chance(die):
    return float(die.probability(True))


def at_or_under(skill):
    return THREE.map(lambda total: total <= 4 or total <= min(skill, 16))


def opened(weapon, line="Ann attacks Bob"):
    table = Table(DUEL.format(weapon)).play(line)
    return table, prospect(table.fight, table.question.subject)


@pytest.mark.parametrize("skill", [-3, 3, 9, 12, 16, 25])
def test_a_success_roll(skill):
    assert success_chance(skill) == pytest.approx(chance(at_or_under(skill)))


def test_dice_with_adds_and_a_multiplier():
    oracle = (4 @ icepool.d6 - 1) * 3
    assert dict(distribution(Dice(4, -1, 3))) == pytest.approx({n: float(oracle.probability(n)) for n in oracle})


def test_a_cut_at_the_torso():
    lands = icepool.map(lambda roll, dodged: roll <= 5 or (roll <= 15 and not dodged), THREE, at_or_under(9))
    injury = (2 @ icepool.d6).map(lambda basic: max(0, basic - 2) * 3 // 2)
    _, seen = opened(SWORD)
    assert seen.lands == pytest.approx(chance(lands))
    assert seen.injury == pytest.approx(chance(lands) * float(injury.mean()))
    assert seen.major == pytest.approx(chance(lands) * chance(injury > 6))


def test_a_cut_at_the_neck_that_misses_by_one_hits_the_torso():
    def injury(roll, dodged, basic):
        if roll > 11 or (dodged and roll > 4):
            return 0
        return max(0, basic - 2) * (4 if roll <= 10 else 3) // 2

    _, seen = opened(SWORD, "Ann attacks Bob at neck")
    assert seen.injury == pytest.approx(float(icepool.map(injury, THREE, at_or_under(9), 2 @ icepool.d6).mean()))


def test_a_burst_loses_a_hit_for_each_point_of_dodge():
    def hits(roll, dodge):
        scored = 0 if roll > 14 else min(3, 1 + (14 - roll) // 2)
        return scored if roll <= 4 or dodge > 9 else 0 if dodge <= 4 else max(0, scored - 1 - (9 - dodge))

    _, seen = opened(
        "Pistol (14): 1d+2 pi, Acc 2, Range 150/900, RoF 3, Shots 9(3), Rcl 2", "Ann attacks Bob, range 2, shots 3"
    )
    assert seen.injury == pytest.approx(float(icepool.map(hits, THREE, THREE).mean()) * 3.5)


def test_seeded_runs_of_the_real_attack_agree():
    table, seen = opened(SWORD, "Ann attacks Bob at right arm")
    action, random, injuries = table.controller.action, Random(1), []

    def answer(fight, question, random):
        if isinstance(question, Choice):
            return Chose(question.default)
        roll = roll_in(question)
        is_counted = roll.purpose in ("attack", "dodge", "parry") or (roll.purpose == "damage" and "Bob" in roll.title)
        return throw(roll, random) if is_counted else Rolled(verdict="skip")

    for _ in range(600):
        controller = Controller(table.system, action.before, answerer=answer, random=random)
        controller.do(action.tape[0].command)
        injuries.append(controller.encounter[table.id("Bob")].status.injury)
    assert sum(injuries) / len(injuries) == pytest.approx(seen.injury, abs=0.35)  # Three standard errors.


def test_each_defense_on_offer_has_its_chance():
    table, _ = opened(SWORD)
    assert table.system.odds(table.play("roll 10").fight, table.question).by_option["dodge"] == "38%"


def test_locations_show_their_chance_and_the_illegal_none():
    table, _ = opened(SWORD)
    by_location = table.system.odds(table.fight, table.question).by_option
    # Skill 10: critical on 4 of 216, and 104 more hits, of which 135 in 216 beat Dodge 9.
    assert (by_location["neck"], by_location["vitals"]) == ("32%", "–")


def test_the_suggestion_goes_for_the_gap_in_the_armor_and_is_legal():
    table = Table(DUEL.format(SWORD)).play("edit Bob: DR 12 (torso, groin, skull, face, arms, hands, legs, feet)")
    label, settings = table.system.odds(table.play("Ann attacks Bob, suggest").fight, table.question).suggestions[0]
    assert (settings["location"], label[:11]) == ("neck", "Sword swing")
    assert table.play(*(f"set {key} {value}" for key, value in settings.items())).purpose == "attack"
