"""Layers of armor: their DR, what it holds against, and the locations that they cover."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.editing.cells import Cell, Pick, Result, Row, Section, choice, library_link
from tracker.engine.editing.fields import (
    Extras,
    adding_link,
    field,
    folded_row,
    is_open,
    new_row,
    opened,
    remover,
    value_for,
)
from tracker.engine.editing.places import Place
from tracker.engine.errors import BadInput
from tracker.engine.roster import checked_name
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.body import Body
from tracker.gurps.model.sheet.damage import KIND_NAMES, KINDS, PIERCING
from tracker.gurps.statblock.protection import armor_tags, usual_places
from tracker.gurps.statblock.writing import write_armor

_THREATS = {
    "piercing": tuple(kind for kind in KINDS if kind in PIERCING),
    **{name: (kind,) for kind, name in KIND_NAMES.items() if kind not in PIERCING},
    **{name: (name,) for name in ("fire", "cold", "electricity", "acid", "poison", "laser")},
}
_KINDS = {"skull": "Skull", "face": "Face", "neck": "Neck", "torso": "Torso", "vitals": "Vitals", "groin": "Groin"}
_KINDS |= {
    "arm": "Arms",
    "hand": "Hands",
    "leg": "Legs",
    "foot": "Feet",
    "wing": "Wings",
    "tail": "Tail",
    "fin": "Fins",
}


def _covering(layer: Armor, body: Body, names: set[str]) -> Armor:
    """The layer over just these locations, in the fewest words."""
    if not names:
        raise BadInput("Armor must cover something. Tick another location first, or remove it.")
    whole = {each.kind for each in body.locations if all(other.name in names for other in body.of_kind(each.kind))}
    covers = dict.fromkeys(
        each.kind if each.kind in whole else each.name for each in body.locations if each.name in names
    )
    is_everywhere = len(names) == len(body.locations)
    spares = "torso" in covers and bool(body.of_kind("vitals")) and "vitals" not in whole
    return layer.__replace__(covers=() if is_everywhere else tuple(covers), spares_vitals=spares)


def _toggled(entry: Place, names: set[str]) -> Result:
    layer, body = entry.value, entry.root.body
    now = {each.name for each in body.locations if layer.protects(each)}
    if "torso" in names and not names & now:
        names = names | {each.name for each in body.of_kind("vitals")}
    elif "torso" in names and now - names - {each.name for each in body.of_kind("vitals")}:
        names = names | {each.name for each in body.of_kind("vitals")}
        return entry.put(_covering(layer, body, now - names))
    return entry.put(_covering(layer, body, now - names if names <= now else now | names))


def _ticks(entry: Place) -> Iterator[Cell]:
    for kind, label in _KINDS.items():
        if locations := entry.root.body.of_kind(kind):
            covered = [each for each in locations if entry.value.protects(each)]
            text = label if len(covered) in (0, len(locations)) else f"{label} ({len(covered)} of {len(locations)})"
            toggle = partial(_toggled, entry, {each.name for each in locations})
            yield Cell(entry.key_of(kind), "tick", text, ticked=bool(covered), run=toggle)


def _figures(entry: Place) -> Iterator[Cell]:
    """DR 8 against some things, and else 2. Any third figure has a cell of its own."""
    layer: Armor = entry.value
    first = next(iter(layer.against.values()), layer.dr)
    chosen = [threat for threat, dr in layer.against.items() if dr == first]

    def hold(threats: list[str], text: str) -> Result:
        dr = value_for(entry, "dr", text)
        return entry.changed(against=layer.against | dict.fromkeys(threats, dr)) if threats else entry.changed(dr=dr)

    def toggle(threats: tuple[str, ...]) -> Result:
        is_on = all(each in chosen for each in threats)
        against = {key: dr for key, dr in layer.against.items() if key not in threats}
        against |= {} if is_on else dict.fromkeys(threats, first)
        return entry.changed(against=against, dr=layer.dr if against else first)

    known = {name: keys for name, keys in _THREATS.items() if all(each in chosen for each in keys)}
    others = {key: (key,) for key in chosen if all(key not in keys for keys in known.values())}
    picks = [Pick("everything", partial(entry.changed, against={}, dr=first), not chosen)]
    picks += [
        Pick(name, partial(toggle, keys), name in known or name in others) for name, keys in (_THREATS | others).items()
    ]
    yield field(entry, "dr", text=str(first), typed=partial(hold, chosen))
    yield choice(entry.key_of("against"), "Against", picks, 150).__replace__(several=True)
    if chosen:
        yield Cell(
            entry.key_of("else"),
            "text",
            "Else",
            str(layer.dr),
            tip="DR against all else",
            width=46,
            typed=partial(hold, []),
        )
    for threat, dr in layer.against.items():
        if dr != first:
            label = f"vs {KIND_NAMES.get(threat, threat)}"
            yield Cell(
                entry.key_of(f"against.{threat}"), "text", label, str(dr), width=52, typed=partial(hold, [threat])
            )


def _layer_rows(entry: Place) -> Iterator[Row]:
    layer, body = entry.value, entry.root.body
    cells = [field(entry, "name", grows=True, width=120), *_figures(entry), field(entry, "flexible")]
    extras = Extras().of(entry)
    extras.picks += [
        Pick(each.name.capitalize(), partial(_toggled, entry, {each.name}), layer.protects(each), "Eyes, or one limb")
        for each in body.locations
        if each.kind not in _KINDS or len(body.of_kind(each.kind)) > 1
    ]
    cells += [*extras.menu(entry.key, "⋯"), remover(entry, layer.name or "this armor")]
    yield Row(cells, entry.key, ruled=bool(entry.path[-1]))
    yield Row(list(_ticks(entry)), entry.key)
    yield from [Row(extras.cells, entry.key)] * bool(extras.cells)


def _add(armor: Place, text: str) -> Result:
    name, body = checked_name(text), armor.root.body
    usual = usual_places(name, body)
    covers = tuple(filter(body.of_kind, ("torso",))) if usual is None else usual
    layer = Armor(1, name, covers, natural=usual == (), tags=armor_tags(name))
    return opened(armor, armor.added(layer))


def armor_section(armor: Place) -> Section:
    rows: list[Row] = []
    for entry in armor.entries():
        summary = write_armor(entry.value.__replace__(name=""))
        rows += (
            _layer_rows(entry)
            if is_open(entry, len(armor.value) < 4)
            else [folded_row(entry, entry.value.name or "Armor", summary)]
        )
    rows += new_row(armor, partial(_add, armor), "Such as Mail shirt or Scales", "armor", 240)
    return Section(armor.key, "Armor", rows, [library_link(armor.key, "armor"), adding_link(armor, "+ New")])
