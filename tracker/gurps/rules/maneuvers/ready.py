"""Ready: drawing, recovering, reloading, putting away and dropping one's own weapons (B366, B382-383)."""

from typing import Annotated, Literal, NamedTuple

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Option
from tracker.engine.stages import Step
from tracker.gurps.core.arms import (
    Parted,
    change_weapon,
    drop,
    gear_of,
    held_weapons,
    is_parted_from,
    is_ready,
    is_strapped_on,
    state_of,
    weapon_named,
)
from tracker.gurps.core.attack.plan import WEAPONS
from tracker.gurps.core.capabilities import free_hands, working_hands
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.load import note_load
from tracker.gurps.core.turn.maneuvers import is_on_turn, take_maneuver
from tracker.gurps.model.ids import RefusalId
from tracker.gurps.model.sheet.weapons import Hand, Weapon
from tracker.gurps.rules.maneuvers.tasks import work_on
from tracker.gurps.rules.positions.footprints import yards


class Drawing(NamedTuple):
    who: Id
    weapon: Weapon
    hand: Hand = ""
    """Empty for whichever suits."""


RELOAD: Step[tuple[Id, Weapon], None] = Step("a second of reloading")
SHED: Step[tuple[Id, Weapon], None] = Step("getting a shield off the arm")
PUT_AWAY: Step[tuple[Id, Weapon], None] = Step("the last second of putting a weapon away")
READY: Step[tuple[Id, Weapon], None] = Step("what a Ready does with a weapon, once it is declared")


def _gear(fight: Fight, before: Arguments) -> list[Option]:
    """Those that need a Ready come first."""
    if "who" not in before:
        return []
    fighter = fight[before["who"]]
    gear = sorted(
        gear_of(fighter), key=lambda weapon: is_ready(fighter, weapon) and not state_of(fighter, weapon).fired
    )
    return [Option(weapon.name, weapon.name) for weapon in gear]


def _in_hand(fight: Fight, before: Arguments) -> list[Option]:
    return [Option(each.name, each.name) for each in held_weapons(fight[before["who"]])] if "who" in before else []


GearName = Annotated[str, one_of(_gear)]
HeldName = Annotated[str, one_of(_in_hand)]


def gear_named(fight: Fight, who: Id, name: str) -> Weapon:
    weapon = weapon_named(fight[who], name)
    if weapon is None or is_parted_from(fight[who], weapon):
        raise BadInput(f"{fight[who].name} has no {name}.")
    return weapon


@command("Ready", "{who} readies|draws|reloads {weapon} [in {hand} hand|hands]", turn_action=True, menu="Turn")
async def ready(fight: Fight, who: Who, weapon: GearName, hand: Literal["main", "off", "both"] | None = None) -> None:
    """Spend the turn drawing, picking up, recovering or reloading a weapon, or moving it to another hand."""
    item = gear_named(fight, who, weapon)
    state = state_of(fight[who], item)
    if not (fight.encounter.round or state.hand or state.broken or state.dropped):
        await _take_up_beforehand(fight, who, item, hand)
        return
    if state.broken:
        await fight.refuse(f"The {item.name} is broken.", "B485")
    if state.dropped:
        await check_within_reach(fight, who, who, item)
    if item.stowed and not any(each.name == item.name for each in fight[who].status.arms):
        await fight.refuse(f"The {item.name} is packed away: finding it is a long action of 2d seconds.", "B383")
    if await take_maneuver(fight, who, "ready"):
        await carry_out_ready(fight, Drawing(who, item, hand or ""))


async def _take_up_beforehand(fight: Fight, who: Id, weapon: Weapon, hand: Hand | None) -> None:
    """Before a fight it is free, starts none, and what was in the way is put away."""
    from tracker.gurps.statblock.guesses import needs_both_hands

    hand = hand or ("off" if weapon.db else "both" if needs_both_hands(weapon) else "main")
    for other in held_weapons(fight[who]):
        if (theirs := state_of(fight[who], other).hand) == hand or "both" in (theirs, hand):
            change_weapon(fight, who, other, lambda state: state.__replace__(hand="", unready=False))
    change_weapon(fight, who, weapon, lambda state: state.__replace__(hand=hand, unready=False))
    fight.log_public(fight[who], f" has the {weapon.name} in hand.", page="B382")


@command("Reload", "{who} reloads", turn_action=True)
async def reload(fight: Fight, who: Who) -> None:
    """Spend the turn reloading the weapon in hand."""
    fighter = fight[who]
    for weapon in held_weapons(fighter):
        if state_of(fighter, weapon).fired:
            await ready.run(fight, who, weapon.name)
            return
    raise BadInput(f"{fighter.name} holds nothing that needs reloading.")


async def check_within_reach(fight: Fight, who: Id, owner: Id, weapon: Weapon) -> None:
    """Only arms two yards long reach the ground from a standing posture (B383, B402)."""
    fighter, lies, board = fight[who], state_of(fight[owner], weapon).lies, fight.encounter.board
    if board and lies and fighter.place and (hexes := fighter.place.hex.distance(lies)) > 1:
        await fight.refuse(f"The {weapon.name} lies {yards(board, hexes):g} yards away.", "B382")
    if fighter.status.posture in ("standing", "crouching") and fighter.sheet.sm < 3:
        await fight.refuse(
            f"{fighter.name} must kneel, sit or lie down to pick something up.", "B383", RefusalId.MUST_KNEEL
        )


