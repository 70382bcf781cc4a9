"""How range, position, cover and sight bear on an attack (Combat Modifiers)."""

import math
from collections.abc import Iterator
from typing import cast

from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Field, Option, Refusal
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.relative_speed import relative_speed, speed_gap
from tracker.scifi20.model.blows import Aim, Damage
from tracker.scifi20.model.person import Weapon
from tracker.scifi20.model.sizes import HEX, metres
from tracker.scifi20.rules.attacks.plan import (
    ATTACK_FIELDS,
    ATTACK_MODIFIERS,
    ATTACK_REFUSALS,
    ATTACKER_MODIFIERS,
    DAMAGE,
    DEFENSE_MODIFIERS,
    OUT_OF_REACH,
    Plan,
    Wielding,
    with_dice,
)
from tracker.scifi20.rules.people.cover import COVER_AC, Cover, cover_from, is_unseen, miss_chance
from tracker.scifi20.rules.people.footprints import (
    are_mapped,
    hexes_apart,
    is_cramped,
    metres_apart,
    mount_of,
    personal_board,
    position,
    size_step,
)
from tracker.scifi20.rules.people.scores import AC_MODIFIERS, DEX_DENIED
from tracker.scifi20.rules.people.threats import flanks, is_in_melee_with_friends, reaches, span

REMEMBERED = ("cover", "concealment", "flanking", "high ground")
"""The settings that are kept for each pair, where there is no map."""

_COVERS = {"none": "None", "soft": "Bodies (+4)", "cover": "Cover (+4)", "improved": "Improved (+8)", "total": "Total"}
_CONCEALMENTS = {0: "None", 20: "Partial (20%)", 50: "Total (50%)"}


def distance_of(fight: Fight, plan: Plan) -> float:
    """In metres. If nobody has said, the target is within the first increment."""
    if "range" in plan.settings and not are_mapped(fight, plan.who, plan.target):
        return plan.number("range")
    apart = metres_apart(fight, plan.who, plan.target)
    return min(plan.weapon.increment, 10) if apart is None else apart


def increments_past(weapon: Weapon, distance: float) -> int:
    """Increments beyond the first (Range)."""
    return max(0, math.ceil(distance / weapon.increment - 1e-9) - 1) if weapon.is_ranged else 0


def out_of_range(weapon: Weapon, distance: float) -> Refusal | None:
    most = weapon.increment * (5 if weapon.has("thrown") else 10 if weapon.scale == "person" else 15)
    if distance > most + 1e-9:
        return Refusal(f"{weapon.name} carries {metres(most)}, and the target is {metres(distance)} away.", "Range")
    return None


def prone_refusal(fight: Fight, who: Id, weapon: Weapon) -> Refusal | None:
    """Guns fire from prone; what needs a swing of the arm does not (Conditions)."""
    if fight[who].status.posture == "prone" and weapon.needs_a_swing:
        return Refusal(f"{fight[who].name} is prone, and cannot use {weapon.name} at range.", "Conditions")
    return None


def cover_of(fight: Fight, plan: Plan) -> Cover:
    said = plan.settings.get("cover")
    return cast(Cover, said) if said in _COVERS else cover_from(fight, plan.who, plan.target)


def concealment_of(fight: Fight, plan: Plan) -> int:
    said = plan.settings.get("concealment")
    return int(said) if said in ("0", "20", "50") else miss_chance(fight, plan.who, plan.target)


def _is_higher(fight: Fight, who: Id, target: Id) -> bool:
    """On higher ground, or on a mount bigger than a foe on foot (Mounted Combat)."""
    mount = mount_of(fight, who)
    if mount is not None and fight[target].carrier is None and size_step(fight, mount) > size_step(fight, target):
        return True
    board, own, other = personal_board(fight), position(fight, who), position(fight, target)
    return bool(board and own and other and board.terrain(own).elevation > board.terrain(other).elevation)


def _toggles(fight: Fight, plan: Plan) -> Iterator[tuple[str, bool, int, str]]:
    who, target = plan.who, plan.target
    if plan.melee:
        yield "flanking", plan.on("flanking", flanks(fight, who, target)), 2, "Flanking"
        yield "high ground", plan.on("high ground", _is_higher(fight, who, target)), 1, "Conditions"
    elif not fight.person(who).has("Precise Shot"):
        yield "into melee", plan.on("into melee", is_in_melee_with_friends(fight, who, target)), -4, "Into Melee"


def _kph(fight: Fight, plan: Plan) -> int:
    return plan.number("kph", round(speed_gap(fight, plan.who, plan.target)))


