"""Striking at a weapon, to knock it away or to break it (B400-401, B483)."""

from collections.abc import Iterator

from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.log import Word
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Field, Option, Refusal
from tracker.engine.stages import Usual
from tracker.gurps.core.arms import change_weapon, drop, droppable, held_weapons, state_of
from tracker.gurps.core.attack.landing import LAND, LandPhase, damage_of
from tracker.gurps.core.attack.plan import (
    ATTACK,
    ATTACK_FIELDS,
    ATTACK_MODIFIERS,
    ATTACK_REFUSALS,
    Attack,
    AttackPhase,
    Strike,
)
from tracker.gurps.core.defense.options import DEFENSE_MODIFIERS, DEFENSE_REFUSALS, Defense
from tracker.gurps.core.exchange.sequence import ATTACK_WORDS
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import at_least
from tracker.gurps.core.injury.objects import OBJECT_HT, hp_by_weight, object_injury
from tracker.gurps.core.rolls.contests import Contestant, quick_contest
from tracker.gurps.core.rolls.prompts import amount_roll
from tracker.gurps.core.rolls.success import Check, success_roll, table_roll, target_for
from tracker.gurps.core.vitals import strength
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import mode_level
from tracker.gurps.model.sheet.weapons import Mode, Weapon
from tracker.gurps.model.techniques import improvement
from tracker.gurps.rules.defenses.breakage import break_weapon
from tracker.gurps.rules.melee.wielding import make_unready

_ALL_METAL = ("sword", "knife", "rapier", "saber", "gauche", "jitte")
_ALL_WOOD = ("staff", "bow", "blowpipe", "tonfa", "sling", "whip")
_USUAL_WEIGHT = 3


class WeaponDamage(Effect, frozen=True, tag="weapon damage"):
    weapon: str
    injury: int


def _intent_and_weapon(fight: Fight, attack: Attack) -> tuple[str, Weapon] | None:
    """ "disarm" or "break", and the weapon."""
    intent, _, name = str(attack.options.get("strike at", "")).partition(" ")
    return next(((intent, each) for each in held_weapons(fight[attack.target]) if each.name == name), None)


@ATTACK_FIELDS.hook(phase=Phase.LATE)
def _field(fight: Fight, attack: Attack) -> Iterator[Field]:
    names = [weapon.name for weapon in droppable(fight[attack.target])]
    if names and "special" not in attack.weapon.tags:
        intents = ("disarm", "break") if attack.is_melee else ("break",)
        aims = {f"{intent} {name}": f"{name}, to {intent}" for name in names for intent in intents}
        value = attack.options["strike at"] if attack.options.get("strike at") in aims else "body"
        options = (Option("body", "The body"), *map(Option, aims, aims.values()))
        yield Field("strike at", "Strike at", value, options, folded=True, page="B400")


@ATTACK.hook("strike at", phase=AttackPhase.FIXED_LOCATION)
def _no_location(fight: Fight, _: None, attack: Attack) -> Attack:
    return (
        attack.__replace__(location=fight[attack.target].sheet.body.torso.name)
        if _intent_and_weapon(fight, attack)
        else attack
    )


def _size_penalty(weapon: Weapon) -> int:
    """By reach; for a gun, by Bulk."""
    reach = max((yards for mode in weapon.modes if not mode.ranged for yards in mode.reach), default=None)
    if reach is not None:
        return min(2, reach) - 5
    bulk = min((mode.ranged.bulk for mode in weapon.modes if mode.ranged), default=-3)
    return -5 if bulk >= -2 else -4 if bulk >= -4 else -3


