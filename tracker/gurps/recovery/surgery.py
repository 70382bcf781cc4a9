"""How long a crippling lasts, a physician's care, and surgery (B422-425)."""

from collections.abc import Iterable
from typing import Literal

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Many, Who
from tracker.engine.stages import Gather
from tracker.gurps.clock import DAY, HOUR, MONTH, duration_text
from tracker.gurps.conditions import has
from tracker.gurps.fight import Fight
from tracker.gurps.injury.crippling import PartName, restore_part, set_crippling
from tracker.gurps.recovery.care import Care, medical_target, physician_of
from tracker.gurps.recovery.dying import MORTAL, Dying, lingering_time, pull_through
from tracker.gurps.recovery.first_aid import MENU, is_at_leisure, work_for
from tracker.gurps.recovery.waking import COMA, Slumber, is_sinking, set_alarm
from tracker.gurps.rolls.success import Outcome, best_target, success_roll, table_roll
from tracker.gurps.sheet.scores import max_hp
from tracker.gurps.status import Crippling
from tracker.gurps.vitals import hp

CRIPPLING_MODIFIERS: Gather[tuple[Id, str], Modifier] = Gather("modifiers to the roll for how long a part is crippled")

_EQUIPMENT = (-6, -6, -5, -5, -4, -2)
"""By TL; from TL6 it is TL−6."""
_PATIENTS = (0, 10, 10, 10, 10, 15, 20, 25, 50, 50, 50, 100, 200)
"""How many one physician can tend, by TL."""


def _crippling(fight: Fight, who: Id, location: str) -> Crippling | None:
    return next((each for each in fight[who].status.crippled if each.location == location), None)


async def settle_cripplings(fight: Fight, who: Id) -> None:
    """A HT roll for each: temporary on a success, 1d months on a failure, for good on a critical failure."""
    for crippling in () if has(fight, who, "dead") else fight[who].status.crippled:
        if crippling.duration == "unknown" and crippling.ends is None:
            await _settle(fight, who, crippling.location)


async def _settle(fight: Fight, who: Id, part: str) -> None:
    whose = f"{fight[who].name}'s {part}"
    roll = await success_roll(
        fight,
        who,
        "crippling",
        lambda: (
            best_target(fight, who, "crippling", ["HT"], CRIPPLING_MODIFIERS(fight, (who, part)))
            if _crippling(fight, who, part)
            else None
        ),
        f"How badly is {whose} hurt?",
        "B422",
    )
    if roll is None:
        return
    if roll.succeeded and not fight[who].status.injury:
        restore_part(fight, who, part)
    elif roll.succeeded:
        set_crippling(fight, who, Crippling(part, "temporary"))
        fight.tell(f"{whose} will work again at full HP.", "B422")
    elif roll.critical:
        set_crippling(fight, who, Crippling(part, "permanent"))
        fight.tell(f"{whose} is crippled for good.", "B422", "bad")
    else:
        months = await table_roll(fight, who, "months", f"Months for {whose} to heal", "B422", Dice(1)) or 1
        set_crippling(fight, who, Crippling(part, "lasting", ends=fight.encounter.clock + months * MONTH))
        fight.tell(f"{whose} will take {months} {'month' if months == 1 else 'months'} to heal.", "B422", "warning")
        _splint(fight, who)


