"""A fight that is driven by script lines: what `play` runs, and what other programs may import."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from tracker.board.hexes import DIRECTION_NAMES
from tracker.engine.adventure import scene_names
from tracker.engine.answerers import nobody
from tracker.engine.controller import Controller
from tracker.engine.encounter import MAX_COMBATANTS, AnyCombatant
from tracker.engine.errors import BadInput
from tracker.engine.hooks import Hook
from tracker.engine.lines import run_script
from tracker.engine.public import public_log, public_view
from tracker.engine.questions import Choice, roll_in
from tracker.engine.stages import Step
from tracker.files.encounters import Opened, new_encounter, open_encounter, save_encounter
from tracker.files.snapshot import Snapshot
from tracker.systems import DEFAULT_SYSTEM, system_for


class ScriptedFight:
    """Make one with `new` or `open`. Nothing is rolled or chosen unasked, and bad input raises `BadInput`."""

    def __init__(self, opened: Opened, seed: int) -> None:
        self._controller, self._notices, self._stamp = opened
        self._controller.random = Random(seed)

    @classmethod
    def new(cls, system: str = DEFAULT_SYSTEM, seed: int = 0) -> "ScriptedFight":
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

    def add(self, path: str | Path) -> list[str]:
        """Add the characters in an importable file, as one step to undo. The result is their names in the fight."""
        from tracker.files.importers.detect import import_file
        from tracker.files.library import add_command
        from tracker.files.library_format import Record

        controller, imported = self._controller, import_file(path)
        characters, first = imported.characters, len(controller.encounter.combatants)
        if not characters:
            raise BadInput(f"{path} holds no characters.")
        if other := next((each for each in characters if each.system != controller.system.key), None):
            raise BadInput(
                f"{path} cannot be added: {other.name} is for {system_for(other.system).name}, "
                f"and this is a {controller.system.name} fight."
            )
        if first + sum(each.count for each in characters) > MAX_COMBATANTS:
            raise BadInput(f"{path} cannot be added: an encounter holds at most {MAX_COMBATANTS:,} combatants.")
        with controller.history.as_one():
            for each in characters:
                controller.do(add_command(controller.system, Record.of(each), each.sheet, each.count))
        remarks = [*imported.report, *(f"{each.name}: {warning}" for each in characters for warning in each.warnings)]
        self._notices = [*self._notices, *(f"{path}: {remark}" for remark in remarks)]
        return [each.name for each in controller.encounter.combatants[first:]]

    def play(self, script: str, name: str = "script") -> None:
        """Run command-bar lines. A refused line stops the script, and those before it stand."""
        run_script(self._controller, script, name)

    def forecast(self, runs: int | None = None, seed: int = 0, workers: int = 1) -> dict[str, Any]:
        """What `forecast --json` prints. With more than one worker, the program needs the usual `__main__` guard."""
        from tracker.forecast.report import forecast_report
        from tracker.forecast.runs import Forecast

        if runs is not None and runs < 1:
            raise BadInput("A forecast needs at least one run.")
        controller = self._controller
        with Forecast(controller.system, controller.encounter, runs, seed, workers * (workers > 1)) as forecast:
            forecast.wait()
        return forecast_report(forecast)

    def tune(self, goal: str, apply: bool = False, seed: int = 0, workers: int = 1) -> dict[str, Any]:
        """What `forecast --tune GOAL --json` prints. With `apply` the change is made, as one step to undo."""
        from tracker.forecast.difficulty import difficulty_named
        from tracker.forecast.report import tuning_report
        from tracker.forecast.tuning import Tuning

        controller, wanted = self._controller, difficulty_named(goal)
        with Tuning(controller.system, controller.encounter, wanted, seed, workers * (workers > 1)) as tuning:
            proposal = tuning.wait()
        if apply:
            proposal.apply(controller)
        return tuning_report(tuning)

    def trace(self, write: Callable[[str], object]) -> None:
        """From now on, hand `write` a line for each stage as it begins, and an indented one for each hook."""

        def traced(stage: object, hook: Hook | None) -> None:
            write(f"  {hook.name}{' (wraps)' * isinstance(stage, Step)}" if hook else f"stage: {stage}")

        self._controller.fight.trace = traced

    def save(self, path: str | Path) -> None:
        """Write an encounter file, with the open question if there is one."""
        self._stamp = save_encounter(path, self._controller, self._stamp)

    @property
    def notices(self) -> list[str]:
        """What the user should be told about the files that were opened and added."""
        return list(self._notices)

    @property
    def log(self) -> list[str]:
        """The GM's whole log, each line with its page."""
        return [str(entry) for entry in self._controller.log]

    @property
    def players_log(self) -> list[str]:
        """What the players have been told."""
        return [entry.text for entry in public_log(self._controller.fight)]

    def players_view(self) -> dict[str, Any]:
        """All that the players' screen is given, which `play --players --json` prints."""
        controller = self._controller
        view = public_view(controller.system, controller.fight, controller.question, controller.latest_entries)
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(view, order="deterministic"))
        return plain

    def state(self) -> dict[str, Any]:
        """What `play --json` prints."""
        encounter = self._controller.encounter
        return {
            "title": encounter.title,
            "round": encounter.round,
            "active": self._name(encounter.active),
            "combatants": [self._combatant(each) for each in encounter.listed()],
            "question": self._question(),
            "scene": encounter.title if encounter.adventure else None,
            "scenes": scene_names(encounter),
        }

    def _combatant(self, combatant: AnyCombatant) -> dict[str, Any]:
        controller, encounter = self._controller, self._controller.encounter
        place, facings = combatant.place, encounter.board.facings if encounter.board else 0
        names = DIRECTION_NAMES if facings == len(DIRECTION_NAMES) else tuple(map(str, range(facings)))
        return {
            "name": combatant.name,
            "side": combatant.side,
            "presence": combatant.presence,
            "role": "pc" if combatant.player else "npc",
            "at": [place.hex.column, place.hex.row] if place else None,
            "facing": names[place.facing] if place and names else None,
        } | controller.system.report(controller.fight, combatant.id)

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
