"""The commands of an adventure: making scenes, and going from one to another."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, Any

import msgspec

from tracker.board.hexes import Hex
from tracker.board.layout import Place
from tracker.engine.adventure import (
    MAX_SCENES,
    adventure_of,
    as_prepared,
    scene_names,
    scene_state,
    time_of,
    with_scene,
    without,
)
from tracker.engine.commands import Command, command
from tracker.engine.effects import AnyFightWithEffects
from tracker.engine.encounter import AdventureScene, AnyAdventure, AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import AnyFight
from tracker.engine.log_events import Chronicled, SceneLeft
from tracker.engine.map_fog import Sight
from tracker.engine.names import folded, listing, next_numbered, pick
from tracker.engine.parameters import Arguments, Facing, Kind, Many, plain
from tracker.engine.party import bring, living_party, outcome_of, party_rules, whole_party
from tracker.engine.placement import board_holding, has_map
from tracker.engine.questions import Option
from tracker.engine.roster import checked_name
from tracker.engine.witnessing import closing_entry

_DAY = 86_400


def is_adventure(fight: AnyFight) -> bool:
    return fight.encounter.adventure is not None


def _find_scene(text: str, fight: AnyFight, before: Arguments) -> int:
    if not is_adventure(fight):
        raise BadInput("This fight is not part of an adventure. “new scene NAME” makes it one.")
    return pick(text, ((name, number) for number, name in enumerate(scene_names(fight.encounter))), "scene")


SceneNumber = Annotated[
    int, Kind(_find_scene, lambda fight, before: [Option(name, name) for name in scene_names(fight.encounter)])
]


def _change(fight: AnyFight, change: Callable[[AnyAdventure], AnyAdventure]) -> None:
    fight.change(lambda encounter: encounter.__replace__(adventure=change(adventure_of(encounter))))


def _adventure_with(fight: AnyFight, scene: int) -> AnyAdventure:
    adventure = adventure_of(fight.encounter)
    if not 0 <= scene < len(adventure.scenes):
        raise BadInput("The adventure has no such scene.")
    return adventure


def _unused(fight: AnyFight, name: str, but: int = -1) -> str:
    names = scene_names(fight.encounter) or [fight.encounter.title]
    taken = [each for number, each in enumerate(names) if number != but]
    return next_numbered(name, [*taken, f"{name} 1"]) if folded(name) in map(folded, taken) else name


def _given(fight: AnyFightWithEffects, encounter: dict[str, Any] | AnyEncounter) -> AnyEncounter:
    """One that comes back from a file is plain JSON."""
    if (encounter.get("system") if isinstance(encounter, dict) else encounter.system) != fight.encounter.system:
        raise BadInput("That fight plays by other rules than this adventure.")
    if not isinstance(encounter, dict):
        return encounter
    try:
        read: AnyEncounter = msgspec.convert(encounter, fight.encounter_type(fight.rulebook))
    except msgspec.ValidationError as error:
        raise BadInput(f"That fight cannot be read: {error}.") from None
    return read


def as_argument(encounter: AnyEncounter) -> Any:
    """For `add_scene` and `prepare_scene`."""
    return encounter.__replace__(adventure=None, images=dict(encounter.images))


def _append(fight: AnyFight, prepared: AnyEncounter) -> None:
    if len(adventure_of(fight.encounter).scenes) >= MAX_SCENES:
        raise BadInput(f"An adventure holds at most {MAX_SCENES} scenes.")
    scene = AdventureScene(prepared.__replace__(title=_unused(fight, prepared.title)))
    _change(fight, lambda adventure: adventure.__replace__(scenes=(*adventure.scenes, scene)))
    fight.log_gm(f"New scene: {scene.prepared.title}.", tone="plain")


@command("Name the adventure", "adventure {title}")
async def name_adventure(fight: AnyFight, title: str) -> None:
    """Name the adventure. It holds the party, its scenes and the time between them."""
    _change(fight, lambda adventure: adventure.__replace__(title=checked_name(title)))


def _time_of_day(text: str) -> int:
    found = re.fullmatch(r"(?:day (\d{1,5}),? )?([01]?\d|2[0-3])[:.]([0-5]\d)", " ".join(text.lower().split()))
    if not found or not int(found[1] or 1):
        raise BadInput(f"“{text[:40]}” is not a time such as 13:50 or day 2, 13:50.")
    return ((int(found[1] or 0) * 24 + int(found[2])) * 60 + int(found[3])) * 60


@command("Set the clock", "the time is {time}", offered=is_adventure)
async def set_clock(fight: AnyFight, time: Annotated[int, plain(_time_of_day, "day 2, 13:50")]) -> None:
    """Say what time it is, without letting any pass."""
    now = time_of(fight.encounter)
    shift = (time - _DAY if time >= _DAY else now - now % _DAY + time) - now

    def shifted(adventure: AnyAdventure) -> AnyAdventure:
        scenes = tuple(each.__replace__(left_at=each.left_at + shift) for each in adventure.scenes)
        return adventure.__replace__(time_at_zero=adventure.time_at_zero + shift, scenes=scenes)

    _change(fight, shifted)


@command("New scene", "new scene {name}")
async def new_scene(fight: AnyFight, name: str) -> None:
    """Add an empty scene. A lone encounter becomes an adventure."""
    now = fight.encounter
    _append(fight, type(now)(now.system, type(now.scene)(), checked_name(name), seed=now.seed + 1))


@command("Add a fight as a scene", "add the scene {encounter}")
async def add_scene(fight: AnyFightWithEffects, encounter: dict[str, Any]) -> None:
    """Add a prepared fight. The party will enter where its PCs stand."""
    given = _given(fight, encounter)
    _append(fight, as_prepared(given))
    if pcs := [each.name for each in given.listed() if each.player]:
        fight.log_gm(f"The party takes the place of its own PCs: {listing(pcs)}.", tone="warning")


@command("Keep a prepared scene", "prepare scene {scene} as {encounter}")
async def prepare_scene(fight: AnyFightWithEffects, scene: SceneNumber, encounter: dict[str, Any]) -> None:
    """Replace a scene that is not in play. One that has been played keeps what it is reset to."""
    adventure, given = _adventure_with(fight, scene), _given(fight, encounter)
    if scene == adventure.current:
        raise BadInput("That scene is in play: change it where it is.")
    given, old = given.__replace__(title=_unused(fight, given.title, scene)), adventure.scenes[scene]
    is_peopled = any(each.player for each in given.listed())
    new = old.__replace__(left=given) if old.left or is_peopled else old.__replace__(prepared=given)
    _change(fight, lambda now: with_scene(now, scene, lambda _: new))


@command("Keep this as the prepared scene", "keep scene as prepared", offered=is_adventure)
async def keep_as_prepared(fight: AnyFight) -> None:
    """Make the scene as it now stands, less the party, the one that a reset brings back."""
    kept = AdventureScene(as_prepared(fight.encounter), is_set=True)
    _change(fight, lambda adventure: with_scene(adventure, adventure.current, lambda _: kept))
    fight.log_gm(f"{kept.prepared.title} is kept as it now stands.", tone="plain")


def edit_scene(fight: AnyFight, number: int, change: Callable[[AnyEncounter], AnyEncounter]) -> None:
    """In each of its states."""
    if fight.encounter.adventure:
        _adventure_with(fight, number)
        _change(
            fight,
            lambda adventure: with_scene(
                adventure,
                number,
                lambda old: old.__replace__(prepared=change(old.prepared), left=old.left and change(old.left)),
            ),
        )
    if number == adventure_of(fight.encounter).current:
        fight.change(change)


@command("Rename a scene", "rename scene {scene} to {name}", offered=is_adventure)
async def rename_scene(fight: AnyFight, scene: SceneNumber, name: str) -> None:
    """Give a scene another name."""
    title = _unused(fight, checked_name(name), scene)
    edit_scene(fight, scene, lambda state: state.__replace__(title=title))


@command("Notes on the scene", "scene notes [for {scene}] [: {text}]")
async def write_scene_notes(fight: AnyFight, scene: SceneNumber | None = None, text: str = "") -> None:
    """Replace the GM's notes on a scene; by default, the one in play."""
    number = adventure_of(fight.encounter).current if scene is None else scene
    edit_scene(fight, number, lambda state: state.__replace__(notes=text))


