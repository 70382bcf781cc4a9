"""Flight, Enhanced Move, bodies without legs, and those at home on walls or hard ground."""

import pytest

from tests.gurps.field import SWORD, at, field, parts, spent
from tests.table import Table
from tracker.gurps.model.abilities.listing import abilities_of
from tracker.gurps.rules.movement.sprinting import top_speed
from tracker.gurps.rules.positions.levels import altitude

pytestmark = pytest.mark.rule("trait.mobility")
POND = "paint deep water at 10,10 to 10,4"


def one(traits, stats="Speed 6"):
    return Table(f"add Ann: {stats}; Traits: {traits}\nadd Orc: Speed 1")


@pytest.mark.parametrize(
    ("trait", "speed"),
    [
        ("Enhanced Move (Ground) 0.5", 9),
        ("Enhanced Move 1/2 (Ground)", 9),
        ("Enhanced Move 1 (Ground Speed)", 12),
        ("Enhanced Move 1.5", 18),
        ("Enhanced Move 2 (Water)", 7.2),
        ("Aerial, Enhanced Move 0.5 (Air)", 18),
    ],
)
def test_enhanced_move_counts_half_levels_and_only_in_its_own_element(trait, speed):
    assert top_speed(one(trait).fight, 0) == pytest.approx(speed)


@pytest.mark.parametrize(
    ("traits", "move"),
    [
        ("Flight (Winged)", 12),
        ("Flight (Slow)", 6),
        ('Flight ("Slow, Move 1")', 1),
        ("Flight, Increased Air Move 3", 15),
        ("Flight, Decreased Air Move 3", 9),
        ("Walk on Air", 6),
        ("Clinging", 3),
        ("Clinging, Super Climbing 2", 5),
        ('Spider-Climb (note "Move 8")', 8),
    ],
)
def test_move_off_the_ground(traits, move):
    table = one(traits).play("Ann flies up 1")
    assert (altitude(table.fight, 0), table["Ann"]["move"]) == (1, move)


@pytest.mark.parametrize(
    ("trait", "yards", "reason"),
    [("Flight (Low Ceiling 10')", 4, "no higher than 3 yards"), ("Flight (Gliding)", 1, "only glides")],
)
def test_limits_on_height(trait, yards, reason):
    assert reason in one(trait).play(f"Ann flies up {yards}").refusal


def test_one_who_cannot_hover_stalls():
    assert "stalls" in one("Flight (Cannot Hover)").play("altitude of Ann 30", "start", "next").log


def test_wings_for_arms_hold_no_sword_in_the_air():
    table = one("Flight (Winged; No Fine Manipulators)", SWORD).play(
        "altitude of Ann 1", "Ann attacks Orc with Broadsword"
    )
    assert "needs both arms to fly" in table.question.title


def test_granted_flight_has_its_own_move_is_hastened_and_ends_in_a_fall(add_rows):
    features = '{ kind = "procedure", name = "flight", figures = [10] }, { kind = "score", to = "move", bonus = 1 }'
    add_rows(effects=f'[[effect]]\nname = "Wings"\nfeatures = [{features}]')
    table = one("Fit").play("start", "effect Wings on Ann for 1 seconds", "Ann flies up 4")
    assert table["Ann"]["move"] == 11
    table.play("next", "next")
    assert "nothing left to stay up with" in table.log
    assert altitude(table.fight, 0) == 0


@pytest.mark.parametrize(
    ("trait", "ashore", "afloat"),
    [
        ("No Legs (Aquatic)", 0, 6),
        ("Ichthyoid", 0, 6),
        ("No Legs (Semi-Aquatic)", 1, 6),
        ("Amphibious, Increased Water Move 2", 6, 8),
        ("Amphibious, Decreased Water Move 2", 6, 4),
        ("Amphibious (Only Skill Penalties)", 6, 1),
    ],
)
def test_move_in_and_out_of_water(trait, ashore, afloat):
    table = one(trait)
    assert table["Ann"]["move"] == ashore
    assert table.play("Ann enters the water")["Ann"]["move"] == afloat
    assert table.play("Ann leaves the water")["Ann"]["move"] == ashore


