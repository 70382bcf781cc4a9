"""Vision, Hearing and Smell rolls (B358)."""

import math
from collections.abc import Iterator
from typing import Literal

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Count, Many, Signed, Who
from tracker.gurps.core.attack.ranged import speed_range_penalty
from tracker.gurps.core.conditions import has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.success import best_target
from tracker.gurps.model.feature_set import FeatureSet
from tracker.gurps.model.ids import ProcedureId
from tracker.gurps.rules.checks.any_roll import announce, group_roll
from tracker.gurps.rules.positions.footprints import gap
from tracker.gurps.rules.senses.darkness import TOTAL, darkness_around, darkness_at, sees_heat

Sense = Literal["vision", "hearing", "smell"]

_LACKING: dict[Sense, ProcedureId] = {"vision": "blind", "hearing": "deaf", "smell": "no smell"}
_LOST: dict[Sense, tuple[str, ...]] = {"vision": ("blinded",), "hearing": ("deafened",), "smell": ()}


def _sight_modifiers(eyes: FeatureSet, yards: float, darkness: int) -> Iterator[Modifier]:
    penalty = speed_range_penalty(yards)
    yield Modifier(f"Range {yards:g} yd", penalty, "B550")
    yield Modifier("Telescopic Vision", min(-penalty, eyes.bonus("telescopic vision")), "B358")
    if not eyes.has("dark vision"):
        yield Modifier("Darkness", -darkness, "B358")
        yield Modifier("Night Vision", min(darkness, eyes.bonus("night vision")), "B358")
    if bad_sight := eyes.source("farsighted" if yards <= 1 else "nearsighted"):
        yield Modifier(bad_sight.row.name, -6, "B358")


def darkness_to_spot(fight: Fight, who: Id, subject: Id) -> int:
    return 0 if sees_heat(fight, who, subject) else darkness_around(fight, subject)


def sense_target(
    fight: Fight, who: Id, sense: Sense, yards: float = 0, darkness: int = 0, carries: float = 1, *others: Modifier
) -> Tally | None:
    """None for one who cannot sense it at all. A sound `carries` as far as it is heard at no penalty."""
    features = fight.features(who)
    is_too_dark = sense == "vision" and darkness >= TOTAL and not features.has("dark vision")
    if features.has(_LACKING[sense]) or has(fight, who, *_LOST[sense]) or is_too_dark:
        return None
    modifiers = list(others)
    if sense == "vision":
        modifiers += _sight_modifiers(features, yards, darkness)
    elif sense == "hearing" and yards > 0 and carries > 0:
        modifiers.append(Modifier(f"Heard from {yards:g} yd", -math.ceil(math.log2(yards / carries)), "B358"))
    return best_target(fight, who, sense, ["Per"], modifiers, reactive=False)


@command(
    "Sense roll",
    "{who} senses|sense by {sense} [of {subject}] [from {yards} yards] [darkness {darkness}] [carrying {carries}] "
    "[at {modifier}] [secret {secret}]",
    menu="Combatant/Roll",
)
async def sense_roll(
    fight: Fight,
    who: Many,
    sense: Sense,
    subject: Who | None = None,
    yards: float | None = None,
    darkness: Count | None = None,
    carries: float = 1,
    modifier: Signed = 0,
    secret: bool = True,
) -> None:
    """Notice something. A subject on the map gives range, size and light. Talk carries 1 yard, a shout 4."""

    def target(each: Id) -> Tally | None:
        measured = 0 if subject is None else gap(fight, each, subject) or 0
        light = darkness_at(fight, None) if subject is None else darkness_to_spot(fight, each, subject)
        size = fight[subject].sheet.sm if subject is not None and sense == "vision" else 0
        others = Modifier("Size", size, "B358"), Modifier("Difficulty", modifier, "B345")
        distance, dark = measured if yards is None else yards, light if darkness is None else darkness
        return sense_target(fight, each, sense, distance, dark, carries, *others)

    for each in who:
        if target(each) is None:
            fight.log_gm(f"{fight[each].name} has no {sense} roll.", "B358")
    for outcome in await group_roll(fight, who, sense, target, "B358", secret):
        if not secret:
            announce(fight, outcome, f"a {sense} roll")
