import base64
import json

import pytest

from tracker.board.layout import Light, Wall
from tracker.engine.errors import BadInput
from tracker.files.importers.uvtt import read_uvtt

PNG = b"\x89PNG\r\n\x1a\n"


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def written(folder, encoding="utf-8", **changes):
    resolution = {"map_origin": {"x": 2, "y": 12}, "map_size": {"x": 10, "y": 6}, "pixels_per_grid": 64}
    path = folder / "keep.dd2vtt"
    content = {"format": 0.3, "resolution": resolution, "image": base64.b64encode(PNG).decode()} | changes
    path.write_text(json.dumps(content), encoding=encoding)
    return path


def test_walls_are_measured_from_the_picture_and_clipped_to_it(tmp_path):
    lines = [points((0, 13), (4, 13), (4, 20)), points((40, 40), (41, 41)), points((2, 12), (12, 12))]
    found = read_uvtt(written(tmp_path, line_of_sight=lines, objects_line_of_sight=[points((5, 14), (6, 14))]))
    assert found.walls == (Wall((0, 1), (2, 1)), Wall((2, 1), (2, 6)), Wall((0, 0), (10, 0)), Wall((3, 2), (4, 2)))


def test_a_portal_is_a_door_and_stands_open_unless_it_is_closed(tmp_path):
    portals = [
        {"bounds": points((3, 13), (4, 13)), "closed": True},
        {"bounds": points((5, 13), (6, 13)), "closed": False},
        {"bounds": points((54, 16), (54, 17)), "closed": True},
    ]
    walls = read_uvtt(written(tmp_path, portals=portals)).walls
    assert walls == (Wall((1, 1), (2, 1), "door"), Wall((3, 1), (4, 1), "door", open=True))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_map_with_no_lists_opens_however_it_was_saved(tmp_path, encoding):
    assert read_uvtt(written(tmp_path, encoding)) == (PNG, (10, 6), (), (), 0)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"image": ""}, "holds no PNG"),
        ({"image": "é"}, "not a Universal VTT map"),
        ({"resolution": {"map_size": {"x": 0, "y": 3}}}, "map_size.x"),
        ({"line_of_sight": [[{"x": "far", "y": 1}]]}, "line_of_sight"),
    ],
)
def test_a_damaged_map_names_the_file_and_the_cause(tmp_path, changes, cause):
    with pytest.raises(BadInput, match=rf"keep\.dd2vtt.*{cause}"):
        read_uvtt(written(tmp_path, **changes))


def test_lights_are_measured_from_the_picture_and_those_that_miss_it_are_left_out(tmp_path):
    lights = [
        {"position": {"x": 5, "y": 14}, "range": 4, "intensity": 1, "color": "FFECCD8B"},
        {"position": {"x": 40, "y": 14}, "range": 4},
        {"position": {"x": 5, "y": 15}, "range": 4, "intensity": 0},
    ]
    assert read_uvtt(written(tmp_path, lights=lights)).lights == (Light((3, 2), 4, colour="#eccd8b"),)


@pytest.mark.parametrize(("ambient", "darkness"), [("ffffffff", 0), ("ff000000", 10), ("#808080", 5), (None, 0)])
def test_the_ambient_light_is_the_darkness(tmp_path, ambient, darkness):
    assert read_uvtt(written(tmp_path, environment={"ambient_light": ambient})).darkness == darkness


def test_a_colour_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(BadInput, match="“dusk”"):
        read_uvtt(written(tmp_path, environment={"ambient_light": "dusk"}))
