"""What an input has changed, so that each view redoes only its own part."""

from collections.abc import Sequence
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

from tracker.engine.controller import Controller
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.log import Entry
from tracker.engine.questions import Question
from tracker.engine.system import RuleSystem

_SHARED = attrgetter("scene", "switches", "clock", "round")


class State(NamedTuple):
    """As much of a fight as it takes to tell later what has changed."""

    encounter: AnyEncounter
    log_end: tuple[int, list[Entry]]
    question: Question | None

    @classmethod
    def of(cls, controller: Controller) -> "State":
        return cls(controller.encounter, (len(controller.log), controller.log[-1:]), controller.question)


class LogReader:
    """Tells which entries of a log are new."""

    def __init__(self, log: Sequence[Entry]) -> None:
        self._end = len(log), list(log[-1:])

    def read(self, log: Sequence[Entry]) -> Sequence[Entry] | None:
        """Those since the last reading; None if some have been taken back."""
        (length, last), self._end = self._end, (len(log), list(log[-1:]))
        return log[length:] if list(log[max(0, length - 1) : length]) == last else None


class Change(NamedTuple):
    """When another fight has been opened, everything in it has changed."""

    combatants: frozenset[Id]
    """Those whose row, token or sheet may differ, whether through a change to themselves or to what they depend on."""
    images: frozenset[str]
    """The keys of new pictures."""
    encounter: bool = True
    """Anything at all but the log and the question."""
    order: bool = True
    """Who is listed where, or whose turn it is."""
    board: bool = True
    scene: bool = True
    switches: bool = True
    log: bool = True
    question: bool = True
    replaced: bool = True

    @classmethod
    def everything(cls, encounter: AnyEncounter) -> "Change":
        return cls(frozenset(range(len(encounter.combatants))), frozenset(encounter.images))

    @classmethod
    def between(cls, system: RuleSystem, before: State, after: State) -> "Change":
        old, new = before.encounter, after.encounter
        return cls(
            combatants=frozenset() if old is new else _affected(system, old, new),
            images=frozenset(new.images.keys() - old.images.keys()),
            encounter=old is not new,
            order=(old.order, old.active) != (new.order, new.active),
            board=old.board is not new.board,
            scene=old.scene != new.scene,
            switches=old.switches != new.switches,
            log=before.log_end != after.log_end,
            question=before.question is not after.question,
            replaced=False,
        )


def _affected(system: RuleSystem, old: AnyEncounter, new: AnyEncounter) -> frozenset[Id]:
    """What a row may depend on is set out at `Game.row`."""
    if old.board is not new.board or _SHARED(old) != _SHARED(new):
        return frozenset(range(max(len(old.combatants), len(new.combatants))))
    edited = [each for pair in zip_longest(old.combatants, new.combatants) if pair[0] is not pair[1] for each in pair]
    hexes = {each.place.hex for each in edited if each and each.place}
    beside = [each for each in new.combatants if each.place and each.place.hex in hexes]
    turn = [state[state.active] for state in (old, new) if state.active is not None and old.active != new.active]
    return frozenset(each.id for each in (*edited, *beside, *turn) if each).union(
        system.linked(old), system.linked(new)
    )
