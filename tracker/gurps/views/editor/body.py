"""Attributes, pools of energy, and the body with its hit locations."""

from functools import partial

from tracker.engine.editing.cells import Cell, Pick, Result, Reveal, Row, Section, choice, link, note
from tracker.engine.editing.fields import Extras, adding_link, field, fields, new_row, remover, table_cell, unique_name
from tracker.engine.editing.places import Place
from tracker.engine.errors import BadInput
from tracker.gurps.model.items import pool_name
from tracker.gurps.model.sheet import scores
from tracker.gurps.model.sheet.body import Location
from tracker.gurps.model.sheet.body_plans import PLANS
from tracker.gurps.model.sheet.character import Sheet

_RESERVE = "Energy Reserve"


def _pools(top: Place, extras: Extras) -> None:
    pools: dict[str, int] = top.value.pools

    def add(text: str) -> Result:
        name = unique_name(pool_name(text), pools)
        return [top.changed(pools=pools | {name: 1}), Reveal("new pool", False), Reveal(f"pools.{name}")]

    extras.cells += [table_cell(top, "pools", name, name) for name in pools]
    if top.is_shown("new pool"):
        extras.cells.append(
            Cell("new pool", "text", "Name of the pool", hint="Such as Powerstone", width=150, typed=add)
        )
    extras.picks += [Pick(_RESERVE, partial(add, _RESERVE))] * (_RESERVE not in pools)
    extras.picks.append(Pick("Another pool of energy", partial(Reveal, "new pool")))


def attributes_section(top: Place) -> Section:
    sheet: Sheet = top.value
    derived = {
        "will": sheet.iq,
        "per": sheet.iq,
        "hp": max(1, sheet.st),
        "fp": scores.max_fp(sheet.__replace__(fp=None)) if sheet.fp is not None else scores.max_fp(sheet),
        "speed": f"{(sheet.dx + sheet.ht) / 4:.2f}",
        "move": int(scores.basic_speed(sheet)),
        "sm": 0,
    }
    rows = [
        Row([field(top, name, hint=str(derived.get(name, "")), width=44, grows=True) for name in names.split()])
        for names in ("st dx iq ht will per", "hp fp speed move sm tl")
    ]
    extras = Extras().of(top)
    _pools(top, extras)
    rows += [Row(extras.cells)] * bool(extras.cells)
    rows.append(Row([note("grey", "Grey figures follow the others until you type over them.")]))
    return Section("attributes", "Attributes", rows, extras.menu("attributes", "+ More"), "left")


def plan_cell(top: Place) -> Cell:
    body = top.value.body
    picks = [Pick(name, partial(top.changed, body=plan), name == body.name) for name, plan in PLANS.items()]
    picks.append(Pick("Change its hit locations…", lambda: [Reveal("body.open"), Reveal("body.locations.0.name")]))
    return choice("body", "Body", picks, 150, "The body plan, which gives the hit locations").__replace__(
        text=body.name
    )


def _location_row(listed: Place, entry: Place) -> Row:
    def rename(text: str) -> Result:
        old, name = entry.value.name, unique_name(text, listed.value, entry.value).lower()

        def renamed(names: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(name if each == old else each for each in names)

        sheet = entry.changed(name=name)
        locations = tuple(each.__replace__(parts=renamed(each.parts)) for each in sheet.body.locations)
        armor = tuple(each.__replace__(covers=renamed(each.covers)) for each in sheet.armor)
        return sheet.__replace__(
            body=sheet.body.__replace__(locations=locations), armor=armor if old != entry.value.kind else sheet.armor
        )

    def remove() -> Result:
        if len(listed.value) == 1:
            raise BadInput("A body needs at least one hit location.")
        return entry.replaced()

    cells = [field(entry, "name", typed=rename), *fields(entry, "kind penalty rolls dr side")]
    return Row([*cells, remover(entry, entry.value.name).__replace__(run=remove)], entry.key, not entry.path[-1])


def locations_section(body: Place) -> Section:
    listed = body.at("locations")

    def add(text: str) -> Result:
        return listed.added(Location(unique_name(text, listed.value).lower(), "torso"))

    rows = [
        *(_location_row(listed, entry) for entry in listed.entries()),
        *new_row(listed, add, "Such as tail", "", 130),
    ]
    hiding = link("body.hide", "Hide", partial(Reveal, "body.open", False))
    return Section(listed.key, "Hit locations", rows, [hiding, adding_link(listed)])
