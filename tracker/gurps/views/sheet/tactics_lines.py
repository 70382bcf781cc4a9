"""The lines of the sheet that say how a fighter plays by itself."""

from collections.abc import Iterator
from typing import get_args

from tracker.engine.encounter import TacticsLevel
from tracker.engine.sheet_lines import Line, choice_line
from tracker.engine.tactics import set_tactics
from tracker.engine.views import Offer
from tracker.gurps.analysis.tactics.levels import is_cunning, tactics_of
from tracker.gurps.analysis.tactics.retreats import clear_policy
from tracker.gurps.core.defense.sequence import set_policy
from tracker.gurps.model.status import DefensePolicy, Fighter
from tracker.gurps.rules.campaign.editing import edit


def tactics_lines(fighter: Fighter) -> Iterator[Line]:
    """A level goes on the sheet, and so into the library, unless this fight has overridden it."""
    one, status = (fighter.id,), fighter.status
    levels = [
        Offer(
            each.capitalize(),
            set_tactics(one, each) if fighter.tactics else edit(one, f"Tactics {each}"),
            chosen=each == tactics_of(fighter),
        )
        for each in get_args(TacticsLevel)
    ]
    yield choice_line("Tactics", "How well it plays when the program takes its turn", levels)
    is_free = is_cunning(fighter) and status.policy == "hold ground" and not status.has_own_policy
    policies = [
        Offer(each.capitalize(), set_policy(one, each), chosen=each == status.policy and not is_free)
        for each in get_args(DefensePolicy)
    ]
    if is_cunning(fighter):
        tip = "Holds its ground, but retreats after a turn that the program has played"
        policies.insert(0, Offer("By tactics", clear_policy(one), tip, chosen=is_free))
    yield choice_line("Defense policy", "How they defend when their dice are automatic", policies)
