"""A fight that is driven by script lines: what `play` runs, and what other programs may import."""

from pathlib import Path
from random import Random
from typing import Any

from tracker.engine.answerers import nobody
from tracker.engine.controller import Controller
from tracker.engine.lines import run_script
from tracker.engine.questions import Choice, roll_in
from tracker.files.encounters import Opened, new_encounter, open_encounter, save_encounter
from tracker.files.snapshot import Snapshot


class ScriptedFight:
    """Make one with `new` or `open`. Nothing is rolled or chosen unasked, and bad input raises `BadInput`."""

    def __init__(self, opened: Opened, seed: int) -> None:
        self._controller, self._notices, self._stamp = opened
        self._controller.random = Random(seed)

    @classmethod
    def new(cls, system: str = "gurps", seed: int = 0) -> "ScriptedFight":
        """An empty encounter. The seed settles ties in the turn order, and the dice of a bare `roll`."""
        return cls(Opened(new_encounter(system, seed), []), seed)

    @classmethod
    def open(cls, source: str | Path, seed: int | None = None) -> "ScriptedFight":
        """An encounter file, or an example such as "example:bridge". A seed replaces the encounter's own."""
        opened = open_encounter(source)
        if seed is not None:
            controller, notices = _reseeded(opened.controller, seed)
            opened = Opened(controller, opened.notices + notices, opened.stamp)
        return cls(opened, opened.controller.encounter.seed)

    def play(self, script: str, name: str = "script") -> None:
        """Run command-bar lines. A refused line stops the script, and those before it stand."""
        run_script(self._controller, script, name)

    def save(self, path: str | Path) -> None:
        """Write an encounter file, with the open question if there is one."""
        self._stamp = save_encounter(path, self._controller, self._stamp)

    @property
    def notices(self) -> list[str]:
        """What the user should be told about the file that was opened."""
        return list(self._notices)

    @property
    def log(self) -> list[str]:
        """The GM's whole log, each line with its page."""
        return [str(entry) for entry in self._controller.log]

    def state(self) -> dict[str, Any]:
        """What `play --json` prints."""
        controller, encounter = self._controller, self._controller.encounter
        return {
            "title": encounter.title,
            "round": encounter.round,
            "active": self._name(encounter.active),
            "combatants": [
                {"name": each.name, "side": each.side, "presence": each.presence}
                | controller.system.report(controller.fight, each.id)
                for each in encounter.listed()
            ],
            "question": self._question(),
        }

    def _question(self) -> dict[str, Any] | None:
        question = self._controller.question
        if question is None:
            return None
        roll = roll_in(question)
        asked = roll or question
        return {
            "who": self._name(asked.who),
            "purpose": asked.purpose,
            "target": roll.target.total if roll and roll.target else None,
            "title": asked.title,
            "options": [option.key for option in question.options] if isinstance(question, Choice) else [],
        }

    def _name(self, who: int | None) -> str | None:
        return None if who is None else self._controller.encounter[who].name


def _reseeded(controller: Controller, seed: int) -> tuple[Controller, list[str]]:
    system, encounter, log, action = Snapshot.of(controller)
    action = action and action.__replace__(before=action.before.__replace__(seed=seed))
    return Snapshot(system, encounter.__replace__(seed=seed), log, action).reopened(nobody)
