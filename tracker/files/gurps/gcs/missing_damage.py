"""The damage of Weapon Master and Arm ST, which GCS adds only if the author has given the trait a feature."""

from tracker.files.gurps.gcs.rows import Row
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.model.sheet.scores import damage_st, mastery_per_die, mode_damage
from tracker.gurps.model.sheet.strength import swing, thrust
from tracker.gurps.model.sheet.weapons import Mode, Weapon

_PUNCH_ADDS = "-1"
_MOST_ADDS = 5
"""Of any ordinary weapon. An author who gives more has worked the bonus in."""


def with_missing_damage(weapon: Weapon, row: Row, sheet: Sheet, traits: list[Row]) -> Weapon:
    features = sheet.features
    if weapon.limb not in ("", "hand") or not (features.has("weapon master") or features.bonus("arm ST")):
        return weapon
    is_counted = any(any(each.features("weapon_bonus")) for each in traits if each.name.startswith("Weapon Master"))
    lines = {line.text("usage"): line["damage"] for line in row.rows("weapons")}
    holder = sheet.__replace__(weapons=(weapon,))

    def whole(mode: Mode) -> Mode:
        line, damage = lines.get(mode.usage, next(iter(lines.values()), Row({}))), mode.damage
        if damage.relative:
            return mode
        if not is_counted and not weapon.limb:
            damage = damage.__replace__(dice=damage.dice.plus(_missing_mastery(sheet, weapon, mode, row, line)))
        is_worked_in = weapon.limb == "hand" and line.text("base") != _PUNCH_ADDS
        arm = 0 if is_worked_in else features.bonus("arm ST")
        return mode.__replace__(damage=mode_damage(holder, mode.__replace__(damage=damage), arm))

    return weapon.__replace__(modes=tuple(map(whole, weapon.modes)))


def _is_per_die(bonus: Row) -> bool:
    """Older files have one flag for this and for a bonus by level."""
    return any(map(bonus.flag, ("per_die", "leveled", "per_level")))


def _missing_mastery(sheet: Sheet, weapon: Weapon, mode: Mode, row: Row, line: Row) -> int:
    """None is missing if the printed damage is that far above ST, the weapon's adds and its quality."""
    based_on, base = line.text("st").removesuffix("_leveled"), line.text("base") or "0"
    if based_on not in ("thr", "sw") or not base.lstrip("+-").isdecimal() or line.number("modifier_per_die"):
        return 0
    from_st = (thrust if based_on == "thr" else swing)(row.whole("rated_strength") or damage_st(sheet, mode))
    bonus = mastery_per_die(sheet.__replace__(weapons=(*sheet.weapons, weapon)), mode) * from_st.count
    quality = sum(amount for each, amount in row.features("weapon_bonus") if not _is_per_die(each))
    dice = mode.damage.dice
    above = 3.5 * (dice.count - from_st.count) + dice.adds - from_st.adds - int(base) - quality
    return 0 if above >= bonus - 0.5 or int(base) > _MOST_ADDS else bonus
