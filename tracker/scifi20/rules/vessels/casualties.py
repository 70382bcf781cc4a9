"""People who are hurt when their vessel is hit inside (Damage Explanations, Crewmember Attack Subtable)."""

from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.hooks import Switch
from tracker.scifi20.core.checks import D100, table_roll
from tracker.scifi20.core.conditions import afflict
from tracker.scifi20.core.damage import deal, land
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.blows import Damage, flat_blow
from tracker.scifi20.model.tables import table
from tracker.scifi20.model.vessel import SECTIONS
from tracker.scifi20.rules.people.scores import stamina
from tracker.scifi20.rules.vessels import crew
from tracker.scifi20.rules.vessels.status import change_harm, harm, set_harm

PAGE = "Internal Damage"
UNNAMED_STAMINA = 10
"""What puts someone with no sheet out of the fight."""

CREW_ATTACKS = Switch(
    "crew-attack-table",
    "Crewmember attack table",
    "Named crew who are hit inside a ship roll for their wounds, and are not simply down.",
    "Crewmember Attack",
)
_ABOARD = "Hits on those aboard a vessel"
_ATTACKS = table("vessels.crew_attacks", list[tuple[int, str]])
_COMMAND = ("pilot", "captain", "sensors", "astrogator", "computer", "comms")
"""Unnamed hands fall from the last."""


def living(fight: Fight, vessel: Id) -> list[Id]:
    return [who for who in crew.aboard(fight, vessel) if not fight[who].status.has("dead")]


def _section_of(station: str) -> str:
    return "command" if station in _COMMAND else "engineering" if station == "engineer" else "gunnery"


def named_in(fight: Fight, vessel: Id, section: str) -> list[Id]:
    """By the first of their posts. Passengers are in "other"."""
    return [
        who
        for who in crew.aboard(fight, vessel)
        if next(map(_section_of, crew.stations_of(fight, who)), "other") == section
    ]


def _unnamed_stations(fight: Fight, vessel: Id, section: str) -> list[str]:
    sheet = fight.vessel(vessel)
    hands = [crew.hand_at(fight, vessel, each) for each in (*_COMMAND, "engineer", *(m.key for m in sheet.mounts))]
    return [
        hand.station
        for hand in hands
        if _section_of(hand.station) == section
        and hand.person is None
        and crew.unnamed_skill(sheet, hand.post) is not None
    ]


def complement(fight: Fight, vessel: Id, section: str) -> int:
    """How many unnamed people a section started with."""
    sheet = fight.vessel(vessel)
    count = sheet.complement.get(section, len(_unnamed_stations(fight, vessel, section)))
    return count + sheet.passengers * (section == "other")


def unnamed_left(fight: Fight, vessel: Id, section: str) -> int:
    return max(0, complement(fight, vessel, section) - harm(fight, vessel).casualties.get(section, 0))


def standing(fight: Fight, vessel: Id, section: str) -> int:
    return unnamed_left(fight, vessel, section) + sum(not fight.is_out(who) for who in named_in(fight, vessel, section))


def percent_left(fight: Fight, vessel: Id) -> int:
    """Of everyone aboard."""
    whole = sum(complement(fight, vessel, each) for each in SECTIONS) + len(crew.aboard(fight, vessel))
    return 100 * sum(standing(fight, vessel, each) for each in SECTIONS) // whole if whole else 100


