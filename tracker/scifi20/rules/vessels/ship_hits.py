"""What a hit does inside a ship (Small Craft and Starship Internal Hit Locations, Radiation Attacks)."""

from collections.abc import Iterator

from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.log_events import About
from tracker.engine.modifiers import Modifier
from tracker.scifi20.core.checks import D100, table_roll
from tracker.scifi20.core.conditions import afflict
from tracker.scifi20.core.damage import STRUCK
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.blows import Blow
from tracker.scifi20.model.tables import table
from tracker.scifi20.model.vessel import FITTINGS, SECTIONS
from tracker.scifi20.rules.people.scores import CHECK_MODIFIERS, Trial
from tracker.scifi20.rules.vessels import casualties, shots
from tracker.scifi20.rules.vessels.casualties import PAGE
from tracker.scifi20.rules.vessels.defense import unarmored_ac
from tracker.scifi20.rules.vessels.gunnery import HIT_TAGS, Strike
from tracker.scifi20.rules.vessels.hangars import hit_stowed, stowed_in
from tracker.scifi20.rules.vessels.status import is_destroyed
from tracker.scifi20.rules.vessels.structure import PIERCED, Hit, destroy
from tracker.scifi20.rules.vessels.systems import full, hit_system, left, wear, working
from tracker.scifi20.rules.vessels.vehicle_hits import NO_INTERNAL_DAMAGE, owners_pick

RADIATION = "Radiation Attacks"

_TABLES = table("vessels.ship_hits", dict[str, list[tuple[int, str]]])
_SUBTABLES = table("vessels.ship_subtables", dict[str, list[tuple[int, str]]])
_HOW_MANY = {"staterooms": 20, "low berths": 4, "vehicles": 3, "small craft": 2}
_PLATFORMS = {"pulse laser": 5, "nuclear missile": 20, "spinal": 40}


def _intact(fight: Fight, who: Id, part: str) -> list[str]:
    """The systems that a row could mean."""
    mounts = fight.vessel(who).mounts
    repulsors = [mount.key for mount in mounts if mount.kind == "repulsor"]
    if part in FITTINGS:
        systems = [mount.key for mount in mounts if mount.fitting == part and mount.kind != "repulsor"]
    else:
        systems = {"repulsors": repulsors, "screen": [*repulsors, "damper", "meson screen", "globe"]}.get(part, [part])
    return [system for system in systems if left(fight, who, system)]


def _is_there(fight: Fight, who: Id, part: str) -> bool:
    if part == "crew" or part in SECTIONS:
        return any(casualties.standing(fight, who, each) for each in (SECTIONS if part == "crew" else [part]))
    return part == "vessel" or bool(_intact(fight, who, part) or stowed_in(fight, who, part))


async def _special(fight: Fight, who: Id, part: str, attacker: Id | None) -> None:
    sheet = fight.vessel(who)
    if part == "crew":
        await _roll_subtable(fight, who, "crew", attacker)
    elif part == "vessel":
        fight.log_public(fight[who], " is vaporized.", page=PAGE, tone="bad")
        lost = casualties.living(fight, who)
        await destroy(fight, who, PAGE, "Hits that vaporize a ship")
        for person in lost:
            await afflict(fight, person, "dead", page=PAGE)
    else:
        system = await owners_pick(fight, who, _intact(fight, who, part))
        hit_system(fight, who, system, 1 if part == "hangars" else full(sheet, system))
        if part in ("drive", "computer", "bridge"):
            wear(fight, who, system, full(sheet, system))
            fight.log_public(
                "It is destroyed, and past any repair in the field.", page=PAGE, tone="bad", event=About(who)
            )


