"""What one hit does to a fighter, from the real rules of injury."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.chances import distribution, is_countable
from tracker.engine.dice import Dice
from tracker.engine.memo import per_object
from tracker.gurps.analysis.odds.prospects import success_chance
from tracker.gurps.analysis.worth.builds import VICTIM, Build, per_build, sparring
from tracker.gurps.analysis.worth.chances import either
from tracker.gurps.core.arms import side_of
from tracker.gurps.core.injury.harm import Blow, Harm, assess
from tracker.gurps.core.injury.knockdown import knockdown_target
from tracker.gurps.core.injury.wounds import Injury
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.model.status import Fighter, Wound

KNOCKED_DOWN = 0.7
"""The share of a fighter that is lost by being stunned, on the ground and empty-handed."""
_CRIPPLED = {"leg": 0.65, "foot": 0.65, "wing": 0.2, "eye": 0.2, "weapon": 0.75, "arm": 0.2, "hand": 0.12}
_A_POINT_OF_SHOCK = 0.012
_HP_IN_A_TURN = 0.15
"""The share of its HP that a fighter commonly loses in a turn."""
_MOST_ROLLS, _A_DIE = 6, Dice(1)


class State(NamedTuple):
    """What makes the same wound count for more or less."""

    toughness: int
    """The injury that it usually takes to put the fighter out of the fight."""
    is_down: bool = False
    """Stunned, lying or lamed already, so that only injury and a knockout still count."""


@per_object
def toughness(sheet: Sheet, injury: int = 0) -> int:
    """The HP that are left, and some beyond 0 for as long as HT keeps a fighter awake (B419)."""
    full = max_hp(sheet)
    quarters = max(0, round(4 * (full - injury) / max(1, full)))  # Finer steps would only be more to work out.
    awake = success_chance(sheet.ht)
    return max(1, round(full * (max(1, quarters) / 4 + min(1, _HP_IN_A_TURN * awake / (1 - awake)))))


@lru_cache(maxsize=512)
def typical_rolls(dice: Dice) -> tuple[tuple[int, float], ...]:
    """A few totals that stand for all, each with its chance."""
    if not is_countable(dice):
        return (((dice.lowest + dice.highest) // 2, 1),)
    totals, found, below = distribution(dice), dict[int, float](), 0.0
    if len(totals) <= _MOST_ROLLS:
        return totals
    for total, chance in totals:
        if marks := int((below + chance) * _MOST_ROLLS + 0.5) - int(below * _MOST_ROLLS + 0.5):
            found[total] = marks / _MOST_ROLLS
        below += chance
    return tuple(found.items())


class _Result(NamedTuple):
    chance: float
    injury: float
    if_up: float
    """The share that is lost besides the injury."""
    if_down: float


Rider = Callable[[Harm], tuple[float, float]]
"""The further injury and the further share that come with a hit."""


class Wounds:
    """The results of one hit in a sparring match."""

    def __init__(
        self, attacker: Build, victim: Build, dice: Dice, blow: Callable[[int], Blow], rider: Rider | None = None
    ) -> None:
        rival = attacker if victim.rules[1] else victim  # Only a switch asks who dealt a blow once it has landed.
        self._results = [
            _result(*_struck(victim, rival, _bare(victim, blow(rolled))), chance, rider)
            for rolled, chance in typical_rolls(dice)
        ]
        self._shares: dict[State, float] = {}
        self.injury = sum(each.chance * each.injury for each in self._results)

    def share(self, state: State) -> float:
        """Nothing counts beyond the whole fighter."""
        if (known := self._shares.get(state)) is None:
            known = self._shares[state] = sum(
                chance * either(min(1, injury / state.toughness), if_down if state.is_down else if_up)
                for chance, injury, if_up, if_down in self._results
            )
        return known


def _result(harm: Harm, upset: float, faints: float, chance: float, rider: Rider | None) -> _Result:
    more, other = rider(harm) if rider else (0, 0)
    return _Result(chance, harm.injury + more, either(upset, other), either(faints, other / 3))


def _bare(victim: Build, blow: Blow) -> Blow:
    """Without what cannot matter to this victim, so that the blows of other weapons share its result."""
    damage = blow.damage.__replace__(dice=_A_DIE)
    is_name_read = damage.kind in ("burn", "aff") or _may_mind_a_name(victim)
    return blow.__replace__(damage=damage, source=blow.source if is_name_read else "")


@per_build
def _may_mind_a_name(victim: Build) -> bool:
    """As Limited DR and a Vulnerability do."""
    return bool(victim.added or victim.sheet.traits) or any(armor.against for armor in victim.sheet.armor)


@per_build
def _struck(build: Build, rival: Build, blow: Blow) -> tuple[Harm, float, float]:
    """The harm; the share that is lost besides the injury; and the chance of a knockout."""
    fight = sparring(rival, build)
    victim, harm = fight[VICTIM], assess(fight, blow)
    fight.memo.clear()  # A sparring match never changes, and so would keep every one of these blows.
    if not harm.injury or blow.damage.kind == "fat":
        return harm, 0, 0
    full, features = max_hp(victim.sheet), fight.features(VICTIM)
    wound = Wound(0, harm.injury, harm.location.name, blow.damage.kind, major=harm.major)
    roll = knockdown_target(fight, Injury(VICTIM, wound, full, blow, harm))
    falls, faints = (1 - success_chance(roll.total), 1 - success_chance(roll.total + 4)) if roll else (0, 0)
    shock = _A_POINT_OF_SHOCK * min(4, harm.injury // max(1, full // 10)) * min(1, features.times("shock"))
    upset = either(faints + (falls - faints) * KNOCKED_DOWN, _crippling(victim, harm) + shock)
    return harm, upset, faints


def _crippling(victim: Fighter, harm: Harm) -> float:
    if not harm.cripples:
        return 0
    part, sheet = harm.location, victim.sheet
    is_armed = any(weapon.held and not weapon.db for weapon in sheet.weapons)
    is_both = any(weapon.held == "both" for weapon in sheet.weapons)
    wields = part.kind in ("arm", "hand") and is_armed and (is_both or part.side == side_of(victim, "main"))
    return _CRIPPLED.get("weapon" if wields else part.kind, 0) * 2 / max(2, len(sheet.body.of_kind(part.kind)))
