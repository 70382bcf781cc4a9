"""A GURPS character as `sheet --json` prints them."""

from typing import Any

from tracker.engine.roster import FOES, PLAYERS_SIDE
from tracker.files.importers.imported import Character
from tracker.gurps.model.abilities.ability import Ability
from tracker.gurps.model.abilities.listing import abilities_of
from tracker.gurps.model.sheet import scores
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.weapons import Mode


def figures(character: Character) -> dict[str, Any]:
    """Where the file names no side, it is the one that they would join in a new fight."""
    sheet: Sheet = character.sheet
    hp_max = scores.max_hp(sheet) if sheet.hp is None else sheet.hp
    return {
        "role": "pc" if character.player else "npc",
        "side": character.side or (PLAYERS_SIDE if character.player else FOES),
        "count": character.count,
        **{name.lower(): scores.attribute(sheet, name) for name in scores.ATTRIBUTES},
        "hp": hp_max - max(0, character.hp_lost),
        "hp_max": hp_max,
        "fp_max": scores.max_fp(sheet),
        "basic_speed": scores.basic_speed(sheet),
        "basic_move": scores.basic_move(sheet),
        "air_move": sheet.air_move,
        "sm": sheet.sm,
        "weapons": [
            {
                "name": character.weapon_names.get(weapon.name, weapon.name),
                "called": weapon.name,
                "usage": mode.usage,
                "level": _level(sheet, mode),
                "damage": str(scores.mode_damage(sheet, mode).as_printed),
                "acc": mode.ranged.accuracy if mode.ranged else 0,
                "range": _range(mode),
                "reach": [] if mode.ranged else list(mode.reach),
                "follow_ups": [str(damage.as_printed) for damage in mode.follow_ups],
                "linked": [str(damage.as_printed) for damage in mode.linked],
            }
            for weapon in sheet.weapons
            for mode in weapon.modes
        ],
        "skills": [{"name": skill.name, "level": skill.level} for skill in sheet.skills],
        "traits": [{"name": trait.name, "level": trait.level} for trait in sheet.traits],
        "abilities": [_as_in_the_file(each, character)._asdict() for each in abilities_of(sheet)],
    }


def _as_in_the_file(ability: Ability, character: Character) -> Ability:
    names = character.weapon_names if ability.kind == "attack" else {}
    return ability._replace(name=names.get(ability.name, ability.name))


def _range(mode: Mode) -> list[float] | None:
    """1/2D and Max in yards, with 0 for one that the weapon lacks."""
    if mode.ranged is None or not (mode.ranged.half_damage or mode.ranged.maximum):
        return None
    return [int(yards) if yards == int(yards) else yards for yards in (mode.ranged.half_damage, mode.ranged.maximum)]


def _level(sheet: Sheet, mode: Mode) -> int | None:
    """As printed. An aura or a follow-up has none."""
    if mode.level is None and not mode.skill:
        return None
    return scores.mode_level(sheet, mode) - scores.handicap(sheet, mode)
