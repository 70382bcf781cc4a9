"""DR with what stands in its brackets: "4/2* (torso, arms)", "2 (Tough Skin)", "1 (10 vs fire)"."""

import re

from tracker.gurps.model.sheet.armor import Armor
from tracker.gurps.model.sheet.body import Body
from tracker.gurps.model.sheet.body_plans import PENALTIES
from tracker.gurps.statblock.notation import Fields, read_dr, read_threats
from tracker.gurps.statblock.passages import bracketed, details, unquoted
from tracker.gurps.statblock.patterns import pattern
from tracker.gurps.statblock.vocabulary import vocabulary

BALLISTIC = pattern(r"ballistic|kevlar|frag|flak|tactical|concealable|reflex|nanoweave|bullet|assault", re.I)
_METAL = pattern(r"mail|plate|scale armor|steel|bronze|iron|corselet|helm\b", re.I)


def read_places(text: str, body: Body) -> tuple[str, ...]:
    """The entries of `Armor.covers` for "arms" or "head and neck"; none unless every word is a location."""
    known = {*PENALTIES, *(location.name for location in body.locations)}
    places: list[str] = []
    for word in re.split(r" and |/| & ", text.lower().removeprefix("on ").removeprefix("the ").removesuffix(" only")):
        named = [each for each in (word, word.removesuffix("s")) if each in known]
        if not (found := named[:1] or vocabulary().place_groups.get(word)):
            return ()
        places += found
    return tuple(places)


def usual_places(name: str, body: Body) -> tuple[str, ...] | None:
    """What armor of this name covers, which for a hide is everything; None if the name does not tell."""
    usual = (places for word, places in vocabulary().armor_places.items() if re.search(rf"(?i){word}s?\b", name))
    return None if (places := next(usual, None)) is None else tuple(filter(body.of_kind, places))


def armor_tags(name: str) -> tuple[str, ...]:
    return ("metal",) if _METAL.search(name) else ()


def read_protection(text: str, body: Body) -> tuple[list[Armor], list[str]]:
    """The layers, and the details that were not understood, which are kept in their name."""
    figure, groups = bracketed(text)
    fields: Fields = {}
    covers: list[str] = []
    against: dict[str, int] = {}
    only: list[str] = []
    exceptions: list[tuple[tuple[str, ...], int]] = []
    names, tags, puzzles = [], [], []
    limited = False
    for detail in details(groups):
        word = detail.lower()
        if re.fullmatch(r"[+-]\d+%|partial|directional|healing(?: only)?", word):
            continue
        if word.removesuffix(" only") in vocabulary().armor_words:
            fields |= vocabulary().armor_words[word.removesuffix(" only")]
        elif places := read_places(word, body):
            covers += places
        elif word in vocabulary().armor_tags or word.startswith("tag "):
            tags.append(unquoted(word.removeprefix("tag ")))
        elif found := re.fullmatch(r"hardened ?(\d)?", word):
            fields["hardened"] = int(found[1] or 1)
        elif found := re.fullmatch(r"(?:dr )?(\d{1,6}) (?:vs\.?|versus|against) (.+)", word):
            against |= dict.fromkeys(read_threats(found[2]), int(found[1]))
        elif (found := re.fullmatch(r"(?:dr )?(\d{1,6}) (.+)", word)) and (places := read_places(found[2], body)):
            exceptions.append((places, int(found[1])))
        elif found := re.fullmatch(r"(?:not|none|except) (?:vs\.?|versus|against) (.+)|(?:except|bane[:,]) (.+)", word):
            against |= dict.fromkeys(read_threats(found[1] or found[2]), 0)
        elif word == "limited":
            limited = True
        elif found := re.fullmatch(r"(?:(?:only )?(?:vs\.?|against)|limited:?) (.+)|(.+) only", word):
            only += read_threats(found[1] or found[2])
        elif limited:
            only += read_threats(word)
        else:
            names.append(unquoted(detail))
            if detail[0] != '"' and re.search(r"\d", detail):
                puzzles.append(detail)
    name = ", ".join(names)
    layers = list(read_dr(figure, bool(BALLISTIC.search(text)))) or ([Armor(0)] if against or exceptions else [])
    fields |= {"name": name, "covers": tuple(dict.fromkeys(covers)), "tags": tuple(tags) or armor_tags(name)}
    layers = [layer.__replace__(**fields) for layer in layers]
    if only:
        layers = [_limited(layer, only) for layer in layers]
    if against:
        layers[0] = layers[0].__replace__(against=layers[0].against | against)
    return _with_exceptions(layers, exceptions, body), puzzles


def _limited(layer: Armor, threats: list[str]) -> Armor:
    """The first figure holds against these threats alone, and the second, if any, against the rest."""
    figures = [layer.dr, *layer.against.values()]
    return layer.__replace__(dr=min(figures) if layer.against else 0, against=dict.fromkeys(threats, max(figures)))


def _with_exceptions(layers: list[Armor], exceptions: list[tuple[tuple[str, ...], int]], body: Body) -> list[Armor]:
    if not exceptions:
        return layers
    own = [layers[0].__replace__(dr=dr, covers=places, against={}) for places, dr in exceptions]
    rest = tuple(
        location.name
        for location in body.locations
        if layers[0].protects(location) and not any(layer.protects(location) for layer in own)
    )
    kept = [layer.__replace__(covers=rest) for layer in layers] if rest else []
    return [layer for layer in kept + own if layer.dr or layer.against]
