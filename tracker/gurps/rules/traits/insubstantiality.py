"""Bodies that pass through things: Insubstantiality, Permeation and Infiltration (B62, B75)."""

from collections.abc import Iterator
from functools import lru_cache

from tracker.board.layout import Board
from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.stages import Usual
from tracker.gurps.core.attack.plan import ATTACK_NOTES, Attack, Strike, weapons_of
from tracker.gurps.core.defense.sequence import DEFEND
from tracker.gurps.core.fight import BODY_CHANGED, Fight
from tracker.gurps.core.injury.harm import Blow, Harm, location_of
from tracker.gurps.core.injury.wounds import SUFFER, BlowPhase
from tracker.gurps.rules.positions.stages import FIGURES, GROUND
from tracker.gurps.rules.traits.banes import is_bane, likely_blow
from tracker.gurps.rules.unarmed.holds import end_grip, grips_on, held_by

_MATERIAL = ("cr", "cut", "imp", "pi")


def is_insubstantial(fight: Fight, who: Id | None) -> bool:
    return who is not None and fight.features(who).has("insubstantial")


def passes_through(fight: Fight, blow: Blow) -> bool:
    """Between the solid and the insubstantial go only the mind, spells that throw nothing, and what is made for it."""
    who, is_ghost = blow.attacker, is_insubstantial(fight, blow.victim)
    if is_ghost == is_insubstantial(fight, who) or "follow-up" in blow.tags or is_bane(fight, blow, "insubstantial"):
        return False
    weapons = [] if who is None else [each for each in weapons_of(fight, who) if each.name == blow.source]
    uses = [mode.use for weapon in weapons for mode in weapon.modes]
    if any(use.affects_insubstantial if is_ghost else use.affects_substantial for use in uses):
        return False
    if who is not None and not is_ghost and fight.features(who).has("affects substantial"):
        return False
    if who is not None and is_ghost and fight.features(who).has("affects spirits"):
        return False
    is_held = any(not weapon.limb and "spell" not in weapon.tags for weapon in weapons)
    is_spell = "magic" in blow.threats and not is_held and blow.threats.isdisjoint(_MATERIAL)
    return not (is_spell or blow.threats & {"mental", "psionics"} or any(use.malediction for use in uses))


def _log_passing(fight: Fight, victim: Id) -> None:
    fight.log_public("It passes through ", fight[victim], ".", page="B62", tone="warning")


@ATTACK_NOTES.hook("insubstantial")
def _warning(fight: Fight, attack: Attack) -> Iterator[str]:
    if passes_through(fight, likely_blow(fight, attack)):
        ghost = attack.target if is_insubstantial(fight, attack.target) else attack.who
        yield f"{fight[ghost].name} is insubstantial, so this will pass through (B62)."


@DEFEND.hook("insubstantial", phase=Phase.FIRST)
async def _needs_no_defense(fight: Fight, strike: Strike, usual: Usual[Strike, Strike]) -> Strike:
    if not passes_through(fight, likely_blow(fight, strike.attack)):
        return await usual(strike)
    _log_passing(fight, strike.attack.target)
    return strike.__replace__(hits=0)


@SUFFER.hook("insubstantial", phase=BlowPhase.SIMPLIFY)
async def _does_no_harm(fight: Fight, blow: Blow, usual: Usual[Blow, Harm]) -> Harm:
    """Blasts, fires and falls come with no attack roll."""
    if not passes_through(fight, blow):
        return await usual(blow)
    _log_passing(fight, blow.victim)
    return Harm(location_of(fight, blow))


@BODY_CHANGED.hook("insubstantial")
async def _slips_from_holds(fight: Fight, who: Id) -> None:
    if not is_insubstantial(fight, who):
        return
    holds = [(grip.holder, who) for grip in grips_on(fight, who)] + [(who, each) for each, _ in held_by(fight, who)]
    for holder, victim in holds:
        is_kept = not is_insubstantial(fight, victim) and fight.features(holder).has("affects substantial")
        if is_insubstantial(fight, holder) != is_insubstantial(fight, victim) and not is_kept:
            await end_grip(fight, holder, victim, fight[holder], "'s hold closes on nothing.", page="B62")


@FIGURES.hook("insubstantial")
def _of_the_same_stuff(fight: Fight, who: Id, figures: list[Id]) -> list[Id]:
    return [other for other in figures if is_insubstantial(fight, other) == is_insubstantial(fight, who)]


@GROUND.hook(("insubstantial", "permeation", "infiltration"))
def _ground(fight: Fight, who: Id, board: Board) -> Board:
    features = fight.features(who)
    for way in ("insubstantial", "permeation", "infiltration"):
        if features.has(way):
            return _opened(board, way)
    return board


@lru_cache(maxsize=4)
def _opened(board: Board, way: str) -> Board:
    """Nothing passes a conjured wall, and Permeation passes no door or window."""
    kinds = {"insubstantial": ("wall", "window", "door"), "permeation": ("wall",), "infiltration": ("door",)}[way]
    walls = tuple(wall for wall in board.walls if wall.conjured or wall.kind not in kinds)
    patches = (
        each for each in board.patches if way == "infiltration" or (way == "permeation" and not each.terrain.solid)
    )
    return board.__replace__(walls=walls, patches=tuple(patches))
