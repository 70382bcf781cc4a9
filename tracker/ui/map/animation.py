"""A map on which things are seen to happen. Its timer runs only while something moves, and no input waits for it."""

import math
import time
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QRadialGradient
from PySide6.QtWidgets import QWidget

from tracker.board.hexes import Hex, Point
from tracker.board.segments import between
from tracker.engine.happenings import Happening
from tracker.ui import theme
from tracker.ui.map.camera import Camera
from tracker.ui.map.canvas import MapCanvas
from tracker.ui.map.drawing import faded, pen
from tracker.ui.map.labels import Room, Sprite, box_of, lettering, place_names, place_words
from tracker.ui.map.scene import Scene
from tracker.ui.map.shapes import outline
from tracker.ui.map.sprites import GOLD, INK, PAPER, TONES
from tracker.ui.map.tokens import DrawnToken, draw_tokens, enlarged

SECONDS = {"path": 0.35, "shot": 0.6, "blast": 0.9, "word": 0.4, "ping": 2.4}
_CROWDED_SECONDS = 2.0
"""How long words stay if they could find no room of their own."""
_FRAME_MS = 25
_RISE = 0.5
"""The hexes by which a word rises."""
_MOST_WORDS, _CROWD = 3, 60
_CROWD_NAMED_FROM = 26
"""Pixels across a hex."""
_SIZES = {"injury": 1.9, "word": 1.25}


class Motion(NamedTuple):
    kind: str
    began: float
    points: tuple[Point, ...] = ()
    who: str = ""
    hexes: frozenset[Hex] = frozenset()


