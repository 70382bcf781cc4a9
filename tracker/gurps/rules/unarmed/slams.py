"""Slams and their variants, shoves, and trampling (B371-372, B404)."""

from collections.abc import Iterator
from math import ceil

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.parameters import Verbatim, Who
from tracker.engine.questions import Field, Option, Refusal
from tracker.engine.stages import Usual
from tracker.gurps.core.arms import shield_of
from tracker.gurps.core.attack.landing import BLOW, DAMAGE, LAND, DamagePhase, LandPhase, blow_of, damage_of
from tracker.gurps.core.attack.plan import ATTACK, ATTACK_FIELDS, ATTACK_REFUSALS, Attack, AttackPhase, Strike
from tracker.gurps.core.attack.targets import Foe
from tracker.gurps.core.capabilities import free_hands, working_hands
from tracker.gurps.core.conditions import LYING, fall
from tracker.gurps.core.defense.options import DEFENSE_REFUSALS, Defense
from tracker.gurps.core.exchange.sequence import ATTACK_ENDED
from tracker.gurps.core.exchange.simple_rules import to_hit
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow
from tracker.gurps.core.injury.knockback import damage_per_yard, knock_back
from tracker.gurps.core.injury.wounds import suffer
from tracker.gurps.core.rolls.prompts import amount_card, amount_roll, choose_option, roll_against
from tracker.gurps.core.switches import SHIELD_DAMAGE
from tracker.gurps.core.turn.maneuvers import maneuver_of
from tracker.gurps.core.vitals import half_up, move, strength, strength_change
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.model.sheet.strength import thrust
from tracker.gurps.model.sheet.weapon_kinds import Tagged
from tracker.gurps.rules.defenses.shield_damage import damage_shield
from tracker.gurps.rules.positions.footprints import gap, yards_per_hex
from tracker.gurps.rules.unarmed.grappling import attack_with
from tracker.gurps.rules.unarmed.moves import training_bonus


