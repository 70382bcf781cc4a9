"""Areas that darken, light or hide, and wind that spoils a shot (B394)."""

import math
from collections.abc import Iterator
from functools import lru_cache

from tracker.board.hexes import Hex
from tracker.board.lines import line
from tracker.engine.encounter import Id
from tracker.engine.markings import Marking
from tracker.engine.modifiers import Modifier
from tracker.gurps.core.attack.plan import ATTACK, ATTACK_MODIFIERS, RANDOM, Attack
from tracker.gurps.core.defense.options import DEFENSE_MODIFIERS, Defense
from tracker.gurps.core.display import MARKINGS
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.features import Haze, Lighting, Wind
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.rules.areas.bursts import disc_of
from tracker.gurps.rules.areas.lasting import Area, areas_with
from tracker.gurps.rules.positions.footprints import yards_per_hex
from tracker.gurps.rules.senses.darkness import LIGHT_LEVEL, TOTAL, Spot, as_seen_by, carried_light, darkness_for
from tracker.gurps.rules.senses.eyesight import IN_VIEW, LIT
from tracker.gurps.rules.senses.other_senses import does_without_sight

_BEARINGS = 360
_disc_of = lru_cache(maxsize=64)(disc_of)


def _lightings(fight: Fight) -> Iterator[tuple[Lighting, int, Area]]:
    """Each with the darkness that it leaves. A light that a fighter bears is an area around them."""
    for lighting, area in areas_with(fight, Lighting):
        yield lighting, lighting.at(area.level), area
    board = fight.encounter.board
    for bearer in fight.encounter.present():
        for lighting, source in fight.features(bearer.id).all(Lighting):
            if lighting.yards:
                hexes = _disc_of(board, bearer.place.hex, lighting.yards + 1) if board and bearer.place else ()
                everyone = () if hexes else fight.encounter.order
                area = Area(source.row.name, tuple(sorted(hexes)), tuple(everyone), level=0, holder=bearer.id)
                yield lighting, lighting.at(source.level), area


@LIGHT_LEVEL.hook(Lighting)
def _light_level(fight: Fight, spot: Spot, level: int) -> int:
    """Darkness that is made wins over light that is made."""
    here = [
        (lighting.darkens, darkness)
        for lighting, darkness, area in _lightings(fight)
        if (spot.hex in area.hexes if spot.hex and area.hexes else spot.who in area.inside)
    ]
    level = min([level, *(darkness for darkens, darkness in here if not darkens)])
    return max([level, *(darkness for darkens, darkness in here if darkens)])


@LIT.hook(Lighting)
def _lit(fight: Fight, _: None) -> Iterator[Hex]:
    for lighting, _level, area in _lightings(fight):
        if not lighting.darkens and _is_shown(fight, area):
            yield from area.hexes


def _is_shown(fight: Fight, area: Area) -> bool:
    return area.holder is None or not fight[area.holder].hidden


@MARKINGS.hook(Lighting)
def _brightened(fight: Fight, _: None) -> Iterator[Marking]:
    if (board := fight.encounter.board) is None:
        return
    for lighting, darkness, area in _lightings(fight):
        if lighting.darkens:
            yield Marking("dark", area.hexes, public=_is_shown(fight, area), darkness=darkness)
            continue
        hexes = tuple(hex for hex in area.hexes if board.darkness_at(hex) > darkness)
        if lighting.yards and area.holder is not None and fight[area.holder].place:
            yield carried_light(board, fight[area.holder], hexes, lighting.yards, darkness)
        else:
            yield Marking("light", hexes, f"lit to {darkness}", public=_is_shown(fight, area), darkness=darkness)


@IN_VIEW.hook(Lighting)
def _in_the_dark(fight: Fight, who: Id, hexes: frozenset[Hex]) -> frozenset[Hex]:
    for lighting, darkness, area in _lightings(fight):
        if lighting.darkens and as_seen_by(fight, who, darkness) >= TOTAL:
            hexes = hexes.difference(area.hexes)
    return hexes


def crossed(fight: Fight, attack: Attack, *areas: Area) -> int:
    """The hexes of some areas from the attacker to the target, the target's own included. Off a map, 1 for each end."""
    here, there = fight[attack.who].place, fight[attack.target].place
    if not here or not there:
        return sum(any(who in area.inside for area in areas) for who in (attack.who, attack.target))
    within = {hex for area in areas for hex in area.hexes}
    return sum(map(within.issuperset, line(here.hex, there.hex) or [(there.hex,)]))


