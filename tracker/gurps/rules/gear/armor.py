"""Armor that changes hands. While it is carried it is gear, whose notes hold its figures."""

from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.gurps.core.arms import gear_of
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.load import Load, pounds_on
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.character import Gear
from tracker.gurps.model.status import Fighter, worn_armor
from tracker.gurps.rules.feats.shedding import armor_weight
from tracker.gurps.rules.gear.carrying import add_to, gear_named, take_from

_NOTES = "armor to put on: "
_AND = " & "


def suits_on(fighter: Fighter) -> dict[str, list[Armor]]:
    """The layers of each thing worn. Nameless DR on one who carries no weapon is taken for its hide."""
    suits: dict[str, list[Armor]] = {}
    for layer in worn_armor(fighter):
        if not layer.natural and (layer.name or gear_of(fighter)):
            suits.setdefault(layer.name or f"DR {layer.dr} armor", []).append(layer)
    return suits


def as_gear(name: str, layers: list[Armor], pounds: float) -> Gear:
    from tracker.gurps.statblock.writing import write_armor

    return Gear(
        name, 1, round(pounds, 1), _NOTES + _AND.join(write_armor(each.__replace__(name="")) for each in layers)
    )


def is_armor(gear: Gear) -> bool:
    return gear.notes.startswith(_NOTES)


def _set_armor(fight: Fight, who: Id, layers: list[Armor]) -> None:
    fight.update(who, lambda each: each.__replace__(sheet=each.sheet.__replace__(armor=tuple(layers))))


def weight_of(fighter: Fighter, layers: list[Armor]) -> float:
    return round(sum(armor_weight(fighter.sheet, each) for each in layers), 1)


def strip(fight: Fight, who: Id, name: str) -> Gear:
    layers = suits_on(fight[who])[name]
    gear = as_gear(name, layers, weight_of(fight[who], layers))
    _set_armor(fight, who, [each for each in fight[who].sheet.armor if each not in layers])
    return gear


def pack(fight: Fight, who: Id, gear: Gear) -> str:
    """Under a name that nothing else of theirs has, which it returns."""
    name, number = gear.name, 1
    while (like := gear_named(fight[who], name)) and like.notes != gear.notes:
        name = f"{gear.name} {(number := number + 1)}"
    add_to(fight, who, gear.__replace__(name=name))
    return name


def _layers(fighter: Fighter, gear: Gear) -> list[Armor]:
    from tracker.gurps.statblock.protection import read_protection

    texts = (each.removeprefix("DR ") for each in gear.notes.removeprefix(_NOTES).split(_AND))
    layers = [layer for text in texts for layer in read_protection(text, fighter.sheet.body)[0]]
    if any(layer.name for layer in layers):  # A place that this body lacks is read as a name.
        raise BadInput(f"The {gear.name} was not made for a body like {fighter.name}’s.")
    return [layer.__replace__(name=gear.name) for layer in layers]


def put_on(fight: Fight, who: Id, name: str) -> list[str]:
    """What covered any of the same places comes off, and is carried. So the load stays as it was."""
    fighter, before = fight[who], pounds_on(fight[who])
    layers = _layers(fighter, take_from(fight, who, name, 1))
    places = [place for place in fighter.sheet.body.locations if any(each.protects(place) for each in layers)]
    suits = suits_on(fighter).items()
    gone = {old: worn for old, worn in suits if any(each.protects(place) for each in worn for place in places)}
    for old, worn in gone.items():
        pack(fight, who, strip(fight, who, old).__replace__(weight=weight_of(fighter, worn)))
    _set_armor(fight, who, [*layers, *fight[who].sheet.armor])
    if load := fight[who].status.one(Load):
        fight.set_effect(who, Load(round(load.listed + pounds_on(fight[who]) - before, 3)))
    return list(gone)
