"""Melee attacks on the map: reach, those in between, and footing (B388)."""

from collections.abc import Iterator

from tracker.board.layout import Place
from tracker.board.lines import between
from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Refusal
from tracker.gurps.core.attack.plan import ATTACK_MODIFIERS, ATTACK_REFUSALS, Attack
from tracker.gurps.core.conditions import has
from tracker.gurps.core.defense.options import DEFENSE_MODIFIERS, Defense
from tracker.gurps.core.fight import BAD_FOOTING, MAP, Fight
from tracker.gurps.model.features import Footing
from tracker.gurps.model.ids import RefusalId
from tracker.gurps.model.sheet.weapons import CLOSE
from tracker.gurps.rules.movement.allowance import count
from tracker.gurps.rules.movement.engagement import Engagement, armed_for, engagement
from tracker.gurps.rules.positions.footprints import foes_in, is_upright
from tracker.gurps.rules.positions.reach import grip_on, is_walled_off, reach_to, reaches, spelled
from tracker.gurps.rules.positions.stages import GROUND


def melee_engagement(fight: Fight, attack: Attack) -> Engagement | None:
    """A called hit is taken as it was called."""
    return engagement(fight, attack) if attack.is_melee and not attack.called else None


@ATTACK_REFUSALS.hook(MAP, "melee")
def _out_of_reach(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    at = melee_engagement(fight, attack)
    if at is None or (at.is_placed and not between(at.here.hex, at.hex)):
        return
    target, weapon = fight[attack.target], attack.weapon.name
    name, needed, within = target.name, reach_to(at.board, at.here.hex, at.hex), reaches(fight, armed_for(attack))
    if needed == CLOSE and CLOSE not in within:
        yield Refusal(f"Only a weapon with reach C can be used in close combat, and not the {weapon}.", "B391")
    elif needed not in within:
        away = f"{name} is {count(attack.position.distance or 0, 'yard')} away"
        if needed in attack.mode.reach and (grip := grip_on(fight, attack.who, attack.weapon)):
            yield Refusal(f"{away}, and the {weapon} is held for reach {grip.reach}: a Ready changes the grip.", "B388")
        else:
            reason = f"{away}, out of the {weapon}'s reach of {spelled(within or attack.mode.reach)}."
            yield Refusal(reason, "B388", RefusalId.OUT_OF_REACH)
    elif is_walled_off(at.board, at.here.hex, at.hex):
        yield Refusal(f"A wall, door or window stands between {fight[attack.who].name} and {name}.", "B385")
    elif needed and foes_in(fight, attack.who, at.here.hex):
        yield Refusal(f"{fight[attack.who].name} is in close combat, and can strike only within the hex.", "B391")
    elif (
        (crossings := between(at.here.hex, at.hex))
        and target.sheet.body.location(attack.location).kind in ("leg", "foot")
        and any(all(at.board.terrain(hex).cover == "half" for hex in crossing) for crossing in crossings)
    ):
        yield Refusal(f"A low obstacle shields {name}'s legs and feet.", "B408")


@ATTACK_MODIFIERS.hook(MAP, "melee")
def _through_a_foe(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    """Along the edge between two hexes it takes a foe in both. Nobody on the ground is in the way."""
    at = melee_engagement(fight, attack)
    for crossing in between(at.here.hex, at.hex) if at else ():
        foes = (foes_in(fight, attack.who, hex) for hex in crossing)
        blockers = [[foe for foe in each if foe != attack.target and is_upright(fight, foe)] for each in foes]
        if all(blockers):
            yield Modifier(f"Through {fight[blockers[0][0]].name}'s hex", -4, "B388")


def _has_bad_footing(fight: Fight, who: Id, place: Place | None) -> bool:
    """Not if the GM has set the condition, which gives the same penalties."""
    board = fight.encounter.board
    is_bad = board and place and GROUND(fight, who, board).terrain(place.hex).bad_footing
    return bool(is_bad) and not has(fight, who, "on bad footing")


@ATTACK_MODIFIERS.hook((BAD_FOOTING, Footing))
def _attacker_footing(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if (at := engagement(fight, attack)) and _has_bad_footing(fight, attack.who, at.here):
        yield Modifier("Bad footing", -2, "B547")


@DEFENSE_MODIFIERS.hook((BAD_FOOTING, Footing))
def _defender_footing(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    if _has_bad_footing(fight, defense.who, fight[defense.who].place):
        yield Modifier("Bad footing", -1, "B548")
