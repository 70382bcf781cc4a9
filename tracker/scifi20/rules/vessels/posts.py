"""The bar of a vessel's turn: a menu for each post, of what its hand may do."""

from collections.abc import Callable, Iterator
from functools import partial, wraps
from typing import TypeVar

from tracker.engine.commands import AnyDeclaration, Command
from tracker.engine.encounter import Id
from tracker.engine.questions import Refusal
from tracker.engine.roster import end_turn
from tracker.engine.stages import Gather, Refine
from tracker.engine.views import Badge, Marking, Mover, Offer
from tracker.scifi20.core.actions import action, has_turn
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.views import BADGES
from tracker.scifi20.model.vessel import POSTS
from tracker.scifi20.rules.vessels import crew
from tracker.scifi20.rules.vessels.crew import Duty, Hand, Job
from tracker.scifi20.rules.vessels.shots import mount_refusal
from tracker.scifi20.rules.vessels.status import foes_of, has_vessels, is_disabled

POST_OFFERS: Gather[Hand, Offer] = Gather("what the hand at a post may do")

MOVER: Refine[Id, Mover | None] = Refine("what plans a vessel's move when its token is dragged")
TOKEN_ARCS: Gather[Id, Marking] = Gather("what is drawn around a vessel's token")

D = TypeVar("D", bound=AnyDeclaration)

crew_action = partial(action, menu="Turn/Vessel", offered=has_vessels)
"""Declares a turn action of a vessel's crew."""

_COSTS = {"free": "free", "move": "move", "standard": "standard", "full": "full round"}


def offer(fight: Fight, label: str, duty: Duty, order: Command, tip: str = "", barred: Refusal | None = None) -> Offer:
    """An item of a post's menu, with its cost and whatever forbids it."""
    refused = barred or crew.refusal(fight, duty)
    return Offer(f"{label} ({_COSTS[duty.cost]})", order, tip, refusal=refused.reason if refused else "")


def group(label: str, offers: list[Offer], tip: str = "") -> Offer:
    """A menu, which is refused if all of its items are."""
    refused = offers[0].refusal if all(each.refusal for each in offers) else ""
    return Offer(label, tip=tip, refusal=refused, more=tuple(offers))


def listed(
    job: Job,
    label: str,
    when: Callable[..., object] = lambda *_: True,
    barred: Callable[..., Refusal | None] = lambda *_: None,
) -> Callable[[D], D]:
    """Put a `crew_action` in its post's menu: once, or once for each enemy vessel if it takes a `target`.

    `when` is handed the fight, the hand and any target; `barred`, the fight, the vessel and any target.
    """

    def declaring(order: D) -> D:
        @wraps(order.run)
        def offers(fight: Fight, hand: Hand) -> Iterator[Offer]:
            own, aimed = hand.vessel, "target" in order.parameters and order.parameters["target"].required
            for targets in [(foe,) for foe in foes_of(fight, own)] if aimed else [()]:
                if when(fight, hand, *targets):
                    text = " ".join([label, *(fight[each].name for each in targets)])
                    refused = barred(fight, own, *targets)
                    yield offer(fight, text, job(hand), order(own, *targets), order.summary, refused)

        vars(order)["hooks"] = [POST_OFFERS.hook(job.post).of(offers)]
        return order

    return declaring


def _progress(fight: Fight, hand: Hand) -> str:
    """How many guns are still to fire; or what a post has left, once it has acted."""
    if not fight.encounter.round:
        return ""
    if hand.post == "gunner":
        guns = fight.vessel(hand.vessel).armament
        ready = sum(not mount_refusal(fight, hand.vessel, gun) for gun in guns)
        return f" {ready}/{len(guns)}" if ready else " ✓" * bool(guns and crew.watch(fight, hand.vessel).mounts)
    left = crew.actions_left(fight, hand)
    return " ½" if left == 1 else " ✓" * bool(crew.tasks_of(fight, hand))


def _is_open(offer: Offer) -> bool:
    return not offer.refusal and (not offer.more or any(map(_is_open, offer.more)))


@BADGES.hook()
def _yet_to_act(fight: Fight, who: Id) -> Iterator[Badge]:
    if not fight.is_vessel(who) or not has_turn(fight, who) or is_disabled(fight, who):
        return
    sheet = fight.vessel(who)
    guns = [gun.name for gun in sheet.armament if not mount_refusal(fight, who, gun)]
    hands = (crew.hand_at(fight, who, post) for post in POSTS if post != "gunner")
    posts = [
        crew.title(sheet, hand.post)
        for hand in hands
        if crew.is_manned(fight, hand)
        and crew.actions_left(fight, hand)
        and any(map(_is_open, POST_OFFERS(fight, hand)))
    ]
    counts = [
        f"{len(names)} {word}{'s' * (len(names) > 1)}" for word, names in (("gun", guns), ("post", posts)) if names
    ]
    if counts:
        yield Badge(f"To act: {', '.join(counts)}", "good", f"Yet to act this round: {', '.join(guns + posts)}.")
    else:
        yield Badge("All have acted", tip="No gun or post has anything left to do this round.")


def turn_offers(fight: Fight, who: Id) -> list[Offer]:
    sheet, bar = fight.vessel(who), []
    for post in sorted(POSTS, key=lambda post: {"gunner": 0, "pilot": 1}.get(post, 2)):
        hand = crew.hand_at(fight, who, post)
        staffed = hand.person is not None or crew.unnamed_skill(sheet, post) is not None
        if (staffed or post in ("gunner", "computer")) and (offers := POST_OFFERS(fight, hand)):
            label = {"gunner": "Guns", "pilot": crew.title(sheet, post)}.get(post, post).capitalize()
            named = label if hand.person is None or post == "gunner" else f"{label}: {fight[hand.who].name.split()[0]}"
            tip = "" if post == "gunner" else f"{crew.name_of(fight, hand)}: {crew.bonus(fight, hand)}"
            bar.append(group(named + _progress(fight, hand), offers, tip))
    if people := [person for person in crew.aboard(fight, who) if fight.can_act(person)]:
        menus = [Offer(fight[each].name, more=tuple(_own_offers(fight, each))) for each in people]
        if menus := [menu for menu in menus if menu.more]:
            bar.append(Offer("Aboard", tip="Personal actions of those aboard.", more=tuple(menus)))
    return [*bar, Offer("End turn", end_turn(), "Pass the turn to whoever is next.")]


def _own_offers(fight: Fight, person: Id) -> list[Offer]:
    offers = fight.kind_of(person).turn_offers(fight, person)
    return [each.__replace__(shortcut="") for each in offers if each.command != end_turn()]
