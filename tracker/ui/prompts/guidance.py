"""What the card says while no question is open."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tracker.engine.encounter import AnyCombatant
from tracker.engine.log_events import RoundBegan, SceneLeft
from tracker.ui.controls import Labelled
from tracker.ui.document import Document
from tracker.ui.plain_text import native

Run = Callable[[], object]

_BLANK_MAP = (30, 20)
_MOST_NAMES = 5


class IdleActions(NamedTuple):
    """What the card may suggest that only the window can do."""

    import_characters: Run
    paste_statblocks: Run
    import_map: Run
    next_fight: Run
    """In an adventure, it opens the page of scenes."""
    is_preparing: bool = False
    """The scene is not the one in play."""


class Guidance(NamedTuple):
    title: str
    text: str
    buttons: Sequence[Labelled] = ()
    is_a_turn: bool = False
    """The turn card takes its place."""


def next_step(document: Document, idle_actions: IdleActions | None) -> Guidance:
    encounter = document.encounter
    if idle_actions and idle_actions.is_preparing:
        text = "Draw the map and set out the foes. Play goes on in the other window, and the players see none of this."
        return Guidance("Preparing a scene", text, _setup_buttons(document, idle_actions))
    if not any(encounter.present()):
        text = (
            "Drag someone in from the library, drop a character file on the window, "
            f"or press {native('Ctrl+K')} and type a line such as “{document.system.first_line}”."
        )
        return Guidance("Who is fighting?", text, _setup_buttons(document, idle_actions))
    if encounter.active is not None:
        return _on_a_turn(document, encounter[encounter.active], idle_actions)
    events = (type(entry.event) for entry in reversed(document.controller.log))
    if next((each for each in events if each in (RoundBegan, SceneLeft)), None) is RoundBegan:
        text = "Space starts another with everyone who is here."
        return Guidance("The fight is over", text, _after_fight_buttons(document, idle_actions))
    if encounter.adventure and encounter.notes:
        return Guidance(
            "Ready when you are: Space starts the fight", encounter.notes, _commands(document, "roll_for_all")
        )
    return Guidance("Ready when you are", _sides_and_gaps(document), _setup_buttons(document, idle_actions))


def _commands(document: Document, *names: str) -> list[Labelled]:
    """A button for each of these that the rule system has."""
    found = filter(None, map(document.system.find_command, names))
    return [(each.label, partial(document.do, each.partly())) for each in found if each.offered(document.fight)]


def _after_fight_buttons(document: Document, idle_actions: IdleActions | None) -> list[Labelled]:
    buttons = _commands(document, "patch_up") or _commands(document, "offer_first_aid")
    return [*buttons, *_castings(document), *_commands(document, "rest"), *_onward(document, idle_actions)]


def _castings(document: Document) -> list[Labelled]:
    """A button for each of the first few PCs whose own menu offers it."""
    party = (each for each in document.encounter.present() if each.player)
    offered = ((each, offer.command) for each in party for offer in document.system.offers(document.fight, each.id))
    casts = [(each, command) for each, command in offered if command and command.name == "cast"]
    return [(f"{each.name} casts", partial(document.do, command)) for each, command in casts[:3]]


def _onward(document: Document, idle_actions: IdleActions | None) -> list[Labelled]:
    if idle_actions is None or not any(each.player for each in document.encounter.present()):
        return []
    text = "Spoils and the next scene" if document.encounter.adventure else "Take the party to a new fight"
    return [(text, idle_actions.next_fight)]


def _setup_buttons(document: Document, idle_actions: IdleActions | None) -> list[Labelled]:
    from tracker.engine.mapping import size_map

    buttons: list[Labelled] = [("New combatant…", document.new_wanted.emit)]
    if idle_actions:
        buttons += [
            ("Import characters…", idle_actions.import_characters),
            ("Paste stat blocks…", idle_actions.paste_statblocks),
        ]
    if idle_actions and document.encounter.board is None:
        buttons += [
            ("Add a blank map", partial(document.do, size_map(*_BLANK_MAP))),
            ("Import a map…", idle_actions.import_map),
        ]
    return buttons


def _names(combatants: Sequence[AnyCombatant]) -> str:
    rest = len(combatants) - _MOST_NAMES
    return ", ".join(each.name for each in combatants[:_MOST_NAMES]) + (f" and {rest} more" if rest > 0 else "")


def _sides_and_gaps(document: Document) -> str:
    """Who is on which side, and who still needs a place: the two things that go wrong unseen."""
    present = list(document.encounter.present())
    sides = dict.fromkeys(each.side for each in present)
    lines = [f"{side}: {_names([each for each in present if each.side == side])}." for side in sides]
    if not any(each.player for each in present):
        lines.append(f"Nobody is a PC yet: right-click a row, then Role; or {native('Ctrl+K')} and “Ann is a PC”.")
    if document.encounter.board and (unplaced := [each for each in present if not each.place and each.carrier is None]):
        lines.append(f"Not on the map yet (drag their rows there): {_names(unplaced)}.")
    return " ".join([*lines, "Space starts the fight."])


def _on_a_turn(document: Document, active: AnyCombatant, idle_actions: IdleActions | None) -> Guidance:
    title, present = f"{active.name}’s turn", list(document.encounter.present())
    standing = {each.side for each in present if not document.row(each.id).out}
    if len(standing) == 1 and any(each.side not in standing for each in document.encounter.listed()):
        text = f"Only one side is still fighting: {standing.pop()}. Space ends the turn."
        return Guidance(title, text, [*_commands(document, "end_fight", "patch_up"), *_onward(document, idle_actions)])
    on_map = document.encounter.board is not None and active.place is not None
    by_mouse = ", drag the token to move, or drop it on a foe to attack" if on_map else ", or type what happens"
    return Guidance(title, f"Pick a maneuver{by_mouse}. Space ends the turn.", is_a_turn=True)
