"""Draws the start page's pictures afresh: `python -m tests.draw_examples`."""

from PySide6.QtCore import QRect, Qt

from tracker.engine.answerers import by_dice_mode
from tracker.files.encounters import open_encounter
from tracker.files.examples import EXAMPLE, described_examples
from tracker.ui import theme
from tracker.ui.app import application
from tracker.ui.document import Document
from tracker.ui.map.panel import MapPanel
from tracker.ui.map.pictures import finish_decoding
from tracker.ui.turn_order.model import TurnOrderModel
from tracker.ui.turn_order.panel import TurnOrderPanel

WIDTH, HEIGHT = 500, 280


def picture_of(document):
    """The part of the map on which the fighters stand."""
    encounter = document.encounter
    widget = MapPanel(document) if encounter.board else TurnOrderPanel(TurnOrderModel(document), wide=True)
    widget.setFixedSize(*((1300, 760) if encounter.board else (WIDTH * 3 // 2, HEIGHT * 3 // 2)))
    widget.show()
    for _ in range(3):
        application().processEvents()
        widget.grab()
        finish_decoding()
    box = widget.rect()
    if encounter.board:
        spots = [widget.view.camera.to_screen(each.place.hex.centre) for each in encounter.present() if each.place]
        across, down = sorted(each.x() for each in spots), sorted(each.y() for each in spots)
        width = min(max(across[-1] - across[0] + 160, (down[-1] - down[0] + 130) * WIDTH / HEIGHT, 600), 1150)
        crop = QRect(0, 0, round(width), round(width * HEIGHT / WIDTH))
        left = min(max((across[0] + across[-1] - width) / 2, 70), box.width() - width)
        top = min(max((down[0] + down[-1] - crop.height()) / 2, 0), box.height() - crop.height())
        box = crop.translated(round(left), round(top))
    return widget.grab(box).scaled(WIDTH, HEIGHT, mode=Qt.TransformationMode.SmoothTransformation)


if __name__ == "__main__":
    application()
    theme.apply_theme()
    for example in described_examples():
        document = Document(open_encounter(EXAMPLE + example.name, by_dice_mode).controller)
        assert picture_of(document).save(str(example.picture), quality=82)
