"""What the forms of people and vessels share: feats, and lists of arms."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tracker.engine.editing.cells import Cell, Result, Row, Section, library_link, play_cell
from tracker.engine.editing.completion import Explained, Name
from tracker.engine.editing.fields import (
    INDENT,
    Extras,
    adding_link,
    field,
    fields,
    folded_row,
    folder,
    is_open,
    name_cell,
    new_row,
    opened,
    remover,
    unique_name,
)
from tracker.engine.editing.places import Place
from tracker.scifi20.model.person import plain_name
from tracker.scifi20.model.tables import table
from tracker.scifi20.statline.parts import read_dice, spelled

SKILLS, _FEATS = table("names.skills", list[str]), table("names.feats", dict[str, str])


def feat_names() -> Iterator[Name]:
    return (Name(name, explain=partial(Explained, does, "automatic")) for name, does in _FEATS.items())


def _feat_rows(feats: Place, entry: Place) -> Iterator[Row]:
    def rename(text: str) -> Result:
        return entry.put(unique_name(text, feats.value, entry.value)) if text else entry.replaced()

    does = next((text for name, text in _FEATS.items() if plain_name(name) == plain_name(entry.value)), "")
    name = Cell(entry.key_of("name"), "text", "Feat", entry.value, width=150, grows=True, typed=rename, names="feat")
    yield Row(
        [name, play_cell(entry.key, Explained(does, "automatic" if does else "manual")), remover(entry, entry.value)],
        entry.key,
        False,
    )
    if does:
        yield Row([Cell(entry.key_of("does"), "line", text=does, tone="detail", grows=True)], entry.key, indent=4)


def feats_section(feats: Place, title: str = "Feats") -> Section:
    rows = [row for entry in feats.entries() for row in _feat_rows(feats, entry)]
    rows += new_row(feats, lambda text: feats.added(unique_name(text, feats.value)), "A feat", "feat", 230)
    return Section(feats.key, title, rows, [adding_link(feats)], "left")


def arms_section(
    listed: Place, kind: str, main: str, figures: str, make: Callable[[str], Any], write: Callable[[Any], str]
) -> Section:
    """Weapons or mounts. `main` names the fields beside the name, and `figures` those after the damage."""
    rows: list[Row] = []
    for entry in listed.entries():
        name = entry.value.name
        if not is_open(entry, len(listed.value) < 3):
            rows.append(folded_row(entry, name, write(entry.value.__replace__(name="x")).removeprefix("x").strip(", ")))
            continue

        def roll(text: str, entry: Place = entry) -> Result:
            return entry.changed(dice=read_dice(text))

        first = [
            folder(entry, name, True),
            name_cell(listed, entry, grows=True),
            *fields(entry, main),
            remover(entry, name),
        ]
        damage = field(
            entry,
            "dice",
            text=spelled(entry.value.dice) if entry.value.dice.count else "",
            tip="Such as 2d8+1",
            typed=roll,
        )
        rows += [
            Row(first, entry.key, ruled=bool(entry.path[-1])),
            Row([damage, *fields(entry, figures)], entry.key, indent=INDENT),
        ]
        rows += Extras().of(entry).rows(entry.key)

    def add(text: str) -> Result:
        return opened(listed, listed.added(make(unique_name(text, listed.value))))

    rows += new_row(listed, add, f"The name of the {kind}", kind, 240, indent=INDENT)
    return Section(
        listed.key, f"{kind.capitalize()}s", rows, [library_link(listed.key, kind), adding_link(listed, "+ New")]
    )
