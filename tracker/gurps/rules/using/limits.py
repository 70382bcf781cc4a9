"""What a use costs: FP, a use of the day, a recharge, or one of an item (B111-115)."""

from collections.abc import Iterator

from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.questions import Refusal
from tracker.engine.views import Badge
from tracker.gurps.core.arms import weapon_named
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import lose_fp
from tracker.gurps.model.durations import DAY, duration_text
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.scores import max_fp
from tracker.gurps.rules.areas.attacks import use_up
from tracker.gurps.rules.gear.carrying import gear_named, use_one
from tracker.gurps.rules.using.usables import Usable, Usage


class Spent(Effect, frozen=True, tag="use spent"):
    """Some of a day's uses, until they come back."""

    ability: str
    times: int = 1


class Resting(Effect, frozen=True, tag="ability recharging"):
    ability: str

    def badge(self, encounter: AnyEncounter) -> Badge:
        left = duration_text(self.until.count - encounter.clock) if self.until else ""
        return Badge(f"{self.ability} in {left}", tip="Recharging (B115)")


class Tried(Effect, frozen=True, tag="ability tried"):
    """How often an ability has been used on someone lately."""

    ability: str
    other: Id
    times: int = 1


def times_tried(fight: Fight, who: Id, ability: str, other: Id) -> int:
    return sum(each.times for each in fight[who].status.all(Tried) if (each.ability, each.other) == (ability, other))


def note_try(fight: Fight, who: Id, ability: str, other: Id, seconds: int = DAY) -> None:
    times = times_tried(fight, who, ability, other)
    for each in fight[who].status.all(Tried):
        if (each.ability, each.other) == (ability, other):
            fight.end_effect(who, each)
    fight.add_effect(who, Tried(ability, other, times + 1, until=fight.for_seconds(seconds)))


def _spent(fight: Fight, who: Id, usable: Usable) -> Spent | None:
    return next((each for each in fight[who].status.all(Spent) if each.ability == usable.name), None)


def uses_left(fight: Fight, who: Id, usable: Usable) -> int | None:
    """None where they are not counted."""
    action, spent = usable.action, _spent(fight, who, usable)
    if usable.is_item and (gear := gear_named(fight[who], usable.name)):
        return gear.uses + gear.max_uses * (gear.quantity - 1) if gear.max_uses else gear.quantity
    most = action.uses * (max(1, usable.source.level) if action.uses_per_level else 1)
    return max(0, most - (spent.times if spent else 0)) if most else None


def limit_refusals(fight: Fight, usage: Usage) -> Iterator[Refusal]:
    who, usable = usage.who, usage.usable
    if uses_left(fight, who, usable) == 0:
        yield Refusal(f"{fight[who].name} has no use of {usable.name} left.", "B112")
    for resting in fight[who].status.all(Resting):
        if resting.ability == usable.name and resting.until:
            left = duration_text(resting.until.count - fight.encounter.clock)
            yield Refusal(f"{usable.name} is recharging for {left} more.", "B115")


async def pay_for(fight: Fight, who: Id, usable: Usable) -> None:
    action = usable.action
    if usable.is_item and gear_named(fight[who], usable.name):
        use_one(fight, who, usable.name)
    elif usable.is_item and (weapon := weapon_named(fight[who], usable.name)):
        use_up(fight, who, weapon)
    if action.uses:
        before = _spent(fight, who, usable) or Spent(usable.name, 0, until=fight.for_seconds(DAY))
        fight.replace_effect(who, before, before.__replace__(times=before.times + 1))
        fight.log_gm(f"{usable.name}: {uses_left(fight, who, usable)} left today.", "B112")
    if action.recharge:
        fight.add_effect(who, Resting(usable.name, until=fight.for_seconds(action.recharge + 1)))
    if action.fp and max_fp(fight[who].sheet):
        await lose_fp(fight, who, action.fp, usable.name, "B111")
