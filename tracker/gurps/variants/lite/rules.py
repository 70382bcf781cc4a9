"""The rulebook's rows for GURPS Lite."""

from tracker.engine.rulebook import Preset
from tracker.gurps.variants.lite import attacks, criticals, damage, defenses, options, skills
from tracker.gurps.variants.lite.switches import SWITCHES

RULES = (
    Preset("Lite", frozenset(switch.id for switch in SWITCHES)),
    *SWITCHES,
    *attacks.RULES,
    *defenses.RULES,
    *criticals.RULES,
    *damage.RULES,
    *skills.RULES,
    *options.RULES,
)
