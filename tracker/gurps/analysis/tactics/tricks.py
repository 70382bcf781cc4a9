"""The best location, Deceptive Attack and Rapid Strike for a known roll against a known defense."""

from typing import NamedTuple

from tracker.gurps.analysis.odds.prospects import success_chance
from tracker.gurps.analysis.worth.matchups import Matchup, Spot
from tracker.gurps.analysis.worth.wounds import State

_NEAR_MISS = frozenset({"vitals", "skull", "eye", "face", "neck", "groin"})
"""A miss by 1 at these hits the torso (B552)."""
_FOR_THE_TROUBLE = 0.97
"""A trick must gain something to be worth a longer line in the log."""


class Trick(NamedTuple):
    share: float
    """Of the foe, over all the turn's attacks."""
    chance: float
    spot: Spot
    deceptive: int = 0
    is_rapid: bool = False


def tricks(
    matchup: Matchup,
    spots: tuple[Spot, ...],
    skill: int,
    defense: int | None,
    state: State,
    attacks: int = 1,
    may_split: bool = False,
) -> list[Trick]:
    """The best at each of these spots, best first. Each further attack meets a defense that is 1 lower."""
    key = (
        spots if len(spots) < len(matchup.__dict__.get("spots", ())) else len(spots),
        skill,
        defense,
        state,
        attacks,
        may_split,
    )
    if key not in matchup.memo:
        splits = (False, True) if may_split and skill + matchup.rapid_strike >= 8 else (False,)
        best = (max(_trick(matchup, spot, skill, defense, state, attacks, each) for each in splits) for spot in spots)
        matchup.memo[key] = sorted((each[1] for each in best), key=lambda each: -each.share)
    found = matchup.memo[key]
    assert isinstance(found, list)
    return found


def _trick(
    matchup: Matchup, spot: Spot, skill: int, defense: int | None, state: State, attacks: int, is_rapid: bool
) -> tuple[tuple[float, bool], Trick]:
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
    share *= _FOR_THE_TROUBLE ** (is_rapid + (spot is not matchup.torso))
    return (share, is_rapid), Trick(share, chance, spot, level, is_rapid)
