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
from tracker.gurps.statblock.passages import QUOTED, Passage, Tidied, items, split, unquoted
from tracker.gurps.statblock.patterns import pattern

__all__ = ["Reading", "Span", "read_statblock", "read_statblocks"]

LONGEST_TEXT = 2_000_000
_SECTIONS = {
    "traits": "Traits|Trait|Advantages|Disadvantages|Perks|Quirks|Features|Advantages/Disadvantages|Ads|Disads|Powers",
    "skills": "Skills|Skill|Techniques|Skills/Techniques",
    "spells": "Spells|Spell",
    "equipment": "Equipment|Gear|Armor|Armour|Possessions",
    "remove": "Remove",
    "notes": "Notes|Note|Class|Description|Tactics|Languages|Combat Effectiveness Rating",
    "": "Attributes|Secondary Characteristics|Secondary Attributes|Characteristics|Weapons|Attacks|Defenses|Stats",
}
_SECTION_BY_LABEL = {label.lower(): section for section, labels in _SECTIONS.items() for label in labels.split("|")}
_SECTION = pattern(rf"({'|'.join(_SECTION_BY_LABEL)})(?: ?\[-?\d+\])? ?(?:: ?|$)", re.I)
_NAME = pattern(r'(?:Name ?: ?)?("[^"]*"|[^:;]{1,120}?) ?(?:: ?|;|$|,? (?=ST:? ?\d+[;, ]+DX))', re.I)
_POINTS = pattern(r" ?[(\[]-?[\d,]+ (?:points?|pts?\.?|cp)[)\]]$", re.I)
_OPENING = pattern(r"(?:Attributes ?: ?)?(ST|DX|HP|(?:Basic )?Speed)\b ?[-:]? ?(?:\d|DX IQ)", re.I)
_ONE_LINE = pattern(r'("[^"]*"|[^:;()]{1,60}): ?(?=(?:ST|DX|IQ|HT|HP|Speed|Basic Speed):? ?\d)', re.I)
_RULE = pattern(r"[-=_*]{3,}")
_ABILITY = pattern(r"[^\W\d][^:;.,()]{0,40}(?:\([^()]*\))?: \w")
_BROKEN = pattern(
    r"\b(?:Basic|Air|Water|Ground)\n(?:Speed|Move|Lift)|\((?:E|A|H|VH)\)\n(?:ST|DX|IQ|HT|Will|Per)\b"
    r"|\b(?:BL|Weight|ST|Reach|Acc|Range|RoF|Shots|Bulk|Rcl):?\n[-+]?\d"
)
"""Line breaks within one figure, though what follows them could begin an entry."""
_FOOTNOTE = pattern(r"[*†] ?\w")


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
    return _read(tidied, _lines(tidied), base)


def read_statblocks(text: str) -> list[Reading]:
    """Read every character in a text."""
    tidied = _tidy(text)
    return [_read(tidied, block, Sheet()) for block in _blocks(_lines(tidied)) if any(line.text for line in block)]


def _tidy(text: str) -> Tidied:
    if len(text) > LONGEST_TEXT:
        raise BadInput(f"The text is too long for stat blocks: the limit is {LONGEST_TEXT:,} characters.")
    return Tidied(text)


def _lines(tidied: Tidied) -> list[Passage]:
    whole = Passage(tidied.text, 0)
    return [whole.cut(*found.span()) for found in re.finditer(r"^.*$", tidied.text, re.M)]


def _begins_entry(text: str) -> bool:
    return bool(
        _SECTION.match(text)
        or starts_with_figure(text)
        or figure_labels(text)
        or arms.weapon_header(text)
        or _FOOTNOTE.match(text)
        or text.startswith(exact.LABEL)
    )


def _is_title(text: str, before: str) -> bool:
    text = _POINTS.sub("", text)
    if text.lower().startswith("name:") or (text and unquoted(text) != text):
        return True
    is_short = (
        0 < len(text) <= 60
        and not (text[0].islower() and before[-1:] not in ".")
        and text[-1] not in ".,;]"
        and not text.isdecimal()
    )
    return is_short and not re.search(r";|:.|-\d+$", text) and not _begins_entry(text)


def _blocks(lines: list[Passage]) -> list[list[Passage]]:
    """A character ends at a rule, or where the figures that open one come again; the next begins at its title."""
    blocks: list[list[Passage]] = [[]]
    seen: set[str] = set()
    for line in lines:
        block = blocks[-1]
        opening = _OPENING.match(line.text)
        named = None if opening else _ONE_LINE.match(line.text)
        if _RULE.fullmatch(line.text):
            blocks += [[]] if seen else []
            seen = set()
            continue
        if named and named[1].lower() not in _SECTION_BY_LABEL:
            blocks += [[]] if seen else []
            seen = {"st", "dx", "hp", "speed"}
        elif opening and not (block and block[-1].text.endswith(",")):
            label = opening[1].lower().removeprefix("basic ")
            title = _title_at(block)
            if label in seen and (title < len(block) or label == "st"):
                blocks[-1:] = [block[:title], block[title:]]
                seen = set()
            seen.add(label)
        blocks[-1].append(line)
    return blocks


