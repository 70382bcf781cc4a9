"""An area spell works: it fills its hexes until it ends, or all who are in them resist it on one card (B239, B242)."""

from functools import partial

from tracker.engine.encounter import Id
from tracker.engine.log_events import OUTCOME, About
from tracker.engine.questions import Roll
from tracker.engine.stages import Usual
from tracker.gurps.catalogue.bestowing import BESTOWED, Bestowal
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.contests import rule_of_16
from tracker.gurps.core.rolls.success import Outcome, margin_of, settle, success_card
from tracker.gurps.model.features import Around, Clears, Fills
from tracker.gurps.model.sheet.damage import parse_damage
from tracker.gurps.model.threats import widened
from tracker.gurps.rules.areas.bursts import body_of
from tracker.gurps.rules.areas.lasting import (
    AREA_ENDED,
    Area,
    areas,
    change_area,
    clear_away,
    close_area,
    cut_from,
    log_end,
    open_area,
)
from tracker.gurps.rules.magic.area_placing import AREA_SPELL, HARM, placed
from tracker.gurps.rules.magic.dispelling import is_shielded, is_warded, overcomes
from tracker.gurps.rules.magic.kept_spells import SPELL_KEPT_UP, ending, keep_running, stop, take_effect
from tracker.gurps.rules.magic.rolls import resistance_of
from tracker.gurps.rules.magic.running import Running, all_running
from tracker.gurps.rules.magic.spell_figures import Figures
from tracker.gurps.rules.magic.stages import SPELL_ENDED, SPELL_WORKS, Cast

_NUMBER = "area number"
"""Among a running spell's settings: the `number` of the area that it keeps on the scene."""


def _area_of(fight: Fight, figures: Figures) -> Area | None:
    return next((area for area in areas(fight) if area.number == figures.settings.get(_NUMBER)), None)


@SPELL_WORKS.hook(AREA_SPELL)
async def _works(fight: Fight, cast: Cast, usual: Usual[Cast, None]) -> None:
    figures, (area, inside) = cast.figures, placed(fight, cast)
    fills = area.feature(Fills)
    shows = fight[cast.who].player or (fills is not None and bool(fills.looks))
    where = (" at ", area.centre) if area.centre is not None and shows else ()
    fight.log_public(fight[cast.who], f" casts {figures.spell}", *where, ".", page="B239", tone="good", event=OUTCOME)
    if not figures.rules.dispels and await is_shielded(fight, cast, area.centre):
        return
    if clears := area.feature(Clears):
        await clear_away(fight, clears.of, area.hexes, area.inside)
    if figures.rules.dispels == "all":
        await _dispel_areas(fight, cast, area)
    if area.feature(Fills) and not figures.effect:
        _fill(fight, cast, area, inside)
        return
    subjects = await _who_fails_to_resist(fight, cast, inside)
    if subjects:
        keep_running(fight, cast)
    for who in subjects:
        await take_effect(fight, cast, who)


def _fill(fight: Fight, cast: Cast, area: Area, inside: list[Id]) -> None:
    taken = [int(running.figures.settings.get(_NUMBER, 0)) for _, running in all_running(fight)]
    figures, number = cast.figures, 1 + max([0, *taken, *(each.number for each in areas(fight))])
    harm = figures.settings.get(HARM)
    damage, spared = parse_damage(str(harm)) if harm else None, tuple(inside) * area.fills.spares_those_inside
    area = area.__replace__(number=number, damage=damage, spared=spared, skill=figures.level + figures.mana)
    open_area(fight, area.__replace__(until=ending(fight, cast)))
    keep_running(fight, cast._replace(figures=figures.__replace__(settings=figures.settings | {_NUMBER: number})))
    fight.log_gm(f"{area.name}: {area.summary}", area.row.page, "plain")


async def _who_fails_to_resist(fight: Fight, cast: Cast, inside: list[Id]) -> list[Id]:
    """The immune make no roll: they are passed on, to be logged as immune."""
    figures, roll = cast.figures, cast.roll
    unwarded = [who for who in inside if not await is_warded(fight, cast._replace(target=who))]
    if roll is None or figures.resisted == "none":
        return unwarded
    threats = widened(figures.rules.threats)
    rolling = [who for who in unwarded if not fight.features(who).immunity(threats)]
    made_by = await margin_of(fight, roll) if rolling else 0

    def card(who: Id) -> Roll | None:
        title = f"{fight[who].name} resists, by {_margin_against(fight, cast, roll, made_by, who)} or more"
        return success_card(fight, who, "resistance", resistance_of(fight, cast, who), title, "B242")

    answers = await fight.roll_together(f"Who resists the {figures.spell}?", [partial(card, who) for who in rolling])
    for who, answer in zip(rolling, answers, strict=True):
        own, needed = answer and await settle(fight, *answer), _margin_against(fight, cast, roll, made_by, who)
        if own and (needed < 0 or (own.succeeded and await margin_of(fight, own) >= needed)):
            words = fight[who], " resists ", fight[cast.who], f"'s {figures.spell}."
            fight.log_public(*words, page="B348", event=About(brief="resists"))
            unwarded.remove(who)
    return unwarded


def _margin_against(fight: Fight, cast: Cast, roll: Outcome, margin: int, who: Id) -> int:
    """The caster's, under the Rule of 16 as it is for this subject (B349)."""
    return margin - (roll.target.total - rule_of_16(roll.target, resistance_of(fight, cast, who)).total)


async def _dispel_areas(fight: Fight, cast: Cast, over: Area) -> None:
    """Only the part that is covered goes."""
    for caster, running in all_running(fight):
        area = _area_of(fight, running.figures)
        is_covered = area and not ({*area.hexes}.isdisjoint(over.hexes) and {*area.inside}.isdisjoint(over.inside))
        if is_covered and await overcomes(fight, cast, caster, running) and (area := _area_of(fight, running.figures)):
            fight.log_gm(
                f"{cast.figures.spell} ends the {area.name} where it reaches.", cast.figures.rules.page, "plain"
            )
            await cut_from(fight, area, over.hexes, over.inside)


@SPELL_KEPT_UP.hook(Area)
async def _kept_up(fight: Fight, running: Running) -> None:
    if area := _area_of(fight, running.figures):
        change_area(fight, area, area.__replace__(until=running.until))


@SPELL_ENDED.hook(Area)
async def _ends_with_its_spell(fight: Fight, cast: Cast) -> None:
    if area := _area_of(fight, cast.figures):
        log_end(fight, area)
        await close_area(fight, area)


@AREA_ENDED.hook(Running)
async def _ends_with_its_area(fight: Fight, area: Area) -> None:
    for caster, running in all_running(fight):
        if running.figures.settings.get(_NUMBER) == area.number:
            await stop(fight, caster, running)


@SPELL_WORKS.hook("regular spell")
async def _a_flash(fight: Fight, cast: Cast, usual: Usual[Cast, None]) -> None:
    """Those who see it resist it, and not its subject."""
    is_flash = any(type(each) is Around for each in cast.figures.rules.features)
    await usual(cast._replace(figures=cast.figures.__replace__(resisted="none")) if is_flash else cast)


@BESTOWED.hook(Clears)
async def _clears_around_a_subject(fight: Fight, given: Bestowal) -> None:
    if type(given.feature) is Clears:
        await clear_away(fight, given.feature.of, body_of(fight, given.subject), [given.subject])
