import re
from pathlib import Path
from typing import get_args

import pytest

import tracker
from tracker.gurps.model.catalogue import Kind, rows, trait_sources
from tracker.gurps.model.features import Grant, Immunity, Procedure, ScoreChange
from tracker.gurps.model.ids import ProcedureId, ScoreId
from tracker.gurps.model.sheet.character import Sheet, Trait
from tracker.gurps.model.wording import describe, words

ROWS = [row for kind in get_args(Kind) for row in rows(kind).values()]
FEATURES = [feature for row in ROWS for feature in row.features]
RULES_TEXT = "".join(
    path.read_text(encoding="utf-8")
    for path in Path(tracker.__file__).with_name("gurps").rglob("*.py")
    if path.name != "ids.py"
)


def names(kind, field):
    return {getattr(feature, field) for feature in FEATURES if type(feature) is kind}


def test_every_row_has_a_page_and_says_what_it_does():
    assert [row.name for row in ROWS if not row.page or (row.features and not describe(row, 2))] == []


def test_rows_name_only_traits_and_conditions_that_exist():
    assert [name for name in names(Grant, "trait") if not list(trait_sources(name))] == []
    assert {name for to in names(Immunity, "to") for name in to} <= rows("condition").keys()
    assert {name for row in ROWS for name in row.replaces} <= {row.name for row in ROWS}


def test_every_procedure_has_a_row_and_words_and_no_others_have():
    from_a_sheets_words = {"stated regeneration", "absorption", "reflection", "any spell"}
    named = names(Procedure, "name") | from_a_sheets_words
    assert set(get_args(ProcedureId)) <= named == words()["procedures"].keys()
    assert names(ScoreChange, "to") <= set(get_args(ScoreId)) == words()["scores"].keys()


def test_some_rule_asks_for_every_score_and_procedure_that_a_row_claims():
    claimed = {name.removesuffix(" (condition)") for name in names(Procedure, "name") | set(get_args(ScoreId))}
    assert [name for name in claimed if not re.search(f'"{re.escape(name)}"', RULES_TEXT)] == []


@pytest.mark.parametrize(
    ("trait", "expected"),
    [
        (Trait("combat reflexes"), ["Combat Reflexes"]),
        (Trait("Doesn’t Breathe", details=("Gills",)), ["Gills"]),
        (Trait("Teeth, Sharp"), ["Sharp Teeth"]),
        (Trait("Teeth", details=("Sharp Beak",)), ["Sharp Beak"]),
        (Trait("Injury Tolerance: Unliving"), ["Unliving"]),
        (Trait("Injury Tolerance", details=("Homogeneous", "No Blood", "Magical")), ["Homogenous", "No Blood"]),
        (Trait("Regeneration", details=("Very Fast: 1 HP/sec",)), ["Regeneration (Very Fast)"]),
        (Trait("Regeneration", details=("Regular",)), ["Regeneration"]),
        (Trait("Bad Sight", details=("Farsighted", "Glasses")), ["Bad Sight (Farsighted)"]),
        (Trait("Knows All the Best Inns"), []),
        (Trait("Enhanced Move 0.5"), ["Enhanced Move"]),
    ],
)
def test_a_trait_finds_its_rows_however_it_is_spelled(trait, expected):
    assert [source.row.name for source in trait.sources()] == expected


def test_a_trait_that_is_bought_and_granted_counts_once():
    sheet = Sheet(traits=(Trait("Combat Reflexes"), Trait("Enhanced Time Sense")))
    assert sheet.features.bonus("dodge") == 1
    assert Sheet(traits=(Trait("Enhanced Time Sense"),)).features.has("alert")


def test_levels_multiply():
    assert Sheet(traits=(Trait("Breath-Holding", 3),)).features.score("breath", 10) == 80
    assert describe(rows("trait")["breath-holding"], 3) == "Time for which breath is held ×8."


def test_a_procedure_is_worded_with_its_figures():
    assert describe(rows("trait")["regeneration (slow)"]).startswith("Heals 1 HP in 12 hours")
