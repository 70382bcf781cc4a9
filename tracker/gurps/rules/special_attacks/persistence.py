"""Persistent: an attack's area stays, and acts each second on those inside (B107)."""

from tracker.engine.stages import Usual
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.durations import duration_text
from tracker.gurps.model.riders import Use
from tracker.gurps.model.sheet.weapon_kinds import WeaponKind
from tracker.gurps.rules.areas.attacks import ARRIVE, Landing
from tracker.gurps.rules.areas.bursts import caught, friends_of, template
from tracker.gurps.rules.areas.lasting import Area, open_area


def leave_area(fight: Fight, area: Area, use: Use) -> None:
    """One that obscures leaves a haze as well."""
    area = area.__replace__(until=fight.for_seconds(use.persists), moves=use.mobile, drifts="drifting" in use.marks)
    if use.obscures:
        open_area(fight, area.__replace__(name="Obscured", level=use.obscures, damage=None, linked=()))
    if area.damage and area.damage.kind:
        spared = friends_of(fight, area.caster) if "selective area" in use.marks and area.caster is not None else ()
        open_area(fight, area.__replace__(level=0, spared=spared))
    fight.log_gm(f"The {area.name} lingers for {duration_text(use.persists)}.", "B107", "warning")


@ARRIVE.hook(WeaponKind.BURST)
async def _stay(fight: Fight, landing: Landing, usual: Usual[Landing, None]) -> None:
    await usual(landing)
    strike, burst, site = landing
    board, use = fight.encounter.board, strike.attack.mode.use
    if use.persists and (burst.damage.kind or use.obscures):
        hexes = tuple(template(board, burst, site)) if board else ()
        inside = () if hexes else tuple(caught(fight, burst, site))
        area = Area(burst.name, hexes, inside, damage=burst.damage, linked=burst.linked, caster=strike.attack.who)
        leave_area(fight, area.__replace__(radius=burst.radius, centre=site.centre if burst.radius else None), use)
