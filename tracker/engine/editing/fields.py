"""The cell for any field of a Struct, from its type and its line in resources/editor."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Any

from msgspec.structs import replace

from tracker.engine.editing.cells import Cell, Pick, Result, Reveal, Row, choice, link, menu
from tracker.engine.editing.places import FieldSpec, Place
from tracker.engine.editing.values import Shape, parsed, shapes, spelled
from tracker.engine.errors import BadInput
from tracker.engine.names import folded
from tracker.engine.roster import checked_name
from tracker.resources import read_toml

INDENT = 20
_WIDTHS = {int: 52, float: 62, str: 150}


@cache
def field_specs(*files: str) -> dict[str, dict[str, FieldSpec]]:
    """By the name of the Struct, and then of the field. A bare string is a label."""
    return {
        struct: {name: FieldSpec(each) if isinstance(each, str) else each for name, each in specs.items()}
        for file in files
        for struct, specs in read_toml(dict[str, dict[str, str | FieldSpec]], "editor", file).items()
    }


def _described(place: Place, name: str) -> tuple[FieldSpec, Shape]:
    struct: Any = type(place.value)
    return place.form.specs[struct.__name__][name], shapes(struct)[name]


def _picks(at: Place, spec: FieldSpec, shape: Shape, values: Iterable[Any]) -> list[Pick]:
    def label(value: Any) -> str:
        return spec.words.get("" if value is None else str(value).lower()) or str(value or spec.blank or "none")

    if not shape.many:
        values = dict.fromkeys((*[None] * shape.optional, *values, at.value))
        return [Pick(label(each), partial(at.put, each), each == at.value) for each in values]
    now = at.value if isinstance(at.value, tuple) else (at.value,)
    return [
        Pick(
            label(each),
            partial(at.put, tuple(v for v in now if v != each) if each in now else (*now, each)),
            each in now,
        )
        for each in dict.fromkeys((*values, *now))
    ]


def cell_for(at: Place, spec: FieldSpec, shape: Shape) -> Cell:
    values: Sequence[Any] = spec.options or (shape.words if shape.base is None else ())
    if spec.among:
        values = [*values, *(each.name for each in at.form.names(spec.among).names)]
    elif spec.words and shape.base in (bool, int):
        values = [key == "true" if shape.base is bool else int(key) for key in spec.words]
    if values:
        cell = choice(at.key, spec.label, _picks(at, spec, shape, values), spec.width or 120, spec.tip)
        return replace(cell, several=shape.many, hint=spec.blank or "none")
    if shape.base is bool:
        return Cell(at.key, "tick", spec.label, tip=spec.tip, ticked=at.value, run=partial(at.put, not at.value))
    is_blank = spec.blank is not None and at.value == shape.default
    return Cell(
        at.key,
        "text",
        spec.label,
        "" if is_blank else spelled(at.value, spec),
        spec.blank or "",
        spec.tip,
        spec.width or _WIDTHS.get(shape.base, 70),
        typed=lambda text: at.put(parsed(text, spec, shape)),
        names=spec.names,
    )


def field(place: Place, name: str, **changes: Any) -> Cell:
    """`changes` are to the cell, such as a `hint` that depends on other fields."""
    at = place.at(name)
    place.form.placed.add(at.key)
    cell = cell_for(at, *_described(place, name))
    return replace(cell, **changes) if changes else cell


def fields(place: Place, names: str) -> list[Cell]:
    return [field(place, name) for name in names.split()]


def value_for(place: Place, name: str, text: str) -> Any:
    """For a cell that does more with what is typed than put it in its field."""
    return parsed(text, *_described(place, name))


def table_cell(place: Place, name: str, key: str, label: str, hint: str = "") -> Cell:
    """One entry of a field that is a table. No text takes it away."""
    spec, shape = _described(place, name)
    place.form.placed.add(place.key_of(name))
    return cell_for(place.at(name).at(key), replace(spec, label=label, blank=hint), shape)


class Extras:
    """The rarer fields. Each has a cell once it is in use, and until then a line in a menu."""

    def __init__(self) -> None:
        self.cells: list[Cell] = []
        self.picks: list[Pick] = []

    def of(self, place: Place, group: str = "", but: Collection[str] = ()) -> "Extras":
        """Takes every described field of this Struct that has no cell yet."""
        for name, spec in place.form.specs.get(type(place.value).__name__, {}).items():
            at, shape = place.at(name), _described(place, name)[1]
            if at.key in place.form.placed or name in but or isinstance(at.value, dict):
                continue
            if at.value != shape.default or place.is_shown(name):
                self.cells.append(field(place, name))
            else:
                ticks = shape.base is bool and not spec.words
                run = partial(_ticked, at) if ticks else partial(Reveal, at.key)
                self.picks.append(Pick(spec.label, run, group=spec.group or group, tip=spec.tip))
        return self

    def menu(self, key: str, text: str) -> list[Cell]:
        """One that is only a mark stays out of Tab's way."""
        cell = menu(f"{key}.more", text, lambda: self.picks)
        return [replace(cell, label="More", shortcut="Alt+M") if len(text) == 1 else cell] * bool(self.picks)

    def rows(self, entry: str, text: str = "+ More…", before: Sequence[Cell] = (), key: str = "") -> list[Row]:
        links = [*before, *self.menu(key or entry, text)]
        return [Row(cells, entry, indent=INDENT) for cells in (self.cells, links) if cells]


