"""Luck, good and bad (B47, B66, B89, B160), and buying success with character points (B347)."""

from collections.abc import Iterator

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.log_events import Missed
from tracker.engine.parameters import Many, Who
from tracker.engine.questions import Field, Option, Roll, Rolled
from tracker.engine.stages import Usual
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.attack.plan import Strike
from tracker.gurps.core.defense.options import DEFENSE_FIELDS, NO_DEFENSE, Defense, Threat
from tracker.gurps.core.defense.sequence import TRY_DEFENSE, Attempt, DefensePhase
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.exchange.sequence import ROLLED, RolledPhase
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.offering import while_anyone
from tracker.gurps.core.rolls.prompts import choose_option
from tracker.gurps.core.rolls.success import OUTCOME, Outcome, OutcomePhase, heading_of, judge, success_card
from tracker.gurps.core.switches import BUYING
from tracker.gurps.model.effects import Effect

_GRADES = (("critical failure", 0), ("failure", 2), ("success", 3), ("critical success", 5))
"""Each with its price from the lowest."""
_DEFENSIVE = (
    "dodge",
    "parry",
    "block",
    "resistance",
    "knockdown",
    "consciousness",
    "death",
    "crippling",
    "mortal wound",
)


class LuckUsed(Effect, frozen=True, tag="luck used"):
    shown = Badge("Luck used", tip="It comes back by the table's clock: use Restore Luck (B66)")


class SuperLuckUsed(Effect, frozen=True, tag="super luck used"):
    shown = Badge("Super Luck used", tip="It comes back by the table's clock: use Restore Luck (B89)")


class Jinxed(Effect, frozen=True, tag="jinxed"):
    shown = Badge("Bad luck", "warning", "The next roll fails (B160)", secret=True)


class PointsSpent(Effect, frozen=True, tag="points spent"):
    points: int
    shown = Badge("{points} CP spent", tip="On buying success (B347)")


def _grade(outcome: Outcome) -> int:
    return 2 + outcome.critical if outcome.succeeded else 1 - outcome.critical


async def _offer(fight: Fight, outcome: Outcome, purpose: str, page: str, *options: Option) -> str | None:
    title = f"{heading_of(fight, outcome)}: {outcome}"
    return await choose_option(fight, outcome.who, purpose, title, page, Option("keep", "Keep it"), *options)


def _ways_out(fight: Fight, who: Id, is_defensive: bool) -> list[Option]:
    features, status = fight.features(who), fight[who].status
    is_lucky = (
        features.has("luck") and not status.one(LuckUsed) and (is_defensive or not features.has("defensive luck"))
    )
    is_blessed = features.has("super luck") and not status.one(SuperLuckUsed)
    return [Option("luck", "Use Luck")] * is_lucky + [Option("super luck", "Use Super Luck")] * is_blessed


def _worth(outcome: Outcome) -> tuple[int, int]:
    return _grade(outcome), outcome.margin or 0


async def _rolled_again(fight: Fight, outcome: Outcome, times: int, page: str) -> list[Outcome]:
    def card() -> Roll | None:
        return success_card(fight, outcome.who, outcome.purpose, outcome.target, page=page)

    return [judge(*answer) for answer in await fight.roll_together("Two more rolls", [card] * times) if answer]


async def _by_luck(fight: Fight, who: Id, outcome: Outcome, way: str | None) -> Outcome:
    """The best of three rolls of one's own, or the worst of three of a foe's. Super Luck picks the dice (B89)."""
    is_own = outcome.who == who
    if way == "super luck":
        fight.add_effect(who, SuperLuckUsed())
        fight.log_public(fight[who], " calls on Super Luck.", page="B89", tone="good")
        card = success_card(fight, outcome.who, outcome.purpose, outcome.target)
        return judge(card, Rolled(3 if is_own else 18)) if card else outcome
    if way != "luck":
        return outcome
    fight.add_effect(who, LuckUsed())
    fight.log_public(fight[who], " calls on Luck.", page="B66", tone="good")
    return (max if is_own else min)([outcome, *await _rolled_again(fight, outcome, 2, "B66")], key=_worth)


@OUTCOME.hook(("luck", "super luck"))
async def _luck(fight: Fight, outcome: Outcome) -> Outcome:
    ways = [] if outcome.succeeded else _ways_out(fight, outcome.who, outcome.purpose in _DEFENSIVE)
    return (
        await _by_luck(fight, outcome.who, outcome, await _offer(fight, outcome, "luck", "B66", *ways))
        if ways
        else outcome
    )


async def _hit_rolled_again(fight: Fight, strike: Strike, way: str | None) -> Strike:
    outcome = await _by_luck(fight, strike.attack.target, strike.outcome, way)
    if outcome is strike.outcome:
        return strike
    fight.log_gm(f"{fight[outcome.who].name}, attack: now {outcome}.", "B66")
    return strike.__replace__(outcome=outcome, hits=strike.hits * outcome.succeeded)


