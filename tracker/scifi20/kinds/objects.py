"""Doors, crates and walls as targets (Attacking Objects)."""

import math
import re
from typing import Any

from tracker.engine.conditions import clear
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.names import listing
from tracker.engine.parameters import split_list
from tracker.engine.questions import Option
from tracker.engine.views import Pool, Row
from tracker.scifi20.core.conditions import afflict
from tracker.scifi20.core.damage import land, working
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.sheet_kind import SheetKind
from tracker.scifi20.model.blows import Aim, Blow, Damage, flat_blow
from tracker.scifi20.model.person import Thing
from tracker.scifi20.model.sizes import SIZE_MODIFIER, SIZES
from tracker.scifi20.model.tables import table
from tracker.scifi20.statline.parts import parts_of

PAGE = "Objects"
BREACH = 35
"""Points for each AR."""
MATERIALS = table("people.materials", dict[str, dict[str, int]])
_COMMON = table("people.objects", dict[str, dict[str, int]])


def _changes(item: str) -> dict[str, Any]:
    if figure := re.fullmatch(r"(ar|si):? ?(\d{1,6})", item):
        return {figure[1]: int(figure[2])}
    if (slab := re.fullmatch(r"(.+?) (\d{1,6}) ?(mm|cm)", item)) and slab[1] in MATERIALS:
        row, thickness = MATERIALS[slab[1]], int(slab[2]) * (10 if slab[3] == "cm" else 1)
        return {"ar": min(row["most"], row["base"] + max(0, math.ceil((thickness - row["first"]) / row["each"])))}
    if item in _COMMON:
        return _COMMON[item]
    if item in (*SIZES, "object", "barrier"):
        return {} if item == "object" else {"barrier": True} if item == "barrier" else {"size": item}
    raise BadInput(
        f"“{item}” is no object’s stat. Use AR 5, SI 10, a size, barrier, a kind ({listing(_COMMON, 'or', 20)}), "
        f"or a thickness such as “steel 60 mm” of {listing(MATERIALS, 'or', 20)}."
    )


def thing_of(fight: Fight, who: Id) -> Thing:
    sheet = fight[who].sheet
    assert isinstance(sheet, Thing)
    return sheet


def _strength(sheet: Thing) -> int:
    return BREACH * sheet.ar if sheet.barrier and sheet.ar else sheet.si


class Things(SheetKind[Fight]):
    sheet_type = Thing
    word = "object"

    def read(self, text: str, base: Thing | None) -> Thing:
        sheet = base or Thing()
        for item in (each for part in parts_of(text.lower()) for each in split_list(part)):
            sheet = sheet.__replace__(**_changes(item))
        return sheet

    def write(self, sheet: Thing) -> str:
        return f"Object; AR {sheet.ar}; SI {sheet.si}; {sheet.size}" + "; barrier" * sheet.barrier

    def blurb(self, sheet: Thing) -> str:
        return f"Object, AR {sheet.ar}, SI {_strength(sheet)}"

    def row(self, fight: Fight, who: Id) -> Row:
        sheet, lost = thing_of(fight, who), fight[who].status.si_lost
        figures = ("AC", str(self.armor_class(fight, Aim(None, who)).total)), ("AR", str(sheet.ar))
        return Row("", (Pool("SI", max(0, _strength(sheet) - lost), _strength(sheet)),), figures=figures)

    def report(self, fight: Fight, who: Id) -> dict[str, Any]:
        return {"si": self.row(fight, who).pools[0].value, "ar": thing_of(fight, who).ar}

    def armor_class(self, fight: Fight, aim: Aim) -> Tally:
        size = thing_of(fight, aim.target).size
        return Tally.of(Modifier("AC of an object", 5), [Modifier(f"{size} target", SIZE_MODIFIER[size], "Size")])

    def armor_rating(self, fight: Fight, who: Id, damage: Damage) -> int:
        return thing_of(fight, who).ar

    def shelter(self, fight: Fight, who: Id, occupant: Id) -> int | None:
        return 0 if fight[who].status.has("destroyed") else None

    async def suffer(self, fight: Fight, blow: Blow) -> None:
        """What gets past AR harms the object, and goes on to someone inside or behind it."""
        who, ar = blow.target, blow.effective(thing_of(fight, blow.target).ar)
        through = 0 if blow.damage.subdual else blow.past(ar)
        fight.log_gm(f"Damage to {fight[who].name}: {working(blow)}; AR {ar}.", PAGE)
        inside = [each for each in fight.encounter.present() if each.carrier == who]
        await self.adjust(fight, who, "si", -through)
        if through and inside:
            options = *(Option(str(each.id), each.name) for each in inside), Option("nobody", "Nobody")
            title = f"It goes through {fight[who].name}: who is in its way?"
            if (key := await fight.pick(None, "penetration", title, PAGE, *options)) and key != "nobody":
                await land(fight, flat_blow(blow.attacker, int(key), through, blow.damage.source))

    async def adjust(self, fight: Fight, who: Id, pool: str, change: int) -> None:
        sheet = thing_of(fight, who)
        lost = max(0, min(_strength(sheet), fight[who].status.si_lost - change))
        fight.update_status(who, lambda status: status.__replace__(si_lost=lost))
        verb, state = ("regains", "mended") if change > 0 else ("loses", "damaged")
        fight.log_amount(who, f" {verb} {abs(change)} SI.", f" is {state if change else 'undamaged'}.", PAGE)
        if lost < _strength(sheet):
            clear(fight, who, "destroyed")
            return
        if sheet.barrier and not fight[who].status.has("destroyed"):
            fight.log_public("A hole a metre across opens in ", fight[who], ".", page=PAGE, tone="warning")
        await afflict(fight, who, "destroyed")


RULES = (Things(),)