class AnimatedMap(MapCanvas):
    """The words of the last blow stay by their tokens until something else happens."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.moves = True
        """The setting. Without motion the words and a pointed spot still show, and stand still."""
        self.motions: list[Motion] = []
        self.words: dict[str, list[Happening]] = {}
        """By the name of the token that they stand over."""
        self._now = self._spoken = 0.0
        self._stood: Sequence[DrawnToken] = ()
        self._arranged: tuple[object, list[DrawnToken], list[DrawnToken]] = None, [], []
        self._lettered: tuple[object, Camera, list[Sprite], list[Sprite]] = None, self.camera, [], []
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._tick)

    def show_scene(self, scene: Scene) -> None:
        if self.standings is self._arranged[2]:
            self.standings = self._arranged[1]
        self._stood = self.standings
        super().show_scene(scene)
        if self.standings is not self._stood:
            if _footing(self._stood) != _footing(self.standings):
                self.motions = [each for each in self.motions if each.kind != "path"]
                self.update()
            self._update_lettering()

    def forget(self) -> None:
        """As when the last thing has been undone."""
        if self.motions or self.words:
            self._update_motions()
            self.motions, self.words = [], {}
            self._update_lettering()

    def play(self, happenings: Sequence[Happening], moved: bool = True) -> None:
        """What has led to the scene that was last shown. Whoever has `moved` since the one before slides there."""
        if not self.isVisible():
            self.forget()
            return
        if happenings and happenings[0].kind == "lull":
            self.forget()
        self._now = now = time.monotonic()
        named = {name for each in happenings for name in (each.who, each.text)}
        spots = {each.token.name: each.middle for each in self.standings if each.token.name in named}
        words: dict[str, list[Happening]] = {}
        motions = self._slides(happenings) if moved else []
        for each in happenings:
            if each.kind in ("word", "injury") and each.who in spots:
                words.setdefault(each.who, []).append(each)
            elif each.kind == "over":
                words, self.words = _without(words, each), _without(self.words, each)
                self._update_lettering()
            elif each.kind == "shot" and each.who in spots and each.text in spots:
                motions.append(Motion("shot", now, (spots[each.who], spots[each.text])))
            elif each.kind == "blast":
                motions.append(Motion("blast", now, hexes=frozenset(each.hexes)))
        if not (words or motions):
            return
        if not motions:  # The same blow goes on.
            kept = {who: [each for each in said if each.kind == "injury"] for who, said in self.words.items()}
            for who, said in words.items():
                said[:0] = kept.get(who, []) if all(each.tone == "warning" for each in said) else []
        self.words, self._spoken = dict(list(words.items())[:_CROWD]), now
        if self.moves:
            self.motions += [*motions, *([Motion("word", now)] if words else [])]
        self._tick()

    def ping(self, point: Point) -> None:
        """Draws all eyes to a spot."""
        self.motions.append(Motion("ping", time.monotonic(), (point,)))
        self._tick()

    def _slides(self, happenings: Sequence[Happening]) -> list[Motion]:
        if self._stood is self.standings:
            return []
        before, slides = {each.token.name: each for each in self._stood}, []
        paths = [each.hexes for each in happenings if each.kind == "path"]
        for after in self.standings:
            was = before.get(after.token.name)
            if was and (start := was.token.place.hex) != (end := after.token.place.hex):
                path = next(
                    (each for each in paths if start in each and end in each[each.index(start) :]), (start, end)
                )
                way = path[path.index(start) : len(path) - path[::-1].index(end)]
                (x, y), (end_x, end_y) = after.at, end.centre
                points = tuple((hex.centre[0] + x - end_x, hex.centre[1] + y - end_y) for hex in way)
                slides.append(Motion("path", self._now, points, after.token.name))
        return slides

    def advance(self) -> None:
        """Have the next frame painted along with a change, and not just after it."""
        if self.motions:
            self._tick()

    def _tick(self) -> None:
        self._now = time.monotonic()
        self._update_motions()
        self.motions = [each for each in self.motions if self._share(each) < 1]
        if self.motions and self.moves:
            self.timer.start(_FRAME_MS)
        elif self.motions or (self.words and self._now < self._spoken + _CROWDED_SECONDS):
            ends = [each.began + SECONDS[each.kind] for each in self.motions] or [self._spoken + _CROWDED_SECONDS]
            self.timer.start(math.ceil((min(ends) - self._now) * 1000) + 1)
        self._update_lettering()

    def _update_motions(self) -> None:
        for motion in self.motions:
            if motion.kind == "word":
                self._update_sprites(self._lettered[3])
            elif motion.kind == "shot":
                (start, end), far = map(self.camera.to_screen, motion.points), 8 + self.camera.zoom / 5
                self.update(QRectF(start, end).normalized().adjusted(-far, -far, far, far).toAlignedRect())
            else:
                self.update()

    def _update_lettering(self) -> None:
        """Names and words make way for tokens and for each other. Only those that come or go are repainted."""
        if self.isVisible():
            _, _, names, words = self._lettered
            before = _by_place([*names, *words])
            names, words = self._lettering()
            after = _by_place([*names, *words])
            self._update_sprites([before.get(key) or after[key] for key in before.keys() ^ after.keys()])

    def _update_sprites(self, sprites: Sequence[Sprite]) -> None:
        """With the room below each, from which a word rises."""
        for at, image in sprites:
            box = QRectF(at, image.deviceIndependentSize()).adjusted(-1, -1, 1, self.camera.zoom * _RISE + 2)
            self.update(box.toAlignedRect())

    def _share(self, motion: Motion) -> float:
        """How much of it is over."""
        return min(1, max(0, self._now - motion.began) / SECONDS[motion.kind])

    @property
    def _sliding(self) -> dict[str, Motion]:
        return {each.who: each for each in self.motions if each.kind == "path"}

    def _enlarge(self) -> None:
        zoom, plain, grown = self._arranged
        if self.standings is not grown or zoom != self.camera.zoom:
            plain = plain if self.standings is grown else self.standings
            self.standings = enlarged(plain, self.camera.zoom, self.text_scale)
            self._arranged = self.camera.zoom, plain, self.standings

    def paint_tokens(self, painter: QPainter, dirty: Sequence[QRectF]) -> None:
        camera, sliding = self.camera, self._sliding
        self._enlarge()
        if sliding:
            drawn = [
                each._replace(at=_along(slide.points, _eased(self._share(slide))))
                if (slide := sliding.get(each.token.name))
                else each
                for each in self.standings
            ]
            draw_tokens(painter, camera, self.scene, drawn, self.selection)
        else:
            super().paint_tokens(painter, dirty)
        names, words = self._lettering()
        for at, image in names:
            painter.drawImage(at, image)
        risen = 1.0
        for motion in self.motions:
            share = self._share(motion) if self.moves else 0.5
            if motion.kind == "word":
                risen = _eased(share)
            elif motion.kind != "path":
                {"shot": self._shot, "blast": self._blast, "ping": self._ping}[motion.kind](painter, motion, share)
        painter.setOpacity(0.4 + 0.6 * risen)
        for at, image in words:
            painter.drawImage(at + QPointF(0, round((1 - risen) * camera.zoom * _RISE)), image)
        painter.setOpacity(1)

    def _lettering(self) -> tuple[list[Sprite], list[Sprite]]:
        """The names and the words. A crowd's are not laid out afresh while the view glides."""
        camera, (before, laid_for, names, words) = self.camera, self._lettered
        self._enlarge()
        is_fresh, unnamed = self._now < self._spoken + _CROWDED_SECONDS, tuple(self._sliding)
        key = self.standings, self.words, is_fresh, unnamed, self.devicePixelRatioF(), theme.look()
        if key == before and camera != laid_for and len(self.standings) > _CROWD and self._gliding.isActive():
            if camera.zoom != laid_for.zoom:
                return [], []
            shift = QPointF((camera.to_screen((0, 0)) - laid_for.to_screen((0, 0))).toPoint())
            return [(at + shift, image) for at, image in names], [(at + shift, image) for at, image in words]
        if (key, camera) != (before, laid_for):
            names, words = self._lay_out(is_fresh, unnamed)
            self._lettered = key, camera, names, words
        return names, words

    def _lay_out(self, is_fresh: bool, unnamed: Sequence[str]) -> tuple[list[Sprite], list[Sprite]]:
        """The words have the first choice of room."""
        camera, ratio, words = self.camera, self.devicePixelRatioF(), list[Sprite]()
        has_names = self._has_names
        room = Room(camera, self.standings if has_names else ())
        room.take(QRectF(0, 0, self.covered, camera.height))
        size = round(min(max(camera.zoom * 0.27, theme.scaled(11)), theme.scaled(15)) * self.text_scale)
        for standing in self.standings if self.words else ():
            if said := self.words.get(standing.token.name):
                lines = [
                    lettering(each.text, round(size * _SIZES[each.kind]), TONES.get(each.tone, PAPER).rgba(), ratio)
                    for each in reversed(said[-_MOST_WORDS:])
                ]
                words += place_words(room, box_of(standing, camera), lines, anyway=is_fresh)
        named = [each for each in self.standings if each.token.name not in unnamed] if has_names else []
        return place_names(room, camera, named, ratio, size), words

    @property
    def _has_names(self) -> bool:
        """A crowd has none from afar."""
        return len(self.standings) <= _CROWD or self.camera.zoom > _CROWD_NAMED_FROM

    def _shot(self, painter: QPainter, motion: Motion, share: float) -> None:
        line, zoom = QLineF(*map(self.camera.to_screen, motion.points)), self.camera.zoom
        trim = min(0.3, zoom * 0.4 / (line.length() or 1))
        start, end = line.pointAt(trim), line.pointAt(trim + (1 - 2 * trim) * min(1, share * 3))
        width = max(2, zoom * 0.07)
        painter.setOpacity(min(1, 2 - 2 * share))
        for ink in (pen(INK, width + 3), pen(QColor("#ffe9a8"), width)):
            painter.setPen(ink)
            painter.drawLine(start, end)
        painter.setPen(pen(INK, 1.5))
        painter.setBrush(PAPER)
        painter.drawEllipse(end, width * 1.6, width * 1.6)
        painter.setOpacity(1)

    def _blast(self, painter: QPainter, motion: Motion, share: float) -> None:
        """A ball of fire swells to fill the area, and goes from yellow to red as it fades."""
        area, strength = self.camera.transform.map(outline(motion.hexes)), 1 - share
        box, colour = area.boundingRect(), QColor.fromHsvF(0.1 * strength, 0.8, 1)
        fire = QRadialGradient(box.center(), max(box.width(), box.height()) * min(0.6, 0.3 + share))
        heat = (0, QColor("#fff6d0"), 0.95), (0.45, colour, 0.7), (1, QColor("#d0301a"), 0.2)
        fire.setStops([(at, faded(tint, alpha * strength)) for at, tint, alpha in heat])
        painter.setPen(pen(faded(colour, strength), 2))
        painter.setBrush(fire)
        painter.drawPath(area)

    def _ping(self, painter: QPainter, motion: Motion, share: float) -> None:
        at, reach = self.camera.to_screen(motion.points[0]), max(self.camera.zoom * 1.6, 60)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for lag in (0, 0.5):
            out = (share * 3 + lag + 0.25) % 1
            for ink in (pen(faded(INK, 1 - out**3), 11), pen(faded(PAPER, 1 - out**3), 5)):
                painter.setPen(ink)
                painter.drawEllipse(at, reach * out, reach * out)
        painter.setPen(pen(INK, 2))
        painter.setBrush(GOLD)
        painter.drawEllipse(at, 7, 7)


def _without(words: dict[str, list[Happening]], over: Happening) -> dict[str, list[Happening]]:
    left = {who: [each for each in said if (who, each.text) != (over.who, over.text)] for who, said in words.items()}
    return {who: said for who, said in left.items() if said}


def _by_place(sprites: Sequence[Sprite]) -> dict[tuple[float, float, int], Sprite]:
    return {(at.x(), at.y(), image.cacheKey()): (at, image) for at, image in sprites}


def _footing(standings: Sequence[DrawnToken]) -> set[tuple[str, Point]]:
    return {(each.token.name, each.at) for each in standings}


def _eased(share: float) -> float:
    return 1 - (1 - share) ** 2


def _along(points: Sequence[Point], share: float) -> Point:
    legs = list(pairwise(points))
    done = min(share, 0.999) * len(legs)
    return between(*legs[int(done)], done % 1)
