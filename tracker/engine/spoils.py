"""What there is to share out after a fight: the gear of the fallen, and treasure prepared with the scene."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Annotated, Any, NamedTuple

from msgspec import Struct

from tracker.engine.adventure import adventure_of, scene_state
from tracker.engine.cards import gm_card
from tracker.engine.commands import command
from tracker.engine.encounter import Id, Treasure
from tracker.engine.errors import BadInput, needed
from tracker.engine.fight import AnyFight
from tracker.engine.log_events import Chronicled
from tracker.engine.names import folded, listing
from tracker.engine.parameters import Arguments, Count, Who, one_of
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
_FIGURES = re.compile(r"(.+?) \((.+?)\)?")
_OUTSIDE_BRACKETS = re.compile(r";(?![^()]*\))")
MOST_ARMS = 50
"""Weapons or suits of armor in one treasure."""
POUNDS_IN_A_KILO = 2.2


class Spoil(NamedTuple):
    item: Treasure
    source: str
    """Whose it was, or where it lies."""
    hand_over: Callable[[Id, int], object]
    """Gives so many of it to someone."""


class SpoilsRules(Struct, frozen=True):
    """A row of the rulebook."""

    belongings: Callable[[Any, Id], Iterable[Spoil]]
    lying: Callable[[Any], Iterable[Spoil]]
    """What is on the ground."""
    stow: Callable[[Any, Id, Treasure], object]
    can_carry: Callable[[Any, Id], bool]
    load: Callable[[Any, Id], str]
    """In a few words; empty for none worth naming."""
    appraise: Callable[[Treasure], Treasure]
    """With the `kind` that its figures give it, if any. Figures that were meant so and make no sense are BadInput."""
    spare_armor: Callable[[Any, Id], list[str]]
    """What someone carries and could put on."""
    put_on: Callable[[Any, Id, str], list[str]]
    """It returns what came off to make room, and is now carried."""
    examples: str
    """A weapon and armor, as treasure is typed."""


def spoils_rules(fight: AnyFight) -> SpoilsRules:
    return fight.rulebook.all(SpoilsRules)[0]


def read_treasure(text: str, appraise: Callable[[Treasure], Treasure] = lambda item: item) -> Treasure:
    """ "40 silver (0.8 lb)", "Torch x3, 1 lb each". A weight is that of the lot, unless it says each."""
    found = _TREASURE.fullmatch(" ".join(text.split())[:300])
    if not found or not (quantity := int((found["first"] or found["last"] or "1").replace(",", ""))):
        raise BadInput("Name a treasure, such as “40 silver (0.8 lb)” or “Garnet ring”.")
    pounds = float(found["weight"] or 0) * (POUNDS_IN_A_KILO if (found["unit"] or "").lower() == "kg" else 1)
    name = found["name"] + ")" * (found["name"].count("(") > found["name"].count(")"))
    item = Treasure(name, quantity, round(pounds / (1 if found["each"] else quantity), 6))
    if (parts := _FIGURES.fullmatch(name)) and (
        arms := appraise(item.__replace__(name=parts[1], figures=parts[2]))
    ).kind:
        if quantity > MOST_ARMS:
            raise BadInput(f"One treasure is at most {MOST_ARMS} weapons or suits of armor.")
        item = arms
    return item.__replace__(name=checked_name(item.name))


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
    if count > found.item.quantity:
        raise BadInput(f"There is only {found.item}.")
    before = spoils_rules(fight).spare_armor(fight, who)
    _hand(fight, spoil, who, count or found.item.quantity)
    for name in set(spoils_rules(fight).spare_armor(fight, who)).difference(before):
        await _offer_to_wear(fight, who, name)


async def _offer_to_wear(fight: AnyFight, who: Id, name: str) -> None:
    try:
        gone = spoils_rules(fight).put_on(fight.scratch(), who, name)
    except BadInput as misfit:
        fight.log_gm(str(misfit), tone="warning")
        return
    title, notes = f"Does {fight[who].name} put on the {name}?", [f"Off comes: {listing(gone, most=8)}."] * bool(gone)
    options = Option("carry", "Carry it"), Option("wear", "Wear it")
    if await fight.choose(lambda: gm_card("wear armor", title, "", (), *options, notes=notes)) == "wear":
        await wear_armor.run(fight, who, name)


def _has_spare_armor(fight: AnyFight) -> bool:
    """A game may have no spoils at all."""
    return any(
        rules.spare_armor(fight, who) for rules in fight.rulebook.all(SpoilsRules) for who in fight.encounter.order
    )


def _spare_armor(fight: AnyFight, before: Arguments) -> list[Option]:
    names = spoils_rules(fight).spare_armor(fight, before["who"]) if "who" in before else []
    return [Option(name, name) for name in names]


@command(
    "Put on armor",
    "{who} puts on {armor}",
    menu="Combatant/Gear",
    offered=_has_spare_armor,
)
async def wear_armor(fight: AnyFight, who: Who, armor: Annotated[str, one_of(_spare_armor)]) -> None:
    """Change into armor that is carried. What covered the same places comes off, and is carried instead."""
    if armor not in spoils_rules(fight).spare_armor(fight, who):
        raise BadInput(f"{fight[who].name} carries no {armor}.")
    if fight.encounter.round and foes_standing(fight):
        await fight.refuse("Changing armor takes longer than a turn.")
    gone = spoils_rules(fight).put_on(fight, who, armor)
    instead = f", in place of {listing(gone, most=8)}" if gone else ""
    if fight[who].player:
        fight.log_public(fight[who], f" puts on {armor}{instead}.", event=Chronicled(spoils=True))
    else:
        fight.log_gm(f"{fight[who].name} puts on {armor}{instead}.", tone="plain")


@command("Divide spoils", "divide spoils {spoil}", offered=lambda fight: bool(spoils_in(fight)))
async def divide_spoils(fight: AnyFight, spoil: SpoilName) -> None:
    """Share a heap evenly among the PCs. The first in the turn order get what is left over."""
    found, takers = await _at_leisure(fight, spoil), [who for who in bearers(fight) if fight[who].player]
    if not takers or found.item.quantity == 1:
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
    """Prepare treasure with a scene, as in "40 silver (0.8 lb); Ring". A weapon or armor has figures in brackets."""
    for part in filter(str.strip, _OUTSIDE_BRACKETS.split(text[: 300 * MAX_TREASURES], MAX_TREASURES)):
        item = read_treasure(part, spoils_rules(fight).appraise)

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
