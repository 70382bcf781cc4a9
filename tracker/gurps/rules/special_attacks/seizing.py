"""Hits that grapple, engulf or bind, and what goes on each turn while the victim is held (B40, B370-371)."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.log_events import Touched
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Refusal
from tracker.gurps.core.arms import weapon_named
from tracker.gurps.core.attack.plan import Strike
from tracker.gurps.core.capabilities import free_hands
from tracker.gurps.core.conditions import has
from tracker.gurps.core.defense.options import DEFENSE_REFUSALS, NO_DEFENSE, Defense
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow
from tracker.gurps.core.injury.wounds import Impact, suffer
from tracker.gurps.core.rolls.contests import Contestant, quick_contest
from tracker.gurps.core.rolls.success import best_target
from tracker.gurps.core.turn.sequence import TURN_BEGAN
from tracker.gurps.core.vitals import strength
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.ids import HitTag
from tracker.gurps.model.riders import NO_RIDERS, Riders
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.weapon_kinds import Carried, WeaponKind, damages_of
from tracker.gurps.model.sheet.weapons import Mode, Weapon
from tracker.gurps.rules.breathing.suffocation import suffocate
from tracker.gurps.rules.positions.footprints import gap
from tracker.gurps.rules.special_attacks.binding import Bound, bind
from tracker.gurps.rules.special_attacks.costs import noted
from tracker.gurps.rules.special_attacks.exposure import Steeped, expose
from tracker.gurps.rules.unarmed.holds import Grip, grip_of, held_by, let_all_go, take_grip
from tracker.gurps.rules.unarmed.wrestling import BREAKING_FREE, Struggle
from tracker.gurps.rules.wounds.special_damage import NEEDS_A_WOUND, TOOK_EFFECT, suffer_rider


class Pierced(Effect, frozen=True, tag="pierced"):
    """A holder's attack has got past DR, so that what follows it up each turn does too."""

    name: str
    holder: Id


def _hold_riders(weapon: Weapon | None) -> Riders:
    damages = (damage for mode in weapon.modes for damage in damages_of(mode)) if weapon else ()
    return next((damage.riders for damage in damages if damage.riders.hold not in ("", "squeeze")), NO_RIDERS)


def victims_of(fight: Fight, who: Id) -> dict[Id, tuple[str, str]]:
    """Whom a fighter holds, or has bound and is beside: each with the attack that did it, and the part held."""
    found = {victim: (grip.weapon, grip.location) for victim, grip in held_by(fight, who) if grip.hold != "grab"}
    for other in fight.encounter.present() if fight.has_owner(Bound) else ():
        if (binding := other.status.one(Bound)) and binding.holder == who and (gap(fight, who, other.id) or 0) <= 1:
            found.setdefault(other.id, (binding.name, other.sheet.body.torso.name))
    return found


@TOOK_EFFECT.hook("special damage", phase=Phase.LATE)
async def _take_hold(fight: Fight, impact: Impact) -> None:
    blow = impact.blow
    who, victim, riders = blow.attacker, blow.victim, blow.damage.riders
    if who is not None and riders.hold == "squeeze":
        await _constrict(fight, who, victim, blow.source, riders.hold_st or strength(fight, who))
        return
    if who is None or has(fight, victim, "dead") or blow.tags & {"delayed", "resisted"}:
        return
    if riders.while_held and "follow-up" in blow.tags:
        fight.end_effect(victim, Pierced(blow.source, who))
        if "internal" in blow.tags:
            fight.add_effect(victim, Pierced(blow.source, who))
    if riders.hold == "bind":
        st = riders.hold_st or strength(fight, who)
        dr = 0 if "no DR" in riders.hold_traits else st // 3
        await bind(fight, victim, Bound(blow.source or "Binding", who, st, dr, riders.hold_traits))
    elif riders.hold and not grip_of(fight, who, victim):
        await _grapple(fight, who, blow)


async def _grapple(fight: Fight, who: Id, blow: Blow) -> None:
    """To engulf is to hold as if with two hands, and to pin someone smaller. Jaws and pincers take no hand."""
    victim, riders, weapon = blow.victim, blow.damage.riders, weapon_named(fight[who], blow.source)
    reach = max((yards for mode in weapon.modes for yards in mode.reach), default=1) if weapon else 1
    if (gap(fight, who, victim) or 0) > max(1, reach):
        return
    engulfs = riders.hold == "engulf" or "engulfing" in riders.hold_traits
    pins = engulfs and fight[victim].sheet.sm < fight[who].sheet.sm
    body = fight[victim].sheet.body
    part = body.torso if engulfs or body.location(blow.location).kind == "vitals" else body.location(blow.location)
    hands = 2 if engulfs else int(weapon is not None and weapon.limb == "hand")
    if "by the neck" in riders.hold_traits:
        part, hands = next(iter(body.of_kind("neck")), part), len(free_hands(fight, who))
    grip = Grip(
        who, "pin" if pins else "grapple", part.name, hands, fight.turn(who).number, weapon.name if weapon else ""
    )
    words = (" engulfs ", fight[victim], ".") if pins else (" holds ", fight[victim], f" by the {part.name}.")
    await take_grip(fight, victim, grip, fight[who], *words, page="B370")
    if pins:
        await let_all_go(fight, victim)
    if "suffocating" in riders.hold_traits and (pins or not engulfs):
        suffocate(fight, victim, who)


