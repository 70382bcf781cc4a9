"""A forecast skips cards and keeps plans from run to run. A run with a log does neither, and must come out the same."""

from random import Random

import pytest

from tests.gurps.test_bestiary import BLOCKS
from tests.table import Table
from tracker.files.encounters import open_encounter
from tracker.forecast.trial import play_trial
from tracker.gurps.analysis.tactics import recall
from tracker.gurps.statblock.reading import read_statblock

FOUR = """add A\nadd B\nadd C\nadd D\nA, B join side Heroes\nmap 16 by 16
place A at 6,11 facing N\nplace B at 8,11 facing N\nplace C at 6,5 facing S\nplace D at 9,5 facing S"""
GROUND = ("", "paint brush at 6,8 7,8 8,9", "wall from 5.5,7.25 to 8.5,7.25", "paint rubble at 6,6 7,6 7,8 7,10")


def all_simple(encounter):
    return encounter.__replace__(combatants=tuple(each.__replace__(tactics="simple") for each in encounter.combatants))


def assert_recall_changes_nothing(system, start, runs):
    quick = [play_trial(system, system.tactics, start, 0, number)[0] for number in range(runs)]
    assert quick[-1] == play_trial(system, system.tactics, start, 0, runs - 1, keeps_log=True)[0]


def test_on_the_bridge():
    bridge = open_encounter("example:bridge").controller
    assert_recall_changes_nothing(bridge.system, all_simple(bridge.encounter), runs=12)


@pytest.mark.parametrize("seed", range(8))
def test_among_creatures_of_the_bestiary(seed):
    table, names = Table(f"{FOUR}\n{GROUND[seed % len(GROUND)]}"), Random(seed).sample(sorted(BLOCKS), 4)
    start = table.fight.encounter
    four = tuple(each.__replace__(sheet=read_statblock(BLOCKS[names[each.id]]).sheet) for each in start.combatants)
    assert_recall_changes_nothing(table.system, all_simple(start.__replace__(combatants=four)), runs=6)


def test_a_run_that_is_played_again_needs_no_new_plan(monkeypatch):
    monkeypatch.setattr(recall, "_kept", {})
    bridge = open_encounter("example:bridge").controller
    start = all_simple(bridge.encounter)
    first = play_trial(bridge.system, bridge.system.tactics, start, 0, 0)[0]
    plans = len(recall._kept)
    assert play_trial(bridge.system, bridge.system.tactics, start, 0, 0)[0] == first
    assert len(recall._kept) == plans > 0


def test_it_keeps_no_more_than_its_limit(monkeypatch):
    monkeypatch.setattr(recall, "_kept", {})
    monkeypatch.setattr(recall, "MOST_KEPT", 5)
    bridge = open_encounter("example:bridge").controller
    assert_recall_changes_nothing(bridge.system, all_simple(bridge.encounter), runs=1)
    assert 0 < len(recall._kept) <= 5
