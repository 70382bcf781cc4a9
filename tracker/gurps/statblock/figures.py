"""Attributes and other labelled figures: "ST 12", "Speed: 6,25", "Dodge 9*"."""

import re

from tracker.engine.errors import BadInput
from tracker.gurps.sheet.plans import PLANS, plan_named
from tracker.gurps.statblock.draft import Draft, Printed
from tracker.gurps.statblock.notation import NOTHING, NUMBER, read_number, read_weight
from tracker.gurps.statblock.passages import Passage
from tracker.gurps.statblock.patterns import pattern

LARGEST = 1_000_000
_LABELS = {
    "st": "ST|Strength",
    "dx": "DX|Dexterity",
    "iq": "IQ|Intelligence",
    "ht": "HT|Health",
    "will": "Will",
    "per": "Per|Perception",
    "hp": "HP|Hit Points",
    "fp": "FP|Fatigue Points|Fatigue",
    "speed": "Basic Speed|Speed|Spd",
    "move": "Basic Move|Ground Move|Move",
    "air_move": "Air Move",
    "water_move": "Water Move",
    "sm": "SM|Size Modifier|Size",
    "length": "Length|Hexes",
    "tl": "TL|Tech Level",
    "encumbrance": "Encumbrance|Enc",
    "weight": "Weight|Wt",
    "dodge": "Dodge",
    "parry": "Parry|Parry/Block",
    "block": "Block",
    "dr": "DR",
    "pool": "Energy Reserve|ER",
    "derived": "Damage|Dmg|BL|Basic Lift|Thrust|Swing|Thr|Sw|Height|Age|Points|Fright Check",
}
FIELD_BY_LABEL = {label.lower(): field for field, labels in _LABELS.items() for label in labels.split("|")}
LOADS = ("none", "light", "medium", "heavy", "extra-heavy")
_BOUNDS = {"sm": (-30, 50), "length": (1, 100), "tl": (0, 15), "encumbrance": (0, 4), "speed": (0, 1000)}
_LABEL = "|".join(sorted(FIELD_BY_LABEL, key=len, reverse=True))
_DICE = r"\d+d(?: ?[+-] ?\d+)?"
_FIGURE = pattern(
    rf"(?P<label>{_LABEL})(?![a-z])\.? ?[:=]? ?"
    rf"(?P<value>{_DICE}(?: ?/ ?{_DICE})?|\d+' ?\d*\"?|[+-]? ?{NUMBER}(?:\*?/\d+)?[*†^UF]{{0,2}}"
    r"(?: ?\+ ?\d+(?:/\d+)?\*?)*"
    r"(?: ?(?:lbs?|pounds|kg|tons?|oz|hexes|hex|yards?|yds?)\b\.?)?"
    r"|n/a|none|no|--?|(?:light|medium|heavy|extra-heavy|x-heavy))(?![\w/])"
    r"(?P<remarks>(?: ?\((?:[^()]|\([^()]*\)){0,600}\)| ?\[[+-]?\d*\*?\]|\*)*)"
    r"(?P<scope> (?:vs\.?|against|on) [a-z][a-z /]*| flexible\b)?[ ,|]*",
    re.I,
)
_OTHER = pattern(
    r"(?:(?P<hand>left|right)[- ]handed|(?:(?:sex|gender):? ?)?(?P<sex>male|female|sexless)|\d+' ?\d*\"?"
    rf"|(?P<weight>{NUMBER} ?(?:lbs?|kg|tons?))\.?|-?\d+ points"
    r"|Body(?: plan| type)? ?:? ?(?P<body>[a-z][a-z ,()-]{2,40}$)"
    r"|Pool:? \"?(?P<pool>[^\d\"]{1,60}?)\"? (?P<size>\d{1,6}))"
    r"(?![\w:])[ ,|]*",
    re.I,
)
_MORE_DR = pattern(r"(\d[\d/*]*(?: ?\([^()]*\)|(?= ?(?:,(?!\d)|$))))[ ,]*")
_OTHER_MOVE = pattern(
    r"(air|fly\w*|water|swim\w*|ground)(?: move)?:? ?(\d{1,6})|(\d{1,6}) ?(air|fly|water|swim|ground)", re.I
)


def starts_with_figure(text: str) -> bool:
    found = _FIGURE.match(text) or _OTHER.match(text)
    if found is None:
        return False
    rest = text[found.end() :]
    is_prose = rest[:1].islower() and found[0][-1] == " " and "," not in found[0][-2:]
    return not is_prose or bool(_FIGURE.match(rest) or _OTHER.match(rest) or re.match(r"\w+:", rest))


def figure_labels(text: str) -> list[str]:
    """The labels of a line such as "ST DX IQ HT", whose values are on the next."""
    words = text.split()
    return words if len(words) > 2 and all(word.lower() in FIELD_BY_LABEL for word in words) else []


