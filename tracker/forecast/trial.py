"""One run of a fight, from its present state to its end."""

from collections import Counter
from itertools import groupby
from random import Random
from typing import NamedTuple

from tracker.engine.answerers import by_default
from tracker.engine.controller import Controller
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import AnyFight
from tracker.engine.log_events import Wounded
from tracker.engine.roster import end_turn
from tracker.engine.system import RuleSystem
from tracker.engine.tactics import Tactics, sides_standing

MOST_ROUNDS = 200
QUIET_ROUNDS = 40
"""So many rounds in which nobody is hurt make a stalemate."""

Cause = tuple[str | None, str | None, str]
"""An attacker's name and side, if there is one, and the weapon or hazard."""


class Trial(NamedTuple):
    winner: str | None
    """None for a draw."""
    rounds: int
    turns: int
    fates: tuple[tuple[Id, str], ...]
    damage: dict[Cause, int]


def tactics_for(system: RuleSystem, encounter: AnyEncounter) -> Tactics:
    """Raises BadInput if there is nothing to forecast."""
    fight, tactics = system.fight(encounter), system.tactics
    if tactics is None:
        raise BadInput(f"{system.name} fights cannot be forecast.")
    if len(sides_standing(tactics, fight)) < 2:
        raise BadInput("A forecast needs two sides that can still fight. Set each combatant's side first.")
    return tactics


def play_trial(
    system: RuleSystem, tactics: Tactics, encounter: AnyEncounter, seed: int, number: int, keeps_log: bool = False
) -> tuple[Trial, Controller]:
    """The same seed and number always give the same run. With the log, it keeps the history, a turn to a step."""
    random = Random(f"{seed}/{number}")
    start = _with_ties_redrawn(system, encounter.__replace__(seed=random.getrandbits(48)))
    controller = Controller(system, start, answerer=by_default, random=random)
    fight, turns = controller.fight, 0
    fight.is_watched, fight.keeps_log = False, keeps_log
    do = controller.do if keeps_log else controller.simulate
    quiet_since = round_seen = start.round
    harm = tactics.harm(fight)
    while len(sides := sides_standing(tactics, fight)) > 1:
        now = fight.encounter
        if now.round != round_seen:
            round_seen, before, harm = now.round, harm, tactics.harm(fight)
            quiet_since = quiet_since if harm == before else now.round
        if now.round - start.round >= MOST_ROUNDS or now.round - quiet_since >= QUIET_ROUNDS:
            break
        do(end_turn() if now.active is None else tactics.play_turn(now.active))
        if fight.encounter is now:
            do(end_turn())
        turns += 1
    fight.is_watched = fight.keeps_log = True
    fates = tuple((who, fate) for who in start.order for fate in tactics.fates(fight, who))
    winner = next(iter(sides)) if len(sides) == 1 else None
    return Trial(winner, fight.encounter.round - max(1, start.round) + 1, turns, fates, _damage(fight)), controller


def _damage(fight: AnyFight) -> dict[Cause, int]:
    done = Counter[Cause]()
    for entry in fight.log:
        if isinstance(wound := entry.event, Wounded):
            by = None if wound.by is None else fight[wound.by]
            name = (by.name if by.player else by.group or by.name) if by else None
            done[name, by.side if by else None, wound.source] += max(wound.injury, wound.stamina)
    return dict(done)


def _with_ties_redrawn(system: RuleSystem, encounter: AnyEncounter) -> AnyEncounter:
    """A rank ends in its draw. The tie that the active combatant is in stays, lest someone lose a turn."""
    fight, order = system.fight(encounter), list[Id]()
    for _, group in groupby(encounter.order, key=lambda who: fight.rank(who)[:-1]):
        tied = list(group)
        order += tied if encounter.active in tied else sorted(tied, key=fight.rank, reverse=True)
    return encounter.__replace__(order=tuple(order))
