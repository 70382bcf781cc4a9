"""Ambush from above, and dropping on a foe (B402)."""

from collections.abc import Iterator
from typing import Literal

from tracker.board.layout import Place
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Count, Who
from tracker.engine.placement import put
from tracker.engine.questions import Refusal
from tracker.gurps.core.attack.plan import ATTACK_MODIFIERS, Attack, Strike
from tracker.gurps.core.attack.targets import Foe
from tracker.gurps.core.defense.options import DEFENSE_MODIFIERS, NO_DEFENSE, Defense
from tracker.gurps.core.exchange.sequence import attack
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.contests import Contestant, quick_contest
from tracker.gurps.core.turn.maneuvers import maneuver_of, take_maneuver
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.model.status import worn_armor
from tracker.gurps.rules.checks.hazard_rolls import skill_target
from tracker.gurps.rules.hazards.collisions import collider, hit_with
from tracker.gurps.rules.hazards.falls import SAFE_DROP, falling_velocity, take_fall
from tracker.gurps.rules.hazards.gravity import gravity
from tracker.gurps.rules.mounts_and_flight.flight import set_height
from tracker.gurps.rules.mounts_and_flight.saddle import unseat
from tracker.gurps.rules.movement.allowance import count
from tracker.gurps.rules.positions.footprints import gap, others_in
from tracker.gurps.rules.positions.levels import elevation, level
from tracker.gurps.rules.senses.sense_rolls import darkness_to_spot, sense_target
from tracker.gurps.rules.unarmed.slams import collision_dice

Wariness = Literal["unwary", "looking up", "warned"]
Descent = Literal["drop beside", "drop onto", "stay up"]


class Ambush(Effect, frozen=True, tag="ambush"):
    """On the attacker, while the attack lasts."""

    target: Id
    unseen: bool


@command(
    "Attack from above",
    "{who} ambushes {target} from above [by {yards} yard|yards|yd] [, {victim}] [and {descent}]",
    turn_action=True,
    menu="Turn",
)
async def attack_from_above(
    fight: Fight,
    who: Who,
    target: Foe,
    yards: Count | None = None,
    victim: Wariness = "unwary",
    descent: Descent = "drop beside",
) -> None:
    """Stealth against Vision: no defense if it wins, and −2 if not. A drop is at −2, and hurts from over 2 yards."""
    if who == target:
        raise BadInput(f"{fight[who].name} needs someone else to attack.")
    height = level(fight, who) - level(fight, target) if yards is None else yards
    if yards is None and height <= 0:
        height = SAFE_DROP
        if gap(fight, who, target) is not None:
            await fight.refuse(f"{fight[who].name} is no higher than {fight[target].name}.", "B402")
    if descent != "stay up" and (gap(fight, who, target) or 0) > 2:
        await fight.refuse(f"{fight[who].name} is too far off to drop on {fight[target].name}.", "B402")
    usual = maneuver_of(fight, who)
    if not await take_maneuver(fight, who, usual.key if usual.attacks else "attack", acting=False):
        return
    fight.set_effect(who, Ambush(target, victim != "warned" and await _goes_unseen(fight, who, target, victim)))
    if descent != "stay up":
        await _come_down(fight, who, target, height)
    await attack.run(fight, who, target, as_before=False)
    fight.end_effect(who, Ambush)
    if descent == "drop onto":
        await _land_on(fight, who, target, height)
    elif descent == "drop beside" and height > SAFE_DROP:
        await take_fall(fight, who, height)


async def _goes_unseen(fight: Fight, who: Id, target: Id, wariness: Wariness) -> bool:
    def vision() -> Tally | None:
        looking = Modifier("Looking up", 2, "B402") if wariness == "looking up" else Modifier("Overhead", -2, "B402")
        return sense_target(fight, target, "vision", 0, darkness_to_spot(fight, target, who), 1, looking)

    if vision() is None:
        return True
    stealth = Contestant(who, lambda: skill_target(fight, who, "ambush", "Stealth", "DX", -5))
    contest = await quick_contest(fight, "ambush", "B402", stealth, Contestant(target, vision))
    is_unseen = contest is not None and contest.victory > 0
    fight.log_public(
        fight[target], f" {'fails to spot' if is_unseen else 'spots'} ", fight[who], " above.", page="B402"
    )
    return is_unseen


async def _come_down(fight: Fight, who: Id, target: Id, height: float) -> None:
    """Into the nearest free hex beside the target, on its level."""
    fight.set_turn_flag(who, "dropping")
    fight.log_public(fight[who], f" drops {count(height, 'yard')}.", page="B402")
    unseat(fight, who)
    await set_height(fight, who, 0)
    board, here, there = fight.encounter.board, fight[who].place, fight[target].place
    if board and here and there:
        free = [hex for _, hex in board.exits(there.hex) if not others_in(fight, who, hex)]
        ground = elevation(board, there.hex)
        hex = min(
            free, key=lambda hex: (abs(elevation(board, hex) - ground), here.hex.distance(hex)), default=there.hex
        )
        put(fight, who, Place(hex, here.facing if hex == there.hex else hex.direction_to(there.hex)))


async def _land_on(fight: Fight, who: Id, target: Id, height: float) -> None:
    """A victim is soft, unless they have DR 3 or more."""
    sheet, velocity = fight[target].sheet, falling_velocity(height, gravity(fight))
    is_hard = sum(armor.dr for armor in worn_armor(fight[target]) if armor.protects(sheet.body.torso)) >= 3
    fight.log_public(fight[who], " lands on ", fight[target], ".", page="B402", tone="warning")
    dice = collision_dice(max_hp(fight[who].sheet), velocity)
    await hit_with(fight, collider(fight, who, velocity), collider(fight, target), dice, "falling body")
    if height > SAFE_DROP:
        await take_fall(fight, who, height, "hard" if is_hard else "soft")


def _ambush(fight: Fight, blow: Attack) -> Ambush | None:
    ambush = fight[blow.who].status.one(Ambush)
    return ambush if ambush and ambush.target == blow.target else None


@ATTACK_MODIFIERS.hook("dropping")
def _to_hit(fight: Fight, blow: Attack) -> Iterator[Modifier]:
    if "dropping" in fight.turn(blow.who).marks:
        yield Modifier("Dropping from above", -2, "B402", ModifierId.FROM_ABOVE)


@NO_DEFENSE.hook(Ambush)
def _unseen(fight: Fight, strike: Strike) -> Iterator[Refusal]:
    if (ambush := _ambush(fight, strike.attack)) and ambush.unseen:
        yield Refusal("the attack from above was not seen", "B402")


@DEFENSE_MODIFIERS.hook(Ambush)
def _on_defense(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    if _ambush(fight, defense.attack):
        yield Modifier("Attacked from above", -2, "B402")
