"""The start page, and the lesson of the first example."""

import pytest
from PySide6.QtGui import QImage

from tracker.files.examples import described_examples
from tracker.ui.manual import Manual
from tracker.ui.start.lesson import Lesson


@pytest.mark.parametrize("example", described_examples(), ids=lambda each: each.name)
def test_each_example_has_a_picture_and_a_line_and_opens(sit, example):
    assert not QImage(str(example.picture)).isNull(), "Run python -m tests.draw_examples."
    assert example.line.endswith(".")
    gm = sit(launch=None)
    gm.click(example.title, gm.window.start_page)
    encounter = gm.document.encounter
    assert (gm.window.start_page, encounter.system) == (None, example.system)
    assert (encounter.adventure or encounter).title == example.title
    assert bool(gm.window.findChild(Lesson)) == (example.name == "bridge")


def test_a_named_file_needs_no_start_page_and_a_first_launch_has_nothing_to_carry_on(sit):
    gm = sit(launch=None)
    assert not any(name.startswith("Carry on") for name in gm.buttons(gm.window.start_page))
    assert sit(launch="example:crypt").window.start_page is None


@pytest.mark.parametrize(("game", "key"), [("GURPS", "gurps"), ("SciFi20", "scifi20")])
def test_a_new_fight_and_a_new_adventure(sit, game, key):
    gm = sit(launch=None)
    gm.click(f"{game} fight")
    assert (gm.document.system.key, gm.document.encounter.combatants, gm.window.start_page) == (key, (), None)
    gm.menu("File", "Start page")
    gm.click(f"{game} adventure")
    gm.enter("The Keep")
    assert (gm.document.system.key, gm.document.encounter.adventure.title) == (key, "The Keep")


def test_keys_do_not_reach_the_fight_behind_and_enter_carries_on(sit):
    gm = sit(launch="example:bridge")
    before = gm.document.encounter
    gm.menu("File", "Start page")
    gm.press("A", "9", "Del", "Backspace", *["Tab"] * len(gm.window.start_page.stops), "Return")
    assert (gm.window.start_page, gm.document.encounter, gm.document.question) == (None, before, None)
    gm.press("Space")
    assert gm.active == "Ser Alda"


def test_the_command_bar_comes_out_from_behind_it(sit):
    gm = sit(launch=None)
    gm.command("Wren -2 hp")
    assert (gm.window.start_page, gm["Wren"]["hp"]) == (None, 8)


def test_a_file_that_cannot_be_opened_says_so_in_sight(sit, tmp_path):
    gm = sit(launch=None)
    gm.will_choose_file(tmp_path / "lost.encounter")
    gm.click("A fight or adventure")
    assert gm.window.start_page is None
    assert "lost.encounter" in gm.notices


def test_the_manual_opens_and_is_searched(sit):
    gm = sit(launch=None)
    gm.click("The manual")
    manual = gm.window.findChild(Manual)
    gm.settle()
    page = manual.page.document()
    picture = page.documentLayout().blockBoundingRect(page.find("\ufffc").block())
    assert 100 < picture.height() < manual.page.width()
    manual.search.setText("party enters")
    assert manual.page.textCursor().selectedText().casefold() == "party enters"


def shoot(gm, roll):
    gm.drag_token("Wren", gm.combatant("Orc 1").place.hex)
    lesson = gm.window.findChild(Lesson)
    assert lesson.step == 1
    gm.load_dice(*[5] * 30)  # The orc fails to defend.
    gm.enter(roll)
    return lesson


def test_the_lesson_follows_the_four_inputs(sit):
    gm = sit(launch=None)
    gm.press("Return")
    lesson = shoot(gm, "7")
    assert lesson.step == 2
    gm.enter("3")
    assert lesson.step == 3
    gm.press("Space")
    assert lesson.step == 4
    gm.click("End the lesson")
    assert gm.window.findChild(Lesson) is None


def test_after_a_miss_the_lesson_starts_over_with_the_next_pc(sit):
    gm = sit(launch=None)
    gm.press("Return")
    lesson = shoot(gm, "15")
    while gm.purpose:  # Whether the arrow hits someone else.
        assert lesson.step == 1
        gm.enter("15")
    assert lesson.step == 3
    gm.press("Space")
    assert (lesson.step, "Ser Alda" in lesson.text.text()) == (0, True)
