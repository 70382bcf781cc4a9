"""Reading files of bounded size, and text however it was saved."""

import codecs
import re
import stat
from pathlib import Path
from typing import BinaryIO

from tracker.engine.errors import BadInput
from tracker.files.failures import OutOfReach, cause_of

MEGABYTE = 1_000_000
MAX_FILE = 256 * MEGABYTE

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SAMPLE = 100_000
_FOREIGN_WORD = re.compile(rb"[\x80-\xff]{4}")
_KANA_WORD = re.compile(rb"(?:\x82[\x9f-\xf1]){3}")
_MAC_LETTER = re.compile(rb"[a-z][\x80-\x84\x86-\x90\x98\x9b\x9d\x9f]|[\xd0\xd1][0-9]|[a-z][\xd3\xd5]")
_OTHER_SCRIPTS = [
    "cp1251",
    "koi8_r",
    "cp866",
    "cp1253",
    "cp1255",
    "cp1256",
    "cp874",
    "cp932",
    "gb18030",
    "cp949",
    "big5",
]


def read_limited(path: str | Path, limit: int = MAX_FILE) -> bytes:
    try:
        status = Path(path).stat()
        if stat.S_ISDIR(status.st_mode):
            raise BadInput(f"{path} cannot be read: it is a folder.")
        if status.st_size > limit:
            raise _too_large(path, limit)
        with Path(path).open("rb") as file:
            return file.read() if stat.S_ISREG(status.st_mode) else read_stream(file, str(path), limit)
    except OSError as error:
        failure = BadInput if isinstance(error, FileNotFoundError) else OutOfReach
        raise failure(f"{path} cannot be read: {cause_of(error)}.") from None
    except ValueError:
        raise BadInput(f"{str(path)!r} is not a possible file name.") from None


def read_stream(stream: BinaryIO, name: str, limit: int = MAX_FILE) -> bytes:
    data = bytearray()
    while chunk := stream.read(MEGABYTE):
        data += chunk
        if len(data) > limit:
            raise _too_large(name, limit)
    return bytes(data)


def _too_large(name: str | Path, limit: int) -> BadInput:
    return BadInput(f"{name} is too large: the limit is {limit / MEGABYTE:,.0f} MB.")


def decode_text(data: bytes) -> str:
    """Text in any usual encoding, without its byte order mark and with plain line ends. It never fails."""
    return _decoded(data).lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def as_utf8(data: bytes) -> bytes:
    """JSON as a parser wants it. UTF-8 is passed through without a copy."""
    if data[:1] == b"{" and data[1:2] != b"\0":
        try:
            if data.isascii() or data.decode():
                return data
        except UnicodeDecodeError:
            pass
    return decode_text(data).encode()


def _decoded(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    sample = data[:_SAMPLE]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 8 and min(even, odd) < max(even, odd) / 4:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode(_legacy_encoding(sample), "replace")


def _legacy_encoding(sample: bytes) -> str:
    """Statistics cannot place a few accents, so they are left to decide only between non-Latin scripts."""
    as_unicode = sample.decode(errors="replace")
    broken = as_unicode.count("\ufffd")
    if sum(character > "\x7f" for character in as_unicode) - broken > broken:
        return "utf-8"
    if _FOREIGN_WORD.search(sample):
        if _KANA_WORD.search(sample):  # A short Japanese text is valid Korean too, and is taken for it.
            return "cp932"
        import charset_normalizer

        if best := charset_normalizer.from_bytes(sample, cp_isolation=_OTHER_SCRIPTS).best():
            return best.encoding
    return "mac-roman" if _MAC_LETTER.search(sample) else "cp1252"
