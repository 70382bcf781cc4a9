"""Giving a fighter what a row says: a spell that takes effect, a potion that is drunk, a power that is used."""

from typing import NamedTuple

from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.hooks import Owners
from tracker.engine.stages import Event, Step
from tracker.engine.triggers import on_lapse, on_strike_out
from tracker.gurps.catalogue.named_effects import NamedEffect, effect_row, pin, pinned
from tracker.gurps.core.conditions import CONDITION_LIFTED, Onset, afflict, has, lift
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import lose_fp, regain_fp
from tracker.gurps.core.injury.harm import Blow, at_least
from tracker.gurps.core.injury.wounds import heal, hp_scale, suffer
from tracker.gurps.core.rolls.prompts import amount_card
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.effects import Until
from tracker.gurps.model.features import (
    Aura,
    CatalogueRow,
    Cripple,
    Feature,
    Heal,
    Hurt,
    Inflict,
    LeftToGM,
    Lift,
    Once,
    Only,
    Summon,
)
from tracker.gurps.model.sheet.damage import parse_damage
from tracker.gurps.model.spell_rows import SpellRow
from tracker.gurps.model.threats import Threats, widened


class Bestowal(NamedTuple):
    """One feature of a row, as it reaches a subject."""

    subject: Id
    by: Id | None
    source: Source
    feature: Feature
    margin: int = 0
    """Of the roll that bestowed it."""

    @property
    def owners(self) -> Owners:
        return frozenset((type(self.feature),))


BESTOWED: Event[Bestowal] = Event("one feature of a spell, an item or a power reaches its subject")
WITHDRAWN: Event[Bestowal] = Event("one feature of what was bestowed ends")
TAKES_HOLD: Step[Bestowal, bool] = Step("whether one feature of a row lets the row work on a subject")


def nature_of(row: CatalogueRow) -> Threats:
    """The threats that a row is. A spell is also magic."""
    return widened((*row.threats, "magic") if isinstance(row, SpellRow) else row.threats)


async def _it_does(fight: Fight, given: Bestowal) -> bool:
    return True


async def bestow(
    fight: Fight, subject: Id, source: Source, by: Id | None = None, until: Until | None = None, margin: int = 0
) -> None:
    """What happens once happens now. What lasts is pinned on, for the row's own time unless `until` is given."""
    row = source.row
    if immunity := fight.features(subject).immunity(widened(row.threats)):
        fight.log_gm(f"{fight[subject].name} is immune to {row.name}: {immunity.row.name}.", immunity.row.page, "good")
        return
    parts = [Bestowal(subject, by, source, feature, margin) for feature in row.features]
    for given in parts:
        if not await TAKES_HOLD(fight, given, _it_does):
            return
    for given in parts:
        await BESTOWED(fight, given)
    until = until or (fight.for_seconds(row.lasts) if row.lasts else None)
    holds_a_condition = until is not None and has(fight, subject, *_conditions(source))
    is_undone_later = until is not None and any(type(each) in (Aura, Cripple, Summon) for each in row.features)
    if holds_a_condition or is_undone_later or _has_lasting_features(source):
        is_known = by is not None and fight[by].player
        effect = NamedEffect(row.name, known=is_known, level=source.level, caster=by, margin=margin, until=until)
        if (listed := effect_row(row.name)) is None or listed.features != row.features:
            own = CatalogueRow(row.name, row.page, row.features, threats=row.threats, tone=row.tone, lasts=row.lasts)
            effect = effect.__replace__(own=own)
        pin(fight, subject, effect)
        fight.log_gm(f"{fight[subject].name}: {row.name}, {effect.summary}.", row.page, "plain")


async def withdraw(fight: Fight, subject: Id, name: str) -> None:
    """End what was bestowed, with the conditions that it holds on."""
    if effect := pinned(fight, subject, name):
        fight.end_effect(subject, effect)
        await _lift_its_conditions(fight, subject, effect)


def _conditions(source: Source) -> list[str]:
    return [feature.name for feature in source.row.features if type(feature) is Inflict]


def _has_lasting_features(source: Source) -> bool:
    return any(not isinstance(feature, Once | LeftToGM | Only) for feature in source.row.features)


