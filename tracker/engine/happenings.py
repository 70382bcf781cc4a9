"""What the newest lines of the log show on a map: paths, shots, blasts, and words that rise from tokens."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Literal

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.log import Entry, Tone
from tracker.engine.log_events import (
    Attacked,
    Blast,
    Checked,
    Chronicled,
    ConditionBegan,
    ConditionEnded,
    Defended,
    FightEnded,
    Hit,
    Missed,
    Moved,
    RoundBegan,
    SceneLeft,
    Wounded,
)
from tracker.engine.map_fog import Sight

_DEFENSES = {"dodge": "Dodged", "parry": "Parried", "block": "Blocked"}


class Happening(Struct, frozen=True):
    kind: Literal["path", "shot", "blast", "injury", "word", "over", "lull"]
    """A word that is over is taken down. After a lull, nothing that came before is shown."""
    who: str = ""
    """The name of the one who moves or shoots, or over whom the text rises."""
    text: str = ""
    """For a shot, the name of its target."""
    tone: Tone = "plain"
    hexes: tuple[Hex, ...] = ()


def happenings(encounter: AnyEncounter, entries: Sequence[Entry], sight: Sight | None = None) -> tuple[Happening, ...]:
    """With a `sight`, only what the PCs saw, and no figure of an NPC's."""
    after = next((at for at in range(len(entries), 0, -1) if is_lull(entries[at - 1])), 0)
    found = [Happening("lull")] * bool(after)
    found += [each for entry in entries[after:] for each in _of(encounter, entry, sight)]
    injured = {each.who for each in found if each.kind == "injury"}
    return tuple(each for each in found if each.who not in injured or each != _hit(each.who))


def is_lull(entry: Entry) -> bool:
    """A fight begins or ends, the scene changes, or the party turns to something else."""
    event = entry.event
    is_interlude = type(event) is Chronicled and not event.note and entry.audience == "all"
    return (
        is_interlude or isinstance(event, FightEnded | SceneLeft) or (type(event) is RoundBegan and event.number == 1)
    )


def is_known(encounter: AnyEncounter, roll: Checked) -> bool:
    """Whether the players know how a roll went."""
    return roll.is_plain_to_see or (encounter[roll.who].player and not roll.unasked)


def _hit(name: str) -> Happening:
    return Happening("word", name, "Hit", "bad")


def _of(encounter: AnyEncounter, entry: Entry, sight: Sight | None) -> Iterator[Happening]:
    def name(who: Id | None) -> str:
        """Empty for one who cannot be shown."""
        is_shown = who is not None and who < len(encounter.combatants) and (sight is None or sight.sees(who))
        return encounter[who].name if is_shown and who is not None else ""

    match event := entry.event:
        case Wounded(who) if name(who) and not event.corrected and (sight is None or encounter[who].player):
            if event.stamina:
                yield Happening("injury", name(who), f"−{event.stamina}", "warning")
            if event.injury:
                yield Happening("injury", name(who), f"−{event.injury}", "bad")
        case Checked(who) if event.critical and (event.is_plain_to_see or event.purpose == "spell") and name(who):
            if sight is None or is_known(encounter, event):
                yield Happening("word", name(who), "Critical!" if event.succeeded else "Fumble!", "warning")
        case _ if sight and entry.audience != "all":
            return
        case Moved(who, path) if name(who):
            fogged = set(sight.fogged(path) if sight and not encounter[who].player else ())
            seen = tuple(takewhile(lambda hex: hex not in fogged, reversed(path)))
            yield Happening("path", name(who), hexes=seen[::-1])
        case Blast():
            fogged = set(sight.fogged(event.area) if sight else ())
            if area := tuple(hex for hex in event.area if hex not in fogged):
                yield Happening("blast", hexes=area)
        case ConditionBegan(who) if name(who):
            yield Happening("word", name(who), event.name.capitalize(), "warning")
        case ConditionEnded(who) if name(who):
            yield Happening("over", name(who), event.name.capitalize())
        case Attacked(who, target) | Hit(who, target) | Missed(who, target) | Defended(who, target) if name(target):
            if name(who) and (isinstance(event, Attacked) or (isinstance(event, Hit | Missed) and event.is_whole)):
                yield Happening("shot", name(who), name(target))
            if isinstance(event, Hit):
                yield _hit(name(target))
                if event.critical and name(who):
                    yield Happening("word", name(who), "Critical!", "warning")
            elif isinstance(event, Missed):
                yield Happening("word", name(target), "Miss")
            elif isinstance(event, Defended):
                yield Happening("word", name(target), _DEFENSES.get(event.how, "Defended"), "good")
