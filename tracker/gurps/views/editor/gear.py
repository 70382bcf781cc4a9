"""Equipment, and what each piece does when it is used."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Literal

from tracker.engine.editing.cells import Cell, Pick, Request, Result, Row, Section, library_link
from tracker.engine.editing.fields import Extras, adding_link, field, fields, new_row, remover
from tracker.engine.editing.places import Place
from tracker.engine.roster import checked_name
from tracker.gurps.model.abilities.items import item_ability
from tracker.gurps.model.features import Action, CatalogueRow, Heal
from tracker.gurps.model.item_names import item_row
from tracker.gurps.model.sheet.character import Gear, Sheet
from tracker.gurps.model.sheet.spare_shots import capacity
from tracker.gurps.model.sheet.weapons import Ammunition, Weapon
from tracker.gurps.views.editor.names import OWN_PAGE

_DRAUGHTS: tuple[tuple[str, Literal["HP", "FP"]], ...] = (("1d", "HP"), ("2d", "HP"), ("1d", "FP"), ("2d", "FP"))


def _loading(sheet: Sheet, item: Gear, weapon: Weapon | None, shots_each: int = 0) -> Sheet:
    """The sheet on which an item is the spare shots of this weapon, and of no other. They share their name."""

    def supplied(each: Weapon) -> Weapon:
        others = tuple(kind for kind in each.ammunition if kind.name != item.name)
        spares = (Ammunition(item.name, item.quantity * shots_each),) if each is weapon else ()
        return each if (*others, *spares) == each.ammunition else each.__replace__(ammunition=(*others, *spares))

    return sheet.__replace__(weapons=tuple(map(supplied, sheet.weapons)))


def _uses(entry: Place) -> Iterator[Pick]:
    item: Gear = entry.value

    def use(row: CatalogueRow | None = None, weapon: Weapon | None = None, shots_each: int = 0) -> Result:
        return _loading(entry.changed(own=row), item, weapon, shots_each)

    yield Pick("As the catalogue has it" if item_row(item.name) else "Nothing", use)
    for weapon in filter(capacity, entry.root.weapons):
        spare = next((kind.count for kind in weapon.ammunition if kind.name == item.name), None)
        is_load = spare == item.quantity * capacity(weapon)
        yield Pick(f"Reloads {weapon.name}", partial(use, None, weapon, capacity(weapon)), is_load)
        if capacity(weapon) > 1:
            yield Pick(f"One shot for {weapon.name}", partial(use, None, weapon, 1), spare is not None and not is_load)
    for amount, pool in _DRAUGHTS:
        features = (Action(on="anyone", maneuver="ready", yards=1, then=(Heal(amount, pool),)),)
        row = CatalogueRow(item.name, OWN_PAGE, features, tone="good")
        yield Pick(f"Restores {amount} {pool}", partial(use, row), bool(item.own and item.own.features == features))
    yield Pick("Something of my own…", lambda: Request("own rule", "item", item.name))


def _item_rows(entry: Place) -> Iterator[Row]:
    item, picks = entry.value, list(_uses(entry))
    ability = item_ability(item)

    def rename(text: str) -> Result:
        name = checked_name(text)
        return entry.changed(name=name, own=item.own and item.own.__replace__(name=name))

    chosen = next((each.label for each in picks if each.chosen), "")
    does, is_manual = ability.does if ability else "", bool(ability and ability.play == "manual" and not chosen)
    text = chosen or ("Left to the GM" if is_manual else re.sub(r"^When used[^:]*: ", "", does))
    use = Cell(entry.key_of("use"), "choice", "When used", text, "Nothing", does, 170, True, picks=lambda: picks)
    cells = [field(entry, "name", typed=rename), *fields(entry, "quantity weight")]
    extras = Extras().of(entry)
    cells += [
        use.__replace__(tone="warning" if is_manual else "plain"),
        *extras.menu(entry.key, "⋯"),
        remover(entry, item.name),
    ]
    yield Row(cells, entry.key, labelled=not entry.path[-1])
    yield from [Row(extras.cells, entry.key, indent=20)] * bool(extras.cells)


def gear_section(gear: Place) -> Section:
    rows = [row for entry in gear.entries() for row in _item_rows(entry)]
    rows += new_row(gear, lambda text: gear.added(Gear(checked_name(text))), "Such as Rope", "item", 170)
    return Section(gear.key, "Gear", rows, [library_link(gear.key, "item"), adding_link(gear, "+ New")])
