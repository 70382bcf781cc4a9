import pytest

from tests.table import Table
from tracker.engine.commands import Command
from tracker.engine.errors import BadInput
from tracker.engine.log import Entry
from tracker.files.gurps.gear import Item
from tracker.files.importers.detect import import_text
from tracker.files.importers.imported import Imported
from tracker.files.library import Library
from tracker.files.library_format import Record
from tracker.files.library_import import LibraryImport, read_one
from tracker.files.log_export import as_html, as_markdown
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.rules.campaign.loadout import with_weapon_at
from tracker.gurps.statblock.reading import read_statblock
from tracker.gurps.system import GURPS
from tracker.resources import resource

BESTIARY = sorted(resource("bestiary", "gurps").glob("*.txt"))
ARMED = "Ann: ST {}; Axe (12): sw+2 cut; Knife (11): thr imp, sheathed"


def own(library=None):
    return [entry for entry in (library or Library(GURPS)).entries() if not entry.bundled]


@pytest.mark.parametrize("name", ["../x", "/etc/x", "CON", "a\\b:c", "龍", "x" * 200, "."])
def test_any_name_is_kept_inside_the_library_folder(name):
    (entry,) = Library(GURPS).store([(Record(name), Sheet(st=17))])
    assert entry.path.parent == Library(GURPS).folder
    assert [(each.record.name, each.content.st) for each in own()] == [(name, 17)]


@pytest.mark.parametrize(
    "damage", [b"", b"{", b"[]", b'{"format":"combat-tracker-library","version":1,"system":"gurps","entries":[1]}']
)
def test_a_damaged_file_is_set_aside_and_the_rest_is_read(damage):
    (entry,) = Library(GURPS).store([(Record("Ann"), Sheet())])
    entry.path.with_name("bad.json").write_bytes(damage)
    library = Library(GURPS)
    assert [each.record.name for each in own(library)] == ["Ann"]
    assert "bad.json cannot be opened" in library.notices[0]
    assert entry.path.with_name("bad.json.damaged").read_bytes() == damage


def test_a_newer_release_s_file_is_neither_read_nor_overwritten():
    (entry,) = Library(GURPS).store([(Record("Ann"), Sheet())])
    entry.path.write_bytes(newer := entry.path.read_bytes().replace(b'"version":2', b'"version":99'))
    library = Library(GURPS)
    with pytest.raises(BadInput, match="in its way"):
        library.store([(Record("Ann"), Sheet())])
    assert own(library) == []
    assert "newer" in library.notices[0]
    assert entry.path.read_bytes() == newer


def test_importing_a_file_again_updates_it_and_remembers_loadout_and_tags():
    library = Library(GURPS)
    LibraryImport(library).take("ann.txt", import_text(ARMED.format(11)))
    (ann,) = own(library)
    library.change(ann, ann.record.__replace__(tags=("party",)), with_weapon_at(ann.content, "Knife", "main hand"))
    LibraryImport(Library(GURPS)).take("ann.txt", import_text(ARMED.format(13)))
    (ann,) = Library(GURPS).search("#party")
    assert (ann.content.st, [weapon.held for weapon in ann.content.weapons]) == (13, ["", "main"])


def test_namesakes_in_one_file_or_pasted_later_are_all_kept():
    LibraryImport(Library(GURPS), replaces=False).take("pasted text", import_text("Ann: ST 11\nAnn: ST 12"))
    LibraryImport(Library(GURPS), replaces=False).take("pasted text", import_text("Ann: ST 13"))
    assert sorted(entry.content.st for entry in own()) == [11, 12, 13]


def gear(*names):
    return Imported("GCS", gear=tuple(Item(name, tags=(str(number),)) for number, name in enumerate(names)))


def names():
    return [entry.record.name for entry in own()]


