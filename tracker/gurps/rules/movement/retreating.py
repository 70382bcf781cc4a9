"""A retreat as a move on the map, and the foe who follows it up (B377, B391-392)."""

from collections.abc import Iterator

from tracker.board.hexes import DIRECTION_NAMES, Hex, compass
from tracker.board.layout import Place
from tracker.board.lines import line
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import needed
from tracker.engine.hooks import Phase
from tracker.engine.memo import per_state
from tracker.engine.parameters import Who
from tracker.engine.questions import Field, Option, Refusal
from tracker.engine.views import Offer
from tracker.gurps.core.attack.plan import Attack, Strike
from tracker.gurps.core.conditions import has, is_out
from tracker.gurps.core.defense.options import DEFENSE_FIELDS, Defense, Threat
from tracker.gurps.core.defense.retreat import RETREAT_REFUSALS, RETREATED, retreat_refusals
from tracker.gurps.core.fight import MAP, Fight
from tracker.gurps.model.effects import Until
from tracker.gurps.model.ids import DefenseOptions
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.movement.allowance import step_hexes
from tracker.gurps.rules.movement.engagement import GaveGround
from tracker.gurps.rules.movement.moving import carry_out
from tracker.gurps.rules.movement.planner import Plan, Planner
from tracker.gurps.rules.movement.walking import displace, where
from tracker.gurps.rules.positions.footprints import footprint, others_in, own_exits

_TURNS = {"none": 0, "left": -1, "right": 1}
_TURN_OPTIONS = (Option("none", "Keep facing"), Option("left", "Turn left"), Option("right", "Turn right"))


@per_state
def ways_back(fight: Fight, attack: Attack) -> list[Hex] | None:
    """The free hexes straight away from the attacker, or on one's own side of a shared hex. None without a map."""
    who = attack.target
    board, place, foe = fight.encounter.board, fight[who].place, fight[attack.who].place
    if board is None or place is None or foe is None:
        return None
    if foe.hex == place.hex:
        away = own_exits(fight, who)
    else:
        away = list(line(foe.hex, place.hex, foe.hex.distance(place.hex) + 1)[-1])
    return [hex for hex in away if _is_free(fight, who, place.hex, hex)]


def _is_free(fight: Fight, who: Id, start: Hex, hex: Hex) -> bool:
    board = fight.encounter.board
    is_open = board is not None and board.can_step(start, hex)
    return is_open and all(is_out(fight, other) for other in others_in(fight, who, hex))


def _path_back(fight: Fight, who: Id, place: Place, hexes: list[Hex], options: DefenseOptions) -> list[Hex]:
    """The chosen hex, and the free ones in line behind it that the fighter's step reaches."""
    path = [next((hex for hex in hexes if _way(place, hex) == options.get("way")), hexes[0])]
    way, most = place.hex.direction_to(path[0]), step_hexes(fight, who)
    while len(path) < most and _is_free(fight, who, path[-1], path[-1].step(way)):
        path.append(path[-1].step(way))
    return path


@RETREAT_REFUSALS.hook(MAP)
def _no_room(fight: Fight, strike: Strike) -> Iterator[Refusal]:
    """A flier can still go up or down (B398)."""
    if ways_back(fight, strike.attack) == [] and not has(fight, strike.attack.target, "flying"):
        yield Refusal(f"{fight[strike.attack.target].name} has no free hex to retreat into.", "B391")


@DEFENSE_FIELDS.hook(MAP, "retreat", phase=Phase.LATE)
def _fields(fight: Fight, threat: Threat) -> Iterator[Field]:
    strike, place = threat.strike, fight[threat.strike.attack.target].place
    hexes = ways_back(fight, strike.attack) if threat.options.get("retreat") else None
    if not hexes or place is None or not strike.attack.is_melee or retreat_refusals(fight, strike):
        return
    if len(hexes) > 1:
        ways = tuple(Option(_way(place, hex), compass(place.hex, hex).capitalize()) for hex in hexes)
        yield Field("way", "Way back", threat.options.get("way", ways[0].key), ways, page="B391")
    if (most := len(_path_back(fight, strike.attack.target, place, hexes, threat.options))) > 1:
        far = min(most, int(threat.options.get("hexes", 1)))
        yield Field("hexes", "Hexes back", far, low=1, high=most, page="B377", tip="Up to a whole step.")
    yield Field("turn", "Turn", threat.options.get("turn", "none"), _TURN_OPTIONS, folded=True, page="B391")


def _way(place: Place, hex: Hex) -> str:
    return DIRECTION_NAMES[place.hex.direction_to(hex)]


@RETREATED.hook(MAP)
async def _step_back(fight: Fight, defense: Defense) -> None:
    who, foe = defense.who, defense.attack.who
    place, hexes = fight[who].place, ways_back(fight, defense.attack)
    if place is None or not hexes:
        return
    path = _path_back(fight, who, place, hexes, defense.options)[: max(1, int(defense.options.get("hexes", 1)))]
    end = Place(path[-1], (place.facing + _TURNS.get(str(defense.options.get("turn")), 0)) % 6)
    if fight.encounter.active == foe:
        fight.set_effect(who, GaveGround(foe, place, until=Until(fight.turn(foe).number, foe, end=True)))
    fight.log_public(fight[who], " gives ground to ", *where(end), ".", page="B391", tone="detail")
    for hex in path:
        await displace(fight, who, Place(hex, end.facing), "retreat")
        if fight[who].place != Place(hex, end.facing) or is_out(fight, who):
            return


def _pursuit(fight: Fight, who: Id) -> tuple[Id, Plan] | None:
    """The foe who has just given ground, and the step that keeps the distance as it was."""
    for foe in fight.encounter.present():
        gave, here = foe.status.one(GaveGround), fight[who].place
        if gave and gave.other == who and here and foe.place and foe.place.hex != gave.place.hex:
            way, aim = gave.place.hex.direction_to(foe.place.hex), foe.place.hex
            hex = here.hex.step(way, min(gave.place.hex.distance(aim), step_hexes(fight, who)))
            facing = here.facing if hex in footprint(fight, foe.id) else hex.direction_to(aim)
            plan = Planner(fight, who).plan([hex], facing)
            if plan and here.hex.distance(aim) > hex.distance(aim):
                return foe.id, plan
    return None


@command("Follow up", "{who} follows [up]")
async def follow_up(fight: Fight, who: Who) -> None:
    """Use the turn's step to stay on a foe who has retreated."""
    pursuit = needed(_pursuit(fight, who), f"{fight[who].name} has no retreat to follow up.")
    if await carry_out(fight, who, pursuit[1]):
        fight.end_effect(pursuit[0], GaveGround)


@TURN_OFFERS.hook(GaveGround)
def _offer(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    pursuit = _pursuit(fight, who)
    if pursuit is None or pursuit[1].refusals:
        return bar
    return [Offer(follow_up.label, follow_up(who), f"{follow_up.summary} (B377)"), *bar]
