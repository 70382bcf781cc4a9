"""The maneuver bar: what the active fighter can do."""

from collections.abc import Iterator

from tracker.engine.commands import AnyDeclaration, Command
from tracker.engine.encounter import Id
from tracker.engine.stages import Refine
from tracker.engine.views import Offer
from tracker.gurps.core.arms import gear_of, state_of
from tracker.gurps.core.exchange.sequence import attack
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.turn.maneuvers import MANEUVER_REFUSALS, Declared, Maneuver, declare, maneuvers
from tracker.gurps.rules.maneuvers.aim import aim
from tracker.gurps.rules.maneuvers.concentrate import concentrate
from tracker.gurps.rules.maneuvers.evaluate import evaluate
from tracker.gurps.rules.maneuvers.exchange import accept, hold_out, loose_weapons, offered_to, pick_up
from tracker.gurps.rules.maneuvers.fast_draw import fast_draw, fast_draw_skill
from tracker.gurps.rules.maneuvers.feint import feint
from tracker.gurps.rules.maneuvers.postures import STANCES, change_posture
from tracker.gurps.rules.maneuvers.ready import drop_weapon, ready, sheathe
from tracker.gurps.rules.maneuvers.tasks import USUAL_TASKS, Task, work
from tracker.gurps.rules.maneuvers.wait import brace, plan_wait, react, thrust_reach, wait, waiters

MANEUVER_OFFER: Refine[Declared, Offer] = Refine("a maneuver's button")
TURN_OFFERS: Refine[Id, list[Offer]] = Refine("the whole bar")


def turn_offers(fight: Fight) -> list[Offer]:
    who = fight.encounter.active
    if who is None:
        return []
    by_name: dict[str, list[Maneuver]] = {}
    for maneuver in maneuvers(fight):
        by_name.setdefault(maneuver.name, []).append(maneuver)
    bar = []
    for name, rows in by_name.items():
        offers = [_offer(fight, who, row) for row in rows]
        label = next((row.button for row in rows if row.button), offers[0].label.partition(" (")[0])
        chosen = any(offer.chosen for offer in offers)
        refusal = offers[0].refusal if all(offer.refusal for offer in offers) else ""
        group = Offer(label, None, name.title(), chosen, refusal, tuple(offers))
        button = group if len(offers) > 1 else offers[0].__replace__(label=label)
        bar.append(button.__replace__(shortcut=rows[0].shortcut, id=name))
    if reactions := [Offer(fight[each].name, react(each)) for each in waiters(fight) if each != who]:
        bar.append(Offer("React", None, "A waiting fighter acts now (B366)", more=tuple(reactions)))
    return [each if each.id in by_name else each.__replace__(timely=True) for each in TURN_OFFERS(fight, who, bar)]


def _offer(fight: Fight, who: Id, maneuver: Maneuver) -> Offer:
    declared, turn = Declared(who, maneuver), fight.turn(who)
    refusals = MANEUVER_REFUSALS(fight, declared)
    offer = Offer(
        maneuver.label,
        _command(who, maneuver),
        f"{maneuver.summary} ({maneuver.page})",
        chosen=(turn.maneuver, turn.option) == (maneuver.name, maneuver.option),
        refusal=refusals[0].reason if refusals else "",
    )
    if maneuver.name == "change posture":
        now = fight[who].status.posture
        postures = (Offer(each.capitalize(), change_posture(who, each), chosen=each == now) for each in STANCES)
        offer = offer.__replace__(command=None, more=tuple(postures))
    elif maneuver.name in ("ready", "wait"):
        offer = offer.__replace__(
            command=None, more=tuple((readies if maneuver.name == "ready" else _waits)(fight, who))
        )
    return MANEUVER_OFFER(fight, declared, offer)


def _command(who: Id, maneuver: Maneuver) -> Command:
    if maneuver.attacks:
        return attack(who, maneuver=maneuver.key)
    detailed: dict[str, AnyDeclaration] = {"aim": aim, "evaluate": evaluate, "feint": feint, "concentrate": concentrate}
    return detailed[maneuver.name].partly(who=who) if maneuver.name in detailed else declare(who, maneuver.key)


def readies(fight: Fight, who: Id) -> Iterator[Offer]:
    """What the fighter most likely needs comes first."""
    fighter = fight[who]
    gear = [(weapon, state_of(fighter, weapon)) for weapon in gear_of(fighter)]
    for task in fighter.status.all(Task):
        if not any(task.name.endswith(f" the {weapon.name}") for weapon, _ in gear):
            yield Offer(f"Go on {task.name}", work(who, task.name))
    if offer := offered_to(fight, who):
        yield Offer(f"Accept the {offer[1].weapon}", accept(who))
    for weapon, state in gear:
        verb = "Pick up" if state.dropped else "Draw" if not state.hand else "Recover" if state.unready else "Reload"
        if not state.broken and (verb != "Reload" or state.fired):
            yield Offer(f"{verb} {weapon.name}", ready(who, weapon.name))
        if verb == "Draw" and fast_draw_skill(fighter, weapon):
            yield Offer(f"Fast-Draw {weapon.name}", fast_draw(who, weapon.name), "Free on a success (B194)")
    if loose := [Offer(name, pick_up(who, name)) for name, (owner, _) in loose_weapons(fight).items() if owner != who]:
        yield Offer("Pick up", more=tuple(loose))
    for weapon, state in gear:
        if state.hand:
            name = weapon.name
            uses = (
                Offer("Put away", sheathe(who, name)),
                Offer("Drop", drop_weapon(who, name)),
                Offer("Hand over…", hold_out.partly(who=who, weapon=name)),
                Offer("To the main hand", ready(who, name, "main"), chosen=state.hand == "main"),
                Offer("To the off hand", ready(who, name, "off"), chosen=state.hand == "off"),
                Offer("In both hands", ready(who, name, "both"), chosen=state.hand == "both"),
            )
            yield Offer(name, more=uses)
    tasks = (Offer(task.capitalize(), work(who, task), f"{time} s (B383)") for task, time in USUAL_TASKS.items())
    yield Offer("Long action", more=(*tasks, Offer("Other…", work.partly(who=who))))
    yield Offer("Just Ready", declare(who, "ready"))


def _waits(fight: Fight, who: Id) -> Iterator[Offer]:
    yield Offer("Attack a foe who comes within reach", wait(who))
    yield Offer("Attack a foe who attacks", wait(who, "attack"))
    if thrust_reach(fight, who):
        yield Offer("Brace for a stop thrust", brace(who))
    yield Offer("Something else…", plan_wait(who))
