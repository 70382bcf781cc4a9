"""Every creature of the bestiary fights by itself."""

import pytest

from tests.gurps.test_bestiary import BLOCKS
from tests.table import Table
from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.forecast.trial import MOST_ROUNDS, play_trial
from tracker.gurps.statblock.reading import read_statblock

GUARD = "ST 12; DX 12; HT 11; HP 14; DR 2 (torso, arms, legs); Broadsword (13): sw+1 cut, Reach 1; Shield (12): DB 1"
BEST = {
    "arc-drone": "with Arc", "back-alley-alchemist": "Sleep Potion", "belfry-screamer": "lets loose Scream",
    "cinder-dragon": "Fire Breath", "cistern-jelly": "with Surge", "frost-drake": "Rime Breath",
    "gallows-shade": "uses Terror", "hedge-witch": "concentrates on", "hired-rifle": "with Rifle",
    "lantern-toad": "Lantern Gaze", "loft-weaver": "with Silk", "patrol-officer": "with Pistol", "poacher": "with Bow",
    "psi-inquisitor": "uses Mind Control", "sentry-walker": "with Turret", "spore-walker": "Spores",
    "storm-caller": "Lightning", "void-marine": "with Laser Carbine",
}  # fmt: skip
"""What the log must show of those who have more than a blow."""


def duel(name, level):
    table = Table(f"add It\nadd Ann: {GUARD}\nAnn joins side Heroes\ntactics for Ann simple\nmap 16 by 24")
    start = table.play("place Ann at 8,15 facing N").fight.encounter
    it = start[0].__replace__(sheet=read_statblock(BLOCKS[name]).sheet, place=Place(Hex.at(8, 8), 3), tactics=level)
    return table.system, start.__replace__(combatants=(it, start[1]))


@pytest.mark.parametrize("level", ["simple", "cunning"])
@pytest.mark.parametrize("name", sorted(BLOCKS))
def test_it_fights_to_an_end_and_uses_its_best_ability(name, level):
    system, start = duel(name, level)
    trial, controller = play_trial(system, system.tactics, start, 1, 0, keeps_log=True)
    assert trial.rounds < MOST_ROUNDS
    assert trial.damage or trial.winner
    assert BEST.get(name, "It attacks Ann") in "\n".join(entry.text for entry in controller.log)


@pytest.mark.parametrize("name", ["storm-caller", "fencing-master"])
def test_what_the_scorer_remembers_from_other_runs_does_not_change_a_run(name):
    system, used = duel(name, "cunning")
    after_others = [play_trial(system, system.tactics, used, 1, number)[0] for number in range(6)]
    assert after_others == [play_trial(system, system.tactics, duel(name, "cunning")[1], 1, n)[0] for n in range(6)]
