"""Which weapon a fighter would rather use, and getting it into shape."""

from collections.abc import Iterator

from tracker.engine.attempts import if_allowed
from tracker.engine.encounter import Id
from tracker.engine.memo import per_object
from tracker.gurps.analysis.tactics.moves import take_up
from tracker.gurps.analysis.worth.arsenal import plain_ways
from tracker.gurps.analysis.worth.ways import Way, is_plain
from tracker.gurps.core.arms import hands_on, held_weapons, is_ready, shots_left, state_of
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.model.status import Fighter, worn_armor
from tracker.gurps.rules.special_attacks.costs import why_not_now

TOO_CLOSE = 3
"""Yards within which an empty bow or gun is given up for a melee weapon."""


@per_object
def _arms(sheet: Sheet) -> list[Weapon]:
    """The gear that the tactics would take in hand."""
    return [
        weapon
        for weapon in sheet.weapons
        if not (weapon.limb or weapon.db or weapon.stowed) and any(is_plain(weapon, mode) for mode in weapon.modes)
    ]


def ready_modes(fight: Fight, who: Id, target: Id) -> Iterator[Way]:
    """The sheet's own weapons that are ready and loaded, best first against this target."""
    fighter = fight[who]
    return (
        way
        for way in plain_ways(fighter.sheet, _torso_dr(fight[target]))
        if is_ready(fighter, way.weapon) and shots_left(fighter, way.weapon, way.mode) != 0
        if not why_not_now(fight, who, way.weapon, way.mode)
    )


def _torso_dr(fighter: Fighter) -> int:
    torso, dr = fighter.sheet.body.torso, 0
    for armor in worn_armor(fighter):
        if armor.protects(torso):
            dr += armor.dr
    return dr


def to_reload(fighter: Fighter) -> Weapon | None:
    """A weapon in hand that is being loaded, or is empty and as quick to load as another is to draw and aim."""
    for weapon in held_weapons(fighter) if fighter.status.arms else ():
        for mode in weapon.modes:
            is_quick = mode.ranged and mode.ranged.reload <= 2 and len(hands_on(fighter)) == 1
            if shots_left(fighter, weapon, mode) == 0 and (is_quick or state_of(fighter, weapon).progress):
                return weapon
    return None


def is_armed(fighter: Fighter) -> bool:
    for weapon in _arms(fighter.sheet):
        for mode in weapon.modes if is_ready(fighter, weapon) else ():
            if shots_left(fighter, weapon, mode) != 0:
                return True
    return False


async def rearm(fight: Fight, who: Id, yards: float | None) -> bool:
    """Spend the turn recovering, reloading, drawing or picking up a weapon."""
    fighter = fight[who]
    arms = [weapon for weapon in _arms(fighter.sheet) if not state_of(fighter, weapon).broken]
    held = hands_on(fighter)
    is_pressed = yards is not None and yards <= TOO_CLOSE

    def reluctance(weapon: Weapon) -> tuple[bool, bool, bool]:
        return (
            is_pressed and all(mode.ranged for mode in weapon.modes),
            weapon.name not in held,
            state_of(fighter, weapon).dropped,
        )

    for weapon in sorted(arms, key=reluctance):
        if await if_allowed(fight, take_up.run(fight, who, weapon.name)):
            return True
    return False
