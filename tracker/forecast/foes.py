"""The kinds of foe in a fight, and the commands that change their numbers."""

from collections.abc import Sequence
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from tracker.board.layout import Place
from tracker.board.paths import flood_hexes
from tracker.engine.answerers import by_default
from tracker.engine.commands import Command
from tracker.engine.controller import Controller
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.names import listing, stem
from tracker.engine.placement import place_token
from tracker.engine.roster import NEUTRAL, duplicate, remove
from tracker.engine.system import RuleSystem
from tracker.forecast.summary import party_of
from tracker.forecast.trial import tactics_for

_FARTHEST = 12
"""Hexes from one of its kind, at which a new foe may stand."""


class Kind(NamedTuple):
    name: str
    members: tuple[Id, ...]


class NoRoom(Exception):
    """The map has no place for a new foe."""


def kinds_of_foe(system: RuleSystem, encounter: AnyEncounter) -> list[Kind]:
    """Of those who still fight the party. Riders, crews and what carries them are left as they are."""
    fight, tactics = system.fight(encounter), tactics_for(system, encounter)
    spared = {NEUTRAL, *(encounter[who].side for who in party_of(encounter))}
    tied = {who for each in encounter.listed() if each.carrier is not None for who in (each.id, each.carrier)}
    kinds: dict[tuple[str, str], list[Id]] = {}
    for each in sorted(encounter.present(), key=lambda each: each.id):
        if each.side not in spared and each.id not in tied and tactics.is_fighting(fight, each.id):
            kinds.setdefault((each.group or stem(each.name), each.side), []).append(each.id)
    return [Kind(name, tuple(members)) for (name, _), members in kinds.items()]


def in_words(kinds: Sequence[Kind], change: Sequence[int]) -> str:
    parts = [
        f"{abs(more)} {kind.name} {'more' if more > 0 else 'fewer'}"
        for kind, more in zip(kinds, change, strict=True)
        if more
    ]
    return listing(parts) if parts else "No change"


def changed(
    system: RuleSystem, encounter: AnyEncounter, kinds: Sequence[Kind], change: Sequence[int]
) -> tuple[tuple[Command, ...], AnyEncounter]:
    """The commands that give so many more or fewer of each kind, and the fight after them. The newest go first."""
    controller, commands, leaving = Controller(system, encounter, answerer=by_default, random=Random(0)), [], []

    def do(command: Command) -> None:
        commands.append(command)
        controller.do(command)

    for kind, more in zip(kinds, change, strict=True):
        leaving += sorted(kind.members, key=lambda who: (who == encounter.active, -who))[: max(0, -more)]
        for model in islice(cycle(kind.members), max(0, more)):
            new = len(controller.encounter.combatants)
            do(duplicate((model,)))
            if beside := encounter[model].place:
                place = _place_for(controller, new, beside)
                do(place_token(new, place.hex))
            for command in system.starting_like(controller.fight, new, model):
                do(command)
    if leaving:
        do(remove(tuple(leaving)))
    return tuple(commands), controller.encounter


def _place_for(controller: Controller, who: Id, beside: Place) -> Place:
    """A short walk from one of its kind, with room for its whole body, and if possible no nearer to the party."""
    system, fight, encounter = controller.system, controller.fight, controller.encounter
    board, party = encounter.board, [place.hex for each in party_of(encounter) if (place := encounter[each].place)]
    assert board is not None
    others = [(each.id, each.place) for each in encounter.listed() if each.id != who and each.presence != "fled"]
    taken = {hex for other, place in others if place for hex in system.footprint(fight, other, place)}
    walks = flood_hexes(board, beside.hex, _FARTHEST).costs
    gap = min(map(beside.hex.distance, party), default=0)
    for hex in sorted(walks, key=lambda hex: walks[hex] + 2.5 * any(hex.distance(each) < gap for each in party)):
        place = Place(hex, beside.facing)
        if all(part in walks and part not in taken for part in system.footprint(fight, who, place)):
            return place
    raise NoRoom
