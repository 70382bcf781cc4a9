"""JSON encoding that does not fail on anything a fight can hold."""

import json
import math
import re
from typing import Any

import msgspec
from msgspec import Struct

LARGEST = 1e15

_NOT_FINITE = re.compile(rb"\xcb[\x7f\xff][\xf0-\xff]")
_SORTING = msgspec.json.Encoder(order="deterministic")
_PLAIN = msgspec.json.Encoder()


def encode(value: object, *, deterministic: bool = False) -> bytes:
    """With `deterministic`, equal values give equal bytes: sets and the keys of dicts are sorted."""
    data = _encode(value, deterministic)
    if b"null" in data and (mended := _finite(value)) is not value:
        return _encode(mended, deterministic)
    return data


def _finite(value: Any) -> Any:
    """Infinity and NaN would be written as null, and never be read again. What has neither is returned as it is."""
    if isinstance(value, float):
        return value if math.isfinite(value) else 0.0 if math.isnan(value) else math.copysign(LARGEST, value)
    if not isinstance(value, Struct | dict | tuple | list | frozenset) or not _is_suspect(value):
        return value
    named = msgspec.structs.asdict(value) if isinstance(value, Struct) else value
    parts: dict[Any, Any] = named if isinstance(named, dict) else dict(enumerate(named))
    changed = {key: mended for key, part in parts.items() if (mended := _finite(part)) is not part}
    if not changed:
        return value
    if isinstance(value, Struct):
        return msgspec.structs.replace(value, **changed)
    return parts | changed if isinstance(value, dict) else list((parts | changed).values())


def _is_suspect(value: object) -> bool:
    """Far quicker than a walk. MessagePack keeps such numbers, as a float's mark and an exponent of all ones."""
    try:
        return bool(_NOT_FINITE.search(msgspec.msgpack.encode(value)))
    except (UnicodeEncodeError, OverflowError):
        return True


def _encode(value: object, deterministic: bool) -> bytes:
    try:
        return (_SORTING if deterministic else _PLAIN).encode(value)
    except UnicodeEncodeError:  # Half a surrogate pair, from a bad paste or a file name in another encoding.
        plain = msgspec.to_builtins(value, enc_hook=lambda raw: json.loads(bytes(raw)))
        return json.dumps(plain, ensure_ascii=False).encode(errors="replace")
    except TypeError:  # Members that have no order. Saving matters more than sorting.
        if not deterministic:
            raise
        return _encode(value, False)
