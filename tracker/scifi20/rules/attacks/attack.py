"""One attack, from its card to its damage (Attack Roll, Critical Hits)."""

from collections.abc import Iterator, Mapping
from typing import Annotated, NamedTuple

from tracker.engine.calls import called_setting
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput, Cancelled
from tracker.engine.log_events import Hit, Missed
from tracker.engine.modifiers import Modifier
from tracker.engine.parameters import Arguments, Verbatim, Who, one_of, split_list
from tracker.engine.questions import Adjusted, Choice, Chose, Field, Option, Refusal, Roll, Rolled, Value
from tracker.engine.stages import Step
from tracker.scifi20.core.actions import action
from tracker.scifi20.core.checks import Outcome, attempt, judge, succeeded
from tracker.scifi20.core.damage import deal
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.blows import Damage
from tracker.scifi20.rules.attacks.card import (
    STRIKE,
    attack_roll,
    card,
    choices,
    draw_up,
    likely_target,
    refusals,
    remember,
)
from tracker.scifi20.rules.attacks.circumstances import concealment_of
from tracker.scifi20.rules.attacks.full_attack import pay_for
from tracker.scifi20.rules.attacks.plan import ATTACK_FIELDS, ATTACK_MODIFIERS, DAMAGE, Occasion, Plan, damage_of
from tracker.scifi20.rules.people import cover
from tracker.scifi20.rules.people.arms import is_bare_handed
from tracker.scifi20.rules.people.threats import Opening, provoke


class Result(NamedTuple):
    plan: Plan
    hit: bool
    critical: bool = False
    threat: bool = False


ATTEMPT: Step[Plan, None] = Step("an attack that has been paid for is made")
CONCLUDE: Step[Result, None] = Step("a strike hits or misses")


async def make_attack(
    fight: Fight, who: Id, target: Id, given: Mapping[str, Value], occasion: Occasion = "turn", confirm: bool = True
) -> None:
    """Show the card, and carry out what is settled on it. Without `confirm`, automatic dice do not wait."""
    settings, waived = dict(given), set[Refusal]()

    def plan() -> Plan:
        return draw_up(fight, who, target, settings, occasion)

    async def object_to(settled: Plan, only_budget: bool) -> None:
        for refused in refusals(fight, settled)[: 1 if only_budget else None]:
            if refused not in waived:
                waived.add(refused)
                if not await fight.overruled(refused, settled):
                    raise Cancelled

    def asking() -> Roll | Choice | None:
        now = plan()
        return None if "absent" in (fight[who].presence, fight[now.target].presence) else card(fight, now, confirm)

    if occasion == "turn":
        await object_to(plan(), only_budget=True)
    while reply := await fight.ask(asking):
        if not isinstance(reply[1], Adjusted):
            break
        settings[reply[1].key] = reply[1].value
    if not reply or reply[1] == Chose("cancel") or (isinstance(reply[1], Rolled) and reply[1].verdict == "skip"):
        return
    settled = plan()
    if occasion == "turn":
        await object_to(settled, only_budget=False)
    remember(fight, settled)
    if occasion == "turn" and not await pay_for(fight, settled):
        return
    called = (reply[0], reply[1]) if isinstance(reply[0], Roll) and isinstance(reply[1], Rolled) else None

    async def usual(fight: Fight, plan: Plan) -> None:
        if await _survives_the_opening(fight, plan):
            await (plan.technique.resolve(fight, plan) if plan.technique.resolve else strike(fight, plan, called))

    await ATTEMPT(fight, settled, usual)


async def _survives_the_opening(fight: Fight, plan: Plan) -> bool:
    technique = plan.technique
    if not technique.provokes(fight, plan):
        return True
    doing = "attacks bare-handed" if plan.is_strike else f"tries to {technique.label.lower()}"
    hurt = await provoke(fight, Opening(plan.who, doing, only=plan.target))
    if hurt and technique.spoiled:
        fight.log_public("The blow spoils ", fight[plan.who], "’s attempt.", page=technique.page)
    return not (hurt and (technique.spoiled or not fight.can_act(plan.who)))


