"""Climbing and diving, taking off and landing, hovering and loops (Advanced Vehicle Combat)."""

from collections.abc import Iterator
from typing import Literal

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.parameters import Many, Who
from tracker.engine.questions import Refusal
from tracker.engine.views import Badge, Offer
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.rounds import TURN_STARTED
from tracker.scifi20.core.views import BADGES
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.model.tables import table
from tracker.scifi20.rules.plot import control, driving, passage, plots
from tracker.scifi20.rules.plot.driving import IDLING, PAGE, Maneuver
from tracker.scifi20.rules.plot.opportunity import provoke
from tracker.scifi20.rules.plot.plots import Altitude, altitude, distance_in_words, on_surface_plot
from tracker.scifi20.rules.vessels import crew
from tracker.scifi20.rules.vessels.arguments import MENU
from tracker.scifi20.rules.vessels.crew import Hand
from tracker.scifi20.rules.vessels.defense import adrift, has_pilot
from tracker.scifi20.rules.vessels.piloting import acceleration
from tracker.scifi20.rules.vessels.posts import POST_OFFERS, crew_action, group, offer
from tracker.scifi20.rules.vessels.status import set_speed, speed

Name = Literal["climb", "extreme climb", "dive", "extreme dive", "take-off", "landing", "hover", "loop", "tight loop"]
MANEUVERS = table("plot.flight", dict[Name, Maneuver])
_STEEPNESS = {"climb": 1, "extreme climb": 2, "dive": -1, "extreme dive": -2}
_AFTER_TAKE_OFF = 100
"""Metres: just clear of the treetops."""


class Looping(Effect, frozen=True, tag="vehicle looping"):
    shown = Badge("Looping", tip="It completes the loop next round, with a second check.", public=True)


def _hovers(fight: Fight, who: Id) -> bool:
    sheet = fight.vessel(who)
    return sheet.is_ship or sheet.medium in ("rotor", "hover", "grav")


def _is_built_for(fight: Fight, who: Id, name: Name) -> bool:
    sheet = fight.vessel(who)
    if name == "hover":
        return _hovers(fight, who)
    return sheet.flies or (name in _STEEPNESS and sheet.medium == "submarine")


def _unable(fight: Fight, who: Id, name: Name) -> Refusal | None:
    own, what, height = fight[who].name, MANEUVERS[name].what, altitude(fight, who)
    if not _is_built_for(fight, who, name):
        return Refusal(f"{own} is not built to {what}.", PAGE)
    if name == "hover" and speed(fight, who):
        return Refusal(f"{own} must come to speed 0 to hover.", PAGE)
    if name == "take-off" and height > 0:
        return Refusal(f"{own} is in the air already.", PAGE)
    if name not in ("take-off", "hover") and fight.vessel(who).flies and height <= 0:
        return Refusal(f"{own} is on the ground.", PAGE)
    return None


