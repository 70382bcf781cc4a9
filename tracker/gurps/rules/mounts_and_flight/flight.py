"""Moving and fighting in the air (B398)."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from tracker.board.layout import Board, Patch, Terrain
from tracker.board.lines import line
from tracker.board.sight import in_sight
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Count, Many, Who
from tracker.engine.questions import Field, Option, Refusal
from tracker.engine.triggers import ends, on_lifting
from tracker.engine.views import Badge, Offer
from tracker.gurps.core import vitals
from tracker.gurps.core.attack.plan import Attack
from tracker.gurps.core.capabilities import WEAPON_HELD_FAST, Wielding, crippled_parts
from tracker.gurps.core.conditions import afflict, lift
from tracker.gurps.core.defense.options import DEFENSE_FIELDS, DEFENSE_MODIFIERS, Defense, Threat
from tracker.gurps.core.defense.sequence import DEFENSE_MADE
from tracker.gurps.core.display import BADGES, OFFERS
from tracker.gurps.core.exchange.sequence import USUAL_MANEUVER
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.turn.maneuvers import MANEUVER_REFUSALS, Declared, Maneuver, maneuver_named, take_maneuver
from tracker.gurps.core.turn.sequence import give_turn
from tracker.gurps.core.vitals import MovePhase
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.ids import DefenseOptions
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.movement.allowance import A_STEP, budget, count, trail_of
from tracker.gurps.rules.movement.elements import air_move, element_of, move_aloft
from tracker.gurps.rules.movement.engagement import engagement
from tracker.gurps.rules.movement.planner import bars, is_in_force, ways_to_move
from tracker.gurps.rules.positions.footprints import gap, yards
from tracker.gurps.rules.positions.levels import FLYING, altitude, bearer, fliers, level
from tracker.gurps.rules.positions.stages import BUDGET, COVER, FIGURES, GROUND, IN_THE_WAY, MOVE_REFUSALS, Going

HEADROOM = 2
"""Yards of altitude that clear a figure."""
DIVE_BONUS = 10

_WAYS = {"up": 1, "down": -1, "level": 0}


class Climb(Effect, frozen=True, tag="height flown"):
    """The yards flown up and down this turn."""

    up: int = 0
    down: int = 0


class WallHeight(Effect, frozen=True, tag="wall height"):
    """Of every wall and solid hex. Without it they reach the ceiling."""

    yards: int


@ends(on_lifting(FLYING))
class Borne(Effect, frozen=True, tag="borne"):
    """The fighter went up by something that was granted, and falls when it ends."""


def can_hover(fight: Fight, who: Id) -> bool:
    return not fight.features(who).has("cannot hover")


def _ceiling(fight: Fight, who: Id) -> int | None:
    """In yards (B56)."""
    if not (source := fight.features(who).source("low ceiling")):
        return None
    feet = re.search(r"(\d{1,4}) ?(?:'|’|f[eo]*t)", " ".join(source.details))
    return max(1, (int(feet[1]) if feet else 30) // 3)


def is_flying(fight: Fight, who: Id) -> bool:
    """Under their own power, and not as a rider."""
    return fight[who].status.condition(FLYING) is not None


def has_broken_wing(fight: Fight, who: Id) -> bool:
    return bool(fight[who].status.crippled and crippled_parts(fight[who], "wing"))


def is_diving(fight: Fight, who: Id, maneuver: str) -> bool:
    climb = fight[who].status.one(Climb)
    return climb is not None and maneuver == "move" and climb.down > 0 and not climb.up and air_move(fight, who) > 0


async def set_height(fight: Fight, who: Id, height: int) -> None:
    if height > 0:
        await afflict(fight, who, FLYING, level=height)
        if (
            not fight[who].sheet.air_move
            and fight.features(who) is not fight[who].sheet.features
            and move_aloft(fight, who)
        ):
            fight.set_effect(who, Borne())
    else:
        await lift(fight, who, FLYING)


@vitals.MOVE.hook((FLYING, "aerial"), phase=MovePhase.IN_THE_AIR)
def _use_air_move(fight: Fight, who: Id, move: Tally) -> Tally:
    if element_of(fight, who) != "air" or not (aloft := move_aloft(fight, who)):
        return move
    label = "Air Move" if air_move(fight, who) else "Move off the ground"
    return vitals.move_from(fight, who, Modifier(label, aloft, "B398"))


@BUDGET.hook(Climb, phase=Phase.LAST)
def _less_the_climb(fight: Fight, going: Going, points: Tally) -> Tally:
    """What is left for level flight. A yard up or down costs 1, or a half along with a yard ahead."""
    climb = fight[going.who].status.one(Climb)
    if climb is None or going.maneuver.movement not in ("half", "full"):
        return points
    if is_diving(fight, going.who, going.maneuver.key):
        points = points.plus([Modifier("Diving", min(DIVE_BONUS, climb.down), "B398")])
    vertical = climb.up + climb.down
    left = min(points.total - vertical / 2, 2 * (points.total - vertical))
    return points.becoming(math.floor(left), f"{count(vertical, 'yard')} up or down", "B398")


def _too_steep(fight: Fight, who: Id, maneuver: Maneuver) -> Refusal | None:
    climb = fight[who].status.one(Climb)
    if climb is None:
        return None
    vertical, trail = climb.up + climb.down, trail_of(fight, who)
    if maneuver.movement == "step":
        fits = vertical + trail.hexes - min(vertical, trail.hexes) / 2 <= vitals.step(fight, who)
    else:
        fits = maneuver.movement != "none" and budget(fight, Going(who, maneuver, trail.running)).total >= trail.points
    reason = f"{maneuver.label} leaves too little movement for {count(vertical, 'yard')} up or down."
    return None if fits else Refusal(reason, "B398")


@MANEUVER_REFUSALS.hook(Climb)
def _climbed_too_far(fight: Fight, declared: Declared) -> Iterator[Refusal]:
    if refusal := _too_steep(fight, *declared):
        yield refusal


@USUAL_MANEUVER.hook(Climb)
def _attack_after_climbing(fight: Fight, who: Id, key: str) -> str:
    is_too_far = fight[who].status.one(Climb) and _too_steep(fight, who, maneuver_named(fight, key))
    return "move and attack" if is_too_far and fight.encounter.active == who else key


@MOVE_REFUSALS.hook(Climb)
def _step_is_spent(fight: Fight, who: Id) -> Iterator[Refusal]:
    climb = fight[who].status.one(Climb)
    if climb and climb.up + climb.down >= vitals.step(fight, who) and ways_to_move(fight, who)[-1].movement == "step":
        yield Refusal(f"{fight[who].name} has used this turn's step to change height.", "B398")


def _can_fly(fight: Fight, who: Id) -> bool:
    return is_flying(fight, who) or move_aloft(fight, who) > 0


_anyone_flies = while_anyone(_can_fly)


async def _change_height(fight: Fight, who: Id, change: int) -> None:
    who = bearer(fight, who)
    name, place, board = fight[who].name, fight[who].place, fight.encounter.board
    if not change:
        raise BadInput(f"{name} is on the ground." if not altitude(fight, who) else "Give a height of a yard or more.")
    if change > 0 and not _can_fly(fight, who):
        await fight.refuse(f"{name} has neither Flight nor an air Move.", "B398")
    if change > 0 and fight.features(who).has("glider"):
        await fight.refuse(f"{name} only glides, and cannot gain height.", "B56")
    if change > 0 and (ceiling := _ceiling(fight, who)) and altitude(fight, who) + change > ceiling:
        await fight.refuse(f"{name} can fly no higher than {count(ceiling, 'yard')}.", "B56")
    if change > 0 and has_broken_wing(fight, who):
        await fight.refuse(f"{name} cannot fly with a crippled wing.", "B421")
    if change > 0 and (posture := fight[who].status.posture) != "standing":
        await fight.refuse(f"{name} is {posture}, and must stand to take off.", "B398")
    walls = fight.encounter.scene.one(WallHeight)
    if board and place and board.terrain(place.hex).solid and walls and altitude(fight, who) + change <= walls.yards:
        await fight.refuse(f"There is something solid beneath {name}.", "B398")
    if fight.encounter.round == 0:
        await give_turn.run(fight, who)
    before, was = fight[who].status.one(Climb) or Climb(), altitude(fight, who)
    climb = Climb(before.up + max(0, change), before.down + max(0, -change), until=fight.until_next_turn(who))
    trial = fight.scratch()
    trial.set_effect(who, climb)
    await set_height(trial, who, max(1, was))
    ways = ways_to_move(trial, who)
    way = next((way for way in ways if not _too_steep(trial, who, way)), ways[-1])
    is_new = way != A_STEP and not is_in_force(fight, who, way) and fight.encounter.active == who
    for refusal in (*filter(None, [_too_steep(trial, who, way)]), *(() if is_new else bars(fight, who, way))):
        await fight.refuse(*refusal)
    if is_new and not await take_maneuver(fight, who, way.key, acting=False):
        return
    fight.set_effect(who, climb)
    now = max(0, was + change)
    down = "dives" if air_move(fight, who) else "comes down"
    does = f" {'climbs' if change > 0 else down} to {count(now, 'yard')}." if now else " lands."
    fight.log_public(fight[who], does, page="B398")
    await set_height(fight, who, now)


@command("Climb", "{who} flies up {yards} [yard|yards|yd]", turn_action=True, menu="Turn/Flight", offered=_anyone_flies)
async def fly_up(fight: Fight, who: Who, yards: Count) -> None:
    """Take off or gain height, out of this turn's movement."""
    await _change_height(fight, who, yards)


