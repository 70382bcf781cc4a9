"""Cover against ranged attacks: from the map, or as the card says (B407-408)."""

from collections.abc import Iterator
from typing import Literal

from tracker.board.hexes import Hex
from tracker.board.layout import Board
from tracker.board.lines import between
from tracker.board.sight import exposure
from tracker.engine.dice import Dice
from tracker.engine.hooks import Phase
from tracker.engine.memo import per_object, per_state
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Field, Option, Refusal
from tracker.engine.stages import Usual
from tracker.gurps.core.attack.landing import HIT_LOCATION, LAND, LandPhase
from tracker.gurps.core.attack.plan import ATTACK_FIELDS, ATTACK_MODIFIERS, ATTACK_REFUSALS, RANDOM, Attack, Strike
from tracker.gurps.core.attack.targets import Remembered, Standoff
from tracker.gurps.core.fight import MAP, Fight
from tracker.gurps.core.injury.harm import LAYERS, Blow, Layer
from tracker.gurps.core.rolls.success import table_roll
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.body import HEAD
from tracker.gurps.model.status import Posture
from tracker.gurps.rules.movement.engagement import engagement
from tracker.gurps.rules.positions.footprints import ON_THE_GROUND
from tracker.gurps.rules.positions.stages import COVER, HEX_ENTERED, Stride

COVERS = {
    "none": Option("none", "No cover"),
    "light": Option("light", "Light cover", "Brush or a curtain: −2"),
    "corner": Option("corner", "At a corner", "Half of every location shows"),
    "half": Option("half", "Waist-high cover", "Legs and groin hidden, half of the torso shows"),
    "head": Option("head", "Head and arms show", "Kneeling behind a wall, or at a slit"),
    "full": Option("full", "Wholly hidden", "It can only be shot through, blind"),
}
USUAL_DR = 4
MATERIALS = {
    "wood": (0.5, 1), "sandbags": (3, 3), "brick": (5, 8), "window glass": (5, 8), "concrete": (6, 9), "stone": (6, 9),
    "reinforced concrete": (10, 12), "bullet-resistant glass": (10, 20), "aluminum": (20, 30), "iron": (40, 60),
    "steel": (50, 70),
}  # fmt: skip
"""The least and the most DR to an inch (B559)."""
_MATERIAL_OPTIONS = (Option("other", "Other"), *(Option(name, name.capitalize()) for name in MATERIALS))


@per_object
def cover_between(board: Board, shooter: Hex, target: Hex, posture: Posture) -> str:
    """Low cover counts in the target's hex or the next one toward the shooter; light cover anywhere past the first."""
    shows = exposure(board, shooter, target)
    if shows == "none":
        return "full"
    crossings = [*between(shooter, target), (target,)]

    def lies_in(cover: str, stretch: slice) -> bool:
        return any(all(board.terrain(hex).cover == cover for hex in crossing) for crossing in crossings[stretch])

    last = crossings[-2][0] if len(crossings) > 1 else shooter
    is_at_window = any(board.walls[index].kind == "window" for index in board.walls_between(last, target))
    if is_at_window or (len(crossings) > 1 and lies_in("half", slice(-2, None))):
        return "half" if posture == "standing" else "full" if posture in ON_THE_GROUND else "head"
    if shows == "partial":
        return "corner"
    return "light" if lies_in("light", slice(1, None)) else "none"


@per_state
def cover_of(fight: Fight, attack: Attack) -> str:
    if attack.is_melee or attack.called or "at the ground" in attack.options:
        return "none"
    if "cover" in attack.options:
        return str(attack.options["cover"])
    at = engagement(fight, attack)
    if at is None:
        return "none"
    posture = fight[attack.target].status.posture
    return COVER(fight, attack, "none" if at.is_close else cover_between(at.board, at.here.hex, at.hex, posture))


def how_much_shows(fight: Fight, attack: Attack, cover: str, location: str) -> Literal["all", "half", "none"]:
    kind = fight[attack.target].sheet.body.location(location).kind
    if cover in ("corner", "full"):
        return "half" if cover == "corner" else "none"
    if cover in ("none", "light") or kind in HEAD or kind in ("neck", "arm", "hand", "wing"):
        return "all"
    return "half" if cover == "half" and kind in ("torso", "vitals") else "none"


def is_through(fight: Fight, attack: Attack, cover: str) -> bool:
    """Aiming at what is hidden is a shot through the cover; but a wall is not shot at unless the card says so."""
    if cover in ("none", "light"):
        return False
    is_hidden = attack.location != RANDOM and how_much_shows(fight, attack, cover, attack.location) == "none"
    return bool(attack.options.get("through", is_hidden and cover != "full"))


