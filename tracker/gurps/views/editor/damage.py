"""One damage with its riders: an attack's own, a follow-up's, or a rider's that the GM has made."""

import re
from collections.abc import Iterator
from functools import partial

from tracker.engine.dice import Dice, plain_signs
from tracker.engine.editing.cells import Cell, Pick, Result, Reveal, Row, choice
from tracker.engine.editing.fields import INDENT, Extras, field, fields, remover, value_for
from tracker.engine.editing.places import Place
from tracker.engine.errors import BadInput
from tracker.gurps.model.riders import Infliction
from tracker.gurps.model.sheet.damage import IGNORES_DR, KIND_NAMES, Damage, parse_damage
from tracker.gurps.model.sheet.scores import ATTRIBUTES

_TYPES = KIND_NAMES | {"aff": "affliction, with no damage", "": "special, left to the GM"}
_SIGNED = re.compile(rf"({'|'.join(ATTRIBUTES)}) ?([+-] ?\d{{1,2}})?", re.I)


def _retyped(damage: Damage, text: str) -> Damage:
    """The dice, and whatever else was typed after them."""
    text = plain_signs(text)
    if found := _SIGNED.fullmatch(text):
        by = next(each for each in ATTRIBUTES if each.lower() == found[1].lower())
        return damage.__replace__(
            kind="aff",
            dice=Dice(0),
            strength="",
            relative=False,
            resisted_by=by,
            resist=int((found[2] or "0").replace(" ", "")),
        )
    try:
        typed = parse_damage(text)
    except BadInput:
        raise BadInput("Give dice such as 2d+1; sw+1 or thr for a blow from ST; or HT−2 for an affliction.") from None
    has_type = typed.kind != "cr" or re.search(r"\bcr", text, re.I) or damage.kind in ("", "aff")
    return damage.__replace__(
        dice=typed.dice,
        relative=typed.relative,
        strength=typed.strength or ("" if damage.relative else damage.strength),
        kind=typed.kind if has_type else damage.kind,
        resist=None if damage.kind == "aff" else damage.resist,
        divisor=damage.divisor if typed.divisor == 1 else typed.divisor,
        flags=tuple(dict.fromkeys((*damage.flags, *typed.flags))),
    )


def _of_type(damage: Damage, kind: str) -> Damage:
    if kind == "aff":
        return damage.__replace__(kind=kind, dice=Dice(0), strength="", relative=False, resist=damage.resist or 0)
    was_affliction = damage.kind == "aff"
    return damage.__replace__(kind=kind, dice=Dice(1), resist=None) if was_affliction else damage.__replace__(kind=kind)


def damage_cells(at: Place, label: str = "Damage") -> list[Cell]:
    damage: Damage = at.value
    amount = str(
        Damage(
            damage.dice,
            damage.kind,
            damage.strength,
            damage.relative,
            resist=damage.resist,
            resisted_by=damage.resisted_by,
        )
    )
    types = [
        Pick(f"{kind}: {name}" if kind else name, partial(at.put, _of_type(damage, kind)), kind == damage.kind)
        for kind, name in _TYPES.items()
    ]

    def divide(text: str) -> Result:
        is_infinite = text.lower() in ("∞", "all", "inf", "infinite", "ignores", "ignores dr")
        return at.changed(divisor=IGNORES_DR if is_infinite else value_for(at, "divisor", text.strip("()")))

    if damage.kind == "aff":
        at.form.placed.update(map(at.key_of, ("resist", "resisted_by")))
    divisor = field(at, "divisor", typed=divide)
    return [
        Cell(
            at.key_of("dice"),
            "text",
            label,
            amount.removesuffix(damage.kind).strip().replace("-", "−"),
            tip="Such as 2d+1; sw+1 or thr for a blow from ST; HT−2 for an affliction",
            width=64,
            typed=lambda text: at.put(_retyped(damage, text)),
        ),
        choice(at.key_of("kind"), "Type", types, 62).__replace__(text=damage.kind or "special"),
        divisor.__replace__(text="∞") if damage.divisor == IGNORES_DR else divisor,
    ]


def _penalty_cell(entry: Place) -> Cell:
    def lower(text: str) -> Result:
        found = [_SIGNED.fullmatch(each.strip()) for each in plain_signs(text).split(",") if each.strip()]
        if not all(each and each[2] for each in found):
            raise BadInput("Give attributes with their changes, such as DX−2, ST−1.")
        names = {each.lower(): each for each in ATTRIBUTES}
        return entry.changed(
            penalties=tuple((names[each[1].lower()], int(each[2].replace(" ", ""))) for each in found if each)
        )

    text = ", ".join(f"{name}{change:+}" for name, change in entry.value.penalties)
    return Cell(entry.key_of("penalties"), "text", "Lowers", text, tip="Such as DX−2, ST−1", width=80, typed=lower)


def infliction_rows(riders: Place, owner: str) -> Iterator[Row]:
    for entry in riders.at("inflicts").entries():
        cells = [*fields(entry, "condition when seconds"), _penalty_cell(entry)]
        if entry.value.when == "symptom":
            shares = [
                Pick("{}/{} HP".format(*each), partial(entry.changed, share=each), each == entry.value.share)
                for each in ((1, 3), (1, 2), (2, 3))
            ]
            cells.append(choice(entry.key_of("share"), "Share", shares, 80))
        extras = Extras().of(entry)
        yield Row(
            [*cells, *extras.cells, *extras.menu(entry.key, "⋯"), remover(entry, "what it inflicts")],
            owner,
            indent=INDENT,
        )


def inflicting(riders: Place, needs_a_roll: bool) -> Pick:
    """With no roll to resist, it comes of a wound."""
    listed = riders.at("inflicts")
    new = Infliction("side effect" if needs_a_roll else "failure", "stunned")
    return Pick(
        "Inflicts a condition", lambda: [listed.added(new), Reveal(listed.key_of(f"{len(listed.value)}.condition"))]
    )


def damage_extras(at: Place, extras: Extras) -> Extras:
    extras.picks.append(inflicting(at.at("riders"), at.value.resist is None))
    return extras.of(at, "Damage").of(at.at("riders"), "Poison and the like")
