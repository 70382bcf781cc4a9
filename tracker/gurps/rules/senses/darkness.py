"""Darkness, and the lights that are carried against it (B394)."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tracker.board import contours, layout
from tracker.board.hexes import Hex
from tracker.board.layout import Board
from tracker.board.sight import exposure
from tracker.engine.commands import command
from tracker.engine.encounter import AnyCombatant, Id
from tracker.engine.errors import BadInput
from tracker.engine.log_events import Announced
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Count, Many
from tracker.engine.questions import Field
from tracker.engine.stages import Refine
from tracker.engine.views import Badge, Marking
from tracker.gurps.core.attack.plan import ATTACK_FIELDS, ATTACK_MODIFIERS, Attack
from tracker.gurps.core.display import MARKINGS
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.features import Lighting
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.rules.positions.footprints import yards, yards_per_hex
from tracker.gurps.rules.senses.other_senses import does_without_sight

TOTAL = 10
BY_TORCHLIGHT = 3
_FARTHEST_DRAWN = 20
"""Hexes from its bearer. A stronger light still counts beyond this, but tracing it would slow each step."""


class Gloom(Effect, frozen=True, tag="gloom"):
    """The darkness of a scene, for those who are not on a map."""

    level: int


class Light(Effect, frozen=True, tag="light"):
    radius: int
    shown = Badge("Carries a light", tip="Darkness is at worst −3 within {radius} yards (B394)", public=True)


class Spot(NamedTuple):
    hex: Hex | None
    who: Id | None
    """Whoever stands there, which is all that tells places apart without a map."""


LIGHT_LEVEL: Refine[Spot, int] = Refine("the darkness of a spot, as areas and spells leave it")
DARK = ("darkness", Gloom, Lighting)
"""The owners of what matters only in the dark. The attack card's field has the same key as the map's owner."""


def _reaches(board: Board, source: Hex, radius: int, hex: Hex) -> bool:
    return yards(board, source.distance(hex)) <= radius and exposure(board, source, hex) != "none"


def darkness_at(fight: Fight, hex: Hex | None, who: Id | None = None) -> int:
    """In a hex, or around a fighter in a scene without a map."""
    return LIGHT_LEVEL(fight, Spot(hex, who), _by_torchlight(fight, hex))


def _by_torchlight(fight: Fight, hex: Hex | None) -> int:
    """Any light that reaches it leaves no worse than −3."""
    board, gloom = fight.encounter.board, fight.encounter.scene.one(Gloom)
    level = board.darkness_at(hex) if board and hex else gloom.level if gloom else 0
    if level > BY_TORCHLIGHT:
        for bearer in fight.encounter.present():
            light, place = bearer.status.one(Light), bearer.place
            if light and (not (board and hex) or (place and _reaches(board, place.hex, light.radius, hex))):
                return BY_TORCHLIGHT
    return level


@lru_cache(maxsize=256)
def _brightened(board: Board, source: Hex, radius: int) -> tuple[Hex, ...]:
    steps = min(int(radius / yards_per_hex(board)), _FARTHEST_DRAWN)
    spots = (source.centre, *source.corners(0.95))
    reached = {hex for spot in spots for hex in board.lit_by(layout.Light(spot, steps + 1))}
    near = sorted(hex for hex in reached | contours.around(reached) if source.distance(hex) <= steps)
    dark = (hex for hex in near if board.holds(hex) and board.darkness_at(hex) > BY_TORCHLIGHT)
    return tuple(hex for hex in dark if _reaches(board, source, radius, hex))


def carried_light(board: Board, bearer: AnyCombatant, hexes: tuple[Hex, ...], reach: float, darkness: int) -> Marking:
    """How a light is drawn that reaches some yards from a fighter."""
    assert bearer.place
    source = layout.Light(bearer.place.hex.centre, reach / yards_per_hex(board) + 0.5, darkness)
    label, subjects = f"lit to {darkness}", (bearer.id,)
    return Marking("light", hexes, label, public=not bearer.hidden, subjects=subjects, darkness=darkness, source=source)


@MARKINGS.hook("darkness")
def _markings(fight: Fight, _: None) -> Iterator[Marking]:
    board = fight.encounter.board
    for bearer in fight.encounter.present():
        if board and bearer.place and (light := bearer.status.one(Light)):
            hexes = _brightened(board, bearer.place.hex, light.radius)
            yield carried_light(board, bearer, hexes, light.radius, BY_TORCHLIGHT)


def sees_heat(fight: Fight, who: Id, subject: Id) -> bool:
    """Infravision needs no light to see the living and machines (B60)."""
    return fight.features(who).has("infravision") and not fight.features(subject).has("no body heat")


def darkness_around(fight: Fight, who: Id) -> int:
    place = fight[who].place
    return darkness_at(fight, place.hex if place else None, who)


def as_seen_by(fight: Fight, who: Id, level: int, subject: Id | None = None) -> int:
    """The darkness that is left to a fighter's eyes, as they look at a place or at someone."""
    if not level or fight.features(who).has("dark vision") or (subject is not None and sees_heat(fight, who, subject)):
        return 0
    if fight.features(who).has("night blind"):
        return min(TOTAL, max(3, 2 * level))
    return max(0, level - fight.features(who).bonus("night vision")) if level < TOTAL else level


