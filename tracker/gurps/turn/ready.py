"""Ready: drawing, picking up and reloading (B366, B382)."""

from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Option
from tracker.engine.stages import Step
from tracker.gurps.arms import change_weapon, drop, free_hands, held_weapons, is_ready, state_of, weapon_named
from tracker.gurps.fight import Fight
from tracker.gurps.sheet.weapons import Hand, Weapon
from tracker.gurps.turn.maneuvers import take_maneuver

RELOAD: Step[tuple[Id, Weapon], None] = Step("a second of reloading")


def _gear(fight: Fight, before: Arguments) -> list[Option]:
    """Those that need a Ready come first."""
    if "who" not in before:
        return []
    fighter = fight[before["who"]]
    gear = [weapon for weapon in fighter.sheet.weapons if not weapon.limb]
    gear.sort(key=lambda weapon: is_ready(fighter, weapon) and not state_of(fighter, weapon).fired)
    return [Option(weapon.name, weapon.name) for weapon in gear]


GearName = Annotated[str, one_of(_gear)]


@command("Ready", "{who} readies|draws|reloads {weapon}", turn_action=True, menu="Turn")
async def ready(fight: Fight, who: Who, weapon: GearName) -> None:
    """Spend the turn drawing, picking up, recovering or reloading a weapon."""
    item = weapon_named(fight[who], weapon)
    if item is None or not await take_maneuver(fight, who, "ready"):
        return
    state = state_of(fight[who], item)
    if state.hand and state.fired and not state.unready:
        await RELOAD(fight, (who, item), _reload)
        return
    if state.dropped and fight[who].status.posture in ("standing", "crouching"):
        await fight.refuse(f"{fight[who].name} must kneel, sit or lie down to pick something up.", "B383")
    hand = state.hand or await _hand_for(fight, who, item)
    change_weapon(fight, who, item, lambda state: state.__replace__(hand=hand, unready=False, dropped=False, lies=None))
    fight.tell(f"{fight[who].name} readies the {item.name}.", "B382")


async def _hand_for(fight: Fight, who: Id, weapon: Weapon) -> Hand:
    """Whatever is in the way is dropped, which is a free action."""
    needs_both = bool(weapon.modes) and all(mode.two_handed for mode in weapon.modes)
    wanted: Hand = "both" if needs_both else "off" if weapon.db else "main"
    free = free_hands(fight, who)
    if wanted != "both" and free:
        return wanted if wanted in free else free[0]
    in_the_way = [
        other
        for other in held_weapons(fight[who])
        if wanted == "both" or state_of(fight[who], other).hand in (wanted, "both")
    ]
    drop(fight, who, in_the_way, "B364")
    return wanted


async def _reload(fight: Fight, loading: tuple[Id, Weapon]) -> None:
    who, weapon = loading
    seconds = max((mode.ranged.reload for mode in weapon.modes if mode.ranged), default=1)
    progress = state_of(fight[who], weapon).progress + 1
    if progress < seconds:
        change_weapon(fight, who, weapon, lambda state: state.__replace__(progress=progress))
        fight.tell(f"{fight[who].name} reloads the {weapon.name}: {progress} of {seconds} seconds.", "B382")
    else:
        change_weapon(fight, who, weapon, lambda state: state.__replace__(progress=0, fired=0))
        fight.tell(f"{fight[who].name}'s {weapon.name} is loaded.", "B382")


RULES = (ready,)
