"""Areas that last: a fire, a fog, a cloud of gas, a wall of force. What one does comes from a row, or from an attack.

`hazards.py` harms those inside, `visibility.py` darkens and hides, and `ground.py` hinders.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

from tracker.board.hexes import Hex
from tracker.board.layout import Board, Wall
from tracker.engine.encounter import AnyCombatant, Id
from tracker.engine.log_events import About
from tracker.engine.markings import Marking
from tracker.engine.stages import Event
from tracker.engine.triggers import on_scene_lapse
from tracker.engine.views import Badge
from tracker.gurps.catalogue.bestowing import BESTOWED, WITHDRAWN, Bestowal, nature_of
from tracker.gurps.core.display import BADGES, MARKINGS
from tracker.gurps.core.fight import PLACED, Fight
from tracker.gurps.model import wording
from tracker.gurps.model.catalogue import Source, rows
from tracker.gurps.model.durations import duration_text
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.features import Aura, Barrier, CatalogueRow, Fills, Haze, Lighting
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.own_rows import playable
from tracker.gurps.model.spell_rows import SpellRow
from tracker.gurps.model.threats import Threats
from tracker.gurps.rules.areas.bursts import body_of, disc_of, hexes_across
from tracker.gurps.rules.positions.levels import FLYING, bearer
from tracker.gurps.rules.positions.stages import HEX_ENTERED, Stride

F = TypeVar("F")
HEIGHT = 4
"""Of an area, in yards (B239)."""


class Area(Effect, frozen=True, tag="area"):
    """On the scene. With a level, it does what the catalogue says of the effect or spell of its name."""

    name: str
    hexes: tuple[Hex, ...] = ()
    inside: tuple[Id, ...] = ()
    """Those in it who are not on a map."""
    level: int = 1
    is_spell: bool = False
    damage: Damage | None = None
    """Done to those inside each second, in place of the row's."""
    linked: tuple[Damage, ...] = ()
    caster: Id | None = None
    """Whoever made it."""
    holder: Id | None = None
    """It moves with this fighter, whom it does not harm."""
    radius: float = 0
    """In yards, if it is round."""
    centre: Hex | None = None
    moves: int = 0
    """Yards a second that its maker can steer it, whatever its row says."""
    drifts: bool = False
    spared: tuple[Id, ...] = ()
    number: int = 0
    """Above 0, that by which a running spell knows it."""
    skill: int = 0
    """With which it resists."""
    tried: tuple[tuple[Id, bool], ...] = ()
    """Those whom it would keep out, and whether each has won the way."""
    own: SpellRow | None = None
    """The GM's own row."""

    @property
    def row(self) -> CatalogueRow:
        if self.own:
            return playable(self.own)
        found = rows("spell" if self.is_spell else "effect").get(self.name.lower()) if self.level else None
        return found or CatalogueRow(self.name, "B107", tone="bad")

    @property
    def fills(self) -> Fills:
        return self.feature(Fills) or Fills(looks="a cloud")

    def feature(self, kind: type[F]) -> F | None:
        return next((each for each in self.row.features if type(each) is kind), None)

    def sources(self) -> tuple[Source, ...]:
        return (Source(self.row, self.level),)

    def reaches(self, fighter: AnyCombatant) -> bool:
        is_within = fighter.place.hex in self.hexes if fighter.place and self.hexes else fighter.id in self.inside
        return is_within and fighter.id not in self.spared and not self.is_beneath(fighter)

    @property
    def summary(self) -> str:
        return f"{self.damage} a second." if self.damage else wording.describe(self.row, self.level)

    @property
    def threats(self) -> Threats:
        return nature_of(self.row)

    def is_beneath(self, fighter: AnyCombatant) -> bool:
        flying = fighter.status.condition(FLYING)
        return flying is not None and self.holder is None and (self.fills.on_ground or flying.level > HEIGHT)


AREA_ENDED: Event[Area] = Event("an area is gone from the scene")


def areas(fight: Fight) -> list[Area]:
    return fight.encounter.scene.all(Area)


def areas_with(fight: Fight, kind: type[F]) -> list[tuple[F, Area]]:
    return [(found, area) for area in areas(fight) if (found := area.feature(kind)) is not None]


def hexes_of(board: Board, shape: str, centre: Hex, radius: float) -> tuple[Hex, ...]:
    """Of a disc, or of the ring at its edge."""
    disc, edge = disc_of(board, centre, radius), hexes_across(board, max(0, radius - 1))
    return tuple(sorted(hex for hex in disc if shape != "ring" or centre.distance(hex) == edge))


def is_inside(fight: Fight, who: Id, area: Area) -> bool:
    """With any part of the body."""
    if not (fight[who].place and area.hexes):
        return who in area.inside
    return any(hex in area.hexes for hex in body_of(fight, who)) and not area.is_beneath(fight[bearer(fight, who)])


def open_area(fight: Fight, area: Area) -> None:
    """Put it on the scene, until its `until` or `close_area`. One with a holder finds its own hexes."""
    fight.add_to_scene(_around_its_holder(fight, area.__replace__(hexes=tuple(sorted(area.hexes)))))
    _mark_the_map(fight)


def change_area(fight: Fight, old: Area, new: Area) -> None:
    fight.change_scene(lambda scene: scene.__replace__(effects=tuple(new if e == old else e for e in scene.effects)))
    _mark_the_map(fight)


