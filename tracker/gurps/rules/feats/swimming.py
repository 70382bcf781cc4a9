"""Swimming and drowning (B354, B436)."""

from collections.abc import Iterator

from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Count, Many, Who
from tracker.engine.questions import Field
from tracker.engine.triggers import on_lapse
from tracker.engine.views import Badge
from tracker.gurps.core.capabilities import is_helpless
from tracker.gurps.core.clock import again_in
from tracker.gurps.core.conditions import CONDITION_BEGAN, Onset, afflict, has, is_out, lift
from tracker.gurps.core.fight import MAP, Fight
from tracker.gurps.core.injury.fatigue import lose_fp
from tracker.gurps.core.offering import offer_while, while_anyone
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.rolls.success import success_roll
from tracker.gurps.core.vitals import encumbrance, fp, is_tired
from tracker.gurps.model.durations import MINUTE
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.scores import max_fp
from tracker.gurps.rules.breathing.holding_breath import SUFFOCATING
from tracker.gurps.rules.breathing.suffocation import BlackedOut
from tracker.gurps.rules.checks.extra_effort import boosted
from tracker.gurps.rules.checks.hazard_rolls import skill_target, withstand
from tracker.gurps.rules.feats.card import MENU, Feat, Values, figure
from tracker.gurps.rules.hazards.falls import SPLASHED, SWIMMING
from tracker.gurps.rules.movement.elements import AtHomeInWater, air_move, basic_water_move
from tracker.gurps.rules.positions.stages import HEX_ENTERED, Stride
from tracker.gurps.rules.recovery.regained_points import seconds_to_go
from tracker.gurps.rules.recovery.rest import FP_HELD_BACK, spend_time

LONGEST_SWIM = 240
"""Minutes."""
_BETWEEN_TIRINGS = 30 * MINUTE


class InWater(Effect, frozen=True, tag="in water"):
    """It runs out at the next Swimming roll, or each second for one who struggles at 0 FP."""

    began: int = 0
    wait: int = 0
    """The next Swimming roll is this many seconds after `began`."""
    struggling: bool = False
    since: int = 0
    """The start of the half hour that ends in a roll against fatigue."""
    willing: bool = False
    """They went in on purpose, and have yet to make the first roll."""
    has_floated: bool = False
    """They have made a Swimming roll, and may shed armor."""

    def badge(self, encounter: AnyEncounter) -> Badge:
        if self.struggling:
            return Badge("Drowning", "bad", "Rolls Swimming every 5 seconds, or loses 1 FP (B354)", public=True)
        return Badge("Swimming", tip="Rolls Swimming every 5 minutes (B354)", public=True)


def water_move(fight: Fight, who: Id) -> float:
    """Yards a second, with load and weariness."""
    speed = basic_water_move(fight, who) * (5 - encumbrance(fight, who)) / 5
    return boosted(fight, who, "swimming", speed / (2 if is_tired(fight[who]) else 1))


def swimming_target(fight: Fight, who: Id, *more: Modifier) -> Tally:
    load = Modifier("Load", -2 * encumbrance(fight, who), "B354")
    return skill_target(fight, who, "swimming", *SWIMMING, [load, *more])


def _on_purpose(is_so: bool) -> Modifier:
    return Modifier("Went in on purpose", 3 * is_so, "B354")


async def enter_water(fight: Fight, who: Id, on_purpose: bool = False, mid_move: bool = False) -> None:
    """One who moves into it rolls as the turn ends."""
    if fight.features(who).has("swimmer") and not fight[who].place and not fight[who].status.one(AtHomeInWater):
        fight.add_effect(who, AtHomeInWater())
        fight.log_public(fight[who], " is in the water.", page="B354")
    is_safe = fight.features(who).has("swimmer", "no breathing", "gills") or has(fight, who, "dead")
    if not is_safe and not fight[who].status.one(InWater):
        until = fight.through_next_turn(who, 0) if mid_move else None
        fight.add_effect(
            who, InWater(began=fight.encounter.clock, since=fight.encounter.clock, willing=on_purpose, until=until)
        )
        fight.log_public(fight[who], " is in deep water.", page="B354")
        if not mid_move:
            await _stay_afloat(fight, who)


