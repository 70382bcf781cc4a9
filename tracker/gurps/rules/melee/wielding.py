"""What a melee weapon asks of its wielder (B270, B369, B383, B547)."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier
from tracker.gurps.core.arms import change_weapon, held_weapons, shield_of, state_of
from tracker.gurps.core.attack.landing import BLOW
from tracker.gurps.core.attack.plan import ATTACK_MADE, ATTACK_MODIFIERS, Attack, Strike
from tracker.gurps.core.conditions import CONDITION_BEGAN, FELL, STUNS, Onset
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow
from tracker.gurps.core.vitals import strength, strength_change
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.scores import damage_st, striking_st
from tracker.gurps.model.sheet.weapon_kinds import Carried, WeaponKind
from tracker.gurps.model.sheet.weapons import Mode, Weapon


def _is_unwieldy(fight: Fight, who: Id, mode: Mode) -> bool:
    return mode.unwieldy and not 0 < 3 * mode.minimum_st <= 2 * strength(fight, who)


def make_unready(fight: Fight, who: Id, weapon: Weapon, page: str = "B383") -> None:
    state = state_of(fight[who], weapon)
    if state.hand and not state.unready:
        change_weapon(fight, who, weapon, lambda state: state.__replace__(unready=True))
        fight.log_public(fight[who], f"'s {weapon.name} is unready.", page=page, tone="detail")


@ATTACK_MADE.hook(WeaponKind.UNWIELDY)
async def _unready_after_attack(fight: Fight, attack: Attack) -> None:
    if attack.is_melee and _is_unwieldy(fight, attack.who, attack.mode):
        make_unready(fight, attack.who, attack.weapon)


@FELL.hook(Carried(WeaponKind.UNWIELDY))
async def _unready_unwieldy(fight: Fight, who: Id) -> None:
    for weapon in held_weapons(fight[who]):
        if any(_is_unwieldy(fight, who, mode) for mode in weapon.modes):
            make_unready(fight, who, weapon)


@CONDITION_BEGAN.hook(Carried(WeaponKind.UNWIELDY))
async def _unready_when_stunned(fight: Fight, onset: Onset) -> None:
    if onset.name in (*STUNS, "off balance"):
        await _unready_unwieldy(fight, onset.who)


@BLOW.hook()
def _remark_on_st_limit(fight: Fight, strike: Strike, blow: Blow) -> Blow:
    """Say why a giant's knife does so little."""
    who, mode = strike.attack.who, strike.attack.mode
    if strike.damage or not (fight.keeps_log and mode.damage.relative and mode.minimum_st):
        return blow
    sheet, change = fight[who].sheet, strength_change(fight, who)
    if (st := damage_st(sheet, mode, change)) == striking_st(sheet, change):
        return blow
    return blow.__replace__(remarks=(*blow.remarks, f"the weapon takes ST {st} at most, B270"))


@ATTACK_MODIFIERS.hook(Carried(WeaponKind.LARGE_SHIELD))
def _large_shield_penalty(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if attack.is_melee and (shield := shield_of(fight[attack.who])) and shield.db >= 3:
        yield Modifier("Large shield", -2, "B547", ModifierId.LARGE_SHIELD)
