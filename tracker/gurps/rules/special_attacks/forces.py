"""Surge, and the knockback of attacks that would otherwise have none (B104-105)."""

from tracker.gurps.core.conditions import afflict, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.knockback import KNOCKBACK_YARDS, damage_per_yard
from tracker.gurps.core.injury.wounds import STRUCK, Impact
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.rolls.success import margin_of
from tracker.gurps.model.sheet.scores import max_hp


@KNOCKBACK_YARDS.hook("dkb")
def _whatever_its_type(fight: Fight, impact: Impact, yards: int) -> int:
    """An attack that was given Double Knockback is meant to throw its victim, though it burns or cuts deep."""
    blow = impact.blow
    if yards or "nkb" in blow.damage.flags or blow.tags & {"internal", "delayed"}:
        return yards
    return 2 * blow.basic // damage_per_yard(fight, blow.victim)


@KNOCKBACK_YARDS.hook("delayed")
def _only_at_first(fight: Fight, impact: Impact, yards: int) -> int:
    """The later cycles of an attack throw nobody."""
    return 0


@STRUCK.hook("sur", "electrical")
async def _short_circuit(fight: Fight, impact: Impact) -> None:
    """A critical hit shuts an electrical body down (B134). So, briefly, do over HP/3 and a failed HT roll."""
    blow, harm = impact
    who = blow.victim
    if not fight.features(who).has("electrical") or is_out(fight, who):
        return
    if "critical" in blow.tags:
        await afflict(fight, who, "unconscious", page="B134")
    elif 3 * harm.injury > max_hp(fight[who].sheet):
        roll = await roll_against(fight, who, "surge", ["HT"], "withstands the surge", "B105")
        if roll and not roll.succeeded:
            await afflict(fight, who, "paralyzed", fight.for_seconds(-await margin_of(fight, roll)), page="B105")
