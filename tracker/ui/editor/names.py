"""Where the editor's completion gets its names."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from tracker.engine.editing.completion import Explained, Name, NameList
from tracker.engine.errors import BadInput
from tracker.engine.sheet_lines import joined
from tracker.files.importers.system_files import files_for
from tracker.files.library import Entry, Library

_GEAR = ("weapon", "armor", "item", "mount")


def names_for(kind: str, library: Library) -> NameList:
    """All that completes one kind of name, such as "trait" or "weapon". Of two that are spelled alike, the first wins.

    This is the one way in: whatever else is to be offered, such as an imported list, is added here.
    """
    files, own = files_for(library.system.key), list[Name]()
    with suppress(BadInput):  # The window of the GM's own rules says what is wrong with their file.
        own += files.own_names(kind)
    return NameList([*own, *library.system.editor().names(kind), *_from_library(kind, library)], is_open=kind in _GEAR)


def _from_library(kind: str, library: Library) -> Iterator[Name]:
    """A trait is only a name, for the form to read. The rest come with their figures."""
    files = files_for(library.system.key)

    def explain(entry: Entry) -> Explained:
        if kind in ("trait", "spell"):
            return Explained(files.describe(entry.content)[-1])
        return Explained(joined(files.blurb(entry.content), files.used_with(entry.content)))

    for name, entry in library.by_name(kind).items():
        yield Name(name, entry.record.source, partial(explain, entry), entry.content, is_gear=kind != "trait")
