"""The form of one of the GM's own rules: its figures, and the features that are picked for it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.engine.editing.cells import PLAYS, Cell, Pick, Result, Reveal, Row, Section, menu, note
from tracker.engine.editing.completion import Name, NameList
from tracker.engine.editing.fields import INDENT, Extras, field, field_specs, fields, remover
from tracker.engine.editing.places import Form, Place
from tracker.engine.errors import BadInput
from tracker.engine.roster import checked_name
from tracker.gurps.model import features as kinds
from tracker.gurps.model.features import CatalogueRow, Feature
from tracker.gurps.model.own_rules import OwnCondition, OwnItem, OwnRider, OwnRule, OwnSpell, OwnTrait
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.model.sheet.own_rows import problems_of
from tracker.gurps.model.sheet.rider_words import damage_words, use_words
from tracker.gurps.model.spell_rows import SpellAttack, SpellRow
from tracker.gurps.model.wording import describe
from tracker.gurps.views.editor.damage import inflicting, infliction_rows
from tracker.gurps.views.editor.names import OWN_PAGE, explained

RULE_KINDS: dict[str, Any] = {
    "trait": OwnTrait,
    "spell": OwnSpell,
    "item": OwnItem,
    "condition": OwnCondition,
    "rider": OwnRider,
}


class _Kind(NamedTuple):
    label: str
    example: Feature
    main: str
    """The fields that always have a cell."""


_LASTING = (
    _Kind("A bonus or penalty to rolls", kinds.RollBonus("attack", bonus=1), "to bonus bonus_per_level"),
    _Kind(
        "A change to Move, Dodge, ST or another figure", kinds.ScoreChange("move", bonus=1), "to bonus bonus_per_level"
    ),
    _Kind("Damage Resistance", kinds.Protection(bonus=1), "bonus bonus_per_level"),
    _Kind("Healing or harm on each turn", kinds.EachTurn(hp=1), "hp fp"),
    _Kind("Immunity to conditions", kinds.Immunity(("stunned",)), "to"),
    _Kind("Resistance to a threat", kinds.Resistance(to=("poison",), bonus=3), "to bonus immune"),
    _Kind("More or less injury from a threat", kinds.InjuryFrom(to=("fire",)), "to times"),
    _Kind("Blows that count as silver, fire or the like", kinds.StrikesAs("silver"), "threat"),
    _Kind("A sense that finds unseen foes", kinds.Locates(), "yards roll exact"),
    _Kind("All that another trait does", kinds.Grant("Combat Reflexes"), "trait"),
)
_ONCE = (
    _Kind("Damage", kinds.Hurt("1d cr"), "damage per_level past_dr"),
    _Kind("Healing", kinds.Heal("1d"), "amount to per_level"),
    _Kind("A condition", kinds.Inflict("stunned"), "name"),
    _Kind("The end of a condition", kinds.Lift(("stunned",)), "conditions"),
    _Kind("A cure", kinds.Cure("bleeding"), "of"),
    _Kind("A Fright Check", kinds.Fright(), "bonus"),
    _Kind("A fall, a dropped weapon or a lost turn", kinds.Force("fall"), "to"),
    _Kind("A roll, and what follows from it", kinds.Trial("HT"), "roll bonus"),
)
_BESTOWED = (
    _Kind("Extra damage for a weapon", kinds.WeaponDamage("2 burn"), "damage to"),
    _Kind("Light", kinds.Lighting(3, yards=2), "darkness yards"),
    _Kind("Something on each turn, at its end or to attackers", kinds.When("turn", ()), "on"),
    _Kind("An early end", kinds.Ends("injury", roll="HT", deed="shake it off"), "on"),
)
_ACTION = _Kind("Something to use", kinds.Action(), "on maneuver fp yards resisted_by")
_BAR = _Kind("No acting, defending or standing", kinds.Bar(("acting",)), "to")
_MANUAL = _Kind("A part that is left to me", kinds.LeftToGM("the rest"), "what on")
_BY_TYPE = {type(each.example): each for each in (*_LASTING, *_ONCE, *_BESTOWED, _ACTION, _BAR, _MANUAL)}

_OF_A_SPELL = {"Once": _ONCE, "While it lasts": (*_LASTING, *_BESTOWED), "": (_MANUAL,)}
_OFFERED: dict[type, Mapping[str, Sequence[_Kind]]] = {
    OwnTrait: {"": (*_LASTING, _ACTION, _MANUAL)},
    OwnItem: {"": (_ACTION, _MANUAL), "While it is carried": _LASTING},
    OwnCondition: {"": (_BAR, *_LASTING, _MANUAL)},
    OwnSpell: _OF_A_SPELL,
    kinds.Action: _OF_A_SPELL,
    kinds.When: {"": _ONCE},
    kinds.Trial: {"": _ONCE[:-1]},
}
"""What can be picked for each rule or nested list, by submenu: only what is played there."""
_NESTED: dict[type, dict[str, str]] = {
    kinds.Action: {"then": "+ What using it does"},
    kinds.When: {"then": "+ What happens then"},
    kinds.Trial: {"failure": "+ On a failure", "success": "+ On a success"},
}
_USUAL_TIMES = {"missile": 0, "melee": 0, "blocking": 0, "jet": 1}
_ATTACKS = {
    "missile": SpellAttack("1d burn", 1, 25, 50),
    "jet": SpellAttack("1d burn"),
    "melee": SpellAttack("1d burn"),
}


def kind_of(rule: OwnRule) -> str:
    return next(name for name, kind in RULE_KINDS.items() if type(rule) is kind)


def name_of(rule: OwnRule) -> Name:
    """As completion offers it."""
    return Name(rule.row.name, OWN_PAGE, partial(explained, rule.row), rule if type(rule) is OwnRider else rule.row)


def new_rule(kind: str, name: str, names: Callable[[str], NameList]) -> OwnRule:
    """A copy of the rule of that name, if there is one."""
    known = names(kind).named(name)
    row = known.content if known and isinstance(known.content, CatalogueRow) else None
    row = row or (SpellRow(name, energy=1, lasts=60) if kind == "spell" else CatalogueRow(name))
    rule: OwnRule = RULE_KINDS[kind](replace(row, name=name, page=OWN_PAGE, also=(), reads="", unplayed=()))
    return rule


def _is_mixed(row: CatalogueRow) -> bool:
    present = {type(each) for each in row.features} - {kinds.LeftToGM}
    return kinds.Action in present and len(present) > 1


def checked_change(old: OwnRule, new: OwnRule) -> OwnRule:
    """Refuses what could not be played. A spell's attack comes and goes with its class."""
    if isinstance(new, OwnSpell) and isinstance(old, OwnSpell) and (kind := new.row.kind) != old.row.kind:
        attack = _ATTACKS.get(kind)
        figures: dict[str, Any] = {
            "attack": attack and (new.row.attack or attack),
            "stops": ("melee",) * (kind == "blocking"),
        }
        figures |= (
            {"energy": 0, "energy_per_level": 1, "most_levels": 3, "tone": "bad"}
            if attack and not old.row.attack
            else {}
        )
        if not new.row.features and new.row.lasts == _USUAL_TIMES.get(old.row.kind, 60):
            figures["lasts"] = _USUAL_TIMES.get(kind, 60)
        new = OwnSpell(replace(new.row, **figures))
    if isinstance(new, OwnItem) and _is_mixed(new.row) and not _is_mixed(old.row):
        raise BadInput("An item either is used, or works while it is carried. Add this to what using it does.")
    if fresh := [each for each in problems_of(new.row) if each not in problems_of(old.row)]:
        raise BadInput(fresh[0])
    return new


