"""Exact chances for d20 rolls and for damage that loses its lowest dice."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import comb, inf, prod
from operator import le, lt

from tracker.engine.chances import is_countable, percent
from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Tally
from tracker.engine.questions import Batch, Question, Roll, roll_in
from tracker.engine.views import Figure, Odds
from tracker.scifi20.core.checks import AVERAGE, Contest, Percent, Prospect, Stakes, face_of
from tracker.scifi20.core.damage import Impact
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.views import ODDS
from tracker.scifi20.model.blows import Damage, effective_ar

Spread = dict[int, float]
"""Each amount, with its chance."""

_MOST_DICE = 30
_D20 = range(1, 21)


def chance_to_reach(bonus: int, dc: int, natural: bool = False) -> float:
    faces = 21 - (dc - bonus)
    return (min(19, max(1, faces)) if natural else min(20, max(0, faces))) / 20


def hit_and_critical(bonus: Tally, ac: Tally, miss_chance: int, threat: int) -> tuple[float, float]:
    """The chances of any hit and of a critical one, for a weapon that threatens from that face up."""
    reach, seen = chance_to_reach(bonus.total, ac.total, natural=True), 1 - miss_chance / 100
    return reach * seen, min(reach, (21 - threat) / 20) * seen * reach


def chance_to_win(bonus: int, resistance: int, must_beat: bool = False) -> float:
    wins, ties = _win_and_tie([(bonus, _D20), (resistance, _D20)], must_beat)
    return wins / (1 - ties)


@lru_cache(maxsize=512)
def _best(count: int, sides: int, kept: int) -> Spread:
    """The sum of the highest dice, found by dealing out the faces from the top down."""
    ways: dict[int, int] = defaultdict(int)
    partial = {(0, 0): 1}
    for face in range(sides, 0, -1):
        after: dict[tuple[int, int], int] = defaultdict(int)
        for (dealt, total), weight in partial.items():
            left = count - dealt
            for showing in range(left + 1):
                each = weight * comb(left, showing)
                if dealt + showing >= kept:
                    ways[total + (kept - dealt) * face] += each * (face - 1) ** (left - showing)
                else:
                    after[dealt + showing, total + showing * face] += each
        partial = after
    return {total: weight / sides**count for total, weight in ways.items() if weight}


def damage_spread(damage: Damage, ar: int = 0) -> Spread | None:
    """What gets past range, scale and AR; None where there are too many dice to count."""
    dice, lost = damage.rolled, damage.discarded + ar
    if dice.count > _MOST_DICE or not is_countable(dice):
        return None
    dropped = min(lost, max(dice.count - 1, 0))
    spread: Spread = defaultdict(float)
    for total, chance in _best(dice.count, dice.sides, dice.count - dropped).items():
        spread[max(0, total - (lost - dropped) + dice.adds)] += chance
    return spread


def harm_figures(fight: Fight, target: Id, *outcomes: tuple[float, Damage]) -> list[Figure]:
    """For each of the target's pools, the mean loss and the chance of emptying it, over weighted kinds of hit."""
    kind, figures = fight.kind_of(target), []
    pools = kind.row(fight, target).pools
    is_person = fight.is_person(target)
    spent = is_person and pools[0].value <= 0
    for pool, fate in zip(pools, ("Out", "Dying") if is_person else ("Disabled",), strict=False):
        mean = emptied = 0.0
        for weight, damage in outcomes:
            is_stamina = is_person and pool is pools[0]
            bare = is_stamina or spent
            if spent if is_stamina else damage.subdual and not spent:
                continue
            spread = damage_spread(
                damage, 0 if bare else effective_ar(damage, kind.armor_rating(fight, target, damage))
            )
            if spread is None:
                return []
            mean += weight * sum(amount * chance for amount, chance in spread.items())
            emptied += weight * sum(chance for amount, chance in spread.items() if amount >= pool.value)
        figures.append(Figure(pool.name, f"{mean:.1f}", f"The mean loss of {pool.name}."))
        if pool.value > 0:
            figures.append(Figure(fate, percent(emptied), f"The chance of {pool.name} falling to 0."))
    return figures


def _win_and_tie(sides: Sequence[tuple[int, Sequence[int]]], must_beat: bool) -> tuple[float, float]:
    """The first side's chances against the best of the rest. Each has a bonus, and the faces that its die may show."""
    (own, own_faces), *rest = sides
    wins = ties = 0.0
    for total in (own + face for face in own_faces):
        mark = total, -inf if must_beat else own
        above, level = (
            prod(sum(holds((bonus + face, bonus), mark) for face in faces) / len(faces) for bonus, faces in rest)
            for holds in (lt, le)
        )
        wins, ties = wins + above, ties + level - above
    return wins / len(own_faces), ties / len(own_faces)


def _chance_on(card: Batch, must_beat: bool) -> float:
    """Of the actor winning an opposed roll, given the dice already shown. A dead tie is rolled again."""
    shown = {rolled.slot: rolled for _, rolled in card.done}
    for slot in sorted(shown):
        if shown[slot].verdict in ("pass", "fail"):
            return (shown[slot].verdict == "pass") == (slot == 0)
    rolls = card.rolls | {rolled.slot: roll for roll, rolled in card.done}
    bonuses = [target.total if (target := rolls[slot].target) else 0 for slot in sorted(rolls)]
    faces = [(face_of(shown[slot]) or AVERAGE,) if slot in shown else _D20 for slot in sorted(rolls)]
    wins, ties = _win_and_tie(list(zip(bonuses, faces, strict=True)), must_beat)
    fresh_wins, fresh_ties = _win_and_tie([(bonus, _D20) for bonus in bonuses], must_beat)
    return wins + ties * fresh_wins / (1 - fresh_ties)


def _winning(fight: Fight, contest: Contest, question: Question) -> Figure:
    label = f"{fight[contest.who].name} wins"
    if isinstance(question, Batch):
        tip = "With the dice already shown." if question.done else "Before the dice."
        return Figure(label, percent(_chance_on(question, contest.must_beat)), tip)
    chance = chance_to_win(contest.bonus, contest.resistance, contest.must_beat)
    return Figure(label, percent(chance), "Before the dice.")


def _figures(fight: Fight, roll: Roll) -> list[Figure]:
    match roll.subject:
        case Stakes(natural) if roll.target and roll.against:
            return [Figure("Success", percent(chance_to_reach(roll.target.total, roll.against.total, natural)))]
        case Percent(event, number):
            return [Figure(event, percent(min(100, number) / 100))]
        case Impact(target, damage):
            return harm_figures(fight, target, (1, damage))
    if roll.style == "table":
        return []
    bonus = roll.target.total if roll.target and roll.style != "faces" else 0
    return [Figure("Average", f"{(roll.dice.lowest + roll.dice.highest) / 2 + bonus:g}")]


@ODDS.hook(phase=Phase.EARLY)
def _roll_odds(fight: Fight, question: Question, odds: Odds) -> Odds:
    roll = roll_in(question)
    if isinstance(contest := (roll or question).subject, Contest):
        return odds.__replace__(figures=(_winning(fight, contest, question),))
    if isinstance(ahead := question.subject, Prospect):
        chances = {event: chance_to_reach(bonus, ahead.dc, ahead.natural) for event, bonus in ahead.bonuses.items()}
        return odds.__replace__(figures=tuple(Figure(event, percent(chance)) for event, chance in chances.items()))
    return odds.__replace__(figures=tuple(_figures(fight, roll))) if roll else odds
