"""What comes before any choice: what is forced, what has been ordered, and what is under way."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.roster import flee
from tracker.gurps.analysis.tactics.ideas import URGENT, Idea
from tracker.gurps.analysis.tactics.perception import is_in_view
from tracker.gurps.analysis.tactics.standing_orders import Holding, has_had_enough
from tracker.gurps.core.conditions import LYING, has, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.maneuvers import maneuver_named
from tracker.gurps.rules.areas.burning import beat_out_flames
from tracker.gurps.rules.areas.grenades import lying_live
from tracker.gurps.rules.magic.casting import Casting, cast
from tracker.gurps.rules.maneuvers.postures import change_posture
from tracker.gurps.rules.movement.moving import move
from tracker.gurps.rules.movement.planner import Planner
from tracker.gurps.rules.positions.footprints import yards_per_hex
from tracker.gurps.rules.spell_effects.compulsions import run_away
from tracker.gurps.rules.unarmed.holds import held_by
from tracker.gurps.rules.unarmed.wrestling import let_go
from tracker.gurps.rules.using.command import Using, use

_TOO_NEAR, _WAYS_TRIED = 3, 6
"""Yards from a grenade, past which running is not worth a turn."""


def duties(fight: Fight, who: Id, is_ordered: bool = False) -> Iterator[Idea]:
    """The most pressing first. An order to attack breaks off what is under way."""
    status = fight[who].status
    if has_had_enough(fight, who):
        yield Idea(6 * URGENT, "Flee", "it has had enough", flee((who,)))
    if fight.features(who).has("flees"):
        yield Idea(5 * URGENT, "Run away", "it is compelled to", run_away(who))
    if status.effects and not is_ordered:
        if casting := status.one(Casting):
            yield Idea(4 * URGENT, f"Go on casting {casting.figures.spell}", "it is under way", cast(who))
        if using := status.one(Using):
            yield Idea(4 * URGENT, f"Go on with {using.name}", "it is under way", use(who, using.name))
        if has(fight, who, "ablaze"):
            yield Idea(3 * URGENT, "Put out the flames", "it is ablaze", beat_out_flames(who))


def getting_clear(fight: Fight, who: Id) -> Iterator[Idea]:
    """Of a live grenade in plain view, by the few ways that end farthest from it."""
    board, here = fight.encounter.board, fight[who].place
    if not (board and here) or fight[who].status.one(Holding):
        return
    for spot, burst in lying_live(fight):
        yards = here.hex.distance(spot) * yards_per_hex(board)
        if yards <= min(_TOO_NEAR, max(burst.blast_reach, burst.fragment_reach)) and is_in_view(board, here.hex, spot):
            within = Planner(fight, who).in_range([maneuver_named(fight, "move")])
            farther = (hex for hex in within if hex.distance(spot) > here.hex.distance(spot))
            for hex in sorted(farther, key=lambda hex: (-hex.distance(spot), hex))[:_WAYS_TRIED]:
                order = move(who, hex, maneuver="move")
                yield Idea(2 * URGENT, f"Get clear of the {burst.name}", f"it lies live {yards:g} yd off", order)


def letting_go(fight: Fight, who: Id) -> Iterator[Idea]:
    """Of foes who are out of the fight. A friend may be being carried to safety."""
    for victim, _ in held_by(fight, who):
        if is_out(fight, victim) and fight[victim].side != fight[who].side:
            order = let_go(who, victim)
            yield Idea(URGENT, f"Let go of {fight[victim].name}", "that one is out of the fight", order, is_free=True)


def getting_up(fight: Fight, who: Id) -> Iterator[Idea]:
    posture = fight[who].status.posture
    if posture in LYING:
        yield Idea(2 * URGENT, "Get to the knees", "to get off the ground", change_posture(who, "kneeling"))
        yield Idea(URGENT, "Sit up", "to get off the ground", change_posture(who, "sitting"))
    elif posture in ("sitting", "crawling"):
        yield Idea(2 * URGENT, "Stand up", "to get off the ground", change_posture(who, "standing"))
