"""Turning a draft into a sheet: what the text left unsaid is inferred, and printed defenses are matched."""

import re
from typing import Literal

from msgspec.structs import asdict

from tracker.engine.errors import BadInput
from tracker.gurps.model.items import with_power_items
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.body_plans import plan_named
from tracker.gurps.model.sheet.character import Gear, Sheet, Trait
from tracker.gurps.model.sheet.damage import KIND_NAMES, Damage
from tracker.gurps.model.sheet.scores import attribute, basic_dodge, printed_defense, unarmed_attacks
from tracker.gurps.model.sheet.weapons import CLOSE, Mode, Ranged, Weapon
from tracker.gurps.statblock import guesses
from tracker.gurps.statblock.carriers import with_attack_traits
from tracker.gurps.statblock.draft import Draft, Printed, WeaponDraft
from tracker.gurps.statblock.modifiers import modified
from tracker.gurps.statblock.notation import Fields, read_column
from tracker.gurps.statblock.passages import Passage
from tracker.gurps.statblock.protection import read_protection
from tracker.gurps.statblock.vocabulary import Limb

_RANGED = frozenset(Ranged.__struct_fields__)
_MODE = frozenset(Mode.__struct_fields__)
_WEAPON = frozenset(Weapon.__struct_fields__)
_SHAPES = ("quadruped", "vermiform", "ichthyoid")
"""Traits that are also body plans (B263)."""
_BASH = Damage(strength="thr", relative=True)
_Defense = Literal["parry", "block"]
_DEFENSES: tuple[_Defense, ...] = ("parry", "block")


def assemble(draft: Draft) -> Sheet:
    sheet = _without_removed(draft)
    named = {_identity(trait) for trait in draft.traits}
    sheet = sheet.__replace__(
        **draft.fields,
        skills=tuple(({skill.name.lower(): skill for skill in sheet.skills} | draft.skills).values()),
        spells=tuple(({spell.name.lower(): spell for spell in sheet.spells} | draft.spells).values()),
        traits=(*(trait for trait in sheet.traits if _identity(trait) not in named), *draft.traits),
        pools=sheet.pools
        | {t.name: t.level for t in draft.traits if t.name == "Energy Reserve" and t.level}
        | draft.pools,
    )
    if draft.relative_skills:
        levels = {id(each): max(0, attribute(sheet, each.basis) + each.level) for each in draft.relative_skills}
        sheet = sheet.__replace__(
            skills=tuple(each.__replace__(level=levels.get(id(each), each.level)) for each in sheet.skills)
        )
    flight = " ".join(each for trait in draft.traits if trait.name.lower() == "flight" for each in trait.details)
    if "air_move" not in draft.fields and (stated := re.search(r"\bMove:? (\d{1,6})", flight, re.I)):
        sheet = sheet.__replace__(air_move=int(stated[1]))
    shapes = (plan_named(trait.name) for trait in draft.traits if trait.name.lower() in _SHAPES)
    if "body" not in draft.fields and (body := next(shapes, None)):
        is_winged = any(trait.name.lower() == "flight" and "winged" in _identity(trait)[1] for trait in draft.traits)
        sheet = sheet.__replace__(body=(is_winged and plan_named(f"Winged {body.name}")) or body)
    armor = _armor(draft, sheet)
    gear = tuple(item for item in sheet.gear if all(item.name != new.name for new in draft.gear))
    sheet = sheet.__replace__(armor=armor, gear=(*gear, *draft.gear), weapons=_weapons(draft, sheet))
    sheet = with_attack_traits(sheet, draft.traits)
    sheet = with_power_items(sheet) if draft.gear else sheet
    for printed in sorted(draft.defenses, key=lambda printed: "(" in printed.remark):
        sheet = _with_dodge(draft, sheet, printed) if printed.kind == "dodge" else _with_defense(draft, sheet, printed)
    return sheet.__replace__(notes="\n".join(filter(None, (sheet.notes, *draft.notes))))


