"""What a body can do now: act, keep its mind on something, move, hold, use a weapon.

Rules ask here, and do not read conditions, cripplings or holds for themselves. Whatever is under way, such as a hold,
an aim or a Wait, hooks into `BODY_CHANGED` and asks again.
"""

import re

from msgspec import Struct

from tracker.engine.encounter import Id
from tracker.engine.questions import Refusal
from tracker.engine.stages import Gather, Refine
from tracker.gurps.core.arms import hands_on, is_strapped_on, side_of, state_of
from tracker.gurps.core.conditions import CONDITION_BEGAN, Onset, is_stunned
from tracker.gurps.core.fight import BODY_CHANGED, Fight
from tracker.gurps.core.vitals import is_crippled, strength
from tracker.gurps.model.features import CatalogueRow
from tracker.gurps.model.sheet.body import Location
from tracker.gurps.model.sheet.weapons import Hand, Mode, Weapon
from tracker.gurps.model.status import Fighter, features_of


class Wielding(Struct, frozen=True):
    who: Id
    weapon: Weapon


HELD_FAST: Gather[Id, Refusal] = Gather("what keeps a body where it is, even from a retreat or a dive")
GRAPPLING: Refine[Id, bool] = Refine("whether a fighter is taken up with a hold, at either end of it")
WEAPON_HELD_FAST: Gather[Wielding, Refusal] = Gather("what has hold of a weapon, or of its arm")
FREE_HANDS: Refine[Id, list[Hand]] = Refine("the hands that hold nothing")


def why_not_act(fight: Fight, who: Id) -> Refusal | None:
    """The condition that leaves a fighter only Do Nothing."""
    kind = fight.bars[who].get("acting")
    return Refusal(f"{fight[who].name} is {kind.name}, and must Do Nothing.", kind.page) if kind else None


def can_act(fight: Fight, who: Id) -> bool:
    bars = fight.bars[who]
    return "fighting" not in bars and "acting" not in bars


def why_helpless(fight: Fight, who: Id) -> CatalogueRow | None:
    """The condition that leaves a fighter with no defense and no grip."""
    return fight.bars[who].get("defending")


def is_helpless(fight: Fight, who: Id) -> bool:
    return why_helpless(fight, who) is not None


def can_focus(fight: Fight, who: Id) -> bool:
    """Whether an Aim, a Wait or concentration can go on (B371, B420)."""
    return can_act(fight, who) and not GRAPPLING(fight, who, False)


def why_not_move(fight: Fight, who: Id) -> Refusal | None:
    """Why a fighter cannot leave the spot on their own turn."""
    return why_not_act(fight, who) or next(iter(HELD_FAST(fight, who)), None)


def why_not_step_away(fight: Fight, who: Id) -> Refusal | None:
    """Why a fighter cannot retreat, drop, dive or step in for a friend (B377)."""
    if is_helpless(fight, who) or is_stunned(fight, who):
        state = "helpless" if is_helpless(fight, who) else "stunned"
        return Refusal(f"{fight[who].name} is {state}, and cannot get out of the way.", "B377")
    return next(iter(HELD_FAST(fight, who)), None)


def crippled_parts(fighter: Fighter, *kinds: str) -> list[Location]:
    body = fighter.sheet.body
    return [part for each in fighter.status.crippled if (part := body.location(each.location)).kind in kinds]


