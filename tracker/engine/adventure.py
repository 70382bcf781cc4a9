"""Reading an adventure. The scene in play is the encounter itself, and its `adventure` keeps all the others."""

from collections.abc import Callable, Collection

from tracker.board.memory import Memory
from tracker.engine.encounter import Adventure, AdventureScene, AnyAdventure, AnyEncounter, AnyScene, Id

PLAYERS_SIDE = "Heroes"
MAX_SCENES = 200


def adventure_of(encounter: AnyEncounter) -> AnyAdventure:
    """Its own, or the one that a lone encounter would become."""
    if encounter.adventure:
        return encounter.adventure
    scene = AdventureScene(as_prepared(encounter), is_set=bool(encounter.round or encounter.clock))
    return Adventure(encounter.title, (scene,))


def scene_state(encounter: AnyEncounter, number: int) -> AnyEncounter:
    """A scene as it now stands, as a lone encounter."""
    adventure = adventure_of(encounter)
    scene = adventure.scenes[number]
    return encounter.__replace__(adventure=None) if number == adventure.current else scene.left or scene.prepared


def scene_names(encounter: AnyEncounter) -> list[str]:
    adventure = encounter.adventure
    return [scene_state(encounter, number).title for number in range(len(adventure.scenes))] if adventure else []


def time_of(encounter: AnyEncounter) -> int:
    """Seconds since the midnight that began the first day."""
    return adventure_of(encounter).time_at_zero + encounter.clock


def time_text(seconds: int) -> str:
    days, minutes = divmod(seconds // 60, 24 * 60)
    return f"Day {days + 1}, {minutes // 60:02}:{minutes % 60:02}"


def span_text(seconds: int) -> str:
    """In its two largest units: "1 h 20 min"."""
    days, hours, minutes = seconds // 86_400, seconds // 3600 % 24, seconds // 60 % 60
    parts = [(days, "day" if days == 1 else "days"), (hours, "h"), (minutes, "min"), (seconds % 60, "s")]
    first = next((at for at, (count, _) in enumerate(parts) if count), 3)
    return " ".join(f"{count} {unit}" for count, unit in parts[first : first + (1 if first > 1 else 2)] if count)


def party_in(encounter: AnyEncounter) -> list[Id]:
    """The PCs, whatever carries them, and the NPCs of their side who are not a prepared part of the scene."""
    pcs = [each for each in encounter.listed() if each.player]
    adventure, carriers = encounter.adventure, {each.carrier for each in pcs}
    residents = adventure.scenes[adventure.current].prepared.order if adventure else ()
    return [
        each.id
        for each in encounter.listed()
        if each.player or each.id in carriers or (pcs and each.side == PLAYERS_SIDE and each.id not in residents)
    ]


def without(encounter: AnyEncounter, gone: Collection[Id]) -> AnyEncounter:
    """They stay in it as absent, so that no id dangles."""
    combatants = tuple(
        each.__replace__(presence="absent", carrier=None, original=None) if each.id in gone else each
        for each in encounter.combatants
    )
    order = tuple(who for who in encounter.order if who not in gone)
    return encounter.__replace__(
        combatants=combatants, order=order, active=encounter.active if encounter.active in order else None
    )


def as_prepared(encounter: AnyEncounter) -> AnyEncounter:
    """Without its party. Where they stood is where a party enters, unless it has an entrance."""
    party = party_in(encounter)
    stood = tuple(place for who in party if (place := encounter[who].place) and encounter[who].carrier not in party)
    entrance = encounter.entrance or stood
    return without(encounter, party).__replace__(
        adventure=None, entrance=entrance, round=0, active=None, memory=Memory()
    )


def with_scene(adventure: AnyAdventure, number: int, change: Callable[[AnyScene], AnyScene]) -> AnyAdventure:
    scenes = adventure.scenes
    return adventure.__replace__(scenes=(*scenes[:number], change(scenes[number]), *scenes[number + 1 :]))


def set_at_first_blow(before: AnyEncounter, now: AnyEncounter) -> AnyEncounter:
    """What the GM has put into a scene by the time that a fight starts there is how it was prepared."""
    adventure = now.adventure
    if not adventure or adventure is not before.adventure or adventure.scenes[adventure.current].is_set:
        return now
    scene = AdventureScene(as_prepared(before), is_set=True)
    return now.__replace__(adventure=with_scene(adventure, adventure.current, lambda _: scene))
