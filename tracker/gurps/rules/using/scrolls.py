"""Scrolls, wands and the like, which cast from the rows of the spells (M17, M57)."""

import re

from tracker.engine.encounter import Id
from tracker.engine.errors import needed
from tracker.engine.stages import Usual
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.catalogue import spell_row
from tracker.gurps.model.features import Action
from tracker.gurps.model.item_names import inscribed
from tracker.gurps.model.sheet.character import Spell
from tracker.gurps.rules.gear.carrying import gear_named, use_one
from tracker.gurps.rules.magic.casting import Casting, cast, cast_from_item
from tracker.gurps.rules.magic.usual_figures import worked_out
from tracker.gurps.rules.using.usables import SUBJECTS, USE, Usage

SCROLL = Action(rule="scroll")
_USUAL_POWER = 15


@SUBJECTS.hook(SCROLL)
async def _on_the_casting_card(fight: Fight, usage: Usage, usual: Usual[Usage, tuple[Id, ...]]) -> tuple[Id, ...]:
    return ()


@USE.hook(SCROLL)
async def _cast(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    """A scroll takes twice the spell's time, and is gone. The user pays, unless the item is charged or has charges."""
    who, name = usage.who, usage.usable.name
    if (begun := fight[who].status.one(Casting)) and begun.figures.item == name:
        await cast.run(fight, who)
        return
    gear, written = gear_named(fight[who], name), needed(inscribed(name), f"{name} casts no spell.")
    row = needed(spell_row(written.spell), f"No spell is called “{written.spell}”.")
    words = f"{name} {gear.notes if gear else ''}".lower()
    power, energy = re.search(r"(?:power|skill) (\d\d?)\b", words), re.search(r"(\d{1,3}) (?:fp|energy)", words)
    spell = Spell(row.name, int(power[1]) if power else _USUAL_POWER)
    figures = {"cost": int(energy[1])} if energy else {}
    if written.is_scroll and row.kind != "missile":
        figures["time"] = 2 * worked_out(fight[who].sheet, fight.features(who), spell, {"item": name}).time
    is_free = bool(gear and gear.max_uses) or bool(re.search(r"\b(charged|self-powered)\b", words))
    await cast_from_item(fight, who, spell, name, next(iter(usage.subjects), None), is_free, **figures)
    if (gear := gear_named(fight[who], name)) and (written.is_scroll or gear.max_uses):
        use_one(fight, who, name)
