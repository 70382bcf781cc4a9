"""Adding fighters, and changing their sheets."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any, Literal

from tracker.engine.commands import command
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.names import folded
from tracker.engine.parameters import Count, Many, Verbatim, Who
from tracker.engine.roster import names_of, take_rank
from tracker.engine.sheets import add_command
from tracker.gurps.core.fight import SHEET_REPLACED, Fight
from tracker.gurps.model.own_rules import rules_on, with_rules
from tracker.gurps.model.sheet.character import Sheet, Skill, Trait
from tracker.gurps.model.sheet.scores import ATTRIBUTES, all_weapons, attribute, max_fp, max_hp, mode_damage, mode_level
from tracker.gurps.model.sheet.weapons import Mode, Ranged, Weapon
from tracker.gurps.model.status import full_fp
from tracker.gurps.statblock.writing import write_armor, write_statblock, write_trait

Part = Literal["skills", "traits", "spells", "weapons", "armor", "gear"]
"""The lists on a sheet."""

_HEADINGS = {"skills": "Skills: ", "traits": "Traits: ", "spells": "Spells: ", "gear": "Equipment: "}


def _read(text: str, base: Sheet) -> Sheet:
    """A typed line must be understood whole: there is no preview to mark what was not."""
    from tracker.gurps.statblock.reading import read_statblock

    reading = read_statblock(f"Someone: {text}", base)
    if puzzles := [warning for warning in reading.warnings if warning not in reading.assumptions]:
        raise BadInput(" ".join(puzzles))
    return reading.sheet


def _with_part(sheet: Sheet, part: Part, entries: tuple[Any, ...]) -> Sheet:
    changes: dict[str, Any] = {part: entries}
    return sheet.__replace__(**changes)


def entry_text(sheet: Sheet, part: Part, number: int) -> str:
    """One entry of a list, counted from 1, as a stat block has it."""
    entry = getattr(sheet, part)[number - 1]
    if part in ("armor", "traits"):
        return write_armor(entry) if part == "armor" else write_trait(entry)
    if part == "weapons" and any(not str(mode.damage) for mode in entry.modes):
        # With neither a level nor damage, a line would not be read as a weapon.
        entry = entry.__replace__(modes=tuple(mode.__replace__(level=mode_level(sheet, mode)) for mode in entry.modes))
    rest = sheet.__replace__(weapons=(), armor=(), gear=(), spells=(), notes="") if part == "weapons" else Sheet()
    lines = write_statblock("Someone", _with_part(rest, part, (entry,))).splitlines()[1:]
    name = " ".join(entry.name.replace('"', "'").split())
    starts = (f"{name}:", f"{name} (", f'"{name}"') if part == "weapons" else _HEADINGS[part]
    return "\n".join(
        line.removeprefix(_HEADINGS.get(part, "")).rstrip(".") for line in lines if line.startswith(starts)
    )


def _at_strength(mode: Mode, was: int, now: int) -> Ranged | None:
    """The range of what is thrown, or shot by muscle, is a multiple of ST (B275)."""
    ranged = mode.ranged
    if not ranged or not was or not now or was == now or not (mode.damage.strength or ranged.propulsion == "thrown"):
        return ranged
    half, most = (round(each * now / was, 2) for each in (ranged.half_damage, ranged.maximum))
    return ranged.__replace__(half_damage=half, maximum=most) if ranged.propulsion in ("thrown", "muscle") else ranged


def followed(old: Sheet, new: Sheet) -> Sheet:
    """Carry an edit through to the printed figures that rest on it: skills, weapon levels, damage and range from ST."""

    def skill(each: Skill) -> Skill:
        if each.basis not in ATTRIBUTES or all(each is not other for other in old.skills):
            return each
        return each.__replace__(level=each.level + attribute(new, each.basis) - attribute(old, each.basis))

    def mode(each: Mode) -> Mode:
        before, after = old.skill(each.skill), new.skill(each.skill)
        change = after.level - before.level if before and after else new.dx - old.dx if each.skill == "DX" else 0
        damage = each.damage if each.damage.relative else mode_damage(old, each, new.st - old.st)
        level = None if each.level is None else each.level + change
        return each.__replace__(level=level, damage=damage, ranged=_at_strength(each, old.st, new.st))

    def weapon(each: Weapon) -> Weapon:
        is_untouched = any(each.modes is other.modes for other in old.weapons)
        return each.__replace__(modes=tuple(map(mode, each.modes))) if is_untouched else each

    def technique(each: Skill) -> Skill:
        before, after = old.skill(each.defaults_to), new.skill(each.defaults_to)
        is_untouched = not each.basis and any(each is other for other in old.skills)
        return (
            each.__replace__(level=each.level + after.level - before.level)
            if before and after and is_untouched
            else each
        )

    new = new.__replace__(skills=tuple(map(skill, new.skills)))
    new = new.__replace__(skills=tuple(map(technique, new.skills)))
    return new.__replace__(weapons=tuple(map(weapon, new.weapons)))


def _as_retyped(old: Sheet, new: Sheet) -> Sheet:
    """No text spells the GM's own rule for an entry, so one that is retyped gets it back."""
    return with_rules(followed(old, new), rules_on(old))


