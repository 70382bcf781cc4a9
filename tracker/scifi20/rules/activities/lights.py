"""Carrying a light against the darkness of a map (Concealment)."""

from collections.abc import Iterator

from tracker.engine.commands import command
from tracker.engine.markings import Marking
from tracker.engine.parameters import Count, Many
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.views import MARKINGS
from tracker.scifi20.rules.people.cover import DIM, CarriedLight, lit_around
from tracker.scifi20.rules.people.footprints import personal_board

PAGE = "Concealment"


@command("Carry a light", "{who} carries|carry a light|torch [of {radius} metres|meters|m]", menu="Combatant/Token")
async def carry_light(fight: Fight, who: Many, radius: Count = 9) -> None:
    """A torch or a lamp: darkness conceals nobody in its sight and radius."""
    for each in who:
        fight.set_effect(each, CarriedLight(radius))
        fight.log_public(fight[each], f" carries a light, good for {radius} m.", page=PAGE)


@command("Put out a light", "{who} puts|put out the light|torch", menu="Combatant/Token")
async def douse_light(fight: Fight, who: Many) -> None:
    """Stop carrying a light."""
    for each in who:
        if fight[each].status.one(CarriedLight):
            fight.end_effect(each, CarriedLight)
            fight.log_public(fight[each], "'s light goes out.", page=PAGE)


@MARKINGS.hook(CarriedLight)
def _markings(fight: Fight, _: None) -> Iterator[Marking]:
    board = personal_board(fight)
    for bearer in fight.encounter.present():
        if board and (light := lit_around(board, bearer)):
            hexes = tuple(hex for hex in board.lit_by(light) if board.darkness_at(hex) >= DIM)
            lit = Marking("light", hexes, f"lit to {light.darkness}", public=not bearer.hidden, subjects=(bearer.id,))
            yield lit.__replace__(darkness=light.darkness, source=light)
