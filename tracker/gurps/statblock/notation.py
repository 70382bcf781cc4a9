"""The figures of a weapon or of armor, as books and sheets spell them.

Each reader returns the fields that the text sets, or raises BadInput. A dash or "n/a" sets none.
"""

import re
from collections.abc import Callable
from typing import Any, Literal

from tracker.engine.dice import Dice, plain_signs
from tracker.engine.errors import BadInput
from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.damage import (
    DIRECT,
    FLAGS,
    HOT_FRAGMENTS,
    IGNORES_DR,
    KIND_NAMES,
    KINDS,
    PIERCING,
    Damage,
)
from tracker.gurps.model.sheet.weapons import CLOSE
from tracker.gurps.statblock.patterns import pattern
from tracker.gurps.statblock.rider_reading import with_own_riders

Fields = dict[str, Any]
NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,3}(?!\d)|\d{1,9}(?:[.,]\d{1,6})?|\.\d{1,6})"
NOTHING = frozenset({"", "-", "--", "n/a", "na", "no", "none"})
LONGEST_REACH = 200
YARDS_IN_A_MILE = 1760
_POUNDS = {"kg": 2.0, "g": 0.002, "oz": 1 / 16, "t": 2000.0, "tn": 2000.0, "ton": 2000.0, "tons": 2000.0}
"""GURPS takes a kilogram as two pounds (B9)."""

_KIND_WORDS = {kind: kind for kind in (*KINDS, DIRECT)} | {name: kind for kind, name in KIND_NAMES.items()}
_KIND_WORDS |= {"bur": "burn", "brn": "burn", "corr": "cor", "corrosive": "cor", "crush": "cr", "impale": "imp"}
_KIND_WORDS |= {"fp": "fat", "poison": "tox", "pierce": "pi", "inj": "tox", "injury": "tox", "hp": "tox"}
_FLAG_WORDS = {flag: flag for flag in FLAGS} | {"exp": "ex", "explosive": "ex", "explosion": "ex", "surr": "sur"}
_FLAG_WORDS |= {"incendiary": "inc", "surge": "sur", "radiation": "rad", "double knockback": "dkb"}
_FLAG_WORDS |= {"no knockback": "nkb", "no wounding": "nw", "no blunt trauma": "nbt", "kb": "nw", "knockback": "nw"}
_FLAG_WORDS |= {"knock": "nw"}
_ELEMENTS = frozenset({"cold", "freezing", "fire", "dehydrate", "lightning", "electrical"})


