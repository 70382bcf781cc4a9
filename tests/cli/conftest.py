import io
import os
import subprocess
import sys
from typing import NamedTuple

import pytest

from tracker.cli.main import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*words, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        return Outcome(main([*map(str, words)]), *capsys.readouterr())

    return run


@pytest.fixture
def process(tmp_path, pytestconfig):
    """Runs the command line as a real process with no display."""

    def run(*words, stdin="", options=(), **variables):
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM")
        environment = {name: value for name, value in os.environ.items() if name not in hidden}
        done = subprocess.run(
            [sys.executable, *options, "-m", "tracker", *words],
            input=stdin.encode(),
            capture_output=True,
            cwd=tmp_path,
            env=environment | {"PYTHONPATH": str(pytestconfig.rootpath)} | variables,
            timeout=120,
        )
        return Outcome(done.returncode, done.stdout.decode(), done.stderr.decode())

    return run
