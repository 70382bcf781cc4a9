"""Persistent: an attack's area stays, and acts each second on those inside (B107)."""

from tracker.engine.stages import Usual
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.durations import duration_text
from tracker.gurps.model.sheet.weapon_kinds import WeaponKind
from tracker.gurps.rules.areas.attacks import ARRIVE, Landing
from tracker.gurps.rules.areas.bursts import caught, template
from tracker.gurps.rules.areas.lasting import Area, open_area


def leave_area(fight: Fight, area: Area, seconds: int) -> None:
    open_area(fight, area.__replace__(level=0, until=fight.for_seconds(seconds)))
    fight.log_gm(f"The {area.name} lingers for {duration_text(seconds)}.", "B107", "warning")


@ARRIVE.hook(WeaponKind.BURST)
async def _stay(fight: Fight, landing: Landing, usual: Usual[Landing, None]) -> None:
    await usual(landing)
    strike, burst, site = landing
    board, seconds = fight.encounter.board, strike.attack.mode.use.persists
    if seconds and burst.damage.kind:
        hexes = tuple(template(board, burst, site)) if board else ()
        inside = () if hexes else tuple(caught(fight, burst, site))
        area = Area(burst.name, hexes, inside, damage=burst.damage, linked=burst.linked, caster=strike.attack.who)
        leave_area(fight, area, seconds)
