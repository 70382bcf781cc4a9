"""The one table of GURPS: everything that is in force comes from a row listed here."""

from tracker.engine import rules as common
from tracker.engine.rulebook import Preset, Rulebook
from tracker.gurps import conditions, editing, vitals
from tracker.gurps.attack import rules as attack
from tracker.gurps.defense import rules as defense
from tracker.gurps.injury import rules as injury
from tracker.gurps.rolls import rules as rolls
from tracker.gurps.traits import rules as traits
from tracker.gurps.turn import rules as turn

RULEBOOK = Rulebook(
    (
        Preset("Basic Set", frozenset()),
        *editing.RULES,
        *common.RULES,
        *vitals.RULES,
        *rolls.RULES,
        *turn.RULES,
        *attack.RULES,
        *defense.RULES,
        *injury.RULES,
        *conditions.RULES,
        *traits.RULES,
    )
)