def _identity(trait: Trait) -> tuple[str, frozenset[str]]:
    return trait.name.lower(), frozenset(map(str.lower, trait.details))


def _without_removed(draft: Draft) -> Sheet:
    sheet = draft.base
    for passage in draft.removed:
        name = passage.text.strip('"').lower()
        lists = ("skills", "traits", "spells", "weapons", "armor", "gear")
        kept: Fields = {key: tuple(each for each in getattr(sheet, key) if each.name.lower() != name) for key in lists}
        kept["pools"] = {pool: size for pool, size in sheet.pools.items() if pool.lower() != name}
        smaller = sheet.__replace__(**(kept | {"armor": ()} if name == "dr" else kept))
        if smaller == sheet:
            draft.puzzled(passage, f"There is no “{passage.text}” on the sheet to remove", keep=False)
        else:
            draft.understood(passage, "removed")
        sheet = smaller
    return sheet


def _armor(draft: Draft, sheet: Sheet) -> tuple[Armor, ...]:
    """A stated DR is the total, so armor in the equipment list and Damage Resistance count only without one."""
    is_total = bool(draft.stated_dr) and not draft.is_one_line
    entries = draft.stated_dr + [each for each in draft.trait_dr if not is_total or re.search("vs|against", each[0])]
    if entries and draft.worn:
        draft.warnings.append("The stated DR is taken to include the armor in the equipment list.")
        draft.gear += [Gear(passage.text) for _, passage in draft.worn]
    elif not entries:
        natural = [trait for trait in draft.traits if trait.name.lower() == "damage resistance" and trait.level]
        texts = [f"{trait.level} ({', '.join(('natural', *trait.details))})" for trait in natural]
        entries = draft.worn + [(text, Passage(text, -len(text))) for text in texts]
    layers: list[Armor] = []
    replaced: set[tuple[str, frozenset[str]]] = set()
    for text, passage in entries:
        try:
            read, puzzles = read_protection(text, sheet.body)
            slots = read or read_protection(re.sub(r"^[^(]*", "1", text), sheet.body)[0]
        except BadInput as error:
            draft.puzzled(passage, str(error))
            continue
        layers += read
        replaced |= {(layer.name, frozenset(layer.covers)) for layer in slots}
        for puzzle in puzzles:
            at = max(0, passage.text.find(puzzle))
            draft.puzzled(passage.cut(at, at + len(puzzle)), f"DR: “{puzzle}” is not applied", keep=False)
    return (*layers, *(layer for layer in sheet.armor if (layer.name, frozenset(layer.covers)) not in replaced))


def _weapons(draft: Draft, sheet: Sheet) -> tuple[Weapon, ...]:
    weapons = {weapon.name.lower(): weapon for weapon in sheet.weapons}
    free, in_hand = [], [key for key, weapon in weapons.items() if weapon.held]
    _note_shield(draft, sheet)
    for key, entry in draft.weapons.items():
        if key not in weapons and "held" not in entry.fields:
            free.append(entry.name)
        weapons[key] = weapon = _weapon(draft, entry, weapons.get(key), sheet)
        if entry.fields.get("held"):
            in_hand = [other for other in in_hand if other != key and weapons[other].held]
            for other in in_hand:
                held = weapons[other]
                if "both" in (held.held, weapon.held) or held.held == weapon.held:
                    weapons[other] = held.__replace__(held="")
            in_hand.append(key)
    return guesses.with_loadout(list(weapons.values()), free)