@command("Where the party enters", "party enters at {hex} [facing {facing}] [in {scene}]", offered=has_map)
async def set_entrance(fight: AnyFight, hex: Hex, facing: Facing = 0, scene: SceneNumber | None = None) -> None:
    """Say where a party that comes to a scene is put; by default, the one in play."""
    number = adventure_of(fight.encounter).current if scene is None else scene
    _adventure_with(fight, number)
    board_holding(type(fight)(scene_state(fight.encounter, number), fight.rulebook), hex)
    edit_scene(fight, number, lambda state: state.__replace__(entrance=(Place(hex, facing),)))


@command("Move a scene", "move scene {scene} before {other}", "move scene {scene} last", offered=is_adventure)
async def move_scene(fight: AnyFight, scene: SceneNumber, other: SceneNumber | None = None) -> None:
    """Change the order of the scenes."""
    order = [number for number in range(len(_adventure_with(fight, scene).scenes)) if number != scene]
    if other != scene:
        order.insert(order.index(other) if other in order else len(order), scene)
        _keep_only(fight, order)


def _keep_only(fight: AnyFight, order: list[int]) -> None:
    _change(
        fight,
        lambda old: old.__replace__(scenes=tuple(old.scenes[each] for each in order), current=order.index(old.current)),
    )


