"""Contests within a hold: breaking free, takedown, pin, and wresting a weapon away (B370-371)."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Annotated, NamedTuple

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.log_events import About, Touched
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import COMBATANT, Arguments, Kind, Who
from tracker.engine.questions import Option
from tracker.engine.stages import Refine
from tracker.gurps.core.arms import drop, droppable, hand_over, state_of
from tracker.gurps.core.attack.plan import attacks_left
from tracker.gurps.core.attack.targets import Foe
from tracker.gurps.core.capabilities import arms_lost, free_hands, spare_arms
from tracker.gurps.core.conditions import LYING, fall, is_out, is_stunned
from tracker.gurps.core.exchange.sequence import TargetLocation
from tracker.gurps.core.fight import BODY_CHANGED, Fight
from tracker.gurps.core.offering import while_anyone_has
from tracker.gurps.core.rolls.contests import Contestant, quick_contest, regular_contest_round
from tracker.gurps.core.rolls.success import Check, best_target, target_for
from tracker.gurps.core.turn.maneuvers import is_on_turn, take_maneuver
from tracker.gurps.core.vitals import strength
from tracker.gurps.rules.maneuvers.postures import STANCES
from tracker.gurps.rules.maneuvers.ready import wield
from tracker.gurps.rules.maneuvers.spending_attacks import spend_attack
from tracker.gurps.rules.unarmed.holds import (
    Grip,
    Holding,
    end_grip,
    grip_of,
    hands_for,
    held_by,
    holds_hand,
    let_all_go,
    part_held,
    set_grip,
    take_grip,
)
from tracker.gurps.rules.unarmed.moves import GRAPPLING_SKILLS, training_bonus
from tracker.gurps.rules.unarmed.restraint import is_hampered

_SECONDS_BETWEEN_TRIES = 10
_MENU = "Turn/Unarmed"


class Struggle(NamedTuple):
    victim: Contestant
    holder: Contestant


BREAKING_FREE: Refine[Grip, Struggle] = Refine("the two sides of the contest to break free")
OTHER_ESCAPE: Refine[Id, Callable[[Fight, Id], Awaitable[None]] | None] = Refine("breaking free of what is no grip")


def _victims(fight: Fight, before: Arguments) -> list[Option]:
    held = held_by(fight, before["who"]) if "who" in before else []
    return [Option(fight[other].name, fight[other].name) for other, _ in held]


Held = Annotated[int, Kind(COMBATANT.parse, _victims)]


is_holding = while_anyone_has(Holding)


def hold_on(fight: Fight, who: Id, victim: Id | None) -> tuple[Id, Grip]:
    for other, grip in held_by(fight, who):
        if victim in (None, other):
            return other, grip
    raise BadInput(f"{fight[who].name} has no hold on {'anyone' if victim is None else fight[victim].name}.")


async def _refuse_if_new(fight: Fight, grip: Grip) -> None:
    if grip.turn >= fight.turn(grip.holder).number:
        await fight.refuse(
            f"{fight[grip.holder].name} has only just taken hold: this must wait for a later turn.", "B370"
        )


async def settled_hold(fight: Fight, who: Id, victim: Id | None) -> tuple[Id, Grip]:
    """A hold on the body, taken on an earlier turn."""
    victim, grip = hold_on(fight, who, victim)
    if grip.hold == "grab":
        await fight.refuse(f"{fight[who].name} holds only the {grip.weapon}.", "B370")
    else:
        await _refuse_if_new(fight, grip)
    return victim, grip


def grappling_st(fight: Fight, who: Id, purpose: str, modifiers: Iterable[Modifier] = ()) -> Tally:
    """ST, with Lifting ST and what Wrestling adds; Sumo Wrestling too, for a takedown (B223, B228)."""
    sheet = fight[who].sheet
    skills = ("Wrestling", "Sumo Wrestling") if purpose == "takedown" else ("Wrestling",)
    lifting = *fight.features(who).modifiers("lifting ST"), *fight.features(who).modifiers("arm ST")
    own = *lifting, Modifier("Wrestling", training_bonus(sheet, *skills), "B228")
    return target_for(fight, Check(who, purpose, "ST"), Modifier("ST", strength(fight, who)), [*own, *modifiers])


def _tightness(fight: Fight, grip: Grip) -> list[Modifier]:
    both = grip.hands > 1
    return [
        Modifier("Pin", 10 if both else 5, "B371") if grip.hold == "pin" else Modifier("Two hands", 5 * both, "B371"),
        Modifier("More than two arms", 2 * max(0, grip.hands - 2), "B371"),
        Modifier("Arm lock", 4 * (grip.hold == "arm lock"), "B403"),
        Modifier("Stunned", -4 * is_stunned(fight, grip.holder), "B371"),
    ]


@command("Break free", "{who} breaks free [of|from {holder}]", turn_action=True, menu=_MENU, offered=is_holding)
async def break_free(fight: Fight, who: Who, holder: Who | None = None) -> None:
    """A Quick Contest of ST against the holder."""
    grip = next((grip for grip in fight[who].status.all(Grip) if holder in (None, grip.holder)), None)
    if grip is None and (escape := OTHER_ESCAPE(fight, who, None)):
        await escape(fight, who)
        return
    if grip is None:
        raise BadInput(
            f"{'Nobody holds' if holder is None else fight[holder].name + ' does not hold'} {fight[who].name}."
        )
    if grip.hold == "pin" and (wait := grip.next_try - fight.encounter.clock) > 0:
        await fight.refuse(f"One who is pinned may try only every ten seconds: {wait} to go.", "B371")
    if fight.encounter.round:
        fight.set_turn_flag(who, "breaking free")
    if not await spend_attack(fight, who, "Break free"):
        return
    foe, arms = grip.holder, Modifier("More than two arms", 2 * spare_arms(fight[who]), "B371")
    effort = [arms, Modifier("Earlier tries", -grip.failures, "B403"), *fight.features(who).modifiers("breaking free")]

    def pull() -> Tally | None:
        return grappling_st(fight, who, "break free", effort) if grip_of(fight, foe, who) else None

    def hold() -> Tally | None:
        now = grip_of(fight, foe, who)
        return grappling_st(fight, foe, "break free", _tightness(fight, now)) if now else None

    struggle = Struggle(Contestant(who, pull), Contestant(foe, hold))
    contest = await quick_contest(fight, "break free", "B371", *BREAKING_FREE(fight, grip, struggle))
    if contest and contest.victory > 0:
        await end_grip(fight, foe, who, fight[who], " breaks free of ", fight[foe], ", and may step away.")
    elif contest and (grip := grip_of(fight, foe, who)):
        failures = grip.failures + (grip.hold == "arm lock" and contest.victory < 0)
        next_try = fight.encounter.clock + _SECONDS_BETWEEN_TRIES if grip.hold == "pin" else 0
        set_grip(fight, who, grip.__replace__(failures=failures, next_try=next_try))
        fight.log_public(fight[who], " fails to break free.", page="B371")


def _leverage(fight: Fight, who: Id, is_attacker: bool) -> Tally:
    """The best of ST, DX and a grappling skill."""
    posture = fight[who].status.posture
    modifiers = [Modifier(posture.capitalize(), STANCES[posture].melee * is_attacker, "B370")]
    is_counted = is_attacker and is_hampered(fight, who)
    held = Modifier("Grappled", -4 * (is_hampered(fight, who, "leg", "foot") and not is_counted), "B370")
    agility = best_target(
        fight, who, "takedown", ["DX", *GRAPPLING_SKILLS], [*modifiers, held], reactive=not is_attacker
    )
    return max(grappling_st(fight, who, "takedown", modifiers), agility, key=lambda tally: tally.total)


@command(
    "Takedown",
    "{who} tries a takedown [on {target}]",
    "{who} downs {target}",
    "{who} takes down {target}",
    turn_action=True,
    menu=_MENU,
    offered=is_holding,
)
async def takedown(fight: Fight, who: Who, target: Held | None = None) -> None:
    """Bear a grappled foe to the ground. Whoever loses falls."""
    victim, _ = await settled_hold(fight, who, target)
    if fight[victim].status.posture not in ("standing", "crouching"):
        await fight.refuse(f"{fight[victim].name} is not standing.", "B370")
    if not await spend_attack(fight, who, "Takedown"):
        return
    fight.log_public(fight[who], " tries to take ", fight[victim], " down.", page="B370", event=Touched(who, victim))
    sides = (Contestant(each, partial(_leverage, fight, each, each == who)) for each in (who, victim))
    contest = await quick_contest(fight, "takedown", "B370", *sides)
    if contest and contest.victory:
        winner, loser = (who, victim) if contest.victory > 0 else (victim, who)
        await fall(fight, loser, "B370")
        await end_grip(fight, loser, winner, page="B370")
    elif contest:
        fight.log_public("Both keep their feet.", page="B370", tone="detail", event=About(who))


def _pinning(fight: Fight, who: Id, other: Id) -> Tally:
    size = Modifier("Greater size", 3 * max(0, fight[who].sheet.sm - fight[other].sheet.sm), "B370")
    hands = Modifier("More free hands", 3 * (hands_for(fight, who, other) > hands_for(fight, other, who)), "B370")
    return grappling_st(fight, who, "pin", [size, hands])


@command("Pin", "{who} pins [{target}]", turn_action=True, menu=_MENU, offered=is_holding)
async def pin(fight: Fight, who: Who, target: Held | None = None) -> None:
    """Make a foe on the ground helpless, by a Regular Contest of ST."""
    victim, grip = await settled_hold(fight, who, target)
    if fight[victim].status.posture not in LYING:
        await fight.refuse(f"{fight[victim].name} must be on the ground.", "B370")
    if part_held(fight[victim], grip) != "torso":
        await fight.refuse("A pin needs a hold on the torso.", "B370")
    if not await spend_attack(fight, who, "Pin"):
        return
    sides = (Contestant(one, partial(_pinning, fight, one, other)) for one, other in ((who, victim), (victim, who)))
    winner = who if is_out(fight, victim) else await regular_contest_round(fight, "pin", "B370", *sides)
    if winner == who and (held := grip_of(fight, who, victim)):
        set_grip(fight, victim, held.__replace__(hold="pin"))
        words = fight[who], " pins ", fight[victim], ", who is helpless."
        fight.log_public(*words, page="B370", tone="warning", event=Touched(who, victim))
        await let_all_go(fight, victim)
    else:
        fight.log_public(fight[who], " fails to pin ", fight[victim], ".", page="B370", event=Touched(who, victim))


@command("Wrest a weapon away", "{who} wrests [from {target}]", turn_action=True, menu=_MENU, offered=is_holding)
async def wrest(fight: Fight, who: Who, target: Held | None = None) -> None:
    """A Regular Contest of ST: take a grabbed weapon, or force a held arm to drop one."""
    victim, grip = hold_on(fight, who, target)
    foe = fight[victim]
    seized = grip.weapon if grip.hold == "grab" else None
    weapons = [
        each for each in droppable(foe) if each.name == seized or holds_hand(foe, grip, state_of(foe, each).hand)
    ]
    if not weapons:
        raise BadInput(f"{fight[who].name} holds neither a weapon of {foe.name}'s nor an arm with one.")
    await _refuse_if_new(fight, grip)
    if not await take_maneuver(fight, who, "attack"):
        return
    fight.set_turn_flag(who, "full turn")
    spent = ("Wrest",) * max(1, attacks_left(fight, who))
    fight.update_turn(who, lambda turn: turn.__replace__(attacks=spent))
    sides = (Contestant(each, partial(grappling_st, fight, each, "wrest")) for each in (who, victim))
    winner = await regular_contest_round(fight, "wrest", "B370", *sides)
    if winner is None:
        fight.log_public(f"The struggle for the {weapons[0].name} goes on.", page="B370", event=About(who))
    elif winner == victim:
        words = fight[who], " loses hold of ", foe, f"'s {grip.weapon or grip.location}."
        await end_grip(fight, who, victim, *words, page="B370")
    elif grip.hold == "grab":
        await end_grip(fight, who, victim, fight[who], f" wrests the {grip.weapon} from ", foe, ".", page="B370")
        taken = hand_over(fight, victim, weapons[0], who)
        hands = free_hands(fight, who)
        await wield.run(fight, who, taken.name, "off" if hands == ["off"] else None)
    else:
        drop(fight, victim, weapons, "B370")


@command("Let go", "{who} lets go [of {target}]", "{who} releases {target}", menu="Combatant/Holds", offered=is_holding)
async def let_go(fight: Fight, who: Who, target: Held | None = None) -> None:
    """Release a hold, at no cost."""
    victim, _ = hold_on(fight, who, target)
    await end_grip(fight, who, victim, fight[who], " lets go of ", fight[victim], ".")


@command("Free a hand", "{who} frees a hand [from {target}]", menu="Combatant/Holds", offered=is_holding)
async def free_a_hand(fight: Fight, who: Who, target: Held | None = None) -> None:
    """Go on holding with one hand fewer."""
    victim, grip = hold_on(fight, who, target)
    if not is_on_turn(fight, who):
        await fight.refuse(f"It is not {fight[who].name}'s turn.", "B370")
    if grip.hands < 2:
        await let_go.run(fight, who, victim)
        return
    if grip.hold in ("arm lock", "choke hold"):
        await fight.refuse(f"The {grip.hold} needs both hands.", "B403")
    set_grip(fight, victim, grip.__replace__(hands=grip.hands - 1))
    fight.log_public(fight[who], " takes one hand off ", fight[victim], ".", page="B371")


@command("Set a hold", "{who} holds {target} [by {location}]", menu="Combatant/Holds")
async def set_hold(fight: Fight, who: Who, target: Foe, location: TargetLocation = "") -> None:
    """Record a grapple that was settled at the table, with no roll."""
    if target == who:
        raise BadInput(f"{fight[who].name} needs someone else to hold.")
    part = fight[target].sheet.body.location(location or "torso").name
    hands = hands_for(fight, who, target)
    if arms_lost(fight[who]) and not hands:
        await fight.refuse(f"{fight[who].name} has no hand left to hold with.", "B421")
    grip = Grip(who, "grapple", part, max(1, hands), turn=-1)
    await take_grip(fight, target, grip, fight[who], " holds ", fight[target], f" by the {part}.", page="B370")
    if hands:
        await BODY_CHANGED(fight, who)
