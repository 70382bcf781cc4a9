import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tracker.gurps.views.sheet import tiles as figures
from tracker.ui.gurps.sheet_panel import PAGES, SheetPanel

FIGHT = """
add Ann: ST 12; DX 12; HT 12; Speed 7; DR 4 (torso); Skills: Broadsword-14, Stealth-11; Traits: Combat Reflexes, High Pain Threshold, Honesty; Broadsword (14): thr+2 imp; Shield (12): DB 2; Knife (12): thr imp, sheathed
add Wolf: ST 14; DX 12; Body: Quadruped; Bite (13): 1d cut
add Bo
start
"""  # noqa: E501
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def panel(qtbot, make_document):
    made = SheetPanel(make_document(FIGHT))
    qtbot.addWidget(made)
    made.resize(320, 700)
    made.show()
    made.activateWindow()
    return made


def type_in(qtbot, panel, text):
    entry = panel.line_actions.editor.entry
    assert entry.isVisible()
    qtbot.keyClicks(entry, text)
    qtbot.keyClick(entry, Qt.Key.Key_Return)


def page(qtbot, panel, name):
    qtbot.mouseClick(panel.tabs, LEFT, pos=panel.tabs.tabRect(list(PAGES).index(name)).center())
    return panel.lists[name]


def texts(view):
    return [line.text for line in view.lines.entries]


def sections(view):
    found = {}
    for line in view.lines.entries:
        if line.tone == "heading":
            under = found[line.text] = []
        else:
            under.append((line.text, line.value))
    return found


def click_line(qtbot, view, text, from_right=0):
    box = view.visualRect(view.lines.index(texts(view).index(text)))
    at = QPoint(box.right() - from_right if from_right else 12, box.top() + 10)
    qtbot.mouseClick(view.viewport(), LEFT, pos=at)


def pick(qtbot, text):
    menu = QApplication.activePopupWidget()
    (action,) = [action for action in menu.actions() if action.text() == text]
    qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())


def test_defenses_are_the_cards_own_and_explain_themselves(panel):
    # Dodge 7+3, Parry 14/2+3, Block 12/2+3; each +1 for Combat Reflexes and +2 for the shield.
    assert [chip.line.value for chip in panel.chips] == ["13", "13", "12", "7"]
    assert "Combat Reflexes +1 (B43)" in panel.chips[0].toolTip()
    panel.document.run_line("Ann is stunned")
    assert panel.chips[0].line.value == "9"


def test_an_attribute_is_edited_while_a_question_is_open(qtbot, panel):
    panel.document.run_line("Ann rolls DX")
    qtbot.mouseClick(panel.tiles[1], LEFT, pos=QPoint(20, 30))
    type_in(qtbot, panel, "15")
    assert (panel.tiles[1].line.value, panel.document.question.target.total) == ("15", 15)


def test_tab_goes_from_one_attribute_to_the_next(qtbot, panel):
    qtbot.keyClick(panel.tiles[0], Qt.Key.Key_F2)
    qtbot.keyClicks(panel.line_actions.editor.entry, "15\t13\t\t")
    type_in(qtbot, panel, "9")
    assert [each.line.value for each in panel.tiles[:4]] == ["15", "13", "10", "9"]


def test_bad_text_stays_in_the_editor_with_the_reason_until_escape(qtbot, panel):
    before, editor = panel.document.encounter, panel.line_actions.editor
    qtbot.keyClick(panel.tiles[0], Qt.Key.Key_F2)
    type_in(qtbot, panel, "lots")
    assert (editor.isVisible(), editor.entry.toPlainText()) == (True, "lots")
    assert "lots" in editor.remark.text()
    qtbot.keyClick(editor.entry, Qt.Key.Key_Escape)
    assert (editor.isVisible(), panel.document.encounter) == (False, before)


@pytest.mark.parametrize(("typed", "shown"), [("-3", "9/12"), ("5", "5/12"), ("-2/20", "−2/20")])
def test_the_hp_bar_takes_a_change_or_a_figure(qtbot, panel, typed, shown):
    qtbot.mouseClick(panel.bars[0], LEFT)
    type_in(qtbot, panel, typed)
    assert panel.bars[0].line.value == shown


@pytest.mark.parametrize(("chip", "typed", "shown"), [(0, "8", "10"), (1, "12", "14"), (2, "9", "11"), (3, "4", "4")])
def test_a_defense_is_edited_without_its_db(qtbot, panel, chip, typed, shown):
    qtbot.mouseClick(panel.chips[chip], LEFT)
    type_in(qtbot, panel, typed)
    assert panel.chips[chip].line.value == shown


def test_a_die_rolls_its_attribute_or_skill(qtbot, panel):
    qtbot.mouseClick(panel.tiles[3], LEFT, pos=QPoint(20, 8))
    assert panel.document.question.target.total == 12
    panel.document.cancel()
    click_line(qtbot, page(qtbot, panel, "Skills"), "Stealth", from_right=10)
    assert panel.document.question.target.total == 11


