"""The attack card: its likely target and weapon, its settings, and what it remembers."""

from collections.abc import Mapping, Sequence

from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.memo import while_equal
from tracker.engine.questions import Choice, Field, Option, Refusal, Roll, Value
from tracker.scifi20.core.checks import Stakes, d20_roll
from tracker.scifi20.core.choices import CANCEL, GO, choice
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.effects import Effect
from tracker.scifi20.model.person import Weapon
from tracker.scifi20.model.sizes import HEX
from tracker.scifi20.rules.attacks.circumstances import REMEMBERED
from tracker.scifi20.rules.attacks.full_attack import (
    CHARGING,
    act_of,
    attacks_left,
    attacks_made,
    in_sequence,
    off_hand_is_due,
)
from tracker.scifi20.rules.attacks.plan import (
    ATTACK_FIELDS,
    ATTACK_REFUSALS,
    NOT_DRAWN,
    Occasion,
    Plan,
    Technique,
    attack_bonus,
    damage_of,
    target_ac,
)
from tracker.scifi20.rules.people.arms import (
    at_hand,
    held,
    in_melee,
    is_bare_handed,
    kit,
    rounds_left,
    unarmed,
    weapons,
)
from tracker.scifi20.rules.people.cover import cover_from
from tracker.scifi20.rules.people.footprints import are_mapped, metres_apart, set_gap
from tracker.scifi20.rules.people.holds import is_grappling, tangle
from tracker.scifi20.rules.people.threats import is_sheltered, reaches, threatening_weapons, threatens, threats_to
from tracker.scifi20.statline.parts import spelled

STRIKE = Technique(
    "strike",
    "Attack",
    "Attack Roll",
    provokes=lambda fight, plan: (
        is_bare_handed(plan.weapon) and not fight.person(plan.who).has("Improved Unarmed Strike")
    ),
)


class LastAttack(Effect, frozen=True, tag="last attack"):
    target: Id
    settings: dict[str, Value]


class Situation(Effect, frozen=True, tag="situation"):
    """How things last stood against one target, where no map says."""

    other: Id
    settings: dict[str, Value]


def likely_target(fight: Fight, who: Id, among: Sequence[Id] = ()) -> Id:
    """Whoever was attacked last and still stands, or else the nearest foe in sight."""
    others = among or [each.id for each in fight.encounter.present() if each.id != who]
    if not others:
        raise BadInput(f"There is nobody for {fight[who].name} to attack.")
    last, grappled = fight[who].status.one(LastAttack), tangle(fight, who)

    def unlikelihood(other: Id) -> tuple[float, ...]:
        down = not fight.are_foes(who, other), fight.is_out(other), is_sheltered(fight, other)
        if any(down):
            return (1, *down)
        apart = metres_apart(fight, who, other)
        screened = cover_from(fight, who, other) == "total"
        far = apart is None or apart > HEX
        return 0, other not in grappled, screened, far, not last or last.target != other, apart or 0

    return min(others, key=unlikelihood)


@while_equal(kit)
def choices(fight: Fight, who: Id, technique: Technique) -> dict[str, Weapon]:
    """Each way to use each weapon, by its key on the card, with those at hand first."""
    ready, found = at_hand(fight, who), dict[str, Weapon]()
    for weapon in (*ready, unarmed(fight, who), *(each for each in weapons(fight, who) if each not in ready)):
        melee = in_melee(weapon)
        if melee and weapon.is_ranged:
            found |= {weapon.name: melee, f"{weapon.name} thrown": weapon}
        else:
            found.setdefault(weapon.name, weapon)
    return {key: weapon for key, weapon in found.items() if technique.suits(weapon)} or {"Unarmed": unarmed(fight, who)}


def _usable(fight: Fight, who: Id, target: Id, technique: Technique, occasion: Occasion) -> dict[str, Weapon]:
    """An attack of opportunity is made with what threatens the target, if the technique suits any of that."""
    offered = choices(fight, who, technique)
    if occasion != "opportunity":
        return offered
    armed = [weapon for weapon in threatening_weapons(fight, who) if reaches(fight, who, weapon, target)]
    return {key: weapon for key, weapon in offered.items() if weapon in armed} or offered


def _likely_weapon(fight: Fight, who: Id, target: Id, offered: dict[str, Weapon], melee_only: bool) -> Weapon:
    ready = [weapon.name for weapon in at_hand(fight, who)]
    if off_hand_is_due(fight, who):
        ready = [weapon.name for weapon in held(fight, who)[1:]] or ready
    mapped, grappling = are_mapped(fight, who, target), is_grappling(fight, who)

    def unlikelihood(weapon: Weapon) -> tuple[bool, ...]:
        return (
            weapon.name not in ready and not is_bare_handed(weapon),
            weapon.is_ranged and melee_only,
            grappling and not weapon.has("light") and not weapon.has("natural"),
            not weapon.is_ranged and mapped and not reaches(fight, who, weapon, target),
            is_bare_handed(weapon),
            weapon.is_ranged and rounds_left(fight, who, weapon) == 0,
        )

    return min(offered.values(), key=unlikelihood)


def techniques(fight: Fight, who: Id, target: Id, occasion: Occasion) -> list[Technique]:
    if occasion not in ("turn", "opportunity"):
        return [STRIKE]
    every = fight.rulebook.all(Technique)
    return [
        each for each in every if (occasion == "turn" or each.price == "attack") and each.offered(fight, who, target)
    ]


