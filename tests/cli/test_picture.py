import struct

import pytest


@pytest.mark.parametrize("view", ["window", "map", "player", "editor"])
def test_a_picture_of_the_asked_size_needs_no_display(process, tmp_path, view):
    status, _, err = process("picture", "example:bridge", "a.png", "--size", "1280x720", "--view", view)
    assert (status, err) == (0, "")
    data = (tmp_path / "a.png").read_bytes()
    assert (data[1:4], struct.unpack(">II", data[16:24])) == (b"PNG", (1280, 720))


def test_letters_are_drawn_as_themselves_and_not_as_boxes(cli, process, tmp_path):
    for name in ("Ab", "Ba"):  # As boxes, the two would look the same.
        cli("play", "-", "--out", "a.encounter", stdin=f"title {name}")
        process("picture", "a.encounter", f"{name}.png")
    assert (tmp_path / "Ab.png").read_bytes() != (tmp_path / "Ba.png").read_bytes()
