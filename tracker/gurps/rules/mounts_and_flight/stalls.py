"""Stalling, and falling out of the air (B398, B431)."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Refusal
from tracker.engine.timers import EFFECT_LAPSED
from tracker.engine.triggers import ends, on_lifting
from tracker.engine.views import Badge
from tracker.gurps.core.capabilities import can_act
from tracker.gurps.core.conditions import FELL
from tracker.gurps.core.fight import CRIPPLED, Fight
from tracker.gurps.core.injury.wounds import INJURED, Injury, InjuryPhase
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.turn.maneuvers import MANEUVER_REFUSALS, Declared, maneuver_of
from tracker.gurps.core.turn.sequence import TURN_CAME, TURN_ENDED
from tracker.gurps.core.vitals import move
from tracker.gurps.model.effects import Effect
from tracker.gurps.rules.hazards.falls import take_fall
from tracker.gurps.rules.mounts_and_flight.flight import Borne, Climb, can_hover, has_broken_wing, is_flying, set_height
from tracker.gurps.rules.mounts_and_flight.saddle import riders_of, unseat
from tracker.gurps.rules.movement.allowance import count
from tracker.gurps.rules.movement.elements import air_move, move_aloft, speed_multiple
from tracker.gurps.rules.positions.levels import FLYING, altitude

_FIRST_SECOND = 5.35
"""Yards fallen in the first second; the distance grows with the square of the time."""


@ends(on_lifting(FLYING))
class Plummet(Effect, frozen=True, tag="plummet"):
    seconds: int = 0
    fallen: int = 0
    shown = Badge("Falling", "bad", "DX−4 each turn to pull out (B398)", public=True)


async def _drop(fight: Fight, who: Id) -> None:
    """One more second of the fall."""
    before, height = fight[who].status.one(Plummet) or Plummet(), altitude(fight, who)
    yards = min(height, round(_FIRST_SECOND * (before.seconds + 1) ** 2) - before.fallen)
    fight.set_effect(who, Plummet(before.seconds + 1, before.fallen + yards))
    if yards < height:
        fight.log_public(fight[who], f" drops to {count(height - yards, 'yard')}.", page="B398", tone="warning")
        await set_height(fight, who, height - yards)
        return
    riders, board, place = riders_of(fight, who), fight.encounter.board, fight[who].place
    for rider in riders:
        unseat(fight, rider)
    await set_height(fight, who, 0)
    is_over_water = board and place and board.terrain(place.hex).water == "deep"
    for each in (who, *riders) if before.fallen + yards else ():
        await take_fall(fight, each, before.fallen + yards, "water" if is_over_water else "hard")


@FELL.hook(FLYING, phase=Phase.LATE)
async def _knocked_out_of_the_air(fight: Fight, who: Id) -> None:
    if is_flying(fight, who) and not fight[who].status.one(Plummet):
        await _drop(fight, who)


@INJURED.hook(FLYING, CRIPPLED, phase=InjuryPhase.FALL)
async def _wing_crippled(fight: Fight, injury: Injury) -> None:
    if has_broken_wing(fight, injury.victim):
        await _knocked_out_of_the_air(fight, injury.victim)


async def _fall_if_unborne(fight: Fight, _: object) -> None:
    for who in fight.encounter.order:
        if fight[who].status.one(Borne) and not move_aloft(fight, who):
            fight.end_effect(who, Borne)
            fight.log_public(fight[who], " has nothing left to stay up with.", page="B398", tone="warning")
            await _knocked_out_of_the_air(fight, who)


@TURN_ENDED.hook(FLYING, phase=Phase.LATE)
async def _stall(fight: Fight, who: Id) -> None:
    if not is_flying(fight, who) or can_hover(fight, who) or fight[who].status.one(Plummet):
        return
    climb, least = fight[who].status.one(Climb) or Climb(), move(fight, who).total * speed_multiple(fight, who) / 4
    if maneuver_of(fight, who).movement != "full" or fight.turn(who).moved + climb.up + climb.down < least:
        fight.log_public(fight[who], " cannot hover, and stalls.", page="B398", tone="warning")
        await _drop(fight, who)


@TURN_CAME.hook(Plummet)
async def _pull_out(fight: Fight, who: Id) -> None:
    if not fight[who].status.one(Plummet):
        return

    def is_able() -> bool:
        is_flier = air_move(fight, who) or fight.features(who).has("walks on air")
        return bool(is_flier) and can_act(fight, who) and not has_broken_wing(fight, who)

    deed, penalty = "tries to pull out of the fall", Modifier("Out of a stall", -4, "B398")
    roll = await roll_against(fight, who, "stall", ["DX"], deed, "B398", penalty, only_if=is_able)
    if roll and roll.succeeded:
        fight.update_status(who, lambda status: status.without(Plummet).__replace__(posture="standing"))
        fight.log_public(fight[who], " turns the fall into a dive.", page="B398", tone="good")
    elif is_flying(fight, who):
        await _drop(fight, who)


@MANEUVER_REFUSALS.hook(Plummet)
def _still_falling(fight: Fight, declared: Declared) -> Iterator[Refusal]:
    if fight[declared.who].status.one(Plummet) and declared.maneuver.name != "do nothing":
        yield Refusal(f"{fight[declared.who].name} is falling.", "B398")


RULES = tuple(stage.hook(Borne, phase=Phase.LAST).of(_fall_if_unborne) for stage in (EFFECT_LAPSED, TURN_ENDED))
