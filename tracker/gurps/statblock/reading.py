"""Reading stat blocks, from a script's one line to a page pasted out of a PDF."""

import re
from typing import NamedTuple

from tracker.engine.errors import BadInput
from tracker.gurps.model.sheet.character import Sheet
from tracker.gurps.statblock import arms, exact, lists
from tracker.gurps.statblock.assembly import assemble
from tracker.gurps.statblock.attributes import (
    FIELD_BY_LABEL,
    figure_labels,
    is_one_figure,
    read_figures,
    read_named_dr,
    read_placed_dr,
    starts_with_figure,
)
from tracker.gurps.statblock.draft import Draft, Span, WeaponDraft
from tracker.gurps.statblock.equipment import lists_weapon, read_equipment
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
    remarks_above,
)
from tracker.gurps.statblock.passages import Passage, Tidied, items, split
from tracker.gurps.statblock.patterns import pattern
from tracker.gurps.statblock.prose import is_sentence
from tracker.gurps.statblock.run_on import entries_in
from tracker.gurps.statblock.tables import Relaid

__all__ = ["Reading", "Span", "read_statblock", "read_statblocks"]

LONGEST_TEXT = 2_000_000
LONGEST_BLOCKS = 500_000
LONGEST_BLOCK = 100_000
_LONGEST_ENTRY = 400
_COST = pattern(r"\[-?\d+\]")
_DAMAGE_LABEL = pattern(r"(?:Damage|Attack|Weapon): (?=[A-Z])")
_NAME = pattern(r'(?:Name ?: ?)?("[^"]*"|[^:;]{1,120}?) ?(?:: ?|;|$|,? (?=ST:? ?\d+[;, ]+(?:DX|HP)))', re.I)


class Reading(NamedTuple):
    name: str
    """Empty if the text gives none."""
    sheet: Sheet
    warnings: tuple[str, ...] = ()
    """What was not understood, or was assumed."""
    spans: tuple[Span, ...] = ()
    """Places in the text as it was given. One that was not understood may lie within one that was."""
    assumptions: tuple[str, ...] = ()
    """Those of the warnings that only tell of a figure which play needs and the text did not give."""

    @property
    def is_character(self) -> bool:
        """Whether anything beyond a name was understood."""
        return any(span.understood and span.meaning not in ("name", "note", "description") for span in self.spans)


def read_statblock(text: str, base: Sheet = Sheet()) -> Reading:
    """Read one character. What the text does not name stays as it is in `base`."""
    relaid, tidied = _tidy(text)
    return _read(relaid, tidied, lines_of(tidied), base)


def read_statblocks(text: str) -> list[Reading]:
    """Read every character in a text."""
    if len(text) > LONGEST_BLOCKS:
        raise BadInput(
            f"it is longer than the {LONGEST_BLOCKS:,} characters that stat blocks may have. Import it in parts"
        )
    relaid, tidied = _tidy(text)
    blocks = [block for block in blocks_of(lines_of(tidied)) if any(line.text for line in block)]
    for block in blocks:
        if sum(len(line.text) + 1 for line in block if not line.text.startswith(exact.LABEL)) > LONGEST_BLOCK:
            raise BadInput(f"it has a stat block of more than {LONGEST_BLOCK:,} characters")
    return [_read(relaid, tidied, block, Sheet()) for block in blocks]


def _tidy(text: str) -> tuple[Relaid, Tidied]:
    if len(text) > LONGEST_TEXT:
        raise BadInput(f"The text is too long for stat blocks: the limit is {LONGEST_TEXT:,} characters.")
    relaid = Relaid(text)
    return relaid, Tidied(relaid.text)


def _read(relaid: Relaid, tidied: Tidied, lines: list[Passage], base: Sheet) -> Reading:
    draft = Draft(base, tidied.as_typed, sum(bool(line.text) for line in lines) == 1)
    reader = _Reader(draft)
    skipped = remarks_above(lines)
    for remark in paragraphs_of(tidied, lines[:skipped]):
        draft.puzzled(remark)
    lines = lines[skipped:]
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
        Span(
            *relaid.original(tidied.original(span.start), tidied.original(span.end - 1) + 1),
            span.understood,
            span.meaning,
        )
        for span in sorted(draft.spans, key=lambda span: (span.start, not span.understood))
        if 0 <= span.start < span.end
    )
    assumptions = tuple(dict.fromkeys(draft.assumptions))
    return Reading(name, sheet, (*draft.warnings, *assumptions), tuple(spans), assumptions)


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
    if header and (header.end() <= found.end() + 1 or header["dashed"]):
        return "", line
    is_label = found[1].lower() in FIELD_BY_LABEL or found[1].lower() == "body"
    if is_label and found.end() < len(text) and not begins_entry(text[found.end() :]):
        return "", line
    draft.understood(line.cut(*found.span(1)), "name")
    return draft.as_typed(line.cut(found.start(1), found.start(1) + len(POINTS.sub("", found[1])))), line.cut(
        found.end()
    )


