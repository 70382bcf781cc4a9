"""Sharing out power, and pushing the drive or a weapon past its rating (Engineer/Mechanic Actions)."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import Settings
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.names import listing
from tracker.engine.parameters import Count, Who
from tracker.engine.questions import Choice, Field, Refusal
from tracker.engine.views import Badge
from tracker.scifi20.core.checks import difficulty, failed
from tracker.scifi20.core.choices import fill_in, form
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.blows import Damage
from tracker.scifi20.model.effects import Effect, Until
from tracker.scifi20.rules.vessels import crew, systems
from tracker.scifi20.rules.vessels.arguments import MountName, mount_named
from tracker.scifi20.rules.vessels.crew import DUTY_REFUSALS, Duty, Hand, Job
from tracker.scifi20.rules.vessels.defense import AGILITY
from tracker.scifi20.rules.vessels.posts import crew_action, listed
from tracker.scifi20.rules.vessels.shots import SHOT_DAMAGE, Shot
from tracker.scifi20.rules.vessels.systems import OFFLINE, SCREENS, Routing

ROUTING, EMERGENCY, OVERPOWER = "Power Routing", "Emergency Agility", "Overpower Weapons"
_MOST_FACTORS = 9
_ROUTE = Job("engineer", "full", "route power", ROUTING)
_RACE = Job("engineer", "full", "push the drive", EMERGENCY)
_OVERPOWER = Job("engineer", "full", "overpower a weapon", OVERPOWER)


class Racing(Effect, frozen=True, tag="emergency agility"):
    shown = Badge("Emergency agility", "warning", "Its top Agility, with weapons and screens offline.")


class Overpowered(Effect, frozen=True, tag="overpowered"):
    mount: str
    factors: int

    shown = Badge("{mount} +{factors} dice", "warning", "Agility 0, and no maneuvers.")


class Strain(Effect, frozen=True, tag="system strain"):
    """For how many rounds running a system has been pushed."""

    system: str
    rounds: int


@listed(_ROUTE, "Route power…", lambda fight, hand: systems.unpowered(fight, hand.vessel))
@crew_action("Route power", "{who} routes power")
async def route_power(fight: Fight, who: Who) -> None:
    """Choose what gets energy when there is too little for everything."""
    hand = crew.hand_at(fight, who, "engineer")
    vessel, sheet = hand.vessel, fight.vessel(hand.vessel)
    draws = systems.draws(sheet)
    if not sheet.power or not draws:
        raise BadInput(
            f"{fight[vessel].name}’s sheet does not count energy: give it Power, and its mounts their power."
        )
    await crew.perform(fight, _ROUTE(hand))
    settings: Settings = {system: system not in systems.unpowered(fight, vessel) for system in draws}

    def card() -> Choice:
        wanted = sum(points for system, points in draws.items() if settings[system])
        fields = [Field(each, f"{systems.label(sheet, each)} ({draws[each]} EP)", settings[each]) for each in draws]
        note = f"{wanted} EP wanted, of {systems.supply(fight, vessel)}."
        return form(hand.who, "power", f"{fight[vessel].name}: what gets power?", ROUTING, fields, note)

    await fill_in(fight, card, settings)
    fight.set_effect(vessel, Routing(tuple(system for system in draws if not settings[system])))
    dark = listing([systems.label(sheet, system) for system in systems.unpowered(fight, vessel)]) or "nothing"
    crew.log_deed(fight, hand, f" routes the power, leaving {dark} without.", page=ROUTING)


async def _push(fight: Fight, hand: Hand, system: str, purpose: str, dc: Tally, page: str) -> bool:
    """The check is 1 harder for each round running. After a failure, DC 20 saves the system a rating."""
    vessel, strain = hand.vessel, fight[hand.vessel].status.one(Strain)
    rounds = strain.rounds if strain and strain.system == system else 0
    kept_up = Modifier("rounds kept up", -rounds, page)
    if not failed(await crew.crew_check(fight, hand, purpose, dc, page, lambda: crew.bonus(fight, hand, kept_up))):
        fight.set_effect(vessel, Strain(system, rounds + 1, until=Until(fight.encounter.round + 1)))
        return True
    fight.end_effect(vessel, Strain)
    name = fight[vessel], f"’s {systems.label(fight.vessel(vessel), system)}"
    fight.log_public(*name, " will not give any more.", page=page)
    if failed(await crew.crew_check(fight, hand, "burnout", 20, page)):
        systems.wear(fight, vessel, system)
        fight.log_public(*name, " loses a rating until it is overhauled.", page=page, tone="bad")
    return False


def _top_agility(fight: Fight, vessel: Id) -> int:
    sheet = fight.vessel(vessel)
    return sheet.max_agility or (systems.left(fight, vessel, "drive") if sheet.is_ship else 0)


def can_gain_agility(fight: Fight, hand: Hand) -> bool:
    return _top_agility(fight, hand.vessel) > fight.vessel(hand.vessel).agility


@listed(_RACE, "Emergency agility", can_gain_agility)
@crew_action("Emergency agility", "{who} uses emergency agility")
async def emergency_agility(fight: Fight, who: Who) -> None:
    """DC 15: for a round the vessel has its top Agility, and no weapons or screens."""
    hand = crew.hand_at(fight, who, "engineer")
    vessel = hand.vessel
    if crew.watch(fight, vessel).mounts:
        await fight.refuse(f"{fight[vessel].name} has spent this round’s power on its weapons.", EMERGENCY)
    await crew.perform(fight, _RACE(hand))
    if await _push(fight, hand, "drive", "emergency agility", difficulty(15), EMERGENCY):
        fight.set_effect(vessel, Racing(until=fight.until_next_turn(vessel)))
        fight.log_public(fight[vessel], " throws all its power into the drive.", page=EMERGENCY)


@listed(_OVERPOWER, "Overpower a weapon…", lambda fight, hand: fight.vessel(hand.vessel).armament)
@crew_action("Overpower a weapon", "{who} overpowers {mount} by {factors}")
async def overpower_mount(fight: Fight, who: Who, mount: MountName, factors: Count) -> None:
    """DC 15 + 1 to 9 factors, each a die of damage for a round. The vessel has Agility 0 and cannot maneuver."""
    hand = crew.hand_at(fight, who, "engineer")
    vessel, found = hand.vessel, mount_named(fight, hand.vessel, mount)
    if not 1 <= factors <= _MOST_FACTORS or not found.is_weapon:
        raise BadInput(f"Only a weapon can be overpowered, and by 1 to {_MOST_FACTORS} factors.")
    await crew.perform(fight, _OVERPOWER(hand)._replace(what=f"overpower the {mount}"))
    dc = difficulty(15).plus([Modifier("factors", factors, OVERPOWER)])
    if await _push(fight, hand, found.key, "overpower", dc, OVERPOWER):
        fight.set_effect(vessel, Overpowered(mount, factors, until=fight.until_next_turn(vessel)))
        fight.log_public(fight[vessel], f" pours power into its {mount}.", page=OVERPOWER)


@AGILITY.hook((Racing, Overpowered))
def _agility(fight: Fight, who: Id, rating: int) -> int:
    status = fight[who].status
    return 0 if status.one(Overpowered) else max(rating, _top_agility(fight, who)) if status.one(Racing) else rating


@OFFLINE.hook((Racing, Overpowered))
def _offline_for_agility(fight: Fight, subject: tuple[Id, str]) -> Iterator[str]:
    who, system = subject
    if (system.startswith("mount:") or system in SCREENS) and fight[who].status.one(Racing):
        yield "offline for emergency agility"


@DUTY_REFUSALS.hook((Racing, Overpowered))
def _overpowered_cannot_maneuver(fight: Fight, duty: Duty) -> Iterator[Refusal]:
    vessel = duty.hand.vessel
    if duty.hand.post in ("pilot", "astrogator") and fight[vessel].status.one(Overpowered):
        yield Refusal(f"{fight[vessel].name} cannot maneuver while a weapon is overpowered.", OVERPOWER)


@SHOT_DAMAGE.hook((Racing, Overpowered))
def _more_dice(fight: Fight, shot: Shot, damage: Damage) -> Damage:
    boost = fight[shot.vessel].status.one(Overpowered)
    if boost is None or boost.mount != shot.mount.name:
        return damage
    return damage._replace(extra=(*damage.extra, Modifier("overpowered", boost.factors, OVERPOWER)))
