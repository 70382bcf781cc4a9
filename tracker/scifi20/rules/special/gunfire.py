"""Bursts, ammunition and suppressive fire."""

from collections.abc import Iterable, Iterator

from tracker.board.hexes import Hex
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Who
from tracker.engine.questions import Field, Option, Refusal
from tracker.engine.stages import Refine, Usual
from tracker.engine.views import Badge, Marking
from tracker.scifi20.core.actions import ACTING, Act, action, spend
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.views import MARKINGS
from tracker.scifi20.model.blows import Damage
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.model.tables import looked_up
from tracker.scifi20.rules.attacks.attack import ATTEMPT, make_attack
from tracker.scifi20.rules.attacks.card import likely_target
from tracker.scifi20.rules.attacks.circumstances import distance_of, increments_past, out_of_range
from tracker.scifi20.rules.attacks.plan import (
    ATTACK_FIELDS,
    ATTACK_MODIFIERS,
    ATTACK_REFUSALS,
    DAMAGE,
    UNLOADED,
    Plan,
    with_dice,
)
from tracker.scifi20.rules.movement.moving import ARRIVED
from tracker.scifi20.rules.people.arms import expend, held, rounds_left, weapon_named
from tracker.scifi20.rules.people.cover import cover_from
from tracker.scifi20.rules.people.footprints import metres_apart, position
from tracker.scifi20.rules.people.threats import is_sheltered

BURST_ROUNDS: Refine[Plan, int] = Refine("the rounds that a shot or burst counts as")

_BURSTS = ((100, 10), (20, 5), (10, 3), (4, 2), (3, 1))
_SUPPRESSION_DICE = ((100, 4), (20, 2), (10, 1))


def burst_bonus(rounds: int) -> int:
    """To hit, or in dice (Burst Fire)."""
    return looked_up(_BURSTS, rounds)


def burst_options(sizes: Iterable[int]) -> tuple[Option, ...]:
    return Option("1", "Single shot"), *(Option(str(size), f"{size} rounds") for size in sizes)


def rounds_fired(fight: Fight, plan: Plan) -> int:
    if plan.melee or plan.occasion == "suppression":
        return 0
    left = rounds_left(fight, plan.who, plan.weapon)
    return min(int(plan.pick("burst", burst_options(plan.weapon.bursts))), 1_000_000 if left is None else left)


def _burst_bonus(fight: Fight, plan: Plan) -> int:
    rounds = rounds_fired(fight, plan)
    return rounds and burst_bonus(BURST_ROUNDS(fight, plan, rounds))


@ATTACK_FIELDS.hook()
def _fields(fight: Fight, plan: Plan) -> Iterator[Field]:
    if plan.is_strike and plan.weapon.bursts and plan.occasion == "turn":
        yield Field(
            "burst",
            "Burst",
            plan.pick("burst", burst_options(plan.weapon.bursts)),
            burst_options(plan.weapon.bursts),
            page="Burst Fire",
        )
    if plan.is_strike and _burst_bonus(fight, plan):
        yield Field(
            "grouped", "Grouped", plan.on("grouped"), page="Burst Fire", tip="Dice of damage, not a bonus to hit."
        )


@ATTACK_MODIFIERS.hook()
def _to_hit(fight: Fight, plan: Plan) -> Iterator[Modifier]:
    if plan.occasion == "suppression":
        steps = increments_past(plan.weapon, distance_of(fight, plan))
        yield Modifier("suppressive fire", (-4, -8, -10)[min(steps, 2)], "Suppression")
    elif not plan.on("grouped"):
        yield Modifier("burst", _burst_bonus(fight, plan), "Burst Fire")


@DAMAGE.hook()
def _dice(fight: Fight, plan: Plan, damage: Damage) -> Damage:
    if plan.occasion == "suppression":
        return with_dice(damage, "rate of fire", looked_up(_SUPPRESSION_DICE, plan.number("rounds")), "Suppression")
    return with_dice(damage, "burst", _burst_bonus(fight, plan), "Burst Fire") if plan.on("grouped") else damage


@ATTACK_REFUSALS.hook()
def _empty(fight: Fight, plan: Plan) -> Iterator[Refusal]:
    if not plan.melee and rounds_left(fight, plan.who, plan.weapon) == 0:
        yield Refusal(f"{fight[plan.who].name}’s {plan.weapon.name} is empty.", "Reload", UNLOADED)


