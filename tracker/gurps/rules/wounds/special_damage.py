"""Follow-ups, linked effects, resisted attacks and large areas, as they join a blow (B381, B400, B416)."""

from fractions import Fraction
from typing import get_args

from tracker.engine.dice import Dice
from tracker.engine.hooks import Phase
from tracker.engine.log_events import Hit
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Rolled
from tracker.engine.stages import Event, Step, Usual
from tracker.gurps.core.attack.landing import BLOW, DAMAGE, LAND, DamagePhase, LandPhase, blow_of, damage_of
from tracker.gurps.core.attack.plan import RANDOM, Strike
from tracker.gurps.core.attack.ranged import is_past_half_damage
from tracker.gurps.core.capabilities import is_helpless
from tracker.gurps.core.conditions import has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import INJURY, WOUNDING, Blow, Harm, at_least, location_of
from tracker.gurps.core.injury.locations import random_location
from tracker.gurps.core.injury.wounds import SUFFER, BlowPhase, Impact, suffer
from tracker.gurps.core.rolls.prompts import amount_card
from tracker.gurps.core.rolls.success import success_roll
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.ids import HitTag
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import mode_damage
from tracker.gurps.model.sheet.weapon_kinds import WeaponKind
from tracker.gurps.model.sheet.weapons import Mode
from tracker.gurps.rules.unarmed.holds import is_pinned
from tracker.gurps.rules.wounds.delivery import keeps_out, obstacle
from tracker.gurps.rules.wounds.resisted_attacks import inflictions, resist_side_effects, resistance_roll, succumb

TAKE_EFFECT: Step[Blow, Harm] = Step("a blow with riders has reached its victim, who has yet to resist it")
TOOK_EFFECT: Event[Impact] = Event("a blow with riders was not resisted, and has done its damage")

_MATERIALS: dict[str, HitTag] = {each.removesuffix(" weapon"): each for each in get_args(HitTag) if " weapon" in each}
NEEDS_A_WOUND = ("tox", "fat", "aff")


@SUFFER.hook(("special damage", "unrolled"), phase=BlowPhase.RIDERS)
async def _deliver_with_riders(fight: Fight, blow: Blow, usual: Usual[Blow, Harm]) -> Harm:
    if blow.damage.riders.bombards and "area" in blow.tags and not blow.tags & {"delayed", "linked", "follow-up"}:
        if not await _is_bombarded(fight, blow):
            return Harm(location_of(fight, blow))
        where = await random_location(fight, blow.victim, blow.attacker)
        blow = blow.__replace__(location=where, tags=blow.tags - {"large area"})
    harm = await _delivered(fight, blow, usual)
    for rider in blow.follow_ups:
        if harm.penetrating:
            await suffer_rider(fight, blow, rider, "follow-up", inside=True)
        elif rider.kind in NEEDS_A_WOUND and rider.riders.delivery != "contact" and not rider.riders.hold:
            fight.log_gm(f"The follow-up, {rider}, does not get in.", "B381")
        else:
            await suffer_rider(fight, blow, rider, "follow-up", inside=False)
    for rider in blow.linked:
        await suffer_rider(fight, blow, rider, "linked", inside=False)
    return harm


async def _is_bombarded(fight: Fight, blow: Blow) -> bool:
    """Only the victim's size changes the roll (B111)."""
    victim = fight[blow.victim]
    skill = Tally.of(Modifier("Bombardment", blow.damage.riders.bombards), [Modifier("Size", victim.sheet.sm, "B111")])
    who, title = victim.id if blow.attacker is None else blow.attacker, f"Does {blow.source} hit {victim.name}?"
    roll = await success_roll(fight, who, "bombardment", lambda: skill, title, "B111")
    if roll and not roll.succeeded:
        fight.log_public(victim, " is not hit.", page="B111", tone="detail")
    return roll is not None and roll.succeeded


@INJURY.hook("internal")
def _kept_out(fight: Fight, blow: Blow, harm: Harm) -> Harm:
    """What seeps past armor does not get into anything sealed, though a hold that comes with it is still taken."""
    if blow.damage.riders.delivery == "seeping" and keeps_out(fight[blow.victim]):
        return harm.__replace__(injury=0, remarks=(*harm.remarks, "sealed against it"))
    return harm