def test_a_heading_and_an_entry_ask_for_their_forms(qtbot, panel):
    skills, wanted = page(qtbot, panel, "Skills"), []
    panel.document.edit_wanted.connect(lambda who, key: wanted.append((who, key)))
    click_line(qtbot, skills, "Skills")
    click_line(qtbot, skills, "Stealth")
    assert wanted == [(0, "skills"), (0, "skills.1")]


def test_traits_are_told_apart_by_how_they_play(qtbot, panel):
    shown = texts(page(qtbot, panel, "Traits"))
    assert shown[0] == "Automated"
    assert shown.index("High Pain Threshold") < shown.index("No bearing on a fight") < shown.index("Honesty")


def test_the_loadout_and_the_role_are_picked_from_menus(qtbot, panel):
    click_line(qtbot, page(qtbot, panel, "Gear"), "Knife", from_right=10)
    pick(qtbot, "Main hand")
    assert [weapon.held for weapon in panel.fighter.sheet.weapons] == ["", "off", "main"]
    click_line(qtbot, page(qtbot, panel, "More"), "Defense policy")
    pick(qtbot, "Retreat")
    assert panel.fighter.status.policy == "retreat"


def test_every_figure_and_choice_of_the_last_page_can_be_used(qtbot, panel):
    panel.document.notice.connect(pytest.fail)
    for line in page(qtbot, panel, "More").lines.entries:
        commands = [offer.command for offer in line.offers] + (
            [line.edit.command(line.edit.text())] if line.edit else []
        )
        for command in commands:
            assert panel.document.do(command), line.text


@pytest.mark.parametrize(("target", "location"), [("Bo", "left eye"), ("Bo", "vitals"), ("Wolf", "left hind leg")])
def test_the_diagram_shows_the_target_and_aims(qtbot, panel, target, location):
    panel.document.run_line(f"Ann attacks {target}")
    assert (panel.fighter.name, panel.body.is_figure) == (target, target == "Bo")
    QApplication.processEvents()
    qtbot.mouseClick(panel.body, LEFT, pos=panel.body.boxes()[location].center().toPoint())
    assert [field.value for field in panel.document.question.fields if field.key == "location"] == [location]
    assert panel.body.aim.chosen == location


def test_with_no_card_the_diagram_takes_damage_and_shows_the_wound(qtbot, panel):
    click_line(qtbot, panel.lists["Fight"], "DR torso 4, skull 2")
    assert panel.page == "Body"
    QApplication.processEvents()
    qtbot.mouseClick(panel.body, LEFT, pos=panel.body.boxes()["left leg"].center().toPoint())
    type_in(qtbot, panel, "2 cut")
    assert {part.location.name: part.injury for part in panel.body.parts if part.injury} == {"left leg": 3}
    assert [name for name, _ in panel.body.rows() if "leg" in name or "arm" in name] == [
        "arms",
        "right leg",
        "left leg",
    ]
    assert sections(page(qtbot, panel, "Fight"))["Armor and wounds"] == [
        ("DR torso 4, skull 2", "3 HP lost"),
        ("Left leg wound", "3 injury · cut"),
    ]
    QApplication.processEvents()
    click_line(qtbot, panel.lists["Fight"], "Left leg wound")
    pick(qtbot, "Remove this wound")
    assert panel.bars[0].line.value == "12/12"


def test_the_diagram_shows_the_odds_of_each_location(qtbot, panel):
    panel.document.run_line("Bo is unconscious")
    panel.document.run_line("Ann attacks Bo")
    qtbot.waitUntil(lambda: bool(panel.body.aim.odds))
    # With no defense: 14 or less on 3d is 196 in 216, and at -5 for the face 9 or less is 81.
    assert (panel.body.aim.odds["torso"], panel.body.aim.odds["face"]) == ("91%", "38%")


def test_a_crippled_part_is_restored_from_the_sheet(qtbot, panel):
    panel.document.run_line("cripple left leg of Ann")
    page(qtbot, panel, "Body")
    assert [part.location.name for part in panel.body.parts if part.crippled] == ["left leg"]
    click_line(qtbot, page(qtbot, panel, "Fight"), "Left leg crippled")
    pick(qtbot, "Restore the left leg")
    assert panel.fighter.status.crippled == ()


def test_a_spell_is_cast_from_the_sheet(qtbot, panel):
    panel.document.run_line("edit Ann: Spells: Glow-13 (cost 1)")
    (line,) = [line for line in page(qtbot, panel, "Spells").lines.entries if line.text == "Glow"]
    panel.line_actions.menu(line, panel, panel.rect())
    pick(qtbot, "Cast Glow")
    assert "Glow" in panel.document.question.title


