"""Rolls to master an urge or a fear, and what a failure holds a fighter to (B120-121)."""

from collections.abc import Iterator
from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Option, Refusal
from tracker.engine.views import Offer
from tracker.gurps.catalogue.bestowing import bestow, withdraw
from tracker.gurps.catalogue.named_effects import pinned
from tracker.gurps.core.attack.plan import ATTACK_REFUSALS, Attack
from tracker.gurps.core.capabilities import can_act
from tracker.gurps.core.conditions import foes_of, has, is_out
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.fight import JOINED, Fight
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.rolls.success import (
    CHECK_MODIFIERS,
    Check,
    best_target,
    margin_of,
    success_roll,
    table_roll,
    target_for,
)
from tracker.gurps.core.switches import NO_CHECKS
from tracker.gurps.core.turn.maneuvers import MANEUVER_REFUSALS, Declared, is_on_turn
from tracker.gurps.core.turn.sequence import FIGHT_BEGAN, TURN_BEGAN
from tracker.gurps.model.catalogue import Source, effect_sources
from tracker.gurps.model.features import SelfControl
from tracker.gurps.model.status import traits_of
from tracker.gurps.rules.checks.fright_table import suffer_fright
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.recovery.aftermath import FIGHT_ENDED

_USUAL_NUMBER = 12
_CAUTIOUS = ("wait", "evaluate", "all-out defense")
_CLOSING_IN = ("move", "change posture", "ready")


def _number(fight: Fight, who: Id, source: Source | None) -> int:
    stated = (each.self_control for each in traits_of(fight[who]) if each.self_control and source in each.sources())
    return next(stated, _USUAL_NUMBER)


