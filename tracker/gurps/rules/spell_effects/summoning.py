"""Creatures that a row brings into the fight, and that leave when it ends."""

from functools import cache

from tracker.engine import roster
from tracker.gurps.catalogue.bestowing import BESTOWED, WITHDRAWN, Bestowal
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.catalogue import table
from tracker.gurps.model.features import Summon
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.rules.spell_effects.particulars import Particular, take_particulars
from tracker.gurps.statblock.reading import read_statblock


@cache
def stand_in(creature: str) -> Sheet:
    return read_statblock(table("summoned", dict[str, str])[creature]).sheet


@BESTOWED.hook(Summon)
async def _comes(fight: Fight, given: Bestowal) -> None:
    if type(summon := given.feature) is not Summon:
        return
    host, row = fight[given.subject], given.source.row
    for who in await roster.enlist(fight, summon.creature, stand_in(summon.creature), side=host.side, place=host.place):
        fight.log_gm(f"{fight[who].name} has a stand-in's figures: edit its sheet for others.", row.page, "plain")
        if row.lasts:
            fight.add_effect(host.id, Particular(row.name, other=who))


@WITHDRAWN.hook(Summon)
async def _goes(fight: Fight, given: Bestowal) -> None:
    for creature in take_particulars(fight, given) if type(given.feature) is Summon else ():
        if creature.other is not None and fight[creature.other].presence != "absent":
            fight.log_public(fight[creature.other], " vanishes.", page=given.source.row.page)
            await roster.withdraw(fight, (creature.other,), "absent")
