"""Attacks that are resisted: afflictions, side effects, and damage that a roll avoids (B35, B109, B416)."""

from tracker.engine.cards import APPLY, gm_card
from tracker.engine.fight import Settings
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Choice, Field, Option
from tracker.engine.stages import Gather
from tracker.gurps.core.conditions import condition_options, has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, Harm, effective_dr
from tracker.gurps.core.rolls.success import Outcome, best_target, margin_of, success_roll
from tracker.gurps.model.durations import MINUTE
from tracker.gurps.model.riders import Infliction
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.rules.wounds.inflictions import inflict, needs_a_duration

RESISTANCE_MODIFIERS: Gather[Blow, Modifier] = Gather("further modifiers to the roll that resists a blow")

_STUN = Infliction(condition="stunned")


def inflictions(damage: Damage, *when: str) -> list[Infliction]:
    return [each for each in damage.riders.inflicts if each.when in when]


async def resistance_roll(fight: Fight, blow: Blow, *modifiers: Modifier) -> Outcome | None:
    """Against an affliction DR adds to a HT roll, and so does range past 1/2D (B378, B416)."""
    who, damage = blow.victim, blow.damage

    def target() -> Tally | None:
        is_armored = damage.kind == "aff" and damage.resisted_by == "HT"
        parts = (
            Modifier(blow.source or "The attack", damage.resist or 0, "B416"),
            Modifier("DR", effective_dr(fight, blow) if is_armored else 0, "B416"),
            Modifier("Past 1/2D", 3 * ("past 1/2D" in blow.tags), "B378"),
            *RESISTANCE_MODIFIERS(fight, blow),
            *modifiers,
        )
        tally = best_target(fight, who, "resistance", [damage.resisted_by], parts, threats=blow.threats)
        return None if has(fight, who, "dead") else tally

    roll = await success_roll(
        fight, who, "resistance", target, f"{fight[who].name} resists {blow.source or 'it'}", "B416"
    )
    if roll and roll.succeeded and "delayed" in blow.tags:
        fight.log_gm(f"{fight[who].name} resists {blow.source or 'it'}.", "B416", "good")
    elif roll and roll.succeeded:
        fight.log_public(fight[who], " resists.", page="B416", tone="good")
    return roll


async def succumb(fight: Fight, blow: Blow, failed: Outcome) -> None:
    """What follows a failed roll lasts a minute per point of failure. An affliction that names nothing stuns (B35)."""
    damage = blow.damage
    due = inflictions(damage, "failure")
    if damage.kind == "aff" and not due and not damage.riders.hold:
        due = await _ask_effect(fight, blow) if damage.text and not damage.riders.inflicts else [_STUN]
    secondary = inflictions(damage, "failure by 5")
    missed_by = -await margin_of(fight, failed) if secondary or any(map(needs_a_duration, due)) else 0
    for each in due + secondary * (missed_by >= 5):
        await inflict(fight, blow, each, missed_by * MINUTE)


async def resist_side_effects(fight: Fight, blow: Blow, harm: Harm) -> None:
    """One roll for all of them. They last 20 − HT minutes, and at least one (B109)."""
    due = inflictions(blow.damage, "side effect")
    if not due or not harm.injury:
        return
    roll = await resistance_roll(fight, blow, Modifier("Damage that got in", -(harm.penetrating // 2), "B109"))
    if roll is None or roll.succeeded:
        return
    if (secondary := inflictions(blow.damage, "failure by 5")) and await margin_of(fight, roll) <= -5:
        due += secondary
    for each in due:
        await inflict(fight, blow, each, max(1, 20 - fight[blow.victim].sheet.ht) * MINUTE)


async def _ask_effect(fight: Fight, blow: Blow) -> list[Infliction]:
    """For an affliction whose words the program does not know."""
    settings: Settings = {"condition": "stunned", "seconds": 0}
    kinds = condition_options(fight)

    def card() -> Choice:
        tip = "0 is the usual time: a minute per point of failure."
        fields = (
            Field("condition", "Condition", settings["condition"], kinds),
            Field("seconds", "Seconds", settings["seconds"], low=0, high=999_999, tip=tip),
        )
        title = f"{fight[blow.victim].name} fails to resist. What does it do?"
        options = APPLY, Option("none", "Only log it")
        return gm_card("affliction", title, "B416", fields, *options, notes=(blow.damage.text,))

    if await fight.choose(card, settings) == "apply":
        return [Infliction(condition=str(settings["condition"]), seconds=int(settings["seconds"]))]
    fight.log_gm(f"{fight[blow.victim].name} is afflicted: {blow.damage.text}.", "B416", "warning")
    return []
