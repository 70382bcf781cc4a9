"""Where a vessel wants to be: its range band, or its next move on the plot."""

from collections.abc import Iterator, Sequence
from math import inf

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.commands import Command
from tracker.engine.encounter import Id
from tracker.scifi20.analysis.gunlaying import quarry, volley, working_guns
from tracker.scifi20.analysis.orders import has_had_enough, is_cunning, is_holding
from tracker.scifi20.analysis.worth import LATER
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.odds import chance_to_reach
from tracker.scifi20.model.vessel import BANDS
from tracker.scifi20.rules.plot import driving, passage, plots, thrust, worlds
from tracker.scifi20.rules.plot.compass import track
from tracker.scifi20.rules.plot.firing_arcs import covers
from tracker.scifi20.rules.plot.going import maneuver_bonus
from tracker.scifi20.rules.plot.helm import next_course
from tracker.scifi20.rules.vessels import crew
from tracker.scifi20.rules.vessels.defense import agility
from tracker.scifi20.rules.vessels.piloting import RANGE_WANTED, acceleration
from tracker.scifi20.rules.vessels.ranges import Gap, bands_apart
from tracker.scifi20.rules.vessels.status import speed

_DISASTER = 100
"""Leaving the fight or hitting a world, in hexes of distance from the foe."""


def is_running(fight: Fight, who: Id) -> bool:
    """It has had enough; or it has nothing to fight with, against a foe that has."""
    if has_had_enough(fight, who):
        return True
    armed = (fight.is_vessel(foe) and working_guns(fight, foe) for foe in quarry(fight, who))
    return not working_guns(fight, who) and any(armed)


def _edge_at(fight: Fight, who: Id, foe: Id, band: int) -> float:
    there = fight.scratch()
    there.change_scene(lambda scene: scene.without(Gap).adding(Gap(min(who, foe), max(who, foe), BANDS[band])))
    own = volley(there, who, foe)
    return own - LATER * min(own, volley(there, foe, who) if fight.is_vessel(foe) else 0) + 1e-6 * (own > 0) * band


@RANGE_WANTED.hook()
def range_wanted(fight: Fight, who: Id, usual: str) -> str:
    """Toward the band at which its guns most outdo the nearest foe's. Simple tactics close in."""
    foes = quarry(fight, who)
    if not foes or is_holding(fight, who):
        return usual
    now = bands_apart(fight, who, foes[0])
    if is_running(fight, who):
        return "open"
    best = max(range(len(BANDS)), key=lambda band: _edge_at(fight, who, foes[0], band)) if is_cunning(fight, who) else 0
    return "close" if best < now else "open" if best > now else "hold"


class _Chart:
    """Values the places that a move can end in: lower is better."""

    def __init__(self, fight: Fight, who: Id, foe: Id) -> None:
        self.fight, self.who, self.plot = fight, who, plots.the_plot(fight)
        self.panel, self.is_running = plots.panel_of(fight, who), is_running(fight, who)
        place = fight[foe].place
        assert place
        ahead = next_course(fight, foe) if plots.is_under_way(fight, foe) else []
        self.now, self.soon = place.hex, ahead[-1].hex if ahead else place.hex
        if plots.panel_of(fight, foe) != self.panel:
            self.now = self.soon = plots.strategic_at(self.plot, place.hex)
            if self.panel:
                self.now = self.soon = plots.centre(self.panel).step(
                    self._zoom.direction_to(self.now), plots.PANEL_WIDTH
                )
        self.is_leaving = bool(self.panel) and plots.panel_of(fight, foe) != self.panel
        self.guns = working_guns(fight, who)

    @property
    def _zoom(self) -> Hex:
        return plots.strategic_at(self.plot, plots.centre(self.panel or 0))

    def _peril(self, places: Sequence[Place]) -> float:
        for each in places:
            if worlds.world_at(self.fight, each.hex):
                return _DISASTER
            if plots.panel_at(self.plot, each.hex) != self.panel:
                return -_DISASTER if self.is_running or self.is_leaving else _DISASTER / (10 if self.panel else 1)
        return _DISASTER / 4 * bool(places and worlds.well_at(self.fight, places[-1].hex))

    def cost(self, way: Sequence[Place], pace: int, braking: int) -> float:
        """`pace` is its hexes a round after the move, of which it can shed `braking` a round."""
        end = way[-1]
        onward = track(end, min(pace, plots.PANEL_WIDTH)) or [end]
        stopping = track(end, min(sum(range(pace, 0, -max(1, braking))), 2 * plots.PANEL_WIDTH))
        peril = self._peril(way) or LATER * self._peril(onward) or LATER**4 * self._peril(stopping)
        gaps = end.hex.distance(self.now), onward[-1].hex.distance(self.soon)
        if self.is_running:
            return peril - gaps[0] - LATER * gaps[1]
        blind = sum(not covers(end, gun.arc, self.now) for gun in self.guns) / max(1, len(self.guns))
        later = sum(not covers(onward[-1], gun.arc, self.soon) for gun in self.guns) / max(1, len(self.guns))
        return peril + 0.5 * (abs(gaps[0] - 1.6) + LATER * abs(gaps[1] - 1.6)) + 6 * blind + 2 * later + 0.1 * pace


