"""A GCS character. Its `calc` blocks are trusted, less what the rules count for themselves."""

import re

from tracker.engine.errors import BadInput
from tracker.files.gurps import tidying
from tracker.files.gurps.gcs import arms
from tracker.files.gurps.gcs.missing_damage import with_missing_damage
from tracker.files.gurps.gcs.own_features import with_own_features, worn_traits
from tracker.files.gurps.gcs.protection import Table
from tracker.files.gurps.gcs.rows import Row
from tracker.files.gurps.gcs.usables import gear_from, with_action_details
from tracker.files.gurps.weapon_tables import armed, build_weapons
from tracker.files.importers.imported import Character
from tracker.gurps.model.items import with_power_items
from tracker.gurps.model.sheet import scores
from tracker.gurps.model.sheet.character import Gear, Sheet, Skill, Spell, Trait
from tracker.gurps.model.sheet.strength import basic_lift
from tracker.gurps.model.sheet.weapons import Weapon
from tracker.gurps.statblock.carriers import Listed
from tracker.gurps.statblock.lists import read_trait
from tracker.gurps.statblock.notation import Fields

ATTRIBUTES = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "will": "Will", "per": "Per", "hp": "HP"}
ATTRIBUTES |= {"basic_speed": "Basic Speed", "basic_move": "Basic Move"}
_TOLD_IN_NOTES = ("bane", "achilles' heel", "accessibility", "environmental", "extended")
"""Modifiers whose name does not say to what they apply."""
_HEADINGS = ("special enhancements", "special limitations")


def read_character(file: Row, fallback_name: str) -> Character:
    warnings: list[str] = []
    profile = file["profile"]
    traits = list(file.tree("traits", "advantages"))
    learned = [row for row in file.tree("skills", "spells") if not row.is_container]
    worn = [row for row in file.tree("equipment") if _is_equipped(row, inherits=file.whole("version") >= 5)]
    active = traits + learned + worn
    attributes = {row.text("attr_id"): row for row in file.rows("attributes")}
    table = Table(file["settings"]["body_type"] or file["settings"]["hit_locations"], warnings)
    load, skill_load = _encumbrance(file, attributes)
    body, armor = table.protection(traits + learned, worn, bool(file["calc"]), warnings)
    own_traits = (with_own_features(trait_from(row), row) for row in traits if is_trait(row))
    sheet = Sheet(
        **_attributes(attributes, warnings),
        sm=max(-30, min(profile.whole("SM") + sum(row.bonus("sm") for row in active), 50)),
        weight=profile.pounds("weight") or 0,
        tl=_tech_level(profile),
        encumbrance=load,
        load_excused=load - skill_load,
        left_handed=profile.text("handedness").lower().startswith("left"),
        male=not profile.text("gender").lower().startswith(("f", "w", "n")),
        body=body,
        skills=tidying.told_apart([_skill(row, skill_load) for row in file.tree("skills") if _has_level(row)]),
        traits=tidying.stacked((*own_traits, *worn_traits([row for row in worn if not arms.is_shield(row)]))),
        spells=tuple(spell_from(row) for row in file.tree("spells") if _has_level(row)),
        pools=_pools(file, attributes),
        armor=armor,
        notes="\n".join(line for row in file.tree("notes") for line in row.text("markdown", "text").splitlines()),
    )
    sheet = tidying.with_special_st(sheet, *(_special_st(file, active, use) for use in ("lifting", "striking")))
    counted_db = {k: sum(row.bonus(k) for row in worn if arms.is_shield(row)) for k in ("dodge", "parry", "block")}
    sheet = _with_dodge(tidying.with_movement(sheet), file, attributes, active, counted_db["dodge"])
    weapons, gear = _equipment(file, sheet, traits, worn, counted_db, warnings)
    own = [(row, Weapon(row.name or "Attack", limb="body")) for row in (*traits, *file.tree("skills"))]
    own += [(row, Weapon(row.name or "Spell", limb="body", tags=("spell",))) for row in file.tree("spells")]
    powers = {
        row: arms.power_of(row, trait_from(row).name) for row in traits if not row.is_container or row.rows("weapons")
    }
    for row, shell in own:
        built = build_weapons(shell, arms.entries_of(row, sheet, counted_db), sheet, warnings)
        weapons += [Listed(with_missing_damage(each, row, sheet, traits), row.name, powers.get(row)) for each in built]
    weapons = _without_the_usual_bite(weapons, warnings)
    warnings += _left_out(file, traits)
    unlisted = [power for row, power in powers.items() if not row.rows("weapons")]
    sheet, weapon_names = armed(sheet.__replace__(gear=tuple(gear)), weapons, unlisted, warnings)
    sheet = tidying.following_attributes(
        with_power_items(tidying.with_length(tidying.with_sense_for_sight(sheet), warnings))
    )
    image = profile.data.get("portrait")
    hp_lost, fp_lost = _lost(attributes.get("hp")), _lost(attributes.get("fp"))
    return Character(
        "gurps",
        " ".join(profile.text("name").split()) or fallback_name,
        sheet,
        portrait=tidying.portrait(image if isinstance(image, str) else "", warnings),
        warnings=tuple(dict.fromkeys((*warnings, *file.unread))),
        hp_lost=hp_lost,
        fp_lost=fp_lost,
        weapon_names=weapon_names,
    )


