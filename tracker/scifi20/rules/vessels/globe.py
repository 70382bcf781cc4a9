"""The black globe and its capacitors (Force Fields)."""

from collections.abc import Iterator

from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.errors import BadInput
from tracker.engine.hooks import Phase
from tracker.engine.parameters import Count, Who
from tracker.engine.questions import Question, roll_in
from tracker.engine.views import Badge, Odds, Offer
from tracker.scifi20.core.checks import Stakes
from tracker.scifi20.core.damage import Impact
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.core.rounds import TURN_STARTED
from tracker.scifi20.core.views import ODDS
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.rules.vessels import crew
from tracker.scifi20.rules.vessels.crew import Hand
from tracker.scifi20.rules.vessels.posts import POST_OFFERS, crew_action
from tracker.scifi20.rules.vessels.shots import Shot
from tracker.scifi20.rules.vessels.status import vessels
from tracker.scifi20.rules.vessels.structure import SOFTEN, Hit, lose_si
from tracker.scifi20.rules.vessels.systems import OFFLINE, SUPPLY, left, working

PAGE = "Force Fields"
SEALED = 10
_EP_A_TON = 36
_OVERLOAD = {"fusion": 2, "missile": 2, "particle": 5, "meson": 20, "nuclear missile": 100}


class Globe(Effect, frozen=True, tag="black globe"):
    rate: int = 0
    charge: int = 0
    """The EP in its capacitors."""
    drawn: int = 0
    """The EP that they give the ship this round."""

    def badge(self, encounter: AnyEncounter) -> Badge | None:
        text = f"Flicker {self.rate}, {self.charge:,} EP"
        return (
            Badge(text, "good", "The globe’s rate, and its capacitors’ charge.") if self.rate or self.charge else None
        )


def _state(fight: Fight, who: Id) -> Globe:
    return fight[who].status.one(Globe) or Globe()


def flicker(fight: Fight, who: Id | None) -> int:
    """The rate in force. Any globe that works can be sealed."""
    rate = 0 if who is None else _state(fight, who).rate
    rating = working(fight, who, "globe") if rate and who is not None else 0
    return rate if rate == SEALED and rating else min(rate, rating)


def _has_globes(fight: Fight) -> bool:
    return any(fight.vessel(who).globe for who in vessels(fight))


@crew_action("Flicker the globe", "{who} flickers at {rate}", offered=_has_globes)
async def set_flicker(fight: Fight, who: Who, rate: Count) -> None:
    """Each point absorbs a tenth of all damage, in and out. At 10 the ship is sealed in."""
    vessel = crew.hand_at(fight, who, "engineer").vessel
    name, rating = fight[vessel].name, left(fight, vessel, "globe")
    if rate and (not rating or (rate > rating and rate != SEALED)):
        raise BadInput(f"{name}’s globe flickers at 0 to {rating}, or 10." if rating else f"{name} has no black globe.")
    fight.set_effect(vessel, _state(fight, vessel).__replace__(rate=rate))
    fight.log_public(fight[vessel], "’s black globe ", f"flickers at {rate}." if rate else "is off.", page=PAGE)


async def _absorb(fight: Fight, who: Id, amount: int, factor: int) -> int:
    """What is left of the damage. Capacitors that overflow blow up."""
    absorbed = -(-amount * flicker(fight, who) // 10)
    if not absorbed:
        return amount
    name, charge = fight[who].name, _state(fight, who).charge + absorbed * factor
    room = fight.vessel(who).capacitors * _EP_A_TON
    exact = f"’s black globe absorbs {absorbed} of {amount} damage."
    fight.log_amount(who, exact, "’s black globe absorbs damage.", PAGE)
    fight.log_gm(f"{name}’s capacitors take {absorbed * factor:,} EP, and hold {charge:,} of {room:,}.", PAGE)
    fight.set_effect(who, _state(fight, who).__replace__(charge=0 if charge > room else charge))
    if charge > room:
        fight.log_public(fight[who], "’s capacitors explode.", page=PAGE, tone="bad")
        await lose_si(fight, who, charge, PAGE, cause="Exploding capacitors")
    return amount - absorbed


@SOFTEN.hook(Globe)
async def _through_globes(fight: Fight, hit: Hit) -> Hit:
    blow, amount = hit.blow, hit.amount
    if (
        blow.attacker is not None
        and "mounted" in blow.damage.tags
        and (firer := fight.vessel_of(blow.attacker)) is not None
    ):
        amount = await _absorb(fight, firer, amount, 1)
    amount = await _absorb(fight, blow.target, amount, max(_OVERLOAD.get(tag, 1) for tag in (*blow.damage.tags, "")))
    return hit._replace(amount=amount)


@TURN_STARTED.hook(Globe)
async def _draw_down(fight: Fight, who: Id) -> None:
    """Up to the plant's output, less a tenth for each point of flicker."""
    state = _state(fight, who)
    if state.charge or state.drawn:
        drawn = min(state.charge, fight.vessel(who).power * (10 - flicker(fight, who)) // 10)
        fight.set_effect(who, state.__replace__(charge=state.charge - drawn, drawn=drawn))
        if drawn:
            fight.log_gm(f"{fight[who].name} draws {drawn:,} EP from its capacitors.", PAGE)


@SUPPLY.hook(Globe)
def _supply(fight: Fight, who: Id, points: int) -> int:
    return points + _state(fight, who).drawn


@OFFLINE.hook(Globe)
def _sealed_in(fight: Fight, subject: tuple[Id, str]) -> Iterator[str]:
    who, system = subject
    if (system in ("drive", "sensors", "comms") or system.startswith("mount:")) and flicker(fight, who) == SEALED:
        yield "sealed inside the black globe"


@ODDS.hook(Globe, phase=Phase.LATE)
def _no_harm_figures(fight: Fight, question: Question, odds: Odds) -> Odds:
    """They would be wrong, since they leave the globe out."""
    roll = roll_in(question)
    match roll and roll.subject:
        case Stakes(detail=Shot() as shot):
            target, kept = shot.target, odds.figures[:2]
            involved: list[Id | None] = [shot.vessel, target]
        case Impact(target) if roll:
            kept, involved = (), [target, *([] if roll.who is None else [fight.vessel_of(roll.who)])]
        case _:
            return odds
    if fight.is_person(target) or not any(flicker(fight, who) for who in involved):
        return odds
    return odds.__replace__(figures=kept)


@POST_OFFERS.hook("engineer")
def _offers(fight: Fight, hand: Hand) -> Iterator[Offer]:
    if rating := left(fight, hand.vessel, "globe"):
        rates = [
            Offer(f"Flicker {rate}", set_flicker(hand.vessel, rate), chosen=rate == flicker(fight, hand.vessel))
            for rate in sorted({*range(rating + 1), SEALED})
        ]
        yield Offer("Black globe", tip=set_flicker.summary, more=tuple(rates))
