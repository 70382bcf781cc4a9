"""A spell takes effect, runs and ends."""

from collections.abc import Iterator
from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Option
from tracker.engine.stages import Event
from tracker.engine.triggers import on_onset, on_strike_out
from tracker.engine.views import Offer
from tracker.gurps.catalogue.bestowing import WITHDRAWN, Bestowal, bestow, withdraw
from tracker.gurps.catalogue.named_effects import NamedEffect, parse_modifiers, pin, pinned
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.fight import LEFT, Fight
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.effects import Until
from tracker.gurps.rules.magic.energy import pay
from tracker.gurps.rules.magic.mana import MANA_CHANGED, mana_for
from tracker.gurps.rules.magic.running import Running, all_running
from tracker.gurps.rules.magic.spell_figures import PAGE, THE_ITEM, Figures
from tracker.gurps.rules.magic.stages import SPELL_ENDED, SPELL_LANDED, Cast

SPELL_KEPT_UP: Event[Running] = Event("a running spell has been given more time")


def ending(fight: Fight, cast: Cast) -> Until | None:
    """A spell of one second lasts through its subject's next turn, so that it is not over before it has told."""
    if cast.figures.duration == 1 and fight.encounter.round and cast.figures.kind != "area":
        return fight.through_next_turn(cast.target)
    return fight.for_seconds(cast.figures.duration) if cast.figures.duration else None


def keep_running(fight: Fight, cast: Cast) -> None:
    """If it lasts. It takes the place of the same spell on the same subject."""
    if cast.figures.duration:
        _run(fight, cast, ending(fight, cast))


def _run(fight: Fight, cast: Cast, until: Until | None) -> None:
    for earlier in fight[cast.who].status.all(Running) if cast.figures.kind != "area" else ():
        if (earlier.figures.spell, earlier.target) == (cast.figures.spell, cast.target):
            fight.end_effect(cast.who, earlier)
    fight.add_effect(cast.who, Running(cast.figures, cast.target, until=until))


async def take_effect(fight: Fight, cast: Cast, subject: Id) -> None:
    """On one who has not resisted. Of two casters' like spells, the stronger counts (B237)."""
    who, figures, row = cast.who, cast.figures, cast.figures.row
    had = pinned(fight, subject, figures.name_on_subject)
    if figures.effect:
        until = ending(fight, cast) or fight.through_next_turn(subject)
        effect = NamedEffect(figures.spell, parse_modifiers(figures.effect, fight), fight[who].player, caster=who)
        pin(fight, subject, effect.__replace__(until=until))
        fight.log_gm(f"{fight[subject].name}: {figures.spell}, {effect.summary}.", tone="plain")
    elif had and had.caster not in (None, who) and had.level > figures.levels:
        fight.log_gm(f"{fight[subject].name} already has a stronger {figures.spell}.", "B237", "plain")
    elif row and not figures.is_unknown:
        margin = (cast.roll and cast.roll.margin) or 0
        await bestow(fight, subject, Source(row, max(1, figures.levels)), who, ending(fight, cast), margin)
        if not figures.duration and (held := pinned(fight, subject, row.name)) and not held.until:
            _run(fight, cast._replace(target=subject), None)
    elif figures.duration and subject != who:
        pin(fight, subject, NamedEffect(figures.name_on_subject, caster=who, until=ending(fight, cast)))
    await SPELL_LANDED(fight, cast._replace(target=subject))


def subjects_of(fight: Fight, who: Id, running: Running) -> list[Id]:
    if running.figures.kind != "area" or not running.until:
        return [running.target]
    held = ((each, pinned(fight, each, running.figures.name_on_subject)) for each in fight.encounter.order)
    return [each for each, effect in held if effect and effect.caster == who]


async def prolong(fight: Fight, who: Id, running: Running, until: Until) -> None:
    fight.replace_effect(who, running, running.__replace__(until=until))
    for subject in subjects_of(fight, who, running):
        if (held := pinned(fight, subject, running.figures.name_on_subject)) and held.caster == who:
            pin(fight, subject, held.__replace__(until=until))
    await SPELL_KEPT_UP(fight, running.__replace__(until=until))


