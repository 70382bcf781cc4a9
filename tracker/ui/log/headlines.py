"""The one line that tells a passage of the log."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.engine.encounter import Id
from tracker.engine.log import Entry, Tone
from tracker.engine.log_events import Attacked, Defended, Hit, Missed, Wounded
from tracker.engine.names import listing
from tracker.ui.log.passages import Passage, outcome_of

_STOPPED = {"dodge": "dodged", "parry": "parried", "block": "blocked"}
_MOST_NAMED = 3


class Span(NamedTuple):
    text: str
    tone: Tone = "plain"
    who: Id | None = None
    """A name, which takes the colour of its side."""


def headline(passage: Passage, names: Sequence[str], wording: str) -> list[Span]:
    """`wording` is that of its lead."""
    lead, event = passage.lead, passage.lead.event
    if lead.routine == "edit" and len(passage.entries) > 1:
        edited = dict.fromkeys(who for each in passage.entries for who in each.subjects)
        whom = listing([names[who] for who in edited], most=_MOST_NAMED)
        return [Span(f"{len(passage.entries)} edits{whom and f' to {whom}'}", "detail")]
    if lead.routine == "bleeding":
        return _joined([Span("The fallen bleed", "detail")], [*_results(passage, names, None, injuries=False)])
    if not isinstance(event, Attacked | Hit | Missed):
        told = list(_results(passage, names, None if passage.is_exchange else next(iter(lead.subjects), None)))
        return _joined(_as_written(lead, names, wording.removesuffix(".") if told else wording), told)
    events = [each.event for each in passage.entries]
    results, target = list(_results(passage, names, event.target)), names[event.target]
    if any(isinstance(each, Hit | Wounded) and _victim(each) == event.target for each in events):
        verb = "hits"
        results = results or ([Span("no injury", "detail")] if passage.entries[-1] is not lead else [])
    elif stop := next((each for each in events if isinstance(each, Defended)), None):
        verb, results = "attacks", [Span(_STOPPED.get(stop.how, "stopped"), "detail"), *results]
    else:
        verb = "misses" if any(isinstance(each, Missed) for each in events) else "attacks"
    if event.who is None:
        return _joined([Span(target, who=event.target), Span(" is hit" if verb == "hits" else " is attacked")], results)
    return _joined([Span(names[event.who], who=event.who), Span(f" {verb} {target}")], results)


def _victim(event: Hit | Wounded) -> Id:
    return event.target if isinstance(event, Hit) else event.who


def _as_written(entry: Entry, names: Sequence[str], text: str) -> list[Span]:
    for who in entry.subjects[:1] if entry.audience == "all" else ():
        if text.startswith(name := names[who]):
            return [Span(name, who=who), Span(text.removeprefix(name), entry.tone)]
    return [Span(text, entry.tone)]


def _results(passage: Passage, names: Sequence[str], unnamed: Id | None, injuries: bool = True) -> Iterator[Span]:
    """What each victim has lost, and the conditions that came of it."""
    lost: dict[Id, dict[str, int]] = {}
    became: dict[Id, list[Span]] = {}
    for entry in (each for each in passage.entries if each is not passage.lead):
        if isinstance(event := entry.event, Wounded) and injuries:
            pools = lost.setdefault(event.who, {})
            for pool, amount in (("Stamina", event.stamina), (event.pool or "injury", event.injury)):
                pools[pool] = pools.get(pool, 0) + amount
        elif outcome := outcome_of(entry):
            became.setdefault(outcome[0], []).append(Span(outcome[1], entry.tone))
    victims = list(dict.fromkeys([*lost, *became]))
    for who in victims[:_MOST_NAMED]:
        told = [Span(f"{amount} {pool}", "bad") for pool, amount in lost.get(who, {}).items() if amount]
        name, conditions = names[who], became.get(who, [])
        if who != unnamed and told:
            told[-1] = Span(f"{told[-1].text} to {name}", "bad")
        elif who != unnamed and conditions:
            conditions[0] = Span(f"{name} {conditions[0].text}", conditions[0].tone)
        yield from (*told, *conditions)
    if victims[_MOST_NAMED:]:
        yield Span(f"{len(victims) - _MOST_NAMED} more", "detail")


def _joined(opening: list[Span], results: list[Span]) -> list[Span]:
    return [*opening, *(each for at, span in enumerate(results) for each in (Span(", " if at else ": "), span))]
