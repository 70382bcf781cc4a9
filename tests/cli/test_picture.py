import struct

import pytest


@pytest.mark.parametrize("view", ["window", "map", "player"])
def test_a_picture_of_the_asked_size_needs_no_display(process, tmp_path, view):
    status, _, err = process("picture", "example:bridge", "a.png", "--size", "1280x720", "--view", view)
    assert (status, err) == (0, "")
    data = (tmp_path / "a.png").read_bytes()
    assert (data[1:4], struct.unpack(">II", data[16:24])) == (b"PNG", (1280, 720))
