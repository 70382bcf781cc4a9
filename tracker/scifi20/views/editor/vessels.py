"""The form of a vehicle, a robot or a starship, with its crew."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.dice import Dice
from tracker.engine.editing.cells import Cell, Pick, Result, Reveal, Row, Section, note
from tracker.engine.editing.fields import Extras, field, fields, table_cell
from tracker.engine.editing.places import Place
from tracker.engine.editing.sheet_editor import IN_A_FIGHT
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.modifiers import signed
from tracker.engine.roster import change_side
from tracker.engine.sheets import add_sheet
from tracker.scifi20.core.fight import Fight
from tracker.scifi20.model.person import Person, Skill
from tracker.scifi20.model.vessel import POSTS, SECTIONS, Mount, Post, Vessel
from tracker.scifi20.rules.vessels import crew, systems
from tracker.scifi20.rules.vessels.postings import crew_vessel, put_ashore
from tracker.scifi20.statline.vessels import PARTS_WITH_SI, kind_named, write_mount
from tracker.scifi20.views.editor.parts import arms_section, feats_section
from tracker.scifi20.views.vessels import toggled_posts

_SHIPS_ONLY = ("tons", "hull", "jump", "damper", "meson_screen", "globe", "capacitors")
_VEHICLES_ONLY = ("size", "medium", "body")


def _table_extras(top: Place, extras: Extras, name: str, key: str, label: str, hint: str, group: str) -> None:
    if key in getattr(top.value, name) or top.at(name).is_shown(key):
        extras.cells.append(table_cell(top, name, key, label, hint))
    else:
        extras.picks.append(Pick(label, partial(Reveal, f"{name}.{key}"), group=group))


def _systems(top: Place) -> Section:
    sheet: Vessel = top.value
    rated = fields(
        top, "drive jump plant computer sensors comms" if sheet.is_ship else "drive plant computer sensors comms"
    )
    usual, extras = [], Extras().of(top, but=_VEHICLES_ONLY if sheet.is_ship else _SHIPS_ONLY)
    for system, count in sheet.usual_systems.items():
        label = systems.label(sheet, system).capitalize()
        if count:
            usual.append(table_cell(top, "systems", system, label, str(count)))
        else:
            _table_extras(top, extras, "systems", system, label, "0", "")
    for part in () if sheet.is_ship else PARTS_WITH_SI:
        label = f"SI of {systems.label(sheet, part)}"
        _table_extras(top, extras, "system_si", part, label, "0", "SI, for the advanced rules")
    rows = [Row([each.__replace__(width=44, grows=True) for each in rated]), Row([*usual, *extras.cells])]
    return Section("systems", "Systems", rows, extras.menu("systems", "+ Fit another"), "left")


def _people(fight: Fight, who: Id) -> list[Id]:
    """Those aboard first."""
    people = [each for each in fight.encounter.present() if fight.is_person(each.id)]
    return [each.id for each in sorted(people, key=lambda each: (each.carrier != who, each.side != fight[who].side))]


def _one_side(fight: Fight, who: Id, person: Id) -> list[Result]:
    """Before a fight, someone who takes a post joins the vessel's side, and an empty vessel joins a PC's."""
    if fight.encounter.round or fight[person].carrier == who or fight[person].side == fight[who].side:
        return []
    if not fight[person].player:
        return [change_side((person,), fight[who].side)]
    is_empty = all(each.carrier != who for each in fight.encounter.listed())
    return [change_side((who,), fight[person].side)] if is_empty else []


def _post(fight: Fight, who: Id, station: str, post: Post) -> Cell:
    sheet, hand = fight.vessel(who), crew.hand_at(fight, who, station)
    holders, name = crew.holders(fight, who, station), station.removeprefix("mount:")
    title = crew.title(sheet, station)
    title = title[:1].upper() + title[1:]

    def toggle(person: Id) -> Result:
        return [*_one_side(fight, who, person), crew_vessel((person,), who, toggled_posts(fight, who, person, name))]

    def seat(person: Id) -> Result:
        if not fight.is_person(person):
            raise BadInput(f"{fight[person].name} is not a person, and cannot take a post.")
        return [] if person in holders else toggle(person)

    def hire() -> Result:
        skill = Skill(crew.skill_for(fight, hand), max(0, crew.unnamed_skill(sheet, post) or 0))
        joining = add_sheet(f"{title} of {fight[who].name}", Person(skills=(skill,)), side=fight[who].side)
        return [joining, crew_vessel((len(fight.encounter.combatants),), who, (name,))]

    def picks() -> list[Pick]:
        return [
            *(Pick(fight[each].name, partial(toggle, each), each in holders) for each in _people(fight, who)),
            Pick("Someone new", hire),
        ]

    is_vacant = hand.person is None and crew.unnamed_skill(sheet, post) is None
    usual = (
        "nobody"
        if is_vacant
        else f"{'unnamed' if hand.person is None else fight[hand.who].name} {signed(crew.bonus(fight, hand).total)}"
    )
    text = ", ".join(fight[each].name for each in holders) + (
        f" {signed(crew.bonus(fight, hand).total)}" if holders else ""
    )
    tip = "Click to seat someone, or drag them here."
    return Cell(f"crew.{station}", "choice", title, text, usual, tip, 142, picks=picks, several=True, dropped=seat)


def _chip(fight: Fight, who: Id, person: Id) -> Cell:
    def picks() -> list[Pick]:
        is_passenger = fight[person].carrier == who and not crew.stations_of(fight, person)
        leaving = [Pick("Take off the vessel", partial(put_ashore, (person,)))] * (fight[person].carrier == who)
        return [Pick("Passenger", partial(crew_vessel, (person,), who), is_passenger), *leaving]

    return Cell(
        f"crew.person.{person}", "menu", text=fight[person].name, tip="Drag to a post", picks=picks, carries=person
    )


def _crew(fight: Fight, who: Id, top: Place) -> Section:
    sheet, extras = fight.vessel(who), Extras()
    posts = [post for post in POSTS if sheet.is_ship or post != "astrogator"]
    seats = [
        *(_post(fight, who, post, post) for post in posts),
        *(_post(fight, who, each.key, "gunner") for each in sheet.mounts),
    ]
    for post in posts:
        label = f"Unnamed {crew.title(sheet, post)}"
        _table_extras(top, extras, "posts", post, label, "as the rest", "Skill at one post")
    for section in SECTIONS if sheet.is_ship else ():
        _table_extras(
            top, extras, "complement", section, f"{section.capitalize()} section", "usual", "Size of a section"
        )
    rows = [
        Row(
            seats
            if top.is_shown(IN_A_FIGHT, True)
            else [note("crew.later", "People are seated once it is in a fight.")]
        )
    ]
    if people := _people(fight, who)[:40]:
        rows.append(
            Row(
                [
                    Cell("crew.hint", "line", text="Drag to a post:", tone="detail", width=84),
                    *map(partial(_chip, fight, who), people),
                ]
            )
        )
    rows.append(Row([*fields(top, "crew wits passengers"), *extras.cells], ruled=True))
    return Section("crew", "Crew", rows, extras.menu("crew", "+ More"))


def _new_mount(sheet: Vessel, name: str) -> Mount:
    mount = Mount(name, kind=kind_named(name), usp=int(sheet.is_ship), increment=0 if sheet.is_ship else 100)
    return mount.__replace__(dice=Dice(1, sides=10)) if mount.is_weapon else mount


def vessel_sections(fight: Fight, who: Id, top: Place) -> Iterator[Section]:
    sheet: Vessel = top.value
    rows = [
        Row([field(top, name, grows=True) for name in line.split()])
        for line in (
            "tons hull" if sheet.is_ship else "size medium body",
            "si ar agility max_agility",
            "top_speed acceleration",
        )
    ]
    figures = "usp band arc ammo reloads" if sheet.is_ship else "increment arc bursts ammo reloads"
    mounts = arms_section(top.at("mounts"), "mount", "kind", figures, partial(_new_mount, sheet), write_mount)
    seats = _crew(fight, who, top)
    yield Section("attributes", "Hull and handling", rows, column="left")
    yield _systems(top)
    yield feats_section(top.at("feats"), "Feats of the unnamed crew")
    yield mounts
    yield seats
