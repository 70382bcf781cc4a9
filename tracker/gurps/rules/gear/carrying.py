"""Giving, dropping, picking up and looting gear (B382-383). Outside a fight these take no maneuver."""

from collections.abc import Iterator
from typing import Annotated

from tracker.board.hexes import Hex
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput, needed
from tracker.engine.names import listing
from tracker.engine.parameters import Arguments, Count, Who, one_of
from tracker.engine.questions import Option
from tracker.engine.views import Badge, Marking, Offer
from tracker.gurps.core.arms import gear_of, hand_over, state_of
from tracker.gurps.core.capabilities import is_helpless
from tracker.gurps.core.clock import jump_clock
from tracker.gurps.core.conditions import has, is_out
from tracker.gurps.core.display import MARKINGS, OFFERS
from tracker.gurps.core.fight import EQUIPPED, JOINED, Fight
from tracker.gurps.core.load import Load, note_load, pounds_on
from tracker.gurps.core.turn.maneuvers import Declared, take_maneuver
from tracker.gurps.model.durations import MINUTE
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.ids import RefusalId
from tracker.gurps.model.items import energy_in, pool_name, with_power_items
from tracker.gurps.model.sheet.character import Gear
from tracker.gurps.model.sheet.spare_shots import with_spare_shots
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.model.status import Fighter
from tracker.gurps.rules.magic.energy import Drawn, pool_left
from tracker.gurps.rules.maneuvers.bar import MANEUVER_OFFER
from tracker.gurps.rules.maneuvers.exchange import check_near, hold_out
from tracker.gurps.rules.positions.footprints import yards
from tracker.gurps.rules.ranged.ammunition import pieces_left
from tracker.gurps.rules.ranged.thrown import Thrown


class Lying(Effect, frozen=True, tag="lying"):
    """Gear on the ground, on the scene."""

    gear: Gear
    hex: Hex | None = None
    seen: bool = True


class Proffered(Effect, frozen=True, tag="proffered"):
    other: Id
    item: str
    count: int
    shown = Badge("Offers {item}", tip="To {other}, who takes it with a Ready (B382)")


def gear_named(fighter: Fighter, name: str) -> Gear | None:
    return next((each for each in fighter.sheet.gear if each.name == name), None)


def _replace(fight: Fight, who: Id, old: Gear | None, new: Gear | None) -> None:
    sheet, gear = fight[who].sheet, list(fight[who].sheet.gear)
    at = gear.index(old) if old else len(gear)
    gear[at : at + 1] = [new] if new else []
    changed = with_spare_shots(sheet, sheet.__replace__(gear=tuple(gear)))
    fight.update(who, lambda fighter: fighter.__replace__(sheet=changed))


def take_from(fight: Fight, who: Id, name: str, count: int = 0) -> Gear:
    """All of it, unless there is a count. A store of energy takes what is left in its pool along."""
    gear = needed(gear_named(fight[who], name), f"{fight[who].name} has no {name}.")
    count = min(count or gear.quantity, pieces_left(fight[who], gear))
    if gear.quantity and not count:
        raise BadInput(f"{fight[who].name} has no {name} left.")
    if gear.weight:
        note_load(fight, who)
    rest = gear.__replace__(quantity=gear.quantity - count, uses=gear.max_uses)
    _replace(fight, who, gear, rest if rest.quantity else None)
    size, pool, sheet = energy_in(gear.name, gear.notes, gear.max_uses), pool_name(gear.name), fight[who].sheet
    if size and pool in sheet.pools:
        gear = gear.__replace__(uses=pool_left(fight[who], pool), max_uses=size)
        others = {each: held for each, held in sheet.pools.items() if each != pool and each[:-2] != pool}
        fight.update(who, lambda each: each.__replace__(sheet=with_power_items(sheet.__replace__(pools=others))))
        for drawn in (each for each in fight[who].status.all(Drawn) if each.pool == pool):
            fight.end_effect(who, drawn)
    return gear.__replace__(quantity=count)


