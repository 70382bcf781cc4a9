"""What GCS says of the things that a character can use: gear with its doses, and traits that are actions."""

import re

from tracker.files.gurps.gcs.rows import Row
from tracker.gurps.model.catalogue import BASED_ON, trait_sources
from tracker.gurps.model.sheet.character import Gear, Trait

_BY_PAGES = {
    "B59,P51": "Healing",
    "B93,P84": "Terror",
    "B68,P61": "Mind Control",
    "B36,P41": "Ally",
    "B72,P64": "Obscure",
    "B97,P88": "Warp",
    "B75,P67": "Possession",
    "B92,P82": "Telekinesis",
    "B94,P84": "True Faith",
    "B50,P48": "Duplication",
    "B79,P70": "Rapier Wit",
}
"""A renamed trait keeps the pages of its row in the library."""
_FIGURE_IN_NOTES = re.compile(r"limited use|takes recharge|preparation required|slow and sure|capped", re.I)


def gear_from(row: Row) -> Gear:
    most = max(0, row.whole("max_uses"))
    weight = row.pounds("base_weight", "weight") or 0
    return Gear(row.name, max(1, row.whole("quantity")), weight, row.notes, max(0, min(row.whole("uses"), most)), most)


def with_action_details(trait: Trait, row: Row) -> Trait:
    """With the trait that a home-made one is built on, and the figures that GCS keeps in its modifiers' notes."""
    noted = {each.name: each.notes for each in row.modifiers if each.notes and _FIGURE_IN_NOTES.match(each.name)}
    details = tuple(f"{each}: {noted[each].partition(',')[0]}" if each in noted else each for each in trait.details)
    if row.rows("weapons") or any(trait_sources(trait.name, trait.level, details)):
        return trait.__replace__(details=details)
    pages = row.text("reference").replace(" ", "").split(",")
    base = _BY_PAGES.get(",".join(pages[:2])) or _renamed_from(trait.name, pages)
    return trait.__replace__(details=(BASED_ON + base, *details) if base else details)


def _renamed_from(name: str, pages: list[str]) -> str:
    """A book's trait whose name is the end or the start of this one, and whose page it cites: "Ghostly Flight"."""
    words = name.partition(" (")[0].split()
    for count in range(len(words) - 1, 0, -1):
        for part in (" ".join(words[-count:]), " ".join(words[:count])):
            if any(source.row.page in pages for source in trait_sources(part)):
                return part
    return ""
