"""A ship in space coasts at its speed, and then its drive may shift it (Advanced Space Combat)."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from tracker.board.layout import Place
from tracker.engine.conditions import clear
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.hooks import Phase
from tracker.engine.parameters import Count, Who
from tracker.engine.questions import Option, Refusal
from tracker.engine.views import Offer
from tracker.scifi20.core.actions import Cost
from tracker.scifi20.core.checks import failed
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.rounds import ROUND_ENDED, TURN_STARTED
from tracker.scifi20.model.tables import table
from tracker.scifi20.rules.plot import passage, plots, worlds
from tracker.scifi20.rules.plot.compass import track, turned
from tracker.scifi20.rules.plot.passage import travel, whereabouts
from tracker.scifi20.rules.plot.plots import on_space_plot
from tracker.scifi20.rules.plot.squadrons import squadron
from tracker.scifi20.rules.vessels import crew
from tracker.scifi20.rules.vessels.crew import Duty, Hand
from tracker.scifi20.rules.vessels.defense import Evading, adrift
from tracker.scifi20.rules.vessels.posts import POST_OFFERS, crew_action, group, offer
from tracker.scifi20.rules.vessels.ranges import bands_apart
from tracker.scifi20.rules.vessels.spaceflight import DECAYING, IN_ORBIT
from tracker.scifi20.rules.vessels.status import foes_of, is_destroyed, set_speed, speed, vessels
from tracker.scifi20.rules.vessels.systems import working

PAGE, FAILED = passage.SPACE, "Failed Maneuver"
Name = Literal["accelerate", "decelerate", "bank", "turn", "drift", "braking drift"]
Side = Literal["left", "right"]


class Maneuver(Struct, frozen=True):
    dc: int
    cost: Cost
    off: int
    """The way that it shifts, in points off the heading."""
    turn: int
    gain: int
    """Speed for each hex shifted."""
    least: int = 1

    @property
    def is_sided(self) -> bool:
        return self.off % 6 != 0


MANEUVERS = table("plot.burns", dict[Name, Maneuver])
_GOES_WRONG = table("plot.failed_burns", dict[Name, list[list[Name]]])


class Burn(NamedTuple):
    name: Name
    side: Side | None
    hexes: int

    def __str__(self) -> str:
        return " ".join(filter(None, (self.name, self.side, str(self.hexes))))

    def places(self, start: Place) -> list[Place]:
        """The shift, with the new heading at its end."""
        maneuver, sign = MANEUVERS[self.name], -1 if self.side == "left" else 1
        *way, end = track(start, self.hexes, sign * maneuver.off)
        return [*way, turned(end, sign * maneuver.turn)]

    def speed_from(self, now: int) -> int:
        return max(0, now + MANEUVERS[self.name].gain * self.hexes)


def drive(fight: Fight, who: Id) -> int:
    """A squadron has that of its slowest ship."""
    return min(working(fight, each, "drive") for each in squadron(fight, who))


def _sides(name: Name) -> tuple[Side | None, ...]:
    return ("left", "right") if MANEUVERS[name].is_sided else (None,)


def burns(fight: Fight, who: Id) -> list[Burn]:
    """All that its drive allows."""
    return [
        Burn(name, side, hexes)
        for name, maneuver in MANEUVERS.items()
        for side in _sides(name)
        for hexes in range(maneuver.least, min(drive(fight, who), plots.PANEL_WIDTH) + 1)
    ]


def helm(fight: Fight, who: Id) -> Hand:
    """The astrogator steers on the strategic plot, and the pilot on a tactical one or if there is no astrogator."""
    hand = crew.hand_at(fight, who, "astrogator")
    strategic = not plots.is_tactical(fight, hand.vessel)
    return hand if strategic and crew.is_manned(fight, hand) else crew.hand_at(fight, who, "pilot")


def duty_for(hand: Hand, name: Name) -> Duty:
    return Duty(hand, MANEUVERS[name].cost, "drift and brake" if name == "braking drift" else name, PAGE)


def is_parked(fight: Fight, who: Id) -> bool:
    return not speed(fight, who) or fight[who].status.has(IN_ORBIT)


@TURN_STARTED.hook(phase=Phase.LAST)
async def coast(fight: Fight, who: Id) -> None:
    """The required move: its whole speed along its heading, and then the pull of any world that it has passed."""
    if not on_space_plot(fight) or not passage.is_due(fight, who) or squadron(fight, who)[0] != who:
        return
    places = [] if is_parked(fight, who) or is_destroyed(fight, who) else passage.straight_on(fight, who)
    passage.begin_move(fight, who, passage.swing_after(fight, who), spare=True)
    if not places or not await travel(fight, who, places):
        return
    fight.log_public(fight[who], " coasts to ", *whereabouts(fight, who), ".", page=PAGE)
    if (pulled := worlds.pull(fight, places)) and not await worlds.seek_orbit(fight, who):
        fight.log_public("Gravity pulls ", fight[who], " to ", pulled[-1].hex, ".", page=worlds.PAGE)
        await travel(fight, who, pulled)


async def _gone_wrong(fight: Fight, hand: Hand, burn: Burn) -> Burn:
    total = await crew.crew_total(fight, hand, "recovery", FAILED)
    outcomes = {
        str(each): each
        for name in _GOES_WRONG[burn.name][(total > 15) + (total > 25)]
        for side in _sides(name)
        if side is None or burn.side in (None, side)
        for each in [Burn(name, side, burn.hexes)]
    }
    first = next(iter(outcomes))
    title = f"{fight[hand.vessel].name} is off course. What does it do?"
    options = (Option(key, key.capitalize()) for key in outcomes)
    key = len(outcomes) > 1 and await fight.pick(None, "course", title, FAILED, *options)
    fight.log_public(fight[hand.vessel], f" is off course: {burn} becomes {key or first}.", page=FAILED, tone="warning")
    return outcomes[key or first]


@crew_action("Maneuver a ship", "{who} burns [to] {maneuver} [{side}] [by {hexes}]", offered=on_space_plot)
async def burn_drive(fight: Fight, who: Who, maneuver: Name, side: Side | None = None, hexes: Count = 0) -> None:
    """Shift by up to the drive's rating in hexes, by default all of it, and change speed and heading to match."""
    ship, kind = plots.steered_by(fight, who, space=True), MANEUVERS[maneuver]
    if kind.is_sided and side is None:
        raise BadInput(f"Say which way: “{maneuver} left” or “{maneuver} right”.")
    if hexes > plots.PANEL_WIDTH:
        raise BadInput(f"{hexes} hexes is more than the whole plot.")
    await coast(fight, ship)
    if not plots.is_under_way(fight, ship):
        return
    burn = Burn(maneuver, side if kind.is_sided else None, hexes or max(min(drive(fight, ship), 6), kind.least))
    if refused := passage.barred(fight, ship):
        await fight.refuse(*refused)
    elif not kind.least <= burn.hexes <= drive(fight, ship):
        limits = f"at least {kind.least} and at most the drive’s rating, {drive(fight, ship)}"
        await fight.refuse(f"The shift in hexes is {limits}.", PAGE)
    hand = await crew.perform(fight, duty_for(helm(fight, who), maneuver))
    can_fail = kind.dc > crew.bonus(fight, hand).total + 1
    if can_fail and failed(await crew.crew_check(fight, hand, "maneuver", kind.dc, PAGE, deed=str(burn))):
        burn = await _gone_wrong(fight, hand, burn)
    await _shift(fight, ship, burn)


