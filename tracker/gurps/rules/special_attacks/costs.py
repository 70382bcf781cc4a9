"""What it takes to use an attack: FP, a recharge, one of the day's uses, or time to prepare (B111-115)."""

from collections.abc import Iterator
from typing import Annotated, TypeVar

from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.names import listing
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Option, Refusal
from tracker.engine.triggers import on_lapse
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.attack.plan import ATTACK_MADE, ATTACK_NOTES, ATTACK_REFUSALS, Attack
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import lose_fp
from tracker.gurps.core.injury.wounds import injure
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.core.vitals import fp
from tracker.gurps.model.durations import DAY, duration_text
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.scores import max_fp
from tracker.gurps.model.sheet.weapon_kinds import Carried, WeaponKind
from tracker.gurps.model.sheet.weapons import Mode, Weapon
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.maneuvers.tasks import work_on


class OfAnAttack(Effect, frozen=True):
    """A base class for what is remembered about the attack of this name."""

    name: str

    def time_left(self, encounter: AnyEncounter) -> str:
        return duration_text(max(0, self.until.count - encounter.clock) if self.until else 0)


class Recharging(OfAnAttack, frozen=True, tag="recharging"):
    def badge(self, encounter: AnyEncounter) -> Badge:
        return Badge(f"{self.name} in {self.time_left(encounter)}", "plain", "It is recharging (B115)")


class UsesLeft(OfAnAttack, frozen=True, tag="uses left"):
    """It runs out a day after the first use."""

    left: int

    def badge(self, encounter: AnyEncounter) -> Badge:
        return Badge(f"{self.name}: {self.left} left", "plain", f"All come back in {self.time_left(encounter)} (B112)")


class Prepared(OfAnAttack, frozen=True, tag="prepared"):
    shown = Badge("{name} prepared", "good", "It can be used once (B115)")


A = TypeVar("A", bound=OfAnAttack)


def noted(fight: Fight, who: Id, kind: type[A], name: str) -> A | None:
    return next((each for each in fight[who].status.all(kind) if each.name == name), None)


def why_not_now(fight: Fight, who: Id, weapon: Weapon, mode: Mode) -> Refusal | None:
    use, fighter, name = mode.use, fight[who], weapon.name
    if use.recharge and (wait := noted(fight, who, Recharging, name)):
        return Refusal(f"{fighter.name}'s {name} is recharging: {wait.time_left(fight.encounter)} to go.", "B115")
    if use.uses and (uses := noted(fight, who, UsesLeft, name)) and not uses.left:
        return Refusal(f"{fighter.name} has no use of {name} left today.", "B112")
    if use.preparation and not noted(fight, who, Prepared, name):
        return Refusal(f"{name} must first be prepared, which takes {duration_text(use.preparation)}.", "B115")
    if use.fp and max_fp(fighter.sheet) and fp(fighter) < use.fp:
        return Refusal(f"{name} costs {use.fp} FP, and {fighter.name} has {fp(fighter)}.", "B111")
    return None


async def pay_for(fight: Fight, who: Id, weapon: Weapon, mode: Mode) -> None:
    use, name = mode.use, weapon.name
    uses = noted(fight, who, UsesLeft, name) or UsesLeft(name, use.uses, until=fight.for_seconds(DAY))
    fight.end_effect(who, Prepared(name))
    if use.recharge:
        if earlier := noted(fight, who, Recharging, name):
            fight.end_effect(who, earlier)
        fight.add_effect(who, Recharging(name, until=fight.for_seconds(use.recharge)))
        fight.log_gm(f"{fight[who].name}'s {name} recharges in {duration_text(use.recharge)}.", "B115")
    if use.uses:
        fight.replace_effect(who, uses, uses.__replace__(left=max(0, uses.left - 1)))
        fight.log_gm(f"{fight[who].name}'s {name}: {max(0, uses.left - 1)} of {use.uses} left today.", "B112")
    await lose_fp(fight, who, use.fp, name, "B111")
    await injure(fight, who, use.hp, name, gradual=True)


@ATTACK_REFUSALS.hook(WeaponKind.COSTLY)
def _refusal(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    if refusal := why_not_now(fight, attack.who, attack.weapon, attack.mode):
        yield refusal


@ATTACK_NOTES.hook(WeaponKind.COSTLY)
def _price(fight: Fight, attack: Attack) -> Iterator[str]:
    use, uses = attack.mode.use, noted(fight, attack.who, UsesLeft, attack.weapon.name)
    parts = {
        f"{use.fp} FP": use.fp,
        f"{use.hp} HP": use.hp,
        f"{duration_text(use.recharge)} to recharge": use.recharge,
        f"one of today's {uses.left if uses else use.uses} uses": use.uses,
    }
    if due := [words for words, amount in parts.items() if amount]:
        yield f"Takes {listing(due)}."


@ATTACK_MADE.hook(WeaponKind.COSTLY)
async def _pay(fight: Fight, attack: Attack) -> None:
    await pay_for(fight, attack.who, attack.weapon, attack.mode)


@on_lapse(Recharging)
async def _recharged(fight: Fight, who: Id, wait: Recharging) -> None:
    fight.log_gm(f"{fight[who].name}'s {wait.name} has recharged.", "B115", "plain")


def _unprepared(fight: Fight, who: Id) -> dict[str, int]:
    """The seconds that each takes."""
    return {
        weapon.name: mode.use.preparation
        for weapon in fight[who].sheet.weapons
        for mode in weapon.modes
        if mode.use.preparation and not noted(fight, who, Prepared, weapon.name)
    }


def _options(fight: Fight, before: Arguments) -> list[Option]:
    return [Option(name, name) for name in _unprepared(fight, before["who"])] if "who" in before else []


@command(
    "Prepare an attack", "{who} prepares {attack}", turn_action=True, menu="Turn", offered=while_anyone(_unprepared)
)
async def prepare_attack(fight: Fight, who: Who, attack: Annotated[str, one_of(_options)]) -> None:
    """Spend a Ready on an attack that takes extra time. A turn spent otherwise starts it over."""
    needed = _unprepared(fight, who).get(attack, 1)
    if await take_maneuver(fight, who, "ready") and work_on(fight, who, f"preparing the {attack}", needed):
        fight.add_effect(who, Prepared(attack))
        fight.log_public(fight[who], f" has prepared the {attack}.", page="B115")


@TURN_OFFERS.hook(Carried(WeaponKind.COSTLY))
def _buttons(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    tip = prepare_attack.summary
    return [*(Offer(f"Prepare {name}", prepare_attack(who, name), tip) for name in _unprepared(fight, who)), *bar]