def _without_the_usual_bite(weapons: list[Listed], warnings: list[str]) -> list[Listed]:
    """GCS gives a new sheet a bite at full damage, and it stays there when Weak Bite brings its own."""
    bites = {each.name: each for each in weapons if each.weapon.limb == "mouth"}
    if not {"Natural Attacks", "Weak Bite"} <= bites.keys():
        return weapons
    warnings.append("The usual bite is left out, since Weak Bite takes its place.")
    return [each for each in weapons if each is not bites["Natural Attacks"]]


def _tech_level(profile: Row) -> int:
    text = profile.text("tech_level")
    found = re.match(r"(?:TL ?)?(\d\d?)", text, re.I)
    if text and not found:
        profile.pass_over("tech_level", text)
    return int(found[1]) if found else Sheet().tl


def _left_out(file: Row, traits: list[Row]) -> list[str]:
    enabled = {id(row.data) for row in traits}
    every_trait = file.tree("traits", "advantages", disabled=True)
    rows = (*traits, *file.tree("skills", "spells", "equipment", "other_equipment"))
    groups = {
        "Attacks that are hidden in GCS": [r for r in rows if any(mode.flag("hide") for mode in r.rows("weapons"))],
        "Attacks of disabled traits": [r for r in every_trait if r.rows("weapons") and id(r.data) not in enabled],
        "Weapons of quantity 0": [r for r in file.tree("equipment") if r.rows("weapons") and not _quantity(r)],
    }
    return [f"{what} are left out: {', '.join(r.name for r in found)}." for what, found in groups.items() if found]


def _attributes(attributes: dict[str, Row], warnings: list[str]) -> Fields:
    values = {key: row["calc"].number("value") for key, row in attributes.items()}
    if all(values.get(key) is None for key in ATTRIBUTES):
        raise BadInput("it holds no calculated attributes. Open it in GCS and save it again")
    fields: Fields = {"fp": max(0, int(values.get("fp") or 0))}
    for key, label in ATTRIBUTES.items():
        if (value := values.get(key)) is None:
            warnings.append(f"There is no {label} in the file, so it has its usual value.")
        else:
            fields[key.removeprefix("basic_")] = max(0, value if key == "basic_speed" else int(value))
    if not fields["fp"]:
        warnings.append("There are no FP in the file, so it never tires.")
    if (move := values.get("move")) is not None and move != values.get("basic_move"):
        warnings.append(f"The file has a Move of {move:g} beside Basic Move; the fight uses Basic Move.")
    if fields.get("hp") == 0:
        warnings.append("HP is 0 in the file; in a fight it counts as 1.")
    return fields


def _lost(pool: Row | None) -> int:
    if pool is None:
        return 0
    current = pool["calc"].number("current")
    return max(0, pool.whole("damage") if current is None else pool["calc"].whole("value") - int(current))


def _pools(file: Row, attributes: dict[str, Row]) -> dict[str, int]:
    pools = {}
    for definition in file["settings"].rows("attributes"):
        key = definition.text("id")
        size = attributes[key]["calc"].whole("value") if key in attributes else 0
        if definition.text("type") == "pool" and key not in ("hp", "fp") and size > 0:
            pools[definition.text("full_name", "name", "id")] = size
    for row in file.tree("traits", "advantages"):
        if row.name.startswith("Energy Reserve") and row.levels >= 1 and int(row.levels) not in pools.values():
            pools.setdefault("Energy Reserve", int(row.levels))
    return pools


def _is_equipped(row: Row, inherits: bool) -> bool:
    """From version 5, what is in an unequipped container is unequipped too."""
    is_there = row.whole("quantity", default=int(row.is_container and not inherits)) > 0
    within = row.parent if inherits and row.parent and row.parent.parent else None
    return row.flag("equipped") and is_there and (within is None or _is_equipped(within, inherits))


def _quantity(row: Row) -> int:
    """Old containers have none."""
    return max(0, row.whole("quantity", default=int(row.is_container)))


def _weights(rows: list[Row]) -> tuple[float, float]:
    """What these weigh with their contents, and how much of that counts against skills."""
    weight = for_skills = 0.0
    for row in rows:
        inside, inside_for_skills = (_quantity(row) * each for each in _weights(row.rows("children")))
        whole = row["calc"].pounds("extended_weight")
        if whole is None:
            whole = (row.pounds("base_weight", "weight") or 0) * _quantity(row) + inside
        counted = row["calc"].pounds("extended_weight_for_skills")
        if counted is None:
            is_ignored = row.flag("ignore_weight_for_skills") and row.flag("equipped")
            counted = inside_for_skills if is_ignored else whole - inside + inside_for_skills
        weight += whole
        for_skills += max(0, min(counted, whole))
    return weight, for_skills


