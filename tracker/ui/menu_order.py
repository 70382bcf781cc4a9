"""Where a command stands in the menus, by resources/window/menus.toml."""

from collections.abc import Iterable
from functools import cache

from tracker.engine.commands import AnyDeclaration
from tracker.resources import table

COMBATANT_MENU = "Combatant"
RARE = "Rare"
"""In no menu: Ctrl+K finds what is here by name."""


@cache
def _homes() -> dict[str, str]:
    return {each: home for home, moved in table("window/menus")["homes"].items() for each in moved}


def path_of(declaration: AnyDeclaration, in_context: bool = False) -> str:
    """A combatant's context menu keeps those of its commands whose subject the menu bar has elsewhere."""
    homes, declared = _homes(), declaration.menu
    path = homes.get(f"{declared}: {declaration.label}") or homes.get(declared, declared)
    if in_context and declared.startswith(COMBATANT_MENU) and "/" in path:
        moved = f"{COMBATANT_MENU}/{path.partition('/')[2]}"
        return declared if moved != path and "/" in declared and moved.startswith(f"{declared}/") else moved
    return path


def grouped(path: str, labels: Iterable[str]) -> list[list[str]]:
    """The labels in groups, none of them empty. Those without a place come last, in the order given."""
    left = dict.fromkeys(labels)
    groups = [[label for label in group if label in left] for group in table("window/menus")["groups"].get(path, ())]
    placed = {label for group in groups for label in group}
    return list(filter(None, [*groups, [label for label in left if label not in placed]]))