def _ticked(at: Place) -> Result:
    return [at.put(not at.value), Reveal(at.key)]


def remover(entry: Place, what: str) -> Cell:
    return Cell(
        entry.key_of("remove"), "link", f"Remove {what}", "✕", tone="detail", run=entry.replaced, shortcut="Alt+Del"
    )


def is_open(entry: Place, usually: bool = False) -> bool:
    return entry.is_shown("open", usually)


def folder(entry: Place, what: str, is_unfolded: bool) -> Cell:
    label, mark = (f"Fold {what}", "▾") if is_unfolded else (f"Unfold {what}", "▸")
    run = partial(Reveal, entry.key_of("open"), not is_unfolded)
    return Cell(
        entry.key_of("fold"), "link", label, mark, width=INDENT - 6, tone="detail", run=run, shortcut="Alt+Return"
    )


def folded_row(entry: Place, title: str, summary: str) -> Row:
    opening = link(
        entry.key_of("title"), f"▸  {title}", lambda: [Reveal(entry.key_of("open")), Reveal(entry.key_of("name"))]
    )
    about = Cell(entry.key_of("summary"), "line", text=summary, tone="detail", grows=True, width=60)
    return Row([replace(opening, tone="heading"), about, remover(entry, title)], entry.key, ruled=bool(entry.path[-1]))


def unique_name(text: str, listed: Iterable[Any], but: Any = None) -> str:
    name = checked_name(text)
    if any(each is not but and folded(getattr(each, "name", each)) == folded(name) for each in listed):
        raise BadInput(f"There is “{name}” already: change that, or give this another name.")
    return name


def name_cell(listed: Place, entry: Place, **changes: Any) -> Cell:
    """For a list in which no two entries have one name."""
    return field(
        entry, "name", typed=lambda text: entry.changed(name=unique_name(text, listed.value, entry.value)), **changes
    )


def adding_link(listed: Place, text: str = "+ Add", way: str = "new") -> Cell:
    """Shows the row for a new entry. A list may have several ways to add one."""

    def show() -> Result:
        others = (key for key in listed.form.shown if key.startswith(listed.key_of("+")))
        first = Reveal(listed.key_of(f"{len(listed.value)}.name"))
        return [*(Reveal(key, False) for key in others), Reveal(listed.key_of(f"+{way}")), first]

    return link(listed.key_of(f"add {way}"), text, show)


def new_row(
    listed: Place, add: Callable[[str], Result], hint: str, names: str, width: int, way: str = "new", indent: int = 0
) -> Iterator[Row]:
    """A name alone, until one is typed. Its key is that of the entry to come, so the keyboard stays where it is."""
    if listed.is_shown(f"+{way}"):
        entry = listed.key_of(len(listed.value))
        cell = Cell(f"{entry}.name", "text", "Name", hint=hint, width=width, typed=add, names=names)
        yield Row([cell], entry, labelled=False, indent=indent)


def opened(listed: Place, sheet: Any) -> Result:
    """A sheet with a new entry, which is unfolded in place of the row that added it."""
    ways = (key for key in listed.form.shown if key.startswith(listed.key_of("+")))
    return [sheet, *(Reveal(key, False) for key in ways), Reveal(listed.key_of(f"{len(listed.value)}.open"))]
