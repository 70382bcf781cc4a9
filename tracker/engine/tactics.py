"""What a game must offer for the program to play its fighters."""

from collections.abc import Collection, Sequence
from typing import Any, Protocol

from msgspec import Struct

from tracker.engine.commands import Command, command
from tracker.engine.encounter import Id, TacticsLevel
from tracker.engine.fight import AnyFight
from tracker.engine.parameters import Many
from tracker.engine.roster import NEUTRAL, names_of
from tracker.engine.stepwise import Stepwise


class Suggestion(Struct, frozen=True):
    """One thing that a fighter could do with its turn."""

    label: str
    """Such as "Swing at Orc 2"."""
    command: Command
    """Begins it. Any move that it needs is part of it."""
    reason: str = ""
    """A few words for the GM."""
    chance: float | None = None
    """That it lands or takes effect, if it needs a roll."""
    score: float = 0
    """What it is worth, comparable only with the others of this turn."""
    urgent: bool = False
    """It is under way, as a reload is, or forced, as getting up is."""
    figure: str = ""
    """What it gives, such as "+2", if it has no chance to show."""
    note: str = ""
    """What the figure or the chance is of."""
    is_free: bool = False
    """It takes no part of the turn."""
    glyph: str = ""
    """If its command's would mislead."""


class Tactics(Protocol):
    """How the program plays a side by itself, for automatic turns, the turn card and the forecast."""

    fate_names: tuple[str, ...]

    def play_turn(self, who: Id) -> Command:
        """Plays the turn of the active combatant, who may be a PC, and ends it."""

    def ranked(self, fight: Any, who: Id) -> Sequence[Suggestion]:
        """What the active combatant may do, best first. Whatever is under way or forced comes before the rest."""

    def ranking(self, fight: Any, who: Id) -> Stepwise[Sequence[Suggestion]]:
        """The same, for the window."""

    def is_fighting(self, fight: Any, who: Id) -> bool: ...

    def harm(self, fight: Any) -> int:
        """A figure that changes whenever anyone is hurt."""

    def usual_fates(self, fight: Any, who: Id) -> tuple[str, ...]:
        """Those of `fate_names` that are worth showing for a combatant even if they never happen."""

    def fates(self, fight: Any, who: Id) -> Sequence[str]:
        """Which of `fate_names` have befallen a combatant."""

    def assumptions(self, fight: Any) -> Sequence[str]:
        """How it plays, and what in this fight it never uses."""


def sides_standing(tactics: Tactics, fight: AnyFight) -> Collection[str]:
    sides: dict[str, None] = {}
    for each in fight.encounter.listed():
        is_new = each.side not in sides and each.side != NEUTRAL and each.presence == "present"
        if is_new and tactics.is_fighting(fight, each.id):
            sides[each.side] = None
    return sides


@command("Tactics", "tactics for {who} {level}", menu="Combatant/Role")
async def set_tactics(fight: AnyFight, who: Many, level: TacticsLevel) -> None:
    """Say how well fighters play when the program takes their turns."""
    for each in who:
        fight.update(each, lambda combatant: combatant.__replace__(tactics=level))
    fight.log_gm(f"{names_of(fight, who)}: {level} tactics.")
