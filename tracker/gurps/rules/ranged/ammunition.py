"""Counting shots, kinds of ammunition, and reloading (B373, B382, B410)."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Option, Refusal
from tracker.engine.stages import Usual
from tracker.engine.views import Offer
from tracker.gurps.core.arms import change_weapon, gear_of, held_weapons, is_ready, shots_left, state_of, weapon_named
from tracker.gurps.core.attack.landing import DAMAGE, DamagePhase
from tracker.gurps.core.attack.plan import ATTACK_MADE, ATTACK_NOTES, ATTACK_REFUSALS, Attack, Strike
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.success import Check, success_roll, target_for
from tracker.gurps.core.turn.maneuvers import Declared, take_maneuver
from tracker.gurps.core.vitals import strength
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.ids import RefusalId
from tracker.gurps.model.sheet.character import Gear
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import mode_damage
from tracker.gurps.model.sheet.weapons import Ammunition, Mode, Ranged, Weapon
from tracker.gurps.model.status import Fighter
from tracker.gurps.rules.checks.extra_effort import boosted
from tracker.gurps.rules.maneuvers.bar import MANEUVER_OFFER
from tracker.gurps.rules.maneuvers.ready import RELOAD, GearName, gear_named
from tracker.gurps.rules.ranged.rapid_fire import shots_fired

_RATED_ST = re.compile(r"rated st (\d{1,3})")


class Supply(Effect, frozen=True, tag="supply"):
    """What has become of one weapon's ammunition."""

    weapon: str
    loaded: str = ""
    """The kind in use; empty for the sheet's first."""
    used: dict[str, int] = {}
    """Spare shots taken, by kind."""


def _supply(fighter: Fighter, weapon: Weapon) -> Supply:
    return next((each for each in fighter.status.all(Supply) if each.weapon == weapon.name), Supply(weapon.name))


def _store(fight: Fight, who: Id, weapon: Weapon, supply: Supply) -> None:
    fight.end_effect(who, _supply(fight[who], weapon))
    fight.add_effect(who, supply)


def loaded_kind(fighter: Fighter, weapon: Weapon) -> Ammunition | None:
    if not weapon.ammunition:
        return None
    name = _supply(fighter, weapon).loaded
    return next((kind for kind in weapon.ammunition if kind.name == name), weapon.ammunition[0])


def spare(fighter: Fighter, weapon: Weapon, kind: Ammunition | None) -> int | None:
    """None where it is not counted."""
    if kind is None or kind.count is None:
        return None
    return max(0, kind.count - _supply(fighter, weapon).used.get(kind.name, 0))


def shots_in(fighter: Fighter, item: Gear) -> tuple[int, int] | None:
    """For gear that is a weapon's spare shots: how many are left, and how many it holds."""
    for weapon in fighter.sheet.weapons:
        for kind in weapon.ammunition:
            if kind.name == item.name and kind.count:
                return spare(fighter, weapon, kind) or 0, kind.count
    return None


