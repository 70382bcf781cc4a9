"""Cunning tactics against simple ones, in fights whose two sides are alike, and the time that a choice takes."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from benchmarks.figures import Figure, milliseconds, percentile_95
from benchmarks.window import shown_window, whole_repaint
from benchmarks.winning import share_won
from tracker.engine.answerers import by_default
from tracker.engine.controller import Controller
from tracker.engine.encounter import AnyEncounter
from tracker.engine.lines import run_script
from tracker.gurps.analysis.tactics.scorer import ideas_for
from tracker.gurps.core.fight import Fight
from tracker.systems import system_for

_SWORD = (
    "ST 12; DX 12; HT 11; DR 2 (torso, groin, arms, legs); DR 4 (skull); "
    "Broadsword (14): sw+1 cut, thr+1 cr, Reach 1, ST 10, 3 lb; Shield (13): DB 2"
)
_CLUB = "ST 10; DX 10; HT 10; Club (10): sw+1 cr, Reach 1, ST 10, 3 lb"
_SPEAR = "ST 11; DX 11; HT 11; DR 1 (torso); Spear (13): thr+3 imp, Reach 1-2, ST 9†, 4 lb"
_GUN = (
    "ST 10; DX 12; HT 11; TL 8; Pistol (13): 2d+2 pi, Acc 2, Range 150/1700, RoF 3, Shots 16(3), Bulk -2, Rcl 2, "
    'ST 9, 2 lb, skill "Guns (Pistol)"'
)
_BOW = (
    "ST 11; DX 13; HT 11; DR 1 (torso); Bow (15): thr+2 imp, Acc 3, Range 165/220, Shots 1(2), Bulk -8, ST 11†; "
    "Shortsword (12): sw cut, thr imp, Reach 1, ST 8, 2 lb, sheathed"
)
_MAGE = (
    "ST 9; DX 11; IQ 14; HT 11; FP 14; Traits: Magery 3; Skills: Innate Attack (Projectile)-14; "
    "Staff (11): sw+2 cr, thr+2 cr, Reach 1-2, Parry +2, ST 7†, 4 lb; "
    "Spells: Fireball-15, Sleep-15, Shield-15, Stun-15, Major Healing-15"
)
FIGHTS = {
    "a duel with swords": ([_SWORD], 6),
    "swords": ([_SWORD] * 3, 10),
    "spears": ([_SPEAR] * 3, 10),
    "guns": ([_GUN] * 3, 20),
    "a duel with little skill": ([_CLUB], 6),
    "a duel of mages": ([_MAGE], 8),
    "a party with a caster": ([_SWORD, _SPEAR, _BOW, _MAGE], 12),
}
"""The fighters of one side, and the yards between the sides."""
RUNS = 120
GURPS = system_for("gurps")


def mirrored(sheets: list[str], yards: int, north: str, south: str) -> AnyEncounter:
    lines = [f"map {2 * len(sheets) + 12} by {yards + 13}"]
    for side, level, row, facing in (("North", north, 6, "S"), ("South", south, 6 + yards, "N")):
        for number, sheet in enumerate(sheets):
            name = f"{side}{chr(ord('a') + number)}"
            lines += [f"add {name}: {sheet}", f"{name} joins side {side}", f"tactics for {name} {level}"]
            lines.append(f"place {name} at {6 + 2 * number},{row} facing {facing}")
    controller = Controller(GURPS, GURPS.new_encounter())
    run_script(controller, "\n".join(lines))
    return controller.encounter


def north_wins(encounter: AnyEncounter, runs: int = RUNS) -> float:
    """In percent. A draw counts as half."""
    return share_won("North", GURPS, encounter, runs, seed=0)


def strength() -> Iterator[Figure]:
    wins = {name: north_wins(mirrored(*fight, "cunning", "simple")) for name, fight in FIGHTS.items()}
    for name, won in wins.items():
        yield Figure(f"Cunning beats simple: {name}", won, "%", at_least=60)
    yield Figure("Cunning beats simple: overall", sum(wins.values()) / len(wins), "%", at_least=75)
    for level in ("simple", "cunning"):
        even = [north_wins(mirrored(*fight, level, level), 100) for fight in FIGHTS.values()]
        yield Figure(f"Both sides {level}: the first wins, off 50% by", abs(sum(even) / len(even) - 50), "%", at_most=5)


def speed() -> Iterator[Figure]:
    crowd = mirrored([_SWORD, _SPEAR, _BOW, _MAGE, _SWORD] * 2, 8, "cunning", "cunning")
    with shown_window("example") as window:
        repaint, against = median(whole_repaint(window) for _ in range(15)), "a repaint of the window"
    for name, ask in (("Choosing a turn", _best), ("Ranking six for the card", GURPS.tactics.ranked)):
        times = list(_choices(crowd, ask))
        yield Figure(f"{name}, among 20 fighters", median(times), "ms", repaint, against, at_most=1)
        yield Figure(f"{name}, 95th percentile", percentile_95(times), "ms", repaint, against)


def _best(fight: Fight, who: int) -> object:
    return next(ideas_for(fight, who), None)


def _choices(start: AnyEncounter, ask: Callable[[Fight, int], object]) -> Iterator[float]:
    controller = Controller(GURPS, start, answerer=by_default)
    controller.random.seed(1)
    run_script(controller, "start")
    for _ in range(100):
        fight, who = controller.fight, controller.encounter.active
        yield milliseconds(partial(ask, fight, who))
        controller.do(GURPS.tactics.play_turn(who))
