"""Patching systems in the field (Battlefield Repairs)."""

from collections.abc import Iterator
from math import ceil
from typing import Literal

from tracker.engine.dice import Dice
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Count, Who
from tracker.engine.questions import Refusal
from tracker.engine.triggers import on_lapse
from tracker.engine.views import Badge, Offer
from tracker.engine.witnessing import spelled
from tracker.scifi20.core.checks import difficulty, failed, table_roll
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.rounds import ROUND_LENGTH, TIME_PASSED, Interval
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.model.tables import table
from tracker.scifi20.model.vessel import Vessel
from tracker.scifi20.rules.vessels import casualties, crew, systems
from tracker.scifi20.rules.vessels.arguments import System
from tracker.scifi20.rules.vessels.captain import morale
from tracker.scifi20.rules.vessels.crew import DUTY_REFUSALS, Duty, Hand, Job
from tracker.scifi20.rules.vessels.posts import POST_OFFERS, crew_action, group, offer
from tracker.scifi20.rules.vessels.status import change_harm, harm, is_destroyed, set_harm, vessels

PAGE = "Battlefield Repairs"
_DAY = 86_400
_MOST_INSPECTIONS = 100
_WAYS = table("vessels.repairs", dict[str, tuple[tuple[str, int], ...]])
_PAST_PATCHING = ("fuel", "cargo", "locker", "magazine", "controls", "brain")
_REPAIR = Job("engineer", "full", "make a repair", PAGE)


class Repairing(Effect, frozen=True, tag="repairing"):
    """A repair that is rolled when its time is up."""

    system: str
    seconds: int
    percent: int = 100
    miracle: bool = False
    holder: Id | None = None
    """The officer, if named."""

    def badge(self, encounter: AnyEncounter) -> Badge:
        return Badge("Repairing", tip=f"The {self.system.removeprefix('mount:')}: rolled for when the time is up.")


def _ways(sheet: Vessel, system: str) -> tuple[tuple[str, int], ...]:
    """The skills that mend a system, each with its DC."""
    if mount := sheet.mount(system) if system.startswith("mount:") else None:
        return _WAYS["damper" if mount.kind == "repulsor" else "fire control"]
    if system == "drive" and not sheet.is_ship:
        return _WAYS["gravitics" if sheet.medium == "grav" else "appendages"]
    return _WAYS.get(system, _WAYS["other"])


def patchable(fight: Fight, vessel: Id, system: str) -> int:
    """How many more hits can be made up for. What has a rating stays one short of it."""
    sheet, taken = fight.vessel(vessel), harm(fight, vessel)
    whole = systems.full(sheet, system)
    if system in _PAST_PATCHING or taken.worn.get(system, 0) >= whole:
        return 0
    mount = sheet.mount(system) if system.startswith("mount:") else None
    rated = mount.usp if mount else system in (systems.RATED if sheet.is_ship else ("computer", "sensors", "comms"))
    ceiling = whole - max(bool(rated), taken.worn.get(system, 0))
    return max(0, ceiling - systems.left(fight, vessel, system))


def _engineers(fight: Fight, hand: Hand) -> tuple[list[Id], int]:
    """The named ones, and how many more."""
    named = [who for who in crew.holders(fight, hand.vessel, "engineer") if fight.can_act(who)]
    named += [] if hand.person in (None, *named) else [hand.who]
    return named, casualties.unnamed_left(fight, hand.vessel, "engineering")


def _repair_rank(fight: Fight, hand: Hand, skill: str) -> int:
    named, unnamed = _engineers(fight, hand)
    ranks = sum(fight.person(who).rank(skill) for who in named)
    ranks += unnamed * (crew.unnamed_skill(fight.vessel(hand.vessel), "engineer") or 0)
    return ranks // max(1, len(named) + unnamed)


def _bonus(fight: Fight, hand: Hand, skill: str, percent: int) -> Tally:
    named, unnamed = _engineers(fight, hand)
    working = min(percent, casualties.percent_left(fight, hand.vessel)) // 5 * 5
    shops = systems.left(fight, hand.vessel, "shops") * 20 >= max(1, len(named) + unnamed)
    parts = [
        Modifier("officer’s ranks", ceil(max(0, crew.rank(fight, hand, skill)) / 5), PAGE),
        Modifier("Jury Rig", 2 * crew.has_feat(fight, hand, "Jury Rig"), PAGE),
        Modifier("shops", 2 * shops, PAGE),
        Modifier(f"{working}% of the crew", -ceil((100 - working) / 10), PAGE),
        *morale(fight, hand.vessel),
    ]
    return Tally.of(Modifier(f"crew’s {skill}", _repair_rank(fight, hand, skill)), parts)


async def _roll_repair(fight: Fight, hand: Hand, job: Repairing) -> None:
    vessel, system, sheet = hand.vessel, job.system, fight.vessel(hand.vessel)
    skill, base = max(_ways(sheet, system), key=lambda way: _bonus(fight, hand, way[0], 100).total - way[1])
    dc = difficulty(base, PAGE).plus(
        [
            Modifier("Damage Control", -5 * crew.has_feat(fight, hand, "Damage Control")),
            Modifier("time taken", -20 if job.seconds >= 3600 else -10 if job.seconds >= 60 else 0),
            Modifier("to be exceeded", 1),
        ]
    )
    outcome = await crew.crew_check(fight, hand, "repair", dc, PAGE, lambda: _bonus(fight, hand, skill, job.percent))
    name = fight[vessel], f"’s {systems.label(sheet, system)}"
    if job.miracle:
        change_harm(fight, vessel, lambda taken: taken.__replace__(miracles=(*taken.miracles, system)))
    if outcome is None or not outcome.succeeded:
        fight.log_public("The repair of ", *name, " fails.", page=PAGE)
        return
    room = patchable(fight, vessel, system)
    patches = harm(fight, vessel).patches.get(system, 0) + (room if job.miracle else min(room, 1 + (outcome.die == 20)))
    set_harm(fight, vessel, system, patches=patches)
    fight.log_public(*name, " is patched.", page=PAGE, tone="good")
    fight.log_gm(f"{spelled(name)}: {systems.condition(fight, vessel, system)}.", PAGE)


