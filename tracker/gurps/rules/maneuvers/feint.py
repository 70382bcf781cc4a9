"""Feint, as a maneuver and as part of an All-Out Attack (B365)."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Who
from tracker.engine.questions import Refusal
from tracker.engine.stages import Refine, Step, Usual
from tracker.engine.views import Badge
from tracker.gurps.core.arms import held_weapons
from tracker.gurps.core.attack.card import modes_of
from tracker.gurps.core.attack.plan import (
    ATTACK_MADE,
    ATTACK_MODIFIERS,
    ATTACK_REFUSALS,
    EXTRA_ATTACKS,
    Attack,
    Strike,
    attacks_left,
    plan_attack,
)
from tracker.gurps.core.attack.targets import Foe, standoff
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.defense.limits import IS_UNBALANCED
from tracker.gurps.core.defense.options import DEFENSE_MODIFIERS, DEFENSE_RISKS, Defense
from tracker.gurps.core.defense.sequence import DEFENSE_MADE
from tracker.gurps.core.exchange.sequence import ATTACK_ACTION, ATTACK_ENDED, CARD_CHANGED, ModeName
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.contests import Contestant, quick_contest
from tracker.gurps.core.rolls.success import Check, target_for
from tracker.gurps.core.turn.maneuvers import MANEUVER_REFUSALS, Declared, maneuver_named, take_maneuver
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.ids import AttackOptions
from tracker.gurps.model.sheet.scores import mode_level
from tracker.gurps.model.sheet.weapons import Mode, Weapon
from tracker.gurps.model.techniques import improvement
from tracker.gurps.rules.maneuvers.commitment import is_all_out
from tracker.gurps.rules.maneuvers.evaluate import against_open_guard
from tracker.gurps.rules.maneuvers.foes import chosen_foe, melee_modes
from tracker.gurps.rules.maneuvers.spending_attacks import has_attack_to_spare, spend_attack

_UNARMED_SKILLS = ("Boxing", "Brawling", "Judo", "Karate", "Sumo Wrestling", "Wrestling")


class Fooling(NamedTuple):
    fake: Attack
    penalty: int


CAN_FEINT_WITH: Refine[Mode, bool] = Refine("whether a mode can feint")
FEINT_SKILL: Refine[Attack, Tally] = Refine("the feinter's roll")
FEINT_GUARD: Refine[Attack, Tally] = Refine("the roll that resists a feint")
FOOLED: Step[Fooling, None] = Step("what a feint wins")


class Feint(Effect, frozen=True, tag="feint"):
    target: Id
    penalty: int
    shown = Badge("Feint −{penalty}", "good", "On {target}'s next defense (B365)", id="feint")


class ShieldStruck(Effect, frozen=True, tag="shield struck"):
    """The foe has seen this fighter's shield used as a weapon, and can be fooled with it."""

    target: Id


@command(
    "Feint",
    "{who} feints [at {target}] [with {weapon}]",
    "{who} feints {target} [with {weapon}]",
    turn_action=True,
    menu="Turn",
)
async def feint(fight: Fight, who: Who, target: Foe | None = None, weapon: ModeName = "") -> None:
    """A contest of skill, which lowers a foe's defense against the next attack."""
    await make_feint(fight, who, target, weapon, {})


async def make_feint(fight: Fight, who: Id, target: Id | None, weapon: str, options: AttackOptions) -> None:
    """The options travel with the fake attack, for the stages."""
    target = await chosen_foe(fight, who, target, "feint at")
    fake = _fake_attack(fight, who, target, weapon)
    fake = fake.__replace__(options={**fake.options, **options})
    await _check_feint(fight, fake)
    if has_attack_to_spare(fight, who) or (fight.features(who).has("extra attack") and EXTRA_ATTACKS(fight, who)):
        for refusal in MANEUVER_REFUSALS(fight, Declared(who, maneuver_named(fight, "feint"))):
            if refusal not in MANEUVER_REFUSALS(fight, Declared(who, maneuver_named(fight, "attack"))):
                await fight.refuse(*refusal)
        is_able = await spend_attack(fight, who, "Feint")
    else:
        is_able = await take_maneuver(fight, who, "feint")
    if is_able:
        await _contest(fight, fake)