def _passages(paragraph: Passage) -> list[tuple[Passage, str]]:
    """Each passage with the mark after it. One that runs into the next entry ends as if at a semicolon."""
    passages = []
    for passage, after in split(paragraph, ";", "."):
        if (label := _DAMAGE_LABEL.match(passage.text)) and arms.weapon_header(passage.text[label.end() :]):
            passage = passage.cut(label.end())
        *others, last = entries_in(passage)
        passages += [*((other, ";") for other in others), (last, after)]
    return passages


class _Reader:
    """Reads passage after passage, remembering which list or weapon they belong to."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.known = frozenset(weapon.name.lower() for weapon in draft.base.weapons)
        self.section = ""
        self.is_sentences = False
        self.weapon: WeaponDraft | None = None
        self.paragraph = Passage("", 0)

    def read(self, paragraph: Passage) -> None:
        if FOOTNOTE.match(paragraph.text):
            self.draft.includes_db |= bool(re.search(r"includ.*(shield|\bDB\b)", paragraph.text, re.I))
            self._note(paragraph)
            return
        if self.section == "notes" and not SECTION.match(paragraph.text):
            self.section = ""
            if not starts_with_figure(paragraph.text):
                self._note(paragraph)
                return
        self.paragraph, self.is_sentences = paragraph, paragraph.text.endswith(".")
        before, passages = "\n", _passages(paragraph)
        is_continued = self.section or (self.weapon and arms.continues_weapon(paragraph.text))
        is_level = self.section in ("skills", "spells") and re.match(r"[^:]*: ?\d+(?![\dd])", paragraph.text)
        is_apart = ABILITY.match(paragraph.text) and not is_level
        is_unheaded = self.section == "traits" and lists.kind_of_list(paragraph) == "skills"
        if (is_apart or is_unheaded or not is_continued) and not any(
            self._is_entry(passage) for passage, _ in passages
        ):
            self.section, self.weapon = lists.kind_of_list(paragraph), None
            if not self.section:
                self.draft.puzzled(paragraph)
                return
        is_in_sentence = False
        for passage, after in passages:
            if (label := SECTION.match(passage.text)) and (":" in label[0] or before == "\n"):
                self.section, self.weapon, is_in_sentence = SECTION_BY_LABEL[label[1].lower()], None, False
                if self.section == "notes" and label[0] != paragraph.text:
                    skipped = label.end() if label[1].lower() in ("note", "notes") else 0
                    self._note(paragraph.cut(passage.start - paragraph.start + skipped))
                    self.section = ""
                    return
                self.draft.understood(passage.cut(0, label.end()), "heading")
                passage = passage.cut(label.end())
            if is_in_sentence and not self._header(passage) and (not self.weapon or starts_with_figure(passage.text)):
                self.draft.puzzled(passage)
            else:
                self._read_passage(passage, before)
            is_prose = not (self.section or self.draft.is_one_line or self._is_entry(passage))
            is_in_sentence = after == ";" and (is_in_sentence or (is_prose and is_sentence(passage.text)))
            if after == ".":
                self.section = ""
            before = after

    def _is_entry(self, passage: Passage) -> bool:
        if arms.weapon_header(passage.text, self.known) and not SECTION.match(passage.text):
            return bool(self._header(passage)) or starts_with_figure(passage.text)
        return begins_entry(passage.text) or read_placed_dr(Draft(self.draft.base, passage.text, True), passage)

    def _header(self, passage: Passage) -> re.Match[str] | None:
        header = arms.weapon_header(passage.text, self.known)
        if header is None or header["name"].lower() in self.known:
            return header
        if self.draft.is_one_line and not self.section and not is_sentence(header["name"]):
            return header
        start = passage.start - self.paragraph.start + header.end()
        return header if arms.is_attack(header, self.paragraph.text[start : start + _LONGEST_ENTRY]) else None

    def _note(self, passage: Passage) -> None:
        self.draft.notes.append(self.draft.as_typed(passage))
        self.draft.understood(passage, "note")

    def _read_passage(self, passage: Passage, before: str) -> None:
        draft, text = self.draft, passage.text
        if not text or _COST.fullmatch(text):
            return
        if (
            not self.section
            and (before != ";" or not self.weapon or draft.is_one_line)
            and read_placed_dr(draft, passage)
        ):
            self.weapon = None
            return
        header = self._header(passage)
        is_listed = self.section in ("skills", "spells") and re.match(r"(?!SM)[\w ]+\w-\d", text, re.I)
        is_figure = starts_with_figure(text) and not (is_listed or (header and header["level"]))
        is_own_db = before == "\n" and text.startswith("DB") and not arms.is_shield(self.weapon)
        is_weapons = arms.continues_weapon(text) or arms.is_weapons_figure(text, "st" in draft.fields)
        if self.weapon and not header and not is_own_db and (is_weapons or (before == "." and not is_figure)):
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
        elif (
            before == "\n"
            and SECTION.match(self.paragraph.text)
            and all(lists_weapon(each.text) for each in items(passage))
        ):
            read_equipment(draft, passage)
        elif not read_named_dr(draft, passage):
            draft.puzzled(passage)