@ATTACK_MODIFIERS.hook("strike at")
def _to_hit(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if aim := _intent_and_weapon(fight, attack):
        yield Modifier(f"At the {aim[1].name}", _size_penalty(aim[1]), "B400")
        yield Modifier("To disarm", -2 * (aim[0] == "disarm" and not attack.mode.fencing), "B401")


@ATTACK_REFUSALS.hook("strike at")
def _refusals(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    can_parry = attack.weapon.limb or any(mode.parry is not None for mode in attack.weapon.modes)
    if (aim := _intent_and_weapon(fight, attack)) and aim[0] == "disarm" and not can_parry:
        yield Refusal("Only a weapon that can parry can disarm.", "B401")


@ATTACK_WORDS.hook("strike at")
def _words(fight: Fight, attack: Attack, words: list[Word]) -> list[Word]:
    if aim := _intent_and_weapon(fight, attack):
        return [fight[attack.who], " strikes at ", fight[attack.target], f"'s {aim[1].name}, to {aim[0]}."]
    return words


@DEFENSE_REFUSALS.hook("strike at")
def _own_parry_only(fight: Fight, defense: Defense) -> Iterator[Refusal]:
    aim = _intent_and_weapon(fight, defense.attack)
    if aim and defense.kind != "dodge" and (defense.kind, defense.weapon) != ("parry", aim[1]):
        yield Refusal(f"The {aim[1].name} can be saved only by a dodge, or by its own parry.", "B401")


@DEFENSE_MODIFIERS.hook("strike at")
def _no_shield(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    if _intent_and_weapon(fight, defense.attack):
        at_the_body = defense.attack.__replace__(options={**defense.attack.options, "strike at": "body"})
        usual = DEFENSE_MODIFIERS(fight, defense.__replace__(strike=defense.strike.__replace__(attack=at_the_body)))
        db = sum(each.value for each in usual if each.id == ModifierId.SHIELD_DB)
        yield Modifier("No shield covers a weapon", -db, "B401")


@LAND.hook("strike at", phase=LandPhase.INSTEAD_OF_DAMAGE)
async def _land(fight: Fight, strike: Strike, usual: Usual[Strike, None]) -> None:
    aim = _intent_and_weapon(fight, strike.attack)
    if aim is None:
        await usual(strike)
    elif aim[0] == "disarm":
        await knock_away(fight, strike.attack, aim[1])
    else:
        for _ in range(strike.hits):
            await damage_weapon(fight, strike.attack.who, strike.attack.target, aim[1], damage_of(fight, strike))


def _hold_on_weapon(fight: Fight, who: Id, mode: Mode | None, bonus: Modifier, reactive: bool) -> Tally:
    """Weapon skill, based on ST if that is better; DX for a missile weapon."""
    sheet = fight[who].sheet
    base = Modifier(mode.skill or "Skill", mode_level(sheet, mode)) if mode else Modifier("DX", sheet.dx)
    by_st = Modifier("Based on ST", max(0, strength(fight, who) - sheet.dx), "B401")
    practice = improvement(sheet, "keep weapon" if reactive else "disarm", base.value, mode.skill if mode else "")
    check = Check(who, "disarm", "ST" if by_st.value else "DX", reactive=reactive)
    return target_for(fight, check, base, [by_st, bonus, practice])


async def knock_away(fight: Fight, attack: Attack, weapon: Weapon) -> None:
    who, foe = attack.who, attack.target
    melee = [mode for mode in weapon.modes if not mode.ranged]
    theirs = max(melee, key=lambda mode: mode_level(fight[foe].sheet, mode), default=None)
    is_two_handed = state_of(fight[foe], weapon).hand == "both" or bool(theirs and theirs.two_handed)
    catches = attack.mode.skill.lower() in ("jitte/sai", "whip", "kusari", "monowire whip")
    hook, grip = Modifier(attack.mode.skill, 2 * catches, "B401"), Modifier("Two hands", 2 * is_two_handed, "B401")
    attacker = Contestant(who, lambda: _hold_on_weapon(fight, who, attack.mode, hook, False))
    defender = Contestant(foe, lambda: _hold_on_weapon(fight, foe, theirs, grip, True))
    if (contest := await quick_contest(fight, "disarm", "B401", attacker, defender)) is None:
        return
    if contest.first.critical and not contest.first.succeeded:
        if not attack.weapon.limb:
            await _send_flying(fight, who, attack.weapon)
    elif contest.victory > 0:
        await _send_flying(fight, foe, weapon)
    elif contest.victory > -3:
        make_unready(fight, foe, weapon, "B401")
    else:
        fight.log_public(fight[foe], f" keeps a firm hold on the {weapon.name}.", page="B401")


async def _send_flying(fight: Fight, who: Id, weapon: Weapon) -> None:
    """It lands a yard off, in a random direction."""
    fight.log_public(fight[who], " is disarmed.", page="B401", tone="warning")
    drop(fight, who, [weapon], "B401")
    board, place, title = fight.encounter.board, fight[who].place, f"Where the {weapon.name} flies"
    if board and place and (die := await table_roll(fight, None, "direction", title, "B401", Dice(1))):
        lands = place.hex.step(die - 1)
        if board.can_step(place.hex, lands):
            change_weapon(fight, who, weapon, lambda state: state.__replace__(lies=lands))


def _dr_and_hp(weapon: Weapon) -> tuple[int, int]:
    """DR and HP: the sheet's, or else from what such a weapon is made of and what it weighs (B483)."""
    skills = " ".join(mode.skill.lower() for mode in weapon.modes)
    is_wood = "wooden" in weapon.tags or ("crossbow" not in skills and any(word in skills for word in _ALL_WOOD))
    dr = 2 if is_wood else 6 if "metal" in weapon.tags or any(word in skills for word in _ALL_METAL) else 4
    hp = hp_by_weight(weapon.weight or _USUAL_WEIGHT)
    return dr if weapon.dr is None else weapon.dr, weapon.hp or hp


async def damage_weapon(fight: Fight, who: Id | None, owner: Id, weapon: Weapon, damage: Damage) -> None:
    name, is_broken = f"{fight[owner].name}'s {weapon.name}", state_of(fight[owner], weapon).broken
    if is_broken or not (rolled := await amount_roll(fight, who, f"{damage} to {name}", damage.dice, "B401")):
        return
    (dr, hp), basic = _dr_and_hp(weapon), at_least(rolled[0], damage)
    injury = object_injury(basic, damage, dr)
    records = (each for each in fight[owner].status.all(WeaponDamage) if each.weapon == weapon.name)
    earlier = next(records, WeaponDamage(weapon.name, 0))
    left = hp - earlier.injury - injury
    fight.replace_effect(owner, earlier, earlier.__replace__(injury=hp - left))
    fight.log_gm(f"{name}: {basic} {damage.kind} against DR {dr}, HP {left + injury} to {left}.", "B483")
    if injury and left <= 0 and (left <= -5 * hp or await _fails_breakage_roll(fight, owner, name)):
        break_weapon(fight, owner, weapon, "B483")


async def _fails_breakage_roll(fight: Fight, owner: Id, name: str) -> bool:
    target = Tally.of(Modifier("The weapon's HT", OBJECT_HT, "B483"))
    roll = await success_roll(fight, owner, "breakage", lambda: target, f"{name} may break", "B483")
    return roll is not None and not roll.succeeded
