"""Patch up and rest: one card that proposes all the mending between fights, and one for its rolls."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct

from tracker.engine.adventure import span_text
from tracker.engine.cards import CANCEL, gm_card
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput, Cancelled
from tracker.engine.fight import AnyFight, Settings
from tracker.engine.log_events import Chronicled
from tracker.engine.names import listing
from tracker.engine.party import foes_standing, living_party
from tracker.engine.questions import Choice, Field, Option
from tracker.engine.rehearsal import rehearse, run_with_one_card
from tracker.engine.views import Pool

TITLE = "Patch up and rest"


class PatchUpRules(Struct, frozen=True):
    """A row of the rulebook."""

    fields: Callable[[Any, Sequence[Id], Settings], Iterable[Field]]
    """What the GM may choose, for this party."""
    mend: Callable[[Any, Sequence[Id], Settings], Awaitable[list[str]]]
    """Ends the fight if one is on, does it all, and returns a line for each thing done."""
    pools: Callable[[Any, Id], Sequence[Pool]]
    settled: tuple[str, ...] = ()
    """The purposes of the choices that it leaves at their default."""


def _rules(fight: AnyFight) -> PatchUpRules:
    return fight.rulebook.all(PatchUpRules)[0]


def _party(fight: AnyFight) -> list[Id]:
    return [who for who in living_party(fight) if fight[who].presence == "present"]


def _changes(before: AnyFight, after: AnyFight, members: Iterable[Id]) -> str:
    """Such as "Ann HP 4 to 11; Bo FP 12 to 9"."""
    pools, lines = _rules(before).pools, []
    for who in members:
        pairs = zip(pools(before, who), pools(after, who), strict=False)
        if changed := [f"{old.name} {old.value} to {new.value}" for old, new in pairs if old.value != new.value]:
            lines.append(f"{before[who].name} {', '.join(changed)}")
    return "; ".join(lines)


@command(
    TITLE, "patch up [and rest]", menu="Fight/Rest and time", offered=lambda fight: bool(_party(fight)), alone=True
)
async def patch_up(fight: AnyFight) -> None:
    """Propose first aid, healing and rest for the party, with what they cost, and ask for the rolls on one card."""
    rules, settings = _rules(fight), Settings()
    if not _party(fight):
        raise BadInput("There is no party to patch up. Mark the players’ characters as PCs first.")
    if fight.encounter.round and (foes := foes_standing(fight)):
        await fight.refuse(f"The fight is not over. Still up: {listing([fight[who].name for who in foes], most=4)}.")

    async def mend(there: AnyFight, chosen: Settings) -> list[str]:
        return await rules.mend(there, _party(there), chosen)

    def chosen() -> Settings:
        return {each.key: each.value for each in rules.fields(fight, _party(fight), settings)}

    def card() -> Choice:
        after, steps, _ = rehearse(fight, partial(mend, chosen=chosen()))
        time, gains = after.encounter.clock - fight.encounter.clock, _changes(fight, after, _party(fight))
        notes = [" ".join(f"{number}. {step}." for number, step in enumerate(steps or (), 1))] * bool(steps)
        notes += [f"If the rolls succeed: {gains}."] if gains else [] if steps else ["There is nothing to do."]
        title = TITLE + (f": {span_text(time)}" if time else "")
        fields = rules.fields(fight, _party(fight), settings)
        return gm_card("patch up", title, "", fields, Option("ok", "Do it"), CANCEL, notes=notes, tentative=True)

    if await fight.choose(card, settings) != "ok":
        raise Cancelled
    before, members = fight.scratch(), _party(fight)
    await run_with_one_card(fight, partial(mend, chosen=chosen()), f"{TITLE}: the rolls", rules.settled)
    await fight.settle(before.encounter)
    if time := fight.encounter.clock - before.encounter.clock:
        gains = _changes(before, fight, [who for who in members if fight[who].player and not fight[who].hidden])
        text = f"Patched up and rested for {span_text(time)}{gains and ': '}{gains}."
        fight.log_public(text, tone="good", event=Chronicled())
