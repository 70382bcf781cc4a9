"""The scenes, each with its map, what is in it and how it stands. Dragging one changes their order."""

from PySide6.QtCore import QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QDropEvent, QFontMetricsF, QPainter, QPainterPath
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tracker.engine.adventure import adventure_of, scene_names, scene_state
from tracker.engine.journal import JournalLine
from tracker.engine.log import Tone
from tracker.engine.party import foes_in, foes_standing
from tracker.engine.scene_outlook import contents_of
from tracker.engine.scenes import move_scene
from tracker.ui import icons, theme
from tracker.ui.adventure.forecasts import SceneForecasts
from tracker.ui.adventure.thumbnails import Thumbnails
from tracker.ui.controls import Index
from tracker.ui.document import Document
from tracker.ui.map.drawing import faded
from tracker.ui.painting import CENTRE, draw_text, fill
from tracker.ui.theme import scaled


class SceneList(QListWidget):
    menu_asked = Signal(QPoint)

    def __init__(self, document: Document, forecasts: SceneForecasts) -> None:
        super().__init__()
        self.document, self.forecasts, self.thumbnails = document, forecasts, Thumbnails(self)
        self.rounds: dict[str, int] = {}
        self.setAccessibleName("Scenes")
        self.setItemDelegate(_SceneRow(self))
        self.setUniformItemSizes(True)
        self.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(lambda at: self.menu_asked.emit(self.viewport().mapToGlobal(at)))
        self.thumbnails.made.connect(self.viewport().update)

    def refresh(self, journal: list[JournalLine]) -> None:
        """The choice stays with a scene that has moved, and goes to one that is new."""
        names, old = scene_names(self.document.encounter), [self.item(at).text() for at in range(self.count())]
        self.rounds = {line.scene: line.rounds for line in journal if line.rounds}
        if names != old:
            at = self.currentRow()
            wanted = [*(name for name in names if name not in old), *old[at : at + 1]]
            self.blockSignals(True)
            self.clear()
            self.addItems(names)
            self.setCurrentRow(next((names.index(each) for each in wanted if each in names), min(at, len(names) - 1)))
            self.blockSignals(False)
        self.viewport().update()

    def badges(self, number: int) -> list[tuple[str, Tone]]:
        document, state = self.document, scene_state(self.document.encounter, number)
        found: list[tuple[str, Tone]] = []
        if foes_in(state) and not foes_standing(document.system.fight(state)):
            rounds, unit = self.rounds.get(state.title), document.system.round_name.lower()
            found.append((f"Won in {rounds} {unit}{'s' * (rounds != 1)}" if rounds else "Won", "good"))
        elif (outlook := self.forecasts.of(number)) and outlook.figure and outlook.forecast:
            chance = outlook.forecast.summary.party_wins.chance
            found.append((outlook.figure, "good" if chance >= 0.9 else "warning" if chance >= 0.5 else "bad"))
        if number == adventure_of(document.encounter).current:
            found.append(("In play", "plain"))
        elif waiting := [each.name for each in state.present() if each.player]:
            found.append((f"{', '.join(waiting)} here", "plain"))
        elif state.title in self.rounds and foes_standing(document.system.fight(state)):
            found.insert(0, ("Broke off", "warning"))
        return found

    def dropEvent(self, event: QDropEvent) -> None:
        half = QPoint(0, self.sizeHintForRow(0) // 2)
        before = self.indexAt(event.position().toPoint() + half).row()
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.document.do(move_scene(self.currentRow(), before if before >= 0 else None))


class _SceneRow(QStyledItemDelegate):
    def __init__(self, scenes: SceneList) -> None:
        super().__init__(scenes)
        self.scenes = scenes

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(scaled(200), scaled(86))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        scenes, colours, number = self.scenes, theme.colours(), index.row()
        if number >= len(adventure_of(scenes.document.encounter).scenes):
            return
        state, box = scene_state(scenes.document.encounter, number), QRectF(option.rect).adjusted(1, 1, -1, -7)
        painter.save()
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        fill(painter, box, colours.card, 8, colours.accent if option.state & QStyle.StateFlag.State_Selected else None)
        frame = QRectF(box.left() + 10, box.center().y() - scaled(30), scaled(96), scaled(60))
        text = box.adjusted(frame.width() + 22, scaled(10), -8, 0)
        text.setHeight(scaled(20))
        draw_text(painter, text, state.title, theme.font(1.08, bold=True), colours.text)
        draw_text(painter, text.translated(0, scaled(19)), contents_of(state), theme.font(0.85), colours.muted)
        left, small = text.left(), theme.font(0.85)
        for words, tone in scenes.badges(number):
            width, ink = (
                min(QFontMetricsF(small).horizontalAdvance(words) + 16, text.right() - left),
                theme.tone_colour(tone),
            )
            pill = QRectF(left, text.top() + scaled(40), width, scaled(18))
            if width > scaled(30):
                fill(painter, pill, faded(ink, 0.14), pill.height() / 2)
                draw_text(painter, pill, words, small, ink, CENTRE)
            left += width + 4
        fill(painter, frame, colours.well, 5)
        if (image := scenes.thumbnails.of(scenes.document.system, number, state)) and not image.isNull():
            part = QRectF(QPoint(), frame.size().scaled(image.size(), Qt.AspectRatioMode.KeepAspectRatio))
            part.moveCenter(QRectF(image.rect()).center())
            outline = QPainterPath()
            outline.addRoundedRect(frame, 5, 5)
            painter.setClipPath(outline)
            painter.drawImage(frame, image, part)
        elif state.board is None:
            icons.draw(painter, frame.adjusted(0, scaled(18), 0, -scaled(18)), "all-out", colours.line)
        painter.restore()
