"""Changing, removing or moving a wound after play has gone on."""

from collections.abc import Iterator
from typing import Annotated, cast

from msgspec import Struct

from tracker.engine.calls import whole_number
from tracker.engine.cards import APPLY, CANCEL, gm_card
from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import Settings
from tracker.engine.log import Entry
from tracker.engine.log_events import Wounded
from tracker.engine.parameters import Arguments, Count, Kind, Who
from tracker.engine.questions import Choice, Field, Option
from tracker.engine.views import Offer
from tracker.gurps.core.arms import change_weapon, state_of, weapon_named
from tracker.gurps.core.capabilities import free_hands, why_not_act
from tracker.gurps.core.conditions import LYING, STUNS, has, is_stunned, lift
from tracker.gurps.core.display import ENTRY_OFFERS
from tracker.gurps.core.exchange.survival import face_death
from tracker.gurps.core.fight import Fight
from tracker.gurps.core.injury.armor import give_back_dr, wear_away
from tracker.gurps.core.injury.crippling import PartName, cripple_by, restore_part
from tracker.gurps.core.injury.harm import CRIPPLING_THRESHOLD, Blow, Harm, assess, crippling_threshold, explanation
from tracker.gurps.core.injury.knockdown import knockdown_penalty, resist_knockdown
from tracker.gurps.core.injury.ledger import Record, keep_record, record_aftermath, record_of
from tracker.gurps.core.injury.wounds import HEALED, Injury, injure, is_low_blow, suffer
from tracker.gurps.core.switches import NO_CHECKS
from tracker.gurps.core.vitals import hp, is_crippled, shock_from
from tracker.gurps.model.ids import HitTag
from tracker.gurps.model.sheet.damage import KINDS, Damage
from tracker.gurps.model.sheet.scores import max_hp
from tracker.gurps.model.status import Fighter, Wound
from tracker.gurps.rules.wounds.bleeding import Bleeding
from tracker.gurps.rules.wounds.quick_entry import TypedDamage, damage_from
from tracker.gurps.rules.wounds.typed_damage import is_bare

_FATAL = ("dead", "mortally wounded")


class _Leftover(Struct, frozen=True):
    """Something that a wound caused, and that is still so."""

    kind: str
    name: str
    label: str
    ticked: bool = True
    """False where it may well still follow."""


def _wound(fight: Fight, who: Id, number: int) -> Wound:
    """Number 0 is the latest."""
    wounds = fight[who].status.wounds
    for wound in reversed(wounds):
        if number in (0, wound.number):
            return wound
    listed = "; ".join(f"{wound.number} is {_described(wound)}" for wound in wounds[-8:])
    raise BadInput(
        f"{fight[who].name} has no wound {number}: {listed}." if wounds else f"{fight[who].name} has no wounds."
    )


def _described(wound: Wound) -> str:
    return f"{wound.injury} HP" + (f" to the {wound.location}" if wound.location else "")


def _wounds(fight: Fight, before: Arguments) -> list[Option]:
    wounds = fight[before["who"]].status.wounds if "who" in before else ()
    return [Option(str(wound.number), f"{wound.number}: {_described(wound)}") for wound in reversed(wounds)]


WoundNumber = Annotated[int, Kind(lambda text, fight, before: whole_number(text), _wounds)]


def _blow(victim: Id, wound: Wound, record: Record) -> Blow | None:
    if record.damage is None:
        return None
    return Blow(
        victim,
        record.damage,
        wound.basic,
        wound.location,
        source=wound.source,
        ranged=record.ranged,
        from_behind=record.from_behind,
        tags=cast(frozenset[HitTag], frozenset(record.tags)),
        rolled_for=record.rolled_for,
        cover_dr=record.cover_dr,
        mass=record.mass,
    )


def _any_wound(fight: Fight) -> bool:
    return any(fighter.status.wounds for fighter in fight.encounter.listed())


@command(
    "Change a wound",
    "change wound [{number}] of {who} [to {injury} hp] [to {damage}] [in|at {location}]",
    "recheck wound [{number}] of {who}",
    menu="Combatant/Health",
    offered=_any_wound,
)
async def change_wound(
    fight: Fight,
    who: Who,
    number: WoundNumber = 0,
    injury: Count | None = None,
    damage: TypedDamage = "",
    location: PartName = "",
) -> None:
    """Work a wound out again against today's armor, with other damage or elsewhere; or set its injury."""
    old = _wound(fight, who, number)
    typed = damage_from(fight, who, damage) if damage else None
    if typed and typed.dice.count:
        raise BadInput(f"Give the damage that was rolled, such as 9 cut, in place of {damage}.")
    blow = _blow(who, old, record_of(fight[who], old.number))
    if typed:
        kept = blow.damage if blow and is_bare(damage) else typed
        blow = (blow or Blow(who, kept, 0, old.location)).__replace__(damage=kept, basic=typed.dice.lowest)
    await _revise(fight, who, old, blow, location or old.location, injury)


