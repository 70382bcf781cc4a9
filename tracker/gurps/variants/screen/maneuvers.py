"""Committed and Defensive Attack, what a Wait may become, and the belly crawl (Screen p. 8)."""

from collections.abc import Iterator

from tracker.engine.encounter import Id
from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Field, Option, Refusal
from tracker.engine.views import Offer
from tracker.gurps.arms import held_weapons
from tracker.gurps.attack.plan import ATTACK_FIELDS, ATTACK_MADE, ATTACK_MODIFIERS, ATTACK_REFUSALS, Attack, Strike
from tracker.gurps.defense.limits import IS_UNBALANCED
from tracker.gurps.defense.options import DEFENSE_MODIFIERS, DEFENSE_REFUSALS, Defense
from tracker.gurps.defense.retreat import RETREAT_REFUSALS
from tracker.gurps.fight import Fight
from tracker.gurps.rolls.success import CHECK_MODIFIERS, Check
from tracker.gurps.tactical.allowance import step_hexes, trail_of
from tracker.gurps.tactical.engagement import engagement
from tracker.gurps.tactical.stages import CRAWL_COST, STEPS, Going
from tracker.gurps.turn.bar import TURN_OFFERS
from tracker.gurps.turn.maneuvers import MANEUVER_REFUSALS, Declared, Maneuver, maneuver_of, maneuvers
from tracker.gurps.turn.wait import RESPONSES
from tracker.gurps.unarmed.grappling import hold_of
from tracker.gurps.variants.screen.damage_changes import added, damage_change, weakened
from tracker.gurps.variants.screen.reprieves import FALLS
from tracker.gurps.variants.screen.spent_limbs import is_spent, spend_limb, spent_words
from tracker.gurps.variants.screen.switches import COMMITTED_ATTACK, DEFENSIVE_ATTACK, PRONE_MOVE, WAIT_OPTIONS

_COMMITTED, _DEFENSIVE = "committed attack", "defensive attack"
_ONE_STEP, _TWO_STEPS, _GUARD = "one step", "two steps", "guard"
_SHORT = {"Committed Attack": "Committed", "Defensive Attack": "Defensive"}


def _committed(option: str, summary: str) -> Maneuver:
    label, page = f"Committed Attack ({option.title()})", COMMITTED_ATTACK.id
    return Maneuver(
        _COMMITTED, option, label, page, "step", f"{summary} Defenses at −2, and no retreat.", True, switch=page
    )


def _is_committed(fight: Fight, who: Id) -> bool:
    return fight.turn(who).maneuver == _COMMITTED


def _is_defensive(fight: Fight, who: Id) -> bool:
    return fight.turn(who).maneuver == _DEFENSIVE


def _has_stepped_twice(fight: Fight, attack: Attack) -> bool:
    """With the step that the attack itself is about to take."""
    at = engagement(fight, attack)
    coming = len(at.step.places) - 1 if at and at.step else 0
    return trail_of(fight, attack.who).hexes + coming > step_hexes(fight, attack.who)


def _takes_two_steps(fight: Fight, attack: Attack) -> bool:
    is_claimed = attack.options.get(_TWO_STEPS) or _TWO_STEPS in fight.turn(attack.who).marks
    return bool(is_claimed) or _has_stepped_twice(fight, attack)


def _second_step(fight: Fight, going: Going, steps: int) -> int:
    """After the blow there is one only if its −2 was taken."""
    return steps + (going.maneuver.name == _COMMITTED and _ONE_STEP not in fight.turn(going.who).marks)


def _steps_field(fight: Fight, attack: Attack) -> Iterator[Field]:
    if _is_committed(fight, attack.who) and not _has_stepped_twice(fight, attack):
        tip = "−2 to hit, for a second step before or after the blow."
        yield Field(
            _TWO_STEPS,
            "Two steps",
            bool(attack.options.get(_TWO_STEPS)),
            folded=True,
            page=COMMITTED_ATTACK.id,
            tip=tip,
        )


