"""Characters from GURPS Character Assistant 5. Its tags that begin with "char" hold the final figures."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Literal
from xml.etree.ElementTree import Element

from tracker.engine.errors import BadInput
from tracker.files.gurps import limits, tidying
from tracker.files.gurps.armor_layers import Piece, Protection, described, settled
from tracker.files.gurps.body_plans import TOTALS, Line, anatomy_of, kind_of
from tracker.files.gurps.limits import at_most
from tracker.files.gurps.weapon_tables import Entry, armed, build_weapons, quality_of
from tracker.files.importers.imported import Character, Imported
from tracker.gurps.model.items import with_power_items
from tracker.gurps.model.sheet import scores
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.body import Body, Location
from tracker.gurps.model.sheet.character import Gear, Sheet, Skill, Spell, Trait
from tracker.gurps.model.sheet.strength import basic_lift
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.rules.magic.usual_figures import usual_points
from tracker.gurps.statblock.attack_traits import Power
from tracker.gurps.statblock.carriers import Listed
from tracker.gurps.statblock.lists import read_trait, skill_name
from tracker.gurps.statblock.notation import Fields, read_dr, read_weight
from tracker.gurps.statblock.wordings import Phrase
from tracker.resources import table

_NAMES = table("importing/gca")
_ATTRIBUTES, _TRAIT_LISTS = _NAMES["attributes"], _NAMES["trait_lists"]
_UNARMED = ("Punch", "Kick", "Bite")
_LARGEST = 1_000_000
_DEFAULT = -3
"""An attribute at this penalty or worse stands in for a skill that the character lacks."""
_SPECIAL_ST = ("Lifting ST", "Striking ST")
_NUMBER = re.compile(r"[+-]?(?:\d{1,9}(?:[.,]\d{1,6})?|[.,]\d{1,6})", re.A)
_NONE = ("", "no", "-", "–", "—")


def read_gca(root: Element) -> Imported:
    files = root.findall("{*}character")
    at_most(limits.MOST_CHARACTERS, len(files), "characters")
    at_most(limits.MOST_ROWS, len(root.findall("{*}character/{*}traits/*/{*}trait")), "rows")
    for file in files:
        _check_size(file)
    characters = tuple(map(_character, files))
    if not characters:
        raise BadInput("it is a GCA5 file with no character in it")
    return Imported("GCA5", characters)


def _check_size(file: Element) -> None:
    def check(limit: int, path: str, what: str) -> None:
        at_most(limit, len(_all(file, path)), what, "its character")

    check(limits.MOST_ROWS_ON_A_SHEET, "traits/*/trait", "rows")
    check(limits.MOST_ATTACKS, "traits/*/trait/attackmodes/attackmode/chardamage", "attacks")
    check(limits.MOST_PARTS // 10, "traits/*/trait/modifiers/modifier", "modifiers")
    check(limits.MOST_LOCATIONS, "hitlocationtable/hitlocationline", "hit locations")
    for wearer in (file, *_all(file, "loadouts/loadout")):
        at_most(limits.MOST_LOCATIONS, len(_all(wearer, "body/bodyitem")), "parts of the body", "its character")


def _all(element: Element, path: str) -> list[Element]:
    return element.findall("/".join(f"{{*}}{step}" for step in path.split("/")))


def _text(element: Element, path: str) -> str:
    text = next(((found.text or "").strip() for found in _all(element, path)), "")
    if len(text) > limits.LONGEST_FIGURE and (tag := path.rpartition("/")[2]) != "portraitimage":
        is_prose = tag.endswith(("notes", "list"))
        at_most(limits.LONGEST_NOTE if is_prose else limits.LONGEST_FIGURE, len(text), "characters", f"a “{tag}”")
    return text


def _number(element: Element, path: str) -> float | None:
    """GCA writes a number as its computer's language does, with a point or a comma but never in thousands."""
    found = _NUMBER.match(_text(element, path))
    return max(-_LARGEST, min(float(found[0].replace(",", ".")), _LARGEST)) if found else None


def _unread(file: Element, attributes: dict[str, Element]) -> Iterator[str]:
    """A warning for each figure that is there, and is no number."""
    for name, attribute in attributes.items():
        is_used = name in (*_ATTRIBUTES.values(), *_NAMES["other_scores"]) or name.startswith("Energy Reserve")
        if is_used and (text := _text(attribute, "score")) and not _NUMBER.match(text):
            yield tidying.not_a_number(name, "score", text)
    for rows, figures in _NAMES["figures"].items():
        for row, (path, label) in product(_all(file, rows), (figures | _NAMES["figures_within"]).items()):
            for text in ((each.text or "").strip() for each in _all(row, path)):
                if text.lower() not in _NONE and not _NUMBER.match(text):
                    yield tidying.not_a_number(_name(row) or _text(row, "location"), label, text)


