"""What Ctrl+K finds by name besides commands: spells, optional rules, tables, and what the window does."""

from collections.abc import Callable, Iterator
from functools import partial

from tracker.ui.command_bar.completion import Suggestion
from tracker.ui.document import Document


def findable(
    document: Document, show_rule: Callable[[str], None], show_table: Callable[[str], None]
) -> Iterator[Suggestion]:
    """A rule is shown with what it changes, and not switched by a slip of the finger."""
    system, fight = document.system, document.fight
    for offer in system.named_offers(fight, document.selection):
        if offer.command:
            yield Suggestion(offer.label, offer.tip, run=partial(document.do, offer.command))
    for switch in system.rulebook.switches.values():
        state = "on" if switch.id in document.encounter.switches else "off"
        yield Suggestion(switch.label, f"Optional rule, {state}", run=partial(show_rule, switch.id))
    for chart in system.tables(fight):
        yield Suggestion(chart.title, f"Table, {chart.page}".rstrip(", "), run=partial(show_table, chart.title))
