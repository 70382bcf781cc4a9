"""The GM's own blasts, areas and cones, which need no attacker and no roll to hit (B413-415)."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Annotated, TypeVar

from tracker.board.hexes import Hex
from tracker.engine.cards import CANCEL, fill_in, gm_card
from tracker.engine.commands import command
from tracker.engine.errors import BadInput
from tracker.engine.fight import Settings
from tracker.engine.markings import Marking
from tracker.engine.parameters import Count, Verbatim, parse_hex, plain
from tracker.engine.placement import board_holding
from tracker.engine.questions import Choice, Field, Option
from tracker.gurps.core.fight import Fight
from tracker.gurps.rules.areas.bursts import Burst, Medium, Site, markings_of, who_is_caught
from tracker.gurps.rules.areas.bystanders import Named, bystander_fields, bystanders
from tracker.gurps.rules.areas.detonation import detonate
from tracker.gurps.rules.wounds.typed_damage import DICE_UNITS, parse_typed
from tracker.gurps.statblock.notation import read_fragments

_MENU = "Fight/Areas"
_FRAGMENTS = re.compile(r"\[[^\]]*\]")
_MEDIA: tuple[Medium, ...] = ("air", "water", "vacuum")
_GRENADE = Option("{}d cr [2d]", "dice, crushing, with 2d of fragments")
_STUN = Option("HT-{} aff stun", "under HT, or be stunned")


Preview = tuple[Iterable[str], tuple[Marking, ...]]
"""A card's notes, and what the map shows."""
T = TypeVar("T")


async def place_on_a_card(
    fight: Fight, settings: Settings, card: Callable[[], Choice], read: Callable[[], T], preview: Callable[[T], Preview]
) -> T:
    """Ask until the settings can be read, and show meanwhile what they would do, or what is wrong with them."""

    def shown() -> Choice:
        bare = card()
        bare = bare.__replace__(options=(*bare.options, CANCEL), tentative=True)
        with suppress(BadInput):
            notes, markings = preview(read())
            return bare.__replace__(notes=tuple(notes), markings=markings)
        return bare

    return await fill_in(fight, shown, settings, read)


def _burst(shape: str, settings: Settings) -> Burst:
    text = str(settings["damage"]) + (f" [{dice}d]" if (dice := settings.get("fragments")) else "")
    found, typed = _FRAGMENTS.search(text), parse_typed(_FRAGMENTS.sub(" ", text))
    if typed.damage.relative:
        raise BadInput(f"“{text}” rests on someone's ST: give its dice.")
    damage = typed.damage.__replace__(**read_fragments(found[0])) if found else typed.damage
    if shape == "blast":
        damage = damage.__replace__(flags=tuple(dict.fromkeys((*damage.flags, "ex"))))
        medium = next(each for each in _MEDIA if each == settings["in"])
        return Burst(shape, damage, medium=medium, airburst=bool(settings["airburst"]), linked=typed.linked)
    radius, width, length = (
        max(1, int(settings[key])) if key in settings else 0 for key in ("radius", "width", "length")
    )
    dissipates = bool(settings["dissipates"])
    return Burst(shape, damage, radius, width, length, dissipates=dissipates, linked=typed.linked)


def _site(fight: Fight, shape: str, settings: Settings) -> Site:
    if "hex" not in settings:
        if not (named := bystanders(fight, settings)):
            raise BadInput("Pick how far off each is who is near it.")
        return Site(named=named)
    if shape == "cone" and not settings["from"]:
        raise BadInput("Click the hex that the cone comes from.")
    if not settings["hex"]:
        raise BadInput(f"Click the hex that the {shape} {'points at' if shape == 'cone' else 'is centred on'}.")
    centre, apex = parse_hex(str(settings["hex"])), parse_hex(str(settings["from"])) if shape == "cone" else None
    board_holding(fight, centre, apex or centre)
    if apex == centre:
        raise BadInput("A cone points at another hex than its own.")
    return Site(centre, apex)