def _note_shield(draft: Draft, sheet: Sheet) -> None:
    """One shield may be told of in several places: as a bash, in the equipment, or beside a defense."""
    shields = [entry for entry in draft.weapons.values() if guesses.usual_skill(entry.name) == "Shield"]
    beside = (re.search(r"\w+ shield", printed.remark, re.I) for printed in draft.defenses)
    name = next((found[0].title() for found in beside if found and guesses.guess_db(found[0])), "Shield")
    db = draft.db or guesses.guess_db(name)
    if db and not shields:
        name = next((weapon.name for weapon in sheet.weapons if guesses.is_shield(weapon)), name)
        shields.append(draft.weapons.setdefault(name.lower(), WeaponDraft(name)))
    if len(shields) == 2 and (bash := next((each for each in shields if "bash" in each.name.lower()), None)):
        (other,) = (each for each in shields if each is not bash)
        if not other.modes and "db" not in bash.fields:
            other.modes = draft.weapons.pop(bash.name.lower()).modes
            shields = [other]
    if shields and (draft.db or (db and "db" not in shields[0].fields)):
        shields[0].fields["db"] = db


def _weapon(draft: Draft, entry: WeaponDraft, old: Weapon | None, sheet: Sheet) -> Weapon:
    tags, db = guesses.guess_tags(entry.name), guesses.guess_db(entry.name)
    weapon = old or Weapon(entry.name, limb=_limb(entry, sheet), db=db, tags=tags)
    weapon = weapon.__replace__(**{key: value for key, value in entry.fields.items() if key in _WEAPON})
    weapon = weapon.__replace__(tags=tuple(dict.fromkeys((*weapon.tags, *entry.fields.get("more_tags", ())))))
    if entry.fields.get("no_attack"):
        return weapon.__replace__(modes=())
    if old and not entry.modes:
        changed = [_changed(mode, entry.shared, sheet) for mode in old.modes]
        return _with_modifiers(weapon, changed, [entry.shared] * len(changed))
    usual = next((each.modes[0].damage for each in unarmed_attacks(sheet) if each.name == entry.name.title()), None)
    stated = entry.modes or [
        entry.shared
        | {"damage": _BASH if weapon.db or guesses.usual_skill(entry.name) == "Shield" else usual or Damage(kind="")}
    ]
    kinds = [fields["damage"].kind for fields in stated]
    common: Fields = {}
    for fields in stated:
        common = {
            key: fields[key] for key in ("parry", "unbalanced", "fencing", "minimum_st") if key in fields
        } | common
    modes: list[Mode] = []
    for fields in stated:
        if old and len(old.modes) == len(stated):
            mode = old.modes[len(modes)]
            inherited = {} if fields["damage"].strength else {"strength": mode.damage.strength}
            modes.append(_changed(mode, inherited | fields, sheet))
        else:
            modes.append(
                _mode(weapon, _with_range(draft, weapon, _with_kind(draft, weapon, fields)), common, kinds, sheet)
            )
            if modes[-1].usage == "swing" and kinds.count("cr") > 1 and modes[-1].damage.kind == "cr":
                kinds = [*kinds, "cut"]  # A staff's second crushing mode is its thrust.
    return _with_modifiers(weapon, modes, stated)


def _with_modifiers(weapon: Weapon, modes: list[Mode], stated: list[Fields]) -> Weapon:
    done, tags = [], list(weapon.tags)
    for mode, fields in zip(modes, stated, strict=True):
        use = mode.use.__replace__(**{key: fields[key] for key in ("only_if", "traits", "unread") if key in fields})
        mode, found = modified(mode.__replace__(use=use), fields.get("said", ()))
        if "spell" in tags:  # Its "/point" is for the spell's rules.
            mode = mode.__replace__(use=mode.use.__replace__(unread=use.unread))
        done.append(mode)
        tags += found.get("tags", ())
    return weapon.__replace__(modes=tuple(done), tags=tuple(dict.fromkeys(tags)))


def _with_kind(draft: Draft, weapon: Weapon, fields: Fields) -> Fields:
    if not fields.get("is_untyped"):
        return fields
    kind = guesses.guess_kind(weapon.name)
    draft.assumptions.append(f"{weapon.name}’s damage has no type, so {KIND_NAMES[kind]} is assumed.")
    return fields | {"damage": fields["damage"].__replace__(kind=kind)}


