"""The one scorer: all that a fighter might do with its turn, best first. The rules say which of it is legal."""

from collections.abc import Iterable, Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count, islice

from tracker.engine.attempts import is_allowed
from tracker.engine.encounter import Id
from tracker.engine.roster import end_turn
from tracker.engine.stepwise import Stepwise
from tracker.engine.tactics import Suggestion
from tracker.engine.token_figures import weapon_glyph
from tracker.gurps.analysis.tactics.duties import duties, getting_clear, getting_up, letting_go
from tracker.gurps.analysis.tactics.footwork import Footwork
from tracker.gurps.analysis.tactics.holds import hold_ideas
from tracker.gurps.analysis.tactics.ideas import URGENT, Idea, Lead
from tracker.gurps.analysis.tactics.moves import perform
from tracker.gurps.analysis.tactics.outlook import Outlook
from tracker.gurps.analysis.tactics.powers import power_ideas
from tracker.gurps.analysis.tactics.spells import Caster
from tracker.gurps.analysis.tactics.weapons import weapon_ideas
from tracker.gurps.analysis.worth.arsenal import has_abilities
from tracker.gurps.core.arms import gear_of, state_of
from tracker.gurps.core.capabilities import why_not_act
from tracker.gurps.core.exchange.sequence import attack
from tracker.gurps.core.fight import EQUIPPED, Fight
from tracker.gurps.core.turn.maneuvers import declare, maneuvers_left
from tracker.gurps.model.features import Action
from tracker.gurps.rules.magic.missiles import Missile
from tracker.gurps.rules.maneuvers.postures import change_posture
from tracker.gurps.rules.maneuvers.wait import wait
from tracker.gurps.rules.special_attacks.binding import Bound
from tracker.gurps.rules.unarmed.holds import Grip

MOST_RANKED = 6
_MOST_TRIED, _MOST_APPROACHES = 24, 2
_PASSIVE = ("all-out defense", "wait", "do nothing")
"""Once one of these is chosen, the turn is settled, though the rules still let the GM pick another."""
_HOLDS = frozenset({Bound, Grip})
_ALWAYS_SHOWN = 3
"""The fighter's best spell or power is among so many of the offers, however its blows compare."""
_MOST_SAVED = 0.15
"""The share of a fighter that All-Out Defense may be hoped to save."""


def best_first(found: Iterable[Idea | Lead]) -> Iterator[Idea]:
    return filter(None, _weighing(found, pausing=False))


def _weighing(found: Iterable[Idea | Lead], pausing: bool = True) -> Iterator[Idea | None]:
    """A lead is followed only once nothing that is known scores more than it may. None is a chance to pause."""
    heap: list[tuple[float, int, Idea | Lead]] = []
    order = count()
    while True:
        for each in found:
            if each.score > 0:
                heappush(heap, (-each.score, next(order), each))
            if pausing:
                yield None
        if not heap:
            return
        best = heappop(heap)[2]
        if isinstance(best, Lead):
            found = best.follow()
        else:
            found = ()
            yield best


def ideas_for(
    fight: Fight, who: Id, only: Id | None = None, is_cunning: bool = True, is_exact: bool = False
) -> Iterator[Idea]:
    outlook = Outlook(fight, who, only, is_cunning, is_exact)
    ideas = best_first(_all_ideas(outlook) if outlook.foes else ())
    for idea in ideas:
        following = next(ideas, None) if idea.kind == "staying" else None
        if not (following and following.kind == "approach"):
            yield idea
        if following:
            yield following


def _all_ideas(outlook: Outlook) -> Iterator[Idea | Lead]:
    fight, me, feet = outlook.fight, outlook.me, Footwork(outlook)
    fighter = me.fighter
    yield from weapon_ideas(feet)
    if fighter.sheet.spells:
        yield from Caster(feet).ideas()
    if fight.features(me.id).all(Action) or (fighter.sheet.gear and fight.has_owner(EQUIPPED)):
        yield from power_ideas(outlook)
    if fight.has_any(_HOLDS):
        yield from hold_ideas(outlook)
    if outlook.is_cunning and fighter.status.posture != "standing":
        yield from _posture(feet)
    if outlook.is_cunning and not outlook.is_ordered:
        if me.shoots:
            yield from feet.shelter(me.worth)
        yield Lead(_MOST_SAVED * me.worth, partial(_defending, outlook))


def _posture(feet: Footwork) -> Iterator[Idea]:
    """One who kneels by a fallen weapon picks it up first."""
    me, posture = feet.outlook.me, feet.outlook.me.fighter.status.posture
    if posture == "kneeling" or (posture == "crouching" and not (feet.stays_low or me.fighter.status.turn.moved)):
        states = (state_of(me.fighter, each) for each in gear_of(me.fighter) if not each.db)
        near = (
            each for each in states if each.dropped and not (each.lies and me.hex and me.hex.distance(each.lies) > 1)
        )
        is_busy = posture == "kneeling" and not me.is_armed and any(near)
        order = change_posture(me.id, "standing")
        yield Idea(1e-4 if is_busy else URGENT, "Stand up", "to fight at full skill", order, is_free=True)