def _immunity(fight: Fight, blow: Blow) -> Source | None:
    """What makes it pointless to roll for a poison."""
    return fight.features(blow.victim).immunity(blow.threats) if blow.damage.kind in NEEDS_A_WOUND else None


async def _delivered(fight: Fight, blow: Blow, usual: Usual[Blow, Harm]) -> Harm:
    if "unrolled" in blow.tags and (immunity := _immunity(fight, blow)):
        fight.log_gm(f"{fight[blow.victim].name} is immune: {immunity.row.name}.", immunity.row.page, "good")
        return Harm(location_of(fight, blow))
    if blow.damage.riders.element == "suffocation" and fight.features(blow.victim).has("no breathing"):
        fight.log_gm(f"{fight[blow.victim].name} is unaffected: they need no air.", "B104", "plain")
        return Harm(location_of(fight, blow))
    if blow.damage.riders.delivery and "internal" not in blow.tags:
        if reason := obstacle(fight, blow):
            fight.log_gm(f"{fight[blow.victim].name} is unaffected: {reason}.", "B416", "plain")
            return Harm(location_of(fight, blow))
        blow = blow.__replace__(tags=blow.tags | {"internal"})
    return await TAKE_EFFECT(fight, blow, lambda fight, blow: _take_effect(fight, blow, usual))


def is_resistible(damage: Damage) -> bool:
    """Beside a side effect, a modifier to resist is that of the side effect. A Binding is not resisted."""
    if inflictions(damage, "side effect"):
        return False
    is_affliction = bool(inflictions(damage, "failure", "failure by 5"))
    return damage.resist is not None or is_affliction or (damage.kind == "aff" and not damage.riders.hold)


