"""What a vessel's guns can do to its foes, and which shot is each mount's best."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.encounter import Id
from tracker.engine.memo import per_state
from tracker.scifi20.analysis.perception import is_noticed
from tracker.scifi20.analysis.worth import body_of, share_removed
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.vessel import Mount
from tracker.scifi20.rules.vessels import crew, shots, systems
from tracker.scifi20.rules.vessels.gunnery import chances, shot_at, targets_of
from tracker.scifi20.rules.vessels.ranges import separation
from tracker.scifi20.rules.vessels.reloading import spare_loads
from tracker.scifi20.rules.vessels.shots import Shot
from tracker.scifi20.rules.vessels.status import is_disabled

_MOST_TARGETS = 4
_HARMLESS = 0.002


class Laid(NamedTuple):
    gain: float
    shot: Shot
    chance: float


@per_state
def working_guns(fight: Fight, who: Id) -> list[Mount]:
    """Those that can fire, now or once they are loaded."""
    return [
        mount
        for mount in fight.vessel(who).armament
        if not systems.fault(fight, who, mount.key)
        if shots.shots_left(fight, who, mount) != 0 or spare_loads(fight, who, mount) != 0
        if crew.is_manned(fight, crew.hand_at(fight, who, mount.key)) or systems.working(fight, who, "computer")
    ]


@per_state
def quarry(fight: Fight, who: Id) -> list[Id]:
    """The nearest foes that it knows of. A hulk is left alone, and a crew is reached through its vessel."""
    foes = [
        each
        for each in targets_of(fight, who)
        if (not is_disabled(fight, each) if fight.is_vessel(each) else fight.vessel_of(each) is None)
        if is_noticed(fight, who, each)
    ]
    return sorted(foes, key=lambda each: separation(fight, who, each).metres)[:_MOST_TARGETS]


def _share(fight: Fight, shot: Shot) -> tuple[float, float]:
    """Of its target that a shot removes, and its chance."""
    hit, critical = chances(fight, shot)
    usual, doubled = (shots.damage_of(fight, shot, each) for each in (False, True))
    body = body_of(fight, shot.target, usual)
    return (hit - critical) * share_removed(usual, body) + critical * share_removed(doubled, body), hit


@per_state
def volley(fight: Fight, who: Id, target: Id) -> float:
    """The share of a foe that a round of all a vessel's guns removes, if they bear."""
    laid = (Shot(crew.hand_at(fight, who, mount.key), mount, target) for mount in working_guns(fight, who))
    return sum(_share(fight, shot)[0] for shot in laid if not shots.is_beyond_range(fight, shot))


@per_state
def threat_to(fight: Fight, who: Id, foe: Id) -> float:
    return _HARMLESS + (volley(fight, foe, who) if fight.is_vessel(foe) else 0)


def lay(fight: Fight, who: Id, mount: Mount, cunning: bool) -> Iterator[Laid]:
    """The best shot at each foe that a mount can fire on now. Simple tactics take the nearest, with their top burst."""
    for target in quarry(fight, who):
        single = shot_at(fight, who, mount, target)
        if any(shots.refusals(fight, single)):
            continue
        loaded = shots.shots_left(fight, who, mount)
        sizes = [size for size in mount.bursts if loaded is None or size <= loaded][-1:]
        uses = ("hit", "damage") if cunning else ("hit",)
        ways = [{**single.settings, "burst": str(size), "spray": use} for size in sizes for use in uses]
        tried = [
            Laid(gain, shot, chance)
            for shot in [single._replace(settings=each) for each in ways] or [single]
            for gain, chance in [_share(fight, shot)]
        ]
        best = max(tried, key=lambda each: each.gain)
        yield best._replace(gain=best.gain * threat_to(fight, who, target))
        if not cunning:
            return
