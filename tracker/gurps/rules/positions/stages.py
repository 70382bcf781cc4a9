"""The stages that movement and facing pass through."""

from typing import Literal, NamedTuple

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.board.layout import Board, Place
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Tally
from tracker.engine.questions import Refusal
from tracker.engine.stages import Event, Gather, Refine, Step
from tracker.gurps.core.attack.plan import Attack
from tracker.gurps.core.turn.maneuvers import Maneuver
from tracker.gurps.model.sheet.weapons import Mode

Cause = Literal["move", "retreat", "knockback", "dragged"]


class Stride(NamedTuple):
    """A move into the next hex, or a turn of one hex-side on the spot."""

    who: Id
    start: Place
    end: Place
    cause: Cause = "move"


class Going(Struct, frozen=True):
    who: Id
    maneuver: Maneuver
    running: bool = False
    """All of this turn's movement is forward, over good ground."""


MOVE_REFUSALS: Gather[Id, Refusal] = Gather("why a fighter cannot leave the spot")
BUDGET: Refine[Going, Tally] = Refine("the movement points of a maneuver")
GROUND: Refine[Id, Board] = Refine("the map as it hinders a fighter")
DANGERS: Refine[Id, dict[Hex, str]] = Refine("the hexes that a fighter goes round if there is a way, and what is there")
STEPS: Refine[Going, int] = Refine("how many steps a maneuver allows")
CRAWL_COST: Refine[Id, int] = Refine("the movement points for a yard while lying down")
FREE_TURN: Refine[Id, int] = Refine("the hex-sides that may be turned for nothing at the end of a move")
FIGURES: Refine[Id, list[Id]] = Refine("those who can get in a fighter's way")
COVER: Refine[Attack, str] = Refine("the cover that the map gives")
IN_THE_WAY: Refine[tuple[Attack, Id], bool] = Refine("whether a figure on the line of fire is at its height")

REACH: Refine[tuple[Id, Mode], tuple[int, ...]] = Refine("the yards at which a melee mode strikes")
STRIDE: Step[Stride, bool] = Step("moving one hex by choice, and whether the move may go on")
HEX_ENTERED: Event[Stride] = Event("a fighter has entered a hex")
MOVE_ENDED: Event[Id] = Event("a fighter has stopped moving, with or without a map")
