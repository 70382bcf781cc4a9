from itertools import product
from random import Random

import pytest

from tests.table import Table
from tracker.engine.answerers import by_default
from tracker.engine.controller import Controller
from tracker.files.foes import STRENGTHS, foe_rows, make_foe
from tracker.files.importers.system_files import files_for
from tracker.files.library import Library, add_command
from tracker.gurps.model.abilities.listing import abilities_of
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.statblock.reading import read_statblock
from tracker.systems import system_for

GURPS = system_for("gurps")
KINDS = [(key, *pair) for key in ("gurps", "scifi20") for pair in product(foe_rows(key).roles, foe_rows(key).eras)]


@pytest.mark.parametrize(("key", "role", "era"), KINDS)
def test_a_foe_left_to_itself_hurts_a_dummy(key, role, era):
    system = system_for(key)
    record, sheet = make_foe(Library(system), role, "tough", era)
    table = Table("add Dummy\nDummy joins side Heroes", key)
    table.controller.do(add_command(system, record, sheet, 1))
    controller = Controller(system, table.fight.encounter, answerer=by_default, random=Random(1))
    controller.do(system.command("end_turn")())
    for _ in range(24):
        if any(pool.value < pool.maximum for pool in system.row(controller.fight, 0).pools):
            return
        active = controller.encounter.active
        controller.do(system.tactics.play_turn(1) if active == 1 else system.command("end_turn")())
    pytest.fail("\n".join(map(str, controller.log)))


def test_every_gurps_foe_can_use_all_that_it_has():
    library = Library(GURPS)
    for (_, role, era), strength in product([each for each in KINDS if each[0] == "gurps"], STRENGTHS):
        row = foe_rows("gurps").roles[role]
        assert not read_statblock(f"Foe\n{row.stats}\n{row.eras[era].stats}").warnings
        _, sheet = make_foe(library, role, strength, era)
        modes = [mode for weapon in sheet.weapons for mode in weapon.modes]
        assert all(sheet.skill(mode.skill) and mode.minimum_st <= sheet.st for mode in modes), (role, strength, era)
        assert [each for each in abilities_of(sheet) if each.play == "manual"] == []


def test_two_steps_of_toughness_in_gurps():
    text = (
        "Troll\nST 20; DX 11; HT 12; HP 30\nClub (12): 3d+2 cr, from swing, skill Axe/Mace\nGaze (13): 1d burn, Range 9"
    )
    sheet = files_for("gurps").tougher(read_statblock(f"{text}\nSkills: Axe/Mace-12").sheet, 2)
    assert (sheet.st, sheet.dx, sheet.ht, sheet.hp, sheet.skill("Axe/Mace").level) == (24, 12, 13, 36, 14)
    club, gaze = (each.modes[0] for each in sheet.weapons)
    assert (club.level, str(club.damage), gaze.level) == (
        14,
        "4d+2 cr",
        15,
    )  # Swing is 3d+2 at ST 20, 4d+2 at 24 (B16).


def test_a_weaker_copy_keeps_what_is_nothing_and_what_is_least():
    sheet = files_for("gurps").tougher(Sheet(st=0, ht=1, hp=1), -1)
    assert (sheet.st, sheet.ht, sheet.hp) == (0, 1, 1)


@pytest.mark.parametrize("key", ["gurps", "scifi20"])
def test_every_character_has_a_tougher_and_a_weaker_copy_that_can_be_kept(key):
    library = Library(system_for(key))
    originals = library.search("", "character")
    for entry, steps in product(originals, (1, -1)):
        assert library.tougher_copy(entry, steps).content != entry.content
    assert len(Library(system_for(key)).search("", "character")) == 3 * len(originals)


def test_a_second_copy_is_numbered():
    library = Library(GURPS)
    names = [library.tougher_copy(library.search("orc")[0], 1).record.name for _ in range(2)]
    assert names == ["Tougher Orc", "Tougher Orc 2"]


def test_our_gear_is_for_three_eras_and_all_of_it_plays():
    library, files = Library(GURPS), files_for("gurps")
    assert len(library.search("gear")) >= 60
    for era, category in product(("fantasy", "modern", "future"), ("weapon", "armor", "item")):
        assert len(library.search(f"#{era}", category)) >= 3
    for entry in library.search("gear"):
        sheet = files.outfitted((), [entry.content])
        assert entry.content.category == entry.category
        assert sheet.armor or {each.play for each in abilities_of(sheet)} == {"automatic"}, entry.record.name
        assert all(weapon.held and not weapon.limb for weapon in sheet.weapons), entry.record.name


def test_two_pieces_of_our_gear_can_be_changed():
    library = Library(GURPS)
    for name in ("Levy Sword", "Bell Mace"):
        (entry,) = library.search(name)
        library.change(entry, entry.record.__replace__(tags=("loot",)), entry.content)
    assert [each.record.name for each in Library(GURPS).search("loot")] == ["Bell Mace", "Levy Sword"]
    assert len(library.search("Levy Sword")) == 1
