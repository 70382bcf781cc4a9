"""The items of a stat block's lists: traits, skills and spells."""

import re

from tracker.gurps.model.catalogue import spell_row
from tracker.gurps.model.sheet.character import Mark, Skill, Spell, Trait
from tracker.gurps.statblock.draft import Draft
from tracker.gurps.statblock.notation import Fields
from tracker.gurps.statblock.passages import QUOTED, Passage, bracketed, details, items, unquoted
from tracker.gurps.statblock.patterns import pattern
from tracker.gurps.statblock.vocabulary import vocabulary

_COST = pattern(rf"({QUOTED})| ?\[[+-]?\d*\*?\][*†‡]*")
_QUOTED = pattern(r'("[^"]*")(.*)', re.S)
_LEVELLED = pattern(
    r'(?P<name>"[^"]*"|[^\W\d](?:[^()]|\([^()]*\)){0,120}?)'
    r"(?: ?\((?:\w{2,4}/)?(?:E|A|H|VH|W)\)(?: [A-Z][a-z/ ]{4,30}[+-]\d\d?(?= \[))?"
    r"| \w{2,4}/(?:E|A|H|VH|W)\b(?: -(?= [A-Z]))?)?"
    r"(?: ?(?P<basis>\b(?:ST|DX|IQ|HT|Will|Per)) ?(?:[+-] ?\d+)?)?(?: ?\[\d*\])?"
    r"(?: ?[-:=] ?| |(?P<open> ?\())(?P<level>\d{1,3})(?![\dd])(?(open)\))[*†‡]*"
    r"(?: ?\[\d*\])?(?: ?\((?P<more>(?:[^()]|\([^()]*\))*)\))?"
    r"(?: ?\[\d*\])?(?: |$)",
    re.I,
)
_RELATIVE = pattern(r"([^\W\d][\w /'()-]{1,60}?)(?: at|:)? (ST|DX|IQ|HT|Will|Per)( ?[+-] ?\d)?")
_TITLE = r"[A-Z][\w'/-]*(?: (?:[A-Z][\w'/-]*|to|of|or|and)){0,4}(?: \+?\d+)?"
_SELF_CONTROL = pattern(r"(?:CR:? ?)?(6|9|12|15)( or less)?", re.I)
_APPEARS = pattern(r"ally|allies|enem|duty|patron|contact|dependent|secret|reputation", re.I)
"""Their "9 or less" is how often they come up."""
TOLERANCES = ("Diffuse", "Homogenous", "Unliving", "No Blood", "No Brain", "No Eyes", "No Head", "No Neck", "No Vitals")
SPELL_KINDS = ("Regular", "Area", "Missile", "Melee", "Blocking", "Information", "Special", "Enchantment", "Jet")
SPELL_FIELDS = {
    "cost": "cost",
    "upkeep": "upkeep",
    "time": "time",
    "duration": "duration",
    "resisted by": "resisted_by",
    "class": "kind",
    "note": "notes",
}


def usual_spell_kind(name: str) -> str:
    return next((kind for kind, names in vocabulary().spell_kinds.items() if name.lower() in names), "Regular")


def skill_name(text: str) -> str:
    return " ".join(re.sub(r"/TL ?[\d^+]*", "", text, flags=re.I).replace("(", " (").split())


def read_trait(text: str) -> Trait:
    """Read "Hard to Kill 2", "Overconfidence (12) [-5]" or "Injury Tolerance (Unliving, No Blood)"."""
    text = _COST.sub(r"\1", text).strip()
    quoted = _QUOTED.fullmatch(text)
    outside, groups = bracketed(quoted[2] if quoted else text)
    level = re.search(r"(?:^| )\+?(\d{1,6})$", outside)
    name = unquoted(quoted[1]) if quoted else outside[: level.start() if level else None].rstrip("*†")
    control, notes, rest, bonuses = 0, "", [], []
    marked: Mark = ""
    for detail in details(groups):
        if (found := _SELF_CONTROL.fullmatch(detail)) and not (found[2] and _APPEARS.match(name)):
            control = int(found[1])
        elif detail.startswith('note "'):
            notes = unquoted(detail[5:])
        elif detail.startswith('bonus "'):
            bonuses.append(unquoted(detail[6:]))
        elif detail in ("no bearing", "counted"):
            marked = "counted" if detail == "counted" else "no bearing"
        elif re.fullmatch(r"\d", detail) and not level and len(groups) == 1:
            level = re.search(r"(\d)", detail)
        elif not re.fullmatch(r"[+-]\d+%", detail):
            rest.append(unquoted(detail))
    return Trait(name, int(level[1]) if level else 0, tuple(rest), control, notes, tuple(bonuses), marked)