def _whole(element: Element, path: str) -> int:
    return int(_number(element, path) or 0)


def _name(trait: Element) -> str:
    name, extension = _text(trait, "name"), _text(trait, "nameext")
    return " ".join((f"{name} ({extension})" if extension else name).split())


def _modifiers(trait: Element) -> list[str]:
    named = ((_text(m, "shortname") or _text(m, "name"), m) for m in _all(trait, "modifiers/modifier"))
    return [
        " ".join(filter(None, (name, _text(m, "level") if _whole(m, "level") > 1 else "", _text(m, "nameext"))))
        for name, m in named
    ]


def _character(file: Element) -> Character:
    warnings: list[str] = []
    attributes = {_text(each, "name"): each for each in _all(file, "traits/attributes/trait")}
    values = {name: value for name, each in attributes.items() if (value := _number(each, "score")) is not None}
    if not values.keys() & _ATTRIBUTES.values():
        raise BadInput("its character has no attributes")
    fields: Fields = {}
    for field, name in _ATTRIBUTES.items():
        if name in values:
            fields[field] = max(0, values[name] if field == "speed" else int(values[name]))
        else:
            warnings.append(f"There is no {name} in the file, so it has its usual value.")
    current = _text(file, "currentloadout")
    loadout = next((each for each in _all(file, "loadouts/loadout") if _text(each, "name") == current), None)
    quirks = _all(file, "traits/quirks/trait")
    traits = [trait for name in _TRAIT_LISTS for trait in _all(file, f"traits/{name}/trait") if _name(trait)]
    owned = [item for item in _all(file, "traits/equipment/trait") if _name(item)]
    chosen = {item.get("idkey") for item in _all(loadout, "items/item")} if loadout is not None else None
    carried = [item for item in owned if chosen is None or item.get("idkey") in chosen]
    load = sum(_number(item, "weight") or 0 for item in owned if not _text(item, "parentkey"))
    load = load if loadout is None else _number(loadout, "weight") or 0
    body, armor = _protection(file if loadout is None else loadout, _body(file, warnings), traits, carried, warnings)
    st: int = fields.get("st", 10)
    lifting, striking = (int(values.get(name, st)) for name in _SPECIAL_ST)
    sheet = Sheet(
        **fields,
        air_move=max(0, int(values.get("Basic Air Move", 0))),
        sm=max(-30, min(int(values.get("Size Modifier", 0)), 50)),
        weight=_body_weight(file, warnings),
        tl=max(0, int(values.get("Tech Level", Sheet().tl))),
        encumbrance=tidying.encumbrance(load, values.get("Basic Lift") or basic_lift(lifting)),
        body=body,
        skills=tuple(_skill(each) for each in _all(file, "traits/skills/trait") if _whole(each, "level") > 0),
        traits=tidying.stacked(_marked(_trait(each), each in quirks) for each in traits),
        spells=tuple(_spell(each) for each in _all(file, "traits/spells/trait") if _whole(each, "level") > 0),
        pools={name: int(size) for name, size in values.items() if name.startswith("Energy Reserve") and size >= 1},
        armor=armor,
        notes=_text(file, "notes"),
    )
    sheet = _with_water_move(tidying.with_special_st(sheet, lifting - st, striking - st), values)
    if "Dodge" in values:
        dodge = int(values["Dodge"]) - _counted_db(attributes["Dodge"], "")
        sheet = sheet.__replace__(dodge_bonus=dodge - scores.basic_dodge(sheet))
    at_hand = set(carried)
    weapons = [weapon for item in owned for weapon in _gear_weapons(item, item in at_hand, sheet, warnings)]
    weapons += _natural_weapons(file, attributes, traits, sheet, warnings)
    listed = {each.weapon.name for each in weapons} | {layer.name for layer in sheet.armor}
    gear = tuple(_gear(item) for item in carried if _name(item) not in listed)
    sheet = tidying.with_length(tidying.with_movement(sheet.__replace__(gear=gear)), warnings)
    unlisted = [_power(each) for each in traits if not _entries(each)]
    sheet, names = armed(tidying.following_attributes(with_power_items(sheet)), weapons, unlisted, warnings)
    image = tidying.portrait(_text(file, "vitals/portraitimage"), warnings)
    name = " ".join(_text(file, "name").split())
    remarks = tuple(dict.fromkeys((*warnings, *_unread(file, attributes))))
    return Character("gurps", name, sheet, remarks, image, weapon_names=names)


