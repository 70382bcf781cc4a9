import pytest

from tracker.engine.dice import Dice
from tracker.gurps.model.sheet import scores
from tracker.gurps.model.sheet.body_plans import PLANS
from tracker.gurps.model.sheet.character import Sheet, Trait
from tracker.gurps.statblock.reading import read_statblock, read_statblocks

GRID = """Fen Stalker
ST: 17    HP: 20    Speed: 6,25
DX: 13    Will: 12  Move: 6 (Water 9)
IQ: 5     Per: 14   Weight: 450 lbs.
HT: 12    FP: N/A   SM: +1
Dodge: 10  Parry: N/A  DR: 3 (1 on face; Tough Skin)

Bite (15): 2d−1 impaling + follow-up 1d toxic (HT−2 to
resist). Reach C, 1.
Bile Spit (11): 1d+1(0.5) corrosion. Acc 2, Range 10/20.
Traits: Amphibious; Combat Reﬂexes; High Pain
Threshold; Injury Toler-
ance (No Blood; Unliving).
Skills: Brawling–15; Stealth-
13.
"""
RUN_IN = """Gate Warden
ST 12; DX 11; IQ 10; HT 11.
Damage 1d-1/1d+2; BL 29 lbs.; HP 13; Will 10; Per 11; FP 11.
Basic Speed 5.50; Basic Move 5; Dodge 9*; Parry 10 (Broadsword); Block 10*.
SM 0; 5'10"; 175 lbs.
Advantages: Fit; Hard to Kill 1.
Skills: Broadsword-14; Shield-12.
Equipment: Broadsword (1d+3 cut, 1d cr); mail shirt (DR 4/2*, torso); small shield (DB 1); 2 torches.
* Includes +1 for shield.
"""
COSTED = """João (48 points)
Attributes: ST 10 [0]; DX 12 [40]; IQ 10 [0]; HT 10 [0].
Secondary Characteristics: HP 11 [2]; Basic Speed 5.5 [0].
Disadvantages: Overconfidence (12) [-5]; Enemy (Smugglers; 9 or less) [-10].
Skills: Guns/TL8 (Pistol) (E) DX+2 [4]-14; Knife (E) DX+1 [2]-13.
Pistol-14, 2d+2 pi, Acc 2, 150/1,850, RoF 3, Shots 15+1(3), Bulk -2, Rcl 2
"""


def sheet_of(text, base=Sheet()):
    reading = read_statblock(text, base)
    assert reading.warnings == ()
    return reading.sheet


def dr(sheet, place, kind="cut"):
    location = sheet.body.location(place)
    return sum(layer.dr_against(kind) for layer in sheet.armor if layer.protects(location))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Orc: ST 12", "Orc"),
        ('"Ser: Alda": ST 12', "Ser: Alda"),
        ("“Ser Alda”: ST 12", "Ser Alda"),
        ("Will: ST 12", "Will"),
        ("Solange “Patience” O’Neil\nST 12", "Solange “Patience” O’Neil"),
        ("Name: Orc\nST 12", "Orc"),
        ("**Orc**\n**ST:** 12", "Orc"),
        ("ST 12", ""),
        ("st: 12", ""),
        ("Axe (12): sw+2 cut; ST 12", ""),
    ],
)
def test_the_name_may_be_quoted_or_absent(text, name):
    reading = read_statblock(text)
    assert (reading.name, reading.sheet.st, reading.warnings) == (name, 12, ())


def test_what_is_unstated_is_an_average_human_with_dr_everywhere():
    sheet = sheet_of("Orc: ST 12; DX 11; HT 12; HP 14; DR 2; Traits: High Pain Threshold")
    assert (sheet.iq, scores.basic_speed(sheet), scores.max_fp(sheet)) == (10, 5.75, 12)
    assert {dr(sheet, location.name) for location in sheet.body.locations} == {2}
    assert sheet.traits == (Trait("High Pain Threshold"),)


