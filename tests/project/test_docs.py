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


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")], ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_its_heading(page):
    for path, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in headings]
