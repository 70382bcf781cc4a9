"""Every command in the menus is finished with clicks and plain numbers. None wants coordinates or notation."""

import re

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.seat import LEFT
from tracker.board.rings import disc
from tracker.board.segments import between
from tracker.engine.questions import Choice
from tracker.ui.prompts.editors import Text

NAMES = {"name", "title", "text", "task", "thing", "chore", "what", "plan", "trigger", "item"}
"""Fields that take the GM's own words."""
ASKS_FOR_NOTATION = re.compile(r"column and row|such as|as in |give its|not understood|“edit ", re.I)
NO_USE_NOW = re.compile(
    r"There (is|are) no |no ranged weapon|needs a ready ranged|is on the ground|is a natural attack|is not a person"
    r"|can do no more|can fire \d"
)
"""A form may end in being told that the fight lacks what the command needs. Any other that will not close is stuck."""
MOST_CARDS = 60


def entries(menu, path=()):
    """Of a submenu that only lists a command's options, the first stands for all."""
    menu.aboutToShow.emit()
    actions = [each for each in menu.actions() if each.isEnabled() and not each.isSeparator()]
    for at, action in enumerate(actions):
        name = action.text().partition("  –  ")[0]
        if submenu := action.menu():
            yield from entries(submenu, (*path, name))
        else:
            yield (*path, name), at, action


def find(gm, path):
    menu = gm.window.menus.menus[path[0]]
    for name in path[1:]:
        menu.aboutToShow.emit()
        action = next(each for each in menu.actions() if each.text().partition("  –  ")[0] == name)
        menu = action.menu()
    return action


def commands_in_the_menus(gm):
    labels = {each.label.rstrip("…") for each in gm.document.system.commands.values() if each.menu}
    for root in ("Fight", "Turn", "Combatant", "Map"):
        for path, at, _ in entries(gm.window.menus.menus[root], (root,)):
            if path[-1].rstrip("…") in labels or (path[-2] in labels and at == 0):
                yield path


def free_hexes(gm):
    encounter = gm.document.encounter
    taken = {each.place.hex for each in encounter.present() if each.place}
    here = encounter[encounter.active].place.hex if encounter[encounter.active].place else min(taken)
    around = (hex for hex in disc(here, 2) if encounter.board.holds(hex) and not encounter.board.terrain(hex).solid)
    return sorted((hex for hex in around if hex not in taken), key=lambda hex: (here.distance(hex), hex))


def place_for(gm, field, nearby):
    """A door, a wall or a label where one is asked for, and otherwise a free hex."""
    board, title = gm.document.encounter.board, gm.document.question.title
    found = [between(each.start, each.end, 0.5) for each in board.walls if each.kind == "door" or "wall" in title]
    found = [each.at for each in board.labels] if "label" in title else found
    point = found[0] if field.shape == "spot" and found else nearby.pop(-1 if field.shape == "spots" else 0).centre
    return gm.window.map.view.camera.to_screen(point).toPoint()


def fill_in(gm, problems, optional):
    """A click for a place, a word for a name, two ticks for several, and otherwise a plain number."""
    title, view = gm.document.question.title, gm.window.map.view
    nearby = free_hexes(gm) if gm.document.encounter.board else []
    for field in gm.document.question.fields:
        question, editor = gm.document.question, gm.card.fields.editors.get(field.key)
        if question is None or question.title != title:
            return
        is_wanted = not field.value and (optional or f"“{field.label}”" in " ".join(question.notes))
        if isinstance(editor, Text) and re.search(r"\d,\d", f"{field.tip} {field.value}"):
            problems.append(f"“{field.label}” takes coordinates")
        elif field.on_map and not (field.folded or field.options or optional):
            for _ in range(2 if field.shape == "spots" else 1):
                QTest.mouseClick(view, LEFT, pos=place_for(gm, field, nearby))
                nearby = nearby[:1]
        elif field.several and is_wanted:
            for option in field.options[:2]:
                gm.click(field.label, gm.card)
                gm.pick(option.label)
        elif isinstance(editor, Text) and is_wanted:
            QTest.keyClicks(editor.line, "Thing" if field.key in NAMES else "2")
            editor.commit()


def finish(gm):
    """What went wrong; and the reason given, if the command has no use as things stand."""
    problems, seen = [], []
    for _ in range(MOST_CARDS):
        if QApplication.activePopupWidget():
            gm.press("Return")
        question = gm.document.question
        if question is None:
            break
        seen.append((question.title, len(gm.document.controller.log)))
        if question.purpose == "refusal":
            gm.click("Do it anyway", gm.card)
        elif isinstance(question, Choice):
            fill_in(gm, problems, optional=seen.count(seen[-1]) > 5)
            if gm.document.question and gm.document.question.title == question.title:
                gm.card.accept()
        elif gm.card.roll.style == "margin":
            gm.enter("1")
        else:
            gm.card.roll_for_me()
        if seen.count(seen[-1]) > 12 or NO_USE_NOW.search(gm.notices):
            break
    told = gm.notices
    if (question := gm.document.question) and not NO_USE_NOW.search(told):
        problems.append(f"stuck at {question.title}: {told or question.notes}")
    return problems + [told] * bool(ASKS_FOR_NOTATION.search(told))


CASTS = {"warehouse": "Agent Okoro", "crypt": "Isaude"}
"""Whose turn it is: those who can do most."""


@pytest.mark.parametrize("example", ["warehouse", "crypt", "dragon", "boarding", "intercept", "chase"])
def test_each_is_finished_by_pointing(sit, example):
    gm = sit(launch=f"example:{example}")
    document, failed, who = gm.document, {}, CASTS.get(example)
    document.controller.random.seed(1)
    if who or document.encounter.active is None:
        document.run_line(f"turn {who}" if who else "start")
        assert not finish(gm)
    gm.settle()
    history, paths = document.controller.history, list(commands_in_the_menus(gm))
    steps, selection = len(history.done), document.selection
    for path in paths:
        gm.window.notices.clear_passing()
        find(gm, path).trigger()
        gm.settle()
        if problems := finish(gm):
            failed[" > ".join(path)] = problems
        document.attempt(lambda: [document.controller.undo() for _ in range(len(history.done) - steps)])
        document.select(*selection)
    assert len(paths) > 60
    assert not failed, "\n".join(f"{path}: {problems}" for path, problems in failed.items())
