import pytest

from tests.random_play import SEEDS, play_at_random
from tracker.engine.lines import run_script
from tracker.files.encounters import open_encounter
from tracker.forecast.trial import play_trial, tactics_for


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("setup", ["", "map off", "place Cutter at 16,5\nplace Sable at 17,8\nplace Doc at 16,6"])
def test_random_play_among_people(seed, setup, tmp_path):
    start = open_encounter("example:boarding").controller
    run_script(start, setup)
    play_at_random(start, seed, tmp_path)


@pytest.mark.parametrize("setup", ["", "map off"])
def test_the_tactics_fight_the_example_to_an_end(setup):
    start = open_encounter("example:boarding").controller
    run_script(start, setup)
    tactics = tactics_for(start.system, start.encounter)
    assert all(play_trial(start.system, tactics, start.encounter, 1, number)[0].winner for number in range(3))
