"""What comes before any choice: what is forced, what has been ordered, and what is under way."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.roster import flee
from tracker.gurps.analysis.tactics.ideas import URGENT, Idea
from tracker.gurps.analysis.tactics.standing_orders import has_had_enough
from tracker.gurps.core.conditions import LYING, has, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.rules.areas.burning import beat_out_flames
from tracker.gurps.rules.magic.casting import Casting, cast
from tracker.gurps.rules.maneuvers.postures import change_posture
from tracker.gurps.rules.spell_effects.compulsions import run_away
from tracker.gurps.rules.unarmed.holds import held_by
from tracker.gurps.rules.unarmed.wrestling import let_go
from tracker.gurps.rules.using.command import Using, use


def duties(fight: Fight, who: Id, is_ordered: bool = False) -> Iterator[Idea]:
    """The most pressing first. An order to attack breaks off what is under way."""
    status = fight[who].status
    if has_had_enough(fight, who):
        yield Idea(6 * URGENT, "Flee", "it has had enough", flee((who,)))
    if fight.features(who).has("flees"):
        yield Idea(5 * URGENT, "Run away", "it is compelled to", run_away(who))
    if status.effects and not is_ordered:
        if casting := status.one(Casting):
            yield Idea(4 * URGENT, f"Go on casting {casting.figures.spell}", "it is under way", cast(who))
        if using := status.one(Using):
            yield Idea(4 * URGENT, f"Go on with {using.name}", "it is under way", use(who, using.name))
        if has(fight, who, "ablaze"):
            yield Idea(3 * URGENT, "Put out the flames", "it is ablaze", beat_out_flames(who))


def letting_go(fight: Fight, who: Id) -> Iterator[Idea]:
    """Of foes who are out of the fight. A friend may be being carried to safety."""
    for victim, _ in held_by(fight, who):
        if is_out(fight, victim) and fight[victim].side != fight[who].side:
            order = let_go(who, victim)
            yield Idea(URGENT, f"Let go of {fight[victim].name}", "that one is out of the fight", order, is_free=True)


def getting_up(fight: Fight, who: Id) -> Iterator[Idea]:
    posture = fight[who].status.posture
    if posture in LYING:
        yield Idea(2 * URGENT, "Get to the knees", "to get off the ground", change_posture(who, "kneeling"))
        yield Idea(URGENT, "Sit up", "to get off the ground", change_posture(who, "sitting"))
    elif posture in ("sitting", "crawling"):
        yield Idea(2 * URGENT, "Stand up", "to get off the ground", change_posture(who, "standing"))
