"""Moving one of the program's own files out of the way, so that it can start and nothing is destroyed."""

from itertools import count
from pathlib import Path

DAMAGED = ".damaged"


def set_aside(path: Path, problem: object) -> str:
    """Rename a damaged file or folder, and return the notice for the user."""
    names = (path.with_name(f"{path.name}{f'.{number}' if number else ''}{DAMAGED}") for number in count())
    try:
        aside = path.rename(next(name for name in names if not name.exists()))
    except OSError:
        return f"{problem} It was left where it is."
    return f"{problem} It was set aside as {aside.name}."
