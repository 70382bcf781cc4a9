"""Finding the table in CSV or TSV text, however a spreadsheet saved it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from tracker.engine.errors import BadInput
from tracker.files.importers.imported import Character, Imported

MOST_ROWS = 2000
MOST_OF_A_KIND = 200
NAME_COLUMNS = frozenset({"name", "character", "character name", "npc", "creature", "monster", "combatant"}) | {
    kind + end for kind in ("vessel", "vehicle", "ship", "starship") for end in ("", " name")
}
_SEPARATORS = "\t;,|"
_HEADER_WITHIN = 30


class Cell(NamedTuple):
    column: str
    """The heading in lower case, without punctuation."""
    heading: str
    text: str
    occurrence: int
    """1 under the first heading that is spelled so, and 2 under the second."""


class Columns(NamedTuple):
    """How a rule system reads a roster. The system that knows the most headings gets the table."""

    knows: Callable[[str], bool]
    read: Callable[[list[Cell]], Character]
    """Makes a character of the cells that are not empty."""
    system: str = ""
    keeps_notes: bool = True


class _Table(NamedTuple):
    known: int
    columns: Columns
    rows: list[list[str]]
    header: int
    is_turned: bool


def column_key(heading: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z][a-z]|HP|FP)", " ", heading)
    return " ".join(re.sub(r"[\W_]+", " ", words.lower().replace("#", "number")).split())


def meaning_of(column: str, synonyms: dict[str, str], units: str, occurrence: int = 1) -> tuple[str, str]:
    """What a heading means, and its number: "Damage 2" goes with "Weapon 2", and so does a second "Damage"."""
    found = re.fullmatch(rf"(.*?)(?: ?(\d))?(?: (?:{units}))?", column, re.S)
    assert found is not None
    return synonyms.get(found[1], found[1]), found[2] or str(occurrence)


def plain_number(text: str) -> str:
    """From whichever number format the spreadsheet used."""
    text = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"-?\d[.,]\d{1,15}e[-+]\d\d", text, re.I):
        text = f"{float(text.replace(',', '.')):.15g}"
    return re.sub(r"^([-+]?\d+)[.,]0{1,2}$", r"\1", re.sub(r"^\((\d+)\)$|^(\d+)-$", r"-\1\2", text))


def read_count(text: str, warnings: list[str]) -> int:
    """How many of a kind a row lists; one if its cell is empty."""
    count = plain_number(text or "1")
    if not re.fullmatch(r"\+?[0-9]{1,9}", count):
        warnings.append(f"The count “{text[:80]}” is not a whole number.")
        return 1
    taken = max(1, min(int(count), MOST_OF_A_KIND))
    if taken != int(count):
        warnings.append(f"The count {count} is taken as {taken}: it may be 1 to {MOST_OF_A_KIND}.")
    return taken


def read_roster(text: str, systems: Sequence[Columns]) -> Imported | None:
    """The characters of a table, or None if the text holds no table with known headings."""
    found = {mark: table for mark in _SEPARATORS if (table := _find(_rows(text, mark, _HEADER_WITHIN), systems))}
    if not found:
        return None
    separator = max(found, key=lambda mark: found[mark].known)
    rows = _rows(text, separator, 50 * MOST_ROWS)
    table = _find(rows, systems) or found[separator]
    headings = table.rows[table.header]
    keys = [column_key(heading) for heading in headings]
    line = "Column" if table.is_turned else "Row"
    characters: list[Character] = []
    report = []
    for number, row in enumerate(table.rows[table.header + 1 :], table.header + 2):
        if not any(re.search(r"\w", cell) for cell in row) or [column_key(cell) for cell in row] == keys:
            continue
        cells = _cells(keys, headings, row)
        names = [cell for cell in cells if cell.column in NAME_COLUMNS]
        name = next((cell.text for cell in sorted(names, key=lambda cell: cell.column != "name")), "")
        if len(cells) == 1 or re.fullmatch(r"(grand |sub)?(totals?|sum|average):?", name or cells[0].text, re.I):
            report.append(f"{line} {number} (“{cells[0].text[:60]}”) is not a character, and is left out.")
            continue
        if len(characters) == MOST_ROWS:
            raise BadInput(f"it has more than {MOST_ROWS:,} characters")
        character = table.columns.read(cells)
        warnings = [f"{line} {number}: {warning}" for warning in character.warnings]
        if any(row[len(headings) :]):
            warnings.append(f"{line} {number} has more cells than headings, so its values may be in the wrong columns.")
        characters.append(
            character.__replace__(name=" ".join(name.split()) or f"{line} {number}", warnings=tuple(warnings))
        )
    if not characters:
        raise BadInput("its table has headings but no characters")
    if unknown := [h for h, key in zip(headings, keys, strict=True) if key and not _knows(table.columns, key)]:
        fate = "kept as notes" if table.columns.keeps_notes else "left out"
        report.append(f"These headings are not known, so their values are {fate}: {', '.join(unknown)}.")
    return Imported("roster", tuple(characters), report=tuple(report))


def _cells(keys: list[str], headings: list[str], row: list[str]) -> list[Cell]:
    cells, seen = [], Counter[str]()
    for key, heading, text in zip_longest(keys, headings, row, fillvalue=""):
        seen[key] += 1
        cells += [Cell(key, heading, text, seen[key])] if text else []
    return cells


def _rows(text: str, separator: str, most: int) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        return [[_cell(cell) for cell in row] for row in islice(reader, most)]
    except csv.Error as error:
        if most == _HEADER_WITHIN:
            return []
        raise BadInput(f"line {reader.line_num} cannot be read as a table ({error})") from error


def _cell(text: str) -> str:
    """Without the marks by which a spreadsheet keeps "+1" from becoming a formula."""
    text = re.sub("[\u200b\ufeff]", "", text).replace("\xa0", " ").strip()
    if found := re.fullmatch(r"""="(.*)"|'([-+=\d].*)""", text):
        return found[1] or found[2] or ""
    return text


