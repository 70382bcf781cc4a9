import sys

import pytest

from tracker import __version__
from tracker.cli import qt_check
from tracker.engine.errors import BadInput

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Qt brings all it needs elsewhere")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("play", "SCRIPT"),
        ("play gone.txt", "gone.txt cannot be read: there is no such file"),
        ("play .", "it is a folder"),
        ("play example:bridge", "give it after --from"),
        ("play - --seed x", "not a whole number"),
        ("play - --from example:moon", "example:bridge"),
        ("play - --from gone.encounter", "no such file"),
        ("play - --out gone/a.encounter", "its folder does not exist"),
        ("play - --out example:bridge", "a name of its own"),
        ("play - --loud", "--loud"),
        ("play - --js", "--js"),
        ("plya a.txt", "no subcommand “plya”"),
        ("sheet gone.gcs", "gone.gcs"),
        ("forecast example:bridge --runs 0", "not a whole number from 1"),
        ("picture example:bridge a.png --size 99999x5", "not a size"),
        ("picture example:bridge a.png --view side", "--view"),
        ("picture example:bridge a.encounter", "end it with .png"),
        ("picture example:bridge gone/a.png", "its folder does not exist"),
    ],
)
def test_bad_input_exits_2_with_one_message(cli, words, cause):
    status, out, err = cli(*words.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_version(process):
    status, out, _ = process("--version")
    assert (status, out.strip()) == (0, f"Combat Tracker {__version__}")


@on_linux
def test_no_display_is_a_message_and_not_an_abort(process):
    status, _, err = process()
    assert (status, err.count("\n")) == (2, 1)
    assert "no display" in err


@on_linux
@pytest.mark.parametrize("library", ["libQt6Widgets", "libqxcb"])
def test_a_missing_library_is_named_with_the_command_that_installs_it(monkeypatch, library):
    def load(path, mode):
        if library in path:
            raise OSError("libmissing.so.0: cannot open shared object file")

    monkeypatch.setattr(qt_check.ctypes, "CDLL", load)
    monkeypatch.setattr("platform.freedesktop_os_release", lambda: {"ID": "mint", "ID_LIKE": "ubuntu debian"})
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", "unused")
    with pytest.raises(BadInput, match=r"(?s)libmissing\.so\.0.*sudo apt-get install .*libxcb-cursor0"):
        qt_check.require_qt()


@pytest.mark.parametrize(("command", "cause"), [("play", "not a text file"), ("sheet", "not text")])
def test_binary_data_is_no_script_and_no_sheet(cli, tmp_path, command, cause):
    (tmp_path / "a.txt").write_bytes(b"\x07\x13xy\r\n\x1a\n\0\0\0\rabcd\0\0\0\x01\x7f\x03\xff\x10\x20")
    status, _, err = cli(command, "a.txt")
    assert (status, cause in err) == (2, True)
