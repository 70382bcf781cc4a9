"""Lifting, carrying, dragging and toppling things (B353)."""

from collections.abc import Iterator
from typing import Literal

from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.parameters import Who
from tracker.engine.questions import Field
from tracker.engine.roster import checked_name
from tracker.engine.views import Badge
from tracker.gurps.core.capabilities import FREE_HANDS, free_hands
from tracker.gurps.core.clock import DUE, TIME_PASSED, Span
from tracker.gurps.core.conditions import FELL, is_out
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.fatigue import lose_fp
from tracker.gurps.core.offering import offer_while, while_anyone_has
from tracker.gurps.core.rolls.prompts import roll_against
from tracker.gurps.core.rolls.success import margin_of
from tracker.gurps.core.turn.maneuvers import take_maneuver
from tracker.gurps.core.vitals import ENCUMBRANCE, strength
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.sheet.scores import max_fp
from tracker.gurps.model.sheet.strength import basic_lift
from tracker.gurps.model.sheet.weapons import Hand
from tracker.gurps.rules.checks.extra_effort import boosted
from tracker.gurps.rules.checks.hazard_rolls import Size
from tracker.gurps.rules.feats.card import MENU, Feat, Values, figure, number_field
from tracker.gurps.rules.hazards.gravity import LOAD_LIMITS, encumbrance_from, gravity, lifting_limit, load_under
from tracker.gurps.rules.maneuvers.tasks import work_on

Conveyance = Literal["ground", "back", "sledge", "cart", "wagon"]

ONE_HAND, TWO_HANDS, SHOVE, ON_BACK, SHIFT = 2, 8, 12, 15, 50
"""In Basic Lifts."""
_DIVISORS = {"ground": 1, "back": 1, "sledge": 2, "cart": 10, "wagon": 20}


class Load(Effect, frozen=True, tag="load"):
    name: str
    pounds: float
    """As it counts toward encumbrance."""
    hands: int = 0
    """0 for what is pulled, or carried on the back."""
    kind: str = "cr"
    """The damage that it does if thrown."""
    fragile: bool = False
    other: Id | None = None
    """The combatant that it is, for as long as the throw takes."""

    def badge(self, encounter: AnyEncounter) -> Badge:
        return Badge(f"{self.name} {figure(self.pounds)} lb", tip="It adds to encumbrance (B353)", public=True)


def lift_of(fight: Fight, who: Id) -> float:
    """Basic Lift as it is now, with weariness and extra effort."""
    features = fight.features(who)
    st = features.score("lifting ST", strength(fight, who)) + features.bonus("arm ST")
    return boosted(fight, who, "lifting", basic_lift(st) * features.times("lift"))


async def take_in_hand(fight: Fight, who: Id, name: str, pounds: float) -> Load:
    """The load as it would be held, if there are hands for it."""
    hands = 1 if pounds * gravity(fight) <= ONE_HAND * lift_of(fight, who) else 2
    if held := fight[who].status.one(Load):
        await fight.refuse(f"{fight[who].name} already has a load: {held.name}.", "B353")
    elif len(free_hands(fight, who)) < hands:
        await fight.refuse(f"{fight[who].name} needs {'a free hand' if hands == 1 else 'both hands'} for that.", "B353")
    return Load(checked_name(name), pounds, hands)


@command("Pick up a weight", "{who} lifts {pounds} lb|lbs|pounds [{thing}]", menu=MENU)
async def lift_weight(fight: Fight, who: Who, pounds: Size, thing: str = "Object") -> None:
    """One Ready up to Basic Lift, two with one hand, four with both. It can then be thrown with Attack."""
    load, name = await take_in_hand(fight, who, thing, pounds), fight[who].name
    lifts = pounds * gravity(fight) / max(0.01, lift_of(fight, who))
    if lifts > TWO_HANDS and not fight[who].sheet.skill("Lifting"):
        await fight.refuse(f"{name} can lift {figure(TWO_HANDS * lift_of(fight, who))} lb at most.", "B353")
    seconds = 1 if lifts <= 1 else 2 * load.hands
    if fight.encounter.round and not (
        await take_maneuver(fight, who, "ready") and work_on(fight, who, f"lifting {figure(pounds)} lb", seconds)
    ):
        return
    if lifts > TWO_HANDS and fight[who].sheet.skill("Lifting") and lifts > TWO_HANDS * await _roll_lifting(fight, who):
        fight.log_public(fight[who], " cannot lift it.", page="B353", tone="warning")
        return
    fight.set_effect(who, load)
    fight.log_public(fight[who], f" lifts {load.name}, {figure(pounds)} lb.", page="B353")


