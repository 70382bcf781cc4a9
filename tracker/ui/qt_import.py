"""PySide's import hook, which reads the source of every later module to look for `from __feature__`."""

import builtins

import PySide6.QtCore  # noqa: F401 (this installs it)


def drop_import_hook() -> None:
    """Nothing here uses those features, and the hook costs a twentieth of a launch."""
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
