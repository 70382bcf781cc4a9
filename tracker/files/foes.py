"""A foe from a role, a strength and an era, by the rows of the bestiary's foes.toml."""

from functools import cache
from typing import Any

from msgspec import Struct

from tracker.files.importers.system_files import files_for
from tracker.files.library import Library
from tracker.files.library_format import Record
from tracker.resources import read_toml

STRENGTHS = {"weak": -1, "average": 0, "tough": 1, "elite": 2, "boss": 4}
"""The steps by which each is tougher than a role's row."""


class _Kit(Struct, forbid_unknown_fields=True):
    name: str
    stats: str = ""
    gear: tuple[str, ...] = ()


class _Role(Struct, forbid_unknown_fields=True):
    stats: str
    eras: dict[str, _Kit]
    armor: str = ""


class FoeRows(Struct, forbid_unknown_fields=True):
    roles: dict[str, _Role]
    armor: dict[str, dict[str, list[list[str]]]]
    """By era, weight and strength."""

    @property
    def eras(self) -> list[str]:
        return list(next(iter(self.roles.values())).eras)


@cache
def foe_rows(system: str) -> FoeRows:
    return read_toml(FoeRows, f"bestiary/{system}", "foes")


def make_foe(library: Library, role: str, strength: str, era: str) -> tuple[Record, Any]:
    files, rows = files_for(library.system.key), foe_rows(library.system.key)
    row = rows.roles[role]
    kit, suits = row.eras[era], rows.armor.get(era, {}).get(row.armor)
    names = *kit.gear, *(suits[list(STRENGTHS).index(strength)] if suits else ())
    stock = {each.record.name: each for each in library.bestiary if each.record.kind == "gear"}
    sheet = files.outfitted((row.stats, kit.stats), [stock[name].content for name in names])
    name = kit.name if strength == "average" else f"{strength.capitalize()} {kit.name}"
    return Record(name, tags=(era, role)), files.tougher(sheet, STRENGTHS[strength])
