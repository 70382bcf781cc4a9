"""A hit that was not stopped: where it lands, and its damage roll (B377-378)."""

from functools import partial

from tracker.engine.questions import Roll
from tracker.engine.stages import Refine, Step
from tracker.gurps.attack.plan import RANDOM, Strike
from tracker.gurps.fight import Fight
from tracker.gurps.injury.harm import Blow, at_least
from tracker.gurps.injury.locations import random_location
from tracker.gurps.injury.wounds import suffer
from tracker.gurps.sheet.damage import Damage
from tracker.gurps.sheet.scores import mode_damage
from tracker.gurps.vitals import strength_change

LAND: Step[Strike, None] = Step("what the hits do")
HIT_LOCATION: Step[Strike, str] = Step("where one hit lands")
DAMAGE: Refine[Strike, Damage] = Refine("the damage dice")
BLOW: Refine[Strike, Blow] = Refine("one hit, with its basic damage, before DR")


def damage_of(fight: Fight, strike: Strike) -> Damage:
    """What was called out is taken as it is."""
    who = strike.attack.who
    return strike.damage or DAMAGE(
        fight, strike, mode_damage(fight[who].sheet, strike.attack.mode, strength_change(fight, who))
    )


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
        tags=strike.tags | ({"critical"} if strike.is_critical_hit else set()),
    )
    return BLOW(fight, strike, blow)


async def deal_damage(fight: Fight, strike: Strike) -> None:
    """The damage rolls of all the hits share one card."""
    attack, damage = strike.attack, damage_of(fight, strike)
    if not damage.kind or damage.kind == "aff":
        fight.tell(f"{fight[attack.target].name} is hit: {damage or attack.weapon.name}.", "B381")
        return
    locations = [await HIT_LOCATION(fight, strike, _where_aimed) for _ in range(strike.hits)]

    def card(location: str) -> Roll:
        title = f"{damage} to {fight[attack.target].name}'s {location}"
        dice = damage_of(fight, strike).dice
        return Roll(
            who=attack.who, purpose="damage", title=title, page="B378", dice=dice, style="amount", subject=strike
        )

    if damage.dice.count:
        answers = await fight.roll_together(f"{strike.hits} hits", [partial(card, location) for location in locations])
        rolls = [answer and (answer[1].total or 0, answer[1].generated) for answer in answers]
    else:
        rolls = [(damage.dice.lowest, False)] * strike.hits
    for location, rolled in zip(locations, rolls, strict=True):
        if rolled:
            await suffer(fight, blow_of(fight, strike, damage, rolled[0], location, rolled[1]))


async def _where_aimed(fight: Fight, strike: Strike) -> str:
    attack = strike.attack
    if attack.location != RANDOM:
        return attack.location
    return await random_location(fight, attack.target, attack.who, attack.position.arc == "back")
