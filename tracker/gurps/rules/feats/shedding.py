"""Getting rid of armor and gear in deep water (B354)."""

from typing import Annotated, NamedTuple

from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Option
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.arms import drop, gear_of, state_of, weapon_named
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.offering import while_anyone_has
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.core.vitals import ENCUMBRANCE, LOADS, encumbrance
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.model.status import worn_armor
from tracker.gurps.rules.checks.hazard_rolls import Size
from tracker.gurps.rules.feats.card import MENU, figure
from tracker.gurps.rules.feats.swimming import InWater, swallow_water
from tracker.gurps.rules.hazards.gravity import carried_weight, encumbrance_from, listed_weight

_SHARES = {"torso": 8, "leg": 3, "arm": 2}
"""Of a suit's weight, beside 1 for each other part."""


class Shed(Effect, frozen=True, tag="shed"):
    """It is not worn or carried until the GM takes this away."""

    name: str
    pounds: float
    armor: Armor | None = None

    def armor_taken_off(self) -> Armor | None:
        return self.armor

    def badge(self, encounter: AnyEncounter) -> Badge:
        return Badge(f"Shed {self.name}", tip=f"{figure(self.pounds)} lb off the load (B354)", public=True)


class Burden(NamedTuple):
    pounds: float
    is_awkward: bool = False
    armor: Armor | None = None
    weapon: Weapon | None = None


def _bulk(sheet: Sheet, layer: Armor) -> int:
    return max(1, layer.dr) * sum(_SHARES.get(each.kind, 1) for each in sheet.body.locations if layer.protects(each))


def armor_weight(sheet: Sheet, layer: Armor) -> float:
    """Armor has no weight on a sheet, so its layers share the part of the load that nothing else accounts for."""
    all_bulk = sum(_bulk(sheet, each) for each in sheet.armor if not each.natural)
    return max(0, carried_weight(sheet) - listed_weight(sheet)) * _bulk(sheet, layer) / max(1, all_bulk)


def _burdens(fight: Fight, who: Id) -> dict[str, Burden]:
    fighter, sheet = fight[who], fight[who].sheet
    found: dict[str, Burden] = {}
    for layer in (each for each in worn_armor(fighter) if not each.natural):
        name = layer.name or f"{layer.covers[0] if layer.covers else 'body'} armor"
        is_awkward = any(map(layer.protects, (sheet.body.torso, *sheet.body.of_kind("skull"))))
        found.setdefault(name, Burden(armor_weight(sheet, layer), is_awkward, layer))
    for weapon in (each for each in gear_of(fighter) if not state_of(fighter, each).dropped):
        found.setdefault(weapon.name, Burden(weapon.weight * weapon.quantity, weapon.db > 0, weapon=weapon))
    gone = {each.name for each in fighter.status.all(Shed)}
    for gear in (each for each in sheet.gear if each.name not in gone):
        found.setdefault(gear.name, Burden(gear.weight * gear.quantity))
    return dict(sorted(found.items(), key=lambda pair: -pair[1].pounds))


def _options(fight: Fight, before: Arguments) -> list[Option]:
    burdens = _burdens(fight, before["who"]) if "who" in before else {}
    return [Option(name, name, f"{figure(each.pounds)} lb") for name, each in burdens.items()]


@command(
    "Shed armor or gear", "{who} sheds {thing} [weighing {pounds} lb]", menu=MENU, offered=while_anyone_has(InWater)
)
async def shed(fight: Fight, who: Who, thing: Annotated[str, one_of(_options)], pounds: Size = 0) -> None:
    """A swimmer rolls DX for each item, at −4 for a shield, a helmet or torso armor. A failure is a lungful."""
    name, state, burden = fight[who].name, fight[who].status.one(InWater), _burdens(fight, who).get(thing)
    if state is None or burden is None:
        raise BadInput(f"{name} {'is not in deep water' if burden else f'has no {thing}'}.")
    if not state.has_floated:
        await fight.refuse(f"{name} must make a Swimming roll first.", "B354")
    if fight.encounter.round and not await take_maneuver(fight, who, "ready"):
        return
    awkward, deed = (
        Modifier("Shield, helmet or torso armor", -4 * burden.is_awkward, "B354"),
        f"tries to shed the {thing}",
    )
    roll = await roll_against(fight, who, "shedding", ["DX"], deed, "B354", awkward, reactive=False)
    if roll and roll.succeeded:
        _let_sink(fight, who, thing, burden._replace(pounds=pounds or burden.pounds))
    elif roll:
        await swallow_water(fight, who)


def _let_sink(fight: Fight, who: Id, thing: str, burden: Burden) -> None:
    if burden.weapon:
        drop(fight, who, [burden.weapon], "B354")
    effect = Shed(thing, round(burden.pounds, 2), burden.armor)
    if not burden.armor:
        fight.end_effect(who, effect)
    fight.add_effect(who, effect)
    fight.log_public(fight[who], f" is rid of the {thing}.", page="B354", tone="good")
    fight.log_gm(f"{figure(burden.pounds)} lb lighter: {LOADS[encumbrance(fight, who)].lower()} load.", "B354")


@ENCUMBRANCE.hook(Shed)
def _encumbrance(fight: Fight, who: Id, level: int) -> int:
    """A weapon that has been fished out again weighs again."""
    fighter, pounds = fight[who], 0.0
    for each in fighter.status.all(Shed):
        weapon = None if each.armor else weapon_named(fighter, each.name)
        pounds += each.pounds * (weapon is None or state_of(fighter, weapon).dropped)
    return level + encumbrance_from(fight, who, -pounds)


@OFFERS.hook(InWater)
def _offers(fight: Fight, who: Id) -> list[Offer]:
    names = _burdens(fight, who) if fight[who].status.one(InWater) else {}
    return [Offer(shed.label, more=tuple(Offer(name, shed(who, name)) for name in names))] if names else []