@ATTACK_FIELDS.hook(phase=Phase.LATE)
def _fields(fight: Fight, plan: Plan) -> Iterator[Field]:
    mapped = are_mapped(fight, plan.who, plan.target)
    if not mapped and not plan.melee:
        yield Field("range", "Range, m", int(distance_of(fight, plan)), low=0, high=1_000_000, page="Range")
    if plan.is_strike:
        covers = tuple(Option(*each) for each in _COVERS.items())
        yield Field("cover", "Cover", cover_of(fight, plan), covers, folded=mapped or plan.melee, page="Cover")
        hazes = tuple(Option(str(key), label) for key, label in _CONCEALMENTS.items())
        yield Field("concealment", "Concealment", str(concealment_of(fight, plan)), hazes, folded=True)
        yield Field("kph", "Relative speed, kph", _kph(fight, plan), low=0, high=100_000, folded=True)
    for key, value, _, page in _toggles(fight, plan):
        yield Field(key, key.capitalize(), value, folded=mapped or key != "flanking", page=page)
    yield Field("modifier", "Other modifier", plan.number("modifier"), folded=True)


@ATTACKER_MODIFIERS.hook()
def _posture_to_hit(fight: Fight, wielding: Wielding) -> Iterator[Modifier]:
    if not wielding.weapon.is_ranged and fight[wielding.who].status.posture == "prone":
        yield Modifier("prone", -4, "Conditions")
    if is_cramped(fight, wielding.who):
        yield Modifier("squeezing", -4, "Squeezing")


def _is_ambush(fight: Fight, who: Id, target: Id) -> bool:
    return fight[who].status.has("invisible") and not fight[target].status.has("blinded")


@ATTACK_MODIFIERS.hook()
def _to_hit(fight: Fight, plan: Plan) -> Iterator[Modifier]:
    if not plan.melee and plan.occasion != "suppression":
        distance = distance_of(fight, plan)
        yield Modifier(f"range {metres(distance)}", -2 * increments_past(plan.weapon, distance), "Range")
    yield from (Modifier(key, bonus, page) for key, value, bonus, page in _toggles(fight, plan) if value)
    if _is_ambush(fight, plan.who, plan.target):
        yield Modifier("unseen", 2, "Conditions")
    yield Modifier("GM’s modifier", plan.number("modifier"))


def _shelter(fight: Fight, plan: Plan) -> int | None:
    """What the target's vehicle gives against an outsider (Attacking Vehicle Occupants)."""
    carrier = fight[plan.target].carrier
    if carrier is None or carrier == fight[plan.who].carrier:
        return 0
    return fight.kind_of(carrier).shelter(fight, carrier, plan.target)


@DEFENSE_MODIFIERS.hook()
def _to_ac(fight: Fight, plan: Plan) -> Iterator[Modifier]:
    cover = cover_of(fight, plan)
    label = "bodies in the way" if cover == "soft" else "improved cover" if cover == "improved" else "cover"
    sheltered = Modifier("inside a vehicle", _shelter(fight, plan) or 0, "Occupants")
    yield max(Modifier(label, COVER_AC[cover], "Cover"), sheltered, key=lambda each: each.value)
    yield relative_speed(_kph(fight, plan))


@AC_MODIFIERS.hook()
def _squeezing_ac(fight: Fight, aim: Aim) -> Iterator[Modifier]:
    if is_cramped(fight, aim.target):
        yield Modifier("squeezing target", -4, "Squeezing")


@DEX_DENIED.hook()
def _unseen_attacker_denies_dex(fight: Fight, aim: Aim) -> Iterator[str]:
    if aim.attacker is not None and is_unseen(fight, aim.attacker, aim.target):
        yield "attacker unseen"


@DAMAGE.hook()
def _range_loss(fight: Fight, plan: Plan, damage: Damage) -> Damage:
    """A die for each increment, but a blast is as strong wherever it lands."""
    if plan.melee or plan.weapon.radius or plan.weapon.splash:
        return damage
    return with_dice(damage, "range", -increments_past(plan.weapon, distance_of(fight, plan)), "Range")


@ATTACK_REFUSALS.hook()
def _refusals(fight: Fight, plan: Plan) -> Iterator[Refusal]:
    who, target = plan.who, plan.target
    if fight[who].status.has("wedged"):
        yield Refusal(f"{fight[who].name} is wedged in, and cannot attack.", "Squeezing")
    if not plan.melee:
        yield from filter(None, [prone_refusal(fight, who, plan.weapon)])
    if _shelter(fight, plan) is None:
        yield Refusal(f"{fight[target].name} is shut inside, out of any attack’s way.", "Occupants")
    elif cover_of(fight, plan) == "total":
        yield Refusal(f"{fight[target].name} has total cover.", "Cover")
    elif not plan.melee:
        yield from filter(None, [out_of_range(plan.weapon, distance_of(fight, plan))])
    elif are_mapped(fight, who, target) and not reaches(fight, who, plan.weapon, target):
        apart, distances = hexes_apart(fight, who, target) or 0, span(fight, who, plan.weapon)
        where = "too close" if apart < distances.start else "behind a wall" if apart in distances else "out of reach"
        reason = f"{fight[target].name}, at {metres(apart * HEX)}, is {where} for {plan.weapon.name}."
        yield Refusal(reason, "Melee", OUT_OF_REACH)
