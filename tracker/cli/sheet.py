"""`combat-tracker sheet`: print the characters in a file."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tracker.cli.console import complain, show, show_json
from tracker.files.encounters import is_encounter, open_encounter
from tracker.files.importers.detect import import_file
from tracker.files.importers.writing import write_sheets
from tracker.gurps.sheet import scores
from tracker.gurps.sheet.character import Sheet
from tracker.gurps.sheet.weapons import Mode
from tracker.systems import system_for


class _Character(NamedTuple):
    system: str
    name: str
    sheet: Any
    warnings: list[str]
    weapon_names: dict[str, str]


def run(arguments: Namespace) -> int:
    characters = _characters(arguments.file)
    if not characters:
        complain(f"{arguments.file} holds no characters.")
    if arguments.json:
        show_json([_summary(character) for character in characters])
    else:
        show(line for character in characters for line in _lines(character))
    return 0


def _characters(source: str) -> list[_Character]:
    if is_encounter(source):
        encounter = open_encounter(source).controller.encounter
        return [_Character(encounter.system, each.name, each.sheet, [], {}) for each in encounter.listed()]
    imported = import_file(Path(source))
    for remark in imported.report:
        complain(f"{source}: {remark}")
    return [
        _Character(each.system, each.name, each.sheet, list(each.warnings), each.weapon_names)
        for each in imported.characters
    ]


def _lines(character: _Character) -> Iterator[str]:
    yield write_sheets(character.system, [(character.name, character.sheet)]).rstrip()
    yield from (f"Warning: {warning}" for warning in character.warnings)
    yield ""


def _summary(character: _Character) -> dict[str, Any]:
    if isinstance(character.sheet, Sheet):
        figures = _gurps_figures(character.sheet, character.weapon_names)
    else:
        figures = {
            "summary": system_for(character.system).blurb(character.sheet),
            "sheet": msgspec.to_builtins(character.sheet),
        }
    return {"name": character.name, "system": character.system, **figures, "warnings": character.warnings}


def _gurps_figures(sheet: Sheet, weapon_names: dict[str, str]) -> dict[str, Any]:
    return {
        **{name.lower(): scores.attribute(sheet, name) for name in scores.ATTRIBUTES},
        "hp_max": scores.max_hp(sheet) if sheet.hp is None else sheet.hp,
        "fp_max": scores.max_fp(sheet),
        "basic_speed": scores.basic_speed(sheet),
        "basic_move": scores.basic_move(sheet),
        "sm": sheet.sm,
        "weapons": [
            {
                "name": weapon_names.get(weapon.name, weapon.name),
                "called": weapon.name,
                "usage": mode.usage,
                "level": _level(sheet, mode),
                "damage": str(scores.mode_damage(sheet, mode)),
                "follow_ups": [str(damage) for damage in mode.follow_ups],
                "linked": [str(damage) for damage in mode.linked],
            }
            for weapon in sheet.weapons
            for mode in weapon.modes
        ],
        "skills": [{"name": skill.name, "level": skill.level} for skill in sheet.skills],
        "traits": [{"name": trait.name, "level": trait.level} for trait in sheet.traits],
    }


def _level(sheet: Sheet, mode: Mode) -> int | None:
    """As printed. An aura or a follow-up has none."""
    if mode.level is None and not mode.skill:
        return None
    return scores.mode_level(sheet, mode) - scores.handicap(sheet, mode)