async def _roll_subtable(fight: Fight, who: Id, subtable: str, attacker: Id | None, blow: Blow | None = None) -> None:
    """A part that is not there passes the hit down a row."""
    face = await table_roll(fight, attacker, "subtable", f"{fight[who].name}: {subtable} subtable", PAGE, D100)
    if face is None:
        return
    part = next((part for top, part in _SUBTABLES[subtable] if face <= top and _is_there(fight, who, part)), None)
    if part is None:
        fight.log_public("The shot passes through ", fight[who], " and does no more harm.", page=PAGE)
    elif subtable == "special":
        await _special(fight, who, part, attacker)
    elif subtable == "crew":
        await casualties.hit_section(fight, who, part)
    else:
        hits = 1
        if part in _HOW_MANY and left(fight, who, part) + len(stowed_in(fight, who, part)) > 1:
            dice = Dice(1, sides=_HOW_MANY[part])
            hits = await table_roll(fight, attacker, "number", f"How many {part}", PAGE, dice) or 1
        hits = await hit_stowed(fight, who, part, hits, blow)
        if hits and (intact := _intact(fight, who, part)):
            hit_system(fight, who, await owners_pick(fight, who, intact), hits)


async def roll_internal(fight: Fight, who: Id, blow: Blow | None = None, radiation: bool = False) -> None:
    """A d100, with what the weapon adds, picks the subtable."""
    attacker, tags = (blow.attacker, blow.damage.tags) if blow else (None, frozenset())
    added = sum(gain for tag, gain in _PLATFORMS.items() if tag in tags and (tag == "spinal" or not radiation))
    title = f"{'Radiation' if radiation else 'Internal hit'} on {fight[who].name}" + f", at +{added}" * bool(added)
    face = await table_roll(fight, attacker, "radiation" if radiation else "location", title, PAGE, D100)
    if face is not None:
        rows = _TABLES["radiation" if radiation else "weapon"]
        subtable = next((subtable for top, subtable in rows if face + added <= top), "special")
        await _roll_subtable(fight, who, subtable, attacker, blow)


@PIERCED.hook(unless=NO_INTERNAL_DAMAGE.id)
async def _pierced(fight: Fight, hit: Hit) -> None:
    """Any loss of SI rolls once, and a critical hit again."""
    blow = hit.blow
    for _ in range(1 + blow.damage.critical if fight.vessel(blow.target).is_ship else 0):
        if not is_destroyed(fight, blow.target):
            await roll_internal(fight, blow.target, blow)


@HIT_TAGS.hook(unless=NO_INTERNAL_DAMAGE.id)
def _radiates(fight: Fight, strike: Strike) -> Iterator[str]:
    """Dampers add to the AC against radiation; against a meson gun's they are the only armor."""
    shot, kind = strike.shot, strike.shot.mount.kind
    if (
        kind in ("nuclear missile", "particle", "meson")
        and fight.kind_of(shot.target).scale(fight, shot.target) == "ship"
    ):
        ac = unarmored_ac(fight, shots.aim_of(fight, shot)) if kind == "meson" else shots.target_ac(fight, shot)
        ac = ac.plus([Modifier("nuclear damper", working(fight, shot.target, "damper"), RADIATION)])
        through = strike.outcome.total >= ac.total
        verdict = "gets through" if through else "is stopped"
        fight.log_gm(f"Radiation {verdict}: {strike.outcome.total} against {ac.total}.", RADIATION, parts=ac.parts)
        if through:
            yield "radiation"


@STRUCK.hook()
async def _irradiate(fight: Fight, blow: Blow) -> None:
    if "radiation" in blow.damage.tags and not is_destroyed(fight, blow.target):
        await roll_internal(fight, blow.target, blow, radiation=True)


def lost_gravity(fight: Fight, who: Id) -> list[Modifier]:
    """For someone aboard a ship whose gravitics are hit: low under 80%, trace at 30%, then none."""
    ship = fight.vessel_of(who)
    if ship is None or not full(fight.vessel(ship), "gravitics"):
        return []
    tenths = left(fight, ship, "gravitics")
    return [Modifier("failing gravity", -4 if not tenths else -2 if tenths <= 3 else -(tenths < 8), "Gravity")]


@CHECK_MODIFIERS.hook()
def _low_gravity_checks(fight: Fight, trial: Trial) -> list[Modifier]:
    return lost_gravity(fight, trial.who) if trial.needs_footing else []
