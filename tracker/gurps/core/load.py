"""Remembering what a fighter carried, so that gear which comes or goes changes the load (B17)."""

from tracker.engine.encounter import Id
from tracker.gurps.core.arms import gear_of, state_of
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.status import Fighter


class Load(Effect, frozen=True, tag="gear load"):
    listed: float
    """The pounds of gear and weapons that the sheet's encumbrance was for."""


def pounds_on(fighter: Fighter) -> float:
    weapons = (each for each in gear_of(fighter) if not state_of(fighter, each).dropped)
    return sum(each.weight * each.quantity for each in fighter.sheet.gear) + sum(
        each.weight * each.quantity for each in weapons
    )


def note_load(fight: Fight, *fighters: Id) -> None:
    """Call it before something of any weight changes hands."""
    for who in fighters:
        if not fight[who].status.one(Load) and any(pounds_on(fight[each]) for each in fighters):
            fight.add_effect(who, Load(round(pounds_on(fight[who]), 3)))
