"""A field's value as people read and type it, by the field's type."""

import re
from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from msgspec import NODEFAULT, Meta
from msgspec.structs import fields

from tracker.engine.dice import Dice, plain_signs
from tracker.engine.editing.places import FieldSpec
from tracker.engine.errors import BadInput
from tracker.engine.names import listing

LARGEST, LONGEST_TIME, LONGEST_TEXT = 99_999, 9_000_000, 20_000
_TIMES = {"days": 86_400, "h": 3600, "min": 60, "s": 1}
_UNITS: dict[str, Mapping[str, float]] = {
    "s": dict.fromkeys(("", "s", "sec", "second"), 1)
    | {"m": 60, "min": 60, "minute": 60, "h": 3600, "hr": 3600, "hour": 3600, "day": 86_400},
    "lb": {"lb": 1, "pound": 1, "oz": 1 / 16, "kg": 2.2},
    "yd": {"yd": 1, "yard": 1, "hex": 1, "hexe": 1},
    "m": {"m": 1, "metre": 1, "meter": 1, "km": 1000},
}
_NUMBER = re.compile(r"([+-]?) ?(\d{1,15}(?:[.,]\d{0,15})?|[.,]\d{1,15})(?:/([1-9]\d?))? ?([a-z]*)\.?", re.ASCII)


class Shape(NamedTuple):
    """What a field's annotation allows."""

    base: Any = None
    """The type of one value, unless only `words` will do."""
    words: tuple[str, ...] = ()
    optional: bool = False
    single: bool = False
    many: bool = False
    limits: Meta = Meta()
    default: Any = NODEFAULT


def _shape(hint: Any, shape: Shape, is_listed: bool = False) -> Shape:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _shape(parts[0], shape._replace(limits=parts[1]), is_listed)
    if origin in (Union, UnionType):
        for part in parts:
            shape = _shape(part, shape, is_listed)
        return shape
    if origin is tuple:
        return _shape(parts[0], shape._replace(many=True), True)
    if origin is dict:
        return _shape(parts[1], shape._replace(optional=True))
    if hint is NoneType:
        return shape._replace(optional=True)
    shape = shape._replace(single=shape.single or not is_listed)
    return shape._replace(words=parts) if origin is Literal else shape._replace(base=hint)


@cache
def shapes(struct: Any) -> dict[str, Shape]:
    """Of a table, it is the shape of one entry."""
    hints = get_type_hints(struct, include_extras=True)
    return {each.name: _shape(hints[each.name], Shape(default=each.default)) for each in fields(struct)}


def spelled(value: Any, spec: FieldSpec) -> str:
    if value is None:
        return ""
    if isinstance(value, tuple):
        return f"{spec.between} ".join(spelled(each, spec) for each in value)
    if not isinstance(value, int | float):
        return str(value)
    unit = spec.unit
    if unit == "s" and value:
        unit = next(name for name, size in _TIMES.items() if not value % size)
        value //= _TIMES[unit]
    return f"{value:.10g} {'day' if (value, unit) == (1, 'days') else unit}".strip().replace("-", "−")


def _limits(spec: FieldSpec, shape: Shape) -> tuple[float, float]:
    least = next(each for each in (spec.least, shape.limits.ge, 0) if each is not None)
    usual = LONGEST_TIME if spec.unit == "s" else LARGEST
    return least, next(each for each in (spec.most, shape.limits.le, usual) if each is not None)


def _number(text: str, spec: FieldSpec, shape: Shape) -> int | float:
    least, most = _limits(spec, shape)
    plain = re.sub(r"(?<=[1-9]),(?=\d{3}\b)|(?<=\d0),(?=\d{3}\b)", "", plain_signs(text).lower())
    units = {"": 1, spec.unit.removesuffix("s"): 1, **_UNITS.get(spec.unit or spec.also_in, {})}
    if (found := _NUMBER.fullmatch(plain)) and (size := units.get(found[4]) or units.get(found[4].removesuffix("s"))):
        value = round(float(found[1] + found[2].replace(",", ".")) / int(found[3] or 1) * size, 6)
        value = -abs(value) if most == 0 else value  # A penalty needs no sign.
        if least <= value <= most and (shape.base is float or value == int(value)):
            return value if shape.base is float else int(value)
    if spec.unit == "s" and re.match(r"\d+ ?d(?![a-z])", plain):
        raise BadInput("A time cannot be rolled. Give a fixed one, such as 7 s or 2 days.")
    wanted = "a whole number" if shape.base is int else "a number"
    wanted += f"{f' of {spec.unit}' * bool(spec.unit)} from {least:,} to {most:,}".replace("-", "−")
    wanted = "a time such as 3 s, 10 min or 1 hour" if spec.unit == "s" else wanted
    raise BadInput(f"Give {listing([wanted, *filter(None, shape.words)], 'or')}.")


def _one(text: str, spec: FieldSpec, shape: Shape) -> Any:
    if text.lower() in shape.words:
        return text.lower()
    if shape.base is Dice:
        return Dice.parse(text)
    return text if shape.base is str else _number(text, spec, shape)


def parsed(text: str, spec: FieldSpec, shape: Shape) -> Any:
    """No text is the field's default."""
    if len(text) > LONGEST_TEXT:
        raise BadInput(f"Give at most {LONGEST_TEXT:,} characters.")
    if not (text := text.strip() if shape.base is str else " ".join(text.split())):
        if shape.optional or shape.default is not NODEFAULT:
            return None if shape.optional else shape.default
        raise BadInput("Fill this in.")
    if not shape.many:
        return _one(text, spec, shape)
    values = tuple(_one(each.strip(), spec, shape) for each in re.split(f"[;{spec.between}]", text) if each.strip())
    return values[0] if shape.single and len(values) == 1 else values
