"""Casting a spell: the seconds of concentration, the roll, and what comes of it."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from tracker.board.hexes import Hex
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import Settings
from tracker.engine.hooks import Phase
from tracker.engine.log_events import OUTCOME
from tracker.engine.parameters import COMBATANT, Verbatim, Who, one_of, only
from tracker.engine.questions import Refusal
from tracker.engine.views import SPELLS, Offer
from tracker.gurps.core.capabilities import why_not_act
from tracker.gurps.core.clock import jump_clock
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.fight import CASTER, Fight
from tracker.gurps.core.rolls.contests import resisted
from tracker.gurps.core.rolls.success import success_roll
from tracker.gurps.core.turn.maneuvers import Declared
from tracker.gurps.core.turn.sequence import TURN_ENDED
from tracker.gurps.model.durations import DAY, duration_text
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.character import Spell
from tracker.gurps.rules.magic.backfires import pay_for_the_roll
from tracker.gurps.rules.magic.blocking import block_refusals, count_as_a_block
from tracker.gurps.rules.magic.card import Draft, ask_for_casting
from tracker.gurps.rules.magic.charges import charge
from tracker.gurps.rules.magic.dispelling import is_shielded, is_warded
from tracker.gurps.rules.magic.kept_spells import keep_running, take_effect
from tracker.gurps.rules.magic.missiles import MOST_SECONDS, Missile, enlarge
from tracker.gurps.rules.magic.picking import spell_options
from tracker.gurps.rules.magic.rolls import Tried, casting_target, resistance_of, tries_today
from tracker.gurps.rules.magic.spell_figures import ATTACKS, PAGE, THE_ITEM, Figures
from tracker.gurps.rules.magic.stages import CASTING_REFUSALS, SPELL_WORKS, Cast
from tracker.gurps.rules.magic.usual_figures import spell_named, weapon_of
from tracker.gurps.rules.maneuvers.bar import MANEUVER_OFFER, TURN_OFFERS
from tracker.gurps.rules.maneuvers.concentrate import CONCENTRATION_LOST, Concentration, Lost, concentrate_on


class Casting(Effect, frozen=True, tag="casting"):
    """A spell that takes more seconds than have been spent on it."""

    figures: Figures
    target: Id


@command(
    "Cast a spell",
    "{who} casts [{spell}] [on|at {target}] [, {options}]",
    "{who} casts {spell} at {hex} [, {options}]",
    turn_action=True,
    menu="Turn",
    offered=lambda fight: any(fighter.sheet.spells for fighter in fight.encounter.present()),
)
async def cast(
    fight: Fight,
    who: Annotated[Id, only(COMBATANT, lambda fight, who: bool(fight[who].sheet.spells))],
    spell: Annotated[str, one_of(spell_options)] = "",
    target: Who | None = None,
    options: Verbatim = "",
    hex: Hex | None = None,
    preset: Settings | None = None,
) -> None:
    """Begin a spell, or go on with the one begun. Options are the card's settings: "energy 3, resisted HT"."""
    begun = fight[who].status.one(Casting)
    if begun and fight[who].status.one(Concentration) and spell in ("", begun.figures.spell) and fight.encounter.round:
        await _spend_a_second(fight, Cast(who, begun.target, begun.figures))
    elif not fight[who].sheet.spells:
        raise BadInput(f"{fight[who].name} knows no spells. Add one on the sheet, under Edit.")
    else:
        draft = Draft(fight, who, spell_named(fight[who].sheet, spell), target, {})
        for key, value in (preset or {}).items():
            draft.adjust(key, value)
        if hex is not None:
            draft.adjust("hex", str(hex))
            if draft.cast().figures.kind != "area":
                raise BadInput(f"{draft.spell.name} is not an area spell, and is cast on someone.")
        await begin(fight, await ask_for_casting(draft, options))


async def cast_from_item(
    fight: Fight, who: Id, spell: Spell, item: str, target: Id | None = None, free: bool = False, **figures: int
) -> None:
    """A scroll or an enchanted item casts a spell, whose level is the item's Power; skill lowers no cost or time.

    `free` is for one that supplies the energy. `figures`, such as `cost` and `time`, win over the spell's own.
    Calling off the card raises `Cancelled`. In a fight, a long casting goes on over the next turns.
    """
    fixed: Settings = {"item": item, **figures, **({"source": THE_ITEM} if free else {})}
    await begin(fight, await ask_for_casting(Draft(fight, who, spell, target, fixed)))


async def begin(fight: Fight, cast: Cast) -> None:
    """Outside a fight a spell takes its time on the clock. In one, a Blocking spell takes no maneuver."""
    who, figures = cast.who, cast.figures
    for refusal in [*_own_refusals(fight, cast), *CASTING_REFUSALS(fight, cast)]:
        await fight.refuse(refusal.reason, refusal.page)
    if not fight.encounter.round:
        fight.log_gm(f"{fight[who].name} takes {duration_text(figures.time)} over {figures.spell}.", "B236")
        was_out = is_out(fight, who)
        await jump_clock(fight, figures.time)
        if was_out or not is_out(fight, who):
            await _finish(fight, cast)
    elif figures.kind == "blocking":
        count_as_a_block(fight, who)
        await _finish(fight, cast)
    else:
        await _spend_a_second(fight, cast)


def _own_refusals(fight: Fight, cast: Cast) -> Iterator[Refusal]:
    who, figures = cast.who, cast.figures
    if figures.rules.once_a_day and tries_today(fight, cast):
        yield Refusal(f"{figures.spell} can be tried on {fight[cast.target].name} once a day.", figures.rules.page)
    if (figures.kind == "blocking" or not fight.encounter.round) and (idle := why_not_act(fight, who)):
        yield idle
    elif figures.kind == "blocking" and fight.encounter.round:
        yield from block_refusals(fight, who)


