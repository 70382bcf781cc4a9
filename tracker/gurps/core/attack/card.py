"""The attack card: the GM's settings, filled in with the likeliest weapon and with what was used last."""

from typing import cast

from tracker.engine.encounter import Id
from tracker.engine.fight import Settings
from tracker.engine.memo import per_state, while_equal
from tracker.engine.questions import Choice, Field, Option, Refusal, Roll, keys_without_a_field
from tracker.engine.stages import Refine
from tracker.gurps.core.arms import is_ready, mode_name
from tracker.gurps.core.attack.plan import (
    ATTACK_FIELDS,
    ATTACK_MARKINGS,
    ATTACK_NOTES,
    ATTACK_REFUSALS,
    RANDOM,
    Attack,
    attack_refusals,
    attack_target,
    attacks_left,
    plan_attack,
    weapons_of,
)
from tracker.gurps.core.attack.targets import Habit, always_kept, standoff, target_options
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.rolls.success import THREE_DICE, modifier_field
from tracker.gurps.core.turn.maneuvers import maneuver_of, maneuvers
from tracker.gurps.model.sheet.body import Location
from tracker.gurps.model.sheet.scores import mode_damage
from tracker.gurps.model.sheet.weapons import Mode, Weapon

CARD_FIELDS: Refine[Attack, tuple[Field, ...]] = Refine("all the fields of the attack card")
URGENT_WEAPON: Refine[Id, str] = Refine("a weapon that the card offers ahead of the one last used")
CARD_TITLE: Refine[Attack, str] = Refine("the title of the attack card")
LISTED_PENALTY: Refine[Location, int] = Refine("the penalty that the card lists beside a hit location")
Order = tuple[Id, Id, Settings]
KNOWN_PLAN: Refine[Order, Attack | None] = Refine("what a forecast has planned for this order in a like situation")

AS_BEFORE = "as before"
"""A setting: start from the location and options of the fighter's last attack, and not only from its weapon."""

_OWN_FIELDS = ("target", "weapon", "location", "maneuver", AS_BEFORE)
_WAYS_OUT = ("weapon", "location", "target", "range", "from", "hex", "ground")
"""The fields that stay on show while an attack is refused."""


@per_state
@while_equal(lambda fight, who: (weapons_of(fight, who), fight[who].status.arms))
def modes_of(fight: Fight, who: Id) -> dict[str, tuple[Weapon, Mode]]:
    """By name: gear in hand first, then natural attacks, then what would have to be readied."""
    fighter = fight[who]
    weapons = sorted(
        weapons_of(fight, who), key=lambda weapon: (not is_ready(fighter, weapon), bool(weapon.limb), weapon.db > 0)
    )
    return {mode_name(weapon, mode): (weapon, mode) for weapon in weapons for mode in weapon.modes}


def attack_from(fight: Fight, who: Id, target: Id, settings: Settings) -> Attack | None:
    """What is not set follows the fighter's last attack where the rules allow, or else the first legal mode."""
    key = attack_from, who, target, *settings.items()
    if (known := fight.memo.get(key)) is None:
        recalled = KNOWN_PLAN(fight, (who, target, settings), None) if fight.random else None
        known = fight.memo[key] = recalled or plan_in_full(fight, who, target, settings), None
    return cast("Attack | None", known[0])


def plan_in_full(fight: Fight, who: Id, target: Id, settings: Settings) -> Attack | None:
    modes, habit = modes_of(fight, who), fight[who].status.one(Habit)
    given = {**standoff(fight, who, target), **settings}
    if "weapon" not in given and (urgent := URGENT_WEAPON(fight, who, "")):
        given |= next(({"weapon": name} for name, (weapon, _) in modes.items() if weapon.name == urgent), {})
    if habit and (name := str(given.get("weapon") or habit.settings["weapon"])) in modes:
        repeats = bool(given.get(AS_BEFORE))
        if repeats or "weapon" in given or "special" not in modes[name][0].tags:
            kept = habit.settings if repeats else always_kept(fight, habit)
            as_before = _as_set(fight, who, target, modes[name], given, kept)
            if (not kept and "weapon" in given) or not attack_refusals(fight, as_before):
                return as_before
    if (name := str(given.get("weapon"))) in modes:
        return _as_set(fight, who, target, modes[name], given, {})
    return _first_legal(fight, who, target, given, "range" in settings)


def _first_legal(fight: Fight, who: Id, target: Id, given: Settings, is_a_shot: bool) -> Attack | None:
    """Or else the first of all. One who is asked for a long shot does not fall back on a punch."""
    ways = list(modes_of(fight, who).values())
    ways = [way for way in ways if is_a_shot and way[1].ranged] or ways
    for way in ways:
        if len(ways) > 1 and not _is_last_resort(fight, who, *way):
            attack = _as_set(fight, who, target, way, given, {})
            if not ATTACK_REFUSALS(fight, attack):
                return attack
    return _as_set(fight, who, target, ways[0], given, {}) if ways else None


