"""The best location, Deceptive Attack and Rapid Strike for a known roll against a known defense."""

from operator import itemgetter
from typing import NamedTuple

from tracker.gurps.analysis.odds.prospects import success_chance
from tracker.gurps.analysis.worth.matchups import Matchup, Spot
from tracker.gurps.analysis.worth.wounds import State

_NEAR_MISS = frozenset({"vitals", "skull", "eye", "face", "neck", "groin"})
"""A miss by 1 at these hits the torso (B552)."""
_FOR_THE_TROUBLE = 0.97
"""A trick must gain something to be worth a longer line in the log."""
_LEAST_IN_A_RAPID_STRIKE = 8
_A_SCRATCH, _LEAST_ROLL = 0.1, 3
_A_POINT_TO_SPARE, _MOST_TO_SPARE = 0.05, 6
"""What each point of skill that could go into a called shot is guessed to add."""
_LEAST_AT_A_SPOT, _THE_ONLY_WAY = 8, 10
"""A roll under this, or 1 more for a shot, is tried only where a hit does so many times what one on the torso does."""


class Opening(NamedTuple):
    """An attack as the fight stands, before any trick."""

    skill: int
    defense: int | None
    state: State
    closed: frozenset[str] = frozenset()
    """The kinds of location that cannot be struck, or are not worth it."""


class Trick(NamedTuple):
    share: float
    """Of the foe, over all the turn's attacks."""
    chance: float
    spot: Spot
    deceptive: int = 0
    is_rapid: bool = False


def best_trick(matchup: Matchup, opening: Opening, bonus: int = 0, more_attacks: int = 0) -> Trick:
    key = opening, bonus, more_attacks
    found: Trick | None = matchup.memo.get(key)
    if found is None:
        raised = opening._replace(skill=opening.skill + bonus)
        found = matchup.memo[key] = _best(matchup, raised, more_attacks)
    return found


def rough_share(matchup: Matchup, opening: Opening, bonus: int = 0) -> float:
    """What the best trick may remove. The locations take long to work out, and wait unless armor is in the way."""
    key = opening, bonus
    found: float | None = matchup.memo.get(key)
    if found is None:
        torso, skill = matchup.torso, opening.skill + bonus
        if torso.wounds.share(opening.state) < _A_SCRATCH:
            found = best_trick(matchup, opening, bonus).share
        else:
            to_spare = min(_MOST_TO_SPARE, max(0, skill - _LEAST_AT_A_SPOT - 1))
            plain = _trick(matchup, torso, opening._replace(skill=skill), matchup.attacks, is_rapid=False).share
            found = min(1, plain * (1 + _A_POINT_TO_SPARE * to_spare * (1 + matchup.is_pinpoint)))
        matchup.memo[key] = found
    return found


def _best(matchup: Matchup, opening: Opening, more_attacks: int) -> Trick:
    found: Trick | None = matchup.memo.get((opening, 0, more_attacks))
    if found is None:
        found = matchup.memo[opening, 0, more_attacks] = max(tricks(matchup, opening, more_attacks), key=itemgetter(0))
    return found


def tricks(matchup: Matchup, opening: Opening, more_attacks: int = 0, long_shots: bool = False) -> list[Trick]:
    """One for each location that is worth a try, with and without a Rapid Strike."""
    way, attacks = matchup.way, matchup.attacks + more_attacks
    may_split = way.can_repeat and not more_attacks
    splits = (
        (False, True) if may_split and opening.skill + matchup.rapid_strike >= _LEAST_IN_A_RAPID_STRIKE else (False,)
    )
    least = _LEAST_ROLL if long_shots else _LEAST_AT_A_SPOT + bool(way.mode.ranged)
    plain = matchup.torso.wounds.share(opening.state)
    worst = (_LEAST_ROLL if plain < _A_SCRATCH else least) - opening.skill
    spots = matchup.spots(worst) if worst <= 0 else [matchup.torso]
    return [
        _trick(matchup, spot, opening, attacks, is_rapid)
        for is_rapid in splits
        for spot in spots
        if spot is matchup.torso
        or (
            spot.location.kind not in opening.closed
            and (
                opening.skill + spot.penalty + (is_rapid and matchup.rapid_strike) >= least
                or spot.wounds.share(opening.state) > _THE_ONLY_WAY * plain
            )
        )
    ]


def _trick(matchup: Matchup, spot: Spot, opening: Opening, attacks: int, is_rapid: bool) -> Trick:
    """Each further attack is taken to meet a defense that is 1 lower."""
    skill, defense, state, _ = opening
    skill += spot.penalty + (matchup.rapid_strike if is_rapid else 0)
    each_hit = spot.wounds.share(state)
    share, chance, level = matchup.expected(skill, defense, each_hit)
    if spot.location.kind in _NEAR_MISS and chance:
        left = skill - 2 * level
        near = (success_chance(left + 1) - success_chance(left)) * chance / success_chance(left)
        share += near * matchup.torso.wounds.share(state)
    if later := attacks - 1 + is_rapid:
        again = matchup.expected(skill, None if defense is None else defense - 1, each_hit)[0]
        share = 1 - (1 - share) * (1 - again) ** later
    return Trick(share * _FOR_THE_TROUBLE ** (is_rapid + (spot is not matchup.torso)), chance, spot, level, is_rapid)
