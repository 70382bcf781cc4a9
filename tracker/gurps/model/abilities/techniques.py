"""How a technique plays."""

from tracker.engine.modifiers import signed
from tracker.gurps.model.abilities.ability import NO_BEARING, Ability
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.techniques import Technique
from tracker.gurps.model.wording import words


def technique_ability(sheet: Sheet, technique: Technique) -> Ability:
    name, row = technique.listed.name, technique.row
    if row is None:
        if weapon := next(
            (each for each in sheet.weapons if _uses(each.name, name, [m.skill for m in each.modes])), None
        ):
            return Ability(name, "technique", f"It is the level of {weapon.name}.", "automatic")
        return Ability(name, "technique", "It can be rolled, but what it does is left to the GM.", "manual")
    clauses = [words()["techniques"][key] for key in (row.way, *row.improves, row.needs, row.then) if key]
    figures = {"the foe's Parry": row.foe_parry, "other defenses": row.foe_defense, "own defenses": row.own_defense}
    clauses += [f"{signed(value)} to {what}" for what, value in figures.items() if value]
    clauses += ["it strikes to any side"] * row.any_arc + ["a miss may cost the retreat"] * row.stumbles
    clauses += [] if row.falls_at is None else [f"DX{signed(row.falls_at)} or fall if it does not land"]
    if not clauses:
        return Ability(name, "technique", NO_BEARING, "none")
    return Ability(name, "technique", f"It {'; '.join(clauses)}.", "automatic")


def _uses(weapon: str, technique: str, skills: list[str]) -> bool:
    return technique.lower() in (weapon.lower(), *map(str.lower, skills))
