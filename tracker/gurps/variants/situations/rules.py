"""The rulebook's rows for the "Special Situations" text."""

from tracker.engine.rulebook import Preset
from tracker.gurps.variants.situations import (
    clothing,
    distractions,
    flat_blades,
    footing,
    fumble_table,
    fumbles,
    height,
    ploys,
    scale,
    subduing,
    tall_targets,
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
    *subduing.RULES,
    *flat_blades.RULES,
    *ploys.RULES,
)