def test_a_fish_crosses_water_at_its_move_and_stops_at_the_shore():
    table = field(POND, Ann="10,10 N; Move 7; Traits: Aquatic").play("Ann moves to 10,4")
    assert (at(table, "Ann"), spent(table, "Ann")) == ("10,4 N", 6)
    table = field(POND, Ann="10,4 N; Move 7; Traits: Aquatic").play("Ann moves to 10,3")
    assert "cannot move onto land" in table.refusal


def test_a_seal_pays_five_for_a_hex_of_land():
    table = field(POND, Ann="10,5 N; Move 7; Traits: Semi-Aquatic").play("Ann moves to 10,3")
    assert spent(table, "Ann") == 1 + 5


@pytest.mark.parametrize(
    ("trait", "ground", "points", "footing"),
    [
        ("Terrain Adaptation (Sand)", "mud", 4, -2),
        ("Terrain Adaptation (Swamp)", "mud", 2, 0),
        ("Sure-Footed (Uneven)", "rubble", 4, 0),
        ("No Legs (Aerial)", "rubble", 2, 0),
        ("Walk on Liquid", "deep water", 2, 0),
    ],
)
def test_ground_that_does_not_hinder(trait, ground, points, footing):
    table = field(f"paint {ground} at 10,10 to 10,4", Ann=f"10,10 N; {SWORD}; Traits: {trait}", Orc="10,7 S")
    assert spent(table.play("Ann moves to 10,8"), "Ann") == points
    assert "Swimming" not in table.badges("Ann")
    assert parts(table.play("Ann attacks Orc")).get("Bad footing", 0) == footing


def test_the_sessile_stay_put():
    table = one("Sessile")
    assert table["Ann"]["move"] == 0
    assert "sessile" in table.play("Ann moves 1 yard").refusal


def test_the_semi_upright_are_slow_only_with_a_weapon_in_hand():
    table = one("Semi-Upright", f"Move 10; {SWORD}")
    assert table["Ann"]["move"] == 6
    assert table.play("Ann drops Broadsword")["Ann"]["move"] == 10


def test_one_who_cannot_float_swallows_water_with_no_roll():
    table = one("Cannot Float").play("Ann enters the water")
    assert (table.question, table["Ann"]["fp"]) == (None, 9)


def test_a_clinger_climbs_with_no_roll_and_a_brachiator_at_half_move():
    table = one("Clinging").play("start", "Ann climbs stone wall for 30 feet")
    assert "has climbed 9 of 30 feet" in table.log and table["Ann"]["fp"] == 10
    assert "has climbed 9 of 30" in one("Brachiator").play("start", "Ann climbs tree for 30 feet", "roll 8").log


def test_wheels_do_not_climb():
    assert "no legs to climb with" in one("Wheeled").play("Ann climbs tree for 30 feet").refusal


def test_an_invertebrate_slips_past_a_shut_door():
    table = field("door from 9.5,9.5 to 10.5,9.5", Ann="10,10 N; Traits: Invertebrate")
    assert at(table.play("Ann slips through to 10,9"), "Ann") == "10,9 N"
    assert at(table.play("undo"), "Ann") == "10,10 N"


@pytest.mark.parametrize(
    ("trait", "play"),
    [
        ("Flight (Winged; Magical)", "automatic"),
        ("Flight (Costs Fatigue 2)", "manual"),
        ("Enhanced Move 1 (Ground; Road-Bound)", "manual"),
        ("Luck (Aspected)", "manual"),
    ],
)
def test_a_modifier_that_is_not_played_makes_the_trait_manual(trait, play):
    assert abilities_of(one(trait).combatant("Ann").sheet)[0].play == play


def test_a_tunneler_passes_under_rock_and_out_of_reach():
    table = field("paint rock at 10,9", Ann="10,10 N; Traits: Tunneling 3", Orc=f"10,7 S; {SWORD}")
    table.play("Ann burrows", "Ann moves to 10,8")
    assert (table["Ann"]["move"], at(table, "Ann"), spent(table, "Ann")) == (3, "10,8 N", 2)
    assert "under ground" in table.play("turn Orc", "Orc attacks Ann").question.title
    assert table.play("cancel", "Ann comes above ground", "Orc attacks Ann").purpose == "attack"
