"""The commands with which the GM adds and ends named effects."""

from collections.abc import Iterator
from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.parameters import Arguments, Count, Kind, Many, one_of
from tracker.engine.questions import Option
from tracker.engine.roster import checked_name, names_of
from tracker.engine.views import Offer
from tracker.gurps.catalogue.bestowing import bestow, withdraw
from tracker.gurps.catalogue.named_effects import (
    SUBJECTS,
    UNIT_SECONDS,
    NamedEffect,
    Unit,
    effect_row,
    parse_modifiers,
    pin,
    subject_name,
    unpin,
)
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.fight import Fight

_UNITS = tuple(
    Option(f"{sign}{{}} {subject}", f"{word} {subject_name(subject)}{' a turn' * (subject in ('hp', 'fp'))}")
    for subject in sorted(SUBJECTS, key=lambda subject: subject != "attack")
    for sign, word in (("+", "more"), ("-", "less"))
)


def _skill_units(fight: Fight, before: Arguments) -> Iterator[Option]:
    bearers = fight.each(before["who"]) if "who" in before else fight.encounter.listed()
    for name in sorted({skill.name for each in bearers for skill in each.sheet.skills if "," not in skill.name}):
        yield from (Option(f"+{{}} {name}", f"more {name}"), Option(f"-{{}} {name}", f"less {name}"))


Modifiers = Annotated[
    dict[str, int],
    Kind(lambda text, fight, before: parse_modifiers(text, fight), units=_UNITS, more_units=_skill_units, joiner=", "),
]
_CLAUSES = "[for {duration} {unit}] [: {modifiers}]"


@command("Add an effect", "effect {name} on {who} " + _CLAUSES, menu="Combatant/Health", shortcut="Shift+E")
async def add_effect(
    fight: Fight,
    who: Many,
    name: str,
    modifiers: Modifiers | None = None,
    duration: Count = 0,
    unit: Unit = "seconds",
) -> None:
    """Pin a named effect to fighters: modifiers, a change of HP or FP each turn, and a duration if it has one.

    With no modifiers, a name that the catalogue has brings its features and its duration.
    """
    effect = _named(fight, name, modifiers, duration, unit)
    for each in who:
        is_in_turns = duration and unit == "turns"
        until = fight.through_next_turn(each, duration) if is_in_turns else effect.until
        if effect.level:
            await bestow(fight, each, effect.sources()[0], until=until)
        else:
            pin(fight, each, effect.__replace__(until=until))
    if not effect.level:
        fight.log_gm(f"{names_of(fight, who)}: {name}" + f", {effect.summary}" * bool(modifiers) + ".", tone="plain")


@command("Add an effect to the scene", "scene effect {name} " + _CLAUSES, menu="Fight")
async def add_scene_effect(
    fight: Fight,
    name: str,
    modifiers: Modifiers | None = None,
    duration: Count = 0,
    unit: Unit = "seconds",
) -> None:
    """Pin a named effect to everyone, such as a fog that gives −2 to ranged attacks."""
    effect = _named(fight, name, modifiers, duration, unit)
    unpin(fight, None, effect.name)
    fight.change_scene(lambda scene: scene.adding(effect))
    fight.log_gm(f"The scene: {name}" + (f", {effect.summary}." if effect.summary else "."), tone="plain")


def _named(fight: Fight, name: str, modifiers: dict[str, int] | None, duration: int, unit: Unit) -> NamedEffect:
    known = None if modifiers else effect_row(name)
    seconds = duration * UNIT_SECONDS.get(unit, 1) or (known.lasts if known else 0)
    until = fight.for_seconds(seconds) if seconds else None
    return NamedEffect(checked_name(name), modifiers or {}, level=int(bool(known)), until=until)


def _running(fight: Fight, before: Arguments | None = None) -> list[Option]:
    holders = [fight.encounter.scene, *(fighter.status for fighter in fight.encounter.listed())]
    names = dict.fromkeys(effect.name for holder in holders for effect in holder.all(NamedEffect))
    return [Option(name, name) for name in names]


@command("End an effect", "end effect {name} [on {who}]", menu="Fight", offered=lambda fight: bool(_running(fight)))
async def end_effect(fight: Fight, name: Annotated[str, one_of(_running)], who: Many = ()) -> None:
    """End a named effect on some fighters, or everywhere."""
    if not who:
        unpin(fight, None, name)
    for each in who or fight.encounter.order:
        await withdraw(fight, each, name)
    fight.log_gm(f"{name} ends" + (f" for {names_of(fight, who)}." if who else "."), tone="plain")


@OFFERS.hook(NamedEffect)
def _offers(fight: Fight, who: Id) -> Iterator[Offer]:
    for effect in fight[who].status.all(NamedEffect):
        yield Offer(f"End {effect.name}", end_effect(effect.name, (who,)))
