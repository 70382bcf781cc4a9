"""Choosing and rolling an active defense (B374)."""

from collections.abc import Awaitable, Sequence
from enum import IntEnum
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct

from tracker.engine.commands import command
from tracker.engine.encounter import AnyEncounter
from tracker.engine.fight import Settings
from tracker.engine.hooks import Owners
from tracker.engine.log import Word
from tracker.engine.log_events import Defended
from tracker.engine.memo import set_result
from tracker.engine.modifiers import Tally
from tracker.engine.parameters import Many
from tracker.engine.questions import Choice, Field, Option, Refusal, Value, keys_without_a_field
from tracker.engine.roster import names_of
from tracker.engine.stages import Amend, Event, Gather, Refine, Step
from tracker.engine.witnessing import spelled
from tracker.gurps.core.attack.plan import Strike
from tracker.gurps.core.capabilities import free_hands, why_not_step_away
from tracker.gurps.core.defense.options import (
    DEFENSE_FIELDS,
    DEFENSE_NOTES,
    DEFENSE_REFUSALS,
    DEFENSE_RISKS,
    NO_DEFENSE,
    Defense,
    Ranked,
    Threat,
    defense_target,
    defenses_against,
    ranked_defenses,
)
from tracker.gurps.core.defense.retreat import give_ground, usual_options, with_retreat_allowed
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.success import Outcome, margin_of, modifier_field, success_roll
from tracker.gurps.model.ids import HitTag
from tracker.gurps.model.status import DefensePolicy


class Attempt(Struct, frozen=True):
    defense: Defense
    outcome: Outcome
    strike: Strike
    """What is left of the attack."""

    @property
    def owners(self) -> Owners:
        return self.defense.owners | {"critical"} if self.outcome.critical else self.defense.owners


class Choosing(NamedTuple):
    strike: Strike
    tried: list[str]
    """The keys of the defenses that have already failed against it."""


class DefendedPhase(IntEnum):
    """The order of DEFENDED's hooks."""

    DUCK = -5
    COST = -4
    ENTANGLE = -3
    BREAKAGE = -2
    SHIELD = -1
    CRITICAL = 1
    AFTERMATH = 2
    LIMB = 3
    AREA = 4


class DefensePhase(IntEnum):
    """The order of TRY_DEFENSE's hooks."""

    STAND_IN = -3
    COST = -2
    SWEPT_ASIDE = -1


DEFEND: Step[Strike, Strike] = Step("the whole defense, giving what is left of the attack")
USUAL_DEFENSE: Refine[Threat, str] = Refine("the preselected defense")
KNOWN_DEFENSES: Refine[Threat, Ranked | None] = Refine("those that a forecast has ranked against a like blow")
CHOOSE_DEFENSE: Step[Choosing, Defense | None] = Step("picking a defense and its options")
NARROW_FAILURE: Gather[Strike, HitTag] = Gather("tags for a hit whose defense failed by exactly 1")
TRY_DEFENSE: Step[Defense, Attempt | None] = Step("one chosen defense, with its roll")
DEFENSE_MADE: Event[Defense] = Event("a defense has been rolled, whatever came of it")
DEFENDED: Amend[Attempt] = Amend("what a defense roll leads to")

NONE = "none"
_HANDS = {"main": ("main",), "off": ("off",), "both": ("main", "off")}
_VERBS = {"dodge": "dodges", "parry": "parries", "block": "blocks"}


async def defend(fight: Fight, strike: Strike) -> Strike:
    who = strike.attack.target
    if reasons := NO_DEFENSE(fight, strike):
        fight.log_gm(f"{fight[who].name} has no defense: {reasons[0].reason}.", reasons[0].page)
        return strike
    turn = fight.turn(who)
    tried: list[str] = []
    for is_last in (False, True) if (turn.maneuver, turn.option) == ("all-out defense", "double") else (True,):
        attempt = await _choose_and_try(fight, strike, tried)
        if attempt is None:
            break
        strike = attempt.strike
        tried.append(attempt.defense.key)
        if is_last or attempt.outcome.succeeded or not strike.hits or NO_DEFENSE(fight, strike):
            break
    return strike


async def _choose_and_try(fight: Fight, strike: Strike, tried: list[str]) -> Attempt | None:
    """A defense that becomes impossible before its roll is picked afresh."""
    while defense := await choose_defense(fight, strike, tried):
        chosen_in = fight.encounter
        attempt = await try_defense(fight, defense)
        if attempt or not _is_spoiled(fight, defense, chosen_in):
            return attempt
    return None


