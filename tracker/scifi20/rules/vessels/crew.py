"""Who is at each post, what their skill is, and what is left of their round (New Actions)."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import NamedTuple

from msgspec import Struct

from tracker.engine.encounter import Id
from tracker.engine.errors import needed
from tracker.engine.hooks import Hook, Owners, Phase
from tracker.engine.log import Tone, Word
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Refusal
from tracker.engine.stages import Event, Gather
from tracker.engine.witnessing import spelled
from tracker.scifi20.core import actions
from tracker.scifi20.core.actions import ACTING, Act, Cost
from tracker.scifi20.core.checks import Outcome, check, opposed, roll_total
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.rounds import TURN_STARTED, UNAWARE
from tracker.scifi20.model.effects import Effect, Until
from tracker.scifi20.model.tables import table
from tracker.scifi20.model.vessel import Vessel
from tracker.scifi20.rules.attacks.plan import ATTACKER_MODIFIERS, Wielding
from tracker.scifi20.rules.people import scores
from tracker.scifi20.rules.people.scores import CHECK_MODIFIERS, Trial
from tracker.scifi20.rules.vessels.status import harm, is_destroyed

PAGE = "New Actions"
SKILLS = table("vessels.skills", dict[str, str])
_TITLES = {"sensors": "sensor operator", "comms": "comms operator", "computer": "computer operator"}
_WEIGHT = {"free": 0, "move": 1, "standard": 1, "full": 2}


class Posted(Effect, frozen=True, tag="posted"):
    """On a person aboard. Someone without it is a passenger."""

    stations: tuple[str, ...]
    """Posts, and the keys of mounts."""


class Task(Struct, frozen=True, forbid_unknown_fields=True):
    hand: str | Id
    """A `Hand.key`."""
    cost: Cost
    what: str
    id: str = ""


class Watch(Effect, frozen=True, tag="watch"):
    """What a vessel's crew have done this round, on its turn or not."""

    tasks: tuple[Task, ...] = ()
    mounts: tuple[str, ...] = ()
    """The keys of those that have been used."""


class Hand(NamedTuple):
    """Whoever works a station: a person aboard, or else the unnamed crew of the sheet."""

    vessel: Id
    station: str
    """A post, or a mount's key."""
    person: Id | None = None

    @property
    def post(self) -> str:
        return "gunner" if self.station.startswith("mount:") else self.station

    @property
    def owners(self) -> Owners:
        return frozenset((self.post,))

    @property
    def who(self) -> Id:
        """Who rolls."""
        return self.vessel if self.person is None else self.person

    @property
    def key(self) -> str | Id:
        return self.station if self.person is None else self.person


class Duty(NamedTuple):
    """An action at a station."""

    hand: Hand
    cost: Cost
    what: str
    """As in "the pilot cannot evade"."""
    page: str = PAGE
    reaction: bool = False
    """It needs no turn."""
    id: str = ""
    """For a rule that picks this one out."""


class Job(NamedTuple):
    """An action of a post that is the same whoever takes it. Calling it gives a hand's `Duty`."""

    post: str
    cost: Cost
    what: str
    page: str
    id: str = ""

    def __call__(self, hand: Hand, reaction: bool = False) -> Duty:
        return Duty(hand, self.cost, self.what, self.page, reaction, self.id)

    async def perform(self, fight: Fight, who: Id) -> Hand:
        """Check it for whoever is at its post, and pay for it."""
        return await perform(fight, self(hand_at(fight, who, self.post)))


DUTY_REFUSALS: Gather[Duty, Refusal] = Gather("why a crew action cannot be taken")
CREW_MODIFIERS: Gather[Hand, Modifier] = Gather("modifiers to a crew roll")
DUTY_TAKEN: Event[Duty] = Event("a crew action has been paid for")
CREW_ROLLED: Event[Hand] = Event("a crew roll has been made")


def for_all_aboard(modifiers: Callable[[Fight, Id], Iterable[Modifier]]) -> tuple[Hook, ...]:
    """Hooks that give a vessel's modifiers to its unnamed crew, and to the checks and attacks of those aboard."""

    @wraps(modifiers)
    def unnamed(fight: Fight, hand: Hand) -> Iterable[Modifier]:
        return modifiers(fight, hand.vessel) if hand.person is None else ()

    @wraps(modifiers)
    def named(fight: Fight, roll: Trial | Wielding) -> Iterable[Modifier]:
        return () if (vessel := fight.vessel_of(roll.who)) is None else modifiers(fight, vessel)

    return CREW_MODIFIERS.hook().of(unnamed), CHECK_MODIFIERS.hook().of(named), ATTACKER_MODIFIERS.hook().of(named)


def aboard(fight: Fight, vessel: Id) -> list[Id]:
    """The named people in a vessel."""
    return [each.id for each in fight.encounter.present() if each.carrier == vessel and fight.is_person(each.id)]


