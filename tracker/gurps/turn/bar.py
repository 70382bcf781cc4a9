"""The maneuver bar: what the active fighter can do."""

from tracker.engine.commands import AnyDeclaration, Command
from tracker.engine.encounter import Id
from tracker.engine.stages import Refine
from tracker.engine.views import Offer
from tracker.gurps.attack.sequence import attack
from tracker.gurps.fight import Fight
from tracker.gurps.turn.aim import aim
from tracker.gurps.turn.maneuvers import MANEUVER_REFUSALS, Declared, Maneuver, declare, maneuvers
from tracker.gurps.turn.postures import STANCES, change_posture
from tracker.gurps.turn.ready import ready

MANEUVER_OFFER: Refine[Declared, Offer] = Refine("a maneuver's button")
TURN_OFFERS: Refine[Id, list[Offer]] = Refine("the whole bar")

_SHORT = {
    "all-out attack": "All-Out",
    "all-out defense": "Defend",
    "move and attack": "Move + Attack",
    "change posture": "Posture",
    "do nothing": "Nothing",
}


def turn_offers(fight: Fight) -> list[Offer]:
    who = fight.encounter.active
    if who is None:
        return []
    by_name: dict[str, list[Offer]] = {}
    for maneuver in maneuvers(fight):
        by_name.setdefault(maneuver.name, []).append(_offer(fight, who, maneuver))
    bar = []
    for name, offers in by_name.items():
        label = _SHORT.get(name, offers[0].label.partition(" (")[0])
        chosen = any(offer.chosen for offer in offers)
        refusal = offers[0].refusal if all(offer.refusal for offer in offers) else ""
        group = Offer(label, None, name.title(), chosen, refusal, tuple(offers))
        bar.append(group if len(offers) > 1 else offers[0]._replace(label=label))
    return TURN_OFFERS(fight, who, bar)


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
        offer = offer._replace(command=None, more=tuple(postures))
    return MANEUVER_OFFER(fight, declared, offer)


def _command(who: Id, maneuver: Maneuver) -> Command:
    if maneuver.attacks:
        return attack(who, options=f"maneuver {maneuver.key}")
    detailed: dict[str, AnyDeclaration] = {"aim": aim, "ready": ready}
    return detailed[maneuver.name].partly(who=who) if maneuver.name in detailed else declare(who, maneuver.key)