@ATTACK_MODIFIERS.hook("ranged", (MAP, "cover"))
def _penalty(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    cover = cover_of(fight, attack)
    if cover == "light":
        yield Modifier("Light cover", -2, "B548")
    elif cover != "full" and is_through(fight, attack, cover):
        yield Modifier("Through cover", -2, "B408", ModifierId.FROM_COVER)
    elif attack.location != RANDOM and how_much_shows(fight, attack, cover, attack.location) == "half":
        yield Modifier("Half exposed", -2, "B408", ModifierId.FROM_COVER)


@ATTACK_REFUSALS.hook("ranged", (MAP, "cover"))
def _behind_cover(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    cover, name = cover_of(fight, attack), fight[attack.target].name
    if is_through(fight, attack, cover):
        return
    if cover == "full":
        yield Refusal(f"{name} is wholly behind cover, and can only be shot blind and through it.", "B389")
    elif attack.location != RANDOM and how_much_shows(fight, attack, cover, attack.location) == "none":
        yield Refusal(f"{name}'s {attack.location} is behind cover.", "B407")


@ATTACK_FIELDS.hook("ranged")
def _fields(fight: Fight, attack: Attack) -> Iterator[Field]:
    cover = cover_of(fight, attack)
    yield Field("cover", "Cover", cover, tuple(COVERS.values()), folded=cover == "none", page="B407")
    if cover not in ("none", "light"):
        through, tip = is_through(fight, attack, cover), "Ignore the cover, at −2, and add its DR."
        yield Field("through", "Shoot through", through, folded=not through and cover != "full", page="B408", tip=tip)
        if through or cover == "full":
            yield from _barrier_fields(attack)


def _barrier_dr(attack: Attack) -> int:
    per_inch = MATERIALS.get(str(attack.options.get("material")))
    return int(sum(per_inch) * attack.number("inches", 1) / 2) if per_inch else attack.number("barrier", USUAL_DR)


def _barrier_fields(attack: Attack) -> Iterator[Field]:
    material, dr = attack.options.get("material", "other"), _barrier_dr(attack)
    yield Field("material", "Material", material, _MATERIAL_OPTIONS, page="B559")
    if material in MATERIALS:
        yield Field("inches", f"Inches (DR {dr})", attack.number("inches", 1), low=1, high=999, page="B559")
    else:
        yield Field("barrier", "Cover DR", dr, low=0, high=9999, page="B559")


def past_cover(fight: Fight, strike: Strike) -> Strike:
    """Tagged with the DR of any cover that it goes through."""
    attack = strike.attack
    cover = cover_of(fight, attack)
    if cover == "full" or is_through(fight, attack, cover):
        strike = strike.__replace__(tags=strike.tags | {"through cover"}, cover_dr=_barrier_dr(attack))
    return strike


@LAND.hook("ranged", (MAP, "cover"), phase=LandPhase.COVER)
async def _through_cover(fight: Fight, strike: Strike, usual: Usual[Strike, None]) -> None:
    await usual(past_cover(fight, strike))


@HIT_LOCATION.hook("ranged", (MAP, "cover"), phase=Phase.EARLY)
async def _strike_cover(fight: Fight, strike: Strike, usual: Usual[Strike, str]) -> str:
    """A shot at random hits the cover in place of a hidden location, and of a half-hidden one on 4 to 6."""
    attack, location = strike.attack, await usual(strike)
    if not location or attack.location != RANDOM or "through cover" in strike.tags:
        return location
    shows = how_much_shows(fight, attack, cover_of(fight, attack), location)
    if shows == "half":
        title = f"The {location} is half exposed: on 4 to 6 the shot strikes cover"
        face = await table_roll(fight, attack.who, "cover", title, "B408", Dice(1))
        shows = "none" if (face or 1) >= 4 else "all"
    if shows == "none":
        fight.log_public("The shot strikes ", fight[attack.target], "'s cover.", page="B408", tone="detail")
    return "" if shows == "none" else location


@HEX_ENTERED.hook(Standoff, phase=Phase.EARLY)
async def _forget_overrides(fight: Fight, stride: Stride) -> None:
    """Cover that the GM set on the card holds only until either of the two moves."""
    for fighter in fight.encounter.present():
        for standoff in fighter.status.all(Standoff):
            if stride.who in (fighter.id, standoff.other):
                fight.end_effect(fighter.id, standoff)


@LAYERS.hook("through cover")
def _cover_dr(fight: Fight, blow: Blow, layers: list[Layer]) -> list[Layer]:
    return [Layer(blow.cover_dr, Armor(blow.cover_dr, "cover")), *layers]


RULES = (*(Remembered(key, per_pair=True) for key in ("cover", "barrier", "material", "inches")),)
