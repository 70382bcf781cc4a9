"""The points at which other rules take part in a casting. A hook's owner may be a class, as in "area spell"."""

from typing import NamedTuple

from tracker.engine.encounter import Id
from tracker.engine.hooks import Owners
from tracker.engine.questions import Choice, Refusal
from tracker.engine.stages import Event, Gather, Refine, Step
from tracker.gurps.core.rolls.success import Outcome
from tracker.gurps.rules.magic.spell_figures import Figures


class Cast(NamedTuple):
    """One casting, from the card to its end."""

    who: Id
    target: Id
    """For an area, whoever it is centred on unless the card says otherwise."""
    figures: Figures
    roll: Outcome | None = None
    """Once it is made."""

    @property
    def owners(self) -> Owners:
        return frozenset((f"{self.figures.kind} spell",))


CASTING_CARD: Refine[Cast, Choice] = Refine("the casting card")
"""A field that is added here keeps its value in `figures.settings`, unless `Figures` has one of its key."""
CASTING_REFUSALS: Gather[Cast, Refusal] = Gather("what forbids a casting")
CASTING_YARDS: Refine[Cast, int | None] = Refine("the distance over which a spell is cast, where the map tells")
SPELL_WORKS: Step[Cast, None] = Step("a spell that is rolled and paid for reaches its subjects")
"""One that replaces this calls `keep_running` once and `take_effect` for each subject, both in `kept_spells`."""
SPELL_LANDED: Event[Cast] = Event("a spell has taken effect on one subject, who is its `target`")
SPELL_ENDED: Event[Cast] = Event("a running spell is over, and its subjects are free of it")