def test_the_figures_of_one_line():
    sheet = sheet_of(
        "Speed 6.25; Move 5; SM +1; Will 12; FP N/A; Encumbrance 1; TL 8; Length 3; Air Move 12; Body: Quadruped; "
        "Energy Reserve 10; Traits: Hard to Kill 2, Injury Tolerance (Unliving, Damage Reduction 2); "
        "Spells: Fireball-15"
    )
    figures = (sheet.speed, sheet.move, sheet.sm, sheet.will, sheet.fp, sheet.encumbrance, sheet.tl, sheet.length)
    assert figures == (6.25, 5, 1, 12, 0, 1, 8, 3)
    assert (sheet.air_move, sheet.body, sheet.pools) == (12, PLANS["Quadruped"], {"Energy Reserve": 10})
    features = sheet.features
    assert (features.level("seems dead"), features.has("unliving"), features.level("damage reduction")) == (2, True, 2)
    assert [(spell.name, spell.level, spell.kind) for spell in sheet.spells] == [("Fireball", 15, "Missile")]


def test_a_labelled_grid_with_broken_lines_and_ligatures():
    sheet = sheet_of(GRID)
    assert (sheet.st, sheet.hp, sheet.speed, sheet.water_move, sheet.fp, sheet.weight) == (17, 20, 6.25, 9, 0, 450)
    assert [trait.name for trait in sheet.traits][1:] == ["Combat Reflexes", "High Pain Threshold", "Injury Tolerance"]
    assert (sheet.skill("Stealth").level, scores.basic_dodge(sheet), sheet.dodge_bonus) == (13, 10, 0)
    assert (dr(sheet, "torso"), dr(sheet, "face"), sheet.armor[0].tough_skin) == (3, 1, True)
    bite, spit = (weapon.modes[0] for weapon in sheet.weapons)
    assert (str(bite.damage), bite.reach, bite.follow_ups[0].resist) == ("2d-1 imp", (0, 1), -2)
    assert (spit.damage.divisor, spit.ranged.maximum, spit.ranged.propulsion) == (0.5, 20, "other")


def test_a_run_in_block_takes_weapons_from_its_equipment_and_db_out_of_its_defenses():
    sheet = sheet_of(RUN_IN)
    sword, shield = sheet.weapons
    assert [(m.usage, scores.mode_level(sheet, m)) for m in sword.modes] == [("swing", 14), ("thrust", 14)]
    assert (sword.held, shield.held, shield.db) == ("main", "off", 1)
    assert (scores.basic_dodge(sheet), scores.printed_defense(sheet, shield.modes[0], "block")) == (8, 9)
    assert (dr(sheet, "vitals"), dr(sheet, "torso", "cr"), dr(sheet, "left arm")) == (4, 2, 0)
    assert [(item.name, item.quantity) for item in sheet.gear] == [("torches", 2)]


def test_square_brackets_are_costs():
    reading = read_statblock(COSTED)
    sheet, pistol = reading.sheet, reading.sheet.weapons[0].modes[0]
    control = next(trait.self_control for trait in sheet.traits if trait.name == "Overconfidence")
    assert (reading.name, sheet.dx, sheet.hp, control) == ("João", 12, 11, 12)
    assert (pistol.skill, pistol.ranged.maximum, pistol.ranged.shots) == ("Guns (Pistol)", 1850, 16)


