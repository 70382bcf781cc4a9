"""What the program never picks as an attack, in Suggest or on an automatic turn."""

import re

from tracker.engine.roster import NEUTRAL
from tracker.gurps.core.attack.plan import Attack
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.sheet.weapons import Mode
from tracker.gurps.rules.areas.attacks import would_catch

_RIDER = re.compile(r"aura|follow[- ]?up|linked", re.I)


def is_attack(mode: Mode) -> bool:
    """An imported sheet lists auras and follow-ups among the modes, though nobody attacks with them."""
    if mode.use.aura or mode.use.emanation:
        return False
    return (mode.level is not None or bool(mode.skill)) and not _RIDER.fullmatch(mode.usage)


def endangers_friends(fight: Fight, attack: Attack) -> bool:
    """Whether a cone, area or blast would take in a neutral, or anyone of the attacker's side."""
    spared = fight[attack.who].side, NEUTRAL
    return any(who != attack.target and fight[who].side in spared for who in would_catch(fight, attack))
