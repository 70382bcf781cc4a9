"""Pointing at the place that the open card asks for, with a preview of what a click would do."""

import math
from contextlib import suppress
from typing import NamedTuple

from PySide6.QtGui import QPainter

from tracker.board.hexes import Hex
from tracker.engine.controller import Controller
from tracker.engine.errors import BadInput
from tracker.engine.log_places import worded
from tracker.engine.map_places import HEXES, SPOTS, spot_text
from tracker.engine.questions import Adjusted, Choice, Chose, Field, Question
from tracker.engine.views import Marking
from tracker.ui import theme
from tracker.ui.document import Document
from tracker.ui.map.canvas import MapCanvas
from tracker.ui.map.card_answers import pointed_field
from tracker.ui.map.drawing import Line, dashed_line, draw_unlabelled, pen, shade
from tracker.ui.map.labels import draw_tip
from tracker.ui.map.moves import Plan
from tracker.ui.map.tool import Keys, Pointer

_HINTS = {
    "hex": "click a hex",
    "way": "click where to go, or drag the token",
    "hexes": "click a hex, or drag across several · Shift: add more",
    "spot": "click the spot",
    "spots": "click corner after corner, then Enter",
    "direction": "click the way to face",
}


class Preview(NamedTuple):
    markings: tuple[Marking, ...] = ()
    lines: tuple[Line, ...] = ()


