"""What the map draws: where a token can go, how a foe looks from here, and arcs."""

from collections.abc import Sequence
from functools import cached_property

from tracker.board.arcs import sector
from tracker.board.hexes import Hex
from tracker.board.rings import disc
from tracker.engine.encounter import Id
from tracker.engine.log import Tone
from tracker.engine.modifiers import signed
from tracker.engine.names import listing
from tracker.engine.views import Marking, Mover, Route
from tracker.gurps.core.arms import mode_name
from tracker.gurps.core.attack.card import AS_BEFORE, attack_from
from tracker.gurps.core.attack.plan import Arc, attack_refusals, attack_target
from tracker.gurps.core.exchange.sequence import USUAL_MANEUVER
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.maneuvers import is_on_turn, maneuver_named, maneuver_of, set_maneuver
from tracker.gurps.rules.movement.allowance import A_STEP, budget, count, free_turn
from tracker.gurps.rules.movement.approach import plan_attack_run
from tracker.gurps.rules.movement.cover import COVERS, cover_of
from tracker.gurps.rules.movement.engagement import engagement
from tracker.gurps.rules.movement.moving import move
from tracker.gurps.rules.movement.planner import Plan, Planner, ways_to_move
from tracker.gurps.rules.positions.facing import arc_of
from tracker.gurps.rules.positions.footprints import footprint, gap, yards_per_hex
from tracker.gurps.rules.positions.reach import is_walled_off, reach_to, reaches, ready_attacks, spelled
from tracker.gurps.rules.positions.stages import Going

_ARCS: dict[Arc, Tone] = {"front": "good", "side": "warning", "back": "bad"}
_MOST_REACH_SHOWN = 30


class TokenMover:
    band_names = "A step", "Half Move", "Full Move"

    def __init__(self, fight: Fight, who: Id) -> None:
        # A copy, so that the plans stay those of the moment when the token was picked up.
        self._planner = Planner(fight.scratch(), who)

    @cached_property
    def reachable(self) -> dict[Hex, int]:
        """Band 0 is a step, 1 is up to half Move, after which any facing is free, and 2 is the rest."""
        planner = self._planner
        ways = ways_to_move(planner.fight, planner.who)
        bands = {}
        for hex in planner.in_range(ways) - {planner.place.hex}:
            plan = planner.within(ways, (hex,))
            if plan and not planner.judged(plan).refusals:
                going = Going(planner.who, plan.maneuver, plan.trail.running)
                is_far = plan.maneuver.movement == "full" and free_turn(planner.fight, going, plan.trail) < 3
                bands[hex] = 0 if plan.maneuver.movement == "step" else 2 if is_far else 1
        return bands

    def route(self, stops: Sequence[Hex], facing: int | None = None) -> Route | None:
        plan = self._planner.plan(stops, facing)
        return plan and self._shown(plan, tuple(stops[:-1]), facing, "")

    def approach(self, target: Id) -> Route | None:
        plan = plan_attack_run(self._planner, target)
        return plan and self._shown(plan, (), plan.facing, plan.maneuver.key)

    def _shown(self, plan: Plan, via: tuple[Hex, ...], facing: int | None, key: str) -> Route:
        planner = self._planner
        places = [planner.place, *plan.places[1:]]
        places += [] if places[-1] == plan.end else [plan.end]
        refusal = f"{plan.refusals[0].reason} ({plan.refusals[0].page})" if plan.refusals else ""
        return Route(tuple(places), self._caption(plan), move(planner.who, plan.end.hex, via, facing, key), refusal)

    def _caption(self, plan: Plan) -> str:
        planner, maneuver = self._planner, plan.maneuver
        if len(plan.places) == 1:
            parts = ["Turn"]
        elif maneuver.movement in ("half", "full"):
            points = budget(planner.fight, Going(planner.who, maneuver, plan.trail.running))
            usual = budget(planner.fight, Going(planner.who, maneuver)).total
            parts = [maneuver.label, f"{plan.trail.points:g} of {points.total} points"]
            parts += ["sprinting"] if usual < plan.trail.points <= points.total else []
        else:
            parts = ["Step" if maneuver == A_STEP or not plan.refusals else maneuver.label]
        if evaded := planner.evaded(plan.places):
            parts.append(f"through {listing([planner.fight[foe].name for foe in evaded])}")
        if risked := planner.risked(plan.places):
            parts.append(f"{'into' if plan.end.hex in planner.dangers else 'through'} {listing(risked)}!")
        if len(plan.places) > 1 and planner.costs.foes(plan.end.hex):
            parts.append("into close combat")
        return " · ".join(parts)


def mover(fight: Fight, who: Id) -> Mover | None:
    """Only the fighter whose turn it is moves by the rules."""
    is_placed = fight.encounter.board is not None and fight[who].place is not None
    return TokenMover(fight, who) if is_placed and is_on_turn(fight, who) and fight[who].carrier is None else None


def size_up(fight: Fight, who: Id, target: Id) -> list[str]:
    """The attack that the card would open with, under the maneuver that it would take."""
    if is_on_turn(fight, who) and not maneuver_of(fight, who).attacks:
        fight = fight.scratch()
        set_maneuver(fight, who, maneuver_named(fight, USUAL_MANEUVER(fight, who, "attack")))
    distance = gap(fight, who, target)
    attack = attack_from(fight, who, target, {AS_BEFORE: True}) if who != target else None
    if distance is None or who == target:
        return []
    at = engagement(fight, attack) if attack else None
    if attack is None or at is None:
        return [count(distance, "yard")]
    position, cover = attack.position, cover_of(fight, attack)
    arc = {"front": "from the front", "back": "from behind"}.get(position.arc, f"from the {position.side} side")
    facts = [count(distance, "yard") if distance else "Close combat", " ".join(arc.split())]
    facts += [] if cover == "none" else [COVERS[cover].label.lower()]
    if refusals := attack_refusals(fight, attack):
        return [" · ".join(facts), refusals[0].reason]
    roll = attack_target(fight, attack)
    after = "" if not at.step else ", after turning" if len(at.step.places) == 1 else ", after a step"
    modifiers = [f"{part.label} {signed(part.value)}" for part in roll.parts[1:]]
    return [" · ".join(facts), f"{mode_name(attack.weapon, attack.mode)}: {roll.total} to hit{after}", *modifiers]


def arcs(fight: Fight, who: Id) -> list[Marking]:
    """The hexes next to a figure by arc, and those further out that its ready weapons reach."""
    board, place = fight.encounter.board, fight[who].place
    if board is None or place is None:
        return []
    body = footprint(fight, who)
    around = [
        hex
        for hex in dict.fromkeys(near for part in body for near in part.neighbours())
        if hex not in body and board.holds(hex)
    ]
    markings = [
        Marking("hexes", hexes, arc.capitalize(), tone)
        for arc, tone in _ARCS.items()
        if (hexes := tuple(hex for hex in around if arc_of(fight, who, place, hex) == arc))
    ]
    ready = ready_attacks(fight, who).values()
    melee = [each for each in ready if not each.mode.ranged and "special" not in each.weapon.tags]
    far = tuple(sorted({each for armed in melee for each in reaches(fight, armed) if each > 1}))
    radius = min(_MOST_REACH_SHOWN, round(max(far, default=0) / yards_per_hex(board)))
    reached = tuple(
        hex
        for hex in disc(place.hex, radius)
        if board.holds(hex)
        and reach_to(board, place.hex, hex) in far
        and sector(place, hex) == "ahead"
        and not is_walled_off(board, place.hex, hex)
    )
    return [*markings, Marking("hexes", reached, f"Reach {spelled(far)}")] if reached else markings
