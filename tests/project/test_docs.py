"""Each ```script fence in the docs plays on a new encounter, or on the one it names: ```script example:bridge."""

import re
from pathlib import Path

import pytest

from tracker import ScriptedFight
from tracker.files.examples import system_of

ROOT = Path(__file__).parents[2]
FENCE = re.compile(r"^```script *(\S*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
EXAMPLES = [
    pytest.param(source, script, id=f"{page.relative_to(ROOT).as_posix()}-{number}")
    for page in sorted([ROOT / "README.md", *(ROOT / "docs").rglob("*.md")])
    for number, (source, script) in enumerate(FENCE.findall(page.read_text(encoding="utf-8")), 1)
]


@pytest.mark.parametrize(("source", "script"), EXAMPLES)
def test_a_script_in_the_docs_plays_and_changes_the_fight(source, script):
    fight = ScriptedFight.open(source) if source else ScriptedFight.new(system_of(script, "script"))
    before = fight.state(), fight.log
    fight.play(script)
    assert (fight.state(), fight.log) != before
