"""Rolling damage and landing it on any kind of target; and typing it in."""

import re
from typing import Annotated, NamedTuple

from tracker.engine.calls import whole_number
from tracker.engine.commands import command
from tracker.engine.dice import MAX_DICE, Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally, signed
from tracker.engine.names import listing, pick
from tracker.engine.parameters import Arguments, Kind, Many, Signed, parts_of
from tracker.engine.questions import Option, Roll
from tracker.engine.stages import Event
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.blows import Blow, Damage
from tracker.scifi20.model.sizes import SCALES
from tracker.scifi20.statline.parts import read_dice

STRUCK: Event[Blow] = Event("a blow has landed")


class Impact(NamedTuple):
    """The subject of a damage roll, for the odds."""

    target: Id
    damage: Damage


async def roll_damage(fight: Fight, who: Id | None, damage: Damage, *targets: Id) -> list[Blow]:
    """One roll for all the targets, each of whom takes as many of its dice as their scale calls for.

    There are no blows if the roll is skipped.
    """
    scaled = {target: damage.against(fight.kind_of(target).scale(fight, target)) for target in targets}
    if not scaled:
        return []
    first = max(scaled, key=lambda target: scaled[target].rolled.count)
    title = f"Damage to {listing([fight[target].name for target in targets], most=3)}"
    faces = await roll_faces(fight, who, scaled[first], title, Impact(first, scaled[first]))
    if faces is None:
        return []
    return [Blow(who, target, each, faces[: each.rolled.count]) for target, each in scaled.items()]


async def roll_faces(
    fight: Fight, who: Id | None, damage: Damage, title: str, subject: object = None
) -> tuple[int, ...] | None:
    dice = damage.rolled
    if not dice.count:
        return ()
    own = Modifier(f"dice, ×{damage.multiple}" if damage.multiple > 1 else "dice", damage.dice.count * damage.multiple)
    note = f"Give all {dice.count} faces, since armor discards the lowest." if dice.count > 1 else "Give the bare die."
    roll = Roll(who=who, purpose="damage", title=title, page="Damage", dice=dice, style="faces", notes=(note,))
    result = await fight.roll(lambda: roll.__replace__(target=Tally.of(own, damage.extra), subject=subject))
    return result and result[1].faces


def working(blow: Blow) -> str:
    """A blow's dice as the log shows them: "4 7 4 +2, range −1 die"."""
    adds = blow.damage.rolled.adds
    dice = " ".join(map(str, blow.faces[:40])) + (f" {signed(adds)}" if adds else "") if blow.faces else str(adds)
    extra = [
        f"{part.label} {signed(part.value)} {'die' if abs(part.value) == 1 else 'dice'}" for part in blow.damage.extra
    ]
    return ", ".join([dice, *extra, *(["halved"] if blow.halved else [])])


def note_armor(fight: Fight, blow: Blow, ar: int) -> None:
    """Log a blow's dice, and the armor that they meet."""
    why = "" if blow.effective(ar) == ar else ", ignored" if blow.damage.critical else f" less AP {blow.damage.ap}"
    fight.log_gm(f"Damage to {fight[blow.target].name}: {working(blow)}; AR {ar}{why}.", "Damage")


def dent_armor(fight: Fight, who: Id) -> None:
    """What a critical hit does to it."""
    fight.update_status(who, lambda status: status.__replace__(armor_lost=status.armor_lost + 1))
    fight.log_public(fight[who], "’s armor is 1 worse until it is mended.", page="Critical Hits", tone="warning")


async def land(fight: Fight, blow: Blow) -> None:
    await fight.kind_of(blow.target).suffer(fight, blow)
    await STRUCK(fight, blow)


async def deal(fight: Fight, who: Id | None, damage: Damage, *targets: Id) -> list[Blow]:
    """Roll damage and land it."""
    blows = await roll_damage(fight, who, damage, *targets)
    for blow in blows:
        await land(fight, blow)
    return blows


