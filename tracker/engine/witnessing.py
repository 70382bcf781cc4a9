"""What the players get of a public line, which is settled when it is written, and their log of those lines."""

import re
from collections.abc import Iterator, Sequence

from tracker.board.hexes import Hex
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.log import Entry, Tone, Word, Wording
from tracker.engine.log_events import (
    About,
    Attacked,
    Blast,
    Chronicled,
    Exchange,
    Hit,
    Joined,
    LogEvent,
    Missed,
    Moved,
    NoteRemoved,
    SceneLeft,
)
from tracker.engine.map_fog import Sight
from tracker.engine.names import listing

_FROM_NOWHERE: dict[type, str] = {Attacked: "Someone attacks ", Missed: "Someone misses ", Hit: "Someone hits "}
"""All that is told of an unseen attacker: not even the weapon."""
_LEADS_TO_A_HEX = re.compile(r"(^|,? )(to|at|toward|on|in hex) $")


def spelled(words: Sequence[Word]) -> str:
    """The words as the GM reads them."""
    return "".join(map(_spelled, words))


def _spelled(word: Word) -> str:
    if isinstance(word, list):
        return listing([each.name for each in word])
    return str(word) if isinstance(word, str | Hex) else word.name


def public_entry(
    sight: Sight, log: Sequence[Entry], words: Sequence[Word], page: str, tone: Tone, event: LogEvent
) -> Entry:
    """The next entry of this log. A line that concerns nobody and no hex is about the one whose turn it is."""
    encounter, text = sight.encounter, spelled(words)
    hexes = [word for word in words if isinstance(word, Hex)]
    hexes += [event.at] if isinstance(event, About | Blast) and event.at is not None else []
    wording = Wording(tuple(map(_with_ids, _without_hexes(words))), tuple(hexes))
    if event == About() and tone != "heading" and not hexes and not _named(wording):
        event = About(encounter.active)
    subjects = _subjects(wording, event)
    told = _as_seen(sight, wording, event)
    if told is None:
        return Entry(text, page, tone, "gm", (), event, subjects, clock=encounter.clock)
    line = _text(encounter, told)
    witnesses = sight.witnesses(tuple(filter(sight.sees, subjects)), told.hexes)
    entry = Entry(
        text, page, tone, "all", (), event, subjects, witnesses, "" if line == text else line, clock=encounter.clock
    )
    if tone == "heading":
        return entry
    drafts = _open_drafts(log) if encounter.round else []
    if not encounter.round or isinstance(event, Joined) or _readies_newcomers(encounter, subjects, drafts):
        return entry.__replace__(draft=told)
    return entry.__replace__(settles=tuple(_retold(sight, each) for each in drafts if each.draft))


def closing_entry(sight: Sight, log: Sequence[Entry], text: str, event: SceneLeft) -> Entry:
    """The last entry of a scene, which settles its drafts. The players are not told the next one's name."""
    settles = tuple(_retold(sight, each) for each in _open_drafts(log) if each.draft)
    entry = Entry(text, "", "plain", "all", (), event, witnesses=(), told="The scene changes.", settles=settles)
    return entry.__replace__(clock=sight.encounter.clock)


def players_lines(sight: Sight, log: Sequence[Entry]) -> Iterator[tuple[str, Tone]]:
    return ((line, entry.tone) for entry, line in players_entries(sight, log))


def players_entries(sight: Sight, log: Sequence[Entry]) -> Iterator[tuple[Entry, str]]:
    """Each that the players got, with the line that they got; from the last to the first."""
    settled: list[str] | None = None
    is_this_scene, removed = True, set[int]()
    for entry in reversed(log):
        if type(entry.event) is NoteRemoved:
            removed.add(entry.event.note)
        is_this_scene = is_this_scene and type(entry.event) is not SceneLeft
        is_in_doubt = entry.witnesses is None and entry.subjects
        if entry.audience == "gm" or (is_in_doubt and not (is_this_scene and all(map(sight.sees, entry.subjects)))):
            continue
        if entry.draft is None:
            line = entry.told or entry.text
            settled = settled if entry.tone == "heading" else list(entry.settles)
        else:
            line = _retold(sight, entry) if settled is None else settled.pop() if settled else ""
        if line and not (removed and type(entry.event) is Chronicled and entry.event.note in removed):
            yield entry, line