def test_a_condition_is_ended_from_the_sheet(qtbot, panel):
    panel.document.run_line("Ann is stunned")
    click_line(qtbot, panel.lists["Fight"], "Stunned")
    pick(qtbot, "End “Stunned”")
    assert panel.fighter.status.condition("stunned") is None


def test_nothing_is_worked_out_when_someone_else_changes(panel, monkeypatch):
    monkeypatch.setattr(figures, "defenses", lambda *_: pytest.fail("The sheet was drawn again."))
    assert panel.document.run_line("Bo -1 hp")


@pytest.mark.parametrize("name", PAGES)
def test_each_page_passes_the_model_tester(qtbot, qtmodeltester, panel, name):
    panel.document.run_line("edit Ann: Spells: Glow-13 (cost 1)")
    model = page(qtbot, panel, name).lines
    qtmodeltester.check(model)
    for who in (1, 2, 0):
        panel.document.select(who)
        assert model.rowCount() > 0 or name == "Body"
    panel.document.select()
    assert panel.hint.isVisible()


def test_armor_is_added_from_the_body_diagram(qtbot, panel):
    page(qtbot, panel, "Body")
    QApplication.processEvents()
    at = panel.body.boxes()["left arm"].toRect()
    at = QPoint(at.center().x(), at.bottom() - 5)
    QApplication.sendEvent(panel.body, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
    menu = QApplication.activePopupWidget()
    action = next(each for each in menu.actions() if each.text().startswith("Add armor"))
    qtbot.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    type_in(qtbot, panel, "3")
    dr = {part.location.name: part.dr for part in panel.body.parts}
    assert (dr["torso"], dr["left arm"], dr["right arm"]) == (4, 3, 0)


def test_the_first_page_leads_with_what_is_going_on_in_hand_and_at_hand(qtbot, panel):
    for line in ("edit Ann: Gear: Healing Potion x2; Traits: Purple Eyes", "Ann is kneeling", "Ann is stunned"):
        assert panel.document.run_line(line)
    found = sections(panel.lists["Fight"])
    assert list(found) == ["Going on", "In hand", "At hand", "Armor and wounds", "Remember"]
    assert [text for text, _ in found["Going on"]] == ["Stunned", "Kneeling"]
    # ST 12 thrusts for 1d-1.
    assert found["In hand"] == [("Broadsword-14", "1d+1 imp · reach 1"), ("Shield-12", "DB 2")]
    assert found["At hand"] == [("Knife-12", "sheathed"), ("Healing Potion", "2 left")]
    assert found["Remember"] == [("Purple Eyes", "left to you")]


def test_a_potion_is_drunk_from_the_sheet(qtbot, panel):
    panel.document.run_line("edit Ann: Gear: Healing Potion x2")
    QApplication.processEvents()
    click_line(qtbot, panel.lists["Fight"], "Healing Potion")
    pick(qtbot, QApplication.activePopupWidget().actions()[1].text())
    assert any("Healing Potion" in entry.text for entry in panel.document.controller.log[-3:])
    assert panel.fighter.status.turn.maneuver == "ready"


def test_the_body_comes_up_for_an_attack_and_then_gives_way(qtbot, panel):
    page(qtbot, panel, "Gear")
    panel.document.run_line("Ann attacks Bo")
    assert (panel.page, panel.fighter.name) == ("Body", "Bo")
    QApplication.processEvents()
    arms = panel.body._row_box([name for name, _ in panel.body.rows()].index("arms")).center().toPoint()
    for expected in ("right arm", "left arm"):
        qtbot.mouseClick(panel.body, LEFT, pos=arms)
        assert panel.body.aim.chosen == expected
    panel.document.cancel()
    assert (panel.page, panel.fighter.name) == ("Gear", "Ann")


def test_a_line_is_lit_only_while_the_mouse_is_on_it(sit):
    view = sit("add Ann\nmap 8 by 8").window.sheet_dock.content.lists["Fight"]
    plain, at = view.grab().toImage(), QPointF(view.visualRect(view.lines.index(0)).center())
    none = Qt.MouseButton.NoButton
    move = QMouseEvent(QEvent.Type.MouseMove, at, at, none, none, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(view.viewport(), move)
    assert view.grab().toImage() != plain
    QApplication.sendEvent(view, QEvent(QEvent.Type.Leave))
    assert view.grab().toImage() == plain


def test_tab_goes_from_the_tabs_to_a_page_that_has_just_been_built(sit):
    sheet = sit("add Ann\nmap 8 by 8").window.sheet_dock.content
    for page in ("Skills", "Body"):
        sheet.turn_to(page)
        sheet.tabs.setFocus()
        QTest.keyClick(sheet.tabs, Qt.Key.Key_Tab)
        assert sheet.window().focusWidget() is (sheet.body if page == "Body" else sheet.lists[page])
