"""Which foes a fighter knows of, and so may act on."""

from tracker.engine.encounter import Id
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.rules.people.cover import is_unseen
from tracker.scifi20.rules.people.footprints import hexes_apart, metres_apart
from tracker.scifi20.rules.people.holds import tangle
from tracker.scifi20.rules.people.threats import is_sheltered
from tracker.scifi20.rules.vessels.crew import watch


def is_noticed(fight: Fight, who: Id, foe: Id) -> bool:
    """A hidden token is unknown to the party. Whoever hides or is unseen is given away by attacking, or by touch."""
    other = fight[foe]
    if other.hidden and any(each.player and each.side == fight[who].side for each in fight.encounter.present()):
        return False
    if not (is_unseen(fight, foe, who) or other.status.has("hiding")):
        return True
    has_attacked = other.status.turn.attacks or other.status.turn.opportunities or watch(fight, foe).mounts
    return bool(has_attacked) or hexes_apart(fight, who, foe) in (0, 1) or foe in tangle(fight, who)


def _is_within_reach(fight: Fight, who: Id, foe: Id) -> bool:
    """No hull is between them, and no range band."""
    own, other = fight.vessel_of(who), fight.vessel_of(foe)
    if own == other:
        return own != foe
    if is_sheltered(fight, who) or is_sheltered(fight, foe):
        return False
    return own is None or other is None or metres_apart(fight, who, foe) is not None


def known_foes(fight: Fight, who: Id) -> list[Id]:
    """Those whom a person could go after. One behind a wall is heard, and must be seen before it is attacked."""
    return [
        each.id
        for each in fight.encounter.present()
        if fight.are_foes(who, each.id) and not fight.is_out(each.id)
        if _is_within_reach(fight, who, each.id) and is_noticed(fight, who, each.id)
    ]
