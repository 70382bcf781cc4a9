"""The bundled example fights. Each is a script whose first line names its rule system."""

from tracker.engine.controller import Controller
from tracker.engine.errors import BadInput
from tracker.engine.lines import run_script
from tracker.engine.names import listing
from tracker.files.snapshot import Snapshot
from tracker.files.text import decode_text, read_limited
from tracker.resources import resource
from tracker.systems import system_for  # type: ignore[import-not-found, unused-ignore]

EXAMPLE = "example:"


def example_names() -> list[str]:
    return sorted(path.stem for path in resource("examples").glob("*.txt"))


def is_example(source: object) -> bool:
    return str(source).lower().startswith(EXAMPLE)


def play_example(source: str) -> Snapshot:
    name, names = source[len(EXAMPLE) :].strip().lower(), example_names()
    if name not in names:
        raise BadInput(f"There is no {source}. Try {listing([EXAMPLE + each for each in names], 'or')}.")
    script = decode_text(read_limited(resource("examples", f"{name}.txt")))
    system = system_for(script.partition("\n")[0].removeprefix("# system:").strip())
    controller = Controller(system, system.new_encounter())
    run_script(controller, script, source)
    return Snapshot.of(controller)
