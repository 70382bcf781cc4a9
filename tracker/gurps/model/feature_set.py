"""All the features that one fighter has, and what they come to. Every rule asks here, never for a trait by name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

from tracker.engine.hooks import Owners
from tracker.engine.modifiers import Modifier
from tracker.gurps.model.catalogue import Source, trait_sources
from tracker.gurps.model.features import (
    Amount,
    CatalogueRow,
    Grant,
    Procedure,
    Resistance,
    RollBonus,
    ScoreChange,
    Switch,
)
from tracker.gurps.model.ids import ProcedureId, ScoreId
from tracker.gurps.model.threats import Threats

F = TypeVar("F")
_MOST_DOUBLINGS = 20
TICKED = CatalogueRow("ticked", stacks=True)
"""A source of this row has situations that hold as its details."""


def _identity(source: Source) -> object:
    """A row that is there twice counts at its highest level, unless its brackets tell the two apart."""
    is_named = any(type(each) is Procedure or getattr(each, "named_only", False) for each in source.row.features)
    return source.row, source.details if is_named and len(source.row.features) == 1 else ()


def _as_switched(sources: tuple[Source, ...]) -> Iterator[Source]:
    """A row that is off keeps its features as far as its switch, which is as it now stands."""
    thrown = {each.of: each.on for source in sources for each in source.row.features if type(each) is Switch}
    for source in sources:
        features = source.row.features
        for at, switch in enumerate(features) if thrown else ():
            if type(switch) is Switch and not switch.of:
                is_on = thrown.get(source.row.name, switch.on)
                kept = (*features[:at], switch.__replace__(on=is_on, of=source.row.name), *features[at + 1 :] * is_on)
                source = source._replace(row=source.row.__replace__(features=kept))
        yield source


def _with_grants(sources: Iterable[Source]) -> list[Source]:
    """A trait that is both bought and granted counts once, and one that another replaces not at all."""
    rising = sorted(sources, key=lambda each: each.level)
    found = list({number if each.row.stacks else _identity(each): each for number, each in enumerate(rising)}.values())
    for source in found:
        for feature in source.row.features:
            if type(feature) is Grant:
                granted = trait_sources(feature.trait, source.level)
                found += [each for each in granted if all(each.row != other.row for other in found)]
    replaced = {name for source in found for name in source.row.replaces}
    return [source for source in found if source.row.name not in replaced]


class FeatureSet:
    def __init__(self, sources: tuple[Source, ...]) -> None:
        self.sources = sources
        self._by_kind: dict[object, list[tuple[Any, Source]]] = defaultdict(list)
        """Under each feature's class, and under what it is for: `ScoreChange("shock")`, or a procedure's name."""
        self._bonuses: dict[ScoreId, int] = {}
        owners: list[object] = []
        self.ticked = frozenset(each for source in sources if source.row is TICKED for each in source.details)
        """The situations that the GM has said hold."""
        for source in _with_grants(_as_switched(sources)):
            for feature in source.row.features:
                if isinstance(feature, Amount) and feature.situation:
                    self._by_kind[Amount].append((feature, source))
                    if feature.situation not in self.ticked:
                        continue
                self._by_kind[type(feature)].append((feature, source))
                if type(feature) is RollBonus:
                    owners += map(RollBonus, feature.rolls)
                elif type(feature) is ScoreChange:
                    self._by_kind[ScoreChange, feature.to].append((feature, source))
                    self._bonuses[feature.to] = self.bonus(feature.to) + feature.at(source.level)
                    owners.append(ScoreChange(feature.to))
                elif type(feature) is Procedure:
                    self._by_kind[feature.name].append((feature, source))
        self.owners: Owners = frozenset((*owners, *self._by_kind))

    def all(self, kind: type[F]) -> list[tuple[F, Source]]:
        return self._by_kind.get(kind) or []

    @property
    def situational(self) -> list[tuple[Amount, Source]]:
        """Ticked or not."""
        return self.all(Amount)

    def has(self, *procedures: ProcedureId) -> bool:
        """Whether any of these applies to the fighter."""
        return not self.owners.isdisjoint(procedures)

    def each(self, procedure: ProcedureId) -> list[tuple[Procedure, Source]]:
        """For a procedure that needs its figures, or the name, page, level or brackets of what brings it."""
        return self._by_kind.get(procedure) or []

    def source(self, procedure: ProcedureId) -> Source | None:
        """The one of the highest level."""
        return max((source for _, source in self.each(procedure)), key=lambda source: source.level, default=None)

    def level(self, procedure: ProcedureId) -> int:
        source = self.source(procedure)
        return source.level if source else 0

    def immunity(self, threats: Threats) -> Source | None:
        """What makes the fighter immune to any of these."""
        return next((source for each, source in self.all(Resistance) if each.immune and each.covers(threats)), None)

    def changes(self, score: ScoreId) -> list[tuple[ScoreChange, Source]]:
        return self._by_kind.get((ScoreChange, score)) or []

    def modifiers(self, score: ScoreId) -> Iterator[Modifier]:
        """The bonuses to a score, each with its name and page."""
        for change, source in self.changes(score):
            yield Modifier(source.row.name, change.at(source.level), source.row.page)

    def bonus(self, score: ScoreId) -> int:
        return self._bonuses.get(score, 0)

    def times(self, score: ScoreId) -> float:
        factor = 1.0
        for change, source in self.changes(score):
            factor *= change.times * change.times_per_level ** min(source.level, _MOST_DOUBLINGS)
        return factor

    def score(self, score: ScoreId, usual: int) -> int:
        """A whole figure as the features leave it, rounded toward zero."""
        return int(round((usual + self.bonus(score)) * self.times(score), 6)) if score in self._bonuses else usual


feature_set = lru_cache(maxsize=2048)(FeatureSet)
"""Fighters with the same traits and effects share one."""
