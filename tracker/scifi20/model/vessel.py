"""What a vehicle or starship is."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from tracker.engine.dice import Dice
from tracker.engine.encounter import TacticsLevel
from tracker.scifi20.model.person import Amount, Metres, plain_name
from tracker.scifi20.model.sizes import SIZES, Scale, Size
from tracker.scifi20.model.tables import table

Rating = Annotated[int, Meta(ge=0, le=100)]
Bonus = Annotated[int, Meta(ge=-100, le=100)]
Large = Annotated[int, Meta(ge=0, le=1_000_000)]

Band = Literal["close", "short", "medium", "long", "very long", "extreme"]
Medium = Literal["ground", "legged", "hover", "water", "submarine", "air", "rotor", "grav"]
Body = Literal["enclosed", "open", "saddle"]
Hull = Literal[
    "needle", "cone", "cylinder", "closed structure", "sphere", "flattened sphere", "dispersed", "planetoid",
    "buffered planetoid",
]  # fmt: skip
MountKind = Literal[
    "gun", "pulse laser", "laser", "plasma", "fusion", "nuclear missile", "missile", "particle", "meson",
    "sandcaster", "repulsor",
]  # fmt: skip
Fitting = Literal["battery", "50-ton bay", "100-ton bay", "spinal"]
Arc = Literal["turret", "front", "left", "right", "rear"]
Post = Literal["captain", "pilot", "astrogator", "sensors", "comms", "computer", "engineer", "gunner"]

BANDS: tuple[Band, ...] = get_args(Band)
MEDIA: tuple[Medium, ...] = get_args(Medium)
BODIES: tuple[Body, ...] = get_args(Body)
HULLS: tuple[Hull, ...] = get_args(Hull)
MOUNT_KINDS: tuple[MountKind, ...] = get_args(MountKind)
FITTINGS: tuple[Fitting, ...] = get_args(Fitting)
ARCS: tuple[Arc, ...] = get_args(Arc)
POSTS: tuple[Post, ...] = get_args(Post)

VEHICLE_SYSTEMS = table("vessels.vehicle_systems", dict[str, int])
SHIP_SYSTEMS = table("vessels.ship_systems", dict[str, int])
SECTIONS = ("command", "gunnery", "engineering", "other")
"""The parts of a ship's company."""


class Mount(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A gun, a battery, a bay, a sandcaster or a repulsor: what one gunner works."""

    name: str
    """Unique on its sheet."""
    dice: Dice = Dice(0)
    kind: MountKind = "gun"
    usp: Rating = 0
    increment: Metres = 0
    """Of a vehicle's weapon. With 0 its range is `band`."""
    band: Band = "short"
    """The farthest at which it has no penalty."""
    fitting: Fitting = "battery"
    arc: Arc = "turret"
    scale: Scale | None = None
    """None is the vessel's own."""
    bonus: Bonus = 0
    threat: Annotated[int, Meta(ge=2, le=20)] = 20
    multiple: Annotated[int, Meta(ge=1, le=10)] = 2
    bursts: tuple[Amount, ...] = ()
    ammo: Amount = 0
    """Shots in a load. With 0 they are not counted."""
    reloads: Amount | None = None
    """Spare loads; None for as many as are wanted."""
    ap: Amount = 0
    explosive: Rating = 0
    radius: Metres = 0
    power: Large = 0
    """The energy points that it draws."""
    si: Amount = 0
    """For the advanced rules; with 0 any hit disables it."""

    @property
    def is_weapon(self) -> bool:
        return self.kind not in ("sandcaster", "repulsor")

    @property
    def is_missile(self) -> bool:
        return self.kind in ("missile", "nuclear missile")

    @property
    def is_laser(self) -> bool:
        return self.kind in ("laser", "pulse laser")

    @property
    def key(self) -> str:
        """Its name among the vessel's systems and stations."""
        return f"mount:{self.name}"


class Vessel(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="kind", tag="vessel"):
    scale: Literal["vehicle", "ship"] = "vehicle"
    """A small craft is a ship, and a robot a vehicle."""
    size: Size = "huge"
    """Of a vehicle. A ship's follows from its tons."""
    tons: Large = 100
    si: Annotated[int, Meta(ge=1, le=1_000_000)] = 100
    ar: Amount = 0
    agility: Rating = 0
    max_agility: Rating = 0
    """What Emergency Agility gives. With 0 it is a ship's drive rating, and no gain for a vehicle."""
    top_speed: Large = 100
    """In kph; for a ship, within an atmosphere."""
    acceleration: Large = 10
    """In kph a round; for a ship, within an atmosphere."""
    medium: Medium = "ground"
    body: Body = "enclosed"
    hull: Hull = "cylinder"
    drive: Rating = 1
    """A ship's maneuver drive in G; a vehicle's number of drive trains."""
    jump: Rating = 0
    plant: Rating = 1
    """A ship's power plant rating; a vehicle's number of plants."""
    power: Large = 0
    """Energy points a round. With 0, energy is not counted."""
    drive_power: Large = 0
    screen_power: Large = 0
    computer: Rating = 0
    sensors: Rating = 0
    comms: Rating = 0
    damper: Rating = 0
    meson_screen: Rating = 0
    globe: Annotated[int, Meta(ge=0, le=10)] = 0
    capacitors: Large = 0
    """In tons."""
    mounts: tuple[Mount, ...] = ()
    systems: dict[str, Amount] = {}
    """How many of each in `VEHICLE_SYSTEMS` or `SHIP_SYSTEMS`, where that is not the usual number."""
    system_si: dict[str, Amount] = {}
    """For the advanced rules: the SI of a vehicle's systems."""
    crew: Bonus | None = 0
    """The skill of the unnamed hand at any post. With None, only those in `posts` have one."""
    posts: dict[Post, Bonus] = {}
    """The skill of the unnamed hand at these posts."""
    wits: Bonus = 0
    """An unnamed captain's Int and Wis modifier."""
    feats: tuple[str, ...] = ()
    """Of the unnamed crew."""
    complement: dict[str, Amount] = {}
    """Unnamed crew in each of `SECTIONS`, where that is not one to a post."""
    passengers: Amount = 0
    """Unnamed ones."""
    tactics: TacticsLevel | None = None
    """How well it plays by itself. None follows from its mind."""

    @property
    def is_ship(self) -> bool:
        return self.scale == "ship"

    @property
    def usual_systems(self) -> dict[str, int]:
        return SHIP_SYSTEMS if self.is_ship else VEHICLE_SYSTEMS

    @property
    def flies(self) -> bool:
        return self.is_ship or self.medium in ("air", "rotor", "grav")

    @property
    def armament(self) -> list[Mount]:
        """The mounts that attack."""
        return [mount for mount in self.mounts if mount.is_weapon]

    def size_among(self, ships: bool) -> Size:
        """A ship is four categories smaller among ships than beside vehicles and people (Size Modifiers)."""
        if not self.is_ship:
            return self.size
        step = 0 if self.tons <= 1 else min(len(str(self.tons)), 7)
        return SIZES[SIZES.index("diminutive" if ships else "large") + step]

    def mount(self, name: str) -> Mount | None:
        """By its name or its key."""
        return next((each for each in self.mounts if name in (each.name, each.key)), None)

    def has(self, feat: str) -> bool:
        return any(plain_name(each) == plain_name(feat) for each in self.feats)
