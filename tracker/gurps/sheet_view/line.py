"""One thing on the sheet panel."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.engine.commands import Command
from tracker.engine.encounter import Id
from tracker.engine.log import Tone
from tracker.engine.modifiers import Tally, signed
from tracker.engine.views import Offer
from tracker.gurps.editing import edit


class Edit(NamedTuple):
    """How something is changed by typing."""

    text: Callable[[], str]
    """What the editor starts with. It is worked out only when wanted."""
    command: Callable[[str], Command]
    """May raise BadInput."""
    hint: str = ""


class Line(NamedTuple):
    text: str
    value: str = ""
    detail: str = ""
    tip: str = ""
    tone: Tone = "plain"
    """A "heading" starts a section, and its `edit` adds to it."""
    edit: Edit | None = None
    roll: Command | None = None
    offers: tuple[Offer, ...] = ()
    """Its menu."""


def stat_edit(who: Id, label: str, value: object, remark: str = "") -> Edit:
    """Retype one figure of the stat block."""
    return Edit(lambda: str(value), lambda text: edit((who,), f"{label} {text}{remark}"), f"{label}{remark}")


def itemised(tally: Tally) -> str:
    """A line for each part, with its page."""
    return "\n".join(
        f"{label} {signed(value) if index else value}" + (f" ({page})" if page else "")
        for index, (label, value, page) in enumerate(tally.parts)
    )
