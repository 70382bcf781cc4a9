"""Which weapon a fighter would rather use, and getting it into shape."""

from msgspec import Struct

from tracker.engine.attempts import if_allowed
from tracker.engine.encounter import Id
from tracker.engine.memo import per_object
from tracker.gurps.analysis.odds.choices import is_attack
from tracker.gurps.analysis.odds.prospects import success_chance
from tracker.gurps.core.arms import held_weapons, is_ready, mode_name, shots_left, state_of
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import divided, usual_wounding
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.scores import all_weapons, mode_damage, mode_level
from tracker.gurps.model.sheet.weapons import Mode, Weapon
from tracker.gurps.model.status import Fighter, worn_armor
from tracker.gurps.rules.maneuvers.postures import change_posture
from tracker.gurps.rules.maneuvers.ready import ready
from tracker.gurps.rules.special_attacks.costs import why_not_now

TOO_CLOSE = 3
"""Yards within which an empty bow or gun is given up for a melee weapon."""


class Way(Struct, frozen=True):
    name: str
    weapon: Weapon
    mode: Mode


def is_usable(weapon: Weapon, mode: Mode) -> bool:
    """The tactics know blows, shots and cones. They throw nothing, and leave areas and special attacks alone."""
    ranged = mode.ranged
    if ranged and (ranged.propulsion == "thrown" or ranged.radius):
        return False
    return (
        not {"special", "spell"}.intersection(weapon.tags)
        and mode.damage.kind not in ("", "aff")
        and "ex" not in mode.damage.flags
        and is_attack(mode)
    )


@per_object
def _arms(sheet: Sheet) -> list[Weapon]:
    """The gear that the tactics would take in hand."""
    return [
        weapon
        for weapon in sheet.weapons
        if not (weapon.limb or weapon.db or weapon.stowed) and any(is_usable(weapon, mode) for mode in weapon.modes)
    ]


def ready_modes(fight: Fight, who: Id, target: Id) -> list[Way]:
    """The sheet's own weapons that are ready and loaded, best first against this target."""
    fighter = fight[who]
    return [
        way
        for way in _ranked(fighter.sheet, _torso_dr(fight[target]))
        if is_ready(fighter, way.weapon) and shots_left(fighter, way.weapon, way.mode) != 0
        if not why_not_now(fight, who, way.weapon, way.mode)
    ]


def _torso_dr(fighter: Fighter) -> int:
    torso = fighter.sheet.body.torso
    return sum([armor.dr for armor in worn_armor(fighter) if armor.protects(torso)])


@per_object
def _ranked(sheet: Sheet, dr: int) -> list[Way]:
    """By a rough average injury. Fists and shields count half beside a real weapon, since they can get hurt."""

    def worth(way: Way) -> float:
        damage = mode_damage(sheet, way.mode)
        through = (damage.dice.lowest + damage.dice.highest) / 2 - divided(dr, damage.divisor)
        injury = max(through, 2 ** min(0, through - 1)) * float(usual_wounding(damage.kind))
        return success_chance(mode_level(sheet, way.mode)) * injury * (0.5 if way.weapon.limb or way.weapon.db else 1)

    ways = (Way(mode_name(weapon, mode), weapon, mode) for weapon in all_weapons(sheet) for mode in weapon.modes)
    return sorted((way for way in ways if is_usable(way.weapon, way.mode)), key=worth, reverse=True)


async def rearm(fight: Fight, who: Id, yards: float | None) -> bool:
    """Spend the turn recovering, reloading, drawing or picking up a weapon, if none is fit for use."""
    fighter = fight[who]
    for weapon in _arms(fighter.sheet):
        if is_ready(fighter, weapon) and any(shots_left(fighter, weapon, mode) != 0 for mode in weapon.modes):
            return False
    arms = [weapon for weapon in _arms(fighter.sheet) if not state_of(fighter, weapon).broken]
    held = held_weapons(fighter)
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
