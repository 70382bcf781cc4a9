"""Choosing and rolling an active defense (B374)."""

from typing import NamedTuple

from tracker.engine.commands import command
from tracker.engine.fight import Settings
from tracker.engine.modifiers import Tally
from tracker.engine.parameters import Many
from tracker.engine.questions import Choice, Option
from tracker.engine.roster import names_of
from tracker.engine.stages import Event, Refine, Step
from tracker.gurps.attack.plan import Strike
from tracker.gurps.defense.options import (
    DEFENSE_FIELDS,
    DEFENSE_REFUSALS,
    NO_DEFENSE,
    Defense,
    Threat,
    defense_target,
    defenses_against,
    ranked_defenses,
)
from tracker.gurps.fight import Fight
from tracker.gurps.rolls.success import Outcome, modifier_field, success_roll
from tracker.gurps.status import DefensePolicy


class Attempt(NamedTuple):
    defense: Defense
    outcome: Outcome
    strike: Strike
    """What is left of the attack."""


DEFEND: Step[Strike, Strike] = Step("the whole defense, giving what is left of the attack")
USUAL_OPTIONS: Refine[Strike, Settings] = Refine("the defense card's settings before anyone changes them")
USUAL_DEFENSE: Refine[Threat, str] = Refine("the preselected defense")
TRY_DEFENSE: Step[Defense, Attempt | None] = Step("one chosen defense, with its roll")
DEFENSE_MADE: Event[Defense] = Event("a defense has been rolled, whatever came of it")
DEFENDED: Step[Attempt, Attempt] = Step("what a defense roll leads to")

NONE = "none"
_VERBS = {"dodge": "dodges", "parry": "parries", "block": "blocks"}


async def defend(fight: Fight, strike: Strike) -> Strike:
    who = strike.attack.target
    if reasons := NO_DEFENSE(fight, strike):
        fight.note(f"{fight[who].name} has no defense: {reasons[0].reason}.", reasons[0].page)
        return strike
    turn, tried = fight.turn(who), list[str]()
    for _ in range(2 if (turn.maneuver, turn.option) == ("all-out defense", "double") else 1):
        defense = await choose_defense(fight, strike, tried)
        attempt = await TRY_DEFENSE(fight, defense, _try) if defense else None
        if attempt is None:
            break
        strike = attempt.strike
        tried.append(attempt.defense.key)
        if attempt.outcome.succeeded or NO_DEFENSE(fight, strike):
            break
    return strike


def _on_offer(fight: Fight, strike: Strike, options: Settings, tried: list[str]) -> dict[str, tuple[Defense, Option]]:
    """The best of each kind goes by the kind's name. A kind that is barred is listed last, with its reason."""
    offers: dict[str, tuple[Defense, Option]] = {}
    for defense, target in ranked_defenses(fight, strike, options):
        if defense.key not in tried:
            key = defense.key if defense.kind in offers else defense.kind
            offers[key] = (
                defense,
                Option(key, f"{defense.kind.capitalize()} {target.total}", _with_what(defense), target),
            )
    for defense in defenses_against(fight, strike, options):
        if defense.kind not in offers and not defense.hand and (refusals := DEFENSE_REFUSALS(fight, defense)):
            offers[defense.kind] = defense, Option(defense.kind, f"No {defense.kind}", refusals[0].reason)
    return offers


def _with_what(defense: Defense) -> str:
    return f"{defense.hand} hand" if defense.hand else defense.weapon.name if defense.weapon else ""


async def choose_defense(fight: Fight, strike: Strike, tried: list[str]) -> Defense | None:
    who, changed = strike.attack.target, Settings()

    def options() -> Settings:
        wanted = {**USUAL_OPTIONS(fight, strike, {}), **changed}
        offered = {"modifier", *(field.key for field in DEFENSE_FIELDS(fight, Threat(strike, wanted)))}
        return {key: value for key, value in wanted.items() if key in offered}

    def card() -> Choice | None:
        if NO_DEFENSE(fight, strike):
            return None
        threat = Threat(strike, options())
        offers = [option for _, option in _on_offer(fight, strike, threat.options, tried).values()]
        best = next((option.key for option in offers if option.target), NONE)
        return Choice(
            who=who,
            purpose="defense",
            title=f"{fight[who].name} defends against {fight[strike.attack.who].name}" + (" again" if tried else ""),
            page="B374",
            options=(*offers, Option(NONE, "No defense")),
            default=USUAL_DEFENSE(fight, threat, best),
            automatic=fight[who].status.policy != "ask me",
            fields=(*DEFENSE_FIELDS(fight, threat), modifier_field(changed)),
            subject=strike,
        )

    while (key := await fight.choose(card, changed)) and key != NONE:
        defense = _on_offer(fight, strike, options(), tried)[key][0]
        refusals = DEFENSE_REFUSALS(fight, defense)
        if not refusals or await fight.overruled(refusals[0]):
            return defense
    if key == NONE:
        fight.tell(f"{fight[who].name} does not defend.", tone="detail")
    return None


async def _try(fight: Fight, defense: Defense) -> Attempt | None:
    who = defense.who

    def target() -> Tally:
        current = (each for each in defenses_against(fight, defense.strike, defense.options) if each.key == defense.key)
        return defense_target(fight, defense.__replace__(base=next(current, defense).base))

    title = f"{fight[who].name} {_VERBS.get(defense.kind, 'defends')}"
    outcome = await success_roll(fight, who, defense.kind, target, title, defense.base.parts[0].page)
    if outcome is None:
        return None
    fight.mark_turn(who, lambda turn: turn.__replace__(defenses=(*turn.defenses, defense.key)))
    if outcome.succeeded:
        fight.tell(f"{title}.", tone="detail")
    await DEFENSE_MADE(fight, defense)
    left = defense.strike.__replace__(hits=0) if outcome.succeeded else defense.strike
    return await DEFENDED(fight, Attempt(defense, outcome, left), _as_rolled)


async def _as_rolled(fight: Fight, attempt: Attempt) -> Attempt:
    return attempt


@command("Defense policy", "policy for {who} {policy}", menu="Combatant/Role")
async def set_policy(fight: Fight, who: Many, policy: DefensePolicy) -> None:
    """How fighters with automatic dice defend: hold ground, retreat, keep their aim, or ask the GM."""
    for each in who:
        fight.mark(each, lambda status: status.__replace__(policy=policy))
    fight.note(f"{names_of(fight, who)}: defense policy “{policy}”.")


RULES = (set_policy,)
