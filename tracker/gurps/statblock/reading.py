"""Reading stat blocks, from a script's one line to a page pasted out of a PDF."""

import re
from typing import NamedTuple

from tracker.engine.errors import BadInput
from tracker.gurps.sheet.character import Sheet
from tracker.gurps.statblock import arms, exact, lists
from tracker.gurps.statblock.assembly import assemble
from tracker.gurps.statblock.draft import Draft, Span, WeaponDraft
from tracker.gurps.statblock.equipment import read_equipment
from tracker.gurps.statblock.figures import (
    FIELD_BY_LABEL,
    figure_labels,
    is_one_figure,
    read_figures,
    starts_with_figure,
)
from tracker.gurps.statblock.layout import (
    ABILITY,
    FOOTNOTE,
    POINTS,
    SECTION,
    SECTION_BY_LABEL,
    begins_entry,
    blocks_of,
    lines_of,
    paragraphs_of,
)
from tracker.gurps.statblock.passages import Passage, Tidied, items, split
from tracker.gurps.statblock.patterns import pattern

__all__ = ["Reading", "Span", "read_statblock", "read_statblocks"]

LONGEST_TEXT = 2_000_000
_NAME = pattern(r'(?:Name ?: ?)?("[^"]*"|[^:;]{1,120}?) ?(?:: ?|;|$|,? (?=ST:? ?\d+[;, ]+DX))', re.I)


class Reading(NamedTuple):
    name: str
    """Empty if the text gives none."""
    sheet: Sheet
    warnings: tuple[str, ...] = ()
    """What was not understood, or was assumed."""
    spans: tuple[Span, ...] = ()
    """Places in the text as it was given. One that was not understood may lie within one that was."""

    @property
    def is_character(self) -> bool:
        """Whether anything beyond a name was understood."""
        return any(span.understood and span.meaning not in ("name", "note", "description") for span in self.spans)


def read_statblock(text: str, base: Sheet = Sheet()) -> Reading:
    """Read one character. What the text does not name stays as it is in `base`."""
    tidied = _tidy(text)
    return _read(tidied, lines_of(tidied), base)


def read_statblocks(text: str) -> list[Reading]:
    """Read every character in a text."""
    tidied = _tidy(text)
    return [_read(tidied, block, Sheet()) for block in blocks_of(lines_of(tidied)) if any(line.text for line in block)]


def _tidy(text: str) -> Tidied:
    if len(text) > LONGEST_TEXT:
        raise BadInput(f"The text is too long for stat blocks: the limit is {LONGEST_TEXT:,} characters.")
    return Tidied(text)


def _read(tidied: Tidied, lines: list[Passage], base: Sheet) -> Reading:
    draft = Draft(base, tidied.as_typed)
    reader = _Reader(draft)
    first = next((index for index, line in enumerate(lines) if line.text), None)
    name = ""
    if first is not None:
        name, rest = _name(draft, lines[first], reader.known)
        lines = [rest, *lines[first + 1 :]]
    corrections = []
    for paragraph in paragraphs_of(tidied, _without_grids(draft, lines)):
        if paragraph.text.startswith(exact.LABEL):
            corrections.append(paragraph)
        else:
            reader.read(paragraph)
    sheet = assemble(draft)
    for line in corrections:
        try:
            name, sheet = exact.corrected(name, sheet, line.text.removeprefix(exact.LABEL))
            draft.understood(line, "exact values")
        except BadInput as error:
            draft.puzzled(line, str(error), keep=False)
    spans = (
        span.__replace__(start=tidied.original(span.start), end=tidied.original(span.end - 1) + 1)
        for span in sorted(draft.spans, key=lambda span: (span.start, not span.understood))
        if 0 <= span.start < span.end
    )
    return Reading(name, sheet, tuple(draft.warnings), tuple(spans))


def _without_grids(draft: Draft, lines: list[Passage]) -> list[Passage]:
    """Read each line of labels that has a line of as many values under it, and return the other lines."""
    rest: list[Passage] = []
    for line in lines:
        labels, values = figure_labels(rest[-1].text) if rest else [], line.text.split()
        figures = [f"{label}: {value}" for label, value in zip(labels, values, strict=False)]
        if labels and len(labels) == len(values) and all(map(is_one_figure, figures)):
            draft.understood(rest.pop(), "heading")
            draft.understood(line, "figures")
            for figure in figures:
                read_figures(draft, Passage(figure, -len(figure)))
            line = line.cut(0, 0)
        rest.append(line)
    return rest


