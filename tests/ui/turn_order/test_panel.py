"""The turn order's model, list and table."""

from functools import partial

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tracker.board.hexes import Hex
from tracker.ui.log.model import LogModel
from tracker.ui.turn_order import delegates
from tracker.ui.turn_order.model import FOLD, TurnOrderModel

THREE = "add Ann: Speed 7\nadd Bob: Speed 6\nadd Cat: Speed 5\n"
MAPPED = THREE + "map 12 by 10\nstart\n"


def names(gm):
    return [combatant.name for combatant in gm.document.encounter.listed()]


@pytest.mark.parametrize("kind", [TurnOrderModel, LogModel])
def test_model_stays_sound_through_a_fight_and_its_undoing(kind, make_document, qtmodeltester):
    document = make_document(automatic=True)
    model = kind(document)
    qtmodeltester.check(model)
    lines = [*THREE.splitlines(), "start", "duplicate Bob x 3", "order Cat before Ann", "Ann is unconscious", "next"]
    lines += ["reserve Bob 2", "remove Bob 3", "Cat -2 hp", "next", "release Bob 2"]
    for at, line in enumerate([*lines, *["undo"] * len(lines), *["redo"] * 8]):
        assert document.run_line(line)
        if kind is TurnOrderModel and at % 3 == 0:
            model.toggle_fold()
    qtmodeltester.check(model)
    document.replace(make_document("add Dan").controller)
    assert model.rowCount() == 1
    assert "Dan" in model.index(0, 0).data()


def test_only_the_rows_that_changed_are_signalled(make_document):
    document = make_document(THREE + "start")
    model, changed = TurnOrderModel(document), []
    model.dataChanged.connect(lambda first, last: changed.append((first.row(), last.row())))
    document.run_line("Bob -1 fp")
    assert changed == [(1, 1)]


@pytest.mark.parametrize("setting", ["map 20 by 20", "map 20 by 20\nstart", "start"])
def test_twenty_combatants_fit_on_a_small_laptop(sit, setting):
    gm = sit(f"add Orc\nduplicate Orc x 19\n{setting}")
    assert (gm.window.width(), gm.window.height()) == (1366, 768)
    assert all(gm.order.viewport().rect().contains(gm.row_box(name)) for name in names(gm))


def test_those_who_are_out_are_folded_and_the_next_one_is_marked(sit):
    gm = sit(MAPPED + "Bob is unconscious")
    model = gm.window.order
    assert (model.ids, model.next) == ([0, 2, FOLD], gm.id("Cat"))
    QTest.mouseClick(
        gm.order.viewport(), Qt.MouseButton.LeftButton, pos=gm.order.visualRect(model.index(2, 0)).center()
    )
    assert model.ids == [0, 2, FOLD, 1]


@pytest.mark.parametrize("script", [MAPPED, THREE])
def test_rows_are_reordered_by_drag_and_by_keys(sit, script):
    gm = sit(script)
    model = gm.window.order
    gm.drop(model.mimeData([model.index(2, 0)]), gm.order.viewport(), gm.row_box("Ann").topLeft() + QPoint(30, 3))
    assert names(gm) == ["Cat", "Ann", "Bob"]
    gm.click_row("Cat")
    gm.press("Alt+Down", "Alt+Down")
    assert names(gm) == ["Ann", "Bob", "Cat"]


def test_row_dropped_on_the_map_places_its_token(sit):
    gm = sit(MAPPED)
    model = gm.window.order
    gm.drop(model.mimeData([model.index(1, 0)]), gm.window.map.view, gm.on_map(Hex.at(5, 5)))
    assert gm.combatant("Bob").place.hex == Hex.at(5, 5)


def test_table_takes_the_place_of_a_map_that_is_gone(sit):
    gm = sit(MAPPED)
    gm.command("map off")
    assert gm.window.table.isVisible()
    assert not gm.window.order_dock.isVisible()
    gm.press("Ctrl+Z")
    assert gm.window.map.isVisible()
    assert gm.window.order_dock.isVisible()


def test_quick_entry_hurts_heals_tires_and_marks_everyone_selected(sit):
    gm = sit(MAPPED)
    gm.click_row("Bob")
    gm.click_row("Cat", Qt.KeyboardModifier.ShiftModifier)
    gm.press("Ctrl+E")
    for text in ("2 cut", "+1", "-2 fp", "stunned", "kneeling"):
        gm.enter(text)
    for name in ("Bob", "Cat"):
        assert [gm[name][key] for key in ("hp", "fp", "posture", "conditions")] == [8, 8, "kneeling", ["stunned"]]
    gm.enter("not stunned")
    assert (gm["Bob"]["conditions"], gm["Ann"]["hp"]) == ([], 10)
    gm.enter("zzz")
    assert "Quick entry takes" in gm.notices


