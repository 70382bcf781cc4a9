"""Where an area spell lies and whom it takes in, as the casting card has it (B239). All of it is pure."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tracker.board.hexes import Hex
from tracker.board.lines import line
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.markings import Marking
from tracker.engine.names import listing
from tracker.engine.parameters import parse_hex
from tracker.engine.questions import Choice, Field, Refusal
from tracker.gurps.core.conditions import has
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.features import Hazard
from tracker.gurps.model.sheet.damage import parse_damage
from tracker.gurps.rules.areas.bursts import body_of, hexes_across
from tracker.gurps.rules.areas.bystanders import MOST_UNFOLDED
from tracker.gurps.rules.areas.lasting import Area, hexes_of, is_inside
from tracker.gurps.rules.magic.backfires import is_hostile
from tracker.gurps.rules.magic.spell_figures import to_pay
from tracker.gurps.rules.magic.stages import CASTING_CARD, CASTING_REFUSALS, CASTING_YARDS, Cast
from tracker.gurps.rules.positions.footprints import yards
from tracker.gurps.rules.wounds.typed_damage import DICE_UNITS

AREA_SPELL = "area spell"
HARM = "harm"
"""The card's field for the damage that the area does."""


def _named_hex(cast: Cast, key: str) -> Hex | None:
    with suppress(BadInput):
        return parse_hex(str(cast.figures.settings.get(key, "")))
    return None


def _centre(fight: Fight, cast: Cast) -> Hex | None:
    place = fight[cast.target].place
    return (_named_hex(cast, "hex") or (place.hex if place else None)) if fight.encounter.board else None


def _whole_area(fight: Fight, cast: Cast) -> Area:
    """Before the caster leaves anyone out. Without a map it holds nobody."""
    figures, board, centre = cast.figures, fight.encounter.board, _centre(fight, cast)
    area = Area(
        figures.rules.name,
        level=max(1, figures.levels),
        is_spell=True,
        caster=cast.who,
        radius=figures.radius,
        own=figures.own,
    )
    if board is None or centre is None:
        return area
    if area.fills.shape != "line":
        return area.__replace__(hexes=hexes_of(board, area.fills.shape, centre, figures.radius), centre=centre)
    own = fight[cast.who].place
    toward = _named_hex(cast, "to") or centre.step(own.hex.direction_to(centre) + 2 if own else 2)
    row = (centre, *(each[0] for each in line(centre, toward, hexes_across(board, figures.radius - 1))))
    return area.__replace__(hexes=tuple(sorted(filter(board.holds, row))), centre=centre)


def _ticks(fight: Fight, cast: Cast, area: Area) -> dict[Id, Field]:
    """On a map, for those in the area; without one, for all. A caster keeps clear of their own harm."""
    living = [
        each
        for each in fight.each(sorted(fight.encounter.order))
        if each.presence == "present" and not has(fight, each.id, "dead")
    ]
    near = [each for each in living if area.centre is None or is_inside(fight, each.id, area)]
    ticks = {}
    for each in near:
        key, is_spared = f"{each.name} inside", each.id == cast.who and is_hostile(cast.figures)
        usual = not is_spared and (area.centre is not None or each.id == cast.target)
        is_folded = area.centre is not None or len(near) > MOST_UNFOLDED
        value = bool(cast.figures.settings.get(key, usual))
        tip = "A caster may leave out any part of an area, at the same cost."
        shown_at = (area.centre is not None) if is_folded else None
        ticks[each.id] = Field(key, key, value, folded=is_folded, page="B239", tip=tip, usual=shown_at)
    return ticks


def placed(fight: Fight, cast: Cast) -> tuple[Area, list[Id]]:
    """The area, less the hexes of those who are left out, and those who are in it."""
    area = _whole_area(fight, cast)
    ticks = _ticks(fight, cast, area)
    inside = [who for who, tick in ticks.items() if tick.value]
    if area.centre is None:
        return area.__replace__(inside=tuple(inside)), inside
    left_out = {hex for who in ticks if who not in inside for hex in body_of(fight, who)}
    left_out -= {hex for who in inside for hex in body_of(fight, who)}
    return area.__replace__(hexes=tuple(hex for hex in area.hexes if hex not in left_out)), inside


@CASTING_YARDS.hook(AREA_SPELL)
def _to_the_nearest_edge(fight: Fight, cast: Cast, usual: int | None) -> int | None:
    board, here, area = fight.encounter.board, fight[cast.who].place, _whole_area(fight, cast)
    if board is None or here is None or area.centre is None:
        return None if area.centre else usual
    if area.fills.shape == "line":
        return int(yards(board, min(map(here.hex.distance, area.hexes or [area.centre]))))
    return int(max(0, yards(board, here.hex.distance(area.centre)) - (cast.figures.radius - 1)))


@CASTING_REFUSALS.hook(AREA_SPELL)
def _refusals(fight: Fight, cast: Cast) -> Iterator[Refusal]:
    board, centre, settings = fight.encounter.board, _centre(fight, cast), cast.figures.settings
    if settings.get(HARM):
        parse_damage(str(settings[HARM]))
    if settings.get("hex") and (board is None or _named_hex(cast, "hex") is None):
        raise BadInput(f"“{settings['hex']}” is not a hex such as 4,7." if board else "There is no map.")
    if board and centre and not board.holds(centre):
        yield Refusal(f"{centre} is off the map.", "B239")


def _own_fields(cast: Cast, area: Area) -> Iterator[Field]:
    settings = cast.figures.settings
    if area.centre is not None:
        is_line = area.fills.shape == "line"
        yield Field("hex", "From" if is_line else "Centre", str(area.centre), page="B239", on_map=True)
        if is_line:
            yield Field("to", "Toward", settings.get("to", ""), on_map=True)
    if (hazard := area.feature(Hazard)) and hazard.damage:
        tip = f"In place of {hazard.damage}{' a level' * hazard.per_level}."
        yield Field(HARM, "Damage", settings.get(HARM, ""), folded=True, tip=tip, units=DICE_UNITS)


@CASTING_CARD.hook(AREA_SPELL)
def _on_the_card(fight: Fight, cast: Cast, card: Choice) -> Choice:
    figures, whole = cast.figures, _whole_area(fight, cast)
    area, inside = placed(fight, cast)
    size = "length" if whole.fills.shape == "line" else "radius"
    changes: dict[str, dict[str, Any]] = {
        "radius": {"label": f"{size.capitalize()}, yards"},
        "target": {"value": ""} if figures.settings.get("hex") else {},
    }
    fields = [each.__replace__(**changes.get(each.key, {})) for each in card.fields]
    at = next((n for n, each in enumerate(fields) if each.key == "radius"), len(fields))
    fields[at:at] = _own_fields(cast, whole)
    label = f"{figures.spell}, {size} {figures.radius}: {to_pay(figures)} energy"
    names = [fight[who].name + " (a friend)" * _harms_a_friend(fight, cast, who) for who in inside]
    return card.__replace__(
        fields=(*fields, *_ticks(fight, cast, whole).values()),
        notes=(f"Catches {listing(names) or 'nobody'}.", *card.notes),
        markings=(Marking("hexes", area.hexes, label, "warning"),) if area.hexes else (),
    )


def _harms_a_friend(fight: Fight, cast: Cast, who: Id) -> bool:
    return is_hostile(cast.figures) and fight[who].side == fight[cast.who].side