async def _roll_lifting(fight: Fight, who: Id) -> float:
    """5% more for each point by which Lifting is made."""
    roll = await roll_against(
        fight, who, "lifting", ["Lifting"], "", "B353", only_if=lambda: fight[who].sheet.skill("Lifting")
    )
    percent = 5 * await margin_of(fight, roll) if roll and roll.succeeded else 0
    fight.log_gm(f"Basic Lift +{percent}%.", "B353")
    return 1 + percent / 100


@command("Pull or shoulder a weight", "{who} hauls {pounds} lb|lbs|pounds [by|on {means}] [smooth {smooth}]", menu=MENU)
async def haul(fight: Fight, who: Who, pounds: Size, means: Conveyance = "ground", smooth: bool = False) -> None:
    """Count the sledge or cart in the weight. What is left of it after wheels and a smooth road is encumbrance."""
    effective = pounds / _DIVISORS[means] / (2 if smooth and means != "back" else 1)
    if effective * gravity(fight) > (most := ON_BACK * lift_of(fight, who)):
        await fight.refuse(
            f"That counts as {figure(effective)} lb, and {fight[who].name} can move {figure(most)}.", "B353"
        )
    fight.set_effect(who, Load("Hauling", effective))
    fight.log_public(fight[who], f" hauls {figure(pounds)} lb, which counts as {figure(effective)}.", page="B353")


@command("Put the load down", "{who} puts the load down", menu=MENU, offered=while_anyone_has(Load))
async def put_down(fight: Fight, who: Who) -> None:
    """Let go of what was lifted or hauled."""
    if load := fight[who].status.one(Load):
        fight.end_effect(who, load)
        fight.log_public(fight[who], " lets go of the load.", page="B353")


@command("Knock something over", "{who} topples {pounds} lb|lbs|pounds [running {running}]", menu=MENU)
async def topple(fight: Fight, who: Who, pounds: Size, running: bool = False) -> None:
    """An Attack shifts up to 12 Basic Lifts, and a Move at a full run twice that."""
    if fight.encounter.round and not await take_maneuver(fight, who, "move" if running else "attack"):
        return
    most = SHOVE * (2 if running else 1) * lift_of(fight, who)
    fight.log_gm(f"{fight[who].name} can knock over {figure(most)} lb.", "B353")
    fight.log_public(
        fight[who], f" {'knocks it over' if pounds * gravity(fight) <= most else 'cannot budge it'}.", page="B353"
    )


@ENCUMBRANCE.hook(Load)
def _encumbrance(fight: Fight, who: Id, level: int) -> int:
    load = fight[who].status.one(Load)
    return level + encumbrance_from(fight, who, load.pounds) if load else level


@FREE_HANDS.hook(Load)
def _hands_left(fight: Fight, who: Id, hands: list[Hand]) -> list[Hand]:
    load = fight[who].status.one(Load)
    return hands[load.hands :] if load else hands


def _overloaded(fight: Fight) -> list[Id]:
    return [
        fighter.id
        for fighter in fight.encounter.present()
        if (load := fighter.status.one(Load))
        and load_under(fighter.sheet, gravity(fight), load.pounds) > LOAD_LIMITS[-1] * lifting_limit(fight, fighter.id)
        and max_fp(fighter.sheet)
        and not is_out(fight, fighter.id)
    ]


@TIME_PASSED.hook(Load)
async def _tire_the_overloaded(fight: Fight, span: Span) -> None:
    """Past extra-heavy, each second costs 1 FP."""
    for who in _overloaded(fight):
        await lose_fp(fight, who, 1, "overloaded", "B353", exertion=True)


@DUE.hook(Load)
def _second_by_second(fight: Fight, _: None) -> list[int]:
    return [fight.encounter.clock + 1] if _overloaded(fight) else []


def _figures(fight: Fight, who: Id, values: Values) -> Iterator[str]:
    lift = lift_of(fight, who)

    def pounds(lifts: int) -> str:
        return f"{figure(lifts * lift / max(0.01, gravity(fight)))} lb"

    yield (
        f"Basic Lift {figure(lift)} lb. One hand: {pounds(ONE_HAND)} in 2 seconds. Both: {pounds(TWO_HANDS)} in 4. "
        f"On the back, or dragged: {pounds(ON_BACK)}."
    )
    yield f"Knock over: {pounds(SHOVE)}, or {pounds(2 * SHOVE)} at a run. Shift slightly: {pounds(SHIFT)}."


async def _act(fight: Fight, who: Id, values: Values) -> None:
    await lift_weight.run(fight, who, values["pounds"])


POUNDS: Field = number_field("pounds", "Pounds", 10)

RULES = (
    Feat("lifting", "B353", (POUNDS,), _figures, "Pick it up", _act),
    FELL.hook(Load).of(put_down.run),
    offer_while(Load, put_down.label, put_down),
)
