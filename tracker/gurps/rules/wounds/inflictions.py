"""What an attack leaves on its victim: a condition, lowered attributes or a trait (B35-36, B109)."""

from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.modifiers import signed
from tracker.engine.triggers import on_lapse
from tracker.engine.views import Badge
from tracker.gurps.catalogue.named_effects import NamedEffect
from tracker.gurps.core.conditions import STUNS, afflict, fall, has
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.harm import Blow
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.durations import duration_text
from tracker.gurps.model.effects import Effect, Until, sources_of
from tracker.gurps.model.riders import Infliction
from tracker.gurps.model.sheet.character import Trait

KNOCKED_DOWN = "knocked down"
_UNTIMED = (*STUNS, KNOCKED_DOWN, "comatose", "in cardiac arrest", "dead", "mortally wounded")
"""They end by rules of their own."""


class Impaired(Effect, frozen=True, tag="impaired"):
    """Lowered attributes, or a trait, from the attack of this name."""

    name: str
    penalties: tuple[tuple[str, int], ...] = ()
    trait: str = ""
    symptom: bool = False

    @property
    def summary(self) -> str:
        return ", ".join(filter(None, (*(f"{score} {signed(by)}" for score, by in self.penalties), self.trait)))

    def lent_traits(self) -> tuple[Trait, ...]:
        name, _, level = self.trait.rpartition(" ")
        return (Trait(name, int(level)) if name and level.isdecimal() else Trait(self.trait),) if self.trait else ()

    def sources(self) -> tuple[Source, ...]:
        lowered = NamedEffect(self.name, {score.lower(): by for score, by in self.penalties})
        return *lowered.sources(), *sources_of(self.lent_traits())

    def badge(self, encounter: AnyEncounter) -> Badge:
        lasts = f"{duration_text(max(0, self.until.count - encounter.clock))} left" if self.until else "until cured"
        return Badge(self.summary, "warning", f"From {self.name}; {'until healed' if self.symptom else lasts} (B36)")


def needs_a_duration(infliction: Infliction) -> bool:
    """Whether it lasts for as long as the book says, which depends on the roll or the victim."""
    is_timed = infliction.penalties or infliction.trait or infliction.condition not in _UNTIMED
    return bool(is_timed) and not infliction.seconds


async def inflict(fight: Fight, blow: Blow, infliction: Infliction, usual_seconds: int) -> None:
    """A stun is shaken off at the attack's own modifier. A second dose never shortens the first."""
    who, name = blow.victim, infliction.condition
    seconds = max(0, infliction.seconds or usual_seconds) * infliction.lasts_times
    seconds = -(-seconds // infliction.shortened)
    until = fight.for_seconds(seconds) if seconds else None
    if name == KNOCKED_DOWN:
        await fall(fight, who, "B416")
    elif name:
        ends = None if name in _UNTIMED and not infliction.seconds else until
        before = fight[who].status.condition(name)
        level = (blow.damage.resist or 0) if name in STUNS else 0
        await afflict(fight, who, name, _later(before.until, ends) if before else ends, level, "B416")
        if not has(fight, who, name, "dead", "enduring agony"):
            fight.log_gm(f"{fight[who].name} cannot be {name}.", "B416", "plain")
        elif ends:
            fight.log_gm(f"{fight[who].name} is {name} for {duration_text(seconds)}.", "B36")
    if infliction.penalties or infliction.trait:
        fresh = Impaired(blow.source or "the attack", infliction.penalties, infliction.trait, until=until)
        impair(fight, who, _joined_with_earlier(fight, who, fresh, infliction.cumulative))


def _later(one: Until | None, other: Until | None) -> Until | None:
    if one is None or other is None:
        return None
    return one if one.who is None and one.count > other.count else other


def _joined_with_earlier(fight: Fight, who: Id, fresh: Impaired, cumulative: bool) -> Impaired:
    """The same attack impairs only once, unless it is Cumulative (B36)."""

    def kind(effect: Impaired) -> object:
        return effect.name, effect.trait, effect.symptom, dict(effect.penalties).keys()

    for earlier in fight[who].status.all(Impaired):
        if kind(earlier) == kind(fresh):
            fight.end_effect(who, earlier)
            had = dict(earlier.penalties)
            penalties = tuple((score, by + had[score] * cumulative) for score, by in fresh.penalties)
            return fresh.__replace__(penalties=penalties, until=_later(earlier.until, fresh.until))
    return fresh


def impair(fight: Fight, who: Id, effect: Impaired) -> None:
    fight.add_effect(who, effect)
    lasts = f" for {duration_text(effect.until.count - fight.encounter.clock)}" if effect.until else ""
    fight.log_gm(f"{fight[who].name} has {effect.summary}{lasts}, from {effect.name}.", "B36", "warning")
    if effect.trait and not sources_of(effect.lent_traits()):
        fight.log_gm(f"What {effect.trait} does is left to the GM.", "B36", "warning")


@on_lapse(Impaired)
async def recover_from(fight: Fight, who: Id, effect: Impaired) -> None:
    fight.end_effect(who, effect)
    fight.log_gm(f"{fight[who].name} no longer has {effect.summary}.", "B36", "good")
