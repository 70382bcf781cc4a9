"""Coming back from death: Extra Life, and Unkillable 2 and 3 (B55, B95)."""

from collections.abc import Iterator

from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.parameters import Who
from tracker.engine.questions import Option
from tracker.engine.triggers import ends, on_lifting, on_onset
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.clock import Jump
from tracker.gurps.core.conditions import foes_of, has, lift
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.wounds import HEALED, heal
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.rolls.prompts import choose_option
from tracker.gurps.core.vitals import hp
from tracker.gurps.model.effects import Effect


class LivesSpent(Effect, frozen=True, tag="lives spent"):
    count: int


@ends(on_lifting("dead"))
class Reforming(Effect, frozen=True, tag="reforming"):
    """Dead only for now: the body goes on healing."""

    def badge(self, encounter: AnyEncounter) -> Badge:
        return Badge("Will rise again", "warning", "Unkillable: it heals, and then rises (B95)", secret=True)


@HEALED.hook(Reforming)
async def _rises(fight: Fight, who: Id) -> None:
    """At level 2 with any HP, and at level 3 with all."""
    fighter = fight[who]
    is_whole = not fighter.status.injury if fight.features(who).level("unkillable") > 2 else hp(fighter) > 0
    if is_whole and fighter.status.one(Reforming):
        if fight.encounter.scene.one(Jump) and any(fight[foe].player for foe in foes_of(fight, who)):
            await fight.refuse(f"{fighter.name} is Unkillable, and rises again before that time has passed.", "B95")
        await lift(fight, who, "dead", "B95")


def _spent(fight: Fight, who: Id) -> int:
    return (fight[who].status.one(LivesSpent) or LivesSpent(0)).count


def _may_return(fight: Fight, who: Id) -> bool:
    return has(fight, who, "dead") and fight.features(who).level("extra life") > _spent(fight, who)


@command("Use an Extra Life", "{who} comes back to life", menu="Combatant/Health", offered=while_anyone(_may_return))
async def use_extra_life(fight: Fight, who: Who) -> None:
    """Come back from death at full HP."""
    if not _may_return(fight, who):
        reason = "has no Extra Life left" if has(fight, who, "dead") else "is not dead"
        await fight.refuse(f"{fight[who].name} {reason}.", "B55")
    fight.set_effect(who, LivesSpent(_spent(fight, who) + 1))
    await lift(fight, who, "dead", "B55")
    await heal(fight, who, fight[who].status.injury, "B55")


@on_onset("dead", "extra life")
async def _bring_it_up(fight: Fight, who: Id) -> None:
    options = Option("later", "Not yet", "It stays in the fighter's menu."), Option("now", "Come back now")
    title = f"{fight[who].name} has an Extra Life"
    way = await choose_option(
        fight, None, "extra life", title, "B55", *options, automatic=False, only_if=lambda: _may_return(fight, who)
    )
    if way == "now":
        await use_extra_life.run(fight, who)


@OFFERS.hook("extra life")
def _offers(fight: Fight, who: Id) -> Iterator[Offer]:
    if _may_return(fight, who):
        yield Offer(use_extra_life.label, use_extra_life(who))
