"""Calls to surrender, and dirty tricks played as attacks."""

from functools import partial

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Count, Who
from tracker.engine.stages import Usual
from tracker.gurps.arms import drop_everything
from tracker.gurps.attack.landing import LAND
from tracker.gurps.attack.plan import WEAPONS, Strike
from tracker.gurps.attack.sequence import attack
from tracker.gurps.attack.targets import Foe
from tracker.gurps.conditions import afflict, is_out
from tracker.gurps.effects import ConditionKind, Effect
from tracker.gurps.fight import Fight
from tracker.gurps.rolls.contests import Contestant, quick_contest
from tracker.gurps.rolls.success import Check, best_target, target_for
from tracker.gurps.sheet.damage import Damage
from tracker.gurps.sheet.scores import attribute
from tracker.gurps.sheet.weapons import CLOSE, Mode, Weapon
from tracker.gurps.variants.situations.switches import MORALE, TRICK_AS_ATTACK, require, while_on

_TRICK = "Dirty trick"
_UNYIELDING = ("Fanaticism", "Unfazeable", "Indomitable")


class TrickInHand(Effect, frozen=True, tag="trick in hand"):
    skill: int


@command(
    "Call to surrender",
    "{who} calls on {target} to surrender [at {modifier}]",
    menu="Combatant/Roll",
    offered=while_on(MORALE),
)
async def call_to_surrender(fight: Fight, who: Who, target: Foe, modifier: int = 0) -> None:
    """A Quick Contest of Intimidation against Will. The loser drops everything, and is out of the fight."""
    page = MORALE.id
    if target == who or is_out(fight, target):
        raise BadInput(f"{fight[who].name} needs a foe who is still fighting.")
    await require(fight, MORALE)
    if trait := next(filter(fight[target].sheet.has, _UNYIELDING), None):
        await fight.refuse(f"{fight[target].name} has {trait}, and will not yield.", page)

    def menace() -> Tally:
        sheet = fight[who].sheet
        skill, default = sheet.skill("Intimidation"), Modifier("Intimidation, at Will−5", attribute(sheet, "Will") - 5)
        base = Modifier(skill.name, skill.level) if skill else default
        check = Check(who, "morale", "Will", "Intimidation")
        return target_for(fight, check, base, [Modifier("Circumstances", modifier, page)])

    nerve = partial(best_target, fight, target, "morale", ["Will"])
    fight.tell(f"{fight[who].name} calls on {fight[target].name} to surrender.", page)
    contest = await quick_contest(fight, "morale", page, Contestant(who, menace), Contestant(target, nerve))
    if contest and contest.victory > 0:
        await afflict(fight, target, "surrendering")
        drop_everything(fight, target, page)
    elif contest:
        fight.tell(f"{fight[target].name} fights on.", page)


@command(
    "Dirty trick as an attack",
    "{who} springs a trick on {target} [at skill {skill}]",
    turn_action=True,
    menu="Turn/Unarmed",
    offered=while_on(TRICK_AS_ATTACK),
)
async def spring_trick(fight: Fight, who: Who, target: Foe, skill: Count = 0) -> None:
    """An attack roll, on DX unless a skill is given, against a normal defense. Its effect is the GM's."""
    await require(fight, TRICK_AS_ATTACK)
    fight.set_effect(who, TrickInHand(skill))
    await attack.run(fight, who, target, _TRICK)
    fight.end_effect(who, TrickInHand)


def _trick(fight: Fight, who: Id, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    if not (trick := fight[who].status.one(TrickInHand)):
        return weapons
    mode = Mode("", Damage(kind="", text="the trick"), "DX", trick.skill or None, (CLOSE, 1), parry=None)
    return (*weapons, Weapon(_TRICK, (mode,), "hand", tags=("special", "trick")))


async def _it_works(fight: Fight, strike: Strike, usual: Usual[Strike, None]) -> None:
    attack = strike.attack
    if attack.weapon.tags == ("special", "trick"):
        fight.tell(f"{fight[attack.who].name}'s trick fools {fight[attack.target].name}.", TRICK_AS_ATTACK.id)
    else:
        await usual(strike)


RULES = (
    TrickInHand,
    ConditionKind("surrendering", MORALE.id, "Has yielded, and is out of the fight.", idle=True, out=True),
    call_to_surrender,
    spring_trick,
    WEAPONS.plug(_trick),
    LAND.plug(_it_works, order=-50),
)
