"""Which weapon a fighter would rather use, and getting it into shape."""

from tracker.engine.attempts import if_allowed
from tracker.engine.encounter import Id
from tracker.gurps.arms import held_weapons, is_ready, shots_left, state_of
from tracker.gurps.attack.card import modes_of
from tracker.gurps.fight import Fight
from tracker.gurps.injury.harm import divided, usual_wounding
from tracker.gurps.odds.prospects import success_chance
from tracker.gurps.sheet.scores import mode_damage, mode_level
from tracker.gurps.sheet.weapons import Mode, Weapon
from tracker.gurps.turn.postures import change_posture
from tracker.gurps.turn.ready import ready

TOO_CLOSE = 3
"""Yards within which an empty bow or gun is given up for a melee weapon."""


def is_usable(weapon: Weapon, mode: Mode) -> bool:
    """The tactics know plain blows and shots. They throw nothing, and leave areas and special attacks alone."""
    ranged = mode.ranged
    if ranged and (ranged.propulsion == "thrown" or ranged.radius or ranged.cone):
        return False
    return "special" not in weapon.tags and mode.damage.kind not in ("", "aff") and "ex" not in mode.damage.flags


def ready_modes(fight: Fight, who: Id, target: Id) -> list[tuple[str, Weapon, Mode]]:
    """Best first, by a rough average injury to the target's torso."""
    fighter, foe = fight[who], fight[target].sheet
    dr = sum(armor.dr for armor in foe.armor if armor.protects(foe.body.torso))

    def worth(weapon: Weapon, mode: Mode) -> float:
        damage = mode_damage(fighter.sheet, mode)
        through = (damage.dice.lowest + damage.dice.highest) / 2 - divided(dr, damage.divisor)
        injury = max(through, 2 ** min(0, through - 1)) * float(usual_wounding(damage.kind))
        return success_chance(mode_level(fighter.sheet, mode)) * injury * (0.5 if weapon.limb or weapon.db else 1)

    modes = [
        (name, weapon, mode)
        for name, (weapon, mode) in modes_of(fight, who).items()
        if is_usable(weapon, mode) and is_ready(fighter, weapon) and shots_left(fighter, weapon, mode) != 0
    ]
    return sorted(modes, key=lambda entry: -worth(*entry[1:]))


async def rearm(fight: Fight, who: Id, yards: float | None) -> bool:
    """Spend the turn recovering, reloading, drawing or picking up a weapon, if none is fit for use."""
    fighter = fight[who]
    arms = [
        weapon
        for weapon in fighter.sheet.weapons
        if not (weapon.limb or weapon.db or weapon.stowed or state_of(fighter, weapon).broken)
        and any(is_usable(weapon, mode) for mode in weapon.modes)
    ]
    held = [weapon for weapon in held_weapons(fighter) if weapon in arms]
    if any(is_ready(fighter, each) and shots_left(fighter, each, mode) != 0 for each in held for mode in each.modes):
        return False
    is_pressed = yards is not None and yards <= TOO_CLOSE

    def reluctance(weapon: Weapon) -> tuple[bool, bool, bool]:
        return (
            is_pressed and all(mode.ranged for mode in weapon.modes),
            weapon not in held,
            state_of(fighter, weapon).dropped,
        )

    for weapon in sorted(arms, key=reluctance):
        if await if_allowed(fight, _take_up(fight, who, weapon)):
            return True
    return False


async def _take_up(fight: Fight, who: Id, weapon: Weapon) -> None:
    if state_of(fight[who], weapon).dropped and fight[who].status.posture == "standing":
        await change_posture.run(fight, who, "kneeling")
    await ready.run(fight, who, weapon.name)
