"""Binding: being held by a web, a slime or ice, and getting out (B40)."""

from collections.abc import Awaitable, Callable, Iterator

from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput, needed
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Who
from tracker.engine.questions import Option, Refusal
from tracker.engine.triggers import on_strike_out
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.arms import is_ready
from tracker.gurps.core.attack.card import modes_of
from tracker.gurps.core.attack.plan import ATTACK_REFUSALS, Attack, Strike
from tracker.gurps.core.capabilities import HELD_FAST
from tracker.gurps.core.defense.options import NO_DEFENSE
from tracker.gurps.core.exchange.sequence import ATTACK_ENDED
from tracker.gurps.core.fight import BODY_CHANGED, Fight
from tracker.gurps.core.injury.fatigue import lose_fp
from tracker.gurps.core.injury.harm import at_least, divided
from tracker.gurps.core.injury.knockback import KNOCKBACK_YARDS
from tracker.gurps.core.injury.wounds import Impact
from tracker.gurps.core.offering import while_anyone_has
from tracker.gurps.core.rolls.contests import Contestant, quick_contest
from tracker.gurps.core.rolls.prompts import amount_roll, choose_option
from tracker.gurps.core.rolls.success import CHECK_MODIFIERS, Check, best_target, success_roll, target_for
from tracker.gurps.core.turn.maneuvers import MANEUVER_REFUSALS, Declared
from tracker.gurps.core.turn.posture_changes import POSTURE_REFUSALS, Shift
from tracker.gurps.core.vitals import damage_with
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.scores import mode_level
from tracker.gurps.model.sheet.weapons import Mode, Weapon
from tracker.gurps.rules.breathing.suffocation import suffocate
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.maneuvers.spending_attacks import spend_attack
from tracker.gurps.rules.positions.footprints import gap
from tracker.gurps.rules.special_attacks.costs import pay_for, why_not_now
from tracker.gurps.rules.unarmed.holds import end_choke
from tracker.gurps.rules.unarmed.restraint import is_hampered
from tracker.gurps.rules.unarmed.wrestling import OTHER_ESCAPE, break_free, grappling_st

_SECONDS_BETWEEN_TRIES = 10
_Escape = Callable[[Fight, Id], Awaitable[None]] | None


class Bound(Effect, frozen=True, tag="bound"):
    name: str
    holder: Id
    """Who made it."""
    st: int
    dr: int
    traits: tuple[str, ...] = ()
    next_try: int = 0
    """The second from which one who is engulfed may try again."""
    hopeless: bool = False

    @property
    def engulfs(self) -> bool:
        return "engulfing" in self.traits

    def badge(self, encounter: AnyEncounter) -> Badge:
        tip = ", ".join((f"{self.name}: ST {self.st}", f"DR {self.dr}", *self.traits))
        return Badge("Engulfed" if self.engulfs else "Bound", "bad", f"{tip} (B40)", public=True)


async def bind(fight: Fight, who: Id, binding: Bound) -> None:
    """A further layer adds 1 to the ST of the stronger."""
    if (earlier := fight[who].status.one(Bound)) and "one-shot" in binding.traits:
        fight.log_gm(f"{binding.name} cannot be layered, so {fight[who].name} is bound no tighter.", "B40")
        return
    if earlier:
        layered = earlier.__replace__(st=max(earlier.st + 1, binding.st))
        fight.set_effect(who, layered)
        fight.log_public(fight[who], " is bound tighter.", page="B40", tone="warning")
        fight.log_gm(f"The {earlier.name} on {fight[who].name} has ST {layered.st}.", "B40")
        return
    fight.add_effect(who, binding)
    fight.log_public(fight[who], f" is {'engulfed' if binding.engulfs else 'bound'}.", page="B40", tone="warning")
    fight.log_gm(f"The {binding.name} on {fight[who].name} has ST {binding.st} and DR {binding.dr}.", "B40")
    if "suffocating" in binding.traits:
        suffocate(fight, who, binding.holder)
    await BODY_CHANGED(fight, who)


@on_strike_out(Bound)
async def _release(fight: Fight, who: Id, binding: Bound) -> None:
    fight.end_effect(who, Bound)
    fight.log_public(fight[who], " is no longer bound.", page="B40", tone="good")
    await end_choke(fight, binding.holder, who)


def _binding_on(fight: Fight, who: Id) -> Bound:
    return needed(fight[who].status.one(Bound), f"{fight[who].name} is not bound.")