async def carry_out_ready(fight: Fight, drawing: Drawing) -> None:
    """One second of it. A shield takes as many as its DB."""
    who, weapon, hand = drawing

    async def usual(fight: Fight, _: tuple[Id, Weapon]) -> None:
        state = state_of(fight[who], weapon)
        if state.hand and state.fired and not state.unready and not hand:
            await RELOAD(fight, (who, weapon), _reload)
        elif state.hand or not is_strapped_on(weapon) or work_on(fight, who, f"readying the {weapon.name}", weapon.db):
            await _take_in_hand(fight, drawing)

    await READY(fight, (who, weapon), usual)


async def _take_in_hand(fight: Fight, drawing: Drawing) -> None:
    who, weapon, wanted = drawing
    hand = await _hand_for(fight, who, weapon, wanted)
    change_weapon(
        fight, who, weapon, lambda state: state.__replace__(hand=hand, unready=False, dropped=False, lies=None)
    )
    where = " in the off hand" if hand == "off" and not weapon.db else " in both hands" if hand == "both" else ""
    fight.log_public(fight[who], f" readies the {weapon.name}{where}.", page="B382")


async def _hand_for(fight: Fight, who: Id, weapon: Weapon, wanted: Hand) -> Hand:
    """Whatever is in the way is dropped, which is a free action, but for a shield."""
    fighter, free = fight[who], free_hands(fight, who)
    if not wanted and (hand := state_of(fighter, weapon).hand):
        return hand
    needs_both = bool(weapon.modes) and all(mode.two_handed for mode in weapon.modes)
    usual: Hand = "both" if needs_both else "off" if weapon.db else "main"
    if not wanted and usual != "both" and free:
        return usual if usual in free else free[0]
    working = working_hands(fighter)
    wanted = wanted or (working[0] if len(working) == 1 and usual != "both" else usual)
    needed = {"main", "off"} if wanted == "both" else {wanted}
    taken = {state_of(fighter, other).hand for other in held_weapons(fighter)}
    if "both" not in taken and not needed <= {*free, *taken}:
        await fight.refuse(f"{fighter.name} has no hand to spare for the {weapon.name}.", "B382")
    in_the_way = [
        other
        for other in held_weapons(fighter)
        if other != weapon and state_of(fighter, other).hand in (*needed, "both")
    ]
    for shield in filter(is_strapped_on, in_the_way):
        await fight.refuse(f"The {shield.name} is in the way, and dropping it takes a Ready of its own.", "B383")
    drop(fight, who, in_the_way, "B364")
    return wanted


async def _reload(fight: Fight, loading: tuple[Id, Weapon]) -> None:
    who, weapon = loading
    seconds = max((mode.ranged.reload for mode in weapon.modes if mode.ranged), default=1)
    progress = state_of(fight[who], weapon).progress + 1
    if progress < seconds:
        change_weapon(fight, who, weapon, lambda state: state.__replace__(progress=progress))
        fight.log_public(fight[who], f" reloads the {weapon.name}: {progress} of {seconds} seconds.", page="B382")
    else:
        change_weapon(fight, who, weapon, lambda state: state.__replace__(progress=0, fired=0))
        fight.log_public(fight[who], f"'s {weapon.name} is loaded.", page="B382")


@command("Put a weapon away", "{who} sheathes|holsters|slings {weapon}", turn_action=True, menu="Turn/Gear")
async def sheathe(fight: Fight, who: Who, weapon: HeldName) -> None:
    """A second for a pistol, two for other weapons, and its DB for a shield."""
    item = gear_named(fight, who, weapon)
    is_pistol = any("(pistol)" in mode.skill.lower() for mode in item.modes)
    seconds = item.db if is_strapped_on(item) else 1 if is_pistol else 2
    if await take_maneuver(fight, who, "ready") and work_on(fight, who, f"putting away the {item.name}", seconds):
        await PUT_AWAY(fight, (who, item), _put_away)


async def _put_away(fight: Fight, stowing: tuple[Id, Weapon]) -> None:
    who, item = stowing
    change_weapon(fight, who, item, lambda state: state.__replace__(hand="", unready=False))
    fight.log_public(fight[who], f" has put away the {item.name}.", page="B383")


@command("Drop a weapon", "{who} drops {weapon}", menu="Combatant/Gear")
async def drop_weapon(fight: Fight, who: Who, weapon: HeldName) -> None:
    """Free, but a shield takes a Ready to shed."""
    item = gear_named(fight, who, weapon)
    if not is_strapped_on(item):
        if fight.encounter.round and not is_on_turn(fight, who):
            await fight.refuse(f"It is not {fight[who].name}'s turn.", "B363")
        note_load(fight, who)
        drop(fight, who, [item], "B364")
    elif await take_maneuver(fight, who, "ready"):
        await SHED(fight, (who, item), _shed)


async def _shed(fight: Fight, shedding: tuple[Id, Weapon]) -> None:
    drop(fight, shedding[0], [shedding[1]], "B383")


@command("Put a weapon in hand", "{who} wields {weapon} [in {hand} hand|hands]", menu="Combatant/Gear")
async def wield(fight: Fight, who: Who, weapon: GearName, hand: Literal["main", "off", "both"] | None = None) -> None:
    """Have a weapon ready, at no cost in time."""
    await _take_in_hand(fight, Drawing(who, gear_named(fight, who, weapon), hand or ""))


@WEAPONS.hook(Parted)
def _still_owned(fight: Fight, who: Id, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    fighter = fight[who]
    return (
        tuple(each for each in weapons if not is_parted_from(fighter, each)) if fighter.status.one(Parted) else weapons
    )
