"""Lets a click on the map fill in the open card."""

import re

from tracker.board.hexes import Hex
from tracker.engine.parameters import parse_hex, with_toggled
from tracker.engine.questions import Adjusted, Answer, Choice, Chose, Field, Question
from tracker.ui.document import Document

_HEX = re.compile(r"\d{1,4},\d{1,4}")


def card_field(question: Question | None, key: str) -> Field | None:
    fields = question.fields if question else ()
    return next((field for field in fields if field.key == key and isinstance(field.value, str)), None)


def pointed_field(document: Document) -> Field | None:
    """The place that a click on the map fills in: the one that the GM has picked, or else the first."""
    places = [field for field in (document.question.fields if document.question else ()) if field.on_map]
    places.sort(key=lambda field: field.folded)
    return next((field for field in places if field.key == document.pointing_at), places[0] if places else None)


def radius_field(question: Question | None) -> Field | None:
    """Of a card that places a round area, whose centre is its field "hex"."""
    fields = question.fields if question and card_field(question, "hex") else ()
    return next((field for field in fields if field.key == "radius" and type(field.value) is int), None)


def line_end_field(question: Question | None) -> Field | None:
    """Of a card that places a row of hexes, which begins at its field "hex"."""
    return card_field(question, "to") if card_field(question, "hex") else None


def hex_options(question: Question | None) -> dict[Hex, Answer]:
    """The hexes that the card offers: in its field "hex", or as the options of a choice."""
    offered: dict[Hex, Answer] = {}
    for option in question.options if isinstance(question, Choice) else ():
        if _HEX.fullmatch(option.key):
            offered[parse_hex(option.key)] = Chose(option.key)
    for option in field.options if (field := card_field(question, "hex")) else ():
        if _HEX.fullmatch(option.key):
            offered[parse_hex(option.key)] = Adjusted("hex", option.key)
    return offered


def chosen_hex(question: Question | None) -> Hex | None:
    field = card_field(question, "hex")
    text = str(field.value) if field else question.default if isinstance(question, Choice) else ""
    return parse_hex(text) if _HEX.fullmatch(text) else None


def answer_for_token(question: Question | None, name: str) -> Answer | None:
    """Once a template is placed on a hex, a click on a token moves the template."""
    field, hex = card_field(question, "target"), card_field(question, "hex")
    if question and question.markings and hex and hex.value:
        return None
    listed = (each for each in (question.fields if question else ()) if any(one.key == name for one in each.options))
    if many := next((each for each in listed if each.several), None):
        return Adjusted(many.key, with_toggled(str(many.value), name))
    fits = field and (not field.options or any(option.key == name for option in field.options))
    return Adjusted("target", name) if fits else None
