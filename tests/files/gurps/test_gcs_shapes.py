"""The spellings and shapes that GCS's free-text fields allow."""

import json

import pytest

from tests.table import Table
from tracker.engine.commands import Command
from tracker.files.importers.detect import import_data

SCORES = {"st": 12, "dx": 12, "iq": 10, "ht": 10, "will": 10, "per": 10, "hp": 12, "fp": 10}
SCORES |= {"basic_speed": 5.5, "basic_move": 5}


def character(**parts):
    attributes = [{"attr_id": key, "calc": {"value": value}} for key, value in SCORES.items()]
    data = {"version": 5, "attributes": attributes} | parts
    return import_data(json.dumps(data).encode(), "Beast.gcs").characters[0]


def mode(damage, usage="", level=13, **more):
    return {"id": "w1", "usage": usage, "calc": {"level": level, "damage": damage}} | more


def trait(name, *modes, **more):
    return {"id": "t1", "name": name, "weapons": list(modes)} | more


def warned(found, words):
    return any(words in warning for warning in found.warnings)


@pytest.mark.parametrize(
    "text", ["per weapon", "ST/dose (-12 max) 1d min", "2d rad", "1d3 cr", "1dx1.5 cr", "cr +1d/point", "see B411"]
)
def test_damage_that_is_not_understood_keeps_its_words(text):
    found = character(traits=[trait("Odd", mode(text))])
    damage = found.sheet.weapons[0].modes[0].damage
    assert (str(damage), damage.kind, warned(found, "left to the GM")) == (text, "", True)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("1d freezing/point", "1d burn freezing/point"),
        ("2d HP", "2d tox"),
        ("~1d burn", "1d burn/point"),
        ("1d+3 cr [1d tox]", "1d+3 cr + follow-up 1d tox"),
        ("1d cr +1d-1 tox/second", "1d cr + follow-up 1d-1 tox/second"),
        ("1d (pi ++)/point", "1d pi++/point"),
        ("(2) HT-4 aff", "HT-4(2) aff"),
    ],
)
def test_damage_that_is_read_in_other_words_is_warned_of(text, reading):
    assert warned(character(traits=[trait("Odd", mode(text))]), f"is read as “{reading}”")


@pytest.mark.parametrize(
    ("text", "reading"), [("3d burn, sur", "3d burn sur"), ("1d(1,000) cr", "1d(1000) cr"), ("-", "-")]
)
def test_punctuation_is_no_other_reading(text, reading):
    found = character(traits=[trait("Odd", mode(text))])
    assert (str(found.sheet.weapons[0].modes[0].damage), warned(found, "is read as")) == (reading, False)


@pytest.mark.parametrize(("usage", "slot"), [("Follow-Up", "follow_ups"), ("Linked", "linked")])
def test_a_rider_listed_as_a_mode_joins_every_other_mode(usage, slot):
    modes = [mode("1d tox", usage, level=0), mode("2d cut", "Swing"), mode("1d imp", "Thrust")]
    (weapon,) = character(traits=[trait("Barb", *modes)]).sheet.weapons
    assert [[str(rider) for rider in getattr(each, slot)] for each in weapon.modes] == [["1d tox"], ["1d tox"]]


def test_a_note_may_name_the_follow_up():
    traits = [trait("Fangs", mode("1d imp", usage_notes="Follow-Up: Venom.")), trait("Venom", mode("2d tox", level=0))]
    found = character(traits=traits)
    assert [str(each) for each in found.sheet.weapons[0].modes[0].follow_ups] == ["2d tox"]
    assert warned(character(traits=traits[:1]), "“Follow-Up: Venom” was not understood")


def test_a_noted_follow_up_keeps_a_fractional_divisor():
    found = character(traits=[trait("Fangs", mode("1d imp", usage_notes="Follow-up: 1d(0.5) cor. Hurts."))])
    assert [str(each) for each in found.sheet.weapons[0].modes[0].follow_ups] == ["1d(0.5) cor"]


def test_an_aura_has_no_level_and_no_skill():
    found = character(
        traits=[trait("Aura", mode("1d burn", level=0))], skills=[{"name": "Brawling", "calc": {"level": 15}}]
    )
    aura = found.sheet.weapons[0].modes[0]
    assert (aura.level, aura.skill, aura.use.aura, warned(found, "No attack roll")) == (None, "", True, False)