def pieces_left(fighter: Fighter, item: Gear) -> int:
    """Its count, less the magazines or arrows that reloading has emptied."""
    left, of = shots_in(fighter, item) or (1, 1)
    return min(item.quantity, -(-item.quantity * left // of))


def _take_spares(fight: Fight, who: Id, weapon: Weapon, count: int) -> None:
    if kind := loaded_kind(fight[who], weapon):
        supply = _supply(fight[who], weapon)
        used = {**supply.used, kind.name: supply.used.get(kind.name, 0) + count}
        _store(fight, who, weapon, supply.__replace__(used=used))


def top_up(fight: Fight, who: Id, weapon: Weapon, count: int) -> None:
    """Bring the spares of the kind in use up to a count."""
    if (kind := loaded_kind(fight[who], weapon)) and kind.count is not None:
        supply = _supply(fight[who], weapon)
        _store(fight, who, weapon, supply.__replace__(used={**supply.used, kind.name: min(0, kind.count - count)}))


def spend_shots(fight: Fight, who: Id, weapon: Weapon, mode: Mode, count: int) -> None:
    """A negative count gives them back. Firing ends a reload that was under way."""
    if (left := shots_left(fight[who], weapon, mode)) is not None:
        fired = max(0, state_of(fight[who], weapon).fired + min(count, left))
        change_weapon(fight, who, weapon, lambda state: state.__replace__(fired=fired, progress=0))


def _stock(fighter: Fighter, weapon: Weapon) -> str:
    kind = loaded_kind(fighter, weapon)
    count = spare(fighter, weapon, kind)
    return "" if kind is None else f" ({kind.name}" + (")" if count is None else f", {count} spare)")


@ATTACK_REFUSALS.hook("ranged", phase=Phase.EARLY)
def _not_loaded(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    if shots_left(fight[attack.who], attack.weapon, attack.mode) == 0:
        yield Refusal(f"{fight[attack.who].name}'s {attack.weapon.name} is not loaded.", "B373", RefusalId.UNLOADED)


@ATTACK_NOTES.hook("ranged")
def _notes(fight: Fight, attack: Attack) -> Iterator[str]:
    fighter, ranged = fight[attack.who], attack.mode.ranged
    left = shots_left(fighter, attack.weapon, attack.mode)
    if ranged and left is not None and (ranged.shots > 1 or attack.weapon.ammunition):
        yield f"Loaded: {left} of {ranged.shots}{_stock(fighter, attack.weapon)}."


@ATTACK_MADE.hook("ranged")
async def _fire(fight: Fight, attack: Attack) -> None:
    spend_shots(fight, attack.who, attack.weapon, attack.mode, shots_fired(fight, attack))
    left, ranged = shots_left(fight[attack.who], attack.weapon, attack.mode), attack.mode.ranged
    if ranged and left is not None and ranged.shots > 1:
        fight.log_gm(f"{attack.weapon.name}: {shots_fired(fight, attack)} fired, {left} left.", "B373")


@DAMAGE.hook("ranged", phase=DamagePhase.KIND)
def _damage_by_kind(fight: Fight, strike: Strike, damage: Damage) -> Damage:
    attack = strike.attack
    kind = None if attack.is_melee else loaded_kind(fight[attack.who], attack.weapon)
    if kind is None or kind.damage is None:
        return damage
    return mode_damage(fight[attack.who].sheet, attack.mode.__replace__(damage=kind.damage))


def _loadable(weapon: Weapon) -> tuple[Mode, Ranged] | None:
    return next(((mode, mode.ranged) for mode in weapon.modes if mode.ranged and mode.ranged.shots), None)


async def _reload_time(fight: Fight, who: Id, weapon: Weapon, mode: Mode, ranged: Ranged) -> int:
    """A crossbow rated above its user's ST is slow to cock; the bolt takes 2 seconds more (B410)."""
    rated = next((int(found[1]) for tag in weapon.tags if (found := _RATED_ST.fullmatch(tag))), 0)
    if not rated or mode.skill.lower() != "crossbow":
        return max(1, ranged.reload)
    short = rated - int(boosted(fight, who, "strength", strength(fight, who))) - fight.features(who).bonus("lifting ST")
    if short > 2 and not state_of(fight[who], weapon).progress:
        has_lever = any("goat" in gear.name.lower() for gear in fight[who].sheet.gear)
        if short > 4 or not has_lever:
            needs = "a winch" if short > 4 else "a goat's foot"
            await fight.refuse(f"{fight[who].name} needs {needs} to cock the ST {rated} {weapon.name}.", "B410")
    return 2 + (2 if short <= 0 else 6 if short <= 2 else 20)


async def _fast_draws(fight: Fight, who: Id, ranged: Ranged) -> bool:
    """Fast-Draw saves a second of each reload (B194)."""
    skill = fight[who].sheet.skill(f"Fast-Draw ({'Arrow' if ranged.propulsion == 'muscle' else 'Ammo'})")
    if skill is None:
        return False
    target = partial(target_for, fight, Check(who, "fast-draw", "DX", skill.name), Modifier(skill.name, skill.level))
    roll = await success_roll(fight, who, "fast-draw", target, f"{fight[who].name} tries to load faster", "B194")
    return roll is not None and roll.succeeded


@RELOAD.hook(phase=Phase.LATE)
async def _reload(fight: Fight, loading: tuple[Id, Weapon], usual: Usual[tuple[Id, Weapon], None]) -> None:
    who, weapon = loading
    if found := _loadable(weapon):
        await _load_for_a_second(fight, who, weapon, *found)
    else:
        await usual(loading)


async def load_for_a_second(fight: Fight, who: Id, weapon: Weapon) -> None:
    await RELOAD(fight, (who, weapon), _nothing_to_load)


def _switch_to_next_kind(fight: Fight, who: Id, weapon: Weapon, mode: Mode) -> None:
    """An empty weapon whose kind has run out takes the next kind."""
    fighter = fight[who]
    if spare(fighter, weapon, loaded_kind(fighter, weapon)) == 0 and not shots_left(fighter, weapon, mode):
        other = next((kind for kind in weapon.ammunition if spare(fighter, weapon, kind) != 0), None)
        if other:
            _store(fight, who, weapon, _supply(fighter, weapon).__replace__(loaded=other.name))


async def _load_for_a_second(fight: Fight, who: Id, weapon: Weapon, mode: Mode, ranged: Ranged) -> None:
    _switch_to_next_kind(fight, who, weapon, mode)
    name, begun = fight[who].name, state_of(fight[who], weapon).progress
    kind = loaded_kind(fight[who], weapon)
    if kind and spare(fight[who], weapon, kind) == 0 and not begun:
        await fight.refuse(f"{name} has no {kind.name} left for the {weapon.name}.", "B373")
    seconds = await _reload_time(fight, who, weapon, mode, ranged)
    progress = begun + 1 + (not begun and seconds > 1 and await _fast_draws(fight, who, ranged))
    if progress < seconds:
        change_weapon(fight, who, weapon, lambda state: state.__replace__(progress=progress))
        fight.log_public(fight[who], f" reloads the {weapon.name}: {progress} of {seconds} seconds.", page="B382")
        return
    room, in_stock = min(ranged.shots, state_of(fight[who], weapon).fired), spare(fight[who], weapon, kind)
    count = min(1 if ranged.one_by_one else room, in_stock or room)
    _take_spares(fight, who, weapon, count if in_stock != 0 else 0)
    change_weapon(fight, who, weapon, lambda state: state.__replace__(progress=0, fired=room - count))
    done = f"'s {weapon.name} is loaded." if count == room else f" loads the {weapon.name}."
    fight.log_public(fight[who], done, page="B382")
    if ranged.shots > 1 or kind:
        fight.log_gm(f"Loaded: {ranged.shots - room + count} of {ranged.shots}{_stock(fight[who], weapon)}.", "B373")


def _kinds(fight: Fight, before: Arguments) -> list[Option]:
    weapon = weapon_named(fight[before["who"]], before["weapon"]) if "weapon" in before else None
    return [Option(kind.name, kind.name, str(kind.damage or "")) for kind in weapon.ammunition] if weapon else []


def _anyone_has_a_choice(fight: Fight) -> bool:
    return any(len(weapon.ammunition) > 1 for each in fight.encounter.present() for weapon in each.sheet.weapons)


@command(
    "Load other ammunition",
    "{who} loads {weapon} with {ammunition}",
    turn_action=True,
    menu="Turn/Gear",
    offered=_anyone_has_a_choice,
)
async def load(fight: Fight, who: Who, weapon: GearName, ammunition: Annotated[str, one_of(_kinds)]) -> None:
    """Reload with a kind of shot. What was in the weapon goes back among the spares."""
    item = gear_named(fight, who, weapon)
    found, now = _loadable(item), loaded_kind(fight[who], item)
    kind = next((kind for kind in item.ammunition if kind.name == ammunition), None)
    if found is None or kind is None:
        raise BadInput(f"The {item.name} cannot be loaded with {ammunition}.")
    if kind == now and not state_of(fight[who], item).fired:
        raise BadInput(f"The {item.name} is full of {ammunition} already.")
    if spare(fight[who], item, kind) == 0:
        raise BadInput(f"{fight[who].name} has no {ammunition} left.")
    if not is_ready(fight[who], item):
        await fight.refuse(f"{fight[who].name}'s {item.name} is not ready.", "B382")
    if not await take_maneuver(fight, who, "ready"):
        return
    if kind != now:
        inside = shots_left(fight[who], item, found[0]) or 0
        _take_spares(fight, who, item, -inside)
        spend_shots(fight, who, item, found[0], inside)
        _store(fight, who, item, _supply(fight[who], item).__replace__(loaded=kind.name))
    await load_for_a_second(fight, who, item)


async def _nothing_to_load(fight: Fight, loading: tuple[Id, Weapon]) -> None:
    raise BadInput(f"The {loading[1].name} takes no ammunition.")


def _anyone_has_shot(fight: Fight) -> bool:
    return any(
        each.status.one(Supply) or any(state.fired for state in each.status.arms) for each in fight.encounter.present()
    )


@command("Restock ammunition", "restock {who}", menu="Combatant/Gear", offered=_anyone_has_shot)
async def restock(fight: Fight, who: Who) -> None:
    """Fill every weapon, and give back the spares that the sheet lists."""
    fight.end_effect(who, Supply)
    for weapon in gear_of(fight[who]):
        if state_of(fight[who], weapon).fired:
            change_weapon(fight, who, weapon, lambda state: state.__replace__(fired=0, progress=0))
    fight.log_gm(f"{fight[who].name} has full ammunition again.")


@MANEUVER_OFFER.hook()
def _offer_kinds(fight: Fight, declared: Declared, offer: Offer) -> Offer:
    if declared.maneuver.name != "ready":
        return offer
    fighter = fight[declared.who]
    kinds = [
        Offer(f"Load {weapon.name} with {kind.name}", load(declared.who, weapon.name, kind.name))
        for weapon in held_weapons(fighter)
        for kind in weapon.ammunition
        if kind != loaded_kind(fighter, weapon) and spare(fighter, weapon, kind) != 0
    ]
    return offer.__replace__(more=(*offer.more[:1], *kinds, *offer.more[1:])) if kinds else offer
