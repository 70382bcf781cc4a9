"""Where tokens stand on the screen."""

import math
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPainterPathStroker, QTransform

from tracker.board.hexes import Hex, Point
from tracker.engine.encounter import Id
from tracker.ui import theme
from tracker.ui.map.camera import Camera
from tracker.ui.map.drawing import faded, pen
from tracker.ui.map.scene import Scene, Token
from tracker.ui.map.sprites import (
    GOLD,
    INK,
    PAPER,
    SMALLEST_DETAILED,
    Look,
    draw_look,
    fill_colour,
    portrait_of,
    rim_colour,
    sprite_for,
)

RADIUS = 0.42
_LEGIBLE = 13
"""The radius in pixels that a token keeps from afar, if it has the room."""
_MOST_ENLARGED = 60


class DrawnToken(NamedTuple):
    """A token where it is drawn, in hexes. Those that share a hex shrink and stand around its centre."""

    token: Token
    at: Point
    radius: float = RADIUS
    is_ridden: bool = False
    """Its figure leaves its back to the rider."""

    @property
    def is_large(self) -> bool:
        """Not just a person who is lying down."""
        return len(self.token.body) > 1 + (bool(self.token.posture) or self.token.out)

    @property
    def middle(self) -> Point:
        """Where its figure is."""
        if not self.is_large or self.is_ridden:
            return self.at
        (x, y), (head_x, head_y) = self.at, self.token.place.hex.centre
        xs, ys = zip(*(hex.centre for hex in self.token.body), strict=True)
        return x - head_x + sum(xs) / len(xs), y - head_y + sum(ys) / len(ys)

    @property
    def scale(self) -> float:
        """Of its figure, which grows with the breadth of the body."""
        if not self.is_large or self.is_ridden:
            return 1 if not self.is_large else 0.8
        body = self.token.body
        length = 1 + max(map(body[0].distance, body))
        return max(0.9, min(1.45, length / 2.8), 1.15 * len(body) / length * (len(body) > length))


def arrange(tokens: Iterable[Token]) -> list[DrawnToken]:
    """In the order of drawing: the fallen first, the active one last."""
    by_hex: dict[Hex, list[Token]] = {}
    for token in tokens:
        by_hex.setdefault(token.place.hex, []).append(token)
    arranged = []
    for hex, crowd in by_hex.items():
        x, y = hex.centre
        if len(crowd) == 1:
            arranged.append(DrawnToken(crowd[0], (x, y)))
            continue
        mount = next((token for token in crowd if not token.carried and len(token.body) > 1), None)
        riders = [token for token in crowd if token.carried]
        seats = mount.body[1:] if mount else ()
        if riders and len(riders) <= len(seats):
            arranged += [
                DrawnToken(rider, seat.centre, RADIUS * 0.85) for rider, seat in zip(riders, seats, strict=False)
            ]
        elif riders and len(riders) < len(crowd):
            arranged += _on_the_rim(riders, (x, y))
        crowd = [token for token in crowd if not token.carried] or crowd
        spread = 0 if len(crowd) == 1 else min(0.36, 0.21 + len(crowd) * 0.025)
        radius = min(0.27, spread * math.sin(math.pi / len(crowd)) * 1.08) if spread else RADIUS
        for index, token in enumerate(crowd):
            angle = math.tau * index / len(crowd)
            is_ridden = token is mount and 0 < len(riders) <= len(seats)
            arranged.append(
                DrawnToken(token, (x - spread * math.cos(angle), y - spread * math.sin(angle)), radius, is_ridden)
            )
    return sorted(arranged, key=lambda standing: (standing.token.active, not standing.token.out))


def _on_the_rim(crew: Sequence[Token], centre: Point) -> list[DrawnToken]:
    """Small, and below the vessel, which keeps its size."""
    step, radius = min(0.9, math.tau / len(crew)), 0.26 if len(crew) == 1 else 0.19
    turns = (math.pi + step * (index - (len(crew) - 1) / 2) for index in range(len(crew)))
    return [
        DrawnToken(token, (centre[0] - 0.44 * math.sin(turn), centre[1] - 0.44 * math.cos(turn)), radius)
        for token, turn in zip(crew, turns, strict=True)
    ]


