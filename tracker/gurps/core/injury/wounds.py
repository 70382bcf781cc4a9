"""Taking a blow, losing HP, and getting them back (B419)."""

from enum import IntEnum
from typing import NamedTuple

from msgspec import Struct

from tracker.engine.encounter import Id
from tracker.engine.hooks import NO_OWNERS, Owners, joined
from tracker.engine.log_events import About, Hit, Wounded
from tracker.engine.modifiers import signed
from tracker.engine.stages import Event, Step
from tracker.gurps.core.conditions import has, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow, Harm, assess, explanation
from tracker.gurps.core.injury.ledger import Ledger, ledger_of, record_aftermath, with_new_record
from tracker.gurps.core.vitals import coming_shock, hp, is_reeling, reeling_effect
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.model.status import Fighter, Turn, Wound, features_of


class Injury(Struct, frozen=True):
    """HP that have just been lost."""

    victim: Id
    wound: Wound
    hp_before: int
    blow: Blow | None = None
    harm: Harm | None = None
    fresh: bool = True
    """False when an old wound has bled or been made worse."""

    @property
    def owners(self) -> Owners:
        kinds = self.wound.major and "major wound", self.harm and self.harm.cripples and "crippling wound"
        return joined(self.blow.owners if self.blow else NO_OWNERS, *kinds)


class Impact(NamedTuple):
    blow: Blow
    harm: Harm

    @property
    def owners(self) -> Owners:
        return self.blow.owners


class InjuryPhase(IntEnum):
    """The order of INJURED's hooks. Knockdown has the usual phase."""

    DEATH = -4
    JOINTS = -3
    CRIPPLING = -2
    BLEEDING = -1
    FIRE = 1
    DISTRACTION = 2
    LASTING_HARM = 3
    FALL = 4


class BlowPhase(IntEnum):
    """The order of SUFFER's hooks."""

    SIMPLIFY = -7
    LOCATION = -6
    IGNITE = -5
    RIDERS = -4
    SOFTEN = -3
    GM_REVIEW = -2
    REPRIEVE = -1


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
    if fight.keeps_log and not blow.tags & {"follow-up", "linked"}:
        where = "all over" if "large area" in blow.tags else f"in the {impact.harm.location.name}"
        fight.log_public(fight[blow.victim], f" is hit {where}.", tone="detail", event=Hit(blow.attacker, blow.victim))
    if fight.keeps_log:
        fight.log_gm(f"{explanation(blow, impact.harm)}.", "B379" if impact.harm.location.kind == "torso" else "B399")
    await APPLY_HARM(fight, impact, _apply)
    wounded = fight[blow.victim]
    await STRUCK(fight, impact)
    if impact.harm.injury and blow.damage.kind != "fat":
        record_aftermath(fight, wounded)
    return impact.harm


async def _apply(fight: Fight, impact: Impact) -> None:
    blow, harm = impact
    if harm.injury:
        wound = Wound(0, harm.injury, harm.location.name, blow.damage.kind, blow.basic, blow.source, major=harm.major)
        await _lose_hp(fight, blow.victim, wound, impact)


async def injure(
    fight: Fight, who: Id, injury: int, source: str = "", location: str = "", gradual: bool = False, fresh: bool = True
) -> None:
    """Take HP directly, past DR and multipliers, with all that follows. Gradual loss is never a major wound."""
    if injury > 0:
        major = not gradual and 2 * injury > max_hp(fight[who].sheet)
        await _lose_hp(fight, who, Wound(0, injury, location, source=source, major=major), None, fresh)


async def _lose_hp(fight: Fight, who: Id, wound: Wound, impact: Impact | None, fresh: bool = True) -> None:
    before = fight[who]
    was = before.status
    wound = wound.__replace__(number=ledger_of(before).count + 1, second=fight.encounter.clock)
    hurt = was.__replace__(injury=was.injury + wound.injury, wounds=(*was.wounds, wound), turn=_shocked(before, wound))
    if not fight.random:  # Nobody corrects a wound in a forecast.
        hurt = hurt.setting(with_new_record(before, impact and impact.blow))
    fight.update_status(who, lambda _: hurt)
    text = _wound_in_words(fight, before, wound, "" if impact else wound.source) if fight.keeps_log else ""
    by = impact.blow.attacker if impact else None
    fight.log_gm(text, "B419", "bad", event=Wounded(who, wound.number, wound.injury, by, wound.source))
    wounded = fight[who]
    await INJURED(fight, Injury(who, wound, hp(before), impact and impact.blow, impact and impact.harm, fresh))
    record_aftermath(fight, wounded, wound.number)
    if fight.keeps_log and is_reeling(fight[who]) and not is_reeling(before) and not is_out(fight, who):
        words, page = reeling_effect(fight, who)
        fight.log_public(before, f" is reeling: {words}.", page=page, tone="warning", event=About(brief="reeling"))


def _wound_in_words(fight: Fight, before: Fighter, wound: Wound, source: str) -> str:
    who = before.id
    is_past_caring = is_out(fight, who) or hp(fight[who]) <= -5 * max_hp(before.sheet)
    shock = f", shock {signed(penalty)}" if not is_past_caring and (penalty := coming_shock(fight, who)) else ""
    major = ", a major wound" if wound.major else ""
    return f"{before.name}: HP {hp(before)} to {hp(fight[who])}{source and f' from {source}'}{shock}{major}."


def is_low_blow(fighter: Fighter, wound: Wound) -> bool:
    """Crushing to a male's groin causes double shock, up to −8 (B399)."""
    if wound.kind != "cr" or not fighter.sheet.male or fighter.sheet.body.location(wound.location).kind != "groin":
        return False
    return not features_of(fighter).has("no vitals")


def _shocked(fighter: Fighter, wound: Wound) -> Turn:
    turn = fighter.status.turn
    if not is_low_blow(fighter, wound):
        return turn.__replace__(hurt=turn.hurt + wound.injury)
    earlier = min(turn.hurt, turn.shock_limit * hp_scale(fighter.sheet))
    return turn.__replace__(hurt=earlier + 2 * wound.injury, shock_limit=8)


def hp_scale(sheet: Sheet) -> int:
    """From 20 HP, shock comes slower and healing faster, by a step for each full 10 (B419, B424)."""
    return max(1, max_hp(sheet) // 10)


async def heal(fight: Fight, who: Id, amount: int, page: str = "", logged: bool = True) -> None:
    before = fight[who]
    left = max(0, before.status.injury - amount)
    fight.update_status(who, lambda status: status.__replace__(injury=left, wounds=status.wounds if left else ()))
    if not left and (ledger := before.status.one(Ledger)):
        fight.set_effect(who, Ledger(ledger.count))
    if logged:
        still = ", but is still dead" if has(fight, who, "dead") else ""
        fight.log_gm(f"{before.name}: HP {hp(before)} to {hp(fight[who])}{still}.", page, "good")
    await HEALED(fight, who)
