"""How a trait plays."""

from tracker.gurps.model.abilities.ability import NO_BEARING, Ability, play_of
from tracker.gurps.model.sheet.character import Sheet, Trait
from tracker.gurps.model.wording import describe


def trait_ability(sheet: Sheet, trait: Trait) -> Ability:
    sources = trait.sources()
    if not sources:
        return Ability(trait.name, "trait", "Not known to the program: all of it is left to the GM.", "manual")
    does = " ".join(describe(each.row, each.level) for each in sources).strip()
    play = play_of(feature for each in sources for feature in each.row.features)
    return Ability(trait.name, "trait", does or NO_BEARING, play)