def token_at(standings: Sequence[DrawnToken], point: Point) -> Token | None:
    """The nearest token whose head is in the hex under a spot, or else one whose body covers it."""
    hex = Hex.containing(point)
    for standing in standings:
        if standing.token.carried and math.dist(standing.at, point) <= standing.radius:
            return standing.token
    heads = [standing for standing in standings if standing.token.place.hex == hex]
    if heads:
        return min(heads, key=lambda standing: math.dist(standing.at, point)).token
    covering = (
        each for each in reversed(standings) if hex in each.token.body or math.dist(each.at, point) <= each.radius
    )
    return next((standing.token for standing in covering), None)


def bearing_of(facing: int, facings: int, camera: Camera) -> float | None:
    """Degrees clockwise from the top of the screen."""
    return facing * 360 / facings + camera.turn if facings else None


def enlarged(standings: list[DrawnToken], zoom: float, scale: float = 1) -> list[DrawnToken]:
    """From afar a token outgrows its hex, as far as its neighbours leave room."""
    if RADIUS * zoom >= _LEGIBLE * scale or len(standings) > _MOST_ENLARGED:
        return standings

    def radius(one: DrawnToken) -> float:
        nearest = min((math.dist(one.at, other.at) for other in standings if other is not one), default=math.inf)
        return one.radius if one.is_large else max(one.radius, min(_LEGIBLE * scale / zoom, nearest * 0.52))

    return [each._replace(radius=radius(each)) for each in standings]


def reach_of(zoom: float, scale: float, tokens: int) -> int:
    """The most pixels from its spot to which a token of one hex is drawn, with its glow."""
    least = _LEGIBLE * scale if tokens <= _MOST_ENLARGED else 0
    return math.ceil(2 * max(RADIUS * zoom, least, SMALLEST_DETAILED + 2)) + 4


def _within(standings: Sequence[DrawnToken], box: QRectF) -> list[DrawnToken]:
    left, top, right, bottom = box.left(), box.top(), box.right(), box.bottom()
    return [
        each
        for each in standings
        if (left <= each.at[0] <= right and top <= each.at[1] <= bottom)
        or ((far := len(each.token.body) - 1) and box.adjusted(-2 * far, -2 * far, 2 * far, 2 * far).contains(*each.at))
    ]


def draw_tokens(
    painter: QPainter,
    camera: Camera,
    scene: Scene,
    standings: Sequence[DrawnToken],
    selection: Collection[Id] = (),
    within: Sequence[QRectF] = (),
) -> None:
    shown = _within(standings, reduce(QRectF.united, within) if within else camera.visible)
    if len(within) > 1:
        touched = {id(each) for box in within for each in _within(shown, box)}
        shown = [each for each in shown if id(each) in touched]
    for standing in shown:
        if standing.token.is_miniature:  # A ring says where it is to stand.
            colour, width, radius = (GOLD, 0.09, 0.58) if standing.token.active else (PAPER, 0.04, 0.42)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for ink in (pen(INK, camera.zoom * (width + 0.05)), pen(colour, camera.zoom * width)):
                painter.setPen(ink)
                painter.drawEllipse(camera.to_screen(standing.at), camera.zoom * radius, camera.zoom * radius)
    shown = [each for each in shown if not each.token.is_miniature]
    for standing in shown:
        if len(standing.token.body) > 1:
            _body(painter, camera, standing, standing.token.who in selection)
    if round(RADIUS * camera.zoom) < SMALLEST_DETAILED and len(standings) > _MOST_ENLARGED:
        _draw_dots(painter, camera, shown, selection)
        shown = [each for each in shown[-1:] if each.token.active]
    opacity, facings = painter.opacity(), scene.board.facings if scene.board else 0
    for standing in sorted(shown, key=lambda each: (each.token.carried, not each.is_large)):
        token = standing.token
        # Those who share a hex would rather overlap than lose their figures.
        pixels = max(SMALLEST_DETAILED + 2 * token.active, round(standing.radius * camera.zoom))
        look = Look(
            token.side,
            token.glyph,
            bearing=None if token.out or token.carried else bearing_of(token.place.facing, facings, camera),
            health=None if token.health is None else math.ceil(token.health * 26) / 26,
            number=token.number,
            marks=token.marks,
            out=token.out,
            active=token.active,
            selected=token.who in selection,
        )
        painter.setOpacity(opacity * _strength(token))
        if standing.is_large:
            draw_look(painter, camera.to_screen(standing.at), pixels, Look(token.side, "", look.bearing, bare=True))
            look, pixels = look._replace(bare=True, pointed=False), round(pixels * standing.scale)
        draw_look(painter, camera.to_screen(standing.middle), pixels, look, portrait_of(token.portrait, scene.images))
    painter.setOpacity(opacity)