def _any_of(words: dict[str, str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_ADDS = r"(?: ?[+-] ?\d{1,6}(?![\dd]))?"
_DICE = rf"\d{{1,4}}d6?(?![a-wyz\d]){_ADDS}(?: ?[x*] ?\d{{1,6}}(?!\d){_ADDS})?"
_BY_ST = rf"(?P<by>thr(?:ust)?|sw(?:ing|ung)?)\b{_ADDS}"
_SPELLINGS = (
    pattern(rf"(?P<kind>{_any_of(_KIND_WORDS)}):? (?P<dice>{_DICE})", re.I),
    pattern(rf"{_BY_ST}(?: ?[:=] ?| )(?P<dice>{_DICE})", re.I),
    pattern(rf"{_BY_ST} ?\((?P<dice>{_DICE})\)", re.I),
    pattern(rf"{_BY_ST}[ /](?P<kind>{_any_of(_KIND_WORDS)})(?::? |(?P<open> ?\())(?P<dice>{_DICE})(?(open)\))", re.I),
    pattern(rf"(?P<dice>{_DICE}) (?P<open>\()?{_BY_ST}(?(open)\)|/?)(?= ?[a-z(])", re.I),
)
"""Other orders for dice, their type and the ST-based damage that they come from."""
_AMOUNT = pattern(
    rf"~?(?:(?P<strength>thr(?:ust)?|sw(?:ing)?)\b(?: ?\+ ?(?P<more>{_DICE})|(?P<adds> ?[+-] ?\d{{1,6}}))?"
    rf"|(?P<dice>{_DICE})|(?:r-)?(?P<resisted>HT|Will|ST|DX|IQ|Per)\b(?!/| weapon| level)(?P<resist> ?[+-] ?\d{{1,3}})?"
    r"|(?P<fixed>\d{1,6})(?![\d,])(?: points?\b(?: of\b)?)?)?"
    r" ?(?:\((?P<divisor>\d{0,4}[.,]?\d{1,3}|∞|inf|ignores DR)\))?",
    re.I,
)
_KIND = pattern(rf"[ ,]*({_any_of(_KIND_WORDS)})(?![a-z])(?: damage\b)?[*†]?", re.I)
_FLAG = pattern(rf"[ ,]*({_any_of(_FLAG_WORDS)})(?![a-z])[*†]?", re.I)
_FRAGMENTS = pattern(
    rf" ?\[ ?({_DICE}) ?(?:\((\d{{0,4}}[.,]?\d{{1,3}}|∞)\))? ?({_any_of(_KIND_WORDS)})?(?: inc)?[*†]? ?\]", re.I
)
_RIDING_KINDS = ("tox", "fat", "burn", "cor")
"""In square brackets these are fragments only after an explosion: sheets also put a poison there."""
_AFFLICTION = pattern(r" ?aff(?:liction)?\b\.?", re.I)
_RESISTANCE = pattern(r"\b(HT|Will)( ?[+-] ?\d{1,3})?(?: roll)? to resist", re.I)
STARTS_DAMAGE = pattern(
    rf"~?(?:{_DICE}|(?:thr|sw)\b|(?:thrust|swing|swung)(?: ?[+-] ?\d|[ /](?:cut|imp|cr))"
    rf"|(?:thrust|swing|swung|cut|cutting|imp|impaling|cr|crushing|pi[+-]*|piercing|burn|burning):? \(?{_DICE}"
    rf"|(?:HT|Will)(?: ?[+-] ?\d+)? ?(?:\([\d.∞]+\))? ?aff"
    rf"|\d{{1,6}} ?(?:\([\d.∞]+\))? ?(?:points? (?:of )?)?(?:{_any_of(_KIND_WORDS)})(?![a-z:])(?<![HF]P(?= \d))"
    r"|spec(?:ial)?\b)",
    re.I,
)
_RIDER = pattern(
    r"\s*(?:(?:[+,]|\bplus\b|\band\b|\bwith\b)\s*)?\b(follow[- ]?up|linked)\b:?\s*"
    rf"|(?<=[a-z+)\]-])\s(?:\+|plus )\s*(?=\d+d|\d+ (?:points?|FP|{_any_of(_KIND_WORDS)})\b)",
    re.I,
)


def plain(text: str) -> str:
    return " ".join(plain_signs(text).split())


def _match(source: str, text: str, what: str) -> re.Match[str]:
    found = re.fullmatch(source, plain(text).replace(" ", ""), re.I | re.A)
    if not found:
        raise BadInput(f"“{text}” is not {what}")
    return found


def read_number(text: str) -> float:
    """A comma before exactly three digits separates thousands; any other is a decimal point."""
    digits = _match(rf"[+-]?{NUMBER}", text, "a number")[0]
    return float(digits.replace(",", "" if re.search(r"[1-9]\d*,\d{3}(?!\d)", digits) else "."))


def read_weight(text: str) -> float:
    found = _match(rf"({NUMBER})(lbs?|pounds?|#|kg|g|oz|tn?|tons?)?\.?", text, "a weight such as 3 lb")
    return read_number(found[1]) * _POUNDS.get((found[2] or "").lower(), 1)


def is_damage_word(word: str) -> bool:
    return word in _KIND_WORDS or word in _FLAG_WORDS or word == "damage"


def states_type(text: str) -> bool:
    """Whether damage names its type, and not just an amount of HP or FP."""
    first = _RIDER.split(plain(text))[0]
    return any(word in _KIND_WORDS and word not in ("hp", "fp") for word in re.findall(r"[a-z]+", first.lower()))


def read_damage(text: str) -> Damage:
    """Read any damage. Further words stay in its `text`, and give its riders; with no amount, it has no kind."""
    return with_own_riders(_read_in_any_order(plain(text)))


def _read_in_any_order(text: str) -> Damage:
    found = next(filter(None, (spelling.match(text) for spelling in _SPELLINGS)), None)
    if found is None:
        return _read_damage(text)
    parts = found.groupdict()
    divisor, rest = re.findall(r"(?: ?(\([\d.]+\)))?(.*)", text[found.end() :])[0]
    damage = _read_damage(plain(f"{parts['dice']}{divisor} {parts.get('kind', '')} {rest}"))
    if "by" not in parts:
        return damage
    return damage.__replace__(strength="thr" if parts["by"].lower().startswith("thr") else "sw")


def _read_damage(text: str) -> Damage:
    amount = _AMOUNT.match(text)
    assert amount is not None
    spelled = (amount["divisor"] or "1").replace(",", ".")
    divisor = float(spelled) if spelled[-1].isdigit() else IGNORES_DR
    rest = text[amount.end() :]
    if amount["resisted"]:
        by = amount["resisted"].upper() if len(amount["resisted"]) == 2 else amount["resisted"].title()
        marked = _AFFLICTION.match(rest)
        rest = rest[marked.end() if marked else 0 :].strip()
        return Damage(kind="aff", divisor=divisor, resist=_signed(amount["resist"]), resisted_by=by, text=rest)
    kind, flags, fragments = "", list[str](), Fields()
    while True:
        if not kind and (found := _KIND.match(rest)):
            kind = _KIND_WORDS[found[1].lower()]
        elif found := _FLAG.match(rest):
            flags.append(_FLAG_WORDS[found[1].lower()])
        elif (found := _FRAGMENTS.match(rest)) and (
            _KIND_WORDS.get((found[3] or "").lower()) not in _RIDING_KINDS or re.search(r"\bex", text, re.I)
        ):
            fragments = read_fragments(found[0])
        else:
            break
        rest = rest[found.end() :]
    rest = rest.strip(" ,")
    damage = Damage(kind=kind, divisor=divisor, flags=tuple(dict.fromkeys(flags)), text=rest, **fragments)
    if resistance := _RESISTANCE.search(rest):
        by = "HT" if resistance[1].upper() == "HT" else "Will"
        damage = damage.__replace__(resist=_signed(resistance[2]), resisted_by=by)
    if not (amount["strength"] or amount["dice"] or amount["fixed"]):
        return Damage(kind="", text="" if text.lower() in NOTHING else text)
    if not kind:
        damage = damage.__replace__(
            kind="burn" if rest.lower().partition("/")[0] in _ELEMENTS else "" if rest and not flags else "cr"
        )
    if amount["strength"]:
        strength: Literal["thr", "sw"] = "thr" if amount["strength"].lower().startswith("thr") else "sw"
        dice = Dice.parse(amount["more"]) if amount["more"] else Dice(0, _signed(amount["adds"]))
        return damage.__replace__(dice=dice, strength=strength, relative=True)
    return damage.__replace__(dice=Dice.parse(amount["dice"]) if amount["dice"] else Dice(0, int(amount["fixed"])))


def read_fragments(text: str) -> Fields:
    """The fields of `Damage` for "[2d]" or "[1d(0.2) burn]"."""
    found = _FRAGMENTS.fullmatch(plain(text))
    if not found:
        raise BadInput(f"“{text}” is not fragments such as [2d] or [2d(2) pi].")
    divisor = float((found[2] or "1").replace(",", ".").replace("∞", "0"))
    kind = _KIND_WORDS[found[3].lower()] if found[3] else "burn" if divisor == HOT_FRAGMENTS else "cut"
    return {"fragments": Dice.parse(found[1]), "fragment_kind": kind, "fragment_divisor": divisor}


def read_attack(text: str) -> Fields:
    """Damage with whatever rides on it: "1d imp + follow-up 1d tox". A bare plus is a follow-up."""
    first, *rest = _RIDER.split(plain(text))
    riders = [((word or "").lower(), read_damage(part)) for word, part in zip(rest[::2], rest[1::2], strict=True)]
    return {
        "damage": read_damage(first),
        "follow_ups": tuple(damage for word, damage in riders if word != "linked"),
        "linked": tuple(damage for word, damage in riders if word == "linked"),
    }


def _signed(text: str | None) -> int:
    return int(text.replace(" ", "")) if text else 0


def read_reach(text: str) -> Fields:
    step = r"(?:C|\d{1,3})\*?"
    text = re.sub(r" ?(?:yards?|yds?|hex(?:es)?)\.?$|(?<=^[Cc])lose", "", text).replace("/", ",")
    found = _match(rf"{step}(?:[-,]{step}){{0,30}}", text, "a reach such as C,1 or 1-2*")
    yards: set[int] = set()
    for part in found[0].upper().replace("*", "").split(","):
        ends = [CLOSE if end == "C" else min(int(end), LONGEST_REACH) for end in part.split("-")]
        yards.update(range(min(ends), max(ends) + 1))
    return {"reach": tuple(sorted(yards)), "ready_to_change_reach": "*" in text}


def read_parry(text: str) -> Fields:
    """A modifier or a final score, as the caller knows; of two, the first."""
    if plain(text).lower() in NOTHING:
        return {"parry": None}
    found = _match(r"([+-]?\d{1,3}|O)?([UF]{0,2})\*?(?:[/(].*)?", text, "a parry such as 0, -1, 0U or 0F")
    marks = found[2].upper()
    return {
        "parry": int((found[1] or "0").upper().replace("O", "0")),
        "unbalanced": "U" in marks,
        "fencing": "F" in marks,
    }


def read_accuracy(text: str) -> Fields:
    found = _match(r"jet|\+?(\d{1,3})(?:\+(\d{1,3}))?,?(?:\(.*\))?", text, "an Acc such as 3 or 6+3")
    return {"accuracy": int(found[1]), "scope": int(found[2] or 0)} if found[1] else {"jet": True}


def read_range(text: str, st: int = 10) -> Fields:
    """Half-damage and maximum range in yards; "x1.5" multiplies `st`.

    A minimum stands before either: "10-100/500" or "100/10-500".
    """
    one = rf"((?:ST)?x)?({NUMBER}|-|C)"
    text = re.sub(r" ?(?:yards?|yds?)\.? ?/", "/", text)
    source = rf"(?:({NUMBER})-(?=\d))?(?:{one}/)?(?:(x)?({NUMBER})-(?=[\dxS]))?{one}(mi|miles?|y|yds?|yards?)?\.?"
    found = _match(source, text, "a range such as 150/1,850 or x1/x1.5")
    unit = YARDS_IN_A_MILE if (found[8] or "").lower().startswith("m") else 1

    def yards(times: str | None, figure: str | None) -> float:
        return round(read_number(figure) * (st if times else unit), 3) if figure and figure[-1].isdigit() else 0

    return {
        "minimum": yards(None, found[1]) or yards(found[4], found[5]),
        "half_damage": yards(found[2], found[3]),
        "maximum": yards(found[6], found[7]),
    }


def read_rate_of_fire(text: str) -> Fields:
    """Of two settings, the faster; it is full-auto only if both are."""
    settings = [
        _match(r"jet|(\d{1,4})?(?:x(\d{1,4}))?([!#]*)(?:\(\d+\))?", part, "a RoF such as 3, 2x9 or 8!")
        for part in text.split("/")
    ]
    if settings[0][0].lower() == "jet":
        return {"jet": True}
    fastest = max(settings, key=lambda found: int(found[1] or 1))
    return {
        "rate_of_fire": max(1, int(fastest[1] or 1)),
        "projectiles": max(1, int(fastest[2] or 1)),
        "full_auto_only": all("!" in (found[3] or "") for found in settings),
    }


def read_shots(text: str) -> Fields:
    source = rf"(?:(T)|({NUMBER})(?:\+(\d))?)(?:x\d+s)?(?:\((?:(\d{{1,4}})(i)?|-|spec\.?)\)?)?"
    found = _match(source, text, "a number of shots such as 15+1(3), 6(3i) or T")
    fields: Fields = {"reload": int(found[4] or 0), "one_by_one": bool(found[5])}
    return fields | (
        {"propulsion": "thrown"} if found[1] else {"shots": int(read_number(found[2])) + int(found[3] or 0)}
    )


def read_bulk(text: str) -> Fields:
    return {"bulk": -int(_match(r"[+-]?(\d{1,3})\*?(?:/-?\d+\*?)?", text, "a Bulk such as -2")[1])}


def read_recoil(text: str) -> Fields:
    """Of two figures, the one for shot."""
    return {"recoil": max(1, int(_match(r"-?(\d{1,3})(?:/\d+)?", text, "a Rcl such as 2")[1]))}


def read_strength(text: str) -> Fields:
    """Minimum ST and its marks. `tags` belongs to the weapon, not the mode."""
    found = _match(r"(\d{1,4})?([BMR†‡*]{0,4})(?:\[\d+\])?", text, "a minimum ST such as 11 or 11†")
    marks = found[2].upper()
    return {
        "minimum_st": int(found[1] or 0),
        "two_handed": any(mark in marks for mark in "†‡*"),
        "unwieldy": "‡" in marks,
        "tags": tuple(tag for mark, tag in (("B", "bipod"), ("M", "mounted"), ("R", "rest")) if mark in marks),
    }


_READERS: dict[str, Callable[[str], Fields]] = {
    "reach": read_reach,
    "acc": read_accuracy,
    "rof": read_rate_of_fire,
    "shots": read_shots,
    "bulk": read_bulk,
    "rcl": read_recoil,
    "st": read_strength,
}


def read_column(column: str, text: str, st: int = 10) -> Fields:
    """Read one column of a weapon table: reach, parry, acc, range, rof, shots, bulk, rcl or st."""
    if column == "parry":
        return read_parry(text)
    if plain(text).lower() in NOTHING:
        return {}
    return read_range(text, st) if column == "range" else _READERS[column](text)


def read_dr(text: str, ballistic: bool = False) -> tuple[Armor, ...]:
    """A layer for each term of "2*+3" or "4/2*".

    The second of two figures holds against crushing (B283), or for ballistic armor against all but piercing and
    cutting (B284).
    """
    term = r"\d{1,6}\*?(?:/\d{1,6})?(?:\[\w*\])?[*F]{0,2}(?:\[\w*\])?"
    found = _match(rf"\+?{term}(?:\+{term}){{0,9}}", text, "a DR such as 4, 4/2* or 2*+3")
    layers = []
    for part in re.sub(r"\[\w*\]", "", found[0]).lstrip("+").split("+"):
        figures = [int(figure) for figure in re.findall(r"\d+", part)]
        high, low = figures[0], figures[-1]
        layer = Armor(high, flexible="*" in part, side="front" if "F" in part.upper() else "")
        if high != low and ballistic:
            layer = layer.__replace__(dr=low, against=dict.fromkeys(sorted(PIERCING | {"cut"}), high))
        elif high != low:
            layer = layer.__replace__(against={"cr": low})
        if high or low:
            layers.append(layer)
    return tuple(layers)


def read_threats(text: str) -> tuple[str, ...]:
    """The keys of `Armor.against` for words such as "piercing and cutting" or "heat/fire"."""
    keys: list[str] = []
    for word in re.split(r",|/|\band\b|\bor\b", re.sub(r"\b(damage|types?|attacks?|only)\b", "", text.lower())):
        word = word.strip()
        if word.startswith("non-") and word[4:] in _KIND_WORDS:
            keys += [kind for kind in KINDS if kind not in read_threats(word[4:])]
        elif word == "physical":
            keys += ["cr", "cut", "imp", *sorted(PIERCING)]
        elif word == "energy":
            keys.append("burn")
        elif word == "piercing":
            keys += sorted(PIERCING)
        elif word:
            keys.append(_KIND_WORDS.get(word, word) if word != "poison" else word)
    return tuple(dict.fromkeys(keys))
