"""A vessel on one line: "vehicle; SI 40; AR 4; Agility 2; Crew 4; Autocannon 3d10, range 300, ammo 20"."""

import re

from tracker.engine.dice import Dice, plain_signs
from tracker.engine.errors import BadInput
from tracker.engine.names import folded, listing, unquoted
from tracker.engine.parameters import split_list
from tracker.scifi20.model.sizes import SCALES, SIZES
from tracker.scifi20.model.tables import table
from tracker.scifi20.model.vessel import (
    ARCS,
    BANDS,
    BODIES,
    FITTINGS,
    HULLS,
    MEDIA,
    MOUNT_KINDS,
    SECTIONS,
    VEHICLE_SYSTEMS,
    Mount,
    MountKind,
    Post,
    Vessel,
)
from tracker.scifi20.statline.parts import (
    parts_of,
    read_dice,
    read_firing,
    read_number,
    read_tactics,
    spelled,
    with_entry,
    with_feats,
    write_firing,
    write_tactics,
)
from tracker.scifi20.statline.vocabulary import Fields, vocabulary

POST_WORDS = table("statline.posts", dict[Post, str])
KINDS = {"vehicle": "vehicle", "robot": "vehicle", "ship": "ship", "starship": "ship"}
PARTS_WITH_SI = (*VEHICLE_SYSTEMS, "drive", "plant", "computer", "sensors", "comms")

_POSTS: dict[str, Post] = {word.lower(): post for post, word in POST_WORDS.items()}
_POSTS |= {"driver": "pilot", "gunners": "gunner", "mechanic": "engineer"}
_VESSEL_WORDS = vocabulary("vessel", size=SIZES, medium=MEDIA, body=BODIES, hull=HULLS)
_MOUNT_WORDS = vocabulary("mount", kind=MOUNT_KINDS, fitting=FITTINGS, arc=ARCS, scale=SCALES)

_MOUNT = re.compile(r'(?:mount:? +)?("(?:[^"]|"")+"|[^"]+?)(?:[: ]+(\d*d\d+(?: ?[+-] ?\d+)?))?', re.I)
_LIST = re.compile(r"(systems?|system si|complement|feats?|no)(?:: *| +)(?!si\b)(.*)", re.I)


def kind_named(name: str) -> MountKind:
    """What a mount is taken for if its kind is not stated."""
    return next((kind for kind in MOUNT_KINDS[1:] if kind in name.lower()), "gun")


def _band_or_firing(item: str) -> Fields:
    return {"band": band} if (band := item.removeprefix("range ")) in BANDS else read_firing(item)


def read_mount(text: str) -> Mount:
    """ "Beam laser 2d8, usp 2, range short"; "Autocannon 3d10, range 300, rof 10"; "Sandcaster, usp 3, ammo 3"."""
    head, *details = split_list(plain_signs(text)) or [""]
    found = _MOUNT.fullmatch(head)
    if not found or not unquoted(found[1]).strip():
        raise BadInput(f"“{head}” is not a mount: give a name and dice, as in “Autocannon 3d10”.")
    name = unquoted(found[1])
    fields: Fields = {"kind": kind_named(name), "dice": read_dice(found[2]) if found[2] else Dice(0)}
    fields |= _MOUNT_WORDS.read_all(name, details, _band_or_firing, "rof", "crit", *MOUNT_KINDS, *FITTINGS, *ARCS)
    mount = Mount(name, **fields)
    if mount.is_weapon and not mount.dice.count:
        raise BadInput(f"{name} needs its damage, as in “{name} 3d10”.")
    return mount


def _is_mount(part: str) -> bool:
    head, *details = split_list(part) or [""]
    found = _MOUNT.fullmatch(head)
    figure = _VESSEL_WORDS.split(head.lower())
    if not found or (not found[2] and figure and _VESSEL_WORDS.field(figure[1])):
        return False
    return bool(found[2] or kind_named(head) != "gun" or {*map(str.lower, details)} & {*MOUNT_KINDS})


def _counts(text: str, known: tuple[str, ...], what: str) -> dict[str, int]:
    counts = {}
    for item in map(str.lower, split_list(text)):
        figure = _VESSEL_WORDS.split(item)
        name = figure[1] if figure else item
        key = next((each for each in known if each.removesuffix("s") == name.removesuffix("s")), None)
        if key is None:
            raise BadInput(f"“{name}” is not {what}. Use {listing(known, 'or', most=30)}.")
        counts[key] = read_number(key, figure[2]) if figure else 1
    return counts


