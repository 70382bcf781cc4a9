"""Long tasks, a day at a time (B346)."""

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.names import folded
from tracker.engine.parameters import Count, Many, Who
from tracker.engine.roster import checked_name
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import lose_fp
from tracker.gurps.core.rolls.success import margin_of, success_roll
from tracker.gurps.model.effects import Effect
from tracker.gurps.rules.checks.any_roll import Defaults, group_roll, score_target
from tracker.gurps.rules.checks.hazard_rolls import roll_number, skill_target, withstand
from tracker.gurps.rules.feats.card import MENU, figure
from tracker.gurps.rules.feats.tasks import Score, task_target, time_modifier


class Project(Effect, frozen=True, tag="project"):
    """On the scene: a long task, in man-hours."""

    name: str
    needed: float
    done: float = 0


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
    defaults: Defaults = "",
) -> None:
    """Each worker rolls for the day's hours, which add up from day to day. The clock is not moved."""
    begun = next((each for each in fight.encounter.scene.all(Project) if folded(each.name) == folded(task)), None)
    if not (begun or man_hours) or not 1 <= shift <= 24 or percent < 10:
        raise BadInput("A long task needs its man-hours, a shift of 1 to 24 hours, and 10% or more of its time.")
    for each in who:
        task_target(fight, each, score, defaults)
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
    fight.log_public(f"{project.name} {state}: {figure(done)} of {figure(needed)} man-hours.", page="B346")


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
        fight.log_public(fight[who], " is too worn out to work tomorrow.", page="B346", tone="warning")
    return penalty