async def _take_effect(fight: Fight, blow: Blow, usual: Usual[Blow, Harm]) -> Harm:
    damage, harm = blow.damage, Harm(location_of(fight, blow))
    roll = await resistance_roll(fight, blow) if is_resistible(damage) else None
    is_resisted = roll.succeeded if roll else is_resistible(damage) and damage.kind == "aff"
    if is_resisted and (lesser := damage.riders.if_resisted) is not None:
        remarks = (*blow.remarks, "resisted, B115")
        blow = blow.__replace__(damage=damage.__replace__(dice=lesser), tags=blow.tags | {"unrolled"}, remarks=remarks)
    elif is_resisted and not damage.riders.halved and (damage.resist is not None or damage.kind == "aff"):
        return harm
    if damage.kind not in ("", "aff"):
        if (rolled := await _with_dice(fight, blow)) is None:
            return harm
        if is_resisted and damage.riders.halved:
            rolled = rolled.__replace__(basic=rolled.basic // 2, remarks=(*rolled.remarks, "halved, B115"))
        blow, harm = rolled, await usual(rolled)
    if roll and not roll.succeeded:
        await succumb(fight, blow, roll)
    await resist_side_effects(fight, blow, harm)
    await TOOK_EFFECT(fight, Impact(blow.__replace__(tags=blow.tags | {"resisted"}) if is_resisted else blow, harm))
    return harm


async def _with_dice(fight: Fight, blow: Blow) -> Blow | None:
    """Roll the damage, if that is still to be done. None if the roll is skipped."""
    if "unrolled" not in blow.tags:
        return blow
    damage, rolled = blow.damage, Rolled(blow.damage.dice.lowest)
    if damage.dice.count:
        what = "Linked" if "linked" in blow.tags else "Follow-up" if "follow-up" in blow.tags else f"{blow.source}:"
        title = f"{what} {damage.dice} {damage.kind} to {fight[blow.victim].name}"
        if not (answer := await fight.roll(lambda: amount_card(blow.attacker, title, damage.dice, "B381"))):
            return None
        rolled = answer[1]
    basic = at_least(rolled.total or 0, damage)
    return blow.__replace__(basic=basic, generated=rolled.generated, tags=blow.tags - {"unrolled"})


def as_delivered(damage: Damage) -> Damage:
    """A hold or an infliction that comes with no damage reaches its victim as an affliction does."""
    is_harmless = not damage.kind or (damage.dice == Dice(0) and not damage.relative)
    return damage.__replace__(kind="aff") if is_harmless and (damage.riders.hold or damage.riders.inflicts) else damage


async def suffer_rider(fight: Fight, carrier: Blow, damage: Damage, word: HitTag, inside: bool) -> None:
    """Poison works on the whole body, wherever it went in."""
    victim, damage = fight[carrier.victim], as_delivered(damage)
    if not damage.kind:
        fight.log_gm(f"{victim.name} also suffers: {damage}.", "B381", "plain")
        return
    if has(fight, victim.id, "dead"):
        return
    if carrier.attacker is not None:
        damage = mode_damage(fight[carrier.attacker].sheet, Mode(damage=damage))
    kept: set[HitTag] = {"large area", "area", "past 1/2D"} if word == "linked" else {"large area", "area"}
    blow = Blow(
        victim.id,
        damage,
        0,
        victim.sheet.body.torso.name if inside and damage.kind in NEEDS_A_WOUND else carrier.location,
        attacker=carrier.attacker,
        source=carrier.source,
        ranged=carrier.ranged and word == "linked",
        from_behind=carrier.from_behind,
        tags=(carrier.tags & kept).union((word, "unrolled", "internal") if inside else (word, "unrolled")),
        remarks=(f"{word}{', past DR' if inside else ''}, B381",),
    )
    dice_wait = damage.riders.onset or damage.riders.if_resisted is not None or _immunity(fight, blow)
    if rolled := blow if dice_wait else await _with_dice(fight, blow):
        await suffer(fight, rolled)


@WOUNDING.hook("internal", phase=Phase.EARLY)
def _inner_blast(fight: Fight, blow: Blow, multiplier: Fraction) -> Fraction:
    """An explosion inside the victim wounds as a hit to the vitals (B415)."""
    return max(multiplier, Fraction(3)) if "internal" in blow.tags and "ex" in blow.damage.flags else multiplier


@BLOW.hook(phase=Phase.EARLY)
def _from_the_weapon(fight: Fight, strike: Strike, blow: Blow) -> Blow:
    """Areas and cones cause large-area injury, and so does a melee blow from seven sizes up."""
    attack = strike.attack
    mode = attack.mode
    tags: set[HitTag] = set()
    if mode.ranged:
        if mode.ranged.radius or mode.ranged.cone:
            tags |= {"large area", "area"}
        if is_past_half_damage(attack):
            tags.add("past 1/2D")
    elif fight[attack.who].sheet.sm - fight[attack.target].sheet.sm >= 7:
        is_immobile = is_pinned(fight, attack.target) or is_helpless(fight, attack.target)
        if not is_immobile or location_of(fight, blow).kind == "torso":
            tags.add("large area")
    if not (tags or mode.follow_ups or mode.linked or attack.weapon.tags):
        return blow
    tags.update(_MATERIALS[tag] for tag in attack.weapon.tags if tag in _MATERIALS)
    return blow.__replace__(
        tags=blow.tags | tags,
        follow_ups=blow.follow_ups or mode.follow_ups,
        linked=blow.linked or mode.linked,
    )


@DAMAGE.hook(WeaponKind.RIDERS, phase=DamagePhase.KIND)
def _harmless_riders(fight: Fight, strike: Strike, damage: Damage) -> Damage:
    return as_delivered(damage)


@LAND.hook(("aff", WeaponKind.RIDERS), phase=LandPhase.OWN_DAMAGE)
async def _land_without_dice(fight: Fight, strike: Strike, usual: Usual[Strike, None]) -> None:
    """An affliction and a mere touch have no dice, and those of an attack with an onset wait for it."""
    attack, damage = strike.attack, damage_of(fight, strike)
    if damage.kind not in ("", "aff") and not damage.riders.onset:
        await usual(strike)
        return
    location = fight[attack.target].sheet.body.torso.name if attack.location == RANDOM else attack.location
    for _ in range(strike.hits):
        fight.log_public(fight[attack.target], " is hit.", tone="detail", event=Hit(attack.who, attack.target))
        if not damage.kind and damage.text:
            fight.log_gm(f"{fight[attack.target].name} is hit: {damage}.", "B381", "plain")
        await suffer(fight, blow_of(fight, strike, damage, 0, location))
