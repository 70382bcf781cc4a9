"""A weapon's entry in a stat block: "Axe (12): sw+2 cut, Reach 1, Parry 0U, ST 11"."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise

from tracker.engine.errors import BadInput
from tracker.gurps.model.riders import Riders
from tracker.gurps.model.sheet.weapons import Ammunition
from tracker.gurps.statblock import guesses
from tracker.gurps.statblock.attributes import FIELD_BY_LABEL
from tracker.gurps.statblock.draft import Draft, WeaponDraft
from tracker.gurps.statblock.modifiers import MAIN, is_modifier
from tracker.gurps.statblock.notation import (
    NOTHING,
    NUMBER,
    STARTS_DAMAGE,
    Fields,
    read_attack,
    read_column,
    read_damage,
    read_number,
    read_weight,
    states_type,
)
from tracker.gurps.statblock.passages import Passage, items, unquoted
from tracker.gurps.statblock.patterns import pattern
from tracker.gurps.statblock.prose import is_sentence
from tracker.gurps.statblock.vocabulary import vocabulary
from tracker.gurps.statblock.wordings import Phrase, meaning_of

_COLUMNS = {"accuracy": "acc", "recoil": "rcl", "min st": "st", "rate of fire": "rof"}
_HALF = r"1/2 ?D(?:am(?:age)?)?|½ ?D|Half[- ]D(?:am(?:age)?)?"
_OWN_LABELS = (
    f"{_HALF}|Max(?:imum)?(?: Range)?|Reach|Accuracy|Acc|Range|RoF|Rate of Fire|Shots|Bulk|Recoil|Rcl|DB|Malf|Radius"
    "|Cone|Min ST"
)
_LABELLED = pattern(
    rf"({_OWN_LABELS}|Parry|Block|ST|DR|HP|Weight|Wgt|Quantity|Level|Skill"
    r"|Usage|Tags?|Notes?|Ammo|Damage|Dmg|Dam)"
    r"(?![a-z])\.?:? ?(.+)",
    re.I | re.S,
)
_NEXT_LABEL = pattern(
    rf'"[^"]*"|\([^()]*\)|(?<!Min)(?<! a)(?<!Max)(?<!mum)(?<!Half)( (?:at |with |and )?)'
    rf"(?=(?:{_OWN_LABELS}|Parry|Block|ST|Skill|Damage|Dmg|Dam|Wgt)(?:: ?| )(?:[-+\dx]|[CT]\b|No\b)"
    r"|usage:? [\w\"]+(?:$| \w+:? \d))"
    r"|(?<=[a-z+-])( ?/ ?)(?=\d+d|sw\b|thr\b)",
    re.I,
)
_LEAD_IN = pattern(
    rf"(?:(ranged(?: attack| weapon)?):? |melee(?: attack)?:? )?"
    rf"(?:(?:with|at|and|has) (?=(?:{_OWN_LABELS})\b)|(?:delivers|does|deals|inflicts|doing|for) (?=\d+d))?",
    re.I,
)
_BRACKETED = pattern(rf'"[^"]*"|(?<!\S)\(((?:{_OWN_LABELS}):? [-+\dCx](?:[^()]|\([^()]*\)){{0,200}})\)', re.I)
_CHOICE = pattern(r"(?:or |and )?([^\W\d][\w' -]{0,40}) \((.{1,200})\)", re.S)
_CONDITION = pattern(r"(?:to|per|if|with|on|when|against|vs|every|each|for|unless|from|while|after|instead)\b", re.I)
_NO_ATTACK = pattern(
    r"weakness|vulnerab|regenerat|dependen|revulsion|treasure|loot|appearing|number|cost|healing|recover|fright", re.I
)
_AREAS = (
    re.compile(r"cone,? (?P<cone>\d{1,4}) ?(?:yards?|yds?)\.? wide\D{1,9}(?P<maximum>\d{1,4}) ?(?:yard|yd)", re.I),
    re.compile(r"(?P<cone>\d{1,4})[- ](?:yard|yd)s?[- ]wide\D{1,9}(?P<maximum>\d{1,4})[- ](?:yard|yd).* cone", re.I),
    re.compile(r"(?P<radius>\d{1,4})[- ]?(?:yard|yd)s?\.? radius", re.I),
)
_STARTS_FIGURE = pattern(rf"(?:{_OWN_LABELS})\b\.?:? ?(?:[-+\dx]|[CT]\b|jet)|follow[- ]?up|linked\b", re.I)
_DAMAGE_LABEL = pattern(r"(?:damage|dmg|dam)\.?:? ?", re.I)
_HEADER = pattern(
    r'(?P<name>"[^"]*"|[^\W_](?:[^:;()]|\([^()]*\)){0,80}?)'
    r"(?: ?[(\[](?:skill:? )?(?P<level>\d{1,3})(?:[ ,;/][^()]{0,40})?[)\]](?: ?[:,]| - | )"
    r"|(?:-| - |[,:]? skill:? |[,:]? (?=\d\d?(?:,| -)? (?:\d+d|sw\b|thr\b)))(?P<dashed>\d{1,2})"
    r"(?! \(\d+\))(?: -)?[:, ]|:) ?",
    re.I,
)
_BARE_HEADER = pattern(
    r"(?P<name>[A-Z][A-Za-z'-]*(?: [A-Za-z'-]+){0,3}?)(?P<level>)(?: (?P<dashed>[6-9]|[12]\d):|,| -)? "
    r"(?=(?:[Dd]amage:? |[Dd]mg:? |swing |thrust )?(?:\d+d|sw\b|thr\b|(?:swing|thrust) ?[+-] ?\d))"
)
"""It counts only for the name of a well-known weapon: "Mace damage 2d+2 cr"."""
_EXPORTED_HEADER = pattern(r"\d+ (?P<name>[^\W\d][^:;]{1,60}?)(?P<level>)(?P<dashed>) LC: ?\d? ?")
"""As GCA prints a weapon: "1 Broadsword LC:4 $500 Wgt:3"."""
_USAGE_ALONE = pattern(r"(?:(.+?) )??(swing|swung|thrust|thrown)(?: dam(?:age)?)?", re.I)
_FIGURE_WITHIN = pattern(r"(?:^|, )(?:Reach|Acc|Range|Max|RoF|Shots|Bulk|Rcl)(?: [-+]?\d| C\b| $)|(?:\d|[a-z]{4})\. ")
"""The rest of a broken line, where "Shots 6(3)," would pass for a name and a level."""
_USAGE_IN_NAME = pattern(r"(.+?)(?:, | \()(swing|swung|thrust|thrown)\)?|(thrown) (.+)", re.I)
_RESISTED = pattern(r"(.+) \((resisted by (?:HT|Will)(?: ?[+-] ?\d+)?|(?:HT|Will)(?: ?[+-] ?\d+)? to resist)\)", re.I)
"""An entry that gives a roll to resist where others give a skill."""
_REACH_GOES_ON = pattern(r"\d{1,3}(?:(?: ?- ?|,)\d{1,3})*\*?")
_LISTED = pattern(r'(only if|plays|left to the GM):? (".*")', re.I | re.S)
_LISTS = {"only if": "only_if", "plays": "traits", "left to the gm": "unread"}
_QUOTED_RIDER = pattern(r'(follow-up|linked) (".*")', re.I | re.S)
_LONGEST_FIGURES = 400
_SHORTEST_SENTENCE = 7
"""In words. A shorter one that is wholly understood is a modifier, and is not also kept as a note."""
_MOST_AT_ONCE = 12
_SMALLEST_SCORE = 5
"""A Parry or Block of this much, unsigned, is a final score and not a modifier."""


def continues_weapon(text: str) -> bool:
    return bool(_STARTS_FIGURE.match(text) or STARTS_DAMAGE.match(text))


def is_weapons_figure(text: str, knows_st: bool) -> bool:
    """Whether a Parry or ST that follows a weapon is the weapon's and not the character's."""
    own = r"Parry:? ?(?:[+-]\d|[0-4]\b|\d+[UF]|No\b)|ST:? ?\d+[†‡]"
    return bool(re.match(own + (r"|ST:? ?\d" if knows_st else ""), text, re.I))


@lru_cache(256)
def weapon_header(text: str, known: frozenset[str] = frozenset()) -> re.Match[str] | None:
    """Match a weapon's name and level. Without a level, figures must follow or its name be `known`."""
    if found := _EXPORTED_HEADER.match(text):
        return found
    found = _BARE_HEADER.match(text)
    if not (found and _is_well_known(found["name"].split()[-1]) and not is_sentence(found[0])):
        found = _HEADER.match(text)
    if found is None:
        return None
    name, rest = found["name"], text[found.end() :]
    has_level = found["level"] or found["dashed"]
    is_figure = not has_level and name.lower().rpartition(" ")[2] in FIELD_BY_LABEL and name.lower() not in known
    if name[0] != '"' and (_FIGURE_WITHIN.search(name) or (is_figure and not _is_well_known(name))):
        return None
    is_named = found[0].rstrip().endswith(":") and (
        has_level or _RESISTED.fullmatch(name) or unquoted(name).lower() in known
    )
    label = _DAMAGE_LABEL.match(rest) or _LEAD_IN.match(rest)
    is_named = is_named or rest.startswith('damage "')
    return found if is_named or continues_weapon(rest[label.end() if label else 0 :].lstrip("(")) else None


