"""Combat Tracker runs tabletop fights for a game master.

The names in `__all__`, the command line and the file formats are the public interface. Every submodule is internal.

    fight = tracker.ScriptedFight.open("example:bridge")
    fight.play("add Orc: ST 12; HP 14")
    fight.save("bridge.encounter")
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["BadInput", "ScriptedFight", "__version__"]
__version__ = "2.0.0"

if TYPE_CHECKING:
    from tracker.engine.errors import BadInput
    from tracker.scripting import ScriptedFight
else:
    _HOMES = {"BadInput": "tracker.engine.errors", "ScriptedFight": "tracker.scripting"}

    def __getattr__(name: str) -> object:
        """Import on first use, so that `--version` and `--help` load no rules."""
        if name not in _HOMES:
            raise AttributeError(f"module 'tracker' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)
