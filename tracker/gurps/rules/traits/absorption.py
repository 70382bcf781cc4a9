"""DR that heals its owner by what it stops, or sends that back (B46-47)."""

from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import regain_fp
from tracker.gurps.core.injury.harm import Blow, dr_of, layers_against
from tracker.gurps.core.injury.wounds import STRUCK, Impact, heal, suffer

POINTS_AN_HP, POINTS_AN_FP = 2, 3


def _stopped_by(fight: Fight, impact: Impact, tag: str) -> int:
    """Layers further out take their share first."""
    blow, layers = impact.blow, layers_against(fight, impact.blow)
    place = next((place for place, layer in enumerate(layers) if tag in layer.armor.tags), None)
    if place is None:
        return 0
    outside, with_it = (min(dr_of(layers[:end], blow.damage.divisor), impact.harm.dr) for end in (place, place + 1))
    return max(0, min(blow.basic, with_it) - outside)


@STRUCK.hook("absorption")
async def _absorb(fight: Fight, impact: Impact) -> None:
    who = impact.blow.victim
    if points := _stopped_by(fight, impact, "absorption"):
        status = fight[who].status
        hp = min(status.injury, points // POINTS_AN_HP)
        fp = min(status.fatigue, (points - hp * POINTS_AN_HP) // POINTS_AN_FP)
        fight.log_gm(f"{fight[who].name} absorbs {points} points of damage.", "B46", "plain")
        if hp:
            await heal(fight, who, hp, "B46")
        if fp:
            await regain_fp(fight, who, fp)


@STRUCK.hook("reflection")
async def _reflect(fight: Fight, impact: Impact) -> None:
    """What comes back has no attacker, so that two mirrors do not go on for ever."""
    blow = impact.blow
    if blow.attacker is not None and not blow.is_area and (points := _stopped_by(fight, impact, "reflection")):
        fight.log_public(fight[blow.victim], " reflects the attack on ", fight[blow.attacker], ".", page="B47")
        await suffer(fight, Blow(blow.attacker, blow.damage, points, source=blow.source, ranged=blow.ranged))
