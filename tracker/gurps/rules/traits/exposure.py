"""Weakness and Dependency: harm that runs on the clock once the GM has set it going (B130, B161)."""

from collections.abc import Iterator
from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Option
from tracker.engine.triggers import ends, on_lapse, on_onset
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.clock import again_in
from tracker.gurps.core.conditions import has
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import lose_fp
from tracker.gurps.core.injury.wounds import injure
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.rolls.prompts import amount_roll
from tracker.gurps.model.durations import duration_text
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.features import CatalogueRow, Exposure
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS


@ends(on_onset("dead"))
class Exposed(Effect, frozen=True, tag="exposed"):
    """It runs out when the next harm is due."""

    what: str
    name: str

    def badge(self, encounter: AnyEncounter) -> Badge:
        due = duration_text(self.until.count - encounter.clock) if self.until else ""
        return Badge(self.name, "bad", f"The next harm is in {due}")


def _exposures(fight: Fight, who: Id) -> dict[str, tuple[Exposure, CatalogueRow]]:
    return {each.what: (each, source.row) for each, source in fight.features(who).all(Exposure)}


def _running(fight: Fight, who: Id, what: str) -> Exposed | None:
    return next((each for each in fight[who].status.all(Exposed) if each.what == what), None)


def _label(exposure: Exposure) -> str:
    return f"{'Without' if exposure.lacking else 'Exposed to'} {exposure.what}"


def _options(fight: Fight, before: Arguments) -> list[Option]:
    found = _exposures(fight, before["who"]) if "who" in before else {}
    return [Option(what, _label(exposure)) for what, (exposure, _) in found.items()]


@command(
    "Weakness or Dependency",
    "exposure of {who} to {what} {on}",
    menu="Combatant/Health",
    offered=while_anyone(_exposures),
)
async def set_exposure(fight: Fight, who: Who, what: Annotated[str, one_of(_options)], on: bool) -> None:
    """Start or stop the harm of a Weakness, or of going without what a Dependency needs."""
    if what not in _exposures(fight, who):
        return
    (exposure, row), running = _exposures(fight, who)[what], _running(fight, who, what)
    state = f"{fight[who].name} is {'no longer ' * (not on)}{_label(exposure)[0].lower()}{_label(exposure)[1:]}"
    due = f": the first harm is in {duration_text(exposure.every)}" if on and exposure.every and not running else ""
    fight.log_gm(f"{state}{due}.", row.page, "warning" if on else "plain")
    if running and not on:
        fight.end_effect(who, running)
    elif due:
        fight.add_effect(who, Exposed(what, _label(exposure), until=fight.for_seconds(exposure.every)))
    elif on and not running:
        await _harm(fight, who, exposure, row)


async def _harm(fight: Fight, who: Id, exposure: Exposure, row: CatalogueRow) -> bool:
    """False if the roll is skipped."""
    cause, amount = f"{row.name} ({exposure.what})", exposure.amount
    title = f"{cause}: {amount} to {fight[who].name}"
    rolled = (
        (int(amount), False)
        if amount.isdecimal()
        else await amount_roll(fight, who, title, Dice.parse(amount), row.page)
    )
    if rolled and exposure.fatigue:
        await lose_fp(fight, who, max(1, rolled[0]), cause, row.page)
    elif rolled:
        await injure(fight, who, max(1, rolled[0]), cause, gradual=bool(exposure.every))
    return rolled is not None


@on_lapse(Exposed)
async def _falls_due(fight: Fight, who: Id, exposed: Exposed) -> None:
    if found := _exposures(fight, who).get(exposed.what):
        is_rolled = await _harm(fight, who, *found)
        if not has(fight, who, "dead") and not _running(fight, who, exposed.what):
            fight.add_effect(who, exposed.__replace__(until=again_in(fight, found[0].every, skipped=not is_rolled)))


@OFFERS.hook(Exposure)
def _offers(fight: Fight, who: Id) -> Iterator[Offer]:
    for what, (exposure, row) in _exposures(fight, who).items():
        is_on, tip = _running(fight, who, what) is not None, f"{row.name} ({row.page})"
        yield Offer(_label(exposure)[:40], set_exposure(who, what, not is_on), tip, chosen=is_on, timely=True)


@TURN_OFFERS.hook(Exposure)
def _on_the_bar(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    return [*bar, *_offers(fight, who)]
