"""Jaws that hold on and worry their victim (MA115)."""

from collections.abc import Iterator

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Who
from tracker.engine.questions import Field, Refusal
from tracker.engine.views import Offer
from tracker.gurps.core.attack.landing import HIT_LANDED, LAND, Landed, deal_damage
from tracker.gurps.core.attack.plan import (
    ATTACK_FIELDS,
    ATTACK_MODIFIERS,
    ATTACK_REFUSALS,
    Attack,
    Strike,
    plan_attack,
    weapons_of,
)
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.rolls.success import Outcome
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.maneuvers.spending_attacks import spend_attack
from tracker.gurps.rules.unarmed.holds import Grip, held_by, take_grip


def _bite_of(fight: Fight, who: Id) -> Weapon | None:
    return next((weapon for weapon in weapons_of(fight, who) if weapon.limb == "mouth" and weapon.modes), None)


def _in_its_jaws(fight: Fight, who: Id) -> tuple[Id, Grip] | None:
    """A hold with the teeth names the bite as what it holds with."""
    bite = _bite_of(fight, who) if fight.features(who).has("born biter") else None
    return next((pair for pair in held_by(fight, who) if bite and pair[1].weapon == bite.name), None)


def _can_hold_on(fight: Fight, attack: Attack) -> bool:
    return (
        fight.features(attack.who).has("born biter")
        and attack.is_melee
        and attack.weapon == _bite_of(fight, attack.who)
    )


@ATTACK_FIELDS.hook("born biter", "natural attack")
def _field(fight: Fight, attack: Attack) -> Iterator[Field]:
    if _can_hold_on(fight, attack):
        tip = "A hit is also a grapple, and the victim can be worried on later turns."
        yield Field("hold on", "Hold on", bool(attack.options.get("hold on")), page="MA115", tip=tip)


@ATTACK_MODIFIERS.hook("born biter", "called shot")
def _big_jaws(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if attack.location == "face":
        yield Modifier("Born Biter's jaws", min(3, fight.features(attack.target).level("born biter")), "MA115")


@ATTACK_REFUSALS.hook("born biter", Grip, "natural attack")
def _mouth_is_full(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    held = _in_its_jaws(fight, attack.who) if attack.weapon.limb == "mouth" else None
    if held and held[0] != attack.target:
        yield Refusal(f"{fight[attack.who].name} must first let go of {fight[held[0]].name}.", "MA115")


@HIT_LANDED.hook("born biter", "hold on")
async def _hold_on(fight: Fight, landed: Landed) -> None:
    attack = landed.strike.attack
    who, victim = attack.who, attack.target
    if attack.options.get("hold on") and _can_hold_on(fight, attack) and not _in_its_jaws(fight, who):
        where = landed.blow.location
        grip = Grip(who, "grapple", where, 0, fight.turn(who).number, attack.weapon.name)
        words = fight[who], " holds ", fight[victim], f" by the {where} in its jaws."
        await take_grip(fight, victim, grip, *words, page="MA115")


@command("Worry", "{who} worries", turn_action=True, menu="Turn/Unarmed", offered=while_anyone(_in_its_jaws))
async def worry(fight: Fight, who: Who) -> None:
    """Do the bite's damage again to whoever is in the jaws, with no roll to hit and no defense."""
    held, bite = _in_its_jaws(fight, who), _bite_of(fight, who)
    if held is None or bite is None:
        raise BadInput(f"{fight[who].name} has nobody in its jaws.")
    victim, grip = held
    if await spend_attack(fight, who, bite.name):
        fight.log_public(fight[who], " worries ", fight[victim], ".", page="MA115")
        attack = plan_attack(fight, who, victim, bite, bite.modes[0], grip.location)
        await LAND(fight, Strike(attack, Outcome(who, "attack", Tally.of(Modifier("Worry", 0)), True)), deal_damage)


@TURN_OFFERS.hook("born biter", Grip)
def _on_the_bar(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    return [*bar, Offer("Worry", worry(who), worry.summary)] if _in_its_jaws(fight, who) else bar