@on_lapse(NamedEffect)
@on_strike_out(NamedEffect)
async def _lift_its_conditions(fight: Fight, who: Id, effect: NamedEffect) -> None:
    others = [each for each in fight[who].status.all(NamedEffect) if each != effect]
    still_held = {name for other in others for source in other.sources() for name in _conditions(source)}
    for name in [name for source in effect.sources() for name in _conditions(source) if name not in still_held]:
        await lift(fight, who, name)
    await _after_its_end(fight, who, effect)


async def _after_its_end(fight: Fight, who: Id, effect: NamedEffect) -> None:
    for source in effect.sources():
        for feature in source.row.features:
            await WITHDRAWN(fight, Bestowal(who, effect.caster, source, feature, effect.margin))


@CONDITION_LIFTED.hook(NamedEffect)
async def _end_with_its_condition(fight: Fight, onset: Onset) -> None:
    """A sleeper who is woken is no longer under the spell."""
    for effect in fight[onset.who].status.all(NamedEffect):
        if any(onset.name in _conditions(each) and not _has_lasting_features(each) for each in effect.sources()):
            fight.end_effect(onset.who, effect)
            await _after_its_end(fight, onset.who, effect)


async def _rolled(fight: Fight, given: Bestowal, dice: Dice, what: str, per_level: bool) -> int | None:
    """None if the roll is skipped."""
    times, row = given.source.level if per_level else 1, given.source.row
    dice = dice.__replace__(count=dice.count * times, adds=dice.adds * times)
    if not dice.count:
        return dice.lowest
    title = f"{row.name}: {dice} {what} to {fight[given.subject].name}"
    answer = await fight.roll(lambda: amount_card(given.by, title, dice, row.page))
    return (answer[1].total or 0) if answer else None


@BESTOWED.hook(Hurt)
async def _hurt(fight: Fight, given: Bestowal) -> None:
    if type(hurt := given.feature) is not Hurt:
        return
    damage, row = parse_damage(hurt.damage), given.source.row
    if damage.kind == "fat" and hurt.past_dr and not (damage.dice.count or hurt.per_level):
        await lose_fp(fight, given.subject, damage.dice.lowest, row.name, row.page)
    elif (rolled := await _rolled(fight, given, damage.dice, damage.kind, hurt.per_level)) is not None:
        blow = Blow(given.subject, damage, at_least(rolled, damage), attacker=given.by, source=given.source.row.name)
        blow = blow.__replace__(nature=nature_of(row))
        await suffer(fight, blow.__replace__(tags=frozenset(["internal"] if hurt.past_dr else [])))


@BESTOWED.hook(Heal)
async def _heal(fight: Fight, given: Bestowal) -> None:
    """Healing is in proportion from 20 HP up (B424)."""
    if type(healing := given.feature) is not Heal:
        return
    fighter, text = fight[given.subject], healing.amount
    if has(fight, fighter.id, "dead"):
        fight.log_gm(f"{given.source.row.name} does nothing for the dead.", given.source.row.page, "warning")
        return
    lost = fighter.status.injury if healing.to == "HP" else fighter.status.fatigue
    dice = Dice(0, lost) if text == "all" else Dice(0, int(text)) if text.isdecimal() else Dice.parse(text)
    if (rolled := await _rolled(fight, given, dice, healing.to, healing.per_level)) is None:
        return
    if healing.to == "HP":
        await heal(fight, fighter.id, max(1, rolled) * hp_scale(fighter.sheet), given.source.row.page)
    else:
        await regain_fp(fight, fighter.id, max(1, rolled))


@BESTOWED.hook((Inflict, Lift, LeftToGM))
async def _conditions_and_reminders(fight: Fight, given: Bestowal) -> None:
    row, name = given.source.row, fight[given.subject].name
    match given.feature:
        case Inflict(name=condition, level=level):
            await afflict(fight, given.subject, condition, level=level, page=row.page)
            if not has(fight, given.subject, condition, "dead"):
                fight.log_gm(f"{name} cannot be {condition}.", row.page, "plain")
        case Lift(conditions=conditions):
            for condition in conditions:
                await lift(fight, given.subject, condition)
        case LeftToGM(what=what):
            fight.log_gm(f"{row.name} on {name} is left to the GM: {what}.", row.page, "warning")
