"""What there is to share out after a fight: the gear of the fallen, and treasure prepared with the scene."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Annotated, Any, NamedTuple

from msgspec import Struct

from tracker.engine.adventure import adventure_of, scene_state
from tracker.engine.commands import command
from tracker.engine.encounter import Id, Treasure
from tracker.engine.errors import BadInput, needed
from tracker.engine.fight import AnyFight
from tracker.engine.log_events import Chronicled
from tracker.engine.names import folded
from tracker.engine.parameters import Count, Who, one_of
from tracker.engine.party import foes_standing, living_party, party_rules
from tracker.engine.questions import Option
from tracker.engine.roster import checked_name
from tracker.engine.scenes import SceneNumber, edit_scene

MAX_TREASURES = 200
_TREASURE = re.compile(
    r"(?:(?P<first>\d{1,3}(?:,\d{3})?|\d{1,6}) ?[x×]? (?!pts?\b|points?\b))?(?P<name>.+?)(?: [x×] ?(?P<last>\d{1,6}))?"
    r"(?:(?:,? \(|, )(?P<weight>\d{1,5}(?:\.\d+)?|\.\d+) ?(?P<unit>lbs?|kg)\.?(?P<each> each)?\)?)?",
    re.IGNORECASE,
)
POUNDS_IN_A_KILO = 2.2


class Spoil(NamedTuple):
    item: Treasure
    source: str
    """Whose it was, or where it lies."""
    hand_over: Callable[[Id, int], object]
    """Gives so many of it to someone."""
    is_weapon: bool = False
    """A weapon goes whole, with any others in its stack."""


class SpoilsRules(Struct, frozen=True):
    """A row of the rulebook."""

    belongings: Callable[[Any, Id], Iterable[Spoil]]
    lying: Callable[[Any], Iterable[Spoil]]
    """What is on the ground."""
    stow: Callable[[Any, Id, Treasure], object]
    can_carry: Callable[[Any, Id], bool]
    load: Callable[[Any, Id], str]
    """In a few words; empty for none worth naming."""


def spoils_rules(fight: AnyFight) -> SpoilsRules:
    return fight.rulebook.all(SpoilsRules)[0]


def read_treasure(text: str) -> Treasure:
    """ "40 silver (0.8 lb)", "Torch x3, 1 lb each". A weight is that of the lot, unless it says each."""
    found = _TREASURE.fullmatch(" ".join(text.split())[:300])
    if not found or not (quantity := int((found["first"] or found["last"] or "1").replace(",", ""))):
        raise BadInput("Name a treasure, such as “40 silver (0.8 lb)” or “Garnet ring”.")
    pounds = float(found["weight"] or 0) * (POUNDS_IN_A_KILO if (found["unit"] or "").lower() == "kg" else 1)
    return Treasure(checked_name(found["name"]), quantity, round(pounds / (1 if found["each"] else quantity), 6))


def _take_treasure(fight: AnyFight, item: Treasure, who: Id, count: int) -> None:
    rest = item.__replace__(quantity=item.quantity - count)
    left = tuple(rest if each is item else each for each in fight.encounter.treasure)
    fight.change(lambda now: now.__replace__(treasure=tuple(each for each in left if each.quantity > 0)))
    spoils_rules(fight).stow(fight, who, item.__replace__(quantity=count))


def spoils_in(fight: AnyFight) -> dict[str, Spoil]:
    """Of the scene in play, each under the name by which it is typed."""
    rules, party, encounter = spoils_rules(fight), living_party(fight), fight.encounter
    spoils = [Spoil(each, "", partial(_take_treasure, fight, each)) for each in encounter.treasure]
    for each in encounter.present():
        if each.id not in party and party_rules(fight).is_down(fight, each.id):
            spoils += rules.belongings(fight, each.id)
    named: dict[str, Spoil] = {}
    for spoil in (*spoils, *rules.lying(fight)):
        name = f"{spoil.item.name} from {spoil.source}" if spoil.source else spoil.item.name
        named[name if name not in named else f"{name} {len(named) + 1}"] = spoil
    return named


def bearers(fight: AnyFight) -> list[Id]:
    return [who for who in living_party(fight) if spoils_rules(fight).can_carry(fight, who)]


SpoilName = Annotated[str, one_of(lambda fight, before: [Option(name, name) for name in spoils_in(fight)])]


async def _at_leisure(fight: AnyFight, name: str) -> Spoil:
    if fight.encounter.round and foes_standing(fight):
        await fight.refuse("Spoils are shared out once the fight is over.")
    return needed(spoils_in(fight).get(name), f"{name} is not among the spoils.")


def _hand(fight: AnyFight, name: str, who: Id, count: int) -> None:
    spoil, load = spoils_in(fight)[name], spoils_rules(fight).load
    before = load(fight, who)
    spoil.hand_over(who, count)
    fight.log_public(fight[who], f" takes {spoil.item.__replace__(quantity=count)}.", event=Chronicled(spoils=True))
    if (now := load(fight, who)) != before:
        fight.log_gm(f"{fight[who].name}: {now}.")


@command("Give spoils", "spoils {spoil} [x {count}] to {who}", offered=lambda fight: bool(spoils_in(fight)))
async def give_spoils(fight: AnyFight, spoil: SpoilName, who: Who, count: Count = 0) -> None:
    """Give treasure, or the gear of the fallen, to someone: all of it, unless there is a count."""
    found = await _at_leisure(fight, spoil)
    if not spoils_rules(fight).can_carry(fight, who):
        raise BadInput(f"{fight[who].name} cannot carry gear.")
    if count > found.item.quantity or (found.is_weapon and count not in (0, found.item.quantity)):
        raise BadInput(f"There is {found.item}{', which goes whole' * found.is_weapon}.")
    _hand(fight, spoil, who, count or found.item.quantity)


@command("Divide spoils", "divide spoils {spoil}", offered=lambda fight: bool(spoils_in(fight)))
async def divide_spoils(fight: AnyFight, spoil: SpoilName) -> None:
    """Share a heap evenly among the PCs. The first in the turn order get what is left over."""
    found, takers = await _at_leisure(fight, spoil), [who for who in bearers(fight) if fight[who].player]
    if not takers or found.is_weapon:
        raise BadInput(f"{found.item} goes whole." if takers else "There is no PC to take a share.")
    share, over = divmod(found.item.quantity, len(takers))
    for number, who in enumerate(takers):
        if count := share + (number < over):
            _hand(fight, spoil, who, count)


def _others(treasure: tuple[Treasure, ...], name: str) -> tuple[Treasure, ...]:
    return tuple(each for each in treasure if folded(each.name) != folded(name))


def _scene(fight: AnyFight, scene: int | None) -> int:
    return adventure_of(fight.encounter).current if scene is None else scene


@command("Add treasure", "treasure [for {scene}]: {text}")
async def add_treasure(fight: AnyFight, text: str, scene: SceneNumber | None = None) -> None:
    """Prepare treasure with a scene, as in "40 silver (0.8 lb); Garnet ring". It replaces any of the same name."""
    for item in map(read_treasure, filter(str.strip, text.split(";", MAX_TREASURES))):

        def added(state: Any, item: Treasure = item) -> Any:
            if len(others := _others(state.treasure, item.name)) >= MAX_TREASURES:
                raise BadInput(f"A scene holds at most {MAX_TREASURES} treasures.")
            return state.__replace__(treasure=(*others, item))

        edit_scene(fight, _scene(fight, scene), added)


@command("Remove treasure", "no treasure [for {scene}]: {name}")
async def remove_treasure(fight: AnyFight, name: str, scene: SceneNumber | None = None) -> None:
    """Take a prepared treasure out of a scene."""
    number = _scene(fight, scene)
    if len(_others(held := scene_state(fight.encounter, number).treasure, name)) == len(held):
        raise BadInput(f"That scene has no treasure “{name}”.")
    edit_scene(fight, number, lambda state: state.__replace__(treasure=_others(state.treasure, name)))