def _effort(fight: Fight, who: Id, binding: Bound) -> Tally:
    """ST or Escape; one who is engulfed has only ST."""
    scores = [grappling_st(fight, who, "break free")]
    if fight[who].sheet.skill("Escape") and not binding.engulfs:
        scores.append(best_target(fight, who, "break free", ["Escape"]))
    return max(scores, key=lambda tally: tally.total)


async def _struggle(fight: Fight, who: Id) -> None:
    """A failure costs 1 FP. One who is engulfed tries every ten seconds, and on a 17 or 18 never again."""
    binding, name = _binding_on(fight, who), fight[who].name
    if binding.hopeless:
        await fight.refuse(f"{name} is too tangled to get out unaided.", "B40")
    elif (wait := binding.next_try - fight.encounter.clock) > 0:
        await fight.refuse(f"One who is engulfed may try only every ten seconds: {wait} to go.", "B40")
    fight.set_turn_flag(who, "breaking free")
    if not await spend_attack(fight, who, "Break free"):
        return
    maker = who if fight[binding.holder].presence == "absent" else binding.holder
    hold = Contestant(maker, lambda: Tally.of(Modifier(f"{binding.name}'s ST", binding.st, "B40")))
    contest = await quick_contest(
        fight, "break free", "B40", Contestant(who, lambda: _effort(fight, who, binding)), hold
    )
    now = fight[who].status.one(Bound)
    if contest is None or now is None:
        return
    if contest.victory > 0:
        await _release(fight, who, now)
        return
    if now.engulfs:
        next_try, is_hopeless = fight.encounter.clock + _SECONDS_BETWEEN_TRIES, (contest.first.total or 0) >= 17
        fight.set_effect(who, now.__replace__(next_try=next_try, hopeless=is_hopeless))
    fight.log_public(fight[who], " fails to break free.", page="B40")
    await lose_fp(fight, who, 1, "struggling", "B40")


@OTHER_ESCAPE.hook(Bound)
def _by_breaking_free(fight: Fight, who: Id, usual: _Escape) -> _Escape:
    return _struggle if fight[who].status.one(Bound) else usual


def _ways_to_damage(fight: Fight, who: Id) -> dict[str, tuple[Weapon, Mode]]:
    """The heaviest blow first."""
    ways = [
        (name, (weapon, mode))
        for name, (weapon, mode) in modes_of(fight, who).items()
        if is_ready(fight[who], weapon) and "special" not in weapon.tags and (weapon.limb or not mode.ranged)
        if mode.damage.kind not in ("", "aff", "tox", "fat") and not why_not_now(fight, who, weapon, mode)
    ]
    return dict(sorted(ways, key=lambda way: -damage_with(fight, who, way[1][1]).dice.highest))


@command(
    "Attack a binding",
    "{who} hacks at the binding [on {victim}]",
    turn_action=True,
    menu="Turn",
    offered=while_anyone_has(Bound),
)
async def attack_binding(fight: Fight, who: Who, victim: Who | None = None) -> None:
    """Each point past its DR takes 1 from its ST. Its captive strikes at −4, but an innate shot cannot miss."""
    victim = who if victim is None else victim
    binding, ways = _binding_on(fight, victim), _ways_to_damage(fight, who)
    if not ways:
        raise BadInput(f"{fight[who].name} has nothing ready that could damage it.")
    if "unbreakable" in binding.traits:
        await fight.refuse(f"The {binding.name} cannot be damaged.", "B40")
    options = [Option(name, name, str(damage_with(fight, who, mode))) for name, (_, mode) in ways.items()]
    title = f"{fight[who].name} attacks the {binding.name} with what?"
    chosen = await choose_option(fight, who, "weapon", title, "B40", *options) if len(ways) > 1 else options[0].key
    weapon, mode = ways[chosen or options[0].key]
    if not mode.ranged and (yards := gap(fight, who, victim) or 0) > max(1, *mode.reach):
        await fight.refuse(f"{fight[victim].name} is {yards:g} yards away.", "B388")
    if not await spend_attack(fight, who, weapon.name):
        return
    fight.log_public(fight[who], " attacks what binds ", fight[victim], ".", page="B40")
    await pay_for(fight, who, weapon, mode)
    if not (mode.ranged and who == victim):
        skill = Modifier(weapon.name, mode_level(fight[who].sheet, mode))
        check = Check(who, "attack", "DX", mode.skill)
        roll = await success_roll(fight, who, "to hit", lambda: target_for(fight, check, skill), page="B40")
        if not (roll and roll.succeeded):
            return
    await _damage(fight, who, victim, mode)