@command("Correct a wound", "correct wound [{number}] of {who}")
async def correct_wound(fight: Fight, who: Who, number: WoundNumber = 0) -> None:
    """Change a wound on a card that shows what would come of it."""
    old = _wound(fight, who, number)
    first = _blow(who, old, record_of(fight[who], old.number))
    settings: Settings = {"location": old.location or fight[who].sheet.body.torso.name}

    def as_set() -> Blow | None:
        return first and first.__replace__(
            damage=first.damage.__replace__(kind=str(settings.get("type", old.kind))),
            basic=int(settings.get("basic", old.basic)),
            location=str(settings["location"]),
        )

    def card() -> Choice:
        blow, parts = as_set(), fight[who].sheet.body.locations
        harm = _assess_afresh(fight, old, blow) if blow else None
        injury = settings.get("injury", harm.injury if harm else old.injury)
        places = tuple(Option(part.name, part.name.capitalize()) for part in parts)
        fields = [Field("location", "Location", settings["location"], places)]
        if blow:
            kinds = tuple(Option(kind, kind) for kind in KINDS if kind != "fat")
            fields[:0] = [
                Field("basic", "Basic damage", blow.basic, low=0, high=max(9999, old.basic)),
                Field("type", "Type", blow.damage.kind, kinds),
            ]
        fields.append(Field("injury", "Injury", injury, low=0, high=max(9999, int(injury))))
        notes = (f"Against today's armor: {explanation(blow, harm)}.",) if blow and harm else ()
        title = f"{fight[who].name}'s wound of {_described(old)}"
        return gm_card("wound", title, "", fields, APPLY, CANCEL, notes=notes)

    if await fight.choose(card, settings) == "apply":
        injury = int(settings["injury"]) if "injury" in settings else None
        await _revise(fight, who, _wound(fight, who, old.number), as_set(), str(settings["location"]), injury)


@command("Remove a wound", "remove wound [{number}] of|from {who}", menu="Combatant/Health", offered=_any_wound)
async def remove_wound(fight: Fight, who: Who, number: WoundNumber = 0) -> None:
    """Take back a wound, and keep the play since."""
    old = _wound(fight, who, number)
    await _revise(fight, who, old, None, old.location, 0)


@command("Move a wound", "move wound [{number}] of|from {who} to {victim}", menu="Combatant/Health", offered=_any_wound)
async def move_wound(fight: Fight, who: Who, victim: Who, number: WoundNumber = 0) -> None:
    """Give a wound to someone else, against their own armor."""
    if victim == who:
        raise BadInput(f"The wound is {fight[who].name}'s already: name someone else.")
    old = _wound(fight, who, number)
    blow = _blow(victim, old, record_of(fight[who], old.number))
    await _revise(fight, who, old, None, old.location, 0)
    await (suffer(fight, blow) if blow else injure(fight, victim, old.injury, old.source, old.location))


def _assess_afresh(fight: Fight, old: Wound, blow: Blow) -> Harm:
    """As if the victim did not yet have this wound."""
    trial = fight.scratch()
    _swap(trial, blow.victim, old, old.__replace__(injury=0))
    record = record_of(fight[blow.victim], old.number)
    give_back_dr(trial, blow.victim, record.wear)
    caused = record.crippled
    others = tuple(each for each in fight[blow.victim].status.crippled if each.location not in caused)
    trial.update_status(blow.victim, lambda status: status.__replace__(crippled=others))
    return assess(trial, blow)


def _swap(fight: Fight, who: Id, old: Wound, new: Wound) -> None:
    status = fight[who].status
    wounds = tuple(new if each == old else each for each in status.wounds if new.injury or each != old)
    injury = max(0, status.injury + new.injury - old.injury)
    fight.update_status(who, lambda status: status.__replace__(injury=injury, wounds=wounds))


