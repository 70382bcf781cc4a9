import base64

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage
from PySide6.QtWidgets import QMenu, QWidget

from tests.checkers import checkers
from tests.scifi20.rules.vessels.fleets import CAR, fleet
from tracker.board.hexes import Hex
from tracker.engine.public import public_view
from tracker.ui.document import Document
from tracker.ui.map.pictures import finish_decoding, png_bytes
from tracker.ui.player.window import PlayerWindow

SCENE = """
map 20 by 10
add Ann: HP 13
Ann is a PC
Ann joins side Heroes
add Ogre: HP 947; ST 83; FP 619
add Assassin: HP 11
add Latecomer: HP 11
add Lurker: HP 11
place Ann at 2,4
place Ogre at 5,4
place Assassin at 3,6
place Latecomer at 4,1
place Lurker at 15,4
hide Assassin
reserve Latecomer
note on Ogre: fears geese
wall from 9.5,-1 to 9.5,11
door from 9.5,3.25 to 9.5,4.75
wall from 18.5,1 to 18.5,8
paint quicksand at 16,6 cost 4
label Hall at 4,8
label Treasury at 14,2
secret label Trapdoor at 6,6
fog sight
start
Ogre -216 hp
"""
SECRETS = ["Assassin", "Latecomer", "Lurker", "geese", "quicksand", "Treasury", "Trapdoor", "947", "619", "731", "216"]


@pytest.fixture
def shown(qtbot):
    def show(document):
        window = PlayerWindow(document)
        qtbot.addWidget(window)
        with qtbot.waitExposed(window):
            window.show()
        return window

    return show


def words_in(value):
    """Every string and whole number anywhere inside a value."""
    if isinstance(value, str | int):
        return str(value)
    if isinstance(value, dict):
        return words_in(list(value))
    if hasattr(value, "__struct_fields__"):
        return words_in([getattr(value, name) for name in value.__struct_fields__])
    return " ".join(map(words_in, value)) if isinstance(value, tuple | list | frozenset) else ""


def names(window):
    return {fighter.name for fighter in window.view.fighters}


def test_the_state_and_text_hold_nothing_secret(make_document, shown):
    document = make_document(SCENE)
    window = shown(document)
    texts = [(w.windowTitle(), w.toolTip(), w.accessibleDescription()) for w in (window, *window.findChildren(QWidget))]
    public = words_in([window.view, window.map.scene, texts])
    known_to_the_gm = words_in([document.encounter, document.controller.log])
    assert [secret for secret in SECRETS if secret not in known_to_the_gm] == []
    assert [secret for secret in SECRETS if secret in public] == []
    assert names(window) == {"Ann", "Ogre"}
    assert "Hall" in public
    assert "Ann: HP 13/13" in window.roster.accessibleDescription()
    assert max(wall.start[0] for wall in window.view.board.walls) < 9


def test_secrets_change_not_one_pixel(make_document, shown):
    document = make_document(SCENE)
    window = shown(document)
    before = window.grab().toImage()
    for line in ["place Assassin at 1,1", "place Lurker at 19,9", "paint rock at 15,8", "secret label Key at 3,3"]:
        assert document.run_line(line)
    assert window.grab().toImage() == before


def test_opening_the_door_shows_what_lies_behind_it(make_document, shown):
    document = make_document(SCENE)
    window = shown(document)
    document.run_line("open door at 9.5,4")
    assert names(window) == {"Ann", "Ogre", "Lurker"}
    document.undo()
    assert names(window) == {"Ann", "Ogre"}


def test_an_npcs_rolls_stay_with_the_gm(make_document, shown):
    document = make_document("add Ogre: HP 40; HT 17\nOgre takes 23 cr\nroll knockdown 16")
    told, public = words_in(document.controller.log), words_in(shown(document).view)
    assert [(figure in told, figure in public) for figure in ("40", "17", "23", "16")] == [(True, False)] * 4
    assert "Ogre is hit" in public


def test_an_npc_shows_a_word_and_public_badges_where_a_pc_shows_all():
    controller = checkers("add Ann as pc\nadd Orc")
    ann, orc = public_view(controller.system, controller.fight).fighters
    assert (ann.pools[0].value, [badge.text for badge in ann.badges]) == (731, ["Limping", "Cursed"])
    assert (orc.pools, orc.health, [badge.text for badge in orc.badges]) == ((), "scratched", ["Limping"])


def test_a_hidden_name_inside_a_known_one_does_not_silence_it():
    controller = checkers("add Orc Captain\nadd Orc\nhide Orc")
    log = public_view(controller.system, controller.fight).log
    assert [line.text for line in log] == ["Orc Captain joins the fight."]


def test_painted_fog_hides_the_picture_and_a_hidden_portrait_is_withheld(shown):
    def typed(colour):
        image = QImage(200, 200, QImage.Format.Format_RGB32)
        image.fill(QColor(colour))
        return base64.b64encode(png_bytes(image)).decode()

    script = f"map 10 by 10\nbackground picture {typed('red')} pixels 10\nclear fog at 2,2\n"
    window = shown(Document(checkers(f"{script}add Spy\nhide Spy\nportrait of Spy: {typed('blue')}")))
    finish_decoding()
    image = window.map.grab().toImage()
    clear, fogged = (image.pixelColor(window.map.position_of(Hex.at(n, n)).toPoint()).red() for n in (2, 6))
    assert (clear, fogged < 20, len(window.view.images)) == (255, True, 1)


def test_the_gm_picks_a_screen_and_escape_leaves_it(qtbot, shown):
    window, menu = shown(Document(checkers())), QMenu()
    window.fill_screen_menu(menu)
    assert len(menu.actions()) == 1 + len(QGuiApplication.screens())
    menu.actions()[-1].trigger()
    assert (window.isFullScreen(), window.screen()) == (True, QGuiApplication.screens()[-1])
    qtbot.keyClick(window.map, Qt.Key.Key_Escape)
    assert not window.isFullScreen()


def test_range_bands_are_shown_from_the_players_vessel_without_hidden_ones(shown):
    ranges = "range from Ant to Bee long\nrange from Ant to Cat medium\nhide Cat"
    played = fleet(f"Cat: {CAR}", f"Bee: {CAR}", f"Ant: {CAR}", before=ranges)
    window = shown(Document(played.controller))
    assert window.ranges.isVisible()
    lines = window.ranges.accessibleDescription().splitlines()
    assert [line for line in lines if not line.endswith(": ")] == ["Range from: Ant", "Long: Bee"]


def test_the_map_is_framed_on_what_the_party_knows_and_opens_out_as_they_see_more(shown):
    hall = "wall from 0.5,0.25 to 16.5,0.25 to 16.5,8.25 to 0.5,8.25 to 0.5,0.25"
    lines = hall, "door from 6.5,0.25 to 6.5,8.25", "add Ann", "Ann is a PC", "place Ann at 2,7"
    document = Document(checkers("\n".join(("map 60 by 60", *lines))))
    window = shown(document)
    for line, corner in (("face Ann N", Hex.at(6, 1)), ("open door at 6.5,4", Hex.at(16, 1))):
        assert document.run_line(line)
        assert all(window.map.rect().contains(window.map.position_of(hex).toPoint()) for hex in (corner, Hex.at(1, 1)))
        assert window.map.camera.zoom > 40
