"""A scene on paper: its map and notes, and each foe's figures with boxes to tick."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QFont, QImage, QPageLayout, QPageSize, QPainter, QPdfWriter, QTextDocument, QTransform
from PySide6.QtWidgets import QWidget

from tracker.engine.adventure import adventure_of, scene_state
from tracker.engine.encounter import AnyCombatant, AnyEncounter, Id
from tracker.engine.fight import AnyFight
from tracker.engine.party import party_rules
from tracker.engine.sheet_lines import Line, joined
from tracker.engine.system import RuleSystem
from tracker.engine.views import Pool
from tracker.files.atomic import write_atomically
from tracker.ui.adventure.thumbnails import scene_of
from tracker.ui.document import Document
from tracker.ui.map.whole_map import drawing_whole
from tracker.ui.progress import run_with_progress
from tracker.ui.system_widgets import widgets_for

Printed = Callable[[AnyFight, Id], Iterable[Line]]

_DPI = 96
_MAP_PIXELS = 1500
"""Some 200 to the inch across a page."""
_STRIP = 192
"""Rows of pixels."""
_KEPT_WHOLE = 0.6
"""A foe and its copies are not split between pages unless they take more than this share of one."""
_IN_A_ROW = 25
_MOST_BOXES = 120
_STYLE = """
body { color: #000; } h1 { font-size: 22px; margin: 0; } h2 { font-size: 15px; margin: 0; } p { margin: 2px 0; }
.boxes { border-collapse: collapse; }
.small { font-size: 10px; color: #444; } .box { font-size: 9px; color: #555; }
.mark { font-size: 9px; font-weight: bold; background: #ccc; } .lost { font-size: 9px; background: #333; color: #fff; }
"""


def _text(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def _step(pool: Pool, lowest: int) -> int:
    steps = (base * int(10**power) for power in range(9) for base in (1, 2, 5))
    return next(step for step in steps if (pool.maximum - lowest) // step < _MOST_BOXES)


def _boxes(pool: Pool, lowest: int, marks: Mapping[int, str]) -> str:
    """A box for each point, or for every few of a large pool. Those already lost are dark."""
    step, cells = _step(pool, lowest), []
    for value in range(pool.maximum, lowest - step, -step):
        is_marked = any(value <= mark < value + step for mark in marks)
        look = "lost" if value > pool.value else "mark" if is_marked else "box"
        cells.append(f'<td class="{look}" align="center" width="24">{str(value).replace("-", "−")}</td>')
    rows = ("".join(cells[at : at + _IN_A_ROW]) for at in range(0, len(cells), _IN_A_ROW))
    return "".join(f'<table border="1" cellpadding="2" class="boxes"><tr>{row}</tr></table>' for row in rows)


def _figures(lines: Iterable[Line]) -> Iterator[str]:
    """A paragraph for each heading that has anything under it."""
    sections: list[tuple[str, list[str]]] = [("", [])]
    for line in lines:
        if line.tone == "heading":
            sections.append((f"<i>{_text(line.text)}:</i> ", []))
        elif line.text:
            detail = line.detail and f' <span class="small">({_text("; ".join(line.detail.splitlines()))})</span>'
            sections[-1][1].append(f"{_text(line.text)} <b>{_text(line.value)}</b>{detail}")
    yield from (f"<p>{heading}{' · '.join(parts)}</p>" for heading, parts in sections if parts)


def _foe(printed: Printed, system: RuleSystem, fight: AnyFight, copies: list[AnyCombatant]) -> Iterator[str]:
    """The figures once, and then the boxes of each copy."""
    first, thresholds = copies[0], party_rules(fight).thresholds
    name = first.name if len(copies) == 1 else f"{first.group} ×{len(copies)}"
    parts = [f"<h2>{_text(name)}</h2>", *_figures(printed(fight, first.id))]
    for pool, _, marks in thresholds(fight, first.id):
        figures = {what: [str(at).replace("-", "−") for at in marks if marks[at] == what] for what in marks.values()}
        if words := joined(*(f"{', '.join(at)}: {what}" for what, at in figures.items())):
            parts.append(f'<p class="small"><b>{_text(pool.name)}</b> {_text(words)}</p>')
    for each in copies:
        badges = (badge.text for badge in system.row(fight, each.id).badges)
        whereabouts = (
            each.presence * (each.presence != "present"),
            "hidden" * each.hidden,
            each.place and f"at {each.place.hex}",
        )
        remarks = _text(joined(*whereabouts, *badges, each.notes))
        parts.append(f'<p><b>{_text(each.name)}</b> <span class="small">{remarks}</span></p>')
        for pool, lowest, marks in thresholds(fight, each.id):
            label = f'<td class="small" width="44">{_text(pool.name)}</td>'
            parts.append(f"<table><tr>{label}<td>{_boxes(pool, lowest, marks)}</td></tr></table>")
        yield "".join(parts)
        parts = []


def _kinds(state: AnyEncounter) -> list[list[AnyCombatant]]:
    kinds = list[list[AnyCombatant]]()
    for each in sorted((each for each in state.listed() if not each.player), key=lambda each: each.id):
        alike = (kind for kind in kinds if each.group and (kind[0].group, kind[0].sheet) == (each.group, each.sheet))
        if (kind := next(alike, None)) is None:
            kinds.append([each])
        else:
            kind.append(each)
    return kinds


def _notes(state: AnyEncounter) -> str:
    parts = [f"<p>{_text(state.notes)}</p>"] * bool(state.notes)
    parts += [f"<p><b>Treasure:</b> {_text('; '.join(map(str, state.treasure)))}</p>"] * bool(state.treasure)
    return "".join(parts)


class _Paper:
    """Pieces of text, one under another. Each is laid out alone, which keeps every step short."""

    def __init__(self, title: str) -> None:
        self._buffer, self._top = QBuffer(), 0.0
        self._buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        self._writer = writer = QPdfWriter(self._buffer)
        is_letter = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        writer.setResolution(_DPI)
        writer.setTitle(title)
        writer.setPageSize(QPageSize.PageSizeId.Letter if is_letter else QPageSize.PageSizeId.A4)
        writer.setPageMargins(QMarginsF(12, 12, 12, 12), QPageLayout.Unit.Millimeter)
        self.page, self.painter = QSizeF(writer.width(), writer.height()), QPainter(writer)

    def laid_out(self, html: str) -> QTextDocument:
        text, font = QTextDocument(), QFont()
        font.setPixelSize(11)
        text.setDefaultFont(font)
        text.setDefaultStyleSheet(_STYLE)
        text.setDocumentMargin(0)
        text.setHtml(f"<body>{html}</body>")
        text.setTextWidth(self.page.width())
        text.size()
        return text

    def make_room(self, height: float, gap: float = 0) -> None:
        self._top += gap
        if self._top and self._top + height > self.page.height():
            self._writer.newPage()
            self._top = 0

    def put(self, text: QTextDocument) -> None:
        """One that is longer than a page begins a page, and is broken between its lines."""
        height = self.page.height()
        self.make_room(text.size().height())
        if text.size().height() > height:
            text.setPageSize(self.page)
        for sheet in range(text.pageCount()):
            if sheet:
                self._writer.newPage()
            self.painter.setTransform(QTransform.fromTranslate(0, self._top - sheet * height))
            text.drawContents(self.painter, QRectF(0, sheet * height, self.page.width(), height))
        self._top += text.documentLayout().blockBoundingRect(text.lastBlock()).bottom() - sheet * height

    def putting(self, image: QImage) -> Iterator[None]:
        """On half a page at most, a strip at each step. Strips overlap, or a reader would show their seams."""
        scale = min(self.page.width() / image.width(), self.page.height() / 2 / image.height())
        self.make_room(image.height() * scale, gap=4)
        for top in range(0, image.height(), _STRIP):
            strip = image.copy(0, top, image.width(), min(_STRIP + 8, image.height() - top))
            self.painter.setTransform(QTransform.fromTranslate(0, self._top).scale(scale, scale))
            self.painter.drawImage(0, top, strip.convertToFormat(QImage.Format.Format_RGB32))
            yield None
        self._top += image.height() * scale + 4

    def finished(self) -> bytes:
        """Once the painter has ended."""
        return bytes(self._buffer.data().data())


def printing(document: Document, number: int, path: Path) -> Generator[int, None, None]:
    """Yields the percentage done. Nothing is written until the end."""
    system, encounter, printed = document.system, document.encounter, widgets_for(document).printed
    state = scene_state(encounter, number).__replace__(switches=encounter.switches)
    about = joined(encounter.adventure and adventure_of(encounter).title, system.name)
    yield 0
    paper = _Paper(state.title)
    fight, kinds, page = system.fight(state), _kinds(state), paper.page
    with paper.painter:
        paper.put(paper.laid_out(f'<h1>{_text(state.title)}</h1><p class="small">{_text(about)}</p>'))
        if state.board:
            yield 0
            for image, _ in drawing_whole(scene_of(system, state), _MAP_PIXELS):  # noqa: B007
                yield 0
            yield from (0 for _ in paper.putting(image))
        if notes := _notes(state):
            paper.put(paper.laid_out(notes))
        for done, kind in enumerate(kinds):
            pieces, percent = [], 100 * done // len(kinds)
            for html in _foe(printed, system, fight, kind):
                yield percent
                pieces.append(paper.laid_out(html))
            height = sum(each.size().height() for each in pieces)
            paper.make_room(height if height < page.height() * _KEPT_WHOLE else 0, gap=10)
            for piece in pieces:
                yield percent
                paper.put(piece)
    write_atomically(path, paper.finished())


def print_scene(document: Document, number: int, path: Path, window: QWidget) -> None:
    work = printing(document, number, path)
    run_with_progress(document, window, work, "Printing the scene…", f"Printed to {path.name}.")
