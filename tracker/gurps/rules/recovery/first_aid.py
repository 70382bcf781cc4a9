"""Bandaging, treating shock, and resuscitation (B424-425)."""

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.log import Word
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Many, Who
from tracker.engine.questions import Refusal
from tracker.gurps.core.conditions import has, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.wounds import INJURED, Injury, heal, hp_scale, injure
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.rolls.success import Outcome, success_roll, table_roll
from tracker.gurps.model.durations import MINUTE, duration_text
from tracker.gurps.model.effects import Effect
from tracker.gurps.rules.breathing.suffocation import Suffocating, breathe_again
from tracker.gurps.rules.recovery.care import medical_target
from tracker.gurps.rules.recovery.dying import ARREST, restart_heart
from tracker.gurps.rules.recovery.rest import spend_time
from tracker.gurps.rules.wounds.bleeding import Bleeding, staunch

MENU = "Combatant/Medicine"
_BY_TL = ((1, 30, -4), (3, 30, -3), (4, 30, -2), (5, 20, -2), (7, 20, -1), (8, 10, 0))
"""Up to a TL: the minutes that it takes, and the adds to 1d. Any higher TL takes 10 minutes, for 1d+1."""


class Dressed(Effect, frozen=True, tag="dressed"):
    """The present wounds have been bandaged."""

    treated: bool = False
    """And the patient has been treated for shock."""


async def is_at_leisure(fight: Fight, medic: Id, task: str, seconds: int) -> bool:
    """Whether the clock is to jump for a task. In mid-fight the GM can only rule that it is done at once."""
    if is_out(fight, medic):
        await fight.refuse(f"{fight[medic].name} is in no state to help.", "B424")
    if fight.encounter.round:
        await fight.refuse(f"{task} takes {duration_text(seconds)}: end the fight first, or rule it done now.", "B424")
    return not fight.encounter.round


async def work_for(fight: Fight, medic: Id, seconds: int, *task: Word) -> None:
    """Everyone else rests meanwhile."""
    await spend_time(
        fight, seconds, [who for who in fight.encounter.order if who != medic], doing=(fight[medic], *task)
    )


def refusal_of_aid(fight: Fight, who: Id, treating: bool) -> Refusal | None:
    fighter, dressed = fight[who], fight[who].status.one(Dressed)
    if has(fight, who, "dead"):
        return Refusal(f"{fighter.name} is dead.", "B424")
    if not fighter.status.injury:
        return Refusal(f"{fighter.name} is not hurt.", "B424")
    if fight.features(who).has("unhealing") and not fighter.status.one(Bleeding):
        return Refusal(f"{fighter.name} is Unhealing: first aid can only stop bleeding.", "B160")
    if dressed and (dressed.treated or not treating) and not fighter.status.one(Bleeding):
        return Refusal(f"{fighter.name}'s wounds have been {'treated' if treating else 'bandaged'} already.", "B424")
    return None


async def _patients(fight: Fight, asked: tuple[Id, ...], treating: bool) -> list[Id]:
    """Of several, those who cannot be helped are passed over."""
    patients = [who for who in asked if not refusal_of_aid(fight, who, treating)]
    if not patients and asked and (refusal := refusal_of_aid(fight, asked[0], treating)):
        await fight.refuse(*refusal)
        for who in asked:
            fight.end_effect(who, Dressed)
    return patients or list(asked)


async def _roll(fight: Fight, medic: Id, title: str) -> Outcome | None:
    return await success_roll(
        fight, medic, "first aid", lambda: medical_target(fight, medic, "first aid", "First Aid"), title, "B424"
    )


@command("Bandage", "{who} bandages|bandage {patients}", menu=MENU)
async def bandage(fight: Fight, who: Who, patients: Many) -> None:
    """A minute for each patient gives back 1 HP, and a First Aid roll stops bleeding."""
    takes_time = await is_at_leisure(fight, who, "Bandaging", MINUTE)
    for patient in await _patients(fight, patients, treating=False):
        await _bandage(fight, who, patient, takes_time)


async def _bandage(fight: Fight, medic: Id, who: Id, takes_time: bool) -> None:
    if has(fight, who, "dead") or (fight[who].status.one(Dressed) and not fight[who].status.one(Bleeding)):
        return
    if fight[who].status.one(Bleeding):
        roll = await _roll(fight, medic, f"Stopping {fight[who].name}'s bleeding, by {fight[medic].name}")
        if roll and roll.succeeded:
            staunch(fight, who)
    if takes_time:
        await work_for(fight, medic, MINUTE, " bandages ", fight[who])
    if not fight[who].status.one(Dressed) and not has(fight, who, "dead") and not fight.features(who).has("unhealing"):
        fight.add_effect(who, Dressed())
        await heal(fight, who, hp_scale(fight[who].sheet), "B424")


