"""The numbers in the rows of traits, spells and effects, each as it shows in play."""

import pytest

from tests.table import Table
from tracker.gurps.views.sheet.pages import traits_page

rule = pytest.mark.rule
BLADE = "Skills: Broadsword-12, Shield-12, Fast-Draw (Sword)-12; Broadsword (12): sw cut, Reach 1"
DRINKS = "Ann suffers drinking amount 3\npass 1 hour"
"""One drink over ST/4 is at −1 (B440)."""


def ann(traits, script=""):
    return Table(f"add Ann: Traits: {traits}\nadd Orc: DX 8; Club (12): 1d cr\n{script}")


@pytest.mark.parametrize(
    ("traits", "script", "target"),
    [
        (f"Combat Reflexes; {BLADE}, sheathed", "Ann fast-draws Broadsword", 12 + 1),  # B43
        ("Combat Reflexes", "edit Orc: SM 1\nAnn faces the charge of Orc", 10 + 6),  # B397
        ("Fit", "Ann rolls HT", 10 + 1),  # B55
        ("Very Fit", "Ann rolls HT", 10 + 2),
        ("Unfit", "Ann rolls HT", 10 - 1),  # B160
        ("Very Unfit", "Ann rolls HT", 10 - 2),
        ("High Pain Threshold", "Ann is in severe pain\nAnn rolls DX", 10 - 2),  # B428
        ("High Pain Threshold", "Ann is in terrible pain\nAnn rolls DX", 10 - 3),
        ("Low Pain Threshold", "Ann is in moderate pain\nAnn rolls DX", 10 - 4),
        ("Acute Vision 2", "Ann senses by vision", 10 + 2),  # B358
        ("Acute Hearing 2", "Ann senses by hearing", 10 + 2),
        ("Acute Taste and Smell 2", "Ann senses by smell", 10 + 2),
        ("Hyperspectral Vision", "Ann senses by vision", 10 + 3),
        ("Discriminatory Hearing", "Ann senses by hearing", 10 + 4),
        ("Hard of Hearing", "Ann senses by hearing", 10 - 4),
        ("Night Vision 2", "Ann senses by vision darkness 6", 10 - 6 + 2),
        ("Telescopic Vision 2", "Ann senses by vision from 20 yards", 10 - 6 + 2),
        ("Susceptible to Disease", "Ann suffers deadly disease at 5", 10 - 5 + 5 - 3),  # B436
        ("Alcohol Tolerance", DRINKS, 10 - 1 + 2),
        ("Alcohol Intolerance", DRINKS, 10 - 1 - 2),
    ],
)
def test_a_trait_changes_a_roll(traits, script, target):
    assert ann(traits, script).target == target


@pytest.mark.parametrize(
    ("traits", "dodge", "parry", "block"),
    [
        ("Fit", 8, 9, 9),
        ("Combat Reflexes", 9, 10, 10),
        ("Enhanced Time Sense", 9, 10, 10),
        ("Enhanced Dodge 2", 10, 9, 9),
        ("Enhanced Parry 2", 8, 11, 9),
        ("Enhanced Block 2", 8, 9, 11),
    ],
)
@rule("trait.combat-reflexes", "trait.enhanced-defenses")
def test_defenses_before_the_shields_db_of_one(traits, dodge, parry, block):
    options = ann(f"{traits}; {BLADE}; Shield (12): DB 1", "Orc attacks Ann\nroll 10").options
    assert (options["dodge"], options["parry"], options["block"]) == (dodge + 1, parry + 1, block + 1)


@rule("trait.healing")
@pytest.mark.parametrize(
    ("kind", "seconds", "gain"),
    [("Slow", 12 * 3600, 1), ("Regular", 3600, 1), ("Fast", 60, 1), ("Very Fast", 1, 1), ("Extreme", 1, 10)],
)
def test_regeneration(kind, seconds, gain):
    table = ann(f"Regeneration ({kind}); HP 19", "switch table.no-injury-checks on\nAnn -15 hp")
    if seconds > 1:
        assert table.play(f"pass {seconds - 1} seconds")["Ann"]["hp"] == 4
    assert table.play("pass 1 second")["Ann"]["hp"] == 4 + gain


@rule("trait.healing")
def test_recovery_makes_a_quarter_of_an_hour_fifteen_seconds():
    table = ann("Recovery", "Ann is unconscious\npass 14 seconds")
    assert table["Ann"]["conditions"] == ["unconscious"]
    assert table.play("pass 1 second")["Ann"]["conditions"] == []


@rule("trait.fit")
@pytest.mark.parametrize(("trait", "minutes"), [("Very Fit", 5), ("Fit", 5), ("Unfit", 10), ("Very Unfit", 20)])
def test_the_rest_that_one_fp_takes(trait, minutes):
    assert ann(trait, f"Ann -5 fp\nrest {minutes - 1} minutes")["Ann"]["fp"] == 5
    assert ann(trait, f"Ann -5 fp\nrest {minutes} minutes")["Ann"]["fp"] == 6


