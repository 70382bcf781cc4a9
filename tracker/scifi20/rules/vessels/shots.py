"""A shot from a mount: what forbids it, what it needs, and what it would do (Gunner Actions)."""

from collections.abc import Iterator, Mapping
from math import ceil
from typing import NamedTuple

from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Refusal, Value
from tracker.engine.stages import Gather, Refine
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.relative_speed import relative_speed, speed_gap
from tracker.scifi20.model.blows import Aim, Damage
from tracker.scifi20.model.sizes import SIZE_MODIFIER, Scale
from tracker.scifi20.model.vessel import BANDS, Mount
from tracker.scifi20.rules.people.cover import COVER_AC, cover_from
from tracker.scifi20.rules.special.gunfire import burst_bonus
from tracker.scifi20.rules.vessels import crew
from tracker.scifi20.rules.vessels.crew import Duty, Hand
from tracker.scifi20.rules.vessels.ranges import separation
from tracker.scifi20.rules.vessels.status import in_space
from tracker.scifi20.rules.vessels.systems import fault, usp, working

PAGE = "Gunnery"
BY_COMPUTER, TARGETING = "computer fire", "computer targeting"
"""The ids of the computer's two duties."""
_MOST_INCREMENTS = 15


class Shot(NamedTuple):
    gunner: Hand
    mount: Mount
    target: Id
    settings: Mapping[str, Value] = {}
    """The fields of its card that have been changed."""
    reaction: bool = False
    """It needs no turn."""
    sand: int = 0
    """The USP of the sandcasters fired against it."""
    casters: tuple[str, ...] = ()
    """Their keys."""

    @property
    def vessel(self) -> Id:
        return self.gunner.vessel

    @property
    def by_computer(self) -> bool:
        return bool(self.settings.get("computer"))

    @property
    def rounds(self) -> int:
        return int(self.settings.get("burst", 1))


SHOT_REFUSALS: Gather[Shot, Refusal] = Gather("why a mount cannot fire")
SHOT_MODIFIERS: Gather[Shot, Modifier] = Gather("modifiers to a mount's attack")
SHOT_DAMAGE: Refine[Shot, Damage] = Refine("the damage of a mount's hit")


def scale_of(fight: Fight, shot: Shot) -> Scale:
    return shot.mount.scale or fight.vessel(shot.vessel).scale


def shots_left(fight: Fight, vessel: Id, mount: Mount) -> int | None:
    """None where they are not counted."""
    return max(0, mount.ammo - fight[vessel].status.fired.get(mount.name, 0)) if mount.ammo else None


def mount_refusal(fight: Fight, vessel: Id, mount: Mount, rounds: int = 1) -> Refusal | None:
    """Why a mount cannot be used at all, to attack or to defend."""
    name, loaded = f"{fight[vessel].name}’s {mount.name}", shots_left(fight, vessel, mount)
    if reason := fault(fight, vessel, mount.key):
        return Refusal(f"{name} is {reason}.", "Internal Damage")
    if mount.key in crew.watch(fight, vessel).mounts:
        return Refusal(f"{name} has been used this round.", PAGE)
    if loaded is not None and loaded < rounds:
        return Refusal(f"{name} has {f'only {loaded}' if loaded else 'no'} shots left.", "Reload")
    return None


def use_mount(fight: Fight, vessel: Id, mount: Mount, rounds: int = 1) -> None:
    crew.record(fight, vessel, mounts=(mount.key,))
    spend_ammunition(fight, vessel, mount, rounds)


def spend_ammunition(fight: Fight, vessel: Id, mount: Mount, rounds: int = 1) -> None:
    if mount.ammo:
        fired = min(mount.ammo, fight[vessel].status.fired.get(mount.name, 0) + rounds)
        fight.update_status(vessel, lambda status: status.__replace__(fired=status.fired | {mount.name: fired}))


def duty_of(fight: Fight, shot: Shot) -> Duty:
    if shot.by_computer:
        return Duty(
            shot.gunner, "free", "leave the guns to the computer", "Computer Fire Control", shot.reaction, BY_COMPUTER
        )
    return Duty(shot.gunner, "full", f"fire the {shot.mount.name}", PAGE, shot.reaction)


def computer_refusal(fight: Fight, vessel: Id, barred_by: str) -> Refusal | None:
    """In one round a computer either fires or targets."""
    if reason := fault(fight, vessel, "computer"):
        return Refusal(f"{fight[vessel].name}’s computer is {reason}.", "Computer Actions")
    if crew.has_done(fight, vessel, barred_by):
        return Refusal(f"{fight[vessel].name}’s computer cannot both fire and target in a round.", "Computer Actions")
    return None


