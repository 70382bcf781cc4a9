"""Resistance, immunity, vulnerability and banes."""

import pytest

from tests.table import Table
from tracker.gurps.model.abilities.traits import trait_ability
from tracker.gurps.model.sheet.character import Sheet, Trait

QUIET = "switch table.no-injury-checks on\n"


def orc(traits, script="", imp="DX 14"):
    return Table(f"add Orc: HP 20; Traits: {traits}\nadd Imp: {imp}\n{script}")


def struck(traits, attack):
    return orc(traits, "start\nImp attacks Orc\nroll 10\nchoose none", f"DX 20; {attack}")


def play(name, *details, notes=""):
    return trait_ability(Sheet(), Trait(name, 0, details, notes=notes)).play


@pytest.mark.parametrize(
    ("traits", "blow", "lost"),
    [
        ("Machine", "6 tox from radiant blight", 0),
        ("Immunity to Metabolic Hazards", "6 tox from plague", 0),
        ("Resistant (Metabolic Hazaards, Immunity)", "6 tox", 0),
        ("Immunity (Poison)", "6 tox", 0),
        ("Immunity (Poison)", "6 tox from plague", 6),
        ("Immunity (Poison)", "6 tox from chill touch", 6),
        ("Immunity (Poison)", "6 imp from venomous fangs", 12),
        ("Immunity (Disease)", "6 tox", 6),
        ("Immunity (Ingested Poison)", "6 tox", 6),
        ("Resistant (Poison +8)", "6 tox", 6),
        ("Immunity (Fire)", "6 burn", 0),
        ("Immunity (Fire)", "6 burn from lightning", 6),
        ("Resistant (Noxious Fire Effects, Immunity)", "6 burn", 6),
        ("Vulnerability (Crushing attacks, Wounding x2)", "4 cr", 8),
        ("Vulnerability (Fire, Wounding x3)", "4 burn", 12),
        ("Vulnerability (Fire x3)", "4 burn from frost", 4),
        ("Vulnerability (Holy Weapons)", "4 cr from holy mace", 8),
        ("Vulnerability (Vacuum and wind-based attacks)", "4 cr from whirlwind", 8),
        ("Immunity (Swamp-acid)", "6 cor from swamp acid", 0),
        ("Immunity (Swamp-acid)", "6 cor", 6),
        ("Injury Reduction 2", "8 cr", 4),
        ("Swarm", "8 cut", 2),
        ("Nictitating Membrane 3", "4 cr to right eye", 4),
    ],
)
def test_injury_from_a_threat(traits, blow, lost):
    assert orc(traits, f"{QUIET}Orc takes {blow}")["Orc"]["hp"] == 20 - lost


@pytest.mark.parametrize(
    ("traits", "attack", "target"),
    [
        ("Resistant (Poison)", "Gas (14): HT-2 aff (respiratory agent)", 11),
        ("Resistant to Poison 5", "Gas (14): HT-2 aff (respiratory agent)", 13),
        ("Resistant (Poison +3), Resistant (Metabolic Hazards +8)", "Gas (14): HT-2 aff (respiratory agent)", 16),
        ("Resistant (Disease +8)", "Gas (14): HT-2 aff (respiratory agent)", 8),
        ("Susceptible (Poison) 2", "Gas (14): HT-2 aff (respiratory agent)", 6),
        ("Mind Shield 4", "Stare (14): Will-1 aff", 13),
        ("Mind Shield 4", "Jolt (14): HT-1 aff", 9),
        ("Protected Sense (Vision)", "Flash (14): HT-1 aff (vision-based)", 14),
        ("Nictitating Membrane 2", "Flash (14): HT-1 aff (vision-based)", 11),
        ("Protected Hearing", "Shriek (14): HT-1 aff (hearing-based)", 14),
        ("Temperature Tolerance (Cold) 3", "Frost (14): HT-1 aff", 12),
        ("Temperature Tolerance (Hot) 3", "Frost (14): HT-1 aff", 9),
    ],
)
def test_a_roll_to_resist(traits, attack, target):
    table = struck(traits, attack)
    assert (table.purpose, table.target) == ("resistance", target)


@pytest.mark.parametrize(
    ("traits", "attack"),
    [
        ("Immunity to Paralysis", "Touch (14): HT-4 aff (paralysis)"),
        ("Immunity (Mind Control)", "Hypnotic Gaze (14): Will-4 aff"),
        ('Resistant (note "Immune to metabolic hazards")', "Gas (14): HT-2 aff (respiratory agent)"),
    ],
)
def test_the_immune_make_no_roll(traits, attack):
    table = struck(traits, attack)
    assert table.question is None and table["Orc"]["conditions"] == [] and "is immune" in table.log


def test_a_poisoned_sting_only_pricks_the_immune():
    table = struck("Immunity to Poison", "Sting (14): 1d imp + follow-up 2d tox (HT-2 to resist)").play("roll 2")
    while table.question:
        assert table.purpose != "resistance"
        table.play("roll 7")
    assert table["Orc"]["hp"] == 16


def test_immunity_to_electrical_effects_spares_the_shock_but_not_the_burn():
    assert orc("Fit", "Orc takes 4 burn from lightning").purpose == "shock"
    table = orc("Resistant (Noxious Electrical Effects, Immunity)", "Orc takes 4 burn from lightning")
    assert table.question is None and table["Orc"]["hp"] == 16


