"""The rulebook's rows for the "Special Situations" text."""

from tracker.engine.rulebook import Preset
from tracker.gurps.variants.situations import (
    clothing,
    distractions,
    fencing_swing,
    flat_blades,
    footing,
    fumble_table,
    fumbles,
    height,
    pulled_blows,
    scale,
    subduing,
    surrender,
    tall_targets,
    tricks,
)
from tracker.gurps.variants.situations.switches import SWITCHES

RULES = (
    Preset("Special Situations", frozenset(switch.id for switch in SWITCHES)),
    *SWITCHES,
    *fumbles.RULES,
    *fumble_table.RULES,
    *footing.RULES,
    *height.RULES,
    *tall_targets.RULES,
    *scale.RULES,
    *distractions.RULES,
    *clothing.RULES,
    *pulled_blows.RULES,
    *fencing_swing.RULES,
    *subduing.RULES,
    *flat_blades.RULES,
    *surrender.RULES,
    *tricks.RULES,
)