async def stop(fight: Fight, who: Id, running: Running, why: str = "ends") -> None:
    fight.end_effect(who, running)
    fight.log_gm(f"{fight[who].name}'s {running.figures.spell}{running.where(fight.encounter)} {why}.", PAGE, "plain")
    for subject in subjects_of(fight, who, running):
        await free(fight, subject, running.figures)
    await SPELL_ENDED(fight, running.cast_by(who))


async def free(fight: Fight, subject: Id, figures: Figures) -> None:
    """The subject keeps it while another caster keeps it on."""
    name = figures.name_on_subject
    others = [pair for pair in _on(fight, subject) if pair[1].figures.name_on_subject == name]
    if others and (held := pinned(fight, subject, name)):
        caster, best = max(others, key=lambda pair: pair[1].figures.levels)
        level = 0 if best.figures.effect else best.figures.levels
        typed = parse_modifiers(best.figures.effect, fight)
        pin(fight, subject, held.__replace__(modifiers=typed, level=level, caster=caster, until=best.until))
    else:
        await withdraw(fight, subject, name)


def _on(fight: Fight, subject: Id) -> list[tuple[Id, Running]]:
    """Those that have this one subject."""
    mine = (pair for pair in all_running(fight) if pair[1].target == subject)
    return [(who, each) for who, each in mine if each.figures.kind != "area" or not each.until]


@WITHDRAWN.hook(Running)
async def _subject_is_free(fight: Fight, given: Bestowal) -> None:
    """A sleeper is woken, or the GM has ended the effect."""
    for who, running in _on(fight, given.subject):
        until = running.until
        is_due = until is not None and until.who is not None and until.count <= fight.turn(until.who).number
        if running.figures.name_on_subject == given.source.row.name and not is_due:
            fight.end_effect(who, running)
            await SPELL_ENDED(fight, running.cast_by(who))


@on_strike_out(Running)
async def _struck_out(fight: Fight, who: Id, running: Running) -> None:
    await stop(fight, who, running)


@on_onset("dead", Running)
async def _caster_is_gone(fight: Fight, who: Id) -> None:
    """What lasts until it is ended, such as a curse, needs no caster."""
    for running in fight[who].status.all(Running):
        if running.until:
            await stop(fight, who, running, "ends with its caster")


@LEFT.hook(Running)
async def _left(fight: Fight, who: Id) -> None:
    if fight[who].presence != "reserve":
        await _caster_is_gone(fight, who)
    for caster, running in _on(fight, who) if fight[who].presence == "absent" else ():
        await stop(fight, caster, running)


@MANA_CHANGED.hook(Running)
async def _without_mana(fight: Fight, _: None) -> None:
    for who, running in all_running(fight):
        if running.until and mana_for(fight, who) == "none":
            await stop(fight, who, running, "ends for want of mana")


def _running(fight: Fight, before: Arguments) -> list[Option]:
    names = (each.figures.spell for each in fight[before["who"]].status.all(Running)) if "who" in before else ()
    return [Option(name, name) for name in dict.fromkeys(names)]


@command("End a spell", "{who} ends spell {spell}", "{who} ends spell {spell} on {subject}")
async def end_spell(
    fight: Fight, who: Who, spell: Annotated[str, one_of(_running)], subject: Who | None = None
) -> None:
    """Stop a spell before its time, which takes 1 energy."""
    for running in fight[who].status.all(Running):
        if running.figures.spell == spell and subject in (None, running.target):
            await stop(fight, who, running)
            if running.figures.source != THE_ITEM and not is_out(fight, who):
                await pay(fight, who, 1, running.figures.source, f"ending {spell} early")


@OFFERS.hook(Running)
def _offers(fight: Fight, who: Id) -> Iterator[Offer]:
    for each in fight[who].status.all(Running):
        label = f"End the spell {each.figures.spell}{each.where(fight.encounter)}"
        yield Offer(label, end_spell(who, each.figures.spell, each.target), "1 energy (B237)")