def _fake_attack(fight: Fight, who: Id, target: Id, name: str) -> Attack:
    """With the weapon named, or else the best that could strike."""
    named = modes_of(fight, who).get(name)
    modes = (
        [named] if named else [pair for pair in melee_modes(fight, who) if _can_feint_with(fight, who, target, pair[0])]
    )
    if not modes or not CAN_FEINT_WITH(fight, modes[0][1], not modes[0][1].ranged):
        raise BadInput(f"{fight[who].name} needs a melee attack to feint with.")
    fakes = [plan_attack(fight, who, target, *pair, options=standoff(fight, who, target)) for pair in modes]
    return max(fakes, key=lambda fake: (not ATTACK_REFUSALS(fight, fake), mode_level(fight[who].sheet, fake.mode)))


def _can_feint_with(fight: Fight, who: Id, target: Id, weapon: Weapon) -> bool:
    return not weapon.db or "cloak" in weapon.tags or ShieldStruck(target) in fight[who].status.effects


async def _check_feint(fight: Fight, fake: Attack) -> None:
    name = fight[fake.target].name
    for refusal in ATTACK_REFUSALS(fight, fake):
        await fight.refuse(*refusal)
    if fake.position.arc == "back" or is_out(fight, fake.target):
        await fight.refuse(f"{name} cannot see the feint.", "B365")
    if not _can_feint_with(fight, fake.who, fake.target, fake.weapon):
        await fight.refuse(f"A shield can feint only after it has struck at {name}.", "B365")


def resisting_skill(fight: Fight, who: Id) -> Tally:
    """The best of DX, a weapon, shield or cloak in hand, and an unarmed skill if a hand is bare."""
    sheet, modes = fight[who].sheet, melee_modes(fight, who)
    scores = [Modifier("DX", sheet.dx)]
    scores += [Modifier(_skill_name(weapon, mode), mode_level(sheet, mode)) for weapon, mode in modes]
    if all(weapon.limb or weapon.db for weapon, _ in modes) and (skill := sheet.best_skill(*_UNARMED_SKILLS)):
        scores.append(Modifier(skill.name, skill.level))
    if any(weapon.db for weapon in held_weapons(fight[who])) and (skill := sheet.best_skill("Shield", "Cloak")):
        scores.append(Modifier(skill.name, skill.level))
    return target_for(fight, Check(who, "feint", "DX", reactive=True), max(scores, key=lambda score: score.value))


def _skill_name(weapon: Weapon, mode: Mode) -> str:
    return weapon.name if mode.skill in ("", "DX") else mode.skill


async def _contest(fight: Fight, fake: Attack) -> None:
    who, target = fake.who, fake.target

    def skill() -> Tally:
        base = Modifier(fake.weapon.name, mode_level(fight[who].sheet, fake.mode))
        usual = target_for(fight, Check(who, "feint", "DX", fake.mode.skill), base, ATTACK_MODIFIERS(fight, fake))
        practice = improvement(fight[who].sheet, "feint", base.value, fake.mode.skill or "DX")
        return FEINT_SKILL(fight, fake, usual.plus([practice]))

    fight.log_public(fight[who], " feints at ", fight[target], ".", page="B365")
    contest = await quick_contest(
        fight,
        "feint",
        "B365",
        Contestant(who, skill),
        Contestant(target, lambda: FEINT_GUARD(fight, fake, resisting_skill(fight, target))),
    )
    if contest is None:
        return
    gain = contest.victory if contest.second.succeeded else contest.first.margin or 0
    if not contest.first.succeeded or gain <= 0:
        fight.log_public(fight[target], " is not fooled.", page="B365", tone="detail")
        return
    await FOOLED(fight, Fooling(fake, against_open_guard(fight, target, gain)), _lower_defense)


async def _lower_defense(fight: Fight, fooling: Fooling) -> None:
    who, target, penalty = fooling.fake.who, fooling.fake.target, fooling.penalty
    fight.set_effect(who, Feint(target, penalty, until=fight.through_next_turn(who)))
    fight.log_gm(f"{fight[target].name} defends at −{penalty} against {fight[who].name}'s next attack.", "B365", "good")