@pytest.mark.parametrize("between", ["", "\n", "\n---\n", "\n12\n\n"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_many_blocks_read_as_each_does_alone(between, line_end):
    blocks = [GRID, RUN_IN, COSTED, "Rat: ST 2\n", "Cat: ST 4\n"]
    readings = read_statblocks(between.join(blocks).replace("\n", line_end))
    alone = [read_statblock(block) for block in blocks]
    assert [(r.name, r.sheet.__replace__(notes="")) for r in readings] == [
        (r.name, r.sheet.__replace__(notes="")) for r in alone
    ]


def test_a_grid_may_arrive_by_columns():
    (reading,) = read_statblocks("Ox\nST: 27\nDX: 8\nIQ: 3\nHT: 12\nHP: 30\nWill: 12\nSpeed: 5.00\nMove: 4\nDR: 2")
    assert (reading.name, reading.sheet.st, reading.sheet.hp, reading.sheet.move) == ("Ox", 27, 30, 4)


def test_a_list_may_have_an_item_to_a_line():
    sheet = sheet_of("Monk\nST 11\nAdvantages\n• Combat Reflexes\n• Fit\nSkills\nKarate-14\nJudo-13\n")
    assert [each.name for each in (*sheet.traits, *sheet.skills)] == ["Combat Reflexes", "Fit", "Karate", "Judo"]


def test_spans_point_into_the_text_as_it_was_pasted():
    text = "Imp\r\nTraits: Combat Reﬂexes;   Night Vi-\r\nsion 5.\r\nST 8; wibble; DX 14"
    reading = read_statblock(text)
    marked = {text[span.start : span.end]: span.understood for span in reading.spans}
    assert marked["Combat Reﬂexes"] and marked["Night Vi-\r\nsion 5"] and marked["DX 14"]
    assert [part for part, understood in marked.items() if not understood] == ["wibble"]
    assert (reading.warnings, reading.sheet.notes) == (("“wibble” was not understood.",), "wibble")


@pytest.mark.parametrize("text", ["X: ST 12.5", "X: Encumbrance 9", "X: Body: Teapot", "X: Skills: Knife", "X: ST -3"])
def test_a_figure_that_cannot_be_used_is_warned_of_and_kept(text):
    reading = read_statblock(text)
    assert len(reading.warnings) == 1
    assert reading.sheet.notes in text
    assert reading.sheet.__replace__(notes="") == Sheet() != reading.sheet


@pytest.mark.parametrize(
    ("text", "dodge"),
    [
        ("Speed 6; Dodge 10; Traits: Combat Reflexes", 10),
        ("Speed 6; Dodge 12; Traits: Combat Reflexes", 12),
        ("Speed 6; Dodge 8; Encumbrance 1", 9),
        ("Speed 6; Dodge 9; Shield (12): DB 2", 9),
        ("Speed 6; Dodge 11; Shield (12): DB 2", 9),
        ("Speed 6; Dodge 12 (with DB); Shield (12): DB 2", 10),
    ],
)
def test_a_printed_dodge_counts_nothing_twice(text, dodge):
    assert scores.basic_dodge(sheet_of(text)) == dodge


@pytest.mark.parametrize("text", ["Parry 12; Rapier (14): 1d imp", "Rapier (14): 1d imp, Parry 12F", "Parry 12"])
def test_a_printed_parry_comes_out_as_printed(text):
    sheet = sheet_of(f"{text}; Traits: Combat Reflexes")
    assert scores.printed_defense(sheet, sheet.weapons[0].modes[0], "parry") == 12


@pytest.mark.parametrize(
    ("entry", "skill", "strength", "propulsion", "limb", "held"),
    [
        ("Axe (12): 2d cut", "Axe/Mace", "sw", None, "", "main"),
        ("Pick (12): 2d imp", "Axe/Mace", "sw", None, "", "main"),
        ("Great Axe (12): 3d cut, ST 12‡", "Two-Handed Axe/Mace", "sw", None, "", "both"),
        ("Spear (12): 1d imp, Range x1/x1.5", "Thrown Weapon (Spear)", "thr", "thrown", "", "main"),
        ("Longbow (14): 1d+2 imp, Acc 3, ST 11†", "Bow", "thr", "muscle", "", "both"),
        ("Pistol (14): 2d+2 pi, Acc 2", "Guns (Pistol)", "", "firearm", "", "main"),
        ("Laser Rifle (14): 5d(2) burn, Acc 12, ST 5†", "Beam Weapons", "", "beam", "", "both"),
        ("Bite (14): 1d imp", "DX", "thr", None, "mouth", ""),
        ("Fire Breath (14): 2d burn, Cone 3, Range 10", "Innate Attack", "", "other", "body", ""),
        ("Shield (12): DB 2", "Shield", "thr", None, "", "off"),
    ],
)
def test_what_a_name_implies(entry, skill, strength, propulsion, limb, held):
    (weapon,) = sheet_of(entry).weapons
    mode = weapon.modes[0]
    assert (mode.skill, mode.damage.strength, mode.ranged and mode.ranged.propulsion) == (skill, strength, propulsion)
    assert (weapon.limb, weapon.held) == (limb, held)


def test_words_after_a_weapon():
    bow, knife, mace = sheet_of(
        "Bow (12): 1d imp, Acc 2, sheathed, 20 arrows, ammo Bodkin 5 (1d(2) pi); "
        "Knife (12): 1d cut, Reach C, 1, 1d-1 imp, Reach C, Parry -1, very fine, silver, off hand, x3; Mace (12): 2d cr"
    ).weapons
    assert [(each.name, each.count) for each in bow.ammunition] == [("Arrows", 20), ("Bodkin", 5)]
    assert (knife.quality, knife.tags, knife.quantity) == ("very fine", ("silver",), 3)
    assert [(mode.reach, mode.parry) for mode in knife.modes] == [((0, 1), -1), ((0,), -1)]
    assert (bow.held, knife.held, mace.held) == ("", "off", "main")


def test_an_edit_changes_only_what_it_names():
    base = sheet_of("ST 12; Dodge 9; DR 2; DR 3 (skull); Skills: Axe/Mace-12; Traits: Fit; Axe (12): 2d cut, ST 11")
    sheet = sheet_of("Orc: DR 4; Skills: Knife-12", base)
    assert (dr(sheet, "torso"), dr(sheet, "skull"), len(sheet.skills)) == (4, 7, 2)
    assert sheet.__replace__(armor=base.armor, skills=base.skills) == base
    (axe,) = sheet_of("Axe (15): 3d cut", sheet_of("Axe: fine", base)).weapons
    mode = axe.modes[0]
    assert (axe.quality, axe.held, mode.level, mode.damage.dice, mode.minimum_st) == ("fine", "main", 15, Dice(3), 11)
    assert sheet_of("Remove: Fit, Axe; DR 0", base) == base.__replace__(traits=(), weapons=(), armor=base.armor[1:])


def test_dr_0_plus_8_on_arms_is_8_on_each_arm():
    sheet = sheet_of("DR 0 +8 (Arms)")
    assert (dr(sheet, "left arm"), dr(sheet, "right arm"), dr(sheet, "torso")) == (8, 8, 0)


def test_damage_resistance_counts_once_and_only_against_its_limit():
    assert dr(sheet_of("DR 4; Traits: Damage Resistance 4"), "torso") == 4
    sheet = sheet_of("Traits: Damage Resistance 4, Damage Resistance 10 (Limited, Fire)")
    assert (dr(sheet, "torso"), dr(sheet, "torso", "burn")) == (4, 14)
    assert sum(layer.dr_against("burn", "Frost Breath") for layer in sheet.armor) == 4


@pytest.mark.parametrize("body", PLANS.values(), ids=PLANS)
def test_every_total_hits_one_kind_of_location(body):
    assert len({location.name for location in body.locations}) == len(body.locations)
    for total in range(3, 19):
        kinds = {location.kind for location in body.locations if total in location.rolls}
        assert len(kinds) == 1 or (body.name, kinds) == ("Centaur", {"hand", "foot"})


def test_a_monster_with_prose_in_and_around_its_attacks():
    reading = read_statblock(
        "Cave Brute\nIt eats goats; it\nalso eats goatherds.\n\n"
        "ST: 20 DX: 12 SM: +1 (2 hexes)\nDodge: 9 Parry/Block: 10 DR: 3 (Tough\nSkin)\n"
        "Shield Bash (12): 2d-1 crushing. Reach 1.\n"
        "Stench (Resisted by HT-2): Nauseates. Two yards.\n"
        "Fiery Breath (14): 3d burning in a cone 2 yards wide ×\n10 yards long. Costs 2 FP.\n"
        "Sting (16): 1d impaling + follow-up 2d toxic, or half with a\nHT-4 roll. Reach C-3.\n"
        "Traits: DR 20 vs. heat/fire; Extra Attack 1.\n"
    )
    sheet = reading.sheet
    bash, stench, breath, sting = (
        weapon.modes[0] for weapon in sheet.weapons if weapon.name not in ("Punch", "Kick", "Bite")
    )
    assert (sheet.ht, sheet.length, dr(sheet, "torso"), dr(sheet, "torso", "burn")) == (10, 2, 3, 23)
    assert (scores.printed_defense(sheet, bash, "block"), breath.ranged.cone, breath.ranged.maximum) == (10, 2, 10)
    assert (sting.reach, breath.use.fp) == ((0, 1, 2, 3), 2)
    assert (sting.follow_ups[0].resist, sting.follow_ups[0].riders.halved) == (-4, True)
    assert sheet.notes == "It eats goats; it also eats goatherds."
    assert (str(stench.damage), stench.damage.riders.inflicts[0].condition) == ("HT-2 aff", "nauseated")
    assert (stench.use.unread, len(reading.warnings)) == (("Two yards",), 2)


@pytest.mark.parametrize(
    "text",
    [
        "st 11, dx 12, iq 9, ht 10\ndr 2 (torso), 1 (arms)\nspear-13: 1d+1 imp / 1d cr, reach 2, st 9",
        "ST-11, DX-12, IQ-9, HT-10\nArmor: DR 2 on torso, DR 1 on arms\nSpear 13 1d+1 imp or 1d cr, Reach 2, ST 9",
        "ST DX IQ HT\n11 12 9 10\nDR 2 (torso); DR 1 (arms)\nWeapons: Spear (13) 1d+1 imp, 1d cr; Reach 2; ST 9",
        "ST 11; DX 12; IQ 9. SPEAR (13): 1D+1 IMP, 1D CR. REACH 2. ST 9. DR 2 (TORSO). DR 1 (ARMS).",
    ],
)
def test_forum_spellings(text):
    sheet = sheet_of(f"Bandit\n{text}")
    assert (sheet.st, sheet.dx, sheet.iq, dr(sheet, "torso"), dr(sheet, "left arm")) == (11, 12, 9, 2, 1)
    modes = [(mode.level, str(mode.damage), mode.reach, mode.minimum_st) for mode in sheet.weapons[0].modes]
    assert modes == [(13, "1d+1 imp", (2,), 9), (13, "1d cr", (2,), 9)]


@pytest.mark.parametrize(
    ("traits", "damages"),
    [
        ("Fit", ["2d-2 cr", "2d-1 cr", "2d-2 cr"]),
        ("Blunt Claws, Sharp Teeth", ["2d cr", "2d+1 cr", "2d-2 cut"]),
        ("Claws (Talons), Fangs", ["2d-2 cut", "2d-2 imp", "2d-1 cut", "2d-1 imp", "2d-2 imp"]),
        ("Quadruped, Hooves", ["2d-1 cr", "2d-2 cr"]),  # Horizontal cancels the hooves (B139).
    ],
)
def test_an_animal_without_listed_attacks_uses_its_claws_and_teeth(traits, damages):
    sheet = sheet_of(f"ST 19; Traits: {traits}")
    assert [str(scores.mode_damage(sheet, m)) for w in scores.all_weapons(sheet) for m in w.modes] == damages


@pytest.mark.parametrize(
    ("text", "layers"),
    [
        ("DR 6, 12*", [(6, False), (12, True)]),
        ("DR 6, 2, 1; HP 9", [(6, False), (2, False), (1, False)]),
        ("DR 4/2*, 3 (Tough Skin)", [(4, True), (3, True)]),
        ("DR 12 flexible", [(12, True)]),
        ("DR 2, 1,200 lbs", [(2, False)]),
    ],
)
def test_figures_after_a_dr_are_further_layers(text, layers):
    reading = read_statblock(f"A: {text}")
    assert not reading.warnings
    assert [(layer.dr, layer.flexible) for layer in reading.sheet.armor] == layers


@pytest.mark.parametrize("text", ["Sex: female", "ST 9; Gender: Female"])
def test_sex_may_have_a_label(text):
    reading = read_statblock(f"A: {text}")
    assert (reading.sheet.male, reading.warnings) == (False, ())


@pytest.mark.parametrize("kind", [": Homogenous", " - Homogenous", " (Homogenous)"])
def test_injury_tolerance_names_its_kind_in_any_way(kind):
    assert read_statblock(f"A: Traits: Injury Tolerance{kind}").sheet.features.has("homogenous")
