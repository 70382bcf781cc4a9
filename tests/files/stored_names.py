"""Every name and default that a stored file can depend on. Run it as a module to list them for a new version."""

import re

import msgspec
from msgspec import inspect

from tracker.engine.log import Entry
from tracker.engine.tape import Tape
from tracker.files.importers.system_files import files_for
from tracker.files.library_format import Record
from tracker.files.presets import OwnPreset
from tracker.systems import SYSTEMS, system_for

ROOTS = {"log": Entry, "tape": Tape, "record": Record, "preset": OwnPreset}


def stored_names(pinned=None):
    """Each type is listed where it is first met; or, given the `pinned` lines, wherever those have one."""
    seen, places = set(), {re.split(" needs | is the list ", line)[0] for line in pinned or ()}

    def is_wanted(path, kind):
        is_new = kind not in seen
        seen.add(kind)
        return path in places if pinned else is_new

    for key in SYSTEMS:
        system = system_for(key)
        yield from _walk(inspect.type_info(system.encounter_type), key, is_wanted)
        yield from _walk(inspect.type_info(files_for(key).content_types["gear"]), "item", is_wanted)
        yield from (f"{key} switch {switch}" for switch in sorted(system.rulebook.switches))
        for name, command in sorted(system.commands.items()):
            yield from (f"{key} command {name} {each}".strip() for each in command.parameters or [""])
    for name, root in ROOTS.items():
        yield from _walk(inspect.type_info(root), name, is_wanted)


def _walk(shape, path, is_wanted):
    if isinstance(shape, inspect.StructType | inspect.NamedTupleType):
        path += f"[{shape.tag_field}={shape.tag}]" if getattr(shape, "tag", None) else ""
        if is_wanted(path, shape.cls):
            yield from _fields(shape, path, is_wanted)
    elif isinstance(shape, inspect.LiteralType):
        yield from (f"{path} may be {_json(value)}" for value in shape.values)
    else:
        inner = [getattr(shape, name) for name in ("item_type", "value_type", "type") if hasattr(shape, name)]
        for each in (*inner, *getattr(shape, "types", ()), *getattr(shape, "item_types", ())):
            yield from _walk(each, path, is_wanted)


def _fields(shape, path, is_wanted):
    required = [field.encode_name for field in shape.fields if field.required]
    if isinstance(shape, inspect.NamedTupleType) or shape.array_like:
        yield f"{path} is the list [{', '.join(field.encode_name for field in shape.fields)}]"
    else:
        yield f"{path} needs {', '.join(sorted(required)) or 'nothing'}"
    for field in shape.fields:
        if not field.required:
            default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
            yield f"{path}.{field.encode_name} = {_json(default)}"
        yield from _walk(field.type, f"{path}.{field.encode_name}", is_wanted)


def _json(value):
    return msgspec.json.encode(value, order="deterministic").decode()


if __name__ == "__main__":
    print("\n".join(dict.fromkeys(stored_names())))