def _fields(settings: Settings) -> tuple[Field, ...]:
    media = tuple(Option(each, each.capitalize()) for each in _MEDIA)
    blanks = (
        Field("damage", "Damage", "", units=(*[_GRENADE] * ("fragments" in settings), *DICE_UNITS, _STUN)),
        Field("fragments", "Dice of fragments", 0, low=0, page="B414"),
        Field("from", "From hex", "", on_map=True),
        Field("hex", "At hex", "", on_map=True),
        Field("radius", "Radius, yards", 0, low=1, high=1000, tip="A radius of 1 is one hex."),
        Field("length", "Length, yards", 0, low=1, high=1000),
        Field("width", "Width at the end", 0, low=1, high=1000),
        Field("dissipates", "Dissipates", False, page="B413"),
        Field("in", "In", "", media, folded=True, page="B415"),
        Field("airburst", "Airburst", False, folded=True, page="B415", tip="Lying down is no help against fragments."),
    )
    shown = settings.keys() - ({"fragments"} if _FRAGMENTS.search(str(settings["damage"])) else set())
    return tuple(field.__replace__(value=settings[field.key]) for field in blanks if field.key in shown)


async def _place(fight: Fight, shape: str, damage: str, usual: str, at: Hex | None, on: str, own: Settings) -> None:
    """A line that says it all needs no card."""
    is_mapped = at is not None or (fight.encounter.board is not None and not on)
    settings: Settings = {"damage": damage or usual, **own}
    settings |= {"hex": "" if at is None else str(at)} if is_mapped else {"caught": on}
    if not is_mapped:
        settings.pop("from", None)

    def read() -> tuple[Burst, Site]:
        if settings.get("from") == "" and settings["hex"]:
            settings["from"], settings["hex"] = settings["hex"], ""
        return _burst(shape, settings), _site(fight, shape, settings)

    def card() -> Choice:
        page = "B414" if shape == "blast" else "B413"
        near: tuple[Field, ...] = ()
        if not is_mapped:
            named: Named = ()
            with suppress(BadInput):
                named = bystanders(fight, settings)
            near = bystander_fields(fight, settings, named)
        return gm_card("area", f"Place the {shape}", page, (*_fields(settings), *near), Option("ok", "Set it off"))

    def preview(placed: tuple[Burst, Site]) -> Preview:
        board = fight.encounter.board
        return who_is_caught(fight, *placed), markings_of(board, *placed) if board else ()

    is_settled = damage and (on or at is not None) and settings.get("from") != ""
    await detonate(fight, *(read() if is_settled else await place_on_a_card(fight, settings, card, read, preview)))


DamageText = Annotated[str, plain(str, "4d cr [2d]")]


@command("Blast", "blast [{damage}] [at {hex}] [on {victims}] [in {medium}]")
async def place_blast(
    fight: Fight, damage: DamageText = "", hex: Hex | None = None, victims: Verbatim = "", medium: Medium = "air"
) -> None:
    """An explosion in a hex, or among those named with their distances: "on Orc 2, Ann 5"."""
    await _place(fight, "blast", damage, "4d cr [2d]", hex, victims, {"fragments": 0, "in": medium, "airburst": False})


@command(
    "Area effect",
    "area [{damage}] [at {hex}] [on {victims}] [radius {radius}] [dissipating {dissipates}]",
)
async def place_area(
    fight: Fight,
    damage: DamageText = "",
    hex: Hex | None = None,
    victims: Verbatim = "",
    radius: Count = 2,
    dissipates: bool = False,
) -> None:
    """Gas, flame or the like, on everyone within a radius."""
    await _place(fight, "area", damage, "1d burn", hex, victims, {"radius": radius, "dissipates": dissipates})


@command(
    "Cone or spray",
    "cone|spray [{damage}] [from {apex}] [at {hex}] [on {victims}] [length {length}] [width {width}]"
    " [dissipating {dissipates}]",
)
async def place_cone(
    fight: Fight,
    damage: DamageText = "",
    apex: Hex | None = None,
    hex: Hex | None = None,
    victims: Verbatim = "",
    length: Count = 10,
    width: Count = 0,
    dissipates: bool = False,
) -> None:
    """Unless its width is given, a cone spreads a yard for each yard of its length."""
    own: Settings = {"from": str(apex or ""), "length": length, "width": width or length, "dissipates": dissipates}
    await _place(fight, "cone", damage, "2d burn", hex, victims, own)


@command("Set off a blast…", "plan a blast", menu=_MENU)
async def plan_blast(fight: Fight) -> None:
    """Place an explosion, and see whom it would catch."""
    await place_blast.run(fight)


@command("Place an area effect…", "plan an area", menu=_MENU)
async def plan_area(fight: Fight) -> None:
    """Place gas, flame or the like, and see whom it would catch."""
    await place_area.run(fight)


@command("Place a cone or spray…", "plan a cone", menu=_MENU)
async def plan_cone(fight: Fight) -> None:
    """Click where it comes from and where it points, and see whom it would catch."""
    await place_cone.run(fight)
