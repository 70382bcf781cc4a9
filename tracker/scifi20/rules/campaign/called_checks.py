"""A check or a save that the GM calls for, outside any rule."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Tally
from tracker.engine.parameters import Many, offering
from tracker.engine.party_rolls import PartyRollRules
from tracker.engine.questions import Field, Roll
from tracker.scifi20.core.checks import attempt_together, d20_roll, difficulty
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.person import ABILITIES, plain_name
from tracker.scifi20.rules.people.scores import SAVES, UNTRAINED, bonus, roll_check


@command("Roll a check or save", "{who} tests|test {score} dc {dc}", menu="Combatant")
async def call_for_check(
    fight: Fight,
    who: Many,
    score: Annotated[str, offering(lambda fight, before: _scores(fight, before.get("who", ())))],
    dc: int,
) -> None:
    """Roll an ability, a save or a skill against a DC."""
    async for each in fight.one_by_one(who):
        skill = fight.person(each).skill(score)
        short = (name for name in (*ABILITIES, *SAVES) if len(score) > 2 and name.lower().startswith(score.lower()))
        await roll_check(fight, each, skill.name if skill else next(short, score), dc, "Checks")


_COMMON = ("Spot", "Listen", "Sense Motive", "Hide", "Climb", "Swim", "Bluff", *SAVES, *ABILITIES)


def _scores(fight: Fight, party: Sequence[Id]) -> Iterator[str]:
    yield from _COMMON
    known = {skill.name for who in party if fight.is_person(who) for skill in fight.person(who).skills}
    yield from sorted(name for name in known if plain_name(name) not in map(plain_name, _COMMON))


def _bonus(fight: Fight, who: Id, name: str) -> Tally | None:
    can_try = fight.is_person(who) and (
        name in _COMMON or plain_name(name) in UNTRAINED or fight.person(who).skill(name)
    )
    return bonus(fight, who, name) if can_try else None


async def _roll(fight: Fight, party: Sequence[Id], name: str, dc: int, is_secret: bool) -> dict[Id, bool]:
    def card(who: Id) -> Roll:
        title, against = f"{fight[who].name}: {name}", difficulty(dc, "Checks")
        roll = d20_roll(who, name.lower(), title, "Checks", bonus(fight, who, name), against, name in SAVES)
        return roll.__replace__(secret=is_secret)

    outcomes = await attempt_together(fight, name, party, card)
    return {who: outcome.succeeded for who, outcome in outcomes.items() if outcome}


RULES = (PartyRollRules(_scores, _bonus, Field("dc", "DC", 15, low=0, high=60), _roll, "{:+}"),)
