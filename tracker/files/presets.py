"""The user's own sets of optional rules: kept in one file, and exported in the same format."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from tracker.engine.names import folded
from tracker.engine.roster import checked_name
from tracker.files.own_lists import OwnList


class OwnPreset(Struct, frozen=True):
    name: str
    system: str
    switches: tuple[str, ...]


_PRESETS = OwnList("presets", "rule presets", OwnPreset, lambda each: each.__replace__(name=checked_name(each.name)))

SUFFIX = f".{_PRESETS.key}"
own_presets, read_presets, write_presets = _PRESETS.own, _PRESETS.read, _PRESETS.write


def presets_path() -> Path:
    return _PRESETS.path


def keep_presets(presets: Iterable[OwnPreset]) -> None:
    """Each takes the place of any with the same name and system."""
    kept = {(preset.system, folded(preset.name)): preset for preset in (*own_presets(), *presets)}
    write_presets(presets_path(), kept.values())


def forget_preset(preset: OwnPreset) -> None:
    write_presets(presets_path(), [other for other in own_presets() if other != preset])
