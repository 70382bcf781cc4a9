"""Who is in the fight, on which side, and in what order."""

import unicodedata
from collections import deque
from typing import Annotated, Any, Literal

from tracker.board.layout import Place
from tracker.engine.adventure import PLAYERS_SIDE as PLAYERS_SIDE
from tracker.engine.commands import command
from tracker.engine.encounter import MAX_COMBATANTS, AnyCombatant, Combatant, DiceMode, Id, Presence
from tracker.engine.errors import BadInput
from tracker.engine.fight import AnyFight
from tracker.engine.log_events import Joined
from tracker.engine.names import folded, listing, next_numbered, stem, unquoted
from tracker.engine.parameters import Count, Kind, Many, Who
from tracker.engine.placement import NEUTRAL as NEUTRAL
from tracker.engine.placement import free_places_near
from tracker.engine.questions import Option

MAX_NAME = 200
FOES = "Foes"


def checked_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", unquoted(text)).split())
    if not 0 < len(name) <= MAX_NAME:
        raise BadInput(f"A name needs 1 to {MAX_NAME} characters.")
    return name


async def enlist(
    fight: AnyFight,
    name: str,
    sheet: Any,
    *,
    count: int = 1,
    side: str = "",
    player: bool = False,
    place: Place | None = None,
    portrait: str = "",
    original: Any = None,
    original_known: bool = True,
    source: str = "",
) -> list[Id]:
    """Add combatants with a fresh status. Copies are numbered, form a group, and are placed around the first."""
    side = side or (PLAYERS_SIDE if player else _side_of_the_foes(fight))
    model = Combatant(0, checked_name(name), sheet, fight.fresh_status(sheet), side, player, portrait=portrait)
    model = model.__replace__(original=original, original_known=original_known, source=source)
    return await _enlist_copies(fight, model, count, place)


def _side_of_the_foes(fight: AnyFight) -> str:
    """Where the party already faces a side, a new NPC joins it."""
    friendly = {other.side for other in fight.encounter.listed() if other.player}
    hostile = (other.side for other in fight.encounter.listed() if other.side not in (*friendly, PLAYERS_SIDE, NEUTRAL))
    return next(hostile, FOES) if friendly else FOES


async def _enlist_copies(fight: AnyFight, model: AnyCombatant, count: int, place: Place | None) -> list[Id]:
    if len(fight.encounter.combatants) + count > MAX_COMBATANTS:
        raise BadInput(f"An encounter holds at most {MAX_COMBATANTS:,} combatants.")
    joined = _append(fight, model, count, place) if count else []
    if joined:
        fight.log_public(fight.each(joined), f" {'joins' if count == 1 else 'join'} the fight.", event=Joined())
    for who in joined:
        await fight.joined(who)
    return joined


def _append(fight: AnyFight, model: AnyCombatant, count: int, near: Place | None) -> list[Id]:
    name, group, key = model.name, model.group, folded(model.name)
    taken = [combatant.name for combatant in fight.encounter.listed()]
    twin = next((other for other in fight.encounter.listed() if folded(other.name) == key), None)
    if twin and twin.name == stem(twin.name):
        taken.append(first := next_numbered(name, taken))
        fight.update(twin.id, lambda combatant: combatant.__replace__(name=first, group=name))
    names = [name]
    if count > 1 or twin or (name == stem(name) and next_numbered(name, taken) != f"{name} 1"):
        names, group = [next_numbered(name, taken)], stem(name)
    while len(names) < count:
        names.append(next_numbered(name, names[-1:]))
    places = free_places_near(fight.encounter, near) if near else iter(())
    newcomers = [
        model.__replace__(id=who, name=each, group=group, place=next(places, None))
        for who, each in enumerate(names, len(fight.encounter.combatants))
    ]
    fight.change(lambda encounter: encounter.__replace__(combatants=(*encounter.combatants, *newcomers)))
    ids = [each.id for each in newcomers]
    take_rank(fight, *ids)
    return ids


