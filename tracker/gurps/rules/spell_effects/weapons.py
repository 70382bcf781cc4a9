"""A weapon that burns, freezes or crackles for a while, and one that a spell breaks."""

from tracker.engine.hooks import Phase
from tracker.gurps.catalogue.bestowing import BESTOWED, WITHDRAWN, Bestowal
from tracker.gurps.core.arms import gear_of, held_weapons
from tracker.gurps.core.attack.landing import BLOW
from tracker.gurps.core.attack.plan import Strike
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow
from tracker.gurps.model.features import HarmGear, WeaponDamage
from tracker.gurps.model.riders import Riders
from tracker.gurps.model.sheet.damage import parse_damage
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.rules.melee.disarming import damage_weapon
from tracker.gurps.rules.spell_effects.particulars import Particular, particulars, pick_one, take_particulars


@BESTOWED.hook(WeaponDamage)
async def _pick_the_weapon(fight: Fight, given: Bestowal) -> None:
    """One that is in hand, if any suits; a shield only for lack of anything else."""
    who, row, added = given.subject, given.source.row, given.feature
    if type(added) is not WeaponDamage:
        return

    def suitable(weapons: list[Weapon]) -> list[str]:
        return [each.name for each in weapons if any(bool(m.ranged) == (added.to == "ranged") for m in each.modes)]

    take_particulars(fight, given)
    names = suitable([each for each in held_weapons(fight[who]) if not each.db]) or suitable(gear_of(fight[who]))
    if name := await pick_one(fight, given, f"{added.to} weapon", names):
        fight.add_effect(who, Particular(row.name, name))
        fight.log_gm(f"{row.name} is on {fight[who].name}'s {name}.", row.page, "plain")


@WITHDRAWN.hook(WeaponDamage)
async def _goes_out(fight: Fight, given: Bestowal) -> None:
    if type(given.feature) is WeaponDamage:
        take_particulars(fight, given)


@BLOW.hook(WeaponDamage, phase=Phase.LATE)
def _adds_a_follow_up(fight: Fight, strike: Strike, blow: Blow) -> Blow:
    attack = strike.attack
    for added, source in fight.features(attack.who).all(WeaponDamage):
        is_that_weapon = any(
            each.what == attack.weapon.name for each in particulars(fight, attack.who, source.row.name)
        )
        if is_that_weapon and attack.is_melee == (added.to == "melee"):
            damage = parse_damage(added.damage).__replace__(riders=Riders(element=added.element))
            blow = blow.__replace__(follow_ups=(*blow.follow_ups, damage))
    return blow


@BESTOWED.hook(HarmGear)
async def _harm_gear(fight: Fight, given: Bestowal) -> None:
    if type(harm := given.feature) is not HarmGear:
        return
    held, damage, level = held_weapons(fight[given.subject]), parse_damage(harm.damage), given.source.level
    dice = damage.dice.__replace__(count=damage.dice.count * level, adds=damage.dice.adds * level)
    name = await pick_one(fight, given, "weapon or shield", [each.name for each in held])
    if weapon := next((each for each in held if each.name == name), None):
        await damage_weapon(fight, given.by, given.subject, weapon, damage.__replace__(dice=dice))
