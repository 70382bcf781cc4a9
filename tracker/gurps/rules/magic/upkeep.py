"""Spells that lapse are kept up or let go, together on one card (B238)."""

from tracker.engine.encounter import Id
from tracker.engine.fight import Settings
from tracker.engine.hooks import Phase
from tracker.engine.questions import Choice, Field, Option
from tracker.engine.triggers import on_lapse
from tracker.gurps.core.clock import TIME_PASSED, Jump, Span
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.effects import Until
from tracker.gurps.rules.magic.energy import can_pay, pay
from tracker.gurps.rules.magic.kept_spells import ending, prolong, stop
from tracker.gurps.rules.magic.running import Running, all_running
from tracker.gurps.rules.magic.spell_figures import to_keep_up

PAGE = "B238"
_TOGETHER = 10
"""Seconds. While the clock jumps, spells that lapse so soon after one another share a card."""

Lapsing = list[tuple[Id, Running]]


def _due(fight: Fight, second: int) -> Lapsing:
    timed = ((who, each, each.until) for who, each in all_running(fight))
    return [(who, each) for who, each, until in timed if until and until.who is None and until.count <= second]


def _can_keep(fight: Fight, who: Id, running: Running) -> bool:
    return bool(running.figures.upkeep) and not is_out(fight, who) and running in fight[who].status.effects


@TIME_PASSED.hook(Running, phase=Phase.LATE)
async def _before_they_lapse(fight: Fight, span: Span) -> None:
    """Their subjects' effects would run out next, so that this is the last moment at which to prolong them."""
    jump = fight.encounter.scene.one(Jump)
    if any(_can_keep(fight, *pair) for pair in _due(fight, span.end)):
        await _offer_upkeep(fight, _due(fight, min(jump.ends, span.end + _TOGETHER) if jump else span.end))
    while lapsed := _due(fight, span.end):
        await stop(fight, *lapsed[0])


@on_lapse(Running)
async def _after_a_turn(fight: Fight, who: Id, running: Running) -> None:
    fight.add_effect(who, running)
    await _offer_upkeep(fight, [(who, running)])
    for each in fight[who].status.all(Running):
        if (each.until, each.target, each.title) == (running.until, running.target, running.title):
            await stop(fight, who, each)


def _label(fight: Fight, who: Id, running: Running) -> str:
    return f"{fight[who].name}'s {running.figures.spell}{running.where(fight.encounter)}"


def _box_label(fight: Fight, who: Id, running: Running) -> str:
    """The spell and its price come first, since long names are cut short."""
    where = "" if running.target == who else running.where(fight.encounter)
    return f"{running.figures.spell}, {_price(running)}:{where} by {fight[who].name}"


def _price(running: Running) -> str:
    return f"{to_keep_up(running.figures)} {running.figures.source}"


async def _offer_upkeep(fight: Fight, lapsing: Lapsing) -> None:
    """One that is let go loses its upkeep, and runs out at its own time."""
    ticks: Settings = {}

    def card() -> Choice | None:
        open_ = {f"spell {at}": pair for at, pair in enumerate(lapsing, 1) if _can_keep(fight, *pair)}
        if not open_:
            return None
        (who, first), is_one = next(iter(open_.values())), len(open_) == 1
        boxes = (
            Field(key, _box_label(fight, *each), ticks.get(key, True), tip=_label(fight, *each))
            for key, each in open_.items()
        )
        keep = Option("keep", "Keep it up", _price(first)) if is_one else Option("keep", "Keep up those ticked")
        return Choice(
            who=who if all(each == who for each, _ in open_.values()) else None,
            purpose="upkeep",
            title=f"{_label(fight, who, first)} lapses" if is_one else f"{len(open_)} spells lapse",
            page=PAGE,
            fields=() if is_one else tuple(boxes),
            options=(keep, Option("end", "Let it end" if is_one else "Let them all end")),
            default="keep" if _is_worth_keeping(fight, list(open_.values())) else "end",
        )

    is_kept = await fight.choose(card, ticks) == "keep"
    for at, (who, running) in enumerate(lapsing, 1):
        figures, until = running.figures, running.until
        if not (until and _can_keep(fight, who, running)):
            continue
        if is_kept and ticks.get(f"spell {at}", True):
            by_turn = ending(fight, running.cast_by(who)) if until.who is not None else None
            await prolong(
                fight, who, running, by_turn or Until(max(until.count, fight.encounter.clock) + figures.duration)
            )
            fight.log_gm(f"{_label(fight, who, running)} is kept up.", PAGE)
            await pay(fight, who, to_keep_up(figures), figures.source, f"upkeep of {figures.spell}")
        else:
            fight.replace_effect(who, running, running.__replace__(figures=figures.__replace__(upkeep=0)))


def _is_worth_keeping(fight: Fight, lapsing: Lapsing) -> bool:
    """In a fight, while the casters have the energy. A jet is paid for each second, and so never unasked."""
    costs = {who: sum(to_keep_up(each.figures) for caster, each in lapsing if caster == who) for who, _ in lapsing}
    has_energy = all(can_pay(fight[who], cost) for who, cost in costs.items())
    return bool(fight.encounter.round) and has_energy and any(each.figures.kind != "jet" for _, each in lapsing)
