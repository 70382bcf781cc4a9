"""Weapons that change owners: picked up from the ground, or handed over (B382-383)."""

from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Option
from tracker.engine.views import Badge
from tracker.gurps.core.arms import gear_of, hand_over, state_of
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.load import note_load
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.rules.maneuvers.ready import Drawing, HeldName, carry_out_ready, check_within_reach, gear_named
from tracker.gurps.rules.positions.footprints import gap


class HeldOut(Effect, frozen=True, tag="held out"):
    other: Id
    weapon: str
    shown = Badge("Offers {weapon}", tip="To {other} (B382)", public=True)
    gives_away = True


def loose_weapons(fight: Fight) -> dict[str, tuple[Id, Weapon]]:
    """What lies on the ground or on the fallen, by a name such as "Orc's Axe"."""
    loose = {}
    for owner in fight.encounter.listed():
        is_fallen = owner.presence == "present" and bool(owner.status.effects) and is_out(fight, owner.id)
        for weapon in gear_of(owner) if is_fallen or owner.status.arms else ():
            state = state_of(owner, weapon)
            if (is_fallen or state.dropped) and not state.broken:
                loose[f"{owner.name}'s {weapon.name}"] = owner.id, weapon
    return loose


def _loose(fight: Fight, before: Arguments) -> list[Option]:
    return [Option(name, name) for name in loose_weapons(fight)]


@command(
    "Pick up a weapon",
    "{who} picks up {weapon}",
    turn_action=True,
    menu="Turn/Gear",
    offered=lambda fight: bool(loose_weapons(fight)),
)
async def pick_up(fight: Fight, who: Who, weapon: Annotated[str, one_of(_loose)]) -> None:
    """Take up anyone's dropped weapon, to wield with one's own skill and ST."""
    if weapon not in loose_weapons(fight):
        raise BadInput(f"{weapon} is not there to be picked up.")
    owner, item = loose_weapons(fight)[weapon]
    if not state_of(fight[owner], item).dropped:
        await check_near(fight, who, owner)
    await check_within_reach(fight, who, owner, item)
    if await take_maneuver(fight, who, "ready"):
        note_load(fight, *[owner, who] * (owner != who))
        await carry_out_ready(fight, Drawing(who, item if owner == who else hand_over(fight, owner, item, who)))


async def check_near(fight: Fight, who: Id, other: Id) -> None:
    if (yards := gap(fight, who, other) or 0) > 1:
        await fight.refuse(f"{fight[other].name} is {yards:g} yards away.", "B382")


async def _check_still(fight: Fight, *fighters: Id) -> None:
    for who in fighters:
        if fight.turn(who).moved:
            await fight.refuse(f"{fight[who].name} has moved, and both must stand still.", "B382")


@command("Hand over a weapon", "{who} hands|offers {weapon} to {other}", turn_action=True, menu="Turn/Gear")
async def hold_out(fight: Fight, who: Who, weapon: HeldName, other: Who) -> None:
    """Hold a weapon out, for another to accept with a Ready of their own."""
    if other == who:
        raise BadInput(f"{fight[who].name} has the {weapon} already.")
    await _check_still(fight, who)
    if await take_maneuver(fight, who, "ready"):
        fight.set_effect(who, HeldOut(other, weapon, until=fight.until_next_turn(who)))
        fight.log_public(fight[who], f" holds out the {weapon} to ", fight[other], ".", page="B382")


def offered_to(fight: Fight, who: Id | None) -> tuple[Id, HeldOut] | None:
    offers = ((giver.id, offer) for giver in fight.encounter.present() for offer in giver.status.all(HeldOut))
    return next((pair for pair in offers if pair[1].other == who), None)


@command(
    "Accept a weapon",
    "{who} accepts",
    turn_action=True,
    menu="Turn/Gear",
    offered=lambda fight: offered_to(fight, fight.encounter.active) is not None,
)
async def accept(fight: Fight, who: Who) -> None:
    """Take the weapon that someone is holding out."""
    giver, offer = offered_to(fight, who) or (who, None)
    if offer is None or not state_of(fight[giver], item := gear_named(fight, giver, offer.weapon)).hand:
        raise BadInput(f"Nobody is holding anything out to {fight[who].name}.")
    await check_near(fight, who, giver)
    await _check_still(fight, who, giver)
    if await take_maneuver(fight, who, "ready"):
        fight.end_effect(giver, HeldOut)
        note_load(fight, giver, who)
        await carry_out_ready(fight, Drawing(who, hand_over(fight, giver, item, who)))
