"""Who may use extra effort, and what one use in combat costs (B357)."""

from msgspec import Struct

from tracker.engine.encounter import Id
from tracker.engine.stages import Refine, Step
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import lose_fp
from tracker.gurps.core.injury.wounds import injure
from tracker.gurps.model.sheet.body import Location
from tracker.gurps.model.sheet.scores import max_fp


class Effort(Struct, frozen=True):
    who: Id
    label: str


MAY_SPEND_EFFORT: Refine[Id, bool] = Refine("whether a fighter can try extra effort now")
SPEND_EFFORT: Step[Effort, bool] = Step("paying for extra effort in combat, and whether it works")


def may_spend_effort(fight: Fight, who: Id) -> bool:
    return MAY_SPEND_EFFORT(
        fight, who, max_fp(fight[who].sheet) > 0 and not fight.features(who).has("machine", "no fatigue")
    )


async def spend_effort(fight: Fight, who: Id, label: str) -> bool:
    """Pay for one use in combat. False if, under a house rule, it does not come off."""
    return await SPEND_EFFORT(fight, Effort(who, label), _pay)


async def _pay(fight: Fight, effort: Effort) -> bool:
    await lose_fp(fight, effort.who, 1, effort.label, "B357")
    return True


async def botched_effort(fight: Fight, who: Id, location: Location) -> None:
    """A critical failure with extra effort costs the arm or leg 1 HP, whatever its DR. A bite or a slam has neither."""
    if location.kind not in ("arm", "leg"):
        return
    fight.log_public(fight[who], f" strains the {location.name}.", page="B357", tone="warning")
    await injure(fight, who, 1, "extra effort", location.name)