async def _stay_afloat(fight: Fight, who: Id) -> None:
    """Five seconds to the next roll after a failure, a minute after recovering, and otherwise five minutes."""
    if is_helpless(fight, who):
        await afflict(fight, who, SUFFOCATING, page="B436")
        _set_timer(fight, who, fight.encounter.clock + MINUTE, struggling=True)
        return
    await lift(fight, who, SUFFOCATING)
    if not max_fp(fight[who].sheet) and seconds_to_go(fight):
        # With no FP to lose, only the last roll of a jump decides anything.
        _set_timer(fight, who, fight.encounter.clock + seconds_to_go(fight), struggling=False)
        return

    def target() -> Tally | None:
        state = fight[who].status.one(InWater)
        return swimming_target(fight, who, _on_purpose(state.willing)) if state else None

    sinks, title = fight.features(who).has("sinks"), f"{fight[who].name} tries to stay afloat"
    if sinks:
        fight.log_public(fight[who], " cannot float, and sinks.", page="B165", tone="warning")
    roll = None if sinks else await success_roll(fight, who, "swimming", target, title, "B354")
    state, is_failed = fight[who].status.one(InWater), sinks or bool(roll and not roll.succeeded)
    if state is None:
        return
    if is_failed:
        await swallow_water(fight, who)
    else:
        fight.set_effect(who, state.__replace__(has_floated=True))
        wait = MINUTE if state.struggling else 5 * MINUTE
        _set_timer(fight, who, again_in(fight, wait, skipped=roll is None).count, struggling=False)


async def swallow_water(fight: Fight, who: Id) -> None:
    fight.log_public(fight[who], " swallows water.", page="B354", tone="warning")
    await lose_fp(fight, who, 1, "drowning", "B354")
    _set_timer(fight, who, fight.encounter.clock + 5, struggling=True)


def _set_timer(fight: Fight, who: Id, due: int, struggling: bool) -> None:
    state, fighter = fight[who].status.one(InWater), fight[who]
    is_spent = struggling and max_fp(fighter.sheet) > 0 and fp(fighter) <= 0 and not is_out(fight, who)
    if state and not has(fight, who, "dead"):
        until = fight.for_seconds(1 if is_spent else max(1, due - fight.encounter.clock))
        fight.set_effect(
            who, state.__replace__(wait=due - state.began, struggling=struggling, willing=False, until=until)
        )


@on_lapse(InWater)
async def _next_second_or_roll(fight: Fight, who: Id, state: InWater) -> None:
    if has(fight, who, "dead"):
        return
    now = fight.encounter.clock
    due, is_tiring = state.began + state.wait, now >= state.since + _BETWEEN_TIRINGS
    fight.add_effect(who, state.__replace__(until=None, since=now - (now - state.since) % _BETWEEN_TIRINGS))
    if is_tiring and not is_out(fight, who):
        await _roll_against_fatigue(fight, who)
    if state.struggling and max_fp(fight[who].sheet) and fp(fight[who]) <= 0 and not is_out(fight, who):
        roll = await withstand(fight, who, "suffocation", "fights for breath", "B354", score="Will")
        if roll and not roll.succeeded:
            await afflict(fight, who, "unconscious", page="B354")
            fight.set_effect(who, BlackedOut())
    if now >= due:
        await _stay_afloat(fight, who)
    else:
        _set_timer(fight, who, due, state.struggling)


async def _roll_against_fatigue(fight: Fight, who: Id) -> None:
    if not max_fp(fight[who].sheet):
        return
    roll = await roll_against(fight, who, "endurance", ["HT", "Swimming"], "swims on", "B354")
    if roll and not roll.succeeded:
        await lose_fp(fight, who, 1, "swimming", "B354", exertion=True)


@CONDITION_BEGAN.hook(InWater)
async def _drown_if_helpless(fight: Fight, onset: Onset) -> None:
    who = onset.who
    if fight[who].status.one(InWater) and onset.name == "dead":
        fight.end_effect(who, InWater)
    elif fight[who].status.one(InWater) and onset.name != SUFFOCATING and is_helpless(fight, who):
        await afflict(fight, who, SUFFOCATING, page="B436")


