"""Keeps the turn from passing in the middle of an action, which would be left hanging under the next turn."""

from tracker.engine.commands import Command
from tracker.engine.roster import end_turn
from tracker.ui.document import Document

MIDWAY = "Answer, skip or cancel the open question first."


def can_end_turn(document: Document) -> bool:
    return document.question is None or document.question.tentative


def do_unless_midway(document: Document, command: Command) -> None:
    """For a key, button or menu item whose command might pass the turn on."""
    if not can_end_turn(document):
        tactics = document.system.tactics
        if command.name == end_turn.name or (tactics and command.name == tactics.play_turn().name):
            document.notify(MIDWAY)
            return
    document.do(command)
