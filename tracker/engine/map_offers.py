"""What the active combatant can do at a hex or to someone, found by trying each turn action that could go there."""

from collections.abc import Iterator

from tracker.board.hexes import Hex
from tracker.engine.commands import Command
from tracker.engine.controller import Controller
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.turn_card import for_the_active
from tracker.engine.views import Offer


def offers_at(controller: Controller, hex: Hex) -> list[Offer]:
    """Those that are allowed come first. One that makes no sense there is left out."""
    fight, encounter = controller.fight, controller.encounter
    place = None if encounter.active is None else encounter[encounter.active].place
    if place is None or encounter.board is None:
        return []
    facing = place.hex.direction_to(hex, encounter.board.facings or 6)
    values = {"hex": hex, "way": hex, "hexes": (hex,), "spot": hex.centre, "direction": facing}
    found = []
    for each in controller.system.commands.values():
        second = list(each.parameters.values())[1:2] if each.turn_action and each.menu else []
        known = {first.name: values[first.kind.shape] for first in second if first.kind.shape in values}
        if known and (command := for_the_active(fight, each, **known)):
            found.append(Offer(each.label, command, each.summary))
    tried = _tried(controller, [*found, *controller.system.offers_at(fight, hex)])
    return sorted(tried, key=lambda offer: (bool(offer.refusal), not offer.label.startswith("Move")))


def offers_on(controller: Controller, target: Id) -> list[Offer]:
    """The game's own offers, and after the first whatever else is allowed: for a friend, a level down."""
    fight, who = controller.fight, controller.encounter.active
    own = list(controller.system.offers(fight, target))
    if who is None or who == target:
        return own
    listed = {each.command.name for each in own if each.command}
    found = [
        Offer(each.label, command, each.summary)
        for each in controller.system.commands.values()
        if each.turn_action and each.menu and each.name not in listed and "target" in each.parameters
        if (command := for_the_active(fight, each, target=target))
    ]
    allowed = tuple(offer for offer in _tried(controller, found) if not offer.refusal)
    if allowed and fight[who].side == fight[target].side:
        return [*own, Offer(f"More by {fight[who].name}", more=allowed)]
    return [*own[:1], *allowed, *own[1:]]


def _tried(controller: Controller, offers: list[Offer]) -> Iterator[Offer]:
    for offer in offers:
        try:
            yield offer.__replace__(refusal=_refusal(controller, offer.command)) if offer.command else offer
        except BadInput:
            continue


def _refusal(controller: Controller, command: Command) -> str:
    trial = controller.trial()
    trial.do(command)
    return trial.question.title if trial.question and trial.question.purpose == "refusal" else ""
