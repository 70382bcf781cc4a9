"""The ground itself: its picture or textures, its heights, the grid, and the props on it."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from tracker.board.contours import around
from tracker.board.hexes import ROOT_3, Hex
from tracker.board.layout import OPEN_GROUND, Background, Board, Patch, Terrain
from tracker.engine.map_places import every_hex
from tracker.engine.map_terrain import ground_under
from tracker.ui import theme
from tracker.ui.map.camera import Camera, extent
from tracker.ui.map.drawing import faded, pen
from tracker.ui.map.pictures import picture_for
from tracker.ui.map.props import draw_props, is_prop
from tracker.ui.map.shapes import CHUNK, chunk_ranges, grid_chunk, region
from tracker.ui.map.textures import brush, texture_of, tint

SMALLEST_GRID = 12
"""Pixels across a hex, under which the grid, borders and props would only be noise."""
_SMALLEST_NUMBER = 20
_OVER_A_PICTURE = 0.72
_HEWN = QColor("#aab0bb")


class _Ground(NamedTuple):
    base: Terrain | None
    """The commonest, which is laid under all the rest."""
    areas: dict[Terrain, frozenset[Hex]]
    """From the lowest up."""
    props: dict[Terrain, frozenset[Hex]]
    is_indoors: bool = False
    """Most of its ground is built, and so its rock is hewn square."""


def draw_picture(painter: QPainter, background: Background, data: bytes, zoom: float) -> None:
    picture = picture_for(background.image, data)
    if picture.copies:
        full, scale = picture.copies[0], 1 / background.pixels_per_hex
        painter.save()
        painter.translate(*background.origin)
        painter.rotate(background.rotation)
        painter.drawImage(QRectF(0, 0, full.width() * scale, full.height() * scale), picture.copy_for(zoom * scale))
        painter.restore()


def spread(patches: tuple[Patch, ...], known: frozenset[Hex]) -> tuple[Patch, ...]:
    """Ground runs on a hex into the unknown, since a line of sight may show a part of a hex and not its centre."""
    taken, grown = set(known).union(*(patch.hexes for patch in patches)), []
    for patch in sorted(patches, key=lambda patch: -len(patch.hexes)):
        if not (patch.terrain.solid or is_prop(patch.terrain)):
            hexes = patch.hexes & known
            patch = Patch(patch.terrain, hexes | (around(hexes) - taken))
            taken |= patch.hexes
        grown.append(patch)
    return tuple(grown)


@lru_cache(maxsize=4)
def _sorted_out(patches: tuple[Patch, ...], columns: int, rows: int, is_pictured: bool) -> _Ground:
    """Patches that differ only in light or height are one area, and it runs on under the props."""
    board, ground = Board(columns, rows, patches=patches), _Ground(None, {}, {})

    def add(kinds: dict[Terrain, frozenset[Hex]], terrain: Terrain, hexes: frozenset[Hex]) -> None:
        kind = terrain.__replace__(darkness=None, elevation=0)
        kinds[kind] = kinds[kind] | hexes if kind in kinds else hexes

    for patch in patches:
        add(ground.props if is_prop(patch.terrain) else ground.areas, patch.terrain, patch.hexes)
    if not is_pictured:
        for terrain, hexes in ground_under(board, frozenset().union(*ground.props.values())).items():
            add(ground.areas, terrain, frozenset(hexes))
    ground.areas.pop(OPEN_GROUND, None)
    if is_pictured:
        return ground
    areas, walked = ground.areas, [each for each in ground.areas if not (each.solid or each.water)]
    base = max(walked, key=lambda terrain: len(areas[terrain]), default=OPEN_GROUND)
    is_indoors, bare = bool(texture_of(base).slabs), columns * rows - sum(map(len, areas.values()))
    if base == OPEN_GROUND or bare > len(areas[base]) or (bare and is_indoors):
        base = OPEN_GROUND
    elif bare > 0:
        areas[OPEN_GROUND] = frozenset(every_hex(board)).difference(*areas.values())
    areas.pop(base, None)
    return _Ground(base, _lapped(areas), ground.props, is_indoors)


def _lapped(areas: dict[Terrain, frozenset[Hex]]) -> dict[Terrain, frozenset[Hex]]:
    """Each runs on a hex under those that are drawn after it, so that they join without a gap."""

    def depth(terrain: Terrain) -> tuple[bool, ...]:
        return terrain.solid, terrain.obstacle, bool(texture_of(terrain).slabs), bool(terrain.water), bool(terrain.cost)

    lapped, above = {}, set[Hex]()
    for terrain in sorted(areas, key=depth, reverse=True):
        hexes = areas[terrain]
        lapped[terrain] = hexes | (around(hexes) & above) if above and not terrain.solid else hexes
        above |= hexes if not terrain.obstacle else set()
    return dict(reversed(lapped.items()))


def _colour(terrain: Terrain) -> QColor:
    """Muted, so that tokens stand out."""
    floor = QColor("#4b5058" if theme.colours().dark else "#dcd9cf")
    own = QColor(terrain.colour)
    if not own.isValid():
        return floor
    share = 0.1 if terrain.solid else 0.3
    under = QColor("#22262c") if theme.colours().dark else floor
    return QColor(*(round(a + (b - a) * share) for a, b in zip(own.getRgb(), under.getRgb(), strict=True)))  # type: ignore[call-overload]


def draw_terrain(painter: QPainter, board: Board, camera: Camera, ratio: float, is_backed: bool) -> None:
    """The painter is in map coordinates. If the map `is_backed` by a picture or by stars, they show through."""
    ground = _sorted_out(board.patches, board.columns, board.rows, is_backed)
    zoom, is_close = camera.zoom * ratio, camera.zoom >= SMALLEST_GRID
    if ground.base:
        painter.fillRect(extent(board), brush(texture_of(ground.base), _colour(ground.base), zoom))
    for terrain, hexes in (ground.areas if is_close else ground.areas | ground.props).items():
        if terrain.solid:
            continue
        texture = texture_of(terrain)
        path = region(board, hexes, camera, is_built=bool(texture.slabs))
        colour = faded(QColor(terrain.colour or "gray"), _OVER_A_PICTURE) if is_backed else _colour(terrain)
        if is_close and (terrain.obstacle or is_backed):
            painter.strokePath(path, _ink(tint(-0.35), 0.2))
        painter.fillPath(path, brush(texture, colour, zoom))
        if is_close and (texture.edge or is_backed):
            painter.strokePath(path, _ink(colour.lighter(140) if is_backed else tint(texture.edge), 0.06))
    _heights(painter, board, camera, ground.is_indoors)
    if is_close:
        draw_grid(painter, board, camera, tint(-0.3 if board.background else -0.2))
    for terrain, hexes in ground.props.items() if is_close else ():
        if not terrain.solid:
            draw_props(painter, terrain, hexes, camera, ratio)


def draw_solids(painter: QPainter, board: Board, known: frozenset[Hex] | None, camera: Camera, ratio: float) -> None:
    """Like walls, they stand whole above the light and the fog. Rock has a face only toward `known` ground."""
    ground = _sorted_out(board.patches, board.columns, board.rows, board.background is not None)
    is_close = camera.zoom >= SMALLEST_GRID
    for terrain, hexes in (ground.areas | ground.props).items():
        if terrain.solid and terrain in ground.props and is_close:
            draw_props(painter, terrain, hexes, camera, ratio)
        elif terrain.solid:
            path, colour = region(board, hexes, camera, ground.is_indoors), _colour(terrain)
            painter.save()
            if known is not None:
                painter.setClipPath(
                    region(board, known - hexes, camera, ground.is_indoors), Qt.ClipOperation.IntersectClip
                )
            if is_close:
                painter.strokePath(path, _ink(tint(-0.5), 0.42))
                painter.strokePath(path, _ink(colour.lighter(150) if colour.lightness() > 60 else _HEWN, 0.28))
            painter.restore()
            painter.fillPath(path, brush(texture_of(terrain), colour, camera.zoom * ratio))


def _ink(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.MiterJoin)


def _heights(painter: QPainter, board: Board, camera: Camera, is_built: bool) -> None:
    levels: dict[float, frozenset[Hex]] = {}
    for patch in board.patches:
        if elevation := patch.terrain.elevation:
            levels[elevation] = patch.hexes.union(levels.get(elevation, ()))
    for elevation, hexes in levels.items():
        path = region(board, hexes, camera, is_built)
        painter.fillPath(path, tint(min(0.2, 0.05 + abs(elevation) * 0.03) * (1 if elevation > 0 else -1.5)))
        if camera.zoom >= SMALLEST_GRID:
            painter.strokePath(path.translated(0.04, 0.06), pen(tint(-0.35), 0.1))
            painter.strokePath(path, pen(tint(0.3), 0.04))
    painter.save()
    painter.resetTransform()
    painter.setFont(theme.font(0.72))
    painter.setPen(faded(theme.colours().text, 0.6))
    for elevation, hexes in levels.items() if camera.zoom >= _SMALLEST_NUMBER else ():
        for hex in hexes:
            if camera.visible.contains(*hex.centre):
                at = camera.to_screen(hex.centre) - QPointF(20, camera.zoom * 0.47)
                painter.drawText(QRectF(at.x(), at.y(), 40, 20), Qt.AlignmentFlag.AlignHCenter, f"{elevation:+g}")
    painter.restore()


def draw_grid(painter: QPainter, board: Board, camera: Camera, colour: QColor) -> None:
    line = QPen(colour, 1)
    line.setCosmetic(True)
    across, down = chunk_ranges(camera.visible)
    for column in range(across.start * CHUNK, min(across.stop * CHUNK, board.columns + 1), CHUNK):
        for row in range(down.start * CHUNK, min(down.stop * CHUNK, board.rows + 1), CHUNK):
            painter.setTransform(QTransform.fromTranslate(column * ROOT_3 / 2, row) * camera.transform)
            size = min(CHUNK, board.columns + 1 - column), min(CHUNK, board.rows + 1 - row)
            painter.strokePath(grid_chunk(*size), line)
    painter.setTransform(camera.transform)
