"""Plays the example with whichever `tracker` is on the path: this release, or the first.

Each line of input gives a level of tactics, a number of fights and a seed. It answers with the fights in a second.
"""

import gc
import sys
from time import process_time

from tracker.files.encounters import open_encounter
from tracker.forecast.trial import play_trial

start = open_encounter("example:bridge").controller
is_loaded = False
for line in sys.stdin:
    level, runs, seed = line.split()
    encounter = start.encounter
    if hasattr(encounter.combatants[0], "tactics"):
        fighters = tuple(each.__replace__(tactics=level) for each in encounter.combatants)
        encounter = encounter.__replace__(combatants=fighters)
    if not is_loaded:  # This release imports its rules at their first use, and the first did so at the start.
        is_loaded = bool(play_trial(start.system, start.system.tactics, encounter, -1, 0))
    began = process_time()
    for number in range(int(runs)):
        gc.disable()  # As a forecast does.
        play_trial(start.system, start.system.tactics, encounter, int(seed), number)
        gc.enable()
    print(int(runs) / (process_time() - began), flush=True)
