"""Pulled blows, fencing blades used without the point, and critical hits held back."""

from collections.abc import Iterator

from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Field
from tracker.engine.stages import Usual
from tracker.gurps.attack.landing import BLOW, DAMAGE, MAXIMUM, Placed, tag_number
from tracker.gurps.attack.plan import ATTACK_FIELDS, WEAPONS, Attack, Strike
from tracker.gurps.attack.targets import Remembered
from tracker.gurps.criticals.hits import HIT_ROW, CriticalHit
from tracker.gurps.fight import Fight
from tracker.gurps.injury.harm import Blow
from tracker.gurps.injury.knockdown import KNOCKDOWN_PENALTY
from tracker.gurps.injury.wounds import Injury
from tracker.gurps.melee.subduing import BLUNT, PULL
from tracker.gurps.rolls.success import success_roll
from tracker.gurps.sheet.character import Sheet
from tracker.gurps.sheet.damage import Damage
from tracker.gurps.sheet.scores import mode_damage, mode_level, unarmed_attacks
from tracker.gurps.sheet.weapons import Weapon
from tracker.gurps.variants.situations.flat_blades import POMMEL
from tracker.gurps.variants.situations.switches import FENCING_SWING, PULL_PUNCH, SUBDUE_CRIT
from tracker.gurps.vitals import strength_change

DICE, SUBDUE = "dice", "subdue"
_SWING, _GUARD = "swing", "guard punch"
_FOIL, _RAPIER = (-5, 1), (-4, 2)
"""What is added to swing, and the most that it does."""
_HELD_BACK = CriticalHit("normal damage, and a roll against knockdown", ("stunning",))


def _full_dice(fight: Fight, attack: Attack) -> int:
    """0 for what is not a blow of the hand or of a hand weapon."""
    if not attack.is_melee or not attack.mode.damage.strength or attack.weapon.limb not in ("", "hand"):
        return 0
    return mode_damage(fight[attack.who].sheet, attack.mode, strength_change(fight, attack.who)).dice.count


def _dice_in_place_of_st(fight: Fight, attack: Attack, fields: list[Field]) -> list[Field]:
    fields = [field for field in fields if field.key != PULL]
    if (most := _full_dice(fight, attack)) > 1:
        count, tip = min(most, attack.number(DICE, most)), "Pull the blow, by rolling fewer dice."
        fields.append(Field(DICE, "Dice", count, low=1, high=most, folded=True, page=PULL_PUNCH.id, tip=tip))
    return fields


def _fewer_dice(fight: Fight, strike: Strike, damage: Damage) -> Damage:
    count = strike.attack.number(DICE)
    return damage.__replace__(dice=damage.dice.__replace__(count=count)) if 0 < count < damage.dice.count else damage


def _pulled(fight: Fight, strike: Strike, blow: Blow) -> Blow:
    if not 0 < (count := strike.attack.number(DICE)) < _full_dice(fight, strike.attack):
        return blow
    return blow.__replace__(remarks=(*blow.remarks, f"pulled to {count}d, {PULL_PUNCH.id}"))


def _swing_of(weapon: Weapon) -> tuple[int, int] | None:
    words = f"{weapon.name} {weapon.modes[0].skill}".lower() if weapon.modes and not weapon.limb else ""
    return _FOIL if "foil" in words or "smallsword" in words else _RAPIER if "rapier" in words else None


def _with_blunt_modes(sheet: Sheet, weapon: Weapon) -> Weapon:
    swing = _swing_of(weapon)
    thrust = next((mode for mode in weapon.modes if mode.damage.kind == "imp" and not mode.ranged), None)
    if swing is None or thrust is None:
        return weapon
    modes = list(weapon.modes)
    if not any(mode.damage.strength == "sw" for mode in modes):
        damage = Damage(Dice(0, swing[0]), "cr", "sw", relative=True, text=f"at most {swing[1]}")
        modes.append(thrust.__replace__(usage=_SWING, damage=damage, follow_ups=(), linked=()))
    if punch := next((each.modes[0] for each in unarmed_attacks(sheet) if each.limb == "hand"), None):
        modes.append(punch.__replace__(usage=_GUARD, damage=Damage(Dice(0), "cr", "thr", relative=True), parry=None))
    return weapon.__replace__(modes=tuple(modes))


def _fencing_modes(fight: Fight, who: Id, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    return tuple(_with_blunt_modes(fight[who].sheet, weapon) for weapon in weapons)


def _stings_at_most(fight: Fight, strike: Strike, blow: Blow) -> Blow:
    swing = _swing_of(strike.attack.weapon) if strike.attack.mode.damage.text.startswith("at most") else None
    if swing is None or blow.basic <= swing[1]:
        return blow
    return blow.__replace__(basic=swing[1], remarks=(*blow.remarks, f"at most {swing[1]}, {FENCING_SWING.id}"))


def _is_subduing(fight: Fight, attack: Attack) -> bool:
    """As set on the card. A pulled or blunted blow is taken to be meant so."""
    is_gentle = any(map(attack.options.get, (PULL, BLUNT, POMMEL)))
    is_pulled = DICE in attack.options and attack.number(DICE) < _full_dice(fight, attack)
    return bool(attack.options.get(SUBDUE, is_gentle or is_pulled))


def _subdue_field(fight: Fight, attack: Attack) -> Iterator[Field]:
    if attack.is_melee and "special" not in attack.weapon.tags:
        tip = "The foe is wanted alive: a critical hit may be held back."
        yield Field(SUBDUE, "Subdue", _is_subduing(fight, attack), folded=True, page=SUBDUE_CRIT.id, tip=tip)


async def _hold_back(fight: Fight, placed: Placed, usual: Usual[Placed, CriticalHit | None]) -> CriticalHit | None:
    row, attack, page = await usual(placed), placed.strike.attack, SUBDUE_CRIT.id
    is_heavier = row is not None and (MAXIMUM in row.tags or tag_number(frozenset(row.tags), "times") > 1)
    if row is None or not is_heavier or not _is_subduing(fight, attack):
        return row

    def target() -> Tally:
        return Tally.of(Modifier(attack.weapon.name, mode_level(fight[attack.who].sheet, attack.mode)))

    name = fight[attack.who].name
    roll = await success_roll(fight, attack.who, "subdue", target, f"{name} tries to hold back {row.text}", page)
    if roll is None or not roll.succeeded:
        return row
    fight.tell(f"{name} holds the blow back.", page, "good")
    return _HELD_BACK


def _stuns_instead(fight: Fight, injury: Injury, penalty: int | None) -> int | None:
    return 0 if penalty is None and injury.blow and "stunning" in injury.blow.tags else penalty


RULES = (
    Remembered(SUBDUE),
    ATTACK_FIELDS.result.plug(_dice_in_place_of_st, switch=PULL_PUNCH.id),
    DAMAGE.plug(_fewer_dice, switch=PULL_PUNCH.id, order=-9),
    BLOW.plug(_pulled, switch=PULL_PUNCH.id),
    WEAPONS.plug(_fencing_modes, switch=FENCING_SWING.id),
    BLOW.plug(_stings_at_most, switch=FENCING_SWING.id, order=-20),
    ATTACK_FIELDS.plug(_subdue_field, switch=SUBDUE_CRIT.id, order=5),
    HIT_ROW.plug(_hold_back, switch=SUBDUE_CRIT.id),
    KNOCKDOWN_PENALTY.plug(_stuns_instead, switch=SUBDUE_CRIT.id, order=-10),
)
