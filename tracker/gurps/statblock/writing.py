"""Writing a sheet as a stat block that reads back the same."""

import json
import re
from collections.abc import Iterable

from tracker.gurps.model.sheet import scores
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.body import HUMANOID
from tracker.gurps.model.sheet.body_plans import PLANS
from tracker.gurps.model.sheet.character import Gear, Sheet, Skill, Spell, Trait
from tracker.gurps.model.sheet.damage import PIERCING, Damage
from tracker.gurps.model.sheet.rider_words import damage_words, use_words
from tracker.gurps.model.sheet.weapons import CLOSE, Ammunition, Mode, Ranged, Weapon
from tracker.gurps.statblock.notation import STARTS_DAMAGE, read_damage
from tracker.gurps.statblock.passages import Tidied, quoted, unquoted
from tracker.gurps.statblock.vocabulary import vocabulary

_HANDS = {"main": "main hand", "off": "off hand", "both": "both hands", "": "sheathed"}
_PROPULSIONS = {"muscle": "muscle-powered", "other": "innate"}
_STRENGTHS = {"sw": "from swing", "thr": "from thrust", "": "not from ST"}


def write_statblock(name: str, sheet: Sheet) -> str:
    """What the reader would infer is left out, so the text is read back to learn what it infers."""
    from tracker.gurps.statblock.reading import read_statblock, read_statblocks

    inferred = read_statblock(_text(name, sheet, sheet)).sheet
    text = _exactly(_text(name, sheet, inferred), name, sheet)
    if [reading[:2] for reading in read_statblocks(text)] == [(name, sheet)]:
        return text
    # Some name on the sheet reads as the start of another character.
    return _exactly(
        "".join(f"{line}\n" for line in (quoted(name), *_figures(sheet.__replace__(pools={})))), name, sheet
    )


def plain_statblock(name: str, sheet: Sheet) -> str:
    """For typing over: with no `Exactly:` line, and no Dodge unless it differs from what the rest gives."""
    from tracker.gurps.statblock.reading import read_statblock

    text = _text(name, sheet, read_statblock(_text(name, sheet, sheet)).sheet)
    return text if sheet.dodge_bonus else re.sub(r"(?m)^Dodge \d+(?: \(without DB\))?(?:; |\.\n)", "", text, count=1)


def _exactly(text: str, name: str, sheet: Sheet) -> str:
    """The text, with a line that corrects whatever it does not read back as."""
    from tracker.gurps.statblock import exact
    from tracker.gurps.statblock.reading import read_statblock

    reading = read_statblock(text)
    changes = exact.differences(reading.sheet, sheet) | ({} if reading.name == name else {"name": name})
    if not changes:
        return text
    # Escaped, so that tidying the pasted text finds nothing to change.
    data = re.sub(r"(?<= ) |\*|(?<=\[)[/biu](?=[]biu])", lambda found: f"\\u{ord(found[0]):04x}", json.dumps(changes))
    return f"{text}{exact.LABEL} {data}\n"


def _text(name: str, sheet: Sheet, inferred: Sheet) -> str:
    guessed = {weapon.name: weapon for weapon in inferred.weapons}
    lines = [
        _word(name) if name else "",
        *_figures(sheet),
        _listed("", map(write_armor, sheet.armor)),
        *(line for weapon in sheet.weapons for line in _weapon(weapon, guessed.get(weapon.name, weapon))),
        _listed("Traits: ", map(write_trait, sheet.traits)),
        _listed("Skills: ", map(_skill, sheet.skills)),
        _listed("Spells: ", map(_spell, sheet.spells)),
        _listed("Equipment: ", map(_gear, sheet.gear)),
        *map(_note, sheet.notes.split("\n") if sheet.notes else ()),
    ]
    return "".join(f"{line}\n" for line in lines if line)


def _note(line: str) -> str:
    is_plain = (
        line.isprintable()
        and line == unquoted(line)
        and "**" not in line
        and Tidied(f": {line}").as_typed == f": {line}"
    )
    return f"Notes: {line if line and is_plain else quoted(line)}"


def _listed(label: str, entries: Iterable[str]) -> str:
    text = "; ".join(filter(None, entries))
    return f"{label}{text}." if text else ""