def _strength(token: Token) -> float:
    return 0.55 if token.unseen or token.out else 1


def _draw_dots(painter: QPainter, camera: Camera, shown: Sequence[DrawnToken], selection: Collection[Id]) -> None:
    """Tokens too small for detail. Hundreds may be in sight, so each costs one call to Qt."""
    ratio, usual, zoom, move = painter.device().devicePixelRatioF(), painter.opacity(), camera.zoom, camera.transform
    xx, xy, yx, yy, dx, dy = move.m11(), move.m12(), move.m21(), move.m22(), move.dx(), move.dy()
    sprites: dict[object, tuple[QImage, float]] = {}
    strength = 1.0
    for token, (x, y), radius, _ in shown:
        key = token.side, token.out, token.active, token.who in selection, radius
        if key not in sprites:
            look = Look(token.side, out=token.out, active=token.active, selected=token.who in selection)
            sprite = sprite_for(look, max(3, round(radius * zoom)), ratio, theme.colours().dark, None)
            sprites[key] = sprite, sprite.width() / ratio / 2
        if strength != (wanted := 0.55 if token.unseen or token.out else 1):
            strength = wanted
            painter.setOpacity(usual * strength)
        sprite, half = sprites[key]
        painter.drawImage(round(x * xx + y * yx + dx - half), round(x * xy + y * yy + dy - half), sprite)
    painter.setOpacity(usual)


def _body(painter: QPainter, camera: Camera, standing: DrawnToken, selected: bool) -> None:
    """A rounded shape through all of its hexes: a large creature fills them, and one who lies has thin legs."""
    token, zoom, opacity = standing.token, camera.zoom, painter.opacity()
    at, head = camera.to_screen(standing.at), token.place.hex
    width = 0.88 if standing.is_large else 0.4
    outline = _outline(tuple(Hex(hex.q - head.q, hex.r - head.r) for hex in token.body), width)
    path = QTransform.fromTranslate(at.x(), at.y()).rotate(camera.turn).scale(zoom, zoom).map(outline)
    rim = max(1.2, zoom * 0.055)
    inks = [(INK, rim + 2), (rim_colour(token.side), rim)]
    if standing.is_large and token.active:
        inks = [(faded(GOLD, 0.3), rim * 7 + 6), (INK, rim * 5 + 4), (GOLD, rim * 5 + 1), *inks]
    elif standing.is_large and selected:
        inks = [(INK, rim * 3 + 5), (PAPER, rim * 3 + 3), *inks]
    painter.setOpacity(opacity * _strength(token))
    for colour, thickness in inks[:-1]:
        painter.strokePath(path, pen(colour, thickness))
    painter.fillPath(path, fill_colour(token.side))
    painter.strokePath(path, pen(*inks[-1]))
    painter.setOpacity(opacity)


@lru_cache(maxsize=256)
def _outline(body: tuple[Hex, ...], width: float) -> QPainterPath:
    """In hexes. It is traced at a larger scale, since Qt flattens curves to a fixed tolerance."""
    spine, hexes, scale = QPainterPath(), set(body), 100
    for hex in body:
        at = QPointF(*hex.centre) * scale
        for end in [QPointF(*near.centre) * scale for near in hex.neighbours()[:3] if near in hexes] or [
            at + QPointF(0.1, 0)
        ]:
            spine.moveTo(at)
            spine.lineTo(end)
    shape = QPainterPathStroker(pen(INK, width * scale)).createStroke(spine).simplified()
    return QTransform.fromScale(1 / scale, 1 / scale).map(shape)
