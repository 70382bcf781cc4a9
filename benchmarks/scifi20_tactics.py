"""SciFi20's cunning tactics against its simple ones in mirrored fights, and the time that a choice takes."""

from collections.abc import Iterator
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks.figures import Figure, milliseconds
from benchmarks.winning import share_won
from tracker.engine.answerers import by_default
from tracker.engine.controller import Controller
from tracker.engine.encounter import AnyEncounter
from tracker.engine.lines import run_script
from tracker.engine.roster import end_turn
from tracker.scifi20.system import SCIFI20

_BLADE = "Str 14; Dex 13; Con 13; BAB 3; Stamina 22; Armor 2; Cutlass 1d8"
_PIKE = "Str 14; Dex 12; Con 13; BAB 3; Stamina 22; Armor 2; Pike 1d8, reach, two-handed"
_PISTOL = "Dex 13; Con 12; BAB 2; Stamina 18; Armor 2; Pistol 1d10, range 15, ammo 8, light; Knife 1d4, light"
_TROOPER = (
    "Dex 14; Con 13; BAB 4; Stamina 28; Armor 4; Carbine 2d6, range 45, rof 4, ammo 32, two-handed; "
    "Grenade 4d6, range 6, radius 3, ammo 2, thrown, light"
)
_VETERAN = "Str 16; Dex 14; Con 15; BAB 7; Stamina 50; Armor 4; Axe 1d12, two-handed; Pistol 1d10, range 15, ammo 8"
_CUTTER = (
    "ship; Tons 200; SI 115; AR 3; Agility 3; Drive 4; Plant 4; Computer 3; Sensors 3; Crew 5; "
    "Beam laser 3d8, usp 2; Missile rack 3d6, usp 2, range long, ammo 6"
)
_TANK = "vehicle; SI 60; AR 3; Agility 2; Computer 2; Sensors 2; Crew 4; Gun 3d10, range 800, rof 4, ammo 60"


class Mirror(NamedTuple):
    sheets: tuple[str, ...]
    gap: int = 0
    """Hexes between the two lines; 0 for no map."""
    setting: str = ""
    runs: int = 120


MIRRORS = {
    "swords": Mirror((_BLADE,) * 3, 16),
    "spears": Mirror((_PIKE,) * 4, 10),
    "pistols": Mirror((_PISTOL,) * 3, 8),
    "pistols with no map": Mirror((_PISTOL,) * 2),
    "troopers among crates": Mirror((_TROOPER,) * 3, 14, "paint crates at 4,5 4,9 16,5 16,9 10,7"),
    "a mixed party": Mirror((_VETERAN, _TROOPER, _BLADE, _PISTOL), 12),
    "starships": Mirror((_CUTTER,) * 2, setting="range medium", runs=30),
    "vehicles": Mirror((_TANK,) * 2, setting="range medium", runs=30),
}


def mirrored(mirror: Mirror, west: str, east: str) -> AnyEncounter:
    """The sides are West and East, with these tactics."""
    lines = [f"map {mirror.gap + 7} by {max(15, 2 * len(mirror.sheets) + 6)}"] * bool(mirror.gap)
    for side, level, column in (("West", west, 3), ("East", east, 3 + mirror.gap)):
        for index, sheet in enumerate(mirror.sheets):
            name = f"{side}{chr(97 + index)}"
            lines += [f"add {name}: {sheet}", f"{name} joins side {side}", f"tactics for {name} {level}"]
            lines += [f"place {name} at {column},{4 + 2 * index}"] * bool(mirror.gap)
    controller = Controller(SCIFI20, SCIFI20.new_encounter())
    run_script(controller, "\n".join([*lines, mirror.setting]))
    return controller.encounter


def west_wins(mirror: Mirror, west: str, east: str, runs: int) -> float:
    """As a percentage, in which a draw counts half."""
    return share_won("West", SCIFI20, mirrored(mirror, west, east), runs, seed=1)


def choice_time(sheets: tuple[str, ...]) -> float:
    """The median over the turns of a fight of ten a side, in milliseconds."""
    encounter, tactics = mirrored(Mirror((sheets * 10)[:10], 12), "cunning", "cunning"), SCIFI20.tactics
    controller, times = Controller(SCIFI20, encounter, answerer=by_default, random=Random(1)), []
    controller.do(end_turn())
    while len(times) < 40 and (who := controller.fight.encounter.active) is not None:
        times.append(milliseconds(lambda: tactics.ranked(controller.fight, who)))
        controller.do(tactics.play_turn(who))
    return median(times)


def tactics() -> Iterator[Figure]:
    rates = []
    for name, mirror in MIRRORS.items():
        half = mirror.runs // 2
        rates.append(
            (west_wins(mirror, "cunning", "simple", half) + 100 - west_wins(mirror, "simple", "cunning", half)) / 2
        )
        yield Figure(f"SciFi20, cunning beats simple: {name}", rates[-1], "%", at_least=60)
    yield Figure("SciFi20, cunning beats simple: overall", sum(rates) / len(rates), "%", at_least=75)
    for level in ("simple", "cunning"):
        even = [west_wins(mirror, level, level, mirror.runs // 4) for mirror in MIRRORS.values()]
        yield Figure(
            f"SciFi20, {level} against {level}: points from even", abs(sum(even) / len(even) - 50), "%", at_most=6
        )
    yield Figure(
        "SciFi20, ranking a turn among 20 fighters", choice_time(MIRRORS["a mixed party"].sheets), "ms", at_most=8
    )