def add_to(fight: Fight, who: Id, gear: Gear) -> None:
    if gear.weight and not fight[who].status.one(Load):
        fight.add_effect(who, Load(pounds_on(fight[who])))
    like = None if gear.max_uses else gear_named(fight[who], gear.name)
    before = fight[who].sheet.pools
    _replace(fight, who, like, like.__replace__(quantity=like.quantity + gear.quantity) if like else gear)
    if energy_in(gear.name, gear.notes, gear.max_uses):
        fight.update(who, lambda fighter: fighter.__replace__(sheet=with_power_items(fighter.sheet)))
        _note_energy_spent(fight, who, gear, next((each for each in fight[who].sheet.pools if each not in before), ""))


def _note_energy_spent(fight: Fight, who: Id, gear: Gear, pool: str) -> None:
    is_noted = any(each.pool == pool for each in fight[who].status.all(Drawn))
    if gear.uses < gear.max_uses and pool in fight[who].sheet.pools and not is_noted:
        fight.add_effect(who, Drawn(pool, gear.max_uses - gear.uses))


@JOINED.hook(EQUIPPED)
async def _stones_as_the_sheet_has_them(fight: Fight, who: Id) -> None:
    for gear in fight[who].sheet.gear if fight[who].sheet.pools else ():
        _note_energy_spent(fight, who, gear, pool_name(gear.name))


def use_one(fight: Fight, who: Id, name: str) -> None:
    """One dose or charge if it has them, and otherwise one of it. The last empty one stays on the sheet."""
    gear = needed(gear_named(fight[who], name), f"{fight[who].name} has no {name}.")
    if gear.max_uses and (gear.uses > 1 or gear.quantity == 1):
        _replace(fight, who, gear, gear.__replace__(uses=max(0, gear.uses - 1)))
    else:
        take_from(fight, who, name, 1)
    now = gear_named(fight[who], name)
    left = 0 if now is None else now.uses + now.max_uses * (now.quantity - 1) if now.max_uses else now.quantity
    fight.log_gm(f"{name}: {left or 'none'} left.")


def _counted(gear: Gear) -> str:
    return gear.name + (f" ×{gear.quantity}" if gear.quantity != 1 else "")


def _gear(fight: Fight, before: Arguments) -> list[Option]:
    return [Option(each.name, each.name) for each in fight[before["who"]].sheet.gear] if "who" in before else []


def _belongings(fight: Fight, before: Arguments) -> list[Option]:
    weapons = gear_of(fight[before["who"]]) if "who" in before else []
    return [*_gear(fight, before), *(Option(each.name, each.name) for each in weapons)]


def pass_weapon(fight: Fight, giver: Id, weapon: Weapon, taker: Id) -> None:
    note_load(fight, giver, taker)
    theirs = hand_over(fight, giver, weapon, taker)
    thrown = sum(each.count for each in fight[giver].status.all(Thrown) if each.weapon == weapon.name)
    stack, sheet = theirs.__replace__(quantity=max(1, weapon.quantity - thrown)), fight[taker].sheet
    weapons = tuple(stack if each == theirs else each for each in sheet.weapons)
    fight.update(taker, lambda fighter: fighter.__replace__(sheet=sheet.__replace__(weapons=weapons)))


