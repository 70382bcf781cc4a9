"""Terror, used at will or always on (B93), and Rapier Wit (B79)."""

from collections.abc import Iterator

from tracker.board.sight import in_sight
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Refusal
from tracker.engine.stages import Usual
from tracker.gurps.core.conditions import afflict, foes_of, has, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.sequence import TURN_BEGAN
from tracker.gurps.model.durations import HOUR
from tracker.gurps.model.features import Action
from tracker.gurps.rules.checks.fright import frighten
from tracker.gurps.rules.senses.darkness import TOTAL, as_seen_by, darkness_around
from tracker.gurps.rules.using.limits import note_try, times_tried
from tracker.gurps.rules.using.outcome import remind
from tracker.gurps.rules.using.usables import ATTEMPT, USE_REFUSALS, WORKS, Usable, Usage, usables

_FACED, _INURED = "terror", "terror withstood"


def has_faced(fight: Fight, who: Id, horror: Id) -> bool:
    return bool(times_tried(fight, who, _FACED, horror))


def _perceives(fight: Fight, who: Id, horror: Id, usable: Usable) -> bool:
    """It works by sight, unless its brackets or its name speak of sound."""
    words = " ".join((usable.name, *usable.source.details)).lower()
    features = fight.features(who)
    if any(word in words for word in ("hearing", "sound", "audi", "song", "howl", "roar", "scream", "wail", "moan")):
        return not features.has("deaf") and not has(fight, who, "deafened")
    board, here, there = fight.encounter.board, fight[who].place, fight[horror].place
    is_walled_off = board and here and there and not in_sight(board, here.hex, there.hex)
    is_dark = as_seen_by(fight, who, darkness_around(fight, horror), horror) >= TOTAL
    return not (is_walled_off or is_dark or features.has("blind") or has(fight, who, "blinded"))


async def _terrify(fight: Fight, usage: Usage) -> None:
    """−1 a level, and +1 for each earlier check that day. One who succeeds is proof against it for an hour."""
    horror, usable, subjects = usage.who, usage.usable, []
    for who in usage.subjects:
        if times_tried(fight, who, _INURED, horror):
            fight.log_gm(f"{fight[who].name} has withstood {usable.name} within the hour.", "B93")
        elif not _perceives(fight, who, horror, usable):
            fight.log_gm(f"{usable.name} does not reach {fight[who].name}'s senses.", "B93")
        else:
            subjects.append(who)
    before = {who: times_tried(fight, who, _FACED, horror) for who in subjects}
    for who in subjects:
        note_try(fight, who, _FACED, horror)

    def causes(who: Id) -> list[Modifier]:
        return [Modifier("Terror", -usable.source.level, "B93"), Modifier("Faced before", before[who], "B93")]

    for who in await frighten(fight, subjects, causes) if subjects else ():
        note_try(fight, who, _INURED, horror, HOUR)


@ATTEMPT.hook(Action(rule="terror"))
async def _at_will(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    await _terrify(fight, usage)


@TURN_BEGAN.hook("always terrifying")
async def _always_on(fight: Fight, _: Id) -> None:
    """Each foe checks once, when they first perceive it."""
    for horror in fight.encounter.order:
        if not fight.features(horror).has("always terrifying") or is_out(fight, horror) or fight[horror].hidden:
            continue
        for usable in (each for each in usables(fight, horror).values() if each.action.rule == "terror"):
            fresh = [who for who in foes_of(fight, horror) if not has_faced(fight, who, horror)]
            if subjects := tuple(who for who in fresh if _perceives(fight, who, horror, usable)):
                fight.log_gm(f"{fight[horror].name}: {usable.name}, always on.", "B93", "plain")
                await _terrify(fight, Usage(horror, usable, subjects))
                remind(fight, Usage(horror, usable, subjects))


@USE_REFUSALS.hook(Action(rule="wit"))
def _wasted_words(fight: Fight, usage: Usage) -> Iterator[Refusal]:
    if times_tried(fight, usage.who, "wit", usage.who):
        yield Refusal(f"{fight[usage.who].name} has made a remark this second already.", "B79")
    for who in usage.subjects:
        if fight.features(who).has("unfazeable", "deaf") or fight[who].sheet.iq < 6:
            yield Refusal(f"Words are wasted on {fight[who].name}.", "B79")


@ATTEMPT.hook(Action(rule="wit"))
async def _one_remark_a_second(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    if fight.encounter.round:
        note_try(fight, usage.who, "wit", usage.who, 1)
    await usual(usage)


@WORKS.hook(Action(rule="wit"))
async def _lost_for_words(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    await afflict(fight, usage.subjects[0], "mentally stunned", page="B79")
