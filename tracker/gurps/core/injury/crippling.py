"""What a crippled part does to a fighter at once, and when it is over (B399, B421-422)."""

from collections.abc import Iterator
from typing import Annotated

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.parameters import Arguments, Who
from tracker.engine.questions import Option, Refusal
from tracker.gurps.core.arms import change_weapon, drop, held_weapons, is_strapped_on, side_of, state_of
from tracker.gurps.core.capabilities import can_stand, crippled_parts, working_hands
from tracker.gurps.core.clock import DUE, TIME_PASSED, Span
from tracker.gurps.core.conditions import fall, is_out
from tracker.gurps.core.fight import BODY_CHANGED, CRIPPLED, Fight
from tracker.gurps.core.injury.locations import location_kind
from tracker.gurps.core.injury.wounds import HEALED, INJURED, Injury, InjuryPhase
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.switches import NO_CHECKS
from tracker.gurps.core.turn.posture_changes import POSTURE_REFUSALS, Shift
from tracker.gurps.core.vitals import is_crippled
from tracker.gurps.model.sheet.body import EXTREMITIES, HUMANOID, LIMBS, Location
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.model.status import Crippling

PartName = Annotated[str, location_kind("who")]


def set_crippling(fight: Fight, who: Id, crippling: Crippling) -> None:
    others = tuple(each for each in fight[who].status.crippled if each.location != crippling.location)
    fight.update_status(who, lambda status: status.__replace__(crippled=(*others, crippling)))


def restore_part(fight: Fight, who: Id, location: str, page: str = "B422") -> None:
    others = tuple(each for each in fight[who].status.crippled if each.location != location)
    fight.update_status(who, lambda status: status.__replace__(crippled=others))
    fight.log_public(fight[who], f"'s {location} works again.", page=page, tone="good")


async def cripple(fight: Fight, who: Id, location: Location, destroyed: bool = False, ends: int | None = None) -> None:
    """A part that is already worse off stays as it is."""
    earlier = next((each for each in fight[who].status.crippled if each.location == location.name), None)
    if earlier and (earlier.destroyed or (earlier.duration == "permanent" and not destroyed)):
        return
    if earlier and ends is not None and (earlier.ends is None or earlier.ends >= ends):
        return
    set_crippling(fight, who, Crippling(location.name, "permanent" if destroyed else "unknown", destroyed, ends))
    fight.log_public(
        fight[who], f"'s {location.name} is {'destroyed' if destroyed else 'crippled'}.", page="B421", tone="bad"
    )
    if location.kind in ("arm", "hand"):
        await _lose_grip(fight, who, location, destroyed)
    elif not can_stand(fight[who]) and location.kind in ("leg", "foot"):
        await fall(fight, who, "B421")
    await BODY_CHANGED(fight, who)


async def _lose_grip(fight: Fight, who: Id, location: Location, destroyed: bool) -> None:
    """Extra arms take over while two are left (B422)."""
    if len(fight[who].sheet.body.of_kind(location.kind)) - len(crippled_parts(fight[who], location.kind)) >= 2:
        return
    for weapon in held_weapons(fight[who]):
        hand = state_of(fight[who], weapon).hand
        if hand == "both":
            await _hold_on(fight, who, weapon)
        elif side_of(fight[who], hand) == location.side and (
            not is_strapped_on(weapon) or (destroyed and location.kind == "arm")
        ):
            drop(fight, who, [weapon], "B421")


async def _hold_on(fight: Fight, who: Id, weapon: Weapon) -> None:
    """What was in two hands stays in the other on a DX roll."""
    is_lost = not working_hands(fight[who]) or is_out(fight, who)
    if not is_lost and not fight.is_on(NO_CHECKS.id):
        roll = await roll_against(fight, who, "grip", ["DX"], f"tries to keep hold of the {weapon.name}", "B421")
        is_lost = roll is not None and not roll.succeeded
    hands = working_hands(fight[who])
    if is_lost or not hands:
        drop(fight, who, [weapon], "B421")
    else:
        change_weapon(fight, who, weapon, lambda state: state.__replace__(hand=hands[0]))


