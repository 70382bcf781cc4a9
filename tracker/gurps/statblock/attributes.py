"""Attributes and other labelled figures: "ST 12", "Speed: 6,25", "Dodge 9*"."""

import re
from functools import lru_cache

from tracker.engine.errors import BadInput
from tracker.gurps.model.sheet.body_plans import PLANS, plan_named
from tracker.gurps.statblock.draft import Draft, Printed
from tracker.gurps.statblock.notation import NOTHING, NUMBER, read_number, read_weight
from tracker.gurps.statblock.passages import Passage, quoted
from tracker.gurps.statblock.patterns import pattern
from tracker.gurps.statblock.prose import is_sentence
from tracker.gurps.statblock.protection import read_places, usual_places

LARGEST = 1_000_000
_MOST_DEFENSES = 40
_LABELS = {
    "st": "ST|Strength",
    "dx": "DX|Dexterity",
    "iq": "IQ|Intelligence",
    "ht": "HT|Health",
    "will": "Will|Willpower",
    "per": "Per|Perception",
    "hp": "HP|Hit Points|Hits",
    "fp": "FP|Fatigue Points|Fatigue",
    "speed": "Basic Speed|Speed|Spd",
    "move": "Basic Move|Ground Move|Move (Ground)|Move",
    "air_move": "Air Move|Flight Move|Flying Move|Fly Move|Move (Air)",
    "water_move": "Water Move|Swim Move|Swimming Move|Move (Water)",
    "sm": "SM|Size Modifier|Size",
    "length": "Length|Hexes",
    "tl": "TL|Tech Level",
    "encumbrance": "Encumbrance|Enc",
    "weight": "Weight|Wt",
    "dodge": "Dodge",
    "parry": "Parry|Parry/Block|Block/Parry",
    "block": "Block",
    "dr": "DR",
    "pool": "Energy Reserve|ER",
    "derived": "Damage|Dmg|BL|Basic Lift|Thrust|Swing|Thr|Sw|Height|Age|Points|Fright Check",
}
FIELD_BY_LABEL = {label.lower(): field for field, labels in _LABELS.items() for label in labels.split("|")}
LOADS = ("none", "light", "medium", "heavy", "extra-heavy")
_BOUNDS = {"sm": (-30, 50), "length": (1, 100), "tl": (0, 15), "encumbrance": (0, 4), "speed": (0, 1000)}
_LABEL = "|".join(map(re.escape, sorted(FIELD_BY_LABEL, key=len, reverse=True)))
_DICE = r"\d+d(?: ?[+-] ?\d+)?"
_MEDIUM = "(?:air|fly|flying|flight|water|swim|swimming|ground|land)"
_FIGURE = pattern(
    rf"(?P<label>{_LABEL})(?![a-z])\.? ?(?:[:=]|-(?= \d))? ?"
    rf"(?P<value>{_DICE}(?: ?/ ?{_DICE})?|\d+' ?\d*\"?|[+-]? ?{NUMBER}(?:\*?/\d+)?[*†^UF]{{0,2}}"
    r"(?: ?\+ ?\d+(?:/\d+)?\*?)*"
    r"(?: ?(?:lbs?|pounds|kg|tons?|oz|hexes|hex|yards?|yds?)\b\.?)?"
    r"|n/a|none|no|--?|(?:light|medium|heavy|extra-heavy|x-heavy))(?![\w/%]|\+(?! ?DB)|[.,]\d)"
    r"(?: ?\+ ?DB:? ?(?P<db>\d)?| DB\b(?!:? ?\d))?"
    r"(?P<remarks>(?: ?\((?:[^()]|\([^()]*\)){0,600}\)| ?\[[+-]?\d*\*?\]|\*)*)"
    r"(?P<scope> (?:vs\.?|against|on) [a-z][a-z /]*| flexible\b)?"
    rf"(?P<media>(?: {_MEDIUM}\b(?! Move|:| \d))?(?:(?: ?[,/] ?| )(?:\d+ \(?{_MEDIUM}\b\)?|{_MEDIUM}:? \d+\b))*)[ ,|]*",
    re.I,
)
_OTHER = pattern(
    r"(?:(?P<hand>left|right)[- ]handed|(?:(?:sex|gender):? ?)?(?P<sex>male|female|sexless)|\d+' ?\d*\"?"
    rf"|(?P<weight>{NUMBER} ?(?:lbs?|kg|tons?))\.?|-?\d+ points"
    r"|Tactics (?P<tactics>simple|cunning|usual)"
    r"|Body(?: plan| type)? ?:? ?(?P<body>[a-z][a-z ,()-]{2,40}$)"
    r"|(?:Shield )?DB:? ?\+?(?P<db>\d)|(?P<labels>(?:Move|Speed|Dodge|Parry|Block|PD|DR|HP|FP|Will|Per)/[a-z]{2,5}):? ?"
    r"(?P<values>\d[\d.]{0,5} ?/ ?\d{1,6})"
    r"|Pool:? \"?(?P<pool>[^\d\"]{1,60}?)\"? (?P<size>\d{1,6}))"
    r"(?![\w:])[ ,|]*",
    re.I,
)
_MORE_DR = pattern(r"(\d[\d/*]*(?: ?\([^()]*\)|(?= ?(?:,(?!\d)|$))))[ ,]*")
_OTHER_MOVE = pattern(rf"({_MEDIUM})(?: move)?:? ?(\d{{1,6}})|(\d{{1,6}})(?:/\d+)? ?(?:in |on |\()?({_MEDIUM})", re.I)
_MOVE_BY_INITIAL = {"a": "air_move", "f": "air_move", "w": "water_move", "s": "water_move", "g": "move", "l": "move"}
_UNKNOWN = pattern(r"[A-Z][A-Za-z]{0,15}:? [+-]?\d[\d./]{0,9}[ ,|]+")
_NAMED_DR = pattern(r"([^\W\d][\w' -]{0,40}?),? \(?DR:? ?(\d[\d/*+]{0,12})\)?(?: \((.*)\))?")
_ANY_DR = pattern(r"\bDR:? ?(\d[\d/*+]{0,12})(?![\w.])")
_BARE_DR = pattern(r"DR:? ?[\d/*+]+ [A-Za-z]")
_ARMOR_NAME = pattern(
    r"(?:[^\W\d][\w'-]* ){0,3}"
    r"(?:armou?r|\w*mail|leathers?|\w*plate|vest|jacket|coat|\w*suit|helm|helmet|cap|cuirass|boots|gloves|gauntlets|shirt)",
    re.I,
)
_LONGEST_ARMOR = 120
_ARMOR = pattern(r"armou?r|mail|leather|plate|cloth|scale|laminate|vest|jacket|helm|cuirass|hide|skin|fur\b", re.I)


