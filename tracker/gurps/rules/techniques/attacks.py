"""Techniques that are ways to attack: picked on the card, or moves of their own."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.log import Word
from tracker.engine.log_events import Touched
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Field, Option, Refusal
from tracker.engine.stages import Usual
from tracker.engine.views import Badge
from tracker.gurps.core.attack.landing import DAMAGE, LAND, LandPhase
from tracker.gurps.core.attack.plan import (
    ATTACK,
    ATTACK_FIELDS,
    ATTACK_MODIFIERS,
    ATTACK_REFUSALS,
    RANDOM,
    Attack,
    AttackPhase,
    Strike,
    attacks_left,
    plan_attack,
)
from tracker.gurps.core.capabilities import can_act
from tracker.gurps.core.conditions import LYING, fall, foes_of
from tracker.gurps.core.defense.options import DEFENSE_MODIFIERS, Defense
from tracker.gurps.core.defense.retreat import RETREAT_REFUSALS
from tracker.gurps.core.defense.sequence import DEFENDED, Attempt
from tracker.gurps.core.exchange.sequence import ANNOUNCED, ATTACK_ENDED, ATTACK_WORDS, fire
from tracker.gurps.core.fight import TECHNIQUE, Fight
from tracker.gurps.core.rolls.contests import Contestant, quick_contest
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.rolls.success import Check, best_target, target_for
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import mode_level
from tracker.gurps.model.sheet.weapon_kinds import Tagged
from tracker.gurps.model.status import worn_armor
from tracker.gurps.model.techniques import Technique, TechniqueRow, levels_bought, techniques_of
from tracker.gurps.rules.maneuvers.feint import resisting_skill
from tracker.gurps.rules.maneuvers.postures import take_posture
from tracker.gurps.rules.positions.footprints import gap
from tracker.gurps.rules.unarmed.holds import Grip, take_grip

_NONE = "none"
_IN_PLACE_OF_DAMAGE = {"trip": "a fall", "pull down": "pulls down", "hold": "a hold"}


class Defended(Effect, frozen=True, tag="defended"):
    """This foe's attack has just been stopped, which opens a Counterattack."""

    other: Id


class Overreached(Effect, frozen=True, tag="overreached"):
    name: str
    penalty: int = 0
    """To defenses; with 0 it is the retreat that is lost."""
    shown = Badge("After {name}", "warning", "Defenses are worse, or there is no retreat, until the next turn")


def _on_offer(fight: Fight, attack: Attack) -> dict[str, Technique]:
    if not attack.is_melee or "special" in attack.weapon.tags:
        return {}
    known = techniques_of(fight[attack.who].sheet)
    return {
        each.row.name: each
        for each in known
        if each.row and each.row.way == "option" and each.goes_with(attack.mode.skill)
    }


def _in_use(fight: Fight, attack: Attack) -> tuple[Technique, TechniqueRow] | None:
    technique = _on_offer(fight, attack).get(str(attack.options.get("technique")))
    if "unarmed move" in attack.weapon.tags:
        known = techniques_of(fight[attack.who].sheet)
        technique = next((each for each in known if each.row and each.row.name.lower() in attack.weapon.tags), None)
    return (technique, technique.row) if technique and technique.row else None


def _row(fight: Fight, attack: Attack) -> TechniqueRow:
    return used[1] if (used := _in_use(fight, attack)) else TechniqueRow("")


def _penalty(fight: Fight, attack: Attack, technique: Technique) -> int:
    sheet = fight[attack.who].sheet
    return (technique.row.default if technique.row else 0) + levels_bought(
        sheet, technique, mode_level(sheet, attack.mode)
    )


def _is_unmet(fight: Fight, attack: Attack, row: TechniqueRow) -> str:
    fighter, target = fight[attack.who], fight[attack.target]
    if row.needs == "a defense" and all(each.other != attack.target for each in fighter.status.all(Defended)):
        return f"follows a successful defense against {target.name}"
    if row.needs == "all-out" and fighter.status.turn.maneuver != "all-out attack":
        return "takes an All-Out Attack"
    is_low = target.status.posture in LYING or target.sheet.body.location(attack.location).kind in ("foot", "leg")
    return "needs a foe who is down, or a foot or leg" if row.needs == "a low mark" and not is_low else ""


