"""What a card brings up for the GM to judge: ticks for bonuses that need a situation, and what is left to the GM."""

from collections.abc import Iterator
from textwrap import shorten
from typing import Annotated, cast

from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.fight import Reply
from tracker.engine.memo import per_object
from tracker.engine.modifiers import Aside
from tracker.engine.parameters import Arguments, Who, one_of
from tracker.engine.questions import Adjusted, Asking, Batch, Choice, Field, Option, Question, Roll, Rolled, roll_in
from tracker.engine.stages import Usual
from tracker.engine.views import Badge, Offer
from tracker.gurps.core.attack.plan import ATTACK_MODIFIERS, Attack, Strike
from tracker.gurps.core.display import OFFERS
from tracker.gurps.core.exchange.sequence import ATTACK_ENDED
from tracker.gurps.core.fight import ASKED, TECHNIQUE, UNKNOWN_TRAIT, Fight
from tracker.gurps.core.rolls.success import CHECK_MODIFIERS, Check
from tracker.gurps.model.abilities.techniques import technique_ability
from tracker.gurps.model.abilities.traits import trait_ability
from tracker.gurps.model.catalogue import Source
from tracker.gurps.model.effects import Effect
from tracker.gurps.model.feature_set import TICKED
from tracker.gurps.model.features import Amount, CatalogueRow, Feature, LeftToGM, RollBonus, ScoreChange
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.techniques import techniques_of
from tracker.gurps.model.wording import describe

_OWNERS = (Amount, LeftToGM, UNKNOWN_TRAIT, TECHNIQUE)
_LONGEST_LABEL, _MOST_REMINDERS = 60, 4
_ROLL_FOR_SCORE = {"damage": "attack", "dodge": "dodge", "parry": "parry", "block": "block"}


class Ticked(Effect, frozen=True, tag="ticked"):
    """The GM has said that a situation holds: for one roll, or with no `until` from now on."""

    situation: str
    name: str

    def sources(self) -> tuple[Source, ...]:
        return (Source(TICKED, details=(self.situation,)),)

    def badge(self, encounter: AnyEncounter) -> Badge | None:
        return (
            None if self.until else Badge(self.name, "plain", f"It counts on every roll: {self.situation}", secret=True)
        )


def _bears_on(feature: Amount, rolls: set[str], skill: str) -> bool:
    if type(feature) is RollBonus:
        return not rolls.isdisjoint(feature.rolls) or bool(skill and feature.skill.lower() == skill.lower())
    return (_ROLL_FOR_SCORE.get(feature.to) if type(feature) is ScoreChange else "defense") in rolls


def _label(feature: Amount, source: Source) -> str:
    does = describe(CatalogueRow("", features=(cast(Feature, feature),)), source.level).removesuffix(".")
    return f"{source.row.name}: {does}"


def _asides(fight: Fight, who: Id, rolls: set[str], skill: str = "") -> Iterator[Aside]:
    features = fight.features(who)
    for feature, source in features.situational:
        if _bears_on(feature, rolls, skill):
            is_ticked = feature.situation in features.ticked
            yield Aside(_label(feature, source), 0, source.row.page, feature.situation, who, is_ticked)
    for left, source in features.all(LeftToGM):
        if not rolls.isdisjoint(left.on):
            yield Aside(f"{fight[who].name}'s {source.row.name} ({left.what})", 0, source.row.page, who=who)
    if "attack" in rolls or "attacks against" in rolls:
        yield from (Aside(f"{fight[who].name}'s {name}", 0, who=who) for name in _left_wholly(fight[who].sheet))


@per_object
def _left_wholly(sheet: Sheet) -> list[str]:
    """Nothing tells when an unknown trait or technique applies, so it is brought up on attacks by and on its owner."""
    abilities = [trait_ability(sheet, trait) for trait in sheet.unknown_traits]
    abilities += [technique_ability(sheet, each) for each in techniques_of(sheet)]
    return [each.name for each in abilities if each.play == "manual"]


@CHECK_MODIFIERS.hook(_OWNERS)
def _on_any_roll(fight: Fight, check: Check) -> Iterator[Aside]:
    if fight.is_watched:
        yield from _asides(fight, check.who, check.rolls, check.skill)


@ATTACK_MODIFIERS.hook(_OWNERS)
def _on_attack(fight: Fight, attack: Attack) -> Iterator[Aside]:
    if fight.is_watched:
        yield from _asides(fight, attack.who, {"melee" if attack.is_melee else "ranged"})
        yield from _asides(fight, attack.target, {"attacks against"})


