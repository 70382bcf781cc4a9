"""Places in a sheet, and the sheet with something else at one of them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.editing.completion import NameList

Step = str | int


class FieldSpec(Struct, frozen=True, forbid_unknown_fields=True):
    """What resources/editor says of a field. Its type says the rest."""

    label: str
    tip: str = ""
    width: int = 0
    unit: str = ""
    """With "s" it is a time, which may be typed in any unit."""
    also_in: str = ""
    """A unit that may be typed, though there is no room to show it."""
    least: int | None = None
    """0 unless this or the type says otherwise."""
    most: int | None = None
    blank: str | None = None
    """Shown grey in place of the field's default."""
    between: str = ","
    """What parts the entries of a list."""
    names: str = ""
    """The list of names that completes it."""
    among: str = ""
    """The list of names that it is picked from."""
    options: tuple[str, ...] = ()
    words: dict[str, str] = {}
    """What its values are called, where that is not their own spelling."""
    group: str = ""
    """Its submenu among the rarer fields."""


class Form:
    """What one description of a form draws on."""

    def __init__(
        self,
        specs: Mapping[str, Mapping[str, FieldSpec]],
        shown: Mapping[str, bool],
        names: Callable[[str], NameList],
    ) -> None:
        self.specs, self.shown, self.names = specs, shown, names
        self.placed: set[str] = set()
        """The keys of the fields that have a cell so far."""

    def top(self, root: Any) -> "Place":
        return Place(self, root, (), "", root)


def _with(node: Any, path: tuple[Step, ...], value: Any) -> Any:
    """In a table, None takes the entry away."""
    if not path:
        return value
    step, inner = path[0], _with(_part(node, path[0]), path[1:], value)
    if isinstance(step, int):
        return (*node[:step], inner, *node[step + 1 :])
    if isinstance(node, dict):
        return {key: each for key, each in (node | {step: inner}).items() if each is not None}
    return replace(node, **{step: inner})


def _part(node: Any, step: Step) -> Any:
    return node[step] if isinstance(step, int) else node.get(step) if isinstance(node, dict) else getattr(node, step)


class Place(NamedTuple):
    """Each way of changing it returns the whole changed sheet, in which all else is the same objects as before."""

    form: Form
    root: Any
    path: tuple[Step, ...]
    key: str
    value: Any

    def at(self, step: Step) -> "Place":
        return Place(self.form, self.root, (*self.path, step), self.key_of(step), _part(self.value, step))

    def key_of(self, step: Step) -> str:
        return f"{self.key}.{step}" if self.key else str(step)

    def entries(self) -> list["Place"]:
        return [self.at(index) for index in range(len(self.value))]

    def is_shown(self, step: Step, usually: bool = False) -> bool:
        return self.form.shown.get(self.key_of(step), usually)

    def put(self, value: Any) -> Any:
        return _with(self.root, self.path, value)

    def changed(self, **fields: Any) -> Any:
        return self.put(replace(self.value, **fields))

    def added(self, *entries: Any) -> Any:
        return self.put((*self.value, *entries))

    def replaced(self, *entries: Any) -> Any:
        """For an entry of a list: these in its place. None at all removes it."""
        listed, index = self.root, int(self.path[-1])
        for step in self.path[:-1]:
            listed = _part(listed, step)
        return _with(self.root, self.path[:-1], (*listed[:index], *entries, *listed[index + 1 :]))
