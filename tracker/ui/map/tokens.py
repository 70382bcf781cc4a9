"""Where tokens stand on the screen, and how they look."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPolygonF, QTransform

from tracker.board.hexes import Hex, Point
from tracker.engine.encounter import Id
from tracker.engine.log import Tone
from tracker.engine.public import USUAL_SIDES
from tracker.ui import theme
from tracker.ui.map.camera import Camera
from tracker.ui.map.ink import caption, faded, pen
from tracker.ui.map.pictures import Picture, central_square, picture_for
from tracker.ui.map.scene import Scene, Token

RADIUS = 0.39
_SMALLEST_DETAILED = 7
_DESIGN_RADIUS = 18
"""A token is drawn at this radius, and the painter scales it."""
_DESIGN_REACH = 30
_ARROW = ((0, 29.5), (28, 17.5), (0, 18), (-28, 17.5))
"""Each corner's bearing and distance. It is notched, so that it points only one way."""


class Standing(NamedTuple):
    """A token where it is drawn, in hexes. Those that share a hex shrink and stand around its centre."""

    token: Token
    at: Point
    radius: float = RADIUS


class Look(NamedTuple):
    """All that a token's sprite depends on, besides its size and portrait."""

    side: int
    initials: str = ""
    bearing: float | None = None
    health: float | None = None
    posture: str = ""
    alarm: Tone | None = None
    out: bool = False
    active: bool = False
    selected: bool = False


def arrange(tokens: Iterable[Token]) -> list[Standing]:
    """In the order of drawing: the fallen first, the active one last."""
    by_hex: dict[Hex, list[Token]] = {}
    for token in tokens:
        by_hex.setdefault(token.place.hex, []).append(token)
    arranged = []
    for hex, crowd in by_hex.items():
        x, y = hex.centre
        if len(crowd) == 1:
            arranged.append(Standing(crowd[0], (x, y)))
            continue
        mount = next((token for token in crowd if not token.carried and len(token.body) > 1), None)
        riders = [token for token in crowd if token.carried] if mount else []
        if mount and len(riders) == 1:
            crowd.remove(riders[0])
            back_x, back_y = mount.body[1].centre
            arranged.append(Standing(riders[0], (x + (back_x - x) * 0.8, y + (back_y - y) * 0.8), RADIUS * 0.75))
        spread = 0 if len(crowd) == 1 else min(0.36, 0.21 + len(crowd) * 0.025)
        radius = min(0.27, spread * math.sin(math.pi / len(crowd)) * 1.08) if spread else RADIUS
        for index, token in enumerate(crowd):
            angle = math.tau * index / len(crowd)
            arranged.append(Standing(token, (x - spread * math.cos(angle), y - spread * math.sin(angle)), radius))
    return sorted(arranged, key=lambda standing: (standing.token.active, not standing.token.out))


def token_at(standings: Sequence[Standing], point: Point) -> Token | None:
    """The nearest token whose head is in the hex under a spot, or else one whose body covers it."""
    hex = Hex.containing(point)
    for standing in standings:
        if standing.token.carried and math.dist(standing.at, point) <= standing.radius:
            return standing.token
    heads = [standing for standing in standings if standing.token.place.hex == hex]
    if heads:
        return min(heads, key=lambda standing: math.dist(standing.at, point)).token
    return next((standing.token for standing in reversed(standings) if hex in standing.token.body), None)


def side_colour(side: int) -> QColor:
    sides, usual = theme.colours().sides, len(USUAL_SIDES)
    return sides[side if side < usual else usual + (side - usual) % (len(sides) - usual)]


def health_colour(share: float) -> QColor:
    return theme.colours().good if share >= 1 / 3 else theme.colours().bad


def bearing_of(facing: int, facings: int, camera: Camera) -> float | None:
    """Degrees clockwise from the top of the screen."""
    return facing * 360 / facings + camera.turn if facings else None


def toward(bearing: float, distance: float) -> QPointF:
    return QPointF(math.sin(math.radians(bearing)), -math.cos(math.radians(bearing))) * distance


