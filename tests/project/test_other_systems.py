"""What Windows and macOS need, as far as it can be observed on any system."""

import errno
import os
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.table import Table
from tracker.cli import console
from tracker.files import atomic, folders
from tracker.files.recovery import Recovery, abandoned_fights, recovery_folder
from tracker.forecast.workers import Workers


@pytest.mark.parametrize(("refuses", "calls"), [(False, ["full"]), (True, ["full", "plain"])])
def test_macos_flushes_the_drives_own_cache_where_it_can(monkeypatch, refuses, calls):
    made = []

    def fcntl(descriptor, command):
        made.append(command)
        if refuses:
            raise OSError(errno.ENOTSUP, "")

    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
    monkeypatch.setattr(atomic, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(os, "fsync", lambda descriptor: made.append("plain"))
    atomic.sync(0)
    assert made == calls


def test_a_saved_fight_is_not_offered_though_a_scanner_holds_its_recovery_data(monkeypatch):
    recovery, unlink = Recovery(), Path.unlink
    recovery.record(Table("add Orc").controller)

    def held(path, missing_ok=False):
        if path.name == "state.json":
            raise PermissionError
        unlink(path, missing_ok)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", held)
        recovery.discard()
        assert abandoned_fights() == ([], [])
    assert (abandoned_fights(), list(recovery_folder().iterdir())) == (([], []), [])


def test_windows_tells_of_a_closed_pipe_as_an_invalid_argument(monkeypatch):
    def write(text):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(console, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(sys, "stdout", SimpleNamespace(write=write, flush=lambda: None))
    with pytest.raises(BrokenPipeError):
        console.show(["Orc"])


@pytest.mark.skipif(sys.platform == "win32", reason="a link stands in for the redirection")
def test_a_redirected_data_folder_is_named_by_its_real_path(monkeypatch, tmp_path):
    (tmp_path / "real").mkdir()
    (tmp_path / "seeming").symlink_to(tmp_path / "real")
    monkeypatch.delenv(folders.HOME_VARIABLE)
    monkeypatch.setattr(folders.platformdirs, "user_data_path", lambda *_, **__: tmp_path / "seeming")
    assert folders.data_folder() == (tmp_path / "real").resolve()


@pytest.mark.timeout(60)
def test_a_worker_is_dismissed_before_it_has_read_an_order_larger_than_its_pipe():
    encounter = Table(f"add Orc: Notes: {'long ' * 300}\nduplicate Orc x 100").controller.encounter
    workers, before = Workers(1), set(threading.enumerate())
    workers.play(encounter, seed=0, runs=1)
    senders = set(threading.enumerate()) - before
    workers.dismiss()
    for sender in senders:
        sender.join(30)
    assert senders and not any(sender.is_alive() for sender in senders)
