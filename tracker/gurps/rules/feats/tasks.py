"""Haste, extra time and repeated tries (B346, B348)."""

from collections.abc import Iterator
from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally, signed
from tracker.engine.names import folded
from tracker.engine.parameters import Count, Who
from tracker.engine.roster import checked_name
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.success import success_roll
from tracker.gurps.model.effects import Effect
from tracker.gurps.rules.checks.any_roll import Defaults, announce, score_kind, score_target
from tracker.gurps.rules.feats.card import MENU, Feat, Values, number_field

EXTRA_TIME = (2, 4, 8, 15, 30)
"""The multiples of the usual time that each give another +1."""

Score = Annotated[str, score_kind("who")]


class Tries(Effect, frozen=True, tag="tries"):
    """Failed attempts in a row at one task."""

    task: str
    failed: int


def time_modifier(percent: int) -> Modifier:
    """For taking this share of the usual time."""
    if percent < 100:
        return Modifier("Haste", (percent - 100) // 10, "B346")
    return Modifier("Extra time", sum(percent >= 100 * times for times in EXTRA_TIME), "B346")


def task_target(fight: Fight, who: Id, score: str, defaults: str, *modifiers: Modifier) -> Tally:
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
    fight: Fight, who: Who, task: str, score: Score, percent: Count = 100, modifier: int = 0, defaults: Defaults = ""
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
    if (total := task_target(fight, who, score, defaults, *modifiers).total) < 3:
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


def _time_figures(fight: Fight, who: Id, values: Values) -> Iterator[str]:
    time, tries = time_modifier(values["percent"]).value, 1 - values["try"]
    yield f"{signed(time + tries)} to the roll: {signed(time)} for time, and {signed(tries)} for earlier tries."


async def _attempt(fight: Fight, who: Id, values: Values) -> None:
    await attempt.perform(fight, {"who": who, "percent": values["percent"], "modifier": 1 - values["try"]})


_TIME_FIELDS = (number_field("percent", "Time taken, %", 100), number_field("try", "Try", 1, 1, 20))

RULES = (Feat("time spent", "B346", _TIME_FIELDS, _time_figures, "Attempt it", _attempt),)
