"""Postures, what they modify, and how they may change (B364, B368, B551)."""

from typing import Literal

from msgspec import Struct

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Many, Who
from tracker.engine.questions import Refusal
from tracker.engine.views import Badge
from tracker.gurps.core.attack.plan import ATTACK_MODIFIERS, ATTACK_REFUSALS, Attack
from tracker.gurps.core.conditions import LYING
from tracker.gurps.core.defense.options import DEFENSE_MODIFIERS, Defense
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.switches import ARMOR_DELAY
from tracker.gurps.core.turn.maneuvers import MANEUVER_REFUSALS, Declared, is_on_turn, maneuver_of, take_maneuver
from tracker.gurps.core.turn.posture_changes import POSTURE_REFUSALS, POSTURE_TAKEN, Shift
from tracker.gurps.core.vitals import encumbrance, step
from tracker.gurps.model.catalogue import table
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.ids import ModifierId
from tracker.gurps.model.sheet.weapons import CLOSE
from tracker.gurps.model.status import Posture


class Stance(Struct, frozen=True, forbid_unknown_fields=True):
    melee: int
    defense: int
    to_be_shot: int

    @property
    def penalty_id(self) -> Literal["lying", "low"]:
        return "lying" if self.melee < -2 else "low"


class Shifting(Effect, frozen=True, tag="shifting"):
    posture: Posture
    seconds: int
    needed: int
    shown = Badge("To {posture} {seconds}/{needed} s", tip="Changing posture under a load (B395)")


STANCES = table("postures", dict[Posture, Stance])
_NOT_STANDING = tuple(posture for posture in STANCES if posture != "standing")
_LOWERED = ("torso", "vitals", "groin", "leg")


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
        if posture == "crouching":
            await _check_crouch(fight, who)
    elif {now, posture} == {"standing", "kneeling"} and may_step:
        page = "B364"
        fight.set_turn_flag(who, "stepped")
        fight.set_turn_flag(who, "rose or knelt")
    elif await take_maneuver(fight, who, "change posture") and _has_shifted(fight, Shift(who, posture)):
        page = "B364"
    else:
        return
    await take_posture(fight, who, posture, page)


async def _check_crouch(fight: Fight, who: Id) -> None:
    if fight.encounter.round and not is_on_turn(fight, who):
        await fight.refuse(f"It is not {fight[who].name}'s turn, so it is too late to crouch.", "B368")
    elif fight.turn(who).moved > step(fight, who):
        await fight.refuse(f"{fight[who].name} has moved more than a step, and cannot crouch until next turn.", "B368")


def _has_shifted(fight: Fight, shift: Shift) -> bool:
    """Under a load it may take a second for each level, in the old posture until the last (B395)."""
    who, posture = shift
    if not fight.is_on(ARMOR_DELAY.id):
        return True
    begun, needed = fight[who].status.one(Shifting), encumbrance(fight, who)
    seconds = begun.seconds + 1 if begun and begun.posture == posture else 1
    fight.end_effect(who, Shifting)
    if seconds < needed:
        fight.add_effect(who, Shifting(posture, seconds, needed, until=fight.through_next_turn(who)))
        fight.log_public(fight[who], f" is changing posture: {seconds} of {needed} seconds.", page="B395")
    return seconds >= needed


async def take_posture(fight: Fight, who: Id, posture: Posture, page: str = "") -> None:
    fight.update_status(who, lambda status: status.__replace__(posture=posture))
    fight.log_public(fight[who], f" is now {posture}.", page=page)
    await POSTURE_TAKEN(fight, Shift(who, posture))


@command("Set posture", "{who} is|are {posture}", menu="Combatant")
async def set_posture(fight: Fight, who: Many, posture: Posture) -> None:
    """Put fighters in a posture, at no cost."""
    for each in who:
        await take_posture(fight, each, posture)


@POSTURE_REFUSALS.hook(LYING)
def _cannot_stand_from_lying(fight: Fight, shift: Shift) -> list[Refusal]:
    if fight[shift.who].status.posture in LYING and shift.posture in ("standing", "crouching"):
        return [Refusal(f"{fight[shift.who].name} is lying down, and must first kneel, sit or crawl.", "B364")]
    return []


@MANEUVER_REFUSALS.hook("rose or knelt")
def _needs_a_step(fight: Fight, declared: Declared) -> list[Refusal]:
    who, maneuver = declared
    turn = fight.turn(who)
    if "rose or knelt" in turn.marks and not turn.acted and maneuver.movement != "step":
        return [Refusal(f"{fight[who].name} has changed posture as a step, and {maneuver.label} has none.", "B364")]
    return []


@ATTACK_REFUSALS.hook("crawling")
def _crawling_reach(fight: Fight, attack: Attack) -> list[Refusal]:
    if fight[attack.who].status.posture == "crawling" and attack.is_melee and CLOSE not in attack.mode.reach:
        return [Refusal(f"{fight[attack.who].name} is crawling, and can attack only at reach C.", "B551")]
    return []


@ATTACK_MODIFIERS.hook(_NOT_STANDING)
def _on_attack(fight: Fight, attack: Attack) -> list[Modifier]:
    if attack.is_melee:
        posture = fight[attack.who].status.posture
        return [Modifier(posture.capitalize(), STANCES[posture].melee, "B551", STANCES[posture].penalty_id)]
    target = fight[attack.target]
    if target.sheet.body.location(attack.location).kind not in _LOWERED:
        return []
    posture = target.status.posture
    return [Modifier(f"Target {posture}", STANCES[posture].to_be_shot, "B551", ModifierId.TARGET_POSTURE)]


@DEFENSE_MODIFIERS.hook(_NOT_STANDING)
def _on_defense(fight: Fight, defense: Defense) -> list[Modifier]:
    posture = fight[defense.who].status.posture
    return [Modifier(posture.capitalize(), STANCES[posture].defense, "B551")]
