"""True Faith, and turning the undead (B94, P84)."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.questions import Refusal
from tracker.engine.stages import Usual
from tracker.engine.views import Badge
from tracker.gurps.catalogue.subjects import seems_to_be
from tracker.gurps.core.attack.plan import ATTACK_REFUSALS, Attack
from tracker.gurps.core.conditions import foes_of
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.features import Action
from tracker.gurps.rules.maneuvers.concentrate import CONCENTRATION_LOST, Concentration, Lost
from tracker.gurps.rules.positions.footprints import yards
from tracker.gurps.rules.positions.stages import STRIDE, Stride
from tracker.gurps.rules.using.command import ask_whom
from tracker.gurps.rules.using.usables import ATTEMPT, SUBJECTS, WORKS, Usage

FAITH = Action(rule="faith")


class KeptOff(Effect, frozen=True, tag="kept off"):
    holder: Id
    yards: int
    shown = Badge("Kept {yards} yd off", "warning", "By the faith of {holder}, who must go on concentrating (B94)")


@SUBJECTS.hook(FAITH)
async def _the_unholy(fight: Fight, usage: Usage, usual: Usual[Usage, tuple[Id, ...]]) -> tuple[Id, ...]:
    """Where no sheet shows one, the GM says who it is."""
    kind = "the undead" if usage.usable.action.roll else "the unholy"
    found = tuple(foe for foe in foes_of(fight, usage.who) if seems_to_be(fight[foe], kind))
    return found or (await ask_whom(fight, usage),)


@ATTEMPT.hook(FAITH)
async def _assert_it(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    """It holds for as long as the concentration does."""
    if fight.encounter.round:
        fight.set_effect(usage.who, Concentration(usage.usable.name if fight[usage.who].player else ""))
    await usual(usage._replace(subjects=tuple(each for each in usage.subjects if not _kept(fight, each, usage.who))))


def _kept(fight: Fight, who: Id, holder: Id) -> KeptOff | None:
    return next((each for each in fight[who].status.all(KeptOff) if each.holder == holder), None)


@WORKS.hook(FAITH)
async def _keep_off(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    (who,), distance = usage.subjects, max(1, usage.margin)
    fight.add_effect(who, KeptOff(usage.who, distance, until=None if fight.encounter.round else fight.for_seconds(1)))
    fight.log_public(
        fight[who], f" cannot come within {distance} yd of ", fight[usage.who], ".", page=usage.usable.page
    )


@CONCENTRATION_LOST.hook(KeptOff)
async def _lapses(fight: Fight, lost: Lost) -> None:
    for who in fight.encounter.order:
        if kept := _kept(fight, who, lost.who):
            fight.end_effect(who, kept)
            fight.log_gm(f"{fight[who].name} is no longer kept off.", "B94")


@ATTACK_REFUSALS.hook(KeptOff)
def _out_of_reach(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    kept = _kept(fight, attack.who, attack.target) if attack.is_melee else None
    if kept and max(attack.mode.reach, default=0) <= kept.yards:
        yield Refusal(
            f"{fight[attack.who].name} cannot come within {kept.yards} yd of {fight[kept.holder].name}.", "B94"
        )


@STRIDE.hook(KeptOff)
async def _no_closer(fight: Fight, stride: Stride, usual: Usual[Stride, bool]) -> bool:
    board = fight.encounter.board
    for kept in fight[stride.who].status.all(KeptOff):
        if board and (place := fight[kept.holder].place):
            before, after = (yards(board, place.hex.distance(each.hex)) for each in (stride.start, stride.end))
            if after < before and after <= kept.yards:
                fight.log_public(fight[stride.who], " can come no closer to ", fight[kept.holder], ".", page="B94")
                return False
    return await usual(stride)