def _without(sheet: Vessel, name: str) -> Vessel:
    wanted = folded(name)
    less = sheet.__replace__(
        mounts=tuple(each for each in sheet.mounts if folded(each.name) != wanted),
        feats=tuple(each for each in sheet.feats if folded(each) != wanted),
        posts={post: skill for post, skill in sheet.posts.items() if post != _POSTS.get(wanted)},
    )
    if less == sheet:
        raise BadInput(f"There is no mount, feat or post “{name}” to take away.")
    return less


def _read_list(sheet: Vessel, word: str, rest: str) -> Vessel:
    if word == "no":
        return _without(sheet, unquoted(rest))
    if word.startswith("feat"):
        return sheet.__replace__(feats=with_feats(sheet, rest))
    if word == "complement":
        return sheet.__replace__(complement=sheet.complement | _counts(rest, SECTIONS, "a section of the crew"))
    if word == "system si":
        return sheet.__replace__(system_si=sheet.system_si | _counts(rest, PARTS_WITH_SI, "a part with its own SI"))
    fitted = _counts(rest, tuple(sheet.usual_systems), f"a system of a {sheet.scale}")
    return sheet.__replace__(systems=sheet.systems | fitted)


def _read_item(sheet: Vessel, item: str) -> Vessel:
    figure, word = _VESSEL_WORDS.split(item), re.sub(r"^(size|hull)[: ]+", "", item).replace("wedge", "needle")
    changes: Fields
    if item in KINDS:
        changes = {"scale": KINDS[item]}
        if changes["scale"] != sheet.scale:
            changes["systems"] = {}
        if item == "robot":
            changes["systems"] = changes.get("systems", sheet.systems) | {"brain": 1}
    elif item == "crew none":
        changes = {"crew": None}
    elif figure and figure[1] in _POSTS:
        changes = {"posts": sheet.posts | {_POSTS[figure[1]]: read_number("skill", figure[2])}}
    elif not (changes := read_tactics(item) or _VESSEL_WORDS.read(item if figure else word)):
        raise BadInput(
            f"“{item}” is not a vessel’s stat. Use {', '.join(_VESSEL_WORDS.figures)}, a post such as “Pilot 5”, "
            f"a size, {listing(MEDIA, 'or')}, Systems, Complement, Feats, "
            "or a mount such as “Autocannon 3d10, range 300”."
        )
    return sheet.__replace__(**changes)


def _read_part(sheet: Vessel, part: str) -> Vessel:
    if listed := _LIST.fullmatch(part):
        return _read_list(sheet, listed[1].lower(), listed[2])
    if _is_mount(part):
        return sheet.__replace__(mounts=with_entry(sheet.mounts, read_mount(part)))
    for item in split_list(part):
        sheet = _read_item(sheet, item.lower())
    return sheet


def read_vessel(text: str, base: Vessel | None = None) -> Vessel:
    sheet = base or Vessel()
    if base is None:
        text = re.sub(rf"(?i)^\s*({'|'.join(KINDS)})\b[\s,:]*", r"\1; ", text)
    for part in parts_of(text):
        sheet = _read_part(sheet, part)
    return sheet


def _name(name: str) -> str:
    plain = re.fullmatch(r"[^\W\d_][^,;:#\"\d]*", name) and not _LIST.match(f"{name} x")
    return name if plain and not name.lower().startswith("mount") else '"' + name.replace('"', '""') + '"'


def write_mount(mount: Mount) -> str:
    blank = Mount(mount.name, kind=kind_named(mount.name))
    parts = [_name(mount.name) + (f" {spelled(mount.dice)}" if mount.dice.count else "")]
    parts += _MOUNT_WORDS.write(mount, blank) + [f"range {mount.band}"] * (mount.band != blank.band)
    return ", ".join([*parts, *write_firing(mount.bursts, mount.threat, mount.multiple)])


def write_vessel(sheet: Vessel) -> str:
    parts = [sheet.scale, *_VESSEL_WORDS.write(sheet, Vessel())]
    parts += [f"{POST_WORDS[post]} {skill}" for post, skill in sheet.posts.items()]
    parts += map(write_mount, sheet.mounts)
    for word, counts in (("Systems", sheet.systems), ("System SI", sheet.system_si), ("Complement", sheet.complement)):
        if counts:
            parts.append(f"{word}: " + ", ".join(f"{name} {count}" for name, count in counts.items()))
    parts += [f"Feats: {', '.join(map(_name, sheet.feats))}"] * bool(sheet.feats)
    return "; ".join(parts + write_tactics(sheet))
