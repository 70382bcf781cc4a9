"""Rolled initiative (Initiative Checks)."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Many
from tracker.engine.questions import Roll
from tracker.engine.roster import sort_order, take_rank
from tracker.scifi20.core.checks import open_roll, total_of
from tracker.scifi20.core.fight import JOINED, Fight

PAGE = "Initiative"
_MOST_ROLL_OFFS = 5
_NO_BONUS = Tally.of(Modifier("roll-off", 0))


def set_count(fight: Fight, who: Id, count: tuple[int, ...]) -> None:
    fight.update_status(who, lambda status: status.__replace__(initiative=count))


def _modifier(fight: Fight, who: Id) -> Tally:
    return fight.kind_of(who).initiative(fight, who) or _NO_BONUS


def has_own_turn(fight: Fight, who: Id) -> bool:
    return fight.leader(who) == who and fight.kind_of(who).initiative(fight, who) is not None


async def _totals(
    fight: Fight, title: str, ids: Sequence[Id], card: Callable[[Id], Roll]
) -> list[tuple[Id, int, bool]]:
    """Whose each is, and whether the program threw it."""
    results = await fight.roll_together(title, [partial(card, who) for who in ids])
    return [
        (who, total_of(fight, *(result or (card(who), None))), bool(result and result[1].generated))
        for who, result in zip(ids, results, strict=True)
    ]


async def roll_initiative(fight: Fight, ids: Sequence[Id]) -> None:
    _deal_to_copies(fight, await _roll_counts(fight, ids))


async def _roll_counts(fight: Fight, ids: Sequence[Id]) -> list[Id]:
    """Highest first; ties go by the modifier, then by a roll-off among those who rolled together.

    Returns those for whom the program rolled.
    """

    def card(who: Id) -> Roll:
        return open_roll(who, "initiative", f"{fight[who].name}: initiative", PAGE, _modifier(fight, who))

    def roll_off(who: Id) -> Roll:
        dice = Dice(1, sides=fight.kind_of(who).tie_die)
        return open_roll(who, "tie", f"{fight[who].name}: tied initiative", PAGE, _NO_BONUS, dice)

    def count(who: Id) -> tuple[int, ...]:
        return fight[who].status.initiative

    totals = await _totals(fight, "Roll initiative", ids, card)
    for who, total, _ in totals:
        set_count(fight, who, (total, fight.kind_of(who).tie_breaker(fight, who)))
    for _ in range(_MOST_ROLL_OFFS):
        groups = [list(group) for _, group in groupby(sorted(ids, key=count), key=count)]
        tied = sorted(who for group in groups if len(group) > 1 for who in group)
        if not tied:
            break
        for who, total, _ in await _totals(fight, "Settle tied initiative", tied, roll_off):
            set_count(fight, who, (*count(who), total))
    return [who for who, _, is_thrown in totals if is_thrown]


def _deal_to_copies(fight: Fight, thrown: Sequence[Id]) -> None:
    """So that copies act in the order of their numbers. A roll that was called for one of them stays its own."""
    alike: dict[tuple[str, int], list[Id]] = {}
    for who in sorted(thrown):
        if fight[who].group:
            alike.setdefault((fight[who].group, _modifier(fight, who).total), []).append(who)
    for copies in alike.values():
        counts = [fight[who].status.initiative for who in copies]
        if counts != (best_first := sorted(counts, reverse=True)):
            for who, count in zip(copies, best_first, strict=True):
                set_count(fight, who, count)
            dealt = ", ".join(f"{fight[who].name} {fight[who].status.initiative[0]}" for who in copies)
            fight.log_gm(f"Copies take their rolls in the order of their numbers: {dealt}.", PAGE)


def unrolled(fight: Fight) -> list[Id]:
    return [
        each.id for each in fight.encounter.present() if not each.status.initiative and has_own_turn(fight, each.id)
    ]


async def open_the_order(fight: Fight) -> None:
    await roll_initiative(fight, unrolled(fight))
    await sort_order.run(fight)


def take_place(fight: Fight, *ids: Id) -> None:
    """Put combatants where their counts belong, with all who act on their turns."""
    moving = set(ids)
    take_rank(fight, *(each for each in fight.encounter.order if each in moving or fight.leader(each) in moving))


@JOINED.hook()
async def _join_late(fight: Fight, who: Id) -> None:
    """The first of several newcomers brings on the rolls of all, so that the order is gone through only once."""
    if fight.encounter.round and not fight[who].status.initiative and has_own_turn(fight, who):
        newcomers = unrolled(fight)
        _deal_to_copies(fight, [who for each in newcomers for who in await _roll_counts(fight, [each])])
        take_place(fight, *newcomers)


@command("Set initiative", "initiative {who} {count}", "{who} has|have initiative {count}", menu="Combatant/Role")
async def set_initiative(fight: Fight, who: Many, count: int) -> None:
    """Give an initiative total as it was called out. Whoever has one does not roll when the fight starts."""
    for each in who:
        if not has_own_turn(fight, each):
            raise BadInput(f"{fight[each].name} has no turn of their own.")
        set_count(fight, each, (count, fight.kind_of(each).tie_breaker(fight, each)))
        fight.log_gm(f"{fight[each].name}: initiative {count}.", PAGE)
    take_place(fight, *who)
