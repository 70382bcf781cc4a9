"""Whether a fighter is on the ground, in the water or in the air, and how fast they are there (B18, B52, B56)."""

import re
from typing import Literal

from tracker.engine.encounter import Id
from tracker.engine.views import Badge
from tracker.gurps.core.conditions import has
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.scores import usual_air_move, usual_water_move
from tracker.gurps.model.status import basic_move_of, basic_speed_of
from tracker.gurps.rules.movement.allowance import trail_of
from tracker.gurps.rules.positions.levels import FLYING

Element = Literal["ground", "water", "air"]
_ELEMENTS = {"air": "air", "flight": "air", "water": "water", "swimming": "water", "space": "space"}
_MOST_DOUBLINGS = 20


class AtHomeInWater(Effect, frozen=True, tag="at home in water"):
    """Where no map says so, a natural swimmer is in the water."""

    shown = Badge("In water", tip="Moves at water Move (B18)", public=True)


def element_of(fight: Fight, who: Id) -> Element:
    """Only a natural swimmer counts as in the water. A move is measured by where it began."""
    features, board, place = fight.features(who), fight.encounter.board, fight[who].place
    if features.has("aerial") or has(fight, who, FLYING):
        return "air"
    if not features.has("swimmer"):
        return "ground"
    if fight[who].status.one(AtHomeInWater):
        return "water"
    if not (board and place):
        return "ground"
    path = trail_of(fight, who).path if fight.encounter.active == who else ()
    water = board.terrain(path[0] if path else place.hex).water
    return "water" if water == "deep" or (water and features.has("aquatic", "semi-aquatic")) else "ground"


def air_move(fight: Fight, who: Id) -> int:
    """The sheet's figure stands for its own Flight, and one that is granted may better it."""
    sheet, features, speed = fight[who].sheet, fight.features(who), basic_speed_of(fight[who])
    if not features.has("flight"):
        return sheet.air_move
    usual = usual_air_move(features, speed)
    if sheet.air_move and sheet.features.has("flight"):
        return max(1, sheet.air_move + usual - usual_air_move(sheet.features, speed))
    return max(usual, sheet.air_move)


def basic_water_move(fight: Fight, who: Id) -> int:
    sheet, features = fight[who].sheet, fight.features(who)
    usual = usual_water_move(features, basic_move_of(fight[who]))
    is_granted = features.has("swimmer") and not sheet.features.has("swimmer")
    return usual if sheet.water_move is None else max(sheet.water_move, usual * is_granted)


def stated_move(fight: Fight, who: Id, source: Source) -> int:
    """Of a way to climb: the Move in its brackets or notes, or half Basic Move; and Super Climbing (B41, B43, B89)."""
    stated = re.search(r"(?i)\bmove:? (\d{1,3})\b", " ".join(source.details))
    usual = int(stated[1]) if stated else basic_move_of(fight[who]) // 2
    return max(1, fight.features(who).score("climbing move", usual))


def move_aloft(fight: Fight, who: Id) -> int:
    """Move off the ground, by flying, by walking on air or by clinging. 0 for one who can do none of these."""
    features = fight.features(who)
    if flown := air_move(fight, who):
        return flown
    if features.has("walks on air"):
        return basic_move_of(fight[who])
    return stated_move(fight, who, source) if (source := features.source("clinging")) else 0


def _levels(source: Source) -> float:
    for detail in source.details:
        if stated := re.fullmatch(r"level (\d{0,2}\.\d+)|level (\d?) ?(?:1/2|½)", detail):
            return float(stated[1]) if stated[1] else int(stated[2] or 0) + 0.5
    return min(source.level, _MOST_DOUBLINGS)


def _element_named(source: Source) -> str:
    words = re.findall(r"[a-z]+", " ".join(source.details).lower())
    return next((_ELEMENTS[word] for word in words if word in _ELEMENTS), "ground")


def speed_multiple(fight: Fight, who: Id, element: Element | None = None) -> float:
    """What Enhanced Move multiplies top speed by, where the fighter is: 1 without it, and 3 for a level and a half."""
    sources = fight.features(who).each("enhanced move")
    if not sources:
        return 1
    element = element or element_of(fight, who)
    levels = max((_levels(source) for _, source in sources if _element_named(source) == element), default=0)
    return float(2 ** int(levels) * (1.5 if levels % 1 else 1))