def _is_well_known(name: str) -> bool:
    return bool(guesses.usual_skill(name) or guesses.guess_limb(name))


def is_shield(weapon: WeaponDraft | None) -> bool:
    return weapon is not None and guesses.usual_skill(weapon.name) in ("Shield", "Cloak", "")


def is_attack(header: re.Match[str], rest: str) -> bool:
    """Whether what has the shape of a weapon's entry is one, and not "Berserk (12): …" or "Treasure: 2d coins".

    `rest` is the remainder of its paragraph.
    """
    name = header["name"]
    if name[0] == '"' or rest.startswith('damage "') or " LC:" in header[0] or _RESISTED.fullmatch(name):
        return True
    if is_sentence(f"{name} it") or _NO_ATTACK.search(name):
        is_title = name.split()[-1][0].isupper()
        return is_title and bool(header["level"]) and states_type(rest) and bool(STARTS_DAMAGE.match(rest))
    figures = [each.text for part in items(Passage(rest, 0), ".") for each in _figures(part)]
    if _is_well_known(name) or any(_STARTS_FIGURE.match(each) for each in figures):
        return True
    if header["level"] or header["dashed"]:
        is_labelled = bool(figures) and _is_figure(figures[0]) and not is_sentence(figures[0])
        return not figures or is_labelled or any(map(_is_damage_or_word, figures))
    damage = read_damage(figures[0] if figures else "")
    return bool(figures) and (states_type(figures[0]) or damage.kind == "aff") and not _CONDITION.match(damage.text)


