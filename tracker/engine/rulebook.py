"""The one explicit table of a rule system: its commands, switches, effects and hooks."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from importlib import import_module
from types import ModuleType
from typing import Any, TypeVar

from msgspec import Struct

from tracker.engine.hooks import NO_OWNERS, Hook, HookTable, Owners, StageHooks, Suspension, Switch

T = TypeVar("T")


class Preset(Struct, frozen=True):
    name: str
    switches: frozenset[str]


def rules_of(module: ModuleType) -> list[object]:
    """The commands, hooks and effects that a module defines, in order, and then the rows in its `RULES`."""
    found: list[object] = []
    for each in vars(module).values():
        if getattr(each, "__module__", None) == module.__name__:
            if isinstance(each, type):
                found += [each] if issubclass(each, Struct) and each.__struct_config__.tag_field == "effect" else []
                found += vars(each).get("hooks", ())
            else:
                found += [*([each] if hasattr(each, "perform") else ()), *getattr(each, "hooks", ())]
    return [*found, *getattr(module, "RULES", ())]


def rules_in(root: str, modules: dict[str, str]) -> list[object]:
    """Those of some modules, given as each package's names between spaces."""
    names = (f"{root}.{package}.{name}" for package, listed in modules.items() for name in listed.split())
    return [entry for name in names for entry in rules_of(import_module(name))]


def hooks_in(module: ModuleType, *stages: object) -> tuple[Hook, ...]:
    """A module's hooks: those of these stages, or all."""
    return tuple(each for each in rules_of(module) if isinstance(each, Hook) and (not stages or each.stage in stages))


class Rulebook:
    def __init__(self, entries: Iterable[object]) -> None:
        self._entries = tuple(entries)
        self._by_kind: dict[type, tuple[Any, ...]] = {}
        self.under = lru_cache(maxsize=64)(self._under)
        self.table = lru_cache(maxsize=1024)(self._table)
        self.bits = lru_cache(maxsize=4096)(self._bits)
        owners = NO_OWNERS.union(*(any_of for hook in self.all(Hook) for any_of in hook.owners))
        self.bit_of = {owner: 1 << place for place, owner in enumerate(owners)}
        self.switches = {switch.id: switch for switch in self.all(Switch)}

    def all(self, kind: type[T]) -> tuple[T, ...]:
        """The table's entries of one kind, in order."""
        if kind not in self._by_kind:
            classes = {each for each in set(map(type, self._entries)) if issubclass(each, kind)}
            self._by_kind[kind] = tuple([entry for entry in self._entries if type(entry) in classes])
        return self._by_kind[kind]

    def is_in_force(self, hook: Hook, switches: frozenset[str]) -> bool:
        is_wanted = (not hook.switch or hook.switch in switches) and hook.unless not in switches
        return is_wanted and not self.suspending(hook, switches)

    def _under(self, switches: frozenset[str]) -> dict[object, StageHooks]:
        """Each stage's hooks by phase, and within a phase in the table's order."""
        stages = defaultdict(list)
        for rank, hook in enumerate(sorted(self.all(Hook), key=lambda hook: hook.phase)):
            if self.is_in_force(hook, switches):
                stages[hook.stage].append(hook.__replace__(rank=rank))
        return {stage: StageHooks(tuple(hooks), self.bit_of) for stage, hooks in stages.items()}

    def _bits(self, owners: Owners) -> int:
        """A bit for each of these that has hooks, so that those of a whole fight are quickly put together."""
        return sum(self.bit_of.get(owner, 0) for owner in owners)

    def _table(self, switches: frozenset[str], bits: int) -> HookTable:
        return HookTable(self.under(switches), bits)

    def suspending(self, entry: object, switches: frozenset[str]) -> Switch | None:
        """The one among these switches that takes a hook or a command out of play."""
        for row in self.all(Suspension) if switches else ():
            if row.switch in switches and entry in row.entries:
                return self.switches[row.switch]
        return None

    def clash(self, switches: frozenset[str]) -> str:
        """Why these switches cannot all be on, or nothing if they can."""
        for switch in self.switches.values():
            for other, reason in switch.clashes if switch.id in switches else ():
                if other in switches:
                    return f"“{switch.label}” and “{self.switches[other].label}” cannot both be on: {reason}"
        return ""
