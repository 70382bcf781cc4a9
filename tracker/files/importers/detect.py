"""The way in for every import: a file's format is told by what is in it, not by its name."""

import os
import re
import unicodedata
from pathlib import Path

import msgspec

from tracker.engine.errors import BadInput
from tracker.files.encounter_format import ENCOUNTER
from tracker.files.importers.gcs.files import SAVE_AGAIN, read_gcs
from tracker.files.importers.gurps_columns import GURPS_COLUMNS
from tracker.files.importers.imported import Character, Imported
from tracker.files.importers.roster import read_roster
from tracker.files.importers.scifi20_columns import SCIFI20_COLUMNS
from tracker.files.importers.statlines import is_statlines, read_statlines
from tracker.files.text import MEGABYTE, decode_text, read_limited
from tracker.gurps.statblock.reading import LONGEST_TEXT, read_statblocks

LARGEST_FILE = 64 * MEGABYTE
SUFFIXES = (".gcs", ".gca5", ".eqp", ".body", ".csv", ".tsv", ".txt")
"""What to offer in a file dialog, and to take from a folder."""
ROSTERS = (GURPS_COLUMNS, SCIFI20_COLUMNS)
"""The roster columns of each rule system."""
_FENCE = re.compile(r"^ {0,3}```\w{0,20} *$", re.M)
"""What a chat or a forum puts around a block of text."""

_FOREIGN = {
    b"PK\x03\x04": "a workbook, a document or an archive. Save a roster as CSV, or paste the text of a stat block",
    b"\xd0\xcf\x11\xe0": "a workbook or a document. Save a roster as CSV, or paste the text of a stat block",
    b"%PDF": "a PDF. Copy the stat block from it and paste that",
    b"{\\rtf": "rich text. Save it as plain text, or paste the stat block",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"\x1f\x8b": "compressed. Unpack it first",
}


def import_file(path: str | Path) -> Imported:
    return import_data(read_limited(path, LARGEST_FILE), str(path))


def import_data(data: bytes, file_name: str) -> Imported:
    """A character without a name takes the file's."""
    try:
        if what := next((what for mark, what in _FOREIGN.items() if data.startswith(mark)), None):
            raise BadInput(f"it is {what}")
        return _read(decode_text(data), Path(file_name).stem)
    except BadInput as error:
        raise BadInput(f"{file_name} cannot be imported: {str(error).rstrip('.')}.") from None


def import_text(text: str, system: str = "gurps") -> Imported:
    """Import what was pasted. What could be of either rule system is read as `system`."""
    try:
        return _read(text.replace("\r\n", "\n").replace("\r", "\n"), "Unnamed", system)
    except BadInput as error:
        raise BadInput(f"The text cannot be imported: {str(error).rstrip('.')}.") from None


def importable_files(folder: str | Path) -> list[Path]:
    """The likely files in a folder and those below it, hidden ones apart."""
    found = []
    for root, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(root, name) for name in files if name.lower().endswith(SUFFIXES) and not name.startswith(".")]
    return sorted(path for path in found if path.is_file())


def _read(text: str, fallback_name: str, system: str = "gurps") -> Imported:
    text = unicodedata.normalize("NFC", _FENCE.sub("", text) if "```" in text else text)
    start = text.lstrip()[:200]
    if not start:
        raise BadInput("it is empty")
    if start.startswith("{"):
        imported = _json(text, fallback_name)
    elif re.match(r"<[?!A-Za-z]", start):
        imported = _xml(text)
    elif "\0" in text:
        raise BadInput("it is not text, nor a file from GCS or GCA5")
    elif len(text) > LONGEST_TEXT:
        raise BadInput(f"it is longer than the {LONGEST_TEXT:,} characters that a roster or stat blocks may have")
    else:
        roster = read_roster(text, sorted(ROSTERS, key=lambda columns: columns.system != system))
        imported = roster or (read_statlines(text) if is_statlines(text, system) else _statblocks(text))
    named = (each if each.name else each.__replace__(name=fallback_name) for each in imported.characters)
    return imported.__replace__(characters=tuple(named))


def _json(text: str, fallback_name: str) -> Imported:
    encoded = text.encode(errors="replace")
    try:
        data = msgspec.json.decode(encoded)
    except RecursionError:
        raise BadInput("its JSON is nested too deeply") from None
    except msgspec.DecodeError as error:
        place = re.search(r"\(byte (\d+)\)", str(error))
        line = encoded.count(b"\n", 0, int(place[1])) + 1 if place else 0
        raise BadInput(f"its JSON is damaged at line {line}" if place else "its JSON is cut short or damaged") from None
    if data.get("format") == ENCOUNTER.name:
        raise BadInput("it is an encounter: open it instead")
    return read_gcs(data, fallback_name)


def _xml(text: str) -> Imported:
    from defusedxml import DefusedXmlException, ElementTree

    from tracker.files.importers.gca import read_gca

    try:
        # The text is already decoded, whatever encoding its declaration names.
        root = ElementTree.fromstring(re.sub(r"^\s*<\?xml[^>]*\?>", "", text).encode(errors="replace"))
    except DefusedXmlException:
        raise BadInput("its XML defines entities, which are refused") from None
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise BadInput(f"its XML is cut short or damaged ({error})") from None
    tag = root.tag.rpartition("}")[2]
    if tag == "gca5":
        return read_gca(root)
    if tag == "character" or tag.endswith("_list") or tag == "template":
        version = root.get("version", "unknown")
        raise BadInput(f"it is in GCS's old XML format (XML version {version}), which is too old. {SAVE_AGAIN}")
    raise BadInput("it is XML, but not a GCA5 character")


def _statblocks(text: str) -> Imported:
    readings = [reading for reading in read_statblocks(text) if reading.is_character]
    if not readings:
        raise BadInput("it holds no stat block, and no table with headings such as Name, ST and DX")
    return Imported("stat blocks", tuple(Character("gurps", r.name, r.sheet, r.warnings) for r in readings))
