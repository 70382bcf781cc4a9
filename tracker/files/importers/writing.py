"""Sheets of any rule system as text that imports back the same."""

from collections.abc import Iterable
from typing import Any


def write_sheets(system: str, sheets: Iterable[tuple[str, Any]]) -> str:
    """`sheets` are pairs of a name and a sheet."""
    if system == "scifi20":
        from tracker.files.importers.statlines import write_statline

        return "".join(write_statline(name, sheet) for name, sheet in sheets)
    from tracker.gurps.statblock.writing import write_statblock

    return "---\n".join(write_statblock(name, sheet) for name, sheet in sheets)