def _title_at(block: list[Passage]) -> int:
    """Where the next character's title is among the last lines of a block; prose may follow it."""
    for index in range(len(block) - 1, max(0, len(block) - 40), -1):
        if _is_title(block[index].text, block[index - 1].text) and (
            not block[index - 1].text.endswith((";", ",")) or index == len(block) - 1
        ):
            before = block[index - 1].text
            if index == len(block) - 1 or not before or before.endswith((".", "}")) or not block[index + 1].text:
                return index
        if _begins_entry(block[index].text):
            break
    return len(block)


def _opened(text: str) -> int:
    """How many more brackets a line opens than it closes."""
    bare = re.sub(QUOTED, "", text)
    return bare.count("(") - bare.count(")")


def _paragraphs(tidied: Tidied, lines: list[Passage]) -> list[Passage]:
    """Join the lines that were only broken to fit a column."""
    spans: list[list[int]] = []
    previous, depth, is_list, has_separators = "", 0, False, False
    for line in lines:
        text = line.text
        if not text:
            previous = previous if previous.endswith((",", ";")) else ""
            continue
        is_exact = previous.startswith(exact.LABEL) or text.startswith(exact.LABEL)
        is_ability = previous.endswith(".") and _ABILITY.match(text)
        if not previous or is_ability or _SECTION.match(text) or is_exact:
            joins = False
        elif (depth > 0 and _opened(text) < 0) or _BROKEN.search(f"{previous[-12:]}\n{text[:8]}"):
            joins = True
        elif _begins_entry(text) and not (text.startswith(("HT-", "Will-")) and previous[-1].islower()):
            joins = previous.endswith(",") and not arms.weapon_header(text)
        else:
            is_item = is_list and not has_separators and not text[0].islower() and not re.search(r"[;,]|\.$", text)
            joins = not is_item and not previous.endswith("]")
        if joins:
            spans[-1][1] = line.end
        else:
            spans.append([line.start, line.end])
            depth = 0
            if section := _SECTION.match(text):
                is_list, has_separators = _SECTION_BY_LABEL[section[1].lower()] not in ("", "notes"), False
        depth += _opened(text)
        has_separators = has_separators or len(items(line)) > 1 or text[-1] in ",;"
        previous = text
    return [Passage(tidied.text[start:end].replace("\n", " "), start) for start, end in spans]


def _read(tidied: Tidied, lines: list[Passage], base: Sheet) -> Reading:
    draft = Draft(base, tidied.as_typed)
    reader = _Reader(draft)
    first = next((index for index, line in enumerate(lines) if line.text), None)
    name = ""
    if first is not None:
        name, rest = _name(draft, lines[first], reader.known)
        lines = [rest, *lines[first + 1 :]]
    corrections = []
    for paragraph in _paragraphs(tidied, _without_grids(draft, lines)):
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
    if not found or _SECTION.match(text) or starts_with_figure(text) or figure_labels(text):
        return "", line
    header = arms.weapon_header(text, known)
    if (header and header.end() <= found.end() + 1) or (header and header["dashed"]):
        return "", line
    is_label = found[1].lower() in FIELD_BY_LABEL or found[1].lower() == "body"
    if is_label and found.end() < len(text) and not _begins_entry(text[found.end() :]):
        return "", line
    draft.understood(line.cut(*found.span(1)), "name")
    return draft.as_typed(line.cut(found.start(1), found.start(1) + len(_POINTS.sub("", found[1])))), line.cut(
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
        if _FOOTNOTE.match(paragraph.text):
            self.draft.includes_db |= bool(re.search(r"includ.*(shield|\bDB\b)", paragraph.text, re.I))
            self._note(paragraph)
            return
        before, passages = "\n", split(paragraph, ";", ".")
        self.is_sentences = paragraph.text.endswith(".")
        is_entry = (_begins_entry(p.text) or arms.weapon_header(p.text, self.known) for p, _ in passages)
        is_continued = self.section or (self.weapon and arms.continues_weapon(paragraph.text))
        if (_ABILITY.match(paragraph.text) or not is_continued) and not any(is_entry):
            self.section, self.weapon = "", None
            self.draft.puzzled(paragraph)
            return
        for passage, after in passages:
            if (label := _SECTION.match(passage.text)) and (":" in label[0] or before == "\n"):
                self.section, self.weapon = _SECTION_BY_LABEL[label[1].lower()], None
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
            if label := _SECTION.match(rest.text):
                self.section = _SECTION_BY_LABEL[label[1].lower()]
                rest = rest.cut(label.end())
            self._read_passage(rest, ";")
        elif header:
            level = header["level"] or header["dashed"]
            self.section, self.weapon = "", arms.open_weapon(draft, header["name"], int(level) if level else None)
            draft.understood(passage.cut(0, header.end()), "weapon")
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
