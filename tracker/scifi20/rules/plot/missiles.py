"""Missiles that fly over the plot: 6 G for 6 rounds, with 6 hexes of correction in all (Missiles)."""

from collections.abc import Iterator

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.encounter import Id
from tracker.engine.fight import Settings
from tracker.engine.hooks import Phase
from tracker.engine.log_events import About
from tracker.engine.questions import Choice, Field, Option
from tracker.engine.stages import Usual
from tracker.engine.views import Marking
from tracker.scifi20.core.choices import fill_in, form
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.rounds import ROUND_ENDED
from tracker.scifi20.core.views import MARKINGS
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.rules.plot import barrage, passage, plots
from tracker.scifi20.rules.plot.compass import POINTS, track
from tracker.scifi20.rules.plot.opportunity import strike
from tracker.scifi20.rules.plot.passage import CLOSING
from tracker.scifi20.rules.plot.plots import on_space_plot, panel_at, panel_of, side_of, strategic_at, the_plot
from tracker.scifi20.rules.plot.worlds import world_at
from tracker.scifi20.rules.vessels import crew
from tracker.scifi20.rules.vessels.gunnery import LAUNCH, pay_for
from tracker.scifi20.rules.vessels.shots import Shot
from tracker.scifi20.rules.vessels.status import is_destroyed

PAGE = "Missiles"
THRUST = ROUNDS = CORRECTION = 6
_HEADINGS = "1 is up, 4 right, 7 down and 10 left. Or click the way on the map."


class Missile(Effect, frozen=True, tag="missile in flight"):
    """On the scene."""

    number: int
    holder: Id
    """The ship that launched it."""
    mount: str
    target: Id
    place: Place
    flown: int = 0
    """Rounds."""
    by_computer: bool = False
    hit: int = 0
    damage: int = 0
    """With `hit`, the strategic bonus that it was launched with."""

    @property
    def course(self) -> list[Place]:
        """Its next move: the speed that it has, and its thrust."""
        return [self.place, *track(self.place, THRUST * (self.flown + 1))]


def missiles(fight: Fight) -> list[Missile]:
    return fight.encounter.scene.all(Missile) if on_space_plot(fight) else []


def _replace(fight: Fight, old: Missile, new: Missile | None) -> None:
    fight.change_scene(lambda scene: scene.without(old).adding(new) if new else scene.without(old))


def _aim(fight: Fight, shot: Shot) -> Place | None:
    """Where it starts, headed for where the target will be. Between two plots it flies on the strategic one."""
    plot, here, there = the_plot(fight), fight[shot.vessel].place, fight[shot.target].place
    if here is None or there is None or None in (panel_of(fight, shot.vessel), panel_of(fight, shot.target)):
        return None
    ahead = passage.straight_on(fight, shot.target) if passage.is_due(fight, shot.target) else []
    start, goal = here.hex, ahead[-1].hex if ahead else there.hex
    if panel_of(fight, shot.vessel) != panel_of(fight, shot.target):
        start, goal = strategic_at(plot, start), goal if not panel_of(fight, shot.target) else there.hex
        goal = strategic_at(plot, goal)
    return Place(start, here.facing if start == goal else start.direction_to(goal, POINTS))


def _open_way(fight: Fight, missile: Missile) -> list[Place]:
    """Its course, as far as the edge of its plot or a world."""
    plot, way = the_plot(fight), [missile.place]
    for place in missile.course[1:]:
        if panel_at(plot, place.hex) != panel_at(plot, missile.place.hex) or world_at(fight, place.hex):
            break
        way.append(place)
    return way


def _markings_of(fight: Fight, missile: Missile, label: str) -> Iterator[Marking]:
    way, side = (missile.place.hex, _open_way(fight, missile)[-1].hex), side_of(fight, missile.holder)
    yield Marking("missile", way, label, "bad", public=True, side=side)


