"""The kinds of argument that a command takes: how each is typed in a line, and asked for on a card."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec
from msgspec import Struct

from tracker.board.hexes import DIRECTION_NAMES, Hex
from tracker.engine.calls import called_option, whole_number, yes_or_no
from tracker.engine.dice import MAX_NUMBER, Dice, plain_signs
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import AnyFight
from tracker.engine.names import folded, pick, quoted, unquoted
from tracker.engine.questions import Option, Shape

Arguments = dict[str, Any]


class Kind(Struct, frozen=True):
    """Annotate a command's parameter with one of these, unless its type says enough."""

    parse: Callable[[str, Any, Arguments], Any]
    """From the typed text, the fight and the arguments read before it. Raises BadInput."""
    options: Callable[[Any, Arguments], Iterable[Option]] | None = None
    """What to offer on a card or in completion. `parse` reads each key."""
    example: str = ""
    narrows: "Kind | None" = None
    """The kind that this is, with fewer options."""
    shape: Shape | None = None
    """What is pointed at on the map to give it."""
    units: tuple[Option, ...] = ()
    """As a card's field has them, so that a plain number will do."""
    more_units: Callable[[Any, Arguments], Iterable[Option]] = lambda fight, before: ()
    """Those that depend on the fight, or on the arguments before it."""
    joiner: str = ""
    """As a card's field has it, if several such numbers may be given."""
    each: Callable[[Any, Arguments], dict[str, int]] | None = None
    """It is a row of counts, which a card takes one by one: what each is called, and its usual figure."""
    is_closed: bool = False
    """Nothing but one of its options will do."""

    @property
    def general(self) -> "Kind":
        return self.narrows or self


def one_of(options: Callable[[Any, Arguments], Iterable[Option]]) -> Kind:
    """A key from a list that depends on the fight, or on the arguments before it."""
    return Kind(lambda text, fight, before: called_option(text, list(options(fight, before))), options, is_closed=True)


def plain(
    parse: Callable[[str], Any], example: str = "", shape: Shape | None = None, units: tuple[Option, ...] = ()
) -> Kind:
    return Kind(lambda text, fight, before: parse(text), example=example, shape=shape, units=units)


def offering(names: Callable[[Any, Arguments], Iterable[str]]) -> Kind:
    """A name that the command looks up by itself. A card offers these."""
    return plain(unquoted).__replace__(
        options=lambda fight, before: [Option(name, name) for name in dict.fromkeys(names(fight, before))]
    )


def parts_of(units: Iterable[Option], parse: Callable[[str], Any] = unquoted, example: str = "") -> Kind:
    """A list between commas. A card takes each part as a plain number and a pick."""
    return plain(parse, example, units=tuple(units)).__replace__(joiner=", ")


def units_of(*names: str) -> tuple[Option, ...]:
    """Words that follow the number."""
    return tuple(Option(f"{{}} {name}", name) for name in names)


def find_combatant(text: str, fight: AnyFight) -> Id:
    return pick(text, ((combatant.name, combatant.id) for combatant in fight.encounter.listed()), "combatant")


def _find_many(text: str, fight: AnyFight, before: Arguments) -> tuple[Id, ...]:
    listed = list(fight.encounter.listed())
    if any(folded(combatant.name) == folded(unquoted(text)) for combatant in listed):
        return (find_combatant(text, fight),)
    found: list[Id] = []
    for part in split_list(text):
        found += crowd_named(part, fight) or [find_combatant(part, fight)]
    if not found:
        raise BadInput("Name a combatant.")
    return tuple(dict.fromkeys(found))


def crowd_named(text: str, fight: AnyFight) -> list[Id]:
    """ "all", "all PCs", "all NPCs", or "all" and a side or group."""
    first, _, rest = folded(text).partition(" ")
    if first not in ("all", "everyone"):
        return []
    wanted = {folded(unquoted(rest)), folded(unquoted(rest)).removesuffix("s")}
    return [
        combatant.id
        for combatant in fight.encounter.present()
        if not rest or wanted & {folded(combatant.side), folded(combatant.group), "pc" if combatant.player else "npc"}
    ]


def split_list(text: str) -> list[str]:
    """Split at the commas that stand outside quotes, but not within a hex or number such as 4,7."""
    parts, inside = [""], False
    for index, character in enumerate(text):
        inside ^= character in '"“”'
        if character == "," and not inside and not (parts[-1][-1:].isdigit() and text[index + 1 : index + 2].isdigit()):
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def _combatants(fight: AnyFight, before: Arguments) -> list[Option]:
    return [Option(combatant.name, combatant.name) for combatant in fight.encounter.listed()]


