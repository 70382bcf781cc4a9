"""Letting time pass, and what rest and a physician give back (B424, B427)."""

import re
from collections.abc import Iterable
from typing import Annotated, Literal

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.log import Word
from tracker.engine.log_events import Chronicled, LogEvent
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Many, plain, units_of
from tracker.engine.stages import Gather, Refine
from tracker.engine.triggers import on_lapse
from tracker.gurps.core.clock import TIME_PASSED, TIME_PASSING, Span, again_in, jump_clock
from tracker.gurps.core.conditions import conditions_of, has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.armor import has_lost_natural_dr, regrow_dr
from tracker.gurps.core.injury.fatigue import regain_fp
from tracker.gurps.core.injury.wounds import heal, hp_scale, injure
from tracker.gurps.core.rolls.success import best_target, success_roll
from tracker.gurps.core.turn.sequence import FIGHT_BEGAN
from tracker.gurps.model.durations import DAY, HOUR, MINUTE, MONTH, duration_text
from tracker.gurps.model.effects import Effect
from tracker.gurps.rules.breathing.suffocation import Suffocating
from tracker.gurps.rules.recovery.care import Care, medical_skill, medical_target, physician_of
from tracker.gurps.rules.recovery.regained_points import count_gain, log_gains, seconds_to_go
from tracker.gurps.rules.recovery.waking import is_sinking

HP_HELD_BACK: Gather[Id, int] = Gather("lost HP that rest cannot give back for now")
FP_HELD_BACK: Gather[Id, int] = Gather("lost FP that rest cannot give back for now")
FP_REST: Refine[Id, int] = Refine("the seconds of rest that give back 1 FP")

Gain = Literal["fp", "hp", "cure"]