def _refuse_with_pcs(fight: AnyFight, scene: int) -> None:
    state = scene_state(fight.encounter, scene)
    there = type(fight)(state, fight.rulebook)
    if waiting := [state[who].name for who in living_party(there) if state[who].player]:
        raise BadInput(f"{state.title} still holds {listing(waiting)}. Take them to another scene first.")


@command("Remove a scene", "remove scene {scene}", offered=is_adventure)
async def remove_scene(fight: AnyFight, scene: SceneNumber) -> None:
    """Take a scene out of the adventure."""
    adventure = _adventure_with(fight, scene)
    if scene == adventure.current:
        raise BadInput("That scene is in play. Go to another first.")
    _refuse_with_pcs(fight, scene)
    fight.log_gm(f"Removed the scene {scene_state(fight.encounter, scene).title}.", tone="plain")
    _keep_only(fight, [number for number in range(len(adventure.scenes)) if number != scene])


@command("Reset a scene", "reset scene [{scene}]", offered=is_adventure, alone=True)
async def reset_scene(fight: AnyFight, scene: SceneNumber | None = None) -> None:
    """Put a scene back as it was prepared; by default, the one in play. The party stays as it is."""
    number = adventure_of(fight.encounter).current if scene is None else scene
    adventure, title = _adventure_with(fight, number), scene_state(fight.encounter, number).title
    if number == adventure.current:
        fresh = adventure.scenes[number].prepared.__replace__(title=title)
        await _enter(fight, adventure, number, fresh, whole_party(fight), f"{title} is as it was prepared.")
    else:
        _refuse_with_pcs(fight, number)
        _change(fight, lambda now: with_scene(now, number, lambda old: old.__replace__(left=None)))
        fight.log_gm(f"{title} is as it was prepared.", tone="plain")


@command("Go to a scene", "go to {scene} [with {who}]", offered=is_adventure, alone=True)
async def go_to(fight: AnyFight, scene: SceneNumber, who: Many = ()) -> None:
    """Take the party, or some of it, to a scene, as they are. The scene that they leave keeps its state."""
    members = list(who or living_party(fight))
    members += {carrier for each in members if (carrier := fight[each].carrier) is not None} - {*members}
    members += [each.id for each in fight.encounter.listed() if each.carrier in members and each.id not in members]
    lost = [] if who else [fight[each].name for each in whole_party(fight) if each not in members]
    await _travel(fight, scene, members)
    if lost:
        fight.log_gm(f"Left behind, {party_rules(fight).lost_as}: {listing(lost)}.", tone="warning")


