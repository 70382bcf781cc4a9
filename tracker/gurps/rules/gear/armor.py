"""Armor that changes hands. While it is carried it is gear, whose notes hold its figures."""

from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.load import Load, pounds_on
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.character import Gear
from tracker.gurps.model.status import Fighter, worn_armor
from tracker.gurps.rules.feats.shedding import Shed, armor_weight
from tracker.gurps.rules.gear.carrying import add_to, gear_named, take_from

_NOTES = "armor to put on: "
_AND = " & "


def suits_on(fighter: Fighter) -> dict[str, list[Armor]]:
    """The layers of each thing worn. Nameless DR on one who carries no weapon is taken for its hide."""
    suits: dict[str, list[Armor]] = {}
    is_armed = fighter.player or any(not each.limb for each in fighter.sheet.weapons)
    for layer in worn_armor(fighter):
        if not layer.natural and (layer.name or is_armed):
            suits.setdefault(layer.name or f"DR {layer.dr} armor", []).append(layer)
    return suits


def as_gear(name: str, layers: list[Armor], pounds: float) -> Gear:
    from tracker.gurps.statblock.writing import write_armor

    return Gear(
        name, 1, round(pounds, 1), _NOTES + _AND.join(write_armor(each.__replace__(name="")) for each in layers)
    )


def is_armor(gear: Gear) -> bool:
    return gear.notes.startswith(_NOTES)


def weight_of(fighter: Fighter, layers: list[Armor]) -> float:
    """By the sheet as it was imported, whose load they were part of."""
    sheet = fighter.original if fighter.original and layers[0] in fighter.original.armor else fighter.sheet
    return round(sum(armor_weight(sheet, each) for each in layers), 1)


def strip(fight: Fight, who: Id, name: str) -> Gear:
    """The sheet keeps it, so that the other pieces keep their share of the weight."""
    layers = suits_on(fight[who])[name]
    for layer in layers:
        fight.add_effect(who, Shed(name, weight_of(fight[who], [layer]), layer))
    return as_gear(name, layers, weight_of(fight[who], layers))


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


def _clash(fighter: Fighter, new: list[Armor], old: list[Armor]) -> bool:
    """A shirt and leggings may overlap at the groin, and a shirt and a coif at the neck."""
    covered = [place for place in fighter.sheet.body.locations if any(each.protects(place) for each in old)]
    main = [place for place in covered if place.kind not in ("groin", "neck")] or covered
    return any(each.protects(place) for each in new for place in main)


def put_on(fight: Fight, who: Id, name: str) -> list[str]:
    """What covered the same places comes off, and is carried. So the load stays as it was."""
    fighter, before = fight[who], pounds_on(fight[who])
    layers = _layers(fighter, take_from(fight, who, name, 1))
    gone = {old: worn for old, worn in suits_on(fighter).items() if _clash(fighter, layers, worn)}
    for old, worn in gone.items():
        pack(fight, who, as_gear(old, worn, weight_of(fighter, worn)))
    armor = (*layers, *(each for each in fighter.sheet.armor if not any(each in worn for worn in gone.values())))
    fight.update(who, lambda each: each.__replace__(sheet=each.sheet.__replace__(armor=armor)))
    if load := fight[who].status.one(Load):
        fight.set_effect(who, Load(round(load.listed + pounds_on(fight[who]) - before, 3)))
    return list(gone)
