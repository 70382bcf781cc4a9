"""Each creature of the bestiary plays what it is there to show. The figures are worked by hand from its stat block."""

import pytest

from tests.gurps.catalogue.probing import Subject, facts_of
from tracker.gurps.model.abilities.listing import abilities_of
from tracker.gurps.statblock.reading import read_statblock
from tracker.resources import resource

BLOCKS = {path.stem: path.read_text(encoding="utf-8") for path in resource("bestiary", "gurps").glob("*.txt")}
HIT = "choose none"

# It fights the Ann of catalogue/probes.toml, which also explains the scripts. None is a fact that must be missing.
SIGNATURES = {
    "arc-drone": (f"Ann fails | It shoots Ann with Arc, range 2 | {HIT}", {"hp": 18 - 6, "is stunned": True}),
    "back-alley-alchemist": (
        f"It drops Knife | It uses Alchemist's Fire on Ann | roll attack 5 | {HIT}",
        {"is covered in burning fuel": True},
    ),
    "bandit": (f"It attacks Ann | {HIT}", {"It attack": 12, "hp": 18 - 6}),
    "belfry-screamer": ("Ann fails | scene darkness 10 | It attacks Ann with Scream", {"is stunned": True}),
    "bog-corpse": ("It takes 7 pi | It takes 5 tox", {"It hp": 17 - (7 - 1) // 3}),
    "cellar-spider": (f"It attacks Ann | {HIT}", {"hp": 18 - 1 * 2 - 3}),
    "cinder-dragon": ("It attacks Ann with Fire Breath, range 2", {"It fp": 14 - 2}),
    "cistern-jelly": (f"It attacks Ann with Surge | {HIT} | turn It", {"is held": True, "hp": 18 - 2 * 2}),
    "crag-bear": ("start | self-control for It against Bad Temper", {"It roll": 9}),
    "dire-wolf": ("scene darkness 3 | It attacks Ann", {"It attack": 14}),
    "duct-lurker": (f"scene darkness 9 | It attacks Ann with Bite | {HIT}", {"It attack": 15, "hp": 18 - 3 * 2 - 1}),
    "fencing-master": ("It attacks Ann at vitals", {"It attack": 16}),
    "frost-drake": (
        f"Ann fails | It takes 9 burn from cold | It attacks Ann with Rime Breath, range 2 | {HIT}",
        {"It hp": 28, "It fp": 13 - 3, "hp": 18 - 9, "is partly alight": None},
    ),
    "furrow-worm": ("It burrows | turn Ann | Ann attacks It", {"It move": 4, "attack": None}),
    "gallows-shade": (
        f"It uses Terror on Ann | It attacks Ann with Cold Hand | {HIT} | turn Ann | Ann attacks It | {HIT}",
        {"hp": 18 - 3, "It hp": 10},
    ),
    "gate-warden": ("Ann attacks It", {"It block": 3 + 13 // 2 + 2}),
    "glass-stalker": ("Ann attacks It", {"attack": 14 - 6}),
    "goblin-cutpurse": ("start | self-control for It against Cowardice", {"It roll": 12 - 5}),
    "guard-dog": (f"It attacks Ann at right arm | {HIT}", {"It attack": 13 - 2}),
    "hedge-witch": ("Ann fails | It casts Tanglefoot on Ann | choose cast", {"posture": "prone"}),
    "hired-rifle": ("It shoots Ann, range 2, shots 9", {"It attack": 14 + 2}),
    "kiln-hound": (f"Ann attacks It with Kick | {HIT}", {"hp": 18 - 3}),
    "lantern-toad": (
        "Ann fails | It attacks Ann with Lantern Gaze, range 2",
        {"is paralyzed": True, "It fp": 11, "dodge": None},
    ),
    "loft-weaver": (f"It shoots Ann with Silk, range 2 | {HIT} | Ann rolls DX", {"roll": 12 - 4}),
    "moss-hulk": ("It takes 7 cr | It takes 4 burn | pass 10 seconds", {"It hp": 19 - (4 - 2)}),
    "oathbound-revenant": ("It takes 34 cr", {"It hp": -15, "It death": None}),
    "ogre": ("It takes 8 cr", {"It hp": 24 - 6, "It shock": 0}),
    "orc": ("start | self-control for It against Bad Temper", {"It roll": 12}),
    "patrol-officer": ("It takes 10 pi | It takes 5 cr", {"It hp": 11 - (10 - 9) - (5 - 3)}),
    "poacher": ("It aims at Ann | turn It | It shoots Ann, range 2", {"It attack": 14 + 2}),
    "prizefighter": (f"Ann fails | It attacks Ann with Sweep | {HIT}", {"It attack": 13, "posture": "prone"}),
    "psi-inquisitor": ("Ann fails | It uses Mind Control on Ann", {"side": "Foes", "It fp": 11 - 2}),
    "reed-adder": (f"SAVE | Ann fails | It attacks Ann | {HIT} | pass 1 minute", {"hp": 18 - 1 * 2 - 4 * 3}),
    "riding-horse": ("start | turn It | It moves 8 yards | turn It | It moves 16 yards", {"refusal": None}),
    "riot-trooper": (f"Ann fails | It attacks Ann with Shock Baton | {HIT}", {"It attack": 13, "is stunned": True}),
    "sentry-walker": (
        "scene darkness 5 | It takes 20 tox | It shoots Ann, range 2, shots 1",
        {"It hp": 20, "It attack": 13},
    ),
    "skeleton": ("It takes 4 imp to vitals", {"It hp": 9 - (4 - 1)}),
    "spore-walker": ("MAP | place It at 5,6 | Ann fails | start | turn It | next", {"hp": 18 - 1, "dodge": None}),
    "storm-caller": ("It casts Blur, energy 3 | choose cast | Ann attacks It", {"attack": 14 - 3}),
    "street-tough": (f"It attacks Ann | {HIT}", {"It attack": 11, "hp": 18 - 6}),
    "void-marine": (f"SAVE | edit Ann: DR 10 | It shoots Ann, range 2, shots 1 | {HIT}", {"hp": 18 - (12 - 10 // 2)}),
}


@pytest.mark.parametrize("name", BLOCKS)
def test_nothing_is_left_to_the_gm(name):
    assert [each.name for each in abilities_of(read_statblock(BLOCKS[name]).sheet) if each.play == "manual"] == []


@pytest.mark.parametrize("name", BLOCKS)
def test_its_signature_ability(name):
    script, expected = SIGNATURES[name]
    facts = facts_of(
        Subject(lines="remove Orc"), script.replace("MAP", "map 12 by 12 | place Ann at 5,5"), BLOCKS[name]
    )
    assert {key: facts.get(key) for key in expected} == expected, facts["log"]


def test_terror_calls_for_a_fright_check():
    facts = facts_of(Subject(), "It uses Terror on Ann", BLOCKS["gallows-shade"])
    assert facts["fright"] == 12 - 2


def test_silver_kills_the_revenant():
    assert facts_of(Subject(), "It takes 34 cr from silver", BLOCKS["oathbound-revenant"])["It death"] == 12


@pytest.mark.parametrize("words", ["element cold, no incendiary effect", "no incendiary effect, element cold"])
def test_no_incendiary_effect_leaves_a_stated_element_alone(words):
    (weapon,) = read_statblock(f"Drake\nST 10.\nBreath (12): 3d burn, {words}, Range 8.").sheet.weapons
    assert weapon.modes[0].damage.riders.element == "cold"


@pytest.mark.parametrize(("turns", "breaths"), [(3, 1), (4, 2)])
def test_the_drakes_breath_is_back_in_four_seconds(turns, breaths):
    breath = "It attacks Ann with Rime Breath, range 2"
    script = f"edit Ann: HP 90 | {breath}{' | turn Ann | turn It' * turns} | {breath}"
    assert facts_of(Subject(), script, BLOCKS["frost-drake"])["It fp"] == 13 - 3 * breaths


@pytest.mark.parametrize("damage", ["HT aff", "HT-2 aff", "Will aff"])
def test_an_affliction_needs_no_skill_in_a_stat_block(damage):
    reading = read_statblock(f"Bat\nST 10.\nScream: {damage}, emanation (3 yd).")
    assert (reading.warnings, reading.sheet.weapons[0].modes[0].use.emanation) == ((), 3)
