"""All the abilities of a sheet."""

from tracker.gurps.model.abilities.ability import Ability
from tracker.gurps.model.abilities.attacks import attack_abilities
from tracker.gurps.model.abilities.items import item_abilities
from tracker.gurps.model.abilities.spells import spell_ability
from tracker.gurps.model.abilities.techniques import technique_ability
from tracker.gurps.model.abilities.traits import trait_ability
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.techniques import techniques_of


def abilities_of(sheet: Sheet) -> list[Ability]:
    return [
        *(trait_ability(sheet, trait) for trait in sheet.traits),
        *map(spell_ability, sheet.spells),
        *attack_abilities(sheet),
        *item_abilities(sheet),
        *(technique_ability(sheet, each) for each in techniques_of(sheet)),
    ]
