"""One skill or sense, rolled for the whole party."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Annotated, Any

from msgspec import Struct

from tracker.engine.cards import CANCEL, gm_card
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput, Cancelled
from tracker.engine.fight import AnyFight, Settings
from tracker.engine.modifiers import Tally
from tracker.engine.names import listing
from tracker.engine.parameters import one_of
from tracker.engine.party import PartyRules, living_party, party_rules
from tracker.engine.questions import Choice, Field, Option


class PartyRollRules(Struct, frozen=True):
    """A row of the rulebook."""

    scores: Callable[[Any, Sequence[Id]], Iterable[str]]
    """What these might roll, the likeliest first."""
    target: Callable[[Any, Id, str], Tally | None]
    """None for one who cannot try."""
    difficulty: Field
    roll: Callable[[Any, Sequence[Id], str, int, bool], Awaitable[dict[Id, bool]]]
    """Who rolls, what, the difficulty, and whether in secret. It returns whether each succeeded."""
    figure: str = "{}"
    """How a target's total is written."""


def _rules(fight: AnyFight) -> PartyRollRules:
    return fight.rulebook.all(PartyRollRules)[0]


def _awake(fight: AnyFight) -> list[Id]:
    party = living_party(fight) if fight.rulebook.all(PartyRules) else []
    return [who for who in party if not party_rules(fight).is_down(fight, who)]


def _ranked(fight: AnyFight, score: str) -> list[tuple[Id, int]]:
    """The best first."""
    found = [(who, tally.total) for who in _awake(fight) if (tally := _rules(fight).target(fight, who, score))]
    return sorted(found, key=lambda pair: -pair[1])


def _in_words(fight: AnyFight, ranked: Iterable[tuple[Id, int]]) -> str:
    return ", ".join(f"{fight[who].name} {_rules(fight).figure.format(total)}" for who, total in ranked)


def _scores(fight: AnyFight, before: object = None) -> list[Option]:
    return [Option(name, name) for name in dict.fromkeys(_rules(fight).scores(fight, _awake(fight)))]


@command("Roll for all", "the party rolls [{score}]", menu="Combatant/Roll", offered=lambda fight: bool(_awake(fight)))
async def roll_for_all(fight: AnyFight, score: Annotated[str, one_of(_scores)] = "") -> None:
    """Roll a skill or sense for the whole party or its best, in secret if wished."""
    rules, scores = _rules(fight), [each.key for each in _scores(fight)]
    if not any(_ranked(fight, each) for each in scores):
        raise BadInput("Nobody of the party is in a state to roll.")
    hard = rules.difficulty
    settings: Settings = {"score": score or scores[0], hard.key: hard.value, "secret": False}

    def card() -> Choice:
        name, ranked = str(settings["score"]), _ranked(fight, str(settings["score"]))
        table = tuple(Option(each, each, cells=(_in_words(fight, _ranked(fight, each)[:3]),)) for each in scores)
        fields = (
            Field("score", "Roll", name, table, columns=("Roll", "Best at it")),
            hard.__replace__(value=settings[hard.key]),
            Field("secret", "In secret", settings["secret"], tip="The GM rolls, and the players see nothing of it."),
        )
        unable = [fight[who].name for who in _awake(fight) if who not in dict(ranked)]
        notes = [f"Best first: {_in_words(fight, ranked)}."] * bool(ranked)
        notes += [f"Cannot try: {listing(unable)}."] * bool(unable)
        ways = [Option("all", "Everyone rolls"), Option("best", f"Only {fight[ranked[0][0]].name}")] if ranked else []
        return gm_card("party roll", f"The party rolls {name}", "", fields, *ways, CANCEL, notes=notes, tentative=True)

    way = await fight.choose(card, settings)
    if way not in ("all", "best"):
        raise Cancelled
    name, is_secret = str(settings["score"]), bool(settings["secret"])
    rollers = [who for who, _ in _ranked(fight, name)][: 1 if way == "best" else None]
    results = await rules.roll(fight, rollers, name, int(settings[hard.key]), is_secret)
    for verdict, wanted in (("made", True), ("missed", False)):
        if those := fight.each(who for who, succeeded in results.items() if succeeded == wanted):
            if is_secret:
                fight.log_gm(f"{name}, in secret, {verdict} by {listing([each.name for each in those])}.", tone="plain")
            else:
                fight.log_public(f"{name} {verdict} by ", those, ".", tone="good" if wanted else "warning")