@command(
    "Dive", "{who} flies down {yards} [yard|yards|yd]", turn_action=True, menu="Turn/Flight", offered=_anyone_flies
)
async def fly_down(fight: Fight, who: Who, yards: Count) -> None:
    """Lose height, out of this turn's movement. On a Move, up to 10 yards of it come on top."""
    await _change_height(fight, who, -min(yards, altitude(fight, who)))


@command("Land", "{who} lands", turn_action=True, menu="Turn/Flight", offered=_anyone_flies)
async def land(fight: Fight, who: Who) -> None:
    """Fly down to the ground."""
    if is_flying(fight, who) and not altitude(fight, who):
        await lift(fight, who, FLYING)
    else:
        await _change_height(fight, who, -altitude(fight, who))


@command("Set altitude", "altitude of {who} {yards}", menu="Combatant/Token", offered=_anyone_flies)
async def set_altitude(fight: Fight, who: Many, yards: Count) -> None:
    """Put fighters at some yards above the ground, at no cost."""
    for each in dict.fromkeys(bearer(fight, each) for each in who):
        await set_height(fight, each, yards)
        fight.log_gm(f"{fight[each].name}: altitude {count(yards, 'yard')}.", "B398")


@command("Height of walls", "walls are {yards} yard|yards|yd high", menu="Map", offered=_anyone_flies)
async def set_wall_height(fight: Fight, yards: Count) -> None:
    """Fliers pass and see over walls and solid ground of this height. With 0, they reach the ceiling."""
    fight.change_scene(lambda scene: scene.setting(WallHeight(yards)) if yards else scene.without(WallHeight))
    fight.log_gm(f"Walls are {count(yards, 'yard')} high." if yards else "Walls reach the ceiling.", "B398")