def draw_up(fight: Fight, who: Id, target: Id, settings: Mapping[str, Value], occasion: Occasion = "turn") -> Plan:
    """The attack that the settings describe. Whatever they leave out takes its likely value."""
    if name := settings.get("target"):
        target = next((each.id for each in fight.encounter.present() if each.name == name and each.id != who), target)
    status, known = fight[who].status, dict[str, Value]()
    if occasion == "turn" and (last := status.one(LastAttack)):
        known |= last.settings
    if not are_mapped(fight, who, target):
        known |= next((each.settings for each in status.all(Situation) if each.other == target), {})
    known |= settings
    technique = next((each for each in fight.rulebook.all(Technique) if each.key == known.get("kind")), STRIKE)
    technique = technique if fight.is_person(target) else STRIKE
    offered = _usable(fight, who, target, technique, occasion)
    melee_only = occasion == "opportunity" or CHARGING in status.turn.marks
    weapon = offered.get(str(known.get("weapon"))) or _likely_weapon(fight, who, target, offered, melee_only)
    return in_sequence(fight, Plan(who, target, weapon, technique, known, occasion))


def remember(fight: Fight, plan: Plan) -> None:
    who, target = plan.who, plan.target
    if plan.occasion == "turn":
        fight.set_effect(
            who, LastAttack(target, {key: plan.settings[key] for key in ("burst",) if key in plan.settings})
        )
    if are_mapped(fight, who, target):
        return
    if plan.melee or "range" in plan.settings:
        set_gap(fight, who, target, HEX if plan.melee else plan.number("range"))
    if kept := {key: plan.settings[key] for key in REMEMBERED if key in plan.settings}:
        for old in fight[who].status.all(Situation):
            if old.other == target:
                fight.end_effect(who, old)
        fight.add_effect(who, Situation(target, kept))


def refusals(fight: Fight, plan: Plan) -> list[Refusal]:
    found, technique = ATTACK_REFUSALS(fight, plan), plan.technique
    ready = is_bare_handed(plan.weapon) or any(each.name == plan.weapon.name for each in at_hand(fight, plan.who))
    if plan.occasion == "turn" and not ready:
        found.append(Refusal(f"{fight[plan.who].name} has not drawn {plan.weapon.name}.", "Draw", NOT_DRAWN))
    if reason := technique.refusal(fight, plan):
        found.append(Refusal(reason, technique.page))
    return found


def _fields(fight: Fight, plan: Plan) -> tuple[Field, ...]:
    who, fields = plan.who, []
    if plan.occasion == "turn":
        others = [each for each in fight.encounter.present() if each.id != who or each.id == plan.target]
        others.sort(key=lambda each: (not fight.are_foes(who, each.id), fight.is_out(each.id)))
        names = dict.fromkeys([*(each.name for each in others), fight[plan.target].name])
        fields.append(Field("target", "Target", fight[plan.target].name, tuple(Option(name, name) for name in names)))
    offered = _usable(fight, who, plan.target, plan.technique, plan.occasion)
    if len(offered) > 1 and plan.occasion in ("turn", "opportunity"):
        chosen = next(key for key, weapon in offered.items() if weapon == plan.weapon)
        options = tuple(Option(key, key, spelled(weapon.dice)) for key, weapon in offered.items())
        fields.append(Field("weapon", "Weapon", chosen, options))
    kinds = dict.fromkeys([*techniques(fight, who, plan.target, plan.occasion), plan.technique])
    if len(kinds) > 1:
        options = tuple(Option(each.key, each.label, each.summary) for each in kinds)
        fields.append(Field("kind", "Kind", plan.technique.key, options, folded=plan.is_strike))
    return (*fields, *ATTACK_FIELDS(fight, plan))


def _provokes(fight: Fight, plan: Plan) -> bool:
    if plan.occasion != "turn":
        return False
    if act_of(fight, plan).provokes and threats_to(fight, plan.who):
        return True
    if not plan.technique.provokes(fight, plan):
        return False
    if are_mapped(fight, plan.who, plan.target):
        return threatens(fight, plan.target, plan.who)
    return bool(threatening_weapons(fight, plan.target))


def attack_roll(fight: Fight, plan: Plan, purpose: str = "attack") -> Roll:
    verb = "attacks" if plan.melee or plan.weapon.has("thrown") else "shoots"
    title = f"{fight[plan.who].name} {verb} {fight[plan.target].name}: {plan.weapon.name}"
    roll = d20_roll(plan.who, purpose, title, "Attack Roll", attack_bonus(fight, plan), target_ac(fight, plan), True)
    return roll.__replace__(subject=Stakes(True, plan if purpose == "attack" else None))


def card(fight: Fight, plan: Plan, confirm: bool) -> Roll | Choice:
    """A plain strike's card is its roll. Anything that has steps before a roll is only declared on it."""
    notes = [refused.reason for refused in refusals(fight, plan)] if confirm else []
    tentative, provokes = plan.occasion == "turn" and confirm, _provokes(fight, plan)
    if plan.is_strike and not provokes:
        roll = attack_roll(fight, plan)
        damage = damage_of(fight, plan)
        hit = f" A hit rolls {spelled(damage.rolled)}" + (", subdual." if damage.subdual else ".")
        made, left = attacks_made(fight, plan.who), attacks_left(fight, plan.who)
        count = f", {made + 1} of {made + left}" if left and plan.occasion == "turn" else ""
        return roll.__replace__(
            title=roll.title + count,
            fields=_fields(fight, plan),
            notes=(*notes, roll.notes[0] + hit),
            confirm=confirm,
            tentative=tentative,
        )
    technique = plan.technique
    title = f"{fight[plan.who].name}: {technique.label.lower()}, against {fight[plan.target].name}"
    notes += [*filter(None, [technique.summary]), *["It provokes an attack of opportunity."] * provokes]
    declaring = choice(plan.who, technique.key, title, technique.page, (GO, CANCEL), plan)
    return declaring.__replace__(
        fields=_fields(fight, plan), notes=tuple(notes), automatic=not confirm, tentative=tentative
    )


RULES = (STRIKE,)
