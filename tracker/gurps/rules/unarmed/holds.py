"""Who holds whom, by what, and with how many hands (B370-371)."""

from typing import Literal

from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.log import Word
from tracker.engine.log_events import Touched
from tracker.engine.views import Badge
from tracker.gurps.core.arms import is_hand_of, state_of, weapon_named
from tracker.gurps.core.capabilities import (
    FREE_HANDS,
    arms_lost,
    empty_hands,
    free_hands,
    is_helpless,
    sound_arms,
    spare_arms,
)
from tracker.gurps.core.conditions import is_out
from tracker.gurps.core.fight import BODY_CHANGED, LEFT, Fight
from tracker.gurps.core.vitals import strength
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.body import EXTREMITIES, LIMBS
from tracker.gurps.model.sheet.weapons import Hand
from tracker.gurps.model.status import Fighter
from tracker.gurps.rules.breathing.suffocation import Suffocating, breathe_again

Hold = Literal["grapple", "pin", "arm lock", "choke hold", "grab", "garrote"]
_STATES: dict[Hold, str] = {
    "grapple": "Grappled",
    "pin": "Pinned",
    "arm lock": "Arm locked",
    "choke hold": "Choke hold",
    "grab": "Weapon seized",
    "garrote": "Garroted",
}


class Grip(Effect, frozen=True, tag="held"):
    """It hangs on the one who is held."""

    holder: Id
    hold: Hold = "grapple"
    location: str = "torso"
    hands: int = 2
    turn: int = 0
    """The number of the holder's turn on which it began."""
    weapon: str = ""
    """What a grab has hold of; or the garrote or cloak that holds."""
    from_behind: bool = False
    failures: int = 0
    next_try: int = 0
    """The second from which one who is pinned may try again to break free."""

    def badge(self, encounter: AnyEncounter) -> Badge:
        part = self.weapon if self.hold == "grab" else self.location
        text = _STATES[self.hold] + (f": {part}" if self.hold == "grapple" and part != "torso" else "")
        return Badge(text, "bad", f"{encounter[self.holder].name} holds the {part} (B370)", public=True, id="grappled")


class Holding(Effect, frozen=True, tag="holding"):
    """The holder's end of a grip."""

    other: Id
    shown = Badge("Holds {other}", tip="Letting go is free (B370)", public=True)
    gives_away = True


def grips_on(fight: Fight, who: Id) -> list[Grip]:
    """The holds on a fighter's body. A grab at a weapon is none."""
    return [grip for grip in fight[who].status.all(Grip) if grip.hold != "grab"]


def grip_of(fight: Fight, holder: Id, victim: Id) -> Grip | None:
    return next((grip for grip in fight[victim].status.all(Grip) if grip.holder == holder), None)


def held_by(fight: Fight, holder: Id) -> list[tuple[Id, Grip]]:
    ends = fight[holder].status.all(Holding)
    return [(end.other, grip) for end in ends if (grip := grip_of(fight, holder, end.other))]


def is_pinned(fight: Fight, who: Id) -> bool:
    return any(grip.hold == "pin" for grip in fight[who].status.all(Grip))


def dragged_by(fight: Fight, who: Id) -> list[Id]:
    """Those who come along when a fighter moves: anyone pinned, and holder or victim of at most half the ST (B371)."""
    pairs = [*held_by(fight, who), *((grip.holder, grip) for grip in grips_on(fight, who))]

    def comes_along(other: Id, grip: Grip) -> bool:
        is_weaker = grip.hold != "grab" and strength(fight, who) >= 2 * strength(fight, other)
        return is_weaker or (grip.hold == "pin" and grip.holder == who)

    return list(dict.fromkeys(other for other, grip in pairs if comes_along(other, grip)))


def part_held(fighter: Fighter, grip: Grip) -> str:
    """The kind of location."""
    return fighter.sheet.body.location(grip.location).kind


def holds_hand(fighter: Fighter, grip: Grip, hand: Hand) -> bool:
    return grip.hold != "grab" and is_hand_of(fighter, hand, grip.location)


def hands_for(fight: Fight, who: Id, victim: Id) -> int:
    """The hands that could hold this victim, with those that already do."""
    holding = held_by(fight, who)
    spare = max(0, spare_arms(fight[who]) - sum(grip.hands for _, grip in holding))
    return len(free_hands(fight, who)) + spare + sum(grip.hands for other, grip in holding if other == victim)


def set_grip(fight: Fight, victim: Id, grip: Grip) -> None:
    """A holder has one grip on each victim."""
    if before := grip_of(fight, grip.holder, victim):
        fight.end_effect(victim, before)
    else:
        fight.add_effect(grip.holder, Holding(victim))
    fight.add_effect(victim, grip)