def read_traits(draft: Draft, passage: Passage) -> None:
    for item in items(passage):
        trait = read_trait(item.text.removeprefix("and "))
        if trait.name.lower() in ("none", "-", "n/a"):
            draft.understood(item, "no traits")
        elif not re.search(r"[^\W\d]", trait.name):
            draft.puzzled(item)
        else:
            draft.traits.append(trait)
            draft.understood(item, "trait")


def kind_of_list(paragraph: Passage) -> str:
    """What a list without a heading holds, if that is plain: "skills" or "traits"."""
    entries = [item.text for item in items(paragraph, ",", ";", ".")]
    if entries and all(re.fullmatch(r"[A-Z][^:]{2,50}[a-z)!\d]-(?:[5-9]|\d\d)", each) for each in entries):
        return "skills"
    is_titled = all(re.fullmatch(_TITLE, bracketed(each)[0]) for each in entries)
    return "traits" if is_titled and paragraph.text.count(";") > 1 else ""


def read_levels(draft: Draft, passage: Passage, meaning: str) -> None:
    """Read skills or spells, as `meaning` says."""
    for item in items(passage):
        at, relative = 0, _RELATIVE.fullmatch(item.text) if meaning == "skill" else None
        while not relative and (found := _LEVELLED.match(item.text, at)):
            name = (
                unquoted(found["name"])
                if found["name"][0] == '"'
                else skill_name(re.sub("^(?:and|or|one of) ", "", found["name"]))
            )
            level, more = int(found["level"]), found["more"] or ""
            if meaning == "spell":
                if found["basis"] and spell_row(whole := f"{name} {found['basis']}"):
                    name = whole
                draft.spells[name.lower()] = _spell(name, level, more)
            else:
                said = re.fullmatch(r"(ST|DX|IQ|HT|Will|Per)?(?:[;,] )?(?:from (.+))?", more)
                basis, defaults_to = found["basis"] or (said and said[1]) or "", (said and said[2]) or ""
                basis = basis.upper() if len(basis) == 2 else basis.title()
                draft.skills[name.lower()] = Skill(name, level, basis, defaults_to)
            draft.understood(item.cut(at, found.end()), meaning)
            at = found.end()
        if found := relative:
            name, basis = skill_name(found[1]), found[2].upper() if len(found[2]) == 2 else found[2].title()
            draft.skills[name.lower()] = Skill(name, int((found[3] or "0").replace(" ", "")), basis)
            draft.relative_skills.append(draft.skills[name.lower()])
            draft.understood(item, meaning)
        elif (rest := item.cut(at)).text and rest.text.lower() != "none":
            draft.puzzled(rest, f"“{rest.text[:80]}” is not a {meaning} with a level, such as Knife-12")


def _spell(name: str, level: int, more: str) -> Spell:
    fields: Fields = {"kind": usual_spell_kind(name)}
    for detail in details([more]):
        label = next((label for label in SPELL_FIELDS if detail.lower().startswith((f"{label} ", f"{label}:"))), "")
        if label:
            fields[SPELL_FIELDS[label]] = unquoted(detail[len(label) + 1 :])
        elif detail.startswith('effect "'):
            fields["effects"] = (*fields.get("effects", ()), unquoted(detail[7:]))
        elif detail.title() in SPELL_KINDS:
            fields["kind"] = detail.title()
        else:
            fields["notes"] = "; ".join(filter(None, (fields.get("notes"), detail)))
    return Spell(name, level, **fields)