def _committed_to_hit(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if _is_committed(fight, attack.who):
        yield Modifier("Committed Attack", 2 * (fight.turn(attack.who).option == "determined"))
        yield Modifier("Second step", -2 * _takes_two_steps(fight, attack))


def _is_strong(fight: Fight, attack: Attack) -> bool:
    is_by_muscle = attack.is_melee and bool(attack.mode.damage.strength)
    return is_by_muscle and _is_committed(fight, attack.who) and fight.turn(attack.who).option == "strong"


async def _commit(fight: Fight, attack: Attack) -> None:
    if _is_committed(fight, attack.who):
        spend_limb(fight, attack, ("foot",))
        fight.leave_mark(attack.who, _TWO_STEPS if _takes_two_steps(fight, attack) else _ONE_STEP)


def _overextended(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    if _is_committed(fight, defense.who):
        yield Modifier("Committed Attack", -2)


def _spent(fight: Fight, defense: Defense) -> Iterator[Refusal]:
    if _is_committed(fight, defense.who) and is_spent(fight, defense):
        yield Refusal(f"Committed Attack allows {spent_words(defense)}.", COMMITTED_ATTACK.id)


def _no_retreat(fight: Fight, strike: Strike) -> Iterator[Refusal]:
    if _is_committed(fight, strike.attack.target):
        yield Refusal("Committed Attack allows no retreat.", COMMITTED_ATTACK.id)


def _melee_only(fight: Fight, attack: Attack) -> Iterator[Refusal]:
    if not attack.is_melee and fight.turn(attack.who).maneuver in (_COMMITTED, _DEFENSIVE):
        maneuver = maneuver_of(fight, attack.who)
        yield Refusal(f"{maneuver.label} is for melee attacks only.", maneuver.page)


def _guards(fight: Fight, attack: Attack) -> list[Option]:
    """What the attack can gain, likeliest first."""
    guards = [Option("parry", "+1 to Parry")]
    if any(weapon.db for weapon in held_weapons(fight[attack.who])):
        guards.append(Option("block", "+1 to Block"))
    if attack.mode.unbalanced:
        guards.insert(0, Option("weapon", f"Parry with the {attack.weapon.name}"))
    if attack.weapon.limb == "foot":
        guards.insert(0, Option("balance", "+2 against falls and leg grabs"))
    return guards


def _guard_of(fight: Fight, attack: Attack) -> str:
    keys = [option.key for option in _guards(fight, attack)]
    return next((key for key in keys if key == attack.options.get(_GUARD)), keys[0])


def _guard_field(fight: Fight, attack: Attack) -> Iterator[Field]:
    if _is_defensive(fight, attack.who) and len(guards := _guards(fight, attack)) > 1:
        yield Field(_GUARD, "Gain", _guard_of(fight, attack), tuple(guards), page=DEFENSIVE_ATTACK.id)


async def _take_guard(fight: Fight, attack: Attack) -> None:
    is_first = not any(mark.startswith("guarding ") for mark in fight.turn(attack.who).marks)
    if is_first and _is_defensive(fight, attack.who):
        fight.leave_mark(attack.who, f"guarding {_guard_of(fight, attack)}")


def _guarded(fight: Fight, defense: Defense) -> Iterator[Modifier]:
    attack, marks = defense.attack, fight.turn(defense.who).marks
    yield Modifier("Defensive Attack", int(f"guarding {defense.kind}" in marks))
    if hold_of(attack):
        is_at_the_leg = fight[defense.who].sheet.body.location(attack.location).kind in ("leg", "foot")
        yield Modifier("Defensive kick", 2 * (is_at_the_leg and "guarding balance" in marks))
        yield Modifier("A wary grab", int(_is_defensive(fight, attack.who)))


def _kept_in_line(fight: Fight, defense: Defense, is_unbalanced: bool) -> bool:
    return is_unbalanced and "guarding weapon" not in fight.turn(defense.who).marks


def _sure_footed(fight: Fight, check: Check) -> Iterator[Modifier]:
    if check.purpose in FALLS and "guarding balance" in fight.turn(check.who).marks:
        yield Modifier("Defensive kick", 2)


def _beside_all_out(fight: Fight, who: Id, bar: list[Offer]) -> list[Offer]:
    new = [offer._replace(label=_SHORT[offer.label]) for offer in bar if offer.label in _SHORT]
    others = [offer for offer in bar if offer.label not in _SHORT]
    at = next((index + 1 for index, offer in enumerate(others) if offer.label == "All-Out"), len(others))
    return [*others[:at], *new, *others[at:]]


def _more_responses(fight: Fight, _: None, usual: tuple[str, ...]) -> tuple[str, ...]:
    return (*usual, *(row.key for row in maneuvers(fight) if row.name in (_COMMITTED, _DEFENSIVE)))


def _not_from_a_wait(fight: Fight, declared: Declared) -> Iterator[Refusal]:
    if declared.maneuver.name in (_COMMITTED, _DEFENSIVE) and "reacting" in fight.turn(declared.who).marks:
        yield Refusal(f"A Wait cannot become a {declared.maneuver.name.title()}.", "B366")


def _fifth_of_move(fight: Fight, who: Id, points: int) -> int:
    return min(points, 5)


RULES = (
    _committed("determined", "+2 to hit."),
    _committed("strong", "+1 damage, or +1 per two dice."),
    STEPS.plug(_second_step, switch=COMMITTED_ATTACK.id),
    ATTACK_FIELDS.plug(_steps_field, switch=COMMITTED_ATTACK.id),
    ATTACK_MODIFIERS.plug(_committed_to_hit, switch=COMMITTED_ATTACK.id),
    *damage_change(
        COMMITTED_ATTACK, "a strong blow", _is_strong, lambda damage: added(damage, max(1, damage.dice.count // 2))
    ),
    ATTACK_MADE.plug(_commit, switch=COMMITTED_ATTACK.id),
    DEFENSE_MODIFIERS.plug(_overextended, switch=COMMITTED_ATTACK.id),
    DEFENSE_REFUSALS.plug(_spent, switch=COMMITTED_ATTACK.id),
    RETREAT_REFUSALS.plug(_no_retreat, switch=COMMITTED_ATTACK.id),
    Maneuver(
        _DEFENSIVE,
        "",
        "Defensive Attack",
        DEFENSIVE_ATTACK.id,
        "step",
        "Less damage, for +1 to Parry or Block.",
        attacks=True,
        switch=DEFENSIVE_ATTACK.id,
    ),
    *damage_change(DEFENSIVE_ATTACK, "a wary blow", lambda fight, attack: _is_defensive(fight, attack.who), weakened),
    ATTACK_FIELDS.plug(_guard_field, switch=DEFENSIVE_ATTACK.id),
    ATTACK_MADE.plug(_take_guard, switch=DEFENSIVE_ATTACK.id),
    DEFENSE_MODIFIERS.plug(_guarded, switch=DEFENSIVE_ATTACK.id),
    IS_UNBALANCED.plug(_kept_in_line, switch=DEFENSIVE_ATTACK.id),
    CHECK_MODIFIERS.plug(_sure_footed, switch=DEFENSIVE_ATTACK.id),
    *(
        plug
        for switch, unless in ((COMMITTED_ATTACK.id, ""), (DEFENSIVE_ATTACK.id, COMMITTED_ATTACK.id))
        for plug in (
            ATTACK_REFUSALS.plug(_melee_only, switch=switch, unless=unless),
            TURN_OFFERS.plug(_beside_all_out, switch=switch, unless=unless),
        )
    ),
    RESPONSES.plug(_more_responses, switch=WAIT_OPTIONS.id),
    MANEUVER_REFUSALS.plug(_not_from_a_wait, unless=WAIT_OPTIONS.id),
    CRAWL_COST.plug(_fifth_of_move, switch=PRONE_MOVE.id),
)
