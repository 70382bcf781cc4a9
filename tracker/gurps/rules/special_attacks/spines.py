"""Spines: they impale whoever grapples or slams their bearer, and jab at foes in close combat (B88)."""

from functools import partial

from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.log_events import Touched
from tracker.gurps.core.attack.plan import Strike, plan_attack
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.exchange.sequence import ATTACK_ENDED, fire
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow
from tracker.gurps.core.injury.wounds import suffer
from tracker.gurps.core.turn.sequence import TURN_ENDED
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.weapons import CLOSE, Mode, Weapon
from tracker.gurps.rules.positions.footprints import close_foes
from tracker.gurps.rules.special_attacks.exposure import expose
from tracker.gurps.rules.unarmed.holds import grips_on, held_by


def _spines_of(fight: Fight, who: Id) -> Weapon | None:
    """The row's figure is what is taken from their one die."""
    less = min((procedure.figures[0] for procedure, _ in fight.features(who).each("spines")), default=None)
    if less is None:
        return None
    mode = Mode(damage=Damage(Dice(1, -less), "imp"), level=fight[who].sheet.dx - 4, reach=(CLOSE,), parry=None)
    return Weapon("Spines", (mode,), "body")


@ATTACK_ENDED.hook("spines", "natural attack")
async def _impale(fight: Fight, strike: Strike) -> None:
    """No roll to hit. Someone who slams into them takes the most that they can do."""
    attack = strike.attack
    who, bearer, tags = attack.who, attack.target, attack.weapon.tags
    is_bodily = "hold" in tags or ("slam" in tags and "shield rush" not in tags)
    if not (strike.hits and is_bodily and (spines := _spines_of(fight, bearer))):
        return
    words = fight[who], " runs onto ", fight[bearer], "'s spines."
    fight.log_public(*words, page="B88", tone="warning", event=Touched(bearer, who))
    if "slam" in tags:
        damage, torso = spines.modes[0].damage, fight[who].sheet.body.torso.name
        await suffer(fight, Blow(who, damage, damage.dice.highest, torso, bearer, spines.name))
    else:
        await expose(fight, bearer, who, spines, spines.modes[0])


@TURN_ENDED.hook("spines")
async def _jab(fight: Fight, who: Id) -> None:
    """A free attack at DX−4 on each foe in close combat. Without a map, those are the ones in a grapple."""
    if (spines := _spines_of(fight, who)) is None:
        return
    grappling = (*(grip.holder for grip in grips_on(fight, who)), *(victim for victim, _ in held_by(fight, who)))
    for foe in dict.fromkeys((*close_foes(fight, who), *grappling)):
        if not is_out(fight, foe) and not is_out(fight, who):
            planned = partial(plan_attack, fight, who, foe, spines, spines.modes[0], options={"step": False})
            await fire(fight, planned, [fight[who], "'s spines jab at ", fight[foe]], "B88")
