"""Nothing falls off a small screen, or is cut short on it."""

import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QPushButton

from tracker.board.hexes import Hex
from tracker.engine.modifiers import Modifier, Tally
from tracker.engine.views import Figure
from tracker.files.settings import Settings
from tracker.ui import theme
from tracker.ui import window as main
from tracker.ui.appearance import largest_text, usual_text
from tracker.ui.map.camera import extent
from tracker.ui.menus import drop_down
from tracker.ui.prompts import roll_figures


@pytest.mark.parametrize(("spare", "maximized"), [(0, True), (100, False)])
def test_first_window_is_maximized_if_its_title_bar_would_not_fit(qtbot, make_document, monkeypatch, spare, maximized):
    monkeypatch.setattr(
        "tracker.ui.workspace._USUAL_SIZE", QApplication.primaryScreen().availableSize() - QSize(0, spare)
    )
    window = main.MainWindow(make_document(), Settings())
    qtbot.addWidget(window)
    window.show_whole()
    assert window.isMaximized() == maximized


def test_side_windows_fit_the_screen_with_large_text(sit):
    gm = sit("add Ann")
    theme.apply_theme(text_size=18)
    try:
        for item in ("rules", "screen", "sheet", "players"):
            gm.window.menus.items[item].run()
        shown = [*gm.window.findChildren(QDialog), gm.window.rules, gm.window.gm_screen, gm.window.player_view]
        room = gm.window.screen().availableSize()
        assert [each.windowTitle() for each in shown if each.size().boundedTo(room) != each.size()] == []
    finally:
        theme.apply_theme()


def test_top_bar_says_less_where_large_text_would_widen_the_window(sit):
    gm = sit("add Ann")
    assert gm.window.top.dice.text() == "Players roll"
    theme.apply_theme(text_size=24)
    try:
        gm.window.redraw()
        assert (gm.window.top.dice.text(), gm.window.top.rules.text()) == ("Dice", "Rules")
    finally:
        theme.apply_theme()


def test_text_grows_only_as_far_as_the_screen_has_room(sit):
    gm = sit("add Ann")
    gm.window.settings.text_size = 17
    try:
        gm.press("Ctrl+=", "Ctrl+=")
        assert (gm.window.settings.text_size, largest_text(1366), largest_text(1920)) == (18, 18, 24)
    finally:
        theme.apply_theme()


def test_text_is_smaller_only_where_scaling_leaves_a_narrow_screen():
    assert [usual_text(1920 * 100 // scaling) for scaling in (100, 150, 200)] == [13, 13, 10]


def test_menu_at_the_foot_of_the_screen_leaves_its_button_uncovered(qtbot):
    button = QPushButton("More")
    qtbot.addWidget(button)
    button.move(20, button.screen().availableGeometry().bottom() - 70)
    button.show()
    menu = QMenu(button)
    for text in "abcdefgh":
        menu.addAction(text)
    drop_down(menu, button)
    covered = menu.geometry().intersects(QRect(button.mapToGlobal(QPoint()), button.size()))
    menu.close()
    assert not covered


def test_modifiers_that_do_not_fit_are_counted_and_all_are_in_the_tooltip(qtbot):
    view, name = roll_figures.TargetView(), "Move and Attack with a weapon: at most 9"
    qtbot.addWidget(view.parts)
    view.parts.setFixedWidth(182)
    view.show_tally("Roll", Tally((Modifier("Axe", 15), Modifier(name, -6, "B365")), 9))
    assert [text for text, _ in view.parts.pills()] == ["Axe 15", "1 more…"]
    assert f"{name} −6 (B365)" in view.parts.toolTip()


def test_odds_in_a_narrow_card_are_drawn_whole_or_left_out(qtbot, monkeypatch):
    view, drawn = roll_figures.OddsView(), []

    def draw_text(painter, box, text, *_):
        drawn.append(box.width() > 0 and painter.transform().mapRect(box).right() <= view.width() + 1)

    monkeypatch.setattr(roll_figures, "draw_text", draw_text)
    qtbot.addWidget(view)
    view.setFixedSize(200, 42)
    view.show_figures([Figure(name, "about 40") for name in ("Lands", "Roll", "Parry 12", "Injury", "Major")])
    view.grab()
    assert len(drawn) >= 4 and all(drawn)


def in_window(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


@pytest.mark.parametrize(("text_size", "typed"), [(10, "Wren "), (13, "resisted "), (18, "att"), (18, "resisted ")])
def test_the_command_bars_suggestions_keep_off_the_map(sit, text_size, typed):
    gm = sit(launch="example:bridge")
    theme.apply_theme(text_size=text_size)
    try:
        gm.press("Ctrl+K")
        gm.type(typed)
        popup = QApplication.focusWidget().popup
        assert popup.isVisible()
        assert gm.window.rect().contains(in_window(popup))
        assert not in_window(popup).intersects(in_window(gm.window.map.view))
    finally:
        theme.apply_theme()


@pytest.mark.parametrize("is_steered", [False, True])
def test_larger_text_in_mid_fight_crops_nothing_off_the_map(sit, is_steered):
    gm = sit(launch="example:crypt")
    view = gm.window.map.view
    gm.command("Pike -1 hp")
    if is_steered:
        view.zoom_by(1.5)
    height, shown = view.height(), view.camera.covered_by(QRectF(view.rect())) & extent(view.scene.board)
    try:
        gm.press(*["Ctrl+="] * 4)
        assert view.height() < height
        assert view.camera.covered_by(QRectF(view.rect())).contains(shown.adjusted(0.01, 0.01, -0.01, -0.01))
    finally:
        theme.apply_theme()


@pytest.mark.parametrize("text_size", [10, 13, 18])
def test_names_keep_clear_of_the_tool_strip(sit, text_size):
    gm = sit("add Bartholomew Long\nmap 30 by 30\nplace Bartholomew at 15,15")
    theme.apply_theme(text_size=text_size)
    try:
        gm.settle()
        view, strip = gm.window.map.view, QRectF(gm.window.map._strip.geometry())
        view.steer(view.camera.__replace__(zoom=40))
        for gap in range(20, 120, 7):
            wanted = QPointF(strip.right() + gap, strip.center().y())
            view.steer(view.camera.panned(wanted - view.position_of(Hex.at(15, 15))))
            ((at, name),), _ = view._lettering()
            assert not QRectF(at, name.deviceIndependentSize()).intersects(strip)
    finally:
        theme.apply_theme()
