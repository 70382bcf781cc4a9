"""How well a fighter plays when the program takes its turn."""

from tracker.engine.encounter import TacticsLevel
from tracker.gurps.model.status import Fighter

MOST_IQ_OF_A_BEAST = 5


def tactics_of(fighter: Fighter) -> TacticsLevel:
    """As the fight or the sheet says; or else simple for animals and the mindless."""
    sheet = fighter.sheet
    if level := fighter.tactics or sheet.tactics:
        return level
    return "simple" if sheet.iq <= MOST_IQ_OF_A_BEAST or sheet.features.has("slave mentality") else "cunning"


def is_cunning(fighter: Fighter) -> bool:
    return tactics_of(fighter) == "cunning"
