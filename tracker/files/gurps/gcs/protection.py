"""A GCS body table, and the DR on it."""

import re
from collections import defaultdict
from typing import Literal

from tracker.files.gurps.armor_layers import Piece, Protection, described, grouped, settled
from tracker.files.gurps.body_plans import TOTALS, Anatomy, Line, anatomy_of
from tracker.files.gurps.gcs.rows import Row
from tracker.files.gurps.limits import MOST_LOCATIONS, MOST_PLACINGS, MOST_ROWS, at_most
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.statblock.notation import read_threats

FACES = 6
_NOTES_READ = 2000
"""How much of a row's notes is searched for words such as "flexible"."""
_SIDES = {
    "front": re.compile(r"front(al)?( only)?|from the front"),
    "back": re.compile(r"not from front|(all )?from the back|back|rear"),
    "usual": re.compile(r"(attacks? )?from (all )?other (angles|directions)"),
}
"""Keys of DR that name a facing. GCS leaves these out of its totals."""
_CIRCUMSTANCE = re.compile(r" |underside|sole|toes")
"""In a threat, the mark of something that no attack's type or name can show."""


class Table:
    """The lines of a body table. Those of a sub-table share their parent's armor."""

    def __init__(self, table: Row, warnings: list[str]) -> None:
        self.rows: list[Row] = []
        self.keys: list[set[str]] = []
        lines: list[Line] = []
        is_usual = table.text("roll").lower() in ("", "3d", "3d6")
        if not is_usual:
            warnings.append(
                f"Hit locations are rolled on “{table.text('roll')}”, not 3d: random hits land on the torso."
            )
        total = TOTALS[0]
        for row in table.rows("locations"):
            at_most(MOST_ROWS, len(lines), "hit locations")
            slots = max(0, row.whole("slots")) * is_usual
            rolls = tuple(range(total, min(total + slots, TOTALS.stop)))
            total += slots
            parent = Line(row.text("id"), _name(row), row.whole("hit_penalty"), rolls, max(0, row.whole("dr_bonus")))
            lines.append(parent._replace(parts=_faces(row, len(lines), warnings)))
            self.rows.append(row)
            self.keys.append({parent.key.lower(), "all"})
            for part in row["sub_table"].rows("locations"):
                dr = parent.dr + max(0, part.whole("dr_bonus"))
                lines.append(Line(part.text("id"), _name(part), part.whole("hit_penalty", parent.penalty), (), dr))
                self.rows.append(part)
                self.keys.append({parent.key.lower(), part.text("id").lower(), "all"})
        self.anatomy: Anatomy = anatomy_of(table.text("name"), lines[:MOST_LOCATIONS], warnings)

    def protection(self, own: list[Row], worn: list[Row], trusts_totals: bool, warnings: list[str]) -> Protection:
        """The body, with the layers of the character's own traits and of the gear that is worn."""
        rows = [(row, True) for row in own] + [(row, False) for row in worn]
        body, lines = self.anatomy
        keys = {each.name: self.keys[lines[each.name]] if lines else {each.kind, "all"} for each in body.locations}
        bonuses = sum(1 for row, _ in rows for _ in row.features("dr_bonus"))
        at_most(MOST_PLACINGS // len(keys), bonuses, "bonuses to DR", "its character")
        pieces = [piece for row, natural in rows for piece in pieces_of(row, natural, keys, warnings)]
        totals = {}
        for name, index in lines.items():
            calc = self.rows[index]["calc"]
            stored = {key: calc["dr"].whole(key) for key in calc["dr"].data} or {"all": calc.whole("dr")}
            counted = body.location(name).dr + sum(piece.counted for piece in pieces if name in piece.layer.covers)
            if "dr" in calc.data and (trusts_totals or stored.get("all", 0) >= counted):
                totals[name] = _layer(stored)
        return settled(body, pieces, totals)


def _name(row: Row) -> str:
    return row.text("table_name", "choice_name", "id")


def _faces(row: Row, index: int, warnings: list[str]) -> tuple[int, ...]:
    """The line for each face of the sub-table's die. They follow the parent, which takes any face left over."""
    table = row["sub_table"]
    parts = table.rows("locations")
    if not parts:
        return ()
    if table.text("roll").lower() not in ("1d", "1d6", "d6") or index + len(parts) >= MOST_LOCATIONS:
        warnings.append(f"The parts of the {_name(row)} are not rolled on one die, so they can only be aimed at.")
        return ()
    faces = [index + n for n, part in enumerate(parts, 1) for _ in range(min(part.whole("slots"), FACES))]
    return (*faces, *[index] * FACES)[:FACES] if faces else ()


def _layer(amounts: dict[str, int]) -> Armor:
    """In GCS every key but "all" is a difference from it."""
    base = amounts.get("all", 0)
    against: dict[str, int] = {}
    for key, amount in amounts.items():
        for threat in read_threats(key) if key != "all" and amount else ():
            against[threat] = max(0, against.get(threat, base) + amount)
    return Armor(max(0, base), against=against)


def pieces_of(row: Row, natural: bool, keys: dict[str, set[str]], warnings: list[str]) -> list[Piece]:
    """A row's layers. `keys` gives the ids by which a feature may name each location."""
    features = [
        (f, {*map(str.lower, f.texts("locations")), f.text("location").lower()} - {""}, amount)
        for f, amount in row.features("dr_bonus")
    ]
    is_dr = natural and row.name.lower().startswith("damage resistance")
    is_limited_dr = is_dr and any(
        re.match(r"(?i)limited(?! use)|(semi.)?ablative", m.text("name")) for m in row.modifiers
    )
    if not features and not is_limited_dr:
        return []
    own = {place for _, places, _ in features for place in places}
    amounts: dict[str, dict[str, dict[str, int]]] = defaultdict(lambda: defaultdict(lambda: defaultdict(int)))
    for feature, places, amount in features:
        threat = row.filled(feature.text("specialization")).lower() or "all"
        side = next((side for side, words in _SIDES.items() if words.fullmatch(threat)), "")
        if not side and any(map(_CIRCUMSTANCE.search, read_threats(threat))):
            warnings.append(
                f"{row.name}: DR {amount:+g} for “{threat}” is kept, but the fight cannot tell when it holds."
            )
        for name, known in keys.items():
            if known & (places or own):
                amounts[side][name]["all" if side else threat] += int(amount)
    modifiers = (f"{row.filled(m.text('name'))} {m.levels or ''} {_limit(row, m)}" for m in row.modifiers)
    words = "; ".join((*modifiers, row.name, row.notes[:_NOTES_READ]))
    pieces = []
    if is_limited_dr and not amounts:  # Authors strip its features, lest the file's totals count it as plain DR.
        covers = tuple(name for name, known in keys.items() if not any("eye" in key for key in known))
        pieces.append(Piece(described(Armor(int(row.levels), row.name, covers, natural=True), words, warnings), 0))
    for side, by_place in amounts.items():
        facing: Literal["", "front", "back"] = "front" if side == "front" else "back" if side == "back" else ""
        placed = (
            (name, _layer(by_threat).__replace__(name=row.name, natural=natural, side=facing))
            for name, by_threat in by_place.items()
        )
        pieces += [Piece(described(layer, words, warnings), 0 if side else layer.dr) for layer in grouped(placed)]
    weakened: dict[int, list[str]] = defaultdict(list)
    for name, by_threat in amounts.get("", {}).items():
        base = by_threat.get("all", 0)
        if base < 0 or any(base + amount < 0 for amount in by_threat.values()):
            weakened[min(0, base)].append(name)
    return pieces + [Piece(Armor(0, covers=tuple(names)), loss, not loss) for loss, names in weakened.items()]


def _limit(row: Row, modifier: Row) -> str:
    """Limited and Directional name their subject in their notes; other notes only explain."""
    is_limit = re.match("limited|directional", modifier.text("name"), re.I)
    return row.filled(modifier.text("local_notes", "notes")) if is_limit else ""