@DEFENSE_REFUSALS.hook(WeaponKind.RIDERS)
def _only_a_dodge(fight: Fight, defense: Defense) -> Iterator[Refusal]:
    riders = defense.attack.mode.damage.riders
    engulfs = riders.hold == "engulf" or ("engulfing" in riders.hold_traits and defense.attack.is_melee)
    if engulfs and defense.kind != "dodge":
        yield Refusal("Being engulfed can only be dodged.", "B40")


@NO_DEFENSE.hook(WeaponKind.RIDERS)
def _already_held(fight: Fight, strike: Strike) -> Iterator[Refusal]:
    if strike.attack.mode.damage.riders.hold == "squeeze":
        yield Refusal("a squeeze can only be withstood", "B43")


@BREAKING_FREE.hook(Carried(WeaponKind.RIDERS), phase=Phase.EARLY)
def _at_its_own_st(fight: Fight, grip: Grip, struggle: Struggle) -> Struggle:
    st, usual = _hold_riders(weapon_named(fight[grip.holder], grip.weapon)).hold_st, struggle.holder.target

    def hold() -> Tally | None:
        tally = usual()
        return tally and Tally.of(Modifier(f"{grip.weapon}'s ST", st), tally.parts[1:])

    return struggle._replace(holder=Contestant(grip.holder, hold)) if st else struggle


@TURN_BEGAN.hook(Carried(WeaponKind.RIDERS), (Grip, Bound))
async def _while_held(fight: Fight, who: Id) -> None:
    """An attack that takes its own hold repeats only on those whom it has taken."""
    for victim, (held_with, location) in victims_of(fight, who).items():
        for weapon in fight[who].sheet.weapons:
            holding = _hold_riders(weapon)
            if holding.hold and weapon.name != held_with:
                continue
            repeating = (mode for mode in weapon.modes if any(each.riders.while_held for each in damages_of(mode)))
            if (mode := next(repeating, None)) and victim in victims_of(fight, who):
                await _repeat(fight, who, victim, weapon, mode, location)
            if "constricting" in holding.hold_traits and victim in victims_of(fight, who):
                await _constrict(fight, who, victim, weapon.name, holding.hold_st or strength(fight, who))


async def _repeat(fight: Fight, who: Id, victim: Id, weapon: Weapon, mode: Mode, location: str) -> None:
    interval = max(each.riders.interval for each in damages_of(mode) if each.riders.while_held)
    if interval > 1:
        if noted(fight, victim, Steeped, weapon.name):
            return
        fight.add_effect(victim, Steeped(weapon.name, until=fight.for_seconds(interval)))
    words = fight[who], f"'s {weapon.name} goes on working on ", fight[victim], "."
    fight.log_public(*words, page="B370", event=Touched(who, victim))
    if mode.damage.riders.while_held:
        is_engulfed = (grip := grip_of(fight, who, victim)) is None or grip.hold == "pin"
        tags: tuple[HitTag, ...] = ("delayed", "large area") if is_engulfed else ("delayed",)
        await expose(fight, who, victim, weapon, mode, location, *tags)
        return
    carrier = Blow(victim, mode.damage, 0, location, who, weapon.name)
    is_inside = Pierced(weapon.name, who) in fight[victim].status.effects
    for damage in mode.follow_ups:
        if damage.riders.while_held and (is_inside or damage.kind not in NEEDS_A_WOUND):
            await suffer_rider(fight, carrier, damage, "follow-up", is_inside)
    for damage in mode.linked:
        if damage.riders.while_held:
            await suffer_rider(fight, carrier, damage, "linked", inside=False)


async def _constrict(fight: Fight, who: Id, victim: Id, name: str, st: int) -> None:
    """Its ST against the higher of ST and HT. The margin of victory is crushing damage (B43)."""
    fight.log_public(fight[who], " squeezes ", fight[victim], ".", page="B43", event=Touched(who, victim))
    force = Contestant(who, lambda: Tally.of(Modifier(f"{name}'s ST", st)))
    endurance = Contestant(victim, lambda: best_target(fight, victim, "choke", ["ST", "HT"]))
    if (contest := await quick_contest(fight, "choke", "B43", force, endurance)) and contest.victory > 0:
        torso = fight[victim].sheet.body.torso.name
        await suffer(fight, Blow(victim, Damage(flags=("nkb",)), contest.victory, torso, who, name))
