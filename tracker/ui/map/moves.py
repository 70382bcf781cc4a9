"""A move while it is being planned: by the rules for the active token, or freely for any others."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from tracker.board.hexes import DIRECTION_NAMES, Hex
from tracker.board.layout import Board, Place
from tracker.board.sight import lines_from
from tracker.engine.commands import Command
from tracker.engine.encounter import Id
from tracker.engine.map_fog import SIGHT_RADIUS
from tracker.engine.placement import face_token, place_token, shift_tokens
from tracker.engine.views import Mover, Route
from tracker.ui import theme
from tracker.ui.document import Document
from tracker.ui.map.camera import Camera
from tracker.ui.map.drawing import Line, dashed_line, pen, shade
from tracker.ui.map.labels import draw_tip
from tracker.ui.map.scene import Scene, Token
from tracker.ui.map.tokens import DrawnToken, draw_tokens

NO_WAY = "There is no way there. Hold Alt to put the token there anyway."
_SMALLEST_DOTTED = 10
"""Pixels across a hex."""
_FARTHEST_AHEAD = 12
_BORDERS = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine)


def distance_text(hexes: int, board: Board) -> str:
    return f"{hexes * board.scale:,g} {board.unit}"


def facing_text(facing: int, facings: int) -> str:
    return f"facing {DIRECTION_NAMES[facing % 6]}" if facings == 6 else f"heading {facing + 1}"


class Plan:
    """The first token is the one in hand; the others keep their places around it."""

    def __init__(self, document: Document, board: Board, tokens: Sequence[Token], mover: Mover | None) -> None:
        self.document = document
        self.board = board
        self.tokens = tokens
        self.mover = mover
        self.start = tokens[0].place
        self.end = self.start.hex
        self.waypoints: list[Hex] = []
        self.facing: int | None = None
        self.foe: Id | None = None
        """Whom the token would attack if it were dropped now."""
        self.free = mover is None
        self._routed: tuple[object, Route | None] = None, None

    @property
    def who(self) -> Id:
        return self.tokens[0].who

    @property
    def route(self) -> Route | None:
        key = self.end, tuple(self.waypoints), self.facing, self.foe, self.free
        if self._routed[0] != key:
            self._routed = key, self._find_route()
        return self._routed[1]

    def _find_route(self) -> Route | None:
        if self.mover is None or self.free:
            return None
        if self.foe is None:
            stops = (
                self.waypoints if self.end == (self.waypoints or [self.start.hex])[-1] else [*self.waypoints, self.end]
            )
            return self.mover.route(stops, self.facing) if stops or self.facing is not None else None
        if not self.waypoints:
            return self.mover.approach(self.foe)
        at_foe = self.waypoints[-1].direction_to(self.end, self.board.facings) if self.board.facings else None
        return self.mover.route(self.waypoints, at_foe if self.facing is None else self.facing)

    @property
    def place(self) -> Place:
        """Where the token in hand would end."""
        if route := self.route:
            return route.places[-1]
        if self.foe is not None:
            return self.start
        return Place(self.end, self.start.facing if self.facing is None else self.facing)

    @property
    def idle(self) -> bool:
        return self.foe is None and self.place == self.start and not self.waypoints

    @property
    def blocked(self) -> bool:
        return not (self.free or self.route or self.idle) and (self.foe is None or bool(self.waypoints))

    def look_ahead(self) -> None:
        """Traces the views from a PC's way, which the move will need, while the GM is still making up their mind."""
        if self.board.fog_in_force == "sight" and self.document.encounter[self.who].player:
            route = self.route
            for place in route.places[:_FARTHEST_AHEAD] if route and not route.refusal else ():
                lines_from(self.board, place.hex, SIGHT_RADIUS)

    def add_waypoint(self) -> None:
        if self.foe is None and not self.free and self.end != (self.waypoints or [self.start.hex])[-1]:
            self.waypoints.append(self.end)

    def turn(self, steps: int) -> None:
        if self.board.facings:
            self.facing = (self.place.facing + steps) % self.board.facings

    def commands(self) -> list[Command]:
        """What makes the move, short of any attack."""
        if not self.free:
            return [self.route.command] if self.route else []
        ids = tuple(dict.fromkeys(self._bearer(token.who) for token in self.tokens))
        if ids == (self.who,):
            return [place_token(self.who, self.end, self.facing)]
        if self.end != self.start.hex:
            return [shift_tokens(ids, self.start.hex, self.end, self.facing)]
        return [] if self.facing is None else [face_token(ids, self.facing)]

    def _bearer(self, who: Id) -> Id:
        """A rider or a crew is moved by moving what carries them."""
        encounter, passed = self.document.encounter, {who}
        while (carrier := encounter[who].carrier) is not None and carrier not in passed and encounter[carrier].place:
            passed.add(who := carrier)
        return who

    def paint_reach(self, painter: QPainter, camera: Camera) -> None:
        if self.mover is None or self.free:
            return
        bands: dict[int, list[Hex]] = {}
        for hex, band in self.mover.reachable.items():
            bands.setdefault(min(band, 2), []).append(hex)
        colours = theme.colours()
        for band in sorted(bands, reverse=True):
            colour = (colours.good, colours.sides[0], colours.warning)[band]
            border = _BORDERS[band] if camera.zoom >= _SMALLEST_DOTTED else Qt.PenStyle.NoPen
            shade(painter, camera, bands[band], colour, (0.3, 0.2, 0.13)[band], border)

    def paint_way(self, painter: QPainter, camera: Camera) -> None:
        colours, route = theme.colours(), self.route
        colour = colours.bad if self.blocked or (route and route.refusal) else colours.accent
        colour = colours.muted if self.free else colour
        end = camera.to_screen(self.end.centre)
        if route:
            spots = [camera.to_screen(place.hex.centre) for place in route.places]
            for ink in (pen(colours.window, 5.5), pen(colour, 3)):
                painter.setPen(ink)
                painter.drawPolyline(spots)
            painter.setBrush(colour)
            for place, spot in list(zip(route.places, spots, strict=True))[1:-1]:
                if size := 5.5 if place.hex in self.waypoints else 2 * (camera.zoom >= _SMALLEST_DOTTED):
                    painter.drawEllipse(spot, size, size)
        if self.foe is not None:
            shade(painter, camera, [self.end], colours.bad)
            dashed_line(painter, [camera.to_screen(self.place.hex.centre), end], colours.bad)
        elif not route:
            dashed_line(painter, [camera.to_screen(self.start.hex.centre), end], colour)

    def paint_end(self, painter: QPainter, camera: Camera, scene: Scene, standings: Sequence[DrawnToken]) -> None:
        end = camera.to_screen(self.end.centre)
        painter.setOpacity(0.85)
        draw_tokens(painter, camera, scene, ghosts := self._ghosts())
        painter.setOpacity(1)
        if lines := self.lines():
            top = min(end, camera.to_screen(self.place.hex.centre), key=QPointF.y) if self.foe is not None else end
            draw_tip(painter, camera, [*ghosts, *standings], top, lines)

    def _ghosts(self) -> list[DrawnToken]:
        ghosts, place = [], self.place
        for token in self.tokens:
            hex = Hex(
                token.place.hex.q + place.hex.q - self.start.hex.q, token.place.hex.r + place.hex.r - self.start.hex.r
            )
            turned = token is self.tokens[0] or self.facing is not None
            moved = Place(hex, place.facing if turned else token.place.facing)
            body = self.document.system.footprint(self.document.fight, token.who, moved)
            ghosts.append(DrawnToken(token._replace(place=moved, body=body), hex.centre))
        return ghosts

    def lines(self) -> list[Line]:
        colours, route = theme.colours(), self.route
        lines: list[Line] = []
        facing = f" · {facing_text(self.place.facing, self.board.facings)}" if self.board.facings else ""
        if self.foe is not None:
            lines.append((f"Attack {self.document.encounter[self.foe].name}", colours.bad))
        if route:
            lines.append((route.caption + facing, colours.text))
            lines += [(route.refusal, colours.bad)] if route.refusal else []
        elif self.blocked:
            lines.append((NO_WAY, colours.bad))
        elif self.foe is not None:
            sized_up = self.document.system.size_up(self.document.fight, self.who, self.foe)
            lines += [(text, colours.text) for text in sized_up]
        elif not self.idle:
            moved = distance_text(self.start.hex.distance(self.end), self.board)
            lines.append((f"Free move: {moved}{facing}", colours.text))
            encounter = self.document.encounter
            if encounter.active not in (None, self.who):
                lines.append((f"It is not {encounter[self.who].name}’s turn: no rule applies.", colours.warning))
        return lines
