"""Who rides what, the Riding roll, and falling off (B396-398)."""

from collections.abc import Iterable
from typing import Literal

from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.placement import carried_by, put
from tracker.engine.views import Badge
from tracker.gurps.core.capabilities import free_hands
from tracker.gurps.core.conditions import fall, is_out
from tracker.gurps.core.fight import RIDER, Fight
from tracker.gurps.core.rolls.success import Check, Outcome, success_roll, target_for
from tracker.gurps.core.vitals import ENCUMBRANCE, strength
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.techniques import Improved, improvement
from tracker.gurps.rules.hazards.gravity import body_weight, carried_weight, encumbrance_from
from tracker.gurps.rules.positions.footprints import footprint
from tracker.gurps.rules.positions.levels import altitude

Training = Literal["war-trained", "broken", "unbroken"]
Tack = Literal["stirrups", "saddle", "bareback"]


class Steed(Effect, frozen=True, tag="steed"):
    """What is known of a mount beyond its sheet."""

    training: Training | None = None
    """None goes by the sheet."""
    tack: Tack = "stirrups"
    fractious: int = 0
    loose: bool = False

    def badge(self, encounter: AnyEncounter) -> Badge | None:
        if self.loose:
            return Badge("Loose saddle", "warning", "−3 to Riding and to the rider's attacks (B397)", public=True)
        return Badge("Fractious", "warning", f"−{self.fractious} to Riding (B397)") if self.fractious else None


class Seat(Effect, frozen=True, tag="seat"):
    """A rider who is not simply in the saddle."""

    kind: Literal["climbing", "pillion"]


class Spooked(Effect, frozen=True, tag="spooked"):
    streak: int = 0
    """Successes in a row; negative for failures."""
    shown = Badge("Spooked", "warning", "The rider needs three Riding rolls in a row (B397)", public=True)


def steed(fight: Fight, mount: Id) -> Steed:
    return fight[mount].status.one(Steed) or Steed()


def training_of(fight: Fight, mount: Id) -> Training:
    """A mount that can think for itself is as steady as a trained one."""
    is_steady = fight[mount].sheet.iq > 5 or fight.features(mount).has("war-trained")
    return steed(fight, mount).training or ("war-trained" if is_steady else "broken")


def is_passenger(fight: Fight, who: Id) -> bool:
    return Seat("pillion") in fight[who].status.effects


def riders_of(fight: Fight, mount: Id) -> list[Id]:
    """The one in control first."""
    riders = carried_by(fight, mount)
    return sorted(riders, key=lambda each: is_passenger(fight, each)) if len(riders) > 1 else riders


def riding_skill(sheet: Sheet) -> Modifier:
    if skill := sheet.skill("Riding"):
        return Modifier(skill.name, skill.level)
    handling = sheet.skill("Animal Handling")
    return Modifier("Riding, by default", max(min(sheet.dx, 20) - 5, handling.level - 3 if handling else 0), "B217")


def riding_target(fight: Fight, who: Id, modifiers: Iterable[Modifier] = ()) -> Tally | None:
    """None for one who is not mounted."""
    mount = fight[who].carrier
    if mount is None:
        return None
    riders, animal, marks = riders_of(fight, mount), steed(fight, mount), fight.turn(who).marks
    base = riding_skill(fight[riders[0]].sheet)
    if who == riders[0]:
        hands = min(2, len(free_hands(fight, who)))
        own = [
            Modifier("One hand on the reins" if hands else "No hand on the reins", (-3, -1, 0)[hands], "B396"),
            Modifier("A passenger", -(len(riders) > 1), "B398"),
            improvement(fight[who].sheet, "riding", base.value, "Riding"),
        ]
        hands_free = improvement(fight[who].sheet, "reins", base.value, "Riding")
        own.append(hands_free.__replace__(value=min(hands_free.value, -own[0].value)))
    else:
        base = min(base, Modifier("ST", strength(fight, who)), key=lambda each: each.value)
        own = [Modifier("Riding as a passenger", -3, "B398")]
    training = {"war-trained": 0, "broken": -3, "unbroken": -6}[training_of(fight, mount)]
    own += [
        Modifier("Mount not trained for war", training, "B396"),
        Modifier("Fractious mount", -animal.fractious, "B397"),
        Modifier("Loose saddle", -3 * animal.loose, "B397"),
        Modifier(
            "Trick riding", -3 if "hanging off the saddle" in marks else -("turned in the saddle" in marks), "B397"
        ),
    ]
    return target_for(fight, Check(who, "riding", "DX", "Riding", reactive=True), base, [*own, *modifiers])


async def riding_roll(fight: Fight, who: Id, deed: str, page: str, *modifiers: Modifier) -> Outcome | None:
    def target() -> Tally | None:
        return None if is_out(fight, who) else riding_target(fight, who, modifiers)

    return await success_roll(fight, who, "riding", target, f"{fight[who].name} {deed}", page)


def unseat(fight: Fight, who: Id) -> None:
    """Part a rider from the mount, into a free hex beside it if there is one. A passenger takes the reins."""
    mount, board = fight[who].carrier, fight.encounter.board
    if mount is None:
        return
    fight.update(who, lambda fighter: fighter.__replace__(carrier=None, status=fighter.status.without(Seat)))
    if rest := riders_of(fight, mount):
        fight.end_effect(rest[0], Seat("pillion"))
    if board and (place := fight[mount].place):
        taken = {hex for other in fight.encounter.present() for hex in footprint(fight, other.id)}
        beside = (place.hex.step(place.facing + turn) for turn in (4, 2, 5, 1, 0))
        hex = next((hex for hex in beside if hex not in taken and board.can_step(place.hex, hex)), place.hex)
        put(fight, who, place.__replace__(hex=hex))


async def throw(fight: Fight, who: Id, yards: int, page: str) -> None:
    """Off the mount and onto the ground, from as high as it flies."""
    from tracker.gurps.rules.hazards.falls import take_fall

    mount = fight[who].carrier
    if mount is None:
        return
    yards += altitude(fight, mount)
    fight.log_public(fight[who], " is unseated from ", fight[mount], ".", page=page, tone="warning")
    unseat(fight, who)
    if yards:
        await take_fall(fight, who, yards)
    else:
        await fall(fight, who, page)


_RIDING_TECHNIQUES: tuple[Improved, ...] = ("staying seated", "riding")


async def stay_on(fight: Fight, who: Id, page: str, *modifiers: Modifier) -> None:
    sheet = fight[who].sheet
    seat, general = (improvement(sheet, use, riding_skill(sheet).value, "Riding") for use in _RIDING_TECHNIQUES)
    seat = seat.__replace__(value=max(0, seat.value - general.value))
    roll = await riding_roll(fight, who, "tries to stay in the saddle", page, seat, *modifiers)
    if roll and not roll.succeeded:
        await throw(fight, who, 2, page)


def riders_weight(fight: Fight, mount: Id) -> float:
    return sum(body_weight(fight[each].sheet) + carried_weight(fight[each].sheet) for each in riders_of(fight, mount))


@ENCUMBRANCE.hook(RIDER)
def _riders_as_load(fight: Fight, mount: Id, level: int) -> int:
    """Riders and their gear are part of its load (B396)."""
    if not (pounds := riders_weight(fight, mount)):
        return level
    return level + encumbrance_from(fight, mount, pounds)