def _word(text: str) -> str:
    """Quote a name that would otherwise be read as something else."""
    from tracker.gurps.statblock.attributes import starts_with_figure

    is_plain = re.fullmatch(r"[^\W\d_](?:[^\W\d]|[ '/!&-])*", text) and not starts_with_figure(f"{text} 1")
    is_plain = is_plain and text == " ".join(text.split())
    return text if is_plain else quoted(text)


def _number(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")


def _brackets(parts: Iterable[str], separator: str = "; ") -> str:
    text = separator.join(filter(None, parts))
    return f" ({text})" if text else ""


def _figures(sheet: Sheet) -> list[str]:
    secondary = {"HP": sheet.hp, "Will": sheet.will, "Per": sheet.per, "FP": sheet.fp, "Speed": sheet.speed}
    secondary |= {"Move": sheet.move, "Air Move": sheet.air_move or None, "Water Move": sheet.water_move}
    shielded = any(weapon.db for weapon in sheet.weapons)
    dodge = scores.basic_dodge(sheet) - sheet.encumbrance
    first = [f"ST {sheet.st}", f"DX {sheet.dx}", f"IQ {sheet.iq}", f"HT {sheet.ht}"]
    first += [f"{label} {_number(value)}" for label, value in secondary.items() if value is not None]
    second = [
        f"Dodge {dodge}{' (without DB)' if shielded else ''}" if dodge >= 0 else "",
        f"SM {sheet.sm:+}" if sheet.sm else "",
        f"Length {sheet.length}" if sheet.length != 1 else "",
        f"Weight {_number(sheet.weight)} lb" if sheet.weight else "",
        f"TL {sheet.tl}" if sheet.tl != Sheet().tl else "",
        f"Encumbrance {sheet.encumbrance}" if sheet.encumbrance else "",
        *(f"{pool if pool == 'Energy Reserve' else f'Pool {pool}'} {size}" for pool, size in sheet.pools.items()),
        "Left-handed" if sheet.left_handed else "",
        "" if sheet.male else "Female",
        f"Tactics {sheet.tactics}" if sheet.tactics else "",
        f"Body: {sheet.body.name}" if sheet.body.name in PLANS and sheet.body.name != HUMANOID.name else "",
    ]
    return [_listed("", first).replace("FP 0", "FP N/A"), _listed("", second)]


def write_armor(layer: Armor) -> str:
    from tracker.gurps.statblock import protection

    is_split = set(layer.against) == {"cr"} and not protection.BALLISTIC.search(layer.name)
    figure = f"{layer.dr}/{layer.against['cr']}" if is_split else str(layer.dr)
    held = set(layer.against.values())
    if (
        set(layer.against) == {*PIERCING, "cut"}
        and len(held - {layer.dr}) == len(held) == 1
        and protection.BALLISTIC.search(layer.name)
    ):
        is_split, figure = True, f"{held.pop()}/{layer.dr}"
    parts = [
        quoted(layer.name) if layer.name else "",
        ", ".join(layer.covers),
        "not vitals" if layer.spares_vitals else "",
        *(f"{dr} vs {threat}" for threat, dr in layer.against.items() if not is_split),
        "Tough Skin" if layer.tough_skin else "natural" if layer.natural else "",
        {"": "", "semi": "semi-ablative", "full": "ablative"}[layer.ablative],
        f"hardened {layer.hardened}" if layer.hardened else "",
        layer.side,
        *(tag if tag in vocabulary().armor_tags else f"tag {quoted(tag)}" for tag in layer.tags),
    ]
    return f"DR {figure}{'*' if layer.flexible and not layer.tough_skin else ''}{_brackets(parts)}"


def write_trait(trait: Trait) -> str:
    parts = [*map(_word, trait.details), str(trait.self_control or ""), trait.notes and f"note {quoted(trait.notes)}"]
    parts += [*(f"bonus {quoted(each)}" for each in trait.bonuses), trait.marked]
    return _word(trait.name) + (f" {trait.level}" if trait.level else "") + _brackets(parts)


def _levelled(name: str, level: int) -> str:
    from tracker.gurps.statblock.attributes import starts_with_figure

    is_plain = re.fullmatch(r"[^\W\d_](?:[^\W\d]|[ '/!-])*(?: \([\w /'-]{3,}\))?", name)
    return f"{name if is_plain and not starts_with_figure(f'{name}-1') else quoted(name)}-{max(0, level)}"


def _skill(skill: Skill) -> str:
    return _levelled(skill.name, skill.level) + _brackets(
        [skill.basis, skill.defaults_to and f"from {skill.defaults_to}"]
    )


def _spell(spell: Spell) -> str:
    from tracker.gurps.statblock.lists import SPELL_FIELDS, SPELL_KINDS, usual_spell_kind

    parts: list[str] = []
    for label, field in SPELL_FIELDS.items():
        value = getattr(spell, field)
        if field == "kind" and value in SPELL_KINDS:
            parts.insert(0, "" if value == usual_spell_kind(spell.name) else value)
        elif value or field == "kind":
            parts.append(f"{label} {value if re.fullmatch(r'[0-9A-Za-z /-]+', value) else quoted(value)}")
    parts += [f"effect {quoted(each)}" for each in spell.effects]
    return _levelled(spell.name, spell.level) + _brackets(parts)


def _gear(item: Gear) -> str:
    parts = [
        f"{_number(item.weight)} lb" if item.weight else "",
        f"{item.uses}/{item.max_uses} uses" if item.max_uses else "",
        item.notes and quoted(item.notes),
    ]
    return _word(item.name) + (f" x{item.quantity}" if item.quantity != 1 else "") + _brackets(parts)


def _ammunition(ammunition: Ammunition) -> str:
    count = "" if ammunition.count is None else f" {ammunition.count}"
    return f"ammo {_word(ammunition.name)}{count}{_brackets([str(ammunition.damage or '')])}"


def _weapon(weapon: Weapon, guessed: Weapon) -> list[str]:
    """A line for each mode, with the weapon's own figures on the first."""
    from tracker.gurps.statblock.layout import SECTION

    place = "stowed" if weapon.stowed else _HANDS[weapon.held]
    own = [
        f"DB {weapon.db}" if weapon.db or guessed.db else "",
        f"{_number(weapon.weight)} lb" if weapon.weight else "",
        weapon.quality if weapon.quality != "good" else "",
        f"x{weapon.quantity}" if weapon.quantity != 1 else "",
        "" if weapon.dr is None else f"DR {weapon.dr}",
        "" if weapon.hp is None else f"HP {weapon.hp}",
        *map(_ammunition, weapon.ammunition),
        *(
            tag if tag in vocabulary().weapon_tags else f"tag {quoted(tag)}"
            for tag in weapon.tags
            if weapon.tags == guessed.tags
        ),
        f"tags {quoted(', '.join(weapon.tags))}" if weapon.tags != guessed.tags else "",
        "" if weapon.limb == guessed.limb else f"natural {weapon.limb}" if weapon.limb else "gear",
        "" if weapon.limb else place,
        weapon.notes and f"notes {quoted(weapon.notes)}",
    ]
    lines = []
    for index, mode in enumerate(weapon.modes):
        usual = guessed.modes[index] if index < len(guessed.modes) else mode
        parts = [*mode_figures(mode), *_overrides(mode, usual, weapon.limb != guessed.limb), *(() if index else own)]
        level = "" if mode.level is None else f" ({max(0, mode.level)})"
        name = quoted(weapon.name) if SECTION.match(f"{weapon.name}{level}:") else _word(weapon.name)
        lines.append(f"{name}{level}: {', '.join(filter(None, parts))}.")
    return lines or [f"{_word(weapon.name)} (0): {', '.join(filter(None, ['no attack', *own]))}."]


def write_reach(mode: Mode) -> str:
    steps = ["C" if yards == CLOSE else str(yards) for yards in mode.reach]
    is_run = len(steps) > 2 and mode.reach == tuple(range(mode.reach[0], mode.reach[-1] + 1))
    return (f"{steps[0]}-{steps[-1]}" if is_run else ",".join(steps)) + ("*" if mode.ready_to_change_reach else "")


def _is_plain(damage: str) -> bool:
    return bool(STARTS_DAMAGE.match(damage)) and not re.search(r'[,;:"]|\.( |$)| or ', damage)


def _modifiers(damage: Damage) -> list[str]:
    """Those that its own text does not name."""
    named = damage_words(read_damage(str(damage.as_printed))) if damage.text else []
    return [each for each in damage_words(damage) if each not in named]


def _damages(mode: Mode) -> list[str]:
    """Each damage, followed by its modifiers. Those with none between them are joined by a plus."""
    runs: list[tuple[str, str, list[str]]] = []
    for label, damages in (("", (mode.damage,)), ("follow-up", mode.follow_ups), ("linked", mode.linked)):
        for damage in damages:
            start, text = label, str(damage.as_printed)
            if runs and not runs[-1][2]:
                start, before, _ = runs.pop()
                text = f"{before} + {label} {text}"
            runs.append((start, text, _modifiers(damage)))
    return [
        part
        for label, text, modifiers in runs
        for part in (
            f"{label} {text}".strip() if _is_plain(text) else f"{label or 'damage'} {quoted(text)}",
            *modifiers,
        )
    ]


def mode_figures(mode: Mode) -> list[str]:
    """A mode's damage, modifiers and figures, as a weapon table would give them."""
    parts = [*_damages(mode), *use_words(mode.use), *(f"only if {quoted(each)}" for each in mode.use.only_if)]
    if mode.ranged:
        parts += _ranged(mode.ranged)
    elif mode.reach:
        parts.append(f"Reach {write_reach(mode)}")
    if mode.parry is not None:
        marks = "U" * mode.unbalanced + "F" * mode.fencing
        parts.append(f"Parry {mode.parry:+}{marks}".replace("+0", "0"))
    if mode.block is not None:
        parts.append(f"Block {mode.block:+}".replace("+0", "0"))
    if mode.minimum_st or mode.two_handed:
        parts.append(f"ST {mode.minimum_st or ''}{'‡' if mode.unwieldy else '†' * mode.two_handed}")
    return parts


def _ranged(ranged: Ranged) -> list[str]:
    reach = f"{_number(ranged.minimum)}-" if ranged.minimum else ""
    reach += (f"{_number(ranged.half_damage)}/" if ranged.half_damage else "") + _number(ranged.maximum)
    rate = f"{ranged.rate_of_fire}{f'x{ranged.projectiles}' * (ranged.projectiles != 1)}{'!' * ranged.full_auto_only}"
    reload = f"({ranged.reload}{'i' * ranged.one_by_one})" if ranged.reload or ranged.one_by_one else ""
    shots = "T" if ranged.propulsion == "thrown" and not ranged.shots else ranged.shots
    parts = [
        f"Acc {ranged.accuracy}{f'+{ranged.scope}' if ranged.scope else ''}",
        f"Range {reach}" if reach != "0" else "",
        f"RoF {rate}" if rate != "1" else "",
        f"Shots {shots}{reload}" if shots or reload else "",
        f"Bulk {ranged.bulk}" if ranged.bulk else "",
        f"Rcl {ranged.recoil}" if ranged.recoil != 1 else "",
        f"Malf {ranged.malfunction}" if ranged.malfunction else "",
        f"Radius {_number(ranged.radius)}" if ranged.radius else "",
        f"Cone {_number(ranged.cone)}" if ranged.cone else "",
        "jet" if ranged.jet else "",
    ]
    return [part for part in parts if part]


def _overrides(mode: Mode, usual: Mode, unsure: bool) -> list[str]:
    """Words for all that the reader would infer wrongly; when `unsure`, for all that it infers."""
    unsure = unsure or mode.skill != usual.skill
    propulsion = mode.ranged.propulsion if mode.ranged else ""
    propelled_otherwise = bool(propulsion) and (unsure or not usual.ranged or propulsion != usual.ranged.propulsion)
    by_usage = {"swing": "sw", "thrust": "thr"}.get(mode.usage.lower(), usual.damage.strength)
    otherwise = propelled_otherwise or unsure or not mode.damage.strength == usual.damage.strength == by_usage
    return [
        "Parry No" if mode.parry is None and not mode.ranged and (unsure or usual.parry is not None) else "",
        "Block No" if mode.block is None and usual.block is not None else "",
        f"skill {_word(mode.skill)}" if unsure else "",
        f"usage {_word(mode.usage)}" if otherwise or mode.usage != usual.usage else "",
        _PROPULSIONS.get(propulsion, propulsion) if propelled_otherwise else "",
        _STRENGTHS[mode.damage.strength] if otherwise and not mode.damage.relative else "",
        "one-handed" if not (mode.two_handed or mode.minimum_st) and usual.two_handed else "",
        *(f"plays {quoted(each)}" for each in mode.use.traits),
        *(f"left to the GM {quoted(each)}" for each in mode.use.unread),
        mode.notes and f"note {quoted(mode.notes)}",
    ]
