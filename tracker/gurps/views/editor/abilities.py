"""The lists of skills, traits and spells."""

import re
from collections.abc import Iterator
from functools import partial

from msgspec.structs import asdict

from tracker.engine.dice import plain_signs
from tracker.engine.editing.cells import Cell, Pick, Result, Row, Section, link, own_rule_link, play_cell
from tracker.engine.editing.completion import Explained
from tracker.engine.editing.fields import (
    INDENT,
    Extras,
    adding_link,
    field,
    fields,
    folder,
    is_open,
    new_row,
    remover,
    unique_name,
    value_for,
)
from tracker.engine.editing.places import Place
from tracker.engine.errors import BadInput
from tracker.engine.names import folded
from tracker.engine.roster import checked_name
from tracker.gurps.model.abilities.spells import spell_ability
from tracker.gurps.model.abilities.techniques import technique_ability
from tracker.gurps.model.abilities.traits import trait_ability
from tracker.gurps.model.own_bonuses import bonus_features
from tracker.gurps.model.picked_effects import row_of
from tracker.gurps.model.sheet.character import Sheet, Skill, Spell, Trait
from tracker.gurps.model.sheet.scores import ATTRIBUTES, attribute
from tracker.gurps.model.techniques import techniques_of
from tracker.gurps.statblock.lists import read_trait, usual_spell_kind
from tracker.gurps.statblock.reading import read_statblock
from tracker.gurps.views.editor.names import usual_basis

_LONGEST_TRAIT = 2000
_RELATIVE = re.compile(r"(.*?) ?(?:([+-]) ?(\d{1,3}))?")
_WITH_LEVEL = re.compile(r"(.*?\D)(?:[ -]+(\d{1,3})| ((?:ST|DX|IQ|HT|Will|Per)(?: ?[+-] ?\d{1,3})?))")


def _does(entry: Place, text: str) -> Row:
    """On one line, unless the entry is unfolded."""
    cell = Cell(entry.key_of("does"), "note" if is_open(entry) else "line", text=text, tone="detail", grows=True)
    return Row([cell], entry.key, indent=4)


def _relative_text(sheet: Sheet, skill: Skill, basis: str) -> str:
    base = sheet.skill(skill.defaults_to)
    if base is None and basis not in ATTRIBUTES:
        return ""
    name, level = (base.name, base.level) if base else (basis, attribute(sheet, basis))
    return name + (f"{skill.level - level:+}".replace("-", "−") if skill.level != level else "")


def _relative(sheet: Sheet, skill: Skill, text: str) -> Skill:
    """At a level such as DX+1 or, for a technique, Karate-2. A modifier alone keeps what it is relative to."""
    if not text:
        return skill.__replace__(basis="", defaults_to="")
    found = _RELATIVE.fullmatch(" ".join(plain_signs(text).split()))
    name = found and (found[1] or skill.defaults_to or skill.basis or usual_basis(skill.name) or "DX")
    change = int(found[2] + found[3]) if found and found[2] else 0
    if basis := next((each for each in ATTRIBUTES if each.lower() == str(name).lower()), None):
        return skill.__replace__(level=max(0, attribute(sheet, basis) + change), basis=basis, defaults_to="")
    if name and (base := sheet.skill(name)) and base is not skill:
        return skill.__replace__(level=max(0, base.level + change), basis="", defaults_to=base.name)
    raise BadInput(
        "Give an attribute and a modifier, such as DX+1; for a technique, a skill of this sheet, such as Karate−2."
    )


def _named_skill(skills: Place, old: Skill | None, text: str) -> Skill:
    """The name may be followed by its level."""
    found = _WITH_LEVEL.fullmatch(plain_signs(text))
    name = unique_name(found[1] if found else text, skills.value, old)
    basis = usual_basis(name)
    skill = old.__replace__(name=name) if old else Skill(name, attribute(skills.root, basis or "DX"), basis)
    if found:
        return skill.__replace__(level=int(found[2])) if found[2] else _relative(skills.root, skill, found[3])
    return skill


