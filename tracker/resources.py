"""Where the icons, the bestiary and the examples are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel and a bundle carry the checkout's resources/ inside the package.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent / "resources"


def resource(*parts: str) -> Path:
    return _ROOT.joinpath(*parts)
