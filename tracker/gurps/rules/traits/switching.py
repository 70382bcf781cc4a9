"""Traits that are on only at times: when their owner likes, or when the GM says that their condition holds (B34)."""

from collections.abc import Iterator
from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Option
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.display import BADGES, OFFERS
from tracker.gurps.core.fight import BODY_CHANGED, Fight
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.features import CatalogueRow, Switch
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS


class Switched(Effect, frozen=True, tag="switched trait"):
    trait: str
    on: bool

    def sources(self) -> tuple[Source, ...]:
        return (Source(CatalogueRow("", features=(Switch(self.on, of=self.trait),))),)


def _switches(fight: Fight, who: Id) -> dict[str, tuple[Switch, CatalogueRow]]:
    return {each.of: (each, by.row) for each, by in fight.features(who).all(Switch) if each.of and by.row.name}


def _options(fight: Fight, before: Arguments) -> list[Option]:
    return [Option(name, name) for name in _switches(fight, before["who"])] if "who" in before else []


@command("Switch a trait", "{who} switches {trait} {on}", menu="Combatant/Health", offered=while_anyone(_switches))
async def switch_trait(fight: Fight, who: Who, trait: Annotated[str, one_of(_options)], on: bool) -> None:
    """Turn a trait such as Invisibility on or off, which takes a Ready; or say whether a trait's condition holds."""
    switch, row = _switches(fight, who).get(trait) or (None, CatalogueRow(trait))
    if switch is None or switch.on == on:
        fight.log_gm(f"{fight[who].name}'s {trait} is as it was.", row.page, "plain")
        return
    if not switch.when and fight.encounter.round and not await take_maneuver(fight, who, "ready"):
        return
    words = f"'s {trait} is {'on' if on else 'off'}."
    if switch.when:
        fight.log_gm(fight[who].name + words, row.page, "plain")
    elif on:
        fight.log_public(fight[who], words, page=row.page)
    for earlier in fight[who].status.all(Switched):
        if earlier.trait == trait:
            fight.end_effect(who, earlier)
    fight.add_effect(who, Switched(trait, on))
    if not switch.when and not on:
        fight.log_public(fight[who], words, page=row.page)
    await BODY_CHANGED(fight, who)


@OFFERS.hook(Switch)
def _offers(fight: Fight, who: Id) -> Iterator[Offer]:
    for name, (switch, row) in _switches(fight, who).items():
        tip = f"It is on {switch.when}" if switch.when else "It takes a Ready"
        label = f"{name} {'off' if switch.on else 'on'}"
        yield Offer(label, switch_trait(who, name, not switch.on), f"{tip} ({row.page})", timely=True)


@TURN_OFFERS.hook(Switch)
def _on_the_bar(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    return [*bar, *_offers(fight, who)]


@BADGES.hook(Switch)
def _badges(fight: Fight, who: Id) -> Iterator[Badge]:
    for name, (switch, row) in _switches(fight, who).items():
        if switch.on:
            yield Badge(name, "plain", f"It is on {switch.when}".rstrip() + f" ({row.page})")
