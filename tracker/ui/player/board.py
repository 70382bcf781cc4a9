"""The players' map, which in table mode keeps a hex at a size in inches."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPainterPath

from tracker.board.hexes import ROOT_3
from tracker.board.layout import Board
from tracker.engine.public import PublicView
from tracker.engine.views import Marking
from tracker.ui.map.animation import AnimatedMap
from tracker.ui.map.camera import Camera, extent
from tracker.ui.map.drawing import draw_unlabelled, faded, pen
from tracker.ui.map.scene import players_scene
from tracker.ui.map.shapes import outline
from tracker.ui.map.sprites import GOLD, INK, PAPER, TONES, rim_colour

_BORDERS = Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine
_LEAST_SHOWN = 10
"""Hexes across and down."""
_FEW_HEXES = 20
"""More than these are only outlined, so that the ground keeps its colours."""


def draw_zone(painter: QPainter, area: QPainterPath, limit: QPainterPath, band: int, is_small: bool = True) -> None:
    """Where one way of moving can end."""
    colour = (TONES["good"], rim_colour(0), GOLD)[band]
    painter.fillPath(area, faded(colour, 0.25 if is_small and not band else 0.07))
    painter.strokePath(limit, pen(faded(INK, 0.7), 5.5))
    painter.strokePath(limit, pen(colour, 2.6, _BORDERS[band]))


def _zones(view: PublicView) -> list[tuple[QPainterPath, QPainterPath, int, bool]]:
    """A zone has a line only where the move runs out, and not along walls, tokens or a nearer zone."""
    zones, within = [], {hex for each in view.fighters for hex in each.body}
    for band, hexes in enumerate(view.moves):
        limit = QPainterPath()
        within.update(hexes)
        for hex in hexes:
            for side, near in view.board.exits(hex) if view.board else ():
                if near not in within:
                    corners = hex.corners()
                    limit.moveTo(*corners[side])
                    limit.lineTo(*corners[(side + 1) % 6])
        zones.append((outline(frozenset(hexes)), limit, band, len(hexes) <= _FEW_HEXES))
    return zones


class PlayersMap(AnimatedMap):
    steered_to = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.locked_zoom = 0.0
        """In table mode, the pixels across a hex. The map then moves only when it is moved."""
        self._zones = _zones(PublicView())
        self._arcs: Sequence[Marking] = ()
        self._target = ""

    @property
    def text_scale(self) -> float:
        return max(1.2, self.window().height() / 620)

    def area_to_frame(self, board: Board) -> QRectF:
        """What they know of the map, which fills the screen better than the whole and does not tell its size."""
        known = (self.scene.seen or frozenset()) | self.scene.remembered
        if self.scene.seen is None or not known:
            return extent(board)
        columns, rows = [q for q, _ in known], [r + q / 2 for q, r in known]
        corners = QPointF(min(columns) * ROOT_3 / 2, min(rows)), QPointF(max(columns) * ROOT_3 / 2, max(rows))
        area = QRectF(*corners).adjusted(-1, -1, 1, 1)
        across, down = (max(0, _LEAST_SHOWN - side) / 2 for side in (area.width(), area.height()))
        return area.adjusted(-across, -down, across, down) & extent(board)

    def show_view(self, view: PublicView, without_pcs: bool) -> None:
        seen = self.scene.seen
        scene, pcs = players_scene(view), {each.name for each in view.fighters if each.player and without_pcs}
        self.show_scene(
            scene._replace(tokens=tuple(each._replace(is_miniature=each.name in pcs) for each in scene.tokens))
        )
        shown = _zones(view), view.arcs if self.locked_zoom else (), view.prompt.target if view.prompt else ""
        if shown != (self._zones, self._arcs, self._target):
            self._zones, self._arcs, self._target = shown
            self.update()
        inside = self.camera.visible.adjusted(1.5, 1.5, -1.5, -1.5)
        is_first_look = bool(view.seen) and not seen
        if not self.steered and (is_first_look or not all(inside.contains(*each.at) for each in self.standings)):
            self.frame()
        elif not self.steered and view.board and view.seen != seen:
            self._take_in(self.area_to_frame(view.board))

    def _take_in(self, known: QRectF) -> None:
        """The view moves for newly seen ground only if it then holds all of it, or is far too wide for it."""
        before = self.camera
        self.frame()
        was_enough = (
            before.visible.adjusted(0.5, 0.5, -0.5, -0.5).contains(known) and before.zoom * 1.5 > self.camera.zoom
        )
        if was_enough or not self.camera.visible.contains(known):
            self.camera = before

    def lock_zoom(self, pixels: float) -> None:
        """0 unlocks it."""
        was, self.locked_zoom = self.locked_zoom, pixels
        if pixels and was:
            self.steer(self.camera)
        elif pixels or was:
            self.frame()

    def frame(self, whole: bool = False) -> None:
        super().frame(whole)
        if self.locked_zoom:
            self.steer(self.camera)
            for standing in self.standings:
                if standing.token.active and not whole:
                    self.bring_into_view(standing.token.place.hex)

    def steer(self, camera: Camera) -> None:
        if self.locked_zoom and camera.zoom != self.locked_zoom:
            is_zooming = self.camera.zoom == self.locked_zoom
            camera = self.camera if is_zooming else camera.__replace__(zoom=self.locked_zoom)
        super().steer(camera)
        self.steered_to.emit()

    def right_clicked(self, position: QPointF) -> None:
        self.window().customContextMenuRequested.emit(self.mapTo(self.window(), position.toPoint()))

    def paint_under_tokens(self, painter: QPainter) -> None:
        to_screen = self.camera.transform.map
        for area, limit, band, is_small in reversed(self._zones):
            draw_zone(painter, to_screen(area), to_screen(limit), band, is_small)
        draw_unlabelled(painter, self.camera, self._arcs)

    def paint_over_tokens(self, painter: QPainter) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for standing in self.standings:
            if standing.token.name == self._target:
                radius = standing.radius * standing.scale * self.camera.zoom * 1.5
                for ink in (pen(INK, 5), pen(PAPER, 2.5, Qt.PenStyle.DashLine)):
                    painter.setPen(ink)
                    painter.drawEllipse(self.camera.to_screen(standing.middle), radius, radius)