async def strike(fight: Fight, plan: Plan, called: tuple[Roll, Rolled] | None = None) -> None:
    """Reach the AC; then concealment; then a second roll to confirm a threat."""
    called = called or await fight.roll(lambda: attack_roll(fight, plan))
    if called is None:
        return
    outcome = judge(fight, *called)
    hit, critical = await connects(fight, plan, outcome), False
    threat = hit and outcome.die is not None and outcome.die >= plan.weapon.threat and not plan.weapon.radius
    if threat:
        title = f"{fight[plan.who].name}: confirm the critical hit"
        confirmed = await attempt(
            fight, lambda: attack_roll(fight, plan, "critical").__replace__(title=title, page="Critical Hits")
        )
        critical = succeeded(confirmed)
    verb = "scores a critical hit on" if critical else "hits" if hit else "misses"
    with_what = "" if is_bare_handed(plan.weapon) else f" with {plan.weapon.name}"
    page = "Critical Hits" if critical else "Attack Roll"
    event = Hit(plan.who, plan.target, True, critical) if hit else Missed(plan.who, plan.target, True)
    fight.log_public(fight[plan.who], f" {verb} ", fight[plan.target], f"{with_what}.", page=page, event=event)
    await CONCLUDE(fight, Result(plan, hit, critical, threat), wound)


async def connects(fight: Fight, plan: Plan, outcome: Outcome | None) -> bool:
    return await cover.connects(fight, plan.target, outcome, concealment_of(fight, plan))


async def wound(fight: Fight, result: Result) -> None:
    if result.hit:
        damage = damage_of(fight, result.plan, result.critical)
        tags = damage.tags | {"threat"} if result.threat else damage.tags
        await deal(fight, result.plan.who, damage._replace(tags=tags), result.plan.target)


def is_lethal_punch(plan: Plan) -> bool:
    return is_bare_handed(plan.weapon) and plan.on("lethal")


@ATTACK_FIELDS.hook()
def _intent(fight: Fight, plan: Plan) -> Iterator[Field]:
    if is_bare_handed(plan.weapon) and plan.technique.key in ("strike", "hurt", "coup"):
        yield Field("lethal", "Lethal", plan.on("lethal"), page="Unarmed", tip="−4 without Improved Unarmed Strike.")
    elif plan.is_strike and plan.melee and not plan.weapon.has("nonlethal"):
        yield Field("subdual", "Subdue", plan.on("subdual"), folded=True, page="Subdual", tip="Stamina only.")


@ATTACK_MODIFIERS.hook()
def _lethal_penalty(fight: Fight, plan: Plan) -> Iterator[Modifier]:
    if plan.is_strike and is_lethal_punch(plan) and not fight.person(plan.who).has("Improved Unarmed Strike"):
        yield Modifier("lethal punch", -4, "Unarmed")


@DAMAGE.hook()
def _intended(fight: Fight, plan: Plan, damage: Damage) -> Damage:
    if is_lethal_punch(plan):
        return damage._replace(subdual=False)
    return damage._replace(subdual=True) if plan.melee and plan.on("subdual") else damage


def _ways(fight: Fight, before: Arguments) -> list[Option]:
    who = before.get("who")
    return [Option(key, key) for key in choices(fight, who, STRIKE)] if who is not None and fight.is_person(who) else []


Way = Annotated[str, one_of(_ways)]


async def declare(fight: Fight, who: Id, target: Id | None, kind: str, weapon: str = "", options: str = "") -> None:
    """Open the card for a technique, with any settings that were typed after the command."""
    fight.person(who)
    if target == who:
        raise BadInput(f"{fight[who].name} needs someone else to attack.")
    target = likely_target(fight, who) if target is None else target
    if kind != STRIKE.key and not fight.is_person(target):
        raise BadInput(f"{fight[target].name} is not a person or a creature.")
    settings: dict[str, Value] = {"kind": kind, **({"weapon": weapon} if weapon else {})}
    for option in split_list(options):
        key, value = called_setting(option, card(fight, draw_up(fight, who, target, settings), False).fields)
        settings[key] = value
    await make_attack(fight, who, target, settings)


@action("Attack", "{who} attacks|attack|shoots|shoot [{target}] [with {weapon}] [: {options}]")
async def attack(fight: Fight, who: Who, target: Who | None = None, weapon: Way = "", options: Verbatim = "") -> None:
    """Open the attack card. Its settings may follow a colon, as in "burst 4, range 50"."""
    await declare(fight, who, target, STRIKE.key, weapon, options)