@lru_cache(256)
def starts_with_figure(text: str) -> bool:
    """A sentence that only begins like one does not."""
    found, at = _figure_at(text, 0), 0
    if found is None:
        return False
    is_alone = not _figure_at(text, found.end())
    while following := _figure_at(text, at):
        found, at = following, following.end()
    rest = re.split(r"[.;(]", text[at : at + 200])[0]
    if ":" in rest or re.match(r"[\w ]+-\d|[\w ]+\(\d+\)", text[at : at + 60]):
        return True
    goes_on = rest[:1].islower() and found[0][-1] == " " and "," not in found[0][-2:]
    is_conditional = re.match(r"(?:and|or|but|for|in|if|when|while) ", rest)
    is_subject = is_sentence(rest) and (rest[0].islower() or "label" not in found.re.groupindex)
    return not (is_conditional or (is_alone and (goes_on or is_subject)))


def _figure_at(text: str, at: int) -> re.Match[str] | None:
    return _OTHER.match(text, at) or _FIGURE.match(text, at)


def names_dr(text: str) -> re.Match[str] | None:
    """Match "Leather Armor DR 2"."""
    found = _NAMED_DR.fullmatch(text.removesuffix("."))
    return found if found and _ARMOR.search(found[1]) and not is_sentence(f"{found[1]} DR") else None


def _with_places(draft: Draft, name: str, details: list[str]) -> list[str]:
    """A vest that names no location covers what a vest does."""
    is_placed = any(read_places(word, draft.base.body) for word in (*details, *re.findall(r"\w+", " ".join(details))))
    return details if is_placed else [*(usual_places(name, draft.base.body) or ()), *details]


def read_named_dr(draft: Draft, passage: Passage) -> bool:
    if not (found := names_dr(passage.text)):
        return False
    details = ", ".join(_with_places(draft, found[1], re.split(r" ?[,;] ?", found[3] or "")))
    draft.worn.append((f'{found[2]} ("{found[1]}", {details})', passage))
    draft.understood(passage, "armor")
    return True


