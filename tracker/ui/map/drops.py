"""Where those who are dropped on the map stand, and which way they face."""

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.commands import Command
from tracker.engine.encounter import Id
from tracker.engine.placement import face_foes, free_place_near, place_token
from tracker.ui.document import Document


def add_at(document: Document, command: Command, hex: Hex) -> None:
    """A newcomer faces the nearest foe, and is selected."""
    count = len(document.encounter.combatants)
    with document.controller.history.as_one():
        document.do(Command(command.name, {**command.arguments, "place": Place(hex)}))
        if newcomers := tuple(range(count, len(document.encounter.combatants))):
            document.do(face_foes(newcomers))
            document.select(*newcomers)


def place_at(document: Document, ids: list[Id], hex: Hex) -> None:
    """Whoever was not on the map faces the nearest foe."""
    for who in ids:
        encounter = document.encounter
        if place := Place(hex) if who == ids[0] else free_place_near(encounter, Place(hex)):
            document.do(place_token(who, place.hex), *([] if encounter[who].place else [face_foes((who,))]))
