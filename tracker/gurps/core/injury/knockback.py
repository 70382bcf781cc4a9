"""Knockback (B378)."""

from typing import NamedTuple

from tracker.engine.encounter import Id
from tracker.engine.log_events import About
from tracker.engine.modifiers import Modifier
from tracker.engine.stages import Event, Refine
from tracker.gurps.core.conditions import LYING, fall, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.wounds import STRUCK, Impact
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.switches import NO_CHECKS
from tracker.gurps.model.sheet.scores import max_hp


class Knockback(NamedTuple):
    victim: Id
    yards: int
    away_from: Id | None


KNOCKBACK_YARDS: Refine[Impact, int] = Refine("how far a blow knocks its victim")
KNOCKED_BACK: Event[Knockback] = Event("the victim is thrown back, before the roll to stay up")


def damage_per_yard(fight: Fight, victim: Id) -> int:
    """ST−2, or HP−2 for one who has no ST or cannot resist."""
    sheet = fight[victim].sheet
    st = sheet.st if sheet.st and not is_out(fight, victim) else max_hp(sheet)
    return max(1, fight.features(victim).score("knockback ST", st) - 2)


def usual_yards(fight: Fight, impact: Impact) -> int:
    """Crushing blows always, and cutting ones that DR stops: a yard per ST−2 of basic damage."""
    blow, harm = impact
    damage = blow.damage
    if (
        "nkb" in damage.flags
        or "internal" in blow.tags
        or not (damage.kind == "cr" or (damage.kind == "cut" and not harm.penetrating))
    ):
        return 0
    return blow.basic * (2 if "dkb" in damage.flags else 1) // damage_per_yard(fight, blow.victim)


async def knock_back(fight: Fight, victim: Id, yards: int, away_from: Id | None) -> None:
    fight.log_public(
        fight[victim],
        f" is knocked back {yards} {'yard' if yards == 1 else 'yards'}.",
        page="B378",
        tone="warning",
        event=About(brief="knocked back"),
    )
    await KNOCKED_BACK(fight, Knockback(victim, yards, away_from))

    def can_fall() -> bool:
        is_afoot = fight[victim].status.posture not in LYING and fight[victim].carrier is None
        return is_afoot and not is_out(fight, victim) and not fight.is_on(NO_CHECKS.id)

    scores, distance = ["DX", "Acrobatics", "Judo"], Modifier("Yards past the first", 1 - yards, "B378")
    roll = await roll_against(
        fight, victim, "knockback", scores, "tries to stay up", "B378", distance, only_if=can_fall
    )
    if roll and not roll.succeeded:
        await fall(fight, victim, "B378")


@STRUCK.hook()
async def _on_impact(fight: Fight, impact: Impact) -> None:
    if yards := KNOCKBACK_YARDS(fight, impact, usual_yards(fight, impact)):
        await knock_back(fight, impact.blow.victim, yards, impact.blow.attacker)