def range_steps(fight: Fight, shot: Shot) -> int:
    """Increments after the first, or bands past the weapon's own (Range)."""
    apart, mount = separation(fight, shot.vessel, shot.target), shot.mount
    if mount.increment:
        return max(0, ceil(apart.metres / mount.increment - 1e-9) - 1)
    return max(0, BANDS.index(apart.band) - BANDS.index(mount.band))


def is_beyond_range(fight: Fight, shot: Shot) -> bool:
    return bool(shot.mount.increment) and range_steps(fight, shot) >= _MOST_INCREMENTS


def refusals(fight: Fight, shot: Shot) -> Iterator[Refusal]:
    vessel, target, mount = shot.vessel, shot.target, shot.mount
    found = [
        mount_refusal(fight, vessel, mount, shot.rounds),
        computer_refusal(fight, vessel, TARGETING) if shot.by_computer else None,
        crew.refusal(fight, duty_of(fight, shot), unattended=shot.by_computer),
    ]
    yield from filter(None, found)
    if is_beyond_range(fight, shot):
        yield Refusal(f"{fight[target].name} is beyond the {mount.name}’s {_MOST_INCREMENTS} increments.", "Range")
    if cover(fight, target) is None:
        yield Refusal(f"{fight[target].name} is inside an enclosed vessel.", "Vehicle Occupants")
    elif cover_from(fight, vessel, target) == "total":
        yield Refusal(f"{fight[target].name} has total cover.", "Cover")
    yield from SHOT_REFUSALS(fight, shot)


def cover(fight: Fight, target: Id) -> int | None:
    carrier = fight.vessel_of(target)
    return 0 if carrier is None or carrier == target else fight.kind_of(carrier).shelter(fight, carrier, target)


def _burst(shot: Shot, use: str) -> int:
    return burst_bonus(shot.rounds) if shot.settings.get("spray", "hit") == use else 0


def attack_bonus(fight: Fight, shot: Shot) -> Tally:
    """Gunnery or the computer's model, the USP, the firer's size, targeting and range."""
    vessel, mount = shot.vessel, shot.mount
    size = fight.vessel(vessel).size_among(fight.kind_of(shot.target).scale(fight, shot.target) == "ship")
    if shot.by_computer:
        base = Tally.of(Modifier("computer", working(fight, vessel, "computer"), "Computer Fire Control"))
    else:
        base = crew.bonus(fight, shot.gunner)
    parts = [
        Modifier("USP", usp(fight, vessel, mount), PAGE),
        Modifier(mount.name, mount.bonus),
        Modifier(f"{size} firer", SIZE_MODIFIER[size], "Size"),
        Modifier("range", -2 * range_steps(fight, shot), "Range"),
        Modifier("burst", _burst(shot, "hit"), "Burst Fire"),
        *(Modifier(kind.name, kind.attack, kind.page) for kind in fight.conditions(shot.gunner.who)),
        Modifier("GM’s modifier", int(shot.settings.get("modifier", 0))),
    ]
    return base.plus([*parts, *SHOT_MODIFIERS(fight, shot)])


def aim_of(fight: Fight, shot: Shot) -> Aim:
    return Aim(shot.vessel, shot.target, scale=scale_of(fight, shot), tags=frozenset({shot.mount.kind}))


def _speed_gap(fight: Fight, shot: Shot) -> float:
    """It does not count in space."""
    pair = shot.vessel, fight.vessel_of(shot.target)
    spaceborne = any(each is not None and in_space(fight, each) for each in pair)
    return 0 if spaceborne else speed_gap(fight, shot.vessel, shot.target)


def target_ac(fight: Fight, shot: Shot) -> Tally:
    parts = [
        relative_speed(_speed_gap(fight, shot)),
        max(
            Modifier("cover", cover(fight, shot.target) or 0, "Vehicle Occupants"),
            Modifier("cover", COVER_AC[cover_from(fight, shot.vessel, shot.target)], "Cover"),
            key=lambda each: each.value,
        ),
        Modifier("sand", shot.sand, "Sandcasters"),
    ]
    return fight.kind_of(shot.target).armor_class(fight, aim_of(fight, shot)).plus(parts)


def damage_of(fight: Fight, shot: Shot, critical: bool = False) -> Damage:
    """Its tags are "mounted", the mount's kind and fitting, and "area" for a blast."""
    mount = shot.mount
    extra = (
        Modifier("explosive", mount.explosive, "High Explosive"),
        Modifier("burst", _burst(shot, "damage"), "Burst Fire"),
        Modifier("range", -range_steps(fight, shot), "Range"),
    )
    damage = Damage(
        mount.dice,
        scale_of(fight, shot),
        tuple(part for part in extra if part.value),
        mount.multiple if critical else 1,
        critical,
        mount.ap,
        tags=frozenset({"mounted", mount.kind, mount.fitting, *["area"] * bool(mount.radius)}),
        source=mount.name,
    )
    return SHOT_DAMAGE(fight, shot, damage)
