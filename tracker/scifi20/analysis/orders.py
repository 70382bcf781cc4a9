"""How well a fighter plays by itself, and what the GM has told it about holding ground and running away."""

from tracker.engine.commands import command
from tracker.engine.encounter import Id, TacticsLevel
from tracker.engine.errors import BadInput
from tracker.engine.parameters import Count, Many
from tracker.engine.roster import names_of
from tracker.engine.views import Badge
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.model.person import Person
from tracker.scifi20.model.sheets import Sheet
from tracker.scifi20.model.vessel import Vessel

_ANIMAL_MIND = 2


class Holding(Effect, frozen=True, tag="holding position"):
    shown = Badge("Holds", tip="Does not leave this spot, or change its course, when the program plays the turn.")


class Nerve(Effect, frozen=True, tag="nerve"):
    percent: int
    shown = Badge("Flees at {percent}%", tip="Of Stamina, Lifeblood or SI, when the program plays the turn.")


def sheet_level(sheet: Sheet) -> TacticsLevel:
    """Unless the sheet says, animals, the mindless and robots are simple."""
    if isinstance(sheet, Person):
        return sheet.tactics or ("simple" if sheet.intelligence <= _ANIMAL_MIND else "cunning")
    if isinstance(sheet, Vessel):
        return sheet.tactics or ("simple" if sheet.systems.get("brain") else "cunning")
    return "simple"


def is_cunning(fight: Fight, who: Id) -> bool:
    return (fight[who].tactics or sheet_level(fight[who].sheet)) == "cunning"


def is_holding(fight: Fight, who: Id) -> bool:
    return fight[who].status.one(Holding) is not None


def has_had_enough(fight: Fight, who: Id) -> bool:
    nerve = fight[who].status.one(Nerve)
    return nerve is not None and any(
        100 * pool.value <= nerve.percent * pool.maximum for pool in fight.kind_of(who).row(fight, who).pools
    )


@command("Hold position", "{who} holds|hold position [{holding}]", menu="Combatant/Role")
async def hold_position(fight: Fight, who: Many, holding: bool = True) -> None:
    """Keep fighters from moving when the program plays their turns."""
    for each in who:
        fight.end_effect(each, Holding)
        if holding:
            fight.add_effect(each, Holding())
    fight.log_gm(f"{names_of(fight, who)}: {'holding position' if holding else 'free to move'}.")


@command("When to flee", "{who} flees|flee at {percent} percent|%", "{who} never flees|flee", menu="Combatant/Role")
async def set_nerve(fight: Fight, who: Many, percent: Count | None = None) -> None:
    """Have fighters flee, when the program plays their turns, once Stamina, Lifeblood or SI is down to this share."""
    if percent is not None and percent > 100:
        raise BadInput(f"{percent} is not a percentage: give 0 to 100.")
    for each in who:
        fight.end_effect(each, Nerve)
        if percent is not None:
            fight.add_effect(each, Nerve(percent))
    fight.log_gm(f"{names_of(fight, who)}: {'fighting to the end' if percent is None else f'fleeing at {percent}%'}.")
