"""Ideas for a fighter who holds a foe, or is held."""

from collections.abc import Iterator

from tracker.gurps.analysis.tactics.ideas import Idea
from tracker.gurps.analysis.tactics.outlook import Outlook
from tracker.gurps.analysis.worth.chances import overcoming
from tracker.gurps.analysis.worth.matchups import HELPLESS, HINDERED, STUNNED
from tracker.gurps.rules.special_attacks.binding import Bound
from tracker.gurps.rules.unarmed.holds import grips_on, held_by
from tracker.gurps.rules.unarmed.submissions import can_choke, choke
from tracker.gurps.rules.unarmed.wrestling import break_free, grappling_st, pin, takedown

_TWO_HANDS = 5


def hold_ideas(outlook: Outlook) -> Iterator[Idea]:
    fight, me = outlook.fight, outlook.me

    def winning(other: int, penalty: int = 0) -> float:
        own, theirs = (grappling_st(fight, each, "contest").total for each in (me.id, other))
        return overcoming(12 + own - theirs - penalty, 12)

    for grip in grips_on(fight, me.id):
        chance = winning(grip.holder, _TWO_HANDS * (grip.hands > 1))
        worth = me.worth * chance * (HELPLESS if grip.hold == "pin" else STUNNED)
        yield Idea(
            worth,
            "Break free",
            f"{fight[grip.holder].name} has a hold",
            break_free(me.id, grip.holder),
            chance,
            is_ability=True,
        )
    if me.fighter.status.one(Bound):
        yield Idea(me.worth * HINDERED / 2, "Break free", "it is bound", break_free(me.id), is_ability=True)
    for victim, grip in held_by(fight, me.id) if outlook.is_cunning else ():
        foe, chance = outlook.worth_of(victim), winning(victim)
        if can_choke(fight, victim, grip):
            yield Idea(
                foe.worth * chance * HINDERED,
                f"Choke {foe.name}",
                "the hold allows it",
                choke(me.id, victim),
                chance,
            )
        if not foe.is_lying:
            worth = foe.worth * chance * STUNNED - me.worth * (1 - chance) * HINDERED
            yield Idea(worth, f"Take {foe.name} down", "the stronger wrestler", takedown(me.id, victim), chance)
        elif grip.hold == "grapple":
            yield Idea(
                foe.worth * chance * HELPLESS, f"Pin {foe.name}", "the foe is down and held", pin(me.id, victim), chance
            )
