"""Poison on a weapon (B437-439)."""

from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Option
from tracker.engine.views import Badge
from tracker.gurps.core.attack.landing import HIT_LANDED, Landed
from tracker.gurps.core.attack.plan import Attack
from tracker.gurps.core.defense.sequence import DEFENDED, Attempt
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.riders import Riders
from tracker.gurps.model.sheet.damage import PIERCING
from tracker.gurps.model.sheet.scores import all_weapons
from tracker.gurps.rules.checks.hazard_rolls import MENU
from tracker.gurps.rules.hazards.ailments.commands import ailment_named
from tracker.gurps.rules.hazards.ailments.course import expose
from tracker.gurps.rules.hazards.ailments.form import Ailment
from tracker.gurps.rules.hazards.ailments.state import catalog
from tracker.gurps.rules.wounds.delivery import obstacle


class Coating(Effect, frozen=True, tag="coating"):
    weapon: str
    ailment: Ailment
    stopped: int = 0
    """Blows that were parried or blocked. The third rubs it off."""
    shown = Badge("Poisoned weapon", tip="{ailment.name} on the {weapon} (B439)")


def _weapons(fight: Fight, before: Arguments) -> list[Option]:
    return [Option(each.name, each.name) for each in all_weapons(fight[before["who"]].sheet)] if "who" in before else []


def _venoms(fight: Fight, before: Arguments) -> list[Option]:
    usable = [each for each in catalog(fight).values() if each.delivery in ("", "follow-up", "blood", "contact")]
    return [Option(each.name, each.name) for each in usable if each.sort in ("poison", "disease")]


@command("Poison a weapon", "{who} coats {weapon} with {poison}", menu=MENU)
async def coat_weapon(
    fight: Fight, who: Who, weapon: Annotated[str, one_of(_weapons)], poison: Annotated[str, one_of(_venoms)]
) -> None:
    """It lasts for one hit, or for three blows that are parried or blocked."""
    for before in fight[who].status.all(Coating):
        if before.weapon == weapon:
            fight.end_effect(who, before)
    fight.add_effect(who, Coating(weapon, ailment_named(fight, poison)))
    fight.log_gm(f"{fight[who].name}'s {weapon} is coated with {poison}.", "B439", "plain")


def _coating(fight: Fight, attack: Attack) -> Coating | None:
    return next((each for each in fight[attack.who].status.all(Coating) if each.weapon == attack.weapon.name), None)


def _rub_off(fight: Fight, who: Id, coating: Coating) -> None:
    fight.end_effect(who, coating)
    fight.log_gm(f"The poison is gone from the {coating.weapon}.", "B439")


@HIT_LANDED.hook(Coating)
async def _deliver(fight: Fight, landed: Landed) -> None:
    strike, blow, harm = landed
    coating = _coating(fight, strike.attack)
    if coating is None:
        return
    _rub_off(fight, strike.attack.who, coating)
    ailment = coating.ailment
    is_in_the_blood = harm.penetrating > 0 and blow.damage.kind in {"cut", "imp", *PIERCING}
    touch = blow.__replace__(damage=blow.damage.__replace__(riders=Riders("contact")))
    if is_in_the_blood or (ailment.delivery == "contact" and not obstacle(fight, touch)):
        await expose(fight, blow.victim, ailment, is_delivered=True)
    else:
        fight.log_gm(f"{ailment.name} does not get into {fight[blow.victim].name}.", "B437")


@DEFENDED.hook(Coating)
async def _wear_off(fight: Fight, attempt: Attempt) -> Attempt:
    attack = attempt.defense.attack
    is_stopped = attempt.defense.kind in ("parry", "block") and attempt.outcome.succeeded
    if is_stopped and (coating := _coating(fight, attack)):
        if coating.stopped >= 2:
            _rub_off(fight, attack.who, coating)
        else:
            fight.end_effect(attack.who, coating)
            fight.add_effect(attack.who, coating.__replace__(stopped=coating.stopped + 1))
    return attempt