async def _revise(fight: Fight, who: Id, old: Wound, blow: Blow | None, location: str, injury: int | None) -> None:
    before, record = fight[who], record_of(fight[who], old.number)
    new, harm = old.__replace__(location=location), None
    if blow:
        if blow.damage.kind == "fat":
            raise BadInput("Fatigue damage leaves no wound: remove this one, and then enter the fatigue.")
        blow = blow.__replace__(location=location or "torso")
        new, record = new.__replace__(kind=blow.damage.kind, basic=blow.basic), record.__replace__(damage=blow.damage)
    if blow and injury is None:
        harm = _assess_afresh(fight, old, blow)
        new = new.__replace__(injury=harm.injury, location=harm.location.name, major=harm.major)
        fight.log_gm(f"{explanation(blow, harm)}.", "B379")
    else:
        amount = old.injury if injury is None else injury
        harm = _harm_as_set(fight, who, amount, location)
        new = new.__replace__(injury=harm.injury, major=harm.major)
    if injury is None or not new.injury:
        give_back_dr(fight, who, record.wear)
        record = record.__replace__(wear=wear_away(fight, blow) if blow and injury is None else {})
    keep_record(fight, who, record)
    _swap(fight, who, old, new)
    _mend_shock(fight, who, record, _injury_for_shock(before, new) - _injury_for_shock(before, old))
    outcome = f"is now {_described(new)}" if new.injury else "is taken back"
    text = f"Correction: {before.name}'s wound of {_described(old)} {outcome}. HP {hp(before)} to {hp(fight[who])}."
    fight.log_gm(text, tone="warning", event=Wounded(who, old.number, new.injury, corrected=True))
    await _reconsider(fight, Injury(who, old, hp(before)), Injury(who, new, hp(before), blow, harm))


def _harm_as_set(fight: Fight, who: Id, injury: int, location: str) -> Harm:
    """Injury that the GM sets is taken as it is, but cripples as any other."""
    sheet, blow = fight[who].sheet, Blow(who, Damage(), injury, location)
    part = sheet.body.location(location)
    threshold = CRIPPLING_THRESHOLD(fight, blow, crippling_threshold(fight, blow, part))
    cripples = threshold is not None and injury > threshold
    return Harm(part, uncapped=injury, injury=injury, cripples=cripples, major=cripples or 2 * injury > max_hp(sheet))


def _injury_for_shock(fighter: Fighter, wound: Wound) -> int:
    return wound.injury * (2 if is_low_blow(fighter, wound) else 1)


def _mend_shock(fight: Fight, who: Id, record: Record, change: int) -> None:
    """Only a wound of this turn or the last still causes any."""
    turn, last = fight.turn(who), fight[who].status.last_turn
    if record.turn == turn.number and turn.hurt:
        fight.update_turn(who, lambda turn: turn.__replace__(hurt=max(0, turn.hurt + change)))
    elif record.turn == last.number and last.hurt:
        last = last.__replace__(hurt=max(0, last.hurt + change))
        shock = shock_from(fight, who, last)
        fight.update_status(who, lambda status: status.__replace__(last_turn=last, turn=turn.__replace__(shock=shock)))


async def _reconsider(fight: Fight, was: Injury, now: Injury) -> None:
    """Offer to undo what no longer follows, and then roll for what follows only now."""
    who = now.victim
    old_roll, new_roll = knockdown_penalty(fight, was), knockdown_penalty(fight, now) if now.wound.injury else None
    is_milder = new_roll is None or (old_roll is not None and new_roll > old_roll)
    was_slain = has(fight, who, *_FATAL)
    leftovers = list(_leftovers(fight, now, is_milder))
    for leftover in await _ask_to_undo(fight, who, leftovers) if leftovers else ():
        await _undo(fight, who, now.wound.number, leftover)
    if not fight[who].status.wounds:
        fight.end_effect(who, Bleeding)
    if now.wound.injury < was.wound.injury:
        await HEALED(fight, who)
    if not now.wound.injury:
        return
    before = fight[who]
    if hp(before) < now.hp_before:
        await face_death(fight, now)
    if not is_crippled(fight[who], now.wound.location) or (now.harm and now.harm.destroys):
        await cripple_by(fight, now)
    if (was_slain or new_roll != old_roll) and not is_stunned(fight, who) and not fight.is_on(NO_CHECKS.id):
        had_failed = any(name in (*STUNS, "unconscious") for name in record_of(before, now.wound.number).conditions)
        if had_failed == is_milder or old_roll is None or any(each.kind == "condition" for each in leftovers):
            await resist_knockdown(fight, now)
    record_aftermath(fight, before, now.wound.number)


