"""Evaluate (B364-365)."""

from collections.abc import Iterator

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Who
from tracker.engine.stages import Refine
from tracker.engine.views import Badge
from tracker.gurps.core.attack.plan import ATTACK_MODIFIERS, Attack
from tracker.gurps.core.attack.targets import Foe
from tracker.gurps.core.conditions import has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.core.vitals import move
from tracker.gurps.model.effects import Effect
from tracker.gurps.rules.maneuvers.foes import chosen_foe, longest_reach
from tracker.gurps.rules.positions.footprints import gap

EVALUATION_COUNTS: Refine[tuple[Id, Id], bool] = Refine("whether a fighter's Evaluate serves against this foe")


class Evaluation(Effect, frozen=True, tag="evaluation"):
    target: Id
    bonus: int = 1
    shown = Badge("Evaluate +{bonus}", "good", "Against {target}, next turn (B364)", id="evaluate")


@command("Evaluate", "{who} evaluates [{target}]", turn_action=True, menu="Turn")
async def evaluate(fight: Fight, who: Who, target: Foe | None = None) -> None:
    """Study a foe, for +1 on next turn's melee attack or feint, up to +3."""
    held = fight[who].status.one(Evaluation)
    target = await chosen_foe(fight, who, target, "evaluate", held.target if held else None)
    yards = gap(fight, who, target)
    if yards is not None and yards > move(fight, who).total + longest_reach(fight, who):
        await fight.refuse(f"{fight[target].name} is too far off to reach with one Move and Attack.", "B364")
    if not await take_maneuver(fight, who, "evaluate"):
        return
    held = fight[who].status.one(Evaluation)
    bonus = min(3, held.bonus + 1) if held and held.target == target else 1
    fight.set_effect(who, Evaluation(target, bonus, until=fight.through_next_turn(who)))
    fight.log_public(fight[who], " evaluates ", fight[target], f": +{bonus} next turn.", page="B364")


def against_open_guard(fight: Fight, target: Id, bonus: int) -> int:
    """Evaluate and Feint count double against one whom a critical miss has left open (B557)."""
    return 2 * bonus if has(fight, target, "off guard") else bonus


def evaluated(fight: Fight, who: Id, target: Id) -> Iterator[Modifier]:
    held = fight[who].status.one(Evaluation)
    if held and EVALUATION_COUNTS(fight, (who, target), held.target == target):
        yield Modifier("Evaluate", against_open_guard(fight, target, held.bonus), "B364")


@ATTACK_MODIFIERS.hook(Evaluation, "melee")
def _to_hit(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    yield from evaluated(fight, attack.who, attack.target)
