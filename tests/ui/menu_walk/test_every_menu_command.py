"""Every command in the menus is completed with clicks and plain numbers, and no ruling.

None wants coordinates or notation. Each game's file has its `fights`, and under `needs` the further lines that some
commands need, with ` | ` between them. Whatever a line leaves open is answered as usual. Three lines are the walk's
own: `in FIGHT`, `select WHO`, and `give FIELD = VALUE`, which is picked, clicked or typed on the card.
"""

import re
import tomllib
from pathlib import Path
from random import Random

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tests.ui.seat import LEFT, Seat
from tracker.board.rings import disc
from tracker.engine.answerers import by_dice_mode
from tracker.engine.controller import Controller
from tracker.engine.errors import BadInput
from tracker.engine.lines import run_line
from tracker.engine.map_places import parse_spot
from tracker.engine.questions import Choice, roll_in
from tracker.systems import SYSTEMS, system_for
from tracker.ui.controls import column
from tracker.ui.map.panel import MapPanel
from tracker.ui.menu_order import RARE, path_of
from tracker.ui.menus import add_commands, command_for, lazy_menu
from tracker.ui.prompts.card import PromptCard
from tracker.ui.prompts.editors import Pick, Text

OWN_WORDS = {"name", "title", "text", "task", "thing", "chore", "what", "plan", "trigger", "item"}
COORDINATES = re.compile(r"\b\d{1,2},\d{1,2}\b")
ONLY_TELL = {"feats"}
MOST_CARDS = 60


def answer_as_usual(controller):
    """Every check is a plain success, and the rules are waived."""
    while question := controller.question:
        if isinstance(question, Choice):
            assert not question.problem, question.problem
            run_line(controller, "choose anyway" if question.purpose == "refusal" else "choose")
        else:
            run_line(controller, "roll " + {"under": "8", "over": "15", "margin": "1"}.get(roll_in(question).style, ""))


def played(system, encounter, lines):
    controller = Controller(system, encounter, random=Random(1))
    for line in lines:
        if line.split()[0] not in ("roll", "choose", "set", "skip"):
            answer_as_usual(controller)
        run_line(controller, line)
    answer_as_usual(controller)
    return controller.encounter


