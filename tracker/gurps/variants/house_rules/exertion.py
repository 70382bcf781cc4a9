"""Fatigue by HT rolls, and missed sleep (Screen p. 9)."""

from collections.abc import Iterator
from typing import Literal

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Count, Many
from tracker.engine.stages import Usual
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import lose_fp
from tracker.gurps.core.rolls.success import CHECK_MODIFIERS, OUTCOME, Check, Outcome, OutcomePhase, best_target
from tracker.gurps.core.turn.sequence import TURN_ENDED
from tracker.gurps.core.vitals import encumbrance, is_reeling
from tracker.gurps.model.durations import HOUR, MINUTE, duration_text
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.scores import max_fp
from tracker.gurps.rules.checks.any_roll import group_roll
from tracker.gurps.rules.feats.digging import DIGGING_FATIGUE
from tracker.gurps.rules.feats.travel import MARCH_FATIGUE
from tracker.gurps.rules.hazards.ailments.measures import SLEEP_INTERVAL
from tracker.gurps.rules.recovery.aftermath import IS_TIRING
from tracker.gurps.rules.recovery.rest import Time, spend_time
from tracker.gurps.variants.house_rules.switches import EXERTION, MISSED_SLEEP
from tracker.gurps.variants.switching import while_on

Level = Literal["light", "moderate", "heavy", "extreme"]
PERIODS: dict[Level, int] = {"light": HOUR, "moderate": 15 * MINUTE, "heavy": MINUTE, "extreme": 15}
_ID, _MOST_ROLLS = EXERTION.id, 240
_OWN_ROLLS = ("running", "endurance")
"""The purposes of the rolls against fatigue that runners and swimmers make already."""


class Discomfort(Effect, frozen=True, tag="discomfort"):
    """On the scene."""

    degrees: int


@CHECK_MODIFIERS.hook(EXERTION)
def _exertion_modifiers(fight: Fight, check: Check) -> Iterator[Modifier]:
    if check.purpose in ("exertion", *_OWN_ROLLS):
        climate = fight.encounter.scene.one(Discomfort)
        yield Modifier("Load", -encumbrance(fight, check.who))
        yield Modifier("Under 1/3 HP", -5 * is_reeling(fight[check.who]))
        yield Modifier("Heat or cold", -(climate.degrees // 5) if climate else 0)


async def _roll_against_fatigue(fight: Fight, who: tuple[Id, ...]) -> None:
    def target(each: Id) -> Tally | None:
        tires = max_fp(fight[each].sheet) and not is_out(fight, each)
        return best_target(fight, each, "exertion", ["HT"]) if tires else None

    for roll in await group_roll(fight, who, "exertion", target, _ID):
        if not roll.succeeded:
            await lose_fp(fight, roll.who, 3 if roll.critical else 1, "exertion", _ID, exertion=True)


@TURN_ENDED.hook(EXERTION)
async def _minute_of_combat(fight: Fight, who: Id) -> None:
    if fight.encounter.round and fight.encounter.round % MINUTE == 0:
        await _roll_against_fatigue(fight, (who,))


@MARCH_FATIGUE.hook(EXERTION)
async def _hour_of_marching(fight: Fight, who: Id, usual: Usual[Id, None]) -> None:
    await _roll_against_fatigue(fight, (who,))


@DIGGING_FATIGUE.hook(EXERTION)
async def _digging(fight: Fight, spell: tuple[Id, int], usual: Usual[tuple[Id, int], None]) -> None:
    who, seconds = spell
    for _ in range(seconds // PERIODS["moderate"]):
        await _roll_against_fatigue(fight, (who,))


@OUTCOME.hook(EXERTION, phase=OutcomePhase.CONSEQUENCE)
async def _critical_failure_fp(fight: Fight, outcome: Outcome) -> Outcome:
    """The runner's or swimmer's own rule takes the third FP."""
    if outcome.purpose in _OWN_ROLLS and outcome.critical and not outcome.succeeded:
        await lose_fp(fight, outcome.who, 2, "for a critical failure", _ID, exertion=True)
    return outcome


@command("Work or march", "{who} does|do {level} work for {time}", menu="Fight", offered=while_on(EXERTION))
async def do_work(fight: Fight, who: Many, level: Level, time: Time) -> None:
    """Let time pass, with a HT roll for each hour, 15 minutes, minute or 15 seconds, by the level of work."""
    if not fight.is_on(_ID):
        raise BadInput(f"Fatigue by level of work needs the switch {_ID}.")
    spells, rest = divmod(time, PERIODS[level])
    if spells > _MOST_ROLLS:
        raise BadInput(
            f"{level.capitalize()} work is played for up to {duration_text(_MOST_ROLLS * PERIODS[level])} at a time."
        )
    for _ in range(spells):
        await spend_time(fight, PERIODS[level], (), doing=(f"{level.capitalize()} work",))
        await _roll_against_fatigue(fight, who)
    if rest:
        await spend_time(fight, rest, (), doing=(f"{level.capitalize()} work",))


@command("Heat or cold for work", "discomfort {degrees} [degrees]", menu="Fight", offered=while_on(EXERTION))
async def set_discomfort(fight: Fight, degrees: Count) -> None:
    """How many degrees Celsius it is above or below comfort. Each 5 give −1 against fatigue."""
    fight.change_scene(lambda scene: scene.setting(Discomfort(degrees)) if degrees else scene.without(Discomfort))
    fight.log_gm(f"It is {degrees} °C outside comfort.", _ID)


RULES = (
    IS_TIRING.hook(EXERTION).of(lambda fight, _, usual: False),
    SLEEP_INTERVAL.hook(MISSED_SLEEP).of(lambda fight, who, usual: max(1, fight[who].sheet.ht) * HOUR // 2),
)
