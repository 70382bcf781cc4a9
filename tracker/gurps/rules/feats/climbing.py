"""Climbing (B349)."""

import math
from collections.abc import Iterator
from typing import Annotated, NamedTuple

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Count, Who, one_of
from tracker.engine.questions import Option, Refusal
from tracker.engine.views import Badge
from tracker.gurps.core.capabilities import HELD_FAST
from tracker.gurps.core.conditions import FELL
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import lose_fp
from tracker.gurps.core.offering import offer_while, while_anyone_has
from tracker.gurps.core.rolls.success import success_roll
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.core.vitals import encumbrance
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.durations import MINUTE, duration_text
from tracker.gurps.model.effects import Effect
from tracker.gurps.rules.checks.hazard_rolls import Size, skill_target
from tracker.gurps.rules.feats.card import MENU, Feat, Values, figure, number_field, pick_field
from tracker.gurps.rules.hazards.falls import rise, take_fall
from tracker.gurps.rules.movement.elements import stated_move
from tracker.gurps.rules.movement.walking import displace
from tracker.gurps.rules.positions.footprints import standing_on
from tracker.gurps.rules.recovery.rest import spend_time


class Surface(NamedTuple):
    modifier: int | None
    """None needs no roll."""
    combat: float
    regular: float
    """Feet a minute. A rung counts as a foot."""


SURFACES = {
    "mountain": Surface(0, 30, 10),
    "tree": Surface(5, 60, 20),
    "stone wall": Surface(-3, 12, 4),
    "modern building": Surface(-3, 6, 2),
    "ladder up": Surface(None, 180, 60),
    "ladder down": Surface(None, 120, 60),
    "rope up": Surface(-2, 60, 20),
    "rope down": Surface(-1, 120, 30),
    "rappel": Surface(-1, 720, 720),
}
HIGHEST_CLIMB = 5000
_BETWEEN_ROLLS = 5 * MINUTE

SurfaceName = Annotated[str, one_of(lambda fight, before: [Option(name, name.capitalize()) for name in SURFACES])]


class Climb(Effect, frozen=True, tag="climb"):
    surface: str
    feet: float
    down: bool = False
    rope: int = 0
    """Yards of safety line."""
    goal: Hex | None = None
    done: float = 0
    seconds: int = 0

    @property
    def height(self) -> float:
        return self.feet - self.done if self.down else self.done

    def badge(self, encounter: AnyEncounter) -> Badge:
        return Badge(f"Climbed {figure(self.done)}/{figure(self.feet)} ft", tip=f"{self.surface} (B349)", public=True)


def climbing_target(fight: Fight, who: Id, surface: str) -> Tally | None:
    modifier = SURFACES[surface].modifier
    if modifier is None or fight.features(who).has("clinging"):
        return None
    modifiers = [Modifier(surface.capitalize(), modifier, "B349"), Modifier("Load", -encumbrance(fight, who), "B349")]
    return skill_target(fight, who, "climbing", "Climbing", "DX", -5, modifiers)


def _natural_climber(fight: Fight, who: Id, surface: str) -> Source | None:
    features, is_swung = fight.features(who), surface.startswith(("tree", "rope"))
    return features.source("clinging") or (features.source("brachiator") if is_swung else None)


def _pace(fight: Fight, who: Id, surface: str, is_hurried: bool) -> float:
    """Feet a second. A point of Move is three."""
    usual = (SURFACES[surface].combat if is_hurried else SURFACES[surface].regular) / MINUTE
    if source := _natural_climber(fight, who, surface):
        return max(usual, 3 * stated_move(fight, who, source))
    return usual + 3 * fight.features(who).bonus("climbing move")


@command(
    "Climb",
    "{who} climbs {surface} [for {feet} feet|foot|ft] [to {hex}] [down {down}] [roped {rope} yard|yards|yd]",
    menu=MENU,
)
async def climb(
    fight: Fight,
    who: Who,
    surface: SurfaceName,
    feet: Size = 0,
    hex: Hex | None = None,
    down: bool = False,
    rope: Count = 0,
) -> None:
    """Give the height, or the next hex of the map. In a fight it goes a Move at a time; otherwise the clock runs."""
    if fight.features(who).has("cannot climb"):
        await fight.refuse(f"{fight[who].name} has no legs to climb with.", "B145")
    if hex is not None:
        board, place = standing_on(fight, who)
        if not board.holds(hex) or place.hex.distance(hex) != 1:
            raise BadInput(f"That hex is not next to {fight[who].name}.")
        feet, down = feet or 3 * abs(rise(board, place.hex, hex)), down or rise(board, place.hex, hex) < 0
    if not 0 < feet <= HIGHEST_CLIMB:
        raise BadInput(f"A climb needs a height of up to {HIGHEST_CLIMB:,} feet, or a hex at another elevation.")
    fight.set_effect(who, Climb(surface, feet, down or surface.endswith(("down", "rappel")), rope, hex))
    await climb_on.run(fight, who)