def stations_of(fight: Fight, person: Id) -> tuple[str, ...]:
    posted = fight[person].status.one(Posted)
    return posted.stations if posted else ()


def holders(fight: Fight, vessel: Id, station: str) -> list[Id]:
    return [who for who in aboard(fight, vessel) if station in stations_of(fight, who)]


def unnamed_skill(sheet: Vessel, post: str) -> int | None:
    """None where the sheet has nobody at the post."""
    return next((skill for each, skill in sheet.posts.items() if each == post), sheet.crew)


def watch(fight: Fight, vessel: Id) -> Watch:
    return fight[vessel].status.one(Watch) or Watch()


def has_done(fight: Fight, vessel: Id, id: str) -> bool:
    return any(task.id == id for task in watch(fight, vessel).tasks)


def tasks_of(fight: Fight, hand: Hand) -> list[Task]:
    return [task for task in watch(fight, hand.vessel).tasks if task.hand == hand.key]


def actions_left(fight: Fight, hand: Hand) -> int:
    return max(0, 2 - sum(_WEIGHT[task.cost] for task in tasks_of(fight, hand)))


def hand_at(fight: Fight, who: Id, station: str) -> Hand:
    """Given a person aboard, that person; given a vessel, the freshest of those posted there, or its unnamed hand.

    Gunners with no mount of their own work any that has no gunner of its own.
    """
    vessel = needed(fight.vessel_of(who), f"{fight[who].name} is neither a vessel nor aboard one.")
    if vessel != who:
        return Hand(vessel, station, who if fight.is_person(who) else None)
    named = holders(fight, vessel, station)
    if not named and station.startswith("mount:"):
        named = holders(fight, vessel, "gunner")
    hands = [Hand(vessel, station, person) for person in named]
    return max(
        hands, key=lambda hand: (fight.can_act(hand.who), actions_left(fight, hand)), default=Hand(vessel, station)
    )


def is_manned(fight: Fight, hand: Hand) -> bool:
    if hand.person is not None:
        return fight.can_act(hand.person)
    down = harm(fight, hand.vessel).down
    return unnamed_skill(fight.vessel(hand.vessel), hand.post) is not None and not {hand.station, hand.post} & {*down}


def is_equipped(fight: Fight, hand: Hand) -> bool:
    """Whether the vessel was built with the sensors or the comms that this post works."""
    return bool(getattr(fight.vessel(hand.vessel), hand.post))


def title(sheet: Vessel, station: str) -> str:
    if station.startswith("mount:"):
        return f"{station.removeprefix('mount:')} gunner"
    return "driver" if station == "pilot" and not sheet.flies else _TITLES.get(station, station)


def words_for(fight: Fight, hand: Hand) -> list[Word]:
    if hand.person is not None:
        return [fight[hand.person]]
    return [fight[hand.vessel], f"’s {title(fight.vessel(hand.vessel), hand.station)}"]


def name_of(fight: Fight, hand: Hand) -> str:
    return spelled(words_for(fight, hand))


def log_deed(fight: Fight, hand: Hand, *words: Word, page: str, tone: Tone = "plain") -> None:
    """Log, after the hand's name, what anyone there could see."""
    fight.log_public(*words_for(fight, hand), *words, page=page, tone=tone)


def has_feat(fight: Fight, hand: Hand, *feats: str) -> bool:
    sheet = fight.vessel(hand.vessel) if hand.person is None else fight.person(hand.person)
    return is_manned(fight, hand) and any(sheet.has(feat) for feat in feats)


def ability(fight: Fight, hand: Hand, name: str) -> int:
    """The modifier for "Int" or "Wis"."""
    return fight.vessel(hand.vessel).wits if hand.person is None else fight.person(hand.person).modifier(name)


def skill_for(fight: Fight, hand: Hand) -> str:
    """The post's own. Where there are two, the one that this person has."""
    sheet, skills = fight.vessel(hand.vessel), [SKILLS[hand.post]]
    if hand.post == "pilot":
        skills = ["Pilot"] if sheet.flies else ["Drive", "Driving", "Pilot"]
    elif hand.post == "engineer":
        skills = ["T/Engineering", "T/Mechanical"][:: 1 if sheet.is_ship else -1]
    return next((each for each in skills if hand.person is not None and fight.person(hand.who).skill(each)), skills[0])


def rank(fight: Fight, hand: Hand, skill: str = "") -> int:
    if hand.person is None:
        return unnamed_skill(fight.vessel(hand.vessel), hand.post) or 0
    return fight.person(hand.person).rank(skill or skill_for(fight, hand))


def bonus(fight: Fight, hand: Hand, *modifiers: Modifier, skill: str = "") -> Tally:
    """For a roll at a station, by default with the post's own skill."""
    skill = skill or skill_for(fight, hand)
    own = Tally.of(Modifier(skill, rank(fight, hand))) if hand.person is None else scores.bonus(fight, hand.who, skill)
    return own.plus([*modifiers, *CREW_MODIFIERS(fight, hand)])