def _without_hexes(words: Sequence[Word]) -> list[Word]:
    """The players have the map, and no use for coordinates: "Orc moves to 4,7." becomes "Orc moves."."""
    kept: list[Word] = []
    for word in words:
        if not isinstance(word, Hex):
            kept.append(word)
        elif kept and isinstance(kept[-1], str) and (lead := _LEADS_TO_A_HEX.search(kept[-1])):
            kept[-1] = kept[-1][: lead.start()]
        else:
            kept.append("a hex")
    return kept


def _with_ids(word: Word) -> str | tuple[Id, ...]:
    if isinstance(word, list):
        return tuple(each.id for each in word)
    return str(word) if isinstance(word, str | Hex) else (word.id,)


def _text(encounter: AnyEncounter, wording: Wording) -> str:
    return spelled([word if isinstance(word, str) else [encounter[who] for who in word] for word in wording.words])


def _named(wording: Wording) -> list[Id]:
    return [who for word in wording.words if not isinstance(word, str) for who in word]


def _subjects(wording: Wording, event: LogEvent) -> tuple[Id, ...]:
    others = (event.who, event.target) if isinstance(event, Exchange) else (getattr(event, "who", None),)
    return tuple(who for who in dict.fromkeys((*_named(wording), *others)) if who is not None)


def _as_seen(sight: Sight, wording: Wording, event: LogEvent) -> Wording | None:
    """The line with only what the PCs can see in it; None if they would not notice it at all."""
    if isinstance(event, About) and event.who is not None and not sight.sees(event.who):
        return None
    words = [word if isinstance(word, str) else tuple(filter(sight.sees, word)) for word in wording.words]
    seen = _named(Wording(tuple(words)))
    if isinstance(event, Attacked | Missed | Hit) and event.who in _named(wording) and event.who not in seen:
        return Wording((_FROM_NOWHERE[type(event)], (event.target,), ".")) if sight.sees(event.target) else None
    if () in words:
        if not seen or not isinstance(event, Exchange):
            return None
        words = [("someone" if at else "Someone") if word == () else word for at, word in enumerate(words)]
    elif isinstance(event, Joined):
        words = [tuple(seen), f" {'joins' if len(seen) == 1 else 'join'} the fight."]
    is_own_doing = bool(seen) and all(sight.encounter[who].player for who in seen)
    if wording.hexes and not is_own_doing and sight.fogged(wording.hexes):
        return Wording(((event.who,), " moves out of sight.")) if isinstance(event, Moved) and seen else None
    return Wording(tuple(words), wording.hexes)


def _open_drafts(log: Sequence[Entry]) -> list[Entry]:
    """Those since the last thing that the players saw happen, with the headings among them."""
    found = []
    for entry in reversed(log):
        if entry.audience == "all":
            if entry.draft is None and entry.tone != "heading":
                break
            found.append(entry)
    return found[::-1]


def _readies_newcomers(encounter: AnyEncounter, subjects: tuple[Id, ...], drafts: list[Entry]) -> bool:
    """Whether the GM is still setting up those who have just been added to a running fight."""
    newcomers: set[Id] = set()
    for entry in drafts:
        if entry.tone == "heading":
            newcomers.clear()
        elif isinstance(entry.event, Joined):
            newcomers.update(entry.subjects)
    return bool(subjects) and encounter.active not in subjects and newcomers.issuperset(subjects)


def _retold(sight: Sight, entry: Entry) -> str:
    told = entry.draft and _as_seen(sight, entry.draft, entry.event)
    return _text(sight.encounter, told) if told else ""
