"""Naming a hit location, and rolling one (B400)."""

from msgspec import Struct

from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.names import listing, pick
from tracker.engine.parameters import Arguments, Kind
from tracker.engine.questions import Option
from tracker.engine.stages import Step
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.success import table_roll
from tracker.gurps.model.ids import ProcedureId
from tracker.gurps.model.sheet.body import HUMANOID, Body, Location
from tracker.gurps.model.status import Fighter, features_of


class Draw(Struct, frozen=True):
    victim: Id
    roller: Id | None
    total: int | None


RANDOM_LOCATION: Step[Draw, Location] = Step("the place that a total on the hit location table stands for")

_OTHER_NAMES = {"chest": "torso", "body": "torso", "heart": "vitals", "throat": "neck", "feet": "foot"}
_MISSING_WITH: dict[str, tuple[ProcedureId, ...]] = {
    **dict.fromkeys(("leg", "foot"), ("no legs",)),
    **dict.fromkeys(("arm", "hand"), ("no limbs",)),
    "eye": ("no eyes", "no head"),
    "face": ("no head",),
    "skull": ("no head",),
    "neck": ("no neck",),
}


def is_missing(fighter: Fighter, location: Location) -> bool:
    """No Eyes, No Head, No Neck, No Legs and No Manipulators take locations off the body (B145, B400)."""
    return features_of(fighter).has(*_MISSING_WITH.get(location.kind, ()))


def location_kind(owner: str, *extras: str) -> Kind:
    """A command's parameter that names a location on the body of the earlier parameter `owner`."""

    def body_of(fight: Fight, before: Arguments) -> Body:
        who = before.get(owner)
        return HUMANOID if who is None else fight[who[0] if isinstance(who, tuple) else who].sheet.body

    def options(fight: Fight, before: Arguments) -> list[Option]:
        names = [*(location.name for location in body_of(fight, before).locations), *extras]
        return [Option(name, name.capitalize()) for name in names]

    def parse(text: str, fight: Fight, before: Arguments) -> str:
        body, text = body_of(fight, before), text.lower().removeprefix("the ").removeprefix("a ")
        try:
            return pick(text, ((option.key, option.key) for option in options(fight, before)), "hit location")
        except BadInput:
            if kinds := body.of_kind(_OTHER_NAMES.get(text, text.removesuffix("s"))):
                return kinds[0].name
            if text == "head" and (parts := body.of_kind("skull") + body.of_kind("face")):
                raise BadInput(f"“head” could be {listing([part.name for part in parts], 'or')}.") from None
            raise

    return Kind(parse, options)


async def random_location(
    fight: Fight, victim: Id, roller: Id | None, from_behind: bool = False, total: int | None = None
) -> str:
    title = f"Where is {fight[victim].name} hit?"
    total = total or await table_roll(fight, roller, "location", title, "B552")
    body = fight[victim].sheet.body
    location = await RANDOM_LOCATION(fight, Draw(victim, roller, total), _from_the_table)
    if from_behind and location.kind == "face":
        location = body.location("skull")
    if is_missing(fight[victim], location):
        location = body.torso
    fight.log_gm(f"Hit location: {location.name}.", "B552")
    return location.name


async def _from_the_table(fight: Fight, draw: Draw) -> Location:
    body, roller, total = fight[draw.victim].sheet.body, draw.roller, draw.total
    found = [location for location in body.locations if total in location.rolls] or [body.torso]
    location = found[0]
    if len(found) > 1:
        sides = 6 if 6 % len(found) == 0 else len(found)
        face = await table_roll(fight, roller, "side", f"Which {location.kind}?", "B552", Dice(1, sides=sides))
        location = found[((face or 1) - 1) * len(found) // sides]
    if location.parts:
        face = await table_roll(fight, roller, "part", f"Where on the {location.name}?", "B552", Dice(1))
        location = body.location(location.parts[((face or 1) - 1) % len(location.parts)])
    return location
