"""Malediction: a Quick Contest in place of a roll to hit, with no defense and no DR (B106)."""

from collections.abc import Iterator
from math import ceil

from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Field, Refusal
from tracker.engine.stages import Usual
from tracker.gurps.core.attack.card import CARD_FIELDS
from tracker.gurps.core.attack.landing import DAMAGE, DamagePhase
from tracker.gurps.core.attack.plan import ATTACK, ATTACK_NOTES, ATTACK_TARGET, Attack, AttackPhase, Strike
from tracker.gurps.core.attack.ranged import speed_range_penalty
from tracker.gurps.core.defense.options import NO_DEFENSE
from tracker.gurps.core.exchange.sequence import RESOLVE, ROLLED, ResolvePhase, RolledPhase
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import EFFECTIVE_DR, Blow
from tracker.gurps.core.rolls.contests import rule_of_16
from tracker.gurps.core.rolls.success import Check, best_target, gm_modifier, margin_of, target_for
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import attribute
from tracker.gurps.model.sheet.weapon_kinds import WeaponKind
from tracker.gurps.rules.wounds.resisted_attacks import RESISTANCE_MODIFIERS

_LONG_DISTANCES = (200, 880, 1760, 5280, 17_600, 52_800, 176_000)
"""In yards: the most at no penalty, at −1, and so on (B241)."""
_FIELDS = ("weapon", "target", "range", "from", "hex", "modifier")


class Cursing(Effect, frozen=True, tag="cursing"):
    """On the attacker while a Malediction is resolved."""

    margin: int


def with_a_contest(damage: Damage) -> Damage:
    """Damage that names no roll to resist is resisted by Will."""
    return damage if damage.resist is not None else damage.__replace__(resist=0, resisted_by=_resisted_by(damage))


def _resisted_by(damage: Damage) -> str:
    return damage.resisted_by if damage.resist is not None or damage.kind == "aff" else "Will"


def range_penalty(level: int, yards: float) -> int:
    if level == 1:
        return -ceil(yards)
    return speed_range_penalty(yards) if level == 2 else -sum(yards > most for most in _LONG_DISTANCES)


@ATTACK.hook(WeaponKind.MALEDICTION, phase=AttackPhase.FIXED_LOCATION)
def _no_hit_location(fight: Fight, _: None, attack: Attack) -> Attack:
    return attack.__replace__(location=fight[attack.target].sheet.body.torso.name)


@ATTACK_TARGET.hook(WeaponKind.MALEDICTION, phase=Phase.LAST)
def _will_at_a_distance(fight: Fight, attack: Attack, _: Tally) -> Tally:
    """Nothing that helps or hinders a shot counts. A level on the sheet stands in for Will."""
    mode, yards = attack.mode, 0 if attack.is_melee else attack.position.distance or 0
    will = Modifier("Will", attribute(fight[attack.who].sheet, "Will"))
    base = will if mode.level is None else Modifier(attack.weapon.name, mode.level)
    distance = Modifier(f"Range {yards:g} yd", range_penalty(mode.use.malediction, yards), "B106")
    tally = target_for(fight, Check(attack.who, "malediction", "Will"), base, [distance, gm_modifier(attack.options)])
    return rule_of_16(tally, best_target(fight, attack.target, "resistance", [_resisted_by(mode.damage)]))


@CARD_FIELDS.hook(WeaponKind.MALEDICTION)
def _fewer_fields(fight: Fight, attack: Attack, fields: tuple[Field, ...]) -> tuple[Field, ...]:
    return tuple(field for field in fields if field.key in _FIELDS)


@ATTACK_NOTES.hook(WeaponKind.MALEDICTION)
def _notes(fight: Fight, attack: Attack) -> Iterator[str]:
    yield f"A Quick Contest against {_resisted_by(attack.mode.damage)}, with no defense and no DR (B106)."


@NO_DEFENSE.hook(WeaponKind.MALEDICTION)
def _no_defense(fight: Fight, strike: Strike) -> Iterator[Refusal]:
    yield Refusal("a Malediction can only be resisted", "B106")


@DAMAGE.hook(WeaponKind.MALEDICTION, phase=DamagePhase.KIND)
def _is_resisted(fight: Fight, strike: Strike, damage: Damage) -> Damage:
    return with_a_contest(damage)


@ROLLED.hook(WeaponKind.MALEDICTION, phase=RolledPhase.REREAD)
async def _only_the_margin_counts(fight: Fight, strike: Strike) -> Strike:
    """It is no blow, and has no critical hit or miss."""
    margin = await margin_of(fight, strike.outcome) if strike.hits else strike.outcome.margin
    return strike.__replace__(outcome=strike.outcome.__replace__(critical=False, margin=margin))


@RESOLVE.hook(WeaponKind.MALEDICTION, phase=ResolvePhase.MALFUNCTION)
async def _curse(fight: Fight, strike: Strike, usual: Usual[Strike, None]) -> None:
    """One that fails goes nowhere: it neither scatters nor hits a bystander."""
    who = strike.attack.who
    if not strike.outcome.succeeded:
        fight.log_public(fight[who], "'s attack has no effect.", page="B106", tone="detail")
        return
    fight.set_effect(who, Cursing(strike.outcome.margin or 0))
    try:
        await usual(strike)
    finally:
        fight.end_effect(who, Cursing)


def _curse_of(fight: Fight, who: Id | None) -> Cursing | None:
    return None if who is None else fight[who].status.one(Cursing)


@RESISTANCE_MODIFIERS.hook(Cursing)
def _margin_to_match(fight: Fight, blow: Blow) -> Iterator[Modifier]:
    """The victim wins or ties the contest by succeeding by as much as the attacker did."""
    if (curse := _curse_of(fight, blow.attacker)) and "follow-up" not in blow.tags:
        yield Modifier("The attacker's margin", -curse.margin, "B348")


@EFFECTIVE_DR.hook(Cursing, phase=Phase.LAST)
def _no_dr(fight: Fight, blow: Blow, dr: int) -> int:
    return 0 if _curse_of(fight, blow.attacker) else dr
