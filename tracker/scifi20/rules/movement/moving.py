"""Moving hex by hex, so that others can interrupt; and moving where there is no map."""

from collections.abc import Sequence

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.board.rings import disc
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import Settings
from tracker.engine.log_events import Moved
from tracker.engine.map_places import Hexes
from tracker.engine.parameters import Count, Who, parse_hex
from tracker.engine.placement import board_holding, put
from tracker.engine.questions import Choice, Field, Shape
from tracker.engine.stages import Event
from tracker.scifi20.core.actions import Act, action, commit, pay
from tracker.scifi20.core.choices import GO, fill_in, form
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.sizes import HEX, metres
from tracker.scifi20.rules.movement import paces
from tracker.scifi20.rules.movement.ground import Ground
from tracker.scifi20.rules.movement.paces import FREE_STEP, MOVED, RAN, STEPPED, Going, Pace, Running, Winded
from tracker.scifi20.rules.people.cover import is_unseen
from tracker.scifi20.rules.people.footprints import Gap, hexes_of, personal_board, position, set_gap, size_step, walker
from tracker.scifi20.rules.people.scores import is_dying, passes
from tracker.scifi20.rules.people.threats import Opening, provoke, threats_to

ARRIVED: Event[Id] = Event("a figure has moved a hex")

_VERBS = {"step": "steps", "move": "moves", "withdraw": "withdraws", "run": "runs", "charge": "charges"}
_PAGES = {"step": "Step", "withdraw": "Withdraw", "run": "Run", "charge": "Charge", "struggle": "Minimum Movement"}


def ground_for(fight: Fight, who: Id, company: Sequence[Id] = ()) -> Ground | None:
    board = personal_board(fight)
    return Ground(fight, who, board, company=company) if board and fight[who].place else None


def _state(fight: Fight, who: Id) -> tuple[object, ...]:
    """A change in any of this ends a move."""
    return fight.can_act(who), is_dying(fight, who), fight[who].status.posture, position(fight, who), fight[who].carrier


async def _leave(fight: Fight, who: Id, spared: tuple[Id, ...]) -> bool:
    before = _state(fight, who)
    await provoke(fight, Opening(who, "is moving", spared=spared, moving=True))
    return _state(fight, who) == before


async def walk(
    fight: Fight, who: Id, hexes: Sequence[Hex], safe_from: tuple[Id, ...] = (), spared: tuple[Id, ...] = ()
) -> bool:
    """Leaving a threatened hex provokes, but not the first from those it is `safe_from`. False if cut short."""
    if not hexes:
        return await _leave(fight, who, (*safe_from, *spared))
    for index, hex in enumerate(hexes[1:]):
        going_on = await _leave(fight, who, (*spared, *(() if index else safe_from)))
        if going_on:
            put(fight, who, Place(hex))
            before = _state(fight, who)
            await _intrude(fight, who, hex)
            await ARRIVED(fight, who)
            going_on = _state(fight, who) == before
        if not going_on:
            fight.log_public(fight[who], " is stopped short.", page="Opportunity", tone="warning")
            settle_on_legal_ground(fight, who, hexes[: index + 1])
            return False
    return True


async def _intrude(fight: Fight, who: Id, hex: Hex) -> None:
    """A very small creature provokes by entering an occupied hex (Moving through a Square)."""
    for foe in threats_to(fight, who) if size_step(fight, who) < -1 else ():
        if hex in hexes_of(fight, foe):
            await provoke(fight, Opening(who, "darts in", only=foe, moving=True))


def settle_on_legal_ground(fight: Fight, who: Id, passed: Sequence[Hex]) -> None:
    """Back to the last hex in which one may stop, or a nearer one (Special Movement Rules)."""
    ground, here = ground_for(fight, who), position(fight, who)
    if ground and here and here in passed and not ground.can_stop(here):
        near = [hex for hex in disc(here, 1) if ground.board.can_step(here, hex)]
        legal = [hex for hex in (*reversed(passed), *near) if ground.can_stop(hex)]
        if legal:
            put(fight, who, Place(min(legal, key=here.distance)))
            fight.log_gm(f"{fight[who].name} cannot stop there, and ends at {position(fight, who)}.", "Movement")


async def _keeps_running(fight: Fight, who: Id) -> bool:
    """As many rounds as the Constitution score, then a check that gets harder each round (Run)."""
    running = fight[who].status.one(Running)
    rounds = running.rounds if running else 0
    over = rounds - fight.person(who).constitution
    if over >= 0 and not await passes(fight, who, "Con", 10 + over, "Run"):
        fight.end_effect(who, Running)
        fight.set_effect(who, Winded(until=fight.for_rounds(10)))
        fight.log_public(fight[who], " is winded, and must rest for a minute.", page="Run", tone="warning")
        return False
    fight.set_effect(who, Running(rounds + 1, until=fight.until_next_turn(who, end=True)))
    fight.set_turn_flag(who, RAN)
    return True


