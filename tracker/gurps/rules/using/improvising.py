"""Wild Talent (B99) and Modular Abilities (B71): a spell, skill or trait for a while."""

from tracker.engine.encounter import Id
from tracker.engine.stages import Usual
from tracker.engine.triggers import on_lapse, on_strike_out
from tracker.engine.views import Badge
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.features import Action
from tracker.gurps.rules.magic.learning import forget, learn
from tracker.gurps.rules.using.usables import WORKS, Usage


class Borrowed(Effect, frozen=True, tag="borrowed"):
    """An entry of the sheet that goes when this does."""

    by: str
    kind: str
    name: str
    shown = Badge("{name}", "good", "From {by}")


@WORKS.hook(Action(rule="talent"))
async def _wild_talent(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    who, by = usage.who, usage.usable.name
    kind, name = await learn(fight, who, by, "B99", ("skills", "spells"))
    until = fight.through_next_turn(who, 0 if fight.encounter.active == who else 1)
    fight.add_effect(who, Borrowed(by, kind, name, until=until))


@WORKS.hook(Action(rule="slot"))
async def _fill_a_slot(fight: Fight, usage: Usage, usual: Usual[Usage, None]) -> None:
    who, by = usage.who, usage.usable.name
    filled = [each for each in fight[who].status.all(Borrowed) if each.by == by]
    if len(filled) >= usage.usable.source.level:
        await _give_back(fight, who, filled[0])
    fight.add_effect(who, Borrowed(by, *await learn(fight, who, by, "B71", ("spells", "skills", "traits"))))


@on_lapse(Borrowed)
@on_strike_out(Borrowed)
async def _give_back(fight: Fight, who: Id, borrowed: Borrowed) -> None:
    fight.end_effect(who, borrowed)
    await forget(fight, who, borrowed.kind, borrowed.name)
    fight.log_gm(f"{fight[who].name} no longer has {borrowed.name}.", tone="plain")
