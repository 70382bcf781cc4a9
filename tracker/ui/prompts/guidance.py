"""What the card says while no question is open."""

from tracker.ui.document import Document


def next_step(document: Document) -> tuple[str, str]:
    """A title, and what the GM can do now."""
    encounter = document.encounter
    if not any(encounter.present()):
        return "Who is fighting?", (
            "Drag someone in from the library, drop a character file on the window, "
            "or press Ctrl+K and type a line such as “add Orc”."
        )
    if encounter.active is None:
        return "Ready when you are", "Add, place and edit the combatants as you like. Space starts the fight."
    name = encounter[encounter.active].name
    on_map = encounter.board is not None and encounter[encounter.active].place is not None
    by_mouse = ", drag the token to move, or drop it on a foe to attack" if on_map else ", or type what happens"
    return f"{name}’s turn", f"Pick what to do above{by_mouse}. Space ends the turn."
