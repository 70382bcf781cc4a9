"""Marching, flying across country, and digging (B350-351, B354, B426)."""

import math
from collections.abc import Iterator
from typing import Literal, get_args

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Tally
from tracker.engine.parameters import Count, Many, Who
from tracker.engine.questions import Field
from tracker.engine.stages import Step
from tracker.gurps.clock import HOUR, duration_text
from tracker.gurps.conditions import is_out
from tracker.gurps.feats.card import MENU, Feat, Values, figure, number_field, pick_field
from tracker.gurps.fight import Fight
from tracker.gurps.hazards.rolling import skill_target
from tracker.gurps.injury.fatigue import lose_fp
from tracker.gurps.recovery.rest import spend_time
from tracker.gurps.rolls.checks import group_roll
from tracker.gurps.rolls.effort import boosted
from tracker.gurps.sheet.scores import basic_speed, max_fp
from tracker.gurps.sheet.strength import basic_lift
from tracker.gurps.vitals import MOVE_HALVINGS, encumbrance, fp, half_up, move, strength

Country = Literal["average", "good", "bad", "very bad"]
Weather = Literal["fine", "rain", "snow", "deep snow", "ice"]
Way = Literal["on foot", "dirt road", "paved road", "best road", "skis", "skates", "flying"]
Soil = Literal["ordinary soil", "loose soil", "hard soil", "rock"]
Tools = Literal["iron", "wooden", "improvised"]

MARCH_FATIGUE: Step[Id, None] = Step("the FP that an hour on the march costs")

TERRAIN_FACTORS = {"very bad": 0.2, "bad": 0.5, "average": 1, "good": 1.25}
DIGGING = {"loose soil": (2, 1), "ordinary soil": (1, 2), "hard soil": (0.6, 3), "rock": (0.5, 4)}
"""For one digger: cubic feet an hour for each pound of Basic Lift, and FP an hour."""
_TOOLS = {"iron": 1, "wooden": 2, "improvised": 4}
_SKILLS = {"skis": ("Skiing", -6), "skates": ("Skating", -6), "flying": ("Flight", -5)}
LONGEST_DIG = 24


def going(country: str, weather: str, way: str) -> float:
    """What terrain, road and weather do to a day's miles."""
    if way == "flying" or (way == "skis" and "snow" in weather):
        return 1
    if way == "skates" and weather == "ice":
        return TERRAIN_FACTORS["good"]
    slowing = {"fine": 1, "rain": 0.5, "snow": 0.5, "deep snow": 0.25, "ice": 0.5}[weather]
    if not way.endswith("road"):
        return TERRAIN_FACTORS[country] * slowing
    if weather == "rain":
        return TERRAIN_FACTORS["very bad" if way == "dirt road" else "average"]
    return TERRAIN_FACTORS["good"] if (way, weather) == ("best road", "fine") else slowing


