"""Placing and firing charges (Demolitions)."""

from typing import Annotated, Literal

from msgspec import Struct

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import needed
from tracker.engine.log_events import About
from tracker.engine.parameters import Who, one_of
from tracker.engine.questions import Option
from tracker.engine.roster import enlist, withdraw
from tracker.scifi20.core.actions import action
from tracker.scifi20.core.checks import D20, table_roll
from tracker.scifi20.core.damage import STRUCK, land, roll_faces
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.rounds import Interval, pass_time
from tracker.scifi20.model.blows import Blow, Damage
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.model.person import Thing
from tracker.scifi20.model.tables import table
from tracker.scifi20.rules.people.scores import passes
from tracker.scifi20.rules.people.tasks import works_through

PAGE = "Demolitions"


class Demand(Struct, frozen=True):
    """Kilograms of explosive for a material, and their damage."""

    penetrate: float
    breach: float
    per_ar: float
    dice: str


MATERIALS = table("people.charges", dict[str, Demand])
_METHODS = {"quickly": (15, 0), "carefully": (10, 180), "tamped": (20, 360)}
"""DC, and seconds."""
_SATCHEL = 10


class Charge(Effect, frozen=True, tag="charge"):
    """On the object that stands for the explosives."""

    holder: Id
    target: Id
    dice: Dice
    factor: int
    botched: bool


@action(
    "Place a charge",
    "{who} sets a {purpose} charge on {target} [through {material}] [placed {method}]",
    menu="Turn/Other actions",
)
async def place_charge(
    fight: Fight,
    who: Who,
    target: Who,
    purpose: Literal["penetrating", "breaching"],
    material: Annotated[
        str, one_of(lambda fight, before: [Option(name, name.capitalize()) for name in MATERIALS])
    ] = "metal",
    method: Literal["quickly", "carefully", "tamped"] = "quickly",
) -> None:
    """Two full rounds for a satchel charge; three minutes with care; six to tamp it, for double damage."""
    fight.person(who)
    demand, (dc, seconds), breach = MATERIALS[material], _METHODS[method], purpose == "breaching"
    dice = Dice.parse(demand.dice)
    for_armor = demand.per_ar * fight.kind_of(target).armor_rating(fight, target, Damage(dice))
    weight = demand.breach + 15 * for_armor if breach else demand.penetrate + for_armor
    if seconds:
        await pass_time(fight, Interval(seconds))
    else:
        if weight > _SATCHEL:
            await fight.refuse(f"That takes {weight:g} kg, and only {_SATCHEL} kg can be placed quickly.", PAGE)
        if not await works_through(fight, who, "place a charge", 2, PAGE):
            return
    sound = await passes(fight, who, "Demolitions", dc, PAGE)
    fight.log_public(fight[who], f" sets a {purpose} charge of {weight:g} kg on ", fight[target], ".", page=PAGE)
    (placed,) = await enlist(fight, "Charge", Thing(si=20, size="tiny"), side="Neutral", place=fight[target].place)
    fight.add_effect(
        placed, Charge(who, target, dice, (10 if breach else 1) * (2 if method == "tamped" else 1), not sound)
    )


def _any_charge(fight: Fight) -> bool:
    return any(each.status.one(Charge) for each in fight.encounter.present())


@command("Detonate", "detonate {who}", menu="Combatant", offered=_any_charge)
async def detonate(fight: Fight, who: Who) -> None:
    """Fire a charge. One that was badly placed does half damage, or none."""
    charge = needed(fight[who].status.one(Charge), f"{fight[who].name} is not a charge.")
    event = About(at=place.hex if (place := fight[who].place) else None)
    fight.end_effect(who, Charge)
    await withdraw(fight, (who,), "absent")
    if charge.botched and not await passes(
        fight, charge.holder, "Demolitions", 15, PAGE, "The charge was badly placed"
    ):
        fight.log_public("The charge fails to go off properly.", page=PAGE, tone="warning", event=event)
        return
    fight.log_public(
        "The charge goes off", ", at half strength." if charge.botched else ".", page=PAGE, tone="warning", event=event
    )
    target, faces = charge.target, await roll_faces(fight, charge.holder, Damage(charge.dice), "Damage of the charge")
    if faces is None:
        return
    flat = Damage(Dice(0, sum(faces) * charge.factor), fight.kind_of(target).scale(fight, target))
    ar = fight.kind_of(target).armor_rating(fight, target, flat)
    await land(
        fight, Blow(charge.holder, target, flat._replace(ap=ar, source="Demolition charge"), (), halved=charge.botched)
    )
    sheet = fight[target].sheet
    breaches = charge.factor >= 10 and not charge.botched and isinstance(sheet, Thing) and sheet.barrier
    if breaches and (left := fight.kind_of(target).row(fight, target).pools[0].value):
        await fight.kind_of(target).adjust(fight, target, "si", -left)


@STRUCK.hook(Charge)
async def _shot(fight: Fight, blow: Blow) -> None:
    if fight[blow.target].status.one(Charge):
        die = await table_roll(fight, None, "charge", f"The charge goes off on less than {blow.past()}", PAGE, D20)
        if die is not None and die < blow.past() and fight[blow.target].status.one(Charge):
            await detonate.run(fight, blow.target)
