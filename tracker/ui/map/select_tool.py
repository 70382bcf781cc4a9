"""The tool for play: picking, moving and turning tokens, answering the card, and opening doors."""

import math
from typing import Literal

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication

from tracker.board.hexes import Hex, Point
from tracker.board.layout import Place, Wall
from tracker.board.lines import line
from tracker.board.segments import between
from tracker.engine.encounter import AnyEncounter, Id
from tracker.engine.map_fitting import hexes_in
from tracker.engine.map_walls import close_door, nearest_wall, open_door
from tracker.engine.questions import Adjusted, Value
from tracker.engine.views import Marking
from tracker.ui import theme
from tracker.ui.controls import ENTER_KEYS
from tracker.ui.document import Document
from tracker.ui.map.canvas import ARROWS, MapCanvas
from tracker.ui.map.card_answers import (
    answer_for_token,
    card_field,
    chosen_hex,
    hex_options,
    line_end_field,
    radius_field,
)
from tracker.ui.map.drawing import Line, caption, dashed_line, draw_markings, faded, pen, shade
from tracker.ui.map.labels import draw_tip
from tracker.ui.map.moves import NO_WAY, Plan
from tracker.ui.map.pointing import Pointing
from tracker.ui.map.scene import Token
from tracker.ui.map.sprites import PAPER, toward
from tracker.ui.map.tokens import bearing_of, token_at
from tracker.ui.map.tool import Keys, Pointer, Tool

Key = Qt.Key
_TURNS = {Key.Key_BracketLeft: -1, Key.Key_BracketRight: 1}
_PAUSE_MS = 50
_HANDLE = 5.5
_HANDLE_OUT = 0.8
"""The handle's radius in pixels, and its distance from the token in hexes."""