def read_placed_dr(draft: Draft, passage: Passage) -> bool:
    """Read armor whose name, DR and locations stand in any order: "Vest: DR 8 (torso)", "DR 8 vest, torso"."""
    text = passage.text.removesuffix(".")
    if len(text) > _LONGEST_ARMOR or names_dr(text) or is_one_figure(text) or not (found := _ANY_DR.search(text)):
        return False
    before, after = (
        re.split(r"[(),:]|\b(?:on|over|covering|for|the)\b", each)
        for each in (text[: found.start()], text[found.end() :])
    )
    names, details = [], []
    for part in filter(None, (each.strip(" -") for each in (*before, *after))):
        words = part.split()
        cut = next(
            at for at in range(len(words) + 1) if at == len(words) or _is_armor_detail(draft, " ".join(words[at:]))
        )
        names += [" ".join(words[:cut])] * bool(cut)
        details += [" ".join(words[cut:])] * (cut < len(words))
    is_armor = len(names) == 1 and _ARMOR_NAME.fullmatch(names[0]) and not is_sentence(f"{names[0]} DR")
    if not (is_armor or (not names and details and _BARE_DR.match(text))):
        return False
    details = _with_places(draft, names[0], details) if names else details
    entry = f"{found[1]} ({', '.join((*map(quoted, names), *details))})"
    (draft.worn if names else draft.stated_dr).append((entry, passage))
    draft.understood(passage, "armor")
    return True


def _is_armor_detail(draft: Draft, text: str) -> bool:
    return text.lower() == "flexible" or bool(read_places(text, draft.base.body))


def figure_labels(text: str) -> list[str]:
    """The labels of a line such as "ST DX IQ HT", whose values are on the next."""
    words = text.split()
    return words if len(words) > 2 and all(word.lower() in FIELD_BY_LABEL for word in words) else []


def is_one_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text) or _OTHER.fullmatch(text))


def read_figures(draft: Draft, passage: Passage, among_traits: bool = False) -> Passage:
    """Read the figures at the start of a passage, and return the rest."""
    at = 0
    while True:
        if not (found := _figure_at(passage.text, at)):
            unknown = _UNKNOWN.match(passage.text, at)
            if not unknown or not (found := _FIGURE.match(passage.text, unknown.end())):
                return passage.cut(at)
            draft.puzzled(passage.cut(at, at + len(unknown[0].rstrip(" ,|"))))
            at = unknown.end()
        part, is_figure = passage.cut(at, at + len(found[0].rstrip(" ,|"))), "label" in found.re.groupindex
        try:
            draft.understood(part, _figure(draft, found, part) if is_figure else _other(draft, found, part))
        except BadInput as error:
            draft.puzzled(part, f"{part.text}: {error}")
        at = found.end()
        if is_figure and found["label"].upper() == "DR":
            if among_traits and draft.stated_dr and draft.stated_dr[-1][1] == part:
                draft.trait_dr.append((f"{draft.stated_dr.pop()[0]} (natural)", part))
            while more := _MORE_DR.match(passage.text, at):
                draft.stated_dr.append((more[1], passage.cut(*more.span(1))))
                draft.understood(passage.cut(*more.span(1)), "DR")
                at = more.end()


def _other(draft: Draft, found: re.Match[str], part: Passage) -> str:
    if found["labels"]:
        for label, value in zip(found["labels"].split("/"), found["values"].split("/"), strict=True):
            if figure := _FIGURE.fullmatch(f"{label} {value.strip()}"):
                _figure(draft, figure, part)
            elif float(read_number(value)):
                draft.puzzled(part, f"“{label} {value.strip()}” is not applied")
        return found["labels"]
    if found["db"]:
        draft.db = int(found["db"])
        return "DB"
    if found["hand"]:
        draft.fields["left_handed"] = found["hand"].lower() == "left"
    elif level := (found["tactics"] or "").lower():
        draft.fields["tactics"] = None if level == "usual" else level
    elif found["sex"]:
        draft.fields["male"] = found["sex"].lower() == "male"
    elif found["weight"]:
        _state(draft, "weight", str(read_weight(found["weight"])))
        draft.fields["weight"] = read_weight(found["weight"])
    elif found["pool"]:
        draft.pools[found["pool"]] = int(found["size"])
    elif found["body"]:
        if not (body := plan_named(found["body"])):
            raise BadInput(f"no such body plan. There is {', '.join(PLANS)}")
        draft.fields["body"] = body
    return "description"


