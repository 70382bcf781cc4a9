"""Gathers the log's entries into passages, one for each exchange, by their events and never by their text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.engine.encounter import Id
from tracker.engine.log import Entry
from tracker.engine.log_events import (
    About,
    Attacked,
    Blast,
    ConditionBegan,
    ConditionEnded,
    Defended,
    Exchange,
    Hit,
    Joined,
    Missed,
    Moved,
    SceneLeft,
    Touched,
    Wounded,
)

_MOST_IN_A_STEP = 4
"""Entries: the reason, the move, and its remarks."""


class Passage(NamedTuple):
    start: int
    """Where in the log it begins."""
    entries: tuple[Entry, ...]
    lead: Entry
    """The one that says what it is about. The others are its workings and its results."""

    @property
    def is_exchange(self) -> bool:
        return _is_exchange(self.lead)

    @property
    def is_reworded(self) -> bool:
        """Its one line is not that of its lead, which is then among the workings."""
        return isinstance(self.lead.event, Attacked | Hit | Missed) and not self.lead.routine

    def concerns(self, who: Id) -> bool:
        return any(
            who in (*each.subjects, getattr(each.event, "who", None), getattr(each.event, "target", None))
            for each in self.entries
        )

    def must_show(self, entry: Entry) -> bool:
        """A mishap, a hold, a ruling or something left to the GM, which the passage's one line cannot tell."""
        is_untold = isinstance(entry.event, About | Touched) and entry is not self.lead and not outcome_of(entry)
        return is_untold and entry.tone in ("warning", "bad") and not entry.routine


def outcome_of(entry: Entry) -> tuple[Id, str] | None:
    """Whom it befell and what, if a word can tell it."""
    if isinstance(event := entry.event, ConditionBegan):
        return event.who, event.name
    return (entry.subjects[0], event.brief) if isinstance(event, About) and event.brief and entry.subjects else None


def begins_afresh(log: Sequence[Entry], at: int) -> bool:
    """Whether the passages from here on are the same whatever came before."""
    if at == 0:
        return True
    entry, before = log[at], log[at - 1]
    if SceneLeft in (type(entry.event), type(before.event)):
        return True
    if entry.routine or before.routine:
        return entry.routine != before.routine
    is_another = entry.opens and _role(before) != "reason" and not _follows_its_step(log, at)
    return is_another or _role(entry) == "reason" or "heading" in (entry.tone, before.tone)


def passages(log: Sequence[Entry], start: int = 0) -> Iterator[Passage]:
    """A deed's outcome takes in the doer's lines that led up to it, such as those of concentrating and paying."""
    held: list[Passage] = []
    for passage in _parts(log, start):
        if begins_afresh(log, passage.start):
            yield from held
            held = []
        while held and _role(passage.lead) == "outcome" and _leads_up_to(held[-1].lead, passage.lead):
            earlier = held.pop()
            passage = Passage(earlier.start, earlier.entries + passage.entries, passage.lead)
        if held and _follows_its_step(log, passage.start):
            step = held.pop()
            passage = Passage(step.start, step.entries + passage.entries, passage.lead)
        held.append(passage)
    yield from held


def _role(entry: Entry) -> str:
    return entry.event.role if isinstance(entry.event, About) else ""


def _leads_up_to(entry: Entry, outcome: Entry) -> bool:
    is_plain = isinstance(entry.event, About | ConditionBegan | Wounded) and not _role(entry)
    return is_plain and {*entry.subjects} <= {*outcome.subjects}


def _follows_its_step(log: Sequence[Entry], at: int) -> bool:
    """The tactics give one reason for a move and the attack that it is made for."""
    if not isinstance(attack := log[at].event, Attacked):
        return False
    before = [each for each in log[max(0, at - _MOST_IN_A_STEP) : at] if each.tone != "detail" or _role(each)]
    match before:
        case [*_, reason, Entry(event=Moved(who=attack.who))]:
            return _role(reason) == "reason"
    return False


def _parts(log: Sequence[Entry], start: int) -> Iterator[Passage]:
    lead: Entry | None = None
    for at in range(start, len(log)):
        entry, end = log[at], start
        if begins_afresh(log, at):
            end = at
        elif lead and not entry.routine and _takes_over(entry, lead) and not _is_a_step_in(entry, lead, log[start:at]):
            end = at
            while isinstance(entry.event, Hit | Missed | ConditionEnded) and _is_roll(log[end - 1], lead):
                end -= 1
        if end > start:
            yield Passage(start, tuple(log[start:end]), lead or log[start])
            start, lead = end, None
        if lead is None and (entry.tone != "detail" or isinstance(entry.event, Exchange)):
            lead = entry
    if start < len(log):
        yield Passage(start, tuple(log[start:]), lead or log[start])


def _is_exchange(lead: Entry) -> bool:
    return isinstance(lead.event, Exchange | Blast) and not lead.routine


def _is_roll(entry: Entry, lead: Entry) -> bool:
    """One that was made for the line that follows it."""
    return entry is not lead and entry.tone == "detail" and bool(entry.parts)


def _is_a_step_in(entry: Entry, lead: Entry, so_far: Sequence[Entry]) -> bool:
    """A move by either of the two before an attack is decided, such as a retreat."""
    step, attack = entry.event, lead.event
    is_theirs = isinstance(step, Moved) and isinstance(attack, Attacked) and step.who in (attack.who, attack.target)
    return is_theirs and not any(isinstance(each.event, Hit | Missed | Defended) for each in so_far)


def _takes_over(entry: Entry, lead: Entry) -> bool:
    event, under_way = entry.event, lead.event
    if isinstance(event, Attacked | Blast | Moved | Joined) or (_role(entry) == "outcome" and not _is_exchange(lead)):
        return True
    if isinstance(event, Exchange):
        if not isinstance(under_way, Exchange):
            return not isinstance(under_way, Blast)
        is_own_attack = isinstance(event, Hit | Missed) and entry.tone != "detail"
        return is_own_attack or (isinstance(event, Touched) and event.who not in (under_way.who, under_way.target))
    if _is_exchange(lead) or _role(lead) == "outcome":
        return False
    outcome = outcome_of(entry)
    return entry.tone != "detail" and not (outcome and outcome[0] in lead.subjects)
