"""Every row of situations.toml reads the simplest words that it matches, and changes the rolls that it names."""

import re

import pytest

from tests.gurps.catalogue.probing import Subject, probe, shows, usual_facts
from tracker.gurps.model.catalogue import table

SITUATIONS = table("situations", dict)


def simplest(pattern):
    """Words that a regular expression matches: each first choice, and nothing optional."""
    text = re.sub(r"\\b|\.\*|\(\?<?!.*?\)", "", pattern)
    text = re.sub(r"\[(.).*?]", r"\1", text)
    while group := re.search(r"\(\?:([^()]*)\)(\??)", text):
        text = text.replace(group[0], "" if group[2] else group[1].partition("|")[0])
    return re.sub(r".\?", "", text.partition("|")[0])


def changes(words, roll, tick=""):
    script, key = probe("rolls", roll)
    having = usual_facts(Subject(f'Traits: Knack (bonus "-1 {words}")', tick), script)
    return shows(f"{key} -1", having, usual_facts(Subject(), script))


@pytest.mark.parametrize("row", SITUATIONS["known"], ids=lambda row: simplest(row["words"]))
def test_a_known_situation_applies_by_itself(row):
    assert row["to"]
    assert [roll for roll in row["to"] if not changes(f"to {simplest(row['words'])}", roll)] == []


@pytest.mark.parametrize(("roll", "pattern"), SITUATIONS["could_bear_on"].items(), ids=SITUATIONS["could_bear_on"])
def test_any_other_counts_on_its_rolls_once_it_is_ticked(roll, pattern):
    words = f"{simplest(pattern)} at dusk"
    assert changes(words, roll, f"situation for Ann {words}")
    assert not changes(words, roll)
    assert not changes(words, "DX" if roll not in ("DX", "skill") else "HT", f"situation for Ann {words}")
