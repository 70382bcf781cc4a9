"""Sprinting and paced running (B354)."""

from collections.abc import Iterator

from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Tally
from tracker.engine.parameters import Count, Many
from tracker.engine.questions import Refusal
from tracker.engine.views import Badge
from tracker.gurps.core import vitals
from tracker.gurps.core.attack.plan import Attack, Strike
from tracker.gurps.core.attack.ranged import USUAL_SPEED
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.defense.retreat import RETREAT_REFUSALS
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import lose_fp
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.turn.maneuvers import maneuver_of
from tracker.gurps.core.turn.sequence import TURN_ENDED
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.scores import max_fp
from tracker.gurps.model.status import basic_move_of
from tracker.gurps.rules.movement.allowance import Trail, count, hex_size, trail_of
from tracker.gurps.rules.movement.elements import speed_multiple
from tracker.gurps.rules.positions.stages import BUDGET, Going

LONGEST_RUN = 240
"""Minutes."""


class Run(Effect, frozen=True, tag="run"):
    """The fighter ran flat out last turn."""

    yards: int
    sprinted: int = 0
    """Seconds in a row at more than Move."""

    def badge(self, encounter: AnyEncounter) -> Badge:
        tip = "Running on forward is a sprint (B354)"
        return Badge(f"Sprint {self.sprinted} s" if self.sprinted else "Running", tip=tip, public=True)


def top_speed(fight: Fight, who: Id) -> float:
    """Enhanced Move takes the place of a sprint's fifth."""
    return vitals.move(fight, who).total * max(1.2, speed_multiple(fight, who))


@BUDGET.hook(Run)
def _sprint(fight: Fight, going: Going, points: Tally) -> Tally:
    fighter = fight[going.who]
    run = fighter.status.one(Run)
    if not (run and going.running and going.maneuver.movement == "full" and fighter.status.posture == "standing"):
        return points
    if speed_multiple(fight, going.who) > 1:
        speed = min(int(top_speed(fight, going.who)), run.yards + points.total)
        return points.becoming(max(speed, points.total), "Enhanced Move", "B354")
    return points.becoming(points.total + max(1, points.total // 5), "Sprint", "B354")


@USUAL_SPEED.hook(Run, phase=Phase.EARLY)
def _speed_of_a_sprinter(fight: Fight, attack: Attack, speed: int) -> int:
    """It counts even under Move 10 (B373). A wound that has halved Move since makes no sprint of a run."""
    status = fight[attack.target].status
    if (run := status.one(Run)) is None or status.posture != "standing":
        return speed
    is_on_the_way = fight.encounter.active == attack.target
    is_sprint = status.turn.moved > vitals.move(fight, attack.target).total if is_on_the_way else run.sprinted
    return status.turn.moved if is_sprint else speed


@TURN_ENDED.hook((Trail, Run))
async def _keep_running(fight: Fight, who: Id) -> None:
    """A second at full Move, all of it forward, opens a sprint; each 15 seconds of that tire."""
    trail, turn = trail_of(fight, who), fight.turn(who)
    is_running = trail.hexes and trail.running and maneuver_of(fight, who).movement == "full"
    move, before = vitals.move(fight, who).total if is_running else 0, fight[who].status.one(Run)
    if not (is_running and turn.moved + hex_size(fight, who) > move and abs(trail.turned) <= 1):
        if before:
            fight.end_effect(who, Run)
        return
    sprinted = (before.sprinted if before else 0) + 1 if turn.moved > move else 0
    fight.set_effect(who, Run(turn.moved, sprinted, until=fight.through_next_turn(who)))
    if sprinted and sprinted % 15 == 0:
        await _roll_against_fatigue(fight, who, f"has sprinted for {sprinted} seconds")


async def _roll_against_fatigue(fight: Fight, who: Id, deed: str) -> None:
    roll = await roll_against(
        fight, who, "running", ["HT", "Running"], deed, "B354", only_if=lambda: max_fp(fight[who].sheet)
    )
    if roll and not roll.succeeded:
        await lose_fp(fight, who, 1, "running", "B354", exertion=True)


@RETREAT_REFUSALS.hook(Trail)
def _too_fast_to_retreat(fight: Fight, strike: Strike) -> Iterator[Refusal]:
    fighter = fight[strike.attack.target]
    if trail_of(fight, fighter.id).hexes > 2 and fighter.status.turn.moved > basic_move_of(fighter):
        yield Refusal("Nobody can retreat while sprinting.", "B377")


@command("Paced run", "{who} runs|run for {minutes} minute|minutes|min", menu="Turn/Movement")
async def paced_run(fight: Fight, who: Many, minutes: Count) -> None:
    """A long run at half sprinting speed, with a roll against fatigue each minute. The clock is not moved."""
    if minutes > LONGEST_RUN:
        raise BadInput(f"A run is worked out for up to {LONGEST_RUN} minutes at a time.")
    for each in who:
        pace, distance = top_speed(fight, each) / 2, 0.0
        for minute in range(1, minutes + 1):
            if is_out(fight, each):
                break
            distance += top_speed(fight, each) * 30
            await _roll_against_fatigue(fight, each, f"has run for {count(minute, 'minute')}")
        fight.log_public(fight[each], f" runs {distance:,.0f} yards, starting at {pace:g} yards a second.", page="B354")