def _skill_row(skills: Place, entry: Place) -> Row:
    sheet, skill = entry.root, entry.value

    def rename(text: str) -> Result:
        return entry.put(_named_skill(skills, skill, text)) if text else entry.replaced()

    def relate(text: str) -> Result:
        return entry.put(_relative(sheet, skill, text))

    def follow(basis: str = "", defaults_to: str = "") -> Result:
        return entry.changed(basis=basis, defaults_to=defaults_to)

    def bases() -> list[Pick]:
        others = (each.name for each in sheet.skills if each is not skill and not each.defaults_to)
        return [
            *(Pick(each, partial(follow, each), each == skill.basis) for each in ATTRIBUTES),
            *(Pick(each, partial(follow, "", each), each == skill.defaults_to, "A technique of") for each in others),
        ]

    now, usual = (_relative_text(sheet, skill, each) for each in (skill.basis, usual_basis(skill.name)))
    tip = "Such as DX+1. It then follows that attribute. A technique names its skill: Karate−2."
    cells = [
        Cell(entry.key_of("name"), "text", "Name", skill.name, width=150, grows=True, typed=rename, names="skill"),
        Cell(entry.key_of("relative"), "text", "Relative", now, usual, tip, 92, typed=relate),
        Cell(entry.key_of("base"), "menu", f"What {skill.name} follows", "▾", picks=bases, shortcut="Alt+Down"),
        field(entry, "level"),
        remover(entry, skill.name),
    ]
    return Row(cells, entry.key, labelled=not entry.path[-1])


def skills_section(skills: Place) -> Section:
    techniques, rows = {each.listed: each for each in techniques_of(skills.root)}, []
    for entry in skills.entries():
        rows.append(_skill_row(skills, entry))
        if technique := techniques.get(entry.value):
            rows.append(_does(entry, technique_ability(skills.root, technique).does))
    rows += new_row(
        skills, lambda text: skills.added(_named_skill(skills, None, text)), "A skill or technique", "skill", 196
    )
    return Section(skills.key, "Skills and techniques", rows, [adding_link(skills)], "left")


def _trait_text(trait: Trait) -> str:
    within = "; ".join(filter(None, (*trait.details, str(trait.self_control or ""))))
    return trait.name + (f" {trait.level}" if trait.level else "") + (f" ({within})" if within else "")


def _with_trait(traits: Place, entry: Place | None, text: str) -> Result:
    """A new one is read as in a stat block: an Innate Attack is also an attack, and an Energy Reserve a pool."""
    sheet: Sheet = traits.root
    if len(text) > _LONGEST_TRAIT:
        raise BadInput(f"Give at most {_LONGEST_TRAIT:,} characters.")
    typed = read_trait(text)
    checked_name(typed.name)
    if entry and folded(typed.name) == folded((shown := read_trait(_trait_text(entry.value))).name):
        changes = {key: value for key, value in asdict(typed).items() if value != getattr(shown, key)}
        return entry.changed(**changes)
    base = sheet.__replace__(traits=(), armor=(), weapons=(), pools={})
    read = read_statblock(f"Someone: Traits: {text}", base).sheet
    is_a_list = len(read.traits) > 1 and not any(each.is_unknown for each in read.traits)
    written = (
        read.traits
        if is_a_list or (read.pools and not read.traits)
        else (typed.__replace__(notes=typed.notes or (entry.value.notes if entry else "")),)
    )
    changed = entry.replaced(*written) if entry else traits.added(*written)
    attacks = tuple(
        each for each in read.weapons if not entry and all(each.name != other.name for other in sheet.weapons)
    )
    return changed.__replace__(weapons=sheet.weapons + attacks, pools=sheet.pools | read.pools)


def _help_with_unknown(entry: Place, kind: str) -> Row:
    """What is not in the catalogue is misspelled, or else wants a rule."""
    name, cells = entry.value.name, []
    if (meant := entry.form.names(kind).meant_by(name)) and meant.name != name:
        cells.append(
            link(entry.key_of("meant"), f"Did you mean {meant.name}?", partial(entry.changed, name=meant.name))
        )
    return Row([*cells, own_rule_link(entry.key, "Say what it does…", kind, name, "Alt+R")], entry.key)


