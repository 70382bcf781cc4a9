"""The spells on a sheet that do something in a fight."""

from tracker.engine.memo import per_object
from tracker.gurps.analysis.worth.ways import Way
from tracker.gurps.core.arms import mode_name
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.picked_effects import row_of
from tracker.gurps.model.sheet.character import Sheet, Spell
from tracker.gurps.model.status import Fighter
from tracker.gurps.rules.magic.charges import as_a_weapon
from tracker.gurps.rules.magic.spell_figures import ATTACKS, Figures
from tracker.gurps.rules.magic.usual_figures import weapon_of, worked_out

LONGEST_CASTING = 5
"""Seconds. A slower spell is not for a fight."""
_MOST_LEVELS = 6


@per_object
def repertoire(sheet: Sheet) -> list[tuple[Spell, list[Figures]]]:
    """The spells that do something in a fight, each at the few energies that are worth weighing, the most first."""
    found, features = [], sheet.features
    for spell in sheet.spells:
        row = row_of(spell)
        if not ((row and (row.features or row.attack)) or weapon_of(sheet, spell.name)):
            continue
        least = worked_out(sheet, features, spell, {})
        most = least.most or (_MOST_LEVELS * least.points if least.rules.energy_per_level else least.cost)
        halfway = most // 2 // least.points * least.points
        costs = least.rules.energy_steps[::-1] or dict.fromkeys((most, max(halfway, least.cost), least.cost))
        each = [worked_out(sheet, features, spell, {"cost": cost}) for cost in costs]
        quick = [figures for figures in each if figures.time <= LONGEST_CASTING and figures.levels]
        if quick and least.kind in ("regular", "area", "special", *ATTACKS):
            found.append((spell, quick))
    return found


def spell_way(caster: Fighter, figures: Figures) -> Way:
    """An attack spell once it is cast. A touch is given with a staff, if there is one in hand."""
    weapon, row = as_a_weapon(caster, figures), figures.rules
    carries = Source(row, max(1, figures.levels)) if row.features else None
    resisted = "" if figures.resisted == "none" else figures.resisted
    return Way(mode_name(weapon, weapon.modes[0]), weapon, weapon.modes[0], carries, resisted)
