"""Marching and flying across country (B351, B354, B426)."""

from collections.abc import Iterator
from typing import Literal, get_args

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Tally
from tracker.engine.parameters import Many
from tracker.engine.questions import Field
from tracker.engine.stages import Step
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import lose_fp
from tracker.gurps.core.vitals import encumbrance, half_up, move, move_halvings
from tracker.gurps.model.status import basic_speed_of
from tracker.gurps.rules.checks.any_roll import group_roll
from tracker.gurps.rules.checks.extra_effort import boosted
from tracker.gurps.rules.checks.hazard_rolls import skill_target
from tracker.gurps.rules.feats.card import MENU, Feat, Values, figure, pick_field
from tracker.gurps.rules.movement.elements import air_move, speed_multiple

Country = Literal["average", "good", "bad", "very bad"]
Weather = Literal["fine", "rain", "snow", "deep snow", "ice"]
Way = Literal["on foot", "dirt road", "paved road", "best road", "skis", "skates", "flying"]

MARCH_FATIGUE: Step[Id, None] = Step("the FP that an hour on the march costs")

TERRAIN_FACTORS = {"very bad": 0.2, "bad": 0.5, "average": 1, "good": 1.25}
_SKILLS = {"skis": ("Skiing", -6), "skates": ("Skating", -6), "flying": ("Flight", -5)}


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


def _speed(fight: Fight, who: Id, is_flying: bool) -> float:
    multiple = speed_multiple(fight, who, "air" if is_flying else "ground")
    if not is_flying:
        return move(fight, who).total * multiple
    speed = air_move(fight, who) or int(2 * basic_speed_of(fight[who]))
    for _ in move_halvings(fight, who):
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
    leaders = (fight[each].sheet.skill("Leadership") for each in who)
    if who[1:] and any(skill and skill.level >= 12 for skill in leaders):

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
        fight.log_public(fight[each], f" makes {figure(miles[each])} miles in the day.", page="B351")
        await MARCH_FATIGUE(fight, each, tire)
    if who[1:]:
        fight.log_public(f"Together they make {figure(min(miles.values()))} miles.", page="B351")


def _hiking_figures(fight: Fight, who: Id, values: Values) -> Iterator[str]:
    plain, skilled = (
        daily_miles(fight, who, values["country"], values["weather"], values["way"], made) for made in (False, True)
    )
    target = _hiking_target(fight, who, values["way"]).total
    yield f"{figure(plain)} miles a day, or {figure(skilled)} with a roll against {target}."
    yield f"An hour's march costs {1 + encumbrance(fight, who) + values['hot']} FP (B426)."


async def _hike(fight: Fight, who: Id, values: Values) -> None:
    await hike.run(fight, (who,), **values)


_HIKING_FIELDS = (
    pick_field("country", "Terrain", get_args(Country)),
    pick_field("weather", "Weather", get_args(Weather)),
    pick_field("way", "Way", get_args(Way)),
    Field("hot", "Hot day", False),
)

RULES = (Feat("hiking", "B351", _HIKING_FIELDS, _hiking_figures, "March", _hike),)
