"""The end of a fight: a summary, and first aid for the dying."""

from tracker.engine.aftermath import agrees_to_end, log_summary, stop_the_fight
from tracker.engine.cards import gm_card
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.names import listing
from tracker.engine.questions import Choice, Option
from tracker.engine.timers import lapse_effects
from tracker.scifi20.core import views
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.rounds import Interval, pass_time
from tracker.scifi20.model.status import Turn
from tracker.scifi20.rules.activities.recovery import give_first_aid
from tracker.scifi20.rules.attacks.card import LastAttack
from tracker.scifi20.rules.people.scores import bonus, is_dying
from tracker.scifi20.rules.plot.barrage import Barrage
from tracker.scifi20.rules.plot.missiles import Missile
from tracker.scifi20.rules.plot.passage import Course
from tracker.scifi20.rules.vessels.pursuit import Pursuing
from tracker.scifi20.rules.vessels.status import is_disabled

_ENDS_WITH_THE_FIGHT = (LastAttack, Course, Barrage, Pursuing)


def is_down(fight: Fight, who: Id) -> bool:
    return fight.is_out(who) or (is_disabled(fight, who) if fight.is_vessel(who) else is_dying(fight, who))


def _are_together(fight: Fight, who: Id, other: Id) -> bool:
    return fight[who].side == fight[other].side and fight.vessel_of(who) == fight.vessel_of(other)


def cases(fight: Fight) -> dict[Id, Id]:
    """Each who is losing blood, with the best medic of their side who is at hand."""
    people = [each.id for each in fight.encounter.present() if fight.is_person(each.id)]
    able = [who for who in people if fight.can_act(who) and not is_dying(fight, who)]
    able.sort(key=lambda who: -bonus(fight, who, "Medical").total)
    return {
        patient: medics[0]
        for patient in people
        if is_dying(fight, patient) and not fight[patient].status.has("stable")
        if (medics := [who for who in able if _are_together(fight, who, patient)])
    }


@command("End the fight", "end fight", "end the fight", menu="Fight")
async def end_fight(fight: Fight) -> None:
    """End what is counted in rounds, sum up and see to the dying. Another fight can then start, with new initiative."""
    if not fight.encounter.round:
        raise BadInput("No fight is under way.")

    if await agrees_to_end(fight, lambda: _length(fight)):
        await close_fight(fight)
        if cases(fight):
            await offer_first_aid.run(fight)


def _length(fight: Fight) -> str:
    return f"{fight.encounter.round} round{'s' * (fight.encounter.round != 1)}"


async def close_fight(fight: Fight) -> None:
    stop_the_fight(fight, _length(fight))
    await lapse_effects(fight, lambda until: until.clock is None)
    fight.change_scene(lambda scene: scene.without(Missile).__replace__(surprise=False))
    for who in fight.encounter.order:
        fight.update_status(who, lambda status: status.__replace__(initiative=(), acted=False, turn=Turn()))
        for kind in _ENDS_WITH_THE_FIGHT:
            fight.end_effect(who, kind)
    await sum_up.run(fight)


@command(
    "See to the dying",
    "see to the wounded|dying",
    menu="Fight",
    offered=lambda fight: fight.encounter.active is None and bool(cases(fight)),
)
async def offer_first_aid(fight: Fight) -> None:
    """Have each side's best medic try once to stabilize each of its dying, while a round goes by."""
    if fight.encounter.round or not cases(fight):
        raise BadInput("That is for after a fight, when someone who is still up has a friend who is losing blood.")

    def card() -> Choice | None:
        notes = [f"{fight[medic].name} would see to {fight[who].name}." for who, medic in cases(fight).items()]
        options = Option("treat", "Stabilize"), Option("no", "Not now")
        title = f"Give first aid to {listing([fight[who].name for who in cases(fight)], most=3)}?"
        return gm_card("first aid", title, "Dying", (), *options, notes=notes[:4]) if notes else None

    if await fight.choose(card) == "treat":
        for patient, medic in cases(fight).items():
            await give_first_aid(fight, medic, patient)
        await pass_time(fight, Interval(6, resting=True, is_jump=True))


def _state(fight: Fight, who: Id) -> tuple[str, str]:
    if fight[who].status.has("dead"):
        return "dead", ""
    row, presence = fight.kind_of(who).row(fight, who), fight[who].presence
    words = [f"{pool.name} {pool.value} of {pool.maximum}" for pool in row.pools]
    badges = *map(views.condition_badge, fight.conditions(who)), *row.badges
    words += [badge.text[0].lower() + badge.text[1:] for badge in badges]
    return ", ".join(words + [presence] * (presence != "present")), ""


@command("Sum up", "summary", menu="Fight")
async def sum_up(fight: Fight) -> None:
    """Log how everyone stands: Stamina, Lifeblood or SI, conditions and damaged systems."""
    log_summary(fight, lambda who: is_down(fight, who), lambda who: _state(fight, who))
