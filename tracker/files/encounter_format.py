"""The bytes of an .encounter file, as docs/file-format.md describes them."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec import Raw

from tracker.engine.encounter import MAX_COMBATANTS, AnyEncounter
from tracker.engine.errors import BadInput
from tracker.engine.log import Entry
from tracker.files.encoding import encode
from tracker.files.failures import TooNew
from tracker.files.sense import check_sense
from tracker.files.snapshot import MAX_NESTING, Images, Snapshot, StoredAction, join_images, split_images
from tracker.files.text import MEGABYTE, as_utf8
from tracker.systems import SYSTEMS, system_for

FORMAT = "combat-tracker"
VERSION = 1

MIGRATIONS: dict[int, Callable[[dict[str, Any]], None]] = {}
"""For each earlier version, a function that changes such a file's plain JSON, in place, into the next version's."""

PART_LIMITS = {"encounter": 32 * MEGABYTE, "action": 48 * MEGABYTE, "log": 64 * MEGABYTE}

Parts = dict[str, Raw]
"""A file's top level, with each value still undecoded."""

_KEYS = ("format", "version", "system", "encounter", "action", "log", "images")
_last_map: tuple[object, Raw] = None, Raw()


def encode_encounter(snapshot: Snapshot) -> bytes:
    encounter, action, images = split_images(snapshot)
    values = (FORMAT, VERSION, snapshot.system.key, _with_encoded_map(encounter), action, snapshot.log, images)
    pieces: list[bytes] = []
    for key, value in zip(_KEYS, values, strict=True):
        data = encode(value, deterministic=True)
        _check_size(key, len(data))
        pieces += [b",\n" if pieces else b"{", b'"%s":' % key.encode(), data]
    return b"".join([*pieces, b"}\n"])


def _with_encoded_map(encounter: AnyEncounter) -> AnyEncounter:
    """Fit only for encoding. Sorting a large map's hexes is most of the work of a save, and a map seldom changes."""
    global _last_map
    if encounter.board is None:
        return encounter
    if _last_map[0] is not encounter.board:
        _last_map = encounter.board, Raw(encode(encounter.board, deterministic=True))
    return msgspec.structs.replace(encounter, board=_last_map[1])


def decode_encounter(data: bytes, name: str, trusted: bool = False) -> Snapshot:
    with reading(name), _collector_paused():
        return decode_parts(read_header(data), trusted)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Decoding makes no cycles, and searching a long log for them again and again takes longer than reading it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turn whatever stops a stored fight from being read into one message that names the file."""
    try:
        yield
    except BadInput as error:
        raise type(error)(f"{name} cannot be opened: {str(error).rstrip('.')}.") from None
    except RecursionError:
        raise BadInput(f"{name} cannot be opened: it is nested more than {MAX_NESTING} levels deep.") from None
    except (msgspec.DecodeError, ValueError) as error:
        raise BadInput(f"{name} cannot be opened: it is damaged ({error}).") from None


def read_header(data: bytes) -> Parts:
    """Split a file into its parts, having checked that this release can read it."""
    data = as_utf8(data)
    if not data or data.isspace():
        raise BadInput("it is empty")
    if not data[:1000].lstrip().startswith(b"{"):
        raise BadInput("it is not a Combat Tracker encounter")
    parts = msgspec.json.decode(data, type=Parts)
    if bytes(parts.get("format", b"")) != encode(FORMAT):
        raise BadInput("it is not a Combat Tracker encounter")
    version = _part(parts, "version", int)
    if version > VERSION:
        raise TooNew(
            f"a newer Combat Tracker saved it (file version {version}; this release reads up to {VERSION}). "
            "Update the program"
        )
    if version < VERSION and version not in MIGRATIONS:
        raise BadInput(f"no release wrote file version {version}")
    return parts


def decode_parts(parts: Parts, trusted: bool = False) -> Snapshot:
    """What is `trusted` is checked for its shape and size, but not for sense."""
    for key, raw in parts.items():
        _check_size(key, len(raw))
        # Decoding a flood of combatants only to count them would take many times the file's size in memory.
        if (
            key in ("encounter", "action")
            and len(raw) > MEGABYTE
            and bytes(raw).count(b'"status"') > 2 * MAX_COMBATANTS
        ):
            raise BadInput(f"it has too many combatants: the limit is {MAX_COMBATANTS:,}")
    parts = _migrated(parts)
    if unknown := sorted(parts.keys() - _KEYS):
        raise BadInput(f"it has an unknown part “{unknown[0][:40]}”")
    key = _part(parts, "system", str)
    if key not in SYSTEMS:
        raise BadInput(f"this release has no rule system “{key[:40]}”")
    system = system_for(key)
    stored_action: Any = StoredAction
    encounter, action = join_images(
        _part(parts, "encounter", system.encounter_type),
        _part(parts, "action", stored_action[system.encounter_type] | None, b"null"),
        _part(parts, "images", Images, b"{}"),
    )
    snapshot = Snapshot(system, encounter, _part(parts, "log", list[Entry], b"[]"), action)
    if not trusted:
        check_sense(snapshot)
    return snapshot


def _check_size(part: str, size: int) -> None:
    if size > PART_LIMITS.get(part, size):
        raise BadInput(f"its {part} is larger than the limit of {PART_LIMITS[part] // MEGABYTE} MB")


def _migrated(parts: Parts) -> Parts:
    version = _part(parts, "version", int)
    if version == VERSION:
        return parts
    plain = {key: msgspec.json.decode(raw) for key, raw in parts.items()}
    for step in range(version, VERSION):
        try:
            MIGRATIONS[step](plain)
        except (LookupError, TypeError, AttributeError) as error:
            raise BadInput(f"it is damaged (not as version {step} was written: {error})") from None
    return {key: Raw(encode(value)) for key, value in plain.items()}


def _part(parts: Parts, key: str, shape: Any, default: bytes = b"") -> Any:
    if key not in parts and not default:
        raise BadInput(f"it has no “{key}”")
    try:
        return msgspec.json.decode(parts.get(key, default), type=shape)
    except msgspec.ValidationError as error:
        what, _, where = str(error).partition(" - at `$")
        raise BadInput(f"it is damaged at {key}{where.rstrip('`')[:200]} ({what[:200]})") from None
