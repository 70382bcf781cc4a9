"""Getting on and off mounts and vehicles, and fighting from the saddle (Mounted Combat)."""

from collections.abc import Iterator
from typing import Annotated

from tracker.engine.conditions import CONDITION_BEGAN, Onset
from tracker.engine.dice import Dice
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput, needed
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import COMBATANT, Who, only
from tracker.engine.placement import carried_by, free_place_near, put
from tracker.engine.stages import Event, Usual
from tracker.engine.triggers import on_lapse
from tracker.engine.views import Badge
from tracker.scifi20.core.actions import Act, action, pay, spend
from tracker.scifi20.core.arguments import Other
from tracker.scifi20.core.checks import happens
from tracker.scifi20.core.damage import deal
from tracker.scifi20.core.fight import LEADER, LEFT, RIDER, Fight
from tracker.scifi20.core.initiative import set_count
from tracker.scifi20.core.rounds import TURN_STARTED
from tracker.scifi20.core.views import BADGES
from tracker.scifi20.model.blows import Damage
from tracker.scifi20.model.conditions import CONDITIONS
from tracker.scifi20.model.effects import Effect, Until
from tracker.scifi20.rules.attacks.attack import ATTEMPT
from tracker.scifi20.rules.attacks.full_attack import NO_FULL_ATTACK
from tracker.scifi20.rules.attacks.plan import ATTACK_MODIFIERS, Plan
from tracker.scifi20.rules.movement.paces import RAN
from tracker.scifi20.rules.people.arms import hands_for, held
from tracker.scifi20.rules.people.footprints import are_apart, mount_of
from tracker.scifi20.rules.people.scores import passes, speed

PAGE = "Mounted"
_MENU = "Turn/Other actions"
_KNEES = "guiding with the knees"

BOARDED: Event[Id] = Event("someone has got on or in by an action of their own")


class Boarding(Effect, frozen=True, tag="boarding"):
    other: Id | None
    """None while getting out."""

    def badge(self, encounter: AnyEncounter) -> Badge:
        return Badge("Getting out" if self.other is None else "Boarding", tip="Done at the start of the next round.")


def _riders(fight: Fight, mount: Id) -> list[Id]:
    return [each for each in carried_by(fight, mount) if fight[each].presence == "present"]


@LEADER.hook(RIDER)
def _led_by(fight: Fight, who: Id, leader: Id) -> Id:
    """A mount acts on its rider's count, while the rider can guide it."""
    riders = _riders(fight, who) if leader == who and fight.is_person(who) else ()
    return next((rider for rider in riders if not fight.is_out(rider)), leader)


async def _take_on(fight: Fight, who: Id, carrier: Id) -> None:
    fight.update(who, lambda each: each.__replace__(carrier=carrier))
    put(fight, who, fight[carrier].place)
    fight.log_public(fight[who], f" is {'on' if fight.is_person(carrier) else 'in'} ", fight[carrier], ".", page=PAGE)
    await BOARDED(fight, who)


def set_down(fight: Fight, who: Id) -> None:
    carrier, place = fight[who].carrier, fight[who].place
    if carrier is None:
        return
    fight.update(who, lambda each: each.__replace__(carrier=None))
    put(fight, who, place and free_place_near(fight.encounter, place))
    for one, other in ((who, carrier), (carrier, who)):
        if fight.is_person(one) and not fight[one].status.initiative:
            set_count(fight, one, fight[other].status.initiative)
    fight.log_public(fight[who], " is off ", fight[carrier], ".", page=PAGE)


async def _transfer(fight: Fight, who: Id, carrier: Id, on: bool, fast: bool) -> None:
    """A move action, or free on Ride 20; but a full round, which provokes, for what is enclosed."""
    slow = fight.kind_of(carrier).shelter(fight, carrier, who) is None and fight.encounter.round > 0
    free = fast and fight.is_person(carrier) and await passes(fight, who, "Ride", 20, PAGE)
    if not await spend(
        fight, Act(who, "full" if slow else "free" if free else "move", "get in" if on else "get out", provokes=slow)
    ):
        return
    if slow:
        fight.set_effect(who, Boarding(carrier if on else None, until=Until(fight.encounter.round)))
        fight.log_public(
            fight[who], f" starts to get {'into' if on else 'out of'} ", fight[carrier], ".", page="Mount a Vehicle"
        )
    elif on:
        await _take_on(fight, who, carrier)
    else:
        set_down(fight, who)


def _can_carry(fight: Fight, carrier: Id, who: Id) -> bool:
    stacked = fight[carrier].carrier is not None or bool(_riders(fight, who))
    return carrier != who and fight[who].carrier is None and not stacked and fight[carrier].presence == "present"