@command("Send to a scene", "send {who} to scene {scene}", offered=is_adventure, alone=True)
async def send_to(fight: AnyFight, who: Many, scene: SceneNumber) -> None:
    """Split the party: some go to another scene, and play stays where it is."""
    here, text = adventure_of(fight.encounter).current, f"{listing([fight[each].name for each in who])} went off"
    _adventure_with(fight, scene)
    title, unlogged = scene_state(fight.encounter, scene).title, fight.scratch()
    await go_to.run(unlogged, scene, who)
    await _travel(unlogged, here, ())
    fight.change(lambda _: unlogged.encounter)
    fight.log_gm(f"{text} to {title}.", tone="plain", event=Chronicled())


@command("Play a scene", "play scene {scene}", offered=is_adventure, alone=True)
async def play_scene(fight: AnyFight, scene: SceneNumber) -> None:
    """Play another scene and move nobody, as for the other half of a split party."""
    await _travel(fight, scene, ())


def next_fight(encounter: AnyEncounter) -> tuple[Command, ...]:
    """The commands that take the party on to a new, empty scene."""
    count = len(adventure_of(encounter).scenes)
    return new_scene(f"Scene {count + 1}"), go_to(count)


async def _left_by(fight: AnyFight, members: Sequence[Id]) -> AnyEncounter:
    """The scene in play once these have gone. Its fight is over unless a PC stays."""
    left = type(fight)(without(fight.encounter, members).__replace__(adventure=None), fight.rulebook)
    for who in members:
        await left.left(who)
    if left.encounter.round and not any(left[who].player for who in living_party(left)):
        left.change(lambda state: state.__replace__(round=0, active=None))
        await party_rules(fight).break_off(left)
    return left.encounter


async def _travel(fight: AnyFight, number: int, members: Sequence[Id]) -> None:
    adventure, title = _adventure_with(fight, number), scene_state(fight.encounter, number).title
    if number == adventure.current:
        raise BadInput(f"{title} is the scene in play.")
    old, left = adventure.scenes[adventure.current], await _left_by(fight, members)
    prepared = old.prepared if old.is_set else as_prepared(fight.encounter)
    is_untouched = not old.is_set and not any(each.player for each in left.listed())
    left = left.__replace__(entrance=as_prepared(fight.encounter).entrance) if members else left
    stored = AdventureScene(prepared, None if is_untouched else left, old.is_set, time_of(fight.encounter))
    adventure = with_scene(adventure, adventure.current, lambda _: stored)
    state = scene_state(fight.encounter, number)
    if members and (state.board or state.order):
        adventure = with_scene(adventure, number, lambda scene: scene.__replace__(is_set=True))
    await _enter(fight, adventure, number, state, members, f"On to {title}.")


async def _enter(
    fight: AnyFight, adventure: AnyAdventure, number: int, state: AnyEncounter, members: Sequence[Id], text: str
) -> None:
    """PCs who have waited there first catch up with the clock."""
    before, now = fight.encounter, time_of(fight.encounter)
    source, names = type(fight)(before, fight.rulebook), tuple(each.name for each in before.combatants)
    event = SceneLeft(before.title, names, now, tuple(each.id for each in before.combatants if each.player))
    fight.log.append(closing_entry(Sight(fight), fight.log, text, event.__replace__(outcome=outcome_of(fight))))
    is_awaited = not state.round and any(each.player for each in state.present()) and adventure.scenes[number].left
    waited = max(0, now - adventure.scenes[number].left_at) if is_awaited and number != adventure.current else 0
    adventure = with_scene(adventure, number, lambda scene: scene.__replace__(left=None)).__replace__(
        current=number, time_at_zero=now - waited - state.clock, visits=adventure.visits + 1
    )
    fight.change(lambda _: state.__replace__(adventure=adventure, switches=before.switches, dice=before.dice))
    if waited and living_party(fight):
        await party_rules(fight).wait(fight, waited)
    _change(fight, lambda later: later.__replace__(time_at_zero=now - fight.encounter.clock))
    await bring(fight, source, members)