async def close_area(fight: Fight, area: Area) -> None:
    fight.end_in_scene(area)
    _mark_the_map(fight)
    await AREA_ENDED(fight, area)


async def cut_from(fight: Fight, area: Area, hexes: Iterable[Hex] = (), fighters: Iterable[Id] = ()) -> None:
    """Take part of an area away. With nothing left, it ends."""
    left = area.__replace__(
        hexes=tuple(sorted(set(area.hexes) - set(hexes))), inside=tuple(sorted(set(area.inside) - set(fighters)))
    )
    if left.hexes or left.inside:
        change_area(fight, area, left)
    else:
        await close_area(fight, area)


async def clear_away(fight: Fight, substance: str, hexes: Collection[Hex], fighters: Collection[Id]) -> None:
    """Take fire or gas out of some hexes, and away from some who are not on a map."""
    for area in areas(fight):
        if area.fills.of == substance and not (
            set(area.hexes).isdisjoint(hexes) and set(area.inside).isdisjoint(fighters)
        ):
            await cut_from(fight, area, hexes, fighters)
            where = About(next(iter(fighters), None), at=next(iter(hexes), None))
            looks = area.fills.looks.removeprefix("a ") or "bad air"
            fight.log_public(f"The {looks} there is gone.", page=area.row.page, tone="good", event=where)


@on_scene_lapse(Area)
async def _runs_out(fight: Fight, area: Area) -> None:
    log_end(fight, area)
    await close_area(fight, area)


def log_end(fight: Fight, area: Area) -> None:
    looks, where = area.fills.looks, About(next(iter(area.inside), None), at=next(iter(area.hexes), None))
    if looks:
        fight.log_public(f"The {looks.removeprefix('a ')} is gone.", page=area.row.page, tone="detail", event=where)
    else:
        fight.log_gm(f"{area.name} is gone.", area.row.page)


def _around_its_holder(fight: Fight, area: Area) -> Area:
    board, place = fight.encounter.board, None if area.holder is None else fight[area.holder].place
    if board is None or place is None:
        return area
    return area.__replace__(hexes=hexes_of(board, area.fills.shape, place.hex, area.radius))


@PLACED.hook(Area)
async def _follow(fight: Fight, who: Id) -> None:
    for area in areas(fight):
        if area.holder == who:
            change_area(fight, area, _around_its_holder(fight, area))


@HEX_ENTERED.hook(Area)
async def _follow_each_stride(fight: Fight, stride: Stride) -> None:
    await _follow(fight, stride.who)


@BESTOWED.hook(Aura)
async def _surround(fight: Fight, given: Bestowal) -> None:
    if type(aura := given.feature) is Aura:
        who = given.subject
        await _aura_ends(fight, given)
        open_area(fight, Area(aura.name, inside=(who,), caster=who, holder=who, radius=aura.radius, spared=(who,)))


@WITHDRAWN.hook(Aura)
async def _aura_ends(fight: Fight, given: Bestowal) -> None:
    for area in areas(fight):
        if type(aura := given.feature) is Aura and (area.name, area.holder) == (aura.name, given.subject):
            await close_area(fight, area)


def _edges(area: Area) -> Iterator[Wall]:
    within = set(area.hexes)
    for hex in area.hexes:
        corners = hex.corners()
        for way, near in enumerate(hex.neighbours()):
            if near not in within:
                yield Wall(corners[way], corners[(way + 1) % 6], "window", conjured=True)


def _mark_the_map(fight: Fight) -> None:
    """A barrier is made of the map's own walls, so that it stops every kind of move. What hides brings on the fog."""
    if (board := fight.encounter.board) is not None:
        conjured = (wall for _, area in areas_with(fight, Barrier) for wall in _edges(area))
        walls = (*(wall for wall in board.walls if not wall.conjured), *conjured)
        hides = bool(areas_with(fight, Haze)) or any(each.darkens for each, _ in areas_with(fight, Lighting))
        if (walls, hides) != (board.walls, board.obscured):
            marked = board.__replace__(walls=walls, obscured=hides)
            fight.change(lambda encounter: encounter.__replace__(board=marked))


def label_of(fight: Fight, area: Area) -> str:
    name = f"{area.name} {area.damage.dice}" if area.damage and area.level else area.name
    if area.until is None or area.until.who is not None:
        return name
    left = area.until.count - fight.encounter.clock
    return f"{name}, {f'{left} s' if left < 120 else ' '.join(duration_text(left).split()[:2])}"


def _is_a_pcs(fight: Fight, area: Area) -> bool:
    return area.caster is not None and fight[area.caster].player


@MARKINGS.hook(Area)
def _markings(fight: Fight, _: None) -> Iterator[Marking]:
    """The players know the name and the time only of their own, and nothing of one that cannot be seen."""
    for area in areas(fight):
        label, looks = label_of(fight, area), area.fills.looks.removeprefix("a ").capitalize()
        seen_as = label if _is_a_pcs(fight, area) else looks
        subjects = () if area.holder is None else (area.holder,)
        if area.hexes:
            yield Marking("hexes", area.hexes, label, area.row.tone, bool(seen_as), subjects, seen_as)


@BADGES.hook(Area)
def _badges(fight: Fight, who: Id) -> Iterator[Badge]:
    for area in areas(fight):
        if is_inside(fight, who, area) and who not in area.spared:
            tip = f"{label_of(fight, area)}. {area.summary}"
            yield Badge(f"In {area.name}", area.row.tone, tip, secret=not _is_a_pcs(fight, area))