def read_damage(text: str) -> tuple[Damage, tuple[int, ...] | None]:
    """Typed damage, and its faces unless they are still to be rolled."""
    found = re.fullmatch(
        r"(\d*d\d+(?: ?[+-] ?\d+)?|\d+(?:[ ,]+\d+)*(?: ?[+-] ?\d+)?)(.*)", text.lower().replace("−", "-")
    )
    if not found:
        raise BadInput(f"“{text}” is not damage: give the faces (4 7 4), dice (3d10) or one figure.")
    faces: tuple[int, ...] | None = None
    if "d" in found[1]:
        dice = read_dice(found[1])
    else:
        shown, *adds = re.split(r"(?=[+-])", found[1])
        faces = tuple(map(whole_number, re.split(r"[ ,]+", shown.strip())))
        if len(faces) > MAX_DICE:
            raise BadInput(f"That is more than {MAX_DICE} dice.")
        dice = Dice(len(faces), sum(map(whole_number, adds)), sides=max(*faces, 2))
    damage = Damage(dice)
    for word, number in re.findall(r"([^\s,\d]+|\d+)(?: ?(\d+))?", found[2]):
        scale = next((each for each in SCALES if each == word), None)
        if word == "ap" and number:
            damage = damage._replace(ap=whole_number(number))
        elif word in ("subdual", "nonlethal", "crit", "critical") and not number:
            damage = damage._replace(critical=True) if word[0] == "c" else damage._replace(subdual=True)
        elif scale and faces is None and not number:
            damage = damage._replace(scale=scale)
        else:
            raise BadInput(
                f"Damage can be followed by ap 2, subdual or crit, and dice by vehicle or ship: not “{word}”."
            )
    return damage, faces


def _checked_damage(text: str) -> str:
    read_damage(text)
    return text


_PARTS = (
    Option("{}", "as rolled"),
    *(Option(f"{{}}d{sides}", f"d{sides} to roll") for sides in (4, 6, 8, 10, 12, 20)),
    Option("ap {}", "armor piercing"),
    *(Option(word, word) for word in ("subdual", "critical")),
    *(Option(scale, f"{scale} scale") for scale in SCALES[1:]),
)


@command("Take damage", "{who} takes|take {damage}", menu="Combatant/Health")
async def take_damage(
    fight: Fight, who: Many, damage: Annotated[str, parts_of(_PARTS, _checked_damage, "4 7 4")]
) -> None:
    """Apply a hit through armor: each die's face, dice to roll, or one figure; then any AP, subdual or critical."""
    read, faces = read_damage(damage)
    if faces is None:
        await deal(fight, None, read, *who)
        return
    async for each in fight.one_by_one(who):
        await land(fight, Blow(None, each, read, faces))


def _pools(fight: Fight, before: Arguments) -> list[Option]:
    ids = before.get("who") or fight.encounter.order
    names = dict.fromkeys(pool.name for who in ids for pool in fight.kind_of(who).row(fight, who).pools)
    return [Option(name.lower(), name) for name in names]


def _pool(text: str, fight: Fight, before: Arguments) -> str:
    keys = [option.key for option in _pools(fight, before)]
    aliases = [("hp", key) for key in keys[:1]] + [("lb", key) for key in keys if key == "lifeblood"]
    return pick(text, [*((key, key) for key in keys), *aliases], "pool")


@command("Lose or regain points", "{who} {change} {pool}", menu="Combatant/Health")
async def adjust_pool(fight: Fight, who: Many, change: Signed, pool: Annotated[str, Kind(_pool, _pools)]) -> None:
    """Change Stamina, Lifeblood or SI directly, with no armor, and with its consequences."""
    async for each in fight.one_by_one(who):
        await fight.kind_of(each).adjust(fight, each, _pool(pool, fight, {"who": (each,)}), change)
