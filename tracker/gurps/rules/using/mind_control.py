"""The modifiers and limits of Mind Control, Possession and Mind Reading (B68, B75)."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Refusal
from tracker.engine.stages import Usual
from tracker.gurps.catalogue.named_effects import NamedEffect
from tracker.gurps.core.attack.ranged import speed_range_penalty
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.features import Action
from tracker.gurps.rules.positions.footprints import gap
from tracker.gurps.rules.using.limits import note_try, times_tried
from tracker.gurps.rules.using.usables import ATTEMPT, USE_MODIFIERS, USE_REFUSALS, Usage

CONTROL = Action(rule="control")
_RESISTED = "control resisted"


def _is_held_by(fight: Fight, who: Id, holder: Id) -> bool:
    rows = {source.row.name for _, source in fight.features(who).each("obeys")}
    return any(each.name in rows and each.caster == holder for each in fight[who].status.all(NamedEffect))


@USE_REFUSALS.hook(CONTROL)
def _not_twice(fight: Fight, usage: Usage) -> Iterator[Refusal]:
    if times_tried(fight, usage.who, _RESISTED, subject := usage.subjects[0]):
        yield Refusal(f"{fight[subject].name} has resisted {usage.usable.name} within the day.", usage.usable.page)


@USE_MODIFIERS.hook((CONTROL, Action(rule="mind")))
def _modifiers(fight: Fight, usage: Usage) -> Iterator[Modifier]:
    yards, is_short = gap(fight, usage.who, usage.subjects[0]) or 0, usage.usable.says("short-range", "short range")
    if yards > 1:
        yield Modifier("Range", -int(yards) if is_short else -abs(speed_range_penalty(yards)), "B550")
    if usage.usable.action.rule == CONTROL.rule:
        yield Modifier(
            "Others held", -sum(_is_held_by(fight, each, usage.who) for each in fight.encounter.order), "B68"
        )


@ATTEMPT.hook(CONTROL)
async def _remember_a_loss(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    await usual(usage)
    if not _is_held_by(fight, usage.subjects[0], usage.who):
        note_try(fight, usage.who, _RESISTED, usage.subjects[0])
