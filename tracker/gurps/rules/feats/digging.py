"""Digging (B350)."""

import math
from collections.abc import Iterator
from typing import Literal, get_args

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.parameters import Count, Who
from tracker.engine.stages import Step
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import lose_fp
from tracker.gurps.core.vitals import fp, strength
from tracker.gurps.model.durations import HOUR, duration_text
from tracker.gurps.model.sheet.scores import max_fp
from tracker.gurps.model.sheet.strength import basic_lift
from tracker.gurps.rules.checks.extra_effort import boosted
from tracker.gurps.rules.feats.card import MENU, Feat, Values, figure, number_field, pick_field
from tracker.gurps.rules.recovery.rest import spend_time

Soil = Literal["ordinary soil", "loose soil", "hard soil", "rock"]
Tools = Literal["iron", "wooden", "improvised"]

DIGGING_FATIGUE: Step[tuple[Id, int], None] = Step("the FP that some seconds of digging cost")

DIGGING = {"loose soil": (2, 1), "ordinary soil": (1, 2), "hard soil": (0.6, 3), "rock": (0.5, 4)}
"""For one digger: cubic feet an hour for each pound of Basic Lift, and FP an hour."""
_TOOLS = {"iron": 1, "wooden": 2, "improvised": 4}
LONGEST_DIG = 24


def digging_rate(fight: Fight, who: Id, soil: str, tools: str) -> float:
    lift = basic_lift(fight.features(who).score("lifting ST", strength(fight, who)))
    return max(0.01, boosted(fight, who, "digging", lift) * DIGGING[soil][0] / _TOOLS[tools])


@command("Dig", "{who} digs {cubic_feet} cubic feet [of {soil}] [with {tools}]", menu=MENU)
async def dig(fight: Fight, who: Who, cubic_feet: Count, soil: Soil = "ordinary soil", tools: Tools = "iron") -> None:
    """Dig hour by hour as the clock runs, until it is done or the digger has no FP for another hour."""
    if fight.encounter.round:
        await fight.refuse("Digging makes the clock jump: end the fight first.", "B350")
    left, cost = float(cubic_feet), DIGGING[soil][1]

    async def tire(fight: Fight, spell: tuple[Id, int]) -> None:
        await lose_fp(fight, who, int(cost * spell[1] / HOUR + 0.5), "digging", "B350", exertion=True)

    for _ in range(LONGEST_DIG):
        fighter, rate = fight[who], digging_rate(fight, who, soil, tools)
        if left <= 0 or is_out(fight, who) or (max_fp(fighter.sheet) and fp(fighter) < cost):
            break
        seconds = math.ceil(min(1, left / rate) * HOUR)
        await spend_time(fight, seconds, (), doing=(fight[who], " digs"))
        await DIGGING_FATIGUE(fight, (who, seconds), tire)
        left -= rate
    fight.log_public(
        fight[who], f" has dug {figure(cubic_feet - max(0, left))} of {cubic_feet:,} cubic feet.", page="B350"
    )


def _figures(fight: Fight, who: Id, values: Values) -> Iterator[str]:
    rate = digging_rate(fight, who, values["soil"], values["tools"])
    time = duration_text(60 * math.ceil(60 * values["cubic_feet"] / rate))
    yield f"{figure(rate)} cubic feet an hour, at {DIGGING[values['soil']][1]} FP an hour: {time} in all."


async def _dig(fight: Fight, who: Id, values: Values) -> None:
    await dig.run(fight, who, **values)


_FIELDS = (
    number_field("cubic_feet", "Cubic feet", 27, 1),
    pick_field("soil", "Ground", get_args(Soil)),
    pick_field("tools", "Tools", get_args(Tools)),
)

RULES = (Feat("digging", "B350", _FIELDS, _figures, "Dig", _dig),)
