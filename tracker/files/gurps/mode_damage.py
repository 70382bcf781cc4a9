"""The damage of a weapon mode in GCS and GCA, where its type is free text and follow-ups have no field."""

import re

from tracker.engine.errors import BadInput
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.statblock.notation import Fields, plain, read_attack

_RESISTED = re.compile(r"(R-)?(HT|Will|ST|DX|IQ|Per)( ?[-+(]| aff| to | roll| or |$)", re.I)
_RESPELLINGS = (
    (r"^~(\d+d[-+\d]*)/(\d) ([^/]+)$", r"\1 \3/\2 points"),
    (r"^~(\d+d[^/]*)$", r"\1/point"),
    (r"\((\d{1,3}),(\d{3})\)", r"(\1\2)"),
    (r"(?<=[\d)d]) lp$", " pi+"),
    (r"(?<=[\d)d]) sp$", " pi-"),
    (r"(?<=[\d)d]) p$", " pi"),
    (r"\(pi ?(\+\+|\+|-)\)", r"pi\1"),
    (r"^(\([\d.]+\)) ((?:HT|Will)[-+\d]*) aff", r"\2\1 aff"),
    (r" (\([+-][\d.]+ per die\)) (.+)", r" \2 \1"),
)


def read_mode_damage(spelled: str, label: str, warnings: list[str]) -> Fields:
    """A mode's damage, follow-ups and linked attacks. Any reading that is not the file's own words is warned of."""
    text = plain(spelled)
    for pattern, replacement in _RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    if not re.search(r"\bex\b", text):
        text = re.sub(r" ?\[(\d+d[-+\d]*(?:\([\d.]+\))? (?:tox|fat|burn|cor))\]", r" + follow-up \1", text)
    attack = _understood(text) or {"damage": Damage(kind="", text=plain(spelled)), "follow_ups": (), "linked": ()}
    damage = attack["damage"]
    if not damage.kind and str(damage):
        warnings.append(unknown_damage(label, damage))
    elif _letters(reading := _described(attack)) != _letters(spelled):
        warnings.append(f"{label}: the damage “{spelled}” is read as “{reading}”.")
    return attack


def unknown_damage(label: str, damage: Damage) -> str:
    return f"{label}: the damage “{damage}” has no known amount and type, so it is left to the GM."


def _understood(text: str) -> Fields | None:
    """None where the figures would be changed by reading them: "1d3 cr", "per weapon", "2d rad"."""
    if text.lower() in ("-", "--"):
        return None
    try:
        attack = read_attack(text)
    except BadInput:
        return None
    damage = attack["damage"]
    if damage.kind == "aff":
        return attack if _RESISTED.match(text) else None
    if not re.search(r"[a-ce-wyz]", text.lower().replace("thr", "").replace("sw", "")):
        attack["damage"] = damage = damage.__replace__(kind="")
    if not damage.kind:
        return attack if str(damage) == text else None
    return None if damage.flags == ("rad",) and damage.kind == "cr" and "cr" not in text.lower() else attack


def _described(attack: Fields) -> str:
    riders = [f"follow-up {each}" for each in attack["follow_ups"]] + [f"linked {each}" for each in attack["linked"]]
    return " + ".join((str(attack["damage"]), *riders))


def _letters(text: str) -> str:
    return re.sub(r"[\s,.*†~]", "", plain(text).lower()).replace("cut]", "]").removesuffix("-")