async def _shift(fight: Fight, ship: Id, burn: Burn) -> None:
    start, new = fight[ship].place, burn.speed_from(speed(fight, ship))
    if start is None:
        return
    places = burn.places(start)
    steady = places[-1].facing == start.facing
    passage.change_course(fight, ship, lambda course: course.__replace__(spare=False, swung=course.swung and steady))
    for each in squadron(fight, ship):
        clear(fight, each, IN_ORBIT, DECAYING)
        await set_speed(fight, each, new)
    fight.log_public(fight[ship], f": {burn}, for speed {new} on heading {places[-1].facing + 1}.", page=PAGE)
    await travel(fight, ship, [Place(place.hex, places[-1].facing) for place in places])
    passage.change_course(fight, ship, lambda course: course.__replace__(spare=False))


def _too_far(fight: Fight, ship: Id) -> Refusal | None:
    if reason := adrift(fight, ship):
        return Refusal(f"{fight[ship].name} cannot maneuver: {reason}.", PAGE)
    near = any(bands_apart(fight, ship, foe) <= 1 for foe in foes_of(fight, ship))
    return None if near else Refusal("A ship evades only at Short or Close range.", PAGE)


@crew_action("Evade in space", "{who} jinks", offered=on_space_plot)
async def evade_in_space(fight: Fight, who: Who) -> None:
    """A full round at Short or Close range: the pilot's skill is added to the ship's AC, with its whole Agility."""
    ship = plots.steered_by(fight, who, space=True)
    await fight.refuse_if(_too_far(fight, ship))
    hand = await crew.perform(fight, Duty(crew.hand_at(fight, who, "pilot"), "full", "evade", PAGE))
    skill = max(0, crew.bonus(fight, hand).parts[0].value)
    for each in squadron(fight, ship):
        fight.set_effect(each, Evading(skill, until=fight.until_next_turn(ship)))
    fight.log_public(fight[ship], " evades.", page=PAGE)


@POST_OFFERS.hook(("pilot", "astrogator"), phase=Phase.EARLY)
def _offers(fight: Fight, hand: Hand) -> Iterator[Offer]:
    ship = hand.vessel
    if not on_space_plot(fight) or not plots.is_under_way(fight, ship):
        return
    if squadron(fight, ship)[0] != ship:
        return
    possible, refused = burns(fight, ship) if helm(fight, ship) == hand else [], passage.barred(fight, ship)
    for name in dict.fromkeys(burn.name for burn in possible):
        items = [
            offer(
                fight,
                f"{str(burn).capitalize()}: speed {burn.speed_from(speed(fight, ship))}",
                duty_for(hand, name),
                burn_drive(ship, *burn),
                barred=refused,
            )
            for burn in possible
            if burn.name == name
        ]
        yield group(f"{name.capitalize()}, DC {MANEUVERS[name].dc}", items)
    if hand.post == "pilot":
        duty = Duty(hand, "full", "evade", PAGE)
        yield offer(fight, "Evade", duty, evade_in_space(ship), evade_in_space.summary, _too_far(fight, ship))


@ROUND_ENDED.hook()
async def _drift_on(fight: Fight, _: None) -> None:
    """Ships that had no turn move all the same."""
    for who in list(vessels(fight)) if on_space_plot(fight) else ():
        await coast(fight, who)
