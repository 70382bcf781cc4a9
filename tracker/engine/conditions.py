"""Named conditions, which the rules and the GM both set and lift. Each system says what a condition does."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

from msgspec import Struct

from tracker.engine.commands import command
from tracker.engine.effects import AnyFightWithEffects
from tracker.engine.encounter import Id
from tracker.engine.hooks import NO_OWNERS, Owners, joined
from tracker.engine.log import Tone
from tracker.engine.log_events import ConditionBegan, ConditionEnded
from tracker.engine.parameters import Arguments, Many, one_of
from tracker.engine.questions import Option
from tracker.engine.stages import Event


class ConditionList(Struct, frozen=True):
    """A row of the rulebook: the conditions that a system has."""

    options: Callable[[Any], Sequence[Option]]
    page: Callable[[Any, str], str]


class Onset(NamedTuple):
    who: Id
    name: str

    @property
    def owners(self) -> Owners:
        return joined(NO_OWNERS, self.name)


CONDITION_BEGAN: Event[Onset] = Event("a condition begins")
CONDITION_LIFTED: Event[Onset] = Event("a condition is lifted or runs out")


def clear(fight: AnyFightWithEffects, who: Id, *names: str) -> bool:
    """Take conditions away without a word. False if none of them was there."""
    found = [each for each in fight[who].status.all(fight.condition_type) if each.name in names]
    for each in found:
        fight.end_effect(who, each)
    return bool(found)


def put_on(fight: AnyFightWithEffects, who: Id, condition: Any, page: str, tone: Tone) -> bool:
    """True if it is new, which is logged. One that is there already takes the new level and duration."""
    name, had = condition.name, clear(fight, who, condition.name)
    fight.add_effect(who, condition)
    if not had:
        fight.log_public(fight[who], f" is {name}.", page=page, tone=tone, event=ConditionBegan(who, name))
    return not had


async def lift(fight: AnyFightWithEffects, who: Id, name: str, page: str = "") -> None:
    if clear(fight, who, name):
        page = page or fight.rulebook.all(ConditionList)[0].page(fight, name)
        fight.log_public(fight[who], f" is no longer {name}.", page=page, tone="good", event=ConditionEnded(who, name))
        await CONDITION_LIFTED(fight, Onset(who, name))


def _held(fight: AnyFightWithEffects, before: Arguments) -> list[Option]:
    whose = fight.each(before.get("who", fight.encounter.order))
    names = {each.name for one in whose for each in one.status.all(fight.condition_type)}
    return [option for option in fight.rulebook.all(ConditionList)[0].options(fight) if option.key in names]


_ANY = one_of(lambda fight, before: fight.rulebook.all(ConditionList)[0].options(fight))
ConditionName = Annotated[str, _ANY]
HeldCondition = Annotated[str, _ANY.__replace__(options=_held)]


@command(
    "Lift a condition", "{who} is|are not {condition}", "{who} is|are no longer {condition}", menu="Combatant/Health"
)
async def lift_condition(fight: AnyFightWithEffects, who: Many, condition: HeldCondition) -> None:
    """Take a condition off combatants."""
    for each in who:
        await lift(fight, each, condition)
