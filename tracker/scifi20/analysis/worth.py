"""What a hit is worth: the share of its victim that it removes, with nothing for overkill."""

from functools import lru_cache
from typing import NamedTuple

from tracker.engine.encounter import Id
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.odds import Spread, damage_spread
from tracker.scifi20.model.blows import Damage, effective_ar
from tracker.scifi20.model.person import Thing
from tracker.scifi20.model.sizes import Scale
from tracker.scifi20.rules.people.scores import lifeblood, stamina

LATER = 0.8
"""What a gain is worth for each turn that it is put off."""
_FINISH = 0.2
"""The part of a foe's worth that comes only with felling it."""


class Body(NamedTuple):
    """What is left to take from a victim."""

    stamina: int | None
    """None for what has only SI."""
    inner: int
    """Lifeblood or SI, which armor guards."""
    ar: int
    scale: Scale


def body_of(fight: Fight, who: Id, damage: Damage) -> Body:
    kind = fight.kind_of(who)
    ar, scale = kind.armor_rating(fight, who, damage), kind.scale(fight, who)
    if fight.is_person(who):
        return Body(max(1, stamina(fight, who)), max(1, lifeblood(fight, who)), ar, scale)
    sheet = fight[who].sheet
    full = sheet.si if isinstance(sheet, Thing) else fight.vessel(who).si
    return Body(None, max(1, full - fight[who].status.si_lost), ar, scale)


@lru_cache(maxsize=2000)
def spread_of(damage: Damage, ar: int) -> Spread:
    """Where the dice are too many to count, their mean stands for them."""
    dice = damage.rolled
    kept = max(1, dice.count - damage.discarded - ar)
    return damage_spread(damage, ar) or {max(0, kept * (dice.sides + 1) // 2 + dice.adds): 1}


def _taken(spread: Spread, pool: int) -> float:
    return sum(chance * (1 if amount >= pool else (1 - _FINISH) * amount / pool) for amount, chance in spread.items())


@lru_cache(maxsize=50_000)
def share_removed(damage: Damage, body: Body) -> float:
    """By one hit. A person is out when either pool is."""
    damage = damage.against(body.scale)
    outer = 0 if body.stamina is None else _taken(spread_of(damage, 0), body.stamina)
    return max(outer, 0 if damage.subdual else _taken(spread_of(damage, effective_ar(damage, body.ar)), body.inner))
