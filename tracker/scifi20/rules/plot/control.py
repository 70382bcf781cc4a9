"""Skids and falls, and regaining control (Failed Driving Maneuvers, Failed Piloting Maneuvers)."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.board.layout import Place
from tracker.engine.dice import Dice
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.hooks import owned_by
from tracker.engine.log_events import About
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Option
from tracker.engine.stages import Usual
from tracker.engine.views import Badge
from tracker.scifi20.core.checks import D100, Outcome, difficulty, failed, happens, table_roll
from tracker.scifi20.core.conditions import afflict
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.model.tables import looked_up
from tracker.scifi20.rules.people import scores
from tracker.scifi20.rules.plot import crashes, going, passage
from tracker.scifi20.rules.plot.opportunity import provoke
from tracker.scifi20.rules.plot.passage import ENTERED, Stride
from tracker.scifi20.rules.plot.plots import Altitude, altitude, is_tactical, on_surface_plot
from tracker.scifi20.rules.vessels import crew
from tracker.scifi20.rules.vessels.crew import Duty, Hand
from tracker.scifi20.rules.vessels.defense import UNCONTROLLED, adrift, agility, has_pilot
from tracker.scifi20.rules.vessels.status import MOVED, is_destroyed, pace, set_speed, speed, vessels

DRIVING, PILOTING = "Failed Driving Maneuvers", "Failed Piloting Maneuvers"
_OUT_OF_CONTROL = "it is out of control"


class Severity(NamedTuple):
    name: str
    penalty: int
    dc: int
    crash: int
    """Percent a round."""


SEVERITIES = (Severity("minor", -2, 10, 10), Severity("major", -4, 16, 25), Severity("severe", -8, 22, 50))
_BY_PACE = {"stopped": -25, "very slow": -25, "slow": -10, "cruising": 0, "fast": 10, "maximum": 25}
_UNTIL_IMPACT = ((10_000_000, 105), (1_000_000, 33), (100_000, 11), (10_000, 3), (2000, 2), (100, 1))


class Skid(Effect, frozen=True, tag="vehicle skid"):
    degree: int
    """An index of `SEVERITIES`."""

    @property
    def severity(self) -> Severity:
        return SEVERITIES[min(max(self.degree, 0), 2)]

    def badge(self, encounter: AnyEncounter) -> Badge:
        name, penalty, dc, crash = self.severity
        tip = f"Those aboard are at −{-penalty}. It has a {crash}% chance a round to crash; DC {dc} regains control."
        return Badge(f"{name.capitalize()} skid", "bad", tip, public=True)


class Fall(Effect, frozen=True, tag="vehicle fall"):
    rounds: int
    """Until impact."""
    spin: bool = False
    low: bool = False
    """It began below 1 km."""

    def badge(self, encounter: AnyEncounter) -> Badge:
        tip = f"Rounds until impact: {self.rounds}."
        return Badge(f"{'Flat spin' if self.spin else 'Falling'} {self.rounds}", "bad", tip, public=True)


def is_out_of_control(fight: Fight, who: Id) -> bool:
    return on_surface_plot(fight) and any(isinstance(each, Skid | Fall) for each in fight[who].status.effects)


async def _roll(fight: Fight, hand: Hand, purpose: str, dc: int | Tally, page: str, deed: str = "") -> Outcome | None:
    """Agility counts even while control is lost."""

    def bonus() -> Tally:
        wild = adrift(fight, hand.vessel) == _OUT_OF_CONTROL
        rating = fight.vessel(hand.vessel).agility if wild else agility(fight, hand.vessel)
        return going.maneuver_bonus(fight, hand, rating)

    return await crew.crew_check(fight, hand, purpose, dc, page, bonus, deed)


async def maneuver_check(fight: Fight, hand: Hand, dc: int, by_speed: bool = False, deed: str = "") -> bool:
    """DC 0 is rolled only in hard going, or `by_speed` when fast, and then only if it can fail."""
    who = hand.vessel
    if not dc:
        hard = going.hardships(fight, who) or (by_speed and going.for_speed(fight, who).value < 0)
        if not hard or going.maneuver_bonus(fight, hand, agility(fight, who)).total >= -1:
            return True
    if not failed(await _roll(fight, hand, "maneuver", dc, going.PAGE, deed)):
        return True
    if altitude(fight, who) > 0:
        second = await _roll(fight, hand, "spin", dc, PILOTING)
        await start_fall(fight, who, "goes out of control", spin=bool(second and not second.succeeded))
    else:
        await _start_skid(fight, who)
    return False


async def _start_skid(fight: Fight, who: Id) -> None:
    modifier, title = _BY_PACE[pace(fight, who)], f"{fight[who].name}: loss of control"
    total = (await table_roll(fight, None, "control", title, DRIVING, D100) or 1) + modifier
    skid = Skid((total > 51) + (total > 84))
    fight.log_gm(f"With {modifier:+} for its speed that is {total}.", DRIVING)
    fight.set_effect(who, skid)
    fight.log_public(fight[who], f" has a {skid.severity.name} loss of control.", page=DRIVING, tone="bad")
    if skid.degree == 1:
        face = await table_roll(fight, None, "direction", f"{fight[who].name}: new direction", DRIVING, Dice(1))
        if face and (place := fight[who].place):
            passage.set_down(fight, who, Place(place.hex, (face - 1) % 6 * 2))
            fight.log_public(fight[who], f" skids onto heading {(face - 1) % 6 * 2 + 1}.", page=DRIVING)


async def start_fall(fight: Fight, who: Id, how: str, spin: bool = False) -> None:
    height = altitude(fight, who)
    rounds = looked_up(_UNTIL_IMPACT, height)
    fight.set_effect(who, Altitude(height))
    fight.log_public(fight[who], f" {how}{', in a flat spin' if spin else ''}.", page=PILOTING, tone="bad")
    if rounds:
        fight.set_effect(who, Fall(rounds, spin, height < 1000))
        fight.log_public(f"Rounds until impact: {rounds}.", page=PILOTING, tone="warning", event=About(who))
    else:
        await crashes.wreck(fight, who, "is too low to save, and hits the ground", PILOTING)


def _can_try(fight: Fight, who: Id) -> bool:
    return has_pilot(fight, who) and adrift(fight, who) == _OUT_OF_CONTROL and not is_destroyed(fight, who)


async def _regain(fight: Fight, who: Id, dc: int | Tally, page: str) -> bool:
    """The pilot's full round, which provokes."""
    if not _can_try(fight, who):
        return False
    hand = crew.hand_at(fight, who, "pilot")
    await crew.commit(fight, Duty(hand, "full", "regain control", page))
    await provoke(fight, who, "fights for control")
    outcome = await _roll(fight, hand, "regain", dc, page) if _can_try(fight, who) else None
    if not (outcome and outcome.succeeded):
        return False
    fight.end_effect(who, Skid)
    fight.end_effect(who, Fall)
    fight.log_public(fight[who], " is under control again.", page=page, tone="good")
    return True