def is_one_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text) or _OTHER.fullmatch(text))


def read_figures(draft: Draft, passage: Passage, among_traits: bool = False) -> Passage:
    """Read the figures at the start of a passage, and return the rest."""
    at = 0
    while found := _FIGURE.match(passage.text, at) or _OTHER.match(passage.text, at):
        part, is_figure = passage.cut(at, at + len(found[0].rstrip(" ,|"))), "label" in found.re.groupindex
        try:
            draft.understood(part, _figure(draft, found, part) if is_figure else _other(draft, found))
        except BadInput as error:
            draft.puzzled(part, f"{part.text}: {error}")
        at = found.end()
        if is_figure and found["label"].upper() == "DR":
            text, place = draft.stated_dr.pop()
            draft.stated_dr.append((f"{text} (natural)" if among_traits else text, place))
            while more := _MORE_DR.match(passage.text, at):
                draft.stated_dr.append((more[1], passage.cut(*more.span(1))))
                draft.understood(passage.cut(*more.span(1)), "DR")
                at = more.end()
    return passage.cut(at)


def _other(draft: Draft, found: re.Match[str]) -> str:
    if found["hand"]:
        draft.fields["left_handed"] = found["hand"].lower() == "left"
    elif found["sex"]:
        draft.fields["male"] = found["sex"].lower() == "male"
    elif found["weight"]:
        draft.fields["weight"] = read_weight(found["weight"])
    elif found["pool"]:
        draft.pools[found["pool"]] = int(found["size"])
    elif found["body"]:
        if not (body := plan_named(found["body"])):
            raise BadInput(f"no such body plan. There is {', '.join(PLANS)}")
        draft.fields["body"] = body
    return "description"


def _figure(draft: Draft, found: re.Match[str], part: Passage) -> str:
    field, value, remarks = FIELD_BY_LABEL[found["label"].lower()], found["value"].lower(), found["remarks"]
    if found["scope"] and field != "dr":
        raise BadInput("a figure that holds only sometimes is not applied")
    if found.end("label") == found.start("value") and field != "sm":
        value = value.removeprefix("-") or value  # "ST-12", as skills are written
    remarks += f" ({found['scope'].strip()})" if found["scope"] else ""
    if field == "encumbrance" and value.replace("x-", "extra-") in LOADS:
        draft.fields[field] = LOADS.index(value.replace("x-", "extra-"))
    elif field == "dr":
        draft.stated_dr.append((("0" if value in NOTHING else found["value"]) + re.sub(r"\[.*?\]", "", remarks), part))
    elif value in NOTHING:
        if field in ("fp", "move", "air_move", "water_move", "st", "iq"):
            draft.fields[field] = 0
        elif field in ("parry", "block"):
            draft.defenses.append(Printed(field, 0, "", part))
    elif field in ("dodge", "parry", "block"):
        draft.defenses.append(Printed(field, int(_number(field, value.rstrip("uf*†"))), value + remarks, part))
        if "/" in found["label"]:
            draft.defenses.append(draft.defenses[-1].__replace__(kind="block", is_optional=True))
    elif field == "weight":
        draft.fields[field] = read_weight(value)
    elif field == "pool":
        draft.pools["Energy Reserve"] = int(_number(field, value))
    elif field == "move":
        _move(draft, value, remarks)
    elif field != "derived":
        draft.fields[field] = _number(field, value)
        if field == "sm" and (hexes := re.search(r"(\d{1,2}) hex", remarks)):
            draft.fields["length"] = max(1, int(hexes[1]))
    return found["label"]


def _move(draft: Draft, value: str, remarks: str) -> None:
    draft.fields["move"] = move = _number("move", value.partition("/")[0])
    if re.fullmatch(r" ?\((air|fly\w*)\)", remarks, re.I):
        draft.fields["air_move"] = move
    for found in _OTHER_MOVE.finditer(remarks):
        medium = (found[1] or found[4]).lower()[0]
        draft.fields["air_move" if medium in "af" else "water_move" if medium in "ws" else "move"] = int(
            found[2] or found[3]
        )
        if medium == "g":
            draft.fields.setdefault("air_move", move)


def _number(field: str, text: str) -> float:
    text = re.sub(r"[*†^]| ?(hexes|hex|yards?|yds?)\.?$", "", text)
    number = read_number(text.replace(",", ".") if field == "speed" else text)
    low, high = _BOUNDS.get(field, (0, LARGEST))
    if not low <= number <= high:
        raise BadInput(f"it must be from {low} to {high:,}")
    if field != "speed" and number != int(number):
        raise BadInput("it must be a whole number")
    return number if field == "speed" else int(number)