async def _damage(fight: Fight, who: Id, victim: Id, mode: Mode) -> None:
    damage = damage_with(fight, who, mode)
    if "only fire harms it" in _binding_on(fight, victim).traits and damage.kind != "burn":
        fight.log_gm(f"Only fire harms the {_binding_on(fight, victim).name}.", "B40")
        return
    rolled = await amount_roll(fight, who, f"{damage} to the binding", damage.dice, "B40")
    if rolled and (binding := fight[victim].status.one(Bound)):
        basic, dr = at_least(rolled[0], damage), divided(binding.dr, damage.divisor)
        left = max(0, binding.st - max(0, basic - dr))
        fight.log_gm(
            f"{basic} {damage.kind} − DR {dr}: the {binding.name}'s ST goes from {binding.st} to {left}.", "B40"
        )
        fight.set_effect(victim, binding.__replace__(st=left))
        if not left:
            await _release(fight, victim, binding)


@ATTACK_ENDED.hook(Bound, "natural attack", "melee")
async def _stick_to_it(fight: Fight, strike: Strike) -> None:
    who, binding = strike.attack.who, fight[strike.attack.target].status.one(Bound)
    if strike.hits and binding and "sticky" in binding.traits and who != binding.holder:
        await bind(fight, who, binding.__replace__(traits=("sticky",), next_try=0, hopeless=False))


def _is_engulfed(fight: Fight, who: Id) -> bool:
    binding = fight[who].status.one(Bound)
    return binding is not None and binding.engulfs


@CHECK_MODIFIERS.hook(Bound)
def _lower_dx(fight: Fight, check: Check) -> Iterator[Modifier]:
    """It is a grapple, so that a second one takes nothing more."""
    if check.basis == "DX" and not check.reactive and fight[check.who].status.one(Bound):
        yield Modifier("Bound", -4 * (not is_hampered(fight, check.who)), "B40")


@HELD_FAST.hook(Bound)
def _rooted(fight: Fight, who: Id) -> Iterator[Refusal]:
    if binding := fight[who].status.one(Bound):
        yield Refusal(f"{fight[who].name} is held by the {binding.name}, and must first break free.", "B40")


@POSTURE_REFUSALS.hook(Bound)
def _no_change_of_posture(fight: Fight, shift: Shift) -> Iterator[Refusal]:
    yield from _rooted(fight, shift.who)


@MANEUVER_REFUSALS.hook(Bound)
def _maneuvers(fight: Fight, declared: Declared) -> Iterator[Refusal]:
    who, maneuver = declared
    is_allowed = maneuver.name in ("do nothing", "concentrate") or "breaking free" in fight.turn(who).marks
    if maneuver.movement == "full" or (_is_engulfed(fight, who) and not is_allowed):
        yield from _rooted(fight, who)


@ATTACK_REFUSALS.hook(Bound)
def _no_attack(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    if "slam" in attack.weapon.tags:
        yield from _rooted(fight, attack.who)


@NO_DEFENSE.hook(Bound)
def _helpless(fight: Fight, strike: Strike) -> Iterator[Refusal]:
    if _is_engulfed(fight, strike.attack.target):
        yield Refusal("engulfed", "B40")


@KNOCKBACK_YARDS.hook(Bound)
def _no_knockback(fight: Fight, impact: Impact, yards: int) -> int:
    return 0 if fight[impact.blow.victim].status.one(Bound) else yards


@TURN_OFFERS.hook(Bound)
def _buttons(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    ways = [Offer("Break free", break_free(who), "A Quick Contest of ST or Escape (B40)")] * len(
        fight[who].status.all(Bound)
    )
    for other in fight.encounter.present():
        binding = other.status.one(Bound)
        if binding and other.side == fight[who].side and "unbreakable" not in binding.traits:
            label = "Attack the binding" + f" on {other.name}" * (other.id != who)
            ways.append(Offer(label, attack_binding(who, other.id), attack_binding.summary))
    return [Offer("Binding", None, "Get out of it, or get a friend out (B40)", more=tuple(ways)), *bar] if ways else bar