def _hazes(fight: Fight, who: Id) -> dict[Haze, list[Area]]:
    """Those that hinder this fighter's sight."""
    found: dict[Haze, list[Area]] = {}
    for haze, area in areas_with(fight, Haze):
        if who not in area.spared and not (haze.of_darkness and as_seen_by(fight, who, TOTAL) < TOTAL):
            found.setdefault(haze, []).append(area)
    return found


@IN_VIEW.hook(Haze)
def _screened(fight: Fight, who: Id, hexes: frozenset[Hex]) -> frozenset[Hex]:
    board, place = fight.encounter.board, fight[who].place
    if board is None or place is None:
        return hexes
    for haze, clouds in _hazes(fight, who).items():
        depth = 2 if haze.blinding else math.ceil(TOTAL / haze.per_yard / yards_per_hex(board))
        hexes = _through(place.hex, hexes, tuple(cloud.hexes for cloud in clouds), depth)
    return hexes


@lru_cache(maxsize=512)
def _through(eye: Hex, hexes: frozenset[Hex], clouds: tuple[tuple[Hex, ...], ...], depth: int) -> frozenset[Hex]:
    """Those behind fewer than `depth` hexes of cloud. For speed, a line is traced only on a bearing that has some."""
    reach = max(map(eye.distance, hexes), default=0)
    haze = {hex for cloud in clouds for hex in cloud if 0 < eye.distance(hex) <= reach}

    def bearing(hex: Hex) -> int:
        return round(math.atan2(hex.centre[1] - eye.centre[1], hex.centre[0] - eye.centre[0]) * _BEARINGS / math.tau)

    farthest = [0] * _BEARINGS
    for hex in haze:
        half_width = math.ceil(math.asin(0.6 / math.dist(eye.centre, hex.centre)) * _BEARINGS / math.tau) + 1
        for each in range(bearing(hex) - half_width, bearing(hex) + half_width + 1):
            farthest[each % _BEARINGS] = max(farthest[each % _BEARINGS], eye.distance(hex))

    def shows(hex: Hex) -> bool:
        length = min(eye.distance(hex), farthest[bearing(hex) % _BEARINGS])
        return length < depth or all(sum(map(haze.issuperset, line(eye, hex, far))) < depth for far in (depth, length))

    return frozenset(filter(shows, hexes))


@ATTACK_MODIFIERS.hook(Haze)
def _to_hit(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    """One hex of smoke leaves no doubt where the foe is. With darkness, it is −10 at worst (B548)."""
    if does_without_sight(fight, attack.who, attack.target, attack):
        return
    board, room = fight.encounter.board, TOTAL - darkness_for(fight, attack)
    for haze, clouds in _hazes(fight, attack.who).items() if not attack.options.get("hex") else ():
        if hexes := crossed(fight, attack, *clouds):
            thin = math.ceil(haze.per_yard * hexes * (yards_per_hex(board) if board else 1))
            penalty = min(room, (4 if hexes == 1 else TOTAL) if haze.blinding else thin)
            room -= penalty
            yield Modifier(clouds[0].name, -penalty, "B394", ModifierId.POOR_VISIBILITY)


def _blinding(fight: Fight) -> list[Area]:
    return [area for haze, area in areas_with(fight, Haze) if haze.blinding]


@ATTACK.hook(Haze)
def _at_random(fight: Fight, _: None, attack: Attack) -> Attack:
    is_hidden = crossed(fight, attack, *_blinding(fight)) and "special" not in attack.weapon.tags and not attack.called
    is_hidden = is_hidden and not does_without_sight(fight, attack.who, attack.target, attack)
    return attack.__replace__(location=RANDOM) if is_hidden else attack


@DEFENSE_MODIFIERS.hook(Haze)
def _to_defend(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    around = [area for area in _blinding(fight) if area.reaches(fight[defense.who])]
    is_sensed = does_without_sight(fight, defense.who, defense.attack.who, defense.attack)
    if around and "area" not in defense.attack.weapon.tags and not is_sensed:
        yield Modifier(f"In {around[0].name.lower()}", -4, "B394")


@ATTACK_MODIFIERS.hook(Wind, "ranged")
def _blown_aside(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    for wind, area in areas_with(fight, Wind) if not attack.is_melee else ():
        if crossed(fight, attack, area) or area.reaches(fight[attack.who]):
            yield Modifier(area.name, wind.to_shots, area.row.page)
