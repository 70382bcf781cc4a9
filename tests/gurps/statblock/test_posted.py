"""Stat blocks in the styles in which people post them. The creatures are our own."""

import textwrap
from random import Random

import pytest

from tracker.engine.dice import Dice
from tracker.engine.errors import BadInput
from tracker.files.importers.detect import import_text
from tracker.gurps.model.sheet import scores
from tracker.gurps.statblock.reading import read_statblock, read_statblocks
from tracker.gurps.statblock.writing import write_statblock

HEAD = "Brute\nST 12; DX 11; IQ 9; HT 10.\n"


def sheet_of(text):
    reading = read_statblock(HEAD + text)
    assert reading.warnings == ()
    return reading.sheet


def attacks(sheet):
    return [(w.name, m.level, str(m.damage)) for w in sheet.weapons for m in w.modes]


def imported(text):
    (character,) = import_text(text).characters
    return character


@pytest.mark.parametrize(
    "figures",
    [
        "1d impaling. Ranged, with Acc 2, 1/2D 110, Max 165, Bulk -6.",
        "1d impaling. Ranged, with\nAcc 2, 1/2D\n110, Max\n165.",
        "1d imp; Acc: 2; ½D: 110; Max Range: 165 yards",
        "1d imp acc 2 max 165 half damage 110",
        "Ranged attack (Acc 2, Range 110/165) delivers 1d imp.",
        "1d imp (Acc 2, Range 110 yds/165 yds)",
    ],
)
def test_a_ranged_attack(figures):
    sheet = sheet_of(f"Short Bow (13): {figures}")
    ranged = sheet.weapons[0].modes[0].ranged
    assert attacks(sheet) == [("Short Bow", 13, "1d imp")]
    assert (ranged.accuracy, ranged.half_damage, ranged.maximum) == (2, 110, 165)


@pytest.mark.parametrize(
    "entry",
    [
        "Knife (12) 1d-2 cut reach c,1 st 10 usage stab",
        "Knife [12]: cut 1d-2 (Reach C, 1; ST 10)",
        "Knife - 12 - 1d-2 cut at Reach C-1, ST 10",
        "Knife 12: swing 1d-2 cutting, Reach C/1, ST 10",
        "Knife, skill 12: sw-2 (1d-2) cut, Reach C,1, ST 10",
        "Knife (12): 1d-2 sw/cut, Reach C,1, ST 10",
        "Knife (12): thrust 1d-2 cutting, Reach C,1, ST 10",
        "Attack: Knife (12): 1d-2 cut! Reach C, 1. ST 10.",
        "Knife damage 1d-2 cut; skill 12; Reach C,1; ST 10",
        "1 Knife LC:4 $40 Wgt:1\nSwing Dam:1d-2 cut Reach:C,1 ST:10 Skill:12",
    ],
)
def test_a_melee_attack(entry):
    sheet = sheet_of(entry)
    mode = sheet.weapons[0].modes[0]
    assert (attacks(sheet), mode.reach, mode.minimum_st, sheet.st) == ([("Knife", 12, "1d-2 cut")], (0, 1), 10, 12)


@pytest.mark.parametrize("between", [" ", ", ", " or ", ". Reach C "])
@pytest.mark.parametrize("level", [" (12):", "-12"])
def test_attacks_that_run_together(between, level):
    sheet = sheet_of(f"Bite{level} 2d+1 pi+{between}Spit Acid{level} 1d+3 cor, Range 5/10 Skills: Stealth-9")
    assert attacks(sheet) == [("Bite", 12, "2d+1 pi+"), ("Spit Acid", 12, "1d+3 cor")]
    assert ([bool(w.modes[0].ranged) for w in sheet.weapons], sheet.skill("Stealth").level) == ([False, True], 9)


def test_a_choice_of_weapons():
    sheet = sheet_of("Weapon (13): Axe (2d cutting), spear (1d impaling\nor 1d crushing), etc. Reach 2.")
    assert attacks(sheet) == [("Axe", 13, "2d cut"), ("Spear", 13, "1d imp"), ("Spear", 13, "1d cr")]
    assert {mode.reach for weapon in sheet.weapons for mode in weapon.modes} == {(2,)}


