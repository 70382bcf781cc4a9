"""What is kept from one casting for the next, so that nothing is typed twice."""

from msgspec.structs import asdict

from tracker.engine.encounter import Id
from tracker.engine.fight import Settings
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.abilities.spells import spell_ability
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.picked_effects import row_of
from tracker.gurps.model.sheet.character import Spell
from tracker.gurps.rules.magic.energy import sources
from tracker.gurps.rules.magic.mana import mana_penalty
from tracker.gurps.rules.magic.spell_figures import Figures
from tracker.gurps.rules.magic.usual_figures import worked_out

_KEPT = (
    *("kind", "cost", "source", "time", "duration", "upkeep", "resisted"),
    *("yards", "effect", "damage", "points", "most"),
)


class LastCast(Effect, frozen=True, tag="last cast"):
    """The latest is the last among a caster's effects."""

    figures: Figures
    changed: tuple[str, ...] | None = None
    """Those of the figures that the GM set. None is all that are stored."""


def kept_changes(fight: Fight, who: Id, spell: str) -> Settings:
    """A distance holds only in a fight, and a source only while the caster has it."""
    for last in fight[who].status.all(LastCast):
        if last.figures.spell == spell:
            given, blank = asdict(last.figures), asdict(Figures("", 0))
            keys = [key for key in _KEPT if given[key] != blank[key]] if last.changed is None else last.changed
            stale = {"yards": not fight.encounter.round, "source": last.figures.source not in sources(fight[who])}
            return {key: given[key] for key in keys if key in _KEPT and not stale.get(key)}
    return {}


def remember(fight: Fight, who: Id, figures: Figures, changes: Settings) -> None:
    for last in fight[who].status.all(LastCast):
        if last.figures.spell == figures.spell:
            fight.end_effect(who, last)
    fight.add_effect(who, LastCast(figures, tuple(key for key in changes if key in _KEPT)))


def recent_first(fight: Fight, who: Id) -> list[Spell]:
    """Those with no bearing on a fight come last, and between fights those that heal come first."""
    rank = {last.figures.spell: -number for number, last in enumerate(fight[who].status.all(LastCast), 1)}
    is_mending = not fight.encounter.round and any(each.status.injury for each in fight.encounter.present())

    def place(spell: Spell) -> tuple[bool, int, bool]:
        heals = is_mending and (row := row_of(spell)) and row.heals and not row.once_a_day
        return not heals, rank.get(spell.name, 0), spell_ability(spell).play == "none"

    return sorted(fight[who].sheet.spells, key=place)


def figures_for(
    fight: Fight, who: Id, spell: Spell, target: Id | None = None, changes: Settings | None = None
) -> Figures:
    """With no `changes`, those of the last casting. A friend does not resist a spell that helps."""
    changes = kept_changes(fight, who, spell.name) if changes is None else changes
    around: Settings = {"source": sources(fight[who])[0], "mana": mana_penalty(fight, who)}
    sm = 0 if target is None else fight[target].sheet.sm
    figures = worked_out(fight[who].sheet, fight.features(who), spell, around | changes, sm)
    is_a_boon = figures.rules.tone == "good" and figures.kind == "regular" and "resisted" not in changes
    is_willing = target is not None and is_a_boon and fight[target].side == fight[who].side
    return figures.__replace__(resisted="none") if is_willing else figures
