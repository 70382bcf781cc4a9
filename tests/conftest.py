"""Tests need no display and never touch the user's own folders."""

import gc
import os
import tempfile
from pathlib import Path

import pytest

os.environ["QT_QPA_PLATFORM"] = os.environ.get("COMBAT_TRACKER_TEST_PLATFORM", "offscreen")
if windows := os.environ.get("WINDIR"):
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(windows, "Fonts")))  # Offscreen, Qt looks for none by itself.

# For whatever runs outside a test: imports, and fixtures of a wider scope.
_SHARED_HOME = tempfile.TemporaryDirectory(prefix="combat-tracker-", ignore_cleanup_errors=True)
os.environ["COMBAT_TRACKER_HOME"] = _SHARED_HOME.name


@pytest.fixture(autouse=True)
def home(monkeypatch):
    """An empty place for each test's settings, library, recovery data and error log."""
    folder = Path(_SHARED_HOME.name, os.urandom(6).hex())
    monkeypatch.setenv("COMBAT_TRACKER_HOME", str(folder))
    return folder


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """The modules and the tests last to the end, and the collector would go over them again and again."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_unconfigure():
    _SHARED_HOME.cleanup()


def pytest_collection_modifyitems(items):
    """`@pytest.mark.rule` may name only what rule_ids.tsv lists. A source without page numbers is cited by heading."""
    lines = Path(__file__).with_name("rule_ids.tsv").read_text(encoding="utf-8").splitlines()
    listed = {line.partition("\t")[0] for line in lines}
    for item in items:
        if unknown := {rule for mark in item.iter_markers("rule") for rule in mark.args} - listed:
            raise pytest.UsageError(f"{item.nodeid} is marked with {unknown}, which tests/rule_ids.tsv lacks.")
