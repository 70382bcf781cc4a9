"""What a later release may add to, and must not change."""

import inspect
import subprocess
import sys

import pytest

import tracker


def test_the_exported_names_and_their_parameters():
    assert tracker.__all__ == ["BadInput", "ScriptedFight", "__version__"]
    public = {name: getattr(tracker.ScriptedFight, name) for name in vars(tracker.ScriptedFight) if name[0] != "_"}
    assert all(member.__doc__ for member in public.values())
    assert {
        name: list(inspect.signature(each).parameters) if callable(each) else None for name, each in public.items()
    } == {
        "new": ["system", "seed"],
        "open": ["source", "seed"],
        "play": ["self", "script", "name"],
        "save": ["self", "path"],
        "state": ["self"],
        "log": None,
        "notices": None,
    }


def test_a_fight_is_played_saved_and_opened(tmp_path):
    fight = tracker.ScriptedFight.new()
    with pytest.raises(tracker.BadInput, match="line 3"):
        fight.play("add Orc: HP 14\nOrc -3 hp\nnonsense")
    fight.save(tmp_path / "a.encounter")
    again = tracker.ScriptedFight.open(tmp_path / "a.encounter")
    assert (again.state()["combatants"][0]["hp"], again.log[0]) == (11, "Orc joins the fight.")


def test_importing_the_package_loads_nothing_else(pytestconfig):
    code = "import sys, tracker; print([name for name in sys.modules if name.startswith('tracker')])"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=pytestconfig.rootpath).strip() == b"['tracker']"