def _knows(columns: Columns, key: str) -> bool:
    return key in NAME_COLUMNS or columns.knows(key)


def _are_headings(keys: set[str], columns: Columns) -> bool:
    """ "Weapon 2" is a heading, but "DR 2" is more likely part of a stat block."""
    numbered = {key for key in keys if key[-1].isdigit()}
    weapons = {key for key in numbered if re.fullmatch(r"(weapon|attack|mount|damage) ?\d", key)}
    figures = [key for key in numbered if not key.endswith(tuple(f" {weapon[-1]}" for weapon in weapons))]
    known = sum(_knows(columns, key) for key in keys - numbered | weapons)
    enough = known >= (2 if keys & NAME_COLUMNS else 3)
    return enough and len(set(figures) - weapons) < known and not any(key[0].isdigit() for key in keys)


def _find(rows: list[list[str]], systems: Sequence[Columns]) -> _Table | None:
    """The headings may be below a title, or run down the first column."""
    options = [(rows, index, False) for index in range(min(len(rows), _HEADER_WITHIN))]
    if any(len(row) > 1 and column_key(row[0]) in NAME_COLUMNS for row in rows[:_HEADER_WITHIN]):
        filled = [row[: MOST_ROWS + 2] for row in rows[:200] if any(row[1:])]
        options += [([list(column) for column in zip_longest(*filled, fillvalue="")], 0, True)] if filled else []
    tables = []
    for table, index, is_turned in options:
        keys = {column_key(cell) for cell in table[index]} - {""}
        for columns in systems:
            known = sum(_knows(columns, key) for key in keys)
            if _are_headings(keys, columns):
                tables.append(_Table(known, columns, table, index, is_turned))
    return max(tables, key=lambda table: table.known, default=None)
