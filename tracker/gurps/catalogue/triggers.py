"""The features that lead to others, at some moment, after a roll or by a choice; and those that end a row early."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, TypeVar, cast

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Option
from tracker.engine.triggers import on_lifting
from tracker.engine.views import Offer
from tracker.gurps.catalogue.bestowing import BESTOWED, WITHDRAWN, Bestowal, bestow, nature_of, withdraw
from tracker.gurps.catalogue.named_effects import NamedEffect, pinned
from tracker.gurps.core.attack.plan import Strike
from tracker.gurps.core.conditions import afflict, has, is_out
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.exchange.sequence import ATTACK_ENDED
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.wounds import INJURED, Injury, InjuryPhase
from tracker.gurps.core.rolls.prompts import choose_option, roll_against
from tracker.gurps.core.rolls.success import (
    OUTCOME,
    Outcome,
    OutcomePhase,
    best_target,
    margin_of,
    success_roll,
    table_roll,
)
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.core.turn.sequence import TURN_CAME, TURN_ENDED
from tracker.gurps.model.catalogue import effect_sources
from tracker.gurps.model.durations import MINUTE
from tracker.gurps.model.features import AddEffect, Ends, Feature, Inflict, Pick, Trial, When
from tracker.gurps.model.wording import clause

F = TypeVar("F")


def lasting(fight: Fight, who: Id, kind: type[F]) -> list[tuple[F, Bestowal]]:
    """A fighter's features of one kind, each with who bestowed it, if anyone did."""
    found = []
    for feature, source in fight.features(who).all(kind):
        effect = pinned(fight, who, source.row.name) or NamedEffect("")
        found.append((feature, Bestowal(who, effect.caster, source, cast(Feature, feature), effect.margin)))
    return found


async def pass_on(fight: Fight, given: Bestowal, features: Iterable[Feature]) -> None:
    for feature in features:
        await BESTOWED(fight, given._replace(feature=feature))


@BESTOWED.hook(AddEffect)
async def _add_effect(fight: Fight, given: Bestowal) -> None:
    if type(added := given.feature) is AddEffect:
        who = given.by if added.to_caster and given.by is not None else given.subject
        (source,) = effect_sources(added.name, given.source.level)
        seconds = source.row.lasts * (source.level if added.per_level else 1)
        is_brief = fight.encounter.round and seconds < MINUTE
        await bestow(
            fight,
            who,
            source,
            given.by,
            fight.through_next_turn(who, seconds) if is_brief else fight.for_seconds(seconds),
        )


@BESTOWED.hook(Trial)
async def _trial(fight: Fight, given: Bestowal) -> None:
    who, row, trial = given.subject, given.source.row, given.feature
    if type(trial) is not Trial or has(fight, who, "dead") or (trial.only_if and not has(fight, who, *trial.only_if)):
        return
    if trial.roll == "1d":
        total = await table_roll(fight, who, "chance", f"{row.name} on {fight[who].name}", row.page, Dice(1))
        passed = None if total is None else total > 1
    else:
        modifier = Modifier(row.name, trial.bonus + given.margin * trial.plus_margin, row.page)
        target = partial(best_target, fight, who, "resistance", [trial.roll], [modifier], threats=nature_of(row))
        roll = await success_roll(fight, who, "resistance", target, f"{fight[who].name} rolls for {row.name}", row.page)
        passed = roll.succeeded if roll else None
    if passed is not None:
        await pass_on(fight, given, trial.success if passed else trial.failure)


@BESTOWED.hook(Pick)
async def _pick(fight: Fight, given: Bestowal) -> None:
    if type(pick := given.feature) is not Pick:
        return
    row, level, _ = given.source
    words = [clause(each, level).replace("the subject", fight[given.subject].name, 1) for each in pick.options]
    options = [Option(str(number), text[:1].upper() + text[1:]) for number, text in enumerate(words, 1)]
    if key := await choose_option(fight, given.by, "spell effect", f"What does {row.name} do?", row.page, *options):
        await pass_on(fight, given, [pick.options[int(key) - 1]])


