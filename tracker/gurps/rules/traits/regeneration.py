"""Regeneration and Regrowth (B80)."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.views import Badge
from tracker.gurps.core.clock import DUE, TIME_PASSED, Span
from tracker.gurps.core.conditions import has
from tracker.gurps.core.display import BADGES
from tracker.gurps.core.fight import CRIPPLED, Fight
from tracker.gurps.core.injury.armor import regrow_dr
from tracker.gurps.core.injury.crippling import restore_part
from tracker.gurps.core.injury.wounds import HEALED, INJURED, Injury, heal, hp_scale
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.features import Bane
from tracker.gurps.model.ids import ProcedureId
from tracker.gurps.rules.recovery.regained_points import count_gain, log_gains, seconds_to_go
from tracker.gurps.rules.traits.banes import is_bane
from tracker.gurps.rules.traits.revival import Reforming

_KINDS: tuple[ProcedureId, ...] = ("regeneration", "stated regeneration")


class Seared(Effect, frozen=True, tag="seared"):
    """The wounds that Regeneration does not heal."""

    wounds: tuple[tuple[int, str], ...] = ()
    """Each one's number, and its type of damage, which the GM may yet correct."""
    mended: int = 0
    """The HP of them that other healing has restored."""


def _lasting(fight: Fight, who: Id) -> int:
    status = fight[who].status
    if (seared := status.one(Seared)) is None:
        return 0
    return max(
        0, sum(each.injury for each in status.wounds if (each.number, each.kind) in seared.wounds) - seared.mended
    )


@INJURED.hook(Bane)
async def _sear(fight: Fight, injury: Injury) -> None:
    who, wound = injury.victim, injury.wound
    if is_bane(fight, injury.blow, "regeneration"):
        seared = fight[who].status.one(Seared) or Seared()
        fight.set_effect(who, seared.__replace__(wounds=(*seared.wounds, (wound.number, wound.kind))))
        fight.log_gm(f"{fight[who].name} does not regenerate these {wound.injury} HP.", "B80", "plain")


@HEALED.hook(Seared)
async def _mend(fight: Fight, who: Id) -> None:
    """Other healing closes the ordinary wounds first."""
    injury, seared = fight[who].status.injury, fight[who].status.one(Seared)
    if seared and not injury:
        fight.end_effect(who, Seared)
    elif seared and (more := _lasting(fight, who) - injury) > 0:
        fight.set_effect(who, seared.__replace__(mended=seared.mended + more))


@BADGES.hook(Seared)
def _badge(fight: Fight, who: Id) -> Iterator[Badge]:
    if lasting := _lasting(fight, who):
        yield Badge(f"{lasting} HP stay", "warning", "Regeneration does not heal these wounds (B80)")


@HEALED.hook("regrowth", CRIPPLED)
async def _regrow(fight: Fight, who: Id) -> None:
    features, status = fight.features(who), fight[who].status
    for each in status.crippled if features.has("regrowth") and features.has(*_KINDS) and not status.injury else ():
        restore_part(fight, who, each.location, "B80")


def _healable(fight: Fight, who: Id) -> int:
    return max(0, fight[who].status.injury - _lasting(fight, who))


def _regenerating(fight: Fight) -> Iterator[tuple[Id, int, int]]:
    """Each fighter, the seconds between gains and the HP of each, at the best rate that they have."""
    for fighter in fight.encounter.listed():
        who, status = fighter.id, fighter.status
        if status.injury and _healable(fight, who) and (not has(fight, who, "dead") or status.one(Reforming)):
            rates = [
                (each.figures[1], each.figures[0] * (hp_scale(fighter.sheet) if kind == "regeneration" else 1))
                for kind in _KINDS
                for each, _ in fight.features(who).each(kind)
            ]
            if rates:
                yield who, *max(rates, key=lambda rate: rate[1] / rate[0])


@DUE.hook(_KINDS)
def _next_gains(fight: Fight, _: None) -> Iterator[int]:
    """One who heals every second is simply whole again at some second."""
    now = fight.encounter.clock
    for who, period, amount in _regenerating(fight):
        yield now - (-_healable(fight, who) // amount) if period == 1 else now + period - now % period


@TIME_PASSED.hook(_KINDS)
async def _regenerate(fight: Fight, span: Span) -> None:
    for who, period, amount in list(_regenerating(fight)):
        if gained := (span.end // period - span.start // period) * amount:
            regrow_dr(fight, who, gained)
            gained = min(gained, _healable(fight, who))
            if span.jump:
                count_gain(fight, who, "HP", gained)
            await heal(fight, who, gained, "B80", logged=not span.jump)
    for who in fight.encounter.order if span.jump else ():
        if not seconds_to_go(fight) or not _healable(fight, who):
            log_gains(fight, who, "HP", "Regeneration", "B80")
