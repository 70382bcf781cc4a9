"""The whole form of a GURPS sheet, what follows from a change in it, and its stat block."""

from collections.abc import Iterable, Iterator

from tracker.engine.editing.cells import Cell, Row, Section
from tracker.engine.editing.completion import Name
from tracker.engine.editing.places import Place
from tracker.engine.editing.sheet_editor import Blank, Preview, SheetEditor, Written
from tracker.engine.encounter import Id
from tracker.engine.errors import BadInput
from tracker.engine.fight import AnyFight
from tracker.gurps.core import vitals
from tracker.gurps.core.fight import Fight
from tracker.gurps.model.sheet import scores
from tracker.gurps.model.sheet.body_plans import PLANS
from tracker.gurps.model.sheet.character import Gear, Sheet, Trait
from tracker.gurps.model.sheet.spare_shots import with_spare_shots
from tracker.gurps.model.sheet.strength import basic_lift, swing, thrust
from tracker.gurps.rules.campaign.editing import followed, with_what_traits_give
from tracker.gurps.rules.campaign.trait_levels import with_attacks_at_their_levels
from tracker.gurps.rules.hazards.gravity import LOAD_LIMITS
from tracker.gurps.statblock.attributes import LOADS
from tracker.gurps.statblock.reading import read_statblocks
from tracker.gurps.statblock.writing import plain_statblock
from tracker.gurps.views.editor import abilities, body, names
from tracker.gurps.views.editor.armor import armor_section
from tracker.gurps.views.editor.gear import gear_section
from tracker.gurps.views.editor.weapons import weapons_section
from tracker.gurps.views.sheet.tiles import defenses


def _pounds(sheet: Sheet) -> float:
    return sum(each.weight * each.quantity for listed in (sheet.gear, sheet.weapons) for each in listed)


def _load_level(sheet: Sheet) -> int:
    lift = basic_lift(sheet.st + sheet.features.bonus("lifting ST"))
    return sum(round(_pounds(sheet), 3) > round(limit * lift, 3) for limit in LOAD_LIMITS[:-1]) if lift else 0


def _with_load(old: Sheet, new: Sheet) -> Sheet:
    """Encumbrance follows the weights, unless it was stated otherwise, as it is for a sheet with heavy armor."""
    is_derived = new.encumbrance == old.encumbrance == _load_level(old)
    return new.__replace__(encumbrance=_load_level(new)) if is_derived else new


def _changed_traits(old: Sheet, new: Sheet) -> tuple[tuple[Trait, ...], tuple[Trait, ...]]:
    """Those that have gone, and those that have come."""
    return tuple(t for t in old.traits if t not in new.traits), tuple(t for t in new.traits if t not in old.traits)


class GurpsEditor(SheetEditor):
    spec_files = ("gurps",)
    blanks = (
        Blank("Person", Sheet()),
        Blank("Animal", Sheet(st=9, dx=11, iq=4, ht=12, will=10, per=12, move=8, body=PLANS["Quadruped"])),
        Blank("Monster", Sheet(st=18, dx=11, iq=7, ht=12, will=11, per=11, sm=1), ("weapons.+attack",)),
    )

    def head_cells(self, top: Place) -> Iterable[Cell]:
        return [body.plan_cell(top)]

    def sections(self, fight: AnyFight, who: Id, top: Place) -> Iterator[Section]:
        yield body.attributes_section(top)
        yield abilities.skills_section(top.at("skills"))
        yield abilities.traits_section(top.at("traits"))
        if top.at("body").is_shown("open"):
            yield body.locations_section(top.at("body"))
        yield weapons_section(fight[who], top.at("weapons"))
        yield armor_section(top.at("armor"))
        yield gear_section(top.at("gear"))
        yield abilities.spells_section(top.at("spells"))
        notes = Cell("notes", "long text", "Notes", top.value.notes, grows=True, typed=top.at("notes").put)
        yield Section("notes", "Notes", [Row([notes], labelled=False)])

    def settled(self, old: Sheet, new: Sheet) -> Sheet:
        if new.traits is not old.traits:
            new = with_what_traits_give(new, *_changed_traits(old, new))
        if new.body != old.body and new.body.name in PLANS and new.body != PLANS[new.body.name]:
            new = new.__replace__(body=new.body.__replace__(name=f"{new.body.name}, changed"))
        return _with_load(old, followed(old, with_spare_shots(old, _with_renamed_skill(old, new))))

    def with_named(self, sheet: Sheet, name: str) -> Sheet:
        return sheet.__replace__(gear=(*sheet.gear, Gear(name)))

    def names(self, kind: str) -> Iterable[Name]:
        return names.names(kind)

    def preview(self, fight: AnyFight, who: Id) -> Preview:
        assert isinstance(fight, Fight)
        sheet: Sheet = fight[who].sheet
        hp, st = scores.max_hp(sheet), scores.striking_st(sheet)
        return Preview(
            [(each.text, each.value, each.tip) for each in defenses(fight, who) if each.tone != "detail"],
            [
                f"Load {_pounds(sheet):g} lb: {LOADS[vitals.encumbrance(fight, who)]}",
                f"Reels under {-(-hp // 3)} HP; major wound at {hp // 2 + 1}",
                f"Thrust {thrust(st)}, swing {swing(st)}".replace("-", "−"),
            ],
        )

    def write(self, name: str, sheet: Sheet) -> str:
        return plain_statblock(name, sheet)

    def read(self, text: str) -> Written:
        readings = [each for each in read_statblocks(text) if each.is_character]
        if len(readings) != 1:
            raise BadInput(
                f"This holds {len(readings)} characters. Paste one, or import them into the library."
                if readings
                else "Give a name and some figures, such as “Orc: ST 12; DX 11”."
            )
        (reading,) = readings
        return Written(
            reading.name, reading.sheet, [each for each in reading.warnings if each not in reading.assumptions]
        )

    def retyped(self, sheet: Sheet, before: str, after: str) -> Written:
        """The text states the skills, the DR and the pools, so the load follows from it, and attacks left untouched."""
        written = super().retyped(sheet, before, after)
        new = written.sheet
        if new.weapons == sheet.weapons:
            new = with_spare_shots(sheet, with_attacks_at_their_levels(new, *_changed_traits(sheet, new)))
        return written._replace(sheet=_with_load(sheet, new))


def _with_renamed_skill(old: Sheet, new: Sheet) -> Sheet:
    """Weapons and techniques keep a skill that has only been given another name."""
    pairs = zip(old.skills, new.skills, strict=True) if len(old.skills) == len(new.skills) else ()
    renamed = {was.name: now.name for was, now in pairs if was.name != now.name and new.skill(was.name) is None}
    if not renamed:
        return new
    weapons = (
        each.__replace__(
            modes=tuple(mode.__replace__(skill=renamed.get(mode.skill, mode.skill)) for mode in each.modes)
        )
        for each in new.weapons
    )
    skills = (each.__replace__(defaults_to=renamed.get(each.defaults_to, each.defaults_to)) for each in new.skills)
    return new.__replace__(weapons=tuple(weapons), skills=tuple(skills))
