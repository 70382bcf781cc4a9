"""The plainest questions that a rule asks: a roll against a score, a contest of ST, an amount, a fixed choice."""

from collections.abc import Callable, Sequence

from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Choice, Option, Roll
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.contests import Contest, Contestant, quick_contest
from tracker.gurps.core.rolls.success import Outcome, best_target, success_roll
from tracker.gurps.model.threats import Threat


async def roll_against(
    fight: Fight,
    who: Id,
    purpose: str,
    scores: Sequence[str],
    deed: str,
    page: str,
    *modifiers: Modifier,
    reactive: bool = True,
    only_if: Callable[[], object] = lambda: True,
    threats: Sequence[Threat] = (),
) -> Outcome | None:
    """Against the best of some attributes and skills. The card's title is the fighter's name and any `deed`."""

    def target() -> Tally | None:
        return best_target(fight, who, purpose, scores, modifiers, reactive, threats) if only_if() else None

    return await success_roll(fight, who, purpose, target, deed and f"{fight[who].name} {deed}", page)


async def contest_of_st(
    fight: Fight, purpose: str, page: str, who: Id, other: Id, *on_other: Modifier
) -> Contest | None:
    first = Contestant(who, lambda: best_target(fight, who, purpose, ["ST"]))
    second = Contestant(other, lambda: best_target(fight, other, purpose, ["ST"], on_other))
    return await quick_contest(fight, purpose, page, first, second)


def amount_card(who: Id | None, title: str, dice: Dice, page: str, purpose: str = "damage") -> Roll:
    return Roll(who=who, purpose=purpose, title=title, page=page, dice=dice, style="amount")


async def amount_roll(
    fight: Fight, who: Id | None, title: str, dice: Dice, page: str, purpose: str = "damage"
) -> tuple[int, bool] | None:
    """The total, no less than 0, and whether the program threw the dice. None if it was skipped."""
    answer = await fight.roll(lambda: amount_card(who, title, dice, page, purpose))
    return (max(0, answer[1].total or 0), answer[1].generated) if answer else None


async def choose_option(
    fight: Fight,
    who: Id | None,
    purpose: str,
    title: str,
    page: str,
    *options: Option,
    default: str = "",
    automatic: bool = True,
    only_if: Callable[[], object] = lambda: True,
) -> str | None:
    """The default is the first option, unless one is named. None if the question ceases to apply."""
    default = default or options[0].key
    card = Choice(
        who=who, purpose=purpose, title=title, page=page, options=options, default=default, automatic=automatic
    )
    return await fight.choose(lambda: card if only_if() else None)