async def _change_height(fight: Fight, who: Id, steepness: int) -> None:
    """A hex for each 10 kph of acceleration, or two if extreme. A dive adds speed for the next round."""
    sheet = fight.vessel(who)
    unit = plots.hex_metres(plots.the_plot(fight), plots.is_tactical(fight, who))
    height = altitude(fight, who) + steepness * max(1, acceleration(fight, who) // 10) * unit
    height = max(height, min(altitude(fight, who), _AFTER_TAKE_OFF)) if sheet.flies else min(height, 0)
    await driving.move_straight(fight, who)
    fight.set_effect(who, Altitude(height))
    if steepness < 0:
        faster = min(speed(fight, who) - steepness * acceleration(fight, who), sheet.top_speed)
        await set_speed(fight, who, max(faster, speed(fight, who)))
    verb = "climbs" if steepness > 0 else "dives"
    fight.log_public(fight[who], f" {verb} to {distance_in_words(height)}, at {speed(fight, who)} kph.", page=PAGE)


@crew_action("Fly a maneuver", "{who} flies [a] [an] {maneuver}", offered=on_surface_plot)
async def fly_maneuver(fight: Fight, who: Who, maneuver: Name) -> None:
    """Make the round's move a climb, a dive, a take-off, a landing, a hover or a loop."""
    own = plots.steered_by(fight, who, space=False)
    await fight.refuse_if(_unable(fight, own, maneuver))
    if not await driving.attempt(fight, who, MANEUVERS[maneuver]):
        return
    if maneuver in _STEEPNESS:
        await _change_height(fight, own, _STEEPNESS[maneuver])
    elif maneuver == "take-off":
        fight.set_effect(own, Altitude(_AFTER_TAKE_OFF))
        await set_speed(fight, own, fight.vessel(own).top_speed // 2)
        fight.log_public(fight[own], f" takes off, and is doing {speed(fight, own)} kph.", page=PAGE)
        await driving.move_straight(fight, own)
    else:
        await driving.move(fight, own, ())
        if maneuver == "landing":
            fight.set_effect(own, Altitude(0))
            await set_speed(fight, own, 0)
        elif maneuver == "loop":
            fight.set_effect(own, Looping())
        told = {"landing": "lands", "hover": "hovers", "loop": "begins a loop"}.get(maneuver, "makes a tight loop")
        fight.log_public(fight[own], f" {told}.", page=PAGE)


async def _keep_up(fight: Fight, who: Id, name: Name, told: str) -> None:
    """A maneuver that the pilot cannot leave out."""
    hand, maneuver = crew.hand_at(fight, who, "pilot"), MANEUVERS[name]
    await crew.commit(fight, maneuver.duty(hand))
    await provoke(fight, who, f"tries to {maneuver.what}")
    if await control.maneuver_check(fight, hand, maneuver.dc, deed=maneuver.what):
        await driving.move(fight, who, ())
        fight.log_public(fight[who], f" {told}.", page=PAGE)
    else:
        await driving.move_straight(fight, who)


@TURN_STARTED.hook(Looping, phase=Phase.LAST)
async def _complete_loop(fight: Fight, who: Id) -> None:
    if fight[who].status.one(Looping) and (passage.is_due(fight, who) or not on_surface_plot(fight)):
        fight.end_effect(who, Looping)
        if on_surface_plot(fight) and has_pilot(fight, who) and not adrift(fight, who):
            await _keep_up(fight, who, "loop", "completes its loop")


@IDLING.hook()
async def _stay_up(fight: Fight, who: Id) -> None:
    """In the air at speed 0 a craft hovers or falls. In the round in which it stops, it hangs."""
    if speed(fight, who) or altitude(fight, who) <= 0 or adrift(fight, who):
        return
    if not _hovers(fight, who):
        await control.start_fall(fight, who, "stalls")
    elif has_pilot(fight, who) and not crew.tasks_of(fight, crew.hand_at(fight, who, "pilot")):
        await _keep_up(fight, who, "hover", "hovers")


@command("Set altitude", "altitude of {who} {metres}", menu=MENU, offered=on_surface_plot)
async def give_altitude(fight: Fight, who: Many, metres: int) -> None:
    """Say how high vessels are, in metres, with no action. Under water it is below 0."""
    for each in who:
        fight.vessel(each)
        fight.set_effect(each, Altitude(metres))
        fight.log_gm(f"{fight[each].name}: altitude {distance_in_words(metres)}.", PAGE)


@POST_OFFERS.hook("pilot")
def _offers(fight: Fight, hand: Hand) -> Iterator[Offer]:
    who = hand.vessel
    if not on_surface_plot(fight) or not plots.is_under_way(fight, who):
        return
    items = [
        offer(
            fight,
            f"{name.capitalize()}, DC {maneuver.dc}",
            maneuver.duty(hand),
            fly_maneuver(who, name),
            barred=_unable(fight, who, name) or passage.barred(fight, who),
        )
        for name, maneuver in MANEUVERS.items()
        if _is_built_for(fight, who, name)
    ]
    if items:
        yield group("Flight" if fight.vessel(who).flies else "Other maneuvers", items)


@BADGES.hook()
def _badge(fight: Fight, who: Id) -> Iterator[Badge]:
    if on_surface_plot(fight) and fight.is_vessel(who) and (height := altitude(fight, who)):
        yield Badge(f"{distance_in_words(abs(height))} {'up' if height > 0 else 'deep'}", public=True)
