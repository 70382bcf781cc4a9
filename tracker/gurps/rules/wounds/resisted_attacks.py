"""Attacks that are resisted: afflictions, side effects, and damage that a roll avoids (B416)."""

import re

from tracker.engine.cards import APPLY, gm_card
from tracker.engine.fight import Settings
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Choice, Field, Option
from tracker.gurps.core.conditions import STUNS, afflict, condition_options, has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, effective_dr
from tracker.gurps.core.rolls.success import Outcome, best_target, margin_of, success_roll
from tracker.gurps.model.catalogue import rows
from tracker.gurps.model.durations import HOUR, MINUTE
from tracker.gurps.rules.wounds.delivery import DELIVERY

SIDE_EFFECT = re.compile(r"side effect", re.I)
_TIME = re.compile(r"(\d{1,6}) ?(s|m|h)(?:ec|in|our|r|\b)", re.I)
_FILLER = re.compile(r"side effect|agent|based|to resist|\b(?:ht|will)\b|[^a-z]")
_UNTIMED = (*STUNS, "comatose", "in cardiac arrest", "dead", "mortally wounded")


async def resistance_roll(fight: Fight, blow: Blow, *modifiers: Modifier) -> Outcome | None:
    """Against an affliction DR adds to a HT roll, and so does range past 1/2D (B378, B416)."""
    who, damage = blow.victim, blow.damage

    def target() -> Tally | None:
        is_armored = damage.kind == "aff" and damage.resisted_by == "HT"
        parts = (
            Modifier(blow.source or "The attack", damage.resist or 0, "B416"),
            Modifier("DR", effective_dr(fight, blow) if is_armored else 0, "B416"),
            Modifier("Past 1/2D", 3 * ("past 1/2D" in blow.tags), "B378"),
            *modifiers,
        )
        tally = best_target(fight, who, "resistance", [damage.resisted_by], parts, threats=blow.threats)
        return None if has(fight, who, "dead") else tally

    return await success_roll(
        fight, who, "resistance", target, f"{fight[who].name} resists {blow.source or 'it'}", "B416"
    )


async def resist_affliction(fight: Fight, blow: Blow, *modifiers: Modifier) -> None:
    """A stun is shaken off at the attack's own modifier; anything else lasts a minute per point of failure (B35)."""
    who, text = blow.victim, blow.damage.text.lower()
    roll = await resistance_roll(fight, blow, *modifiers)
    if roll is None:
        return
    if roll.succeeded:
        fight.log_public(fight[who], " resists.", page="B416", tone="good")
        return
    name, stated = _named(fight, text), _TIME.search(text)
    seconds = int(stated[1]) * {"s": 1, "m": MINUTE, "h": HOUR}[stated[2]] if stated else 0
    if not seconds and name not in _UNTIMED:
        seconds = -MINUTE * await margin_of(fight, roll)
    if not name:
        name, seconds = await _ask_effect(fight, blow, seconds)
    if name:
        level = (blow.damage.resist or 0) if name in STUNS else 0
        await afflict(fight, who, name, fight.for_seconds(seconds) if seconds else None, level, "B416")


def _named(fight: Fight, text: str) -> str:
    """The condition that an attack's text names. With no words of its own, it stuns."""
    if not _FILLER.sub("", DELIVERY.sub("", text)):
        return "stunned"
    known = {word: row.name for row in rows("condition").values() for word in (row.name, *row.also)}
    return known.get(max((word for word in known if re.search(rf"\b{re.escape(word)}", text)), key=len, default=""), "")


async def _ask_effect(fight: Fight, blow: Blow, seconds: int) -> tuple[str, int]:
    settings: Settings = {"condition": "stunned", "seconds": seconds}
    kinds = condition_options()

    def card() -> Choice:
        fields = (
            Field("condition", "Condition", settings["condition"], kinds),
            Field("seconds", "Seconds", settings["seconds"], low=0, high=999_999, tip="0 lasts until it is lifted."),
        )
        title = f"{fight[blow.victim].name} fails to resist. What does it do?"
        options = APPLY, Option("none", "Only log it")
        return gm_card("affliction", title, "B416", fields, *options, notes=(blow.damage.text,))

    if await fight.choose(card, settings) == "apply":
        return str(settings["condition"]), int(settings["seconds"])
    fight.log_gm(f"{fight[blow.victim].name} is afflicted: {blow.damage.text}.", "B416", "warning")
    return "", 0
