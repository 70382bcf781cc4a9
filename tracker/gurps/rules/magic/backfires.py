"""What a casting roll costs, and the table of critical failures (B235-236)."""

from collections.abc import Iterator

from tracker.engine.dice import Dice
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.log_events import OUTCOME
from tracker.engine.questions import Option, Refusal
from tracker.engine.roster import enlist
from tracker.engine.triggers import on_lapse
from tracker.engine.views import Badge
from tracker.gurps.catalogue.bestowing import bestow
from tracker.gurps.core.conditions import afflict, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.wounds import injure
from tracker.gurps.core.rolls.prompts import choose_option, roll_against
from tracker.gurps.core.rolls.success import table_roll
from tracker.gurps.model.catalogue import Source, table
from tracker.gurps.model.durations import DAY
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.picked_effects import reversed_row
from tracker.gurps.rules.magic.energy import cost_of, pay
from tracker.gurps.rules.magic.kept_spells import ending, take_effect
from tracker.gurps.rules.magic.mana import mana_for
from tracker.gurps.rules.magic.missiles import go_off
from tracker.gurps.rules.magic.spell_figures import ATTACKS, PAGE, Figures, damage_for, to_pay
from tracker.gurps.rules.magic.stages import CASTING_REFUSALS, Cast
from tracker.gurps.statblock.reading import read_statblock

TABLE = "B236"
_DEMONS = "Demons"


class Forgotten(Effect, frozen=True, tag="forgotten spell"):
    spell: str

    def badge(self, encounter: AnyEncounter) -> Badge:
        return Badge(f"Forgot {self.spell}", "warning", f"An IQ roll each week brings it back ({TABLE})")


def is_hostile(figures: Figures) -> bool:
    row = figures.rules
    if row.subject:
        return row.subject == "foe"
    is_harmful = bool(row.features) and row.tone == "bad"
    return figures.kind in ATTACKS or is_harmful or (figures.resisted != "none" and row.tone != "good")


async def pay_for_the_roll(fight: Fight, cast: Cast) -> None:
    """And play out a failure. That of an information spell is the GM's secret, and costs in full."""
    who, _, figures, roll = cast
    assert roll is not None
    is_secret = figures.kind == "information"
    if not roll.succeeded and mana_for(fight, who) == "very high":
        roll = roll.__replace__(critical=True)
    await pay(
        fight, who, to_pay(figures) if is_secret else cost_of(roll, to_pay(figures)), figures.source, figures.spell
    )
    if roll.succeeded:
        return
    if is_secret:
        fight.log_public(fight[who], f" casts {figures.spell}.", page=PAGE, tone="good", event=OUTCOME)
        fight.log_gm("It misleads: tell a lie." if roll.critical else "It finds nothing.", "B241", "warning")
    elif roll.critical and mana_for(fight, who) != "low":
        await _backfire(fight, cast)
    else:
        fight.log_public(fight[who], f"'s {figures.spell} fails.", page=PAGE, tone="warning", event=OUTCOME)


async def _backfire(fight: Fight, cast: Cast) -> None:
    who, spell = cast.who, cast.figures.spell
    total = await table_roll(fight, who, "backfire", f"{fight[who].name}'s {spell} backfires", TABLE)
    if total == 14:
        fight.log_public(fight[who], f" casts {spell}.", page=PAGE, tone="good", event=OUTCOME)
        fight.log_gm(f"Backfire, 14: {spell} only seems to work.", TABLE, "warning")
        return
    fight.log_public(fight[who], f"'s {spell} backfires.", page=PAGE, tone="warning", event=OUTCOME)
    if total is None:
        return
    fight.log_gm(f"Backfire, {total}: {_in_words(total)}.", TABLE, "warning")
    match total:
        case 3:
            await injure(fight, who, await table_roll(fight, who, "damage", "1d injury", TABLE, Dice(1)) or 0, spell)
        case 4 | 5 | 6 | 7:
            await _strike(fight, cast, await _pick(fight, cast, _wrong_subjects(fight, cast, total)))
        case 8:
            await injure(fight, who, 1, spell)
        case 9:
            await afflict(fight, who, "mentally stunned", page=TABLE)
        case 13:
            await _reverse(fight, cast, cast.target)
        case 15 | 16:
            await _reverse(fight, cast, await _pick(fight, cast, _wrong_subjects(fight, cast, 7)))
        case 17:
            fight.add_effect(who, Forgotten(spell, until=fight.for_seconds(7 * DAY)))
        case 18:
            await _call_up_a_demon(fight, who)


