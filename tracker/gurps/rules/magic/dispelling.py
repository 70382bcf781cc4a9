"""Dispel Magic, Counterspell and Ward (M121-122, M126)."""

from collections.abc import Iterator
from functools import partial

from tracker.board.hexes import Hex
from tracker.board.lines import line
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.questions import Option, Refusal
from tracker.gurps.core.capabilities import can_focus
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.prompts import choose_option
from tracker.gurps.core.rolls.success import margin_of, success_roll
from tracker.gurps.model.features import StopsSpells
from tracker.gurps.model.picked_effects import row_of
from tracker.gurps.model.sheet.character import Spell
from tracker.gurps.model.spell_rows import SpellRow
from tracker.gurps.rules.areas.lasting import Area, areas_with, change_area
from tracker.gurps.rules.magic.blocking import block_refusals, count_as_a_block, spend_on_a_block
from tracker.gurps.rules.magic.kept_spells import free, stop, subjects_of
from tracker.gurps.rules.magic.remembered import figures_for
from tracker.gurps.rules.magic.rolls import casting_target
from tracker.gurps.rules.magic.running import Running, all_running
from tracker.gurps.rules.magic.spell_figures import to_pay
from tracker.gurps.rules.magic.stages import CASTING_REFUSALS, SPELL_LANDED, Cast

AGAINST = "against"
"""The card's field that names the spell to be countered."""


def counters(row: SpellRow | None) -> bool:
    """Whether it is cast at one running spell."""
    return row is not None and (row.dispels == "one" or "spell" in row.stops)


def counterable(fight: Fight, who: Id) -> dict[str, tuple[Id, Running]]:
    """By what the card calls them; foes' first."""
    running = sorted(all_running(fight), key=lambda pair: fight[pair[0]].side == fight[who].side)
    return {f"{each.title}{each.where(fight.encounter)} by {fight[by].name}": (by, each) for by, each in running}


def _knows(fight: Fight, who: Id, name: str) -> bool:
    return any((row_of(spell) or spell).name.lower() == name.lower() for spell in fight[who].sheet.spells)


@CASTING_REFUSALS.hook()
def _must_know_it(fight: Fight, cast: Cast) -> Iterator[Refusal]:
    if counters(row := cast.figures.rules):
        found = counterable(fight, cast.who).get(str(cast.figures.settings.get(AGAINST)))
        if found is None:
            yield Refusal("There is no running spell to counter.", row.page)
        elif not _knows(fight, cast.who, found[1].figures.rules.name):
            yield Refusal(f"{fight[cast.who].name} does not know {found[1].title}.", row.page)


async def overcomes(fight: Fight, cast: Cast, caster: Id, running: Running) -> bool:
    """A running spell resists with the skill that it was cast at, and wins a tie."""
    figures, name = running.figures, f"{fight[caster].name}'s {running.title}"
    skill = Tally.of(Modifier(figures.spell, figures.level), [Modifier("Low mana", figures.mana, "B235")])
    who = caster if fight[caster].presence != "absent" else cast.who
    roll = await success_roll(fight, who, "resistance", lambda: skill, f"{name} resists", cast.figures.rules.page)
    if roll and cast.roll and await margin_of(fight, roll) < await margin_of(fight, cast.roll):
        return True
    fight.log_gm(f"{name} withstands {cast.figures.spell}.", cast.figures.rules.page, "plain")
    return False


@SPELL_LANDED.hook(Running)
async def _dispel(fight: Fight, cast: Cast) -> None:
    """One who is freed of an area's spell leaves it running for the rest."""
    row, why = cast.figures.rules, f"is ended by {cast.figures.spell}"
    found = counterable(fight, cast.who).get(str(cast.figures.settings.get(AGAINST))) if counters(row) else None
    if found and await overcomes(fight, cast, *found):
        await stop(fight, *found, why)
    for caster, running in all_running(fight) if row.dispels == "all" else ():
        subjects = subjects_of(fight, caster, running)
        if cast.target in subjects and await overcomes(fight, cast, caster, running):
            is_shared = len(subjects) > 1
            await (free(fight, cast.target, running.figures) if is_shared else stop(fight, caster, running, why))


def _wards(fight: Fight, cast: Cast) -> Iterator[tuple[Id, Spell]]:
    """The subject's own first, and then its friends'."""
    side = fight[cast.target].side
    for each in sorted(fight.encounter.present(), key=lambda each: each.id != cast.target):
        for spell in each.sheet.spells if each.side == side != fight[cast.who].side else ():
            is_ward = (row := row_of(spell)) and "spell" in row.stops
            if is_ward and _knows(fight, each.id, cast.figures.rules.name) and can_focus(fight, each.id):
                yield each.id, spell


def _is_between(fight: Fight, cast: Cast, area: Area, at: Hex | None) -> bool:
    here, there = fight[cast.who].place, fight[cast.target].place
    if at is None and there:
        at = there.hex
    if not (here and at is not None and area.hexes):
        return (cast.who in area.inside) != (cast.target in area.inside)
    within = set(area.hexes)
    is_crossed = here.hex in within or any(map(within.issuperset, line(here.hex, at))) or at in within
    return is_crossed and not {here.hex, at} <= within


async def is_shielded(fight: Fight, cast: Cast, at: Hex | None = None) -> bool:
    """By an area between the caster and the subject, or the hex that it is cast at. One that resists wins a tie."""
    for shield, area in areas_with(fight, StopsSpells):
        if not _is_between(fight, cast, area, at):
            continue
        page, skill = area.row.page, partial(Tally.of, Modifier(area.name, area.skill), [])
        maker = cast.who if area.caster is None or fight[area.caster].presence == "absent" else area.caster
        title = f"{area.name} resists {cast.figures.spell}"
        roll = None if shield.always else await success_roll(fight, maker, "resistance", skill, title, page)
        if shield.always or (roll and cast.roll and await margin_of(fight, roll) >= await margin_of(fight, cast.roll)):
            fight.log_public(fight[cast.who], f"'s {cast.figures.spell} is stopped short.", page=page, tone="good")
            fight.log_gm(f"The {area.name} stops it.", page, "plain")
            return True
        change_area(fight, area, area.__replace__(skill=area.skill - 1))
        fight.log_gm(f"{cast.figures.spell} gets by, and the {area.name} weakens to {area.skill - 1}.", page, "plain")
    return False


async def is_warded(fight: Fight, cast: Cast) -> bool:
    """Offer a Ward against a foe's spell as it lands. It costs energy, so it is never cast unasked."""
    for who, spell in list(_wards(fight, cast)):
        ward = Cast(who, cast.target, figures_for(fight, who, spell))
        if any(block_refusals(fight, who)):
            continue
        title, page = f"{fight[who].name} may ward {fight[cast.target].name} against {cast.figures.spell}", "M122"
        use = Option("ward", spell.name, f"pay {to_pay(ward.figures)}", casting_target(fight, ward))
        if await choose_option(fight, who, "ward", title, page, use, Option("none", "No"), default="none") != "ward":
            continue
        roll = await success_roll(fight, who, "spell", partial(casting_target, fight, ward), spell.name, page)
        if roll and cast.roll:
            count_as_a_block(fight, who)
            await spend_on_a_block(fight, ward._replace(roll=roll))
            if roll.succeeded and await margin_of(fight, roll) >= await margin_of(fight, cast.roll):
                fight.log_public(fight[who], f" wards off the {cast.figures.spell}.", page=page, tone="good")
                return True
    return False