def refusal(fight: Fight, duty: Duty, unattended: bool = False) -> Refusal | None:
    """Why a crew action cannot be taken now. In a surprise round each hand has one, of any length."""
    hand, vessel, name = duty.hand, duty.hand.vessel, name_of(fight, duty.hand)
    if is_destroyed(fight, vessel):
        return Refusal(f"{fight[vessel].name} is destroyed.", "Structural Integrity")
    if not unattended and not is_manned(fight, hand):
        vacant = f"{fight[vessel].name} has no {title(fight.vessel(vessel), hand.station)}"
        return Refusal(f"{vacant if hand.person is None else f'{name} is in no state'} to {duty.what}.", PAGE)
    for found in DUTY_REFUSALS(fight, duty):
        return found
    if not fight.encounter.round:
        return None
    if fight.encounter.scene.surprise and fight[vessel].status.has(UNAWARE):
        return Refusal(f"{fight[vessel].name} is unaware, and cannot {duty.what}.", "Unaware")
    if not duty.reaction and not actions.has_turn(fight, vessel):
        return Refusal(f"It is not {fight[vessel].name}’s turn.", "The Round")
    done = [task for task in tasks_of(fight, hand) if task.cost != "free"]
    if (
        actions_left(fight, hand) < _WEIGHT[duty.cost]
        or (duty.cost == "standard" and any(task.cost == "standard" for task in done))
        or (duty.cost != "free" and done and fight.encounter.scene.surprise)
    ):
        needs = "a full round" if duty.cost == "full" else f"a {duty.cost} action"
        return Refusal(f"{name} needs {needs} to {duty.what}, and has used this round to {done[-1].what}.", PAGE)
    return None


def record(fight: Fight, vessel: Id, *tasks: Task, mounts: tuple[str, ...] = ()) -> None:
    if fight.encounter.round:
        old = watch(fight, vessel)
        fight.set_effect(vessel, Watch(old.tasks + tasks, old.mounts + mounts, until=Until(fight.encounter.round)))


async def commit(fight: Fight, duty: Duty) -> None:
    """Pay for an action that has been checked."""
    hand = duty.hand
    if hand.person is not None and actions.has_turn(fight, hand.person):
        await actions.commit(fight, Act(hand.person, duty.cost, duty.what, duty.id))
    else:
        record(fight, hand.vessel, Task(hand.key, duty.cost, duty.what, duty.id))
    await DUTY_TAKEN(fight, duty)


async def perform(fight: Fight, duty: Duty) -> Hand:
    """Check an action and pay for it."""
    await fight.refuse_if(refusal(fight, duty))
    await commit(fight, duty)
    return duty.hand


async def crew_check(
    fight: Fight,
    hand: Hand,
    purpose: str,
    dc: int | Tally,
    page: str,
    tally: Callable[[], Tally] | None = None,
    deed: str = "",
) -> Outcome | None:
    """A check at a station; None if it is skipped. The `deed` names it, if its purpose says too little."""
    heading = f"{name_of(fight, hand)}: {deed or purpose}"
    outcome = await check(fight, hand.who, purpose, tally or (lambda: bonus(fight, hand)), dc, page, heading)
    await CREW_ROLLED(fight, hand)
    return outcome


async def crew_total(fight: Fight, hand: Hand, purpose: str, page: str, *modifiers: Modifier) -> int:
    heading = f"{name_of(fight, hand)}: {purpose}"
    total = await roll_total(fight, hand.who, purpose, lambda: bonus(fight, hand, *modifiers), page, heading)
    await CREW_ROLLED(fight, hand)
    return total


async def crew_contest(
    fight: Fight,
    purpose: str,
    page: str,
    own: Hand,
    other: Hand,
    edge: Callable[[Id, Id], list[Modifier]] = lambda vessel, rival: [],
) -> bool:
    """An opposed roll between two crews; `edge` gives one vessel's modifiers against the other."""
    outcome = await opposed(
        fight,
        purpose,
        page,
        (own.who, lambda: bonus(fight, own, *edge(own.vessel, other.vessel))),
        (other.who, lambda: bonus(fight, other, *edge(other.vessel, own.vessel))),
    )
    for hand in (own, other):
        await CREW_ROLLED(fight, hand)
    return outcome.succeeded


@ACTING.hook()
async def _count_personal_action(fight: Fight, act: Act) -> None:
    if (vessel := fight.vessel_of(act.who)) is not None and vessel != act.who:
        record(fight, vessel, Task(act.who, act.cost, act.what, act.id))


@TURN_STARTED.hook(phase=Phase.EARLY)
async def _charge_for_reactions(fight: Fight, who: Id) -> None:
    """What someone did earlier in the round comes out of their turn."""
    if (vessel := fight.vessel_of(who)) is not None and vessel != who:
        for task in tasks_of(fight, Hand(vessel, "", who)):
            actions.pay(fight, Act(who, task.cost, task.what))