add = add_command(lambda fight, stats: _read(stats, Sheet()) if stats else Sheet(), "ST 12; Speed 6; DR 2")


def checked(sheet: Sheet) -> Sheet:
    if not sheet.body.locations:
        raise BadInput("The sheet has a body with no locations.")
    return sheet


@command("Type a change to a sheet", "edit {who}: {stats}")
async def edit(fight: Fight, who: Many, stats: Verbatim) -> None:
    """Change what a line such as "DX 12; DR 4" names, and keep the rest."""
    for each in who:
        await replace_sheet.run(fight, each, _as_retyped(fight[each].sheet, _read(stats, fight[each].sheet)))
    fight.log_edit(f"Edited {names_of(fight, who)}: {stats}")


@command("Rewrite an entry", "rewrite {part} entry {number} of {who} [: {text}]")
async def rewrite_entry(fight: Fight, part: Part, number: Count, who: Who, text: Verbatim = "") -> None:
    """Replace one skill, trait, spell, weapon, armor layer or piece of gear. No text removes it; entry 0 adds one."""
    sheet = fight[who].sheet
    entries: tuple[Any, ...] = getattr(sheet, part)
    if number > len(entries):
        raise BadInput(f"{fight[who].name}'s {part} have no entry {number}.")
    before, after = (entries[: number - 1], entries[number:]) if number else (entries, ())
    written = _entries(sheet, part, text) if text.strip() else ()
    if number and part == "weapons":
        with suppress(BadInput):
            untouched = _entries(sheet, part, entry_text(sheet, part, number))
            written = _retyped((entries[number - 1],), untouched, written)
    taken = {folded(each.name) for each in (*before, *after)} if part in ("skills", "spells", "weapons") else set()
    if twin := next((each for each in written if folded(each.name) in taken), None):
        raise BadInput(f"{fight[who].name} already has “{twin.name}”: edit that entry instead.")
    if part == "weapons":
        written = _carry_weapon_state(fight, who, entries[number - 1] if number else None, written)
    changed = _with_part(sheet, part, (*before, *written, *after))
    if part == "traits":
        changed = with_what_traits_give(changed, entries[number - 1 : number], written)
    await replace_sheet.run(fight, who, _as_retyped(sheet, changed))
    if written:
        fight.log_edit(f"Edited {fight[who].name}: {' '.join(text.split())}")
    elif number:
        fight.log_edit(f"Edited {fight[who].name}: removed {entries[number - 1].name or 'a layer of DR'}.")


def _retyped(old: Any, untouched: Any, typed: Any) -> Any:
    """`old` with only what was changed in its text. `untouched` is how that text reads, which may be less exact."""
    if typed == untouched:
        return old
    if isinstance(old, Weapon | Mode):
        parts = {key: [getattr(each, key) for each in (old, untouched, typed)] for key in old.__struct_fields__}
        return type(old)(**{key: _retyped(*values) for key, values in parts.items()})
    if all(isinstance(each, tuple) for each in (old, untouched, typed)) and len(old) == len(untouched) == len(typed):
        return tuple(map(_retyped, old, untouched, typed))
    return typed


def _entries(sheet: Sheet, part: Part, text: str) -> tuple[Any, ...]:
    heading = "DR " if part == "armor" and text.strip()[0].isdigit() else _HEADINGS.get(part, "")
    base = _with_part(sheet, part, ())
    text = text if part == "weapons" else text.strip().replace("\n", "; ")
    read = _read(heading + text, base)
    entries: tuple[Any, ...] = getattr(read, part)
    rest = _with_part(read, part, ())
    if not entries or (rest.__replace__(pools=base.pools, armor=base.armor) if part == "traits" else rest) != base:
        raise BadInput(f"“{text[:60]}” is not an entry for the {part} alone.")
    return entries


def with_what_traits_give(sheet: Sheet, old: tuple[Trait, ...], new: tuple[Trait, ...]) -> Sheet:
    """Damage Resistance is also a layer of armor, an Energy Reserve a pool, and an Innate Attack an attack."""
    from tracker.gurps.rules.campaign.trait_levels import with_attacks_at_their_levels
    from tracker.gurps.statblock.reading import read_statblock

    was, now = Sheet(traits=old), Sheet(traits=new)
    before, after, armor = was.features.level("natural armor"), now.features.level("natural armor"), sheet.armor
    if layer := next((each for each in armor if before and each.natural and each.dr == before), None):
        armor = tuple(
            each.__replace__(dr=after) if each is layer else each for each in armor if after or each is not layer
        )
    elif after and not before:
        armor += read_statblock(
            f"Someone: Traits: {'; '.join(map(write_trait, new))}", Sheet(body=sheet.body)
        ).sheet.armor
    pools = {name: size for name, size in sheet.pools.items() if not was.listed_level(name)}
    pools |= {source.row.name: source.level for _, source in now.features.each("energy reserve")}
    return with_attacks_at_their_levels(sheet, old, new).__replace__(armor=armor, pools=pools)


