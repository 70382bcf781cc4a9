"""Where the icons, the bestiary and the examples are."""

from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import rtoml

T = TypeVar("T")

_PACKAGE = Path(__file__).resolve().parent
# A wheel and a bundle carry the checkout's resources/ inside the package.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent / "resources"


def resource(*parts: str) -> Path:
    return _ROOT.joinpath(*parts)


def manual_folder() -> Path:
    return _ROOT / "docs" if _ROOT.name == "bundled" else _PACKAGE.parent / "docs"


def from_toml(shape: type[T], data: bytes) -> T:
    """rtoml is eight times as quick as tomllib, which msgspec would use."""
    return msgspec.convert(rtoml.loads(data.decode()), shape, str_keys=True)


def read_toml(shape: type[T], folder: str, name: str) -> T:
    return from_toml(shape, resource(folder, f"{name}.toml").read_bytes())


@cache
def table(name: str) -> dict[str, Any]:
    """A file of plain lists and tables, such as "window/menus". It is read once, and nobody may change it."""
    return read_toml(dict[str, Any], *name.rsplit("/", 1))
