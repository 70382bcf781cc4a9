"""Ticks for situational bonuses, and reminders of what is left to the GM."""

import pytest

from tests.table import Table
from tracker.files.encounters import open_encounter, save_encounter
from tracker.gurps.model.abilities.listing import abilities_of
from tracker.gurps.views.sheet.pages import traits_page

SWORD = "Sword (12): 2d cut, Reach 1"


def fight(traits, *lines):
    return Table(f"add Al: DX 12; Traits: {traits}; {SWORD}\nadd Bo: DX 11; HP 20; {SWORD}\nstart").play(*lines)


def own(bonus):
    return f'Knack (bonus "{bonus}")'


def ticks(table):
    return [field.label for field in table.question.fields if field.key.startswith("tick ")]


def test_a_tick_counts_for_one_attack_with_its_damage():
    table = fight(own("+2 to attack and damage rolls against orcs"), "Al attacks Bo")
    assert (table.target, ticks(table)) == (12, ["Knack: +2 to attack and damage rolls against orcs"])
    assert table.play("set knack").target == 12 + 2
    table.play("roll 10", "choose none")
    assert str(table.question.dice) == "2d+2"
    assert table.play("roll 4", "next", "next", "Al attacks Bo").target == 12


def test_a_tick_is_taken_off_again_undone_and_saved(tmp_path):
    table = fight(own("+2 to attacks when cornered"), "Al attacks Bo", "set knack")
    save_encounter(tmp_path / "a.encounter", table.controller)
    table.controller = open_encounter(tmp_path / "a.encounter").controller
    assert table.target == 14
    assert table.play("set knack off").target == 12
    assert table.play("undo").target == 14


def test_a_tick_on_the_defense_card_changes_the_defense_that_it_names():
    table = fight(own("+1 to Parry against axes"), "next", "Bo attacks Al", "roll 10", "set knack")
    assert (table.options["parry"], table.options["dodge"]) == (9 + 1, 8)
    table.play("choose parry", "roll 9", "next", "next", "Bo attacks Al", "roll 10")
    assert table.options["parry"] == 9


def test_a_foes_bonus_is_ticked_on_the_attackers_card():
    table = fight(own("-2 for attackers to hit you in shadow"), "next", "Bo attacks Al")
    assert ticks(table) == ["Al's Knack: −2 for attackers to hit you in shadow"]
    assert table.play("set Al's Knack").target == 12 - 2


def test_a_bonus_is_offered_only_on_rolls_that_it_could_bear_on():
    table = fight(own("+3 to Stealth when still") + "; Skills: Stealth-11")
    assert ticks(table.play("Al rolls DX")) == []
    assert table.play("cancel", "Al rolls Stealth", "set knack").target == 11 + 3
    assert table.play("roll 9", "Al rolls Stealth").target == 11


def test_a_situation_can_hold_from_now_on():
    table = fight(own("+2 to attacks when cornered"))
    (offer,) = [each for each in table.system.offers(table.fight, 0) if each.label.startswith("Always count")]
    table.controller.do(offer.command)
    assert table.play("Al attacks Bo", "roll 16", "next", "next", "Al attacks Bo").target == 12 + 2
    assert "Knack" in table.badges("Al")


@pytest.mark.parametrize(
    ("traits", "target"),
    [
        (own("+3 on all HT rolls to avoid knockdown and stunning"), 13),
        ('High Pain Threshold (bonus "+3 on all HT rolls to avoid knockdown and stunning")', 13),
        ('Fit (bonus "+1 to all HT rolls to stay conscious, avoid death, resist disease, or resist poison")', 11),
    ],
)
def test_a_known_situation_is_applied_and_never_twice(traits, target):
    table = fight(traits, "Al takes 6 cr")
    assert (table.question.purpose, table.target, ticks(table)) == ("knockdown", target, [])


@pytest.mark.parametrize(
    ("traits", "play"),
    [
        ("Combat Reflexes", "automatic"),
        ("Increased Strength 3", "automatic"),
        (own("+1 to Fright Checks"), "automatic"),
        (own("+1 against giants"), "prompted"),
        ("Sense of Duty (Friends)", "none"),
        ("Language: Elvish", "none"),
        ("Whistles (no bearing)", "none"),
        ("Eyes of Doom", "manual"),
        ('Eyes of Doom (bonus "+1 to Fright Checks", note "They kill")', "manual"),
    ],
)
def test_how_a_trait_plays(traits, play):
    assert [each.play for each in abilities_of(fight(traits).fight[0].sheet) if each.kind == "trait"] == [play]


def test_an_unknown_trait_is_brought_up_until_the_gm_says_that_it_has_no_bearing():
    table = fight("Eyes of Doom", "next", "Bo attacks Al")
    assert "Left to the GM: Al's Eyes of Doom." in table.question.notes
    heading, line = list(traits_page(table.fight, 0))[:2]
    assert heading.text == "Left to the GM"
    table.controller.do(line.offers[0].command)
    assert not any("Left to the GM" in note for note in table.question.notes)


def test_a_manual_feature_is_brought_up_on_its_own_rolls(add_rows):
    add_rows(traits='[[trait]]\nname = "Zest"\nfeatures = [{ kind = "manual", what = "it shines", on = ["fright"] }]')
    assert fight("Zest", "fright check for Al").question.notes == ("Left to the GM: Al's Zest (it shines).",)
    assert not any("Zest" in note for note in fight("Zest", "Al attacks Bo").question.notes)
