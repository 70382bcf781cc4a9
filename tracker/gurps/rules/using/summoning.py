"""Bringing something into the fight: Allies (B36), duplicates (B50), a dividing ooze, a Gizmo (B57)."""

import re

from tracker.engine.cards import CANCEL, OK, fill_in, gm_card
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import Settings
from tracker.engine.placement import free_place_near, put
from tracker.engine.questions import Choice, Field, Option
from tracker.engine.roster import checked_name, duplicate, release
from tracker.engine.stages import Usual
from tracker.engine.views import Badge
from tracker.gurps.core.exchange.survival import FAILED_TO_SURVIVE
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.success import Outcome, margin_of, table_roll
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.features import Action
from tracker.gurps.model.sheet.character import Gear
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.rules.gear.carrying import add_to
from tracker.gurps.rules.using.usables import USE, WORKS, Usage


class Double(Effect, frozen=True, tag="double"):
    other: Id
    shown = Badge("Duplicate", tip="Of {other}. Remove it to merge them (B50)", secret=True)


def _waiting(fight: Fight) -> dict[str, list[Id]]:
    """Those in reserve, by group."""
    groups: dict[str, list[Id]] = {}
    for each in fight.encounter.listed():
        if each.presence == "reserve":
            groups.setdefault(each.group or each.name, []).append(each.id)
    return groups


@USE.hook(Action(rule="summon"))
async def _needs_someone(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    if not _waiting(fight):
        raise BadInput(f"Nobody waits for {usage.usable.name}. Add the allies to the fight, and hold them in reserve.")
    await usual(usage)


@WORKS.hook(Action(rule="summon"))
async def _summon(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    """They come if 3d is within their frequency of appearance."""
    who, usable = usage.who, usage.usable
    if often := re.search(r"\b(6|9|12|15)(?:-(?!\d)| or less)", " ".join(usable.source.details)):
        total = await table_roll(fight, who, "appearance", f"{usable.name}: {often[1]} or less", "B36")
        if total is None or total > int(often[1]):
            fight.log_gm(f"Nobody answers {fight[who].name}.", "B36", "warning")
            return
    options = [Option(name, name if len(ids) == 1 else f"{name} ×{len(ids)}") for name, ids in _waiting(fight).items()]
    key = await fight.choose(lambda: gm_card("summons", "Who comes?", "B37", (), *options)) if options[1:] else None
    allies = _waiting(fight).get(key or next(iter(_waiting(fight)), ""), [])
    for ally in allies:
        fight.update(ally, lambda fighter: fighter.__replace__(side=fight[who].side))
        if place := fight[who].place:
            put(fight, ally, free_place_near(fight.encounter, place))
    await release.run(fight, tuple(allies))


async def _copy(fight: Fight, who: Id) -> Id:
    await duplicate.run(fight, (who,))
    return len(fight.encounter.combatants) - 1


@USE.hook(Action(rule="duplicate"))
async def _no_more_than_the_level(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    doubles = sum(Double(usage.who) in each.status.effects for each in fight.encounter.listed())
    if doubles >= usage.usable.source.level or fight[usage.who].status.one(Double):
        await fight.refuse(f"{fight[usage.who].name} can make no more duplicates.", "B50")
    await usual(usage)


@WORKS.hook(Action(rule="duplicate"))
async def _duplicate(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    """It is as hurt and tired as the original, and has no gear unless the trait says so."""
    own, double = fight[usage.who], await _copy(fight, usage.who)
    sheet, status = own.sheet, fight[double].status.__replace__(injury=own.status.injury, fatigue=own.status.fatigue)
    if not usage.usable.says("duplicated gear"):
        natural = tuple(each for each in sheet.weapons if each.limb)
        sheet = sheet.__replace__(
            weapons=natural, armor=tuple(e for e in sheet.armor if e.natural), gear=(), encumbrance=0
        )
    fight.update(double, lambda fighter: fighter.__replace__(sheet=sheet, status=status.adding(Double(usage.who))))


@FAILED_TO_SURVIVE.hook("division")
async def _divide(fight: Fight, roll: Outcome, usual: Usual[Outcome, None]) -> None:
    """What would be a mortal wound makes two, each with half the HP that the parent began with."""
    who, earlier = roll.who, fight[roll.who].status.one(Spawned)
    full = max_hp(fight[who].sheet)
    half = (earlier.hp if earlier else full) // 2
    if not fight.features(who).has("division") or not half or roll.critical or await margin_of(fight, roll) < -2:
        await usual(roll)
        return
    fight.log_public(fight[who], " splits in two.", page="DFM45", tone="warning")
    for each in (who, await _copy(fight, who)):
        fight.update_status(
            each, lambda status: status.__replace__(injury=full - half, wounds=()).setting(Spawned(half))
        )


class Spawned(Effect, frozen=True, tag="spawned"):
    hp: int


@WORKS.hook(Action(rule="gizmo"))
async def _produce(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    settings: Settings = {"item": ""}

    def card() -> Choice:
        field = Field("item", "Item", settings["item"], tip="Something that fits in a pocket")
        return gm_card("gizmo", f"What does {fight[usage.who].name} produce?", "B57", [field], OK, CANCEL)

    name = await fill_in(fight, card, settings, lambda: checked_name(str(settings["item"]) or "Gizmo"))
    add_to(fight, usage.who, Gear(name))
    fight.log_gm(f"{fight[usage.who].name} now has {name}.", "B57", "plain")
