"""Output that survives any console, pipe or locale."""

import errno
import io
import json
import re
import sys
from collections.abc import Iterable

from tracker.engine.errors import BadInput

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def prepare_console() -> None:
    """Pipes and files get UTF-8. A terminal keeps its encoding, with a "?" for what it cannot show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")


def show(lines: Iterable[str]) -> None:
    try:
        print("".join(f"{_harmless(line)}\n" for line in lines), end="", flush=True)
    except OSError as error:
        if error.errno in (errno.EPIPE, *[errno.EINVAL] * (sys.platform == "win32")):
            raise BrokenPipeError from None
        sys.stdout = None
        raise BadInput(f"The output cannot be written: {error.strerror}.") from None


def show_json(value: object) -> None:
    """In ASCII, which reads the same whatever encoding the other program assumes."""
    show([json.dumps(value, indent=2)])


def complain(message: str) -> None:
    print(f"combat-tracker: {_harmless(message)}", file=sys.stderr)


def _harmless(text: str) -> str:
    """A name in someone else's file must not be able to steer the terminal."""
    return _CONTROLS.sub("\ufffd", text)
