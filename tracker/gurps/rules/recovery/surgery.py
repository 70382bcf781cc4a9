"""Surgery on mortal wounds and crippled parts (B424)."""

from collections.abc import Iterable

from tracker.engine.commands import command
from tracker.engine.dice import Dice
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.parameters import Who
from tracker.gurps.catalogue.named_effects import NamedEffect, pin, pinned
from tracker.gurps.core.conditions import has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.crippling import CrippledPart, restore_part, set_crippling
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.rolls.success import Outcome, success_roll, table_roll
from tracker.gurps.core.vitals import hp
from tracker.gurps.model.durations import DAY, HOUR, MONTH
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.model.status import Crippling
from tracker.gurps.rules.recovery.care import medical_target
from tracker.gurps.rules.recovery.crippling_duration import crippling_of, in_days, settle_cripplings
from tracker.gurps.rules.recovery.dying import MORTAL, Dying, pull_through
from tracker.gurps.rules.recovery.first_aid import MENU, is_at_leisure, work_for
from tracker.gurps.rules.recovery.waking import COMA, Slumber, is_sinking, set_alarm

_EQUIPMENT = (-6, -6, -5, -5, -4, -2)
"""By TL; from TL6 it is TL−6."""
_RECOVERING = "Recovering from surgery"


async def _operate(fight: Fight, who: Id, patient: Id, hours: int, modifiers: Iterable[Modifier]) -> Outcome | None:
    title = f"{fight[who].name} operates on {fight[patient].name}"
    if await is_at_leisure(fight, who, "This surgery", hours * HOUR):
        await work_for(fight, who, hours * HOUR, " operates on ", fight[patient])
    tl = max(0, fight[who].sheet.tl)
    parts = (Modifier(f"TL{tl} equipment", _EQUIPMENT[tl] if tl < 6 else tl - 6, "B424"), *modifiers)

    def target() -> Tally | None:
        return None if has(fight, patient, "dead") else medical_target(fight, who, "surgery", "Surgery", *parts)

    return await success_roll(fight, who, "surgery", target, title, "B424")


def _needs_stabilizing(fight: Fight, who: Id) -> bool:
    return has(fight, who, MORTAL, COMA) or is_sinking(fight, who)


@command(
    "Stabilize by surgery", "{who} stabilizes|stabilize {patient}", menu=MENU, offered=while_anyone(_needs_stabilizing)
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
        fight.log_public(fight[patient], " is out of danger.", page="B424", tone="good")
    elif roll and (timer := fight[patient].status.one(Dying) or fight[patient].status.one(Slumber)):
        fight.set_effect(patient, timer.__replace__(operations=timer.operations + 1))


@command(
    "Repair a crippled part",
    "{surgeon} repairs|repair {location} of {who}",
    menu=MENU,
    offered=lambda fight: any(each.status.crippled for each in fight.encounter.listed()),
)
async def repair(fight: Fight, who: Who, location: CrippledPart, surgeon: Who) -> None:
    """Two hours' surgery turns months of healing into weeks. From TL7 it may mend a permanent injury, at −3."""
    if crippling_of(fight, who, location) is None:
        raise BadInput(f"{fight[who].name}'s {location} is not crippled.")
    await settle_cripplings(fight, who)
    found = crippling_of(fight, who, location)
    if found is None or found.duration not in ("lasting", "permanent"):
        fight.log_gm(f"{fight[who].name}'s {location} needs no surgeon.", "B424")
        return
    is_radical = found.duration == "permanent"
    if is_radical and fight[surgeon].sheet.tl < 7:
        await fight.refuse("A permanent injury can be repaired only from TL7.", "B424")
    if is_radical and pinned(fight, who, _RECOVERING):
        await fight.refuse(f"{fight[who].name} must recover from the last operation before another attempt.", "B424")
    roll = await _operate(fight, surgeon, who, 2, [Modifier("Radical surgery", -3 * is_radical, "B424")])
    found, now = crippling_of(fight, who, location), fight.encounter.clock
    if roll is None or found is None:
        return
    if is_radical and roll.succeeded:
        restore_part(fight, who, location, "B424")
    elif is_radical:
        months = await table_roll(fight, who, "months", "Months before another attempt", "B424", Dice(1)) or 1
        pin(fight, who, NamedEffect(_RECOVERING, known=True, until=fight.for_seconds(months * MONTH)))
        fight.log_gm(f"{fight[who].name} needs {in_days(months * MONTH)} before another attempt.", "B424", "warning")
    elif roll.succeeded and found.ends:
        left = max(1, (found.ends - now) * 7 * DAY // MONTH)
        set_crippling(fight, who, found.__replace__(ends=now + left))
        fight.log_public(fight[who], f"'s {location} will heal in {in_days(left)}.", page="B424", tone="good")
    elif roll.critical:
        set_crippling(fight, who, Crippling(location, "permanent"))
        fight.log_public(fight[who], f"'s {location} is crippled for good.", page="B424", tone="bad")
