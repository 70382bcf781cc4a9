"""The library's search, with 2,000 characters and lists as long as GCS's, beside a repaint of the window."""

import json
from collections.abc import Iterator
from itertools import cycle, islice, product
from statistics import median

from benchmarks.figures import Figure, milliseconds, percentile_95
from benchmarks.window import painted, shown_window, whole_repaint
from tracker.files.importers.detect import import_data
from tracker.files.library import Library
from tracker.files.library_format import Record
from tracker.files.library_import import LibraryImport
from tracker.ui.editor.names import names_for

_WORDS = ("ash", "bog", "dusk", "elder", "frost", "grim", "iron", "jade", "keen", "lost", "mire", "oath", "pale")
_LISTS = {"traits.adq": ("t", 900), "skills.skl": ("s", 900), "spells.spl": ("p", 1400), "gear.eqp": ("e", 500)}
_TYPED = ("frost mire", "orc", "e", "fantasy sword")


def _names(count: int) -> list[str]:
    return [" ".join(words).title() for words in islice(product(_WORDS, repeat=3), count)]


def _fill(library: Library) -> None:
    sheets = cycle([each.content for each in library.search("", "character")])
    for name in _names(2000):
        library.store([(Record(name, tags=("fantasy",)), next(sheets))])
    for file, (letter, count) in _LISTS.items():
        rows = [{"id": letter, "description" if letter == "e" else "name": name} for name in _names(count)]
        LibraryImport(library).take(file, import_data(json.dumps({"version": 5, "rows": rows}).encode(), file))


def search() -> Iterator[Figure]:
    with shown_window("large") as window:
        panel = window.library
        _fill(panel.library)
        window.focus_library()
        keys = [text[:length] for text in _TYPED for length in range(len(text) + 1)]
        times, repaints = [], []
        for text in keys * 4:
            times.append(painted(lambda text=text: panel.search.setText(text)))
            repaints.append(whole_repaint(window))
        panel.search.setText("e")
        previews = [(panel.hide_preview(), painted(lambda: None), painted(panel.show_preview))[2] for _ in range(20)]
        spells = names_for("spell", panel.library)
        completing = [milliseconds(lambda text=text: spells.completions(text)) for text in keys * 4 if text]
        name, repaint = f"A key in the search of {len(panel.library.entries()):,} entries", median(repaints)
        yield Figure(f"{name}, painted", median(times), "ms", repaint, "a repaint of the window", at_most=1)
        yield Figure(f"{name}, 95th percentile", percentile_95(times), "ms", repaint, "a repaint of the window")
        yield Figure("An entry's preview, painted", median(previews), "ms", repaint, "a repaint of the window")
        name = f"Completing among {len(spells.names):,} spells, 95th percentile"
        yield Figure(name, percentile_95(completing), "ms", repaint, "a repaint of the window", at_most=1)
