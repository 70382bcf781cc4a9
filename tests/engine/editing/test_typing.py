"""Names that are completed, and figures as people type them."""

import pytest

from tests.engine.editing.test_any_form import editing
from tracker.engine.editing.completion import Name, NameList
from tracker.engine.errors import BadInput
from tracker.gurps.model.sheet.character import Sheet, Trait
from tracker.gurps.statblock.reading import read_statblock

NAMES = ["Low Pain Threshold", "High Pain Threshold", "Dark Vision", "Luck", "Extraordinary Luck", "Guns (Pistol)"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("High Pain Treshold", "High Pain Threshold"),
        ("hihg pain thr", "High Pain Threshold"),
        ("LUCK", "Luck"),
        ("lcuk", "Luck"),
        ("guns pist", "Guns (Pistol)"),
        ("Dark Vison (Color) 2", "Dark Vision (Color) 2"),
        ("Park Vision", None),
        ("Dork", None),
        ("Goblin Luck", None),
        ("[.*", None),
    ],
)
def test_tab_takes_only_what_was_plainly_meant(typed, meant):
    found = NameList(map(Name, NAMES)).completions(typed)
    assert (found.names[0].name + found.tail if found.is_sure else None) == meant


def test_near_names_follow_the_best():
    assert [each.name for each in NameList(map(Name, NAMES)).search("high pain tres")] == NAMES[1::-1]


def armed(stats=""):
    return editing(
        "gurps", read_statblock(f"Ann: Bow: 1d imp, Range 10/100, Shots 1(2); Gear: Arrow x10; {stats}").sheet
    )


@pytest.mark.parametrize(
    ("key", "typed", "shown"),
    [
        ("weapons.0.weight", "2,5", "2.5 lb"),
        ("weapons.0.weight", "2 kg", "4.4 lb"),
        ("weapons.0.weight", "1/2 lbs.", "0.5 lb"),
        ("weapons.0.modes.0.ranged.maximum", "1,800", "1800"),
        ("weapons.0.modes.0.ranged.maximum", "1,000", "1000"),
        ("weapons.0.modes.0.ranged.maximum", "150 yards", "150"),
        ("weapons.0.modes.0.ranged.reload", "120 seconds", "2 min"),
        ("weapons.0.modes.0.ranged.bulk", "–4", "−4"),
        ("weapons.0.modes.0.ranged.bulk", "4", "−4"),
        ("weapons.0.modes.0.damage.dice", "Thrust + 2", "thr+2"),
        ("weapons.0.modes.0.damage.dice", "2d6 - 1 cutting", "2d−1"),
        ("weapons.0.modes.0.damage.divisor", "(2)", "2"),
        ("sm", "+2", "2"),
    ],
)
def test_a_figure_is_taken_as_people_write_it(key, typed, shown):
    at = armed()
    at.type(key, typed)
    assert at.cell(key).text == shown


@pytest.mark.parametrize("typed", ["1.5", "-1", "1e3", "nan", "10 lb", "9" * 5000])
def test_what_is_no_score_is_refused(typed):
    with pytest.raises(BadInput, match="Give"):
        armed().type("dx", typed)


def test_a_technique_follows_its_skill_and_both_follow_their_attribute():
    at = editing("gurps", Sheet(dx=12))
    at.click("skills.add new")
    at.type("skills.0.name", "Karate DX+2")
    at.type("skills.1.name", "Kicking")
    at.type("skills.1.relative", "karate-1")
    at.type("dx", "13")
    assert [each.level for each in at.sheet.skills] == [15, 14]


def test_the_load_follows_the_weights():
    at = armed()
    at.type("gear.0.weight", "2.5")  # 25 lb is over the Basic Lift of ST 10, which is 20 (B15).
    assert at.sheet.encumbrance == 1
    at.type("st", "12")  # And under 29.
    assert at.sheet.encumbrance == 0


def test_spare_shots_follow_their_gear():
    at = armed()
    at.click("gear.0.use", "Reloads Bow")
    at.type("gear.0.quantity", "24")
    at.type("gear.0.name", "Bodkin")
    assert [(each.name, each.count) for each in at.sheet.weapons[0].ammunition] == [("Bodkin", 24)]


def test_armor_covers_what_is_ticked():
    at = armed("DR 3 (torso)")
    for key in ("vitals", "arm"):
        at.click(f"armor.0.{key}")
    at.click("armor.0.more", "Left arm")
    assert [each.name for each in at.sheet.body.locations if at.sheet.armor[0].protects(each)] == ["torso", "right arm"]


def test_a_level_is_retyped_on_a_trait_whose_name_has_a_comma():
    at = editing("gurps", Sheet(traits=(Trait("Striker, Crushing", 1, notes="Tail"),)))
    at.type("traits.0.name", "Striker, Crushing 2")
    assert at.sheet == Sheet(traits=(Trait("Striker, Crushing", 2, notes="Tail"),))