@ATTACK_FIELDS.hook(TECHNIQUE, "melee")
def _field(fight: Fight, attack: Attack) -> Iterator[Field]:
    if offered := _on_offer(fight, attack):
        options = (Option(name, name, str(_penalty(fight, attack, each) or "")) for name, each in offered.items())
        value = name if (name := attack.options.get("technique")) in offered else _NONE
        yield Field("technique", "Technique", str(value), (Option(_NONE, "None"), *options), page="B229")


@ATTACK.hook(TECHNIQUE, "melee", phase=AttackPhase.OPTIONS)
def _as_the_technique_has_it(fight: Fight, _: None, attack: Attack) -> Attack:
    """A Counterattack that costs nothing is made unasked."""
    for name, technique in _on_offer(fight, attack).items() if "technique" not in attack.options else ():
        row = technique.row or TechniqueRow("")
        if row.needs == "a defense" and not _is_unmet(fight, attack, row) and not _penalty(fight, attack, technique):
            attack = attack.__replace__(options={**attack.options, "technique": name})
    row = _row(fight, attack)
    if row.then in _IN_PLACE_OF_DAMAGE and row.way == "option":
        mode = attack.mode.__replace__(damage=Damage(kind="", text=_IN_PLACE_OF_DAMAGE[row.then]))
        attack = attack.__replace__(mode=mode, location=fight[attack.target].sheet.body.torso.name)
    if row.any_arc or row.then == "whirl":
        attack = attack.__replace__(options={**attack.options, "any arc": True})
    return attack.__replace__(location=RANDOM) if row.then == "whirl" else attack


