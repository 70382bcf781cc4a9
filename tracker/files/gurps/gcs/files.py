"""Telling apart the files that GCS saves: characters, lists and body plans."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from tracker.engine.errors import BadInput
from tracker.files.gurps import limits
from tracker.files.gurps.body_plans import Line, kind_of
from tracker.files.gurps.gcs.arms import gear_weapons
from tracker.files.gurps.gcs.character import read_character
from tracker.files.gurps.gcs.lists import listed
from tracker.files.gurps.gcs.protection import Table, pieces_of
from tracker.files.gurps.gcs.rows import Row
from tracker.files.gurps.gcs.usables import gear_from
from tracker.files.gurps.gear import Item
from tracker.files.gurps.limits import at_most
from tracker.files.importers.imported import Imported
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.body_plans import PENALTIES
from tracker.gurps.model.sheet.character import Sheet

OLDEST, NEWEST = 2, 5
SAVE_AGAIN = f"Versions {OLDEST} to {NEWEST} can be read: open it in a newer GCS and save it again"
_KEYS = {kind: {kind, "all"} for kind in PENALTIES}


def read_gcs(data: Any, fallback_name: str) -> Imported:
    file = Row(data)
    lists = ("traits", "advantages", "skills", "spells", "equipment", "other_equipment", "rows")
    if file.number("version") is None or not {*lists, "profile", "attributes", "locations"} & set(file.data):
        raise BadInput("it is JSON, but not a character, an equipment library or a body plan from GCS")
    version = file.whole("version")
    if version < OLDEST:
        raise BadInput(f"it was saved in GCS's file version {version}, which is too old. {SAVE_AGAIN}")
    if version > NEWEST:
        raise BadInput(f"it was saved in GCS's file version {version}, which is too new: {NEWEST} is the newest known")
    is_character = "attributes" in file.data or "profile" in file.data
    _check_size(file.tree(*lists, "notes", disabled=True), is_character)
    report: list[str] = []
    if is_character:
        return Imported(f"GCS {version}", (read_character(file, fallback_name),))
    if file.rows("locations"):
        body = Table(file, report).anatomy.body
        return Imported("GCS body plan", bodies=(body,), report=(*report, *file.unread), system="gurps")
    if "rows" not in file.data:
        raise BadInput("it is a GCS template, not a character. Apply it to a character in GCS and save that")
    rows = list(file.tree("rows"))
    gear = tuple(_item(row, report) for row in rows if _is_item(row))
    learned = tuple(dict.fromkeys(item for row in rows if not row.text("description") and (item := listed(row))))
    if nameless := sum(not row.name and not row.is_container for row in rows):
        report.append(f"Rows without a name are left out: {nameless}.")
    if not gear and not learned:
        raise BadInput("it is a GCS list with no equipment, traits, skills or spells. Modifiers and notes are not read")
    if any(each.trait for each in learned):
        report.append("A trait comes without the modifiers that the list offers, and without attacks of its own.")
    remarks = tuple(dict.fromkeys((*report, *file.unread)))
    return Imported("GCS list" if learned else "GCS equipment", gear=gear + learned, report=remarks, system="gurps")


def _check_size(tree: Iterator[Row], is_character: bool) -> None:
    rows = list(islice(tree, limits.MOST_ROWS + 1))
    at_most(limits.MOST_ROWS, len(rows), "rows")
    if is_character:
        at_most(limits.MOST_ROWS_ON_A_SHEET, len(rows), "rows", "its character")
    parts = attacks = 0
    for row in rows:
        modes = row.rows("weapons")
        modifiers = list(islice(row.tree("modifiers", disabled=True), limits.MOST_ON_A_ROW + 1))
        features = [each for owner in (row, *row.modifiers) for each in owner.rows("features")]
        defaults = sum(len(mode.rows("defaults")) for mode in modes)
        counts = {"attacks": len(modes), "modifiers": len(modifiers), "features": len(features), "defaults": defaults}
        for what, count in counts.items():
            at_most(limits.MOST_ON_A_ROW, count, what, "one of its rows")
        parts += sum(counts.values())
        at_most(limits.MOST_PARTS, parts, "attacks, modifiers and features")
        attacks += len(modes)
    if is_character:
        at_most(limits.MOST_ATTACKS, attacks, "attacks", "its character")


def _is_item(row: Row) -> bool:
    """A container that weighs and does nothing is only a heading."""
    is_real = row.pounds("base_weight", "weight") or row.rows("weapons", "features")
    return bool(row.text("description") and (is_real or not row.is_container))


def _item(row: Row, report: list[str]) -> Item:
    weapon = next(iter(gear_weapons(row, Sheet(), {"parry": 0, "block": 0}, report)), None)
    armor = _armor(row, report)
    gear = gear_from(row)
    tags = [tag for tag in row.texts("tags", "categories") if "AmmoType" not in tag]
    tags += [f"TL{row.text('tech_level')}"] if row.text("tech_level") else []
    return Item(row.name, weapon, armor, None if weapon or armor else gear, tuple(tags))


def _armor(row: Row, report: list[str]) -> tuple[Armor, ...]:
    """It has no wearer yet, so it covers kinds of location."""
    named = {place.lower() for feature, _ in row.features("dr_bonus") for place in feature.texts("locations")}
    at_most(limits.MOST_LOCATIONS, len(named), "hit locations", row.name)
    keys = _KEYS | {place: {place} for place in sorted(named - {"all", "brain", *_KEYS})}
    layers = [piece.layer for piece in pieces_of(row, False, keys, report) if not piece.weakens]
    has_own_vitals = any("vitals" in layer.covers and "torso" not in layer.covers for layer in layers)
    if strange := [place for place in keys if place not in _KEYS and not kind_of(Line(place, "", 0, ()))]:
        report.append(f"{row.name} covers {', '.join(strange)}, which no standard body has.")
    return tuple(layer.__replace__(spares_vitals=has_own_vitals and "torso" in layer.covers) for layer in layers)
