"""An attack that is a free action: once on each of its user's turns, beside any maneuver (B363)."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.log import Word
from tracker.engine.log_events import Attacked
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Option
from tracker.engine.views import Offer
from tracker.gurps.core.attack.card import modes_of
from tracker.gurps.core.attack.plan import (
    ATTACK_MADE,
    ATTACK_NOTES,
    Attack,
    Strike,
    attack_refusals,
    attack_target,
    plan_attack,
)
from tracker.gurps.core.attack.targets import likely_targets, standoff
from tracker.gurps.core.capabilities import can_act
from tracker.gurps.core.exchange.sequence import fire, play_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.rolls.success import Outcome
from tracker.gurps.core.turn.maneuvers import is_on_turn
from tracker.gurps.core.turn.sequence import TURN_CAME
from tracker.gurps.model.sheet.weapon_kinds import Carried, WeaponKind
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.special_attacks.costs import OfAnAttack, noted


class UsedFreely(OfAnAttack, frozen=True, tag="used freely"):
    """Until its user's next turn."""


def _free_attacks(fight: Fight, who: Id) -> list[str]:
    return [name for name, (_, mode) in modes_of(fight, who).items() if "free action" in mode.use.marks]


def _options(fight: Fight, before: Arguments) -> list[Option]:
    return [Option(name, name) for name in _free_attacks(fight, before["who"])] if "who" in before else []


def _planned(fight: Fight, who: Id, name: str, target: Id) -> Attack:
    options = {**standoff(fight, who, target), "step": False}
    return plan_attack(fight, who, target, *modes_of(fight, who)[name], options=options)


@command("Free attack", "{who} turns {attack} on {target} freely", menu="Turn", offered=while_anyone(_free_attacks))
async def free_attack(fight: Fight, who: Who, attack: Annotated[str, one_of(_options)], target: Who) -> None:
    """Once a turn, and it takes no maneuver."""
    if noted(fight, who, UsedFreely, attack) or not (is_on_turn(fight, who) and can_act(fight, who)):
        await fight.refuse(f"{attack} is free once on each turn in which {fight[who].name} can act.", "B363")
    planned = partial(_planned, fight, who, attack, target)
    for refusal in attack_refusals(fight, planned()):
        await fight.refuse(refusal.reason, refusal.page)
    fight.add_effect(who, UsedFreely(attack))
    words: list[Word] = [fight[who], f" turns {attack} on ", fight[target]]
    if (made := planned()).needs_a_roll:
        await fire(fight, planned, words, "B363", costs=True)
        return
    fight.log_public(*words, ".", page="B363", event=Attacked(who, target))
    await ATTACK_MADE(fight, made)
    await play_out(fight, Strike(made, Outcome(who, "attack", attack_target(fight, made), succeeded=True, margin=0)))


@TURN_CAME.hook(UsedFreely)
async def _free_again(fight: Fight, who: Id) -> None:
    fight.end_effect(who, UsedFreely)


@ATTACK_NOTES.hook(WeaponKind.MARKED)
def _note(fight: Fight, attack: Attack) -> Iterator[str]:
    if "free action" in attack.mode.use.marks:
        yield "From its own button on the turn's bar, this takes no maneuver."


@TURN_OFFERS.hook(Carried(WeaponKind.MARKED))
def _buttons(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    for name in _free_attacks(fight, who) if can_act(fight, who) else ():
        foes = (
            foe for foe in likely_targets(fight, who) if not attack_refusals(fight, _planned(fight, who, name, foe))
        )
        ways = tuple(Offer(f"On {fight[foe].name}", free_attack(who, name, foe)) for foe in foes)
        if ways and not noted(fight, who, UsedFreely, name):
            bar = [Offer(f"{name} (free)", None, free_attack.summary, more=ways), *bar]
    return bar
