"""Damage before and after it is rolled, and the arithmetic of discarding dice (Damage)."""

from typing import NamedTuple

from tracker.engine.dice import MAX_DICE, Dice
from tracker.engine.encounter import Id
from tracker.engine.log_events import Wounded
from tracker.engine.modifiers import Modifier
from tracker.scifi20.model.sizes import SCALES, Scale

SCALING = "scaling"
"""The id of the dice that a difference in scale adds or takes."""


class Aim(NamedTuple):
    """An attack, as much of it as its target's AC depends on."""

    attacker: Id | None
    target: Id
    melee: bool = False
    touch: bool = False
    scale: Scale = "person"
    tags: frozenset[str] = frozenset()


class Damage(NamedTuple):
    """What a hit will roll."""

    dice: Dice
    """The weapon's own, with every flat bonus."""
    scale: Scale = "person"
    extra: tuple[Modifier, ...] = ()
    """Dice added; or, if negative, discarded once rolled."""
    multiple: int = 1
    """How many times the weapon's own dice and flat bonus count."""
    critical: bool = False
    ap: int = 0
    subdual: bool = False
    tags: frozenset[str] = frozenset()
    source: str = ""
    """The weapon's name."""

    def against(self, scale: Scale) -> "Damage":
        """Five dice for each step between the weapon's scale and the target's (Scaling Damage)."""
        steps = SCALES.index(self.scale) - SCALES.index(scale)
        return (
            self._replace(extra=(*self.extra, Modifier(f"{scale} target", 5 * steps, "Scaling", SCALING)))
            if steps
            else self
        )

    @property
    def rolled(self) -> Dice:
        """The dice to throw."""
        added = sum(part.value for part in self.extra if part.value > 0)
        count = min(self.dice.count * self.multiple + added, MAX_DICE)
        return Dice(count, self.dice.adds * self.multiple, sides=self.dice.sides)

    @property
    def discarded(self) -> int:
        return -sum(part.value for part in self.extra if part.value < 0)


class Blow(NamedTuple):
    """Rolled damage on its way to one target."""

    attacker: Id | None
    target: Id
    damage: Damage
    """Already scaled to the target."""
    faces: tuple[int, ...]
    halved: bool = False

    def past(self, ar: int = 0) -> int:
        """What is left after range, scale and this much AR. With no AR it is the loss of Stamina."""
        damage = self.damage
        left = max(0, after_discarding(self.faces, damage.discarded + ar) + damage.rolled.adds)
        return left // 2 if self.halved else left

    def effective(self, ar: int) -> int:
        """How much of an AR counts: none against a critical hit, and less against AP."""
        return effective_ar(self.damage, ar)


def effective_ar(damage: Damage, ar: int) -> int:
    return 0 if damage.critical else max(0, ar - damage.ap)


def after_discarding(faces: tuple[int, ...], count: int) -> int:
    """Each point discards the lowest die; the best die stays, and the points left over come off it."""
    dropped = min(count, max(len(faces) - 1, 0))
    return sum(sorted(faces)[dropped:]) - (count - dropped)


def wounded(who: Id, injury: int, blow: Blow | None, cause: str, stamina: int = 0, pool: str = "Lifeblood") -> Wounded:
    """The event for the log. The cause stands in where no weapon is known."""
    by, weapon = (blow.attacker, blow.damage.source) if blow else (None, "")
    return Wounded(who, injury=injury, by=by, source=weapon or cause, stamina=stamina, pool=pool)


def flat_blow(attacker: Id | None, target: Id, amount: int, source: str = "") -> Blow:
    """One figure with no dice to discard, so that AR comes off it as points."""
    return Blow(attacker, target, Damage(Dice(0, amount), source=source), ())