def test_an_immunity_that_only_the_gm_can_place_is_a_tick():
    table = struck("Immunity (Demonic Powers)", "Curse (14): HT-4 aff")
    assert table.target == 6
    table.play(f"set {next(key for key in table.fields if key.startswith('tick'))} yes", "roll 18")
    assert table["Orc"]["conditions"] == []


def test_a_weapon_is_ticked_as_silver_on_the_damage_card_and_stays_so():
    table = struck("Vulnerability (Silver), High Pain Threshold", "Club (14): 1d cr")
    assert table.fields["counts as silver"] is False
    table.play("set counts as silver yes", "roll 3")
    assert table["Orc"]["hp"] == 14
    table.play("next\nnext\nImp attacks Orc\nroll 10\nchoose none\nroll 2")
    assert table["Orc"]["hp"] == 10


def test_a_stat_block_with_dr_that_silver_ignores():
    table = Table(
        QUIET + "add Wolf: ST 18; DR 15 (not vs. silver); Traits: Regeneration (1 HP/second), Vulnerability (Silver)"
    )
    assert table.play("Wolf takes 10 cr")["Wolf"]["hp"] == 18
    assert table.play("Wolf takes 4 cr from silver")["Wolf"]["hp"] == 10
    assert table.play("start\nnext")["Wolf"]["hp"] == 11


@pytest.mark.parametrize("bane", ['note "Not vs. burning or corrosion damage"', '"Bane: Acid, Fire"'])
def test_burns_and_acid_stay_on_a_troll(bane):
    table = orc(f"Regeneration (Very Fast, {bane})", QUIET + "Orc takes 5 burn\nOrc takes 2 cor\nOrc takes 6 cr")
    assert table.play("start\nnext\nnext")["Orc"]["hp"] == 9
    assert table.play("next\n" * 12)["Orc"]["hp"] == 13
    assert "7 HP stay" in table.badges("Orc")
    table.play("Orc +4 hp", "Orc takes 2 cr", "next\n" * 8)
    assert table["Orc"]["hp"] == 17 and "3 HP stay" in table.badges("Orc")


def test_regeneration_with_a_condition_waits_for_the_gm():
    table = orc('Regeneration (Very Fast, "Accessibility, Only in water")', QUIET + "Orc -6 hp\nstart\nnext\nnext")
    assert table["Orc"]["hp"] == 14
    assert table.play("Orc switches Regeneration (Very Fast) on\nnext\nnext")["Orc"]["hp"] == 16


def test_regrowth_brings_an_arm_back_with_full_hp():
    script = QUIET + "Orc takes 22 cr to right arm\nOrc +20 hp"
    assert orc("Regeneration (Fast)", script).combatant("Orc").status.crippled
    assert not orc("Regeneration (Fast), Regrowth", script).combatant("Orc").status.crippled


@pytest.mark.parametrize(
    ("traits", "blow", "is_mortal"),
    [
        ('Supernatural Durability (note "Can be killed by fire")', "45 burn", True),
        ('Supernatural Durability (note "Can be killed by fire")', "45 cr", False),
        ('Supernatural Durability (note "Spells, Magic Weapons")', "45 cr from magic mace", True),
        ('Unkillable ("Achilles\' Heel: Burning or corrosion damage")', "45 cor", True),
        ('Unkillable ("Achilles\' Heel: Sword blow")', "45 cr from Broadsword", True),
        ('Unkillable ("Achilles\' Heel: Sword blow")', "45 cr from Mace", False),
    ],
)
def test_only_a_bane_brings_a_death_check(traits, blow, is_mortal):
    assert (orc(traits, f"Orc takes {blow}").purpose == "death") == is_mortal


def test_unnatural_alone_is_destroyed_at_minus_hp():
    assert "dead" not in orc("Unnatural", QUIET + "Orc -39 hp")["Orc"]["conditions"]
    assert "dead" in orc("Unnatural", QUIET + "Orc -40 hp")["Orc"]["conditions"]


@pytest.mark.parametrize(("traits", "rises"), [("Unkillable", False), ("Unkillable (Total)", True)])
def test_the_unkillable_rise_again_from_level_2(traits, rises):
    table = orc(f"{traits}, Regeneration (Extreme)", QUIET + "start\nOrc -220 hp\n" + "next\n" * 5)
    assert "dead" in table["Orc"]["conditions"]
    assert ("dead" not in table.play("next\n" * 8)["Orc"]["conditions"]) == rises


def test_an_extra_life_is_used_once():
    table = orc("Extra Life, Unnatural", QUIET + "Orc -40 hp\nchoose now")
    assert (table["Orc"]["hp"], table["Orc"]["conditions"]) == (20, [])
    assert table.play("Orc -40 hp").question is None


@pytest.mark.parametrize(
    ("expected", "name", "details"),
    [
        ("automatic", "Vulnerability", ("Fire", "Wounding x2")),
        ("prompted", "Vulnerability", ("Arapaho Arrowheads", "Wounding x2")),
        ("manual", "Vulnerability", ("Fire", "Fatigue Only")),
        ("manual", "Resistant", ("@Common: Poison, Sickness, etc.@",)),
        ("prompted", "Regeneration", ("Fast", "Accessibility: Only at night")),
        ("manual", "Regeneration", ("Fast", "Limited: Heads only Only")),
        ("manual", "Invisibility", ("Costs Fatigue 2",)),
        ("automatic", "Spriggan Invisibility", ("Switchable",)),
        ("prompted", "Detect Evil", ()),
        ("automatic", "Acute Taste & Smell", ()),
    ],
)
def test_what_a_trait_claims(expected, name, details):
    assert play(name, *details) == expected
