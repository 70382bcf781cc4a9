"""Quick and Regular Contests (B348-349)."""

from functools import partial

from msgspec import Struct

from tracker.engine.encounter import Id
from tracker.engine.modifiers import Tally
from tracker.engine.questions import Roll
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.success import Outcome, Target, margin_of, settle, success_card, success_roll
from tracker.gurps.model.ids import ModifierId


class Contestant(Struct, frozen=True):
    who: Id
    target: Target


class Contest(Struct, frozen=True):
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
    return Contest(*[outcome.__replace__(margin=await margin_of(fight, outcome)) for outcome in outcomes])


async def regular_contest_round(
    fight: Fight, purpose: str, page: str, first: Contestant, second: Contestant
) -> Id | None:
    """One round: the winner, if just one of them succeeds."""
    winners = [each.who for each in await regular_contest_rolls(fight, purpose, page, first, second) if each.succeeded]
    return winners[0] if len(winners) == 1 else None


async def regular_contest_rolls(
    fight: Fight, purpose: str, page: str, first: Contestant, second: Contestant
) -> list[Outcome]:
    """Both roll, with extreme scores brought into range. Nothing, if either roll was skipped."""

    def rescaled(own: Contestant, other: Contestant) -> Tally | None:
        mine, theirs = own.target(), other.target()
        if mine is None or theirs is None:
            return None
        return mine.becoming(_in_range(mine.total, theirs.total), "Extreme scores", "B349")

    return await _roll_both(
        fight,
        purpose,
        page,
        Contestant(first.who, partial(rescaled, first, second)),
        Contestant(second.who, partial(rescaled, second, first)),
    )


def _in_range(score: int, other: int) -> int:
    low, high = sorted((score, other))
    if low > 20:
        return score * 10 // low
    return score + 10 - low if high <= 6 or low >= 14 else score


async def resisted(fight: Fight, attack: Outcome, subject: Id, target: Target, page: str = "B348") -> bool | None:
    """Whether the subject resists a roll that has been made: a failed one does nothing, and ties resist (B348)."""
    if not attack.succeeded:
        return True
    roll = await success_roll(fight, subject, "resistance", target, f"{fight[subject].name} resists", page)
    return None if roll is None else await margin_of(fight, roll) >= await margin_of(fight, attack)


def rule_of_16(attack: Tally, resistance: Tally) -> Tally:
    """A supernatural attack on a living mind or body rolls against 16 at most, or the resistance if higher (B349)."""
    return attack.becoming(min(attack.total, max(16, resistance.total)), "Rule of 16", "B349", ModifierId.RULE_OF_16)
