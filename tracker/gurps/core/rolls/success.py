"""Success rolls (B343-348)."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum
from itertools import chain
from operator import itemgetter
from typing import Any

from msgspec import Struct

from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.fight import Settings
from tracker.engine.hooks import NO_OWNERS, Owners, joined
from tracker.engine.log_events import Checked
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Field, Roll, Rolled, Value
from tracker.engine.stages import Amend, Gather
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.vitals import shock, strength
from tracker.gurps.model.features import IMMUNE
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.scores import ATTRIBUTES, attribute
from tracker.gurps.model.threats import NO_THREATS, Threat, Threats, widened

THREE_DICE = Dice(3)
_RESISTING = ("resistance", "shock")
"""The purposes of the rolls that the immune are spared."""
_GM_MODIFIER = Modifier("GM's modifier", 0, "B345", ModifierId.GM_MODIFIER)


class Check(Struct, frozen=True):
    """What a roll is for, as far as general modifiers need to know."""

    who: Id
    purpose: str
    basis: str = ""
    """The governing attribute."""
    skill: str = ""
    reactive: bool = False
    """A defense or resistance, which penalties to attributes spare (B421)."""
    threats: Threats = NO_THREATS
    """What it resists."""

    @property
    def owners(self) -> Owners:
        return joined(NO_OWNERS, self.purpose, self.basis)

    @property
    def rolls(self) -> set[str]:
        """Each `RollId` that it answers to."""
        rolls = {"all", self.purpose}
        if self.basis:
            rolls |= {self.basis, "attribute or skill", "skill" if self.skill else f"plain {self.basis}"}
        if self.purpose in ("dodge", "parry", "block"):
            rolls.add("defense")
        elif self.purpose in STAYING_UP:
            rolls.add("footing")
        elif self.purpose == "stun recovery" and self.basis != "HT":
            rolls.add("mental stun recovery")
        return rolls


class Outcome(Struct, frozen=True):
    who: Id
    purpose: str
    target: Tally
    succeeded: bool
    critical: bool = False
    total: int | None = None
    margin: int | None = None
    """Negative on a failure; None if only a verdict was called. `margin_of` asks for it then."""
    generated: bool = False

    @property
    def owners(self) -> Owners:
        return joined(NO_OWNERS, self.purpose, self.critical and "critical")

    def __str__(self) -> str:
        word = ("critical " if self.critical else "") + ("success" if self.succeeded else "failure")
        by = "" if self.margin is None else f" by {abs(self.margin)}"
        rolled = "" if self.total is None else f"{self.total} "
        return f"{rolled}against {self.target.total}, {word}{by}"


class OutcomePhase(IntEnum):
    """The order of OUTCOME's hooks. Luck has the usual phase."""

    REREAD = 1
    REPRIEVE = 2
    CONSEQUENCE = 3
    FUMBLE_RANGE = 4
    NO_FUMBLES = 5


STAYING_UP = frozenset({"knockback", "balance", "footing", "slam", "pounce", "trip"})
"""The purposes of the rolls to stay on one's feet."""


def _shock(fight: Fight, check: Check) -> list[Modifier]:
    """Shock lowers DX and IQ, and what rests on them (B419, B421)."""
    if check.reactive or check.basis not in ("DX", "IQ", "Will", "Per"):
        return []
    return [Modifier("Shock", shock(fight, check.who), "B419")]


CHECK_MODIFIERS: Gather[Check, Modifier] = Gather("modifiers to any success roll", _shock)
OUTCOME: Amend[Outcome] = Amend("a roll's result, before it is logged and used")

Target = Callable[[], Tally | None]
"""Called afresh whenever the fight changes; None if the roll no longer applies."""


def target_for(fight: Fight, check: Check, base: Modifier, modifiers: Iterable[Modifier] = ()) -> Tally:
    return Tally.of(base, (*modifiers, *CHECK_MODIFIERS(fight, check)))


def best_target(
    fight: Fight,
    who: Id,
    purpose: str,
    names: Sequence[str],
    modifiers: Iterable[Modifier] = (),
    reactive: bool = True,
    threats: Iterable[Threat] = (),
) -> Tally:
    """The roll against the best of these attributes and skills. Name an attribute, for those who lack the skills.

    A roll to resist names its `threats`. One who is immune to them then succeeds without being asked.
    """
    sheet = fight[who].sheet
    scores, skills = [], []
    for name in names:
        if name in ATTRIBUTES:
            scores.append((strength(fight, who) if name == "ST" else attribute(sheet, name), name, name, ""))
        if skill := sheet.skill(name):
            skills.append(skill)
    usual = scores[0][2] if scores else "DX"
    for skill in skills:
        scores.append((skill.level, skill.name, skill.basis or usual, skill.name))
    level, label, basis, skill_name = max(scores, key=itemgetter(0))
    return target_for(
        fight, Check(who, purpose, basis, skill_name, reactive, widened(threats)), Modifier(label, level), modifiers
    )


def immune_modifier(label: str, page: str) -> Modifier:
    """A roll that has it among its parts succeeds, by more than any attack can."""
    return Modifier(label, IMMUNE, page)


def _as_immune(fight: Fight, who: Id, purpose: str, target: Tally) -> Outcome | None:
    for part in target.parts:
        if part.value == IMMUNE:
            fight.log_gm(f"{fight[who].name} is immune: {part.label}.", part.page, "good")
            return Outcome(who, purpose, target, succeeded=True, margin=IMMUNE)
    return None


def modifier_field(settings: Mapping[Any, Value]) -> Field:
    return Field("modifier", "Modifier", settings.get("modifier", 0), low=-30, high=30, folded=True, page="B345")