@command("Give", "{who} gives {item} [x {count}] to {other}", turn_action=True, menu="Turn/Gear")
async def give(fight: Fight, who: Who, item: Annotated[str, one_of(_belongings)], other: Who, count: Count = 1) -> None:
    """Hand over gear or a weapon. In a fight it takes a Ready, and another for the taker unless they are helpless."""
    weapon = None if gear_named(fight[who], item) else next((e for e in gear_of(fight[who]) if e.name == item), None)
    if other == who or not (weapon or gear_named(fight[who], item)):
        raise BadInput(
            f"{fight[who].name} has the {item} already." if other == who else f"{fight[who].name} has no {item}."
        )
    if weapon and fight.encounter.round:
        if not state_of(fight[who], weapon).hand:
            raise BadInput(f"The {item} is not in {fight[who].name}'s hand: ready it first.")
        await hold_out.run(fight, who, item, other)
    elif weapon:
        pass_weapon(fight, who, weapon, other)
        fight.log_public(fight[who], f" gives the {item} to ", fight[other], ".", page="B382")
    elif not fight.encounter.round:
        _hand_gear(fight, who, item, count, other)
    else:
        await check_near(fight, who, other)
        if not await take_maneuver(fight, who, "ready"):
            return
        if is_helpless(fight, other):
            _hand_gear(fight, who, item, count, other)
        else:
            fight.set_effect(who, Proffered(other, item, count, until=fight.until_next_turn(who)))
            fight.log_public(fight[who], " holds something out to ", fight[other], ".", page="B382")


def _hand_gear(fight: Fight, who: Id, item: str, count: int, other: Id) -> None:
    add_to(fight, other, gear := take_from(fight, who, item, count))
    _log(fight, who, "gives", gear, other)


def _log(fight: Fight, who: Id, verb: str, gear: Gear, to: Id | None = None) -> None:
    """The players learn what a thing is only once one of them has it."""
    whom = () if to is None else (" to ", fight[to])
    if fight[who].player or (to is not None and fight[to].player):
        fight.log_public(fight[who], f" {verb} {_counted(gear)}", *whom, ".", page="B382")
    else:
        fight.log_public(fight[who], f" {verb} something", *whom, ".", page="B382", tone="detail")
        fight.log_gm(f"It is {_counted(gear)}.")


@command("Drop gear", "{who} drops {item} [x {count}]", menu="Combatant/Gear")
async def drop_gear(fight: Fight, who: Who, item: Annotated[str, one_of(_gear)], count: Count = 0) -> None:
    """All of it, unless there is a count. In a fight, getting it off or out takes a Ready."""
    if fight.encounter.round and not await take_maneuver(fight, who, "ready"):
        return
    place, gear = fight[who].place, take_from(fight, who, item, count)
    fight.add_to_scene(Lying(gear, place.hex if place else None, fight[who].player))
    _log(fight, who, "drops", gear)


def _loose(fight: Fight, who: Id | None) -> dict[str, Lying | tuple[Id, Gear]]:
    """What lies on the ground, is held out to a fighter, or is on the fallen."""
    loose: dict[str, Lying | tuple[Id, Gear]] = {each.gear.name: each for each in fight.encounter.scene.all(Lying)}
    for owner in fight.encounter.present():
        offer = owner.status.one(Proffered)
        if offer and offer.other == who and (gear := gear_named(owner, offer.item)):
            loose[f"{owner.name}'s {gear.name}"] = owner.id, gear.__replace__(quantity=offer.count)
        elif owner.sheet.gear and owner.status.effects and owner.id != who and is_out(fight, owner.id):
            loose |= {f"{owner.name}'s {gear.name}": (owner.id, gear) for gear in owner.sheet.gear}
    return loose


def _loose_options(fight: Fight, before: Arguments) -> list[Option]:
    return [Option(name, name) for name in _loose(fight, before.get("who"))]


