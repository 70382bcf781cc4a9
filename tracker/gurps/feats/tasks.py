"""Haste, extra time, repeated tries, long tasks and demolition (B346, B348, B415)."""

import math
from collections.abc import Iterator
from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally, signed
from tracker.engine.names import folded
from tracker.engine.parameters import Count, Many, Who
from tracker.engine.roster import checked_name
from tracker.gurps.effects import Effect
from tracker.gurps.feats.card import MENU, Feat, Values, figure, number_field, pick_field
from tracker.gurps.fight import Fight
from tracker.gurps.hazards.rolling import roll_number, skill_target, withstand
from tracker.gurps.injury.fatigue import lose_fp
from tracker.gurps.rolls.checks import announce, group_roll, score_kind, score_target
from tracker.gurps.rolls.success import margin_of, success_roll

EXTRA_TIME = (2, 4, 8, 15, 30)
"""The multiples of the usual time that each give another +1."""
EXPLOSIVES = {
    "TNT": 1,
    "serpentine powder": 0.3,
    "ammonium nitrate": 0.4,
    "early black powder": 0.4,
    "late black powder": 0.5,
    "fuel and fertilizer": 0.5,
    "dynamite": 0.8,
    "amatol": 1.2,
    "tetryl": 1.3,
    "composition B": 1.4,
    "C4": 1.4,
    "nitroglycerine": 1.5,
    "octanitrocubane": 4,
    "metallic hydrogen": 6,
}
"""Relative explosive force."""

Score = Annotated[str, score_kind("who")]


class Tries(Effect, frozen=True, tag="tries"):
    """Failed attempts in a row at one task."""

    task: str
    failed: int


class Project(Effect, frozen=True, tag="project"):
    """On the scene: a long task, in man-hours."""

    name: str
    needed: float
    done: float = 0


