"""The log tells each exchange in a line, which opens to its workings."""

from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tracker.engine.log import Entry
from tracker.engine.log_places import worded
from tracker.ui.log.model import LogModel

DUEL = """
add Ann: Speed 7; HP 12; Axe (14): 2d cut, Reach 1
add Orc: Speed 5; HP 20; DR 2; Club (12): 1d cr, Reach 1
add Bob: Speed 4
start
"""
BLOW = "Ann attacks Orc\nroll 9\nchoose dodge\nroll 15\nroll 8\n"


def lines(model):
    return [model.index(at).data() for at, row in enumerate(model.entries) if not row.working]


@pytest.mark.parametrize(
    ("script", "line"),
    [
        (BLOW, "Ann hits Orc: 9 injury"),  # (8 - DR 2) x 1.5 for cutting.
        ("Ann attacks Orc\nroll 16", "Ann misses Orc"),
        ("Ann attacks Orc\nroll 9\nchoose dodge\nroll 6", "Ann attacks Orc: dodged"),
        ("Ann attacks Orc\nroll 9\nchoose dodge\nroll 15\nroll 2", "Ann hits Orc: no injury"),
        # 12 of 20 HP is a major wound, and HT 10 is missed by 2.
        (
            "Ann attacks Orc\nroll 9\nchoose dodge\nroll 15\nroll 10\nroll 12",
            "Ann hits Orc: 12 injury, stunned, falls, drops Club",
        ),
        ("Orc takes 5 cr", "Orc is hit: 3 injury"),
    ],
)
def test_an_exchange_is_one_line(make_document, script, line):
    assert lines(LogModel(make_document(DUEL + script)))[-2:] == ["Second 1", line]


def test_the_line_is_not_read_from_the_text(make_document):
    document = make_document(DUEL + BLOW)
    document.controller.log[:] = [entry.__replace__(text="?") for entry in document.controller.log]
    assert lines(LogModel(document))[-1] == "Ann hits Orc: 9 injury"


def test_a_later_command_is_no_part_of_the_exchange(make_document):
    model = LogModel(make_document(DUEL + BLOW + "Orc -2 hp"))
    assert lines(model)[-2] == "Ann hits Orc: 9 injury"


def test_a_click_opens_and_shuts_the_workings(sit):
    gm = sit(DUEL + BLOW + "next\nnext\nnext")
    view, model = gm.window.log, gm.window.log.log
    at = next(at for at in range(model.rowCount()) if model.index(at).data() == "Ann hits Orc: 9 injury")
    for is_open in (True, False):
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(model.index(at)).center())
        assert any("9 against 14" in row.working.text for row in model.entries if row.working) == is_open


def test_narrowed_to_a_fighter_as_the_fight_goes_on(sit):
    gm = sit(DUEL + BLOW + "Bob takes 3 cr")
    gm.click("Everyone")
    gm.pick("Bob")
    gm.command("Orc takes 3 cr")
    gm.command("Bob +1 hp")
    shown = lines(gm.window.log.log)
    assert shown[-3:] == ["Second 1", "Bob is hit: 3 injury", "Bob: HP 7 to 8."]
    gm.click("Only Bob")
    gm.pick("Everyone")
    assert "Orc is hit: 1 injury" in lines(gm.window.log.log)


def test_edits_in_a_row_are_one_line(make_document):
    model = LogModel(make_document(DUEL + "edit Orc: ST 12\nedit Orc: DX 11\nedit Bob: IQ 9"))
    assert [model.index(at).data() for at in range(model.rowCount())][-2:] == ["Second 1", "3 edits to Orc and Bob"]


def test_only_the_bleeding_of_the_fallen_is_folded(make_document):
    script = DUEL + "switch bleeding on\nOrc takes 4 cut\nBob takes 2 cut\nOrc is unconscious\n"
    document = make_document(script, automatic=True)
    document.run_line("pass 2 minutes")
    folded = {who for entry in document.controller.log if entry.routine for who in [entry.event.who]}
    assert folded == {1}
    assert "The fallen bleed" in lines(LogModel(document))