def _speed(fight: Fight, who: Id, is_flying: bool) -> int:
    sheet = fight[who].sheet
    enhanced = sheet.trait("Enhanced Move")
    element = " ".join(enhanced.details).lower() if enhanced else ""
    applies = "air" in element if is_flying else "ground" in element or not ("air" in element or "water" in element)
    multiple: int = 2 ** min(20, sheet.level("Enhanced Move") * applies)
    if not is_flying:
        return move(fight, who).total * multiple
    speed = sheet.air_move or int(2 * basic_speed(sheet))
    for _ in MOVE_HALVINGS(fight, who):
        speed = half_up(speed)
    return max(1, speed * (5 - encumbrance(fight, who)) // 5) * multiple


def daily_miles(fight: Fight, who: Id, country: str, weather: str, way: str, skilled: bool = False) -> float:
    """Extra effort and a made roll do not add up: the better counts (B357)."""
    miles = 10 * _speed(fight, who, way == "flying") * going(country, weather, way)
    return max(miles * (1.2 if skilled else 1), boosted(fight, who, "hiking", miles))


def _hiking_target(fight: Fight, who: Id, way: str) -> Tally:
    skill, default = _SKILLS.get(way, ("Hiking", -5))
    return skill_target(fight, who, "hiking", skill, "HT", default)


@command("March for a day", "{who} hikes|hike [over {country}] [in {weather}] [by {way}] [hot {hot}]", menu=MENU)
async def hike(
    fight: Fight,
    who: Many,
    country: Country = "average",
    weather: Weather = "fine",
    way: Way = "on foot",
    hot: bool = False,
) -> None:
    """Roll for the day's miles. They stop as tired as after an hour's march; the clock is not moved."""
    if (
        any(skill and skill.level >= 12 for skill in (fight[each].sheet.skill("Leadership") for each in who))
        and who[1:]
    ):

        def average(each: Id) -> Tally:
            mean = sum(_hiking_target(fight, one, way).total for one in who) // len(who)
            return _hiking_target(fight, each, way).becoming(mean, "The group's average", "B351")

        rolls = await group_roll(fight, who[:1], "hiking", average, "B351")
        skilled = set(who) if rolls and rolls[0].succeeded else set()
    else:
        rolls = await group_roll(fight, who, "hiking", lambda each: _hiking_target(fight, each, way), "B351")
        skilled = {roll.who for roll in rolls if roll.succeeded}
    miles = {each: daily_miles(fight, each, country, weather, way, each in skilled) for each in who}

    async def tire(fight: Fight, each: Id) -> None:
        await lose_fp(fight, each, 1 + encumbrance(fight, each) + hot, "on the march", "B426", exertion=True)

    for each in who:
        fight.tell(f"{fight[each].name} makes {figure(miles[each])} miles in the day.", "B351")
        await MARCH_FATIGUE(fight, each, tire)
    if who[1:]:
        fight.tell(f"Together they make {figure(min(miles.values()))} miles.", "B351")


def digging_rate(fight: Fight, who: Id, soil: str, tools: str) -> float:
    lift = basic_lift(strength(fight, who) + fight[who].sheet.level("Lifting ST"))
    return max(0.01, boosted(fight, who, "digging", lift) * DIGGING[soil][0] / _TOOLS[tools])


@command("Dig", "{who} digs {cubic_feet} cubic feet [of {soil}] [with {tools}]", menu=MENU)
async def dig(fight: Fight, who: Who, cubic_feet: Count, soil: Soil = "ordinary soil", tools: Tools = "iron") -> None:
    """Dig hour by hour as the clock runs, until it is done or the digger has no FP for another hour."""
    if fight.encounter.round:
        await fight.refuse("Digging makes the clock jump: end the fight first.", "B350")
    left, name = float(cubic_feet), fight[who].name
    for _ in range(LONGEST_DIG):
        fighter, rate, cost = fight[who], digging_rate(fight, who, soil, tools), DIGGING[soil][1]
        if left <= 0 or is_out(fight, who) or (max_fp(fighter.sheet) and fp(fighter) < cost):
            break
        hours = min(1, left / rate)
        await spend_time(fight, math.ceil(hours * HOUR), (), doing=f"{name} digs")
        await lose_fp(fight, who, int(cost * hours + 0.5), "digging", "B350", exertion=True)
        left -= rate
    fight.tell(f"{name} has dug {figure(cubic_feet - max(0, left))} of {cubic_feet:,} cubic feet.", "B350")


def _hiking_figures(fight: Fight, who: Id, values: Values) -> Iterator[str]:
    plain, skilled = (
        daily_miles(fight, who, values["country"], values["weather"], values["way"], made) for made in (False, True)
    )
    target = _hiking_target(fight, who, values["way"]).total
    yield f"{figure(plain)} miles a day, or {figure(skilled)} with a roll against {target}."
    yield f"An hour's march costs {1 + encumbrance(fight, who) + values['hot']} FP (B426)."


async def _hike(fight: Fight, who: Id, values: Values) -> None:
    await hike.run(fight, (who,), **values)


def _digging_figures(fight: Fight, who: Id, values: Values) -> Iterator[str]:
    rate = digging_rate(fight, who, values["soil"], values["tools"])
    time = duration_text(60 * math.ceil(60 * values["cubic_feet"] / rate))
    yield f"{figure(rate)} cubic feet an hour, at {DIGGING[values['soil']][1]} FP an hour: {time} in all."


async def _dig(fight: Fight, who: Id, values: Values) -> None:
    await dig.run(fight, who, **values)


_HIKING_FIELDS = (
    pick_field("country", "Terrain", get_args(Country)),
    pick_field("weather", "Weather", get_args(Weather)),
    pick_field("way", "Way", get_args(Way)),
    Field("hot", "Hot day", False),
)
_DIGGING_FIELDS = (
    number_field("cubic_feet", "Cubic feet", 27, 1),
    pick_field("soil", "Ground", get_args(Soil)),
    pick_field("tools", "Tools", get_args(Tools)),
)

RULES = (
    Feat("hiking", "B351", _HIKING_FIELDS, _hiking_figures, "March", _hike),
    Feat("digging", "B350", _DIGGING_FIELDS, _digging_figures, "Dig", _dig),
    hike,
    dig,
)