def time_modifier(percent: int) -> Modifier:
    """For taking this share of the usual time."""
    if percent < 100:
        return Modifier("Haste", (percent - 100) // 10, "B346")
    return Modifier("Extra time", sum(percent >= 100 * times for times in EXTRA_TIME), "B346")


def _target(fight: Fight, who: Id, score: str, defaults: str, *modifiers: Modifier) -> Tally:
    target = score_target(fight, who, score, "task", modifiers, defaults)
    if target is None:
        raise BadInput(f"{fight[who].name} has no skill “{score}”. Name its defaults, as in “default DX-5”.")
    return target


@command(
    "Attempt a task",
    "{who} attempts {task} using {score} [taking {percent} percent|%] [at {modifier}] [default {defaults}]",
    menu=MENU,
)
async def attempt(
    fight: Fight, who: Who, task: str, score: Score, percent: Count = 100, modifier: int = 0, defaults: str = ""
) -> None:
    """Roll in a percentage of the usual time. Each failure makes the next try at the same task −1."""
    before = next((each for each in fight[who].status.all(Tries) if each.task == folded(task)), None)
    failed = before.failed if before else 0
    modifiers = (
        time_modifier(percent),
        Modifier("Difficulty", modifier, "B345"),
        Modifier("Earlier tries", -failed, "B348"),
    )
    if percent < 10:
        await fight.refuse("No task can be done in under a tenth of its time, except in a cinematic game.", "B346")
    if (total := _target(fight, who, score, defaults, *modifiers).total) < 3:
        await fight.refuse(f"{fight[who].name}'s effective {score} is {total}: an attempt needs 3.", "B345")
    title = f"{fight[who].name} attempts {checked_name(task)}"
    roll = await success_roll(
        fight, who, "task", lambda: score_target(fight, who, score, "task", modifiers, defaults), title, "B346"
    )
    if roll:
        announce(fight, roll, task)
        fight.end_effect(who, Tries(folded(task), failed))
        if not roll.succeeded:
            fight.add_effect(who, Tries(folded(task), failed + 1))


@command(
    "A day on a long task",
    "{who} labors|labor on {task} using {score} [needing {man_hours} hours] [taking {percent} percent|%] "
    "[shift {shift}] [under {supervisor}] [default {defaults}]",
    menu=MENU,
)
async def labor(
    fight: Fight,
    who: Many,
    task: str,
    score: Score,
    man_hours: Count = 0,
    percent: Count = 100,
    shift: Count = 8,
    supervisor: Who | None = None,
    defaults: str = "",
) -> None:
    """Each worker rolls for the day's hours, which add up from day to day. The clock is not moved."""
    begun = next((each for each in fight.encounter.scene.all(Project) if folded(each.name) == folded(task)), None)
    if not (begun or man_hours) or not 1 <= shift <= 24 or percent < 10:
        raise BadInput("A long task needs its man-hours, a shift of 1 to 24 hours, and 10% or more of its time.")
    for each in who:
        _target(fight, each, score, defaults)
    shared = [time_modifier(percent), Modifier("Supervision", await _supervise(fight, supervisor), "B346")]
    weary = {each: await _overtime(fight, each, shift) for each in who}

    def target(each: Id) -> Tally | None:
        return score_target(fight, each, score, "task", [*shared, Modifier("Overtime", -weary[each], "B346")], defaults)

    done = begun.done if begun else 0
    for roll in await group_roll(fight, who, "task", target, "B346"):
        if roll.succeeded:
            done += shift * (1.5 if roll.critical else 1)
        elif roll.critical:
            done = max(0, done - await roll_number(fight, "ruined", "Man-hours ruined", "B346", Dice(2)))
        else:
            done += (min(8, shift) if weary[roll.who] else shift) / 2
    project = Project(checked_name(task), man_hours or (begun.needed if begun else 0), done)
    needed = project.needed * percent / 100
    fight.change_scene(lambda scene: scene.without(begun or project))
    if done < needed:
        fight.change_scene(lambda scene: scene.adding(project))
    state = "is finished" if done >= needed else "goes on"
    fight.tell(f"{project.name} {state}: {figure(done)} of {figure(needed)} man-hours.", "B346")


async def _supervise(fight: Fight, who: Id | None) -> int:
    if who is None:
        return 0

    def target() -> Tally:
        ways = (skill_target(fight, who, "supervision", skill, "IQ", -5) for skill in ("Administration", "Leadership"))
        return max(ways, key=lambda way: way.total)

    roll = await success_roll(fight, who, "supervision", target, page="B346")
    return 1 + roll.critical if roll and roll.succeeded else 0


async def _overtime(fight: Fight, who: Id, shift: int) -> int:
    """The penalty for a shift of over eight hours, which is also lost in FP."""
    hours = Modifier("Hours over 10", min(0, 10 - shift), "B346")
    roll = await withstand(fight, who, "overtime", "works a long shift", "B346", hours) if shift > 8 else None
    if roll is None or roll.succeeded:
        return 0
    penalty = max(2, -await margin_of(fight, roll))
    await lose_fp(fight, who, penalty, "a long shift", "B346")
    if roll.critical:
        fight.tell(f"{fight[who].name} is too worn out to work tomorrow.", "B346", "warning")
    return penalty


def _time_figures(fight: Fight, who: Id, values: Values) -> Iterator[str]:
    time, tries = time_modifier(values["percent"]).value, 1 - values["try"]
    yield f"{signed(time + tries)} to the roll: {signed(time)} for time, and {signed(tries)} for earlier tries."


async def _attempt(fight: Fight, who: Id, values: Values) -> None:
    await attempt.perform(fight, {"who": who, "percent": values["percent"], "modifier": 1 - values["try"]})


def _demolition_figures(fight: Fight, who: Id, values: Values) -> Iterator[str]:
    force, times, pounds = EXPLOSIVES[values["explosive"]], values["blast"], values["charge"]
    yield f"A blast of 6d×{times} takes {times**2 / 4 / force:,.4g} lb."
    yield f"A charge of {pounds:,} lb does 6d×{figure(math.sqrt(4 * pounds * force))}."


_TIME_FIELDS = (number_field("percent", "Time taken, %", 100), number_field("try", "Try", 1, 1, 20))
_DEMOLITION_FIELDS = (
    pick_field("explosive", "Explosive", list(EXPLOSIVES)),
    number_field("blast", "Blast, 6d ×", 2, 1, 100),
    number_field("charge", "Charge, lb", 1, 1),
)

RULES = (
    Tries,
    Project,
    Feat("time spent", "B346", _TIME_FIELDS, _time_figures, "Attempt it", _attempt),
    Feat("demolition", "B415", _DEMOLITION_FIELDS, _demolition_figures),
    attempt,
    labor,
)