def test_scifi20_names_its_two_pools(sit):
    gm = sit(launch="example:boarding")
    gm.document.controller.random = Random(1)
    gm.command("Brannock takes 12")
    [wound] = [entry.event for entry in gm.document.controller.log if hasattr(entry.event, "stamina")]
    assert (wound.stamina, wound.pool) == (12, "Lifeblood")


def test_following_a_fight_gives_what_reading_it_afresh_does(make_document):
    document, random = make_document(DUEL + "dice auto", automatic=True), Random(3)
    model = LogModel(document)
    for _ in range(60):
        document.run_line(
            random.choice(["play turn", "play turn", "undo", "edit Bob: IQ 9", "Ann attacks Orc", "roll"])
        )
        assert model.entries == LogModel(document).entries


def test_lines_of_an_earlier_scene_keep_their_names_and_offer_nothing(make_document):
    script = DUEL.replace("start", "Bob is pc\nstart") + BLOW + "\nBob takes 2 cut\nnew scene Hall\n"
    document = make_document(script)
    model = LogModel(document)
    document.run_line("go to Hall")
    while document.question:
        document.run_line("choose anyway")
    document.run_line("add Rat")
    document.run_line("add Bat")
    assert [each.name for each in document.encounter.combatants] == ["Bob", "Rat", "Bat"]
    assert "Ann hits Orc: 9 injury" in lines(model)
    blow = next(row.passage for row in model.entries if row.passage.is_exchange)
    assert not model.is_of_this_scene(blow)
    model.narrow(1)  # The Orc's id in the first scene.
    assert "Ann hits Orc: 9 injury" not in lines(model)
    model.narrow(0)
    assert "Ann hits Orc: 9 injury" not in lines(model)
    assert any("3 injury" in line for line in lines(model))  # 2 x 1.5 for cutting.


def test_common_outcomes_join_the_line_and_take_no_rows_of_their_own(make_document):
    # (12 - DR 2) x 1.5 = 15 leaves 5 of 20 HP, under a third; it is a major wound, and 14 fails against HT 10.
    model = LogModel(make_document(DUEL + BLOW.replace("roll 8", "roll 12") + "roll 14\nnext"))
    at = next(at for at, row in enumerate(model.entries) if row.passage.is_exchange)
    if model.entries[at].is_open:
        model.toggle(at)
    opening, _, told = model.index(at).data().partition(": ")
    assert opening == "Ann hits Orc"
    assert {"15 injury", "reeling", "stunned", "falls", "drops Club"} <= set(told.split(", "))
    assert not any(row.working for row in model.entries if row.passage.is_exchange)


SPELLS = DUEL + "add Mage: IQ 14; Speed 1; FP 6; Traits: Magery 3; Spells: Armor-14, Sleep-14 (time 1 sec)\nturn Mage\n"


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("Mage casts Armor on Ann, energy 2\nchoose cast\nroll 9", "Mage casts Armor on Ann."),
        ("Mage casts Armor, energy 2\nchoose cast\nroll 16", "Mage's Armor fails."),
        ("Mage casts Armor, energy 6\nchoose cast\nroll 9", "Mage casts Armor: very tired"),
        (
            "Mage -1 fp\nMage casts Sleep on Orc\nchoose cast\nroll 13\nroll 5",
            "Orc resists Mage's Sleep: Mage very tired",
        ),
    ],
)
def test_a_casting_is_one_line_with_all_its_rolls_under_it(make_document, script, line):
    model = LogModel(make_document(SPELLS + script))
    passage = model.entries[-1].passage
    assert lines(model)[-1] == line
    assert passage.entries[0].text.startswith("Mage concentrates") and passage.entries[-1] is model.log[-1]