async def travel(fight: Fight, going: Going) -> bool:
    """Check a move, pay for it and make it. False if it was cut short."""
    who, pace = going.who, going.pace
    await fight.refuse_if(paces.objection(fight, going))
    if pace == "run" and not await _keeps_running(fight, who):
        return False
    threats, turn, actions = tuple(threats_to(fight, who)), fight.turn(who), paces.move_actions(fight, going)
    left = turn.stride + actions * paces.stride(fight, who) - going.cost - (FREE_STEP in turn.marks)
    for _ in range(actions - 1 if pace == "move" else 0):
        pay(fight, Act(who, "move", "move"))
    before = _state(fight, who)
    if not await commit(fight, paces.act_for(fight, going)):
        return False
    if _state(fight, who) != before:
        fight.log_public(fight[who], " is stopped short.", page="Ready", tone="warning")
        return False
    if pace == "step":
        fight.set_turn_flag(who, STEPPED)
        if not threats and not turn.spent and going.hexes:
            fight.set_turn_flag(who, FREE_STEP)
    elif fight.encounter.round:
        fight.erase_mark(who, FREE_STEP)
        fight.erase_mark(who, STEPPED)
        fight.set_turn_flag(who, MOVED)
        left = max(0, left) if pace == "move" and going.hexes else 0
        fight.update_turn(who, lambda turn: turn.__replace__(moved=turn.moved + going.cost, stride=left))
    verb = "crawls" if fight[who].status.posture == "prone" else _VERBS.get(pace, "struggles")
    far = f" {metres((len(going.hexes) - 1) * HEX)}" if going.hexes else ""
    fight.log_public(
        fight[who], f" {verb}{far}.", page=_PAGES.get(pace, "Movement"), event=Moved(who, tuple(going.hexes))
    )
    seen = tuple(foe for foe in threats if pace == "step" or not is_unseen(fight, foe, who))
    arrived = await walk(fight, who, going.hexes, seen if pace in ("step", "withdraw") else ())
    if arrived and not going.hexes:
        for gap in fight[who].status.all(Gap):
            if gap.metres <= 2 * HEX:
                set_gap(fight, who, gap.other, gap.metres + going.cost * HEX)
        await ARRIVED(fight, who)
    return arrived


async def ask_for_hex(fight: Fight, who: Id, title: str, shape: Shape = "hex") -> Hex:
    settings: Settings = {}

    def card() -> Choice:
        field = Field("hex", "Hex", str(settings.get("hex", position(fight, who) or "0,0")))
        field = field.__replace__(on_map=True, shape=shape, finishes=True)
        return form(who, "destination", title, "", [field], "Click a hex on the map.", GO)

    await fill_in(fight, card, settings)
    board_holding(fight, hex := parse_hex(str(card().fields[0].value)))
    return hex


async def _route(fight: Fight, who: Id, stops: Sequence[Hex], pace: Pace | None, climb_cost: int = 4) -> Going:
    fight.person(who)
    if ground_for(fight, who) is None:
        if stops:
            raise BadInput(f"{fight[who].name} is not on a map of personal scale.")
        hexes = paces.limit(fight, who, pace) if pace in ("step", "run", "withdraw") else paces.stride(fight, who)
        return Going(who, pace or "move", cost=hexes)
    stops = stops or [await ask_for_hex(fight, who, f"Where does {fight[who].name} {pace or 'move'} to?", "way")]
    ground, start = ground_for(fight, who), position(fight, who)
    if ground:
        ground.climb_cost = climb_cost
    path = ground.path(start, stops) if ground and start else None
    if ground is None or path is None or len(path) < 2:
        raise BadInput(f"{fight[who].name} " + ("is there already." if path else f"has no way to {stops[-1]}."))
    if not ground.can_stop(path[-1]):
        await fight.refuse("A move can end in someone’s hex only if they are helpless.", "Movement")
    return paces.along(ground, path, pace) if pace else paces.easiest(fight, ground, path)


async def go(fight: Fight, who: Id, stops: Sequence[Hex], pace: Pace | None) -> None:
    await travel(fight, await _route(fight, walker(fight, who), stops, pace))


@action("Move", "{who} moves|move|crawls|swims [to {path}] [as a {pace}]", menu="Turn/Move")
async def move(fight: Fight, who: Who, path: Hexes = (), pace: Pace | None = None) -> None:
    """Go through the hexes named, at the pace that commits least unless one is given."""
    if pace == "charge":
        raise BadInput("A charge needs its target, as in “Vega charges Pirate”.")
    await go(fight, who, path, pace)


@action("1.5 m step", "{who} steps|step [to {path}]", menu="Turn/Move")
async def step(fight: Fight, who: Who, path: Hexes = ()) -> None:
    """One hex that provokes nothing, in a round with no other movement."""
    await go(fight, who, path, "step")


@action("Run", "{who} runs|run [to {path}]", menu="Turn/Move")
async def run(fight: Fight, who: Who, path: Hexes = ()) -> None:
    """A full round in a straight line at four times one's speed, with no Dexterity bonus to AC."""
    await go(fight, who, path, "run")


@action("Withdraw", "{who} withdraws|withdraw [to {path}]", menu="Turn/Move")
async def withdraw(fight: Fight, who: Who, path: Hexes = ()) -> None:
    """A full round at twice one's speed, whose first hex provokes nothing."""
    await go(fight, who, path, "withdraw")


@action("Climb", "{who} climbs|climb [to {path}] [dc {dc}] [fast {fast}]", menu="Turn/Move")
async def climb(fight: Fight, who: Who, path: Hexes = (), dc: Count = 15, fast: bool = False) -> None:
    """A Climb check to go up at a quarter of one's speed; or fast, at half, with the check 5 harder."""
    going = await _route(fight, who, path, "move", 2 if fast else 4)
    if await passes(fight, who, "Climb", dc + 5 * fast, "Climbing"):
        await travel(fight, going)
    else:
        pay(fight, Act(who, "move", "climb"))
        fight.log_public(fight[who], " makes no headway.", page="Climbing")