def _asides_on(question: Question) -> list[Aside]:
    if isinstance(question, Choice):
        tallies = [option.target for option in question.options]
    else:
        tallies = [roll.target for roll in (question.rolls.values() if isinstance(question, Batch) else [question])]
    return list(dict.fromkeys(aside for tally in tallies if tally for aside in tally.asides))


def _ticks_on(question: Question) -> dict[str, Aside]:
    """By the key of their fields."""
    found = reversed([aside for aside in _asides_on(question) if aside.ticked is not None])
    return dict(reversed({f"tick {aside.who} {aside.id}": aside for aside in found}.items()))


def _with_asides(fight: Fight, question: Question) -> Question:
    fields = []
    for key, tick in _ticks_on(question).items():
        is_own = tick.who == question.who and not isinstance(question, Batch)
        label = tick.label if is_own else f"{fight[tick.who].name}'s {tick.label}"
        brief = shorten(label, _LONGEST_LABEL, placeholder="…")
        fields.append(Field(key, brief, bool(tick.ticked), page=tick.page, tip=label))
    left = [aside.label for aside in _asides_on(question) if aside.ticked is None]
    if len(left) > _MOST_REMINDERS:
        left[_MOST_REMINDERS:] = [f"{len(left) - _MOST_REMINDERS} more on the sheet"]
    notes = (f"Left to the GM: {'; '.join(left)}.",) if left else ()
    return question.__replace__(fields=(*question.fields, *fields), notes=(*question.notes, *notes))


@ASKED.hook(_OWNERS)
async def _bring_them_up(fight: Fight, asking: Asking, usual: Usual[Asking, Reply]) -> Reply:
    """A tick is for one roll. That of an attack stays until its damage is done."""

    def with_asides() -> Question | None:
        question = asking()
        return question and _with_asides(fight, question)

    while True:
        match reply := await usual(with_asides):
            case (question, Adjusted(key, value)) if tick := _ticks_on(question).get(key):
                _untick(fight, tick.who, tick.id)
                if value:
                    fight.add_effect(tick.who, Ticked(tick.id, tick.label, until=fight.until_next_turn(tick.who)))
                continue
            case (question, Rolled(slot=slot)) if (roll := roll_in(question, slot)) and roll.purpose != "attack":
                _spend_ticks(fight, roll)
        return reply


def _untick(fight: Fight, who: Id, situation: str) -> None:
    for effect in fight[who].status.all(Ticked):
        if effect.situation == situation:
            fight.end_effect(who, effect)


def _spend_ticks(fight: Fight, roll: Roll) -> None:
    for tick in _ticks_on(roll).values():
        if any(each.until and each.situation == tick.id for each in fight[tick.who].status.all(Ticked)):
            _untick(fight, tick.who, tick.id)


@ATTACK_ENDED.hook(Ticked)
async def _spend_with_the_attack(fight: Fight, strike: Strike) -> None:
    for who in (strike.attack.who, strike.attack.target):
        for effect in fight[who].status.all(Ticked):
            if effect.until:
                fight.end_effect(who, effect)


def _situations(fight: Fight, before: Arguments) -> list[Option]:
    found = fight.features(before["who"]).situational if "who" in before else []
    labels = {feature.situation: _label(feature, source) for feature, source in reversed(found)}
    return [Option(situation, label) for situation, label in reversed(labels.items())]


@command("Count a situational bonus", "situation for {who} {situation} [holds {holds}]")
async def set_situation(
    fight: Fight, who: Who, situation: Annotated[str, one_of(_situations)], holds: bool = True
) -> None:
    """Count a bonus on every roll from now on, as if it were ticked each time; or stop doing so."""
    label = next((each.label for each in _situations(fight, {"who": who}) if each.key == situation), situation)
    _untick(fight, who, situation)
    if holds:
        fight.add_effect(who, Ticked(situation, label.partition(":")[0]))
    fight.log_gm(f"{fight[who].name}'s {label}: {'it counts from now on' if holds else 'no longer'}.", tone="plain")


@OFFERS.hook(Amount)
def situation_offers(fight: Fight, who: Id) -> Iterator[Offer]:
    """Automatic dice show no card to tick."""
    for option in _situations(fight, {"who": who}):
        holds = option.key in fight.features(who).ticked
        label = shorten(f"Always count {option.label}", _LONGEST_LABEL, placeholder="…")
        yield Offer(label, set_situation(who, option.key, not holds), option.label, chosen=holds)