def draw_tokens(
    painter: QPainter,
    camera: Camera,
    scene: Scene,
    standings: Sequence[Standing],
    selection: Collection[Id] = (),
    within: QRectF | None = None,
) -> None:
    view = camera.visible if within is None else camera.visible & within
    left, top, right, bottom = view.left(), view.top(), view.right(), view.bottom()
    shown = [
        each
        for each in standings
        if (left <= each.at[0] <= right and top <= each.at[1] <= bottom) or len(each.token.body) > 1
    ]
    for standing in shown:
        if len(standing.token.body) > 1:
            _body(painter, camera, standing)
    if round(RADIUS * camera.zoom) < _SMALLEST_DETAILED:
        _draw_dots(painter, camera, shown, selection)
        return
    opacity, facings = painter.opacity(), scene.board.facings if scene.board else 0
    for token, at, radius in shown:
        pixels = max(3, round(radius * camera.zoom))
        look = Look(token.side, out=token.out, active=token.active, selected=token.who in selection)
        if pixels >= _SMALLEST_DETAILED:
            look = look._replace(
                initials=theme.initials(token.name),
                bearing=None if token.out else bearing_of(token.place.facing, facings, camera),
                health=None if token.health is None else math.ceil(max(0, min(1, token.health)) * 30) / 30,
                posture=token.posture[:1].upper(),
                alarm=token.alarm,
            )
        painter.setOpacity(opacity * (0.5 if token.unseen else 0.7 if token.out else 1))
        draw_look(painter, camera.to_screen(at), pixels, look, portrait_of(token.portrait, scene.images))
    painter.setOpacity(opacity)
    for token, at, radius in shown:
        if token.altitude and radius * camera.zoom >= _SMALLEST_DETAILED:
            caption(
                painter,
                camera.to_screen(at),
                [(token.altitude, theme.colours().text)],
                camera,
                1.7 * radius * camera.zoom,
            )


def _draw_dots(painter: QPainter, camera: Camera, shown: Sequence[Standing], selection: Collection[Id]) -> None:
    """Tokens too small for detail. Hundreds may be in sight, so each costs one call to Qt."""
    ratio, usual, zoom, move = painter.device().devicePixelRatioF(), painter.opacity(), camera.zoom, camera.transform
    xx, xy, yx, yy, dx, dy = move.m11(), move.m12(), move.m21(), move.m22(), move.dx(), move.dy()
    sprites: dict[object, tuple[QImage, float]] = {}
    strength = 1.0
    for token, (x, y), radius in shown:
        key = token.side, token.out, token.active, token.who in selection, radius
        if key not in sprites:
            look = Look(token.side, out=token.out, active=token.active, selected=token.who in selection)
            sprite = _sprite(look, max(3, round(radius * zoom)), ratio, theme.colours().dark, None)
            sprites[key] = sprite, sprite.width() / ratio / 2
        if strength != (wanted := 0.5 if token.unseen else 0.7 if token.out else 1):
            strength = wanted
            painter.setOpacity(usual * strength)
        sprite, half = sprites[key]
        painter.drawImage(round(x * xx + y * yx + dx - half), round(x * xy + y * yy + dy - half), sprite)
    painter.setOpacity(usual)


def portrait_of(key: str, images: Mapping[str, bytes]) -> Picture | None:
    """None until it has been decoded."""
    picture = picture_for(key, images[key]) if key in images else None
    return picture if picture and picture.copies else None


def _body(painter: QPainter, camera: Camera, standing: Standing) -> None:
    """A lying or large figure: a rounded shape through all of its hexes."""
    body, path = standing.token.body, QPainterPath()
    spots = {hex: camera.to_screen(standing.at if hex == standing.token.place.hex else hex.centre) for hex in body}
    for hex, spot in spots.items():
        for near in hex.neighbours()[:3]:
            if near in spots:
                path.moveTo(spot)
                path.lineTo(spots[near])
    colour = faded(side_colour(standing.token.side), 0.25 if standing.token.out or standing.token.unseen else 0.45)
    painter.strokePath(path, pen(colour, camera.zoom * (0.52 if len(body) == 2 else 0.72)))


def draw_look(painter: QPainter, at: QPointF, radius: int, look: Look, portrait: Picture | None = None) -> None:
    ratio = painter.device().devicePixelRatioF()
    sprite = _sprite(look, radius, ratio, theme.colours().dark, portrait if radius >= _SMALLEST_DETAILED else None)
    half = sprite.width() / ratio / 2
    painter.drawImage(QPointF(round(at.x() - half), round(at.y() - half)), sprite)