_UNITS = {"s": 1, "m": MINUTE, "h": HOUR, "d": DAY, "w": 7 * DAY, "mo": MONTH}
_PART = re.compile(
    r"(\d{1,9}(?:\.\d{1,3})?|an?) ?"
    r"(months?|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)"
    r"(?![a-z]),? ?(?:and )?",
    re.ASCII,
)
_LONGEST_JUMP = 366 * DAY
_ROUNDS = {4: 3 * DAY, 5: 2 * DAY, 6: DAY, 7: DAY, 8: DAY, 9: DAY // 2, 10: DAY // 3, 11: DAY // 4, 12: DAY // 5}


def between_rounds(tl: int) -> int:
    """Seconds from one of a physician's rolls to the next (B425)."""
    return _ROUNDS.get(min(tl, 12), 7 * DAY)


class Resting(Effect, frozen=True, tag="resting"):
    """On a fighter while a jump of the clock counts as rest."""

    modifier: int = 0
    """The GM's, for good or bad conditions."""


class Mending(Effect, frozen=True, tag="mending"):
    """It runs out when rest next gives something back, and is put off by time spent otherwise."""

    gain: Gain
    left: int = 0
    """Seconds of rest still needed, while it is put off."""


def _seconds(text: str) -> int:
    words = " ".join(text.lower().split())
    if not words or _PART.sub("", words):
        raise BadInput(f"“{text[:40]}” is not a length of time such as 10 minutes, 2 hours or 3 days.")
    return round(
        sum(
            (1 if count[0] == "a" else float(count)) * _UNITS["mo" if unit.startswith("mo") else unit[0]]
            for count, unit in _PART.findall(words)
        )
    )


Time = Annotated[int, plain(_seconds, "10 minutes", units=units_of("minutes", "seconds", "hours", "days", "weeks"))]
Rolls = Literal["asked", "automatic"]


@command("Let time pass", "pass {time} [rolls {rolls}]", "{time} pass|passes [rolls {rolls}]", menu="Fight")
async def pass_time(fight: Fight, time: Time, rolls: Rolls = "asked") -> None:
    """Jump the clock ahead, with nobody resting. Automatic rolls are made for the players too."""
    await _jump(fight, time, (), rolls)


@command("Rest", "rest [for] {time} [only {who}] [at {modifier}] [rolls {rolls}]", menu="Fight")
async def rest(fight: Fight, time: Time, who: Many = (), modifier: int = 0, rolls: Rolls = "asked") -> None:
    """Jump the clock ahead while all, or some, rest. The modifier is to the daily roll to heal."""
    await _jump(fight, time, who or fight.encounter.order, rolls, modifier)


async def _jump(fight: Fight, seconds: int, resting: tuple[Id, ...], rolls: Rolls, modifier: int = 0) -> None:
    if not 0 < seconds <= _LONGEST_JUMP:
        raise BadInput("The clock jumps by anything from a second to a year at a time.")
    mode = fight.encounter.dice
    if rolls == "automatic":
        fight.change(lambda encounter: encounter.__replace__(dice="auto"))
    await spend_time(fight, seconds, resting, modifier, ("Rest" if resting else "Time passes",), Chronicled())
    if rolls == "automatic":
        fight.change(lambda encounter: encounter.__replace__(dice=mode))


async def spend_time(
    fight: Fight,
    seconds: int,
    resting: Iterable[Id],
    modifier: int = 0,
    doing: tuple[Word, ...] = ("Time passes",),
    event: LogEvent | None = None,
) -> None:
    fight.log_public(*doing, f": {duration_text(seconds)}", tone="heading", event=event)
    for who in resting:
        fight.set_effect(who, Resting(modifier))
    await jump_clock(fight, seconds)
    for who in fight.encounter.order:
        fight.end_effect(who, Resting)
        for mending in fight[who].status.all(Mending):
            _put_off(fight, who, mending)


def _put_off(fight: Fight, who: Id, mending: Mending) -> None:
    if mending.until:
        fight.end_effect(who, mending)
        fight.add_effect(who, Mending(mending.gain, max(1, mending.until.count - fight.encounter.clock)))


def is_at_rest(fight: Fight, who: Id) -> bool:
    """The senseless rest whether they like it or not."""
    if has(fight, who, "dead", "mortally wounded", "in cardiac arrest") or fight[who].status.one(Suffocating):
        return False
    return bool(fight[who].status.one(Resting)) or any("fighting" in kind.bars for kind in conditions_of(fight, who))


def _healable(fight: Fight, who: Id) -> int:
    return fight[who].status.injury - sum(HP_HELD_BACK(fight, who))


def _needs(fight: Fight, who: Id) -> dict[Gain, int]:
    """What rest can do for a fighter, with the seconds that each takes."""
    fighter, physician = fight[who], physician_of(fight, who)
    is_weary, is_hurt = fighter.status.fatigue > sum(FP_HELD_BACK(fight, who)), _healable(fight, who) > 0
    usual = fight.features(who).score("rest time", 10 * MINUTE)
    needs: dict[Gain, int] = {"fp": FP_REST(fight, who, usual)} if is_weary else {}
    if (is_hurt or has_lost_natural_dr(fighter)) and not is_sinking(fight, who):
        if not fight.features(who).has("unhealing"):
            needs["hp"] = DAY
        if is_hurt and physician is not None and (tl := fight[physician].sheet.tl):
            needs["cure"] = between_rounds(tl)
    return needs


def seconds_to_recover(fight: Fight, who: Id) -> int:
    """The rest that gives back all the FP that rest can."""
    each = _needs(fight, who).get("fp", 0)
    begun = next((min(timer.left, each) for timer in fight[who].status.all(Mending) if timer.gain == "fp"), each)
    return each and begun + each * (fight[who].status.fatigue - sum(FP_HELD_BACK(fight, who)) - 1)


@TIME_PASSING.hook()
async def _set_timers(fight: Fight, _: None) -> None:
    for who in fight.encounter.order:
        needs, is_resting = _needs(fight, who), is_at_rest(fight, who)
        if not is_resting or "fp" not in needs:
            _log_rest(fight, who)
        timers = {mending.gain: mending for mending in fight[who].status.all(Mending)}
        for gain, mending in timers.items():
            if gain not in needs:
                fight.end_effect(who, mending)
            elif not is_resting:
                _put_off(fight, who, mending)
            elif mending.until is None:
                fight.end_effect(who, mending)
                fight.add_effect(who, Mending(gain, until=fight.for_seconds(min(mending.left, needs[gain]))))
        for gain, seconds in needs.items() if is_resting else ():
            if gain not in timers:
                fight.add_effect(who, Mending(gain, until=fight.for_seconds(seconds)))


def _log_rest(fight: Fight, who: Id) -> None:
    log_gains(fight, who, "FP", "rest", "B427")


@on_lapse(Mending)
async def _mend(fight: Fight, who: Id, mending: Mending) -> None:
    seconds = _needs(fight, who).get(mending.gain) if is_at_rest(fight, who) else None
    if mending.gain == "fp":
        if seconds:
            count_gain(fight, who, "FP", 1)
            await regain_fp(fight, who, 1, logged=False)
        if not seconds or seconds > seconds_to_go(fight):
            _log_rest(fight, who)
    elif seconds and not await (_heal_naturally if mending.gain == "hp" else _cure)(fight, who):
        fight.add_effect(who, Mending(mending.gain, until=again_in(fight, seconds, skipped=True)))


async def _heal_naturally(fight: Fight, who: Id) -> bool:
    """A HT roll at the end of each day of rest. False if it was skipped."""

    def target() -> Tally:
        physician, resting = physician_of(fight, who), fight[who].status.one(Resting)
        is_tended = physician is not None and medical_skill(fight[physician].sheet, "Physician").value >= 12
        care = Modifier("A competent physician", int(is_tended), "B424")
        conditions = Modifier("Conditions", resting.modifier if resting else 0, "B424")
        return best_target(fight, who, "healing", ["HT"], [care, conditions])

    roll = await success_roll(fight, who, "healing", target, f"{fight[who].name} has rested a day", "B424")
    if roll and roll.succeeded:
        amount = fight.features(who).score("daily healing", 1) * hp_scale(fight[who].sheet)
        regrow_dr(fight, who, amount)
        if (healable := _healable(fight, who)) > 0:
            await heal(fight, who, min(amount, healable), "B424")
    return roll is not None


async def _cure(fight: Fight, who: Id) -> bool:
    """The physician's own roll, as often as their TL allows. False if it was skipped."""
    physician = physician_of(fight, who)
    if physician is None:
        return False
    title = f"{fight[physician].name} tends {fight[who].name}"
    roll = await success_roll(
        fight, physician, "physician", lambda: medical_target(fight, physician, "physician", "Physician"), title, "B424"
    )
    if roll and roll.succeeded:
        await heal(fight, who, (2 if roll.critical else 1) * hp_scale(fight[who].sheet), "B424")
    elif roll and roll.critical:
        await injure(fight, who, 1, "poor care", gradual=True)
    return roll is not None


@FIGHT_BEGAN.hook(Mending)
async def _interrupted(fight: Fight, _: None) -> None:
    for who in fight.encounter.order:
        fight.end_effect(who, Mending)


@TIME_PASSED.hook(Care)
async def _discharge(fight: Fight, span: Span) -> None:
    for who in fight.encounter.order if span.jump else ():
        status = fight[who].status
        if not status.injury and not any(each.duration in ("unknown", "lasting") for each in status.crippled):
            fight.end_effect(who, Care)
