"""An input repaints only parts of the window, and rows are kept. Nothing may be left as it was before."""

from itertools import islice

from PySide6.QtGui import QImage

from benchmarks.window import play


def test_after_each_input_the_screen_is_as_if_all_had_been_drawn_afresh(sit):
    seat = sit(launch="example:bridge")
    window, document = seat.window, seat.document
    document.controller.random.seed(1)
    window.toggle_motion()

    def on_screen():
        seat.settle()
        return window.screen().grabWindow(window.winId()).toImage().convertToFormat(QImage.Format.Format_RGB32)

    for number, step in enumerate(islice(play(document), 40)):
        step()
        shown = on_screen()
        for part in (window.map.view, window.turn_order.view.viewport()):
            part.update()
            box = part.rect().translated(part.mapTo(window, part.rect().topLeft()))
            assert not shown.copy(box).allGray()
            assert shown.copy(box) == on_screen().copy(box), f"input {number}"
