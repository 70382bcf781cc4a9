"""Attacks that may fail to work, or that harm their user: Unreliable, Requires a roll, Backlash (B116; Powers)."""

from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.stages import Usual
from tracker.gurps.core.attack.plan import ATTACK_MADE, Attack, Strike
from tracker.gurps.core.exchange.sequence import RESOLVE, ResolvePhase
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.rolls.success import success_roll
from tracker.gurps.model.durations import MINUTE
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.weapon_kinds import WeaponKind, damages_of
from tracker.gurps.rules.wounds.inflictions import inflict
from tracker.gurps.rules.wounds.resisted_attacks import inflictions


async def _works(fight: Fight, attack: Attack) -> bool:
    who, use, name = attack.who, attack.mode.use, attack.weapon.name
    if use.activation:
        number = Tally.of(Modifier("Activation", use.activation, "B116"))
        roll = await success_roll(fight, who, "activation", lambda: number, f"Does {name} work?", "B116")
        if roll and not roll.succeeded:
            return False
    if use.requires:
        roll = await roll_against(fight, who, "activation", [use.requires], f"calls on {name}", "P112")
        return roll is None or roll.succeeded
    return True


@RESOLVE.hook(WeaponKind.FICKLE, phase=ResolvePhase.MOVEMENT)
async def _may_fail(fight: Fight, strike: Strike, usual: Usual[Strike, None]) -> None:
    if await _works(fight, strike.attack):
        await usual(strike)
    else:
        fight.log_public(fight[strike.attack.who], "'s attack comes to nothing.", page="B116", tone="detail")


@ATTACK_MADE.hook(WeaponKind.RIDERS)
async def _backlash(fight: Fight, attack: Attack) -> None:
    """It lasts a minute, unless it says otherwise."""
    for each in (each for damage in damages_of(attack.mode) for each in inflictions(damage, "backlash")):
        fight.log_gm(f"{attack.weapon.name} lashes back at {fight[attack.who].name}.", "P104", "warning")
        await inflict(fight, Blow(attack.who, Damage(), 0, source=attack.weapon.name), each, MINUTE)