def _adding(listed: Place, owner: type, text: str) -> Cell:
    def add(kind: _Kind) -> Result:
        example = kind.example
        if type(example) is kinds.Action and owner is OwnItem:
            example = kinds.Action(on="anyone", maneuver="ready", yards=1)
        return [listed.added(example), Reveal(listed.key_of(f"{len(listed.value)}.{kind.main.split()[0]}"))]

    picks = [
        Pick(each.label, partial(add, each), group=group) for group, some in _OFFERED[owner].items() for each in some
    ]
    return menu(listed.key_of("add"), text, lambda: picks)


def _feature_rows(entry: Place, depth: int) -> Iterator[Row]:
    feature, indent = entry.value, depth * INDENT
    kind = _BY_TYPE.get(type(feature))
    is_ours = kind is None or (type(feature) is kinds.Action and bool(feature.effect or feature.rule or feature.area))
    title = describe(CatalogueRow("", features=(feature,))) if is_ours or kind is None else kind.label
    extras, cells = Extras(), list[Cell]()
    if kind and not is_ours:
        needed = {"roll": " roll bonus", "ready": " deed"}.get(feature.on, "") if type(feature) is kinds.Ends else ""
        cells = fields(entry, kind.main + needed)
        extras.of(entry, but=("roll", "bonus", "deed") if type(feature) is kinds.Ends else ())
    heading = [note(entry.key_of("title"), title, "heading"), remover(entry, title)]
    yield Row(heading, entry.key, indent=indent, ruled=not depth and bool(entry.path[-1]))
    if cells:
        yield Row([*cells, *extras.cells, *extras.menu(entry.key, "+ More…")], entry.key, indent=indent)
    for part, text in {} if is_ours else _NESTED.get(type(feature), {}).items():
        listed = entry.at(part)
        yield Row([_adding(listed, type(feature), text)], entry.key, indent=indent + INDENT)
        for inner in listed.entries():
            yield from _feature_rows(inner, depth + 1)