def open_weapon(draft: Draft, name: str, level: int | None) -> WeaponDraft:
    """Begin an entry. Entries of one name are modes of one weapon."""
    shared: Fields = {} if level is None else {"level": level}
    if resisted := _RESISTED.fullmatch(name):
        name = resisted[1]
        unrolled = ["no attack roll", "no active defense"] * (level is None)
        shared["said"] = tuple((MAIN, Phrase(each)) for each in (resisted[2], *unrolled))
    elif (found := _USAGE_IN_NAME.fullmatch(name)) and (found[1] or found[4].lower() in draft.weapons):
        name = found[1] or found[4]
        shared |= vocabulary().mode_words[(found[2] or found[3]).lower()]
    elif (
        not draft.is_one_line
        and (found := _USAGE_ALONE.fullmatch(name))
        and (guesses.usual_skill(found[1]) if found[1] else draft.weapons)
    ):
        name = found[1] or next(reversed(draft.weapons.values())).name
        shared |= vocabulary().mode_words[found[2].lower()]
    name = unquoted(name)
    weapon = draft.weapons.setdefault(name.lower(), WeaponDraft(name))
    weapon.fields |= {"limb": "body"} if resisted else {}
    weapon.shared, weapon.group, weapon.after_damage = shared, [], False
    return weapon


def read_weapon_figures(draft: Draft, weapon: WeaponDraft, passage: Passage) -> None:
    is_prose = False
    for item, is_rule in _with_rules_whole(passage):
        if is_rule:
            _say(weapon, Phrase(item.text, is_modifier=False))
            _note(weapon, item.text)
            draft.understood(item, "modifier")
            continue
        try:
            is_aside = is_prose and re.match(r"(?:ST|HP|DR|Parry|Block)\b", item.text)
            if not is_aside and (meaning := _read_choice(draft, weapon, item) or _read_figure(weapon, item.text)):
                draft.understood(item, meaning)
                continue
            why = f"{weapon.name}: “{item.text[:80]}” is kept as a note"
            meant = meaning_of(phrase := Phrase(item.text, is_modifier=False))
            _say(weapon, phrase)
            why = "" if meant.found and not meant.leftover else why
        except BadInput as error:
            why = f"{weapon.name}: {error}"
        if why:
            draft.puzzled(item, why, keep=False)
        else:
            draft.understood(item, "modifier")
        _note(weapon, item.text)
        is_prose = is_prose or is_sentence(item.text)


