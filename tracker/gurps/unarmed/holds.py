"""Who holds whom, by what, and with how many hands (B370-371)."""

from typing import Literal

from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.views import Badge
from tracker.gurps.arms import FREE_HANDS, free_hands, side_of
from tracker.gurps.conditions import CONDITION_BEGAN, Onset, kind_named
from tracker.gurps.effects import Effect
from tracker.gurps.fight import LEFT, Fight
from tracker.gurps.hazards.suffocation import Suffocating, breathe_again
from tracker.gurps.sheet.weapons import Hand
from tracker.gurps.status import Fighter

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
    """What a grab has hold of, or the garrote."""
    from_behind: bool = False
    failures: int = 0
    next_try: int = 0
    """The second from which one who is pinned may try again to break free."""

    def badge(self, encounter: AnyEncounter) -> Badge:
        part = self.weapon if self.hold == "grab" else self.location
        text = _STATES[self.hold] + (f": {part}" if self.hold == "grapple" and part != "torso" else "")
        return Badge(text, "bad", f"{encounter[self.holder].name} holds the {part} (B370)", public=True)


class Holding(Effect, frozen=True, tag="holding"):
    """The holder's end of a grip."""

    other: Id

    def badge(self, encounter: AnyEncounter) -> Badge:
        return Badge(f"Holds {encounter[self.other].name}", tip="Letting go is free (B370)", public=True)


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


def part_held(fighter: Fighter, grip: Grip) -> str:
    """The kind of location."""
    return fighter.sheet.body.location(grip.location).kind


def holds_hand(fighter: Fighter, grip: Grip, hand: Hand) -> bool:
    location = fighter.sheet.body.location(grip.location)
    is_arm = grip.hold != "grab" and location.kind in ("arm", "hand")
    return is_arm and bool(hand) and (hand == "both" or location.side == side_of(fighter, hand))


def extra_arms(fighter: Fighter) -> int:
    return max(0, len(fighter.sheet.body.of_kind("arm")) - 2) + fighter.sheet.level("Extra Arms") * (
        len(fighter.sheet.body.of_kind("arm")) <= 2
    )


def hands_for(fight: Fight, who: Id, victim: Id) -> int:
    """The hands that could hold this victim, with those that already do."""
    holding = held_by(fight, who)
    spare_arms = max(0, extra_arms(fight[who]) - sum(grip.hands for _, grip in holding))
    return len(free_hands(fight, who)) + spare_arms + sum(grip.hands for other, grip in holding if other == victim)


def set_grip(fight: Fight, victim: Id, grip: Grip) -> None:
    """A holder has one grip on each victim."""
    if before := grip_of(fight, grip.holder, victim):
        fight.end_effect(victim, before)
    else:
        fight.add_effect(grip.holder, Holding(victim))
    fight.add_effect(victim, grip)


async def end_grip(fight: Fight, holder: Id, victim: Id, text: str = "", page: str = "B371") -> None:
    if grip := grip_of(fight, holder, victim):
        fight.end_effect(victim, grip)
        fight.end_effect(holder, Holding(victim))
        fight.tell(text or f"{fight[holder].name} no longer holds {fight[victim].name}.", page)
        await end_choke(fight, holder, victim)


async def end_choke(fight: Fight, holder: Id, victim: Id) -> None:
    if (choking := fight[victim].status.one(Suffocating)) and choking.holder == holder:
        await breathe_again(fight, victim)


async def let_all_go(fight: Fight, holder: Id) -> None:
    for victim, _ in held_by(fight, holder):
        await end_grip(fight, holder, victim)


async def part_from_all(fight: Fight, who: Id) -> None:
    await let_all_go(fight, who)
    for grip in fight[who].status.all(Grip):
        await end_grip(fight, grip.holder, who)


async def _goes_limp(fight: Fight, onset: Onset) -> None:
    if kind_named(fight, onset.name).helpless:
        await let_all_go(fight, onset.who)


def _busy_hands(fight: Fight, who: Id, hands: list[Hand]) -> list[Hand]:
    """The off hand is the first to be committed to a hold."""
    fighter = fight[who]
    if not any(isinstance(effect, (Grip, Holding)) for effect in fighter.status.effects):
        return hands
    grips = fighter.status.all(Grip)
    usable = [hand for hand in hands if not any(holds_hand(fighter, grip, hand) for grip in grips)]
    committed = max(0, sum(grip.hands for _, grip in held_by(fight, who)) - extra_arms(fighter))
    return usable[: max(0, len(usable) - committed)]


RULES = (
    Grip,
    Holding,
    FREE_HANDS.plug(_busy_hands, needs=(Grip, Holding)),
    CONDITION_BEGAN.plug(_goes_limp),
    LEFT.plug(part_from_all),
)