def _with_range(draft: Draft, weapon: Weapon, fields: Fields) -> Fields:
    """A gun or a bow shoots even if its entry gives only the damage."""
    if fields.keys() & {"reach", "range", "printed_parry", *_RANGED} or fields.get("parry") is not None:
        return fields
    assumed = guesses.guess_range(weapon.name, fields.get("skill", ""), weapon.limb, fields["damage"])
    if not assumed:
        return fields
    draft.assumptions.append(f"{weapon.name} gives no range, so Range {assumed} is assumed, with Acc 0.")
    return fields | {"range": assumed, "notes": "; ".join(filter(None, (fields.get("notes"), "range assumed")))}


def _limb(entry: WeaponDraft, sheet: Sheet) -> Limb:
    """An attack of unknown name is part of a creature that has no hands."""
    handless = not (sheet.body.of_kind("hand") or sheet.body.of_kind("arm"))
    return guesses.guess_limb(entry.name) or ("body" if handless and not guesses.usual_skill(entry.name) else "")


def _changed(mode: Mode, fields: Fields, sheet: Sheet) -> Mode:
    """A mode with the stated fields put in."""
    if "range" in fields:
        fields = fields | read_column("range", fields["range"], sheet.st)
    mode = mode.__replace__(**{key: value for key, value in fields.items() if key in _MODE})
    if "strength" in fields and not mode.damage.relative:
        mode = mode.__replace__(damage=mode.damage.__replace__(strength=fields["strength"]))
    if ranged := {key: value for key, value in fields.items() if key in _RANGED}:
        mode = mode.__replace__(ranged=Ranged(**(asdict(mode.ranged or Ranged()) | ranged)))
    for kind in _DEFENSES:
        if f"printed_{kind}" in fields:
            mode = scoring(sheet, mode, kind, fields[f"printed_{kind}"])
    return mode


def _mode(weapon: Weapon, fields: Fields, common: Fields, kinds: list[str], sheet: Sheet) -> Mode:
    name, limb = weapon.name, weapon.limb
    mode = _changed(Mode(), fields, sheet)
    skill = fields.get("skill", guesses.guess_skill(name, limb, mode, sheet))
    usual: Fields = {"skill": skill, "two_handed": skill in guesses.TWO_HANDED_SKILLS and "minimum_st" not in fields}
    if mode.ranged:
        usual |= {"parry": None, "propulsion": guesses.guess_propulsion(name, skill, limb, mode)}
    elif weapon.db or guesses.usual_skill(name) == "Shield":
        usual |= {"parry": None, "block": 0}
    elif limb:
        usual |= {"parry": 0 if limb == "hand" else None, "reach": (CLOSE, 1) if limb == "foot" else (CLOSE,)}
    else:
        usual |= {"fencing": skill in guesses.FENCING_SKILLS, "reach": (CLOSE, 1) if skill == "Knife" else (1,)}
        usual |= common
    mode = _changed(Mode(), usual | fields, sheet)
    if not mode.damage.strength and "strength" not in fields:
        mode = _changed(mode, {"strength": guesses.guess_strength(name, limb, mode, kinds)}, sheet)
    return mode if "usage" in fields else mode.__replace__(usage=guesses.guess_usage(limb, mode))


def scoring(sheet: Sheet, mode: Mode, kind: _Defense, score: int) -> Mode:
    """The mode, adjusted so that its Parry or Block without DB is `score`."""
    zero: Fields = {kind: 0}
    adjusted: Fields = {kind: score - (printed_defense(sheet, mode.__replace__(**zero), kind) or 0)}
    return mode.__replace__(**adjusted)