_LEGS_IN_WORDS = {"three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "ten": 10}


def leg_count(fighter: Fighter) -> int:
    """Extra Legs counts where the sheet's table of locations is that of a biped (B54)."""
    shown, source = len(fighter.sheet.body.of_kind("leg")), features_of(fighter).source("extra legs")
    if shown != 2 or source is None:
        return shown
    words = re.findall(r"[a-z]+|\d{1,3}", " ".join(source.details[:1]).lower())
    stated = max((int(word) if word.isdecimal() else _LEGS_IN_WORDS.get(word, 0) for word in words), default=0)
    return stated if stated > 2 else 4


def legs_left(fighter: Fighter) -> int:
    """A crippled foot puts its leg out of use."""
    lame = {part.name.replace("foot", "leg").replace(" ", "") for part in crippled_parts(fighter, "leg", "foot")}
    return max(0, leg_count(fighter) - len(lame))


def can_stand(fighter: Fighter) -> bool:
    """A biped needs both legs, and anything with more needs three (B54, B421)."""
    return not crippled_parts(fighter, "leg", "foot") or legs_left(fighter) >= 3


def arms_lost(fighter: Fighter) -> int:
    """Those that cannot grip, by crippling or by a trait (B147, B421)."""
    useless = {f"{side_of(fighter, 'off')} arm"} if features_of(fighter).has("one hand") else set()
    if fighter.status.crippled:
        useless |= {part.name.replace("hand", "arm") for part in crippled_parts(fighter, "arm", "hand")}
    return len(useless)


def _extra_arms(fighter: Fighter) -> int:
    return max(0, len(fighter.sheet.body.of_kind("arm")) - 2) or features_of(fighter).bonus("extra arms")


def sound_arms(fighter: Fighter) -> int:
    """A body with no arms counts as having two, so that whatever its sheet gives it can be used."""
    return max(0, 2 + _extra_arms(fighter) - arms_lost(fighter))


def spare_arms(fighter: Fighter) -> int:
    """The sound arms besides the main and the off hand."""
    extra = _extra_arms(fighter)
    return extra and max(0, min(extra, sound_arms(fighter) - len(working_hands(fighter))))


def working_hands(fighter: Fighter) -> list[Hand]:
    if not fighter.sheet.body.of_kind("hand") and not fighter.sheet.body.of_kind("arm"):
        return []
    hands: list[Hand] = ["main"] if features_of(fighter).has("one hand") else ["main", "off"]
    if not fighter.status.crippled:
        return hands
    return [
        hand
        for hand in hands
        if not any(is_crippled(fighter, f"{side_of(fighter, hand)} {part}") for part in ("arm", "hand"))
    ]


def empty_hands(fighter: Fighter) -> list[Hand]:
    """The working hands that have no weapon or shield."""
    busy = set(hands_on(fighter).values())
    if "both" in busy or busy == {"main", "off"}:
        return []
    return [hand for hand in working_hands(fighter) if hand not in busy]


def free_hands(fight: Fight, who: Id) -> list[Hand]:
    """The empty hands that are not holding, held, bound or carrying."""
    return FREE_HANDS(fight, who, empty_hands(fight[who]))


def why_not_use(fight: Fight, who: Id, weapon: Weapon, mode: Mode) -> Refusal | None:
    """Why a fighter's limbs cannot attack, parry or aim with a weapon. Whether it is ready is another matter."""
    fighter = fight[who]
    return (
        next(iter(WEAPON_HELD_FAST(fight, Wielding(who, weapon))), None)
        or (_short_of_a_hand(fight, who, weapon, mode) if mode.two_handed else None)
        or (_crippled_limb(fighter, weapon) if fighter.status.crippled else None)
    )


def _short_of_a_hand(fight: Fight, who: Id, weapon: Weapon, mode: Mode) -> Refusal | None:
    """A free hand joins the grip at no cost; twice a melee weapon's ST needs none (B270)."""
    fighter = fight[who]
    if not mode.ranged and 0 < 2 * mode.minimum_st <= strength(fight, who):
        return None
    if (fighter.status.crippled or fight.features(who).has("one hand")) and sound_arms(fighter) < 2:
        return Refusal(f"{fighter.name} has only one hand for the {weapon.name}.", "B147")
    is_in_one = not mode.ranged and state_of(fighter, weapon).hand in ("main", "off")
    if is_in_one and not free_hands(fight, who) and not spare_arms(fighter):
        return Refusal(f"The {weapon.name} needs both hands.", "B369")
    return None


def _crippled_limb(fighter: Fighter, weapon: Weapon) -> Refusal | None:
    if (weapon.limb == "hand" and not sound_arms(fighter)) or (weapon.limb == "foot" and not legs_left(fighter)):
        return Refusal(f"{fighter.name} has no sound {weapon.limb} to attack with.", "B421")
    side = side_of(fighter, state_of(fighter, weapon).hand)
    for part in crippled_parts(fighter, "arm", "hand", "tail", "wing"):
        is_shield_arm = is_strapped_on(weapon) and part.kind in ("arm", "hand") and part.side == side
        if is_shield_arm or (part.kind in ("tail", "wing") and weapon.limb and part.kind in weapon.name.lower()):
            return Refusal(f"{fighter.name}'s {part.name} is crippled.", "B421")
    return None


def why_not_block(fight: Fight, who: Id, shield: Weapon) -> Refusal | None:
    """A shield still blocks on an arm whose hand is crippled (B421)."""
    fighter = fight[who]
    if fighter.status.crippled and is_crippled(fighter, f"{side_of(fighter, state_of(fighter, shield).hand)} arm"):
        return Refusal("The shield arm is crippled.", "B421")
    return next(iter(WEAPON_HELD_FAST(fight, Wielding(who, shield))), None)


@CONDITION_BEGAN.hook()
async def _condition_began(fight: Fight, onset: Onset) -> None:
    if not can_act(fight, onset.who):
        await BODY_CHANGED(fight, onset.who)