def first_aid_at(tl: int) -> tuple[int, int]:
    """The minutes that it takes, and the adds to 1d (B424)."""
    return next(((minutes, adds) for highest, minutes, adds in _BY_TL if tl <= highest), (10, 1))


@command("First aid", "{who} treats|treat {patients}", "{who} gives first aid to {patients}", menu=MENU)
async def treat(fight: Fight, who: Who, patients: Many) -> None:
    """Bandage each patient, the bleeding first, and then treat each for shock."""
    minutes, adds = first_aid_at(fight[who].sheet.tl)
    takes_time = await is_at_leisure(fight, who, "First aid", (minutes + 1) * MINUTE)
    queue = sorted(
        await _patients(fight, patients, treating=True), key=lambda each: not fight[each].status.one(Bleeding)
    )
    for patient in queue:
        await _bandage(fight, who, patient, takes_time)
    for patient in queue:
        if refusal_of_aid(fight, patient, treating=True) or fight[patient].status.one(Dressed) == Dressed(True):
            continue
        if takes_time:
            await work_for(fight, who, minutes * MINUTE, " treats ", fight[patient], " for shock")
        if not has(fight, patient, "dead"):
            await _treat_shock(fight, who, patient, Dice(1, adds))


async def _treat_shock(fight: Fight, medic: Id, who: Id, dice: Dice) -> None:
    """The roll includes the HP for bandaging, which a critical failure takes away as well."""
    roll = await _roll(fight, medic, f"First aid for {fight[who].name}, by {fight[medic].name}")
    if roll is None:
        return
    scale = hp_scale(fight[who].sheet)
    fight.set_effect(who, Dressed(treated=True))
    if roll.succeeded:
        title = f"HP restored to {fight[who].name}"
        total = dice.highest if roll.critical else await table_roll(fight, medic, "healing", title, "B424", dice)
        if (more := (total or 1) - 1) > 0:
            await heal(fight, who, more * scale, "B424")
        else:
            fight.log_gm("That restores no more than the bandage did.", "B424")
    elif roll.critical:
        await injure(fight, who, scale + 2, "clumsy first aid", gradual=True, fresh=False)


def _has_stopped(fight: Fight, who: Id) -> bool:
    return has(fight, who, ARREST) or fight[who].status.one(Suffocating) is not None


@command("Resuscitate", "{who} resuscitates|resuscitate {patient}", menu=MENU, offered=while_anyone(_has_stopped))
async def resuscitate(fight: Fight, who: Who, patient: Who) -> None:
    """A minute's attempt to restart a heart or breathing, with Physician or First Aid of TL7 or more."""
    if not _has_stopped(fight, patient):
        await fight.refuse(f"{fight[patient].name}'s heart and breath have not stopped.", "B425")
    if fight[who].sheet.tl < 7:
        await fight.refuse(f"Resuscitation takes TL7 skills, and {fight[who].name} is TL{fight[who].sheet.tl}.", "B425")
    if await is_at_leisure(fight, who, "Resuscitation", MINUTE):
        await work_for(fight, who, MINUTE, " works on ", fight[patient])

    def target() -> Tally | None:
        is_cpr = fight[who].sheet.skill("First Aid") is not None and not has(fight, patient, ARREST)
        by_first_aid = medical_target(
            fight, who, "resuscitation", "First Aid", Modifier("Resuscitation", -2 if is_cpr else -4, "B425")
        )
        by_physician = medical_target(fight, who, "resuscitation", "Physician")
        return None if has(fight, patient, "dead") else max(by_physician, by_first_aid, key=lambda tally: tally.total)

    roll = await success_roll(fight, who, "resuscitation", target, f"Does {fight[patient].name} revive?", "B425")
    if roll and roll.succeeded:
        await breathe_again(fight, patient)
        if has(fight, patient, ARREST):
            await restart_heart(fight, patient)


@INJURED.hook(Dressed)
async def _wounded_anew(fight: Fight, injury: Injury) -> None:
    if injury.fresh:
        fight.end_effect(injury.victim, Dressed)