def _as_set(fight: Fight, who: Id, target: Id, way: tuple[Weapon, Mode], given: Settings, kept: Settings) -> Attack:
    """Without any setting for which the attack has no field."""
    options = {**kept, **given}
    location = str(options.get("location", "torso"))
    for key in _OWN_FIELDS:
        options.pop(key, None)
    while True:
        attack = plan_attack(fight, who, target, *way, location, options)
        stale = options and keys_without_a_field(options.keys() - {"modifier"}, ATTACK_FIELDS.lazily(fight, attack))
        if not stale:
            return attack
        # What was only remembered goes first, since it may be all that rules out what was asked for.
        for key in stale - given.keys() or stale:
            del options[key]


def _is_last_resort(fight: Fight, who: Id, weapon: Weapon, mode: Mode) -> bool:
    """Nobody throws their only melee weapon, or grapples, for want of reach; and an aura has no roll."""
    if mode.use.aura or mode.use.always_on:
        return not mode.use.no_roll
    if mode.level is None and not mode.skill:
        return not (mode.use.no_roll or mode.use.emanation or mode.use.malediction)
    is_thrown = mode.ranged is not None and mode.ranged.propulsion == "thrown"
    return "special" in weapon.tags or (is_thrown and any(not other.ranged for other in weapon.modes))


def attack_card(fight: Fight, attack: Attack) -> Roll:
    """A card that nobody will see has no fields or notes."""
    attacker = fight[attack.who]
    is_attended = "unattended" not in attacker.status.turn.marks
    is_seen = fight.is_watched and (is_attended or not fight.encounter.rolls_automatically(attack.who))
    return Roll(
        who=attack.who,
        purpose="attack",
        title=_title(fight, attack) if fight.is_watched else "",
        page="B369" if attack.is_melee else "B372",
        dice=THREE_DICE,
        style="under",
        target=attack_target(fight, attack),
        fields=card_fields(fight, attack) if is_seen else (),
        markings=tuple(ATTACK_MARKINGS(fight, attack)) if is_seen else (),
        notes=(*ATTACK_NOTES(fight, attack), *filter(None, [attack.mode.notes])) if is_seen else (),
        confirm=is_attended,
        tentative=True,
        subject=attack,
    )


def _title(fight: Fight, attack: Attack) -> str:
    title = CARD_TITLE(fight, attack, f"{fight[attack.who].name} attacks {fight[attack.target].name}")
    made, left = len(fight.turn(attack.who).attacks), attacks_left(fight, attack.who)
    return f"{title}, {made + 1} of {made + left}" if left > 0 and made + left > 1 else title


def sure_attack_card(fight: Fight, attack: Attack) -> Choice:
    """For an attack that needs no roll to hit."""
    roll = attack_card(fight, attack)
    return Choice(
        who=attack.who,
        purpose="sure attack",
        title=roll.title,
        page=roll.page,
        fields=tuple(field for field in roll.fields if field.key in ("weapon", "target", "range", "from", "hex")),
        markings=roll.markings,
        notes=("It needs no roll to hit.", *roll.notes),
        options=(Option("attack", "Attack"),),
        default="attack",
        automatic=not roll.confirm,
        tentative=True,
        subject=attack,
    )


def refusal_card(fight: Fight, attack: Attack, refusal: Refusal) -> Choice:
    """Why the attack cannot open, with the settings that might make it legal."""
    fields = card_fields(fight, attack) if fight.is_watched else ()
    return Choice(
        who=None,
        purpose="refusal",
        title=refusal.reason,
        page=refusal.page,
        fields=tuple(field for field in fields if field.key in _WAYS_OUT),
        notes=(str(attack_target(fight, attack)),) if fields and not ATTACK_REFUSALS(fight, attack) else (),
        options=(Option("cancel", "Cancel"), Option("anyway", "Do it anyway")),
        default="cancel",
        tentative=True,
        subject=refusal,
    )


def card_fields(fight: Fight, attack: Attack) -> tuple[Field, ...]:
    fields = (*_own_fields(fight, attack), *ATTACK_FIELDS(fight, attack), modifier_field(attack.options))
    return CARD_FIELDS(fight, attack, fields)


def _own_fields(fight: Fight, attack: Attack) -> tuple[Field, ...]:
    sheet, body = fight[attack.who].sheet, fight[attack.target].sheet.body
    modes = tuple(
        Option(name, name, str(mode_damage(sheet, mode))) for name, (_, mode) in modes_of(fight, attack.who).items()
    )
    locations = tuple(
        Option(each.name, each.name.capitalize(), str(LISTED_PENALTY(fight, each, each.penalty) or ""))
        for each in body.locations
    )
    ways = tuple(Option(row.key, row.label, row.summary) for row in maneuvers(fight) if row.attacks)
    fields = (
        Field("weapon", "Weapon", mode_name(attack.weapon, attack.mode), modes),
        Field("location", "Location", attack.location, (*locations, Option(RANDOM, "Random")), page="B398"),
        Field("target", "Target", fight[attack.target].name, target_options(fight, attack.who)),
    )
    if fight.turn(attack.who).attacks or not maneuver_of(fight, attack.who).attacks:
        return fields
    return (*fields, Field("maneuver", "Maneuver", maneuver_of(fight, attack.who).key, ways, folded=True, page="B365"))
