"""What the players may know of the turn under way: the roll that is asked of them, its result, and where they can go.

Nothing here is taken from a card's title or notes, which are written for the GM.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import islice, takewhile

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.engine.encounter import Id
from tracker.engine.fight import AnyFight
from tracker.engine.happenings import is_known, is_lull
from tracker.engine.log import Entry
from tracker.engine.log_events import Attacked, Checked, Exchange, Moved, RoundBegan, SceneLeft
from tracker.engine.map_fog import Sight
from tracker.engine.modifiers import Tally, signed
from tracker.engine.placement import carried_by
from tracker.engine.questions import Batch, Choice, Question, Roll
from tracker.engine.system import RuleSystem
from tracker.engine.views import Marking
from tracker.engine.witnessing import players_entries
from tracker.resources import table

_MOST_LOOKED_BACK = 200


class Prompt(Struct, frozen=True):
    who: str
    text: str
    terms: tuple[str, ...] = ()
    """The score and the modifiers that they may know, or the defenses to choose from."""
    dice: str = ""
    figure: str = ""
    """What the dice go with: the target that those terms come to, or a bonus."""
    target: str = ""
    """The name of the foe."""


class Result(Struct, frozen=True):
    who: str
    total: int | None
    succeeded: bool
    critical: bool
    what: str = ""
    """Such as "to dodge"; empty where that could give away its cause."""


def prompt_for(system: RuleSystem, fight: AnyFight, sight: Sight, question: Question | None) -> Prompt | None:
    asked = question.rolls.values() if isinstance(question, Batch) else (question,) if question else ()
    cards = (each for each in asked if _is_a_players(fight, sight, each.who) and not getattr(each, "secret", False))
    card = next(cards, None)
    if card is None or card.who is None:
        return None
    name, words = fight[card.who].name, table("window/players")["rolls"].get(card.purpose)
    foe = system.opponent(fight, card)
    is_seen = foe is None or sight.sees(foe)
    target = fight[foe].name if foe is not None and foe != card.who and is_seen else ""
    known = partial(_known, fight, sight, system.secret_modifiers(fight, card.who, foe))
    text = words and words.format(target=target).removesuffix(" against ").strip()
    if isinstance(card, Choice) and (asks := table("window/players")["choices"].get(card.purpose)):
        return Prompt(
            name, asks, tuple(f"{each.label} ({each.detail})" if each.detail else each.label for each in card.options)
        )
    if isinstance(card, Choice):
        totals = {each.key: known(each.target) for each in card.options if each.target}
        if not (text and totals):
            return None
        key = card.default if card.default in totals else next(iter(totals))
        if len(totals) > 1:
            terms = tuple(f"{each.capitalize()} {tally.total}" for each, tally in totals.items())
            return Prompt(name, text, terms, f"{key.capitalize()}: 3d against", str(totals[key].total), target)
        if is_seen or card.purpose == "defense":
            return Prompt(name, text, _terms(totals[key]), "3d against", str(totals[key].total), target)
        return Prompt(name, text, _terms(totals[key])[:1], "3d")
    return _of_roll(card, name, text, target, known if is_seen and text else None)


def _of_roll(
    roll: Roll, name: str, text: str | None, target: str, known: Callable[[Tally], Tally] | None
) -> Prompt | None:
    """Without `known`, all of its modifiers are secret: even the range would place an unseen foe."""
    dice = str(roll.dice).removeprefix("1") if roll.dice.sides != 6 and roll.dice.count == 1 else str(roll.dice)
    if roll.style == "margin":
        return None
    if roll.target is None or roll.style == "faces":
        return Prompt(name, text or "roll", figure=dice, target=target)
    if known is None:
        return Prompt(name, text or f"roll {roll.target.parts[0].label}".strip(), figure=dice)
    tally = known(roll.target)
    if roll.style == "under":
        return Prompt(name, text or "", _terms(tally), f"{dice} against", str(tally.total), target)
    return Prompt(name, text or "", _terms(tally, bonus=True), dice, signed(tally.total), target)


def _is_a_players(fight: AnyFight, sight: Sight, who: Id | None) -> bool:
    return who is not None and fight[who].player and sight.sees(who)


def _known(fight: AnyFight, sight: Sight, secret: Collection[str], tally: Tally) -> Tally:
    base, *modifiers = tally.without(*secret).parts
    return Tally.of(base, (each for each in modifiers if not _names_the_unseen(fight, sight, each.label)))


def _names_the_unseen(fight: AnyFight, sight: Sight, label: str) -> bool:
    """As "Spy in the way" may. The longest names go first, since a hidden Orc is not the Orc Captain."""
    named = (each for each in fight.encounter.listed() if each.name in label)
    for each in sorted(named, key=lambda each: -len(each.name)):
        label, count = re.subn(rf"(?<!\w){re.escape(each.name)}(?!\w)", "", label)
        if count and not sight.sees(each.id):
            return True
    return False


def _terms(tally: Tally, bonus: bool = False) -> tuple[str, ...]:
    return tuple(
        f"{part.label} {signed(part.value) if at or bonus else part.value}" for at, part in enumerate(tally.parts)
    )


def _since_the_lull(fight: AnyFight) -> Iterator[Entry]:
    """From the last entry back."""
    return takewhile(lambda entry: not is_lull(entry), islice(reversed(fight.log), _MOST_LOOKED_BACK))


def _last_action(fight: AnyFight) -> Iterator[Entry]:
    """From the last entry back to the start of the last command or turn that told the players anything."""
    is_told = False
    for entry in _since_the_lull(fight):
        yield entry
        is_told |= entry.audience == "all"
        if is_told and entry.opens:
            return


def latest_news(fight: AnyFight, sight: Sight) -> tuple[tuple[str, ...], str]:
    """The last two lines of this fight; and apart from them the very last, if it tells how this turn's blow went."""
    told = players_entries(sight, list(_since_the_lull(fight))[::-1])
    lines = list(islice((line for entry, line in told if entry.tone != "heading"), 3))
    action = [entry for entry in _last_action(fight) if entry.audience == "all" and entry.tone != "heading"]
    if lines and any(isinstance(each.event, Exchange) and each.event.who == fight.encounter.active for each in action):
        return tuple(lines[1 : len(action)][::-1]), lines[0]
    return tuple(lines[:2][::-1]), ""


