"""Losing Structural Integrity (Structural Integrity Points)."""

from typing import NamedTuple

from tracker.engine.encounter import Id
from tracker.engine.log_events import ConditionBegan
from tracker.engine.stages import Amend, Event, Step
from tracker.scifi20.core.damage import dent_armor, note_armor
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.blows import Blow, wounded
from tracker.scifi20.rules.vessels.defense import armor, armor_rating
from tracker.scifi20.rules.vessels.status import is_destroyed, is_disabled, set_speed, si, speed

PAGE = "Structural Integrity"


class Hit(NamedTuple):
    """A blow that has met a vessel's armor."""

    blow: Blow
    amount: int
    """What got through."""
    on_hulk: bool = False
    """The vessel had no SI left before it."""


TAKE_HIT: Step[Hit, None] = Step("a vessel loses SI to a hit, and is damaged inside")
SOFTEN: Amend[Hit] = Amend("what is left of a hit before a vessel loses SI to it")
PIERCED: Event[Hit] = Event("a hit has cost SI, and may do internal damage")


async def lose_si(
    fight: Fight, who: Id, amount: int, page: str = PAGE, blow: Blow | None = None, cause: str = ""
) -> None:
    """Nothing works at 0, and twice the full SI in damage is the end of it."""
    was_disabled, was_destroyed = is_disabled(fight, who), is_destroyed(fight, who)
    if not amount:
        fight.log_public(fight[who], " is undamaged.", page=page)
        return
    fight.update_status(who, lambda status: status.__replace__(si_lost=status.si_lost + amount))
    fight.log_amount(
        who, f" loses {amount} SI.", " is damaged.", page, "bad", wounded(who, amount, blow, cause, pool="SI")
    )
    if is_destroyed(fight, who) and not was_destroyed:
        fight.log_public(fight[who], " is destroyed.", page=PAGE, tone="bad", event=ConditionBegan(who, "destroyed"))
        if speed(fight, who) and not fight.vessel(who).is_ship:
            await set_speed(fight, who, 0)
    elif is_disabled(fight, who) and not was_disabled:
        fight.log_public(fight[who], " is disabled: nothing aboard works.", page=PAGE, tone="bad")


async def destroy(fight: Fight, who: Id, page: str, cause: str) -> None:
    await lose_si(fight, who, max(0, si(fight, who) + fight.vessel(who).si), page, cause=cause)


def regain_si(fight: Fight, who: Id, amount: int, page: str = PAGE) -> int:
    """Returns how much there was to mend."""
    amount = min(amount, fight[who].status.si_lost)
    if amount:
        fight.update_status(who, lambda status: status.__replace__(si_lost=status.si_lost - amount))
        fight.log_amount(who, f" regains {amount} SI.", " has damage mended.", page, "good")
    return amount


async def _take_hit(fight: Fight, hit: Hit) -> None:
    await lose_si(fight, hit.blow.target, hit.amount, "Damage", hit.blow)
    if hit.amount and not is_destroyed(fight, hit.blow.target):
        await PIERCED(fight, hit)


async def suffer(fight: Fight, blow: Blow) -> None:
    who = blow.target
    if blow.damage.subdual:
        fight.log_public("Subdual damage does nothing to ", fight[blow.target], ".", page="Subdual")
        return
    ar = armor_rating(fight, who, blow.damage)
    note_armor(fight, blow, ar)
    hit = await SOFTEN(fight, Hit(blow, blow.past(blow.effective(ar)), is_disabled(fight, who)))
    await TAKE_HIT(fight, hit, _take_hit)
    if blow.damage.critical and armor(fight, who) and not is_destroyed(fight, who):
        dent_armor(fight, who)