@pytest.mark.parametrize(
    ("entry", "skill", "shoots"),
    [
        ("Karabiner 98K (13): 7d pi", "Guns (Rifle)", True),
        ("Varga M12 (13): 2d+1 pi", "Guns", True),
        ("AK-47 (13): 5d+1 pi", "Guns", True),
        ("Gun Club (11): 2d cr", "Guns", False),
        ("Longbow (13): 1d+2 imp", "Bow", True),
        ("Rifle Butt (13): 1d+1 cr", "Guns (Rifle)", False),
        ("Stone-Headed Club (12): 2d+3 cr", "Axe/Mace", False),
        ("Beak (12): 2d pi+", "DX", False),
    ],
)
def test_what_must_shoot_does_so_without_a_range(entry, skill, shoots):
    reading = read_statblock(HEAD + entry)
    mode = reading.sheet.weapons[0].modes[0]
    assert (mode.skill, bool(mode.ranged), any("no range" in each for each in reading.warnings)) == (
        skill,
        shoots,
        shoots,
    )


@pytest.mark.parametrize(("name", "kind"), [("Axe", "cut"), ("Spear", "imp"), ("Mace", "cr")])
def test_a_type_of_damage_is_assumed_from_the_name(name, kind):
    reading = read_statblock(f"{HEAD}{name} (12): 2d+1")
    assert attacks(reading.sheet) == [(name, 12, f"2d+1 {kind}")]
    assert "has no type" in reading.warnings[0]


@pytest.mark.parametrize(
    ("text", "lowest", "highest"), [("6dx3+18", 36, 126), ("6d × 2 - 1", 11, 71), ("2d+1x10", 30, 130)]
)
def test_what_follows_a_multiplier_is_added_last(text, lowest, highest):
    sheet = sheet_of(f"Cannon (12): {text} pi++, Range 500")
    dice = sheet.weapons[0].modes[0].damage.dice
    assert (dice.lowest, dice.highest, dice.total((1,) * dice.count)) == (lowest, highest, lowest)
    assert Dice.parse(str(dice)) == dice
    assert "Exactly" not in write_statblock("Brute", sheet)


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("Move 1/12 (air)", (1, 12, None)),
        ("Move: 2/9 (ground/water)", (2, 0, 9)),
        ("Move 2 (ground)/12 (air)", (2, 12, None)),
        ("Move 3, Fly 9", (3, 9, None)),
        ("Move 3/10 flying", (3, 10, None)),
        ("Move 12 (Ground 2)", (2, 12, None)),
        ("Move 6/12", (6, 0, None)),
        ("Move 4; Air Move 11/22", (4, 11, None)),
        ("Move 2 (Ground).\nTraits: Flight (Winged; Air Move 12).", (2, 12, None)),
    ],
)
def test_moves(text, moves):
    sheet = sheet_of(text)
    assert (sheet.move, sheet.air_move or 0, sheet.water_move) == moves


@pytest.mark.parametrize(
    "text",
    [
        "Parry 9+DB 2 Block 11\nEquipment: Medium Shield.",
        "Parry 9 + DB; Block 9 + DB; DB 2",
        "Parry 9+2 DB Block 9+2",
        "Parry 11; Block 11 (Medium Shield)",
        "Parry 9 (11 with shield); Block 11\nShield Bash (12): 1d cr.\nGear: a medium shield.",
    ],
)
def test_a_shield_however_it_is_told_of(text):
    sheet = sheet_of(f"Broadsword (13): 1d+3 cut.\nSkills: Shield-12.\nDodge 8 {text}")
    sword, shield = sheet.weapons
    assert (shield.db, shield.held, scores.printed_defense(sheet, shield.modes[0], "block")) == (2, "off", 9)
    assert scores.printed_defense(sheet, sword.modes[0], "parry") == 9


def test_an_unarmed_parry_is_not_the_weapons():
    sheet = sheet_of(
        "Parry 10 (Axe); Parry 9 (Karate).\nAxe (14): 2d cut.\nSkills: Karate-12; Kicking (H) Karate+0 [3]-12."
    )
    axe, punch = sheet.weapons[:2]
    assert [scores.printed_defense(sheet, each.modes[0], "parry") for each in (axe, punch)] == [10, 9]
    assert sheet.skill("Kicking").level == 12


def test_figures_in_pairs():
    sheet = read_statblock(
        "Yeti\nST: 14 (1d/2d)\nHT: 12/18\nMove/Dodge: 7/9\nPD/DR: 0/2\nDamage: Claws 2d cutting"
    ).sheet
    assert (sheet.ht, sheet.hp, sheet.move, scores.basic_dodge(sheet), sheet.armor[0].dr) == (12, 18, 7, 9, 2)
    assert attacks(sheet) == [("Claws", None, "2d cut")]


def test_dr_among_the_traits_is_not_added_to_the_stated_dr():
    assert [layer.dr for layer in sheet_of("DR: 2\nTraits: DR 2; Fit.").armor] == [2]


