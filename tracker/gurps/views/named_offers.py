"""The spells, items and abilities that a search finds by name."""

from collections.abc import Iterator, Sequence

from tracker.engine.encounter import Id
from tracker.engine.views import Offer
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.rules.magic.casting import cast
from tracker.gurps.rules.using.command import use
from tracker.gurps.rules.using.usables import usables


def named_offers(fight: Fight, selected: Sequence[Id]) -> Iterator[Offer]:
    """The active fighter's come first. Of others who are not selected, only spells."""
    active = fight.encounter.active
    near = [*(() if active is None else (active,)), *selected[:1]]
    for who in dict.fromkeys([*near, *(each.id for each in fight.encounter.present() if each.sheet.spells)]):
        if is_out(fight, who):
            continue
        name = fight[who].name
        for spell in fight[who].sheet.spells:
            yield Offer(spell.name, cast(who, spell.name), f"{name} casts it, at {spell.level}")
        for each in usables(fight, who) if who in near else ():
            yield Offer(each, use(who, each), f"{name} uses it")
