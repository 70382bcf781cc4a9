import json

import pytest

from tests.project.script_words import STORED, script_words


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        (["scripts"], ["`WHO takes DAMAGE", "`knockdown`", "`deceptive`", "`dodge`", "Heroes, Foes"]),
        (["scripts", "--system", "scifi20"], ["stabilizes", "`initiative`"]),
        (["switches"], ["`lite.no-skill-cap`", "A Wild Swing keeps its cap."]),
        (["tables"], ["| Combat Reflexes |", "| Fireball |", "| Paut |", "| Counterattack |"]),
    ],
)
def test_a_page_lists_what_the_program_has(cli, words, wanted):
    printed = cli("reference", *words).out
    assert [each for each in wanted if each not in printed] == []


def test_the_stored_words_are_those_of_the_source():
    assert json.loads(STORED.read_bytes()) == script_words(), "Run: python -m tests.project.script_words"