def _carry_weapon_state(fight: Fight, who: Id, old: Weapon | None, written: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """A rewritten weapon stays loaded and in hand, even under a new name. An added one takes no busy hand."""
    fighter = fight[who]
    states = {state.name: state for state in fighter.status.arms}
    if old and written and (state := states.pop(old.name, None)):
        hand = state.hand if written[0].held == old.held else written[0].held
        states[written[0].name] = state.__replace__(name=written[0].name, hand=hand)
        fight.update_status(who, lambda status: status.__replace__(arms=tuple(states.values())))
    others = [each for each in fighter.sheet.weapons if each is not old]
    busy = {states[each.name].hand if each.name in states else each.held for each in others} - {""}
    return tuple(_in_a_free_hand(each, busy) for each in written)


def _in_a_free_hand(weapon: Weapon, busy: Collection[str]) -> Weapon:
    is_taken = busy and (weapon.held in busy or "both" in (weapon.held, *busy))
    return weapon.__replace__(held="") if is_taken else weapon


@command("Replace a sheet", "sheet of {who}: {sheet}")
async def replace_sheet(fight: Fight, who: Who, sheet: Sheet) -> None:
    """Swap in a whole sheet and keep the status. Once the fight is on, the turn order stays as it is (B363)."""
    kept = {weapon.name for weapon in all_weapons(checked(sheet))}
    gone = {weapon.name for weapon in fight[who].sheet.weapons} - kept
    arms = tuple(state for state in fight[who].status.arms if state.name not in gone)
    fight.update(who, lambda fighter: fighter.__replace__(sheet=sheet, status=fighter.status.__replace__(arms=arms)))
    await SHEET_REPLACED(fight, who)
    if fight.encounter.round == 0:
        take_rank(fight, who)


async def revise(fight: Fight, who: Id, sheet: Sheet) -> None:
    """From the editor: a renamed weapon stays loaded and in hand, and an added one takes no busy hand."""
    old, fighter = fight[who].sheet.weapons, fight[who]
    known, kept = {each.name: each for each in old}, {each.name for each in sheet.weapons}
    if len(old) == len(sheet.weapons):
        known |= {now.name: was for was, now in zip(old, sheet.weapons, strict=True) if was.name not in kept}
    states = {state.name: state for state in fighter.status.arms}
    for weapon in sheet.weapons:
        if (was := known.get(weapon.name)) and (state := states.pop(was.name, None)):
            hand = state.hand if weapon.held == was.held else weapon.held
            states[weapon.name] = state.__replace__(name=weapon.name, hand=hand)
    fight.update_status(who, lambda status: status.__replace__(arms=tuple(states.values())))
    busy = {
        states[each.name].hand if each.name in states else each.held for each in sheet.weapons if each.name in known
    }
    weapons = tuple(each if each.name in known else _in_a_free_hand(each, busy - {""}) for each in sheet.weapons)
    await replace_sheet.run(fight, who, sheet.__replace__(weapons=weapons))


@command("Outfit", "outfit {who} with {what} sheet {sheet}")
async def outfit(fight: Fight, who: Who, what: str, sheet: Sheet) -> None:
    """Take a sheet to which gear or a body plan from the library has been added."""
    known = {weapon.name for weapon in fight[who].sheet.weapons}
    added = _carry_weapon_state(fight, who, None, tuple(each for each in sheet.weapons if each.name not in known))
    weapons = (*(each for each in sheet.weapons if each.name in known), *added)
    await replace_sheet.run(fight, who, sheet.__replace__(weapons=weapons))
    fight.log_edit(f"Edited {fight[who].name}: added {what}.")


@command("Set HP or FP", "set {pool} of {who} to {value} [out of {maximum}]")
async def set_points(fight: Fight, pool: Literal["hp", "fp"], who: Who, value: int, maximum: int | None = None) -> None:
    """Correct the figure, with none of the checks that injury or fatigue would bring."""
    sheet, least = fight[who].sheet, 1 if pool == "hp" else 0
    usual = max_hp(sheet) if pool == "hp" else full_fp(fight[who])
    most = usual if maximum is None else maximum
    if most < least or value > most:
        raise BadInput(f"{pool.upper()} cannot be {value} of {most}: the maximum is at least {max(least, value)}.")
    if most != usual:
        own_fp = most and most + max_fp(sheet) - usual
        await replace_sheet.run(
            fight, who, sheet.__replace__(hp=most) if pool == "hp" else sheet.__replace__(fp=own_fp)
        )
    lost = most - value
    fight.update_status(
        who, lambda now: now.__replace__(injury=lost) if pool == "hp" else now.__replace__(fatigue=lost)
    )
    fight.log_edit(f"Edited {fight[who].name}: {pool.upper()} {value} of {most}.")


@command("Notes on the sheet", "sheet notes of {who} [: {text}]")
async def write_sheet_notes(fight: Fight, who: Who, text: Verbatim = "") -> None:
    """Replace the notes that belong to the character, and go with them into the library."""
    fight.update(who, lambda fighter: fighter.__replace__(sheet=fighter.sheet.__replace__(notes=text)))


RULES = (add,)