def _db_within(draft: Draft, sheet: Sheet, printed: Printed, expected: int) -> int:
    """A printed defense includes the shield's DB if the text says so, or if that is just what it is over by."""
    db = max((weapon.db for weapon in sheet.weapons if weapon.held), default=0)
    remark = printed.remark.lower()
    if re.search(r"(without|before|no) (db|shield)|\(\d+ with", remark):
        return 0
    if (
        re.search(r"\bdb\b|(with|includ\w+) .*shield|(small|medium|large) shield", remark)
        or printed.score == expected + db
    ):
        return db
    return db if draft.includes_db and "*" in remark else 0


def _with_dodge(draft: Draft, sheet: Sheet, printed: Printed) -> Sheet:
    expected = basic_dodge(sheet) - sheet.dodge_bonus - sheet.encumbrance
    return sheet.__replace__(dodge_bonus=printed.score - expected - _db_within(draft, sheet, printed, expected))


def _with_defense(draft: Draft, sheet: Sheet, printed: Printed) -> Sheet:
    """Give a Parry or Block that is printed apart from the weapons to the one it names, or else the likeliest."""
    kind: _Defense = "parry" if printed.kind == "parry" else "block"
    if not printed.score:
        none: Fields = {kind: None}
        disarmed = (w.__replace__(modes=tuple(m.__replace__(**none) for m in w.modes)) for w in sheet.weapons)
        return sheet.__replace__(weapons=tuple(disarmed))
    weapons = sheet.weapons
    if not any(getattr(mode, kind) is not None for weapon in weapons for mode in weapon.modes):
        if printed.is_optional:
            return sheet
        weapons = _with_means_to(kind, sheet)
    is_unarmed = kind == "parry" and re.search("unarmed|brawling|karate|boxing|judo|wrestling", printed.remark, re.I)
    if is_unarmed and not any(weapon.limb for weapon in weapons):
        weapons = (*weapons, *(each for each in unarmed_attacks(sheet) if all(each.name != w.name for w in weapons)))
    able = [(weapon, mode) for weapon in weapons for mode in weapon.modes if getattr(mode, kind) is not None]
    if not able:
        draft.puzzled(printed.passage, f"{printed.passage.text}: there is nothing to {kind} with")
        return sheet
    remark = printed.remark.lower()
    named = [(w, m) for w, m in able if w.name.lower() in remark or (m.skill and m.skill.lower() in remark)]
    named = named or [(w, m) for w, m in able if w.limb and is_unarmed]
    exact = [(w, m) for w, m in able if printed_defense(sheet, m, kind) == printed.score]
    weapon, mode = (named or [pair for pair in able if pair[0].held] or exact or able)[0]
    expected = printed_defense(sheet, mode, kind) or 0
    change = printed.score - expected - _db_within(draft, sheet, printed, expected)

    def adjusted(each: Mode) -> Mode:
        own = getattr(each, kind)
        fields: Fields = {} if own is None else {kind: own + change}
        return each.__replace__(**fields)

    changed = weapon.__replace__(modes=tuple(map(adjusted, weapon.modes)))
    return sheet.__replace__(weapons=tuple(changed if each is weapon else each for each in weapons))


def _with_means_to(kind: _Defense, sheet: Sheet) -> tuple[Weapon, ...]:
    """A printed Block implies a shield, and a printed Parry bare hands or a natural weapon."""
    weapons = sheet.weapons
    if kind == "block":
        shield = Weapon("Shield", (Mode("bash", _BASH, "Shield", parry=None, block=0),))
        taken = any(weapon.name == shield.name for weapon in weapons)
        return weapons if taken else guesses.with_loadout((*weapons, shield), [shield.name])
    for weapon in weapons:
        if weapon.limb and weapon.modes and not weapon.modes[0].ranged:
            able = weapon.__replace__(modes=(weapon.modes[0].__replace__(parry=0), *weapon.modes[1:]))
            return tuple(able if each is weapon else each for each in weapons)
    return (*weapons, *(attack for attack in unarmed_attacks(sheet) if all(attack.name != w.name for w in weapons)))
