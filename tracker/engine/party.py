"""Bringing the party from one scene into another, as it left the first."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from tracker.board.hexes import Hex
from tracker.board.layout import Board, Place
from tracker.engine.adventure import PLAYERS_SIDE, party_in
from tracker.engine.commands import Command
from tracker.engine.encounter import AnyCombatant, AnyEncounter, Id
from tracker.engine.fight import AnyFight
from tracker.engine.log_events import Outcome
from tracker.engine.map_images import drop_unused_images, store_image
from tracker.engine.placement import free_place_near
from tracker.engine.roster import NEUTRAL, take_rank
from tracker.engine.views import Pool


class PartyRules(Struct, frozen=True):
    """A row of the rulebook: what carries over in a system."""

    is_lost: Callable[[Any, Id], bool]
    lost_as: str
    """What the log calls that."""
    arrive: Callable[[Any, Any, Id, Mapping[Id, Id]], Awaitable[None]]
    """Gives a newcomer their status. It is handed this fight, the earlier one, their id there, and all the new ids."""
    break_off: Callable[[Any], Awaitable[None]]
    """Ends what belongs to the turns of a fight that the party has walked out of."""
    wait: Callable[[Any, int], Awaitable[None]]
    """Lets seconds pass, with nobody resting."""
    is_down: Callable[[Any, Id], bool]
    """Out of the fight, or given up."""
    jump: Callable[[int, bool], Command]
    """The command that lets so many seconds pass, at rest or not. With 0, it asks how long."""
    remarks: Callable[[Any, Id], Iterable[str]]
    """What is worth knowing between fights, beside a member's badges."""
    thresholds: Callable[[Any, Id], Iterable[tuple[Pool, int, Mapping[int, str]]]]
    """For print: each pool, the lowest that it needs boxes for, and what happens at which figure."""
    companions: Callable[[Any], Collection[Id | None]] = lambda earlier: ()
    """Those who come along, though they are not PCs."""


def party_rules(fight: AnyFight) -> PartyRules:
    return fight.rulebook.all(PartyRules)[0]


def whole_party(fight: AnyFight) -> list[Id]:
    """With the dead."""
    members = {*party_in(fight.encounter), *party_rules(fight).companions(fight)}
    return [who for who in fight.encounter.order if who in members]


def living_party(fight: AnyFight) -> list[Id]:
    return [who for who in whole_party(fight) if not party_rules(fight).is_lost(fight, who)]


def foes_in(encounter: AnyEncounter) -> list[AnyCombatant]:
    """Reserves and the fled among them."""
    friendly = {PLAYERS_SIDE, NEUTRAL, *(each.side for each in encounter.listed() if each.player)}
    return [each for each in encounter.listed() if each.side not in friendly]


def foes_standing(fight: AnyFight) -> list[Id]:
    return [each.id for each in foes_in(fight.encounter) if not party_rules(fight).is_down(fight, each.id)]


def outcome_of(fight: AnyFight) -> Outcome:
    if not foes_standing(fight):
        return "won" if foes_in(fight.encounter) else ""
    here = [who for who in whole_party(fight) if fight[who].presence == "present"]
    return "lost" if here and all(party_rules(fight).is_down(fight, who) for who in here) else ""


def _left_edge(board: Board) -> Place:
    return Place(Hex.at(min(1, board.columns - 1), board.rows // 2), 0)


def place_of_entry(encounter: AnyEncounter) -> Place | None:
    """Near which a PC who joins the party is put: beside the others, or else at the entrance."""
    places = (*(each.place for each in encounter.present() if each.player and each.place), *encounter.entrance)
    board = encounter.board
    return next((each for each in places if board.holds(each.hex)), _left_edge(board)) if board else None


def _place_for(fight: AnyFight, name: str, number: int) -> Place | None:
    """A stand-in of the same name has marked the spot. With no entrance, a party comes in at the left edge."""
    board, entrance = fight.encounter.board, fight.encounter.entrance
    if board is None:
        return None
    usual = _left_edge(board)
    stand_ins = {each.name: each.place for each in fight.encounter.combatants if each.place in entrance and each.player}
    unclaimed = [each for each in entrance if each not in stand_ins.values()] or entrance or [usual]
    wanted = stand_ins.get(name) or unclaimed[number % len(unclaimed)]
    is_sound = board.holds(wanted.hex) and wanted.facing < (board.facings or 12)
    return free_place_near(fight.encounter, wanted if is_sound else usual)


def _seat(fight: AnyFight, member: AnyCombatant, picture: bytes | None, place: Place | None) -> Id:
    """One who has been here before has the same id again."""
    known = (each for each in fight.encounter.combatants if each.presence == "absent" and each.name == member.name)
    who = next((each.id for each in known if each.player and member.player), len(fight.encounter.combatants))
    seated = member.__replace__(
        id=who,
        status=fight.fresh_status(member.sheet),
        presence="present",
        place=place,
        carrier=None,
        portrait=store_image(fight, picture) if picture else "",
    )
    fight.change(lambda now: now.__replace__(combatants=(*now.combatants[:who], seated, *now.combatants[who + 1 :])))
    take_rank(fight, who)
    return who


def _mount(fight: AnyFight, who: Id, carrier: Id) -> None:
    fight.update(who, lambda rider: rider.__replace__(carrier=carrier, place=fight[carrier].place))


async def bring(fight: AnyFight, source: AnyFight, members: Sequence[Id]) -> None:
    """With wounds, ammunition, gear and running effects."""
    ids: dict[Id, Id] = {}
    expected = {each.name for each in fight.encounter.combatants if each.player}
    for member in sorted(source.each(members), key=lambda each: each.name not in expected):
        place = None if member.carrier in members else _place_for(fight, member.name, len(ids))
        ids[member.id] = _seat(fight, member, source.encounter.images.get(member.portrait), place)
    for member in source.each(members):
        if member.carrier is not None and member.carrier in ids:
            _mount(fight, ids[member.id], ids[member.carrier])
    for who in members:
        await party_rules(fight).arrive(fight, source, who, ids)
    if fight.encounter.round:
        for who in ids.values():
            await fight.joined(who)
    drop_unused_images(fight)