@TURN_CAME.hook(When)
async def _on_each_turn(fight: Fight, who: Id) -> None:
    for when, given in lasting(fight, who, When):
        if when.on == "turn" and not has(fight, who, "dead"):
            await pass_on(fight, given, when.then)


@WITHDRAWN.hook((When, Inflict))
async def _at_the_end(fight: Fight, given: Bestowal) -> None:
    match given.feature:
        case When(on="end", then=then, spares_caster=spares) if not (spares and given.by == given.subject):
            await pass_on(fight, given, () if has(fight, given.subject, "dead") else then)
        case Inflict(then=condition) if condition and not is_out(fight, given.subject):
            await afflict(fight, given.subject, condition, page=given.source.row.page)


@ATTACK_ENDED.hook(When, "melee")
async def _on_being_hit(fight: Fight, strike: Strike) -> None:
    attack = strike.attack
    for when, given in lasting(fight, attack.target, When) if strike.hits and attack.is_melee else ():
        if when.on == "melee hit" or (when.on == "touch" and attack.weapon.limb):
            await pass_on(fight, given._replace(subject=attack.who, by=attack.target), when.then)


def _endings(fight: Fight, who: Id, on: str) -> list[tuple[Ends, Bestowal]]:
    return [(ends, given) for ends, given in lasting(fight, who, Ends) if ends.on == on]


async def end_early(fight: Fight, given: Bestowal) -> None:
    row = given.source.row
    fight.log_gm(f"{row.name} ends for {fight[given.subject].name}.", row.page, "plain")
    await withdraw(fight, given.subject, row.name)


@INJURED.hook(Ends, phase=InjuryPhase.DISTRACTION)
async def _ends_on_injury(fight: Fight, injury: Injury) -> None:
    for _, given in _endings(fight, injury.victim, "injury"):
        await end_early(fight, given)


@on_lifting("asleep", Ends)
async def _ends_on_waking(fight: Fight, who: Id) -> None:
    for _, given in _endings(fight, who, "waking"):
        await end_early(fight, given)


@ATTACK_ENDED.hook(Ends)
async def _ends_on_attacking(fight: Fight, strike: Strike) -> None:
    for _, given in _endings(fight, strike.attack.who, "attack"):
        await end_early(fight, given)


@OUTCOME.hook(Ends, "critical", phase=OutcomePhase.CONSEQUENCE)
async def _ends_on_a_triumph(fight: Fight, outcome: Outcome) -> Outcome:
    for _, given in _endings(fight, outcome.who, "critical success") if outcome.succeeded and outcome.critical else ():
        await end_early(fight, given)
    return outcome


@TURN_ENDED.hook(Ends)
async def _ends_on_a_roll(fight: Fight, who: Id) -> None:
    for ends, given in _endings(fight, who, "roll"):
        name, page = given.source.row.name, given.source.row.page
        deed, modifier = f"tries to be free of {name}", Modifier(name, ends.bonus, page)
        roll = await roll_against(fight, who, "recovery", [ends.roll], deed, page, modifier)
        if roll and (await margin_of(fight, roll) > given.margin if ends.contest else roll.succeeded):
            await end_early(fight, given)


def _ended_by_a_ready(fight: Fight, before: Arguments) -> list[Option]:
    endings = _endings(fight, before["who"], "ready") if "who" in before else []
    return [Option(given.source.row.name, given.source.row.name, ends.deed) for ends, given in endings]


@command("Be rid of an effect", "{who} shakes off {effect}", turn_action=True)
async def shake_off(fight: Fight, who: Who, effect: Annotated[str, one_of(_ended_by_a_ready)]) -> None:
    """Take a Ready to end an effect that allows it, as by scratching an Itch."""
    for ends, given in _endings(fight, who, "ready"):
        if given.source.row.name == effect and await take_maneuver(fight, who, "ready"):
            fight.log_public(fight[who], f" stops to {ends.deed}.", page=given.source.row.page)
            await end_early(fight, given)


@OFFERS.hook(Ends)
def ways_to_shake_off(fight: Fight, who: Id) -> Iterator[Offer]:
    for ends, given in _endings(fight, who, "ready"):
        name = given.source.row.name
        yield Offer(ends.deed.capitalize(), shake_off(who, name), f"A Ready that ends {name}")
