"""An equipment list, whose items may be weapons, shields or armor: "mail shirt (DR 4/2*, torso)"."""

import re

from tracker.gurps.model.item_names import inscribed
from tracker.gurps.model.sheet.character import Gear
from tracker.gurps.statblock.arms import continues_weapon, open_weapon, read_weapon_figures
from tracker.gurps.statblock.attributes import is_one_figure, read_figures, read_named_dr
from tracker.gurps.statblock.draft import Draft
from tracker.gurps.statblock.guesses import guess_db
from tracker.gurps.statblock.notation import NUMBER, read_weight
from tracker.gurps.statblock.passages import Passage, bracketed, details, items, unquoted
from tracker.gurps.statblock.patterns import pattern

_ITEM = pattern(r'("[^"]*"|[^()]+?) ?\((.*)\)', re.S)
_SHIELD = pattern(r"(?:an? |and )*((?:[a-z]+ ){0,2}(?:shield|buckler))(?: DB:? ?\+?(\d))?", re.I)
_COUNTED = pattern(r"(\d{1,6}) ?x? (?!pts? |points? )([^\W\d].*)|(.+) x ?(\d{1,6})", re.S)


def lists_weapon(text: str) -> bool:
    found = _ITEM.fullmatch(text)
    return bool(found and continues_weapon(found[2]) and not _is_a_scroll(found[1]))


def _is_a_scroll(name: str) -> bool:
    """Its "(3 FP)" is not the cost of an attack."""
    written = inscribed(unquoted(name))
    return written is not None and written.is_scroll


def read_equipment(draft: Draft, passage: Passage) -> None:
    for item in items(passage):
        found = _ITEM.fullmatch(item.text)
        if found and continues_weapon(found[2]) and not _is_a_scroll(found[1]):
            name = unquoted(found[1])
            draft.understood(item.cut(0, found.end(1)), "weapon")
            weapon = open_weapon(draft, name[:1].upper() + name[1:], None)
            read_weapon_figures(draft, weapon, item.cut(*found.span(2)))
        elif re.match(r"DR\b", item.text) and is_one_figure(item.text):
            read_figures(draft, item)
        elif found and (dr := re.fullmatch(r'([^"]*[,;] ?)?DR:? ?([\d/*+F]+)[,; ]*(.*)', found[2], re.I | re.S)):
            draft.worn.append((f'{dr[2]} ("{unquoted(found[1])}", {dr[1] or ""}{dr[3]})', item))
            draft.understood(item, "armor")
        elif (shield := _SHIELD.fullmatch(item.text)) and (shield[2] or guess_db(shield[1])):
            weapon = open_weapon(draft, shield[1][0].upper() + shield[1][1:], None)
            weapon.fields["db"] = int(shield[2] or guess_db(shield[1]))
            draft.understood(item, "shield")
        elif not read_named_dr(draft, item):
            draft.gear.append(_gear(item.text))
            draft.understood(item, "gear")


def _gear(text: str) -> Gear:
    name, groups = bracketed(text)
    quantity, weight, notes, uses, max_uses = 1, 0.0, [], 0, 0
    if found := _COUNTED.fullmatch(name):
        name, quantity = found[2] or found[3], int(found[1] or found[4])
    for detail in details(groups):
        if re.fullmatch(rf"{NUMBER} ?(?:lbs?|kg|oz)\.?", detail, re.A):
            weight = read_weight(detail)
        elif found := re.fullmatch(r"(\d{1,4})(?:/(\d{1,4}))? (?:uses?|doses?|charges?)", detail, re.I | re.A):
            uses, max_uses = int(found[1]), int(found[2] or found[1])
        else:
            notes.append(unquoted(detail))
    return Gear(unquoted(name), quantity, weight, ", ".join(notes), uses, max_uses)
