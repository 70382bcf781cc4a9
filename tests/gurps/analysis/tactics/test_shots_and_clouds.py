"""Throws, missile spells, breath and clouds, and the way to a foe."""

import pytest

from tests.gurps.analysis.tactics.test_cunning import SWORD, ally, best, chosen, duel, ranked
from tests.table import Table
from tracker.board.hexes import Hex
from tracker.engine.lines import run_script
from tracker.files.encounters import open_encounter
from tracker.gurps.rules.areas.attacks import would_catch
from tracker.gurps.rules.unarmed.holds import held_by

CASTER = "IQ 14; FP 14; Traits: Magery 3; Skills: Innate Attack (Projectile)-12; Spells: Fireball-15"
BREATH = 'Breath (14): 1d+1 burn, Range 12, Cone 1, natural mouth, skill "Innate Attack (Breath)"'
CLOUD = "Fumes: 1d tox, emanation 2 yards, always on, natural body"


def holding_a_fireball(ann=SWORD, hexes=5, more=""):
    return duel(CASTER, ann, hexes, more).play("Orc casts Fireball\nchoose cast\nroll 10\nnext", "turn to Orc")


@pytest.mark.parametrize(
    "arms",
    [
        "Javelin (15): 2d imp, Acc 3, Range 20/30, thrown; Knife (8): 1d-3 cut, Reach 1, sheathed",
        "Dirk (15): 2d imp, Range 10/20, thrown; Knife (8): 1d-3 cut, Reach 1, sheathed",
    ],
)
def test_a_throwing_weapon_is_thrown_and_leaves_the_hand(arms):
    table, name = duel(arms, hexes=5), arms.split()[0]
    assert any(each.label.startswith(f"{name} at Ann") for each in ranked(table))
    for _ in range(4):  # It may aim for up to three seconds (B364).
        if f"{name} at Ann" in chosen(table):
            break
        table.play("turn to Orc")
    assert table.purpose == "attack"
    table.play("roll 16")
    assert [(each.name, each.hand, each.dropped) for each in table.combatant("Orc").status.arms] == [(name, "", True)]


@pytest.mark.parametrize(("spare", "is_thrown"), [("", False), (f"; {SWORD}, sheathed", True)])
def test_a_spear_is_thrown_only_by_one_who_has_another_weapon(spare, is_thrown):
    table = duel(f"Spear (14): 1d+3 imp, Reach 1; Spear (16): 1d+3 imp, Acc 2, Range 15/25, thrown{spare}", hexes=9)
    assert any(each.label.startswith("Spear") and " at Ann" in each.label for each in ranked(table)) == is_thrown


def test_a_missile_is_offered_even_where_it_can_do_no_harm():
    table = holding_a_fireball(f"DR 40; {SWORD}")
    assert any(each.label.startswith("Fireball at Ann") for each in ranked(table)[:3])


def test_no_long_shot_is_taken_at_the_vitals_where_the_torso_will_do():
    # Skill 12, -2 for 5 yards and -3 for the vitals is a roll of 7.
    assert not [each.label for each in ranked(holding_a_fireball()) if "vitals" in each.label]


def test_a_shooter_steps_aside_from_a_friend_who_is_in_the_way():
    table = duel("Pistol (16): 3d pi, Acc 0, Range 100/900", hexes=4, more=ally("Imp", "Foes", "7,6"))
    assert "Pistol at Ann" in chosen(table)
    assert table.combatant("Orc").place.hex != Hex.at(7, 5)
    assert "in the way" not in str(table.question.target)


def test_a_weak_breath_is_still_among_the_first_three_offers():
    claws = "; ".join(f"{name} (16): 4d cut, Reach 1, natural foot" for name in ("Claws", "Horns"))
    assert "Breath at Ann" in [each.label for each in ranked(duel(f"{claws}; {BREATH}"))[:3]]


def test_a_breath_is_taken_from_a_step_aside_to_spare_a_friend():
    table = duel(BREATH, hexes=5, more=ally("Imp", "Foes", "7,6") + "Imp is dazed")
    assert "Breath at Ann" in chosen(table)
    assert would_catch(table.fight, table.question.subject) == [table.id("Ann")]
    assert table.combatant("Orc").place.hex != Hex.at(7, 5)


@pytest.mark.parametrize("level", ["simple", "cunning"])
def test_a_cloud_closes_in(level):
    table = duel(CLOUD, hexes=5, more=f"tactics for Orc {level}")
    assert best(table) == "Close in on Ann"
    assert "Close in on Ann" in chosen(table)
    assert table.combatant("Orc").place.hex == Hex.at(7, 9)


def test_a_cloud_that_has_no_use_for_its_fists_defends_beside_its_foe():
    assert "(Ann is inside its cloud)" in chosen(duel(CLOUD, "DR 40", more="tactics for Orc simple"))


def test_the_warehouse_door_is_opened_by_the_agent_beside_it():
    controller = open_encounter("example:warehouse").controller
    run_script(controller, 'play turn for "Agent Lindqvist"')
    assert "Agent Lindqvist opens the door." in [entry.text for entry in controller.log]


