"""A vehicle's parts have SI of their own, and threats split their damage (Vehicle Damage and Internal Hits)."""

from collections.abc import Sequence

from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.stages import Usual
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.blows import flat_blow
from tracker.scifi20.rules.plot.plots import on_plot
from tracker.scifi20.rules.vessels import ship_hits, vehicle_hits
from tracker.scifi20.rules.vessels.status import counted, is_destroyed
from tracker.scifi20.rules.vessels.structure import TAKE_HIT, Hit, lose_si
from tracker.scifi20.rules.vessels.systems import full, hit_system, label
from tracker.scifi20.rules.vessels.vehicle_hits import NO_INTERNAL_DAMAGE, is_there

PAGE, THREATS = "Vehicle Damage", "Critical Threats to Vehicles"


def _set_wear(fight: Fight, who: Id, system: str, amount: int) -> None:
    fight.update_status(who, lambda status: status.__replace__(wear=counted(status.wear, system, amount)))


async def _damage_part(fight: Fight, who: Id, part: str, amount: int) -> int:
    """Returns what carries over. A part with no SI on the sheet is disabled by any hit, and takes it all."""
    sheet, system = fight.vessel(who), part
    if part == "mount":
        system = await vehicle_hits.owners_pick(fight, who, vehicle_hits.intact_mounts(fight, who))
    mount = sheet.mount(system) if part == "mount" else None
    rating, worn = mount.si if mount else sheet.system_si.get(part, 0), fight[who].status.wear.get(system, 0)
    if worn + amount < rating:
        _set_wear(fight, who, system, worn + amount)
        owned = f"’s {label(sheet, system)}"
        exact = f"{owned} takes {amount} SI, and still works."
        fight.log_amount(who, exact, f"{owned} is hit, and still works.", PAGE, "warning")
        fight.log_gm(f"{fight[who].name}{owned}: {rating - worn - amount} of {rating} SI left.", PAGE)
        return 0
    _set_wear(fight, who, system, 0)
    if mount:
        hit_system(fight, who, system, full(sheet, system))
    else:
        await vehicle_hits.strike_part(fight, who, part, amount)
    return min(amount, worn + amount - rating) if rating else 0


async def _carry_through(fight: Fight, who: Id, chain: Sequence[str], amount: int) -> int:
    for part in chain:
        while amount and is_there(fight, who, part):
            amount = await _damage_part(fight, who, part, amount)
    return amount


async def _roll_part(fight: Fight, who: Id, amount: int, attacker: Id | None, area: bool = False) -> int:
    """One roll on the location table. Returns what no part has taken."""
    row = await vehicle_hits.roll_location(fight, who, attacker)
    if row is None:
        return amount
    if area and (parts := vehicle_hits.section_parts(fight, who, row)):
        return min([await _carry_through(fight, who, [part], amount) for part in parts])
    return await _carry_through(fight, who, row.chain, amount)


async def shake(fight: Fight, who: Id, amount: int, rolls: int) -> None:
    """The internal damage of a crash."""
    for _ in range(0 if fight.is_on(NO_INTERNAL_DAMAGE.id) or not amount else rolls):
        if is_destroyed(fight, who):
            return
        if fight.vessel(who).is_ship:
            await ship_hits.roll_internal(fight, who, flat_blow(None, who, amount))
        else:
            await _roll_part(fight, who, amount, None)


@TAKE_HIT.hook(phase=Phase.LATE, unless=NO_INTERNAL_DAMAGE.id)
async def _take_hit(fight: Fight, hit: Hit, usual: Usual[Hit, None]) -> None:
    """A threat, confirmed or not, does half to the chassis and half to a part. The odd point is the chassis's."""
    who, attacker, damage = hit.blow.target, hit.blow.attacker, hit.blow.damage
    if not hit.amount or not on_plot(fight) or fight.vessel(who).is_ship:
        await usual(hit)
        return
    heavy = damage.scale == "ship"
    area = heavy or "area" in damage.tags
    inside = hit.amount // 2 if damage.critical or "threat" in damage.tags else 0
    if inside:
        fight.log_gm(f"Half of the {hit.amount} damage goes inside {fight[who].name}.", THREATS, "warning")
    await lose_si(fight, who, hit.amount - inside, "Damage", hit.blow)
    if inside and not is_destroyed(fight, who) and (over := await _roll_part(fight, who, inside, attacker, area)):
        await lose_si(fight, who, over, "Carrying Over Damage", hit.blow)
    for _ in range(max(2 * heavy, hit.on_hulk)):
        if not is_destroyed(fight, who):
            await _roll_part(fight, who, hit.amount, attacker, area)
