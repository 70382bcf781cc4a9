"""Subjects who cannot do as they would: rooted to the spot, slowed, mute, in flight, or obeying the caster."""

from collections.abc import Iterator

from tracker.engine.attempts import if_allowed
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.parameters import Who
from tracker.engine.questions import Refusal
from tracker.engine.roster import change_side
from tracker.engine.views import Offer
from tracker.gurps.catalogue.bestowing import BESTOWED, WITHDRAWN, Bestowal
from tracker.gurps.catalogue.named_effects import pinned
from tracker.gurps.catalogue.triggers import ways_to_shake_off
from tracker.gurps.core.capabilities import HELD_FAST, can_act
from tracker.gurps.core.conditions import afflict, foes_of
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.maneuvers import MANEUVER_REFUSALS, Declared, declare, maneuver_named
from tracker.gurps.core.turn.sequence import TURN_CAME
from tracker.gurps.core.vitals import move
from tracker.gurps.model.features import Ends, Procedure
from tracker.gurps.rules.magic.stages import CASTING_REFUSALS, Cast
from tracker.gurps.rules.maneuvers.bar import TURN_OFFERS
from tracker.gurps.rules.maneuvers.postures import change_posture
from tracker.gurps.rules.movement.moving import carry_out, move_yards
from tracker.gurps.rules.movement.planner import Planner
from tracker.gurps.rules.spell_effects.particulars import Particular, particulars, take_particulars

_LEFT_TO_THOSE_WHO_FLEE = ("move", "change posture", "all-out defense", "do nothing")
_HEXES_TRIED = 12
_NO_WORDS_NEEDED = 15


@HELD_FAST.hook("rooted")
def _rooted(fight: Fight, who: Id) -> Iterator[Refusal]:
    if source := fight.features(who).source("rooted"):
        yield Refusal(f"{source.row.name} holds {fight[who].name} fast.", source.row.page)


@TURN_CAME.hook("slowed")
async def _every_other_turn(fight: Fight, who: Id) -> None:
    source = fight.features(who).source("slowed")
    if source and can_act(fight, who) and "idle" not in fight[who].status.last_turn.marks:
        fight.log_gm(f"{source.row.name} costs {fight[who].name} this turn.", source.row.page, "warning")
        await afflict(fight, who, "staggered", fight.through_next_turn(who, 0), page=source.row.page)


@CASTING_REFUSALS.hook("mute")
def _cannot_say_the_words(fight: Fight, cast: Cast) -> Iterator[Refusal]:
    if (source := fight.features(cast.who).source("mute")) and cast.figures.level < _NO_WORDS_NEEDED:
        yield Refusal(f"{fight[cast.who].name} must speak to cast this, and is under {source.row.name}.", "B237")


@MANEUVER_REFUSALS.hook("flees")
def _must_flee(fight: Fight, declared: Declared) -> Iterator[Refusal]:
    source = fight.features(declared.who).source("flees")
    if source and declared.maneuver.name not in _LEFT_TO_THOSE_WHO_FLEE:
        yield Refusal(f"{fight[declared.who].name} must flee, because of {source.row.name}.", source.row.page)


def _feared_by(fight: Fight, who: Id) -> Id | None:
    """The caster, or for lack of one any foe."""
    source = fight.features(who).source("flees")
    effect = source and pinned(fight, who, source.row.name)
    return effect.caster if effect and effect.caster not in (None, who) else next(iter(foes_of(fight, who)), None)


@command("Run away", "{who} runs away", turn_action=True)
async def run_away(fight: Fight, who: Who) -> None:
    """Move as far as can be from whoever caused a flight. One who is down gets up, and one who is cornered defends."""
    feared, here, posture = _feared_by(fight, who), fight[who].place, fight[who].status.posture
    if posture not in ("standing", "crouching"):
        await change_posture.run(fight, who, "kneeling" if posture in ("prone", "face up") else "standing")
        return
    if feared is None or here is None or (there := fight[feared].place) is None:
        if await if_allowed(fight, move_yards.run(fight, who, move(fight, who).total, None, feared, "move")):
            return
    else:
        planner, ways = Planner(fight, who), [maneuver_named(fight, "move")]
        farther = [hex for hex in planner.in_range(ways) if hex.distance(there.hex) > here.hex.distance(there.hex)]
        for hex in sorted(farther, key=lambda hex: (-hex.distance(there.hex), hex))[:_HEXES_TRIED]:
            if (plan := planner.within(ways, (hex,))) and await if_allowed(fight, carry_out(fight, who, plan)):
                return
    await declare.run(fight, who, "all-out defense dodge")


@TURN_OFFERS.hook(("flees", Ends))
def _what_is_called_for(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    if fight.turn(who).acted or not can_act(fight, who):
        return bar
    source = fight.features(who).source("flees")
    flight = [Offer("Run away", run_away(who), f"{source.row.name} ({source.row.page})")] if source else []
    return [*bar, *flight, *ways_to_shake_off(fight, who)]


@BESTOWED.hook(Procedure)
async def _goes_over(fight: Fight, given: Bestowal) -> None:
    """The side that is remembered is the subject's own, however many casters have had a turn."""
    who, name = given.subject, given.source.row.name
    if given.feature != Procedure("obeys") or given.by is None:
        return
    earlier = [each for _, by in fight.features(who).each("obeys") for each in particulars(fight, who, by.row.name)]
    take_particulars(fight, given)
    fight.add_effect(who, Particular(name, earlier[0].what if earlier else fight[who].side))
    await change_side.run(fight, (who,), fight[given.by].side)


@WITHDRAWN.hook(Procedure)
async def _comes_back(fight: Fight, given: Bestowal) -> None:
    who = given.subject
    for side in take_particulars(fight, given) if given.feature == Procedure("obeys") else ():
        if all(source.row == given.source.row for _, source in fight.features(who).each("obeys")):
            await change_side.run(fight, (who,), side.what)
