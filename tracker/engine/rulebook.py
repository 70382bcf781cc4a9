"""The one explicit table of a rule system: its commands, switches, effects and hooks."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache, partial
from types import ModuleType
from typing import Any, TypeVar

from msgspec import Struct

from tracker.engine.hooks import NO_OWNERS, ByContext, Hook, HookTable, Owners, StageHooks, Suspension, Switch, at_hand
from tracker.engine.rule_modules import RuleModules, topic_of
from tracker.engine.rule_modules import rules_of as rules_of

T = TypeVar("T")
_UNHOOKED = StageHooks((), {})


class Preset(Struct, frozen=True):
    name: str
    switches: frozenset[str]


def hooks_in(module: ModuleType, *stages: object) -> tuple[Hook, ...]:
    """A module's hooks: those of these stages, or all."""
    return tuple(each for each in rules_of(module) if isinstance(each, Hook) and (not stages or each.stage in stages))


def _of_kind(kind: type[T], entries: Iterable[Any]) -> tuple[T, ...]:
    entries = tuple(entries)
    classes = {each for each in set(map(type, entries)) if issubclass(each, kind)}
    return tuple([entry for entry in entries if type(entry) in classes])


class Rulebook:
    """Its modules are imported as their index says, until it is asked something that the index does not cover.

    Either way it gives the same answers, so nothing that was worked out before it became whole has to be forgotten.
    """

    def __init__(self, entries: Iterable[object], modules: RuleModules | None = None) -> None:
        self._entries = tuple(entries)
        self.modules = modules or RuleModules("", {})
        self.is_whole = False
        self.bit_of: dict[object, int] = {}
        self._by_kind: dict[type, tuple[Any, ...]] = {}
        self.under = lru_cache(maxsize=64)(self._under)
        self.table = lru_cache(maxsize=128)(self._table)
        self.bits = lru_cache(maxsize=4096)(self._bits)
        self.stages_of = lru_cache(maxsize=1024)(self._stages_of)
        self._switched_on = lru_cache(maxsize=256)(self._rows_under)
        if not self.modules.index.topics:
            self.make_whole()

    def make_whole(self) -> None:
        if not self.is_whole:
            self._entries, self.is_whole = (*self._entries, *self.modules), True
            self._give_bits(NO_OWNERS.union(*(any_of for hook in self.all(Hook) for any_of in hook.owners)))

    def _about(self, topic: str, at_hand: Iterable[object] | None = None) -> Iterable[object]:
        """All the entries on a topic, in order, among others."""
        if topic not in self.modules.index.topics:
            self.make_whole()
        return self._entries if self.is_whole else (*self._entries, *self.modules.about(topic, at_hand))

    def all(self, kind: type[T]) -> tuple[T, ...]:
        """The table's entries of one kind, in order."""
        if kind not in self._by_kind:
            self._by_kind[kind] = _of_kind(kind, self._about(kind.__name__))
        return self._by_kind[kind]

    def switched_on(self, kind: type[T], switches: frozenset[str]) -> tuple[T, ...]:
        """Of a kind of row that has a `switch`, those with none or with one of these."""
        return self._switched_on(kind, switches)  # type: ignore[arg-type]

    def _rows_under(self, kind: type[Any], switches: frozenset[str]) -> tuple[Any, ...]:
        rows = _of_kind(kind, self._about(kind.__name__, switches))
        return tuple(row for row in rows if not row.switch or row.switch in switches)

    def imported(self, kind: type[T]) -> tuple[T, ...]:
        """Those that can be had without importing anything."""
        return self.all(kind) if self.is_whole else _of_kind(kind, (*self._entries, *self.modules.imported()))

    @cached_property
    def switches(self) -> dict[str, Switch]:
        return {switch.id: switch for switch in self.all(Switch)}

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

    def _give_bits(self, owners: Owners) -> None:
        for owner in owners:
            self.bit_of.setdefault(owner, 1 << len(self.bit_of))

    def _bits(self, owners: Owners) -> int:
        """A bit for each of these that may have hooks, so that those of a whole fight are quickly put together."""
        if not self.is_whole:
            self._give_bits(owners)
        return sum(self.bit_of.get(owner, 0) for owner in owners)

    def bit(self, owner: object) -> int:
        return self.bit_of.get(owner, 0) if self.is_whole else self.bits(frozenset((owner,)))

    def _table(self, switches: frozenset[str], bits: int) -> HookTable:
        return HookTable(self.under(switches) if self.is_whole else {}, bits, partial(self._stage, switches))

    def _stages_of(self, switches: frozenset[str], bits: int) -> list[object]:
        """Those with a hook of any of these owners."""
        return [stage for stage, hooks in self.under(switches).items() if hooks.bits & bits]

    def _stage(self, switches: frozenset[str], bits: int, stage: object) -> ByContext:
        """For a stage that has no hooks, or a table that was made before the rulebook was whole."""
        if self.is_whole or topic_of(stage) not in self.modules.index.topics:
            hooks = self.under(switches).get(stage, _UNHOOKED)
            return hooks[bits & hooks.bits]
        in_fight = frozenset(owner for owner, bit in self.bit_of.items() if bit & bits)
        return ByContext(partial(self._by_the_index, switches, stage, in_fight))

    def _by_the_index(
        self, switches: frozenset[str], stage: object, in_fight: Owners, in_context: Owners
    ) -> tuple[Hook, ...]:
        """They have no rank, which only a stage that runs procedures reads."""
        owners = in_fight | in_context
        found = (each for each in self._about(topic_of(stage), owners | switches) if type(each) is Hook)
        hooks = [hook for hook in found if hook.stage is stage and self.is_in_force(hook, switches)]
        return at_hand(sorted(hooks, key=lambda hook: hook.phase), owners)

    def suspending(self, entry: object, switches: frozenset[str]) -> Switch | None:
        """The one among these switches that takes a hook or a command out of play."""
        for row in self.switched_on(Suspension, switches) if switches else ():
            if entry in row.entries:
                return self.switches[row.switch]
        return None

    def clash(self, switches: frozenset[str]) -> str:
        """Why these switches cannot all be on, or nothing if they can."""
        for switch in self.switches.values():
            for other, reason in switch.clashes if switch.id in switches else ():
                if other in switches:
                    return f"“{switch.label}” and “{self.switches[other].label}” cannot both be on: {reason}"
        return ""
