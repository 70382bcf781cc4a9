"""Where attacker and target stand for an attack on the map, and the step that the attack takes to get there."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.board.arcs import sector
from tracker.board.hexes import DIRECTION_NAMES, Hex, compass
from tracker.board.layout import Board, Place
from tracker.board.sight import in_sight
from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.memo import per_state
from tracker.engine.questions import Field
from tracker.engine.stages import Usual
from tracker.gurps.core.attack.plan import AFTER_A_STEP, ATTACK_FIELDS, ATTACK_NOTES, POSITION, Attack, Position, Strike
from tracker.gurps.core.capabilities import can_act
from tracker.gurps.core.exchange.sequence import RESOLVE, ResolvePhase
from tracker.gurps.core.fight import MAP, Fight
from tracker.gurps.core.turn.maneuvers import is_on_turn, maneuver_of
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.ids import RefusalId
from tracker.gurps.rules.movement.allowance import A_STEP, hex_size, trail_of
from tracker.gurps.rules.movement.planner import Plan, Planner
from tracker.gurps.rules.movement.walking import walk
from tracker.gurps.rules.positions.facing import arc_of, sees, side_from
from tracker.gurps.rules.positions.footprints import footprint, nearest_hex, own_side, yards
from tracker.gurps.rules.positions.reach import Armed, reaches, strikes_at, struck_hex


class GaveGround(Effect, frozen=True, tag="gave ground"):
    """A retreat does not escape the rest of that foe's attacks in the same turn (B377)."""

    other: Id
    place: Place


class Engagement(Struct, frozen=True):
    board: Board
    here: Place
    """The attacker's place, after any step that the attack takes."""
    there: Place
    hex: Hex
    """The target's hex that is attacked."""
    step: Plan | None = None
    is_placed: bool = False
    """Known to see the hex, or for a melee attack to be where it `strikes_at` it. False may only mean not checked."""

    @property
    def is_close(self) -> bool:
        return self.here.hex == self.hex

    @property
    def is_ahead(self) -> bool:
        return sector(self.here, self.hex) in ("here", "ahead")


def armed_for(attack: Attack) -> Armed:
    return Armed(attack.who, attack.weapon, attack.mode)


@per_state
def engagement(fight: Fight, attack: Attack) -> Engagement | None:
    """None unless both are on the map. Attacks that differ only in their details share one."""
    if fight.encounter.board is None:
        return None
    known = _known(fight)
    may_step = bool(attack.options.get("step", True)) and not attack.called
    mode, any_arc = attack.mode, "any arc" in attack.options
    key = attack.who, attack.target, attack.weapon.name, mode.usage, mode.reach, attack.is_melee, may_step, any_arc
    if key not in known:
        known[key] = _engagement(fight, attack, may_step)
    return known[key]


@per_state
def _known(fight: Fight) -> dict[object, Engagement | None]:
    return {}


def _engagement(fight: Fight, attack: Attack, may_step: bool) -> Engagement | None:
    board, fighters = fight.encounter.board, fight.encounter.combatants
    here, there = fighters[attack.who].place, fighters[attack.target].place
    if board is None or here is None or there is None:
        return None
    gave = fighters[attack.target].status.one(GaveGround)
    if gave and gave.other == attack.who and here.hex not in (gave.place.hex, there.hex):
        there = gave.place
    armed = armed_for(attack)
    hex = struck_hex(fight, armed, attack.target, here, there)
    if not (may_step and is_on_turn(fight, attack.who) and fighters[attack.who].carrier is None):
        return Engagement(board, here, there, hex)
    needs_no_turn = "any arc" in attack.options and hex != here.hex
    if _serves(fight, armed, Place(here.hex, here.hex.direction_to(hex)) if needs_no_turn else here, hex):
        return Engagement(board, here, there, hex, is_placed=True)
    if step := needed_step(fight, armed, attack.target, here, there):
        here, hex = step.end, struck_hex(fight, armed, attack.target, step.end, there)
    return Engagement(board, here, there, hex, step, is_placed=step is not None)


def _serves(fight: Fight, armed: Armed, place: Place, hex: Hex) -> bool:
    return sees(fight, armed.who, place, hex) if armed.mode.ranged else strikes_at(fight, armed, place, hex)


