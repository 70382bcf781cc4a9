"""The journal, which is read from the log's events. The players' version draws only on what they witnessed."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from tracker.engine.adventure import adventure_of
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput, needed
from tracker.engine.fight import AnyFight
from tracker.engine.log import Entry
from tracker.engine.log_events import (
    Chronicled,
    ConditionBegan,
    ConditionEnded,
    FightEnded,
    NoteRemoved,
    RoundBegan,
    SceneLeft,
    Wounded,
)
from tracker.engine.map_fog import Sight
from tracker.engine.names import listing
from tracker.engine.parameters import Arguments, one_of
from tracker.engine.party import outcome_of
from tracker.engine.questions import Option
from tracker.engine.witnessing import players_entries

_FATES = {"unconscious": "Knocked out", "dead": "Dead", "destroyed": "Destroyed"}
_OUTCOMES = {"won": "won in", "lost": "lost in", "": "broke off after", None: "fighting for"}


class JournalLine(NamedTuple):
    time: int
    """On the adventure's clock."""
    text: str
    scene: str = ""
    """Its title, in the GM's version."""
    rounds: int = 0
    """Of the fight that the line sums up."""
    note: int = 0
    """The number of one that the GM wrote."""


class _Visit(NamedTuple):
    """A stretch of the log in which ids keep their meaning."""

    entries: list[Entry]
    title: str
    names: Sequence[str]
    pcs: Sequence[Id]
    time_at_zero: int


class _Toll:
    """What a fight has cost, or the time between two."""

    def __init__(self) -> None:
        self.rounds = self.clock = 0
        self.wounds: dict[tuple[Id, int], tuple[int, int]] = {}
        self.fates: dict[Id, str] = {}

    def sentences(self, names: Sequence[str]) -> Iterator[str]:
        for who in dict.fromkeys(who for who, _ in self.wounds):
            injury, stamina = map(sum, zip(*(lost for key, lost in self.wounds.items() if key[0] == who), strict=True))
            parts = [f"took {injury} injury"] * bool(injury) + [f"lost {stamina} Stamina"] * bool(stamina)
            yield from [f"{names[who]} {' and '.join(parts)}."] * bool(parts)
        for fate, word in _FATES.items():
            if those := [names[who] for who, befell in self.fates.items() if befell == fate]:
                yield f"{word}: {listing(those, most=12)}."


def _visits(fight: AnyFight) -> Iterator[_Visit]:
    encounter, entries = fight.encounter, []
    for entry in fight.log:
        entries.append(entry)
        if type(event := entry.event) is SceneLeft:
            yield _Visit(entries, event.title, event.names, event.pcs, event.time - entry.clock)
            entries = []
    names, pcs = [each.name for each in encounter.combatants], [each.id for each in encounter.combatants if each.player]
    yield _Visit(entries, encounter.title, names, pcs, adventure_of(encounter).time_at_zero)


def _lines(visit: _Visit, unit: str, told: dict[int, str] | None, outcome_now: str) -> list[JournalLine]:
    """`told` has what the players got of each entry, by its identity; None for the GM's version."""
    lines, toll, scene = list[JournalLine](), _Toll(), visit.title * (told is None)
    known, was_spoils = range(len(visit.names)), False

    def close(outcome: str | None) -> _Toll:
        how = "A fight of" if told is not None else f"{scene}: {_OUTCOMES[outcome]}"
        length = f"{toll.rounds} {unit}{'s' * (toll.rounds != 1)}"
        head = [f"{how} {length}."] * bool(toll.rounds)
        if text := " ".join([*head, *toll.sentences(visit.names)]):
            lines.append(JournalLine(visit.time_at_zero + toll.clock, text, scene, toll.rounds))
        return _Toll()

    for number, entry in enumerate(visit.entries):
        text = entry.text if told is None else told.get(id(entry), "")
        match entry.event:
            case RoundBegan(round):
                toll = close("") if not toll.rounds or round < toll.rounds else toll
                toll.rounds, toll.clock = round, entry.clock
            case Wounded(who, wound, injury, stamina=stamina) if who in visit.pcs and who in known:
                toll.wounds[who, wound or -number], toll.clock = (injury, stamina), entry.clock
            case ConditionBegan(who, name) if name in _FATES and text == entry.text and who in known:
                toll.fates[who], toll.clock = name, entry.clock
            case ConditionEnded(who, name) if text and toll.fates.get(who) == name:
                del toll.fates[who]
            case FightEnded(outcome):
                toll = close(outcome)
            case SceneLeft(outcome=outcome):
                toll = close(outcome)
                lines.append(JournalLine(visit.time_at_zero + entry.clock, text, scene))
            case Chronicled(spoils, note) if text:
                toll = toll if toll.rounds else close("")
                text = text.rstrip(".") + "." if entry.tone == "heading" else text
                text = f"GM only: {text}" if note and entry.audience == "gm" else text
                line = JournalLine(visit.time_at_zero + entry.clock, text, scene, note=note)
                if spoils and was_spoils and lines[-1].time == line.time:
                    line = line._replace(text=f"{lines.pop().text} {text}")
                lines.append(line)
                was_spoils = spoils
    close(outcome_now or None)
    return sorted(lines, key=lambda line: (line.time, not line.rounds))


def journal(fight: AnyFight, round_name: str, for_players: bool = False) -> list[JournalLine]:
    told = {id(entry): line for entry, line in players_entries(Sight(fight), fight.log)} if for_players else None
    outcome, kept = outcome_of(fight), {0, *notes_in(fight)}
    lines = (line for visit in _visits(fight) for line in _lines(visit, round_name.lower(), told, outcome))
    return [line for line in lines if line.text and line.note in kept]


def notes_in(fight: AnyFight) -> dict[int, str]:
    """The GM's own, by number, less those that were removed."""
    notes: dict[int, str] = {}
    for entry in fight.log:
        if type(event := entry.event) is Chronicled and event.note:
            notes[event.note] = entry.text
        elif type(event) is NoteRemoved:
            notes.pop(event.note, None)
    return notes


@command("Note in the journal", "journal [for players {for_players}]: {text}")
async def write_in_journal(fight: AnyFight, text: str, for_players: bool = False) -> None:
    """Add a note. It is for the GM alone, unless it is for the players too."""
    if not text.strip():
        raise BadInput("The note is empty.")
    event = Chronicled(note=1 + sum(type(each.event) is Chronicled and each.event.note > 0 for each in fight.log))
    if for_players:
        fight.log_public(text, event=event)
    else:
        fight.log_gm(text, tone="plain", event=event)


def _notes(fight: AnyFight, before: Arguments) -> list[Option]:
    return [Option(str(number), text[:80]) for number, text in reversed(notes_in(fight).items())]


@command("Remove a note from the journal", "remove journal note {note}", offered=lambda fight: bool(notes_in(fight)))
async def remove_note(fight: AnyFight, note: Annotated[str, one_of(_notes)]) -> None:
    """Take one of your notes out of the journal, and off the players' screen. They are numbered from the first."""
    number = needed(next((each for each in notes_in(fight) if str(each) == note), None), "There is no such note.")
    fight.log_gm(f"Note {number} is removed from the journal.", tone="plain", event=NoteRemoved(number))