def _with_rules_whole(passage: Passage) -> Iterator[tuple[Passage, bool]]:
    """Its figures; but a sentence that is understood as a whole is not cut at its commas, and is marked."""
    for is_figure, group in groupby(_figures(passage), key=_stands_alone):
        run = list(group)
        whole = passage.cut(run[0].start - passage.start, run[-1].end - passage.start)
        is_rule = not is_figure and len(run) > 1 and not all(is_modifier(each.text) for each in run)
        if is_rule and (meant := meaning_of(Phrase(whole.text, is_modifier=False))).found and not meant.leftover:
            yield whole, True
        else:
            yield from ((each, False) for each in run)


def _stands_alone(item: Passage) -> bool:
    return is_word(item.text) or (_is_figure(item.text) and not any(each.match(item.text) for each in _AREAS))


def _read_choice(draft: Draft, entry: WeaponDraft, item: Passage) -> str:
    """Each choice of "Weapon (13): Axe (2d cut), mace (2d+1 cr). Reach 1" is a weapon, and shares what follows."""
    found = _CHOICE.fullmatch(item.text)
    if not found or entry.modes or not STARTS_DAMAGE.match(found[2]) or "weapon" not in entry.name.lower():
        return ""
    draft.weapons.pop(entry.name.lower(), None)
    weapon = open_weapon(draft, found[1][0].upper() + found[1][1:], entry.shared.get("level"))
    read_weapon_figures(draft, weapon, item.cut(*found.span(2)))
    entry.group = [*entry.group, *weapon.modes][-2 * _MOST_AT_ONCE :]
    return "weapon"


def _parts(item: Passage) -> list[Passage]:
    """The figures in a stretch without commas, less the words between them; the stretch itself if it is no figure."""
    lead = _LEAD_IN.match(item.text)
    assert lead is not None
    rest = item.cut(lead.end())
    if not (_is_figure(rest.text) or _BRACKETED.match(rest.text)):
        return [item]
    parts = [item.cut(*lead.span(1))] if lead[1] else []
    if inner := next((found for found in _BRACKETED.finditer(rest.text) if found[1]), None):
        before, after = rest.cut(0, inner.start()), rest.cut(inner.end(), inner.end() + _LONGEST_FIGURES)
        if after.end >= rest.end:
            around = [_parts(part) if part.text else [] for part in (before, after)]
            return [*parts, *around[0], *items(rest.cut(*inner.span(1))), *around[1]]
    gaps = [(0, 0), *(found.span() for found in _NEXT_LABEL.finditer(rest.text) if found.lastindex)]
    return parts + [rest.cut(gap[1], following[0]) for gap, following in pairwise([*gaps, (len(rest.text), 0)])]


def _figures(passage: Passage) -> list[Passage]:
    figures: list[Passage] = []
    for item in (part for each in items(passage, ",", ";", " or ") for part in _parts(each)):
        last = figures[-1] if figures else None
        is_touch = last and last.text.endswith(" touching") and item.text.startswith("touched ")
        if (
            is_touch
            or (last and last.text.lower().startswith("reach") and _REACH_GOES_ON.fullmatch(item.text))
            or (
                last
                and len(last.text) < _LONGEST_FIGURES
                and not _is_figure(item.text)
                and not _is_figure(last.text)
                and " " in last.text
                and not is_word(last.text)
                and not is_word(item.text)
                and not is_modifier(last.text)
                and not is_modifier(item.text)
            )
        ):
            figures[-1] = passage.cut(figures[-1].start - passage.start, item.end - passage.start)
        else:
            figures.append(item)
    return figures


def _is_figure(text: str) -> bool:
    if (choice := _CHOICE.fullmatch(text)) and STARTS_DAMAGE.match(choice[2]):
        return True
    return bool(continues_weapon(text) or _LABELLED.match(text) or _LISTED.match(text) or re.match(r"[x$]?\d", text))


def _is_damage_or_word(text: str) -> bool:
    return (
        is_word(text)
        or _is_attack_modifier(text)
        or bool(STARTS_DAMAGE.match(text) and not re.match(r"special [a-z]", text, re.I))
    )


