"""What the whole party can be asked to roll."""

from collections.abc import Iterator, Sequence

from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.party_rolls import PartyRollRules
from tracker.engine.questions import Field
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.sheet.scores import ATTRIBUTES
from tracker.gurps.rules.checks.any_roll import group_roll, score_target
from tracker.gurps.rules.senses.sense_rolls import Sense, sense_target

_SENSES: dict[str, Sense] = {"Vision": "vision", "Hearing": "hearing", "Smell": "smell"}
_DEFAULTS = {
    "Stealth": "DX-5, IQ-5",
    "Observation": "Per-5, Shadowing-5",
    "Search": "Per-5, Criminology-5",
    "Traps": "IQ-5, Lockpicking-3",
    "Tracking": "Per-5, Naturalist-5",
    "Climbing": "DX-5",
    "Swimming": "HT-4",
    "Hiking": "HT-5",
}
"""The skills that a party most often needs, which anyone may try."""


def _scores(fight: Fight, party: Sequence[Id]) -> Iterator[str]:
    yield from (*_SENSES, *_DEFAULTS, *ATTRIBUTES)
    yield from sorted(skill.name for who in party for skill in fight[who].sheet.skills if not skill.defaults_to)


def _target(fight: Fight, who: Id, name: str, modifier: int = 0) -> Tally | None:
    difficulty = Modifier("Difficulty", modifier, "B345")
    if name in _SENSES:
        return sense_target(fight, who, _SENSES[name], 0, 0, 1, difficulty)
    return score_target(fight, who, name, name.lower(), [difficulty], _DEFAULTS.get(name, ""))


async def _roll(fight: Fight, party: Sequence[Id], name: str, modifier: int, is_secret: bool) -> dict[Id, bool]:
    """An attempt needs an effective 3 (B345)."""

    def target(who: Id) -> Tally | None:
        tally = _target(fight, who, name, modifier)
        return tally if tally and tally.total >= 3 else None

    hopeless = {who: False for who in party if not target(who)}
    outcomes = await group_roll(fight, party, name.lower(), target, "B358" if name in _SENSES else "B343", is_secret)
    return {each.who: each.succeeded for each in outcomes} | hopeless


_DIFFICULTY = Field("modifier", "Modifier", 0, low=-30, high=30, page="B345", tip="With any for range or darkness.")
RULES = (PartyRollRules(_scores, _target, _DIFFICULTY, _roll),)
