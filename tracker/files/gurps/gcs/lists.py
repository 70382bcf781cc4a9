"""GCS's lists of traits, skills and spells. A level here is what the first point buys (B170), over what it rests on."""

from tracker.files.gurps.gcs import arms
from tracker.files.gurps.gcs.character import ATTRIBUTES, is_trait, spell_from, trait_from
from tracker.files.gurps.gcs.own_features import with_own_features
from tracker.files.gurps.gcs.rows import Row
from tracker.files.gurps.gear import Item
from tracker.gurps.model.sheet.character import Skill

_BY_ID = {"t": "trait", "s": "skill", "q": "technique", "p": "spell", "r": "spell"}
_BY_TYPE = {"advantage": "trait", "ritual_magic_spell": "spell"} | {kind: kind for kind in _BY_ID.values()}
_FIRST_POINT = {"e": 0, "a": -1, "h": -2, "vh": -3, "w": -3}


def _kind(row: Row) -> str:
    """Version 5 tells it by the first letter of the id, and those before it in a word."""
    if written := row.text("type"):
        return _BY_TYPE.get(written.removesuffix("_container"), "")
    return _BY_ID.get(row.text("id")[:1].lower(), "")


def _skill(row: Row, is_technique: bool) -> Skill:
    """A specialty that the list leaves to be filled in is left out."""
    specialty = row.text("specialization")
    name = arms.skill_name(row.name, "" if "@" in specialty else specialty)
    if is_technique:
        default = row["default"]
        parts = (row.filled(default.text(key) or default[key].text("qualifier")) for key in ("name", "specialization"))
        base = arms.skill_name(*parts) or ATTRIBUTES.get(default.text("type").lower(), "DX")
        name = name if "(" in name or base in ATTRIBUTES.values() or "@" in str(default.data) else f"{name} ({base})"
        return Skill(name, default.whole("modifier") + 1, defaults_to=base)
    basis, _, difficulty = row.text("difficulty").lower().partition("/")
    return Skill(name, _FIRST_POINT.get(difficulty, -1), ATTRIBUTES.get(basis, ""))


def listed(row: Row) -> Item | None:
    """None for a heading, and for a row of any other kind."""
    kind, tags = _kind(row), tuple(dict.fromkeys(row.texts("tags", "categories", "college")))
    if kind == "trait" and is_trait(row):
        trait = with_own_features(trait_from(row), row)
        return Item(row.name, tags=tags, trait=trait)
    if row.is_container or not row.name:
        return None
    if kind == "spell":
        level = _FIRST_POINT.get(row.text("difficulty").lower().rpartition("/")[2], -2)
        return Item(row.name, tags=tags, spell=spell_from(row).__replace__(level=level))
    skill = _skill(row, kind == "technique") if kind in ("skill", "technique") else None
    return Item(skill.name, tags=tags, skill=skill) if skill else None