def needed_step(fight: Fight, armed: Armed, target: Id, here: Place, there: Place) -> Plan | None:
    """A turn, or else a move of one hex, without which the attack is out of reach or not to the front."""
    who = armed.who
    aim = nearest_hex(fight, target, here.hex, there)
    if not armed.mode.ranged and _is_past_a_step(fight, armed, here.hex.distance(aim)):
        return None
    planner, declared = Planner(fight, who), maneuver_of(fight, who)
    maneuver = declared if declared.attacks else A_STEP
    ahead = here.hex.direction_to(aim) if here.hex != aim else own_side(fight, who)
    exits = [] if armed.mode.ranged else planner.board.exits(here.hex)
    ways = sorted(exits, key=lambda exit: min((exit[0] - ahead) % 6, (ahead - exit[0]) % 6))
    for hex in (here.hex, *(near for _, near in ways)):
        places = [planner.start] if hex == here.hex else [planner.start, planner.stride_to(planner.start, hex)]
        if planner.evaded(places) or (hex != here.hex and planner.costs.price(*places) is None):
            continue
        square = hex.direction_to(aim) if hex != aim else ahead
        for facing in dict.fromkeys((square, places[-1].facing, (square + 1) % 6, (square - 1) % 6)):
            place = Place(hex, facing)
            if _serves(fight, armed, place, struck_hex(fight, armed, target, place, there)):
                plan = planner.along(places, maneuver, facing)
                if not _is_barred(planner, plan):
                    return plan
    return None


def _is_past_a_step(fight: Fight, armed: Armed, hexes: int) -> bool:
    return hexes > 2 and round((hexes - 1) * hex_size(fight, armed.who)) > max(reaches(fight, armed), default=0)


def _is_barred(planner: Planner, plan: Plan) -> bool:
    """Whose turn it is, and the choice of maneuver, are for the attack itself to answer."""
    return any(refusal.id != RefusalId.NO_MANEUVER_LEFT for refusal in planner.judged(plan).refusals)


def source_hex(fight: Fight, attack: Attack, at: Engagement) -> Hex:
    """Where the attack comes from: inside a shared hex, from the attacker's half of it."""
    if at.here.hex not in footprint(fight, attack.target, at.there):
        return at.here.hex
    if at.step and len(at.step.places) > 1:
        return at.step.places[-2].hex
    return at.here.hex.step(own_side(fight, attack.who))


def is_runaround(fight: Fight, attack: Attack, at: Engagement) -> bool:
    """The attacker began this turn's move in the target's sight and front, and has got behind (B391)."""
    path = trail_of(fight, attack.who).path
    return (
        bool(path)
        and is_on_turn(fight, attack.who)
        and arc_of(fight, attack.target, at.there, source_hex(fight, attack, at)) == "back"
        and arc_of(fight, attack.target, at.there, path[0]) == "front"
        and in_sight(at.board, at.there.hex, path[0])
    )


@POSITION.hook(MAP, phase=Phase.EARLY)
def _position(fight: Fight, attack: Attack, position: Position) -> Position:
    at = engagement(fight, attack)
    if at is None:
        return position
    source = source_hex(fight, attack, at)
    arc = arc_of(fight, attack.target, at.there, source)
    arc = "side" if arc == "back" and is_runaround(fight, attack, at) else arc
    side = side_from(at.there, *trail_of(fight, attack.who).path, source) if arc == "side" else ""
    return Position(
        yards(at.board, at.here.hex.distance(at.hex)),
        arc,
        side,
        on_map=True,
        is_ahead=at.is_ahead,
        after_a_step=bool(at.step),
    )


@ATTACK_FIELDS.hook(MAP)
def _field(fight: Fight, attack: Attack) -> Iterator[Field]:
    at = engagement(fight, attack.__replace__(options={})) if attack.position.on_map else None
    if at and at.step:
        label = "Turn to face" if len(at.step.places) == 1 else f"Step {compass(at.step.places[0].hex, at.here.hex)}"
        tip = f"As the attack is rolled, {fight[attack.who].name} ends up facing {DIRECTION_NAMES[at.here.facing % 6]}."
        yield Field("step", label, attack.options.get("step", True), page="B386", tip=tip)


@ATTACK_NOTES.hook(MAP, ("side", "back"))
def _notes(fight: Fight, attack: Attack) -> Iterator[str]:
    at = engagement(fight, attack) if attack.position.arc != "front" else None
    if at and is_runaround(fight, attack, at):
        yield "A runaround counts as an attack from the side (B391)."
    elif at:
        arc, side = attack.position.arc, attack.position.side
        yield "From behind (B391)." if arc == "back" else f"From the {side} side (B390)."


@RESOLVE.hook(AFTER_A_STEP, phase=ResolvePhase.MOVEMENT)
async def _step_first(fight: Fight, strike: Strike, usual: Usual[Strike, None]) -> None:
    """The step is made only now, so that changing or cancelling the card moves nobody."""
    who, at = strike.attack.who, engagement(fight, strike.attack)
    if at and at.step:
        could_act = can_act(fight, who)
        await walk(fight, who, at.step)
        if (place := fight[who].place) is None or place.hex != at.here.hex or (could_act and not can_act(fight, who)):
            fight.log_public(fight[who], "'s attack is never delivered.", page="B385", tone="warning")
            return
    await usual(strike)