@pytest.mark.parametrize("replaces", [True, False])
def test_lists_of_gear_with_one_name_are_all_kept(replaces):
    intake = LibraryImport(Library(GURPS), replaces)
    intake.take("list.eqp", gear("Axe", "Bow"))
    (intake if replaces else LibraryImport(Library(GURPS), replaces)).take("list.eqp", gear("Club"))
    assert names() == ["Axe", "Bow", "Club"]


def test_a_piece_of_gear_is_put_back_beside_its_namesake():
    library = Library(GURPS)
    LibraryImport(library).take("list.eqp", gear("Axe", "Axe"))
    library.remove(gone := own(library)[:1])
    library.restore(gone)
    library.restore(gone)
    assert names() == ["Axe", "Axe"]


def test_changing_gear_in_a_renamed_file_leaves_other_gear_alone():
    LibraryImport(Library(GURPS)).take("list.eqp", gear("Axe"))
    own()[0].path.rename(Library(GURPS).folder / "mine.json")
    LibraryImport(library := Library(GURPS)).take("list.eqp", gear("Bow", "Club"))
    axe = own(library)[0]
    library.change(axe, axe.record.__replace__(name="Adze"), axe.content)
    assert names() == ["Adze", "Bow", "Club"]


def test_what_another_running_copy_has_pasted_is_kept():
    library = Library(GURPS)
    assert own(library) == []
    LibraryImport(Library(GURPS), replaces=False).take("pasted text", import_text("Ann: ST 11"))
    LibraryImport(library, replaces=False).take("pasted text", import_text("Ann: ST 12"))
    assert sorted(entry.content.st for entry in own()) == [11, 12]


def test_a_stale_window_changes_only_what_it_was_asked_to():
    stale = Library(GURPS)
    (old,) = stale.store([(Record("Ann"), Sheet(st=11))])
    Library(GURPS).store([(Record("Ann", tags=("new",)), Sheet(st=12))])
    with pytest.raises(BadInput, match=r"changed meanwhile \(ST"):
        stale.change(old, Record("Ann", tags=("old",)), old.content.__replace__(st=13))
    with pytest.raises(BadInput, match="not removed"):
        stale.remove([old])
    stale.change(old, Record("Anna"), old.content)
    assert [(each.record.name, each.record.tags, each.content.st) for each in own()] == [("Anna", ("new",), 12)]


def test_two_windows_each_change_a_piece_of_one_list():
    LibraryImport(Library(GURPS)).take("list.eqp", gear("Axe", "Bow", "Club"))
    first, second = Library(GURPS), Library(GURPS)
    (axe, _, _), (_, bow, club) = own(first), own(second)
    first.change(axe, axe.record.__replace__(name="Adze"), axe.content)
    second.change(bow, bow.record.__replace__(name="Longbow"), bow.content)
    second.remove([club])
    assert names() == ["Adze", "Longbow"]
    assert first.files.look_again()
    assert [each.record.name for each in own(first)] == ["Adze", "Longbow"]
    LibraryImport(first).take("list.eqp", gear("Axe", "Bow"))
    assert names() == ["Adze", "Longbow"]


