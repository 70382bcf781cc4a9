"""Speed, range and evasion under the basic rules (Pilot/Driver Actions)."""

from collections.abc import Iterator
from typing import Literal

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Count, Many, Who
from tracker.engine.questions import Choice, Option, Refusal
from tracker.engine.stages import Refine
from tracker.engine.views import Offer
from tracker.scifi20.core.checks import Contest
from tracker.scifi20.core.choices import choice
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.rounds import ROUND_ENDED
from tracker.scifi20.model.tables import looked_up
from tracker.scifi20.model.vessel import BANDS
from tracker.scifi20.rules.vessels import crew, status
from tracker.scifi20.rules.vessels.arguments import MENU, Rival
from tracker.scifi20.rules.vessels.crew import DUTY_REFUSALS, Duty, Hand, Job
from tracker.scifi20.rules.vessels.defense import PAGE as AC_PAGE
from tracker.scifi20.rules.vessels.defense import UNCONTROLLED, Evading, adrift, agility, has_pilot
from tracker.scifi20.rules.vessels.posts import POST_OFFERS, crew_action, group, listed, offer
from tracker.scifi20.rules.vessels.ranges import bands_apart, shift_band
from tracker.scifi20.rules.vessels.systems import working

SPEED, RANGE, EVADE = "Adjust Speed", "Adjust Range", "Evade Attack"
_EVASION = ((39, 8), (34, 6), (29, 4), (21, 2), (11, 1))
DRIVERLESS = "nobody is at the controls"
STEPS = {"close": -1, "hold": 0, "open": 1}
RANGE_WANTED: Refine[Id, str] = Refine("whether a vessel would close, hold or open the range")
_SPEED = Job("pilot", "move", "adjust speed", SPEED)
_WEAVE = Job("pilot", "standard", "fly the evasion", AC_PAGE)
_EVADE = Job("pilot", "full", "evade", EVADE)
_RANGE = Job("pilot", "move", "contest the range", RANGE)


def acceleration(fight: Fight, who: Id) -> int:
    """In space the drive's rating; otherwise kph, less the share of the drive that is lost."""
    sheet, drive = fight.vessel(who), working(fight, who, "drive")
    return drive if status.in_space(fight, who) else sheet.acceleration * drive // max(sheet.drive, 1)


@crew_action("Adjust speed", "{who} changes speed to {new_speed}", offered=status.is_basic)
async def adjust_speed(fight: Fight, who: Who, new_speed: Count) -> None:
    """A move action: speed up or slow down by as much as the vessel's acceleration, or hold course."""
    hand = crew.hand_at(fight, who, "pilot")
    vessel, name, sheet = hand.vessel, fight[hand.vessel].name, fight.vessel(hand.vessel)
    before, most = status.speed(fight, vessel), acceleration(fight, vessel)
    await crew.perform(fight, _SPEED(hand))
    if abs(new_speed - before) > most:
        await fight.refuse(
            f"{name} can change its speed by {most}, from {status.speed_in_words(fight, vessel)}.", SPEED
        )
    if new_speed > max(sheet.top_speed, before) and not status.in_space(fight, vessel):
        await fight.refuse(f"{name}’s top speed is {sheet.top_speed} kph.", SPEED)
    verb = "holds its course at" if new_speed == before else "speeds up to" if new_speed > before else "slows to"
    fight.log_public(fight[hand.vessel], f" {verb} {status.speed_in_words(fight, vessel, new_speed)}.", page=SPEED)
    await status.set_speed(fight, vessel, new_speed)


@command("Set speed", "speed of {who} {new_speed}", menu=MENU, offered=status.has_vessels)
async def give_speed(fight: Fight, who: Many, new_speed: Count) -> None:
    """Say how fast vessels are going, with no action and no limit: in kph, or in space in points."""
    for each in who:
        fight.vessel(each)
        fight.log_gm(f"{fight[each].name}: {status.speed_in_words(fight, each, new_speed)}.", SPEED)
        await status.set_speed(fight, each, new_speed)


@listed(_WEAVE, "Weave")
@crew_action("Take the evasion by hand", "{who} weaves")
async def weave(fight: Fight, who: Who) -> None:
    """A standard action: for a round the vessel's whole Agility counts in its AC."""
    hand = await _WEAVE.perform(fight, who)
    fight.set_effect(hand.vessel, Evading(until=fight.until_next_turn(hand.vessel)))
    fight.log_public(fight[hand.vessel], " weaves.", page=AC_PAGE)


@listed(_EVADE, "Evade", lambda fight, hand: status.is_basic(fight))
@crew_action("Evade attack", "{who} evades", offered=status.is_basic)
async def evade_attack(fight: Fight, who: Who) -> None:
    """A full round: the vessel's whole Agility counts, and the pilot's roll adds up to +8 AC."""
    hand = await _EVADE.perform(fight, who)
    total = await crew.crew_total(fight, hand, "evade", EVADE)
    gain = looked_up(_EVASION, total)
    fight.set_effect(hand.vessel, Evading(gain, until=fight.until_next_turn(hand.vessel)))
    fight.log_amount(hand.vessel, f" evades, for +{gain} AC.", " evades.", EVADE)


