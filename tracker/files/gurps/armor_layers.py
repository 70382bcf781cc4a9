"""Layers of armor, checked against the DR totals that a file stores."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tracker.gurps.model.sheet.armor import COVERS_EYES, FORCE_FIELD, Armor
from tracker.gurps.model.sheet.body import Body, Location
from tracker.gurps.model.tailoring.phrases import BARE_BACK
from tracker.gurps.statblock.notation import read_threats
from tracker.gurps.statblock.protection import armor_tags

_FLEXIBLE = re.compile(r"(?<!in)flexible|\bmail\b|\bcloth\b", re.I)
_LIMITED = re.compile(
    r"(?:^|[;(,] ?)limited\b(?! use| by)(?: defenses?)?(?: to\b| vs\b\.?| against\b)?"
    r"[ ,:(\d]*([^;()%]*?)(?: ?[+-]\d+%|[;)]|$)",
    re.I,
)


class Piece(NamedTuple):
    layer: Armor
    """It covers locations by name."""
    counted: int
    """What it adds to the file's totals, which may know nothing of its limits. Below 0, it takes DR away."""
    weakens_against_some: bool = False
    """It takes away other pieces' DR against some threats."""

    @property
    def weakens(self) -> bool:
        return self.counted < 0 or self.weakens_against_some


class Protection(NamedTuple):
    body: Body
    armor: tuple[Armor, ...]


def described(layer: Armor, words: str, warnings: list[str]) -> Armor:
    """Add what a piece's modifiers and notes, joined by semicolons, say about it."""
    lower = words.lower()
    hardened = re.search(r"hardened\D{0,3}(\d(?![\d%]))?", lower)
    facing = re.search(r"(front|back) only|directional[ ,(]*(front|back)", lower)
    powers = [each for each in ("absorption", "reflection") if each in lower]
    tough = "tough skin" in lower
    is_field = bool(re.search(r"force[- ]?(field|screen)", f"{layer.name.lower()}; {lower}"))
    layer = layer.__replace__(
        flexible=layer.flexible or tough or bool(_FLEXIBLE.search(f"{layer.name}; {words}")),
        tough_skin=tough,
        ablative="semi" if re.search("semi.ablative", lower) else "full" if "ablative" in lower else "",
        hardened=int(hardened[1] or 1) if hardened else 0,
        side=layer.side
        or ("front" if BARE_BACK.search(lower) else "" if not facing else "front" if "front" in facing[0] else "back"),
        tags=(*(powers if layer.natural else armor_tags(layer.name)), *[FORCE_FIELD] * is_field),
    )
    if (limited := _LIMITED.search(words)) and layer.natural and layer.dr:
        threats = read_threats(re.sub(r"(?i)\b(very common|common|occasional|rare)\b|@[^@]*@", "", limited[1]))
        if not threats:
            warnings.append(f"{layer.name} {layer.dr} is Limited to something that is not named, so it stops nothing.")
        return layer.__replace__(dr=0, against=dict.fromkeys(threats or ("limited",), layer.dr) | layer.against)
    return layer


def settled(body: Body, pieces: list[Piece], totals: dict[str, Armor]) -> Protection:
    """Make each location's layers add up to its total, by adding what is missing or leaving off what is too much."""
    body = body.__replace__(locations=tuple(_thinned(each, pieces, totals.get(each.name)) for each in body.locations))
    uneven = {name for piece in pieces if piece.weakens_against_some for name in piece.layer.covers}
    pieces = sorted(
        (piece for piece in pieces if not piece.weakens),
        key=lambda piece: (FORCE_FIELD not in piece.layer.tags, piece.layer.natural, piece.layer.flexible),
    )
    places = [set(piece.layer.covers) for piece in pieces]
    missing: list[tuple[str, Armor]] = []
    for name, total in totals.items():
        wanted = total.dr - body.location(name).dr
        here = [index for index, covered in enumerate(places) if name in covered]
        for natural in (False, True):
            if name in uneven or sum(pieces[index].counted for index in here) > wanted:
                for index in [index for index in here if pieces[index].layer.natural == natural]:
                    places[index].remove(name)
                    here.remove(index)
        rest = wanted - sum(pieces[index].counted for index in here)
        against = {} if here else {key: max(0, dr - total.dr + rest) for key, dr in total.against.items()}
        if rest > 0 or any(against.values()):
            missing.append((name, total.__replace__(dr=max(0, rest), against=against)))
    layers = grouped(missing)
    layers += [piece.layer.__replace__(covers=tuple(left)) for piece, left in zip(pieces, places, strict=True) if left]
    layers = [layer for layer in layers if layer.dr > 0 or any(layer.against.values())]
    unexplained = {name for name, _ in missing}
    return Protection(body, tuple(_shortened(_over_the_eyes(each, body, unexplained), body) for each in layers))


def _thinned(location: Location, pieces: list[Piece], total: Armor | None) -> Location:
    """DR that is taken away comes first from the location's own, such as the skull's."""
    if not location.dr:
        return location
    here = [piece for piece in pieces if piece.weakens and location.name in piece.layer.covers]
    figures = [location.dr + sum(piece.counted for piece in here)]
    figures += [total.dr, *(total.against.values() if here else ())] if total else []
    return location.__replace__(dr=max(0, min(figures)))


def _over_the_eyes(layer: Armor, body: Body, unexplained: set[str]) -> Armor:
    """A force field around the whole body covers the eyes, even where a file's totals leave them out (B47)."""
    if FORCE_FIELD not in layer.tags:
        return layer
    bare = [each for each in body.locations if each.name not in layer.covers]
    if all(each.kind == "eye" and each.name not in unexplained for each in bare):
        return layer.__replace__(covers=(*layer.covers, *(each.name for each in bare)))
    return layer


def grouped(placed: Iterable[tuple[str, Armor]]) -> list[Armor]:
    """One layer for all the places that have the same."""
    groups: dict[str, tuple[Armor, list[str]]] = {}
    for place, layer in placed:
        groups.setdefault(repr(layer), (layer, []))[1].append(place)
    return [layer.__replace__(covers=(*layer.covers, *places)) for layer, places in groups.values()]


def _shortened(layer: Armor, body: Body) -> Armor:
    """Name a kind of location where all of that kind are covered."""
    names = set(layer.covers)
    covered = [location for location in body.locations if location.name in names]
    if len(covered) == len(body.locations):
        is_marked = layer.natural and FORCE_FIELD not in layer.tags and body.of_kind("eye")
        return layer.__replace__(covers=(), tags=(*layer.tags, COVERS_EYES) if is_marked else layer.tags)
    partly_bare = {each.kind for each in body.locations if each.name not in names}
    covers = (each.name if each.kind in partly_bare else each.kind for each in covered)
    layer = layer.__replace__(covers=tuple(dict.fromkeys(covers)))
    bare = any(layer.protects(each) and each not in covered for each in body.of_kind("vitals"))
    return layer.__replace__(spares_vitals=bare)