def _in_words(total: int) -> str:
    tops = {
        3: "the caster takes 1d injury",
        7: "it reaches the wrong subject",
        8: "the caster takes 1 injury",
        9: "the caster is stunned",
        11: "nothing but noise, light and stench",
        12: "it is too feeble to be of use",
        13: "it does the opposite",
        16: "it does the opposite, to the wrong subject",
        17: "the caster forgets the spell",
        18: "something evil answers",
    }
    return next(words for top, words in tops.items() if total <= top)


def _wrong_subjects(fight: Fight, cast: Cast, total: int) -> list[Id]:
    """Harm goes to the caster on 4 and to a friend on 5 or 6, help to a foe; on 7, either goes to anyone else."""
    who, side = cast.who, fight[cast.who].side
    others = [each for each in fight.encounter.present() if each.id != cast.target and not is_out(fight, each.id)]
    if total == 7:
        return [each.id for each in others]
    if not is_hostile(cast.figures):
        return [each.id for each in others if each.side != side]
    return [each.id for each in others if each.side == side and each.id != who and total > 4] or [who]


async def _pick(fight: Fight, cast: Cast, among: list[Id]) -> Id | None:
    """At random."""
    if len(among) < 2:
        return next(iter(among), None)
    title = "Who is struck? " + ", ".join(f"{at} {fight[each].name}" for at, each in enumerate(among[:20], 1))
    rolled = await table_roll(fight, cast.who, "subject", title, TABLE, Dice(1, sides=len(among[:20])))
    return among[rolled - 1] if rolled else None


async def _strike(fight: Fight, cast: Cast, subject: Id | None) -> None:
    """It lasts its time, but is no spell of the caster's to keep up."""
    if subject is None:
        fight.log_gm("There is nobody else for it to reach.", TABLE, "plain")
        return
    figures = cast.figures
    fight.log_public(f"The {figures.spell} strikes ", fight[subject], ".", page=TABLE, tone="warning")
    if figures.kind in ATTACKS and figures.damage:
        await go_off(fight, cast.who, subject, figures.spell, damage_for(figures, figures.cost))
    await take_effect(fight, cast._replace(target=subject), subject)


async def _reverse(fight: Fight, cast: Cast, subject: Id | None) -> None:
    figures = cast.figures
    row = reversed_row(figures.rules)
    if subject is not None and figures.row and row.features and figures.kind not in ATTACKS:
        until = ending(fight, cast._replace(target=subject))
        await bestow(fight, subject, Source(row, max(1, figures.levels)), cast.who, until)
    else:
        fight.log_gm(f"What the opposite of {figures.spell} does here is the GM's to say.", TABLE, "warning")


async def _call_up_a_demon(fight: Fight, who: Id) -> None:
    options = Option("demon", "A demon attacks"), Option("spare", "Nothing: the caster meant well")
    if await choose_option(fight, None, "demon", f"Something answers {fight[who].name}", TABLE, *options) == "demon":
        sheet = read_statblock(table("summoned", dict[str, str])["Demon"]).sheet
        await enlist(fight, "Demon", sheet, side=_DEMONS, place=fight[who].place)


@CASTING_REFUSALS.hook(Forgotten)
def _forgotten(fight: Fight, cast: Cast) -> Iterator[Refusal]:
    if not cast.figures.item and any(
        each.spell == cast.figures.spell for each in fight[cast.who].status.all(Forgotten)
    ):
        yield Refusal(f"{fight[cast.who].name} has forgotten {cast.figures.spell}.", TABLE)


@on_lapse(Forgotten)
async def _try_to_remember(fight: Fight, who: Id, lost: Forgotten) -> None:
    roll = await roll_against(fight, who, "memory", ["IQ"], f"tries to remember {lost.spell}", TABLE)
    if roll and not roll.succeeded:
        fight.add_effect(who, lost.__replace__(until=fight.for_seconds(7 * DAY)))
