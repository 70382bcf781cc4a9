"""COMBAT_TRACKER_KILLS sets how many processes are killed."""

import os
import subprocess
import sys
import time
from itertools import islice
from random import Random

import pytest

from tests.files.endless_game import inputs
from tracker.engine.lines import run_line
from tracker.files.encounters import new_encounter, open_encounter
from tracker.files.recovery import abandoned_fights


def standing(controller):
    return controller.encounter, list(controller.log), controller.question and controller.question.purpose


@pytest.mark.parametrize("seed", range(int(os.environ.get("COMBAT_TRACKER_KILLS", "4"))))
def test_a_kill_at_any_moment_loses_at_most_one_input(seed, path, pytestconfig):
    random = Random(seed)
    command = [sys.executable, "-m", "tests.files.endless_game", str(path)]
    with subprocess.Popen(command, cwd=pytestconfig.rootpath, stdout=subprocess.PIPE) as game:
        try:
            printed = [game.stdout.readline() for _ in range(random.randint(2, 50))]
            time.sleep(random.uniform(0, 0.02))
            assert game.poll() is None
        finally:
            game.kill()
        shown = int(b"".join([*printed, game.stdout.read()]).split()[-1])

    model, states = new_encounter(), []
    for line in islice(inputs(), shown + 1):
        run_line(model, line)
        states.append(standing(model))
    saved = open_encounter(path)
    found, notices = abandoned_fights()
    for fight in found:
        fight.leave()
    assert standing(saved.controller) in states[-4:]
    latest = found[0].opened if found else saved
    assert standing(latest.controller) in states[-3:]  # The input before the one shown, that one, or the next.
    assert notices + latest.notices + saved.notices == []
