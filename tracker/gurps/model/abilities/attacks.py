"""How a weapon plays, and which traits are played by one."""

from tracker.gurps.model.abilities.ability import NO_BEARING, Ability, Play, play_of
from tracker.gurps.model.catalogue import trait_sources
from tracker.gurps.model.sheet import scores
from tracker.gurps.model.sheet.character import Sheet, Trait
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.rider_words import damage_words, use_words
from tracker.gurps.model.sheet.weapon_kinds import WeaponKind, kinds_of
from tracker.gurps.model.sheet.weapons import Mode, Weapon

_NEED_NO_DAMAGE = {
    WeaponKind.BOLAS: "entangles",
    WeaponKind.NET: "entangles",
    WeaponKind.LARIAT: "ensnares",
    WeaponKind.GARROTE: "strangles",
    WeaponKind.FIREBOMB: "sets its target alight",
}
"""Kinds of weapon with rules of their own, for which a table gives only a page."""
LEAST_AUTOMATIC_FIRST: tuple[Play, ...] = ("manual", "prompted", "automatic", "none")


def attack_abilities(sheet: Sheet) -> list[Ability]:
    """A spell's attack is told of with the spell."""
    return [attack_ability(sheet, weapon) for weapon in sheet.weapons if "spell" not in weapon.tags]


def attack_ability(sheet: Sheet, weapon: Weapon) -> Ability:
    return _ability(sheet, weapon.name, [(weapon, mode) for mode in weapon.modes], weapon.db)


def attack_of_trait(sheet: Sheet, trait: Trait) -> Ability | None:
    """The attacks that a trait is played by: those named for it, and those that carry it as a follow-up."""
    name = trait.name.lower()
    modes = [
        (weapon, mode)
        for weapon in sheet.weapons
        for mode in weapon.modes
        if name in map(str.lower, mode.use.traits) or is_named_for(weapon, name)
    ]
    return _ability(sheet, trait.name, modes) if modes else None


def is_named_for(weapon: Weapon, trait: str) -> bool:
    """As "Innate Attack (Burn) 2" is for Innate Attack."""
    name = weapon.name.lower()
    is_natural = bool(weapon.limb) and "spell" not in weapon.tags
    return is_natural and trait.lower() in (name, name.partition("(")[0].rstrip(" 0123456789"))


def _ability(sheet: Sheet, name: str, modes: list[tuple[Weapon, Mode]], db: int = 0) -> Ability:
    lines = [*dict.fromkeys(_does(sheet, weapon, mode) for weapon, mode in modes), f"DB {db}." if db else ""]
    left = dict.fromkeys(each.rstrip(".") for weapon, mode in modes for each in left_to_gm(weapon, mode))
    limits = dict.fromkeys(each for _, mode in modes for each in mode.use.only_if)
    lines.append(f"The card asks the GM to mind: {'; '.join(limits)}." if limits else "")
    drifts = any("drifting" in mode.use.marks for _, mode in modes)
    lines.append("The turn's bar offers to move it with the wind." * drifts)
    lines.append(f"Left to the GM: {'; '.join(left)}." if left else "")
    play: Play = "manual" if left else "prompted" if limits or drifts else "automatic" if modes or db else "none"
    return Ability(name, "attack", " ".join(filter(None, lines)) or NO_BEARING, play)


def _own_rule(weapon: Weapon, mode: Mode) -> str:
    if not mode.damage.kind and weapon.db and mode.damage.text.lower().startswith("slam"):
        return "a shield rush"
    if not mode.damage.kind and mode.block is not None and mode.damage.text in ("", "-"):
        return "blocks"
    if not mode.damage.kind and mode.use.obscures:
        return "leaves a haze"
    return next((words for kind, words in _NEED_NO_DAMAGE.items() if kind in kinds_of(weapon, mode)), "")


def left_to_gm(weapon: Weapon, mode: Mode) -> list[str]:
    left = list(mode.use.unread)
    for damage in (mode.damage, *mode.follow_ups, *mode.linked):
        if not (damage.kind or damage.riders.hold or _own_rule(weapon, mode)):
            left.append(f"what {mode.usage or 'it'} does" + (f" ({damage})" if str(damage) else ""))
        elif damage.kind == "aff" and damage.text and not damage.riders.inflicts:
            left.append(damage.text)
        for trait in filter(None, (each.trait for each in damage.riders.inflicts)):
            rows = [source.row for source in trait_sources(trait)]
            if not rows or play_of(feature for row in rows for feature in row.features) == "manual":
                left.append(f"what {trait} does to its victim")
    return left


def _damage(damage: Damage) -> list[str]:
    stuns = damage.kind == "aff" and not (damage.riders.inflicts or damage.text)
    figure = str(damage.as_printed.__replace__(text="")) if damage.kind else ""
    return [figure, *damage_words(damage), "stuns" * stuns]


def _does(sheet: Sheet, weapon: Weapon, mode: Mode) -> str:
    ranged = mode.ranged
    shape = ranged and (
        f"a cone {ranged.cone:g} yd wide" if ranged.cone else f"radius {ranged.radius:g} yd" if ranged.radius else ""
    )
    parts = [*_damage(scores.mode_damage(sheet, mode)), _own_rule(weapon, mode), shape or ""]
    parts += ["a jet" * bool(ranged and ranged.jet), *use_words(mode.use)]
    riders = [
        f"{label} {', '.join(filter(None, _damage(each)))}"
        for label, damages in (("follow-up", mode.follow_ups), ("linked", mode.linked))
        for each in damages
    ]
    text = "; ".join(filter(None, (", ".join(filter(None, parts)), *riders)))
    return text and (
        f"{mode.usage[:1].upper()}{mode.usage[1:]}: {text}." if mode.usage else f"{text[0].upper()}{text[1:]}."
    )
