"""`Ann uses Healing Potion on Bo`: picking the subject, spending the time, and the buttons that lead here."""

from collections.abc import Iterator
from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput, Cancelled
from tracker.engine.names import pick
from tracker.engine.parameters import Arguments, Kind, Many, Who
from tracker.engine.questions import Choice, Option, Refusal
from tracker.engine.views import ITEMS, Badge, Offer
from tracker.gurps.core.capabilities import is_helpless, why_not_act
from tracker.gurps.core.clock import jump_clock
from tracker.gurps.core.conditions import foes_of, has
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.fight import EQUIPPED, Fight
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.turn.maneuvers import is_on_turn, take_maneuver
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.features import Action
from tracker.gurps.model.item_names import item_row
from tracker.gurps.model.wording import describe
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.maneuvers.concentrate import CONCENTRATION_LOST, Concentration, Lost, concentrate_on
from tracker.gurps.rules.positions.footprints import gap
from tracker.gurps.rules.using.limits import limit_refusals, pay_for, uses_left
from tracker.gurps.rules.using.outcome import attempt, remind
from tracker.gurps.rules.using.usables import ATTEMPT, SUBJECTS, USE, USE_REFUSALS, Usable, Usage, usables


class Using(Effect, frozen=True, tag="using"):
    """A use that takes more than a second. A turn spent otherwise undoes it."""

    name: str
    seconds: int
    needed: int
    target: Id | None = None
    shown = Badge("{name} {seconds}/{needed} s", tip="Use it again to go on (B383)")


def _options(fight: Fight, before: Arguments) -> list[Option]:
    return [Option(name, name) for name in usables(fight, before["who"])] if "who" in before else []


def _named(text: str, fight: Fight, before: Arguments) -> str:
    """By its name on the sheet, or by any name of its row."""
    own = usables(fight, before["who"])
    if not own:
        raise BadInput(f"{fight[before['who']].name} has nothing to use: no item, and no trait that is an action.")
    alike = [name for name, each in own.items() if each.source.row is item_row(text)]
    if alike and text.casefold() not in map(str.casefold, own):
        return alike[0]
    return pick(text, ((name, name) for name in own), "item or ability")


UsableName = Annotated[str, Kind(_named, _options)]


def usable_named(fight: Fight, who: Id, name: str) -> Usable:
    if (usable := usables(fight, who).get(name)) is None:
        raise BadInput(f"{fight[who].name} has no {name} to use.")
    return usable


@command(
    "Use an item or ability",
    "{who} uses|drinks {thing} [on {subjects}]",
    turn_action=True,
    menu="Turn",
    offered=while_anyone(usables),
)
async def use(fight: Fight, who: Who, thing: UsableName, subjects: Many = ()) -> None:
    """Use a potion, poison, flask or scroll, or a trait such as Terror. Outside a fight the clock moves on."""
    usage, begun = Usage(who, usable_named(fight, who, thing), subjects), fight[who].status.one(Using)
    if not subjects and begun and begun.name == thing and begun.target is not None:
        subjects = (begun.target,)
    usage = usage._replace(subjects=subjects or await SUBJECTS(fight, usage, _usual_subjects))
    for refusal in (*limit_refusals(fight, usage), *_out_of_reach(fight, usage), *USE_REFUSALS(fight, usage)):
        await fight.refuse(*refusal)
    await USE(fight, usage, carry_out)


async def _usual_subjects(fight: Fight, usage: Usage) -> tuple[Id, ...]:
    who, action = usage.who, usage.usable.action
    if action.on == "foes":
        return tuple(foes_of(fight, who))
    return (await ask_whom(fight, usage),) if action.on == "another" else (who,)


async def ask_whom(fight: Fight, usage: Usage, among: list[Id] | None = None) -> Id:
    """By default, the nearest foe comes first."""
    who, name = usage.who, usage.usable.name
    others = [each.id for each in fight.encounter.present() if each.id != who and not has(fight, each.id, "dead")]
    others.sort(key=lambda each: (fight[each].side == fight[who].side, gap(fight, who, each) or 0))
    named = {fight[each].name: each for each in (others if among is None else among)}
    if not named:
        raise BadInput(f"There is nobody to use {name} on.")
    card = Choice(
        who=who,
        purpose="subject",
        title=f"{fight[who].name} uses {name} on whom?",
        page=usage.usable.page,
        options=tuple(Option(each, each) for each in named),
        default=next(iter(named)),
        notes=(describe(usage.usable.source.row, usage.usable.source.level),),
        tentative=True,
    )
    if (key := await fight.choose(lambda: card)) is None:
        raise Cancelled
    return named[key]