def _with_water_move(sheet: Sheet, values: dict[str, float]) -> Sheet:
    """Only one that is not the usual fifth of Basic Move is kept, so that the usual one follows an edit."""
    stored = int(values.get("Basic Water Move", 0))
    return (
        sheet.__replace__(water_move=stored)
        if stored > 0 and stored != max(1, scores.basic_move(sheet) // 5)
        else sheet
    )


def _body_weight(file: Element, warnings: list[str]) -> float:
    text = _text(file, "vitals/weight")
    try:
        return read_weight(text)
    except BadInput:
        if text:
            warnings.append(tidying.not_a_number("", "body weight", text, "a weight"))
        return 0


def _body(file: Element, warnings: list[str]) -> Body:
    lines = []
    for row in _all(file, "hitlocationtable/hitlocationline"):
        ends = [int(end) for end in re.findall(r"\d{1,2}", _text(row, "roll"))]
        rolls = tuple(total for total in TOTALS if ends and ends[0] <= total <= ends[-1])
        name = _text(row, "location")
        lines.append(Line(name, name, _whole(row, "penalty"), rolls, {"skull": 2, "brain": 1}.get(name.lower(), 0)))
    return anatomy_of(_text(file, "bodytype"), lines, warnings).body


def _skill(trait: Element) -> Skill:
    basis = _text(trait, "type").partition("/")[0]
    defaults_to = (skill_name(_text(trait, "calcs/deffrom")) or "DX") if basis == "Tech" else ""
    return Skill(skill_name(_name(trait)), _whole(trait, "level"), basis * (basis in scores.ATTRIBUTES), defaults_to)


def _spell(trait: Element) -> Spell:
    cost, _, upkeep = _text(trait, "ref/castingcost").partition("/")
    kind, _, resisted = _text(trait, "ref/class").partition("/R-")
    time, duration = _text(trait, "ref/time"), _text(trait, "ref/duration")
    upkeep = {"S": "Same", "H": "Half"}.get(upkeep, upkeep)
    return Spell(_name(trait), _whole(trait, "level"), kind or "Regular", cost, upkeep, time, duration, resisted)


def _trait(element: Element) -> Trait:
    """GCA gives every trait a level, of at least 1."""
    trait, level = read_trait(_name(element)), _whole(element, "level")
    details, control = list(trait.details), 0
    for modifier in _modifiers(element):
        if found := re.search(r"\b(6|9|12|15) or less", modifier):
            control = int(found[1])
        elif modifier:
            details.append(modifier)
    if trait.name == "Combat Reflexes" and level > 1:
        return Trait("Enhanced Time Sense")
    if trait.name == "Magery 0":
        return Trait("Magery")
    has_levels = level > 1 or "/" in _text(element, "calcs/cost")
    return tidying.tidy_trait(Trait(trait.name or _name(element), max(0, level) * has_levels, tuple(details), control))


def _marked(trait: Trait, is_quirk: bool) -> Trait:
    return trait.__replace__(marked="no bearing") if is_quirk and trait.is_unknown else trait


def _gear(item: Element) -> Gear:
    count = max(1, _whole(item, "count"))
    return Gear(_name(item), count, 0 if _text(item, "childkeylist") else max(0, _number(item, "weight") or 0) / count)


def _part_for(location: Location, parts: list[Element]) -> Element | None:
    """The body's item for a location: of the same name, or else of the same kind."""
    names = [_text(part, "name").lower() for part in parts]
    if location.name in names:
        return parts[names.index(location.name)]
    alike = (p for p, name in zip(parts, names, strict=True) if kind_of(Line(name, "", 0, ())) == location.kind)
    return next((part for part in alike if _text(part, "name") not in ("Head", "Body", "Limbs")), None)


def _layers(text: str, notes: str, name: str, warnings: list[str]) -> tuple[Armor, ...]:
    """Which threats each half of a split DR is for is only in the notes."""
    try:
        layers = read_dr(text, ballistic="piercing" in notes) if text else ()
    except BadInput:
        warnings.append(f"{name}: the DR “{text}” was not understood.")
        return ()
    if re.search(r"underside|from below|\bsole|\btoe", notes):
        return tuple(
            e.__replace__(dr=e.against["cr"], against={"sole": e.dr}) if "cr" in e.against else e for e in layers
        )
    return layers


def _protection(
    wearer: Element, body: Body, traits: list[Element], carried: list[Element], warnings: list[str]
) -> Protection:
    items = _all(wearer, "body/bodyitem")
    parts = {each.name: part for each in body.locations if (part := _part_for(each, items)) is not None}
    groups = {name: {*map(str.strip, _text(part, "group").lower().split(","))} for name, part in parts.items()}
    pieces, own = [], set(traits)
    protections = sum(bool(_text(source, "armordata/chardr")) for source in (*carried, *traits))
    at_most(limits.MOST_PLACINGS // len(body.locations), protections, "bonuses to DR", "its character")
    for source in (*carried, *traits):
        places = {*map(str.strip, _text(source, "armordata/charlocation").lower().split(","))} - {""}
        covers = tuple(name for name in parts if places & groups[name])
        text, notes = _text(source, "armordata/chardr"), _text(source, "armordata/drnotes").lower()
        for layer in _layers(text, notes, _name(source), warnings) if covers else ():
            layer = layer.__replace__(name=_name(source), covers=covers, natural=source in own)
            counted = max([layer.dr, *layer.against.values()])
            pieces.append(Piece(described(layer, "; ".join(_modifiers(source)), warnings), counted))
    totals = {}
    for name, part in parts.items():
        layers = _layers(_text(part, "dr"), "", name.capitalize(), warnings)
        if len(layers) > 1 and not any(name in piece.layer.covers for piece in pieces):
            pieces += [Piece(layer.__replace__(covers=(name,)), layer.dr) for layer in layers if layer.flexible]
        total, crushing = sum(e.dr for e in layers), sum(e.against.get("cr", e.dr) for e in layers)
        if not layers and _text(part, "dr") != "0":
            total = crushing = body.location(name).dr
        flexible = all(layer.flexible for layer in layers)
        totals[name] = Armor(total, against={"cr": crushing} if crushing != total else {}, flexible=flexible)
    return settled(body, pieces, totals)


def _counted_db(trait: Element, score: str) -> int:
    found = re.search(rf"{score}[^.]{{0,200}}?\+(\d) from '?(?:shield )?DB", _text(trait, "bonuslist"), re.I)
    return int(found[1]) if found else 0


def _skill_used(mode: Element) -> str:
    """At a default from an attribute, the weapon's own skill; empty if the file does not name it."""
    used = re.search(r'(SK|ST):([^"]+)"? ?([+-] ?\d{1,3})?', _text(mode, "charskillused"))
    if not used:
        return ""
    name = re.sub(r"[+-]\d+$", "", used[2])
    penalty = used[3] or used[2][len(name) :]
    if used[1] == "ST" and int(penalty.replace(" ", "")[:4] or 0) <= _DEFAULT:
        own = re.search(r'SK:([^",]+?)"?(?:,|$)', _text(mode, "skillused"))
        name = re.sub(r" ?[+-] ?\d+$", "", own[1]) if own else ""
    return skill_name(name) if name else ""


def _range(mode: Element, rated_st: int) -> str:
    """GCA stores 0 where it could not work out a multiple of a bow's own ST."""
    figures = []
    for tag in ("rangehalfdam", "rangemax"):
        figure = _text(mode, f"char{tag}").replace("~", "")
        if figure == "0" and (times := re.search(r"st ?\* ?(\d{1,4}(?:\.\d{1,3})?)$", _text(mode, tag), re.I)):
            figure = f"{rated_st * float(times[1]):g}" if rated_st else f"x{times[1]}"
        figures.append(figure)
    return "/".join(filter(None, figures))


def _entries(trait: Element, db: int = 0, points: int = 1) -> list[Entry]:
    """Most traits have a mode that is only a placeholder, and some have one for what is no attack.

    `points` is the energy that buys a spell's damage, which GCA marks with a tilde.
    """
    entries = []
    parry_db, rated = _counted_db(trait, "Parry score"), re.search(r"\bST ?(\d{1,3})\b", _name(trait))
    for mode in _all(trait, "attackmodes/attackmode"):
        amount, kind = _text(mode, "chardamage"), _text(mode, "chardamtype")
        if not kind and amount in ("", "0d"):
            continue
        divisor = _text(mode, "chararmordivisor").strip("()")
        if divisor not in ("", "1"):
            dice, bracket, fragments = amount.partition("[")
            amount = f"{dice.strip()}({divisor}) {bracket}{fragments}".strip()
        if points > 1 and amount.startswith("~") and "/" not in amount + kind:
            kind += f"/{points} points"
        figures = {"radius": _number(mode, "charradius") or 0, "scope": _whole(mode, "charscopeacc")}
        figures |= {"malfunction": _whole(mode, "charmalf")}
        is_ranged = bool(_text(mode, "charrangemax")) or figures["radius"] > 0
        columns = {"st": _text(mode, "charminst")}
        if is_ranged:
            columns |= {column: _text(mode, tag).lstrip("~") for column, tag in _NAMES["ranged"].items()}
            columns["range"] = _range(mode, int(rated[1]) if rated else 0)
        else:
            columns |= {"reach": _text(mode, "charreach").lstrip("~"), "parry": _text(mode, "charparry")}
        based_on = _text(mode, "dmg") or _text(mode, "damage")
        strength: Literal["", "thr", "sw"] = "thr" if based_on[:3] == "thr" else "sw" if based_on[:2] == "sw" else ""
        parry, block = (0 if is_ranged else _whole(mode, tag) for tag in ("charparryscore", "charblockscore"))
        entry = Entry(
            "" if _text(mode, "name").startswith("[") else _text(mode, "name"),
            f"{amount} {kind}".strip(),
            is_ranged,
            columns,
            max(0, _whole(mode, "charskillscore")) or None,
            _skill_used(mode),
            strength,
            parry - parry_db if parry else None,
            block - db if block else None,
            notes="; ".join(re.findall(r"\{([^{}]*)\}", _text(mode, "itemnotes"))),
            figures={name: figure for name, figure in figures.items() if figure > 0},
        )
        entries.append(entry)
    return entries


def _gear_weapons(item: Element, is_carried: bool, sheet: Sheet, warnings: list[str]) -> list[Listed]:
    db, gear = max(0, _whole(item, "armordata/chardb")), _gear(item)
    shell = Weapon(
        gear.name,
        stowed=not is_carried,
        db=db,
        weight=gear.weight,
        quality=quality_of("; ".join(_modifiers(item))),
        quantity=gear.quantity,
        dr=(_whole(item, "armordata/chardr") or None) if db else None,
    )
    return [Listed(each, _text(item, "name")) for each in build_weapons(shell, _entries(item, db), sheet, warnings)]


def _power(trait: Element) -> Power:
    modifiers = tuple(
        Phrase(name, level=level if (level := _whole(each, "level")) > 1 else 0, notes=_text(each, "nameext"))
        for each in _all(trait, "modifiers/modifier")
        if (name := _text(each, "shortname") or _text(each, "name"))
    )
    return Power(
        _name(trait), _trait(trait).name, max(0, _whole(trait, "level")), modifiers, _text(trait, "ref/usernotes")
    )


def _natural_weapons(
    file: Element, attributes: dict[str, Element], traits: list[Element], sheet: Sheet, warnings: list[str]
) -> list[Listed]:
    """Punch, Kick and Bite are attributes and come again under each unarmed skill; the best of each is kept."""
    skills = _all(file, "traits/skills/trait")
    usual: dict[str, tuple[Element, Entry]] = {}
    for source in (*skills, *(attributes[name] for name in _UNARMED if name in attributes)):
        for entry in _entries(source):
            best = usual.get(entry.usage)
            if entry.usage in _UNARMED and (best is None or (entry.level or 0) > (best[1].level or 0)):
                usual[entry.usage] = source, entry
    sources = [(source, Weapon(name, limb="body"), [entry]) for name, (source, entry) in usual.items()]
    sources += [(each, Weapon(_name(each), limb="body"), _entries(each)) for each in traits]
    sources += [(s, Weapon(_name(s), limb="hand"), [e for e in _entries(s) if e.usage not in _UNARMED]) for s in skills]
    for spell in _all(file, "traits/spells/trait"):
        entries = _entries(spell, points=usual_points(_spell(spell)))
        sources.append((spell, Weapon(_name(spell), limb="body", tags=("spell",)), entries))
    powers = {each: _power(each) for each in traits if _entries(each)}
    return [
        Listed(weapon, _text(source, "name"), powers.get(source))
        for source, shell, entries in sources
        for weapon in build_weapons(shell, entries, sheet, warnings)
    ]
