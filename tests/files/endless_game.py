"""Plays, records and saves until it is killed, printing the number of each input as a window would show it."""

import sys
from itertools import count, cycle

from tracker.engine.lines import run_line
from tracker.files.encounters import new_encounter, save_encounter
from tracker.files.recovery import Recovery


def inputs():
    """From the first new scene on, it is an adventure."""
    yield from ("add Orc: HT 12; HP 14", "Orc is a PC")
    for number in count():
        yield from (f"title Bout {number}", "Orc -8 hp", "roll knockdown 14", "back", "roll knockdown 5")
        yield from ("Orc -1 fp", "undo", "Orc +8 hp")
        yield from (f"edit Orc: IQ {8 + number % 5}", f"map {4 + number % 5} by 4", "undo", "redo")
        yield from (f"new scene Room {number}.", f"treasure: {number + 1} silver", f"go to Room {number}.")


def main(path):
    controller, recovery, stamp = new_encounter(), Recovery(), None
    for number, line, saves in zip(count(1), inputs(), cycle((True, False, False))):
        run_line(controller, line)
        recovery.record(controller, stamp)
        if saves:
            stamp = save_encounter(path, controller, stamp)
            if number % 2 == 0:
                recovery.discard()
        print(number, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