async def slow_down(fight: Fight, who: Id) -> None:
    await set_speed(fight, who, speed(fight, who) - fight.vessel(who).acceleration)
    fight.log_public(fight[who], f" slows to {speed(fight, who)} kph.", page=DRIVING)


async def _skid_on(fight: Fight, who: Id, severity: Severity) -> None:
    """Only what runs on the ground can crash by itself."""
    on_ground = fight.vessel(who).medium not in ("water", "submarine")
    if on_ground and await happens(fight, None, "upset", f"{fight[who].name} crashes", DRIVING, severity.crash):
        await crashes.crash(fight, who)
    elif not await _regain(fight, who, severity.dc, DRIVING):
        await slow_down(fight, who)


async def _fall_on(fight: Fight, who: Id, fall: Fall) -> None:
    for person in crew.aboard(fight, who) if fall.spin else ():
        if fight.can_act(person) and not await scores.passes(fight, person, "Fortitude", 15, PILOTING):
            await afflict(fight, person, "unconscious", fight.until_next_turn(person), PILOTING)
    dc = difficulty(20, PILOTING).plus([Modifier("flat spin", 5 * fall.spin), Modifier("very low", 5 * fall.low)])
    if await _regain(fight, who, dc, PILOTING):
        return
    if fall.rounds > 1:
        fight.set_effect(who, Altitude(altitude(fight, who) * (fall.rounds - 1) // fall.rounds))
        fight.set_effect(who, fall.__replace__(rounds=fall.rounds - 1))
        fight.log_public(fight[who], f" falls. Rounds until impact: {fall.rounds - 1}.", page=PILOTING, tone="warning")
        return
    last = (
        await _roll(fight, crew.hand_at(fight, who, "pilot"), "ditch", dc, PILOTING) if has_pilot(fight, who) else None
    )
    fight.end_effect(who, Fall)
    await crashes.wreck(fight, who, "hits the ground", PILOTING, last.margin if last and last.succeeded else 0)


async def struggle(fight: Fight, who: Id) -> None:
    """A round of being out of control, before the vehicle moves."""
    skid, fall = fight[who].status.one(Skid), fight[who].status.one(Fall)
    if skid and not speed(fight, who):
        fight.end_effect(who, skid)
    elif skid:
        await _skid_on(fight, who, skid.severity)
    elif fall:
        await _fall_on(fight, who, fall)


@MOVED.hook()
async def _come_to_rest(fight: Fight, who: Id) -> None:
    if fight[who].status.one(Skid) and not speed(fight, who):
        fight.end_effect(who, Skid)


@ENTERED.hook()
async def _in_the_way(fight: Fight, stride: Stride, usual: Usual[Stride, bool]) -> bool:
    """On a tactical plot solid ground stops any vehicle, and one out of control may strike another in its hex."""
    who, place, board = stride.who, fight[stride.who].place, fight.encounter.board
    if not (place and board and on_surface_plot(fight) and is_tactical(fight, who)):
        return await usual(stride)
    ground = board.terrain(place.hex)
    if ground.solid and altitude(fight, who) <= max(ground.elevation, 0):
        passage.set_down(fight, who, Place(place.hex.step(stride.direction, -1), place.facing))
        await crashes.crash(fight, who, f"runs into the {ground.name}")
        return False
    for other in list(vessels(fight)) if adrift(fight, who) else ():
        there = fight[other].place
        level = abs(altitude(fight, other) - altitude(fight, who)) < board.scale
        in_path = other != who and there and there.hex == place.hex and level and fight[other].carrier is None
        if in_path and not is_destroyed(fight, other) and await _strikes(fight, who, other):
            await crashes.collide(fight, who, other)
            return False
    return await usual(stride)


async def _strikes(fight: Fight, who: Id, other: Id) -> bool:
    title = f"{fight[who].name} careers through the hex of {fight[other].name}. Do they collide?"
    options = Option("collide", "They collide"), Option("miss", "It misses")
    return await fight.pick(None, "collision", title, DRIVING, *options) == "collide"


@UNCONTROLLED.hook()
def _uncontrolled(fight: Fight, who: Id) -> Iterator[str]:
    if is_out_of_control(fight, who):
        yield _OUT_OF_CONTROL


def _thrown_about(fight: Fight, vessel: Id) -> Iterator[Modifier]:
    if (skid := fight[vessel].status.one(Skid)) and on_surface_plot(fight):
        yield Modifier(f"{skid.severity.name} loss of control", skid.severity.penalty, DRIVING)


RULES = (*owned_by(Skid, *crew.for_all_aboard(_thrown_about)),)
