"""Where the editor's completion gets its names."""

from collections.abc import Iterator
from contextlib import suppress

from tracker.engine.editing.completion import Explained, Name, NameList
from tracker.engine.errors import BadInput
from tracker.files.importers.system_files import files_for
from tracker.files.library import Library

_GEAR = ("weapon", "armor", "item", "mount")


def names_for(kind: str, library: Library) -> NameList:
    """All that completes one kind of name, such as "trait" or "weapon". Of two that are spelled alike, the first wins.

    This is the one way in: whatever else is to be offered, such as an imported list, is added here.
    """
    files, own = files_for(library.system.key), list[Name]()
    with suppress(BadInput):  # The window of the GM's own rules says what is wrong with their file.
        own += files.own_names(kind)
    return NameList([*own, *library.system.editor().names(kind), *_library_gear(kind, library)], is_open=kind in _GEAR)


def _library_gear(kind: str, library: Library) -> Iterator[Name]:
    files = files_for(library.system.key)
    for entry in library.entries() if kind in _GEAR else ():
        if entry.record.kind == "gear" and files.gear_kind(entry.content) == kind:

            def explain(content: object = entry.content) -> Explained:
                return Explained(files.blurb(content))

            yield Name(entry.record.name, entry.record.source, explain, entry.content, is_gear=True)