@action("Mount or board", "{who} mounts|boards {carrier} [fast {fast}]", menu=_MENU)
async def mount(fight: Fight, who: Who, carrier: Other, fast: bool = False) -> None:
    """Get onto a steed, or into a vehicle or an object."""
    fight.person(who)
    if not _can_carry(fight, carrier, who):
        raise BadInput(f"{fight[carrier].name} cannot carry {fight[who].name}: one of them is carried or carrying.")
    if are_apart(fight, who, carrier):
        await fight.refuse(f"{fight[who].name} is not next to {fight[carrier].name}.", PAGE)
    await _transfer(fight, who, carrier, True, fast)


def _anyone_carried(fight: Fight) -> bool:
    return any(each.carrier is not None for each in fight.encounter.present())


Rider = Annotated[int, only(COMBATANT, lambda fight, who: fight.is_person(who) and fight[who].carrier is not None)]


@action("Dismount", "{who} dismounts [fast {fast}]", menu=_MENU, offered=_anyone_carried)
async def dismount(fight: Fight, who: Rider, fast: bool = False) -> None:
    """Get off a steed, or out of a vehicle."""
    fight.person(who)
    carrier = needed(fight[who].carrier, f"{fight[who].name} is on foot.")
    await _transfer(fight, who, carrier, False, fast)


@on_lapse(Boarding)
async def _boarded(fight: Fight, who: Id, boarding: Boarding) -> None:
    if fight.can_act(who):
        if boarding.other is None:
            set_down(fight, who)
        elif _can_carry(fight, boarding.other, who):
            await _take_on(fight, who, boarding.other)


@TURN_STARTED.hook(RIDER)
async def _control_mount(fight: Fight, who: Id) -> None:
    steed = mount_of(fight, who)
    if steed is not None and fight.can_act(who) and not fight.person(steed).has("War-Trained"):
        steady = await passes(fight, who, "Ride", 20, PAGE, f"{fight[who].name}: Ride, to control {fight[steed].name}")
        pay(fight, Act(who, "move" if steady else "full", "control a mount"))
        words = "Controlling ", fight[steed], " takes ", fight[who], f" {'a move action' if steady else 'the round'}."
        fight.log_public(*words, page=PAGE)


@ATTACK_MODIFIERS.hook(RIDER)
def _moving_mount_to_hit(fight: Fight, plan: Plan) -> Iterator[Modifier]:
    steed = mount_of(fight, plan.who)
    if steed is not None and not plan.melee and fight.turn(steed).moved > speed(fight, steed):
        yield Modifier("moving mount", -8 if RAN in fight.turn(steed).marks else -4, PAGE)


@ATTEMPT.hook(RIDER, phase=Phase.EARLY)
async def _mounted_attack(fight: Fight, plan: Plan, usual: Usual[Plan, None]) -> None:
    who, steed = plan.who, mount_of(fight, plan.who)
    if steed is not None:
        if plan.melee and fight.turn(steed).moved > 1:
            fight.set_turn_flag(who, NO_FULL_ATTACK)
        if hands_for(held(fight, who)) > 1 and _KNEES not in fight.turn(who).marks:
            if not await passes(fight, who, "Ride", 5, PAGE, f"{fight[who].name}: Ride, to use both hands"):
                fight.log_public(fight[who], " needs a hand for the reins, and the attack is lost.", page=PAGE)
                return
            fight.set_turn_flag(who, _KNEES)
    await usual(plan)


async def _fall_off(fight: Fight, who: Id, hurt: bool) -> None:
    set_down(fight, who)
    if hurt:
        fight.update_status(who, lambda status: status.__replace__(posture="prone"))
        await deal(fight, None, Damage(Dice(1), source="Falls from a mount"), who)


@CONDITION_BEGAN.hook(RIDER)
async def _collapse(fight: Fight, onset: Onset) -> None:
    who = onset.who
    if not CONDITIONS[onset.name].out or not CONDITIONS[onset.name].helpless or not fight.is_person(who):
        return
    for rider in _riders(fight, who):
        await _fall_off(
            fight, rider, not await passes(fight, rider, "Ride", 15, PAGE, f"{fight[rider].name}: Ride, to fall softly")
        )
    if (steed := mount_of(fight, who)) is not None:
        chance = 25 if fight.person(steed).has("Military Saddle") else 50
        if await happens(fight, who, "saddle", f"{fight[who].name} falls from the saddle", PAGE, chance):
            await _fall_off(fight, who, hurt=True)


@LEFT.hook(RIDER)
async def _left(fight: Fight, who: Id) -> None:
    for rider in _riders(fight, who) if not fight.is_vessel(who) else ():
        set_down(fight, rider)


@BADGES.hook(RIDER)
def _badge(fight: Fight, who: Id) -> Iterator[Badge]:
    if (steed := mount_of(fight, who)) is not None:
        yield Badge(
            f"On {fight[steed].name}", tip="The mount acts on the rider’s count.", public=True, subjects=(steed,)
        )
