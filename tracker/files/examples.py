"""The bundled example fights. Each is a script whose first line names its rule system.

The first launch's is also stored as an encounter, which opens in a fifth of the time.
"""

import re
from pathlib import Path
from typing import NamedTuple

from tracker.engine.controller import Controller
from tracker.engine.errors import BadInput
from tracker.engine.names import listing
from tracker.files.encounter_format import decode_encounter
from tracker.files.snapshot import Snapshot
from tracker.files.text import read_limited
from tracker.resources import resource
from tracker.systems import DEFAULT_SYSTEM, SYSTEMS, system_for

EXAMPLE = "example:"
FIRST_EXAMPLE = "bridge"


class Example(NamedTuple):
    name: str
    system: str
    title: str
    line: str
    picture: Path


def example_names() -> list[str]:
    return sorted(path.stem for path in resource("examples").glob("*.txt"))


def described_examples() -> list[Example]:
    """The first example, and then the others by game. A script's second line is a comment that says what it is."""
    found = []
    for name in example_names():
        script = resource("examples", f"{name}.txt").read_text(encoding="utf-8")
        titles = dict(reversed(re.findall(r"^(title|adventure) (.+)", script, re.MULTILINE)))
        title, line = titles.get("adventure") or titles["title"], script.splitlines()[1].lstrip("# ")
        found.append(
            Example(name, system_of(script, name), title, line, resource("examples", "pictures", f"{name}.jpg"))
        )
    return sorted(found, key=lambda each: (each.name != FIRST_EXAMPLE, each.system))


def is_example(source: object) -> bool:
    return str(source).lower().startswith(EXAMPLE)


def system_of(script: str, source: str) -> str:
    """The rule system that a script's first line names, as in "# system: gurps"."""
    named = re.match(r"#[ \t]*system:[ \t]*(\w{1,40})[ \t]*$", script.partition("\n")[0], re.IGNORECASE)
    key = named[1].lower() if named else DEFAULT_SYSTEM
    if key not in SYSTEMS:
        raise BadInput(f"{source}, line 1: There is no rule system “{key}”. Use {listing(list(SYSTEMS), 'or')}.")
    return key


def play_example(source: str) -> Snapshot:
    name, names = source[len(EXAMPLE) :].strip().lower(), example_names()
    if name not in names:
        raise BadInput(f"There is no {source}. Try {listing([EXAMPLE + each for each in names], 'or')}.")
    stored = resource("examples", f"{name}.encounter")
    if stored.exists():
        return _without_set_up(decode_encounter(read_limited(stored), source, trusted=True))
    return play_script_of(name)


def play_script_of(name: str) -> Snapshot:
    from tracker.engine.lines import run_script

    source, script = EXAMPLE + name, resource("examples", f"{name}.txt").read_text(encoding="utf-8")
    system = system_for(system_of(script, source))
    controller = Controller(system, system.new_encounter())
    run_script(controller, script, source)
    return _without_set_up(Snapshot.of(controller))


def _without_set_up(snapshot: Snapshot) -> Snapshot:
    """Keep the log from its last heading on. With none, it is all set-up."""
    log, action = snapshot.log, snapshot.action
    finished = log[: action.log_length] if action else log
    start = max((index for index, entry in enumerate(finished) if entry.tone == "heading"), default=len(finished))
    return snapshot._replace(log=log[start:], action=action and action.__replace__(log_length=len(finished) - start))
