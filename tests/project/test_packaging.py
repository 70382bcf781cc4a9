import importlib.util
import json
import os
import subprocess
import sys
import tomllib
import zipfile
from itertools import chain
from types import SimpleNamespace

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

from tracker.cli.qt_check import DEBIAN_PACKAGES


def test_a_wheel_holds_everything_and_opens_the_example_elsewhere(pytestconfig, tmp_path):
    root = pytestconfig.rootpath
    with zipfile.ZipFile(next(WheelBuilder(str(root)).build(directory=str(tmp_path), versions=["standard"]))) as wheel:
        names = set(wheel.namelist())
        wheel.extractall(tmp_path / "site")
    resources = [path.relative_to(root / "resources") for path in (root / "resources").rglob("[!.]*.*")]
    assert {".svg", ".txt"} <= {path.suffix for path in resources}
    assert names >= {f"tracker/bundled/{path.as_posix()}" for path in resources} | {"tracker/py.typed"}
    assert names >= {path.relative_to(root).as_posix() for path in (root / "tracker").rglob("*.py")}
    printed = subprocess.check_output(
        [sys.executable, "-m", "tracker", "play", "-", "--from", "example:bridge", "--json"],
        input=b"",
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
    )
    assert len(json.loads(printed)["combatants"]) == 8


@pytest.fixture
def run(pytestconfig, monkeypatch, tmp_path):
    """run.py, with its installers recorded in `commands` instead of run."""
    spec = importlib.util.spec_from_file_location("run", pytestconfig.rootpath / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.VENV, module.commands = tmp_path, []
    module.install = lambda *command: module.commands.append(" ".join(map(str, command))) or True
    return module


def test_run_py_installs_the_packages_that_the_message_names(run):
    assert run.QT_PACKAGES == DEBIAN_PACKAGES


def test_python_packages_are_installed_only_when_missing(run):
    run.works, run.install_packages = lambda *command: True, lambda wanted: None
    for group in ("", "", "dev", "", "dev"):
        run.prepare(group)
    assert [("msgspec" in command, "pytest" in command) for command in run.commands] == [(True, False), (True, True)]


@pytest.mark.skipif(sys.platform != "linux", reason="apt")
@pytest.mark.parametrize(
    ("user", "terminal", "answer", "programs"),
    [(0, False, "", {"env"}), (1000, False, "y", set()), (1000, True, "\n", set()), (1000, True, "y\n", {"sudo"})],
)
def test_sudo_is_used_only_after_a_yes(run, monkeypatch, user, terminal, answer, programs):
    run.missing_packages = lambda wanted: wanted
    monkeypatch.setattr(run.shutil, "which", lambda name: name)
    monkeypatch.setattr(os, "geteuid", lambda: user)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: terminal, readline=lambda: answer))
    run.install_packages("libegl1")
    assert {command.split()[0] for command in run.commands} == programs


def test_the_lock_pins_every_dependency_within_its_range(run, pytestconfig):
    project = tomllib.loads((pytestconfig.rootpath / "pyproject.toml").read_text(encoding="utf-8"))
    lines = (line for line in run.LOCK.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    pinned = dict(line.partition(" ;")[0].split("==") for line in lines)
    for wanted in map(Requirement, chain(project["project"]["dependencies"], *project["dependency-groups"].values())):
        assert pinned[wanted.name.lower()] in wanted.specifier
    run.works, run.install_packages = lambda *command: True, lambda wanted: None
    run.prepare("")
    assert f"-c {run.LOCK}" in run.commands[0]
