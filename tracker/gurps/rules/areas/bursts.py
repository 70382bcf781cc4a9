"""What an explosion, an area or a cone is, whom it catches and how hard (B413-415). All of it is pure."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from tracker.board.areas import Among, circle, cone
from tracker.board.hexes import Hex
from tracker.board.layout import Board
from tracker.board.lines import between
from tracker.board.sight import in_sight
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.markings import Marking
from tracker.engine.memo import per_object
from tracker.gurps.core.conditions import has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, assess, layers_against
from tracker.gurps.core.injury.knockback import usual_yards
from tracker.gurps.core.injury.wounds import Impact
from tracker.gurps.core.switches import BLAST_ALL_OVER
from tracker.gurps.model.ids import HitTag
from tracker.gurps.model.riders import Riders
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.weapon_kinds import WeaponKind, kinds_of
from tracker.gurps.model.sheet.weapons import Mode, Weapon
from tracker.gurps.rules.positions.footprints import footprint, length_of, yards, yards_per_hex
from tracker.gurps.rules.positions.levels import altitude

Medium = Literal["air", "water", "vacuum"]
_DIVISORS: dict[Medium, int] = {"air": 3, "water": 1, "vacuum": 10}
_USUAL_LENGTH = 10


class Burst(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An explosion, unless it has a radius or a cone. Lengths are in yards."""

    name: str
    damage: Damage
    radius: float = 0
    cone: float = 0
    """The width at its full length."""
    length: float = 0
    half_damage: float = 0
    dissipates: bool = False
    medium: Medium = "air"
    airburst: bool = False
    linked: tuple[Damage, ...] = ()
    smoke: bool = False
    hot_fragments: bool = False
    spares_friends: bool = False

    @property
    def explodes(self) -> bool:
        return not self.radius and not self.cone

    @property
    def blast_reach(self) -> float:
        if not self.explodes:
            return self.length if self.cone else self.radius
        return 6 * dice_in(self.damage.dice) // self._falloff if "ex" in self.damage.flags else 0

    @property
    def _falloff(self) -> int:
        """Explosion 2 divides by 2 a yard in place of 3, and Explosion 3 by 1 (B104)."""
        return min(3, max(1, 4 - self.damage.riders.blast_level))

    @property
    def fragment_reach(self) -> float:
        return 5 * dice_in(self.damage.fragments) if self.damage.fragments else 0

    @property
    def page(self) -> str:
        return "B414" if self.explodes else "B413"

    def width_at(self, distance: float) -> float:
        return max(1, self.cone * distance / self.length)

    def divisor(self, distance: float) -> float:
        """Someone in the very hex of a blast, but not struck by it, counts as a yard off."""
        if self.explodes:
            return max(1, _DIVISORS[self.medium] * self._falloff / 3) * max(1, distance)
        if not self.dissipates:
            return 1
        return self.width_at(distance) if self.cone else max(1, distance)


class Site(Struct, frozen=True):
    """Where a burst goes off."""

    centre: Hex | None = None
    """For a cone, the hex that it points at. None without a map."""
    apex: Hex | None = None
    named: tuple[tuple[Id, float], ...] = ()
    """Without a map: who is near, and how many yards from the centre or apex."""
    attacker: Id | None = None
    struck: Id | None = None
    """Hit directly, and so beyond diving for cover."""
    height: int = 0
    """Yards above the ground."""
    rolled: int | None = None
    """The damage, if one roll has already been made for all."""

    @property
    def origin(self) -> Hex | None:
        return self.centre if self.apex is None else self.apex


def dice_in(dice: Dice) -> int:
    """A fixed figure counts as the dice that would average it."""
    return dice.count * dice.multiplier or max(1, round(dice.lowest / 3.5))


def description(weapon: Weapon, mode: Mode) -> str:
    """All the words in which a sheet may say what sort of weapon this is."""
    return " ".join((weapon.name, *weapon.tags, mode.skill, mode.damage.text, mode.notes, weapon.notes)).lower()


def is_firebomb(weapon: Weapon) -> bool:
    return WeaponKind.FIREBOMB in kinds_of(weapon)


def burst_of(weapon: Weapon, mode: Mode, damage: Damage) -> Burst:
    ranged, words = mode.ranged, description(weapon, mode)
    assert ranged is not None
    return Burst(
        weapon.name,
        damage,
        1 if is_firebomb(weapon) else ranged.radius,
        ranged.cone,
        (ranged.maximum or max(ranged.cone, _USUAL_LENGTH)) if ranged.cone else 0,
        ranged.half_damage if ranged.cone else 0,
        dissipates="dissipat" in words,
        airburst="airburst" in words,
        linked=mode.linked,
        smoke="smoke" in words and bool(ranged.radius),
        hot_fragments="phosphorus" in words or "hot fragments" in words,
        spares_friends="selective area" in mode.use.marks,
    )


