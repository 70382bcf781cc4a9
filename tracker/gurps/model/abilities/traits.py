"""How a trait plays."""

from tracker.gurps.model.abilities.ability import NO_BEARING, Ability, play_of
from tracker.gurps.model.abilities.attacks import LEAST_AUTOMATIC_FIRST, attack_of_trait
from tracker.gurps.model.sheet.character import Sheet, Trait
from tracker.gurps.model.wording import describe

_UNKNOWN = "The program does not know it, so what it does is left to the GM."


def trait_ability(sheet: Sheet, trait: Trait) -> Ability:
    sources = trait.sources()
    does = " ".join(filter(None, (describe(each.row, each.level) for each in sources)))
    play = play_of(feature for each in sources for feature in each.row.features)
    if attack := attack_of_trait(sheet, trait):
        play = min(play, attack.play, key=LEAST_AUTOMATIC_FIRST.index)
        return Ability(trait.name, "trait", f"{does} {attack.does}".strip(), play)
    if trait.is_unknown:
        return Ability(trait.name, "trait", f"{does} The rest is left to the GM." if does else _UNKNOWN, "manual")
    return Ability(trait.name, "trait", does or NO_BEARING, play)
