"""Named conditions: putting them on, lifting them, and what they bar."""

from tracker.engine.commands import command
from tracker.engine.conditions import CONDITION_BEGAN as CONDITION_BEGAN
from tracker.engine.conditions import CONDITION_LIFTED as CONDITION_LIFTED
from tracker.engine.conditions import ConditionList, ConditionName, clear, lift_condition, put_on
from tracker.engine.conditions import Onset as Onset
from tracker.engine.conditions import lift as lift
from tracker.engine.encounter import Id
from tracker.engine.log_events import About
from tracker.engine.parameters import Count, Many
from tracker.engine.questions import Option
from tracker.engine.stages import Event, Refine
from tracker.gurps.core.arms import drop_everything
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.vitals import is_reeling, is_tired
from tracker.gurps.model.catalogue import condition_row, rows
from tracker.gurps.model.effects import Condition, Effect, Until
from tracker.gurps.model.features import CatalogueRow
from tracker.gurps.model.sheet.own_rows import playable
from tracker.gurps.model.status import Posture
from tracker.gurps.model.wording import describe

LYING: tuple[Posture, ...] = ("prone", "face up")
STUNS = ("stunned", "mentally stunned")
_ENDED_BY_DEATH = ("unconscious", "mortally wounded", "collapsed", "comatose", "in cardiac arrest", "berserk")


IMMUNE: Refine[Onset, bool] = Refine("whether a fighter shrugs off a condition")
FELL: Event[Id] = Event("a fighter falls down")


class DefinedCondition(Effect, frozen=True, tag="defined condition"):
    """On the scene: one of the GM's own."""

    row: CatalogueRow


def _defined(fight: Fight) -> dict[str, CatalogueRow]:
    return {each.row.name: each.row for each in fight.encounter.scene.all(DefinedCondition)}


def condition_rows(fight: Fight) -> dict[str, CatalogueRow]:
    return rows("condition") | {name: playable(row) for name, row in _defined(fight).items()}


def conditions_of(fight: Fight, who: Id) -> list[CatalogueRow]:
    return [effect.row for effect in fight[who].status.effects if type(effect) is Condition]


def condition_names(fight: Fight, who: Id) -> list[str]:
    """With those that follow from HP and FP."""
    derived = {"reeling": is_reeling(fight[who]), "tired": is_tired(fight[who])}
    if has(fight, who, "dead"):
        derived = {}
    return [kind.name for kind in conditions_of(fight, who)] + [name for name, holds in derived.items() if holds]


def has(fight: Fight, who: Id, *names: str) -> bool:
    """Whether the fighter has any of these conditions."""
    for effect in fight[who].status.effects:  # noqa: SIM110 - a generator costs more, and this runs all the time
        if type(effect) is Condition and effect.name in names:
            return True
    return False


def is_out(fight: Fight, who: Id) -> bool:
    return "fighting" in fight.bars[who]


def is_stunned(fight: Fight, who: Id) -> bool:
    return has(fight, who, *STUNS)


def foes_of(fight: Fight, who: Id) -> list[Id]:
    """Those of other sides who are still in the fight."""
    side = fight[who].side
    return [other.id for other in fight.encounter.present() if other.side != side and not is_out(fight, other.id)]


async def fall(fight: Fight, who: Id, page: str = "") -> None:
    if fight[who].status.posture not in LYING:
        fight.update_status(who, lambda status: status.__replace__(posture="prone"))
        fight.log_public(fight[who], " falls down.", page=page, tone="warning", event=About(brief="falls"))
        await FELL(fight, who)


async def afflict(fight: Fight, who: Id, name: str, until: Until | None = None, level: int = 0, page: str = "") -> None:
    """Put a condition on a fighter. If it is there already, it takes the new level and duration."""
    condition = Condition(name, level, _defined(fight).get(name), until=until)
    kind = condition.row
    if has(fight, who, "dead") or IMMUNE(fight, Onset(who, name), False):
        return
    if not put_on(fight, who, condition, page or kind.page, kind.tone):
        return
    if "fighting" in kind.bars:
        clear(fight, who, *STUNS, *(_ENDED_BY_DEATH if name == "dead" else ()))
    if "standing" in kind.bars:
        await fall(fight, who, page or kind.page)
        drop_everything(fight, who, page or kind.page)
    await CONDITION_BEGAN(fight, Onset(who, name))


def condition_options(fight: Fight) -> tuple[Option, ...]:
    return tuple(Option(row.name, row.name.capitalize(), describe(row)) for row in condition_rows(fight).values())


@command("Add a condition", "{who} is|are {condition} [for {seconds} s|second|seconds]", menu="Combatant/Health")
async def add_condition(fight: Fight, who: Many, condition: ConditionName, seconds: Count = 0) -> None:
    """Put a condition on fighters, for some seconds or until it is lifted."""
    for each in who:
        await afflict(fight, each, condition, fight.for_seconds(seconds) if seconds else None)


RULES = (
    Condition,
    DefinedCondition,
    ConditionList(condition_options, lambda fight, name: condition_row(name).page),
    lift_condition,
)