def fell_unnamed(fight: Fight, vessel: Id, section: str, count: int) -> None:
    """A section's posts fall vacant in step with its losses."""
    whole, stations = complement(fight, vessel, section), _unnamed_stations(fight, vessel, section)
    lost = min(whole, harm(fight, vessel).casualties.get(section, 0) + count)
    vacant = stations[len(stations) - len(stations) * lost // max(whole, 1) :]
    vacant = [station for station in vacant if station not in harm(fight, vessel).down]
    set_harm(fight, vessel, section, casualties=lost)
    change_harm(fight, vessel, lambda taken: taken.__replace__(down=(*taken.down, *vacant)))
    people = "passengers and other crew" if section == "other" else f"{section} crew"
    fight.log_amount(vessel, f" loses {count} of its {people}.", " has casualties.", PAGE, "bad")
    for station in vacant:
        fight.log_gm(f"{fight[vessel].name} has no {crew.title(fight.vessel(vessel), station)} now.", PAGE)


async def hurt_hand(fight: Fight, vessel: Id, station: str, amount: int) -> None:
    hand = crew.hand_at(fight, vessel, station)
    crew.log_deed(fight, hand, " is hit.", page=PAGE, tone="bad")
    if hand.person is not None:
        await land(fight, flat_blow(None, hand.person, amount, _ABOARD))
    elif amount >= UNNAMED_STAMINA:
        change_harm(fight, vessel, lambda taken: taken.__replace__(down=(*taken.down, station)))
        crew.log_deed(fight, hand, " is down.", page=PAGE, tone="bad")


def passengers(fight: Fight, vessel: Id) -> list[Id]:
    """Named people in a vehicle, but its driver."""
    return [who for who in living(fight, vessel) if who != crew.hand_at(fight, vessel, "pilot").person]


async def hurt_passengers(fight: Fight, vessel: Id, amount: int, spread: bool = False) -> None:
    """One at random takes it all; or, `spread`, one after another takes what fells them."""
    while amount > 0:
        named = [who for who in passengers(fight, vessel) if not spread or not fight.is_out(who)]
        count = len(named) + unnamed_left(fight, vessel, "other")
        if not count:
            return
        title = "Who is hit: " + ", ".join(f"{at} {fight[who].name}" for at, who in enumerate(named, 1))
        face = await table_roll(fight, None, "victim", title, PAGE, Dice(1, sides=count)) if named and count > 1 else 1
        if face is None:
            return
        if face <= len(named):
            share = min(amount, max(1, stamina(fight, named[face - 1]))) if spread else amount
            fight.log_public(fight[named[face - 1]], " is hit.", page=PAGE, tone="bad")
            await land(fight, flat_blow(None, named[face - 1], share, _ABOARD))
        elif amount >= UNNAMED_STAMINA:
            felled = min(count, amount // UNNAMED_STAMINA) if spread and not named else 1
            share = felled * UNNAMED_STAMINA if spread else amount
            fell_unnamed(fight, vessel, "other", felled)
        else:
            share = amount
            fight.log_public("A passenger of ", fight[vessel], " is hurt, and stays up.", page=PAGE)
        amount -= share


async def _wound(fight: Fight, who: Id) -> None:
    if not fight.is_on(CREW_ATTACKS.id):
        await afflict(fight, who, "unconscious", page=PAGE)
        return
    face = await table_roll(fight, None, "wound", f"What hits {fight[who].name}", CREW_ATTACKS.page, D100)
    if face == 100:
        await afflict(fight, who, "dead", page=CREW_ATTACKS.page)
    elif face:
        dice = Dice.parse(next(dice for top, dice in _ATTACKS if face <= top))
        times = await table_roll(fight, None, "attacks", "How often", PAGE, Dice(1, sides=3)) if face > 90 else 1
        for _ in range(times or 0):
            await deal(fight, None, Damage(dice, source=_ABOARD), who)


async def hit_section(fight: Fight, vessel: Id, section: str) -> None:
    """A tenth of a ship's section, and at least one. Each named member has the same chance as any other."""
    pool = standing(fight, vessel, section)
    victims = max(1, pool // 10)
    for who in [who for who in named_in(fight, vessel, section) if not fight.is_out(who)]:
        if 0 < victims < pool:
            title = f"{fight[who].name} is hit on {victims} or less"
            face = await table_roll(fight, None, "victim", title, PAGE, Dice(1, sides=pool)) or pool
        else:
            face = 1
        pool -= 1
        if face <= victims:
            victims -= 1
            fight.log_public(fight[who], " is caught in the damage.", page=PAGE, tone="bad")
            await _wound(fight, who)
    if victims and unnamed_left(fight, vessel, section):
        fell_unnamed(fight, vessel, section, victims)


RULES = (CREW_ATTACKS,)