def _is_attack_modifier(text: str) -> bool:
    return bool(re.match(r"(?:engulfs|binds|grapples|aura|emanation|malediction)\b", text, re.I)) and is_modifier(text)


def is_word(text: str) -> bool:
    word, known = text.lower().replace("-", " "), vocabulary()
    return word in known.weapon_words or word in known.mode_words or text.lower() in known.weapon_tags


def _set(weapon: WeaponDraft, fields: Fields) -> None:
    _tag(weapon, *fields.pop("tags", ()))
    for mode in weapon.group or [weapon.shared]:
        mode.update(fields)
    weapon.after_damage = False


def _tag(weapon: WeaponDraft, *tags: str) -> None:
    weapon.fields["more_tags"] = (*weapon.fields.get("more_tags", ()), *tags)


def _note(weapon: WeaponDraft, text: str) -> None:
    for mode in weapon.group or [weapon.shared]:
        mode["notes"] = f"{mode['notes']}; {text}" if mode.get("notes") else text


def _say(weapon: WeaponDraft, phrase: Phrase) -> None:
    """Keep a modifier or a remark, which is about the damage that was last named."""
    for mode in weapon.group or [weapon.shared]:
        mode["said"] = (*mode.get("said", ()), (mode.get("place", MAIN), phrase))


def _add_riders(mode: Fields, riders: Fields) -> None:
    for slot in ("follow_ups", "linked"):
        mode[slot] = (*mode.get(slot, ()), *riders.get(slot, ()))
        if riders.get(slot):
            mode["place"] = slot, len(mode[slot]) - 1


def _add_mode(weapon: WeaponDraft, text: str) -> None:
    attack = read_attack(text)
    mode = weapon.shared | {"damage": attack["damage"]}
    _add_riders(mode, attack)
    if found := re.fullmatch(r"\(?(swing|swung|thrust|thrown)\)?", mode["damage"].text, re.I):
        mode |= vocabulary().mode_words[found[1].lower()] | {
            "damage": mode["damage"].__replace__(text="", riders=Riders())
        }
    if area := next(filter(None, (each.search(mode["damage"].text) for each in _AREAS)), None):
        mode |= {key: float(value) for key, value in area.groupdict().items()}
    mode["is_untyped"] = mode["damage"].kind == "cr" and not (states_type(text) or mode["damage"].flags)
    if not weapon.after_damage:
        weapon.group = []
    if len(weapon.group) == _MOST_AT_ONCE:
        raise BadInput(f"an entry may list {_MOST_AT_ONCE} damages in a row")
    weapon.modes.append(mode)
    weapon.group.append(mode)
    weapon.after_damage = True


def _read_figure(weapon: WeaponDraft, text: str) -> str:
    """Apply one figure or word, and say what it was; nothing if it is neither."""
    word = text.lower().replace("-", " ")
    if word in vocabulary().weapon_words:
        weapon.fields |= vocabulary().weapon_words[word]
    elif word in vocabulary().mode_words:
        _set(weapon, dict(vocabulary().mode_words[word]))
    elif text.lower() in vocabulary().weapon_tags:
        _tag(weapon, text.lower())
    elif found := _LISTED.fullmatch(text):
        for mode in weapon.group or [weapon.shared]:
            mode[_LISTS[found[1].lower()]] = (*mode.get(_LISTS[found[1].lower()], ()), unquoted(found[2]))
    elif STARTS_DAMAGE.match(text) and not re.match(_HALF, text, re.I):
        damage = read_damage(text)
        if weapon.group and (_CONDITION.match(damage.text) or (not damage.kind and " " in damage.text)):
            return ""  # "…, or 1d with a HT roll" is no other way to attack.
        _add_mode(weapon, text)
        return "damage"
    elif re.match(r"(?:\+ ?|plus )?(follow ?up|linked)\b", word) and weapon.group:
        found = _QUOTED_RIDER.fullmatch(text)
        for mode in weapon.group:
            _add_riders(mode, read_attack(f"{found[1]} {unquoted(found[2])}" if found else text))
        return "damage"
    elif re.fullmatch(r"fuse:? \d{1,3}", word):
        _tag(weapon, word.replace(":", ""))
    elif area := next(filter(None, (each.match(text) for each in _AREAS)), None):
        _set(weapon, {key: float(value) for key, value in area.groupdict().items()})
        if not re.fullmatch(r"s?\.?(?: long)?", text[area.end() :]):
            _note(weapon, text)
    elif (found := _LABELLED.fullmatch(text)) and not _is_remark(found[1].lower(), found[2]):
        _read_labelled(weapon, found[1].lower(), found[2])
        return found[1]
    elif re.fullmatch(rf"{NUMBER} ?(?:lbs?|pounds?|kg|oz)\.?", word):
        weapon.fields["weight"] = read_weight(text)
    elif found := re.fullmatch(r"x ?(\d{1,6})", word):
        weapon.fields["quantity"] = int(found[1])
    elif re.fullmatch(rf"x?{NUMBER}/x?{NUMBER}", word):
        _read_labelled(weapon, "range", text)
    elif found := re.fullmatch(r"(\d{1,6}) (arrows|bolts|rounds|bullets|stones|darts|shells)", word):
        _read_labelled(weapon, "ammo", f"{found[2].title()} {found[1]}")
    elif is_modifier(text) and not (is_sentence(text) and text.count(" ") >= _SHORTEST_SENTENCE):
        _say(weapon, Phrase(text))
        return "modifier"
    elif not re.fullmatch(r"\$[\d,.]+", word):
        return ""
    return "weapon"


