"""What was picked or changed when a row was bestowed, kept so that it can be put back when the row ends."""

from tracker.engine.encounter import Id
from tracker.engine.questions import Option
from tracker.gurps.catalogue.bestowing import Bestowal
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.prompts import choose_option
from tracker.gurps.model.effects import Effect


class Particular(Effect, frozen=True, tag="particular"):
    name: str
    """Of the row."""
    what: str = ""
    """A weapon, a limb or a side."""
    other: Id | None = None
    """A creature."""


def particulars(fight: Fight, who: Id, name: str) -> list[Particular]:
    return [each for each in fight[who].status.all(Particular) if each.name == name]


def take_particulars(fight: Fight, given: Bestowal) -> list[Particular]:
    """They are then forgotten."""
    found = particulars(fight, given.subject, given.source.row.name)
    for each in found:
        fight.end_effect(given.subject, each)
    return found


async def pick_one(fight: Fight, given: Bestowal, what: str, names: list[str]) -> str | None:
    """Whoever bestows a row is asked only if there is a choice. If there is nothing to pick, the log says so."""
    row, subject = given.source.row, fight[given.subject].name
    if not names:
        fight.log_gm(f"{row.name} finds no {what} to work on for {subject}.", row.page, "plain")
    if len(names) < 2:
        return next(iter(names), None)
    options = [Option(name, name[:1].upper() + name[1:]) for name in names]
    return await choose_option(
        fight, given.by, "spell effect", f"{row.name} on {subject}: which {what}?", row.page, *options
    )
