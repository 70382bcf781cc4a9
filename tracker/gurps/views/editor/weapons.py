"""Weapons and natural attacks, with their modes, follow-ups and ammunition."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from tracker.engine.dice import Dice
from tracker.engine.editing.cells import Cell, Pick, Request, Result, Reveal, Row, Section, choice, library_link, menu
from tracker.engine.editing.fields import (
    INDENT,
    Extras,
    adding_link,
    field,
    fields,
    folded_row,
    folder,
    is_open,
    name_cell,
    new_row,
    opened,
    remover,
    unique_name,
)
from tracker.engine.editing.places import Place
from tracker.engine.names import next_numbered
from tracker.engine.sheet_lines import joined
from tracker.gurps.core.arms import state_of
from tracker.gurps.model.own_rules import OwnRider
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.damage import Damage, parse_damage
from tracker.gurps.model.sheet.scores import mode_damage, mode_level
from tracker.gurps.model.sheet.weapons import CLOSE, Ammunition, Mode, Ranged, Weapon
from tracker.gurps.model.status import Fighter
from tracker.gurps.rules.campaign.loadout import SPOTS, Spot, set_loadout, spot_of, with_weapon_at
from tracker.gurps.statblock import guesses
from tracker.gurps.statblock.notation import read_range
from tracker.gurps.statblock.writing import write_reach
from tracker.gurps.views.editor.damage import damage_cells, damage_extras, infliction_rows
from tracker.gurps.views.editor.names import skill_lists
from tracker.gurps.views.editor.ranges import melee_cells, ranged_cells, speed_pick, speed_rows

_LIMBS = {"hand": "a hand or claw", "foot": "a foot", "mouth": "the mouth", "body": "the body"}
_MELEE_ONLY = ("parry", "block", "unbalanced", "fencing", "unwieldy")
_WAYS = {"melee": "Broadsword or Bite", "ranged": "Pistol or Fire breath", "attack": "Bite, Claws or Fire breath"}
_SHOT = re.compile(r"\b(?:breath|spit|spray|gaze|ray|beam|bolt|blast|web|shriek|howl)e?s?\b", re.I)
_FURTHER = {"follow_ups": "Follow-up", "linked": "Linked"}


def new_mode(sheet: Sheet, weapon: Weapon, is_ranged: bool) -> Mode:
    """A plain start, by what the weapon's name suggests."""
    name, limb, kind = weapon.name, weapon.limb, guesses.guess_kind(weapon.name)
    mode = Mode(damage=Damage(Dice(1), kind), ranged=Ranged() if is_ranged else None)
    mode = mode.__replace__(skill=guesses.guess_skill(name, limb, mode, sheet))
    if is_ranged:
        reach = read_range(guesses.guess_range(name, mode.skill, limb, mode.damage) or "10/100", sheet.st)
        mode = mode.__replace__(
            ranged=Ranged(guesses.guess_propulsion(name, mode.skill, limb, mode), **reach), parry=None
        )
    elif weapon.db:
        mode = mode.__replace__(parry=None, block=0)
    elif limb:
        mode = mode.__replace__(reach=(CLOSE,), parry=0 if limb == "hand" else None)
    if strength := guesses.guess_strength(name, limb, mode, [kind]):
        mode = mode.__replace__(damage=Damage(Dice(0), kind, strength, relative=True))
    is_fencing, both = mode.skill in guesses.FENCING_SKILLS, mode.skill in guesses.TWO_HANDED_SKILLS
    return mode.__replace__(usage=guesses.guess_usage(limb, mode), fencing=is_fencing, two_handed=both)


def _add(weapons: Place, way: str, text: str) -> Result:
    """An attack that is not said to be melee or ranged goes by its name."""
    name = unique_name(text, weapons.value)
    weapon = Weapon(name, limb=guesses.guess_limb(name), db=guesses.guess_db(name), tags=guesses.guess_tags(name))
    is_shot = _SHOT.search(name) or guesses.guess_range(name, "", weapon.limb, Damage(kind=""))
    is_ranged = way == "ranged" or (way == "attack" and bool(is_shot))
    weapon = weapon.__replace__(modes=(new_mode(weapons.root, weapon, is_ranged),))
    return opened(weapons, weapons.put(guesses.with_loadout((*weapons.value, weapon), [name])))


def _carried(fighter: Fighter, entry: Place) -> Cell:
    weapon: Weapon = entry.value
    now = None if weapon.limb else spot_of(weapon, state_of(fighter, weapon).hand)

    def carry(spot: Spot) -> Result:
        if weapon.limb:
            return with_weapon_at(entry.changed(limb=""), weapon.name, spot)
        return set_loadout(fighter.id, weapon.name, spot)

    picks = [Pick(spot.capitalize(), partial(carry, spot), spot == now) for spot in SPOTS]
    picks += [
        Pick(f"Natural, with {part}", partial(entry.changed, limb=limb, held="", stowed=False), limb == weapon.limb)
        for limb, part in _LIMBS.items()
    ]
    cell = choice(entry.key_of("held"), "Carried", picks, 102)
    return cell.__replace__(text="Natural") if weapon.limb else cell


