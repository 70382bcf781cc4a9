"""How well a fighter plays when nobody has said."""

from tracker.engine.encounter import Id, TacticsLevel
from tracker.gurps.core.fight import Fight

MOST_IQ_OF_A_BEAST = 5


def usual_tactics(fight: Fight, who: Id) -> TacticsLevel:
    """Simple for animals and the mindless."""
    sheet = fight[who].sheet
    return "simple" if sheet.iq <= MOST_IQ_OF_A_BEAST or sheet.features.has("slave mentality") else "cunning"


def is_cunning(fight: Fight, who: Id) -> bool:
    return (fight[who].tactics or usual_tactics(fight, who)) == "cunning"
