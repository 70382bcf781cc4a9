"""The bar of what the active person can do, with each action's price held against the budget."""

from tracker.engine.commands import AnyDeclaration, Command, Declaration
from tracker.engine.encounter import Id
from tracker.engine.views import ITEMS, OTHER, Offer
from tracker.scifi20.core.actions import INTERRUPTING, Act, Cost, refusal
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.status import Posture
from tracker.scifi20.rules.activities import handling
from tracker.scifi20.rules.attacks.attack import attack
from tracker.scifi20.rules.attacks.full_attack import CHARGING, attacks_left
from tracker.scifi20.rules.movement import moving, postures
from tracker.scifi20.rules.movement.charge import charge
from tracker.scifi20.rules.movement.paces import Going, Pace, objection
from tracker.scifi20.rules.people import arms
from tracker.scifi20.rules.people.footprints import walker
from tracker.scifi20.rules.people.holds import is_grappling
from tracker.scifi20.rules.special.grappling import grapple
from tracker.scifi20.rules.special.stances import total_defense
from tracker.scifi20.rules.special.waiting import delay, offers_to_act, ready

_POSTURES: tuple[tuple[str, Posture], ...] = (("Stand up", "standing"), ("Kneel", "kneeling"), ("Drop prone", "prone"))
_PACES: tuple[tuple[Pace, AnyDeclaration], ...] = (
    ("move", moving.move),
    ("step", moving.step),
    ("withdraw", moving.withdraw),
    ("run", moving.run),
)


def turn_offers(fight: Fight, who: Id) -> list[Offer]:
    who = next((each for each in fight.encounter.order if INTERRUPTING in fight.turn(each).marks), who)

    def priced(label: str, command: Command, cost: Cost, tip: str = "", shortcut: str = "") -> Offer:
        refused = refusal(fight, Act(who, cost, label.lower()))
        return Offer(label, command, tip, refusal=refused.reason if refused else "", shortcut=shortcut)

    def plain(declaration: AnyDeclaration, cost: Cost, label: str = "", shortcut: str = "") -> Offer:
        return priced(label or declaration.label, declaration.partly(who=who), cost, declaration.summary, shortcut)

    def menu(path: str, *left_out: AnyDeclaration) -> tuple[Offer, ...]:
        listed = [each for each in fight.rulebook.all(Declaration) if each.menu == path and each not in left_out]
        return tuple(Offer(each.label, each.partly(who=who), each.summary) for each in listed if each.offered(fight))

    more = attacks_left(fight, who) or CHARGING in fight.turn(who).marks
    paces = []
    for pace, declaration in _PACES:
        refused = objection(fight, Going(walker(fight, who), pace))
        paces.append(plain(declaration, "free").__replace__(refusal=refused.reason if refused else ""))
    posture = fight[who].status.posture
    paces += [
        priced(label, postures.change_posture(who, to), "free" if posture == "standing" else "move")
        for label, to in _POSTURES
        if to != posture
    ]
    gear = [priced(f"Draw {each.name}", handling.draw(who, each.name), "free") for each in handling.stowed(fight, who)]
    for each in arms.held(fight, who):
        gear.append(priced(f"Put {each.name} away", handling.sheathe(who, each.name), "move"))
        gear.append(priced(f"Drop {each.name}", handling.drop(who, each.name), "free"))
    for item in handling.within_grasp(fight, who):
        gear.append(priced(f"Pick up {item.weapon.name}", handling.pick_up(who, item.weapon.name), "move"))
    if fight.person(who).shield:
        gear.append(plain(handling.shift_shield, "free"))
    bar = [
        plain(attack, "free" if more else "standard", shortcut="A"),
        Offer("Move", more=tuple(paces), refusal=paces[0].refusal and paces[1].refusal, shortcut="M"),
        plain(charge, "standard" if fight.turn(who).restricted else "full", shortcut="C"),
        plain(total_defense, "standard", "Defend", "D"),
        Offer("Special", more=menu("Turn/Special attacks", charge)),
        plain(ready, "standard", "Ready", "R"),
        plain(delay, "standard" if fight.turn(who).restricted else "full", shortcut="W"),
        Offer("Other", more=menu("Turn/Other actions"), id=OTHER),
        *([Offer("Gear", more=tuple(gear), id=ITEMS)] if gear else []),
    ]
    timely = [
        *([plain(grapple, "free" if more else "standard", shortcut="G")] if is_grappling(fight, who) else []),
        *([plain(postures.stand_up, "move", shortcut="U")] if posture == "prone" else []),
        *([plain(handling.reload, "move", shortcut="L")] if handling.unloaded(fight, who) else []),
        *(offer for each in fight.encounter.order for offer in offers_to_act(fight, each)),
    ]
    return [*bar, *(each.__replace__(timely=True) for each in timely)]
