"""The rolls of a use, and the effect that it bestows."""

from functools import partial

from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.gurps.catalogue.bestowing import bestow
from tracker.gurps.catalogue.named_effects import NamedEffect, pin
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.contests import rule_of_16
from tracker.gurps.core.rolls.prompts import amount_roll
from tracker.gurps.core.rolls.success import Outcome, best_target, margin_of, success_roll
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.effects import Until
from tracker.gurps.model.features import LeftToGM
from tracker.gurps.model.sheet.scores import ATTRIBUTES
from tracker.gurps.model.threats import widened
from tracker.gurps.rules.checks.any_roll import group_roll, score_target
from tracker.gurps.rules.hazards.ailments.clauses import dice_of, parse_time
from tracker.gurps.rules.using.usables import USE_MODIFIERS, WORKS, Usage


def _resistance(fight: Fight, usage: Usage, subject: Id) -> Tally:
    effect = usage.usable.effect
    action = usage.usable.action
    potency = [Modifier(usage.usable.name, 0 if action.roll else action.bonus, usage.usable.page)]
    return best_target(
        fight, subject, "resistance", [action.resisted_by], potency, threats=effect.threats if effect else ()
    )


async def users_roll(fight: Fight, usage: Usage, *more: Modifier) -> Outcome | None:
    """A skill that the user lacks is at IQ−5."""
    who, usable, action = usage.who, usage.usable, usage.usable.action

    def target() -> Tally | None:
        modifiers = [Modifier("Reliable", action.bonus, "P109"), *USE_MODIFIERS(fight, usage), *more]
        tally = score_target(fight, who, action.roll, "ability", modifiers, "IQ-5")
        if tally and action.resisted_by and action.roll in ATTRIBUTES and len(usage.subjects) == 1:
            return rule_of_16(tally, _resistance(fight, usage, usage.subjects[0]))
        return tally

    return await success_roll(fight, who, "ability", target, f"{fight[who].name} uses {usable.name}", usable.page)


async def attempt(fight: Fight, usage: Usage) -> None:
    """The user rolls once, and each subject resists that roll (B348)."""
    usable, margins = usage.usable, dict.fromkeys(usage.subjects, 0)
    if usable.action.roll:
        roll = await users_roll(fight, usage)
        if roll is None or not roll.succeeded:
            fight.log_gm(f"{usable.name} fails.", usable.page, "warning")
            return
        if usable.action.resisted_by:
            margins = await _overcome(fight, usage, await margin_of(fight, roll))
    elif usable.action.resisted_by:
        rolls = await _resist(fight, usage)
        margins = {roll.who: 0 for roll in rolls if not roll.succeeded}
    for subject, margin in margins.items():
        await WORKS(fight, usage._replace(subjects=(subject,), margin=margin), take_effect)


async def _resist(fight: Fight, usage: Usage) -> list[Outcome]:
    target, page = partial(_resistance, fight, usage), usage.usable.page
    if len(usage.subjects) != 1:
        return await group_roll(fight, usage.subjects, "resistance", target, page)
    (who,) = usage.subjects
    roll = await success_roll(fight, who, "resistance", partial(target, who), f"{fight[who].name} resists", page)
    return [roll] if roll else []


async def _overcome(fight: Fight, usage: Usage, margin: int) -> dict[Id, int]:
    """Those who lose, each with the margin of victory."""
    beaten = {}
    for roll in await _resist(fight, usage):
        if (victory := margin - await margin_of(fight, roll)) > 0:
            beaten[roll.who] = victory
        else:
            fight.log_gm(f"{fight[roll.who].name} resists {usage.usable.name}.", usage.usable.page, "good")
    return beaten


async def _figure(fight: Fight, usage: Usage, dice: Dice, what: str) -> int | None:
    if not dice.count:
        return dice.lowest
    title, page = f"{usage.usable.name}: {dice} {what}", usage.usable.page
    rolled = await amount_roll(fight, usage.who, title, dice, page, "amount")
    return rolled[0] if rolled else None


async def lasts_until(fight: Fight, usage: Usage) -> Until | None:
    """None if the action names no time. A skipped roll gives the shortest."""
    if not usage.usable.action.lasts:
        return None
    time = parse_time(usage.usable.action.lasts)
    dice = dice_of(time.number, fight[usage.subjects[0]].sheet.ht, usage.margin)
    count = await _figure(fight, usage, dice, f"for its duration, {usage.usable.action.lasts}") or dice.lowest
    return fight.for_seconds(max(1, int(count * time.factor * time.unit)))


async def take_effect(fight: Fight, usage: Usage) -> None:
    """What the GM must judge is pinned on too, so that it is not forgotten."""
    (subject,), usable, action = usage.subjects, usage.usable, usage.usable.action
    if row := usable.effect:
        dice = dice_of(action.level or str(usable.source.level), 0, usage.margin)
        if (level := await _figure(fight, usage, dice, "levels")) is None:
            return
        until = await lasts_until(fight, usage)
        await bestow(fight, subject, Source(row, level, usable.source.details), usage.who, until)
        if action.judged and not row.features and not fight.features(subject).immunity(widened(row.threats)):
            until = until or (fight.for_seconds(row.lasts) if row.lasts else None)
            pin(fight, subject, NamedEffect(row.name, known=fight[usage.who].player, level=max(1, level), until=until))
            fight.log_gm(f"{fight[subject].name}: {row.name}. The GM rules on what comes of it.", row.page, "plain")


def remind(fight: Fight, usage: Usage) -> None:
    for feature in usage.usable.source.row.features:
        if type(feature) is LeftToGM:
            fight.log_gm(f"{usage.usable.name}, left to the GM: {feature.what}.", usage.usable.page, "warning")
