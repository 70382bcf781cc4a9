"""A form for the GM to fill in, and asking until it can be read."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from tracker.engine.errors import BadInput, Cancelled
from tracker.engine.fight import AnyFight, Settings
from tracker.engine.questions import Choice, Field, Option

T = TypeVar("T")
OK, APPLY, CANCEL = Option("ok", "OK"), Option("apply", "Apply it"), Option("cancel", "Cancel")


def gm_card(
    purpose: str,
    title: str,
    page: str,
    fields: Iterable[Field],
    *options: Option,
    notes: Iterable[str] = (),
    tentative: bool = False,
) -> Choice:
    """The first option is the default."""
    return Choice(
        who=None,
        purpose=purpose,
        title=title,
        page=page,
        fields=tuple(fields),
        notes=tuple(notes),
        options=options,
        default=options[0].key,
        tentative=tentative,
    )


async def fill_in(fight: AnyFight, card: Callable[[], Choice], settings: Settings, read: Callable[[], T]) -> T:
    """Ask until `read` accepts the settings, or until `CANCEL`. The card shows its complaint all along."""

    def shown() -> Choice:
        try:
            read()
        except BadInput as error:
            return card().__replace__(problem=str(error))
        return card()

    while await fight.choose(shown, settings) not in (CANCEL.key, None):
        with suppress(BadInput):
            return read()
    raise Cancelled