@lru_cache(maxsize=600)
def _sprite(look: Look, radius: int, ratio: float, dark: bool, portrait: Picture | None) -> QImage:
    scale = radius / _DESIGN_RADIUS
    side = 2 * math.ceil(_DESIGN_REACH * scale * ratio)
    sprite = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        painter.translate(side / 2, side / 2)
        painter.scale(scale * ratio, scale * ratio)
        _disc(painter, look, central_square(portrait.copies[-1], round(2 * radius * ratio)) if portrait else None)
        _badges(painter, look)
    sprite.setDevicePixelRatio(ratio)
    return sprite


def _shape(side: int, radius: float) -> QPainterPath:
    """Sides differ in outline as well as colour: round, six-sided and square, and then the same three dashed."""
    path = QPainterPath()
    if side % 3 == 0:
        path.addEllipse(QPointF(), radius, radius)
    elif side % 3 == 1:
        path.addPolygon(QPolygonF([toward(30 + 60 * corner, radius * 1.09) for corner in range(6)]))
        path.closeSubpath()
    else:
        half = radius * 0.92
        path.addRoundedRect(QRectF(-half, -half, 2 * half, 2 * half), 5, 5)
    return path


def _disc(painter: QPainter, look: Look, portrait: QImage | None) -> None:
    colours, colour = theme.colours(), side_colour(look.side)
    if look.active or look.selected:
        painter.strokePath(_shape(look.side, 22), pen(colours.accent if look.active else colours.text, 2.4))
    if look.active and look.selected:
        painter.strokePath(_shape(look.side, 19.5), pen(faded(colours.text, 0.35), 2))
    shape = _shape(look.side, 16.5)
    painter.fillPath(shape, colours.window if look.initials else colour)
    if portrait is not None:
        brush, step = QBrush(portrait), 2 * _DESIGN_RADIUS / portrait.width()
        brush.setTransform(QTransform.fromTranslate(-_DESIGN_RADIUS, -_DESIGN_RADIUS).scale(step, step))
        painter.fillPath(shape, brush)
    ring = pen(colours.muted if look.out else colour, 3)
    if look.side >= len(USUAL_SIDES):
        ring.setDashPattern([2 / (look.side // 3), 1.8])
    painter.strokePath(shape, ring)
    if look.out:
        painter.setPen(pen(faded(colours.bad, 0.85), 2.5))
        painter.drawLine(-11, -11, 11, 11)
        painter.drawLine(-11, 11, 11, -11)
    if portrait is None:
        _letters(painter, QPointF(), look.initials, 15 if len(look.initials) < 3 else 12, colours.text)


def _badges(painter: QPainter, look: Look) -> None:
    colours = theme.colours()
    painter.setPen(Qt.PenStyle.NoPen)
    if look.health is not None and not look.out:
        bar = QRectF(-15, 19.5, 30, 5)
        painter.setBrush(colours.well)
        painter.drawRoundedRect(bar.adjusted(-0.7, -0.7, 0.7, 0.7), 3, 3)
        painter.setBrush(health_colour(look.health))
        painter.drawRoundedRect(QRectF(-15, 19.5, 30 * look.health, 5), 2.5, 2.5)
    if look.bearing is not None:
        painter.setPen(pen(colours.window, 0.8))
        painter.setBrush(side_colour(look.side).lighter(115))
        painter.drawPolygon([toward(look.bearing + turn, far) for turn, far in _ARROW])
    marks = []
    if look.alarm and not look.out:
        fill = colours.accent_fill if look.alarm == "warning" else QColor("#f0806c")
        marks.append((toward(32, 22), "!" if look.alarm == "warning" else "!!", fill))
    if look.posture and not look.out:
        marks.append((toward(-32, 22), look.posture, QColor("#cdd2da")))
    for at, text, fill in marks:
        painter.setPen(pen(colours.window, 1))
        painter.setBrush(fill)
        painter.drawEllipse(at, 7.5, 7.5)
        _letters(painter, at, text, 12, colours.on_accent)


def _letters(painter: QPainter, at: QPointF, text: str, size: int, colour: QColor) -> None:
    font = theme.font(bold=True)
    font.setPixelSize(size)
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(QRectF(at.x() - 25, at.y() - 15, 50, 30), Qt.AlignmentFlag.AlignCenter, text)
