"""A strip over the map that follows the GM through the four inputs of an attack."""

from PySide6.QtWidgets import QFrame

from tracker.engine.log_events import Attacked, RoundBegan
from tracker.engine.questions import Roll
from tracker.ui.change import Change
from tracker.ui.controls import Button, column, discard, row, set_role
from tracker.ui.document import Document
from tracker.ui.plain_text import label, native

_STEPS = ("Drop on a foe", "Roll", "Damage", "Space")


class Lesson(QFrame):
    """It reads the fight and never steers it, so Undo, a miss or a detour cannot leave it behind."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self._damage_asked: tuple[int, int | None] | None = None
        """In which turn. Until a blow has got that far, the lesson starts over with each PC."""
        self.setProperty("role", "notice")
        self.setAccessibleName("Lesson")
        self.step = 0
        self.steps, self.text = [label(f"{at}  {each}") for at, each in enumerate(_STEPS, 1)], label("", wrap=True)
        self.done = Button("×", self.end, "quiet")
        self.done.setAccessibleName("End the lesson")
        heading = row(*self.steps, None, self.done, gap=16)
        self.setLayout(column(heading, self.text, gap=0, margins=(12, 2, 4, 7)))
        document.changed.connect(self._follow)
        self._show()

    def end(self) -> None:
        discard(self)

    def _follow(self, change: Change) -> None:
        if change.replaced:
            self.end()
        else:
            self._show()

    def _show(self) -> None:
        self.step, text = self._state()
        self.text.setText(text)
        for at, each in enumerate(self.steps):
            each.setText(f"{'✓' if at < self.step else at + 1}  {_STEPS[at]}")
            set_role(each, "accent" if at == self.step else "muted")

    def _state(self) -> tuple[int, str]:
        encounter, question = self.document.encounter, self.document.question
        has_attacked = False
        for event in (entry.event for entry in self.document.controller.log):
            has_attacked = type(event) is not RoundBegan and has_attacked
            has_attacked |= type(event) is Attacked and event.who == encounter.active
        if question and question.purpose == "damage" and question.who == encounter.active:
            self._damage_asked = encounter.round, encounter.active
        is_done = self._damage_asked not in (None, (encounter.round, encounter.active))
        if encounter.active is None or is_done:
            return 4, (
                f"That is a whole attack. A line of the log opens to its workings, {native('Ctrl+Z')} takes anything "
                "back, and “Play the foes” runs the orcs for you."
            )
        name = encounter[encounter.active].name
        if not encounter[encounter.active].player and not question:
            return 0, f"{name} is yours to run. “Play the foes” does so, up to a player’s turn."
        if question and question.purpose == "attack":
            return (
                1,
                "The player rolls three dice, and wants the card’s large number or less. Type the total, and Enter.",
            )
        if question and question.purpose == "damage":
            return 2, "A hit, and no defense stopped it. Type what the damage dice show, and press Enter."
        if question:
            how = "Type the roll, and press Enter." if isinstance(question, Roll) else "Enter takes the likely answer."
            return int(has_attacked), f"The rules ask something more, on the card under the map. {how}"
        if has_attacked:
            return 3, f"The log tells what came of it. Press Space to end {name}’s turn."
        return 0, f"It is {name}’s turn. Drag {name}’s token, the ringed one, and drop it on an orc."
