"""Rows that work only on some kinds of creature."""

import re
from functools import cache

from msgspec import Struct

from tracker.engine.encounter import Id
from tracker.engine.questions import Option
from tracker.engine.stages import Usual
from tracker.gurps.catalogue.bestowing import TAKES_HOLD, Bestowal
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.prompts import choose_option
from tracker.gurps.model.catalogue import table
from tracker.gurps.model.features import Only
from tracker.gurps.model.status import Fighter


class Creatures(Struct, frozen=True, forbid_unknown_fields=True):
    """How a kind of creature is told from its sheet, which has no field for that."""

    words: tuple[str, ...] = ()
    """One of them is in its name or the name of a trait."""
    most_iq: int | None = None
    unlike: tuple[str, ...] = ()
    """Kinds that it is not."""


@cache
def creatures() -> dict[str, Creatures]:
    return table("creatures", dict[str, Creatures])


def seems_to_be(fighter: Fighter, kind: str) -> bool:
    signs, sheet = creatures()[kind], fighter.sheet
    text = " ".join((fighter.name, *(trait.name for trait in sheet.traits))).lower()
    return (
        (not signs.words or any(re.search(rf"\b{word}s?\b", text) for word in signs.words))
        and (signs.most_iq is None or sheet.iq <= signs.most_iq)
        and not any(seems_to_be(fighter, other) for other in signs.unlike)
    )


def _is_affected_by(fight: Fight, who: Id, name: str) -> bool:
    """Its sheet says so: "Affected by Pentagram and Turn Zombie"."""
    said = (detail for _, source in fight.features(who).each("affected by") for detail in source.details)
    return name.lower() in " ".join(said).lower()


@TAKES_HOLD.hook(Only)
async def _only_on_its_kind(fight: Fight, given: Bestowal, usual: Usual[Bestowal, bool]) -> bool:
    """The GM is not asked about friends who are caught in an area."""
    subject, row, only = fight[given.subject], given.source.row, given.feature
    if type(only) is not Only or seems_to_be(subject, only.subjects) or _is_affected_by(fight, subject.id, row.name):
        return await usual(given)
    if given.by is None or fight[given.by].side != subject.side or getattr(row, "kind", "") != "area":
        title = f"{row.name} works only on {only.subjects}. Does {subject.name} count?"
        options = Option("no", "No: it has no effect"), Option("yes", "Yes")
        if await choose_option(fight, None, "subject", title, row.page, *options, automatic=False) == "yes":
            return await usual(given)
    fight.log_gm(f"{row.name} does nothing to {subject.name}: it works only on {only.subjects}.", row.page, "plain")
    return False