@ATTACK_ACTION.hook("all-out attack", phase=Phase.LATE)
async def _feint_first(fight: Fight, attack: Attack, usual: Usual[Attack, None]) -> None:
    if _owes_a_feint(fight, attack) and not fight.turn(attack.who).attacks:
        await _check_feint(fight, attack)
    await _feint_all_out(fight, attack)
    await usual(attack)


def _owes_a_feint(fight: Fight, attack: Attack) -> bool:
    return is_all_out(fight, attack.who, "feint") and attack.is_melee and fight.turn(attack.who).feinted_at is None


@ATTACK_REFUSALS.hook("feinted")
def _must_follow_the_feint(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    turn = fight.turn(attack.who)
    if not turn.attacks and (foe := turn.feinted_at) is not None:
        if not is_all_out(fight, attack.who, "feint"):
            yield Refusal(f"{fight[attack.who].name} has already feinted as part of an All-Out Attack.", "B365")
        elif foe != attack.target:
            yield Refusal(f"The attack must be on {fight[foe].name}, as the feint was.", "B365")


@CARD_CHANGED.hook("all-out attack")
@ATTACK_MADE.hook("all-out attack", phase=Phase.EARLY)
async def _feint_all_out(fight: Fight, attack: Attack) -> None:
    """The contest comes first: before the attack's card, or as soon as the option is picked on it."""
    who = attack.who
    if _owes_a_feint(fight, attack):
        fake = plan_attack(
            fight, who, attack.target, attack.weapon, attack.mode, options=standoff(fight, who, attack.target)
        )
        fight.set_turn_flag(who, "feinted")
        fight.update_turn(who, lambda turn: turn.__replace__(acted=True, feinted_at=attack.target))
        await _contest(fight, fake)
        await fight.checkpoint()


@DEFENSE_MODIFIERS.hook(Feint)
def _penalty_to_defense(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    held = fight[defense.attack.who].status.one(Feint)
    if held and held.target == defense.who and defense.attack.is_melee:
        yield Modifier("Feint", -held.penalty, "B365")


@ATTACK_ENDED.hook(Feint)
async def _use_up_feint(fight: Fight, strike: Strike) -> None:
    """It lasts for one attack, or for both of a Double."""
    who = strike.attack.who
    held = fight[who].status.one(Feint)
    if (
        held
        and held.target == strike.attack.target
        and not (is_all_out(fight, who, "double") and attacks_left(fight, who) > 0)
    ):
        fight.end_effect(who, Feint)


@ATTACK_MADE.hook("shield attack")
async def _remember_shield_attack(fight: Fight, attack: Attack) -> None:
    if attack.weapon.db and ShieldStruck(attack.target) not in fight[attack.who].status.effects:
        fight.add_effect(attack.who, ShieldStruck(attack.target))


def _is_unbalanced_parry_after_feint(fight: Fight, defense: Defense) -> bool:
    """Whether this is a parry with an unbalanced weapon, after a feint that won or lost."""
    if defense.kind != "parry" or not defense.mode or not defense.mode.unbalanced:
        return False
    turn = fight.turn(defense.who)
    return (turn.maneuver == "feint" or "Feint" in turn.attacks) and IS_UNBALANCED(fight, defense, True)


@DEFENSE_RISKS.hook("unbalanced")
def _costs_the_attack(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    if _is_unbalanced_parry_after_feint(fight, defense):
        yield Modifier("no attack next turn", 0, "B365")


@DEFENSE_MADE.hook("unbalanced")
async def _wasted_by_a_parry(fight: Fight, defense: Defense) -> None:
    who = defense.who
    if _is_unbalanced_parry_after_feint(fight, defense) and "parried after a feint" not in fight.turn(who).marks:
        fight.set_turn_flag(who, "parried after a feint")
        fight.end_effect(who, Feint)
        text = f"{fight[who].name}'s feint is wasted: a parry with an unbalanced weapon leaves no attack next turn."
        fight.log_gm(text, "B365")


@MANEUVER_REFUSALS.hook()
def _no_attack_after_the_parry(fight: Fight, declared: Declared) -> Iterator[Refusal]:
    fighter = fight[declared.who]
    if declared.maneuver.attacks and "parried after a feint" in fighter.status.last_turn.marks:
        reason = f"{fighter.name} feinted and then parried with an unbalanced weapon, and cannot attack this turn."
        yield Refusal(reason, "B365")