def gm_modifier(settings: Mapping[Any, Value]) -> Modifier:
    return _GM_MODIFIER.__replace__(value=int(settings["modifier"])) if "modifier" in settings else _GM_MODIFIER


def roll_name(fight: Fight, rollers: Sequence[Id], purpose: str) -> str:
    """A purpose is in lower case. One that is an attribute, a skill or a spell is shown as a sheet spells it."""
    sheets = [fight[each].sheet for each in rollers]
    skills = (each.name for sheet in sheets for each in sheet.skills)
    names = chain(ATTRIBUTES, skills, (each.name for sheet in sheets for each in sheet.spells))
    return next((name for name in names if name.lower() == purpose), purpose)


def heading_of(fight: Fight, outcome: Outcome) -> str:
    return f"{fight[outcome.who].name}, {roll_name(fight, [outcome.who], outcome.purpose)}"


def success_card(
    fight: Fight, who: Id, purpose: str, target: Tally | None, title: str = "", page: str = ""
) -> Roll | None:
    roller = fight[who]
    if target is None or roller.presence == "absent":
        return None
    title = title or f"{roller.name}: {roll_name(fight, [who], purpose) if fight.keeps_log else purpose}"
    return Roll(who=who, purpose=purpose, title=title, page=page, dice=THREE_DICE, style="under", target=target)


async def success_roll(
    fight: Fight, who: Id, purpose: str, target: Target, title: str = "", page: str = "", secret: bool = False
) -> Outcome | None:
    """Ask for a roll and log it. None if it was skipped."""
    if purpose in _RESISTING and (first := target()) and (immune := _as_immune(fight, who, purpose, first)):
        return immune
    if not fight.random:
        return await _ask_for(fight, who, purpose, target, title, page, secret)
    if (tally := target()) is None or fight[who].presence == "absent":
        return None
    return await OUTCOME(fight, _judge(who, purpose, tally, fight.throw(THREE_DICE)))


async def _ask_for(
    fight: Fight, who: Id, purpose: str, target: Target, title: str, page: str, secret: bool
) -> Outcome | None:
    settings: Settings = {}

    def card() -> Roll | None:
        if (tally := target()) and settings:
            tally = tally.plus([gm_modifier(settings)])
        roll = success_card(fight, who, purpose, tally, title, page)
        if roll is None or not (fight.is_watched or secret):
            return roll
        return roll.__replace__(fields=(modifier_field(settings),), secret=secret)

    answer = await fight.roll(card, settings)
    return await settle(fight, *answer) if answer else None


async def settle(fight: Fight, roll: Roll, rolled: Rolled) -> Outcome:
    """Judge and log an answered success roll."""
    assert roll.target is not None and roll.who is not None
    if roll.purpose in _RESISTING and (immune := _as_immune(fight, roll.who, roll.purpose, roll.target)):
        return immune
    outcome = await OUTCOME(fight, judge(roll, rolled))
    if fight.keeps_log:
        fight.log_gm(
            f"{heading_of(fight, outcome)}: {outcome}.",
            roll.page,
            parts=outcome.target.parts,
            event=Checked(
                outcome.who,
                roll.purpose,
                outcome.succeeded,
                outcome.total,
                outcome.critical,
                roll.secret or rolled.generated,
            ),
        )
    return outcome


def judge(roll: Roll, rolled: Rolled) -> Outcome:
    assert roll.target is not None and roll.who is not None
    return _judge(roll.who, roll.purpose, roll.target, rolled)


def _judge(who: Id, purpose: str, target: Tally, rolled: Rolled) -> Outcome:
    skill, total = target.total, rolled.total
    if total is not None:
        succeeded = passes(total, skill)
        margin = skill - total if succeeded == (total <= skill) else 0 if succeeded else -1
        critical = is_critical(total, skill)
        return Outcome(who, purpose, target, succeeded, critical, total, margin, rolled.generated)
    succeeded, critical = rolled.verdict in ("pass", "crit"), rolled.verdict in ("crit", "fumble")
    if rolled.margin is not None:
        implied = skill - rolled.margin
        is_possible = 3 <= implied <= 18 and passes(implied, skill) == succeeded
        total = implied if is_possible else None
        critical = is_critical(implied, skill) if is_possible else rolled.margin <= -10
    return Outcome(who, purpose, target, succeeded, critical, total, rolled.margin)


def passes(total: int, skill: int) -> bool:
    """3 and 4 always succeed, and 17 and 18 always fail (B343)."""
    return total <= 4 or (total <= skill and total <= 16)


def is_critical(total: int, skill: int) -> bool:
    """The bands of critical success and failure move with effective skill (B347-348)."""
    if passes(total, skill):
        return total <= 4 or (total <= 6 and total <= skill - 10)
    return total == 18 or (total == 17 and skill < 16) or total >= skill + 10


async def margin_of(fight: Fight, outcome: Outcome) -> int:
    """The margin, asked for only now if the roll was just called a pass or a fail."""
    if outcome.margin is not None:
        return outcome.margin
    title = f"{heading_of(fight, outcome)}: {'made' if outcome.succeeded else 'missed'} by how much?"
    answer = await fight.roll(
        lambda: Roll(who=outcome.who, purpose="margin", title=title, dice=Dice(0), style="margin")
    )
    size = (answer[1].margin or 0) if answer else 0
    return size if outcome.succeeded else -max(1, size)


async def table_roll(
    fight: Fight, who: Id | None, purpose: str, title: str, page: str, dice: Dice = THREE_DICE
) -> int | None:
    """A total to look up, or a small number such as 1d seconds. None if it was skipped."""
    answer = await fight.roll(lambda: Roll(who=who, purpose=purpose, title=title, page=page, dice=dice, style="table"))
    return answer[1].total if answer else None