@INJURED.hook(("crippling wound", "cor"), phase=InjuryPhase.CRIPPLING)
async def cripple_by(fight: Fight, injury: Injury) -> None:
    """A major corrosion wound to the face also blinds an eye, or both if it is over HP (B399)."""
    who, wound, harm = injury.victim, injury.wound, injury.harm
    if harm and harm.cripples:
        await cripple(fight, who, harm.location, harm.destroys)
    elif harm and harm.location.kind == "face" and wound.kind == "cor" and wound.major:
        eyes = [eye for eye in fight[who].sheet.body.of_kind("eye") if not is_crippled(fight[who], eye.name)]
        blinded = 2 if wound.injury > max_hp(fight[who].sheet) else 1
        for eye in () if fight.features(who).has("no eyes") else eyes[:blinded]:
            await cripple(fight, who, eye)


@POSTURE_REFUSALS.hook(CRIPPLED)
def _cannot_stand(fight: Fight, shift: Shift) -> Iterator[Refusal]:
    fighter = fight[shift.who]
    for part in () if can_stand(fighter) else crippled_parts(fighter, "leg", "foot"):
        if shift.posture in ("standing", "crouching") or (part.kind, shift.posture) == ("leg", "kneeling"):
            yield Refusal(f"{fighter.name} cannot be {shift.posture} with a crippled {part.name}.", "B421")
            return


@DUE.hook(CRIPPLED)
def _mending_times(fight: Fight, _: None) -> list[int]:
    return [each.ends for fighter in fight.encounter.listed() for each in fighter.status.crippled if each.ends]


@TIME_PASSED.hook(CRIPPLED)
async def _mend_in_time(fight: Fight, span: Span) -> None:
    for who in fight.encounter.order:
        for crippling in fight[who].status.crippled:
            if crippling.ends is not None and crippling.ends <= span.end:
                if fight[who].status.condition("dead"):
                    set_crippling(fight, who, crippling.__replace__(ends=None, duration="permanent"))
                else:
                    restore_part(fight, who, crippling.location)


@HEALED.hook(CRIPPLED)
async def _mend_at_full_hp(fight: Fight, who: Id) -> None:
    for crippling in () if fight[who].status.injury else fight[who].status.crippled:
        if crippling.duration == "temporary":
            restore_part(fight, who, crippling.location)


def _limbs(fight: Fight, before: Arguments) -> list[Option]:
    body = fight[before["who"]].sheet.body if "who" in before else HUMANOID
    return [Option(each.name, each.name.capitalize()) for each in body.locations if each.kind in _CAN_BE_CRIPPLED]


def _crippled(fight: Fight, before: Arguments) -> list[Option]:
    return [
        each for each in _limbs(fight, before) if "who" not in before or is_crippled(fight[before["who"]], each.key)
    ]


_CAN_BE_CRIPPLED = LIMBS | EXTREMITIES | {"eye"}
Limb = Annotated[str, location_kind("who").__replace__(options=_limbs)]
CrippledPart = Annotated[str, location_kind("who").__replace__(options=_crippled, is_closed=True)]


@command("Cripple a part", "cripple {location} of {who}", menu="Combatant/Health")
async def cripple_part(fight: Fight, who: Who, location: Limb) -> None:
    """Put a limb, extremity or eye out of use, with no loss of HP."""
    part = fight[who].sheet.body.location(location)
    if part.kind not in _CAN_BE_CRIPPLED:
        raise BadInput(f"The {location} cannot be crippled: only a limb, an extremity or an eye can.")
    await cripple(fight, who, part)


def _any_crippled(fight: Fight) -> bool:
    return any(fighter.status.crippled for fighter in fight.encounter.listed())


@command("Restore a crippled part", "restore {location} of {who}", menu="Combatant/Health", offered=_any_crippled)
async def uncripple_part(fight: Fight, who: Who, location: CrippledPart) -> None:
    """Give back the use of a part, whatever happened to it."""
    if not is_crippled(fight[who], location):
        raise BadInput(f"{fight[who].name}'s {location} is not crippled.")
    restore_part(fight, who, location, "")