def last_result(fight: AnyFight) -> Result | None:
    """A PC's last roll, until the players see something else begin."""
    for entry in _last_action(fight):
        event = entry.event
        if isinstance(event, Checked) and fight[event.who].player and is_known(fight.encounter, event):
            if not fight[event.who].hidden:
                words = table("window/players")["rolls"].get(event.purpose, "").format(target="")
                what = words.removeprefix("roll").removesuffix(" against ").strip()
                return Result(fight[event.who].name, event.total, event.succeeded, event.critical, what)
        elif _begins_something(entry):
            break
    return None


def _begins_something(entry: Entry) -> bool:
    return entry.audience == "all" and isinstance(entry.event, Attacked | Moved | RoundBegan | SceneLeft)


def aimed(system: RuleSystem, fight: AnyFight, sight: Sight, question: Question | None) -> Sequence[Marking]:
    """The template on a player's card, without its labels. One that lies on an unseen foe would place it."""
    if question is None or not _is_a_players(fight, sight, question.who):
        return ()
    foe = system.opponent(fight, question)
    is_at_a_hex = any(field.key == "hex" and field.value for field in question.fields)
    if foe is not None and not sight.sees(foe) and not is_at_a_hex:
        return ()
    return [each.__replace__(public=True, public_label="") for each in question.markings]


def steered(fight: AnyFight, sight: Sight) -> Id | None:
    """Whose turn it is, if that is a PC or what a PC rides."""
    who = fight.encounter.active
    if who is None or not sight.sees(who):
        return None
    return who if any(fight[each].player for each in (who, *carried_by(fight, who))) else None


def legal_moves(system: RuleSystem, fight: AnyFight, sight: Sight, who: Id) -> dict[str, tuple[Hex, ...]]:
    """By the name of each way to move, from the least committing, as if nobody unseen stood in the way."""
    encounter, place = fight.encounter, fight[who].place
    if place is None:
        return {}
    seen = tuple(each if sight.sees(each.id) else each.__replace__(place=None) for each in encounter.combatants)
    mover = system.mover(system.fight(encounter.__replace__(combatants=seen)), who)
    if mover is None:
        return {}
    reachable = mover.reachable
    # A hex beyond the fog would tell of a way through it.
    left = {hex for hex in reachable if sight.clear is None or hex in sight.clear}
    left.update(hex for each in seen if each.place for hex in sight.body(each.id) or ())
    joined = [place.hex]
    for hex in joined:
        joined += (near := left.intersection(hex.neighbours()))
        left -= near
    ends = sorted({hex for hex in joined if hex in reachable})
    bands = enumerate(mover.band_names if ends else ())
    return {name: tuple(hex for hex in ends if min(reachable[hex], 2) == band) for band, name in bands}