def hexes_across(board: Board, distance: float) -> int:
    return min(board.columns + board.rows, int(distance / yards_per_hex(board) + 1e-9))


def disc_of(board: Board, centre: Hex, radius: float, among: Among = None) -> set[Hex]:
    """A radius of one yard is one hex (B411)."""
    return circle(board, centre, hexes_across(board, max(0, radius - 1)), among)


@per_object
def _against_bursts(board: Board) -> Board:
    """A barrier of force stops a burst, though it can be seen through."""
    walls = tuple(wall.__replace__(kind="wall") if wall.conjured else wall for wall in board.walls)
    return board if walls == board.walls else board.__replace__(walls=walls)


def template(board: Board, burst: Burst, site: Site, among: Among = None) -> set[Hex]:
    """The hexes of the blast, area or cone, less those that walls shelter."""
    if site.centre is None:
        return set()
    board = _against_bursts(board)
    if burst.cone and site.apex is not None:
        length, width = hexes_across(board, burst.length), burst.cone / yards_per_hex(board)
        return cone(board, site.apex, site.centre, length, width, among)
    if burst.explodes:
        return circle(board, site.centre, hexes_across(board, burst.blast_reach), among)
    return disc_of(board, site.centre, burst.radius, among)


def danger_zone(board: Board, burst: Burst, site: Site, among: Among = None) -> set[Hex]:
    """The template, and as far as fragments fly."""
    hexes = template(board, burst, site, among)
    if burst.fragment_reach and site.origin is not None:
        hexes |= circle(_against_bursts(board), site.origin, hexes_across(board, burst.fragment_reach), among)
    return hexes


def body_of(fight: Fight, who: Id) -> tuple[Hex, ...]:
    """One who lies down is where the token is, or a dive would leave the legs behind."""
    return footprint(fight, who)[: length_of(fight, who)]


def is_in_reach(burst: Burst, distance: float) -> bool:
    return distance < burst.radius if burst.radius and not burst.cone else distance <= burst.blast_reach


def _is_screened(fight: Fight, apex: Hex, who: Id, others: Iterable[Id]) -> bool:
    """Straight behind someone upright who is two sizes larger."""
    upright = (other for other in others if fight[other].status.posture == "standing")
    bulks = [other for other in upright if fight[other].sheet.sm >= fight[who].sheet.sm + 2]
    screen = {hex for other in bulks for hex in body_of(fight, other)}
    return bool(screen) and all(any(map(screen.issuperset, between(apex, hex))) for hex in body_of(fight, who))


def _at_the_cones_height(
    fight: Fight, board: Board, burst: Burst, site: Site, found: dict[Id, float]
) -> Iterator[tuple[Id, float]]:
    """A cone is as deep as it is wide, and slopes from its maker to its mark. A figure reaches a yard each way."""
    assert site.apex is not None and site.centre is not None
    start = 0 if site.attacker is None else altitude(fight, site.attacker)
    slope = math.atan2(site.height - start, yards(board, site.apex.distance(site.centre)))
    for who, across in found.items():
        up = altitude(fight, who) - start
        far = round(math.hypot(across, up)) if up else across
        off_the_axis = abs(up * math.cos(slope) - across * math.sin(slope))
        if (not up or far <= burst.length) and off_the_axis <= burst.width_at(far) / 2 + 1:
            yield who, far


def caught(fight: Fight, burst: Burst, site: Site) -> dict[Id, float]:
    """Who is in danger, nearest first, with their distance in yards."""
    board, origin = fight.encounter.board, site.origin
    if board is None or origin is None:
        found = {who: far for who, far in site.named if is_in_reach(burst, far) or 0 < far <= burst.fragment_reach}
    else:
        bodies = {hex for fighter in fight.encounter.present() for hex in body_of(fight, fighter.id)}
        zone = danger_zone(board, burst, site, bodies)
        found = {
            fighter.id: yards(board, min(map(origin.distance, inside)))
            for fighter in fight.encounter.present()
            if (inside := zone.intersection(body_of(fight, fighter.id)))
            and not (burst.cone and fighter.id == site.attacker)
        }
        if burst.cone:
            found = dict(_at_the_cones_height(fight, board, burst, site, found))
            found = {who: far for who, far in found.items() if not _is_screened(fight, origin, who, found)}
        else:
            for who in [who for who in found if altitude(fight, who) != site.height]:
                found[who] = far = round(math.hypot(found[who], altitude(fight, who) - site.height))
                if not is_in_reach(burst, far) and far > burst.fragment_reach:
                    del found[who]
    spared = friends_of(fight, site.attacker) if burst.spares_friends and site.attacker is not None else ()
    nearest_first = sorted(found, key=found.__getitem__)
    return {who: found[who] for who in nearest_first if not has(fight, who, "dead") and who not in spared}


def friends_of(fight: Fight, who: Id) -> tuple[Id, ...]:
    """Those whom a Selective Area leaves out, its user among them (B108)."""
    return tuple(other.id for other in fight.encounter.present() if other.side == fight[who].side)