@FIGURES.hook(FLYING)
def _on_the_same_level(fight: Fight, who: Id, figures: list[Id]) -> list[Id]:
    heights = fliers(fight)
    return [other for other in figures if abs(heights.get(other, 0) - heights.get(who, 0)) < HEADROOM]


@IN_THE_WAY.hook(FLYING)
def _under_the_shot(fight: Fight, passing: tuple[Attack, Id], is_in_the_way: bool) -> bool:
    """A shot that climbs or falls is taken at the height that it has there. It leaves at 1.5 yards."""
    attack, other = passing
    slope = altitude(fight, attack.target) - altitude(fight, attack.who)
    if not slope or not is_in_the_way:
        return is_in_the_way
    share = (gap(fight, attack.who, other) or 0) / (gap(fight, attack.who, attack.target) or 1)
    return 0 <= 1.5 + altitude(fight, attack.who) + slope * share - altitude(fight, other) <= HEADROOM


@lru_cache(maxsize=4)
def _from_the_air(board: Board, is_over_walls: bool) -> Board:
    if is_over_walls:
        return board.__replace__(patches=(), walls=())
    solid = (Patch(Terrain(solid=True), patch.hexes) for patch in board.patches if patch.terrain.solid)
    return board.__replace__(patches=tuple(solid))


@GROUND.hook((FLYING, "aerial"))
def _ground(fight: Fight, who: Id, board: Board) -> Board:
    if who not in fliers(fight) and not fight.features(who).has("aerial"):
        return board
    walls = fight.encounter.scene.one(WallHeight)
    return _from_the_air(board, walls is not None and altitude(fight, who) > walls.yards)


