"""Opening an adventure without waiting for its pictures, which are nearly all of its bytes.

The file has a part to a line. The line before the pictures gives their sizes, from which each one's place follows.
"""

import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO

import msgspec

from tracker.files.encoding import encode
from tracker.files.text import MAX_FILE

SIZES_LINE = b'"image_sizes":'
IMAGES_LINE = b'"images":'
DELAY = 2.0
"""Seconds after which the rest is read in the background, so that the file may be moved, changed or unplugged."""

_unfinished: list["UnreadImages"] = []


class UnreadImages(Mapping[str, bytes]):
    """One that proves damaged is empty, and the map that would show it says that it cannot."""

    def __init__(self, file: BinaryIO, spans: dict[str, tuple[int, int]]) -> None:
        self._file, self._spans, self._lock = file, spans, threading.Lock()
        self._read: dict[str, bytes] = {}
        self._timer = threading.Timer(DELAY, self.finish)
        self._timer.daemon = True
        _unfinished.append(self)
        self._timer.start()

    def __getitem__(self, key: str) -> bytes:
        if key not in self._read:
            start, length = self._spans[key]
            with self._lock:
                if key not in self._read:
                    self._read[key] = self._at(key, start, length)
        return self._read[key]

    def _at(self, key: str, start: int, length: int) -> bytes:
        with suppress(OSError, msgspec.DecodeError):
            self._file.seek(start)
            if self._file.read(len(name := encode(key) + b":")) == name:
                return msgspec.json.decode(self._file.read(length), type=bytes)
        return b""

    def __contains__(self, key: object) -> bool:
        return key in self._spans

    def __iter__(self) -> Iterator[str]:
        return iter(self._spans)

    def __len__(self) -> int:
        return len(self._spans)

    def finish(self) -> None:
        self._timer.cancel()
        for key in self:
            self[key]
        self._file.close()
        with suppress(ValueError):
            _unfinished.remove(self)


def finish_reading() -> None:
    """Let go of every file, as saving over one must."""
    for images in _unfinished.copy():
        images.finish()


def read_head(path: str | Path) -> tuple[bytes, int, UnreadImages] | None:
    """The file up to its pictures, its size, and the pictures. None unless it is laid out just as we write it."""
    with suppress(OSError, ValueError, msgspec.DecodeError), ExitStack() as opened:
        if not Path(path).is_file():
            return None
        file = opened.enter_context(Path(path).open("rb"))
        size = os.fstat(file.fileno()).st_size
        lines = [file.readline() for _ in range(7 if size <= MAX_FILE else 0)]
        if not lines or not lines[-1].startswith(SIZES_LINE):
            return None
        head, spans = b"".join(lines), {}
        at = len(head) + len(IMAGES_LINE) + 1
        for key, weight in msgspec.json.decode(lines[-1][len(SIZES_LINE) : -2], type=dict[str, int]).items():
            name, length = encode(key) + b":", (weight + 2) // 3 * 4 + 2
            file.seek(at)
            if weight < 0 or file.read(len(name)) != name:
                return None
            spans[key] = at, length
            at += len(name) + length + 1
        file.seek(at - 1)
        if file.read(4) == b"}}\n":
            opened.pop_all()
            return head, size, UnreadImages(file, spans)
    return None
