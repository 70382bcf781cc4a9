"""The odds that each kind of card shows."""

from collections.abc import Iterator, Mapping
from math import isclose

from tracker.engine.chances import percent
from tracker.engine.questions import Choice, Question, Roll, roll_in
from tracker.engine.views import Figure, Odds
from tracker.gurps.analysis.odds.prospects import (
    Prospect,
    critical_chance,
    landing_chance,
    payoff,
    prospect,
    success_chance,
)
from tracker.gurps.core.attack.plan import Attack, Strike, attack_refusals, attack_target, plan_attack
from tracker.gurps.core.display import ODDS
from tracker.gurps.core.fight import Fight

_LEFT_OUT = "Left out: critical-table results, follow-ups, second defenses, and whatever takes further rolls."


class _ByLocation(Mapping[str, str]):
    """The chance to land a blow on each location, worked out only for those that are looked up."""

    def __init__(self, fight: Fight, attack: Attack, seen: Prospect) -> None:
        self._fight, self._attack = fight.scratch(), attack
        self._defense = seen.defense[1].total if seen.defense else None
        self._is_one_blow = isclose(landing_chance(attack_target(fight, attack).total, self._defense), seen.lands)
        self._names = [location.name for location in fight[attack.target].sheet.body.locations]

    def __getitem__(self, location: str) -> str:
        if location not in self._names:
            raise KeyError(location)
        fight, attack = self._fight, self._attack
        plan = plan_attack(fight, attack.who, attack.target, attack.weapon, attack.mode, location, attack.options)
        if plan.location != location or attack_refusals(fight, plan):
            return "–"
        if not self._is_one_blow:
            return percent(prospect(fight, plan).lands)
        return percent(landing_chance(attack_target(fight, plan).total, self._defense))

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


@ODDS.hook()
def _odds(fight: Fight, question: Question, odds: Odds) -> Odds:
    if isinstance(question, Choice):
        chances = {each.key: percent(success_chance(each.target.total)) for each in question.options if each.target}
        return odds.__replace__(by_option=chances)
    match roll_in(question):
        case Roll(subject=Attack() as attack) if not _is_at_a_spot(attack):
            return _of_attack(fight, attack)
        case Roll(subject=Strike() as strike, style="amount"):
            gain = payoff(fight, strike)
            return Odds((_injury("Injury", gain.injury), Figure("Major wound", percent(gain.major), _LEFT_OUT)))
        case Roll(style="under", target=target) if target:
            return Odds(_of_roll(target.total))
    return odds


def _is_at_a_spot(attack: Attack) -> bool:
    """A blast, area or cone has no one victim to work out the odds for."""
    ranged = attack.mode.ranged
    return bool(
        attack.options.get("hex") or attack.options.get("ground") or (ranged and (ranged.radius or ranged.cone))
    )


def _injury(label: str, injury: float, tip: str = "") -> Figure:
    return Figure(label, f"about {injury:.0f}" if injury >= 0.95 or not injury else "under 1", tip + _LEFT_OUT)


def _of_roll(skill: int) -> tuple[Figure, ...]:
    return Figure("Success", percent(success_chance(skill))), Figure("Critical", percent(critical_chance(skill)))


def _of_attack(fight: Fight, attack: Attack) -> Odds:
    seen = prospect(fight, attack)
    return Odds(
        tuple(_figures(seen)),
        _ByLocation(fight, attack, seen),
    )


def _figures(seen: Prospect) -> Iterator[Figure]:
    yield Figure("Lands", percent(seen.lands), f"Hits, and gets past the likeliest defense. {_LEFT_OUT}")
    yield Figure("Roll", percent(seen.hits), "The attack roll alone.")
    if seen.near_miss:
        yield Figure("Near miss", f"+{percent(seen.near_miss)}", "A miss by 1 still hits, but elsewhere (B552).")
    if seen.defense:
        defense, target = seen.defense
        yield Figure(f"{defense.kind.capitalize()} {target.total}", percent(success_chance(target.total)), str(target))
    if seen.injury:
        yield _injury("Injury", seen.injury / seen.lands, f"If it lands; {seen.injury:.1f} with the misses. ")
        yield Figure("Major", percent(seen.major), f"The chance that this attack makes a major wound. {_LEFT_OUT}")
