"""A spell that is running. It hangs on its caster, and what it does hangs on its subjects."""

from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.views import Badge
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.durations import duration_text
from tracker.gurps.rules.magic.spell_figures import SpellEffect, to_keep_up
from tracker.gurps.rules.magic.stages import Cast


class Running(SpellEffect, frozen=True, tag="running spell"):
    """With no `until` it lasts until it is ended, and asks nothing more of its caster."""

    target: Id

    def time_left(self, encounter: AnyEncounter) -> str:
        if self.until is None:
            return "until ended"
        left = max(1, self.until.count - encounter.clock) if self.until.who is None else 1
        return f"{left} s" if left < 120 else f"{left // 60} min" if left < 7200 else f"{left // 3600} h"

    def where(self, encounter: AnyEncounter) -> str:
        """ " on Ann", or nothing for a spell that has no one subject."""
        return "" if self.figures.kind in ("area", "jet", "special") else f" on {encounter[self.target].name}"

    def badge(self, encounter: AnyEncounter) -> Badge | None:
        if self.until is None:
            return None
        figures = self.figures
        upkeep = f"Kept up for {to_keep_up(figures)} each {duration_text(figures.duration)}"
        tip = upkeep if figures.upkeep else "It cannot be kept up"
        text = f"{figures.spell}{self.where(encounter)}, {self.time_left(encounter)}"
        return Badge(text, tip=tip, subjects=(self.target,))

    def cast_by(self, who: Id) -> Cast:
        return Cast(who, self.target, self.figures)


def all_running(fight: Fight) -> list[tuple[Id, Running]]:
    """Each with its caster."""
    return [(each.id, running) for each in fight.encounter.combatants for running in each.status.all(Running)]
