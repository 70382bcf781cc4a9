"""Distance and arc: measured on the map, or else asked for on the card and remembered for the pair."""

from collections.abc import Iterator

from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Field, Option, Refusal
from tracker.gurps.attack.plan import ATTACK_FIELDS, ATTACK_REFUSALS, POSITION, Attack, Position, Strike
from tracker.gurps.attack.targets import Remembered
from tracker.gurps.defense.options import DEFENSE_MODIFIERS, NO_DEFENSE, Defense
from tracker.gurps.fight import Fight

USUAL_RANGE = 10
_ARCS = {
    "front": Position(),
    "left": Position(arc="side", side="left"),
    "right": Position(arc="side", side="right"),
    "behind": Position(arc="back"),
}
_ARC_OPTIONS = tuple(Option(key, f"From {key}" if key == "behind" else f"From the {key}") for key in _ARCS)


def _position(fight: Fight, attack: Attack, position: Position) -> Position:
    board, here, there = fight.encounter.board, fight[attack.who].place, fight[attack.target].place
    if board and here and there:
        return Position(here.hex.distance(there.hex) * board.scale, on_map=True)
    distance = None if attack.is_melee else attack.number("range", USUAL_RANGE)
    return _ARCS.get(str(attack.options.get("from")), position)._replace(distance=distance)


def _fields(fight: Fight, attack: Attack) -> Iterator[Field]:
    if attack.position.on_map:
        return
    if not attack.is_melee:
        yield Field("range", "Range, yards", attack.number("range", USUAL_RANGE), low=0, high=100_000, page="B372")
    yield Field("from", "From", attack.options.get("from", "front"), _ARC_OPTIONS, folded=True, page="B390")


def _out_of_reach(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    """Without a map, and for reach C one hex away, the fighter is taken to step in (B369)."""
    distance = attack.position.distance
    if attack.is_melee and distance is not None and distance > max(1, *attack.mode.reach):
        name = fight[attack.target].name
        yield Refusal(f"{name} is {distance:g} yards away, out of the {attack.weapon.name}'s reach.", "B369")


def _from_the_side(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    if defense.attack.position.arc == "side":
        yield Modifier("From the side", -2, "B390")


def _from_behind(fight: Fight, strike: Strike) -> Iterator[Refusal]:
    if strike.attack.position.arc == "back":
        yield Refusal("the attack comes from behind", "B391")


RULES = (
    POSITION.plug(_position, order=-10),
    ATTACK_FIELDS.plug(_fields),
    ATTACK_REFUSALS.plug(_out_of_reach),
    DEFENSE_MODIFIERS.plug(_from_the_side),
    NO_DEFENSE.plug(_from_behind),
    Remembered("range", per_pair=True),
    Remembered("from", per_pair=True),
)
