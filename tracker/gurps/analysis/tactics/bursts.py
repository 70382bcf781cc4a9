"""What a hit is worth with all that it carries, and to all whom it catches."""

from tracker.engine.roster import NEUTRAL
from tracker.gurps.analysis.odds.prospects import success_chance
from tracker.gurps.analysis.tactics.outlook import Outlook, Sized
from tracker.gurps.analysis.worth.chances import either
from tracker.gurps.analysis.worth.matchups import Matchup, matchup, resistance
from tracker.gurps.analysis.worth.rows import row_share
from tracker.gurps.analysis.worth.ways import Way
from tracker.gurps.catalogue.subjects import seems_to_be
from tracker.gurps.core.attack.plan import Attack
from tracker.gurps.core.conditions import has, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.features import Inflict, Only
from tracker.gurps.model.sheet.weapons import Mode
from tracker.gurps.rules.areas.attacks import would_catch
from tracker.gurps.rules.positions.footprints import gap
from tracker.gurps.rules.special_attacks.emanations import within_emanation

_A_FRIEND = 3
"""A friend who is caught in a blast counts for so many foes."""
_MOST_CAUGHT = 12


def effect_share(outlook: Outlook, source: Source, subject: Sized) -> float:
    """The share of someone that a row takes: nothing if they have it already, or are not of its kind."""
    fight, row = outlook.fight, source.row
    for each in row.features:
        if type(each) is Only and not seems_to_be(subject.fighter, each.subjects):
            return 0
        if type(each) is Inflict and has(fight, subject.id, each.name):
            return 0
    if subject.fighter.status.effects and any(each.row.name == row.name for each in fight.features(subject.id).sources):
        return 0
    rival = outlook.foes[0] if subject.fighter.side == outlook.me.fighter.side else outlook.me
    return row_share(subject.build, rival.build, source, subject.state)


def hit_share(outlook: Outlook, way: Way, victim: Sized, met: Matchup) -> float:
    share = met.torso.wounds.share(victim.state)
    if not victim.is_able and way.mode.damage.kind in ("", "aff"):
        share /= 4
    if way.carries is None:
        return share
    fails = 1 - success_chance(resistance(met.fight, way.resisted_by)) if way.resisted_by else 1
    return either(share, max(0, fails * effect_share(outlook, way.carries, victim)))


def others_caught(outlook: Outlook, fight: Fight, plan: Attack, way: Way) -> tuple[float, int] | None:
    """The gain on all but the target, and the foes caught. None if it would miss the target or take in a friend.

    Only the edge of a blast, which weakens with each yard (B414), may reach a friend.
    """
    mode = plan.mode
    caught = within_emanation(fight, plan.who, plan.weapon, mode) if mode.use.emanation else would_catch(fight, plan)
    if plan.target not in caught:
        return None
    gain, foes = 0.0, 1
    for who in caught:
        is_spared = fight[who].side in (outlook.me.fighter.side, NEUTRAL)
        if (
            who == plan.target
            or has(fight, who, "dead")
            or (not is_spared and (is_out(fight, who) or foes > _MOST_CAUGHT))
        ):
            continue
        left = _falloff(mode, gap(fight, plan.target, who) or 0)
        if is_spared and left > 0.1:
            return None
        other = outlook.worth_of(who)
        lost = left * other.worth * hit_share(outlook, way, other, matchup(outlook.me.build, other.build, way))
        gain, foes = gain + (-_A_FRIEND * lost if is_spared else lost), foes + (not is_spared and left > 0.1)
    return gain, foes


def _falloff(mode: Mode, yards: float) -> float:
    if mode.use.emanation or (mode.ranged and (mode.ranged.radius or mode.ranged.cone)):
        return 1
    return 1 / (max(1, yards) * (1.5 if mode.damage.fragments else 3))
