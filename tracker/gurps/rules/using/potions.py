"""Items with a rule of their own: poisons, drugs, bandages and the antidote to potions."""

from collections.abc import Iterator
from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput, Cancelled
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Option, Refusal
from tracker.engine.stages import Usual
from tracker.gurps.catalogue.bestowing import withdraw
from tracker.gurps.catalogue.named_effects import pinned
from tracker.gurps.core.arms import gear_of, state_of
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.prompts import choose_option
from tracker.gurps.model.catalogue import rows
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.features import Action
from tracker.gurps.model.sheet.damage import PIERCING
from tracker.gurps.rules.hazards.ailments.commands import ailment_named
from tracker.gurps.rules.hazards.ailments.course import expose
from tracker.gurps.rules.hazards.ailments.poisoned_weapons import coat_weapon
from tracker.gurps.rules.magic.stages import CASTING_REFUSALS, Cast
from tracker.gurps.rules.recovery.first_aid import bandage
from tracker.gurps.rules.using.command import UsableName, announce, usable_named, use
from tracker.gurps.rules.using.usables import USE, WORKS, Usage

_MOST_DOSES = 3


class BeingCoated(Effect, frozen=True, tag="being coated"):
    weapon: str


def _begin_coating(fight: Fight, who: Id, weapon: str) -> None:
    fight.set_effect(who, BeingCoated(weapon, until=fight.through_next_turn(who) if fight.encounter.round else None))


def _weapons(fight: Fight, before: Arguments) -> list[Option]:
    """What is in hand and can carry poison into a wound comes first."""
    fighter = fight[before["who"]] if "who" in before else None
    if fighter is None:
        return []
    weapons = sorted(
        gear_of(fighter),
        key=lambda each: (
            not any(mode.damage.kind in {"cut", "imp", *PIERCING} for mode in each.modes),
            not state_of(fighter, each).hand,
        ),
    )
    return [Option(each.name, each.name) for each in weapons]


@command("Put a dose of poison on a weapon", "{who} uses {thing} on [the] {weapon}", turn_action=True)
async def use_on_weapon(fight: Fight, who: Who, thing: UsableName, weapon: Annotated[str, one_of(_weapons)]) -> None:
    """It lasts for one hit."""
    if usable_named(fight, who, thing).action.on != "weapon":
        raise BadInput(f"{thing} is not something to put on a weapon.")
    _begin_coating(fight, who, weapon)
    await use.run(fight, who, thing)


@USE.hook(Action(rule="poison"))
async def _pick_a_weapon(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    who, options = usage.who, _weapons(fight, {"who": usage.who})
    if usage.subjects == (who,) and not fight[who].status.one(BeingCoated):
        if not options:
            raise BadInput(f"{fight[who].name} has no weapon for the {usage.usable.name}. Name a victim with “on”.")
        title = f"{usage.usable.name} on which weapon?"
        weapon = await choose_option(fight, who, "weapon", title, "B439", *options) if options[1:] else options[0].key
        if weapon is None:
            raise Cancelled
        _begin_coating(fight, who, weapon)
    await usual(usage)


@WORKS.hook(Action(rule="poison"))
async def _poison(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    who, poison = usage.who, usage.usable.action.ailment
    coated = fight[who].status.one(BeingCoated)
    fight.end_effect(who, BeingCoated)
    if coated and usage.subjects == (who,):
        await coat_weapon.run(fight, who, coated.weapon, poison)
    else:
        await expose(fight, usage.subjects[0], ailment_named(fight, poison), is_delivered=True)


@WORKS.hook(Action(rule="dose"))
async def _swallowed(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    await expose(fight, usage.subjects[0], ailment_named(fight, usage.usable.action.ailment), is_delivered=True)


@WORKS.hook(Action(rule="doses"))
async def _doses_add_up(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    usable, before = usage.usable, pinned(fight, usage.subjects[0], usage.usable.action.effect)
    source = usable.source._replace(level=min(_MOST_DOSES, before.level + 1 if before else 1))
    await usual(usage._replace(usable=usable._replace(source=source)))


@CASTING_REFUSALS.hook("magebane")
def _no_wizardry(fight: Fight, cast: Cast) -> Iterator[Refusal]:
    """A sheet with Power Investiture casts by another means."""
    features = fight.features(cast.who)
    if features.has("magebane") and not features.has("power investiture"):
        yield Refusal(f"{fight[cast.who].name} has breathed Magebane.", "DFA116")


@USE.hook(Action(rule="bandage"))
async def _bandages(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    """A kit serves for many wounds, and is not counted down."""
    announce(fight, usage)
    await bandage.run(fight, usage.who, usage.subjects)


@WORKS.hook(Action(rule="end potions"))
async def _end_potions(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    subject: Id = usage.subjects[0]
    for row in rows("item").values():
        for action in row.features:
            if type(action) is Action and action.effect:
                await withdraw(fight, subject, action.effect)
    fight.log_gm(f"No potion works on {fight[subject].name} any longer.", usage.usable.page, "good")