def _is_spoiled(fight: Fight, defense: Defense, chosen_in: AnyEncounter) -> bool:
    """Whether something forbids the defense that did not when it was chosen."""
    then = fight.scratch()
    then.go_to(chosen_in)
    return not _objections(fight, defense) <= _objections(then, defense)


def _objections(fight: Fight, defense: Defense) -> set[Refusal]:
    found = {*NO_DEFENSE(fight, defense.strike), *DEFENSE_REFUSALS(fight, defense)}
    steps = defense.options.get("retreat") or defense.options.get("drop")
    if steps and (refusal := why_not_step_away(fight, defense.who)):
        found.add(refusal)
    if defense.hand and not set(free_hands(fight, defense.who)).issuperset(_HANDS[defense.hand]):
        found.add(Refusal("That hand is not free.", "B376"))
    return found


def _best_of_each_kind(ranked: Ranked, tried: list[str], parry_with: str = "") -> dict[str, tuple[Defense, Tally]]:
    best: dict[str, tuple[Defense, Tally]] = {}
    for pair in ranked:
        defense, kind = pair[0], pair[0].kind
        if kind in best or (tried and defense.key in tried):
            continue
        if kind != "parry" or (defense.means == parry_with if parry_with else not defense.is_improvised):
            best[kind] = pair
    return best


def _on_offer(fight: Fight, threat: Threat, tried: list[str]) -> tuple[dict[str, tuple[Defense, Option]], list[Field]]:
    """The best of each kind, and a folded field for the other parries. A barred kind comes last, with its reason."""
    ranked = ranked_defenses(fight, *threat)
    parries = {each.means: target for each, target in ranked if each.kind == "parry" and each.key not in tried}
    wanted = str(threat.options.get("parry with", ""))
    wanted = wanted if wanted in parries else ""
    offers = {
        kind: (defense, Option(kind, *_in_words(fight, defense, target), target))
        for kind, (defense, target) in _best_of_each_kind(ranked, tried, wanted).items()
    }
    fields = []
    if len(parries) > ("parry" in offers):
        ways = (Option(means, means[:1].upper() + means[1:], str(target.total)) for means, target in parries.items())
        fields = [Field("parry with", "Parry with", wanted, (Option("", "The best"), *ways), folded=True, page="B376")]
    if len(offers) < 3 and fight.is_watched:
        for defense in defenses_against(fight, *threat):
            is_usual = defense.kind not in offers and not defense.hand and not defense.is_improvised
            if is_usual and (refusals := DEFENSE_REFUSALS(fight, defense)):
                offers[defense.kind] = defense, Option(defense.kind, f"No {defense.kind}", refusals[0].reason)
    return offers, fields


def _in_words(fight: Fight, defense: Defense, target: Tally) -> tuple[str, str]:
    remarks = defense.means, *(risk.label for risk in DEFENSE_RISKS(fight, defense))
    return f"{defense.kind.capitalize()} {target.total}", ", ".join(filter(None, remarks))


def choose_defense(fight: Fight, strike: Strike, tried: list[str]) -> Awaitable[Defense | None]:
    return CHOOSE_DEFENSE(fight, Choosing(strike, tried), _take_the_usual if fight.random else _choose)


def _threat(fight: Fight, strike: Strike, changed: Settings) -> Threat:
    """With the card's settings, as far as it has fields for them."""
    wanted: dict[Any, Value] = {**usual_options(fight, strike), **changed}
    threat = Threat(strike, wanted)
    stale = wanted and keys_without_a_field(
        wanted.keys() - {"modifier", "parry with"}, DEFENSE_FIELDS.lazily(fight, threat)
    )
    return Threat(strike, {key: value for key, value in wanted.items() if key not in stale}) if stale else threat


async def _take_the_usual(fight: Fight, choosing: Choosing) -> Defense | None:
    """What the card would preselect."""
    strike, tried = choosing
    if NO_DEFENSE(fight, strike) or fight[strike.attack.target].presence == "absent":
        return None
    threat = _threat(fight, strike, {})
    best = _best_of_each_kind(KNOWN_DEFENSES(fight, threat, None) or ranked_defenses(fight, *threat), tried)
    if (pair := best.get(USUAL_DEFENSE(fight, threat, next(iter(best), NONE)))) is None:
        return None
    defense = pair[0] if pair[0].strike is strike else pair[0].__replace__(strike=strike)
    set_result(fight, defense_target, defense, pair[1])
    return defense