def blow_at(fight: Fight, burst: Burst, site: Site, who: Id, total: int, distance: float | None) -> Blow:
    """The distance is None for one struck directly, against whom alone a blast's armor divisor counts."""
    damage, tags, remarks = burst.damage.__replace__(fragments=None), set[HitTag]({"area"}), []
    if not burst.explodes or fight.is_on(BLAST_ALL_OVER.id):
        tags.add("large area")
    if distance is not None:
        divisor, is_resisted = burst.divisor(distance), damage.resist is not None
        if burst.explodes:
            damage = damage.__replace__(divisor=1)
        if is_resisted and (burst.dissipates or burst.explodes):
            damage = damage.__replace__(resist=(damage.resist or 0) + (int(divisor) if distance else 0))
        elif divisor != 1:
            remarks.append(f"{total} ÷ {divisor:.3g} at {distance:g} yd, B414")
            total = int(total / divisor + 1e-9)
        if 0 < burst.half_damage <= distance:
            tags.add("past 1/2D")
            if not is_resisted:
                total //= 2
                remarks.append("halved past 1/2D, B378")
    place, origin = fight[who].place, site.origin
    is_behind = place and origin and origin != place.hex and (place.hex.direction_to(origin) - place.facing) % 6 == 3
    return Blow(
        who,
        damage,
        total,
        fight[who].sheet.body.torso.name,
        site.attacker,
        burst.name,
        from_behind=bool(is_behind),
        tags=frozenset(tags),
        remarks=tuple(remarks),
        linked=burst.linked if distance is None or not burst.explodes else (),
    )


def can_hurt(fight: Fight, burst: Burst, site: Site, who: Id, distance: float) -> bool:
    """Whether its greatest damage would do anything at this distance. Fragments are left aside."""
    damage = burst.damage
    if not damage.kind or distance > burst.blast_reach:
        return False
    if damage.kind == "aff":
        return True
    worst = blow_at(fight, burst, site, who, damage.dice.highest if site.rolled is None else site.rolled, distance)
    harm, armor = assess(fight, worst), [layer.armor for layer in layers_against(fight, worst)]
    is_more_than_injury = (
        worst.linked
        or damage.text
        or damage.kind == "cor"
        or damage.riders.__replace__(element="", blast_level=1) != Riders()
        or "inc" in damage.flags
        or has(fight, who, "soaked in fuel")
        or any(each.ablative for each in armor)
        or (worst.basic >= 5 and damage.kind not in ("burn", "tox", "fat") and any(each.flexible for each in armor))
    )
    return bool(worst.basic and (harm.injury or is_more_than_injury or usual_yards(fight, Impact(worst, harm))))


def endangered(fight: Fight, burst: Burst, site: Site) -> dict[Id, float]:
    """Those who are `caught`, less those whom it cannot hurt."""
    return {
        who: far
        for who, far in caught(fight, burst, site).items()
        if who == site.struck
        or (burst.fragment_reach and far <= burst.fragment_reach)
        or can_hurt(fight, burst, site, who, far)
    }


def sheltered(fight: Fight, burst: Burst, site: Site) -> list[Id]:
    """Those whom only a wall keeps out of it."""
    board, origin = fight.encounter.board, site.origin
    if board is None or origin is None:
        return []
    exposed = caught(fight, burst, site)
    others = {each.id: each.place.hex for each in fight.encounter.present() if each.place and each.id not in exposed}
    open_ground = danger_zone(board.__replace__(walls=(), patches=()), burst, site, [*others.values()])
    return [
        who for who, hex in others.items() if hex in open_ground and not in_sight(_against_bursts(board), origin, hex)
    ]


@lru_cache(maxsize=4)
def markings_of(board: Board, burst: Burst, site: Site, public: bool = False) -> tuple[Marking, ...]:
    """Remembered, since a card is drawn up again and again."""
    inner = template(board, burst, site)
    outer = danger_zone(board, burst, site) - inner if burst.fragment_reach else ()
    blast = Marking("hexes", tuple(sorted(inner)), "", "bad", public)
    return (Marking("hexes", tuple(sorted(outer)), "", "warning", public), blast) if outer else (blast,)


def who_is_caught(fight: Fight, burst: Burst, site: Site) -> Iterator[str]:
    """Remarks for a card."""
    inside = caught(fight, burst, site)
    hurt = endangered(fight, burst, site) if burst.damage.kind and burst.damage.dice != Dice(0) else inside
    yield f"Catches {', '.join(f'{fight[who].name} ({far:g} yd)' for who, far in hurt.items()) or 'nobody'}."
    if unhurt := [fight[who].name for who in inside if who not in hurt]:
        yield f"Cannot hurt {', '.join(unhurt)}."
    if safe := sheltered(fight, burst, site):
        yield f"Behind a wall: {', '.join(fight[who].name for who in safe)}."