def parse_hex(text: str) -> Hex:
    column, comma, row = text.partition(",")
    if not comma:
        raise BadInput(f"“{text}” is not a hex: give its column and row, as in 4,7.")
    return Hex.at(whole_number(column.strip()), whole_number(row.strip()))


def _facing(text: str, fight: AnyFight, before: Arguments) -> int:
    facings = fight.encounter.board.facings if fight.encounter.board else 6
    if text.upper() in DIRECTION_NAMES:
        return DIRECTION_NAMES.index(text.upper()) * facings // 6
    if text.isascii() and text.isdigit() and 0 <= whole_number(text) < max(facings, 1):
        return int(text)
    raise BadInput(f"“{text}” is not a facing: use {', '.join(DIRECTION_NAMES)}, or 0 to {facings - 1} from north.")


def _signed(text: str) -> int:
    if plain_signs(text)[:1] not in ("+", "-"):
        raise BadInput(f"“{text}” needs a sign: -{text} for a loss, +{text} for a gain.")
    return whole_number(text)


def _count(text: str) -> int:
    if (number := whole_number(text)) < 0:
        raise BadInput(f"{text} is below zero.")
    return number


def decimal(text: str) -> float:
    try:
        number = float(plain_signs(text).replace(",", "."))
    except ValueError:
        raise BadInput(f"“{text}” is not a number.") from None
    if not abs(number) <= MAX_NUMBER:
        raise BadInput(f"{text[:20]} is too large: numbers go up to {MAX_NUMBER:,}.")
    return number


COMBATANT = Kind(lambda text, fight, before: find_combatant(text, fight), _combatants)
COMBATANTS = Kind(_find_many, _combatants)


def only(kind: Kind, suits: Callable[[Any, Id], bool], other: bool = False) -> Kind:
    """A kind of combatant that offers only those who suit; if `other`, not those of the argument `who`."""

    def options(fight: AnyFight, before: Arguments) -> list[Option]:
        who = before.get("who", ()) if other else ()
        named = (who,) if isinstance(who, int) else who
        listed = fight.encounter.listed()
        return [Option(each.name, each.name) for each in listed if each.id not in named and suits(fight, each.id)]

    return Kind(kind.parse, options, narrows=kind)


Who = Annotated[int, COMBATANT]
Many = Annotated[tuple[int, ...], COMBATANTS]
"""Names between commas, or a crowd such as "all Orcs"."""
Facing = Annotated[
    int, Kind(_facing, lambda fight, before: [Option(name, name) for name in DIRECTION_NAMES], shape="direction")
]
Destination = Annotated[Hex, plain(parse_hex, "4,7", "way")]
"""Where the active token moves to."""
Signed = Annotated[int, plain(_signed, "-2", units=(Option("-{}", "less"), Option("+{}", "more")))]
Count = Annotated[int, plain(_count, "3")]
Verbatim = Annotated[str, plain(str)]
"""Text that keeps its quotes, for a command that reads it further."""

_DICE = tuple(
    Option(f"{{}}d{each}", f"dice {each}".strip() if each[:1] in "+-" else f"dice of {each} sides")
    for each in ("", "+1", "+2", "+3", "-1", "-2", "-3", "4", "8", "10", "12", "20", "100")
)
_BY_TYPE: dict[Any, Kind] = {
    int: plain(whole_number, "3"),
    float: plain(decimal, "1.5"),
    str: plain(unquoted),
    bool: Kind(
        lambda text, fight, before: yes_or_no(text), lambda fight, before: [Option("on", "On"), Option("off", "Off")]
    ),
    Dice: plain(Dice.parse, "2d+1", units=_DICE),
    Hex: plain(parse_hex, "4,7", "hex"),
}


def _caption(word: str) -> str:
    return word.upper() if word in ("pc", "npc", "hp", "fp", "si") else word[:1].upper() + word[1:]


def kind_of(hint: Any) -> Kind:
    """The kind that a parameter's annotation names or implies. Any other type is typed as JSON."""
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return next(extra for extra in inner[1:] if isinstance(extra, Kind))
    if type(None) in inner and len(inner) == 2:
        return kind_of(next(part for part in inner if part is not type(None)))
    if origin is Literal:
        return one_of(lambda fight, before: [Option(word, _caption(word)) for word in inner])
    return _BY_TYPE.get(hint) or plain(lambda text: from_json(text, hint), "JSON")


def from_json(text: str, hint: Any) -> Any:
    try:
        return msgspec.json.decode(text, type=hint)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"“{text[:40]}” cannot be read: {error}.") from None


def with_toggled(picked: str, name: str) -> str:
    """A list of names between commas, with one more or one fewer."""
    names = [unquoted(each) for each in split_list(picked)]
    return ", ".join(map(quoted, [each for each in names if each != name] if name in names else [*names, name]))