class SelectTool(Tool):
    cursor = Qt.CursorShape.ArrowCursor

    def __init__(self, document: Document, canvas: MapCanvas) -> None:
        super().__init__(document, canvas)
        self.plan: Plan | None = None
        self.pointing = Pointing(document, canvas)
        self._hinted: tuple[Marking, ...] = ()
        self._drag: Literal["", "undecided", "token", "handle", "band", "area", "sweep"] = ""
        self._pressed: Pointer | None = None
        self._pan_start = Hex(0, 0)
        """From the hex that was grabbed to the token's head."""
        self._attack: tuple[Id, Id, Place] | None = None
        """An attack that waits for the move before it to end: who, on whom, and from where."""
        self._charge: tuple[AnyEncounter, Id] | None = None
        """The encounter before a move that leads to an attack, and who makes it. The two are undone together."""
        self._told: tuple[object, list[Line]] = None, []
        self._pause = QTimer(canvas, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(lambda: self.plan and self.plan.look_ahead())

    @property
    def busy(self) -> bool:
        return bool(self.plan or self._drag)

    def hint(self) -> str:
        if self.plan and self._drag == "token":
            ruled = "Space: waypoint · Shift+drop: adjust first · Alt: free move · " if self.plan.mover else ""
            return f"{ruled}Wheel or [ ]: turn · Esc: cancel"
        if self.plan:
            return "Enter: go · Arrows or a click: further · Handle or [ ]: turn · Space: waypoint · Esc: cancel"
        question = self.document.question
        if line_end_field(question):
            return "Click a hex, or drag along a row of them"
        if radius_field(question):
            return "Click the centre, or drag from it to the edge"
        if card_field(question, "target") and not chosen_hex(question):
            return (
                "Click a token or a hex to aim at it" if self.pointing.field else "Click a token to make it the target"
            )
        return "Click a hex to choose it" if hex_options(question) else self.pointing.hint()

    def reset(self) -> None:
        self.plan, self._drag, self._pressed = None, "", None
        self.pointing.swept = {}

    def show_hint(self, markings: tuple[Marking, ...]) -> None:
        """Until the fight changes."""
        if markings != self._hinted:
            self._hinted = markings
            self.canvas.update()

    def refresh(self) -> None:
        self.show_hint(())
        if self._attack and self.document.question is None:
            QTimer.singleShot(0, self.canvas, self._follow_with_attack)
        elif self._charge and self.document.question is None:
            (before, who), self._charge = self._charge, None
            if self.document.encounter.active == who:
                self.document.controller.history.join_since(before)

    def _token_at(self, point: Point) -> Token | None:
        return token_at(self.canvas.standings, point)

    def _selected(self) -> list[Token]:
        by_id = {token.who: token for token in self.canvas.scene.tokens}
        return [by_id[who] for who in self.document.selection if who in by_id]

    def _door_at(self, pointer: Pointer) -> Wall | None:
        doors = (wall for wall in self.board.walls if wall.kind == "door")
        return nearest_wall(doors, pointer.point, min(0.3, max(0.12, 7 / self.canvas.camera.zoom)))

    def _pick_up(self, token: Token) -> Plan:
        """The rules plan the move of the active token alone, and only when no action is under way."""
        document = self.document
        others = [each for each in self._selected() if each.who != token.who] if token.who in document.selection else []
        question = document.question
        ruled = token.active and not others and (question is None or question.tentative)
        mover = document.system.mover(document.fight, token.who) if ruled else None
        self.plan = Plan(document, self.board, [token, *others], mover)
        return self.plan

    def _aim(self, plan: Plan, hex: Hex, over: Token | None, keys: Keys) -> None:
        encounter = self.document.encounter
        alt = bool(keys & Keys.AltModifier)
        plan.free = plan.mover is None or alt
        attacks = plan.tokens[0].active and len(plan.tokens) == 1 and not alt and not keys & Keys.ControlModifier
        attacks &= self.document.question is None or self.document.question.tentative

        def is_foe(token: Token) -> bool:
            return not token.out and encounter[token.who].side != encounter[plan.who].side

        if over and not is_foe(over) and hex != plan.start.hex:
            # A foe who shares the hex with a friend or a body is still what the drop is meant for.
            over = next((each for each in self.canvas.scene.tokens if hex in each.body and is_foe(each)), None)
        if hex != plan.end:
            self._pause.start()
        if attacks and over and is_foe(over):
            plan.foe, plan.end = over.who, over.place.hex
        elif self.board.holds(hex):
            plan.foe, plan.end = None, hex

    def _handle(self) -> QPointF | None:
        """Where the knob that turns the token is: on the planned move's end, or on the one selected token."""
        selected, camera = self._selected(), self.canvas.camera
        if (
            self._drag in ("token", "band")
            or self.pointing.field
            or camera.zoom < 14
            or not (self.plan or len(selected) == 1)
        ):
            return None
        place = self.plan.place if self.plan else selected[0].place
        bearing = bearing_of(place.facing, self.board.facings, camera)
        if bearing is None:
            return None
        handle = camera.to_screen(place.hex.centre) + toward(bearing, camera.zoom * _HANDLE_OUT)
        ahead = self._token_at(camera.to_map(handle))
        # Over another token it moves in to the arrow's tip, so that the other can still be clicked.
        return camera.to_screen(place.hex.centre) + toward(bearing, camera.zoom * 0.55) if ahead else handle

    def _on_handle(self, pointer: Pointer) -> bool:
        handle = self._handle()
        return handle is not None and QLineF(handle, pointer.position).length() <= _HANDLE + 1.5

    def press(self, pointer: Pointer) -> None:
        self._pressed = pointer
        if self._on_handle(pointer) and not (self.pointing.field or pointer.hex in hex_options(self.document.question)):
            plan = self.plan or self._pick_up(self._selected()[0])
            plan.free |= pointer.holds(Keys.AltModifier)
            self._drag = "handle"
        elif self.plan:
            self._drag, self._pan_start = "token", Hex(0, 0)
            if pointer.hex != self.plan.end:
                self.plan.add_waypoint()
            self._aim(self.plan, pointer.hex, self._token_at(pointer.point), pointer.keys)
        else:
            self._drag = "undecided"

    def move(self, pointer: Pointer) -> None:
        pressed = self._pressed
        if pressed and self._drag == "undecided":
            if (pointer.position - pressed.position).manhattanLength() < QApplication.startDragDistance():
                return
            token = self._token_at(pressed.point)
            self._drag = "token" if token else "band"
            question = self.document.question
            if (radius_field(question) or line_end_field(question)) and self.board.holds(pressed.hex):
                self._drag = "area"
            elif (field := self.pointing.field) and field.shape == "hexes":
                self._drag, self.pointing.swept = "sweep", {pressed.hex: None}
            elif token:
                if token.who not in self.document.selection:
                    self.document.select(token.who)
                self._pan_start = Hex(token.place.hex.q - pressed.hex.q, token.place.hex.r - pressed.hex.r)
                self._pick_up(token)
        if pressed and self._drag == "area":
            self._drag_area(pressed.hex, pointer.hex)
        elif self._drag == "sweep":
            crossed = line(next(reversed(self.pointing.swept)), pointer.hex)
            self.pointing.swept |= dict.fromkeys(filter(self.board.holds, (each[0] for each in crossed)))
        elif self.plan and self._drag == "token":
            hex = Hex(pointer.hex.q + self._pan_start.q, pointer.hex.r + self._pan_start.r)
            self._aim(self.plan, hex, self._token_at(pointer.point), pointer.keys)
        elif self.plan and self._drag == "handle":
            (x, y), facings = self.plan.place.hex.centre, self.board.facings
            turns = math.atan2(pointer.point[0] - x, y - pointer.point[1]) / math.tau
            self.plan.facing = round(turns * facings) % facings

    def _drag_area(self, start: Hex, end: Hex) -> None:
        """The card is answered as the pointer moves, so that it shows the cost and who is caught."""
        question = self.document.question
        wanted: dict[str, Value] = {"hex": str(start)}
        if radius := radius_field(question):
            yard = hexes_in(1 if self.board.unit == "m" else 0.9144, self.board)
            yards = math.ceil(round(start.distance(end) / yard, 2)) + 1
            wanted["radius"] = min(radius.high, max(radius.low, yards))
        if self.board.holds(end) and end != start:
            wanted["to"] = str(end)
        for field in question.fields if question else ():
            if wanted.get(field.key, field.value) != field.value:
                self.document.answer(Adjusted(field.key, wanted[field.key]))

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        drag, pressed, plan = self._drag, self._pressed, self.plan
        self._drag, self._pressed = "", None
        if drag == "undecided":
            self._click(pointer)
        elif drag == "sweep":
            self.pointing.click(pointer)
        elif drag == "band" and pressed:
            band, camera = QRectF(pressed.position, pointer.position).normalized(), self.canvas.camera
            inside = [each.token.who for each in self.canvas.standings if band.contains(camera.to_screen(each.at))]
            kept = self.document.selection if pointer.holds(Keys.ShiftModifier | Keys.ControlModifier) else ()
            self.document.select(*dict.fromkeys([*kept, *inside]))
        elif plan and drag and not pointer.holds(Keys.ShiftModifier):
            if drag == "token" and not self.canvas.rect().contains(pointer.position.toPoint()):
                self.reset()
            else:
                self._commit(plan)

    def _click(self, pointer: Pointer) -> None:
        document, token = self.document, self._token_at(pointer.point)
        adding = pointer.holds(Keys.ShiftModifier | Keys.ControlModifier)
        answer = token and answer_for_token(document.question, token.name)
        answer = answer or hex_options(document.question).get(pointer.hex)
        if answer and not adding:
            document.answer(answer)
        elif not pointer.holds(Keys.ControlModifier) and self.pointing.click(pointer):
            return
        elif (door := self._door_at(pointer)) and not (token and math.dist(pointer.point, pointer.hex.centre) < 0.3):
            document.do((close_door if door.open else open_door)(between(door.start, door.end, 0.5)))
        elif token and adding:
            others = [who for who in document.selection if who != token.who]
            document.select(*others, *([] if token.who in document.selection else [token.who]))
        elif token:
            document.select(token.who)
        elif len(document.selection) > 1:
            document.select(document.selection[0])

    def _commit(self, plan: Plan) -> None:
        self.reset()
        if plan.blocked:
            self.document.notify(NO_WAY)
        elif not plan.idle:
            place, commands = plan.place, [] if plan.free and plan.foe is not None else plan.commands()
            before = self.document.encounter
            if all(self.document.do(command) for command in commands) and plan.foe is not None:
                self._attack, self._charge = (plan.who, plan.foe, place), (before, plan.who)
                if not commands or self.document.question is None:
                    self._follow_with_attack()

    def _follow_with_attack(self) -> None:
        """The attack lapses if the move was called off or cut short, or the turn has passed."""
        attack, self._attack = self._attack, None
        if attack:
            who, foe, place = attack
            document = self.document
            if document.encounter.active == who and document.encounter[who].place == place:
                document.do(document.system.attack(document.fight, who, foe))

    def right_click(self) -> bool:
        if self.plan:
            self.plan.add_waypoint()
        return self.plan is not None

    def wheel(self, notches: int) -> bool:
        if self.plan and self._drag == "token":
            self.plan.turn(-notches)
        return self._drag == "token"

    def wants(self, key: Key, keys: Keys) -> bool:
        if self.plan and key in (*ENTER_KEYS, Key.Key_Space, Key.Key_Backspace):
            return True
        steers = key in _TURNS or (key in ARROWS and not keys & Keys.ControlModifier)
        return steers and bool(self.plan or self._selected())

    def key(self, key: Key, keys: Keys) -> None:
        plan = self.plan or self._pick_up(self._selected()[0])
        if key in ENTER_KEYS:
            if keys & (Keys.AltModifier | Keys.ControlModifier):
                self._aim(plan, plan.end, None, keys)
            self._commit(plan)
        elif key == Key.Key_Space:
            plan.add_waypoint()
        elif key == Key.Key_Backspace:
            del plan.waypoints[-1:]
        elif key in _TURNS:
            plan.turn(_TURNS[key])
        elif keys & Keys.ShiftModifier:
            plan.turn(ARROWS[key][0])
        else:
            across, down = self.canvas.arrow_step(key)
            hex = Hex.at(plan.end.column + across, plan.end.row + down)
            self._aim(plan, hex, self._token_at(hex.centre), keys)
            self.canvas.bring_into_view(plan.end)

    def paint_under_tokens(self, painter: QPainter) -> None:
        camera, colours, question = self.canvas.camera, theme.colours(), self.document.question
        if self.plan:
            self.plan.paint_reach(painter, camera)
            self.plan.paint_way(painter, camera)
            return
        draw_markings(painter, camera, self._hinted)
        for hex in hex_options(question):
            shade(painter, camera, [hex], colours.sides[0])
        if (chosen := chosen_hex(question)) and not self.pointing.field:
            shade(painter, camera, [chosen], colours.accent, 0.35)
        self.pointing.paint_under_tokens(painter, self.pointer if self._is_pointing() else None)
        if (field := card_field(question, "target")) and not (chosen and question and question.markings):
            for token in self.canvas.scene.tokens:
                if token.name == field.value:
                    shade(painter, camera, token.body, colours.bad, 0.35)
                    self._ring(painter, token)

    def _ring(self, painter: QPainter, token: Token) -> None:
        camera = self.canvas.camera
        if len(token.body) == 1:
            painter.setPen(pen(PAPER, 2, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(camera.to_screen(token.place.hex.centre), camera.zoom * 0.72, camera.zoom * 0.72)

    def paint_over_tokens(self, painter: QPainter) -> None:
        camera, colours, pointer = self.canvas.camera, theme.colours(), self.pointer
        if self.plan:
            self.plan.paint_end(painter, camera, self.canvas.scene, self.canvas.standings)
        if (self.plan or pointer) and (handle := self._handle()) is not None:
            painter.setPen(pen(colours.window, 1.5))
            painter.setBrush(colours.text)
            painter.drawEllipse(handle, _HANDLE - 1, _HANDLE - 1)
        if pointer and self._pressed and self._drag == "band":
            painter.setPen(pen(colours.chosen))
            painter.setBrush(faded(colours.chosen, 0.15))
            painter.drawRect(QRectF(self._pressed.position, pointer.position))
        elif pointer and self._is_pointing():
            self.pointing.paint_over_tokens(painter, pointer)
        elif pointer and not self.busy:
            self._paint_hover(painter, pointer)

    def _is_pointing(self) -> bool:
        """Whether a click would give the card its place. One that it rarely wants has no preview."""
        field, token = self.pointing.field, self.pointer and self._token_at(self.pointer.point)
        is_target = token and answer_for_token(self.document.question, token.name)
        is_wanted = field and (not field.folded or field.key == self.document.pointing_at)
        return bool(is_wanted and not is_target and not self.plan and self._drag in ("", "undecided", "sweep"))

    def _paint_hover(self, painter: QPainter, pointer: Pointer) -> None:
        camera, colours, token = self.canvas.camera, theme.colours(), self._token_at(pointer.point)
        if self._on_handle(pointer):
            caption(painter, pointer.position, [("Drag to turn", colours.text)], camera, lift=12)
        elif token:
            at = camera.to_screen(token.place.hex.centre)
            if (looker := self._looker(token)) is not None and (place := self.document.encounter[looker].place):
                start = camera.to_screen(place.hex.centre)
                sight = QLineF(start, at)
                if (trim := camera.zoom * 0.45 / (sight.length() or 1)) < 0.45:
                    dashed_line(painter, [sight.pointAt(trim), sight.pointAt(1 - trim)], colours.accent)
            draw_tip(painter, camera, self.canvas.standings, at, self.about(token))
        elif door := self._door_at(pointer):
            text = f"Click to {'close' if door.open else 'open'} the door"
            caption(painter, pointer.position, [(text, colours.text)], camera, lift=12)

    def _looker(self, token: Token) -> Id | None:
        """Who sizes this token up: whoever's turn it is, or before the fight the selected combatant."""
        encounter = self.document.encounter
        who = next(iter(self.document.selection), None) if encounter.active is None else encounter.active
        return who if who is not None and encounter[who].side != encounter[token.who].side else None

    def about(self, token: Token) -> list[Line]:
        document, colours, looker = self.document, theme.colours(), self._looker(token)
        key = document.encounter, self.canvas.scene, token.who, looker, colours.dark
        if self._told[0] != key:
            row = document.row(token.who)
            pools = [f"{pool.name} {pool.value}/{pool.maximum}" for pool in row.pools]
            state = [row.posture.capitalize(), *(badge.text for badge in row.badges), "Unseen" * token.unseen]
            lines = [(" · ".join([token.name, *pools]), colours.text)]
            lines.append((" · ".join(dict.fromkeys(filter(None, state))), colours.muted))
            if looker is not None and document.encounter[looker].place:
                lines += [(text, colours.accent) for text in document.system.size_up(document.fight, looker, token.who)]
            self._told = key, [each for each in lines if each[0]]
        return self._told[1]