@command("Climb on", "{who} keeps climbing", menu=MENU, offered=while_anyone_has(Climb))
async def climb_on(fight: Fight, who: Who) -> None:
    """One more Move of a climb; outside a fight, all the rest of it."""
    begun = fight[who].status.one(Climb)
    if begun is None:
        raise BadInput(f"{fight[who].name} is not climbing.")
    if not fight.encounter.round:
        while await _climb_for(fight, who, is_hurried=False):
            pass
    elif await take_maneuver(fight, who, "move"):
        await lose_fp(
            fight,
            who,
            0 if begun.seconds or _natural_climber(fight, who, begun.surface) else 1,
            "a hurried climb",
            "B349",
            exertion=True,
        )
        await _climb_for(fight, who, is_hurried=True)


async def _climb_for(fight: Fight, who: Id, is_hurried: bool) -> bool:
    """A second in a fight, or else the stretch up to the next roll. True if there is more to climb."""
    now = fight[who].status.one(Climb)
    if now is None or (not now.seconds % _BETWEEN_ROLLS and not await _roll_climbing(fight, who, now)):
        return False
    pace = _pace(fight, who, now.surface, is_hurried)
    needed = max(1, math.ceil((now.feet - now.done) / pace - 1e-6))
    seconds = 1 if is_hurried else min(needed, _BETWEEN_ROLLS - now.seconds % _BETWEEN_ROLLS)
    if not is_hurried:
        await spend_time(fight, seconds, (), doing=(fight[who], " climbs"))
    if not fight[who].status.one(Climb):
        return False
    if seconds < needed:
        fight.set_effect(who, now.__replace__(done=now.done + seconds * pace, seconds=now.seconds + seconds))
        fight.log_public(
            fight[who], f" has climbed {figure(now.done + seconds * pace)} of {figure(now.feet)} feet.", page="B349"
        )
        return True
    fight.end_effect(who, Climb)
    fight.log_public(fight[who], f" reaches the {'bottom' if now.down else 'top'}.", page="B349", tone="good")
    await _arrive(fight, who, now)
    return False


async def _arrive(fight: Fight, who: Id, climb: Climb) -> None:
    board, place = fight.encounter.board, fight[who].place
    if climb.goal and board and place and board.holds(climb.goal):
        await displace(fight, who, Place(climb.goal, place.facing), "move")


async def _roll_climbing(fight: Fight, who: Id, climb: Climb) -> bool:
    title = f"{fight[who].name} climbs: {climb.surface}"
    roll = await success_roll(fight, who, "climbing", lambda: climbing_target(fight, who, climb.surface), title, "B349")
    if roll and not roll.succeeded:
        await _slip(fight, who, is_roped=not roll.critical)
    return roll is None or roll.succeeded


async def _slip(fight: Fight, who: Id, is_roped: bool = True) -> None:
    now = fight[who].status.one(Climb)
    if now is None:
        return
    if is_roped and 0 < 3 * now.rope < now.height:
        done = max(0, now.done + 3 * now.rope * (1 if now.down else -1))
        fight.set_effect(who, now.__replace__(done=done, seconds=_BETWEEN_ROLLS))
        fight.log_public(fight[who], f" falls {now.rope} yards, and the rope holds.", page="B349", tone="warning")
        return
    fight.end_effect(who, Climb)
    fight.log_public(fight[who], " loses hold.", page="B349", tone="warning")
    if now.down:
        await _arrive(fight, who, now)
    if now.height >= 3:
        await take_fall(fight, who, round(now.height / 3, 1))


@command("Stop climbing", "{who} stops climbing", menu=MENU, offered=while_anyone_has(Climb))
async def stop_climbing(fight: Fight, who: Who) -> None:
    """Call a climb off, with no fall."""
    fight.end_effect(who, Climb)
    fight.log_public(fight[who], " stops climbing.", page="B349")


@HELD_FAST.hook(Climb)
def _no_leaving_a_climb(fight: Fight, who: Id) -> Iterator[Refusal]:
    if fight[who].status.one(Climb):
        yield Refusal(f"{fight[who].name} is in the middle of a climb.", "B349")


def _figures(fight: Fight, who: Id, values: Values) -> Iterator[str]:
    target = climbing_target(fight, who, values["surface"])
    paces = (_pace(fight, who, values["surface"], is_hurried) for is_hurried in (False, True))
    slow, fast = (duration_text(math.ceil(values["feet"] / pace - 1e-6)) for pace in paces)
    yield f"Roll against {target.total} to start, and every 5 minutes: {target}." if target else "No roll is needed."
    cost = "" if _natural_climber(fight, who, values["surface"]) else ", and 1 FP"
    yield f"It takes {slow}; in a fight {fast}{cost}."


async def _act(fight: Fight, who: Id, values: Values) -> None:
    await climb.run(fight, who, values["surface"], values["feet"])


_FIELDS = (pick_field("surface", "Surface", list(SURFACES)), number_field("feet", "Feet", 20, 1, HIGHEST_CLIMB))

RULES = (
    Feat("climbing", "B349", _FIELDS, _figures, "Climb", _act),
    FELL.hook(Climb).of(_slip),
    offer_while(Climb, climb_on.label, climb_on),
)