def _with_bonuses(entry: Place, text: str) -> Result:
    """A bonus that would not be played is refused."""
    bonuses, plain = value_for(entry, "bonuses", text), entry.value.__replace__(bonuses=())
    for each in (each for each in bonuses if each not in entry.value.bonuses):
        if not bonus_features(each):
            raise BadInput("Give a figure and a roll of a fight, such as +1 to attacks against demons.")
        if plain.__replace__(bonuses=(each,)).sources() == plain.sources():
            raise BadInput("This trait has a rule, which decides its bonuses. Add it with “Change its rule”.")
    return entry.changed(bonuses=bonuses)


def _trait_rows(traits: Place, entry: Place) -> Iterator[Row]:
    trait: Trait = entry.value
    ability, is_unfolded = trait_ability(entry.root, trait), is_open(entry)

    def rename(text: str) -> Result:
        return _with_trait(traits, entry, text) if text else entry.replaced()

    name = Cell(
        entry.key_of("name"), "text", "Trait", _trait_text(trait), width=150, grows=True, typed=rename, names="trait"
    )
    play = play_cell(entry.key, Explained(ability.does, ability.play))
    yield Row([name, play, folder(entry, trait.name, is_unfolded), remover(entry, trait.name)], entry.key, False)
    if trait.is_unknown and ability.play == "manual":
        yield _help_with_unknown(entry, "trait")
    elif ability.play != "none":
        yield _does(entry, ability.does)
    if is_unfolded:
        yield Row(fields(entry, "level self_control details"), entry.key, indent=INDENT)
        if trait.bonuses or entry.is_shown("bonuses"):
            yield Row([field(entry, "bonuses", typed=partial(_with_bonuses, entry))], entry.key, indent=INDENT)
        own = own_rule_link(f"{entry.key}.open", "Change its rule…", "trait", trait.name)
        yield from Extras().of(entry).rows(entry.key, before=[own])


def traits_section(traits: Place) -> Section:
    rows = [row for entry in traits.entries() for row in _trait_rows(traits, entry)]
    rows += new_row(traits, partial(_with_trait, traits, None), "An advantage or disadvantage", "trait", 230)
    return Section(traits.key, "Traits", rows, [adding_link(traits)], "left")


def _named_spell(spells: Place, old: Spell | None, text: str) -> Spell:
    found = _WITH_LEVEL.fullmatch(plain_signs(text))
    name = unique_name(found[1] if found and found[2] else text, spells.value, old)
    usual = spells.root.iq + spells.root.features.level("magery") - 2
    spell = old.__replace__(name=name, own=None) if old else Spell(name, max(1, usual), usual_spell_kind(name))
    return spell.__replace__(level=int(found[2])) if found and found[2] else spell


def _spell_rows(spells: Place, entry: Place) -> Iterator[Row]:
    spell: Spell = entry.value
    ability, is_unfolded = spell_ability(spell), is_open(entry)

    def rename(text: str) -> Result:
        return entry.put(_named_spell(spells, spell, text)) if text else entry.replaced()

    cells = [
        Cell(entry.key_of("name"), "text", "Name", spell.name, width=200, grows=True, typed=rename, names="spell"),
        field(entry, "level"),
        play_cell(entry.key, Explained(ability.does, ability.play)),
        folder(entry, spell.name, is_unfolded),
        remover(entry, spell.name),
    ]
    yield Row(cells, entry.key, labelled=not entry.path[-1])
    if row_of(spell) is None:
        yield _help_with_unknown(entry, "spell")
    elif ability.play != "none":
        yield _does(entry, ability.does)
    if is_unfolded:
        yield Row(fields(entry, "kind cost upkeep time duration resisted_by"), entry.key, indent=INDENT)
        links = [own_rule_link(f"{entry.key}.open", "Change its rule…", "spell", spell.name)]
        links += [link(entry.key_of("effects"), "Drop its picked effect", partial(entry.changed, effects=()))] * bool(
            spell.effects
        )
        yield from Extras().of(entry).rows(entry.key, before=links)


def spells_section(spells: Place) -> Section:
    rows = [row for entry in spells.entries() for row in _spell_rows(spells, entry)]
    rows += new_row(spells, lambda text: spells.added(_named_spell(spells, None, text)), "A spell", "spell", 300)
    return Section(spells.key, "Spells", rows, [adding_link(spells)])