@ROLLED.hook(("luck", "super luck"), phase=RolledPhase.LUCK)
async def _luck_against_a_hit(fight: Fight, strike: Strike) -> Strike:
    """It is asked only where no defense card will come up, on which it is a tick."""
    who = strike.attack.target
    ways = _ways_out(fight, who, strike.is_critical_hit) if strike.hits and not strike.attack.called else []
    if not ways or not NO_DEFENSE(fight, strike):
        return strike
    title = (
        f"{fight[who].name} is about to take {'a critical hit' if strike.is_critical_hit else 'a hit, with no defense'}"
    )
    way = await choose_option(fight, who, "luck", title, "B66", Option("keep", "Keep it"), *ways)
    return await _hit_rolled_again(fight, strike, way)


@DEFENSE_FIELDS.hook("luck", phase=Phase.LAST)
def _luck_field(fight: Fight, threat: Threat) -> Iterator[Field]:
    ways = _ways_out(fight, threat.strike.attack.target, is_defensive=False)
    if ways and ways[0].key == "luck" and not threat.strike.attack.called:
        tip = "First the attacker rolls twice more, and keeps the worst."
        yield Field(
            "luck", "Luck against the attack", bool(threat.options.get("luck")), folded=True, page="B66", tip=tip
        )


@TRY_DEFENSE.hook("luck", phase=DefensePhase.STAND_IN)
async def _luck_before_defending(
    fight: Fight, defense: Defense, usual: Usual[Defense, Attempt | None]
) -> Attempt | None:
    if not defense.options.get("luck") or fight[defense.who].status.one(LuckUsed):
        return await usual(defense)
    left = await _hit_rolled_again(fight, defense.strike, "luck")
    if left.hits:
        return await usual(defense.__replace__(strike=left))
    attacker = defense.attack.who
    fight.log_public(fight[attacker], " misses after all.", tone="detail", event=Missed(attacker, defense.who))
    return Attempt(defense, left.outcome, left)


@OUTCOME.hook("daredevil", "critical", phase=Phase.EARLY)
async def _daredevil(fight: Fight, outcome: Outcome) -> Outcome:
    source = fight.features(outcome.who).source("daredevil")
    if outcome.succeeded or not source or all(part.id != source.row.name for part in outcome.target.parts):
        return outcome
    fight.log_gm(f"{source.row.name}: the critical failure is rolled again.", source.row.page, "good")
    return next(iter(await _rolled_again(fight, outcome, 1, source.row.page)), outcome)


def _is_unlucky(fight: Fight, who: Id) -> bool:
    return fight.features(who).has("unlucky")


@command("Bad luck", "bad luck for {who}", menu="Combatant/Roll", offered=while_anyone(_is_unlucky))
async def bad_luck(fight: Fight, who: Who) -> None:
    """For Unluckiness or Cursed: the next success roll fails, whatever the dice say."""
    fight.set_effect(who, Jinxed())
    fight.log_gm(f"{fight[who].name}'s next roll will fail.", "B160", "warning")


@OFFERS.hook("unlucky")
def _offer_bad_luck(fight: Fight, who: Id) -> list[Offer]:
    return [Offer(bad_luck.label, bad_luck(who), bad_luck.summary)] if _is_unlucky(fight, who) else []


@OUTCOME.hook(Jinxed, phase=OutcomePhase.REREAD)
async def _goes_wrong(fight: Fight, outcome: Outcome) -> Outcome:
    if not fight[outcome.who].status.one(Jinxed):
        return outcome
    fight.end_effect(outcome.who, Jinxed)
    if not outcome.succeeded:
        return outcome
    fight.log_public(fight[outcome.who], " has a stroke of bad luck.", page="B160", tone="warning")
    return outcome.__replace__(succeeded=False, critical=False, total=None, margin=-1)


@OUTCOME.hook(BUYING)
async def _buy(fight: Fight, outcome: Outcome) -> Outcome:
    who, grade = outcome.who, _grade(outcome)
    prices = {name: price - _GRADES[grade][1] for name, price in _GRADES[grade + 1 :]}
    if not fight[who].player or not prices:
        return outcome
    options = [Option(name, name.capitalize(), f"{price} CP") for name, price in prices.items()]
    bought = await _offer(fight, outcome, "buy success", "B347", *options)
    if bought is None or bought not in prices:
        return outcome
    spent = fight[who].status.one(PointsSpent)
    fight.set_effect(who, PointsSpent(prices[bought] + (spent.points if spent else 0)))
    fight.log_public(fight[who], f" spends {prices[bought]} CP for a {bought}.", page="B347")
    succeeded = bought != "failure"
    margin = outcome.margin if succeeded == outcome.succeeded else 0
    return outcome.__replace__(succeeded=succeeded, critical=bought == "critical success", margin=margin, total=None)


def _has_used_luck(fight: Fight, who: Id) -> bool:
    return bool(fight[who].status.one(LuckUsed) or fight[who].status.one(SuperLuckUsed))


@command("Restore Luck", "restore luck of|for {who}", menu="Combatant/Roll", offered=while_anyone(_has_used_luck))
async def restore_luck(fight: Fight, who: Many) -> None:
    """Enough time has passed at the table for Luck to be used again."""
    for each in who:
        fight.end_effect(each, LuckUsed)
        fight.end_effect(each, SuperLuckUsed)
