"""Grapples, slams and the like are attacks with weapons that no sheet lists. This makes them from moves.toml."""

from functools import cache
from typing import Literal

from msgspec import Struct

from tracker.engine.encounter import Id
from tracker.engine.hooks import Phase
from tracker.engine.memo import per_object
from tracker.gurps.core.arms import in_hand
from tracker.gurps.core.attack.plan import WEAPONS
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.catalogue import table
from tracker.gurps.model.sheet.character import Sheet, Skill
from tracker.gurps.model.sheet.damage import Damage, parse_damage
from tracker.gurps.model.sheet.scores import mode_level
from tracker.gurps.model.sheet.weapons import CLOSE, Mode, Weapon
from tracker.gurps.model.status import WeaponState
from tracker.gurps.model.techniques import techniques_of

Need = Literal["arms", "coils", "a leg", "two legs", "a beast's legs", "someone smaller", "its technique"]
GRAPPLING_SKILLS = ("Judo", "Sumo Wrestling", "Wrestling")


def best_of(sheet: Sheet, *skills: str) -> tuple[str, int]:
    """The best of these skills and DX, with its level."""
    skill = sheet.best_skill(*skills) if sheet.skills else None
    return (skill.name, skill.level) if skill and skill.level >= sheet.dx else ("DX", sheet.dx)


class SpecialMove(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    limb: Literal["hand", "foot", "mouth", "body"]
    needs: tuple[Need, ...] = ()
    skills: dict[str, int] = {}
    """Each with its modifier. The best is used, and the first of equals."""
    held: str = ""
    """It takes this gear in hand, and its skill."""
    technique: str = ""
    """A sheet that has improved it gives its own level."""
    modifier: int = 0
    damage: str = ""
    effect: str = ""
    """Words that stand where the damage would."""
    tags: tuple[str, ...] = ()
    reach: tuple[int, ...] = (CLOSE,)


@cache
def _rows() -> list[SpecialMove]:
    return table("moves", dict[str, list[SpecialMove]])["move"]


def _as_weapon(sheet: Sheet, move: SpecialMove, held: dict[str, int]) -> Weapon | None:
    """It is tagged with its own name. None without the skill or the gear."""
    levels = [(move.held, held[move.held])] if move.held in held else []
    for name, modifier in move.skills.items():
        if skill := Skill("DX", sheet.dx) if name == "DX" else sheet.skill(name):
            levels.append((skill.name, skill.level + modifier))
    known = (each.listed for each in techniques_of(sheet) if each.row and each.row.name == move.technique)
    learned = max(known, key=lambda each: each.level, default=None)
    if not levels or ("its technique" in move.needs and not learned):
        return None
    name, level = max(levels, key=lambda pair: pair[1])
    damage = parse_damage(move.damage) if move.damage else Damage(kind="", text=move.effect)
    mode = Mode(
        "", damage, name, max(level, learned.level if learned else level) + move.modifier, move.reach, parry=None
    )
    tags = ("special", "unarmed move", move.name.lower(), *move.tags)
    return Weapon(move.name, (mode,), move.limb, weight=sheet.st * ("slam" in tags), tags=tags)


@per_object
def _moves_of(sheet: Sheet, constricts: bool, is_larger: bool, *held: tuple[str, int]) -> tuple[Weapon, ...]:
    arms, hands, legs, tails, wings = (len(sheet.body.of_kind(kind)) for kind in ("arm", "hand", "leg", "tail", "wing"))
    has: dict[Need, object] = {
        "arms": arms or hands,
        "coils": constricts and not (arms or hands),
        "a leg": legs,
        "two legs": legs >= 2,
        "a beast's legs": legs >= 4 or (legs and tails and not arms and not wings),
        "someone smaller": is_larger,
        "its technique": True,
    }
    possible = (move for move in _rows() if all(map(has.get, move.needs)))
    return tuple(weapon for move in possible if (weapon := _as_weapon(sheet, move, dict(held))))


@WEAPONS.hook(phase=Phase.LATE)
def _with_moves(fight: Fight, who: Id, weapons: tuple[Weapon, ...]) -> tuple[Weapon, ...]:
    """A weapon of the sheet keeps its name, and the move takes another."""
    fighter, everyone = fight[who], fight.encounter.combatants
    constricts, is_larger = fight.features(who).has("constriction"), False
    for each in everyone:
        if each.sheet.sm < fighter.sheet.sm and each.presence == "present":
            is_larger = True
    return _joined(fighter.sheet, weapons, fighter.status.arms, constricts, is_larger)


@per_object
def _joined(
    sheet: Sheet, weapons: tuple[Weapon, ...], arms: tuple[WeaponState, ...], constricts: bool, is_larger: bool
) -> tuple[Weapon, ...]:
    gear = in_hand(sheet, arms)
    held = [("Shield", mode_level(sheet, gear.shield.modes[0]))] if gear.shield and gear.shield.modes else []
    for cloak in [weapon for weapon in gear.weapons if "cloak" in weapon.tags][:1]:
        held.append(("Cloak", mode_level(sheet, cloak.modes[0] if cloak.modes else Mode(skill="Cloak"))))
    names, moves = {weapon.name for weapon in weapons}, _moves_of(sheet, constricts, is_larger, *held)
    return *weapons, *[move.__replace__(name=f"{move.name} (basic)") if move.name in names else move for move in moves]


def training_bonus(sheet: Sheet, *skills: str) -> int:
    """+1 at DX+1, and +2 from DX+2 (B223, B228)."""
    skill = sheet.best_skill(*skills)
    return max(0, min(2, skill.level - sheet.dx)) if skill else 0
