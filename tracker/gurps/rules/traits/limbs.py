"""Missing and clumsy limbs, and claws and teeth that are granted for a time (B42, B91, B123, B145)."""

from collections.abc import Iterator
from functools import lru_cache

from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier
from tracker.engine.stages import Usual
from tracker.gurps.core.attack.plan import ATTACK_MODIFIERS, WEAPONS, Attack
from tracker.gurps.core.defense.options import DEFENSE_MODIFIERS, DEFENSES, Defense, Threat
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.feature_set import FeatureSet
from tracker.gurps.model.ids import ProcedureId
from tracker.gurps.model.sheet.scores import body_weapon, mode_damage
from tracker.gurps.model.sheet.weapons import Mode, Weapon
from tracker.gurps.rules.maneuvers.ready import READY

_LACKING: tuple[ProcedureId, ...] = ("no fingers", "no limbs", "no legs", "cannot kick")
_NATURAL: tuple[ProcedureId, ...] = (
    *("blunt claws", "sharp claws", "talons", "long talons", "hooves", "sharp teeth", "sharp beak", "fangs"),
)  # fmt: skip


@WEAPONS.hook(_LACKING, phase=Phase.LAST)
def _without_lacking_limbs(fight: Fight, who: Id, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    features = fight.features(who)
    return _usable(weapons, features, fight[who].sheet.weapons) if features.has(*_LACKING) else weapons


@lru_cache(maxsize=256)
def _usable(weapons: tuple[Weapon, ...], features: FeatureSet, listed: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """What a sheet lists under a name of its own stays. A constrictor with no arms grapples with its body."""
    kept = []
    for weapon in weapons:
        is_stock = weapon not in listed or weapon.name in ("Punch", "Kick")
        if is_stock and weapon.limb == "foot" and features.has("no legs", "cannot kick"):
            continue
        if is_stock and weapon.limb == "hand" and features.has("no limbs"):
            if "grapple" in weapon.tags and features.has("constriction"):
                kept.append(weapon.__replace__(limb="body"))
            elif weapon in listed:
                kept.append(weapon)
        elif not features.has("no fingers") or {"grab", "arm lock", "choke hold"}.isdisjoint(weapon.tags):
            kept.append(weapon)
    return tuple(kept)


@DEFENSES.hook("no limbs")
def _no_hand_parries(fight: Fight, threat: Threat, defenses: list[Defense]) -> list[Defense]:
    is_limbless = fight.features(threat.strike.attack.target).has("no limbs")
    return [each for each in defenses if not each.hand] if is_limbless else defenses


@READY.hook("no fingers", phase=Phase.FIRST)
async def _cannot_wield(fight: Fight, readying: tuple[Id, Weapon], usual: Usual[tuple[Id, Weapon], None]) -> None:
    who, weapon = readying
    if fight.features(who).has("no fingers"):
        await fight.refuse(f"{fight[who].name} has no fingers to hold the {weapon.name} with.", "B145")
    await usual(readying)


@ATTACK_MODIFIERS.hook("bad grip", "melee")
def _bad_grip_to_hit(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if not attack.weapon.limb:
        yield Modifier("Bad Grip", -2 * min(3, fight.features(attack.who).level("bad grip")), "B123")


@DEFENSE_MODIFIERS.hook("bad grip", "parry")
def _bad_grip_to_parry(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    if defense.weapon and not defense.weapon.limb:
        yield Modifier("Bad Grip", -min(3, fight.features(defense.who).level("bad grip")), "B123")


@WEAPONS.hook(_NATURAL)
def _with_granted_claws(fight: Fight, who: Id, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """The sheet's own claws and teeth are in its attacks already."""
    sheet, features = fight[who].sheet, fight.features(who)
    if features is sheet.features:
        return weapons

    def sharpened(mode: Mode, limb: str) -> Iterator[Mode]:
        (had, old), (kinds, new) = body_weapon(sheet.features, limb), body_weapon(features, limb)
        if (had, old) == (kinds, new) or not mode.damage.strength or mode.damage.kind != had[0]:
            yield mode
            return
        dice = mode.damage.dice.plus((new - old) * mode_damage(sheet, mode).dice.count)
        for kind, usage in zip(kinds, (mode.usage, "stab"), strict=False):
            yield mode.__replace__(usage=usage, damage=mode.damage.__replace__(kind=kind, dice=dice))

    return tuple(
        weapon.__replace__(modes=tuple(new for mode in weapon.modes for new in sharpened(mode, weapon.limb)))
        if weapon.limb in ("hand", "foot", "mouth")
        else weapon
        for weapon in weapons
    )