@COVER.hook(FLYING)
def _over_cover(fight: Fight, attack: Attack, cover: str) -> str:
    """Low cover is no help to a flier, nor against one who is higher than they are far."""
    at = engagement(fight, attack) if cover != "none" else None
    if at is None:
        return cover
    own, theirs, hexes = altitude(fight, attack.who), altitude(fight, attack.target), at.here.hex.distance(at.hex)
    walls, way = fight.encounter.scene.one(WallHeight), [crossing[0] for crossing in line(at.here.hex, at.hex, hexes)]
    if cover in ("full", "corner") and not (cover == "full" and in_sight(at.board, at.here.hex, at.hex)):
        heights = [
            1 + own + (theirs - own) * (step + 0.5) / hexes
            for step, (start, end) in enumerate(pairwise((at.here.hex, *way)))
            if not in_sight(at.board, start, end) or at.board.terrain(end).solid
        ]
        return "none" if walls and min(heights or [1 + min(own, theirs)]) > walls.yards else cover
    is_steep = own > 0 and level(fight, attack.who) - level(fight, attack.target) >= yards(at.board, hexes)
    return "none" if theirs >= HEADROOM or is_steep else cover


def _vertical_retreat(fight: Fight, who: Id, options: DefenseOptions) -> str:
    if not options.get("retreat") or not is_flying(fight, who):
        return ""
    if fight.features(who).has("clinging") and not air_move(fight, who):
        return ""
    return str(options.get("height", "up" if can_hover(fight, who) else "level"))


@DEFENSE_FIELDS.hook(FLYING, "retreat", phase=Phase.LATE)
def _retreat_field(fight: Fight, threat: Threat) -> Iterator[Field]:
    who = threat.strike.attack.target
    if way := _vertical_retreat(fight, who, threat.options):
        ways = tuple(Option(key, key.capitalize()) for key in _WAYS if key != "down" or altitude(fight, who) > 1)
        yield Field("height", "Retreat by air", way, ways, page="B398", tip="Up or down is +1 for one who can hover.")


@DEFENSE_MODIFIERS.hook((FLYING, "left the plane"))
def _out_of_the_plane(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    turn = fight.turn(defense.who)
    still_counts = (
        turn.retreated_from == defense.attack.who and "left the plane" in turn.marks and defense.attack.is_melee
    )
    if (still_counts or _WAYS.get(_vertical_retreat(fight, defense.who, defense.options))) and can_hover(
        fight, defense.who
    ):
        yield Modifier("Out of the attack's plane", 1, "B398")


@DEFENSE_MADE.hook(FLYING, "retreat", phase=Phase.EARLY)
async def _retreat_by_air(fight: Fight, defense: Defense) -> None:
    """It takes the place of the step back."""
    who, way = defense.who, _vertical_retreat(fight, defense.who, defense.options)
    if _WAYS.get(way) and fight.turn(who).retreated_from != defense.attack.who:
        fight.update_turn(who, lambda turn: turn.__replace__(retreated_from=defense.attack.who))
        fight.set_turn_flag(who, "left the plane")
        fight.log_public(fight[who], f" retreats a yard {way}.", page="B398", tone="detail")
        await set_height(fight, who, altitude(fight, who) + _WAYS[way])


@WEAPON_HELD_FAST.hook("wings for arms", FLYING)
def _arms_are_wings(fight: Fight, wielding: Wielding) -> Iterator[Refusal]:
    who = wielding.who
    if not wielding.weapon.limb and is_flying(fight, who) and fight.features(who).has("wings for arms"):
        yield Refusal(f"{fight[who].name} needs both arms to fly.", "B56")


@BADGES.hook(FLYING)
def _badge(fight: Fight, who: Id) -> Iterator[Badge]:
    if is_flying(fight, who):
        yield Badge(f"↑ {altitude(fight, who)} yd", tip="Altitude (B398)", public=True)


@TURN_OFFERS.hook()
def _on_the_bar(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    if not _can_fly(fight, who):
        return bar
    height = altitude(fight, who)
    more = [Offer(f"Up {count(each, 'yard')}", fly_up(who, each)) for each in (1, 2, 4)]
    more.append(Offer("Up…", fly_up.partly(who=who), fly_up.summary))
    more += [Offer(f"Down {count(each, 'yard')}", fly_down(who, each)) for each in (1, 2, 4) if each < height]
    if is_flying(fight, who):
        more += [Offer("Down…", fly_down.partly(who=who), fly_down.summary), Offer("Land", land(who))]
    label = "Climb" if move_aloft(fight, who) and not air_move(fight, who) else "Fly"
    return [*bar, Offer(label, tip="Change height (B398)", more=tuple(more))]


@OFFERS.hook()
def _in_the_menu(fight: Fight, who: Id) -> Iterator[Offer]:
    if _can_fly(fight, who):
        yield Offer("Set altitude…", set_altitude.partly(who=(who,)), set_altitude.summary)