def imported(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    (intake := LibraryImport(Library(GURPS))).take(path, read_one(path))
    return intake


def strengths():
    return {f"{each.record.name} {each.record.place}".strip(): each.content.st for each in own()}


def test_files_of_one_name_in_two_folders_each_keep_their_own(tmp_path):
    imported(tmp_path / "fantasy" / "npcs.csv", "Name,ST,HP\nGuard,14,16")
    intake = imported(tmp_path / "space" / "npcs.csv", "Name,ST,HP\nGuard,9,8")
    assert intake.summary() == "Imported 1 character. 1 has an older namesake; both are kept."
    imported(tmp_path / "fantasy" / "npcs.csv", "Name,ST,HP\nGuard,15,16")
    assert strengths() == {"Guard fantasy/npcs.csv": 15, "Guard space/npcs.csv": 9}


def test_a_moved_file_makes_no_second_entry_and_a_namesake_can_be_merged(tmp_path):
    imported(tmp_path / "a" / "ann.txt", "Ann: ST 11")
    (tmp_path / "a" / "ann.txt").unlink()
    assert not imported(tmp_path / "b" / "ann.txt", "Ann: ST 11").can_put_back
    assert strengths() == {"Ann b/ann.txt": 11}
    list(imported(tmp_path / "b" / "ann (1).txt", "Ann: ST 12").merging_namesakes())
    assert strengths() == {"Ann b/ann (1).txt": 12}


def test_an_edited_entry_is_merged_with_its_newer_file_and_can_be_put_back(tmp_path):
    imported(path := tmp_path / "a" / "ann.txt", "Ann: ST 11; DX 11; IQ 11")
    library = Library(GURPS)
    (ann,) = own(library)
    library.change(ann, ann.record.__replace__(name="Anna"), ann.content.__replace__(st=14, dx=14))
    intake = imported(path, "Ann: ST 11; DX 12; IQ 12")
    (ann,) = own(library := Library(GURPS))
    assert (ann.record.name, ann.content.st, ann.content.dx, ann.content.iq) == ("Anna", 14, 14, 12)
    assert intake.summary() == "Imported 1 character. 1 updated, with 1 clash."
    assert library.drop_edit(ann, "DX").content.dx == 12
    list(intake.putting_back())
    assert [(each.content.dx, each.content.iq) for each in own()] == [(14, 11)]
    versions = Library(GURPS).files.versions(ann.path)
    assert [(each.entries[0].content.dx, each.entries[0].content.iq) for each in versions] == [
        (12, 12),
        (14, 12),
        (14, 11),
        (11, 11),
    ]


def test_saved_combatants_replace_nothing():
    table, library = Table("add 4 Thug: ST 11\nedit Thug 2: ST 12\nedit Thug 3: ST 13"), Library(GURPS)
    for who in range(4):
        library.keep(table.fight.encounter, who)
    assert strengths() == {"Thug": 11, "Thug 2": 12, "Thug 3": 13}
    new, old = library.keep(table.play("edit Thug 2: ST 15").fight.encounter, 1)
    assert (new.record.name, old.record.name) == ("Thug 4", "Thug")


def test_edits_saved_to_the_library_survive_a_newer_sheet_in_a_later_fight():
    library = Library(GURPS)
    entry = library.keep(Table("add Ann: ST 11\nedit Ann: DX 14").fight.encounter, 0).entry
    later = Table()
    later.controller.do(library.adding(Library(GURPS).latest(entry)))
    later.controller.do(Command("renew_sheet", {"who": 0, "sheet": Sheet(st=12)}))
    assert (later.fight[0].sheet.st, later.fight[0].sheet.dx) == (12, 14)


def test_a_sheet_that_could_not_be_read_again_does_not_replace_one_that_can():
    Library(GURPS).store([(Record("Ann"), Sheet(st=11))])
    with pytest.raises(BadInput, match=r"Ann: sheet\.st is past the limit of 9,999,999"):
        Library(GURPS).store([(Record("Ann"), Sheet(st=10**9))])
    assert [entry.content.st for entry in own()] == [11]


def test_a_saved_combatant_takes_the_place_of_the_bestiary_s_unhurt():
    table, library = Table("add Orc: ST 19\nduplicate Orc\nOrc 2 -2 hp"), Library(GURPS)
    library.keep(table.fight.encounter, table.id("Orc 2"))
    (orc,) = [entry for entry in Library(GURPS).entries() if entry.record.name == "Orc"]
    assert (orc.content.st, orc.record.hp_lost, "fantasy" in orc.record.tags) == (19, 0, True)


def test_a_saved_combatant_leaves_a_passing_trait_behind():
    table = Table("add Ann: Traits: Fit").play("Ann suffers Painkiller injected", "roll 12")
    assert table.fight.features(table.id("Ann")).has("endures agony")
    kept = Library(GURPS).keep(table.fight.encounter, table.id("Ann")).entry
    assert [trait.name for trait in kept.content.traits] == ["Fit"]


def test_the_index_lists_the_whole_bestiary():
    assert len(Library(GURPS).search("", "character")) == len(BESTIARY) >= 20


@pytest.mark.parametrize("path", BESTIARY, ids=lambda path: path.stem)
def test_each_creature_is_understood_whole_and_can_attack(path):
    reading, table = read_statblock(path.read_text(encoding="utf-8")), Table("add Target")
    assert reading.warnings == ()
    table.controller.do(GURPS.add("Beast", reading.sheet))
    table.play("order Beast before Target", "start", "Beast attacks Target")
    assert table.purpose == "attack"
    assert table.fields["weapon"].startswith(reading.sheet.weapons[0].name)


def test_an_exported_log_keeps_text_as_text():
    log = [Entry("Second 1", tone="heading"), Entry("<b>*Ann*</b> [a](b) hits.", "B369"), Entry("1. x", tone="detail")]
    assert as_markdown("# A", log).splitlines() == [
        r"# \# A",
        "",
        "## Second 1",
        "",
        r"- \<b\>\*Ann\*\</b\> \[a\](b) hits. (B369)",
        r"  - 1\. x",
    ]
    html = as_html("<script>", log)
    assert "&lt;b&gt;*Ann*&lt;/b&gt;" in html
    assert "<script>" not in html


@pytest.mark.parametrize("name", ["Cy", "ANN"])
def test_a_renamed_entry_leaves_no_copy_and_takes_nobodys_name(name):
    library = Library(GURPS)
    (ann,) = library.store([(Record("Ann"), Sheet(st=12))])
    library.store([(Record("Bo"), Sheet(st=14))])
    with pytest.raises(BadInput, match="already has “Bo”"):
        library.change(ann, Record("Bo"), ann.content)
    library.change(ann, Record(name), ann.content)
    assert {each.record.name: each.content.st for each in own()} == {name: 12, "Bo": 14}


def test_a_changed_entry_of_the_bestiary_becomes_the_users_own():
    library = Library(GURPS)
    beast = next(each for each in library.entries() if each.bundled and isinstance(each.content, Sheet))
    library.change(beast, beast.record, beast.content.__replace__(st=77))
    assert [(each.record.name, each.content.st) for each in own()] == [(beast.record.name, 77)]


def figure_in_a_fight(library, entry):
    table = Table("")
    table.controller.do(library.adding(entry))
    return table.system.glyph(table.fight[0])


@pytest.mark.parametrize(
    ("name", "tags", "glyph"),
    [
        ("Old Guard", ("fantasy", "Undead"), "skull"),
        ("Barrow Wyrm", ("undead",), "fa:dragon"),
        ("The Count", ("vampire", "caster"), "fa:person"),
    ],
)
def test_tags_choose_the_figure_if_the_name_does_not_and_they_are_no_secret(name, tags, glyph):
    library = Library(GURPS)
    assert figure_in_a_fight(library, library.store([(Record(name, tags=tags), Sheet())])[0]) == glyph


def test_a_chosen_figure_is_kept_with_the_entry_and_its_copies():
    library, table = Library(GURPS), Table("add Zed: ST 12")
    plain = library.keep(table.fight.encounter, 0).entry
    kept = library.keep(table.play("figure of Zed ghost").fight.encounter, 0)
    merged = library.replace(plain, kept.entry)
    assert [figure_in_a_fight(library, each) for each in (merged, library.tougher_copy(merged, 1))] == ["ghost"] * 2


def test_a_chosen_figure_outlasts_a_newer_file(tmp_path):
    imported(tmp_path / "ann.txt", "Ann: ST 11")
    library = Library(GURPS)
    (entry,) = own(library)
    library.change(entry, entry.record.__replace__(figure="crown"), entry.content)
    imported(tmp_path / "ann.txt", "Ann: ST 12")
    assert [(each.content.st, each.record.figure) for each in own()] == [(12, "crown")]
