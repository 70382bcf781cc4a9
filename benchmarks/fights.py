"""The fights that are measured."""

from functools import cache
from random import Random

from tracker.board.hexes import ROOT_3, Hex
from tracker.board.layout import Light, Place, Wall
from tracker.engine.answerers import by_dice_mode
from tracker.engine.controller import Controller
from tracker.engine.encounter import AnyEncounter
from tracker.engine.lines import run_script
from tracker.engine.log import Entry
from tracker.files.encounters import open_encounter
from tracker.forecast.trial import play_trial, tactics_for

SIDE, WALLS = 200, 500
SIZES = {"large": (300, 10_000), "10x the combatants": (3000, 10_000), "10x the log": (300, 100_000)}
"""Combatants and log entries."""


def example() -> Controller:
    return open_encounter("example:bridge", by_dice_mode).controller


def fight(size: str) -> Controller:
    """A fresh controller, with the same dice every time."""
    if size == "example":
        controller = example()
    elif size in _ON_OTHER_MAPS:
        controller = Controller(example().system, _ON_OTHER_MAPS[size](), [], by_dice_mode)
    else:
        combatants, entries = SIZES[size]
        told = _log_of_a_fight()
        log = [told[at % len(told)].__replace__() for at in range(entries)]
        controller = Controller(example().system, _crowd(combatants), log, by_dice_mode)
    controller.random.seed(1)
    return controller


@cache
def _log_of_a_fight() -> list[Entry]:
    start = example()
    tactics = tactics_for(start.system, start.encounter)
    return play_trial(start.system, tactics, start.encounter, 0, 0, keeps_log=True)[1].log


@cache
def _crowd(combatants: int) -> AnyEncounter:
    """Copies of the example's fighters, in pairs of foes face to face, all over a map with woods, mud and walls."""
    random, controller = Random(1), example()
    spots = [(random.randrange(SIDE - 6), random.randrange(SIDE - 6)) for _ in range(WALLS + 100)]
    paint = [f"paint {random.choice(['mud', 'trees'])} at {x},{y} to {x + 5},{y + 5}" for x, y in spots[WALLS:]]
    run_script(controller, "\n".join([f"map {SIDE} by {SIDE}", "paint grass at all", *paint]))
    start = controller.encounter
    walls = tuple(Wall(Hex.at(x, y).corners()[0], Hex.at(x + 4, y + 2).corners()[0]) for x, y in spots[:WALLS])
    sides = [[each for each in start.combatants if each.player == player] for player in (True, False)]
    duels = random.sample([(x, y) for x in range(2, SIDE - 2, 3) for y in range(2, SIDE - 3, 4)], combatants // 2)
    crowd = []
    for number, (x, y) in enumerate(duels):
        for row, side in enumerate(sides):
            model, place = side[number % len(side)], Place(Hex.at(x, y + row), 0 if row else 3)
            name = f"{model.name.rstrip(' 12')} {number + 1}"
            crowd.append(model.__replace__(id=len(crowd), name=name, place=place))
    board = start.board.__replace__(walls=walls, fog="off")
    return start.__replace__(combatants=tuple(crowd), order=tuple(range(len(crowd))), active=0, board=board)


def _lit() -> AnyEncounter:
    """The large fight at night, with 50 torches."""
    random, crowd = Random(2), _crowd(SIZES["large"][0])
    lights = tuple(Light(Hex.at(random.randrange(SIDE), random.randrange(SIDE)).centre, 10) for _ in range(50))
    return crowd.__replace__(board=crowd.board.__replace__(darkness=7, lights=lights))


def _among(walls: list[Wall]) -> AnyEncounter:
    """The example's fighters under sight fog, in the middle of the large fight's ground."""
    start, board = example().encounter, _crowd(SIZES["large"][0]).board
    moved = (
        each.__replace__(place=Place(Hex.at(each.place.hex.column + 90, each.place.hex.row + 90)))
        for each in start.combatants
    )
    return start.__replace__(combatants=tuple(moved), board=board.__replace__(walls=tuple(walls), fog="sight"))


def _rooms() -> AnyEncounter:
    """Rooms 7 hexes each way, with a doorway in each side."""
    corners = [((x + 0.5) * ROOT_3 / 2, y + 0.25) for x in range(0, 196, 7) for y in range(0, 196, 7)]
    spans = ((0, 2.5), (4.5, 7))
    across = [Wall((x + a * ROOT_3 / 2, y), (x + b * ROOT_3 / 2, y)) for x, y in corners[:750] for a, b in spans]
    return _among([*across, *(Wall((x, y + a), (x, y + b)) for x, y in corners[:750] for a, b in spans)])


def _ruins() -> AnyEncounter:
    """Short walls strewn at random, which cast many more shadows than rooms do."""
    random = Random(3)
    starts = [(random.uniform(0, SIDE * ROOT_3 / 2), random.uniform(0, SIDE)) for _ in range(3000)]
    return _among([Wall((x, y), (x + random.uniform(-2, 2), y + random.uniform(-2, 2))) for x, y in starts])


_ON_OTHER_MAPS = {"lit": _lit, "rooms": _rooms, "ruins": _ruins}
