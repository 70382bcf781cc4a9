"""The mana level of the scene (B235)."""

from collections.abc import Iterator
from typing import Literal

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.questions import Choice, Refusal
from tracker.engine.stages import Event
from tracker.engine.views import Badge
from tracker.gurps.core.display import BADGES
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.effects import Effect
from tracker.gurps.rules.magic.spell_figures import PAGE
from tracker.gurps.rules.magic.stages import CASTING_CARD, CASTING_REFUSALS, Cast

Level = Literal["none", "low", "normal", "high", "very high"]
MANA_CHANGED: Event[None] = Event("the mana level has changed")
_MEANS: dict[Level, str] = {
    "none": "no spell can be cast or kept up",
    "low": "spells are at −5, which also counts for their cost and time, and backfires do nothing",
    "normal": "spells work as usual",
    "high": "anyone who knows a spell can cast it, and a Powerstone regains a point in 12 hours",
    "very high": "FP spent on spells return on the next turn, and every failure is critical",
}


class Mana(Effect, frozen=True, tag="mana"):
    """On the scene, unless it is normal."""

    level: Level


def mana_here(fight: Fight) -> Level:
    mana = fight.encounter.scene.one(Mana)
    return mana.level if mana else "normal"


def mana_for(fight: Fight, who: Id) -> Level:
    """One who casts by Power Investiture alone does not draw on mana (B242)."""
    features = fight.features(who)
    return mana_here(fight) if features.has("magery") or not features.has("power investiture") else "normal"


def mana_penalty(fight: Fight, who: Id) -> int:
    return -5 if mana_for(fight, who) == "low" else 0


@command("Set the mana level", "mana [is] {level}", menu="Fight")
async def set_mana(fight: Fight, level: Level) -> None:
    """How much mana there is for spells, everywhere in the scene."""
    fight.end_in_scene(Mana)
    if level != "normal":
        fight.add_to_scene(Mana(level))
    fight.log_gm(f"Mana is {level}: {_MEANS[level]}.", PAGE, "plain")
    await MANA_CHANGED(fight, None)


@CASTING_REFUSALS.hook(Mana)
def _no_mana(fight: Fight, cast: Cast) -> Iterator[Refusal]:
    if mana_for(fight, cast.who) == "none":
        yield Refusal("There is no mana here.", PAGE)


@BADGES.hook(Mana)
def _badge(fight: Fight, who: Id) -> Iterator[Badge]:
    if fight[who].sheet.spells and (level := mana_for(fight, who)) != "normal":
        yield Badge(f"Mana: {level}", "warning", f"{_MEANS[level].capitalize()} ({PAGE})", secret=True)


@CASTING_CARD.hook()
def _is_no_mage(fight: Fight, cast: Cast, card: Choice) -> Choice:
    """It is no refusal, since a name and a skill are enough, and a creature's spells may be its nature."""
    who = cast.who
    is_able = fight.features(who).has("magery", "power investiture") or mana_for(fight, who) in ("high", "very high")
    if is_able or cast.figures.item or not (fight[who].player and fight[who].sheet.traits):
        return card
    return card.__replace__(notes=(*card.notes, f"With no Magery, {fight[who].name} needs high mana ({PAGE})."))