@ATTACK_MODIFIERS.hook("technique")
def _to_hit(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if used := _in_use(fight, attack):
        yield Modifier(used[1].name, _penalty(fight, attack, used[0]), used[1].page)


@ATTACK_REFUSALS.hook(TECHNIQUE, "melee")
def _refusals(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    if need := _is_unmet(fight, attack, row := _row(fight, attack)):
        yield Refusal(f"{row.name} {need}.", row.page)


@ATTACK_WORDS.hook("technique")
def _words(fight: Fight, attack: Attack, words: list[Word]) -> list[Word]:
    return [*words, f" It is a {name}."] if (name := _row(fight, attack).name) else words


@ANNOUNCED.hook(TECHNIQUE, "melee")
async def _spin(fight: Fight, attack: Attack) -> Attack:
    """The spin may fool the foe, or give the blow away."""
    who, row = attack.who, _row(fight, attack)
    if row.then != "spin" or not (used := _in_use(fight, attack)):
        return attack
    own = Modifier(row.name, used[0].listed.level)
    spinner = Contestant(who, lambda: target_for(fight, Check(who, "spin", "DX", attack.mode.skill), own))
    watcher = Contestant(attack.target, lambda: resisting_skill(fight, attack.target))
    contest = await quick_contest(fight, "spin", row.page, spinner, watcher)
    return attack.__replace__(options={**attack.options, "spun by": contest.victory}) if contest else attack


@DEFENSE_MODIFIERS.hook(TECHNIQUE)
def _on_defense(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    row = _row(fight, defense.attack)
    against = (row.foe_parry if defense.kind == "parry" else row.foe_defense) - defense.attack.number("spun by")
    yield Modifier(row.name, against, row.page)
    for effect in fight[defense.who].status.all(Overreached):
        yield Modifier(f"After a {effect.name}", effect.penalty, "B230")


@RETREAT_REFUSALS.hook(Overreached)
def _no_retreat(fight: Fight, strike: Strike) -> Iterator[Refusal]:
    for effect in fight[strike.attack.target].status.all(Overreached):
        if not effect.penalty:
            yield Refusal(f"There is no retreat after that {effect.name}.", "MA80")


@DEFENDED.hook(TECHNIQUE, "melee", phase=Phase.LAST)
async def _note_the_opening(fight: Fight, attempt: Attempt) -> Attempt:
    who, foe = attempt.defense.who, attempt.defense.attack.who
    can_counter = any(each.row and each.row.needs == "a defense" for each in techniques_of(fight[who].sheet))
    if attempt.outcome.succeeded and can_counter:
        fight.add_effect(who, Defended(foe, until=fight.through_next_turn(who)))
    return attempt


@DAMAGE.hook(Tagged("head butt"))
def _helmet(fight: Fight, strike: Strike, damage: Damage) -> Damage:
    fighter = fight[strike.attack.who]
    skull = fighter.sheet.body.location("skull")
    is_helmed = any(each.protects(skull) and not each.flexible and not each.natural for each in worn_armor(fighter))
    return damage.__replace__(dice=damage.dice.plus(1)) if is_helmed else damage


@LAND.hook(TECHNIQUE, "melee", phase=LandPhase.INSTEAD_OF_DAMAGE)
async def _land(fight: Fight, strike: Strike, usual: Usual[Strike, None]) -> None:
    attack, used = strike.attack, _in_use(fight, strike.attack)
    who, foe = attack.who, attack.target
    if not used or used[1].then not in _IN_PLACE_OF_DAMAGE:
        await usual(strike)
    elif used[1].then == "hold":
        grip = Grip(who, "grapple", attack.location, 2, fight.turn(who).number, attack.weapon.name)
        await take_grip(
            fight, foe, grip, fight[who], " holds ", fight[foe], f" with the {attack.weapon.name}.", page="MA67"
        )
    elif not await _topples(fight, attack, *used):
        fight.log_public(fight[foe], " stays up.", page=used[1].page, event=Touched(who, foe))
    elif used[1].then == "trip":
        await fall(fight, foe, used[1].page)
    elif fight[foe].status.posture in ("standing", "crouching"):
        await take_posture(fight, foe, "kneeling", used[1].page)


async def _topples(fight: Fight, attack: Attack, technique: Technique, row: TechniqueRow) -> bool:
    """A sweep is the technique or ST, against ST or DX. A hook is ST against ST."""
    is_sweep = row.then == "trip"

    def score(who: Id, *names: str) -> Tally:
        return best_target(fight, who, "trip" if who == attack.target else "sweep", ["ST", *names[:is_sweep]])

    sweeper = Contestant(attack.who, lambda: score(attack.who, technique.listed.name))
    contest = await quick_contest(
        fight, "trip", row.page, sweeper, Contestant(attack.target, lambda: score(attack.target, "DX"))
    )
    return contest is not None and contest.victory > 0


@ATTACK_ENDED.hook(TECHNIQUE, "melee")
async def _recover(fight: Fight, strike: Strike) -> None:
    attack, row = strike.attack, _row(fight, strike.attack)
    who, until = attack.who, fight.until_next_turn(attack.who)
    if row.needs == "a defense":
        fight.end_effect(who, Defended)
    if row.own_defense:
        fight.set_effect(who, Overreached(row.name, row.own_defense, until=until))
    is_at_risk = (row.falls_at is not None and not strike.hits) or (row.stumbles and not strike.outcome.succeeded)
    if is_at_risk and fight[who].status.posture not in LYING:
        penalty = Modifier(row.name, row.falls_at or 0, row.page)
        roll = await roll_against(fight, who, "balance", ["DX"], "tries to stay steady", row.page, penalty)
        if roll and not roll.succeeded and row.stumbles:
            fight.set_effect(who, Overreached(row.name, until=until))
        elif roll and not roll.succeeded:
            await fall(fight, who, row.page)
    if row.then == "whirl" and "whirled" not in attack.options:
        await _whirl(fight, attack)


async def _whirl(fight: Fight, first: Attack) -> None:
    """The other foes within a yard, or without a map each in turn, for the GM to skip."""
    who, options = first.who, {"technique": first.options["technique"], "whirled": True}
    spent = (first.weapon.name,) * attacks_left(fight, who)
    fight.update_turn(who, lambda turn: turn.__replace__(attacks=turn.attacks + spent))
    for foe in foes_of(fight, who):
        yards = gap(fight, who, foe)
        if foe != first.target and (yards is None or yards <= 1) and can_act(fight, who):
            planned = partial(plan_attack, fight, who, foe, first.weapon, first.mode, RANDOM, options)
            await fire(fight, planned, [fight[who], " whirls on to ", fight[foe]], "B232")