def take_rank(fight: AnyFight, *ids: Id) -> None:
    """Put combatants where their ranks belong, and leave the others as the GM has arranged them."""
    ranks = {who: fight.rank(who) for who in ids}
    waiting, order = deque(sorted(ranks, key=ranks.__getitem__, reverse=True)), []
    for other in fight.encounter.order:
        if other not in ranks:
            rank = fight.rank(other) if waiting else ()
            while waiting and rank < ranks[waiting[0]]:
                order.append(waiting.popleft())
            order.append(other)
    fight.change(lambda encounter: encounter.__replace__(order=(*order, *waiting)))


def names_of(fight: AnyFight, ids: list[Id] | tuple[Id, ...]) -> str:
    return listing([fight[who].name for who in ids])


def _sides(fight: AnyFight, before: object) -> list[Option]:
    sides = dict.fromkeys([PLAYERS_SIDE, FOES, *(other.side for other in fight.encounter.listed()), NEUTRAL])
    return [Option(side, side) for side in sides]


def _side(text: str, fight: AnyFight, before: object) -> str:
    name = checked_name(text)
    return next((option.key for option in _sides(fight, before) if folded(option.key) == folded(name)), name)


Side = Annotated[str, Kind(_side, _sides)]


@command("End turn", "end turn", "next", "start", menu="Fight", shortcut="Space", turn_action=True, passes_turn=True)
async def end_turn(fight: AnyFight) -> None:
    """Pass the turn to whoever is next, or start the fight."""
    if not any(fight.encounter.present()):
        raise BadInput("Nobody is in the fight yet: add a combatant first.")
    await fight.end_turn()


@command("Duplicate", "duplicate {who} [x {count}]", menu="Combatant", shortcut="Ctrl+D")
async def duplicate(fight: AnyFight, who: Many, count: Count = 1) -> None:
    """Add unhurt, numbered copies."""
    for original in map(fight.__getitem__, who):
        copy = original.__replace__(status=fight.fresh_status(original.sheet), presence="present", carrier=None)
        await _enlist_copies(fight, copy, count, original.place)


@command("Rename", "rename {who} to {name}", menu="Combatant", shortcut="F2")
async def rename(fight: AnyFight, who: Who, name: str) -> None:
    """Give a combatant another name."""
    name = checked_name(name)
    if any(other.id != who and folded(other.name) == folded(name) for other in fight.encounter.listed()):
        raise BadInput(f"Someone is already called “{name}”.")
    fight.log_gm(f"{fight[who].name} is now called {name}.")
    fight.update(who, lambda combatant: combatant.__replace__(name=name))


@command("Change side", "{who} joins|join side {side}", menu="Combatant/Role")
async def change_side(fight: AnyFight, who: Many, side: Side) -> None:
    """Put combatants on a side. Any name makes a new one."""
    for each in who:
        fight.update(each, lambda combatant: combatant.__replace__(side=side))
    fight.log_gm(f"{names_of(fight, who)}: on the side of {side}.")


@command("PC or NPC", "{who} is|are [a] [an] {role}", menu="Combatant/Role")
async def change_role(fight: AnyFight, who: Many, role: Literal["pc", "npc"]) -> None:
    """Say whether a player or the GM runs these combatants. A new PC leaves the side Foes for Heroes."""
    for each in who:
        fight.update(each, lambda combatant: combatant.__replace__(player=role == "pc"))
    fight.log_gm(f"{names_of(fight, who)}: {role.upper()}.")
    if role == "pc" and (strays := tuple(each for each in who if fight[each].side == FOES)):
        await change_side.run(fight, strays, PLAYERS_SIDE)


@command("Own dice mode", "dice for {who} {mode}", menu="Combatant/Role")
async def own_dice(fight: AnyFight, who: Many, mode: Literal["usual", "ask", "auto"]) -> None:
    """Always ask for these combatants' rolls, always roll them, or follow the encounter."""
    own: DiceMode | None = None if mode == "usual" else mode
    for each in who:
        fight.update(each, lambda combatant: combatant.__replace__(dice=own))