def _around_target(fight: Fight, attack: Attack) -> int:
    return attack.number("darkness", darkness_around(fight, attack.target))


def darkness_for(fight: Fight, attack: Attack) -> int:
    """What is left of it to all the attacker's senses."""
    level = darkness_to_the_eye(fight, attack)
    return 0 if level and does_without_sight(fight, attack.who, attack.target, attack) else level


def darkness_to_the_eye(fight: Fight, attack: Attack) -> int:
    """What counts is the light on the target."""
    level = _around_target(fight, attack)
    return level and as_seen_by(fight, attack.who, level, None if attack.options.get("hex") else attack.target)


@ATTACK_MODIFIERS.hook(DARK)
def _penalty(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    around = _around_target(fight, attack)
    if not around:
        return
    level, unaided = darkness_for(fight, attack), as_seen_by(fight, attack.who, around)
    eyes = "Night Blindness" if unaided > around else "Night Vision"
    name = (
        "Total darkness" if unaided >= TOTAL else "Darkness" if unaided == around else f"Darkness {around} with {eyes}"
    )
    yield Modifier(name, -unaided, "B394", ModifierId.POOR_VISIBILITY)
    aid = "Infravision" if darkness_to_the_eye(fight, attack) == level else "Needs no light"
    yield Modifier(aid, unaided - level, "B394", ModifierId.POOR_VISIBILITY)


@ATTACK_FIELDS.hook()
def _field(fight: Fight, attack: Attack) -> Iterator[Field]:
    level, tip = _around_target(fight, attack), "Around the target: 0 is daylight, 10 pitch black."
    usual = darkness_around(fight, attack.target)
    yield Field("darkness", "Darkness", level, low=0, high=TOTAL, folded=True, page="B394", tip=tip, usual=usual)


@command("Darkness of the scene", "scene darkness {level}", menu="Fight")
async def set_gloom(fight: Fight, level: Count) -> None:
    """From 0, daylight, to 10, pitch black, for fighters who are not on a map."""
    if level > TOTAL:
        raise BadInput(f"Darkness runs from 0 to {TOTAL}, not {level}.")
    fight.change_scene(lambda scene: scene.setting(Gloom(level)) if level else scene.without(Gloom))
    fight.log_public(f"Darkness is now {level}." if level else "It is light.", page="B394", event=Announced())


@command("Carry a light", "{who} carries|carry a light|torch [of {radius} yards|yd]", menu="Combatant/Token")
async def carry_light(fight: Fight, who: Many, radius: Count = 10) -> None:
    """A torch or flashlight: darkness in its sight and radius is at worst −3."""
    for each in who:
        fight.set_effect(each, Light(radius))
        fight.log_public(fight[each], f" carries a light, good for {radius} yards.", page="B394")


@command("Put out a light", "{who} puts|put out the light|torch", menu="Combatant/Token")
async def douse_light(fight: Fight, who: Many) -> None:
    """Stop carrying a light."""
    for each in who:
        if fight[each].status.one(Light):
            fight.end_effect(each, Light)
            fight.log_public(fight[each], "'s light goes out.", page="B394")
