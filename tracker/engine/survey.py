"""Which owners of hooks are in a fight, and so which table of hooks it has."""

from functools import reduce
from itertools import zip_longest
from operator import or_
from typing import Any, Protocol

from tracker.engine.encounter import AnyCombatant, AnyEncounter, Id
from tracker.engine.hooks import ByContext, HookTable, Owners
from tracker.engine.rulebook import Rulebook


class Surveyed(Protocol):
    rulebook: Rulebook
    hooks: "HookTable | Survey"

    @property
    def encounter(self) -> AnyEncounter: ...

    def owners_on(self, combatant: Any) -> Owners: ...

    def owners_around(self) -> Owners: ...


class Survey:
    """After a change that may bring any owner, it stands in for the fight's table until a stage asks for that."""

    def __init__(self, fight: Surveyed, like: "Survey | None" = None) -> None:
        self._fight = fight
        self._seen: list[AnyCombatant] = like._seen.copy() if like else []
        self._brought: list[int] = like._brought.copy() if like else []
        """The owners that each of those brings, as the rulebook's bits."""
        self._setting: tuple[object, object, int] = like._setting if like else (None, None, 0)
        """A scene, a map, and the owners that they bring."""
        self._last: HookTable | None = like._last if like else None
        self._switches: object = like._switches if like else None
        """Those of the last table, if the rulebook was whole by then."""
        self._may_change_it = False
        """No other fight has that table."""
        if like:
            like._may_change_it = False

    def __getitem__(self, stage: object) -> ByContext:
        return self._table()[stage]

    @property
    def in_fight(self) -> int:
        return self._table().in_fight

    def _table(self) -> HookTable:
        fight = self._fight
        now, bits = fight.encounter, fight.rulebook.bits
        known = zip_longest(now.combatants, self._seen, self._brought)
        self._brought = [was if new is old else bits(fight.owners_on(new)) for new, old, was in known if new]
        self._seen = list(now.combatants)
        if self._setting[0] is not now.scene or self._setting[1] is not now.board:
            self._setting = now.scene, now.board, bits(fight.owners_around())
        return self._look_up()

    def _look_up(self) -> HookTable:
        fight, table, bits = self._fight, self._last, reduce(or_, self._brought, self._setting[2])
        switches, rulebook = fight.encounter.switches, fight.rulebook
        if table is None or switches is not self._switches:
            table, self._may_change_it = rulebook.table(switches, bits), False
            self._switches = switches if table.is_whole else None
        elif bits != table.in_fight:
            if not self._may_change_it:
                table, self._may_change_it = table.copy(), True
            table.become(bits, rulebook.stages_of(switches, bits ^ table.in_fight))
        fight.hooks = self._last = table
        return table

    def look_at(self, who: Id) -> None:
        """One combatant has changed."""
        fight = self._fight
        if fight.hooks is not self:
            combatant = self._seen[who] = fight.encounter.combatants[who]
            if (bits := fight.rulebook.bits(fight.owners_on(combatant))) != self._brought[who]:
                self._brought[who] = bits
                self._look_up()

    def swap(self, who: Id, lost: int, gained: int) -> None:
        """The same, where the caller knows which owners went and came."""
        fight = self._fight
        if fight.hooks is not self:
            self._seen[who] = fight.encounter.combatants[who]
            self._brought[who] = self._brought[who] & ~lost | gained
            if reduce(or_, self._brought, self._setting[2]) != fight.hooks.in_fight:
                self._look_up()