def _encumbrance(file: Row, attributes: dict[str, Row]) -> tuple[int, int]:
    """The level, and the level as it counts against skills."""
    st = attributes["st"]["calc"].whole("value") if "st" in attributes else 10
    lift = file["calc"].pounds("basic_lift") or basic_lift(st)
    carried, for_skills = _weights(file.rows("equipment"))
    return tidying.encumbrance(carried, lift), tidying.encumbrance(for_skills, lift)


def _special_st(file: Row, active: list[Row], use: str) -> int:
    """What is added to ST for lifting or for striking, whatever the traits that give it are called."""
    features = (each for row in active for each in row.features("attribute_bonus"))
    given = sum(
        amount for f, amount in features if (f.text("attribute"), f.text("limitation")) == ("st", f"{use}_only")
    )
    return file["calc"].whole(f"{use}_st_bonus", default=int(given))


def _with_dodge(sheet: Sheet, file: Row, attributes: dict[str, Row], active: list[Row], db: int) -> Sheet:
    """The stored Dodge may be halved for wounds, so it is built up again from its parts."""
    bonus = file["calc"].whole("dodge_bonus") if file["calc"] else sum(row.bonus("dodge") for row in active)
    own = attributes["dodge"]["calc"].whole("value") if "dodge" in attributes else 0
    dodge = (own or int(scores.basic_speed(sheet)) + 3) + bonus - db
    return sheet.__replace__(dodge_bonus=dodge - scores.basic_dodge(sheet))


def _has_level(row: Row) -> bool:
    return bool(row.name) and row["calc"].whole("level") > 0


def _skill(row: Row, load: int) -> Skill:
    """GCS has taken the load off skills such as Karate, which the rules do again."""
    basis = ATTRIBUTES.get(row.text("difficulty").lower().partition("/")[0], "")
    level = row["calc"].whole("level") + load * row.whole("encumbrance_penalty_multiplier")
    default = row["default"]
    parts = (row.filled(default.text(key) or default[key].text("qualifier")) for key in ("name", "specialization"))
    defaults_to = arms.skill_name(*parts) or default.text("type").upper()
    return Skill(arms.skill_name(row.name, row.filled(row.text("specialization"))), level, basis, defaults_to)


def spell_from(row: Row) -> Spell:
    return Spell(
        row.name,
        row["calc"].whole("level"),
        row.text("spell_class") or "Regular",
        row.text("casting_cost"),
        row.text("maintenance_cost"),
        row.text("casting_time"),
        row.text("duration"),
        row.text("resist"),
        row.notes,
    )


def is_trait(row: Row) -> bool:
    """A container is only a heading, unless it is a meta-trait such as Quadruped."""
    is_heading = row.is_container and row.text("container_type") != "meta_trait"
    return not is_heading and row.name not in ("", "Natural Attacks")


def trait_from(row: Row) -> Trait:
    named = read_trait(row.name)
    details = list(named.details)
    for modifier in row.modifiers:
        name = row.filled(modifier.text("name"))
        if name and name.lower() not in _HEADINGS:
            said = row.filled(modifier.text("local_notes", "notes")) if name.lower() in _TOLD_IN_NOTES else ""
            details.append(f"{name}: {said}" if said else f"{name} {modifier.levels:g}" if modifier.levels else name)
            details += (
                [row.filled(modifier.text("local_notes", "notes"))] if name.lower() in ("limited", "absorption") else []
            )
            details += [modifier.notes] if name.lower() == "low ceiling" else []
    details += [f"level {row.levels:g}"] if row.levels % 1 and named.name == "Enhanced Move" else []
    details += ["In Lifting ST"] if named.name == "Arm ST" and row.bonus("st") else []
    level = max(0, int(row.levels)) or named.level
    trait = Trait(named.name or row.name, level, tuple(filter(None, details)), row.whole("cr"), row.notes)
    return tidying.tidy_trait(with_action_details(trait, row))


def _equipment(
    file: Row, sheet: Sheet, traits: list[Row], worn: list[Row], counted_db: dict[str, int], warnings: list[str]
) -> tuple[list[Listed], list[Gear]]:
    carried = [row for row in file.tree("equipment") if _quantity(row)]
    at_hand = {id(row.data) for row in worn}
    weapons: list[Listed] = []
    listed: set[Row] = set()
    loose = [row for row in carried if not row.rows("weapons")]
    for row in (*carried, *file.tree("other_equipment")):
        for weapon in arms.gear_weapons(row, sheet, counted_db, warnings):
            stock = arms.ammunition_for(row, weapon, loose)
            ammunition = tuple(shots for _, shots in stock)
            placed = weapon.__replace__(stowed=id(row.data) not in at_hand, ammunition=ammunition)
            weapons.append(Listed(with_missing_damage(placed, row, sheet, traits), row.name))
            listed |= {row, *(each for each, _ in stock)}
    gear = [
        gear_from(row)
        for row in carried
        if row.name and row not in listed and not (id(row.data) in at_hand and any(row.features("dr_bonus")))
    ]
    return weapons, gear