@LAUNCH.hook(phase=Phase.EARLY)
async def _launch(fight: Fight, shot: Shot, usual: Usual[Shot, None]) -> None:
    flies = shot.mount.is_missile and "arrived" not in shot.settings and fight.is_vessel(shot.target)
    start = _aim(fight, shot) if flies and on_space_plot(fight) else None
    if start is None:
        await usual(shot)
        return
    settings: Settings = {"heading": start.facing + 1}

    def programmed() -> Missile:
        return Missile(
            max((each.number for each in missiles(fight)), default=0) + 1,
            shot.vessel,
            shot.mount.name,
            shot.target,
            Place(start.hex, (int(settings["heading"]) - 1) % POINTS),
            by_computer=shot.by_computer,
            hit=barrage.bonus(fight, shot, "hit"),
            damage=barrage.bonus(fight, shot, "damage"),
        )

    def card() -> Choice:
        title = f"{fight[shot.vessel].name}: {shot.mount.name} at {fight[shot.target].name}"
        heading = Field("heading", "Heading", settings["heading"], low=1, high=POINTS, page=PAGE, tip=_HEADINGS)
        heading = heading.__replace__(on_map=True, shape="direction", origin=start.hex)
        note = "It flies at the end of each round: 6 hexes, then 12, then 18. It attacks when it arrives."
        course = tuple(_markings_of(fight, programmed(), "")) if on_space_plot(fight) else ()
        asked = form(shot.gunner.who, "launch", title, PAGE, [heading], note, Option("launch", "Launch"))
        return asked.__replace__(subject=shot, markings=course)

    await fill_in(fight, card, settings)
    missile = programmed()
    await pay_for(fight, shot)
    fight.add_to_scene(missile)
    fight.log_public(fight[shot.vessel], f" launches missile {missile.number} at ", fight[shot.target], ".", page=PAGE)


def _to_strategic(fight: Fight, missile: Missile) -> Missile:
    moved = missile.__replace__(place=Place(strategic_at(the_plot(fight), missile.place.hex), missile.place.facing))
    _replace(fight, missile, moved)
    return moved


@CLOSING.hook(Missile)
async def _to_strategic_plot(fight: Fight, panel: int) -> None:
    for missile in missiles(fight):
        if panel_at(the_plot(fight), missile.place.hex) == panel:
            _to_strategic(fight, missile)


def _target_hex(fight: Fight, missile: Missile) -> Hex | None:
    place = fight[missile.target].place
    if place is None or panel_of(fight, missile.target) is None or is_destroyed(fight, missile.target):
        return None
    plot = the_plot(fight)
    return place.hex if panel_at(plot, missile.place.hex) else strategic_at(plot, place.hex)


async def _arrive(fight: Fight, missile: Missile) -> None:
    mount = fight.vessel(missile.holder).mount(missile.mount) if fight.is_vessel(missile.holder) else None
    if mount is not None:
        gunner = crew.hand_at(fight, missile.holder, "computer" if missile.by_computer else mount.key)
        settings: Settings = {"computer": missile.by_computer, "hit": missile.hit, "damage": missile.damage}
        await strike(fight, Shot(gunner, mount, missile.target, settings, reaction=True))


async def _fly(fight: Fight, missile: Missile) -> None:
    """It saves its correction until the target is within this round's flight, and within 6 hexes of its course."""
    name, goal, way = f"Missile {missile.number}", _target_hex(fight, missile), _open_way(fight, missile)
    miss = min(place.hex.distance(goal or place.hex) for place in way)
    _replace(fight, missile, None)
    if goal is None:
        fight.log_public(f"{name} has no target left.", page=PAGE, event=About(at=missile.place.hex))
    elif miss <= CORRECTION and missile.place.hex.distance(goal) < len(missile.course):
        turn = f", correcting by {miss}" if miss else ""
        fight.log_public(f"{name} reaches ", fight[missile.target], f"{turn}.", page=PAGE, tone="warning")
        await _arrive(fight, missile)
    elif len(way) < len(missile.course) or missile.flown + 1 >= ROUNDS:
        fight.log_public(f"{name} is lost.", page=PAGE, event=About(at=missile.place.hex))
    else:
        flown = missile.__replace__(place=way[-1], flown=missile.flown + 1)
        fight.add_to_scene(flown)
        fight.log_public(f"{name} flies to ", way[-1].hex, ".", page=PAGE)


@ROUND_ENDED.hook(Missile, phase=Phase.LATE)
async def _fly_all(fight: Fight, _: None) -> None:
    """On the strategic plot they move once in a strategic round."""
    for number in sorted(each.number for each in missiles(fight)):
        missile = next((each for each in missiles(fight) if each.number == number), None)
        if missile is None:
            continue
        plot = the_plot(fight)
        if panel_at(plot, missile.place.hex) != panel_of(fight, missile.target):
            missile = _to_strategic(fight, missile)
        if panel_at(plot, missile.place.hex) or plots.is_last_of_turn(plot):
            await _fly(fight, missile)


@MARKINGS.hook(Missile)
def _markings(fight: Fight, _: None) -> Iterator[Marking]:
    for missile in missiles(fight):
        yield from _markings_of(fight, missile, f"Missile {missile.number}")