def _is_remark(label: str, value: str) -> bool:
    """Whether a label only begins a sentence, as in "Damage is doubled"."""
    if value[0] == '"' or label.startswith("note"):
        return False
    if label in ("damage", "dmg", "dam"):
        return not STARTS_DAMAGE.match(value)
    return is_sentence(value) or (label in ("skill", "usage", "ammo") and value[0].islower() and value.count(" ") > 1)


def _whole(text: str) -> int:
    return int(read_number(text.rstrip("*")))


def _read_labelled(weapon: WeaponDraft, label: str, value: str) -> None:
    if label in ("db", "dr", "hp", "quantity"):
        weapon.fields[label] = max(0, _whole(value))
    elif label in ("weight", "wgt"):
        weapon.fields["weight"] = read_weight(value)
    elif label == "tag":
        _tag(weapon, unquoted(value).lower())
    elif label == "tags":
        weapon.fields["tags"] = tuple(filter(None, map(str.strip, unquoted(value).lower().split(","))))
    elif label == "ammo":
        weapon.fields["ammunition"] = (*weapon.fields.get("ammunition", ()), _ammunition(value))
    elif label == "note":
        _note(weapon, unquoted(value))
    elif label == "notes":
        weapon.fields["notes"] = unquoted(value)
    elif label in ("damage", "dmg", "dam"):
        _add_mode(weapon, unquoted(value))
    elif label in ("skill", "level") and value.isdecimal():
        _set(weapon, {"level": _whole(value)})
    elif label in ("skill", "usage"):
        _set(weapon, {label: unquoted(value)})
    elif label in ("malf", "level"):
        _set(weapon, {"malfunction" if label == "malf" else label: _whole(value)})
    elif label in ("radius", "cone"):
        _set(weapon, {label: read_number(re.sub(r" ?(yards?|yds?)$", "", value))})
    elif label in ("parry", "block"):
        fields = read_column("parry", value)
        score = fields.pop("parry")
        is_final = score is not None and score >= _SMALLEST_SCORE and value[0] != "+"
        _set(weapon, (fields if label == "parry" else {}) | {f"printed_{label}" if is_final else label: score})
    elif label.startswith("max") or re.match(_HALF, label, re.I):
        half, _, most = (weapon.group or [weapon.shared])[0].get("range", "-").rpartition("/")
        value = "-" if value.lower() in NOTHING else value
        _read_labelled(weapon, "range", f"{half or '-'}/{value}" if label.startswith("max") else f"{value}/{most}")
    elif label == "range":
        read_column(label, value)
        _set(weapon, {"range": value})
    else:
        _set(weapon, read_column(_COLUMNS.get(label, label), value))


def _ammunition(text: str) -> Ammunition:
    found = re.fullmatch(
        r'("[^"]*"|[^"(]*?) ?x?(?<!\S)x?(\d{1,6})?(?: ?\((.+)\))?|("[^"]*"|[^"(]*)(?: ?\((.+)\))?', text
    )
    if found is None:
        raise BadInput(f"“{text}” is not ammunition such as: ammo Bodkin 10 (1d+2(2) pi)")
    damage = found[3] or found[5]
    name = unquoted(found[1] or found[4] or "") or "Standard"
    return Ammunition(name, int(found[2]) if found[2] else None, read_damage(damage) if damage else None)