def _state(draft: Draft, key: str, value: str) -> None:
    """What a text says of a figure for the second time is about something else: a leader, a spell, another form."""
    if draft.stated.setdefault(key, value) != value and not draft.is_one_line:
        raise BadInput(f"it was already given as {draft.stated[key]}, which is kept")


def _figure(draft: Draft, found: re.Match[str], part: Passage) -> str:
    field, value, remarks = FIELD_BY_LABEL[found["label"].lower()], found["value"].lower(), found["remarks"]
    if (found["scope"] and field != "dr") or (found["media"] and not field.endswith("move")):
        raise BadInput("a figure that holds only sometimes is not applied")
    if found.end("label") == found.start("value") and field != "sm":
        value = value.removeprefix("-") or value  # "ST-12", as skills are written
    remarks += f" ({found['scope'].strip()})" if found["scope"] else ""
    if field in ("dodge", "parry", "block") and len(draft.defenses) >= _MOST_DEFENSES:
        raise BadInput(f"a character may list {_MOST_DEFENSES} defenses")
    if field not in ("dr", "derived", "weight"):
        use = remarks if field in ("parry", "block") else f"{remarks}{found['media']}" if field == "move" else ""
        is_basic_move = found["label"].lower() == "basic move"
        _state(draft, "basic move" if is_basic_move else field + re.sub(r"[\W\d]", "", use), value.rstrip("*†"))
    if field in ("hp", "fp", "ht") and (both := re.fullmatch(r"(\d+)/(\d+)", value)):
        value = both[1] if field == "ht" else max(both[1], both[2], key=int)
        if field == "ht":  # The third edition's way to give HP.
            draft.fields.setdefault("hp", _number("hp", both[2]))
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
        score = sum(int(_number(field, term.strip(" uf*†"))) for term in value.lstrip("+").split("+"))
        is_apart = re.search(r"\+ ?DB", part.text.partition("(")[0], re.I)
        if added := re.search(r"\+ ?(\d) DB", part.text, re.I):
            remarks += " with DB" * ("+" in value[1:])
        draft.db = int(found["db"] or (added[1] if added else draft.db))
        draft.defenses.append(Printed(field, score, f"{value}{remarks}{' without DB' if is_apart else ''}", part))
        if "/" in found["label"]:
            draft.defenses.append(draft.defenses[-1].__replace__(kind="block", is_optional=True))
    elif field == "weight":
        draft.fields[field] = read_weight(value)
    elif field == "pool":
        draft.pools["Energy Reserve"] = int(_number(field, value))
    elif field.endswith("move"):
        _move(draft, field, value, remarks + found["media"])
    elif field != "derived":
        draft.fields[field] = _number(field, value)
        if field == "sm" and (hexes := re.search(r"(\d{1,2}) hex", remarks)):
            draft.fields["length"] = max(1, int(hexes[1]))
    return found["label"]


def _move(draft: Draft, field: str, value: str, remarks: str) -> None:
    """Of two figures the second is a top speed, unless words say where it holds: "1/12 (air)"."""
    figures = [_number("move", part) for part in value.split("/")]
    moves = {field: figures[0]}
    if named := re.match(rf" ?\(?(?:in |on )?({_MEDIUM})(?: ?/ ?({_MEDIUM}))?\b(?!(?: move)?:? ?\d)", remarks, re.I):
        media = [_MOVE_BY_INITIAL[word[0].lower()] for word in named.groups() if word]
        moves |= zip(reversed(media), reversed(figures if media != ["move"] else figures[:1]), strict=False)
        if field in draft.fields and len(figures) == 1 and field not in media:
            del moves[field]
    for found in _OTHER_MOVE.finditer(remarks, named.end() if named else 0):
        medium, move = _MOVE_BY_INITIAL[(found[1] or found[4])[0].lower()], int(found[2] or found[3])
        if medium == "move" == field and not named:
            if move >= figures[0]:
                continue
            moves.setdefault("air_move", figures[0])
        moves[medium] = move
    draft.fields |= moves


def _number(field: str, text: str) -> float:
    text = re.sub(r"[*†^]| ?(hexes|hex|yards?|yds?)\.?$", "", text)
    number = read_number(text.replace(",", ".") if field == "speed" else text)
    low, high = _BOUNDS.get(field, (0, LARGEST))
    if not low <= number <= high:
        raise BadInput(f"it must be from {low} to {high:,}")
    if field != "speed" and number != int(number):
        raise BadInput("it must be a whole number")
    return number if field == "speed" else int(number)
