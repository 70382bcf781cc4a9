"""What the end of a fight is in any game: the question, the stopping of turns and the summary."""

from collections.abc import Callable, Iterable

from tracker.engine.cards import CANCEL, gm_card
from tracker.engine.encounter import Id
from tracker.engine.fight import AnyFight, Settings
from tracker.engine.log_events import FightEnded
from tracker.engine.party import outcome_of
from tracker.engine.questions import Choice, Field, Option


async def agrees_to_end(
    fight: AnyFight,
    length: Callable[[], str],
    fields: Callable[[], Iterable[Field]] = tuple,
    settings: Settings | None = None,
) -> bool:
    def card() -> Choice:
        title = f"End the fight after {length()}?"
        return gm_card("end of fight", title, "", fields(), Option("end", "End it"), CANCEL)

    return await fight.choose(card, settings) == "end"


def stop_the_fight(fight: AnyFight, length: str) -> None:
    fight.log_public(f"The fight is over after {length}", tone="heading", event=FightEnded(outcome_of(fight)))
    fight.change(lambda encounter: encounter.__replace__(round=0, active=None))


def log_summary(fight: AnyFight, is_out: Callable[[Id], bool], state: Callable[[Id], tuple[str, str]]) -> None:
    """Side by side. `state` gives how a combatant stands, and a page."""
    for side in dict.fromkeys(each.side for each in fight.encounter.listed()):
        members = [each for each in fight.encounter.listed() if each.side == side]
        up = sum(not is_out(each.id) for each in members)
        fight.log_gm(f"{side}: {up} of {len(members)} still up.", tone="plain")
        for each in members:
            words, page = state(each.id)
            fight.log_gm(f"{each.name}: {words}.", page)
