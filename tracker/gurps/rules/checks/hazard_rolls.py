"""The rolls that every hazard needs: an amount, a blow with no attacker, and a skill at its default."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated

from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import decimal, plain
from tracker.engine.questions import Rolled
from tracker.gurps.core.conditions import has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, Harm, at_least
from tracker.gurps.core.injury.wounds import suffer
from tracker.gurps.core.rolls.prompts import amount_card, roll_against
from tracker.gurps.core.rolls.success import Check, Outcome, success_roll, target_for
from tracker.gurps.model.ids import HitTag
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.scores import attribute
from tracker.gurps.model.threats import Threat

MENU = "Combatant/Hazard"


def _size(text: str) -> float:
    if (number := decimal(text)) < 0:
        raise BadInput(f"{text} is below zero.")
    return number


Size = Annotated[float, plain(_size, "5")]
"""A height, weight or the like, which may have a fraction."""


async def roll_amount(fight: Fight, purpose: str, title: str, page: str, dice: Dice) -> Rolled | None:
    """The GM's dice. A fixed number is not asked for. None if the roll is skipped."""
    if not dice.count:
        return Rolled(dice.lowest)
    answer = await fight.roll(lambda: amount_card(None, title, dice, page, purpose))
    return answer[1] if answer else None


async def roll_number(fight: Fight, purpose: str, title: str, page: str, dice: Dice) -> int:
    """A skipped roll counts as 0."""
    rolled = await roll_amount(fight, purpose, title, page, dice)
    return max(0, rolled.total or 0) if rolled else 0


async def roll_blow(
    fight: Fight, who: Id, damage: Damage, source: str, page: str, location: str = "", tags: Iterable[HitTag] = ()
) -> Blow | None:
    """Basic damage from the surroundings, not yet applied."""
    rolled = await roll_amount(
        fight, "damage", f"{source.capitalize()}: {damage.dice} {damage.kind} to {fight[who].name}", page, damage.dice
    )
    if rolled is None:
        return None
    where, basic = location or fight[who].sheet.body.torso.name, at_least(rolled.total or 0, damage)
    return Blow(who, damage, basic, where, source=source, generated=rolled.generated, tags=frozenset(tags))


async def strike(
    fight: Fight, who: Id, damage: Damage, source: str, page: str, location: str = "", tags: Iterable[HitTag] = ()
) -> Harm | None:
    blow = await roll_blow(fight, who, damage, source, page, location, tags)
    return await suffer(fight, blow) if blow else None


async def roll_skill(
    fight: Fight, who: Id, purpose: str, skill: tuple[str, str, int], page: str, *modifiers: Modifier, title: str = ""
) -> Outcome | None:
    """The skill comes with its default: `("Swimming", "HT", -4)`."""
    target = partial(skill_target, fight, who, purpose, *skill, modifiers)
    return await success_roll(fight, who, purpose, target, title, page)


async def withstand(
    fight: Fight,
    who: Id,
    purpose: str,
    title: str,
    page: str,
    *modifiers: Modifier,
    score: str = "HT",
    threat: Threat | None = None,
) -> Outcome | None:
    """A roll that is forced on the living. The title follows their name."""
    return await roll_against(
        fight,
        who,
        purpose,
        [score],
        title,
        page,
        *modifiers,
        only_if=lambda: not has(fight, who, "dead"),
        threats=[threat] if threat else [],
    )


def skill_target(
    fight: Fight, who: Id, purpose: str, skill: str, basis: str, default: int, modifiers: Iterable[Modifier] = ()
) -> Tally:
    """A skill, or its default from an attribute (B344)."""
    sheet = fight[who].sheet
    known, untrained = sheet.skill(skill), min(20, attribute(sheet, basis)) + default
    base = Modifier(known.name, known.level) if known else Modifier(f"{skill} at {basis}{default:+}", untrained, "B344")
    return target_for(fight, Check(who, purpose, basis, skill), base, modifiers)