async def _spend_a_second(fight: Fight, cast: Cast) -> None:
    if await concentrate_on(fight, cast.who, cast.figures.spell, cast.figures.time):
        fight.end_effect(cast.who, Casting)
        await _finish(fight, cast)
    elif fight[cast.who].status.one(Concentration):
        fight.set_effect(cast.who, Casting(cast.figures, cast.target))


async def _finish(fight: Fight, cast: Cast) -> None:
    who, target, figures, _ = cast
    spell, row = figures.spell, figures.rules
    if fight[target].presence == "absent" and figures.kind != "area":
        fight.log_gm(f"{fight[who].name}'s {spell} has lost its subject.", PAGE, "warning")
        return
    on = f" on {fight[target].name}" * (target != who and figures.kind == "regular")
    title = f"{fight[who].name} casts {spell}" if fight.encounter.round else f"{spell}{on}, cast by {fight[who].name}"
    is_secret = figures.kind == "information"
    roll = await success_roll(fight, who, "spell", lambda: casting_target(fight, cast), title, PAGE, is_secret)
    if roll is None:
        return
    if row.repeat_penalty or row.once_a_day:
        fight.add_effect(who, Tried(spell, target, until=fight.for_seconds(DAY)))
    await pay_for_the_roll(fight, cast._replace(roll=roll))
    if not roll.succeeded:
        return
    if figures.kind == "missile":
        fight.set_effect(who, Missile(figures, max(1, figures.cost)))
        fight.log_public(
            fight[who],
            f" holds {'an' if spell[:1] in 'AEIOU' else 'a'} {spell}.",
            page="B240",
            tone="good",
            event=OUTCOME,
        )
    elif figures.kind in ("jet", "melee"):
        fight.log_public(fight[who], f" casts {spell}.", page=PAGE, tone="good", event=OUTCOME)
        charge(fight, cast)
    else:
        await SPELL_WORKS(fight, cast._replace(roll=roll), _reach_its_subject)
    if figures.is_unknown:
        fight.log_gm(f"{spell} is not known to the program: what it does is left to the GM.", PAGE, "warning")
    if not row.page and figures.kind not in ATTACKS and weapon_of(fight[who].sheet, spell):
        charge(fight, cast)


async def _reach_its_subject(fight: Fight, cast: Cast) -> None:
    who, target, figures, roll = cast
    if await is_shielded(fight, cast) or await is_warded(fight, cast):
        return
    resistance = partial(resistance_of, fight, cast, target)
    if roll and figures.resisted != "none" and await resisted(fight, roll, target, resistance):
        fight.log_public(fight[target], " resists ", fight[who], f"'s {figures.spell}.", page="B348", event=OUTCOME)
        return
    on = () if target == who else (" on ", fight[target])
    fight.log_public(fight[who], f" casts {figures.spell}", *on, ".", page=PAGE, tone="good", event=OUTCOME)
    keep_running(fight, cast)
    await take_effect(fight, cast, target)


@TURN_ENDED.hook(Casting, phase=Phase.FIRST)
async def _continue_casting(fight: Fight, who: Id) -> None:
    """A caster whose turn ends with nothing else done has spent it on the spell."""
    begun, turn = fight[who].status.one(Casting), fight.turn(who)
    is_idle = not turn.acted and turn.maneuver in ("", "concentrate") and "concentrated" not in turn.marks
    if begun and is_idle and fight[who].status.one(Concentration):
        await _spend_a_second(fight, Cast(who, begun.target, begun.figures))


@CONCENTRATION_LOST.hook(Casting)
async def _broken_off(fight: Fight, lost: Lost) -> None:
    casting = fight[lost.who].status.one(Casting)
    if casting and casting.figures.spell == lost.task:
        fight.end_effect(lost.who, Casting)
        fight.log_gm(f"{fight[lost.who].name}'s {lost.task} is lost before it is cast.", PAGE, "warning")


@TURN_OFFERS.hook((CASTER, Casting, Missile))
def _buttons(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    status, concentrate = fight[who].status, next((each for each in bar if each.id == "concentrate"), Offer(""))
    begun, held, missile = status.one(Casting), status.one(Concentration), status.one(Missile)
    if begun and held:
        label, tip = f"Continue, {held.seconds + 1} of {held.needed}", f"Go on casting {begun.figures.spell}"
        return bar if fight.turn(who).acted else [Offer(label, cast(who), tip, shortcut="C", id="continue"), *bar]
    offers = (
        [Offer("Cast", cast(who), "Cast a spell (B235)", shortcut="C", id=SPELLS)] if fight[who].sheet.spells else []
    )
    if missile and missile.seconds < MOST_SECONDS:
        offers.append(
            Offer("Enlarge", enlarge(who), f"Put {missile.figures.cost} more energy into the {missile.title}")
        )
    return [*(each.__replace__(refusal=concentrate.refusal) for each in offers), *bar]


@MANEUVER_OFFER.hook(Casting, phase=Phase.LATE)
def _concentrate_button(fight: Fight, declared: Declared, offer: Offer) -> Offer:
    begun = fight[declared.who].status.one(Casting) if declared.maneuver.name == "concentrate" else None
    return offer.__replace__(command=cast(declared.who), tip=f"Go on casting {begun.figures.spell}") if begun else offer


@OFFERS.hook(CASTER)
def _in_the_menu(fight: Fight, who: Id) -> Iterator[Offer]:
    if fight[who].sheet.spells:
        yield Offer("Cast a spell", cast(who))