def _leftovers(fight: Fight, now: Injury, is_milder: bool) -> Iterator[_Leftover]:
    who, fighter = now.victim, fight[now.victim]
    record, full, left = record_of(fighter, now.wound.number), max_hp(fighter.sheet), hp(fighter)
    names = [name for name in record.conditions if name not in _FATAL and is_milder]
    is_past_fewer = max(0, -left // full) < max(0, -now.hp_before // full)
    if is_past_fewer and left > -5 * full:
        names += _FATAL
    if now.hp_before <= 0 < left:
        names.append("unconscious")
    names = [name for name in dict.fromkeys(names) if has(fight, who, name)]
    is_sure = left > -full or now.hp_before <= -5 * full or not has(fight, who, *_FATAL)
    yield from (_Leftover("condition", name, f"No longer {name}", is_sure) for name in names)
    still = {each for each in record.crippled if now.harm and now.harm.cripples and each == now.wound.location}
    for crippling in fighter.status.crippled:
        is_less = crippling.destroyed and not (now.harm and now.harm.destroys)
        if crippling.location in record.crippled and (crippling.location not in still or is_less):
            state = "destroyed" if crippling.destroyed else "crippled"
            yield _Leftover("part", crippling.location, f"{crippling.location.capitalize()} not {state}")
    stays_down = has(fight, who, *(name for name in (*_FATAL, "unconscious") if name not in names))
    is_unchanged = not is_milder and not names and (record.conditions or still == set(record.crippled))
    if stays_down or still or is_unchanged:
        return
    if record.fell_from and fighter.status.posture in LYING:
        yield _Leftover("posture", "posture", f"Still {record.fell_from}", is_sure)
    for name in record.dropped:
        if (weapon := weapon_named(fighter, name)) and state_of(fighter, weapon).dropped:
            yield _Leftover("weapon", name, f"Still holds the {name}", is_sure)


async def _ask_to_undo(fight: Fight, who: Id, leftovers: list[_Leftover]) -> list[_Leftover]:
    settings: Settings = {}

    def card() -> Choice:
        fields = tuple(
            Field(each.name.lower(), each.label, settings.get(each.name.lower(), each.ticked)) for each in leftovers
        )
        options = Option("lift", "Undo those ticked"), Option("keep", "Leave as it is")
        return gm_card("correction", f"Undo what that wound did to {fight[who].name}?", "", fields, *options)

    is_agreed = await fight.choose(card, settings) == "lift"
    return [each for each in leftovers if is_agreed and settings.get(each.name.lower(), each.ticked)]


async def _undo(fight: Fight, who: Id, number: int, leftover: _Leftover) -> None:
    record, name = record_of(fight[who], number), leftover.name
    if leftover.kind == "condition":
        keep_record(
            fight, who, record.__replace__(conditions=tuple(each for each in record.conditions if each != name))
        )
        await lift(fight, who, name)
        if "idle" in fight.turn(who).marks and not why_not_act(fight, who):
            marks = tuple(mark for mark in fight.turn(who).marks if mark != "idle")
            fight.update_turn(who, lambda turn: turn.__replace__(maneuver="", marks=marks))
    elif leftover.kind == "part":
        restore_part(fight, who, name, "")
    elif leftover.kind == "posture" and (posture := record.fell_from):
        fight.update_status(who, lambda status: status.__replace__(posture=posture))
        fight.log_public(fight[who], f" is {posture} after all.")
    elif weapon := weapon_named(fight[who], name):
        hand, free = record.dropped[name], free_hands(fight, who)
        held = hand if hand in free or len(free) == 2 else ""
        change_weapon(fight, who, weapon, lambda state: state.__replace__(hand=held, dropped=False, lies=None))
        fight.log_public(fight[who], f" has the {name} after all.")


@ENTRY_OFFERS.hook()
def _offers(fight: Fight, entry: Entry) -> list[Offer]:
    if not isinstance(entry.event, Wounded) or entry.event.who not in fight.encounter.order:
        return []
    who, number = entry.event.who, entry.event.number
    if all(wound.number != number for wound in fight[who].status.wounds):
        return []
    return [
        Offer("Change this wound…", correct_wound(who, number), "Other damage, another location, or today's armor"),
        Offer("Remove this wound", remove_wound(who, number), "Mends HP, and keeps the play since"),
        Offer("Move this wound to…", move_wound.partly(who=who, number=number), "Against their own armor"),
    ]
