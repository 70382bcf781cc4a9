"""Penetration modifiers: what an attack needs to reach its victim, in place of piercing DR (B416)."""

import re

from tracker.gurps.core.capabilities import crippled_parts
from tracker.gurps.core.conditions import has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, layers_against, location_of
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.character import Gear
from tracker.gurps.model.sheet.damage import PIERCING
from tracker.gurps.model.status import Fighter, features_of, worn_armor

_BREATHING_GEAR = re.compile(r"gas mask|respirator|air tank|vacc suit|vacuum suit", re.I)


def is_blind(fighter: Fighter) -> bool:
    """By birth, by a condition, or with no eye left."""
    if features_of(fighter).has("blind") or fighter.status.condition("blinded"):
        return True
    lost = len(crippled_parts(fighter, "eye")) if fighter.status.crippled else 0
    return lost > 0 and lost + features_of(fighter).has("one eye") >= len(fighter.sheet.body.of_kind("eye"))


def _is_suited(fighter: Fighter) -> bool:
    return any("sealed" in armor.tags for armor in worn_armor(fighter))


def keeps_out(fighter: Fighter) -> bool:
    """Whether a body or its suit is sealed."""
    return _is_suited(fighter) or features_of(fighter).has("sealed")


def obstacle(fight: Fight, blow: Blow) -> str:
    """Why the attack has no effect, or nothing if it gets through."""
    fighter, features = fight[blow.victim], fight.features(blow.victim)
    sheet, location = fighter.sheet, location_of(fight, blow)
    is_suited, is_sealed = _is_suited(fighter), keeps_out(fighter)
    is_covered = any(
        dr and armor in worn_armor(fighter) and not armor.tough_skin for dr, armor in layers_against(fight, blow)
    )
    match blow.damage.riders.delivery:
        case "blood" | "contact" if blow.is_area:
            return "they are sealed against it" if is_sealed else ""
        case "contact" if is_covered or is_sealed:
            return "it does not touch bare skin"
        case "blood":
            open_wounds = {each.location for each in fighter.status.wounds if each.kind in {"cut", "imp", *PIERCING}}
            if location.name not in open_wounds and (is_covered or location.kind not in ("eye", "face")):
                return "it reaches no open wound, eye or mouth"
        case "smell" if features.has("no smell"):
            return "they do not smell it"
        case "respiratory" | "smell":
            worn: tuple[Gear | Armor, ...] = (*sheet.gear, *worn_armor(fighter))
            is_masked = is_suited or any(_BREATHING_GEAR.search(each.name) for each in worn)
            if is_masked or features.has("no breathing", "filter lungs") or has(fight, blow.victim, "holding breath"):
                return "they do not breathe it in"
        case "vision" if is_blind(fighter) or blow.from_behind or has(fight, blow.victim, "unconscious"):
            return "they do not see it"
        case "hearing" if features.has("deaf") or has(fight, blow.victim, "deaf", "deafened"):
            return "they do not hear it"
    return ""