def _name(draft: Draft, line: Passage, known: frozenset[str]) -> tuple[str, Passage]:
    """Take the name, if there is one, off the first line."""
    text = line.text
    found = _NAME.match(text)
    if not found or SECTION.match(text) or starts_with_figure(text) or figure_labels(text):
        return "", line
    header = arms.weapon_header(text, known)
    if (header and header.end() <= found.end() + 1) or (header and header["dashed"]):
        return "", line
    is_label = found[1].lower() in FIELD_BY_LABEL or found[1].lower() == "body"
    if is_label and found.end() < len(text) and not begins_entry(text[found.end() :]):
        return "", line
    draft.understood(line.cut(*found.span(1)), "name")
    return draft.as_typed(line.cut(found.start(1), found.start(1) + len(POINTS.sub("", found[1])))), line.cut(
        found.end()
    )


class _Reader:
    """Reads passage after passage, remembering which list or weapon they belong to."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.known = frozenset(weapon.name.lower() for weapon in draft.base.weapons)
        self.section = ""
        self.is_sentences = False
        self.weapon: WeaponDraft | None = None

    def read(self, paragraph: Passage) -> None:
        if FOOTNOTE.match(paragraph.text):
            self.draft.includes_db |= bool(re.search(r"includ.*(shield|\bDB\b)", paragraph.text, re.I))
            self._note(paragraph)
            return
        before, passages = "\n", split(paragraph, ";", ".")
        self.is_sentences = paragraph.text.endswith(".")
        is_entry = (begins_entry(p.text) or arms.weapon_header(p.text, self.known) for p, _ in passages)
        is_continued = self.section or (self.weapon and arms.continues_weapon(paragraph.text))
        if (ABILITY.match(paragraph.text) or not is_continued) and not any(is_entry):
            self.section, self.weapon = "", None
            self.draft.puzzled(paragraph)
            return
        for passage, after in passages:
            if (label := SECTION.match(passage.text)) and (":" in label[0] or before == "\n"):
                self.section, self.weapon = SECTION_BY_LABEL[label[1].lower()], None
                if self.section == "notes":
                    skipped = label.end() if label[1].lower() in ("note", "notes") else 0
                    self._note(paragraph.cut(passage.start - paragraph.start + skipped))
                    self.section = ""
                    return
                self.draft.understood(passage.cut(0, label.end()), "heading")
                passage = passage.cut(label.end())
            self._read_passage(passage, before)
            if after == ".":
                self.section = ""
            before = after

    def _note(self, passage: Passage) -> None:
        self.draft.notes.append(self.draft.as_typed(passage))
        self.draft.understood(passage, "note")

    def _read_passage(self, passage: Passage, before: str) -> None:
        draft, text = self.draft, passage.text
        if not text:
            return
        header = arms.weapon_header(text, self.known)
        is_listed = self.section in ("skills", "spells") and re.match(r"(?!SM)[\w ]+\w-\d", text, re.I)
        is_figure = starts_with_figure(text) and not (is_listed or (header and header["level"]))
        is_weapons = arms.continues_weapon(text) or arms.is_weapons_figure(text, "st" in draft.fields)
        if self.weapon and not header and (is_weapons or (before == "." and not is_figure)):
            arms.read_weapon_figures(draft, self.weapon, passage)
        elif is_figure:
            self.weapon = None
            rest = read_figures(draft, passage, among_traits=self.section == "traits" and self.is_sentences)
            if label := SECTION.match(rest.text):
                self.section = SECTION_BY_LABEL[label[1].lower()]
                rest = rest.cut(label.end())
            self._read_passage(rest, ";")
        elif header:
            level = header["level"] or header["dashed"]
            self.section, self.weapon = "", arms.open_weapon(draft, header["name"], int(level) if level else None)
            draft.understood(passage.cut(0, header.end()), "weapon")
            draft.doubt_break_in(passage.cut(*header.span("name")))
            arms.read_weapon_figures(draft, self.weapon, passage.cut(header.end()))
        elif self.section == "traits":
            lists.read_traits(draft, passage)
        elif self.section in ("skills", "spells"):
            lists.read_levels(draft, passage, self.section.removesuffix("s"))
        elif self.section == "equipment":
            read_equipment(draft, passage)
        elif self.section == "remove":
            draft.removed += items(passage)
        elif self.weapon and before == ";":
            arms.read_weapon_figures(draft, self.weapon, passage)
        else:
            draft.puzzled(passage)