async def _choose(fight: Fight, choosing: Choosing) -> Defense | None:
    strike, tried = choosing
    who = strike.attack.target
    changed: Settings = {}
    shown: dict[str, tuple[Defense, Option]] = {}

    def card() -> Choice | None:
        defender = fight[who]
        if NO_DEFENSE(fight, strike) or defender.presence == "absent":
            return None
        now = _threat(fight, strike, changed)
        offers, fields = _on_offer(fight, now, tried)
        shown.update(offers)
        options = [option for _, option in offers.values()]
        best = options[0].key if options and options[0].target else NONE
        against = fight[strike.attack.who].name + (f": {strike.hits} hits" if strike.hits > 1 else "")
        return Choice(
            who=who,
            purpose="defense",
            title=f"{defender.name} defends{' again' if tried else ''} against {against}",
            page="B374",
            options=(*options, Option(NONE, "No defense")),
            default=USUAL_DEFENSE(fight, now, best),
            automatic=defender.status.policy != "ask me",
            fields=(*DEFENSE_FIELDS(fight, now), *fields, modifier_field(changed)) if fight.is_watched else (),
            notes=tuple(DEFENSE_NOTES(fight, strike)) if fight.is_watched else (),
            subject=strike,
        )

    while (key := await fight.choose(card, changed)) and key != NONE:
        defense, option = shown[key]
        refusals = [] if option.target else DEFENSE_REFUSALS(fight, defense)
        is_legal = not refusals or await fight.overruled(refusals[0])
        if is_legal and (allowed := await with_retreat_allowed(fight, defense)):
            return allowed
        if is_legal:
            changed.clear()
    if key == NONE:
        fight.log_public(fight[who], " does not defend.", tone="detail")
    return None


def try_defense(fight: Fight, defense: Defense, deed: Sequence[Word] = ()) -> Awaitable[Attempt | None]:
    """Roll one defense, with all that follows. `deed` words an unusual one. None if it was skipped."""
    return TRY_DEFENSE(fight, defense, partial(_try, deed=deed) if deed else _try)


async def _try(fight: Fight, defense: Defense, deed: Sequence[Word] = ()) -> Attempt | None:
    who, chosen_in = defense.who, fight.encounter

    def target() -> Tally | None:
        if fight.encounter is chosen_in:
            return defense_target(fight, defense)
        if _is_spoiled(fight, defense, chosen_in):
            return None
        now = defenses_against(fight, defense.strike, defense.options)
        same = (each for each in now if (each.key, each.skill) == (defense.key, defense.skill))
        base = max((each.base for each in same), key=lambda base: base.total, default=defense.base)
        return defense_target(fight, defense.__replace__(base=base))

    words = [fight[who], " ", *(deed or [_VERBS.get(defense.kind, "defends")])] if fight.keeps_log else []
    title = spelled(words) if fight.is_watched else ""
    outcome = await success_roll(fight, who, defense.kind, target, title, defense.base.parts[0].page)
    if outcome is None:
        return None
    hits, left = defense.strike.hits, defense.strike
    if outcome.succeeded:
        left = left.__replace__(hits=await _hits_left(fight, defense, outcome) if hits > 1 else 0)
        if words:
            stopped = Defended(defense.attack.who, who, defense.kind)
            if hits > 1:
                fight.log_public(*words, f": {hits - left.hits} of {hits} hits.", page="B375", event=stopped)
            else:
                fight.log_public(*words, ".", tone="detail", event=stopped)
    elif (tags := NARROW_FAILURE(fight, left)) and await margin_of(fight, outcome) == -1:
        left = left.__replace__(tags=left.tags.union(tags))
    await record_defense(fight, defense)
    return await DEFENDED(fight, Attempt(defense, outcome, left))


async def record_defense(fight: Fight, defense: Defense) -> None:
    """A defense counts, whether or not it worked."""
    fight.update_turn(defense.who, lambda turn: turn.__replace__(defenses=(*turn.defenses, defense.key)))
    await DEFENSE_MADE(fight, defense)


async def _hits_left(fight: Fight, defense: Defense, outcome: Outcome) -> int:
    """Of a burst, a dodge avoids one hit and one more per point of margin (B375). A parry turns the weapon aside."""
    hits = defense.strike.hits
    if outcome.critical or defense.kind == "parry":
        return 0
    return max(0, hits - 1 - (await margin_of(fight, outcome) if defense.kind == "dodge" else 0))


@command("Defense policy", "policy for {who} {policy}", menu="Combatant/Role")
async def set_policy(fight: Fight, who: Many, policy: DefensePolicy) -> None:
    """How fighters with automatic dice defend: hold ground, retreat, keep their aim, or ask the GM."""
    for each in who:
        fight.update_status(each, lambda status: status.__replace__(policy=policy, has_own_policy=True))
    fight.log_gm(f"{names_of(fight, who)}: defense policy “{policy}”.")


RULES = (DEFENSE_MADE.hook("retreat").of(give_ground),)