def test_a_step_into_reach_and_a_retreat_are_part_of_the_exchange(make_document):
    script = "map 9 by 9\nplace Ann at 3,3 facing S\nplace Orc at 3,4 facing N\n"
    document = make_document(DUEL + script + "Ann attacks Orc\nroll 9\nset retreat\nchoose dodge\nroll 6")
    while document.question:
        document.run_line(f"choose {document.question.default}")
    assert str(document.encounter[1].place.hex) != "3,4"
    assert lines(LogModel(document))[-1] == "Ann attacks Orc: dodged"


def test_an_open_blast_does_not_repeat_its_line(make_document):
    model = LogModel(
        make_document(DUEL + "map 9 by 9\nplace Orc at 3,4\ndice auto\nblast 1d cr at 3,4", automatic=True)
    )
    told = [model.index(at).data() for at in range(model.rowCount())]
    assert model.entries[-1].working and sum("explodes" in each for each in told) == 1


@pytest.mark.parametrize(("example", "turns"), [("crypt", 3), ("intercept", 2)])
def test_the_reason_for_an_automatic_step_is_among_its_workings(sit, example, turns):
    gm = sit(launch=f"example:{example}")
    gm.document.controller.random.seed(1)
    gm.command("dice auto")
    for _ in range(turns):
        gm.command(f"play turn for {gm.active}")
    found = {row.passage.start: row.passage for row in gm.window.log.log.entries}.values()
    explained = [each for each in found if any(entry.page == "Tactics" for entry in each.entries)]
    assert len(explained) >= turns
    assert all(each.entries[0].page == "Tactics" != each.lead.page for each in explained)


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("Ann moves to 2,5", "Ann moves 3 yd south, facing S."),
        ("place Orc at 8,6", "Free move: the GM moves Orc by 2 yd."),
        ("smoke at 6,6", "Smoke fills the air."),
    ],
)
def test_a_place_is_told_without_coordinates(make_document, script, line):
    document = make_document(f"{DUEL}map 12 by 12\nplace Ann at 2,2 facing S\nplace Orc at 8,8\n{script}")
    assert lines(LogModel(document))[-1] == line
    assert any(script.split()[-1] in entry.text for entry in document.controller.log)  # A script has no map to see.


def test_a_figure_or_the_gms_own_words_are_not_taken_for_a_place(make_document):
    encounter = make_document("map 12 by 12").encounter
    for entry in (Entry("Its ST rises to 1,200."), Entry("Edited Ann: Reach 1 to 1,2.", routine="edit")):
        assert worded(entry, encounter) == entry.text


def test_an_attack_on_a_hex_names_no_bystander_as_its_target(make_document):
    script = "map 30 by 30\nadd Ann: Speed 7; Rocket (14): 1d cr ex, Range 100/200, Shots 1(3)\nadd Bo\n"
    script += "place Ann at 10,20 facing N\nplace Bo at 2,2\nstart\nAnn attacks Bo, hex 10,10\nroll 16"
    told = lines(LogModel(make_document(script)))
    assert "Ann attacks the ground with Rocket: misses" in told
    assert not any("Bo" in line for line in told[told.index("Second 1") :])


@pytest.mark.parametrize("level", ["simple", "cunning"])
def test_an_automatic_step_and_its_attack_are_one_line_with_one_reason(make_document, level):
    placed = "Ann, Bob join side Heroes\nmap 9 by 9\nplace Ann at 4,2 facing S\nplace Orc at 4,4 facing N\n"
    model = LogModel(make_document(f"{DUEL}{placed}tactics for Ann {level}\nplay turn for Ann\nroll 16"))
    assert lines(model)[-1] == "Ann misses Orc"
    reason, step, *_ = model.entries[-1].passage.entries
    assert (reason.page, "steps" in step.text) == ("Tactics", True)


def test_a_hold_shows_without_opening_its_line(make_document):
    model = LogModel(make_document(f"{DUEL}Ann grapples Orc\nroll 9\nchoose dodge\nroll 15\nnext\nOrc takes 1"))
    assert "Ann holds Orc by the torso. (B370)" in [model.index(at).data() for at in range(len(model.entries))]