async def take_grip(fight: Fight, victim: Id, grip: Grip, *words: Word, page: str) -> None:
    """Begin a hold, which breaks off whatever it leaves the victim unable to go on with."""
    await end_choke(fight, grip.holder, victim)
    set_grip(fight, victim, grip)
    fight.log_public(*words, page=page, tone="warning", event=Touched(grip.holder, victim))
    await BODY_CHANGED(fight, victim)


async def end_grip(fight: Fight, holder: Id, victim: Id, *words: Word, page: str = "B371") -> None:
    if grip := grip_of(fight, holder, victim):
        fight.end_effect(victim, grip)
        fight.end_effect(holder, Holding(victim))
        words = words or (fight[holder], " no longer holds ", fight[victim], ".")
        fight.log_public(*words, page=page, event=Touched(holder, victim))
        await end_choke(fight, holder, victim)


async def end_choke(fight: Fight, holder: Id, victim: Id) -> None:
    if (choking := fight[victim].status.one(Suffocating)) and choking.holder == holder:
        await breathe_again(fight, victim)


async def let_all_go(fight: Fight, holder: Id) -> None:
    for victim, _ in held_by(fight, holder):
        await end_grip(fight, holder, victim)


@LEFT.hook(Grip)
async def part_from_all(fight: Fight, who: Id) -> None:
    await let_all_go(fight, who)
    for grip in fight[who].status.all(Grip):
        await end_grip(fight, grip.holder, who)


def _has_in_hand(fighter: Fighter, name: str) -> bool:
    weapon = weapon_named(fighter, name)
    return weapon is not None and bool(weapon.limb or state_of(fighter, weapon).hand)


def _has_slipped(fight: Fight, victim: Id, grip: Grip) -> bool:
    """Whether the holder, the thing held or the thing that holds is gone."""
    holder = fight[grip.holder]
    if is_helpless(fight, grip.holder) or is_out(fight, grip.holder):
        return True
    if grip.hold == "grab":
        return bool(grip.weapon) and not _has_in_hand(fight[victim], grip.weapon)
    if grip.weapon and not _has_in_hand(holder, grip.weapon):
        return True
    if grip.hold == "garrote" and sound_arms(holder) < 2:
        return True
    is_limb = part_held(fight[victim], grip) in LIMBS | EXTREMITIES
    return is_limb and any(each.destroyed and each.location == grip.location for each in fight[victim].status.crippled)


@BODY_CHANGED.hook(Grip)
async def _keep_hold(fight: Fight, who: Id) -> None:
    for victim, grip in (*held_by(fight, who), *((who, grip) for grip in fight[who].status.all(Grip))):
        if _has_slipped(fight, victim, grip):
            await end_grip(fight, grip.holder, victim)
    if arms_lost(fight[who]):
        await _hold_with_what_is_left(fight, who)


async def _hold_with_what_is_left(fight: Fight, who: Id) -> None:
    """The earlier holds keep their hands. A lock or a choke hold that is down to one becomes a plain grapple."""
    left = len(empty_hands(fight[who])) + spare_arms(fight[who])
    for victim, grip in held_by(fight, who):
        if grip.weapon and grip.hold != "grab":
            continue
        hands = min(left, grip.hands)
        left -= hands
        if not hands:
            await end_grip(
                fight, who, victim, fight[who], " has no hand left to hold ", fight[victim], ".", page="B421"
            )
        elif hands < grip.hands:
            is_undone = hands < 2 and grip.hold in ("arm lock", "choke hold")
            set_grip(fight, victim, grip.__replace__(hands=hands, hold="grapple" if is_undone else grip.hold))
            how = "one hand" if hands == 1 else f"{hands} hands"
            lost = f", and loses the {grip.hold}" * is_undone
            fight.log_public(fight[who], " now holds ", fight[victim], f" with {how}{lost}.", page="B371")
            if is_undone:
                await end_choke(fight, who, victim)


@FREE_HANDS.hook(Grip)
def _busy_hands(fight: Fight, who: Id, hands: list[Hand]) -> list[Hand]:
    """The off hand is the first to be committed to a hold."""
    fighter = fight[who]
    grips = fighter.status.all(Grip)
    usable = [hand for hand in hands if not any(holds_hand(fighter, grip, hand) for grip in grips)]
    committed = max(0, sum(grip.hands for _, grip in held_by(fight, who)) - spare_arms(fighter))
    return usable[: max(0, len(usable) - committed)]