async def come_ashore(fight: Fight, who: Id) -> None:
    """One who went under senseless does not breathe until the lungs are cleared."""
    fight.end_effect(who, AtHomeInWater)
    if fight[who].status.one(InWater):
        fight.end_effect(who, InWater)
        fight.log_public(fight[who], " is out of deep water.", page="B354", tone="good")
        if not is_out(fight, who):
            await lift(fight, who, SUFFOCATING)


@HEX_ENTERED.hook(MAP)
async def _on_entering(fight: Fight, stride: Stride) -> None:
    board, fighter = fight.encounter.board, fight[stride.who]
    if board and board.terrain(stride.end.hex).water == "deep":
        is_moving = stride.cause == "move" and fight.encounter.active == fighter.id
        stays_dry = air_move(fight, fighter.id) or fight.features(fighter.id).has("walks on liquid", "walks on air")
        stays_dry = stays_dry or has(fight, fighter.id, "flying")
        if fighter.carrier is None and not (stays_dry and not is_helpless(fight, fighter.id)):
            await enter_water(fight, fighter.id, stride.cause in ("move", "retreat"), mid_move=is_moving)
    elif fighter.status.one(InWater) or fighter.status.one(AtHomeInWater):
        await come_ashore(fight, fighter.id)


@command("Enter deep water", "{who} enters|enter the water [on purpose {on_purpose}]", menu=MENU)
async def go_in(fight: Fight, who: Many, on_purpose: bool = True) -> None:
    """Swimming is rolled now and as time passes. On a map, entering a hex of deep water does this."""
    async for each in fight.one_by_one(who):
        await enter_water(fight, each, on_purpose)


def _is_in_water(fight: Fight, who: Id) -> bool:
    return bool(fight[who].status.one(InWater) or fight[who].status.one(AtHomeInWater))


@command("Leave the water", "{who} leaves|leave the water", menu=MENU, offered=while_anyone(_is_in_water))
async def come_out(fight: Fight, who: Many) -> None:
    """End the Swimming rolls."""
    for each in who:
        await come_ashore(fight, each)


@command("Swim hard", "{who} swims for {minutes} minute|minutes|min", menu=MENU)
async def swim(fight: Fight, who: Who, minutes: Count) -> None:
    """At top speed, with a roll against fatigue each minute. The clock runs."""
    if not 0 < minutes <= LONGEST_SWIM:
        raise BadInput(f"A swim is worked out for 1 to {LONGEST_SWIM} minutes at a time.")
    if fight.encounter.round:
        await fight.refuse("A long swim makes the clock jump: end the fight first.", "B354")
    await enter_water(fight, who, on_purpose=True)
    yards = 0.0
    for _ in range(minutes):
        if is_out(fight, who):
            break
        state = fight[who].status.one(InWater)
        yards += 0 if state and state.struggling else MINUTE * water_move(fight, who)
        await spend_time(fight, MINUTE, (), doing=(fight[who], " swims"))
        await _roll_against_fatigue(fight, who)
    fight.log_public(fight[who], f" has swum {figure(yards)} yards.", page="B354")


@FP_HELD_BACK.hook(InWater)
def _no_rest(fight: Fight, who: Id) -> list[int]:
    return [fight[who].status.fatigue] if fight[who].status.one(InWater) else []


def _figures(fight: Fight, who: Id, values: Values) -> Iterator[str]:
    yield f"{figure(10 * water_move(fight, who))} yards in 10 seconds."
    if not fight.features(who).has("swimmer"):
        target = swimming_target(fight, who, _on_purpose(values["willing"]))
        yield f"Roll against {target.total} on entering, and every 5 minutes: {target}."


async def _act(fight: Fight, who: Id, values: Values) -> None:
    await enter_water(fight, who, values["willing"])


RULES = (
    Feat("swimming", "B354", (Field("willing", "On purpose", True),), _figures, "Go in", _act),
    SPLASHED.hook().of(enter_water),
    offer_while(AtHomeInWater, come_out.label, lambda who: come_out((who,))),
    offer_while(InWater, come_out.label, lambda who: come_out((who,))),
)