@pytest.mark.parametrize(("gap_at", "opens"), [(13.5, True), (8.5, False)])
def test_a_door_is_opened_if_that_is_quicker_than_going_round(gap_at, opens):
    walls = f"wall from 0.5,5.75 to 6.5,5.75\ndoor from 6.5,5.75 to 7.5,5.75\nwall from 7.5,5.75 to {gap_at},5.75"
    table = duel(hexes=4, more=walls).play("Orc attack Ann")
    assert any(wall.open for wall in table.fight.encounter.board.walls) == opens


@pytest.mark.parametrize(
    ("bystander", "is_next"),
    [
        ("Imp joins side Heroes", True),
        ("Imp joins side Neutral", False),
        ("Imp joins side Heroes\nImp is invisible", False),
    ],
)
def test_an_extra_attack_passes_only_to_a_foe_who_is_known_of(bystander, is_next):
    table = Table(
        f"add Orc: Speed 7; Traits: Extra Attack 1; {SWORD}\nadd Ann\nadd Imp\nAnn joins side Heroes\n{bystander}\n"
        "start\nOrc attacks Ann\nroll 9\nchoose none\nroll 90"
    )
    assert (table.purpose == "attack") == is_next


def test_a_caster_under_fire_keeps_a_third_of_its_fp():
    # At skill 14 a 3d Fireball costs all of 3 FP, and would leave 3 of 12, which halves Dodge (B426).
    mage = "IQ 14; FP 12; Traits: Magery 3; Skills: Innate Attack (Projectile)-15; Spells: Fireball-14"
    table = duel(mage, "Pistol (14): 2d pi, Range 100/900", hexes=6, more="Orc loses 6 FP")
    cast = next(each for each in ranked(table) if each.label == "Cast Fireball")
    assert cast.command.arguments["preset"]["cost"] <= 2


def test_one_who_closes_in_to_use_a_sword_does_not_shoot_instead():
    spit = 'Spit (6): 1d-5 cr, Range 30, natural mouth, skill "Innate Attack (Breath)"'
    table = duel(f"{SWORD}; {spit}", f"DR 3; {SWORD}", hexes=14)
    assert chosen(table).startswith("Orc: Close in on Ann")
    assert (table.combatant("Orc").place.hex.distance(table.combatant("Ann").place.hex), table.purpose) == (8, None)


@pytest.mark.parametrize(("skill", "deed"), [(10, "Close in on Ann (for a better shot)"), (16, "Ann")])
def test_a_shooter_whose_aim_would_be_hopeless_gets_nearer_without_crouching_first(skill, deed):
    """At 20 yards the range is −6 (B550): with Acc 1, skill 10 would roll against 5, and skill 16 against 11."""
    pistol = "Pistol ({}): 2d pi, Acc 1, Range 100/1000, RoF 1, Shots 8(3)"
    table = duel(pistol.format(skill), pistol.format(12), hexes=20)
    assert deed in chosen(table)
    reasons = " ".join(entry.text for entry in table.controller.log if entry.page == "Tactics")
    assert ("Crouch" in reasons, "Close in" in reasons) == (skill == 16, skill == 10)


@pytest.mark.parametrize("level", ["simple", "cunning"])
def test_a_foe_who_is_out_of_the_fight_is_let_go(level):
    table = duel("ST 14; Skills: Wrestling-14", more=ally("Bo", "Heroes", "7,15") + f"tactics for Orc {level}")
    table.play("Orc grapples Ann\nroll 9\nchoose none\nAnn is unconscious\nturn to Bo\nturn to Orc")
    assert held_by(table.fight, table.combatant("Orc").id)
    table.play("play turn")
    assert not held_by(table.fight, table.combatant("Orc").id)
    assert table.combatant("Orc").status.turn.moved > 1


@pytest.mark.parametrize(("arms", "crouches"), [(CASTER, True), (BREATH.replace("Range 12", "Range 30"), False)])
def test_a_caster_under_fire_keeps_low_and_a_beast_does_not(arms, crouches):
    table = duel(arms, "Bow (14): 1d+1 imp, Acc 2, Range 150/200, Shots 1(2)", hexes=12)
    assert ("Crouch" in [each.label for each in ranked(table)]) == crouches


@pytest.mark.parametrize(("level", "runs"), [("cunning", True), ("simple", False)])
def test_the_cunning_get_clear_of_a_live_grenade(level, runs):
    table = duel(SWORD, "Grenade (14): 2d cr ex, Range 35, thrown", hexes=8, more=f"tactics for Orc {level}")
    table.play("turn Ann", "Ann arms the grenade", "turn Ann", "Ann attacks Orc, ground", "roll 9", "turn Orc")
    spot = table.combatant("Orc").place.hex
    assert ranked(table)[0].label == "Get clear of the Grenade"
    assert chosen(table).startswith("Orc: Get clear of the Grenade") == runs
    assert table.combatant("Orc").place.hex.distance(spot) >= 5