def test_the_files_names_for_weapons_are_remembered():
    natural = trait("Natural Attacks", mode("1d-1 cr", "Bite"), mode("1d cr", "Kick"))
    found = character(traits=[natural, trait("Ray", mode("1d burn")), trait("Ray", mode("2d burn"))])
    assert found.weapon_names == {"Bite": "Natural Attacks", "Kick": "Natural Attacks", "Ray 2": "Ray"}


def test_attacks_within_a_disabled_container_are_reported():
    found = character(traits=[{"id": "T1", "disabled": True, "children": [trait("Ray", mode("1d burn"))]}])
    assert [weapon.name for weapon in found.sheet.weapons] == ["Punch", "Kick", "Bite"]
    assert warned(found, "disabled traits are left out: Ray")


@pytest.mark.parametrize(
    ("sm", "name", "note", "length", "is_assumed"),
    [
        (0, "Horizontal", "", 1, False),
        (1, "Horizontal", "", 2, True),
        (3, "Meta-Trait: Quadruped", "", 5, True),
        (3, "Gigantism", "", 1, True),
        (1, "Horizontal", "SM +1 (3 hexes)", 3, False),
    ],
)
def test_the_length_of_a_large_creature(sm, name, note, length, is_assumed):
    found = character(profile={"SM": sm}, traits=[trait(name)], notes=[{"markdown": note}])
    assert (found.sheet.length, warned(found, "assumed to cover")) == (length, is_assumed)


@pytest.mark.parametrize(
    ("roll", "parts"), [("1d", ("left shin",) * 3 + ("left joint",) + ("left leg",) * 2), ("2d", ())]
)
def test_a_sub_table_gives_a_location_for_each_face(roll, parts):
    lines = [{"id": "shin", "table_name": "Shin", "slots": 3}, {"id": "joint", "table_name": "Joint", "slots": 1}]
    leg = {"id": "leg", "table_name": "Leg", "slots": 8, "sub_table": {"roll": roll, "locations": lines}}
    found = character(settings={"body_type": {"locations": [{"id": "torso", "slots": 8}, leg]}})
    assert (found.sheet.body.location("left leg").parts, warned(found, "only be aimed at")) == (parts, not parts)


def test_dr_from_other_angles_is_the_usual_dr_and_a_circumstance_is_warned_of(dr):
    amounts = {"attack from other angles": 2, "attack from underside": 5}
    features = [
        {"type": "dr_bonus", "locations": ["foot"], "amount": n, "specialization": key} for key, n in amounts.items()
    ]
    boots = {"description": "Boots", "quantity": 1, "equipped": True, "features": features}
    body = {"locations": [{"id": "torso", "slots": 16}, {"id": "foot", "calc": {"dr": {"all": 0} | amounts}}]}
    found = character(equipment=[boots], settings={"body_type": body}, calc={"basic_lift": "29 lb"})
    assert (dr(found.sheet, "left foot"), warned(found, "DR +5 for “attack from underside” is kept")) == (2, True)


@pytest.mark.parametrize(
    ("bite", "punch", "first"),
    [("1d-2 cr", "1d-2 cr", "Punch"), ("1d-2 cut", "1d-2 cut", "Punch"), ("1d-2 imp", "1d-2 cr", "Bite")],
)
def test_the_card_offers_a_bite_first_only_if_it_is_the_real_weapon(bite, punch, first):
    natural = trait("Natural Attacks", mode(bite, "Bite"), mode(punch, "Punch"), mode("1d-1 cr", "Kick"))
    sheet, table = character(traits=[natural]).sheet, Table("add Ann\nadd Bo")
    table.controller.do(Command("outfit", {"who": table.id("Ann"), "what": "a body", "sheet": sheet}))
    assert table.play("Ann attacks Bo").fields["weapon"] == first


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"profile": {"SM": "n/a"}}, "The SM, “n/a”, is not a number"),
        ({"profile": {"weight": "heavy"}}, "The weight, “heavy”, is not a weight"),
        ({"profile": {"tech_level": "late"}}, "“late”"),
        ({"skills": [{"name": "Bow", "calc": {"level": "high"}}]}, "Bow: its level, “high”"),
        ({"equipment": [{"description": "Rope", "quantity": ["x"]}]}, "Rope: its quantity"),
    ],
)
def test_a_figure_that_is_no_number_gets_a_warning_with_its_text(parts, words):
    assert warned(character(**parts), words)


def test_a_figure_that_is_quoted_empty_or_missing_gets_no_warning():
    assert not warned(character(profile={"SM": "+1", "weight": "", "tech_level": "3+1"}), "is not a")
