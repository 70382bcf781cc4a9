"""The tables of the GM screen, in order."""

from collections.abc import Callable, Iterable

from tracker.engine.views import Chart
from tracker.gurps.core.fight import Fight
from tracker.gurps.views.reference_tables import (
    criticals,
    feats,
    fright,
    lasting_wounds,
    listings,
    shooting,
    turns,
    wounds,
)

_CONTENTS: dict[str, tuple[Callable[[Fight], Iterable[Chart]], ...]] = {
    "The turn": (turns.maneuvers, turns.stances, turns.movement, turns.encumbrance, listings.switches),
    "Attacks": (
        shooting.speed_and_range,
        shooting.bursts,
        shooting.opportunity_fire,
        shooting.cover,
        shooting.cover_materials,
        shooting.malfunctions,
        feats.reach,
    ),
    "Injury": (wounds.human_locations, wounds.wounding, lasting_wounds.lasting_wounds, wounds.medical_care),
    "Criticals": (criticals.critical_rolls, criticals.critical_hits, criticals.critical_misses),
    "Characters": (
        listings.conditions,
        fright.fright,
        listings.traits,
        listings.spells,
        listings.items,
        listings.techniques,
    ),
    "Feats": (feats.strength, feats.throwing, feats.climbing, feats.hiking),
    "Hazards": (feats.falling, feats.explosives, listings.hazards),
    "Other bodies": (wounds.other_locations,),
}


def charts(fight: Fight) -> list[Chart]:
    return [
        each.__replace__(group=group) for group, makers in _CONTENTS.items() for make in makers for each in make(fight)
    ]
