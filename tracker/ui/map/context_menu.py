"""The context menu of a spot on the GM's map."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QMenu

from tracker.board.hexes import Hex
from tracker.board.segments import between
from tracker.engine import map_walls
from tracker.engine.commands import Command
from tracker.engine.map_offers import offers_at
from tracker.engine.placement import place_token
from tracker.ui.document import Document
from tracker.ui.map.canvas import MapCanvas
from tracker.ui.map.figure_picker import add_figures
from tracker.ui.map.map_files import choose_portrait
from tracker.ui.map.tokens import token_at
from tracker.ui.menus import add_commands, add_item, add_offers, combatant_menu, context_menu, lazy_menu
from tracker.ui.plain_text import literal


def menu_at(document: Document, view: MapCanvas, position: QPointF, arcs: tuple[Callable[[], None], bool]) -> QMenu:
    """`arcs` is what toggles them, and whether they are shown."""
    point = view.camera.to_map(position)
    if token := token_at(view.standings, point):
        if token.who not in document.selection:
            document.select(token.who)
        menu = combatant_menu(document, document.selection, view)
        menu.addSeparator()
        menu.addMenu(lazy_menu("Figure", partial(add_figures, document=document, ids=document.selection), menu))
        add_item(menu, "Portrait…", partial(choose_portrait, document, view, document.selection))
        add_item(menu, "Show arcs and reach", arcs[0], checked=arcs[1])
        return menu
    menu = context_menu(view)
    board, hex = view.scene.board, Hex.containing(point)
    if board and board.holds(hex) and (offers := offers_at(document.controller, hex)):
        _name_the_active(menu, document)
        add_offers(menu, document, offers)
        menu.addSeparator()
    for text, command in _commands_at(document, view, position):
        add_item(menu, text, partial(document.do, command))
    menu.addSeparator()
    add_item(menu, "Show the whole map", partial(view.frame, whole=True))
    add_commands(menu, document, "Map", ())
    return menu


def _name_the_active(menu: QMenu, document: Document) -> None:
    menu.addAction(literal(f"{document.encounter[document.encounter.active or 0].name}, here:")).setEnabled(False)


def _commands_at(document: Document, view: MapCanvas, position: QPointF) -> list[tuple[str, Command]]:
    board, point, found = view.scene.board, view.camera.to_map(position), []
    assert board is not None
    if len(document.selection) == 1 and board.holds(hex := Hex.containing(point)):
        who = document.selection[0]
        found.append((f"Put {document.encounter[who].name} here (free move)", place_token(who, hex)))
    if wall := map_walls.nearest_wall(board.walls, point, 10 / view.camera.zoom):
        middle = between(wall.start, wall.end, 0.5)
        if wall.kind == "door":
            swing = map_walls.close_door if wall.open else map_walls.open_door
            found.append((f"{'Close' if wall.open else 'Open'} the door", swing(middle)))
        found.append((f"Erase the {wall.kind}", map_walls.erase_wall(middle)))
    if label := map_walls.nearest_label(board, point, 30 / view.camera.zoom):
        found.append(("Erase the label", map_walls.erase_label(label.at)))
    return found
