"""Subjecting someone to an attack that is not rolled: an aura, an emanation, a digesting grip."""

from collections.abc import Iterator

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.parameters import Who
from tracker.engine.questions import Option
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.conditions import has
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow
from tracker.gurps.core.injury.wounds import suffer
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.rolls.prompts import choose_option
from tracker.gurps.core.vitals import damage_with
from tracker.gurps.model.durations import MINUTE
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.ids import HitTag
from tracker.gurps.model.sheet.weapon_kinds import Carried, WeaponKind
from tracker.gurps.model.sheet.weapons import Mode, Weapon
from tracker.gurps.rules.special_attacks.costs import OfAnAttack, noted, pay_for, why_not_now
from tracker.gurps.rules.special_attacks.maledictions import with_a_contest
from tracker.gurps.rules.wounds.special_damage import as_delivered

_YES_OR_NO = Option("yes", "It acts"), Option("no", "It does not")


class Dormant(Effect, frozen=True, tag="dormant"):
    shown = Badge("Aura off", "plain", "Its auras and emanations do nothing (B102)")


class KeptUp(OfAnAttack, frozen=True, tag="kept up"):
    """It runs out when an aura or a lasting emanation must be paid for again."""


class Steeped(OfAnAttack, frozen=True, tag="steeped"):
    """On a victim until the attack can act again, however many foes have it."""


async def expose(
    fight: Fight, who: Id, victim: Id, weapon: Weapon, mode: Mode, location: str = "", *tags: HitTag
) -> None:
    damage = as_delivered(damage_with(fight, who, mode))
    if has(fight, victim, "dead") or fight[victim].presence != "present":
        return
    if not damage.kind:
        fight.log_gm(f"What {weapon.name} does to {fight[victim].name} is left to the GM.", "B102", "warning")
    blow = Blow(
        victim,
        with_a_contest(damage) if mode.use.malediction else damage,
        0,
        location or fight[victim].sheet.body.torso.name,
        who,
        weapon.name,
        tags=frozenset(("unrolled", *tags)),
        follow_ups=mode.follow_ups,
        linked=mode.linked,
    )
    await suffer(fight, blow)


def acts_by_itself(mode: Mode) -> bool:
    return mode.use.aura or bool(mode.use.always_on and mode.use.emanation)


def standing_attacks(fight: Fight, who: Id) -> list[tuple[Weapon, Mode]]:
    """The auras and lasting emanations that are on."""
    found = [(weapon, mode) for weapon in fight[who].sheet.weapons for mode in weapon.modes if acts_by_itself(mode)]
    return [] if not found or fight[who].status.one(Dormant) or has(fight, who, "dead") else found


async def keep_up(fight: Fight, who: Id, weapon: Weapon, mode: Mode) -> bool:
    """Pay for a minute of it, if that is due (B111). False if it cannot be paid for, or a limit rules it out."""
    use = mode.use
    if use.only_if:
        title = f"Does {fight[who].name}'s {weapon.name} act? {'; '.join(use.only_if)}."
        if await choose_option(fight, None, "limit", title, "B110", *_YES_OR_NO, automatic=False) != "yes":
            return False
    if not (use.fp or use.hp or use.recharge or use.uses) or noted(fight, who, KeptUp, weapon.name):
        return True
    if why_not_now(fight, who, weapon, mode):
        return False
    if not use.recharge:
        fight.add_effect(who, KeptUp(weapon.name, until=fight.for_seconds(MINUTE)))
    await pay_for(fight, who, weapon, mode)
    return True


def _has_any(fight: Fight, who: Id) -> bool:
    return any(acts_by_itself(mode) for weapon in fight[who].sheet.weapons for mode in weapon.modes)


@command("Turn an aura on or off", "{who} turns aura {on}", menu="Combatant", offered=while_anyone(_has_any))
async def switch_aura(fight: Fight, who: Who, on: bool) -> None:
    """While it is off, a fighter's auras and lasting emanations do nothing."""
    if not _has_any(fight, who):
        raise BadInput(f"{fight[who].name} has no aura.")
    fight.end_effect(who, Dormant)
    if not on:
        fight.add_effect(who, Dormant())
    fight.log_gm(f"{fight[who].name}'s aura is {'on' if on else 'off'}.", "B102", "plain")


@OFFERS.hook((Carried(WeaponKind.AURA), Carried(WeaponKind.EMANATION)))
def _offer(fight: Fight, who: Id) -> Iterator[Offer]:
    if _has_any(fight, who):
        is_off = fight[who].status.one(Dormant) is not None
        yield Offer(f"Turn the aura {'on' if is_off else 'off'}", switch_aura(who, is_off), switch_aura.summary)