@ATTEMPT.hook()
async def _count_rounds(fight: Fight, plan: Plan, usual: Usual[Plan, None]) -> None:
    rounds = rounds_fired(fight, plan)
    await usual(plan)
    if rounds and weapon_named(fight, plan.who, plan.weapon.name):
        expend(fight, plan.who, plan.weapon, rounds, position(fight, plan.target))


class Suppressing(Effect, frozen=True, tag="suppressing"):
    weapon: str
    rounds: int
    toward: Hex | None
    """None without a map, where it covers every foe."""
    checked: tuple[int, ...] = ()

    shown = Badge("Suppressing", "good", "Whoever moves or acts in the lane may be hit.", public=True)


@action("Suppressive fire", "{who} suppresses|suppress [{target}] [at {hex}]", menu="Turn/Special attacks")
async def suppress(fight: Fight, who: Who, target: Who | None = None, hex: Hex | None = None) -> None:
    """A full round of fire down a lane, toward a foe or a hex, at whoever moves or acts in it."""
    gun = next((each for each in held(fight, who) if each.rate_of_fire > 2), None)
    if gun is None:
        raise BadInput(f"{fight[who].name} holds no weapon with a rate of fire of 3 or more.")
    left = rounds_left(fight, who, gun)
    rounds = gun.rate_of_fire if left is None else min(left, gun.rate_of_fire)
    if rounds < 3:
        await fight.refuse(f"{gun.name} has too few rounds left.", "Suppression")
    toward = hex or position(fight, likely_target(fight, who) if target is None else target)
    if await spend(fight, Act(who, "full", "lay down fire")):
        expend(fight, who, gun, rounds)
        fight.set_effect(who, Suppressing(gun.name, max(rounds, 3), toward, until=fight.until_next_turn(who)))
        fight.log_public(fight[who], f" lays down suppressive fire with {gun.name}.", page="Suppression")


def _is_exposed(fight: Fight, shooter: Id, fire: Suppressing, who: Id) -> bool:
    """In a lane 5 hexes wide; from 10 rounds on also past the first increment, where it is 8 wide."""
    gun = weapon_named(fight, shooter, fire.weapon)
    if gun is None or not gun.is_ranged or who in (shooter, *fire.checked) or len(fire.checked) >= fire.rounds // 2:
        return False
    distance = metres_apart(fight, shooter, who) or 0
    far = increments_past(gun, distance) > 0
    if (far and fire.rounds < 10) or out_of_range(gun, distance) or is_sheltered(fight, who):
        return False
    origin, spot = position(fight, shooter), position(fight, who)
    if not origin or not spot or not fire.toward or fire.toward == origin:
        return fight.are_foes(shooter, who)
    start = complex(*origin.centre)
    aim = complex(*fire.toward.centre) - start
    offset = (complex(*spot.centre) - start) / aim * abs(aim)
    return offset.real > 0 and abs(offset.imag) <= (4 if far else 2.5) and cover_from(fight, shooter, who) != "total"


@ARRIVED.hook(Suppressing)
async def _under_fire(fight: Fight, who: Id) -> None:
    for shooter in fight.encounter.order:
        fire = fight[shooter].status.one(Suppressing)
        if fire and fight.can_act(shooter) and _is_exposed(fight, shooter, fire, who):
            fight.set_effect(shooter, fire.__replace__(checked=(*fire.checked, who)))
            fight.log_public(
                fight[who], " is caught in ", fight[shooter], "’s fire.", page="Suppression", tone="warning"
            )
            await make_attack(fight, shooter, who, {"weapon": fire.weapon, "rounds": fire.rounds}, "suppression", False)


@ACTING.hook(Suppressing)
async def _acting(fight: Fight, act: Act) -> None:
    if act.cost != "free":
        await _under_fire(fight, act.who)


@MARKINGS.hook(Suppressing)
def _lanes(fight: Fight, _: None) -> Iterator[Marking]:
    for each in fight.encounter.present():
        fire = each.status.one(Suppressing)
        if fire and fire.toward and each.place and fight.can_act(each.id):
            yield Marking("line", (each.place.hex, fire.toward), "Suppressive fire", "warning", True, (each.id,))