@command("Hide from players", "hide {who}", menu="Combatant/Presence")
async def hide(fight: AnyFight, who: Many) -> None:
    """Keep combatants out of the player view and the public log."""
    for each in who:
        fight.update(each, lambda combatant: combatant.__replace__(hidden=True))


@command("Show to players", "reveal {who}", menu="Combatant/Presence")
async def reveal(fight: AnyFight, who: Many) -> None:
    """Let the players see hidden combatants."""
    for each in who:
        fight.update(each, lambda combatant: combatant.__replace__(hidden=False))


@command("Notes", "note on {who} [: {text}]")
async def write_notes(fight: AnyFight, who: Who, text: str = "") -> None:
    """Replace the GM's notes on a combatant."""
    fight.update(who, lambda combatant: combatant.__replace__(notes=text))


async def withdraw(fight: AnyFight, who: tuple[Id, ...], presence: Presence) -> None:
    """Take combatants out of play, and pass the turn on if it was theirs."""
    for each in who:
        fight.update(each, lambda combatant: combatant.__replace__(presence=presence))
    for each in who:
        await fight.left(each)
    if fight.encounter.active in who:
        await fight.end_turn()
    if presence == "absent":
        gone = set(who)
        order = tuple(other for other in fight.encounter.order if other not in gone)
        active = fight.encounter.active if fight.encounter.active in order else None
        fight.change(lambda encounter: encounter.__replace__(order=order, active=active))


@command("Hold in reserve", "reserve {who}", menu="Combatant/Presence")
async def hold_in_reserve(fight: AnyFight, who: Many) -> None:
    """Have combatants wait, hidden and without turns, until they are released."""
    fight.log_gm(f"{names_of(fight, who)}: in reserve.")
    await withdraw(fight, who, "reserve")


@command("Flee", "{who} flees|flee", menu="Combatant/Presence")
async def flee(fight: AnyFight, who: Many) -> None:
    """Mark combatants as having left the field."""
    for each in who:
        fight.log_public(fight[each], " flees.")
    await withdraw(fight, who, "fled")


@command("Bring into the fight", "release {who}", menu="Combatant/Presence")
async def release(fight: AnyFight, who: Many) -> None:
    """Bring in reserves, or those who fled."""
    away = [each for each in who if fight[each].presence != "present"]
    for each in away:
        fight.update(each, lambda combatant: combatant.__replace__(presence="present"))
    for each in away:
        fight.log_public(fight[each], " joins the fight.", event=Joined())
        await fight.joined(each)


@command("Remove", "remove {who}", menu="Combatant", shortcut="Del")
async def remove(fight: AnyFight, who: Many) -> None:
    """Take combatants out of the encounter."""
    fight.log_gm(f"Removed {names_of(fight, who)}.", tone="plain")
    await withdraw(fight, who, "absent")


@command("Move in the turn order", "order {who} before {ahead_of}", "order {who} last", menu="Combatant/Role")
async def reorder(fight: AnyFight, who: Who, ahead_of: Who | None = None) -> None:
    """Have a combatant act just before another, or last."""
    if who == ahead_of:
        return
    others = [other for other in fight.encounter.order if other != who]
    others.insert(len(others) if ahead_of is None else others.index(ahead_of), who)
    fight.change(lambda encounter: encounter.__replace__(order=tuple(others)))
    fight.log_gm(f"{fight[who].name} now acts " + ("last." if ahead_of is None else f"before {fight[ahead_of].name}."))


@command("Sort the turn order", "sort order", menu="Fight")
async def sort_order(fight: AnyFight) -> None:
    """Put everyone back in the order that the rules give."""
    order = tuple(sorted(fight.encounter.order, key=fight.rank, reverse=True))
    fight.change(lambda encounter: encounter.__replace__(order=order))
