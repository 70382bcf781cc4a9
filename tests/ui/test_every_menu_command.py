"""Every command in the menus is finished with clicks and plain numbers. None wants coordinates or notation."""

import re

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.seat import LEFT
from tracker.board.rings import disc
from tracker.engine.questions import Choice
from tracker.ui.prompts.editors import Text

NAMES = {"name", "title", "text", "task", "thing", "chore", "what", "plan", "trigger", "item"}
"""Fields that take the GM's own words."""
ASKS_FOR_NOTATION = re.compile(r"\d,\d|column and row|such as|as in |give its|“edit ", re.I)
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


def fill_in(gm, problems):
    """Whatever is blank: a click for a place, a word for a name, and otherwise a plain number."""
    question, view = gm.document.question, gm.window.map.view
    spots = iter(free_hexes(gm)) if gm.document.encounter.board else None
    for field in question.fields:
        editor = gm.card.fields.editors.get(field.key)
        if gm.document.question is None or gm.document.question.title != question.title:
            return
        if isinstance(editor, Text) and re.search(r"\d,\d", f"{field.tip} {field.value}"):
            problems.append(f"“{field.label}” takes coordinates")
        elif field.on_map and not field.folded and not field.options:
            for _ in range(2 if field.shape == "spots" else 1):
                QTest.mouseClick(view, LEFT, pos=gm.on_map(next(spots)))
        elif (
            isinstance(editor, Text) and not field.value and f"“{field.label}”" in " ".join(gm.document.question.notes)
        ):
            editor.setFocus()
            QTest.keyClicks(editor.line, "Thing" if field.key in NAMES else "2")
            editor.commit()


def finish(gm):
    """The result is what went wrong."""
    problems, seen = [], []
    for _ in range(MOST_CARDS):
        if popup := QApplication.activePopupWidget():
            QTest.keyClicks(popup, "\r")
        question = gm.document.question
        if question is None:
            break
        if question.purpose == "refusal":
            gm.card.options.chosen.emit("anyway")
        elif isinstance(question, Choice):
            fill_in(gm, problems)
            if gm.document.question and gm.document.question.title == question.title:
                gm.card.accept()
        else:
            gm.card.roll_for_me() if gm.card.roll.style != "margin" else gm.card._answer("1")
        seen.append(gm.document.question and (gm.document.question.title, gm.document.question.notes))
        if len(seen) > 12 and len(set(seen[-12:])) == 1:
            break
    if question := gm.document.question:
        problems.append(f"stuck at {question.title}: {question.notes}")
    return problems + [text for text in gm.window.notices.texts if ASKS_FOR_NOTATION.search(text)]


@pytest.mark.parametrize(
    ("example", "who"),
    [("warehouse", ""), ("crypt", "Isaude"), ("dragon", ""), ("boarding", ""), ("intercept", ""), ("chase", "")],
)
def test_each_is_finished_by_pointing(sit, example, who):
    gm = sit(launch=f"example:{example}")
    document, failed = gm.document, {}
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
        if told := gm.notices:
            print("TOLD", path, told)
        if problems := finish(gm):
            failed[" > ".join(path)] = problems
        if gm.notices != told:
            print("LATER", path, gm.notices)
        document.attempt(lambda: [document.controller.undo() for _ in range(len(history.done) - steps)])
        document.select(*selection)
    assert len(paths) > 60
    assert not failed, "\n".join(f"{path}: {problems}" for path, problems in failed.items())