@crew_action(
    "Repair a system", "{who} repairs {system} [taking a|an {time}] [with {percent} percent] [miracle {miracle}]"
)
async def repair_system(
    fight: Fight,
    who: Who,
    system: System,
    time: Literal["round", "minute", "hour"] = "round",
    percent: Count = 100,
    miracle: bool = False,
) -> None:
    """Patch one hit, with a percentage of the engineering crew. A minute's work is DC −10, and an hour's −20."""
    hand = crew.hand_at(fight, who, "engineer")
    vessel = hand.vessel
    if not patchable(fight, vessel, system):
        name = f"{fight[vessel].name}’s {systems.label(fight.vessel(vessel), system)}"
        raise BadInput(f"Field repairs can do no more for {name}: they stop one short of the full rating.")
    if miracle and (not crew.has_feat(fight, hand, "Miracle Worker") or system in harm(fight, vessel).miracles):
        await fight.refuse("A miracle needs the feat Miracle Worker, and works once on each system.", PAGE)
    await crew.perform(fight, _REPAIR(hand))
    one_round = ROUND_LENGTH(fight, None, 6)
    seconds = max(one_round, {"round": 0, "minute": 60, "hour": 3600}[time])
    job = Repairing(system, seconds, percent, miracle, hand.person, until=fight.for_seconds(seconds))
    if seconds > one_round:
        fight.set_effect(vessel, job)
        crew.log_deed(fight, hand, f" starts a repair of {ceil(seconds / one_round)} rounds.", page=PAGE)
    else:
        await _roll_repair(fight, hand, job)


@on_lapse(Repairing)
async def _time_is_up(fight: Fight, vessel: Id, job: Repairing) -> None:
    if not is_destroyed(fight, vessel):
        hand = Hand(vessel, "engineer", job.holder)
        if crew.is_manned(fight, hand) and patchable(fight, vessel, job.system):
            await _roll_repair(fight, hand, job)


@DUTY_REFUSALS.hook(Repairing)
def _busy(fight: Fight, duty: Duty) -> Iterator[Refusal]:
    hand, job = duty.hand, fight[duty.hand.vessel].status.one(Repairing)
    if job and (hand.post == "engineer" or (job.holder is not None and hand.person == job.holder)):
        yield Refusal(f"{crew.name_of(fight, hand)} is in the middle of a repair.", PAGE)


class Inspection(Effect, frozen=True, tag="patch inspection"):
    due: int
    """The second of game time at which the patches are next checked."""


async def _inspect(fight: Fight, vessel: Id, since: int) -> None:
    """Every 1d6 days, DC 15 keeps the patches whole."""
    name, hand = fight[vessel].name, crew.hand_at(fight, vessel, "engineer")
    for _ in range(_MOST_INSPECTIONS):
        if not harm(fight, vessel).patches:
            fight.end_effect(vessel, Inspection)
            return
        next_one = fight[vessel].status.one(Inspection)
        if next_one is None:
            days = await table_roll(fight, None, "days", f"Days until {name}’s patches are tested", PAGE, Dice(1))
            if days is None:
                return
            fight.set_effect(vessel, next_one := Inspection(since + days * _DAY))
        if next_one.due > fight.encounter.clock:
            return
        since = next_one.due
        fight.end_effect(vessel, Inspection)
        if failed(await crew.crew_check(fight, hand, "patches", 15, PAGE)):
            change_harm(fight, vessel, lambda taken: taken.__replace__(patches={}))
            fight.log_public(fight[vessel], "’s patches give way.", page=PAGE, tone="bad")


@TIME_PASSED.hook()
async def _days_pass(fight: Fight, interval: Interval) -> None:
    for vessel in list(vessels(fight)) if interval.resting else ():
        if interval.seconds >= _DAY or fight[vessel].status.one(Inspection):
            await _inspect(fight, vessel, fight.encounter.clock - interval.seconds)


@POST_OFFERS.hook("engineer")
def _offers(fight: Fight, hand: Hand) -> Iterator[Offer]:
    vessel, sheet = hand.vessel, fight.vessel(hand.vessel)
    for system in systems.damaged(fight, vessel):
        if patchable(fight, vessel, system):
            ways = [
                offer(fight, "This round", _REPAIR(hand), repair_system(vessel, system)),
                offer(fight, "Take an hour", _REPAIR(hand), repair_system(vessel, system, "hour")),
                offer(fight, "Otherwise…", _REPAIR(hand), repair_system.partly(who=vessel)),
            ]
            if crew.has_feat(fight, hand, "Miracle Worker") and system not in harm(fight, vessel).miracles:
                ways.insert(
                    1, offer(fight, "Work a miracle", _REPAIR(hand), repair_system(vessel, system, miracle=True))
                )
            yield group(f"Repair {systems.label(sheet, system)}", ways)
