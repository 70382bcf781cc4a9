"""Sacrificial dodge: taking a hit that was meant for a friend (B375, B377)."""

from collections.abc import Iterator

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.hooks import Phase
from tracker.engine.parameters import Who
from tracker.engine.questions import Field, Option, Refusal
from tracker.engine.stages import Usual
from tracker.engine.views import Badge
from tracker.gurps.core.attack.landing import LAND, deal_damage
from tracker.gurps.core.attack.plan import RANDOM, Strike
from tracker.gurps.core.capabilities import why_not_step_away
from tracker.gurps.core.conditions import LYING, is_out
from tracker.gurps.core.defense.options import DEFENSE_FIELDS, NO_DEFENSE, Defense, Threat, ranked_defenses
from tracker.gurps.core.defense.retreat import RETREAT_REFUSALS
from tracker.gurps.core.defense.sequence import DEFEND, TRY_DEFENSE, Attempt, DefensePhase, try_defense
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.offering import while_anyone_has
from tracker.gurps.core.rolls.prompts import choose_option
from tracker.gurps.core.rolls.success import margin_of
from tracker.gurps.core.vitals import dodge, step
from tracker.gurps.model.effects import Effect
from tracker.gurps.rules.movement.special_dodges import go_prone


class Guarding(Effect, frozen=True, tag="guarding"):
    """The fighter is asked to step in whenever this friend is hit."""

    other: Id
    shown = Badge("Guarding", "plain", "May take hits meant for {other} (B375)")


def _turned_on(fight: Fight, strike: Strike, guard: Id) -> Strike:
    """One who steps in sees the attack coming."""
    attack = strike.attack
    location = attack.location if attack.location == RANDOM else fight[guard].sheet.body.location(attack.location).name
    position = attack.position.__replace__(arc="front", side="")
    options = {**attack.options, "chinks": False, "behind the target": fight[attack.target].name}
    return strike.__replace__(
        attack=attack.__replace__(target=guard, location=location, position=position, options=options)
    )


def _is_within_a_step(fight: Fight, strike: Strike, guard: Id) -> bool:
    """Within a step. Without a map, the GM judges that."""
    if guard in (strike.attack.who, strike.attack.target) or is_out(fight, guard):
        return False
    here, there = fight[guard].place, fight[strike.attack.target].place
    return not (here and there) or here.hex.distance(there.hex) <= step(fight, guard)


def _can_step_in(fight: Fight, strike: Strike, guard: Id) -> bool:
    is_free = _is_within_a_step(fight, strike, guard) and not why_not_step_away(fight, guard)
    return is_free and not NO_DEFENSE(fight, _turned_on(fight, strike, guard))


def _guards_for_a_friend(fight: Fight, turned: Strike) -> dict[str, Defense]:
    """The best parry and block of one who has learned to make them for another."""
    features = fight.features(turned.attack.target)
    kinds = ["parry"] * features.has("sacrificial parry") + ["block"] * features.has("sacrificial block")
    ranked = ranked_defenses(fight, turned, {}) if kinds else []
    return {defense.kind: defense for defense, _ in reversed(ranked) if defense.kind in kinds}


