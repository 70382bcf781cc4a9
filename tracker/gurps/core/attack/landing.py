"""A hit that was not stopped: where it lands, and its damage roll (B377-378)."""

from collections.abc import Awaitable, Callable
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from tracker.engine.dice import Dice
from tracker.engine.hooks import Owners
from tracker.engine.log_events import Hit
from tracker.engine.memo import per_state
from tracker.engine.questions import Roll, Rolled
from tracker.engine.stages import Amend, Event, Refine, Step
from tracker.gurps.core.attack.plan import RANDOM, Strike
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, Harm, at_least
from tracker.gurps.core.injury.locations import random_location
from tracker.gurps.core.injury.wounds import suffer
from tracker.gurps.core.vitals import damage_with
from tracker.gurps.model.sheet.damage import Damage


class Placed(NamedTuple):
    strike: Strike
    location: str

    @property
    def owners(self) -> Owners:
        return self.strike.owners


class Landed(NamedTuple):
    strike: Strike
    blow: Blow
    harm: Harm

    @property
    def owners(self) -> Owners:
        return self.strike.owners | self.blow.owners


class DamagePhase(IntEnum):
    """The order of DAMAGE's hooks. Bonuses have the usual phase."""

    BASE_DICE = -3
    KIND = -2
    MOMENTUM = -1
    HOUSE_RULES = 1
    MASSED = 2
    LIMIT = 3


class LandPhase(IntEnum):
    """The order of LAND's hooks."""

    INSTEAD_OF_DAMAGE = -6
    AMMUNITION = -5
    ENTANGLE = -4
    COVER = -3
    NOOSE = -2
    HOLD = -1
    OWN_DAMAGE = 1


PLACED: Amend[Placed] = Amend("one hit whose location is known, before its damage")
HIT_LANDED: Event[Landed] = Event("one hit has done its damage")
LAND: Step[Strike, None] = Step("what the hits do")
HIT_LOCATION: Step[Strike, str] = Step("where one hit lands; empty if it is stopped on the way")
SPOTS: Refine[Strike, dict[str, float]] = Refine("the chance of each location, as HIT_LOCATION will roll it")
DAMAGE: Refine[Strike, Damage] = Refine("the damage dice")
BLOW: Refine[Strike, Blow] = Refine("one hit, with its basic damage, before DR")


@per_state
def damage_of(fight: Fight, strike: Strike) -> Damage:
    """What was called out is taken as it is."""
    return strike.damage or DAMAGE(fight, strike, damage_with(fight, strike.attack.who, strike.attack.mode))


def blow_of(fight: Fight, strike: Strike, damage: Damage, rolled: int, location: str, generated: bool = False) -> Blow:
    attack = strike.attack
    blow = Blow(
        attack.target,
        damage,
        at_least(rolled, damage),
        location,
        attacker=attack.who,
        source=attack.weapon.name,
        ranged=not attack.is_melee,
        from_behind=attack.position.arc == "back",
        generated=generated,
        tags=strike.tags | {"critical"} if strike.is_critical_hit else strike.tags,
        rolled_for=strike.rolled_for,
        cover_dr=strike.cover_dr,
    )
    return BLOW(fight, strike, blow)


def damage_card(fight: Fight, strike: Strike, where: str = "") -> Roll | None:
    damage, attack = damage_of(fight, strike), strike.attack
    if fight[attack.target].presence == "absent":
        return None
    title = f"{damage} to {fight[attack.target].name}{where}" if fight.is_watched else ""
    return Roll(
        who=attack.who, purpose="damage", title=title, page="B378", dice=damage.dice, style="amount", subject=strike
    )


async def roll_damage(fight: Fight, strike: Strike, where: str = "") -> Rolled | None:
    """Fixed damage needs no dice. None if the roll is skipped."""
    dice = damage_of(fight, strike).dice
    if not dice.count:
        return Rolled(dice.lowest)
    answer = await fight.roll(partial(damage_card, fight, strike, where))
    return answer[1] if answer else None


async def deal_damage(
    fight: Fight, strike: Strike, roll: Callable[[Fight, Strike, str], Awaitable[Rolled | None]] = roll_damage
) -> None:
    attack, damage = strike.attack, damage_of(fight, strike)
    if not damage.kind or damage.kind == "aff":
        fight.log_public(fight[attack.target], " is hit.", tone="detail", event=Hit(attack.who, attack.target))
        fight.log_gm(f"{fight[attack.target].name} is hit: {damage or attack.weapon.name}.", "B381", "plain")
    elif strike.hits > 1:
        await _land_burst(fight, strike)
    elif placed := await _place(fight, strike):
        is_settled = "maximum damage" in placed.strike.tags
        rolled = Rolled(0) if is_settled else await roll(fight, placed.strike, f"'s {placed.location}")
        await _land(fight, placed, rolled)


async def _land_burst(fight: Fight, strike: Strike) -> None:
    """The locations and damage of all the hits share one card. Only the first hit can be critical."""
    attack, dice = strike.attack, damage_of(fight, strike).dice

    def location_card(number: int) -> Roll:
        title = f"Hit {number}: where?"
        return Roll(who=attack.who, purpose="location", title=title, page="B552", dice=Dice(3), style="table")

    numbers = range(1, strike.hits + 1)
    cards: dict[tuple[int, str], Callable[[], Roll | None]] = {}
    for number in numbers:
        if attack.location == RANDOM:
            cards[number, "location"] = partial(location_card, number)
        if dice.count:
            cards[number, "damage"] = partial(damage_card, fight, strike, f", hit {number}")
    answers = await fight.roll_together(f"{strike.hits} hits on {fight[attack.target].name}", list(cards.values()))
    rolls = {key: answer[1] for key, answer in zip(cards, answers, strict=True) if answer}
    for number in numbers:
        hit = strike if number == 1 else strike.__replace__(outcome=strike.outcome.__replace__(critical=False))
        where = rolls.get((number, "location"))
        if placed := await _place(fight, hit, where.total if where else 10):
            await _land(fight, placed, rolls.get((number, "damage")) if dice.count else Rolled(dice.lowest))


async def _place(fight: Fight, strike: Strike, total: int | None = None) -> Placed | None:
    async def where_aimed(fight: Fight, strike: Strike) -> str:
        attack = strike.attack
        if attack.location != RANDOM:
            return attack.location
        return await random_location(fight, attack.target, attack.who, attack.position.arc == "back", total)

    location = await HIT_LOCATION(fight, strike, where_aimed)
    return await PLACED(fight, Placed(strike, location)) if location else None


async def _land(fight: Fight, placed: Placed, rolled: Rolled | None) -> None:
    if rolled is None:
        return
    strike, location = placed
    damage, basic, generated = damage_of(fight, strike), rolled.total or 0, rolled.generated
    if "maximum damage" in strike.tags:
        own = damage_of(fight, strike.__replace__(damage=None))
        basic = max(damage.dice.highest, own.dice.highest if own.kind == damage.kind else 0)
        generated = strike.outcome.generated
    blow = blow_of(fight, strike, damage, basic, location, generated)
    await HIT_LANDED(fight, Landed(strike, blow, await suffer(fight, blow)))
