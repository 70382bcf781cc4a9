"""Postures, what they modify, and how they may change (B364, B368, B551)."""

from typing import NamedTuple

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Many, Who
from tracker.engine.questions import Refusal
from tracker.engine.stages import Event, Gather
from tracker.gurps.attack.plan import ATTACK_MODIFIERS, Attack
from tracker.gurps.conditions import LYING
from tracker.gurps.defense.options import DEFENSE_MODIFIERS, Defense
from tracker.gurps.fight import Fight
from tracker.gurps.status import Posture
from tracker.gurps.turn.maneuvers import maneuver_of, take_maneuver


class Stance(NamedTuple):
    melee: int
    defense: int
    to_be_shot: int


class Shift(NamedTuple):
    who: Id
    posture: Posture


STANCES: dict[Posture, Stance] = {
    "standing": Stance(0, 0, 0),
    "crouching": Stance(-2, 0, -2),
    "kneeling": Stance(-2, -2, -2),
    "crawling": Stance(-4, -3, -2),
    "sitting": Stance(-2, -2, -2),
    "prone": Stance(-4, -3, -2),
    "face up": Stance(-4, -3, -2),
}
_LOWERED = ("torso", "vitals", "groin", "leg")

POSTURE_REFUSALS: Gather[Shift, Refusal] = Gather("why a fighter cannot take a posture")
POSTURE_TAKEN: Event[Shift] = Event("a fighter has taken a posture by choice")


@command("Change Posture", "{who} goes|gets {posture}", turn_action=True, menu="Turn")
async def change_posture(fight: Fight, who: Who, posture: Posture) -> None:
    """Change posture in the cheapest legal way: freely, in place of a step, or as the turn's maneuver."""
    now, turn = fight[who].status.posture, fight.turn(who)
    if posture == now:
        return
    for refusal in POSTURE_REFUSALS(fight, Shift(who, posture)):
        await fight.refuse(*refusal)
    may_step = fight.encounter.active == who and not turn.moved and "stepped" not in turn.marks
    may_step &= not turn.maneuver or maneuver_of(fight, who).movement == "step"
    if {now, posture} == {"standing", "crouching"}:
        page = "B368"
    elif {now, posture} == {"standing", "kneeling"} and may_step:
        page = "B364"
        fight.leave_mark(who, "stepped")
    elif await take_maneuver(fight, who, "change posture"):
        page = "B364"
    else:
        return
    await take_posture(fight, who, posture, page)


async def take_posture(fight: Fight, who: Id, posture: Posture, page: str = "") -> None:
    fight.mark(who, lambda status: status.__replace__(posture=posture))
    fight.tell(f"{fight[who].name} is now {posture}.", page)
    await POSTURE_TAKEN(fight, Shift(who, posture))


@command("Set posture", "{who} is|are {posture}", menu="Combatant")
async def set_posture(fight: Fight, who: Many, posture: Posture) -> None:
    """Put fighters in a posture, at no cost."""
    for each in who:
        await take_posture(fight, each, posture)


def _no_leaping_up(fight: Fight, shift: Shift) -> list[Refusal]:
    if fight[shift.who].status.posture in LYING and shift.posture in ("standing", "crouching"):
        return [Refusal(f"{fight[shift.who].name} is lying down, and must first kneel, sit or crawl.", "B364")]
    return []


def _on_attack(fight: Fight, attack: Attack) -> list[Modifier]:
    if attack.is_melee:
        posture = fight[attack.who].status.posture
        return [Modifier(posture.capitalize(), STANCES[posture].melee, "B551")]
    target = fight[attack.target]
    if target.sheet.body.location(attack.location).kind not in _LOWERED:
        return []
    return [Modifier(f"Target {target.status.posture}", STANCES[target.status.posture].to_be_shot, "B551")]


def _on_defense(fight: Fight, defense: Defense) -> list[Modifier]:
    posture = fight[defense.who].status.posture
    return [Modifier(posture.capitalize(), STANCES[posture].defense, "B551")]


RULES = (
    change_posture,
    set_posture,
    POSTURE_REFUSALS.plug(_no_leaping_up),
    ATTACK_MODIFIERS.plug(_on_attack),
    DEFENSE_MODIFIERS.plug(_on_defense),
)
