"""The bytes of an .encounter file, as docs/file-format.md describes them."""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Raw

from tracker.engine.encounter import MAX_COMBATANTS, AnyEncounter
from tracker.engine.errors import BadInput
from tracker.engine.log import Entry
from tracker.engine.memo import collector_paused
from tracker.engine.system import RuleSystem
from tracker.files.encoding import encode
from tracker.files.formats import Format, Parts, decode_part, reading
from tracker.files.migrations import encounter_from_version_1
from tracker.files.scene_images import Images
from tracker.files.snapshot import Snapshot, StoredAction, join_images, split_images
from tracker.files.text import MEGABYTE
from tracker.files.validation import check_sense
from tracker.systems import SYSTEMS, system_for

ENCOUNTER = Format("combat-tracker", "encounter", version=2, migrations={1: encounter_from_version_1})

PART_LIMITS = {"encounter": 32 * MEGABYTE, "action": 48 * MEGABYTE, "log": 64 * MEGABYTE}

_KEYS = ("system", "encounter", "action", "log", "image_sizes", "images")
_last_map: tuple[object, Raw] = None, Raw()


def encode_encounter(snapshot: Snapshot) -> bytes:
    encounter, action, images = split_images(snapshot)
    sizes = {key: len(data) for key, data in images.items()}
    values = (snapshot.system.key, _with_encoded_map(encounter), action, snapshot.log, sizes, dict(images))
    parts = ENCOUNTER.header | dict(zip(_KEYS, values, strict=True))
    if not (encounter.adventure and sizes):
        del parts["image_sizes"]
    pieces: list[bytes] = []
    for key, value in parts.items():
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


def decode_encounter(data: bytes, name: str, trusted: bool = False, images: Images | None = None) -> Snapshot:
    """With the `images` given, the data is the file as far as the line that holds them."""
    with reading(name), collector_paused():
        return decode_parts(ENCOUNTER.split(data if images is None else data + b'"images":{}}'), trusted, images)


def decode_parts(parts: Parts, trusted: bool = False, images: Images | None = None) -> Snapshot:
    """What is `trusted` is checked for its shape and size, but not for sense."""
    ENCOUNTER.version_of(parts)  # A newer release may have other limits.
    for key, raw in parts.items():
        _check_size(key, len(raw))
        # Decoding a flood of combatants only to count them would take many times the file's size in memory.
        if (
            key in ("encounter", "action")
            and len(raw) > MEGABYTE
            and bytes(raw).count(b'"status"') > 2 * MAX_COMBATANTS
        ):
            raise BadInput(f"it has too many combatants: the limit is {MAX_COMBATANTS:,}")
    parts = ENCOUNTER.content(parts)
    if unknown := sorted(parts.keys() - _KEYS):
        raise BadInput(f"it has an unknown part “{unknown[0][:40]}”")
    key = decode_part(parts, "system", str)
    if key not in SYSTEMS:
        raise BadInput(f"this release has no rule system “{key[:40]}”")
    system = system_for(key)
    encounter, action = join_images(
        *_decode_fight(parts, system), images or decode_part(parts, "images", Images, b"{}")
    )
    snapshot = Snapshot(system, encounter, decode_part(parts, "log", list[Entry], b"[]"), action)
    if not trusted:
        check_sense(snapshot)
    return snapshot


def _decode_fight(parts: Parts, system: RuleSystem) -> tuple[Any, Any]:
    """The encounter and the action in progress. Only an effect of a rule not yet imported needs the whole rulebook."""

    def decoded(shape: Any) -> tuple[Any, Any]:
        stored_action: Any = StoredAction
        is_idle = bytes(parts.get("action", b"null")) == b"null"
        encounter = decode_part(parts, "encounter", shape)
        return encounter, None if is_idle else decode_part(parts, "action", stored_action[shape] | None)

    if not system.rulebook.is_whole:
        with suppress(BadInput):
            return decoded(system.fight_type.encounter_type(system.rulebook, whole=False))
    return decoded(system.encounter_type)


def _check_size(part: str, size: int) -> None:
    if size > PART_LIMITS.get(part, size):
        raise BadInput(f"its {part} is larger than the limit of {PART_LIMITS[part] // MEGABYTE} MB")