@command(
    "Pick up gear",
    "{who} picks up {item}",
    "{who} accepts {item}",
    turn_action=True,
    menu="Turn/Gear",
    offered=lambda fight: bool(_loose(fight, fight.encounter.active)),
)
async def pick_up_gear(fight: Fight, who: Who, item: Annotated[str, one_of(_loose_options)]) -> None:
    """Take what lies on the ground or on the fallen, from the knees; or what is held out. In a fight it is a Ready."""
    found = needed(_loose(fight, who).get(item), f"{item} is not there to be picked up.")
    fighter, board = fight[who], fight.encounter.board
    if fight.encounter.round:
        if not isinstance(found, Lying):
            await check_near(fight, who, found[0])
        elif board and found.hex and fighter.place and (hexes := fighter.place.hex.distance(found.hex)) > 1:
            await fight.refuse(f"The {item} lies {yards(board, hexes):g} yards away.", "B382")
        is_low = isinstance(found, Lying) or is_out(fight, found[0])
        if is_low and fighter.status.posture in ("standing", "crouching") and fighter.sheet.sm < 3:
            await fight.refuse(
                f"{fighter.name} must kneel, sit or lie down to pick something up.", "B383", RefusalId.MUST_KNEEL
            )
        if not await take_maneuver(fight, who, "ready"):
            return
    if isinstance(found, Lying):
        effects = list(fight.encounter.scene.effects)
        effects.remove(found)
        fight.change_scene(lambda scene: scene.__replace__(effects=tuple(effects)))
        gear = found.gear
    else:
        gear = take_from(fight, found[0], found[1].name, found[1].quantity)
        fight.end_effect(found[0], Proffered)
    add_to(fight, who, gear)
    _log(fight, who, "takes", gear)


@command("Loot", "{who} loots|searches {other}", menu="Combatant/Gear")
async def loot(fight: Fight, who: Who, other: Who) -> None:
    """A minute's search of one who is down takes all their gear and weapons. Armor stays on."""
    victim = fight[other]
    weapons = [each for each in gear_of(victim) if not state_of(victim, each).broken]
    if other == who or not (weapons or victim.sheet.gear):
        raise BadInput(f"{victim.name} has nothing to take.")
    if not (is_out(fight, other) or is_helpless(fight, other) or has(fight, other, "surrendering")):
        await fight.refuse(f"{victim.name} is in a state to resist.", "B383")
    if fight.encounter.round:
        await fight.refuse("A search takes a minute. In a fight, pick up one thing at a time.", "B383")
    else:
        await jump_clock(fight, MINUTE)
    names = [each.name for each in weapons]
    for weapon in weapons:
        pass_weapon(fight, other, weapon, who)
    for name in [each.name for each in fight[other].sheet.gear if pieces_left(fight[other], each)]:
        add_to(fight, who, gear := take_from(fight, other, name))
        names.append(_counted(gear))
    if fight[who].player:
        fight.log_public(fight[who], " takes from ", fight[other], f": {listing(names, most=50)}.", page="B383")
    else:
        fight.log_gm(f"{fight[who].name} takes from {victim.name}: {listing(names, most=50)}.", "B383", "plain")


def gear_offers(who: Id, gear: Gear) -> tuple[Offer, ...]:
    return Offer("Give…", give.partly(who=who, item=gear.name)), Offer("Drop", drop_gear(who, gear.name))


@MANEUVER_OFFER.hook("ready", (Lying, Proffered, "dead", "unconscious"))
def _readies(fight: Fight, declared: Declared, offer: Offer) -> Offer:
    who = declared.who
    loose = tuple(Offer(name, pick_up_gear(who, name)) for name in _loose(fight, who))
    return offer.__replace__(more=(*offer.more, Offer("Take gear", more=loose))) if loose else offer


@OFFERS.hook(("dead", "unconscious", "surrendering"))
def _looters(fight: Fight, who: Id) -> Iterator[Offer]:
    if has(fight, who, "dead", "unconscious", "surrendering") and (fight[who].sheet.gear or gear_of(fight[who])):
        others = [each for each in fight.encounter.present() if each.id != who and not is_out(fight, each.id)]
        if others:
            yield Offer("Looted by", more=tuple(Offer(each.name, loot(each.id, who)) for each in others))


@MARKINGS.hook(Lying)
def _markings(fight: Fight, _: None) -> Iterator[Marking]:
    for each in fight.encounter.scene.all(Lying):
        if each.hex is not None:
            yield Marking("item", (each.hex,), each.gear.name, public=each.seen)