def collision_dice(hp: int, velocity: int) -> Dice:
    """HP × velocity / 100 dice (B371)."""
    hundredths = hp * velocity
    if hundredths < 100:
        return Dice(1, -3 if hundredths <= 25 else -2 if hundredths <= 50 else -1)
    return Dice(min(1000, (hundredths + 50) // 100))


@command("Slam", "{who} slams [{target}] [, {options}]", turn_action=True, menu="Turn/Unarmed")
async def slam(fight: Fight, who: Who, target: Foe | None = None, options: Verbatim = "") -> None:
    """Run into a foe. Both take damage, and either may fall."""
    await attack_with(fight, who, target, "slam", options=options)


@command("Shove", "{who} shoves [{target}] [, {options}]", turn_action=True, menu="Turn/Unarmed")
async def shove(fight: Fight, who: Who, target: Foe | None = None, options: Verbatim = "") -> None:
    """Push a foe back, without injury."""
    await attack_with(fight, who, target, "shove", options=options)


def _is_tagged(attack: Attack, tag: str) -> bool:
    return tag in attack.weapon.tags


def charging_velocity(fight: Fight, attack: Attack) -> int:
    """Yards moved, with the last still to come; head on, the foe's too. Unmeasured, all that the maneuver allows."""
    who, foe = attack.who, attack.target
    moved, yards = fight.turn(who).moved, gap(fight, who, foe)
    if yards is None:
        allowed = {"full": move(fight, who).total, "half": half_up(move(fight, who).total)}
        return moved or allowed.get(maneuver_of(fight, who).movement, 1)
    board, there = fight.encounter.board, fight[foe].place
    start, came_from, closing = fight.turn(who).start, fight.turn(foe).start, 0
    if board and start and came_from and there and attack.position.arc == "front":
        closing = int((came_from.hex.distance(start.hex) - there.hex.distance(start.hex)) * yards_per_hex(board))
    return max(1, moved + ceil(yards) + max(0, min(closing, fight.turn(foe).moved)))


_SLAM, _SHOVE, _TRAMPLE = map(Tagged, ("slam", "shove", "trample"))


@ATTACK.hook(Tagged("special"), (_SLAM, _SHOVE), phase=AttackPhase.FIXED_LOCATION)
def _aimed_at_the_body(fight: Fight, _: None, attack: Attack) -> Attack:
    options = (
        {"velocity": charging_velocity(fight, attack), **attack.options}
        if _is_tagged(attack, "slam")
        else attack.options
    )
    return attack.__replace__(location=fight[attack.target].sheet.body.torso.name, options=options)


@ATTACK_FIELDS.hook(Tagged("special"), _SLAM, phase=Phase.FIRST)
def _fields(fight: Fight, attack: Attack) -> Iterator[Field]:
    tip = "Yards moved this turn; head on, add what the foe moved toward you."
    yield Field("velocity", "Velocity", attack.number("velocity"), low=0, high=9999, page="B371", tip=tip)


@ATTACK_REFUSALS.hook(Tagged("special"))
def _refusals(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    fighter, target = fight[attack.who], fight[attack.target]
    if _is_tagged(attack, "flying tackle") and not free_hands(fight, attack.who):
        yield Refusal("A flying tackle needs an arm free.", "B372")
    if _is_tagged(attack, "shove") and not working_hands(fighter):
        yield Refusal("A shove needs an arm.", "B372")
    if _is_tagged(attack, "trample") and not _can_trample(fight, attack.who, attack.target):
        yield Refusal(f"{fighter.name} must be 2 SM larger than {target.name}, or 1 if {target.name} is down.", "B404")


def _can_trample(fight: Fight, who: Id, victim: Id) -> bool:
    is_underfoot = fight[victim].status.posture in LYING and fight[who].status.posture not in LYING
    return fight[who].sheet.sm - fight[victim].sheet.sm >= 2 - is_underfoot


def _per_die(dice: Dice, bonus: int) -> Dice:
    return dice.plus(bonus * dice.count)


def _trampling(fight: Fight, who: Id, st: int) -> Dice:
    features = fight.features(who)
    return _per_die(thrust(max(1, st)), features.has("hooves")).plus(int(features.has("horseshoes")))


@DAMAGE.hook(Tagged("unarmed move"), (_SLAM, _SHOVE, _TRAMPLE), phase=DamagePhase.BASE_DICE)
def _damage(fight: Fight, strike: Strike, damage: Damage) -> Damage:
    attack, fighter = strike.attack, fight[strike.attack.who]
    sheet, sumo = fighter.sheet, training_bonus(fighter.sheet, "Sumo Wrestling")
    st = max(1, sheet.st + fight.features(attack.who).bonus("striking ST") + strength_change(fight, attack.who))
    if _is_tagged(attack, "slam"):
        shield = shield_of(fighter) if _is_tagged(attack, "shield rush") else None
        dice = _per_die(collision_dice(max_hp(sheet), attack.number("velocity")), sumo).plus(shield.db if shield else 0)
    elif _is_tagged(attack, "shove"):
        dice = _per_die(thrust(st), sumo - (len(free_hands(fight, attack.who)) < 2))
    else:
        dice = _trampling(fight, attack.who, st)
    return Damage(dice, "cr", "thr")


@LAND.hook(Tagged("special"), _SLAM, phase=LandPhase.OWN_DAMAGE)
async def _collide(fight: Fight, strike: Strike, usual: Usual[Strike, None]) -> None:
    attack, damage = strike.attack, damage_of(fight, strike)
    who, foe = attack.who, attack.target
    back = collision_dice(max_hp(fight[foe].sheet), attack.number("velocity"))
    cards = (
        amount_card(who, f"{damage} to {fight[foe].name}", damage.dice, "B371"),
        amount_card(foe, f"{back} cr to {fight[who].name}", back, "B371"),
    )
    first, second = await fight.roll_together("The collision", [lambda: cards[0], lambda: cards[1]])
    if first is None or second is None:
        return
    blow = blow_of(fight, strike, damage, first[1].total or 0, attack.location, first[1].generated)
    dealt, taken = blow.basic, max(0, second[1].total or 0)
    if dealt >= 2 * taken and dealt:
        await fall(fight, foe, "B371")
    elif taken >= 2 * dealt and taken:
        await fall(fight, who, "B371")
    await suffer(fight, blow)
    if _is_tagged(attack, "shield rush"):
        fight.log_gm(f"{fight[who].name}'s shield takes the {taken} damage.", "B372")
        if fight.is_on(SHIELD_DAMAGE.id) and (shield := shield_of(fight[who])):
            await damage_shield(fight, who, shield, taken, Damage(back))
    else:
        torso = fight[who].sheet.body.torso.name
        await suffer(fight, Blow(who, Damage(back), taken, torso, foe, "slam", generated=second[1].generated))
    if dealt >= taken:
        await keep_feet(fight, foe, "slam", ["DX"], "B371")
    if fight[foe].status.posture in LYING and _can_trample(fight, who, foe) and not _is_tagged(attack, "leap"):
        await _overrun(fight, attack)


async def keep_feet(fight: Fight, who: Id, purpose: str, scores: list[str], page: str) -> None:
    """A roll to stay up, for one who is not down already."""

    def is_up() -> bool:
        return fight[who].status.posture not in LYING

    roll = await roll_against(fight, who, purpose, scores, "tries to stay up", page, only_if=is_up)
    if roll and not roll.succeeded:
        await fall(fight, who, page)


async def _overrun(fight: Fight, attack: Attack) -> None:
    """One who keeps moving tramples the fallen, at half ST (B404)."""
    who, foe = attack.who, attack.target
    options = (Option("trample", "Keep moving, and trample"), Option("stop", "Stop"))
    title = f"Does {fight[who].name} run on over {fight[foe].name}?"
    is_moving = maneuver_of(fight, who).movement != "step"
    if not is_moving or await choose_option(fight, who, "overrun", title, "B404", *options) != "trample":
        return
    dice = _trampling(fight, who, strength(fight, who) // 2)
    if rolled := await amount_roll(fight, who, f"{dice} cr to {fight[foe].name}", dice, "B404"):
        blow = Blow(foe, Damage(dice), rolled[0], "torso", who, "Trample", generated=rolled[1])
        await suffer(fight, _underfoot(fight, None, blow))


def _underfoot(fight: Fight, strike: Strike | None, blow: Blow) -> Blow:
    is_dwarfed = blow.attacker is not None and fight[blow.attacker].sheet.sm - fight[blow.victim].sheet.sm >= 3
    torso = fight[blow.victim].sheet.body.torso.name
    return blow.__replace__(location=torso, tags=blow.tags | {"large area"}) if is_dwarfed else blow


@DEFENSE_REFUSALS.hook(Tagged("special"), _TRAMPLE)
def _dodge_only(fight: Fight, defense: Defense) -> Iterator[Refusal]:
    if defense.kind != "dodge":
        yield Refusal("Trampling can only be dodged.", "B404")


@LAND.hook(Tagged("special"), _SHOVE, phase=LandPhase.OWN_DAMAGE)
async def _push(fight: Fight, strike: Strike, usual: Usual[Strike, None]) -> None:
    who, foe, dice = strike.attack.who, strike.attack.target, damage_of(fight, strike).dice
    if not (rolled := await amount_roll(fight, who, f"{dice}, doubled, to shove {fight[foe].name}", dice, "B372")):
        return
    force, needed = 2 * rolled[0], damage_per_yard(fight, foe)
    fight.log_gm(f"The shove has a force of {force}, and each {needed} is a yard.", "B372")
    if force >= needed:
        await knock_back(fight, foe, force // needed, who)
    else:
        fight.log_public(fight[foe], " does not budge.", page="B372")


@ATTACK_ENDED.hook(Tagged("special"), Tagged("leap"))
async def _come_down(fight: Fight, strike: Strike) -> None:
    """Hit or miss, a tackler ends on the ground; a pouncer may stay up."""
    if _is_tagged(strike.attack, "flying tackle"):
        await fall(fight, strike.attack.who, "B372")
    elif _is_tagged(strike.attack, "pounce"):
        await keep_feet(fight, strike.attack.who, "pounce", ["DX", "Acrobatics", "Jumping"], "B372")


RULES = (
    to_hit("Leap", 4, "B372", Tagged("special"), Tagged("leap")),
    BLOW.hook(Tagged("special"), _TRAMPLE).of(_underfoot),
)