def _with_skill(weapon: Weapon, at: Place, skill: str) -> Result:
    """What a weapon is shot by, and whether it fences, goes with its skill."""
    mode = at.value.__replace__(skill=skill, level=None, fencing=skill in guesses.FENCING_SKILLS)
    if mode.ranged and skill in skill_lists()["weapons"]:
        propulsion = guesses.guess_propulsion(weapon.name, skill, weapon.limb, mode)
        mode = mode.__replace__(ranged=mode.ranged.__replace__(propulsion=propulsion), fencing=False)
    return at.put(at.value if skill == at.value.skill else mode)


def _skill_cells(weapon: Weapon, at: Place) -> list[Cell]:
    sheet, mode = at.root, at.value

    def picks() -> list[Pick]:
        own = dict.fromkeys((*(each.name for each in sheet.skills), "DX"))
        groups = dict.fromkeys(skill_lists()["weapons"], "Not on the sheet") | dict.fromkeys(own, "")
        return [
            Pick(name, partial(_with_skill, weapon, at, name), name == mode.skill, groups[name])
            for name in {**own, **groups}
        ]

    is_known = mode.level is not None or mode.skill.upper() in ("", "DX") or sheet.skill(mode.skill)
    tip = "" if is_known else "The sheet lacks this skill, so it is used at DX−5. Add the skill, or type a level."
    tone: Any = "plain" if is_known else "warning"
    skill = Cell(at.key_of("skill"), "choice", "Skill", mode.skill or "DX", tip=tip, width=128, tone=tone, picks=picks)
    return [skill, field(at, "level", hint=str(mode_level(sheet, mode.__replace__(level=None))))]


def _with_rider(at: Place, target: Place, rider: OwnRider) -> Result:
    def over(old: Any, new: Any) -> Any:
        usual = type(new)()
        return replace(old, **{key: value for key, value in asdict(new).items() if value != getattr(usual, key)})

    damage = target.value
    resist = damage.resist if rider.resist is None else rider.resist
    sheet = target.changed(riders=over(damage.riders, rider.riders), resist=resist)
    return at._replace(root=sheet).at("use").put(over(at.value.use, rider.use))


def _rider_picks(at: Place, target: Place) -> Iterator[Pick]:
    """For one damage of a mode: its own, or a follow-up."""
    for each in at.form.names("rider").names:
        yield Pick(each.name, partial(_with_rider, at, target, each.content), group="My own riders")
    yield Pick("Make one…", lambda: Request("own rule", "rider", ""), group="My own riders")


def _further_picks(at: Place) -> Iterator[Pick]:
    for part, label in _FURTHER.items():
        listed = at.at(part)
        added = [
            listed.added(Damage(Dice(1), "tox" if part == "follow_ups" else "burn")),
            Reveal(listed.key_of(f"{len(listed.value)}.dice")),
        ]
        yield Pick(f"{label} damage", partial(list, added))
    yield from _rider_picks(at, at.at("damage"))


def _turning(weapon: Weapon, at: Place) -> Pick:
    """From melee to ranged, or back. What it does to its victim stays."""
    mode: Mode = at.value

    def turn() -> Result:
        kept = {
            key: getattr(mode, key) for key in ("damage", "follow_ups", "linked", "use", "level", "minimum_st", "notes")
        }
        new = replace(new_mode(at.root, weapon, not mode.ranged), **kept)
        return at.put(new if len(weapon.modes) == 1 else new.__replace__(usage=mode.usage))

    return Pick("Make it a melee attack" if mode.ranged else "Make it a ranged attack", turn)


def _mode_rows(weapon: Place, at: Place, extras: Extras) -> Iterator[Row]:
    """Its figures. What else it may have is left in `extras`."""
    mode, owner = at.value, weapon.key
    figures = ranged_cells(at.at("ranged")) if mode.ranged else melee_cells(at)
    yield Row([*damage_cells(at.at("damage")), *figures], owner, indent=INDENT)
    extras.picks += _further_picks(at)
    extras.of(at.at("use"), "Recharge, costs and limits")
    if mode.ranged:
        extras.of(at.at("ranged"), "Handling", but=() if at.at("ranged").is_shown("propulsion") else ("propulsion",))
        extras.picks.append(Pick("Shot by", partial(Reveal, at.key_of("ranged.propulsion")), group="Handling"))
    damage_extras(at.at("damage"), extras).of(at, "Handling", but=("usage", *(_MELEE_ONLY if mode.ranged else ())))
    extras.picks += [speed_pick(at.at("use")), _turning(weapon.value, at)]
    yield from speed_rows(at.at("use"), owner)
    yield from infliction_rows(at.at("damage").at("riders"), owner)
    for part, label in _FURTHER.items():
        for further in at.at(part).entries():
            cells, own = damage_cells(further, label), damage_extras(further, Extras())
            own.picks += _rider_picks(at, further)
            cells += [*own.cells, *own.menu(further.key, "+ Resistance, cycles…"), remover(further, label.lower())]
            yield Row(cells, owner, indent=INDENT)
            yield from infliction_rows(further.at("riders"), owner)


