"""The pages of the manual that are written from a game's own commands, switches and tables, as Markdown."""

from collections.abc import Callable, Iterable, Sequence

import msgspec

from tracker.engine.forms import usage
from tracker.engine.lines import CONTROL_LINES
from tracker.engine.sides import USUAL_SIDES
from tracker.engine.system import RuleSystem
from tracker.resources import resource

_WORD_LISTS = {
    "purposes": ("Purposes", "What a roll or a card is for, as in `roll knockdown 11` and the JSON's `question`."),
    "settings": (
        "Settings",
        "For `set KEY VALUE`, or after a comma: `Ann attacks Orc, deceptive 2`.",
    ),
    "options": ("Options", "For `choose KEY`, or as a setting's value. A card may also offer names."),
}


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (columns, ["---"] * len(columns), *rows)
    return "\n".join(f"| {' | '.join(cell.replace('|', '/') for cell in line)} |" for line in lines)


def _scripts(system: RuleSystem) -> Iterable[str]:
    yield "Capitals stand for what you type. Brackets may be left out, and a card asks for whatever is missing."
    commands = sorted(system.commands.values(), key=lambda each: each.label)
    rows = [(each.label, " or ".join(f"`{usage(form)}`" for form in each.forms), each.summary) for each in commands]
    yield _table(("Command", "Typed as", "Does"), [*(("", f"`{k}`", does) for k, does in CONTROL_LINES.items()), *rows])
    words = msgspec.json.decode(resource("script_words.json").read_bytes())[system.key]
    for key, (title, about) in _WORD_LISTS.items():
        yield f"## {title}\n\n{about}\n\n{', '.join(f'`{each}`' for each in words[key])}"
    yield f"## Sides\n\n{', '.join(USUAL_SIDES)}, or any other name. A PC starts on the first, an NPC on the second."


def _switches(system: RuleSystem) -> Iterable[str]:
    switches = system.fight(system.new_encounter()).rulebook.switches.values()
    for group in dict.fromkeys(each.group for each in switches):
        rows = ((f"`{s.id}`", s.label, f"{s.summary} {s.reading}".strip()) for s in switches if s.group == group)
        yield f"## {group}\n\n{_table(('Switch', 'Rule', 'What it changes'), rows)}"


def _tables(system: RuleSystem) -> Iterable[str]:
    for chart in system.tables(system.fight(system.new_encounter())):
        yield f"## {chart.title}{f' ({chart.page})' * bool(chart.page)}\n\n{_table(chart.columns, chart.rows)}"
        yield from filter(None, [chart.note])


PAGES: dict[str, Callable[[RuleSystem], Iterable[str]]] = {
    "scripts": _scripts,
    "switches": _switches,
    "tables": _tables,
}


def reference_page(system: RuleSystem, page: str) -> str:
    return "\n\n".join((f"# {system.name} reference: {page}", *PAGES[page](system)))
