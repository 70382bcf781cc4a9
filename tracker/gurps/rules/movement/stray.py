"""Hitting the wrong target, along a line of fire or in a close combat (B389-390, B392)."""

from collections.abc import Sequence

from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Tally
from tracker.engine.names import listing
from tracker.gurps.core.attack.landing import LAND, deal_damage
from tracker.gurps.core.attack.plan import RANDOM, Attack, Strike, attack_target, plan_attack
from tracker.gurps.core.defense.sequence import DEFEND, DEFENDED, Attempt, DefendedPhase, defend
from tracker.gurps.core.exchange.sequence import ATTACK_ENDED
from tracker.gurps.core.fight import MAP, Fight
from tracker.gurps.core.rolls.success import Outcome, success_roll, table_roll
from tracker.gurps.rules.movement.close_combat import entangled_with
from tracker.gurps.rules.movement.line_of_fire import bystanders


@DEFENDED.hook("dodge", phase=DefendedPhase.AFTERMATH)
async def _note_dodge(fight: Fight, attempt: Attempt) -> Attempt:
    if attempt.defense.kind != "dodge" or not attempt.outcome.succeeded:
        return attempt
    return attempt.__replace__(strike=attempt.strike.__replace__(tags=attempt.strike.tags | {"dodged"}))


@ATTACK_ENDED.hook(MAP, phase=Phase.FIRST)
async def _go_astray(fight: Fight, strike: Strike) -> None:
    """A miss tries everyone on the line; a dodged hit, even of a burst that lands, those past the target."""
    attack, ranged = strike.attack, strike.attack.mode.ranged
    is_miss = not strike.hits and not strike.outcome.succeeded and not strike.outcome.critical
    if not is_miss and "dodged" not in strike.tags:
        return
    has_own_scatter = "ex" in attack.mode.damage.flags or (ranged is not None and bool(ranged.radius or ranged.cone))
    is_dodged = "dodged" in strike.tags and (ranged is not None or not strike.hits)
    if (
        not (is_miss or is_dodged)
        or has_own_scatter
        or "special" in attack.weapon.tags
        or "suppression" in attack.options
    ):
        return
    line = bystanders(fight, attack, and_beyond=True)
    before = [group.figures for group in line if not group.beyond and is_miss]
    beyond = [group.figures for group in line if group.beyond]
    for group in (*before, entangled_with(fight, attack), *beyond):
        if group and await stray_into(fight, strike, group):
            return


async def stray_into(fight: Fight, strike: Strike, victims: Sequence[Id]) -> bool:
    """Try each of those who are equally near, in random order. True once the attack hits, or is blocked or parried."""
    left = list(victims)
    while left:
        victim = left.pop(await _pick(fight, left))
        attack = turned_on(fight, strike.attack, victim)
        title = f"Does it hit {fight[victim].name} instead?"
        outcome = await roll_by_chance(fight, attack, title, "B389" if attack.mode.ranged else "B392")
        if outcome and outcome.succeeded:
            fight.log_public(
                fight[attack.who], "'s attack strays onto ", fight[victim], ".", page="B389", tone="warning"
            )
            location = attack.location if "special" in attack.weapon.tags else RANDOM
            stray = Strike(
                attack.__replace__(location=location), outcome.__replace__(critical=False), tags=frozenset({"stray"})
            )
            rest = await DEFEND(fight, stray, defend)
            if rest.hits:
                await LAND(fight, rest, deal_damage)
            if rest.hits or "dodged" not in rest.tags:
                return True
    return False


async def _pick(fight: Fight, victims: list[Id]) -> int:
    if len(victims) == 1:
        return 0
    sides = 6 if 6 % len(victims) == 0 else len(victims)
    title = f"Who is in danger first? From low to high: {listing([fight[victim].name for victim in victims])}"
    face = await table_roll(fight, None, "bystander", title, "B390", Dice(1, sides=sides))
    return ((face or 1) - 1) * len(victims) // sides


def turned_on(fight: Fight, attack: Attack, victim: Id) -> Attack:
    return plan_attack(fight, attack.who, victim, attack.weapon, attack.mode, options={"step": False})


async def roll_by_chance(fight: Fight, attack: Attack, title: str, page: str) -> Outcome | None:
    """None if the victim could not have been hit on purpose, as no roll is made against less than 3 (B345)."""

    def target() -> Tally | None:
        on_purpose = attack_target(fight, turned_on(fight, attack, attack.target))
        if on_purpose.total < 3:
            return None
        return on_purpose.becoming(min(9, on_purpose.total), "By chance: at most 9", "B389")

    return await success_roll(fight, attack.who, "stray", target, title, page)
