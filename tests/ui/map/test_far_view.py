"""What is kept as a picture, to draw a large map quickly, must show the fight as it stands."""

from tests.checkers import checkers
from tracker.board.hexes import Hex
from tracker.ui.document import Document


def colour_at(view, column, row):
    return view.grab().toImage().pixelColor(view.position_of(Hex.at(column, row)).toPoint())


def test_terrain_lies_in_its_place_from_afar_and_follows_an_edit(hand_on):
    document = Document(checkers("map 200 by 200\npaint lava at 150,20 to 154,24 colour ff0000"))
    view = hand_on(document).view
    bare = colour_at(view, 20, 150)
    assert view.camera.zoom < 4
    assert colour_at(view, 152, 22).red() > bare.red() + 10
    assert [colour_at(view, *beside) for beside in ((147, 22), (157, 22), (152, 17), (152, 27))] == [bare] * 4
    document.run_line("erase terrain at all")
    assert colour_at(view, 152, 22) == bare


def test_a_token_in_a_crowd_leaves_no_picture_behind(hand_on):
    crowd = "\n".join(f"add P{n}x\nplace P{n}x at {n % 10},{n // 10}" for n in range(70))
    document = Document(checkers(f"map 30 by 20\n{crowd}"))
    view = hand_on(document).view
    bare = colour_at(view, 20, 15)
    document.run_line("place P0x at 20,15")
    assert bare not in [colour_at(view, 20, 15) for _ in range(3)]
    document.run_line("place P0x at 0,0")
    assert [colour_at(view, 20, 15) for _ in range(3)] == [bare] * 3


def test_a_crowd_is_drawn_as_dots_from_afar(hand_on):
    crowd = "\n".join(f"add P{n}x\nplace P{n}x at {50 + 3 * (n % 10)},{50 + 3 * (n // 10)}" for n in range(70))
    view = hand_on(Document(checkers(f"map 200 by 200\n{crowd}"))).view
    view.frame(whole=True)
    assert colour_at(view, 50, 50).red() > colour_at(view, 20, 20).red() + 100
