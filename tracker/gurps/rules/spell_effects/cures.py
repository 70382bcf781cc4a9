"""Rows that put right something other than lost HP, and those that only move HP about."""

from tracker.engine.cards import APPLY, gm_card
from tracker.engine.encounter import Id
from tracker.engine.fight import Settings
from tracker.engine.questions import Choice, Field
from tracker.engine.triggers import ends, on_lapse, on_onset
from tracker.engine.views import Badge
from tracker.gurps.catalogue.bestowing import BESTOWED, Bestowal
from tracker.gurps.catalogue.triggers import end_early, lasting
from tracker.gurps.core.conditions import afflict, has, lift
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.crippling import restore_part
from tracker.gurps.core.injury.wounds import heal, hp_scale, injure
from tracker.gurps.core.vitals import fp
from tracker.gurps.model.durations import HOUR
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.features import Cripple, Cure, Transfer
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.model.status import full_fp
from tracker.gurps.rules.hazards.ailments.state import running_courses
from tracker.gurps.rules.hazards.ailments.symptoms import end_course
from tracker.gurps.rules.recovery.dying import pull_through
from tracker.gurps.rules.recovery.first_aid import Dressed
from tracker.gurps.rules.spell_effects.particulars import pick_one
from tracker.gurps.rules.wounds.bleeding import Bleeding, staunch


@BESTOWED.hook(Cure)
async def _cure(fight: Fight, given: Bestowal) -> None:
    who, cure, page = given.subject, given.feature, given.source.row.page
    if type(cure) is not Cure or given.source.level < cure.level or has(fight, who, "dead") != (cure.of == "death"):
        return
    match cure.of:
        case "bleeding":
            await _bandage(fight, who, page)
        case "mortal wound" if has(fight, who, "mortally wounded"):
            await pull_through(fight, who)
        case "poison" | "disease":
            await _end_an_ailment(fight, given, cure.of)
        case "eyes":
            for name in _crippled(fight, who, destroyed=False):
                if fight[who].sheet.body.location(name).kind == "eye":
                    restore_part(fight, who, name, page)
        case "numbness":
            for _, cause in lasting(fight, who, Cripple):
                await end_early(fight, cause)
        case "sleep":
            await _wake(fight, who, page)
        case "limb" | "lost limb":
            if part := await pick_one(fight, given, "crippled part", _crippled(fight, who, cure.of == "lost limb")):
                restore_part(fight, who, part, page)
        case "death":
            await _raise(fight, who, page)


def _crippled(fight: Fight, who: Id, destroyed: bool) -> list[str]:
    return [each.location for each in fight[who].status.crippled if destroyed or not each.destroyed]


async def _wake(fight: Fight, who: Id, page: str) -> None:
    """Not one who is dying, or who has no FP left (M90)."""
    if has(fight, who, "mortally wounded", "comatose", "in cardiac arrest") or fp(fight[who]) <= 0 < full_fp(
        fight[who]
    ):
        fight.log_gm(f"{fight[who].name} is too far gone to wake.", page, "warning")
        return
    for condition in ("asleep", "unconscious", "mentally stunned"):
        await lift(fight, who, condition, page)


async def _bandage(fight: Fight, who: Id, page: str) -> None:
    if fight[who].status.one(Bleeding):
        staunch(fight, who)
    if fight[who].status.injury and not fight[who].status.one(Dressed):
        fight.add_effect(who, Dressed())
        await heal(fight, who, hp_scale(fight[who].sheet), page)


async def _end_an_ailment(fight: Fight, given: Bestowal, sort: str) -> None:
    """With whatever has followed from it. The harm that it has done stays."""
    who = given.subject
    causes = dict.fromkeys(each.cause for each in running_courses(fight, who) if each.ailment.sort == sort)
    if cause := await pick_one(fight, given, sort, list(causes)):
        fight.log_gm(f"{fight[who].name} is rid of {cause}.", given.source.row.page, "good")
        for course in running_courses(fight, who):
            if course.cause == cause:
                await end_course(fight, who, course.number)


async def _raise(fight: Fight, who: Id, page: str) -> None:
    injury, fatigue = max_hp(fight[who].sheet), full_fp(fight[who])
    if fight[who].status.injury >= 11 * injury:
        fight.log_gm(f"Too little is left of {fight[who].name}.", page, "bad")
        return
    fight.update_status(who, lambda status: status.__replace__(injury=injury, fatigue=fatigue))
    await lift(fight, who, "dead", page)
    await afflict(fight, who, "unconscious", page=page)


@ends(on_onset("dead"))
class LentHP(Effect, frozen=True, tag="lent hp"):
    amount: int
    shown = Badge("{amount} HP lent", tip="They are lost again an hour after they came (M89)")


@BESTOWED.hook(Transfer)
async def _transfer(fight: Fight, given: Bestowal) -> None:
    who, row = given.subject, given.source.row
    if type(given.feature) is not Transfer:
        return
    if has(fight, who, "dead") or not (lost := fight[who].status.injury):
        fight.log_gm(f"{row.name} does nothing for {fight[who].name}.", row.page, "plain")
    elif given.feature == Transfer("loan"):
        amount = min(lost, given.source.level)
        await heal(fight, who, amount, row.page)
        due = fight.for_seconds(HOUR)
        earlier = next((each for each in fight[who].status.all(LentHP) if each.until == due), LentHP(0))
        fight.replace_effect(who, earlier, LentHP(earlier.amount + amount, until=due))
    elif given.by is not None and given.by != who:
        await _share(fight, who, given.by, row.name, row.page)


@on_lapse(LentHP)
async def _loan_falls_due(fight: Fight, who: Id, lent: LentHP) -> None:
    await injure(fight, who, lent.amount, "the end of lent vitality", gradual=True, fresh=False)


async def _share(fight: Fight, who: Id, caster: Id, name: str, page: str) -> None:
    """The card suggests what leaves the caster above half HP."""
    lost = fight[who].status.injury
    spare = (max_hp(fight[caster].sheet) - 1) // 2 - fight[caster].status.injury
    settings: Settings = {"hp": max(1, min(lost, spare))}

    def card() -> Choice:
        title = f"{name}: how much of {fight[who].name}'s injury does {fight[caster].name} take?"
        return gm_card("spell effect", title, page, (Field("hp", "HP", settings["hp"], low=0, high=lost),), APPLY)

    if await fight.choose(card, settings) and (amount := int(settings["hp"])):
        await heal(fight, who, amount, page)
        await injure(fight, caster, amount, name, gradual=True)
