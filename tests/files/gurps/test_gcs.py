import json

import pytest

from tracker.engine.errors import BadInput
from tracker.files.gurps.gear import equip
from tracker.files.importers.detect import import_data, import_file
from tracker.gurps.model.sheet import scores
from tracker.gurps.model.sheet.body import HUMANOID
from tracker.gurps.model.sheet.character import Sheet, Skill


@pytest.fixture
def data(fixtures):
    return json.loads((fixtures / "guard.gcs").read_text(encoding="utf-8"))


@pytest.fixture
def guard(data):
    return character(data)


def character(data):
    (only,) = import_data(json.dumps(data).encode(), "Night Watch.gcs").characters
    return only


def weapon(sheet, name):
    return next(each for each in sheet.weapons if each.name == name)


def test_profile_and_wounds(guard):
    assert (guard.name, guard.player, guard.hp_lost, guard.fp_lost) == ("João", "", 9, 2)
    assert guard.portrait.startswith(b"\x89PNG")
    assert (guard.sheet.left_handed, guard.sheet.body, guard.sheet.spells[0].cost) == (True, HUMANOID, "1-3")


def test_a_nameless_character_takes_the_name_of_its_file(data):
    del data["profile"]["name"]
    assert character(data).name == "Night Watch"


def test_defenses_count_neither_wounds_nor_db_nor_combat_reflexes_twice(guard):
    sheet = guard.sheet
    assert (scores.basic_dodge(sheet), scores.basic_move(sheet), sheet.dodge_bonus) == (10, 6, 0)
    shield, axe = weapon(sheet, "Round Shield"), weapon(sheet, "Heavy Axe").modes[0]
    assert (shield.db, scores.printed_defense(sheet, shield.modes[0], "block")) == (2, 10)
    assert (axe.parry, axe.unbalanced) == (0, True)


def test_the_penalty_for_too_little_st_is_left_to_the_rules(guard):
    axe = weapon(guard.sheet, "Heavy Axe").modes[0]
    assert (axe.level, axe.minimum_st, scores.handicap(guard.sheet, axe)) == (14, 14, 2)
    assert (str(axe.damage), axe.damage.strength, axe.skill, axe.notes) == (
        "2d-1(2) cut",
        "sw",
        "Axe/Mace",
        "Chips easily.",
    )


def test_nothing_switched_off_counts(guard, dr):
    sheet = guard.sheet
    assert tuple(map(sheet.features.has, ("no blood", "diffuse", "low pain threshold"))) == (True, False, False)
    assert (sheet.sm, dr(sheet, "skull"), sheet.encumbrance) == (2, 3, 1)
    assert [each.name for each in sheet.weapons if each.limb] == ["Punch", "Bite"]


def test_dr_by_location_and_type_with_limited_dr_only_against_its_type(guard, dr):
    sheet = guard.sheet
    assert [dr(sheet, "torso", kind) for kind in ("cut", "cr", "cor")] == [5, 3, 11]
    assert [dr(sheet, place) for place in ("vitals", "left arm", "left eye")] == [5, 1, 0]
    assert [(layer.name, layer.flexible, layer.tough_skin) for layer in sheet.armor if layer.dr] == [
        ("Mail Vest", True, False),
        ("Damage Resistance", True, True),
    ]


@pytest.mark.parametrize("total", [0, 9, 20])
def test_the_stored_total_wins_over_the_pieces(data, dr, total):
    data["traits"] = []
    data["settings"]["body_type"]["locations"][-1]["calc"]["dr"] = {"all": total}
    assert dr(character(data).sheet, "vitals") == total


def test_the_loadout_pairs_a_one_handed_weapon_with_the_shield_and_offers_the_rest(guard):
    places = {each.name: each.held or each.stowed for each in guard.sheet.weapons if not each.limb}
    assert places == {"Bow": False, "Heavy Axe": "main", "Round Shield": "off", "Club": True}
    assert "Assumed to be in hand: Heavy Axe and Round Shield." in guard.warnings
    assert [(each.name, each.count) for each in weapon(guard.sheet, "Bow").ammunition] == [("Arrow", 12)]


def test_a_figure_that_cannot_be_read_is_kept_and_warned_of(guard):
    assert weapon(guard.sheet, "Bow").modes[0].notes == "Bulk ?"
    assert any("Bulk ?" in warning for warning in guard.warnings)


def test_a_follow_up_is_found_in_the_notes(guard):
    assert [str(each) for each in weapon(guard.sheet, "Bite").modes[0].follow_ups] == ["1d tox"]


def test_scripts_stay_text(data):
    data["traits"][0]["local_notes"] = "<script>1 + 1</script>"
    assert {each.name: each.notes for each in character(data).sheet.traits}[
        "Combat Reflexes"
    ] == "<script>1 + 1</script>"


@pytest.mark.parametrize(
    "trait",
    [
        {"name": "Injury Tolerance (Homogeneous, No Blood)"},
        {"name": "Homogenous"},
        {"name": "Injury Tolerance", "notes": "Homogenous (not as good as Diffuse)"},
    ],
)
def test_injury_tolerance_in_each_shape(data, trait):
    sheet = character(data | {"traits": [trait]}).sheet
    assert (sheet.features.has("homogenous"), sheet.features.has("diffuse")) == (True, False)


