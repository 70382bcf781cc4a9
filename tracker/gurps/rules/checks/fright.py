"""Fright Checks, and the traits that bear on them (B360)."""

from collections.abc import Callable, Sequence

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Many, Signed
from tracker.gurps.catalogue.bestowing import BESTOWED, Bestowal
from tracker.gurps.core.conditions import afflict, foes_of, is_out
from tracker.gurps.core.fight import JOINED, Fight
from tracker.gurps.core.rolls.success import best_target, margin_of, success_roll
from tracker.gurps.core.turn.sequence import FIGHT_BEGAN
from tracker.gurps.model.features import Fright
from tracker.gurps.rules.checks.any_roll import group_roll
from tracker.gurps.rules.checks.fright_table import suffer_fright


@command("Fright Check", "fright [check] for {who} [at {modifier}] [in battle {in_battle}]", menu="Combatant/Roll")
async def fright_check(fight: Fight, who: Many, modifier: Signed = 0, in_battle: bool | None = None) -> None:
    """Will, at 13 at most. The +5 for the heat of battle counts once the fight is on."""
    await frighten(fight, who, lambda each: [Modifier("The horror", modifier, "B360")], in_battle)


async def frighten(
    fight: Fight, who: Sequence[Id], causes: Callable[[Id], list[Modifier]], in_battle: bool | None = None
) -> list[Id]:
    """All roll on one card. It returns those who succeed."""

    def modified_will(each: Id) -> Tally:
        is_fighting = fight.encounter.round > 0 and bool(foes_of(fight, each)) if in_battle is None else in_battle
        modifiers = [*causes(each), Modifier("Heat of battle", 5 * is_fighting, "B360")]
        return best_target(fight, each, "fright", ["Will"], modifiers)

    def target(each: Id) -> Tally | None:
        if fight.features(each).has("unfazeable") or is_out(fight, each):
            return None
        tally = modified_will(each)
        return tally.becoming(min(13, tally.total), "Rule of 14", "B360")

    for each in who:
        if calm := fight.features(each).source("unfazeable"):
            fight.log_gm(f"{fight[each].name} is {calm.row.name}, and makes no Fright Check.", "B360")
    outcomes = await group_roll(fight, who, "fright", target, "B360")
    for outcome in outcomes:
        if not outcome.succeeded:
            will = best_target(fight, outcome.who, "will", ["Will"]).total
            await suffer_fright(
                fight, outcome.who, -await margin_of(fight, outcome), modified_will(outcome.who).total - will
            )
    return [outcome.who for outcome in outcomes if outcome.succeeded]


@BESTOWED.hook(Fright)
async def _frightened(fight: Fight, given: Bestowal) -> None:
    if type(fright := given.feature) is Fright:
        await fright_check.run(fight, (given.subject,), fright.bonus + fright.bonus_per_level * given.source.level)


@JOINED.hook("combat paralysis")
async def _combat_paralysis(fight: Fight, who: Id) -> None:
    """Combat Paralysis: on meeting danger, roll HT, at 13 at most, or be mentally stunned (B127)."""

    def target() -> Tally | None:
        if not fight.encounter.round or not fight.features(who).has("combat paralysis") or is_out(fight, who):
            return None
        tally = best_target(fight, who, "combat paralysis", ["HT"])
        return tally.becoming(min(13, tally.total), "At most 13", "B127")

    roll = await success_roll(fight, who, "combat paralysis", target, page="B127")
    if roll and not roll.succeeded:
        await afflict(fight, who, "mentally stunned", page="B127")


@FIGHT_BEGAN.hook("combat paralysis")
async def _combat_paralysis_for_all(fight: Fight, _: None) -> None:
    for who in fight.encounter.order:
        await _combat_paralysis(fight, who)
