"""The GM's say on what is in hand, loaded and in force. None of it costs the fighter any time."""

from typing import Annotated, Literal

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.parameters import Arguments, Count, Who, one_of
from tracker.engine.questions import Option
from tracker.engine.timers import EFFECT_STRUCK_OUT, Lapse
from tracker.gurps.core.arms import Parted, change_weapon, state_of
from tracker.gurps.core.conditions import lift
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.effects import Condition
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.weapons import Hand, Weapon
from tracker.gurps.model.status import Fighter

Spot = Literal["main hand", "off hand", "both hands", "sheathed", "stowed"]
SPOTS: dict[Spot, Hand] = {"main hand": "main", "off hand": "off", "both hands": "both", "sheathed": "", "stowed": ""}


def _weapons(fight: Fight, before: Arguments) -> list[Option]:
    weapons = fight[before["who"]].sheet.weapons if "who" in before else ()
    return [Option(weapon.name, weapon.name) for weapon in weapons]


WeaponName = Annotated[str, one_of(_weapons)]


def spot_of(weapon: Weapon, hand: Hand) -> Spot:
    return "stowed" if weapon.stowed and not hand else next(spot for spot in SPOTS if SPOTS[spot] == hand)


def with_weapon_at(sheet: Sheet, name: str, spot: Spot) -> Sheet:
    """Whatever was in that hand is sheathed."""
    hand = SPOTS[spot]

    def placed(weapon: Weapon) -> Weapon:
        if weapon.name == name:
            return weapon.__replace__(held=hand, stowed=spot == "stowed")
        is_in_the_way = hand and weapon.held and (weapon.held == hand or "both" in (weapon.held, hand))
        return weapon.__replace__(held="") if is_in_the_way else weapon

    return sheet.__replace__(weapons=tuple(map(placed, sheet.weapons)))


def with_loadout_of(old: Sheet, new: Sheet) -> Sheet:
    """A newer sheet, with the same things in hand if it still has any of them."""
    before = {weapon.name: weapon for weapon in old.weapons}
    if not any(before[weapon.name].held for weapon in new.weapons if weapon.name in before):
        return new
    weapons = (
        weapon.__replace__(held=was.held, stowed=was.stowed)
        if (was := before.get(weapon.name))
        else weapon.__replace__(held="")
        for weapon in new.weapons
    )
    return new.__replace__(weapons=tuple(weapons))


def sheet_as_armed(fighter: Fighter) -> Sheet:
    """The sheet, starting with what the fighter holds now."""
    weapons = (weapon.__replace__(held=state_of(fighter, weapon).hand) for weapon in fighter.sheet.weapons)
    return fighter.sheet.__replace__(weapons=tuple(weapons))


def _named(fight: Fight, who: Id, name: str) -> Weapon:
    for weapon in fight[who].sheet.weapons:
        if weapon.name == name:
            return weapon
    raise BadInput(f"{fight[who].name} has no “{name}”.")


@command("Loadout", "loadout of {who}: {weapon} in|is {spot}", menu="Combatant")
async def set_loadout(fight: Fight, who: Who, weapon: WeaponName, spot: Spot) -> None:
    """Say where a weapon is. It is whole and ready there, and later fights start so."""
    if _named(fight, who, weapon).limb:
        raise BadInput(f"{weapon} is a natural attack: it is always ready.")
    sheet = with_weapon_at(sheet_as_armed(fight[who]), weapon, spot)
    hands = {each.name: each.held for each in sheet.weapons}
    arms = tuple(
        state.__replace__(hand=hands[weapon], unready=False, dropped=False, lies=None, broken=False)
        if state.name == weapon
        else state.__replace__(hand=hands.get(state.name, state.hand))
        for state in fight[who].status.arms
    )
    fight.update(who, lambda fighter: fighter.__replace__(sheet=sheet, status=fighter.status.__replace__(arms=arms)))
    fight.end_effect(who, Parted(weapon))
    fight.log_edit(f"Edited {fight[who].name}: {weapon}, {spot}.")


@command("Set shots left", "shots of {who}: {weapon} holds {shots}")
async def set_shots(fight: Fight, who: Who, weapon: WeaponName, shots: Count) -> None:
    """Correct how many shots a weapon holds."""
    item = _named(fight, who, weapon)
    most = max((mode.ranged.shots for mode in item.modes if mode.ranged), default=0)
    if shots > most:
        raise BadInput(f"The {weapon} holds at most {most}.")
    change_weapon(fight, who, item, lambda state: state.__replace__(fired=most - shots, progress=0))
    fight.log_edit(f"Edited {fight[who].name}: the {weapon} holds {shots}.")


@command("Strike out an effect", "strike out effect {number} of {who}")
async def strike_out_effect(fight: Fight, number: Count, who: Who) -> None:
    """End one of a fighter's effects, counted from 1."""
    effects = fight[who].status.effects
    if not 0 < number <= len(effects):
        raise BadInput(f"{fight[who].name} has no effect number {number}.")
    effect = effects[number - 1]
    if isinstance(effect, Condition):
        await lift(fight, who, effect.name)
        return
    badge = effect.badge(fight.encounter)
    await EFFECT_STRUCK_OUT(fight, Lapse(who, effect))
    fight.end_effect(who, effect)
    fight.log_edit(f"Edited {fight[who].name}: {badge.text if badge else 'an effect'} is over.")