STYLES = {
    "headings": "Reeve\nTypical Stats\nST: 9 HP: 11\nDX: 12\nDR: 2\n\nMelee Attacks\nRapier (14): 1d imp\n\n"
    "Advantages and Perks\nFit; Luck.\n\nSkills\nStealth 13; Knife 10.",
    "one line": "Reeve ST: 9 HP: 11 DX: 12 DR: 2 Rapier (14): 1d imp Traits: Fit; Luck Skills: Stealth-13; Knife-10",
    "no headings": "Reeve\n\nST: 9\n\nHP: 11\n\nDX: 12\n\nMail DR 2\n\n • Rapier (14): 1d imp\n\n"
    "Fit; Luck; Night Vision 2\n\nStealth-13; Knife-10.",
    "markdown": "## Reeve\n\n| ST | DX | HP | DR |\n|:-:|---|---|---|\n| 9 | 12 | 11 | 2 |\n\n### Attacks\n"
    "| Weapon | Skill | Damage | Reach |\n|---|---|---|---|\n| **Rapier** | 14 | 1d imp | 1, 2 |\n\n"
    "| Skill | Level | Points |\n|---|---|---|\n| Stealth | 13 | 4 |\n\n*Traits:* Fit, Luck",
    "upright table": "# Reeve\n| Attribute | Value | Cost |\n|---|---|---|\n| ST | 9 | -10 |\n| DX | 12 | 40 |\n"
    "| HP | 11 | 4 |\n| DR | 2 | |\n\n**Skills**\n- Stealth: 13\n\n**Traits**\n- Fit\n\n- **Rapier (14):** 1d imp",
    "wiki": '== Reeve ==\n{| class="wikitable"\n! ST !! DX !! HP !! DR\n|-\n| 9 || 12\n| 11\n| 2\n|}\n'
    "'''Traits:''' Fit\n=== Skills ===\n* Stealth-13\n=== Attacks ===\n* '''Rapier (14):''' 1d imp",
    "web page": "Reeve\nST\tDX\tHP\tDR\n9\t12\t11\t2\nRapier-14 1d imp\nTraits: Fit\nSkills: Stealth (13)",
    "forum": "[size=4][b]Reeve[/b][/size] (25 points)\n[b]ST[/b] 9 · [b]DX[/b] 12 · HP 11/11 · DR 2\n"
    "Combat Skills: Stealth 13\nRacial Traits: Fit\nRapier (14): 1d imp",
    "export": "Name: Reeve\n\nAttributes [34]\nST 9 [-10]\nDX 12 [40]\nHP 11 [4]\nDR 2\n\nAdvantages [9]\nFit [5]\n"
    "Hard to Kill (2) [4]\n\nSkills [4]\nStealth DX/A - DX+1 13 [4]\n\nHand Weapons\nRapier\nThrust (14): 1d imp",
    "page break": "Reeve\nST 9; DX 12; HP 11; DR 2.\nRapier (14): 1d imp.\nTraits: Striking\nST 4;"
    " Luck;\n27 THE TOWN\nFit.\n"
    "Skills: Stealth-13.",
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("text", STYLES.values(), ids=STYLES)
def test_one_character_in_many_styles(text, line_end):
    character = imported(text.replace("\n", line_end))
    sheet = character.sheet
    assert (character.name, sheet.st, sheet.dx, sheet.hp, [layer.dr for layer in sheet.armor]) == (
        "Reeve",
        9,
        12,
        11,
        [2],
    )
    assert (attacks(sheet), sheet.skill("Stealth").level) == ([("Rapier", 14, "1d imp")], 13)
    assert "Fit" in [trait.name for trait in sheet.traits]
    assert [warning for warning in character.warnings if "a line breaks it" not in warning] == []


def test_each_block_keeps_its_name_above_a_subtitle_and_a_heading():
    text = "Badger\nTypical Stats\nST: 25 HP: 25 Speed: 6.25\n\nStoat\nDire Animal\nCombat Stats\nST: 9 HP: 8"
    found = [(each.name, each.sheet.st, each.sheet.hp, each.sheet.weapons) for each in read_statblocks(text)]
    assert found == [("Badger", 25, 25, ()), ("Stoat", 9, 8, ())]


def test_two_characters_side_by_side():
    left, right = ["Cur", "ST 8; DX 12.", "Bite (13): 1d-3 cut."], ["Sow", "ST 15; DX 11.", "Gore (12): 1d cut."]
    text = "\n".join(f"{one:28}{other}" for one, other in zip(left, right, strict=True))
    readings = read_statblocks(text)
    assert [(each.name, each.sheet.st, attacks(each.sheet)) for each in readings] == [
        ("Cur", 8, [("Bite", 13, "1d-3 cut")]),
        ("Sow", 15, [("Gore", 12, "1d cut")]),
    ]
    assert "ST 15" in {text[span.start : span.end] for span in readings[1].spans}


ENTRIES = [
    "ST: 11 HP: 12 Speed: 6.00\nDX: 11 Will: 10 Move: 4\nIQ: 9 Per: 10\nHT: 11 FP: 11 SM: 0\nDodge: 9 DR: 1",
    "Punch (13): 1d-1 crushing. Reach C.",
    "Sling (12): 1d piercing. Ranged, with Acc 1, 1/2D 60, Max 100.",
    "Traits: Fit; Night Vision 3.",
    "Skills: Brawling-13; Stealth-12.",
]
SENTENCES = [
    "Their chiefs have {figure} and better gear.",
    "The old ones are said to reach {figure}.",
    "Some are bigger: ST {n}, HP {n}.",
    "A few are odd; {figure}; nobody knows why.",
    "{figure} is usual in the south.",
    "{figure}+ marks a leader.",
    "{figure} when it is angry.",
    "If it falls on someone: {dice} crushing.",
    "Damage is doubled by silver.",
    "Special rules apply in water.",
    "Treasure: {dice} silver coins.",
    "Number Appearing: {dice}.",
    "Weakness: {dice} per minute in sunlight.",
    "Regeneration: {n} HP per hour.",
    "Berserk (12): It never runs.",
    "Most carry a knife (12): {dice} cut.",
    "Its blood does {dice} corrosion to boots.",
]


def figures_of(sheet):
    def bare(mode):
        return mode.__replace__(notes="", use=mode.use.__replace__(unread=()))

    weapons = [w.__replace__(modes=tuple(map(bare, w.modes))) for w in sheet.weapons]
    return sheet.__replace__(notes="", traits=(), weapons=tuple(weapons))


@pytest.mark.parametrize("seed", range(8))
def test_prose_never_changes_a_figure_or_becomes_a_weapon(seed):
    random = Random(seed)
    clean = figures_of(read_statblock("\n".join(["Raider", *ENTRIES])).sheet)
    for _ in range(25):
        label = random.choice(["ST", "DX", "IQ", "HT", "HP", "Will", "Move", "Dodge", "DR", "SM", "Air Move"])
        number = random.randint(2, 30)
        values = {"figure": f"{label} {number}", "n": number, "dice": f"{random.randint(1, 4)}d"}
        prose = " ".join(each.format(**values) for each in random.sample(SENTENCES, random.randint(1, 3)))
        prose = textwrap.fill(random.choice(["", "Notes: "]) + prose, random.randint(28, 90))
        place = random.randint(0, len(ENTRIES))
        text = "\n".join(["Raider", *ENTRIES[:place], prose, *ENTRIES[place:]])
        assert [figures_of(each.sheet) for each in read_statblocks(text)] == [clean], text


def test_a_figure_given_again_is_kept_as_a_note():
    reading = read_statblock(f"{HEAD}Leaders:\nIQ 12")
    assert reading.sheet.iq == 9
    assert "IQ 12" in reading.sheet.notes
    assert "already given as 9" in reading.warnings[-1]


@pytest.mark.parametrize(
    ("text", "limit"),
    [("Orc: ST 12\n" * 1001, "1,000"), ("Orc: ST 12\n" * 100_000, "500,000"), (HEAD + "Fit; " * 21_000, "100,000")],
    ids=["blocks", "text", "one block"],
)
def test_too_much_is_refused(text, limit):
    with pytest.raises(BadInput, match=limit):
        read_statblocks(text)


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("Here's a guy I used last week, enjoy!\n\n**Marsh Reaver** (85 points)\n", "Marsh Reaver"),
        ("Hi all\nThis one is from my swamp game.\nMarsh Reaver\n", "Marsh Reaver"),
        ("A cheap foe for a swamp game:\n\nMarsh Reaver\nA bandit of the fens.\n", "Marsh Reaver"),
        ("Here is my bandit:\nName: Marsh Reaver\n", "Marsh Reaver"),
        ("Here is my bandit:\nMarsh Reaver: ", "Marsh Reaver"),
        ("Thanks, here is my bandit:\n", ""),
    ],
)
def test_talk_above_a_block_is_not_its_name(above, name):
    (reading,) = read_statblocks(above + "ST 14; DX 12; IQ 9; HT 12.")
    assert (reading.name, reading.sheet.st) == (name, 14)
    assert above.split("\n")[0] in reading.sheet.notes
    assert not any("Reaver" in warning for warning in reading.warnings)


@pytest.mark.parametrize(
    "name", ["He Who Walks", "Henry I", "My Lady Greensleeves", "Hello Kitten", "Bob the old smith"]
)
def test_an_odd_name_is_not_taken_for_talk(name):
    assert read_statblock(f"{name}\nUndead\nST 14; DX 12; IQ 9; HT 12.").name == name