def _ammunition_rows(weapon: Place) -> Iterator[Row]:
    listed = weapon.at("ammunition")
    for entry in listed.entries():

        def retype(text: str, entry: Place = entry) -> Result:
            return entry.changed(damage=parse_damage(text) if text else None)

        tip = "Such as 2d(2) pi-"
        damage = Cell(
            entry.key_of("damage"), "text", "Damage", str(entry.value.damage or ""), "as usual", tip, 110, typed=retype
        )
        cells = [name_cell(listed, entry), field(entry, "count"), damage, remover(entry, entry.value.name)]
        yield Row(cells, weapon.key, labelled=not entry.path[-1], indent=INDENT)


def _additions(entry: Place) -> tuple[Cell, Pick]:
    """The menu that adds a mode, and the pick that adds ammunition."""
    modes, shots = entry.at("modes"), entry.at("ammunition")

    def add_mode(is_ranged: bool) -> Result:
        alike = [each for each in modes.value if bool(each.ranged) == is_ranged]
        mode = alike[-1] if alike else new_mode(entry.root, entry.value, is_ranged)
        if mode.usage in (taken := [each.usage for each in modes.value]):
            mode = mode.__replace__(usage=next_numbered("mode", ["mode 1", *taken]))
        return [modes.added(mode), Reveal(modes.key_of(f"{len(modes.value)}.usage"))]

    def add_shots() -> Result:
        name = next_numbered("Shots", ["Shots 1", *(each.name for each in shots.value)]) if shots.value else "Shots"
        return [shots.added(Ammunition(name)), Reveal(shots.key_of(f"{len(shots.value)}.name"))]

    ways = [Pick("Melee", partial(add_mode, False)), Pick("Ranged or thrown", partial(add_mode, True))]
    return menu(entry.key_of("add mode"), "+ Another mode", lambda: ways), Pick(
        "Ammunition", add_shots, group="The weapon"
    )


def _weapon_rows(fighter: Fighter, weapons: Place, entry: Place) -> Iterator[Row]:
    weapon, modes = entry.value, entry.at("modes").entries()
    first = [folder(entry, weapon.name, True), name_cell(weapons, entry, grows=True, width=110)]
    first += [*(_skill_cells(weapon, modes[0]) if modes else ()), _carried(fighter, entry)]
    first += [*(fields(modes[0], "minimum_st") if modes else ()), field(entry, "weight"), remover(entry, weapon.name)]
    yield Row(first, entry.key, ruled=bool(entry.path[-1]))
    another, ammunition = _additions(entry)
    for at in modes:
        extras = Extras()
        if len(modes) > 1:
            own = [*_skill_cells(weapon, at), field(at, "minimum_st")] if at.path[-1] else []
            yield Row([field(at, "usage"), *own, remover(at, "this mode")], entry.key, indent=INDENT)
        yield from _mode_rows(entry, at, extras)
        if is_last := at.path[-1] == len(modes) - 1:
            yield from _ammunition_rows(entry)
            extras.of(entry, "The weapon").picks.extend([ammunition] * any(each.ranged for each in weapon.modes))
        yield from extras.rows(entry.key, "+ Follow-up, area, recharge…", before=[another] * is_last, key=at.key)
    if not modes:
        yield from Extras().of(entry).rows(entry.key, before=[another])


def _folded(fighter: Fighter, entry: Place) -> Row:
    sheet, weapon = entry.root, entry.value
    first = next(iter(weapon.modes), None)
    reach = first and (
        f"Acc {first.ranged.accuracy}" if first.ranged else first.reach and f"reach {write_reach(first)}"
    )
    damages = ", ".join(dict.fromkeys(str(mode_damage(sheet, each)) for each in weapon.modes))
    spot = "" if weapon.limb else spot_of(weapon, state_of(fighter, weapon).hand)
    title = f"{weapon.name}-{mode_level(sheet, first)}" if first else weapon.name
    return folded_row(entry, title, joined(damages, weapon.db and f"DB {weapon.db}", reach, spot))


def weapons_section(fighter: Fighter, weapons: Place) -> Section:
    rows: list[Row] = []
    for entry in weapons.entries():
        rows += (
            _weapon_rows(fighter, weapons, entry) if is_open(entry, not entry.path[-1]) else [_folded(fighter, entry)]
        )
    for way, hint in _WAYS.items():
        rows += new_row(weapons, partial(_add, weapons, way), f"Such as {hint}", "weapon", 240, way, INDENT)
    ways = [adding_link(weapons, "+ Melee", "melee"), adding_link(weapons, "+ Ranged", "ranged")]
    return Section(weapons.key, "Weapons and attacks", rows, [library_link(weapons.key, "weapon"), *ways])