async def _step_in(fight: Fight, strike: Strike, guard: Id) -> Strike:
    """What is left of the attack for the friend."""
    friend, turned = strike.attack.target, _turned_on(fight, strike, guard)
    can_drop = not strike.attack.is_melee and fight[guard].status.posture not in LYING
    ways = [Option("dodge", "Step in"), *[Option("drop", "Dodge and drop", "+3, and both fall prone")] * can_drop]
    guards = _guards_for_a_friend(fight, turned)
    ways[:0] = [Option(kind, f"{kind.capitalize()} it", "Nobody is hit, if it works") for kind in guards]
    ways.append(Option("none", "Stay put"))
    title, is_asked = (
        f"{fight[guard].name} may take the hit for {fight[friend].name}",
        fight[guard].status.policy == "ask me",
    )
    key = await choose_option(fight, guard, "sacrifice", title, "B375", *ways, automatic=not is_asked)
    if key in guards:
        warded = await try_defense(
            fight, guards[key], [f"{'parries' if key == 'parry' else 'blocks'} for ", fight[friend]]
        )
        return strike.__replace__(hits=warded.strike.hits) if warded and warded.outcome.succeeded else strike
    if key not in ("dodge", "drop"):
        return strike
    defense = Defense(turned, "dodge", dodge(fight, guard), options={"drop": key == "drop", "sacrifice": True})
    attempt = await try_defense(fight, defense, ["steps in for ", fight[friend]])
    if attempt is None:
        return strike
    fight.set_turn_flag(guard, "stepped in")
    if not attempt.outcome.succeeded:
        return strike
    if key == "drop":
        go_prone(fight, friend)
    if key == "drop" and await margin_of(fight, attempt.outcome) >= 3:
        fight.log_public("Neither ", fight[guard], " nor ", fight[friend], " is hit.", page="B377", tone="good")
    else:
        await LAND(fight, turned.__replace__(hits=strike.hits - attempt.strike.hits), deal_damage)
    return strike.__replace__(hits=attempt.strike.hits)


@DEFEND.hook(Guarding, phase=Phase.EARLY)
async def _guards_first(fight: Fight, strike: Strike, usual: Usual[Strike, Strike]) -> Strike:
    for fighter in fight.encounter.present():
        guarding = fighter.status.one(Guarding)
        if guarding and guarding.other == strike.attack.target and _can_step_in(fight, strike, fighter.id):
            strike = await _step_in(fight, strike, fighter.id)
            if not strike.hits:
                return strike
    return await usual(strike)


@DEFENSE_FIELDS.hook(phase=Phase.LAST)
def _field(fight: Fight, threat: Threat) -> Iterator[Field]:
    side = fight[threat.strike.attack.target].side
    friends = [
        Option(each.name, each.name)
        for each in fight.encounter.present()
        if each.side == side and _is_within_a_step(fight, threat.strike, each.id)
    ]
    if friends:
        named = threat.options.get("shielded by", "")
        named = named if any(friend.key == named for friend in friends) else ""
        tip = "A friend first tries a sacrificial dodge, to take the hit."
        yield Field(
            "shielded by", "Shielded by", named, (Option("", "Nobody"), *friends), folded=True, page="B375", tip=tip
        )


@TRY_DEFENSE.hook("shielded by", phase=DefensePhase.STAND_IN)
async def _friend_first(fight: Fight, defense: Defense, usual: Usual[Defense, Attempt | None]) -> Attempt | None:
    named = defense.options.get("shielded by")
    guard = next((each.id for each in fight.encounter.present() if each.name == named), None) if named else None
    if guard is None:
        return await usual(defense)
    if not _can_step_in(fight, defense.strike, guard):
        fight.log_gm(f"{named} has no defense or no step, and cannot step in.", "B375")
        return await usual(defense)
    left = await _step_in(fight, defense.strike, guard)
    return await usual(defense.__replace__(strike=left)) if left.hits else Attempt(defense, left.outcome, left)


@RETREAT_REFUSALS.hook("stepped in")
def _no_retreat(fight: Fight, strike: Strike) -> Iterator[Refusal]:
    if "stepped in" in fight.turn(strike.attack.target).marks:
        yield Refusal("There is no retreat after a sacrificial dodge.", "B375")


@command("Guard a friend", "{who} guards {friend}", menu="Combatant/Defense")
async def guard_friend(fight: Fight, who: Who, friend: Who) -> None:
    """Offer a sacrificial dodge whenever the friend is hit."""
    if who == friend:
        raise BadInput(f"{fight[who].name} needs someone else to guard.")
    fight.set_effect(who, Guarding(friend))
    fight.log_public(fight[who], " guards ", fight[friend], ".", page="B375")


@command("Stop guarding", "{who} stops guarding", menu="Combatant/Defense", offered=while_anyone_has(Guarding))
async def stop_guarding(fight: Fight, who: Who) -> None:
    """Offer no more sacrificial dodges."""
    fight.end_effect(who, Guarding)
    fight.log_public(fight[who], " guards nobody.", page="B375")
