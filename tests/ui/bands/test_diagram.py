from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QVBoxLayout, QWidget

from tracker.files.encounters import open_encounter
from tracker.ui.bands.diagram import BandsDiagram
from tracker.ui.document import Document


def shown(qtbot, example):
    document, holder = Document(open_encounter(example).controller), QWidget()
    qtbot.addWidget(holder)
    QVBoxLayout(holder).addWidget(diagram := BandsDiagram(document))
    holder.resize(700, 200)
    holder.show()
    return document, diagram, holder


def columns(document, diagram):
    width = diagram.width() / 7
    return {document.encounter[each.who].name: int(box.center().x() // width) for each, box in diagram.chips().items()}


def test_the_bands_keep_still_from_turn_to_turn(qtbot):
    document, diagram, _holder = shown(qtbot, "example:chase")
    assert columns(document, diagram) == {"Mule": 0, "Outrider": 2, "Lancer": 3}
    before, height = diagram.chips(), diagram.height()
    document.run_line("next")
    assert (diagram.chips(), diagram.height()) == (before, height)
    assert list(diagram.from_active.values()) == ["Short from Outrider"]


def test_a_change_of_range_moves_one_chip_along_its_row(qtbot):
    document, diagram, _holder = shown(qtbot, "example:chase")
    rows = {each.who: box.top() for each, box in diagram.chips().items()}
    document.run_line("range from Mule to Lancer short")
    assert columns(document, diagram) == {"Mule": 0, "Outrider": 2, "Lancer": 2}
    assert {each.who: box.top() for each, box in diagram.chips().items()} == rows


def test_the_heading_picks_another_to_measure_from(qtbot):
    document, diagram, _holder = shown(qtbot, "example:chase")
    qtbot.mouseClick(diagram, Qt.MouseButton.LeftButton, pos=QPoint(20, 5))
    menu = diagram.findChild(QMenu)
    next(each for each in menu.actions() if each.text() == "Outrider").trigger()
    menu.close()
    assert columns(document, diagram) == {"Outrider": 0, "Mule": 2, "Lancer": 2}


def test_a_double_click_opens_the_attack(qtbot):
    document, diagram, _holder = shown(qtbot, "example:chase")
    box = next(box for each, box in diagram.chips().items() if each.band == 2)
    qtbot.mouseDClick(diagram, Qt.MouseButton.LeftButton, pos=box.center().toPoint())
    assert document.controller.question.title == "Mule: Roof gun at Lancer"


def test_a_fight_without_vessels_has_no_diagram(qtbot):
    _, diagram, _holder = shown(qtbot, "example:bridge")
    assert not diagram.isVisible()
