"""Play the foes: every NPC's turn, one step of Undo each, until it is a PC's."""

from typing import cast

from tracker.engine.controller import MIDWAY, Controller
from tracker.engine.errors import BadInput
from tracker.engine.roster import end_turn
from tracker.engine.tactics import Tactics, sides_standing

LINES = ("play the foes", "play foes")
SUMMARY = "Plays every NPC until it is a PC's turn, and carries on after each answer."


def start(controller: Controller) -> None:
    """Start the fight or end a PC's finished turn, if need be. The turns are then played by `play_next`."""
    encounter, question = controller.encounter, controller.question
    if controller.system.tactics is None:
        raise BadInput(f"{controller.system.name} has no automatic turns.")
    if all(each.player for each in encounter.present()):
        raise BadInput("There are no NPCs in the fight to play.")
    active = None if encounter.active is None else encounter[encounter.active]
    if active and not active.player:
        if question and question.tentative and controller.may_pass_turn:
            controller.cancel()
    elif question:
        raise BadInput(MIDWAY)
    elif active and not _has_acted(controller):
        raise BadInput(f"It is {active.name}'s turn, and a PC's turn belongs to the player. Play it or end it first.")
    else:
        controller.do(end_turn())
    controller.foes_played = set()


def _has_acted(controller: Controller) -> bool:
    now = controller.encounter
    for step in reversed(controller.history.done):
        before = step.position.start.before
        if (before.active, before.round) != (now.active, now.round):
            break
        if step.command and controller.system.command(step.command.name).turn_action:
            return True
    return False


def stop(controller: Controller) -> None:
    controller.foes_played = None


def is_due(controller: Controller) -> bool:
    """Whether there is a turn to play now. It stops at a PC's turn, after a round with none, or at a win."""
    played, encounter = controller.foes_played, controller.encounter
    if played is None or controller.question:
        return False
    is_won = played and len(sides_standing(cast(Tactics, controller.system.tactics), controller.fight)) < 2
    if is_won or encounter.active is None or encounter[encounter.active].player or encounter.active in played:
        stop(controller)
    return controller.foes_played is not None


def play_next(controller: Controller) -> None:
    """Play the turn that `is_due`."""
    who, tactics, played = controller.encounter.active, controller.system.tactics, controller.foes_played
    assert who is not None and tactics is not None and played is not None
    played.add(who)
    controller.do(tactics.play_turn(who))
