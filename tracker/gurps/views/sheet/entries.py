"""The lines that several of the sheet's pages have: a heading, an entry that can be rewritten, a weapon."""

from functools import partial

from tracker.engine.encounter import Id
from tracker.engine.sheet_lines import InForm, Line, joined
from tracker.engine.views import Offer
from tracker.gurps.core import arms
from tracker.gurps.model.sheet import scores
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.model.status import Fighter
from tracker.gurps.rules.campaign.editing import Part, rewrite_entry
from tracker.gurps.rules.campaign.loadout import SPOTS, set_loadout, set_shots, spot_of
from tracker.gurps.statblock.writing import mode_figures


def heading(text: str, who: Id, part: Part) -> Line:
    return Line(text, tone="heading", tip=f"Add to the {part}", edit=InForm(who, part))


def entry(fighter: Fighter, part: Part, number: int, line: Line) -> Line:
    """A line that can be rewritten or removed."""
    rewrite = partial(rewrite_entry, part, number, fighter.id)
    editing = InForm(fighter.id, f"{part}.{number - 1}")
    return line.__replace__(edit=editing, offers=(*line.offers, Offer("Remove from the sheet", rewrite(""))))


def _whereabouts(fighter: Fighter, weapon: Weapon) -> str:
    state = arms.state_of(fighter, weapon)
    if weapon.limb:
        return ""
    if arms.is_parted_from(fighter, weapon):
        return "gone"
    if state.broken or state.dropped:
        return "broken" if state.broken else "dropped"
    return spot_of(weapon, state.hand) + (", unready" if state.unready else "")


def shots_of(fighter: Fighter, weapon: Weapon) -> tuple[int, int] | None:
    """Left, and when full."""
    counted = ((arms.shots_left(fighter, weapon, mode), mode.ranged.shots) for mode in weapon.modes if mode.ranged)
    return max(((left, most) for left, most in counted if left is not None), default=None)


def _loadout_offers(fighter: Fighter, weapon: Weapon) -> tuple[Offer, ...]:
    if weapon.limb:
        return ()
    now, shots = _whereabouts(fighter, weapon), shots_of(fighter, weapon)
    offers = [
        Offer(spot.capitalize(), set_loadout(fighter.id, weapon.name, spot), chosen=spot == now) for spot in SPOTS
    ]
    if shots:
        offers.append(Offer("Fully loaded", set_shots(fighter.id, weapon.name, shots[1]), chosen=shots[0] == shots[1]))
    return tuple(offers)


def weapon_line(fighter: Fighter, weapon: Weapon) -> Line:
    sheet = fighter.sheet
    full = [
        f"{mode.usage.capitalize() or 'Skill'} {scores.mode_level(sheet, mode)}: "
        + ", ".join(mode_figures(mode.__replace__(damage=scores.mode_damage(sheet, mode))))
        + (f". {mode.notes}" if mode.notes else "")
        for mode in weapon.modes
    ]
    whereabouts, shots = _whereabouts(fighter, weapon), shots_of(fighter, weapon)
    name = weapon.name + (f" ×{weapon.quantity}" if weapon.quantity != 1 else "")
    is_amiss = whereabouts.endswith(("unready", "dropped", "broken", "gone")) or (shots is not None and not shots[0])
    detail = "\n".join(filter(None, [*full, f"DB {weapon.db}" if weapon.db else "", weapon.notes]))
    tip, offers = f"{joined(name, whereabouts)}\n{detail}", _loadout_offers(fighter, weapon)
    line = Line(name, whereabouts, detail, tip, "warning" if is_amiss else "plain", offers=offers)
    if weapon in sheet.weapons:
        return entry(fighter, "weapons", sheet.weapons.index(weapon) + 1, line)
    return line