class Pointing:
    def __init__(self, document: Document, canvas: MapCanvas) -> None:
        self.document, self.canvas = document, canvas
        self.swept: dict[Hex, None] = {}
        """The hexes that a drag has crossed so far."""
        self._seen: tuple[Question | None, str, Preview] = None, "", Preview()
        self._way: tuple[Question | None, Plan | None] = None, None

    @property
    def field(self) -> Field | None:
        return pointed_field(self.document)

    def hint(self) -> str:
        return f"{field.label}: {_HINTS[field.shape]}" if (field := self.field) else ""

    def _value(self, field: Field, pointer: Pointer) -> str:
        """What a click here makes of the field. Nothing, if it makes no sense."""
        board, before = self.canvas.scene.board, str(field.value)
        if board is None or not board.holds(pointer.hex):
            return ""
        if field.shape == "direction":
            ways = [each.key for each in field.options] or [str(each) for each in range(field.low, field.high + 1)]
            is_apart = field.origin is not None and field.origin != pointer.hex
            return ways[field.origin.direction_to(pointer.hex, len(ways))] if field.origin and is_apart else ""
        if field.shape == "spot":
            return spot_text(pointer.point)
        if field.shape == "spots":
            corner = spot_text(min(pointer.hex.corners(), key=lambda each: math.dist(each, pointer.point)))
            return f"{before} to {corner}" if before else corner
        if field.shape == "hexes":
            kept = before.split() if pointer.holds(Keys.ShiftModifier) else []
            return " ".join(dict.fromkeys([*kept, *map(str, self.swept), str(pointer.hex)]))
        return str(pointer.hex)

    def click(self, pointer: Pointer) -> bool:
        """Whether the card has taken it. The next click then goes to any other place that is still to be given."""
        field, document = self.field, self.document
        value = self._value(field, pointer) if field else ""
        self.swept = {}
        if not (field and value):
            return False
        finishes = field.finishes and not pointer.holds(Keys.ShiftModifier)
        fields = document.question.fields if document.question else ()
        blank = (each for each in fields if each.on_map and not (each.value or each.folded or each.options))
        if field.shape in ("hex", "spot"):
            document.pointing_at = next((each.key for each in blank if each is not field), field.key)
        document.attempt(lambda: _answer(document.controller, field, value, finishes))
        return True

    def preview(self, field: Field, pointer: Pointer) -> Preview:
        """The click is tried on a copy of the fight."""
        question, value = self.document.question, self._value(field, pointer)
        if self._seen[0] is not question or self._seen[1] != value:
            self._seen = question, value, self._try(field, value) if value else Preview()
        return self._seen[2]

    def _try(self, field: Field, value: str) -> Preview:
        document, colours, trial = self.document, theme.colours(), self.document.controller.trial()
        is_form = document.question is not None and document.question.purpose == "details"
        try:
            _answer(trial, field, value, field.finishes or (is_form and field.shape != "spots"))
        except BadInput as error:
            return Preview(lines=((str(error), colours.bad),))
        question = trial.question
        if question and question.purpose == "refusal":
            return Preview(lines=((question.title, colours.bad),))
        if question and question.markings:
            labels = (each.label for each in question.markings)
            told = filter(None, [*labels, *question.notes[:1]])
            return Preview(question.markings, tuple((text, colours.text) for text in told))
        drawn = document.system.markings(document.fight)
        new = tuple(each for each in trial.system.markings(trial.fight) if each not in drawn)
        said = [worded(entry, trial.fight.encounter) for entry in trial.log[len(document.controller.log) :]][-1:]
        return Preview(new, tuple((text, colours.text) for text in said if field.shape != "way"))

    def _plan(self, field: Field | None, pointer: Pointer | None) -> Plan | None:
        """The active token's way to the pointer, while the card asks where it goes."""
        document, scene = self.document, self.canvas.scene
        if field is None or field.shape != "way" or scene.board is None:
            return None
        if self._way[0] is not document.question:
            token = next((each for each in scene.tokens if each.active), None)
            mover = document.system.mover(document.fight, token.who) if token else None
            self._way = document.question, Plan(document, scene.board, [token], mover) if token and mover else None
        if plan := self._way[1]:
            plan.end = pointer.hex if pointer and scene.board.holds(pointer.hex) else plan.start.hex
        return plan

    def paint_under_tokens(self, painter: QPainter, pointer: Pointer | None) -> None:
        """`pointer` is None unless a click there would go to the card."""
        camera, colours, field = self.canvas.camera, theme.colours(), self.field
        for each in self.document.question.fields if self.document.question else ():
            if each.on_map and each.value and each.shape != "direction" and not each.options:
                self._paint_value(painter, each, str(each.value), 0.35)
        if plan := self._plan(field, pointer):
            plan.paint_reach(painter, camera)
            plan.paint_way(painter, camera)
        elif field and pointer and (value := self._value(field, pointer)):
            draw_unlabelled(painter, camera, self.preview(field, pointer).markings)
            if field.origin:
                dashed_line(painter, [camera.to_screen(field.origin.centre), pointer.position], colours.accent)
            else:
                self._paint_value(painter, field, value, 0.18)

    def _paint_value(self, painter: QPainter, field: Field, value: str, alpha: float) -> None:
        camera, colour = self.canvas.camera, theme.colours().accent
        with suppress(BadInput):
            if field.shape in ("spot", "spots"):
                spots = [camera.to_screen(each) for each in SPOTS.parse(value, self.document.fight, {})]
                painter.setPen(pen(colour, 3))
                painter.drawPolyline(spots)
                painter.drawEllipse(spots[-1], 3, 3)
            else:
                shade(painter, camera, HEXES.parse(value, self.document.fight, {}), colour, alpha)

    def paint_over_tokens(self, painter: QPainter, pointer: Pointer) -> None:
        canvas, field = self.canvas, self.field
        lines = self.preview(field, pointer).lines if field else ()
        plan = self._plan(field, pointer)
        if plan and not lines and not plan.idle:
            plan.paint_end(painter, canvas.camera, canvas.scene, canvas.standings)
        elif lines and not (plan and plan.idle):
            draw_tip(painter, canvas.camera, canvas.standings, canvas.camera.to_screen(pointer.hex.centre), lines)


def _answer(controller: Controller, field: Field, value: str, finishes: bool) -> None:
    controller.answer(Adjusted(field.key, int(value) if type(field.value) is int else value))
    question = controller.question
    if finishes and isinstance(question, Choice) and any(each.key == field.key for each in question.fields):
        controller.answer(Chose(question.default))