async def elect_range(fight: Fight, winner: Hand, title: str, page: str) -> int:
    """By how many bands the winner of a contest for the range changes it."""
    options = (Option("close", "Close in"), Option("hold", "Hold the range"), Option("open", "Open the range"))
    card = choice(winner.who, "range", title, page, options)
    card = card.__replace__(default=RANGE_WANTED(fight, winner.vessel, "hold"))
    return STEPS[await fight.choose(lambda: card) or "hold"]


def _can_oppose(fight: Fight, hand: Hand) -> bool:
    busy = any(task.cost in ("move", "full") for task in crew.tasks_of(fight, hand))
    return not busy and not crew.refusal(fight, _RANGE(hand, reaction=True))


@crew_action("Adjust range", "{who} tries to {way} range to|with|from {target}", offered=status.is_basic)
async def adjust_range(fight: Fight, who: Who, target: Rival, way: Literal["close", "open"]) -> None:
    """A move action for both drivers, if the other still has one: the winner shifts the range by a band."""
    hand, other = crew.hand_at(fight, who, "pilot"), crew.hand_at(fight, target, "pilot")
    vessel = hand.vessel
    if status.in_space(fight, vessel):
        await fight.refuse("In space the astrogators settle the range as each round starts.", "Range Check")
    await crew.perform(fight, _RANGE(hand))

    def edge(own: Id, rival: Id) -> list[Modifier]:
        return [
            Modifier("faster", max(0, status.speed(fight, own) - status.speed(fight, rival)) // 10, RANGE),
            Modifier("acceleration", max(0, acceleration(fight, own) - acceleration(fight, rival)), RANGE),
            Modifier("Agility", agility(fight, own), RANGE),
        ]

    def card() -> Choice | None:
        if not _can_oppose(fight, other) or not fight.are_foes(vessel, target):
            return None
        title = f"{fight[vessel].name} tries to {way} the range. Does {fight[target].name} oppose it?"
        options = Option("oppose", "Oppose", "Uses this round’s move action."), Option("allow", "Let it")
        own, theirs = crew.bonus(fight, hand, *edge(vessel, target)), crew.bonus(fight, other, *edge(target, vessel))
        odds = Contest(vessel, own.total, theirs.total, must_beat=False)
        return choice(other.who, "oppose", title, RANGE, options, odds)

    steps = STEPS[way]
    if await fight.choose(card) == "oppose":
        await crew.commit(fight, _RANGE(other, reaction=True))
        if not await crew.crew_contest(fight, "range", RANGE, hand, other, edge):
            steps = await elect_range(fight, other, f"{fight[target].name} wins the contest for the range.", RANGE)
    await shift_band(fight, vessel, target, steps, RANGE)


@DUTY_REFUSALS.hook()
def _needs_control(fight: Fight, duty: Duty) -> Iterator[Refusal]:
    vessel = duty.hand.vessel
    if duty.hand.post in ("pilot", "astrogator") and (reason := adrift(fight, vessel)):
        yield Refusal(f"{fight[vessel].name} cannot {duty.what}: {reason}.", "Internal Damage")


@UNCONTROLLED.hook()
def _driverless(fight: Fight, who: Id) -> Iterator[str]:
    if status.speed(fight, who) and not status.in_space(fight, who) and not has_pilot(fight, who):
        yield DRIVERLESS


@ROUND_ENDED.hook()
async def _coast(fight: Fight, _: None) -> None:
    """Out of control, a vehicle slows at its usual rate, and a flyer comes down (Damage Explanations)."""
    for who in list(status.vessels(fight)) if status.is_basic(fight) else ():
        if status.speed(fight, who) and not status.in_space(fight, who) and adrift(fight, who):
            sheet = fight.vessel(who)
            await status.set_speed(fight, who, status.speed(fight, who) - sheet.acceleration)
            falling = ", and loses height" if sheet.flies else ""
            fight.log_public(
                fight[who], f" slows to {status.speed_in_words(fight, who)}{falling}.", page="Internal Damage"
            )


def _speed_offers(fight: Fight, hand: Hand) -> list[Offer]:
    vessel, duty = hand.vessel, _SPEED(hand)
    now, most = status.speed(fight, vessel), acceleration(fight, vessel)
    top = now + most if status.in_space(fight, vessel) else min(now + most, max(now, fight.vessel(vessel).top_speed))
    choices = {max(0, now - most): "Slow to", top: "Speed up to", now: "Hold"}
    offers = [
        offer(fight, f"{verb} {status.speed_in_words(fight, vessel, new)}", duty, adjust_speed(vessel, new))
        for new, verb in sorted(choices.items(), reverse=True)
    ]
    return [*offers, offer(fight, "Another speed…", duty, adjust_speed.partly(who=vessel))]


@POST_OFFERS.hook("pilot")
def _offers(fight: Fight, hand: Hand) -> Iterator[Offer]:
    vessel = hand.vessel
    if not status.is_basic(fight):
        return
    yield group("Speed", _speed_offers(fight, hand))
    for foe in () if status.in_space(fight, vessel) else status.foes_of(fight, vessel):
        apart, name = bands_apart(fight, vessel, foe), fight[foe].name
        if apart:
            yield offer(fight, f"Close on {name}", _RANGE(hand), adjust_range(vessel, foe, "close"))
        if apart < len(BANDS) - 1:
            yield offer(fight, f"Pull away from {name}", _RANGE(hand), adjust_range(vessel, foe, "open"))