@rule("trait.fit")
@pytest.mark.parametrize(("trait", "lost"), [("Very Fit", 2), ("Fit", 4), ("Unfit", 8), ("Very Unfit", 8)])
def test_a_battle_under_a_heavy_load_costs_four_fp_as_a_rule(trait, lost):
    """B426."""
    assert ann(f"{trait}; Encumbrance: Heavy", "end fight\nchoose end, battle fatigue")["Ann"]["fp"] == 10 - lost


@rule("trait.hard-to-subdue")
@pytest.mark.parametrize(("roll", "is_out"), [(15, False), (16, True)])
def test_hard_to_subdue_adds_its_level_to_the_five_that_knock_out(roll, is_out):
    table = ann("Hard to Subdue 1", f"Ann -6 hp\nroll knockdown {roll}")
    assert ("unconscious" in table["Ann"]["conditions"]) == is_out


@rule("trait.impairments")
@pytest.mark.parametrize(
    ("kind", "move", "penalty"), [("Crippled Legs", 4, -3), ("Missing Legs", 2, -6), ("Legless", 0, -6)]
)
def test_the_lame(kind, move, penalty):
    table = ann(f"Lame ({kind}); Speed 8; {BLADE}")
    assert (table["Ann"]["move"], table.play("Ann attacks Orc").target) == (move, 12 + penalty)


def cast(spell, energy):
    """At skill 14 the cost is not reduced."""
    table = ann(f"Fit; FP 30; HP 30; Spells: {spell}-14 (cost {energy}, time 1 sec); {BLADE}")
    return table.play(f"Ann casts {spell} on Ann", "choose cast", "roll spell 10")


@pytest.mark.parametrize(("energy", "level"), [(2, 1), (6, 3), (10, 5), (14, 5)])
def test_armor_and_might_cost_two_a_level_up_to_five(energy, level):
    assert cast("Armor", energy).play("Ann takes 6 cr")["Ann"]["hp"] == 30 - (6 - level)
    assert cast("Might", energy).play("Ann rolls ST").target == 10 + level


@pytest.mark.parametrize(("energy", "penalty"), [(1, -1), (3, -3), (5, -5), (7, -5)])
def test_blur_costs_one_a_level_up_to_five(energy, penalty):
    assert cast("Blur", energy).play("turn Orc", "Orc attacks Ann").target == 12 + penalty


@pytest.mark.parametrize("spell", ["Armor", "Blur", "Might"])
def test_a_spell_lasts_a_minute_before_it_needs_upkeep(spell):
    table = cast(spell, 2).play("pass 59 seconds")
    assert (table.question, table.play("pass 2 seconds").purpose) == (None, "upkeep")


@pytest.mark.parametrize(("effect", "dx", "iq"), [("Shaken", 8, 8), ("Shaky", 8, 10)])
def test_the_after_effects_of_a_fright_and_of_a_shock(effect, dx, iq):
    """B361, B432."""
    table = ann("Fit", f"effect {effect} on Ann")
    assert (table.play("Ann rolls DX").target, table.play("roll 10", "Ann rolls IQ").target) == (dx, iq)


@rule("feat.jump")
def test_each_level_of_super_jump_doubles_a_jump():
    """Move 5 jumps 20 inches and 7 feet (B352)."""
    assert "80 inches. Broad jump: 28 feet" in ann("Super Jump 2", "feats of Ann: jumping").question.notes[0]


def test_striking_st_adds_to_damage_and_lifting_st_to_basic_lift():
    """Swing for ST 13 is 2d-1 (B16). Basic Lift for ST 15 is 45, and so many cubic feet are dug in an hour (B350)."""
    assert str(ann(f"Striking ST 3; {BLADE}", "Ann hits Orc\nchoose none").question.dice) == "2d-1"
    assert ann("Lifting ST 5", "Ann digs 45 cubic feet").fight.encounter.clock == 3600


@rule("trait.luck")
@pytest.mark.parametrize(("trait", "minutes"), [("Luck", 60), ("Extraordinary Luck", 30), ("Ridiculous Luck", 10)])
def test_how_soon_luck_returns(trait, minutes):
    """It goes by the table's clock, so the figure only shows on the sheet."""
    table = ann(trait)
    assert any(f"once in {minutes} minutes" in line.detail for line in traits_page(table.fight, table.id("Ann")))


@rule("trait.extra-attack")
def test_extra_attack_gives_one_more_attack_a_level():
    table = ann(f"Extra Attack 1; {BLADE}", "Ann attacks Orc\nroll 15\nAnn attacks Orc with Punch")
    assert table.purpose == "attack"
    assert table.play("roll 15", "Ann attacks Orc with Bite").purpose == "refusal"
