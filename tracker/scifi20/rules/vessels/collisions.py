"""Ramming, clutter and what a collision costs under the basic rules (Collisions, Avoid Collision)."""

from typing import Literal

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.log_events import Announced
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Count, Who
from tracker.engine.questions import Refusal
from tracker.scifi20.core.arguments import Other
from tracker.scifi20.core.checks import difficulty, failed
from tracker.scifi20.core.damage import land
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.rounds import TURN_STARTED
from tracker.scifi20.model.blows import flat_blow
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.model.person import Thing
from tracker.scifi20.model.tables import table
from tracker.scifi20.rules.people.scores import armor_rating
from tracker.scifi20.rules.vessels import crew
from tracker.scifi20.rules.vessels.arguments import MENU, Rival
from tracker.scifi20.rules.vessels.crew import Duty, Job
from tracker.scifi20.rules.vessels.posts import crew_action, listed
from tracker.scifi20.rules.vessels.pursuit import outflies
from tracker.scifi20.rules.vessels.ranges import bands_apart
from tracker.scifi20.rules.vessels.status import in_space, is_basic, pace, si, speed
from tracker.scifi20.rules.vessels.structure import destroy

PAGE, AVOID = "Collisions", "Avoid Collision"

Obstacle = Literal["stone", "large tree", "wood", "small tree", "bush", "celestial body"]
Hazard = Literal[
    "none", "traffic", "heavy brush", "heavy traffic", "light woods", "debris", "light asteroids", "asteroids",
    "heavy asteroids",
]  # fmt: skip

_PERCENT_OF_SI = {"stopped": 0, "very slow": 10, "slow": 25, "cruising": 50, "fast": 100, "maximum": 200}
_HARDNESS: dict[Obstacle, int] = {"stone": 300, "large tree": 200, "wood": 150, "small tree": 125, "bush": 110}
_HAZARDS = table("vessels.clutter", dict[Hazard, tuple[int, Obstacle]])
_FOR_PACE = {"slow": 5, "cruising": 10, "fast": 15, "maximum": 15}
_RAM = Job("pilot", "full", "ram", "Ram")


class Clutter(Effect, frozen=True, tag="clutter"):
    """On the scene."""

    hazard: Hazard
    si: int
    """Of what a vessel hits."""


def _impact(fight: Fight, who: Id) -> int:
    """The damage that a party to a collision deals."""
    sheet = fight[who].sheet
    if isinstance(sheet, Thing):
        return max(0, sheet.si - fight[who].status.si_lost) * 3
    if fight.is_person(who):
        return fight.person(who).constitution + armor_rating(fight, who)
    now, moving = max(0, si(fight, who)), pace(fight, who)
    fight.log_gm(f"{fight[who].name} is {moving}, and deals {_PERCENT_OF_SI[moving]}% of its {now} SI.", PAGE)
    return now * _PERCENT_OF_SI[moving] // 100


@command("Collide with another", "{who} collides with {target}", menu=MENU, offered=is_basic)
async def collide(fight: Fight, who: Who, target: Other) -> None:
    """A vessel runs into another, a person or an object. Each deals damage by its SI and its speed."""
    fight.vessel(who)
    if fight.vessel_of(target) == who:
        raise BadInput(f"{fight[who].name} cannot collide with itself.")
    fight.log_public(fight[who], " collides with ", fight[target], ".", page=PAGE, tone="warning")
    for blow in (
        flat_blow(who, target, _impact(fight, who), "Collision"),
        flat_blow(target, who, _impact(fight, target), "Collision"),
    ):
        await land(fight, blow)


@command("Crash into an obstacle", "{who} crashes into {obstacle} [of {its_si} si]", menu=MENU, offered=is_basic)
async def crash_into(fight: Fight, who: Who, obstacle: Obstacle, its_si: Count = 10) -> None:
    """The obstacle deals its SI, 10 unless given, times a factor for its kind. A celestial body destroys."""
    fight.vessel(who)
    fight.log_public(fight[who], f" crashes: {obstacle}.", page=PAGE, tone="warning")
    if obstacle == "celestial body":
        await destroy(fight, who, PAGE, "Crashes")
        return
    fight.log_gm(f"The obstacle deals {_HARDNESS[obstacle]}% of its {its_si} SI.", PAGE)
    await land(fight, flat_blow(None, who, its_si * _HARDNESS[obstacle] // 100, "Crashes"))


def _obstacle(fight: Fight, vessel: Id, target: Id) -> Refusal | None:
    if bands_apart(fight, vessel, target):
        return Refusal("Ramming needs Close range.", "Ram")
    if speed(fight, vessel) <= speed(fight, target):
        return Refusal(f"{fight[vessel].name} must be faster than {fight[target].name} to ram it.", "Ram")
    return None


@listed(_RAM, "Ram", lambda fight, hand, foe: is_basic(fight) and not bands_apart(fight, hand.vessel, foe), _obstacle)
@crew_action("Ram", "{who} rams {target}", offered=is_basic)
async def ram_vessel(fight: Fight, who: Who, target: Rival) -> None:
    """A full round at Close range: win an opposed roll to collide with a slower vessel."""
    hand = crew.hand_at(fight, who, "pilot")
    await fight.refuse_if(_obstacle(fight, hand.vessel, target))
    await crew.perform(fight, _RAM(hand))
    if await outflies(fight, "ram", "Ram", hand, target):
        await collide.run(fight, hand.vessel, target)
    else:
        fight.log_public(fight[target], " avoids being rammed by ", fight[hand.vessel], ".", page="Ram")


@command("Clutter", "clutter {hazard} [of {its_si} si]", menu="Fight/Vessels", offered=is_basic)
async def set_clutter(fight: Fight, hazard: Hazard, its_si: Count = 10) -> None:
    """Fill the scene with things to hit, each of 10 SI unless given: moving pilots spend every turn avoiding them."""
    fight.change_scene(
        lambda scene: scene.without(Clutter) if hazard == "none" else scene.setting(Clutter(hazard, its_si))
    )
    fight.log_public(
        "The way is clear." if hazard == "none" else f"The vessels are among {hazard}.", page=AVOID, event=Announced()
    )


@TURN_STARTED.hook(Clutter)
async def _avoid(fight: Fight, who: Id) -> None:
    clutter = fight.encounter.scene.one(Clutter)
    if not clutter or clutter.hazard == "none" or not fight.is_vessel(who) or not speed(fight, who):
        return
    if not is_basic(fight):
        return
    hand, (hazard, obstacle) = crew.hand_at(fight, who, "pilot"), _HAZARDS[clutter.hazard]
    haste = speed(fight, who) // 6 * 5 if in_space(fight, who) else _FOR_PACE.get(pace(fight, who), 0)
    dc = difficulty(5).plus([Modifier(clutter.hazard, hazard, AVOID), Modifier("speed", haste, AVOID)])
    if not crew.refusal(fight, Duty(hand, "free", "steer", AVOID)):
        await crew.commit(fight, Duty(hand, "full", "avoid a collision", AVOID))
        if not failed(await crew.crew_check(fight, hand, "avoid collision", dc, AVOID)):
            fight.log_public(fight[who], f" finds a way through the {clutter.hazard}.", page=AVOID)
            return
    await crash_into.run(fight, who, obstacle, clutter.si)
