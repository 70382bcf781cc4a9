"""Menus, keys, looks and layout."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QImage, QKeyEvent, QKeySequence, QShortcut, QTextDocumentFragment
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from tracker.board.hexes import Hex
from tracker.engine.answerers import by_dice_mode
from tracker.files.encounters import open_encounter
from tracker.ui import theme
from tracker.ui.help import About, CommandSheet
from tracker.ui.menu_order import RARE, path_of
from tracker.ui.menus import command_for
from tracker.ui.picture import render_picture

NASTY = "<b>R&D</b><img src=x>"


@pytest.fixture
def usual_look():
    yield
    theme.apply_theme()


def every_item(menu):
    menu.aboutToShow.emit()
    for action in menu.actions():
        yield action
        if action.menu():
            yield from every_item(action.menu())


def test_every_command_with_a_menu_path_is_in_the_menus(sit):
    gm = sit(launch="example:bridge")
    texts = {
        item.text().partition("  –  ")[0].rstrip("…")
        for menu in gm.window.menus.menus.values()
        for item in every_item(menu)
    }
    declared = [each for each in gm.document.system.commands.values() if each.menu and each.offered(gm.document.fight)]
    assert {each.label.replace("&", "&&").rstrip("…") for each in declared if path_of(each) != RARE} - texts == set()


def test_no_key_is_bound_twice(sit):
    window = sit(launch="example:bridge").window
    shortcuts = [each for each in window.findChildren(QShortcut) if each.context() == Qt.ShortcutContext.WindowShortcut]
    actions = [
        each for each in window.findChildren(QAction) if each.shortcutContext() == Qt.ShortcutContext.WindowShortcut
    ]
    keys = [key for each in shortcuts for key in each.keys()]  # noqa: SIM118
    keys = keys + [each.shortcut() for each in actions if each.shortcut() != QKeySequence()]
    assert [key.toString() for key in keys if keys.count(key) > 1] == []


def test_markup_in_names_stays_text_everywhere(sit):
    gm = sit(f'title {NASTY}\nadd "{NASTY}": Speed 9\nadd Orc\nOrc joins side "{NASTY}"\nstart\n"{NASTY}" attacks Orc')
    gm.command(f"{NASTY}x flees")
    assert NASTY in gm.notices
    models = (gm.window.order.index(0, 0), gm.window.log.log.index(0))
    tips = [index.data(Qt.ItemDataRole.ToolTipRole) for index in models]
    items = [item for menu in gm.window.menus.menus.values() for item in every_item(menu)]
    tips += [each.toolTip() for each in (*gm.window.findChildren(QWidget), *items) if "R&" in each.toolTip()]
    assert all(NASTY in QTextDocumentFragment.fromHtml(tip).toPlainText() for tip in tips)
    labels = [each for each in gm.window.findChildren(QLabel) if NASTY in each.text()]
    assert len(labels) >= 2
    assert all(each.textFormat() == Qt.TextFormat.PlainText for each in labels)
    texts = [each.text() for each in (*gm.window.findChildren(QAbstractButton), *items) if "R&" in each.text()]
    assert texts
    assert all("R&&D" in text for text in texts)


def test_long_names_never_widen_the_window(sit):
    name = "W" * 200
    gm = sit(f"title {name}\nadd {name}: Speed 9\nadd Orc\nmap 9 by 9\nstart\n{name} attacks Orc")
    assert gm.window.minimumSizeHint().width() <= 1366


def test_dice_mode_is_set_from_the_top_bar(sit):
    gm = sit("add Ann")
    gm.click("Dice:")
    gm.pick("Ask for every roll")
    assert gm.document.encounter.dice == "ask"


def test_theme_text_size_and_panels_are_remembered(sit, usual_look):
    gm = sit(launch=None)
    gm.menu("View", "Appearance", "Light theme")
    gm.press("Ctrl+=")
    gm.window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, gm.window.log_dock)
    gm.menu("View", "Panels", "Sheet")
    gm.press("Ctrl+Q")
    gm.leave()
    theme.apply_theme()
    gm = sit(launch=None)
    assert (QApplication.palette().window().color().lightness() > 200, theme.scaled(13)) == (True, 14)
    assert gm.window.dockWidgetArea(gm.window.log_dock) == Qt.DockWidgetArea.LeftDockWidgetArea
    assert not gm.window.sheet_dock.isVisible()
    gm.menu("View", "Panels", "Put the panels back")
    assert gm.window.dockWidgetArea(gm.window.log_dock) == Qt.DockWidgetArea.RightDockWidgetArea
    assert gm.window.sheet_dock.isVisible()


def test_library_folds_away_when_the_fight_starts(sit):
    gm = sit("add Ann\nmap 9 by 9")
    assert gm.window.library.isVisible()
    gm.press("Space")
    assert not gm.window.library.isVisible()
    gm.click("Unfold Library")
    gm.press("Space")
    assert gm.window.library.height() > 120


def test_help_lists_commands_and_names_the_owners(sit):
    gm = sit("add Ann\nstart")
    gm.press("F1")
    sheet = gm.window.findChild(CommandSheet)
    gm.activate(sheet)
    gm.type("duplicate")
    assert ("Duplicate", "Ctrl+D") in [(item.text(0), item.text(1)) for item in sheet.items if not item.isHidden()]
    assert sum(not item.isHidden() for item in sheet.items) < 5
    gm.press("Escape")
    gm.activate(gm.window)
    gm.menu("Help", "About")
    assert "Steve Jackson Games Online Policy" in gm.window.findChild(About).text.text()


@pytest.mark.parametrize(("button", "name"), [("Player view", "player_view"), ("Forecast", "forecast")])
def test_second_window_opens_beside_the_first_and_closes_with_it(sit, button, name):
    gm = sit("add Ann")
    gm.click(button)
    assert getattr(gm.window, name).isVisible()
    gm.window.close()
    assert not getattr(gm.window, name).isVisible()


@pytest.mark.parametrize("view", ["window", "map", "player"])
def test_picture_has_the_size_asked_for(view, tmp_path):
    render_picture(open_encounter("example:bridge", by_dice_mode).controller, tmp_path / "out.png", (1200, 700), view)
    image = QImage(str(tmp_path / "out.png"))
    assert (image.width(), image.height()) == (1200, 700)
    assert len({image.pixel(x, 300) for x in range(1200)}) > 10


def test_a_map_that_nearly_fits_opens_whole(sit):
    view = sit(launch="example:warehouse").window.map.view
    assert all(view.rect().contains(view.position_of(Hex.at(5, row)).toPoint()) for row in (0, 17))


def test_tab_goes_round_the_whole_window(sit):
    gm = sit(launch="example:bridge")
    reached = set()
    for _ in range(60):
        gm.press("Tab")
        reached.add(gm.window.focusWidget().accessibleName())
    assert reached >= {"Forecast", "Turn order", "Map", "ST 11", "Log", "Command bar", "Evaluate"}
    assert "" not in reached


def test_a_wound_is_corrected_from_the_log_line_of_its_armor(sit):
    gm = sit("add Orc\nOrc takes 2 cut")
    log = gm.window.log
    at = next(at for at, row in enumerate(log.log.entries) if "DR" in row.entry.text or "2 cut" in row.entry.text)
    gm.right_click(log, log.visualRect(log.log.index(at, 0)).center())
    gm.pick("Remove this wound")
    assert gm["Orc"]["hp"] == 10


@pytest.mark.parametrize("key", ["Space", "Shift+Space"])
def test_no_key_passes_the_turn_in_the_middle_of_an_action(sit, key):
    gm = sit("add Ann: Speed 6\nAnn is pc\nadd Orc\nend turn")
    gm.command("Ann takes 6 cut")
    gm.press(key)
    assert (gm.active, gm.purpose) == ("Ann", "knockdown")
    assert "open question" in gm.notices


@pytest.mark.parametrize("line", ["next", "turn Orc", "play turn", "all fight"])
def test_no_typed_line_passes_the_turn_in_the_middle_of_an_action(sit, line):
    gm = sit("add Ann: Speed 6\nAnn is pc\nadd Orc\nend turn")
    gm.command("Ann takes 6 cut")
    gm.command(line)
    assert (gm.active, gm.purpose) == ("Ann", "knockdown")
    assert "open question" in gm.notices


@pytest.mark.parametrize("key", ["Ctrl+E", "Ctrl+K", "Ctrl+B"])
def test_a_line_of_text_leaves_the_windows_keys_alone(sit, key):
    line, pressed = sit("add Ann").window.command_bar, QKeySequence(key)[0]
    line.setText("ann")
    event = QKeyEvent(QEvent.Type.ShortcutOverride, pressed.key(), pressed.keyboardModifiers())
    assert line.eventFilter(line, event) and not event.isAccepted()


def test_sheet_of_commands_spells_out_the_picked_row(sit):
    gm = sit()
    gm.press("F1")
    sheet = gm.window.findChild(CommandSheet)
    sheet.tree.setCurrentItem(next(item for item in sheet.items if item.text(0) == "Rename"))
    assert sheet.detail.text() == "Rename\nrename WHO to NAME\nGive a combatant another name."


def test_go_to_the_card_takes_the_keyboard_from_a_floating_panel(sit):
    gm = sit("add Ann\nstart")
    gm.window.log_dock.setFloating(True)
    gm.activate(gm.window.log_dock)
    gm.press("Ctrl+K", "Ctrl+J")
    assert QApplication.focusWidget() is gm.card


def test_log_shows_a_scroll_handle_only_once_it_overflows(sit):
    gm = sit("add Ann\nstart")
    bar = gm.window.log.verticalScrollBar()
    assert not bar.isEnabled()
    gm.press(*["Space"] * 25)
    assert bar.isEnabled()


def test_undo_under_a_card_takes_back_the_drag_and_leaves_the_roll(sit):
    gm = sit("map 9 by 9\nadd Ann: Speed 6\nAnn is pc\nadd Orc\nplace Ann at 1,1\nplace Orc at 4,4\nstart")
    gm.command("dice ask")
    gm.command("Ann takes 2d cr")
    gm.command("roll 6")
    start = gm.combatant("Orc").place.hex
    gm.drag_token("Orc", start.step(0, 2))
    assert gm.combatant("Orc").place.hex != start
    gm.press("Ctrl+Z")
    assert (gm.combatant("Orc").place.hex, gm.purpose, gm["Ann"]["hp"]) == (start, "knockdown", 4)


def test_an_order_to_the_crowd_from_the_menu_is_for_the_npcs(sit):
    gm = sit("add Ann: Speed 6\nAnn is pc\nadd Guard\nAnn, Guard join side Heroes\nadd Orc\nstart")
    gm.document.do(command_for(gm.document, gm.document.system.command("all_fight"), gm.document.selection))
    assert (gm.active, gm["Ann"]["effects"], gm["Guard"]["effects"]) == ("Ann", [], ["orders"])


def test_a_notice_keeps_off_the_map_while_the_sheet_panel_is_open(sit):
    gm = sit(launch="example:crypt")
    window = gm.window
    window.notices.lasting("The disk is full. The fight is still open.", ("Save as…", print))
    gm.settle()
    assert window.sheet_dock.geometry().contains(window.notices.geometry())
    window.sheet_dock.hide()
    gm.settle()
    assert window.centralWidget().geometry().contains(window.notices.geometry())


def test_what_a_first_attack_and_a_change_of_scene_need_is_made_while_the_window_is_idle(sit, qtbot):
    gm = sit(launch="example:bridge")
    window, sheet = gm.window, gm.window.sheet_dock.content
    qtbot.waitUntil(lambda: not window.idle.work)
    assert ("Body" in sheet.lists, sheet.page, "table" in vars(window)) == (True, "Fight", False)
    gm.command("new scene The road")
    qtbot.waitUntil(lambda: not window.idle.work, timeout=30_000)
    assert "table" in vars(window)
    assert window.middle.currentWidget() is window.map
