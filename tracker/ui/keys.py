"""Keys as each platform has them. They are written as on Windows, and Qt reads Ctrl as ⌘ on a Mac."""

import re
import sys

from PySide6.QtGui import QKeySequence

_Standard = QKeySequence.StandardKey
_STANDARD = {
    "Ctrl+N": _Standard.New,
    "Ctrl+O": _Standard.Open,
    "Ctrl+S": _Standard.Save,
    "Ctrl+Shift+S": _Standard.SaveAs,
    "Ctrl+Q": _Standard.Quit,
    "Ctrl+Z": _Standard.Undo,
    "Ctrl+Y": _Standard.Redo,
    "Ctrl++": _Standard.ZoomIn,
    "Ctrl+-": _Standard.ZoomOut,
    "F1": _Standard.HelpContents,
}
_ON_A_MAC = {"Del": "Backspace", "F11": "Ctrl+Meta+F", "Ctrl+Y": "Ctrl+Shift+Z"} | {
    f"Alt+{digit}": f"Ctrl+{digit}"
    for digit in range(10)  # Option and a digit type #, [ or | there.
}
_MAC_SIGNS = {"Ctrl+": "⌘", "Alt+": "⌥", "Shift+": "⇧"}


def is_mac() -> bool:
    return sys.platform == "darwin"


def key_for(key: str) -> QKeySequence:
    """The one that hints and menus show."""
    return QKeySequence(_ON_A_MAC.get(key, key) if is_mac() else key)


def bindings(*keys: str) -> list[QKeySequence]:
    """These keys, and whatever else the platform has for the same job."""
    standard = (each for key in keys if key in _STANDARD for each in QKeySequence.keyBindings(_STANDARD[key]))
    forward_delete = [QKeySequence("Del")] if "Del" in keys else []
    return list({each.toString(): each for each in (*map(key_for, keys), *standard, *forward_delete)}.values())


def with_native_keys(hint: str) -> str:
    """For prose, such as "Ctrl+click: fill a room"."""
    return re.sub(r"(Ctrl|Alt|Shift)\+", lambda found: _MAC_SIGNS[found[0]], hint) if is_mac() else hint
