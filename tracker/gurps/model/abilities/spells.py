"""How a spell plays."""

from tracker.gurps.model.abilities.ability import NO_BEARING, Ability, play_of
from tracker.gurps.model.picked_effects import row_of
from tracker.gurps.model.sheet.character import Spell
from tracker.gurps.model.spell_rows import SpellRow, Stopped
from tracker.gurps.model.wording import describe

UNKNOWN = "Not known to the program: it is paid for and rolled, and what it does is left to the GM."
_STOPPED: dict[Stopped, str] = {
    "melee": "a blow",
    "missile": "a missile",
    "energy": "fire, lightning or a beam",
    "area": "a blast",
    "spell": "a spell that its caster knows",
}
_DISPELS = {"one": "Contests one running spell that its caster knows.", "all": "Contests every spell in its area."}
_ATTACKS = {"missile": "A missile", "jet": "A jet", "melee": "A touch"}
_IGNORES = {"armor": " past armor", "all DR": " past all DR"}


def spell_ability(spell: Spell) -> Ability:
    row = row_of(spell)
    if row is None:
        return Ability(spell.name, "spell", UNKNOWN, "manual")
    does, play = what_it_does(row), play_of(row.features)
    return Ability(spell.name, "spell", does or NO_BEARING, "automatic" if does and play == "none" else play)


def what_it_does(row: SpellRow, level: int | None = None, damage: str = "") -> str:
    """Empty if it has no bearing on a fight. `damage` is what a casting comes to, in place of that of a level."""
    sentences = []
    if attack := row.attack:
        damage = damage or (attack.damage and attack.damage + " a level" * bool(row.energy_per_level))
        harm = damage and f" for {damage}{_IGNORES.get(attack.ignores, '')}"
        sentences.append(f"{_ATTACKS.get(row.kind, 'An attack')}{harm}.")
    if row.stops:
        sentences.append(f"A defense against {', or '.join(_STOPPED[each] for each in row.stops)}.")
    if row.shortens_rest:
        sentences.append("Rest gives 1 FP in 5 minutes at skill 15, and in 2 at skill 20.")
    return " ".join(filter(None, (*sentences, _DISPELS.get(row.dispels), describe(row, level))))
