"""How many attacks a turn holds, and what the later ones cost (Full Attack, Two-Weapon Fighting)."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Field, Refusal
from tracker.scifi20.core.actions import Act, actions_left, commit, has_turn, refusal
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.rules.attacks.plan import ATTACK_FIELDS, ATTACK_MODIFIERS, ATTACK_REFUSALS, PRICE, Plan
from tracker.scifi20.rules.people.arms import held
from tracker.scifi20.rules.people.holds import is_grappling

PAGE = "Full Attack"
CHARGING = "charging"
"""The mark of someone who has made a charge's move, and has its one attack to come."""
NO_FULL_ATTACK = "single attack"
TWO_WEAPONS = "two weapons"
_FULL, _OFF_HAND = "full attack", "off hand used"


def attacks_a_round(fight: Fight, who: Id) -> int:
    """One more at BAB 6, 11 and 16."""
    return max(1, min(4, (fight.person(who).bab + 4) // 5))


def has_begun(fight: Fight, who: Id) -> bool:
    turn = fight.turn(who)
    return has_turn(fight, who) and (turn.attacks > 0 or _OFF_HAND in turn.marks)


def _may_go_on(fight: Fight, who: Id) -> bool:
    marks = fight.turn(who).marks
    return _FULL in marks or (actions_left(fight, who) > 0 and NO_FULL_ATTACK not in marks)


def off_hand_is_due(fight: Fight, who: Id) -> bool:
    turn = fight.turn(who)
    return TWO_WEAPONS in turn.marks and _OFF_HAND not in turn.marks and turn.attacks >= attacks_a_round(fight, who)


def attacks_made(fight: Fight, who: Id) -> int:
    return fight.turn(who).attacks + (_OFF_HAND in fight.turn(who).marks)


def attacks_left(fight: Fight, who: Id) -> int:
    """Of a full attack that has been begun."""
    turn = fight.turn(who)
    if not has_begun(fight, who) or not _may_go_on(fight, who):
        return 0
    return max(0, attacks_a_round(fight, who) - turn.attacks) + (
        TWO_WEAPONS in turn.marks and _OFF_HAND not in turn.marks
    )


def _has_two(fight: Fight, who: Id) -> bool:
    weapons = held(fight, who)
    return (len(weapons) > 1 or any(weapon.has("double") for weapon in weapons)) and not is_grappling(fight, who)


def in_sequence(fight: Fight, plan: Plan) -> Plan:
    """The plan with its place among the turn's attacks."""
    who, turn = plan.who, fight.turn(plan.who)
    if plan.occasion != "turn" or not has_turn(fight, who) or CHARGING in turn.marks:
        return plan
    plan = plan._replace(earlier=turn.attacks if turn.attacks < attacks_a_round(fight, who) else 0)
    if not (TWO_WEAPONS in turn.marks if has_begun(fight, who) else plan.on(TWO_WEAPONS) and _has_two(fight, who)):
        return plan
    if plan.weapon.has("double"):
        off = plan.on("off hand", off_hand_is_due(fight, who))
    else:
        off = any(weapon.name == plan.weapon.name for weapon in held(fight, who)[1:])
    return plan._replace(hand="off", earlier=0) if off else plan._replace(hand="main")


def _is_counted(fight: Fight, plan: Plan) -> bool:
    return CHARGING not in fight.turn(plan.who).marks and PRICE(fight, plan, plan.technique.price) == "attack"


def act_of(fight: Fight, plan: Plan) -> Act:
    """Throwing and muscle-powered shots provoke; guns do not (Threatened Squares)."""
    price, weapon = PRICE(fight, plan, plan.technique.price), plan.weapon
    provokes = plan.technique.exposes or (weapon.is_ranged and weapon.needs_a_swing)
    act = Act(plan.who, "standard" if price == "attack" else price, "attack", provokes=provokes, is_attack=True)
    charging = CHARGING in fight.turn(plan.who).marks and (price == "attack" or plan.technique.key == "rush")
    paid = charging or (price == "attack" and has_begun(fight, plan.who))
    return act._replace(cost="free") if paid else act


async def pay_for(fight: Fight, plan: Plan) -> bool:
    """The first attack is a standard action, and a second makes it a full round. False if it was stopped."""
    who, act = plan.who, act_of(fight, plan)
    if has_turn(fight, who) and _is_counted(fight, plan):
        if (has_begun(fight, who) or plan.hand) and _FULL not in fight.turn(who).marks:
            fight.update_turn(who, lambda turn: turn.__replace__(spent=turn.spent + 1, marks=(*turn.marks, _FULL)))
        if plan.hand and TWO_WEAPONS not in fight.turn(who).marks:
            fight.set_turn_flag(who, TWO_WEAPONS)
        if plan.hand == "off":
            fight.set_turn_flag(who, _OFF_HAND)
        else:
            fight.update_turn(who, lambda turn: turn.__replace__(attacks=turn.attacks + 1))
    fight.erase_mark(who, CHARGING)
    return await commit(fight, act)


@ATTACK_REFUSALS.hook(phase=Phase.EARLY)
def _refusals(fight: Fight, plan: Plan) -> Iterator[Refusal]:
    if plan.occasion != "turn":
        return
    who, name, turn = plan.who, fight[plan.who].name, fight.turn(plan.who)
    if refused := refusal(fight, act_of(fight, plan)):
        yield refused
    elif CHARGING in turn.marks and not plan.melee:
        yield Refusal("A charge ends in a melee attack.", "Charge")
    elif not _is_counted(fight, plan) or not has_turn(fight, who):
        return
    elif not has_begun(fight, who):
        if plan.hand and actions_left(fight, who) < 2:
            yield Refusal(f"{name} needs a full round to fight with two weapons.", "Two Weapons")
    elif _OFF_HAND in turn.marks if plan.hand == "off" else turn.attacks >= attacks_a_round(fight, who):
        yield Refusal(f"{name} has no more attacks this round" + (" with that hand." if plan.hand else "."), PAGE)
    elif not _may_go_on(fight, who):
        yield Refusal(f"A second attack takes the full round, and {name} has used part of it otherwise.", PAGE)


@ATTACK_MODIFIERS.hook()
def _modifiers(fight: Fight, plan: Plan) -> Iterator[Modifier]:
    yield Modifier(f"attack {plan.earlier + 1}", -5 * plan.earlier, PAGE)
    if plan.hand:
        light = any(weapon.has("light") for weapon in held(fight, plan.who)[1:]) or plan.weapon.has("double")
        penalty = -4 if fight.person(plan.who).has("Two-Weapon Fighting") else -10 if plan.hand == "off" else -6
        yield Modifier(f"{plan.hand} hand", penalty + 2 * light, "Two Weapons")


@ATTACK_FIELDS.hook()
def _fields(fight: Fight, plan: Plan) -> Iterator[Field]:
    if plan.occasion == "turn" and has_turn(fight, plan.who) and _has_two(fight, plan.who):
        if not has_begun(fight, plan.who):
            yield Field(TWO_WEAPONS, "Two weapons", bool(plan.hand), tip="A full round, for one more attack.")
        if plan.hand and plan.weapon.has("double"):
            yield Field("off hand", "Off hand", plan.hand == "off")