def test_an_early_version_2_has_its_dodge_and_armor_worked_out(data, dr):
    del data["calc"]
    table = data["settings"].pop("body_type")
    for location in table["locations"]:
        location["calc"]["dr"] = location.get("dr_bonus", 0)
    data |= {"version": 2, "advantages": data.pop("traits"), "settings": {"hit_locations": table}}
    sheet = character(data).sheet
    assert (scores.basic_dodge(sheet), dr(sheet, "torso"), dr(sheet, "skull")) == (10, 5, 7)


@pytest.mark.parametrize(("version", "words"), [(1, "version 1, which is too old"), (6, "version 6, which is too new")])
def test_other_versions_are_named(data, version, words):
    with pytest.raises(BadInput, match=words):
        character(data | {"version": version})


def test_library_gear_fits_whoever_is_given_it(fixtures, dr):
    items = import_file(fixtures / "shop.eqp").gear
    assert [item.name for item in items] == ["Hunting Bow", "Tower Shield", "Bracers", "Rope"]
    sheet = Sheet(st=12, skills=(Skill("Bow", 13),))
    for item in (*items, items[-1]):
        sheet = equip(sheet, item)
    bow, shield = sheet.weapons
    mode = bow.modes[0]
    assert (scores.mode_level(sheet, mode), str(scores.mode_damage(sheet, mode)), mode.ranged.maximum) == (
        13,
        "1d imp",
        240,
    )
    assert (bow.held, shield.held, shield.db, dr(sheet, "left arm"), sheet.gear[0].quantity) == ("both", "", 3, 3, 2)


def test_a_body_of_its_own_gets_sides_and_a_torso_for_every_other_total():
    locations = [
        {"id": "feelers", "table_name": "Feelers", "slots": 4, "hit_penalty": -2},
        {"id": "goo", "table_name": "Goo", "slots": 2},
    ]
    imported = import_data(json.dumps({"version": 5, "name": "Blob", "locations": locations}).encode(), "x")
    assert [(each.name, each.kind, each.rolls) for each in imported.bodies[0].locations] == [
        ("right feeler", "arm", (3, 4, 5, 6)),
        ("left feeler", "arm", (3, 4, 5, 6)),
        ("goo", "torso", tuple(range(7, 19))),
    ]
    assert imported.report == ("Wounded as the torso is: Goo.",)


def test_limited_dr_holds_though_its_author_has_stripped_its_features(data, dr):
    usual = character(data).sheet
    modifiers = [{"name": "Absorption", "notes": "Healing only"}, {"name": "Limited", "notes": "Acid"}]
    data["traits"].append({"name": "Damage Resistance", "levels": 20, "can_level": True, "modifiers": modifiers})
    sheet = character(data).sheet
    assert [dr(sheet, "left arm", kind) - dr(usual, "left arm", kind) for kind in ("cor", "cut")] == [20, 0]
    assert any("absorption" in layer.tags for layer in sheet.armor)
    data["traits"][-1] |= {"levels": 5, "modifiers": [{"name": "Ablative"}]}
    assert dr(character(data).sheet, "left arm", "cut") == dr(usual, "left arm", "cut") + 5


@pytest.mark.parametrize(
    ("change", "cutting", "burning"),
    [
        ({"modifiers": [{"name": "Limited", "notes": "Physical"}]}, 6, 0),
        ({"modifiers": [{"name": "Limited, Heat/Fire"}]}, 0, 6),
        ({"modifiers": [], "local_notes": "Limited to energy -20%"}, 0, 6),
        ({"modifiers": [{"name": "Limited Use"}], "local_notes": "Its thickness is limited only by age."}, 6, 6),
    ],
)
def test_what_limited_dr_holds_against(data, dr, change, cutting, burning):
    data["traits"][5] |= change
    sheet = character(data).sheet
    assert (dr(sheet, "left arm", "cut"), dr(sheet, "left arm", "burn")) == (1 + cutting, 1 + burning)


@pytest.mark.parametrize(
    ("unequipped", "held"),
    [(["Round Shield"], ["Heavy Axe"]), (["Bow", "Heavy Axe"], ["Heavy Axe", "Round Shield"])],
)
def test_what_is_stowed_comes_to_hand_only_for_want_of_a_weapon(data, unequipped, held):
    data["equipment"][0]["weapons"][0]["calc"]["level"] = 12
    del data["other_equipment"]
    for row in data["equipment"]:
        row["equipped"] = row["description"] not in unequipped
    assert [each.name for each in character(data).sheet.weapons if each.held] == held


def test_a_figure_that_the_attributes_give_follows_them_and_a_bought_one_stays(data):
    given = {
        "st": 12,
        "dx": 12,
        "iq": 9,
        "ht": 12,
        "will": 9,
        "per": 11,
        "hp": 12,
        "fp": 14,
        "basic_speed": 6,
        "basic_move": 6,
    }
    data["attributes"] = [{"attr_id": key, "calc": {"value": value}} for key, value in given.items()]
    sheet = character(data).sheet
    assert (sheet.will, sheet.per, sheet.hp, sheet.fp, sheet.speed, sheet.move) == (None, 11, None, 14, None, None)
    nimble = sheet.__replace__(dx=16)
    assert (scores.basic_speed(nimble), scores.basic_move(nimble)) == (7, 7)
    assert scores.basic_dodge(nimble) == scores.basic_dodge(sheet) + 1
