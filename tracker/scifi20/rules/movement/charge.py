"""A straight rush that ends in one blow (Charge)."""

from collections.abc import Iterator

from tracker.board.hexes import Hex
from tracker.board.rings import disc
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.memo import per_state
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Who
from tracker.engine.views import Badge
from tracker.scifi20.core.actions import INTERRUPTING, action, pay, refusal
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.rounds import TURN_ENDED
from tracker.scifi20.model.blows import Aim, Damage
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.model.sizes import HEX
from tracker.scifi20.rules.attacks.attack import make_attack
from tracker.scifi20.rules.attacks.card import likely_target
from tracker.scifi20.rules.attacks.full_attack import CHARGING
from tracker.scifi20.rules.attacks.plan import ATTACK_MODIFIERS, DAMAGE, Plan
from tracker.scifi20.rules.movement.ground import Ground
from tracker.scifi20.rules.movement.moving import ground_for, travel
from tracker.scifi20.rules.movement.paces import Going, act_for, along, limit
from tracker.scifi20.rules.people import footprints
from tracker.scifi20.rules.people.scores import AC_MODIFIERS
from tracker.scifi20.rules.people.threats import melee_span, reaches_hexes

PAGE = "Charge"


class Charged(Effect, frozen=True, tag="charged"):
    spent: bool = False
    """The charge's turn is over, and only its penalty is left."""

    shown = Badge("Charged", "warning", "−2 AC until the next turn.", public=True)


def is_charging(fight: Fight, who: Id) -> bool:
    charged = fight[who].status.one(Charged)
    return charged is not None and not charged.spent


@per_state
def striking_hexes(fight: Fight, who: Id, target: Id) -> list[Hex]:
    """Where a figure could stand to reach a target in melee."""
    space, distances, legs = footprints.hexes_of(fight, target), melee_span(fight, who), footprints.walker(fight, who)
    radius = distances.stop + (len(space) > 1) * 5 + (len(footprints.hexes_of(fight, who)) > 1) * 4
    return [
        hex
        for hex in (disc(space[0], radius) if space else ())
        if footprints.between_figures(own := footprints.footprint(fight, legs, hex), space)
        >= min(1, distances.stop - 1)
        if reaches_hexes(fight, own, distances, space)
    ]


def charge_path(fight: Fight, ground: Ground, who: Id, target: Id) -> Going | None:
    """To the nearest hex from which the target can be struck; None if no such line is clear."""
    start, ends = footprints.position(fight, who), striking_hexes(fight, who, target)
    if start is None or not ends:
        return None
    nearest = min(map(start.distance, ends))
    lines = (ground.straight(start, end, clear=True) for end in ends if start.distance(end) == nearest)
    return next((along(ground, hexes, "charge") for hexes in lines if hexes), None)


async def _going(fight: Fight, who: Id, target: Id) -> Going:
    legs = footprints.walker(fight, who)
    if fight[target].status.has("invisible"):
        await fight.refuse(f"{fight[who].name} cannot see {fight[target].name} to charge.", PAGE)
    ground = ground_for(fight, legs)
    if ground and footprints.position(fight, target):
        going = charge_path(fight, ground, who, target)
        if going is None:
            await fight.refuse(f"There is no clear, straight line to {fight[target].name}.", PAGE)
            start = footprints.hexes_of(fight, who)[0]
            ends = sorted(filter(ground.can_stop, striking_hexes(fight, who, target)), key=start.distance)
            going = Going(legs, "charge", ground.path(start, ends[:1]) or (start,), 2)
    else:
        apart = footprints.hexes_apart(fight, who, target)
        going = Going(legs, "charge", cost=2 if apart is None else apart - 1)
        if going.cost > limit(fight, legs, "charge"):
            await fight.refuse(f"{fight[target].name} is too far to charge.", PAGE)
    if going.cost < 2:
        await fight.refuse("A charge covers at least 3 m.", PAGE)
    return going


@action("Charge up to", "{who} closes on {target}", menu="")
async def charge_up(fight: Fight, who: Who, target: Who) -> None:
    """Make a charge's move, and leave its attack to come."""
    fight.person(who)
    if who == target:
        raise BadInput(f"{fight[who].name} needs someone else to charge.")
    going = await _going(fight, who, target)
    if going.who != who:
        act = act_for(fight, going._replace(who=who))
        await fight.refuse_if(refusal(fight, act))
        pay(fight, act)
    for each in {who, going.who}:
        fight.set_effect(each, Charged(until=fight.until_next_turn(who)))
    if await travel(fight, going):
        fight.set_turn_flag(who, CHARGING)
        if not going.hexes:
            footprints.set_gap(fight, who, target, HEX)


@action("Charge", "{who} charges|charge [{target}]", menu="Turn/Special attacks")
async def charge(fight: Fight, who: Who, target: Who | None = None) -> None:
    """A full round: straight at a foe at up to twice one's speed, for one blow at +2, and −2 AC."""
    target = likely_target(fight, who) if target is None else target
    await charge_up.run(fight, who, target)
    if CHARGING in fight.turn(who).marks:
        await make_attack(fight, who, target, {})


@ATTACK_MODIFIERS.hook(Charged)
def _bonus(fight: Fight, plan: Plan) -> Iterator[Modifier]:
    if plan.occasion == "turn" and plan.melee and is_charging(fight, plan.who):
        yield Modifier("charge", 2, PAGE)


@AC_MODIFIERS.hook(Charged)
def _charging_ac(fight: Fight, aim: Aim) -> Iterator[Modifier]:
    if fight[aim.target].status.one(Charged):
        yield Modifier("target charged", -2, PAGE)


@DAMAGE.hook(Charged)
def _lance_damage(fight: Fight, plan: Plan, damage: Damage) -> Damage:
    """A lance from a charging mount; a weapon that was readied against a charge."""
    who, weapon = plan.who, plan.weapon
    lance = weapon.has("lance") and is_charging(fight, who) and footprints.mount_of(fight, who) is not None
    braced = weapon.has("set") and INTERRUPTING in fight.turn(who).marks and is_charging(fight, plan.target)
    return damage._replace(multiple=damage.multiple + 1) if lance or braced else damage


@TURN_ENDED.hook(Charged)
async def _end_charge(fight: Fight, who: Id) -> None:
    if charged := fight[who].status.one(Charged):
        fight.set_effect(who, charged.__replace__(spent=True))
        fight.erase_mark(who, CHARGING)