def _splint(fight: Fight, who: Id) -> None:
    """A physician takes a month off at TL5, two at TL6 and three from TL7, but leaves at least one."""
    care, physician, now = fight[who].status.one(Care), physician_of(fight, who), fight.encounter.clock
    if care is None or physician is None or (saved := min(3, fight[physician].sheet.tl - 4) * MONTH) <= 0:
        return
    for each in fight[who].status.crippled:
        if each.duration == "lasting" and each.ends and each.location not in care.splinted:
            months = -(-(each.ends - now) // MONTH)
            ends = each.ends - min(saved, (months - 1) * MONTH)
            set_crippling(fight, who, each.__replace__(ends=ends))
            care = care.__replace__(splinted=(*care.splinted, each.location))
            fight.note(f"With care, {fight[who].name}'s {each.location} heals in {_days(ends - now)}.", "B422", "good")
    fight.set_effect(who, care)


def _days(seconds: int) -> str:
    return duration_text(-(-seconds // DAY) * DAY)


@command("Put in a physician's care", "{who} tends|tend {patients} [on {support}]", menu=MENU)
async def tend(
    fight: Fight, who: Who, patients: Many, support: Literal["bed rest", "life support"] = "bed rest"
) -> None:
    """Speeds healing over days of rest, and from TL6 keeps the mortally wounded alive."""
    tl = fight[who].sheet.tl
    tended = {each for each in fight.encounter.order if physician_of(fight, each) == who} | set(patients)
    if len(tended) > (most := _PATIENTS[max(0, min(tl, 12))]):
        await fight.refuse(f"At TL{tl} a physician can tend {most or 'no'} patients.", "B425")
    for patient in patients:
        earlier, before = fight[patient].status.one(Care), lingering_time(fight, patient)
        fight.set_effect(patient, Care(who, support == "life support", earlier.splinted if earlier else ()))
        fight.tell(f"{fight[who].name} looks after {fight[patient].name}.", "B424")
        _splint(fight, patient)
        if (dying := fight[patient].status.one(Dying)) and lingering_time(fight, patient) > before:
            fight.set_effect(patient, dying.__replace__(until=fight.for_seconds(lingering_time(fight, patient))))


@command(
    "End a physician's care",
    "discharge {who}",
    menu=MENU,
    offered=lambda fight: any(each.status.one(Care) for each in fight.encounter.listed()),
)
async def discharge(fight: Fight, who: Many) -> None:
    """Leave patients to heal by themselves."""
    for each in who:
        fight.end_effect(each, Care)
        fight.tell(f"{fight[each].name} is no longer in a physician's care.", "B424")


async def _operate(fight: Fight, who: Id, patient: Id, hours: int, modifiers: Iterable[Modifier]) -> Outcome | None:
    if await is_at_leisure(fight, who, "This surgery", hours * HOUR):
        await work_for(fight, who, hours * HOUR, f"{fight[who].name} operates on {fight[patient].name}")
    tl = max(0, fight[who].sheet.tl)
    parts = (Modifier(f"TL{tl} equipment", _EQUIPMENT[tl] if tl < 6 else tl - 6, "B424"), *modifiers)
    return await success_roll(
        fight,
        who,
        "surgery",
        lambda: None if has(fight, patient, "dead") else medical_target(fight, who, "surgery", "Surgery", *parts),
        f"{fight[who].name} operates on {fight[patient].name}",
        "B424",
    )


def _needs_stabilizing(fight: Fight, who: Id) -> bool:
    return has(fight, who, MORTAL, COMA) or is_sinking(fight, who)


@command(
    "Stabilize by surgery",
    "{who} stabilizes|stabilize {patient}",
    menu=MENU,
    offered=lambda fight: any(_needs_stabilizing(fight, who) for who in fight.encounter.order),
)
async def stabilize(fight: Fight, who: Who, patient: Who) -> None:
    """An hour's surgery on a mortal wound, or on someone who will not wake."""
    if not _needs_stabilizing(fight, patient):
        raise BadInput(f"{fight[patient].name} is neither mortally wounded nor in a coma.")
    depth, dying = -hp(fight[patient]) // max_hp(fight[patient].sheet), fight[patient].status.one(Dying)
    sleep = fight[patient].status.one(Slumber)
    modifiers = (
        Modifier("How badly hurt", -4 if depth >= 4 else -2 if depth == 3 else 0, "B424"),
        Modifier("Earlier attempts", -2 * (dying.operations if dying else sleep.operations if sleep else 0), "B424"),
    )
    roll = await _operate(fight, who, patient, 1, modifiers)
    if roll and roll.succeeded:
        if has(fight, patient, MORTAL):
            await pull_through(fight, patient)
        if fight[patient].status.one(Slumber):
            set_alarm(fight, patient, Slumber(fight.encounter.clock, treated=True))
        fight.tell(f"{fight[patient].name} is out of danger.", "B424", "good")
    elif roll and (timer := fight[patient].status.one(Dying) or fight[patient].status.one(Slumber)):
        fight.set_effect(patient, timer.__replace__(operations=timer.operations + 1))


@command(
    "Repair a crippled part",
    "{surgeon} repairs|repair {location} of {who}",
    menu=MENU,
    offered=lambda fight: any(each.status.crippled for each in fight.encounter.listed()),
)
async def repair(fight: Fight, who: Who, location: PartName, surgeon: Who) -> None:
    """Two hours' surgery turns months of healing into weeks. From TL7 it may mend a permanent injury, at −3."""
    if _crippling(fight, who, location) is None:
        raise BadInput(f"{fight[who].name}'s {location} is not crippled.")
    await settle_cripplings(fight, who)
    found = _crippling(fight, who, location)
    if found is None or found.duration not in ("lasting", "permanent"):
        fight.note(f"{fight[who].name}'s {location} needs no surgeon.", "B424")
        return
    is_radical = found.duration == "permanent"
    if is_radical and fight[surgeon].sheet.tl < 7:
        await fight.refuse("A permanent injury can be repaired only from TL7.", "B424")
    roll = await _operate(fight, surgeon, who, 2, [Modifier("Radical surgery", -3 * is_radical, "B424")])
    found, now = _crippling(fight, who, location), fight.encounter.clock
    if roll is None or found is None:
        return
    if is_radical and roll.succeeded:
        restore_part(fight, who, location, "B424")
    elif is_radical:
        months = await table_roll(fight, who, "months", "Months before another attempt", "B424", Dice(1)) or 1
        fight.note(f"{fight[who].name} needs {_days(months * MONTH)} before another attempt.", "B424", "warning")
    elif roll.succeeded and found.ends:
        left = max(1, (found.ends - now) * 7 * DAY // MONTH)
        set_crippling(fight, who, found.__replace__(ends=now + left))
        fight.tell(f"{fight[who].name}'s {location} will heal in {_days(left)}.", "B424", "good")
    elif roll.critical:
        set_crippling(fight, who, Crippling(location, "permanent"))
        fight.tell(f"{fight[who].name}'s {location} is crippled for good.", "B424", "bad")


RULES = (tend, discharge, stabilize, repair)
