"""Taking another form or another size (B58, B83-85)."""

from tracker.engine.encounter import Id
from tracker.engine.errors import Cancelled
from tracker.engine.questions import Option
from tracker.engine.stages import Usual
from tracker.engine.triggers import on_onset, on_strike_out
from tracker.engine.views import Badge
from tracker.gurps.core.fight import BODY_CHANGED, Fight
from tracker.gurps.core.rolls.prompts import choose_option
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.features import Action
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.scores import max_fp, max_hp
from tracker.gurps.rules.using.usables import WORKS, Usage

_OWN, _LOOKS = "own form", "looks only"


class Shifted(Effect, frozen=True, tag="shifted"):
    name: str
    own: Sheet
    shown = Badge("Form: {name}", "good", "Use the trait again to change back (B83)", secret=True)


class Resized(Effect, frozen=True, tag="resized"):
    steps: int
    shown = Badge("SM {steps:+}", tip="From the usual size (B58, B85)", public=True)


def _take_sheet(fight: Fight, who: Id, sheet: Sheet) -> None:
    """Injury and fatigue carry over in proportion."""
    was, status = fight[who].sheet, fight[who].status
    status = status.__replace__(
        injury=round(status.injury * max_hp(sheet) / max(1, max_hp(was))),
        fatigue=round(status.fatigue * max_fp(sheet) / max(1, max_fp(was))),
        arms=(),
        crippled=tuple(
            each for each in status.crippled if any(at.name == each.location for at in sheet.body.locations)
        ),
    )
    fight.update(who, lambda fighter: fighter.__replace__(sheet=sheet, status=status))


@on_strike_out(Shifted)
async def _change_back(fight: Fight, who: Id, shifted: Shifted) -> None:
    fight.end_effect(who, Shifted)
    _take_sheet(fight, who, shifted.own)
    fight.log_public(fight[who], " changes shape.", page="B83")


@on_onset(("unconscious", "dead"), Shifted)
async def _reverts(fight: Fight, who: Id) -> None:
    if shifted := fight[who].status.one(Shifted):
        await _change_back(fight, who, shifted)


@WORKS.hook(Action(rule="form"))
async def _change_form(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    """The form is the sheet of anyone in the encounter. Those in reserve come first."""
    who, shifted = usage.who, fight[usage.who].status.one(Shifted)
    models = sorted(
        (each for each in fight.encounter.listed() if each.id != who), key=lambda e: e.presence != "reserve"
    )
    sheets = {each.name: each.sheet for each in models}
    waiting = sum(each.presence == "reserve" for each in models)
    others = [Option(name, f"The sheet of {name}") for name in sheets]
    looks = Option(_LOOKS, "The same figures", "For other figures, add that form to the fight and hold it in reserve")
    options = [*[Option(_OWN, "Own form")] * bool(shifted), *others[:waiting], looks, *others[waiting:]]
    title = f"{fight[who].name} takes which form?"
    if (key := await choose_option(fight, None, "form", title, "B83", *options, automatic=False)) is None:
        raise Cancelled
    if shifted and key == _OWN:
        await _change_back(fight, who, shifted)
        return
    own = shifted.own if shifted else fight[who].sheet
    form = sheets.get(key, own)
    changing = [trait for trait in own.traits if trait.name in usage.usable.name and trait not in form.traits]
    _take_sheet(fight, who, form.__replace__(traits=(*form.traits, *changing)))
    fight.set_effect(who, Shifted(key if key in sheets else "changed", own))
    fight.log_public(fight[who], " changes shape.", page="B83")
    await BODY_CHANGED(fight, who)


def _resize(fight: Fight, who: Id, by: int) -> None:
    sheet = fight[who].sheet
    fight.update(who, lambda fighter: fighter.__replace__(sheet=sheet.__replace__(sm=sheet.sm + by)))


@on_strike_out(Resized)
async def _usual_size(fight: Fight, who: Id, resized: Resized) -> None:
    _resize(fight, who, -resized.steps)


@WORKS.hook((Action(rule="grow"), Action(rule="shrink")))
async def _change_size(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    """One SM a second, up to the level. A use past that is back to the usual size."""
    who, resized = usage.who, fight[usage.who].status.one(Resized)
    before = resized.steps if resized else 0
    after = before + (1 if usage.usable.action.rule == "grow" else -1)
    after *= abs(after) <= usage.usable.source.level
    _resize(fight, who, after - before)
    fight.end_effect(who, Resized)
    if after:
        fight.add_effect(who, Resized(after))
    fight.log_public(fight[who], " grows." if after > before else " shrinks.", page=usage.usable.page)
