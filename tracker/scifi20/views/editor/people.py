"""The forms of a person and of an object."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tracker.engine.dice import Dice
from tracker.engine.editing.cells import Pick, Row, Section, library_link, menu, note
from tracker.engine.editing.fields import Extras, adding_link, field, fields, name_cell, new_row, remover, unique_name
from tracker.engine.editing.places import Place
from tracker.scifi20.model.person import Person, Skill, Weapon
from tracker.scifi20.model.tables import table
from tracker.scifi20.statline.people import write_weapon
from tracker.scifi20.views.editor.parts import arms_section, feats_section

_LINES = (
    "strength dexterity constitution intelligence wisdom charisma",
    "level bab fortitude reflex will initiative",
    "stamina lifeblood speed size",
)


def _skills(skills: Place) -> Section:
    rows = [
        Row(
            [
                name_cell(skills, entry, grows=True, names="skill"),
                field(entry, "total"),
                field(entry, "rank", hint=str(entry.value.total)),
                remover(entry, entry.value.name),
            ],
            entry.key,
            not entry.path[-1],
        )
        for entry in skills.entries()
    ]
    rows += new_row(
        skills, lambda text: skills.added(Skill(unique_name(text, skills.value), 0)), "A skill", "skill", 230
    )
    return Section(skills.key, "Skills", rows, [adding_link(skills)], "left")


def person_sections(top: Place) -> Iterator[Section]:
    sheet: Person = top.value
    derived = {"fortitude": sheet.modifier("Con"), "reflex": sheet.modifier("Dex"), "will": sheet.modifier("Wis")}
    derived |= {"lifeblood": sheet.constitution, "initiative": 0}
    rows = [
        Row(
            [
                field(top, name, hint=str(derived.get(name, "")), width=90 if name == "size" else 44, grows=True)
                for name in line.split()
            ]
        )
        for line in _LINES
    ]
    armor = top.at("armor")
    worn = [
        Row([field(armor, "name", grows=True), *fields(armor, "bonus max_dex check speed")]),
        Row(fields(armor, "heavy sealed foreign")),
        Row(fields(top, "shield natural_armor enhancement dodge")),
    ]
    extras = Extras().of(top)
    rows += [
        *[Row(extras.cells)] * bool(extras.cells),
        Row([note("grey", "Grey figures follow the others until you type over them.")]),
    ]
    yield Section("attributes", "Abilities", rows, extras.menu("attributes", "+ More"), "left")
    yield _skills(top.at("skills"))
    yield feats_section(top.at("feats"))
    figures = "increment bonus threat multiple bursts magazine ap"
    yield arms_section(
        top.at("weapons"), "weapon", "qualities", figures, lambda name: Weapon(name, Dice(1)), write_weapon
    )
    yield Section("armor", "Armor", worn, [library_link("armor", "armor")])


def thing_sections(top: Place) -> Iterator[Section]:
    common = table("people.objects", dict[str, dict[str, int]])
    picks = [Pick(name.capitalize(), partial(replace, top.value, **figures)) for name, figures in common.items()]
    links = [menu("attributes.like", "Like a common object…", lambda: picks)]
    yield Section("attributes", "Figures", [Row(fields(top, "ar si size barrier"))], links)