def _figures(top: Place) -> Section:
    row, extras, rows = top.at("row"), Extras(), []
    if isinstance(rule := top.value, OwnRider):
        extras.picks.append(inflicting(top.at("riders"), rule.resist is None))
        extras.of(top.at("riders"), "Poison and the like").of(top.at("use"), "Recharge, costs and limits")
        rows = [Row([field(top, "resist"), *extras.cells]), *infliction_rows(top.at("riders"), "")]
        return Section("figures", "What it adds to an attack", rows, extras.menu("figures", "+ Add"))
    if isinstance(rule, OwnSpell):
        cost = "energy_per_level most_levels" if rule.row.energy_per_level and not rule.row.energy else "energy"
        rows.append(Row(fields(row, f"kind {cost} time lasts upkeep resisted_by")))
        if rule.row.attack:
            main = "damage accuracy half_damage maximum" if rule.row.kind == "missile" else "damage"
            rows.append(Row(fields(row.at("attack"), f"{main} ignores at")))
    is_used = any(type(each) is kinds.Action for each in rule.row.features)
    if is_used and not isinstance(rule, OwnSpell):
        rows.append(Row(fields(row, "lasts")))
    extras.of(row, but=() if is_used else ("lasts", *(() if isinstance(rule, OwnSpell) else ("threats",))))
    return Section(
        "figures", "Figures", [*rows, *[Row(extras.cells)] * bool(extras.cells)], extras.menu("figures", "+ More")
    )


def summary(rule: OwnRule) -> str:
    """What a sheet will say of it."""
    if isinstance(rule, OwnRider):
        words = [*damage_words(Damage(resist=rule.resist, riders=rule.riders)), *use_words(rule.use)]
        return "; ".join(words) or "Nothing yet."
    return explained(rule.row).does


def rule_form(rule: OwnRule, shown: Mapping[str, bool], names: Callable[[str], NameList]) -> list[Section]:
    top, kind = Form(field_specs("gurps", "gurps_rules"), shown, names).top(rule), kind_of(rule)

    def rename(text: str) -> Result:
        is_blank = not rule.row.name and not rule.row.features and kind != "rider"
        return new_rule(kind, checked_name(text), names) if is_blank else top.at("row").changed(name=checked_name(text))

    hint = f"Name the {kind}" + ", or one of ours to change" * (kind != "rider")
    name = Cell(
        "name",
        "text",
        "Name",
        rule.row.name,
        hint,
        width=300,
        grows=True,
        tone="heading",
        typed=rename,
        names=kind * (not rule.row.name),
    )
    sections = [Section("head", "", [Row([name], labelled=False)], column="head"), _figures(top)]
    played = [note("summary", summary(rule), "plain")]
    if kind != "rider":
        features = top.at("row").at("features")
        rows = [row for entry in features.entries() for row in _feature_rows(entry, 0)]
        rows = rows or [Row([note("none", "Pick what it does with “+ Add”.")])]
        sections.append(Section("features", "What it does", rows, [_adding(features, type(rule), "+ Add")]))
        text, tone = PLAYS[explained(rule.row).play]
        played.append(Cell("play", "line", text=text, tone=tone, width=130))
    return [*sections, Section("played", "As a sheet will show it", [Row(played)])]
