"""The user's own sets of optional rules: kept in one file, and exported in the same format."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from tracker.engine.names import folded
from tracker.engine.roster import checked_name
from tracker.files.formats import Format
from tracker.files.own_lists import OwnList


class OwnPreset(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    system: str
    switches: tuple[str, ...]


PRESETS = Format("combat-tracker-presets", "file of rule presets", version=1, migrations={})

_LIST = OwnList(PRESETS, "presets", OwnPreset, lambda each: each.__replace__(name=checked_name(each.name)))

SUFFIX = f".{_LIST.key}"
own_presets, read_presets, write_presets = _LIST.own, _LIST.read, _LIST.write


def presets_path() -> Path:
    return _LIST.path


def keep_presets(presets: Iterable[OwnPreset]) -> None:
    """Each takes the place of any with the same name and system."""
    kept = {(preset.system, folded(preset.name)): preset for preset in (*own_presets(), *presets)}
    write_presets(presets_path(), kept.values())


def forget_preset(preset: OwnPreset) -> None:
    write_presets(presets_path(), [other for other in own_presets() if other != preset])
