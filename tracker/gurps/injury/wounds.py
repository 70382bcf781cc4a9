"""Taking a blow, losing HP, and getting them back (B419)."""

from typing import NamedTuple

from tracker.engine.encounter import Id
from tracker.engine.modifiers import signed
from tracker.engine.rulebook import Switch
from tracker.engine.stages import Event, Step
from tracker.gurps.fight import Fight
from tracker.gurps.injury.harm import Blow, Harm, assess, explanation
from tracker.gurps.sheet.scores import max_hp
from tracker.gurps.status import Wound
from tracker.gurps.vitals import coming_shock, hp, is_reeling

NO_CHECKS = Switch(
    "table.no-injury-checks",
    "No injury checks",
    "Damage changes HP and FP, and asks for no knockdown, knockback, consciousness or death roll.",
    group="At the table",
)


class Injury(NamedTuple):
    """HP that have just been lost."""

    victim: Id
    wound: Wound
    hp_before: int
    blow: Blow | None = None
    harm: Harm | None = None


class Impact(NamedTuple):
    blow: Blow
    harm: Harm


SUFFER: Step[Blow, Harm] = Step("a blow arrives")
APPLY_HARM: Step[Impact, None] = Step("taking the injury off HP")
INJURED: Event[Injury] = Event("the consequences of lost HP")
STRUCK: Event[Impact] = Event("the consequences of a blow, whether or not it hurt")
HEALED: Event[Id] = Event("HP have been restored")


async def suffer(fight: Fight, blow: Blow) -> Harm:
    """Apply basic damage, with all that follows."""
    return await SUFFER(fight, blow, _suffer)


async def _suffer(fight: Fight, blow: Blow) -> Harm:
    impact = Impact(blow, assess(fight, blow))
    fight.tell(f"{fight[blow.victim].name} is hit in the {impact.harm.location.name}.", tone="detail")
    fight.note(f"{explanation(blow, impact.harm)}.", "B379" if impact.harm.location.kind == "torso" else "B399")
    await APPLY_HARM(fight, impact, _apply)
    await STRUCK(fight, impact)
    return impact.harm


async def _apply(fight: Fight, impact: Impact) -> None:
    blow, harm = impact
    if harm.injury:
        wound = Wound(0, harm.injury, harm.location.name, blow.damage.kind, blow.basic, blow.source, major=harm.major)
        await _lose_hp(fight, blow.victim, wound, impact)


async def injure(
    fight: Fight, who: Id, injury: int, source: str = "", location: str = "", gradual: bool = False
) -> None:
    """Take HP directly, past DR and multipliers, with all that follows. Gradual loss is never a major wound."""
    if injury > 0:
        major = not gradual and 2 * injury > max_hp(fight[who].sheet)
        await _lose_hp(fight, who, Wound(0, injury, location, source=source, major=major), None)


async def _lose_hp(fight: Fight, who: Id, wound: Wound, impact: Impact | None) -> None:
    before = fight[who]
    number = max((earlier.number for earlier in before.status.wounds), default=0) + 1
    wound = wound.__replace__(number=number, second=fight.encounter.clock)
    fight.mark(
        who, lambda status: status.__replace__(injury=status.injury + wound.injury, wounds=(*status.wounds, wound))
    )
    fight.mark_turn(who, lambda turn: turn.__replace__(hurt=turn.hurt + wound.injury))
    shock = f", shock {signed(penalty)}" if (penalty := coming_shock(fight, who)) else ""
    major = ", a major wound" if wound.major else ""
    text = f"{before.name}: HP {hp(before)} to {hp(fight[who])}{shock}{major}."
    fight.note(text, "B419", "bad", subject=f"wound {who} {number}")
    if is_reeling(fight[who]) and not is_reeling(before):
        fight.tell(f"{before.name} is reeling: half Move and Dodge.", "B419", "warning")
    await INJURED(fight, Injury(who, wound, hp(before), *(impact or ())))


async def heal(fight: Fight, who: Id, amount: int, page: str = "") -> None:
    before = fight[who]
    left = max(0, before.status.injury - amount)
    fight.mark(who, lambda status: status.__replace__(injury=left, wounds=status.wounds if left else ()))
    fight.note(f"{before.name}: HP {hp(before)} to {hp(fight[who])}.", page, "good")
    await HEALED(fight, who)


RULES = (NO_CHECKS,)