def _out_of_reach(fight: Fight, usage: Usage) -> Iterator[Refusal]:
    who, usable, action = usage.who, usage.usable, usage.usable.action
    others = [each for each in usage.subjects if each != who]
    if len(usage.subjects) > 1 and action.on != "foes":
        raise BadInput(f"{usable.name} is used on one at a time.")
    if others and action.on == "self":
        yield Refusal(f"{usable.name} works only on its user.", usable.page)
    for other in others:
        if action.yards and (yards := gap(fight, who, other) or 0) > action.yards:
            reach = "by touch" if action.yards == 1 else f"within {action.yards} yards"
            yield Refusal(f"{fight[other].name} is {yards:g} yards away, and {usable.name} works {reach}.", usable.page)
        is_forced = fight.encounter.round and fight[other].side != fight[who].side and not is_helpless(fight, other)
        if usable.is_item and action.yards == 1 and is_forced and fight[other].player != fight[who].player:
            yield Refusal(f"{fight[other].name} is neither willing nor helpless.", usable.page)


async def carry_out(fight: Fight, usage: Usage) -> None:
    if await spend_time(fight, usage):
        announce(fight, usage)
        await pay_for(fight, usage.who, usage.usable)
        await ATTEMPT(fight, usage, attempt)
        remind(fight, usage)


def announce(fight: Fight, usage: Usage) -> None:
    """Onlookers see that an NPC uses something, but not what it is called."""
    who, usable = usage.who, usage.usable
    others = [each for each in usage.subjects if each != who] if usable.action.on != "foes" else []
    if fight[who].player:
        on = (" on ", fight.each(others)) if others else ()
        fight.log_public(fight[who], f" uses {usable.name}", *on, ".", page=usable.page)
        return
    if usable.is_item:
        fight.log_public(fight[who], " uses an item.", tone="detail")
    whom = "".join(f" on {fight[each].name}" for each in others)
    fight.log_gm(f"{fight[who].name} uses {usable.name}{whom}.", usable.page, "plain")


async def spend_time(fight: Fight, usage: Usage) -> bool:
    """One second of it in a fight, and all of it outside one. True once it is finished."""
    who, name, action = usage.who, usage.usable.name, usage.usable.action
    if action.maneuver == "free" or not fight.encounter.round:
        if refusal := why_not_act(fight, who):
            await fight.refuse(*refusal)
        if fight.encounter.round and not is_on_turn(fight, who):
            await fight.refuse(f"It is not {fight[who].name}'s turn.", "B363")
        if action.maneuver != "free":
            await jump_clock(fight, action.seconds)
        return True
    if action.maneuver == "concentrate":
        await concentrate_on(fight, who, _task(fight, who, name))
        if "concentrated" not in fight.turn(who).marks:
            return False
    elif not await take_maneuver(fight, who, "ready"):
        return False
    begun = fight[who].status.one(Using)
    seconds = begun.seconds + 1 if begun and begun.name == name else 1
    if seconds >= action.seconds:
        fight.end_effect(who, Using)
        fight.end_effect(who, Concentration)
        return True
    target = usage.subjects[0] if len(usage.subjects) == 1 else None
    fight.set_effect(who, Using(name, seconds, action.seconds, target, until=fight.through_next_turn(who)))
    fight.log_gm(f"{fight[who].name}, {name}: {seconds} of {action.seconds} seconds.", "B383", "plain")
    return False


def _task(fight: Fight, who: Id, name: str) -> str:
    return name if fight[who].player else ""


@CONCENTRATION_LOST.hook(Using)
async def _start_over(fight: Fight, lost: Lost) -> None:
    fight.end_effect(lost.who, Using)


def offer_of(fight: Fight, who: Id, usable: Usable) -> Offer:
    """What can be used on anyone opens a list of those within reach, the user first."""
    left, row = uses_left(fight, who, usable), usable.source.row
    label = usable.name + ("" if left is None else f" ({left} left)")
    refusal = next(limit_refusals(fight, Usage(who, usable, ())), None)
    tip = "Casts its spell." if usable.action.rule == "scroll" else describe(row, usable.source.level)
    offer = Offer(label, use(who, usable.name), tip, refusal=refusal.reason if refusal else "")
    if usable.action.on != "anyone" or usable.action.rule in ("healing", "scroll"):
        return offer
    reach, is_for_friends = usable.action.yards, usable.action.yards == 1
    others = [
        Offer(f"On {each.name}", use(who, usable.name, (each.id,)))
        for each in fight.encounter.present()
        if each.id != who and not (is_for_friends and each.side != fight[who].side)
        if not reach or (gap(fight, who, each.id) or 0) <= reach
    ]
    own = Offer(f"On {fight[who].name}", use(who, usable.name, (who,)))
    return offer.__replace__(command=None, more=(own, *others)) if others else offer


@OFFERS.hook((Action, EQUIPPED))
def _menu(fight: Fight, who: Id) -> list[Offer]:
    offers = tuple(offer_of(fight, who, each) for each in usables(fight, who).values())
    return [Offer("Use", None, "An item or an ability", more=offers, id=ITEMS)] if offers else []


@TURN_OFFERS.hook((Action, EQUIPPED, Using))
def _buttons(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    begun = fight[who].status.one(Using)
    if begun and begun.name in usables(fight, who) and not fight.turn(who).acted:
        label = f"Continue {begun.name}, {begun.seconds + 1} of {begun.needed}"
        bar = [Offer(label, use(who, begun.name)), *bar]
    return [*bar, *_menu(fight, who)]
