"""Quick and Regular Contests (B348-349)."""

from functools import partial
from typing import NamedTuple

from tracker.engine.encounter import Id
from tracker.engine.modifiers import Tally
from tracker.engine.questions import Roll
from tracker.gurps.fight import Fight
from tracker.gurps.rolls.success import Outcome, Target, margin_of, settle, success_card


class Contestant(NamedTuple):
    who: Id
    target: Target


class Contest(NamedTuple):
    """Both outcomes have their margins."""

    first: Outcome
    second: Outcome

    @property
    def victory(self) -> int:
        """The first contestant's margin of victory: 0 on a tie, negative on a loss."""
        return (self.first.margin or 0) - (self.second.margin or 0)


async def _roll_both(fight: Fight, purpose: str, page: str, first: Contestant, second: Contestant) -> list[Outcome]:
    def card(contestant: Contestant) -> Roll | None:
        return success_card(fight, contestant.who, purpose, contestant.target(), page=page)

    title = f"{purpose.capitalize()}: {fight[first.who].name} against {fight[second.who].name}"
    answers = await fight.roll_together(title, [partial(card, first), partial(card, second)])
    return [await settle(fight, *answer) for answer in answers if answer] if all(answers) else []


async def quick_contest(fight: Fight, purpose: str, page: str, first: Contestant, second: Contestant) -> Contest | None:
    """Both roll on one card, and the margins are compared. None if either roll was skipped."""
    outcomes = await _roll_both(fight, purpose, page, first, second)
    if not outcomes:
        return None
    return Contest(*[outcome._replace(margin=await margin_of(fight, outcome)) for outcome in outcomes])


async def regular_contest_round(
    fight: Fight, purpose: str, page: str, first: Contestant, second: Contestant
) -> Id | None:
    """One round, with extreme scores brought into range. The winner, if just one of them succeeds."""

    def rescaled(own: Contestant, other: Contestant) -> Tally | None:
        mine, theirs = own.target(), other.target()
        if mine is None or theirs is None:
            return None
        return mine.becoming(_in_range(mine.total, theirs.total), "Extreme scores", "B349")

    outcomes = await _roll_both(
        fight,
        purpose,
        page,
        Contestant(first.who, partial(rescaled, first, second)),
        Contestant(second.who, partial(rescaled, second, first)),
    )
    winners = [outcome.who for outcome in outcomes if outcome.succeeded]
    return winners[0] if len(winners) == 1 else None


def _in_range(score: int, other: int) -> int:
    low, high = sorted((score, other))
    if low > 20:
        return score * 10 // low
    return score + 10 - low if high <= 6 or low >= 14 else score
