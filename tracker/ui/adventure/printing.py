"""A scene on paper: its map and notes, and each foe's figures with boxes to tick."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QRectF, QSizeF, QUrl
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPainter, QPdfWriter, QTextDocument, QTextFormat

from tracker.engine.adventure import adventure_of, scene_state
from tracker.engine.encounter import AnyCombatant
from tracker.engine.fight import AnyFight
from tracker.engine.party import party_rules
from tracker.engine.sheet_lines import Line, joined
from tracker.engine.views import Pool
from tracker.files.atomic import write_atomically
from tracker.ui.adventure.thumbnails import scene_of
from tracker.ui.document import Document
from tracker.ui.map.canvas import render_whole
from tracker.ui.system_widgets import widgets_for

_DPI = 96
_IN_A_ROW = 25
_MOST_BOXES = 120
_STYLE = """
body { color: #000; } h1 { font-size: 22px; margin: 0; } h2 { font-size: 15px; margin: 0; } p { margin: 2px 0; }
.boxes { border-collapse: collapse; } .foe { margin-top: 10px; }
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


def _foe(document: Document, fight: AnyFight, copies: list[AnyCombatant]) -> Iterator[str]:
    """The figures once, and boxes for each copy."""
    first, thresholds = copies[0], party_rules(fight).thresholds
    name = first.name if len(copies) == 1 else f"{first.group} ×{len(copies)}"
    yield f"<h2>{_text(name)}</h2>"
    yield from _figures(widgets_for(document).printed(fight, first.id))
    for pool, _, marks in thresholds(fight, first.id):
        figures = {what: [str(at).replace("-", "−") for at in marks if marks[at] == what] for what in marks.values()}
        if words := joined(*(f"{', '.join(at)}: {what}" for what, at in figures.items())):
            yield f'<p class="small"><b>{_text(pool.name)}</b> {_text(words)}</p>'
    for each in copies:
        badges = (badge.text for badge in document.system.row(fight, each.id).badges)
        whereabouts = (
            each.presence * (each.presence != "present"),
            "hidden" * each.hidden,
            each.place and f"at {each.place.hex}",
        )
        remarks = _text(joined(*whereabouts, *badges, each.notes))
        yield f'<p><b>{_text(each.name)}</b> <span class="small">{remarks}</span></p>'
        for pool, lowest, marks in thresholds(fight, each.id):
            boxes = _boxes(pool, lowest, marks)
            yield f'<table><tr><td class="small" width="44">{_text(pool.name)}</td><td>{boxes}</td></tr></table>'


def _html(document: Document, number: int, picture: QSizeF | None) -> str:
    system, encounter = document.system, document.encounter
    state = scene_state(encounter, number).__replace__(switches=encounter.switches)
    fight, kinds = system.fight(state), list[list[AnyCombatant]]()
    for each in sorted((each for each in state.listed() if not each.player), key=lambda each: each.id):
        alike = (kind for kind in kinds if each.group and (kind[0].group, kind[0].sheet) == (each.group, each.sheet))
        if (kind := next(alike, None)) is None:
            kinds.append([each])
        else:
            kind.append(each)
    about = joined(encounter.adventure and adventure_of(encounter).title, system.name)
    parts = [f'<h1>{_text(state.title)}</h1><p class="small">{_text(about)}</p>']
    if picture:
        parts.append(f'<p><img src="map" width="{picture.width():.0f}" height="{picture.height():.0f}"></p>')
    parts += [f"<p>{_text(state.notes)}</p>"] * bool(state.notes)
    parts += [f"<p><b>Treasure:</b> {_text('; '.join(map(str, state.treasure)))}</p>"] * bool(state.treasure)
    for kind in kinds:
        parts.append(
            f'<table width="100%" class="foe"><tr><td>{"".join(_foe(document, fight, kind))}</td></tr></table>'
        )
    return f"<body>{''.join(parts)}</body>"


def _keep_foes_whole(text: QTextDocument, height: float) -> None:
    for frame in text.rootFrame().childFrames():
        box = text.documentLayout().frameBoundingRect(frame)
        if box.top() // height != box.bottom() // height and box.height() < height * 0.6:
            layout = frame.frameFormat()
            layout.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
            frame.setFrameFormat(layout)


def print_scene(document: Document, number: int, path: Path) -> None:
    state, buffer = scene_state(document.encounter, number), QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer, is_letter = QPdfWriter(buffer), QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    writer.setResolution(_DPI)
    writer.setTitle(state.title)
    writer.setPageSize(QPageSize.PageSizeId.Letter if is_letter else QPageSize.PageSizeId.A4)
    writer.setPageMargins(QMarginsF(12, 12, 12, 12), QPageLayout.Unit.Millimeter)
    text, page, font, picture = QTextDocument(), QSizeF(writer.width(), writer.height()), QFont(), None
    font.setPixelSize(11)
    text.setDefaultFont(font)
    text.setDefaultStyleSheet(_STYLE)
    text.setDocumentMargin(0)
    if state.board:
        image = render_whole(scene_of(document.system, state))
        text.addResource(QTextDocument.ResourceType.ImageResource, QUrl("map"), image)
        picture = QSizeF(image.size()) * min(page.width() / image.width(), page.height() * 0.5 / image.height())
    text.setHtml(_html(document, number, picture))
    text.setPageSize(page)
    _keep_foes_whole(text, page.height())
    with QPainter(writer) as painter:
        for sheet in range(text.pageCount()):
            if sheet:
                writer.newPage()
                painter.translate(0, -page.height())
            text.drawContents(painter, QRectF(0, sheet * page.height(), page.width(), page.height()))
    write_atomically(path, bytes(buffer.data().data()))