def _severity(number: int) -> int:
    """From 1, for a number of 15, to 4 for one of 6."""
    return max(1, min(4, 6 - number // 3))


def self_control_target(fight: Fight, who: Id, source: Source | None, *modifiers: Modifier) -> Tally:
    number = Modifier("Self-control", _number(fight, who, source), "B120")
    return target_for(fight, Check(who, "self-control", reactive=True), number, modifiers)


async def _missed_by(fight: Fight, who: Id, urge: SelfControl, source: Source) -> int | None:
    """0 for a success, and None if the roll is skipped."""
    name, page = source.row.name, source.row.page
    title, modifier = f"{name}: {fight[who].name} tries to {urge.to}", Modifier(name, urge.bonus, page)
    if urge.against == "chance":
        total = await table_roll(fight, who, "self-control", f"{title}, and fails on 6 or less", page)
        if total is not None:
            fight.log_gm(f"{fight[who].name}, {name}: {total}, where 6 or less fails.", page)
        return None if total is None else max(0, 7 - total)

    def target() -> Tally:
        if urge.against == "HT":
            return best_target(fight, who, "self-control", ["HT"], [modifier])
        return self_control_target(fight, who, source, modifier)

    roll = await success_roll(fight, who, "self-control", target, title, page)
    if roll is None or roll.succeeded:
        return None if roll is None else 0
    return -await margin_of(fight, roll) if urge.fright else 1


async def _resist(fight: Fight, who: Id, urge: SelfControl, source: Source) -> None:
    missed_by, page = await _missed_by(fight, who, urge, source), source.row.page
    if missed_by is None:
        return
    if not missed_by:
        fight.log_gm(f"{fight[who].name} masters {source.row.name}.", page, "good")
        if urge.effect and not urge.dice:
            await withdraw(fight, who, urge.effect)
        if urge.unnerves:
            (unnerved,) = effect_sources(urge.unnerves, _severity(_number(fight, who, source)))
            await bestow(fight, who, unnerved, who)
        return
    fight.log_public(fight[who], f" {urge.failure}.", page=page, tone="warning")
    if urge.fright:
        await suffer_fright(fight, who, missed_by, 0)
    if urge.effect:
        (effect,), until = effect_sources(urge.effect), None
        if urge.dice:
            title = f"{urge.effect}: for how many {'minutes' if urge.seconds == 60 else 'seconds'}?"
            length = await table_roll(fight, who, "duration", title, page, Dice(urge.dice))
            until = fight.for_seconds((length or urge.dice) * urge.seconds)
        elif effect.row.lasts == 1:
            until = fight.through_next_turn(who, int(not is_on_turn(fight, who) or fight.turn(who).acted))
        await bestow(fight, who, effect, who, until)


def _urges(fight: Fight, who: Id) -> dict[str, tuple[SelfControl, Source]]:
    """By name. Phobias are told apart by their brackets."""
    found = fight.features(who).all(SelfControl)
    return {
        f"{source.row.name} ({source.details[0]})" if urge.unnerves and source.details else source.row.name: (
            urge,
            source,
        )
        for urge, source in found
    }


def _urge_options(fight: Fight, before: Arguments) -> list[Option]:
    return [Option(name, name) for name in _urges(fight, before["who"])] if "who" in before else []


@command(
    "Self-control roll", "self-control for {who} against {trait}", menu="Combatant/Roll", offered=while_anyone(_urges)
)
async def resist_urge(fight: Fight, who: Who, trait: Annotated[str, one_of(_urge_options)]) -> None:
    """Roll to master a trait such as Cowardice or a phobia, and apply what comes of it."""
    if trait not in _urges(fight, who):
        raise BadInput(f"{fight[who].name} has no {trait} to master.")
    fight.set_turn_flag(who, "tried self-control")
    await _resist(fight, who, *_urges(fight, who)[trait])


async def _roll_those_due(fight: Fight, who: Id, when: str) -> None:
    for urge, source in fight.features(who).all(SelfControl):
        if urge.by_itself and urge.when == when and not is_out(fight, who):
            await _resist(fight, who, urge, source)


@JOINED.hook(SelfControl, unless=NO_CHECKS.id)
async def _on_joining(fight: Fight, who: Id) -> None:
    if fight.encounter.round:
        await _roll_those_due(fight, who, "fight begins")


@FIGHT_BEGAN.hook(SelfControl, unless=NO_CHECKS.id)
async def _as_the_fight_begins(fight: Fight, _: None) -> None:
    for who in fight.encounter.order:
        await _roll_those_due(fight, who, "fight begins")


@TURN_BEGAN.hook(SelfControl, phase=Phase.LATE, unless=NO_CHECKS.id)
async def _each_turn(fight: Fight, who: Id) -> None:
    if fight.features(who).all(SelfControl) and can_act(fight, who) and foes_of(fight, who):
        await _roll_those_due(fight, who, "each turn")


@FIGHT_ENDED.hook(SelfControl)
async def _after_the_fight(fight: Fight, _: None) -> None:
    """What a failure brought on with no time of its own is over."""
    for who in fight.encounter.order:
        for urge, _source in fight.features(who).all(SelfControl):
            if urge.effect and not urge.dice:
                await withdraw(fight, who, urge.effect)
        if not fight.is_on(NO_CHECKS.id):
            await _roll_those_due(fight, who, "fight ends")


def _has_come_up(fight: Fight, who: Id, urge: SelfControl) -> bool:
    status = fight[who].status
    if urge.effect and (pinned_on := pinned(fight, who, urge.effect)):
        return pinned_on.until is None
    match urge.when:
        case "first turn":
            return not status.last_turn.number
        case "hurt":
            return bool(status.last_turn.hurt or status.turn.hurt)
        case "foe is down":
            foes = (each.id for each in fight.encounter.present() if each.side != fight[who].side)
            return any(is_out(fight, foe) and not has(fight, foe, "dead") for foe in foes)
        case "holding back":
            return (status.turn.maneuver or status.last_turn.maneuver) in _CAUTIOUS
    return urge.when == "each turn"


def _offer(who: Id, name: str, urge: SelfControl, source: Source) -> Offer:
    return Offer(f"Resist {name}", resist_urge(who, name), f"A roll to {urge.to} ({source.row.page})")


@TURN_OFFERS.hook(SelfControl)
def _on_the_bar(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    if "tried self-control" in fight.turn(who).marks or fight.turn(who).acted or not can_act(fight, who):
        return bar
    urges = _urges(fight, who).items()
    due = [
        _offer(who, name, *pair) for name, pair in urges if not pair[0].by_itself and _has_come_up(fight, who, pair[0])
    ]
    return [*bar, Offer("Self-control", more=tuple(due))] if len(due) > 1 else [*bar, *due]


@OFFERS.hook(SelfControl)
def _in_the_menu(fight: Fight, who: Id) -> list[Offer]:
    return [_offer(who, name, *pair) for name, pair in _urges(fight, who).items()]


@MANEUVER_REFUSALS.hook(("must attack", "dithers"))
def _held_to_it(fight: Fight, declared: Declared) -> Iterator[Refusal]:
    who, maneuver = declared
    features, name = fight.features(who), fight[who].name
    if source := features.source("dithers"):
        if maneuver.name != "do nothing":
            yield Refusal(f"{source.row.name}: {name} must Do Nothing.", source.row.page)
    elif (source := features.source("must attack")) and maneuver.name not in _CLOSING_IN:
        is_all_out = features.has("all out only")
        if not maneuver.attacks or (is_all_out and maneuver.name not in ("all-out attack", "move and attack")):
            attack = "make an All-Out Attack" if is_all_out else "attack"
            yield Refusal(f"{source.row.name}: {name} must {attack} or close in.", source.row.page)


@ATTACK_REFUSALS.hook("shuns danger", "melee")
def _will_not_close(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    if source := fight.features(attack.who).source("shuns danger"):
        yield Refusal(f"{source.row.name}: {fight[attack.who].name} will not fight hand to hand.", source.row.page)


@CHECK_MODIFIERS.hook("coward", "fright")
def _easily_frightened(fight: Fight, check: Check) -> Iterator[Modifier]:
    if fight.encounter.round and (source := fight.features(check.who).source("coward")):
        yield Modifier(source.row.name, -_severity(_number(fight, check.who, source)), source.row.page)