def _defending(outlook: Outlook) -> Iterator[Idea]:
    """Nobody wins by it, so only while shock passes or friends fight on, and never twice running."""
    me = outlook.me
    has_a_point = me.fighter.status.turn.shock or outlook.friends
    if has_a_point and me.fighter.status.last_turn.maneuver != "all-out defense" and outlook.is_pressed:
        saved = outlook.danger(me.place) - outlook.danger(me.place, 2)
        reason = "until the shock passes" if me.fighter.status.turn.shock else "hard pressed"
        order = declare(me.id, "all-out defense double")
        yield Idea(saved, "Double Defense", reason, order, figure=("2", "defenses against each attack"))


def ways_back(fight: Fight, who: Id) -> Iterator[Idea]:
    """After a blow with the longer reach, the step that is left may put the fighter beyond an answer."""
    outlook = Outlook(fight, who)
    return best_first(Footwork(outlook, after_acting=True).backing_off() if outlook.foes else ())


def ranking(fight: Fight, who: Id) -> Stepwise[list[Suggestion]]:
    """For the turn card: the best few that the rules allow, as cunning tactics see them."""
    if refusal := why_not_act(fight, who):
        return [Suggestion("Do nothing", end_turn(), refusal.reason.rstrip("."), score=URGENT, urgent=True)]
    if fight.turn(who).maneuver in _PASSIVE and not maneuvers_left(fight, who):
        return []
    best = yield from _allowed(fight, who, _with_fallbacks(fight, who), MOST_RANKED)
    best = yield from _with_an_ability(fight, who, sorted(best, key=lambda each: -each.score))
    prepared = next((each for each in best if each.kind == "prepared"), None)
    found = [_suggestion(each, each is prepared) for each in best]
    if not prepared and (missile := fight[who].status.one(Missile)):
        order = attack(who, weapon=missile.figures.spell)
        found.append(Suggestion(f"Throw {missile.figures.spell}", order, "pick the target", score=URGENT, urgent=True))
    return sorted(found, key=lambda each: (not each.urgent, each.urgent and each.is_free, -each.score))


def _gist(idea: Idea) -> str:
    """The same for two that differ only in the hex that they are done from, which are shown once."""
    command = idea.command
    return repr(command.arguments.get("then") or command)


def _allowed(fight: Fight, who: Id, ideas: Iterable[Idea | None], most: int) -> Stepwise[list[Idea]]:
    found: dict[str, Idea] = {}
    tried, approaches = count(1), 0 if fight.turn(who).moved else _MOST_APPROACHES
    for idea in ideas:
        yield
        if idea and _gist(idea) not in found and (approaches or idea.kind != "approach"):
            trial = fight.scratch()
            trial.is_watched = trial.keeps_log = False
            if is_allowed(trial, perform(trial, idea.command)):
                found[_gist(idea)], approaches = idea, approaches - (idea.kind == "approach")
            if len(found) == most or next(tried) == _MOST_TRIED:
                break
    return list(found.values())


def _with_an_ability(fight: Fight, who: Id, best: list[Idea]) -> Stepwise[list[Idea]]:
    if len(best) <= _ALWAYS_SHOWN or any(each.is_ability for each in best[:_ALWAYS_SHOWN]):
        return best
    abilities = [each for each in best if each.is_ability]
    is_crowded_out = not abilities and len(best) == MOST_RANKED and has_abilities(fight[who].sheet)
    if is_crowded_out and (outlook := Outlook(fight, who, is_cunning=False, is_exact=True)).foes:
        ideas = (each for each in _weighing(_all_ideas(outlook)) if not each or each.is_ability)
        abilities = yield from _allowed(fight, who, ideas, 1)
    if abilities:
        best = [each for each in best if _gist(each) != _gist(abilities[0])][: MOST_RANKED - 1]
        best.insert(_ALWAYS_SHOWN - 1, abilities[0].__replace__(score=best[_ALWAYS_SHOWN - 1].score))
    return best


def _suggestion(idea: Idea, is_under_way: bool) -> Suggestion:
    is_urgent, glyph = is_under_way or idea.score >= URGENT, idea.weapon and weapon_glyph(idea.weapon, "")
    told = idea.label, idea.command, idea.reason, idea.chance, idea.score
    return Suggestion(*told, is_urgent, *idea.figure, idea.is_free, glyph)


def _with_fallbacks(fight: Fight, who: Id) -> Iterator[Idea | None]:
    yield from duties(fight, who)
    yield from letting_go(fight, who)
    yield from islice(getting_clear(fight, who), 1)
    yield from getting_up(fight, who)
    outlook = Outlook(fight, who, is_exact=True)
    yield from _weighing(_all_ideas(outlook) if outlook.foes else ())
    order = declare(who, "all-out defense dodge")
    yield Idea(0, "All-Out Defense", "until the next turn", order, figure=("+2", "to Dodge"))
    yield Idea(0, "Wait", "to strike whoever comes", wait(who))
