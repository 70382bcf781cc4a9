"""Every key of every technique's row is played with and without it. See probes.toml."""

import re

import pytest

from tests.gurps.catalogue.probing import Subject, differences, facts_of, probe, shows
from tracker.gurps.model.techniques import TechniqueRow, technique_rows

ROWS = {row.name: row for row in technique_rows().values()}
NO_BEARING = {"Set Trap"}
BY_HAND = {"Spinning Punch", "Uppercut", "Hammer Fist", "Exotic Hand Strike", "Lethal Strike"}
SKILLS = ["Broadsword", "Karate", "Judo", "Wrestling", "Brawling", "Acrobatics", "Riding", "Whip", "Bow"]
BLANK = TechniqueRow("")
KEYS = [key for key in BLANK.__struct_fields__ if key not in ("name", "page", "also", "default", "most", "improves")]


def level_of(row):
    return 14 + row.default + 1


def trials(row):
    """Each is the row less one thing, a script, and the difference that the thing must make."""
    for improved in row.improves:
        rest = tuple(each for each in row.improves if each != improved)
        yield row.__replace__(improves=rest), *probe("improves", improved)
    use = f"Ann attacks Orc with {row.name if row.way == 'move' else f'Broadsword, technique {row.name}'}"
    for key in (each for each in KEYS if getattr(row, each) != getattr(BLANK, each)):
        value = getattr(row, key)
        script, expected = probe("techniques", f"{key} {value}" if key in ("way", "needs", "then") else key)
        if key == "way" and row.name in BY_HAND:
            script, expected = probe("techniques", "way move by hand")
        if row.needs and key != "needs":
            script = script.replace("USE", probe("needs", row.needs)[0])
        script = "<Move 6> " * (row.way == "move") + script.replace("USE", use)
        yield (
            row.__replace__(**{key: getattr(BLANK, key)}),
            script,
            expected.format(value, level=level_of(row), balance=12 + (row.falls_at or 0)),
        )


def fault(row, lesser, script, expected):
    brackets = "".join(f" {each}" for each in re.findall(r"\[(.*?)]", script))
    script = re.sub(r"\[.*?]", "", script)
    skills = ", ".join(f"{each}-14" for each in SKILLS)
    subject = Subject(f"Skills: {skills}, {row.name}{brackets}-{level_of(row)}")
    having = facts_of(subject, script)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(technique_rows(), row.name.lower(), lesser)
        is_gone = row.way != lesser.way  # The weapon is then sought on a sheet without the technique.
        lacking = facts_of(Subject(f"Skills: {skills}") if is_gone else subject, script)
    if not shows(expected, having, lacking):
        return f"“{script}” should show “{expected}”: {differences(having, lacking)} {having.get('refusal', '')}"
    return None


@pytest.mark.parametrize("name", ROWS)
def test_each_key_makes_the_difference_that_it_states(name):
    faults = [fault(ROWS[name], *each) for each in trials(ROWS[name])]
    assert faults or name in NO_BEARING, "It does nothing, and is not marked as of no bearing."
    assert not any(faults), "\n".join(filter(None, faults))