def _burns(fight: Fight, who: Id, chart: _Chart, start: Place) -> Iterator[tuple[float, str, Command | None, float]]:
    hand, now, drive = thrust.helm(fight, who), speed(fight, who), thrust.drive(fight, who)
    staying, skill = chart.cost([start], now, drive), crew.bonus(fight, hand).total
    yield staying, "", None, 1
    allowed = {name for name in thrust.MANEUVERS if not crew.refusal(fight, thrust.duty_for(hand, name))}
    for burn in thrust.burns(fight, who):
        if burn.name in allowed:
            chance = chance_to_reach(skill, thrust.MANEUVERS[burn.name].dc)
            cost = chart.cost(burn.places(start), burn.speed_from(now), drive)
            yield (
                chance * cost + (1 - chance) * (max(cost, staying) + 4),
                str(burn),
                thrust.burn_drive(who, *burn),
                chance,
            )


def _steers(fight: Fight, who: Id, chart: _Chart, start: Place) -> Iterator[tuple[float, str, Command | None, float]]:
    hand, pace = crew.hand_at(fight, who, "pilot"), plots.hexes_a_round(fight, who)
    skill = maneuver_bonus(fight, hand, agility(fight, who)).total
    for steer in driving.steers(fight, who):
        maneuver = driving.STEERING[steer.name]
        if not crew.refusal(fight, maneuver.duty(hand)):
            chance, way = chance_to_reach(skill, maneuver.dc), steer.places(fight, who) or [start]
            cost = chart.cost(way, pace, pace) + 20 * (1 - chance) + 0.1 * (steer.name != "straight")
            yield cost, f"steer {steer}", driving.steer_vehicle(who, *steer), chance


def _chart(fight: Fight, who: Id) -> _Chart | None:
    foes = [foe for foe in quarry(fight, who) if plots.panel_of(fight, foe) is not None]
    return _Chart(fight, who, foes[0]) if foes and plots.is_under_way(fight, who) else None


def best_move(fight: Fight, who: Id) -> tuple[str, Command, float] | None:
    """On the plot: its label, its command and its chance. None where coasting is best, or nothing can be done."""
    chart, start = _chart(fight, who), fight[who].place
    if chart is None or start is None or is_holding(fight, who) or passage.barred(fight, who):
        return None
    ways = (_burns if chart.plot.space else _steers)(fight, who, chart, start)
    _, label, command, chance = min(ways, key=lambda way: way[0], default=(inf, "", None, 0))
    return (label.capitalize(), command, chance) if command else None


def speed_wanted(fight: Fight, who: Id) -> int:
    """Of a vehicle on the plot: enough to close, and no more than lets it turn. A plane stays in the air."""
    chart, place, sheet, now = _chart(fight, who), fight[who].place, fight.vessel(who), speed(fight, who)
    if chart is None or place is None or is_holding(fight, who):
        return now
    gap = place.hex.distance(chart.soon) if covers(place, "front", chart.soon) else 0
    room = next(
        (at for at, each in enumerate(track(place, 20)) if plots.panel_at(chart.plot, each.hex) != chart.panel), 20
    )
    wanted = sheet.top_speed if chart.is_running else min(10 * min(gap, room) // 3, sheet.top_speed // 2)
    wanted, step = max(wanted, min(20, sheet.top_speed) if sheet.medium == "air" else 10), acceleration(fight, who)
    return min(max(wanted, now - step), now + step, max(now, sheet.top_speed))
