"""A fighter apart from time and place, so that what is worked out about one holds for every turn and every run."""

from collections import deque
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from tracker.engine.encounter import Combatant, Encounter, Id
from tracker.engine.memo import per_object
from tracker.engine.rulebook import Rulebook
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.catalogue import Source, rows
from tracker.gurps.model.effects import Condition, Effect
from tracker.gurps.model.feature_set import FeatureSet
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.status import Scene, Status, Turn

F = TypeVar("F", bound=Callable[..., Any])
Rules = tuple[Rulebook, frozenset[str]]
TELLING = ("blinded", "invisible", "obscured", "berserk")
"""The conditions that are part of a build. A stun and the like come and go too often."""
MOST_KEPT = 40_000
"""Results, which take about 100 MB."""
ATTACKER, VICTIM = 0, 1
"""The ids in a sparring match."""


class Supposed(Effect, frozen=True, tag="supposed"):
    """Stands in for the effects on a fighter who spars. It is never in a real fight."""

    given: tuple[Source, ...]

    def sources(self) -> tuple[Source, ...]:
        return self.given


class Build:
    """A sheet, with the rows that are on it for now. Equal ones are one object, so results are kept on it."""

    def __init__(self, sheet: Sheet, rules: Rules, added: tuple[Source, ...]) -> None:
        self.sheet, self.rules, self.added = sheet, rules, added
        self.memo: dict[object, Any] = {}

    def given(self, source: Source) -> "Build":
        return _build(self.sheet, self.rules, (*self.added, source))

    def as_fighter(self, who: Id, turn: Turn) -> Combatant[Sheet, Status]:
        named = [each for each in self.added if _is_condition(each)]
        others = Supposed(tuple(each for each in self.added if each not in named))
        effects = (*(Condition(each.row.name) for each in named), others)
        return Combatant(who, str(who), self.sheet, Status(effects=effects, turn=turn), side=str(who))


_kept: list[Build] = []
"""Each once for every result that is kept on it."""


def _make_room(build: Build) -> None:
    """Spells and potions make builds without end, so from time to time all is forgotten."""
    if len(_kept) >= MOST_KEPT:
        for each in set(_kept):
            each.memo.clear()
        _kept.clear()
    _kept.append(build)


def per_build(query: F) -> F:
    """For `query(build, *arguments)`, whose result must follow from those alone: a seed has to fix a forecast."""

    @wraps(query)
    def remembered(build: Build, *arguments: object) -> Any:
        try:
            return build.memo[query, arguments]
        except KeyError:
            _make_room(build)
            result = build.memo[query, arguments] = query(build, *arguments)
            return result

    return cast(F, remembered)


@per_object
def _build(sheet: Sheet, rules: Rules, added: tuple[Source, ...]) -> Build:
    return Build(sheet, rules, added)


_sheets_met = deque[Sheet](maxlen=64)


@per_object
def _first_like(sheet: Sheet) -> Sheet:
    """Copies that have been through a file are equal, but no longer one object."""
    if (like := next((each for each in tuple(_sheets_met) if each == sheet), None)) is None:
        _sheets_met.append(sheet)
    return like or sheet


@per_object
def _with_features(sheet: Sheet, rules: Rules, features: FeatureSet) -> Build:
    sheet, added = _first_like(sheet), features.sources[len(sheet.features.sources) :]
    return _build(sheet, rules, tuple(each for each in added if not _is_condition(each) or each.row.name in TELLING))


def _is_condition(source: Source) -> bool:
    return rows("condition").get(source.row.name) is source.row


def build_of(fight: Fight, who: Id) -> Build:
    now = fight.encounter
    return _with_features(now.combatants[who].sheet, (fight.rulebook, now.switches), fight.features(who))


@per_build
def sparring(attacker: Build, victim: Build, option: str = "") -> Fight:
    """The two alone, unhurt and off the map, for the real rules to be asked about. `option` is an All-Out Attack's."""
    rulebook, switches = attacker.rules
    turn = Turn(1, "all-out attack" if option else "attack", option)
    pair = attacker.as_fighter(ATTACKER, turn), victim.as_fighter(VICTIM, Turn())
    now = Encounter(
        "gurps", Scene(), combatants=pair, order=(ATTACKER, VICTIM), active=ATTACKER, round=1, switches=switches
    )
    fight = Fight(now, rulebook)
    fight.is_watched = fight.keeps_log = False
    return fight