class Desk(Seat):
    """The map and the card, unpainted. The other panels and the turn's tiles would only make the walk slow."""

    def __init__(self, qtbot, document):
        self.document, self.window, self.inputs, self.told = document, QWidget(), 0, []
        self.map, self.card = MapPanel(document), PromptCard(document)
        self.card.show_odds = False
        self.card.turn.timer.blockSignals(True)
        self.card.setFixedHeight(140)
        self.window.setLayout(column(self.map, self.card))
        self.window.setUpdatesEnabled(False)
        self.window.resize(850, 700)
        document.notice.connect(self.told.append)
        qtbot.addWidget(self.window)
        self.window.show()
        self.activate(self.window)

    def settle(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class Walk:
    """One command, from its menu to the end of its last card."""

    def __init__(self, gm, given):
        self.gm, self.document, self.given = gm, gm.document, dict(given)

    def start(self, declaration):
        gm, (root, *path) = self.gm, path_of(declaration).split("/")
        assert declaration.offered(self.document.fight), "it is not offered"
        if root == RARE:
            self.document.do(command_for(self.document, declaration, self.document.selection))
            return
        assert root in ("Edit", "Fight", "Turn", "Combatant", "Map")
        menu = bar = lazy_menu(
            root, lambda menu: add_commands(menu, gm.document, root, gm.document.selection, {}), None
        )
        for name in path:
            menu = self.entry(menu, name, is_menu=True).menu()
        action = self.entry(menu, declaration.label.rstrip("…"))
        if options := action.menu():
            options.aboutToShow.emit()
            wanted = self.given.pop("entry", "")
            action = min(
                options.actions(), key=lambda each: (not each.text().startswith(wanted), "  –  " in each.text())
            )
        action.trigger()
        bar.deleteLater()

    def entry(self, menu, name, is_menu=False):
        menu.aboutToShow.emit()
        named = (each for each in menu.actions() if each.text().partition("  –  ")[0].rstrip("…") == name)
        action = next((each for each in named if each.menu() or not is_menu), None)
        assert action, f"no “{name}” in the menu"
        return action

    def finish(self):
        gm = self.gm
        for _ in range(MOST_CARDS):
            gm.settle()
            if QApplication.activePopupWidget():
                gm.press("Return")
            assert not gm.told, gm.told
            if (question := self.document.question) is None:
                return
            self.check_words(question)
            if self.fill_in(question):
                continue
            assert not (problem := gm.card.answers.problem.text()), f"{question.title}: {problem}"
            assert question.purpose != "refusal", question.title
            if isinstance(question, Choice):
                assert question.default != "cancel", question.title
                gm.card.accept()
            elif gm.card.roll.style == "margin":
                gm.enter("1")
            else:
                gm.card.roll_for_me()
        raise AssertionError(f"stuck at {question.title}")

    def check_words(self, question):
        options = [*getattr(question, "options", ()), *(each for field in question.fields for each in field.options)]
        for text in (question.title, *question.notes, *(each.label for each in (*question.fields, *options))):
            assert not COORDINATES.search(text), text

    def fill_in(self, question):
        """One field that is given or wanted, if there is one."""
        for field in question.fields:
            is_wanted = field.on_map or field.several or f"“{field.label}”" in question.problem
            is_wanted = is_wanted and question.problem and not (field.value or field.folded)
            if field.key in self.given or is_wanted or (field.finishes and not question.problem):
                self.give(field, self.given.pop(field.key, ""))
                return True
        return False

    def give(self, field, value):
        gm, editor = self.gm, self.gm.card.fields.editors.get(field.key)
        if field.on_map and not field.options:
            self.document.pointing_at = field.key
            for point in map(parse_spot, value.split()) if value else self.free_places(field):
                QTest.mouseClick(gm.map.view, LEFT, pos=gm.map.view.camera.to_screen(point).toPoint())
        elif isinstance(editor, Pick):
            for label in value.split(", "):
                editor.open()
                gm.pick_from_list(QApplication.activePopupWidget(), label)
        else:
            assert not value or value.isdecimal() or field.key in OWN_WORDS
            line = editor.line if isinstance(editor, Text) else editor.spin
            line.selectAll()
            QTest.keyClicks(line, value or ("Thing" if field.key in OWN_WORDS else "2"))
            editor.commit()

    def free_places(self, field):
        encounter = self.document.encounter
        taken = {each.place.hex for each in encounter.present() if each.place}
        me = encounter[self.document.selection[0]].place
        here = me.hex if me else min(taken)
        free = (hex for hex in disc(here, 2) if encounter.board.holds(hex) and hex not in taken)
        nearest, *_, farthest = sorted(free, key=lambda hex: (here.distance(hex), hex))
        return [nearest.centre, farthest.centre] if field.shape == "spots" else [nearest.centre]


@pytest.mark.parametrize("game", SYSTEMS)
def test_each_is_completed_by_pointing(qtbot, make_document, game):
    data, system = tomllib.loads(Path(__file__).with_name(f"{game}.toml").read_text("utf-8")), system_for(game)
    fights = {}
    for name, text in data["fights"].items():
        first, *rest = text.splitlines()
        base = fights.get(first.removeprefix("in "))
        fights[name] = played(system, base, rest) if base else played(system, system.new_encounter(), [first, *rest])
    needs = {name: lines.split(" | ") for names, lines in data["needs"].items() for name in names.split()}
    in_menus = {name: each for name, each in system.commands.items() if each.menu}
    assert needs.keys() <= in_menus.keys()
    gm, failed = Desk(qtbot, make_document(system=game)), {}
    for name, declaration in in_menus.items():
        lines = needs.get(name, [])
        own = [line.split(maxsplit=1) for line in lines if line.startswith(("in ", "select ", "give "))]
        script = [line for line in lines if line.split(maxsplit=1) not in own]
        try:
            before = played(system, fights[dict(own).get("in", "usual")], script)
            controller = Controller(system, before, random=Random(1))
            controller.answerer = by_dice_mode
            gm.told.clear()
            gm.document.replace(controller)
            gm.document.select(gm.id(dict(own)["select"]) if "select" in dict(own) else before.active or 0)
            walk = Walk(gm, (text.split(" = ") for verb, text in own if verb == "give"))
            walk.start(declaration)
            walk.finish()
            assert controller.encounter != before or controller.log or name in ONLY_TELL, "nothing came of it"
            assert not walk.given, f"nothing asked for {walk.given}"
        except (AssertionError, BadInput) as error:
            failed[name] = str(error).partition("\n")[0]
    assert not failed, "\n".join(f"{name}: {problem}" for name, problem in failed.items())


@pytest.mark.parametrize("game", SYSTEMS)
def test_what_a_form_may_leave_blank_is_a_pick_a_place_a_number_or_the_gms_own_words(game):
    for declaration in system_for(game).commands.values():
        for name, each in declaration.parameters.items() if declaration.menu else ():
            kind = each.kind
            is_on_the_next_card = name == "options" and declaration.turn_action
            if name in OWN_WORDS or name in declaration.typed or is_on_the_next_card or kind.example == "JSON":
                continue
            is_number = kind.example.partition(" ")[0].replace(".", "").isdecimal() and kind.example != "5 4 2"
            assert kind.options or kind.shape or kind.units or kind.each or is_number, (declaration.name, name)