def test_context_menu_runs_a_declared_command_on_the_row(sit):
    gm = sit(MAPPED)
    gm.right_click(gm.order, gm.row_box("Bob").center())
    gm.pick("Role", "Change side", "Neutral")
    assert gm.combatant("Bob").side == "Neutral"
    gm.press("Ctrl+D")
    assert {"Bob 1", "Bob 2"} <= set(names(gm))


def test_people_aboard_a_vessel_have_their_own_columns_and_are_not_next(sit):
    gm = sit(launch="example:chase")
    order = gm.window.order
    assert order.pools == ["SI", "Stamina", "Lifeblood"]
    assert gm.document.encounter[order.next].carrier is None


def test_up_and_down_in_the_quick_entry_pick_whom_it_hurts(sit):
    gm = sit("add Ann: Speed 6\nadd Bo: Speed 5\nend turn")
    gm.press("Ctrl+E", "Down")
    gm.enter("2")
    assert (gm["Ann"]["hp"], gm["Bo"]["hp"]) == (10, 8)


@pytest.mark.parametrize("seed", range(6))
def test_copies_act_together_in_the_order_of_their_numbers(make_document, seed):
    document = make_document()
    document.fight.go_to(document.encounter.__replace__(seed=seed))
    for line in ("add Orc", "add Ann", "add Bob", "duplicate Orc x 3", "duplicate Orc 2"):
        assert document.run_line(line)
    order = [each.name for each in document.encounter.listed()]
    assert order[order.index("Orc 1") :][:5] == ["Orc 1", "Orc 2", "Orc 3", "Orc 4", "Orc 5"]


def test_a_group_folds_to_those_whose_turn_is_near_and_plays_itself(sit):
    gm = sit("add Ann: Speed 4\nAnn is pc\nadd Orc\nduplicate Orc x 3\nOrc 4 is dead\nmap 12 by 10\nstart")
    model, click = gm.window.order, partial(QTest.mouseClick, gm.order.viewport(), Qt.MouseButton.LeftButton)

    def shown():
        return [model.index(at, 0).data() for at in range(model.rowCount())][:-1]

    assert shown() == ["▾ Orc 3 of 4", "Orc 1", "Orc 2", "Orc 3", "Ann"]
    heading = gm.order.visualRect(model.index(0, 0))
    click(pos=heading.center())
    assert shown() == ["▸ Orc 3 of 4", "Orc 1", "Orc 2", "Ann"]
    gm.command("dice auto")
    click(pos=QPoint(heading.right() - 20, heading.center().y()))
    assert gm.active == "Ann"


def test_what_stops_a_fighter_is_the_first_badge(make_document):
    document = make_document(THREE + "start\nBob is blind\nBob -7 hp\nroll 5\nBob is stunned")
    assert TurnOrderModel(document).badges(1)[0].text == "Stunned"


def test_a_crew_sits_under_its_vessel(sit):
    gm = sit(launch="example:chase")
    order, encounter = gm.window.order, gm.document.encounter
    crew = {each.id for each in encounter.present() if each.carrier is not None}
    assert crew
    assert crew <= order.under
    for who in crew:
        above = order.ids[: order.ids.index(who)]
        assert next(each for each in reversed(above) if each not in crew) == encounter[who].carrier


@pytest.mark.parametrize("copies", [1, 12, 40])
def test_hp_and_fp_show_however_crowded_the_order_is(sit, monkeypatch, copies):
    gm, drawn = sit(f"add Orc\nduplicate Orc x {copies}\nmap 12 by 10\nstart"), []
    monkeypatch.setattr(delegates, "draw_pool", lambda _, box, pool, first: drawn.append((pool.name, box.width() > 24)))
    gm.command("Orc 2 is stunned")
    gm.order.grab()
    assert drawn[:2] == [("HP", True), ("FP", True)]


def test_the_dead_are_not_marked_as_acting(make_document):
    document = make_document("add Ann: Speed 7\nadd Orc: Speed 5\nstart")
    model = TurnOrderModel(document)
    assert model.is_acting(0)
    document.run_line("Ann is dead")
    assert (document.encounter.active, model.is_acting(0)) == (0, False)


def test_a_spell_in_hand_comes_before_the_maneuver(make_document):
    script = "add Zed: Traits: Magery 3; Spells: Fireball-14\nstart\nZed casts Fireball\nchoose cast\nroll 9"
    assert [each.text for each in TurnOrderModel(make_document(script)).badges(0)] == ["Fireball 1d", "Concentrate"]
