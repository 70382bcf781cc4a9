"""A cunning fighter whose turn the program has played retreats from blows until its next turn (B377)."""

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.parameters import Many
from tracker.engine.roster import names_of
from tracker.gurps.analysis.tactics.standing_orders import Holding
from tracker.gurps.core.arms import hands_on
from tracker.gurps.core.attack.plan import Strike
from tracker.gurps.core.defense.retreat import USUAL_RETREAT, retreat_refusals
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.status import Fighter


def be_ready_to_retreat(fight: Fight, who: Id) -> None:
    """Not one who must be in a foe's hex to fight, and would then be too far off to step in."""
    fighter = fight[who]
    if fighter.place is None or hands_on(fighter) or _reaches_bare(fighter.sheet):
        fight.set_turn_flag(who, "gives ground")


def _reaches_bare(sheet: Sheet) -> bool:
    return any(mode.ranged or any(mode.reach) for each in sheet.weapons if each.limb for mode in each.modes)


def means_to_retreat(fighter: Fighter) -> bool:
    """A defense policy from the GM, or an order to hold position, comes first."""
    status = fighter.status
    if status.has_own_policy or status.policy != "hold ground":
        return status.policy == "retreat"
    return "gives ground" in status.turn.marks and not status.one(Holding)


@USUAL_RETREAT.hook("gives ground", "melee")
def _gives_ground(fight: Fight, strike: Strike, usual: bool) -> bool:
    return usual or (means_to_retreat(fight[strike.attack.target]) and not retreat_refusals(fight, strike))


@command("Defend as the tactics say", "policy for {who} by tactics")
async def clear_policy(fight: Fight, who: Many) -> None:
    """Take back a defense policy: fighters hold their ground, but cunning ones retreat after an automatic turn."""
    for each in who:
        fight.update_status(each, lambda status: status.__replace__(policy="hold ground", has_own_policy=False))
    fight.log_gm(f"{names_of(fight, who)}: no defense policy.")
