"""Fitting a picture takes along all that is on the map."""

import base64
from random import Random

import pytest

from tests.table import Table
from tracker.board.hexes import Hex
from tracker.board.paths import flood_hexes
from tracker.engine.errors import BadInput
from tracker.engine.map_fitting import fitted_to_distance, in_picture, placed
from tracker.engine.mapping import fit_picture
from tracker.engine.public import public_view
from tracker.gurps.rules.areas.lasting import Area

SIZE = 1000, 600
PICTURE = base64.b64encode(b"\x89PNG\r\n\x1a\n").decode()
ROOM = "wall from 9.5,3.75 to 15.5,3.75 to 15.5,9.25 to 9.5,9.25 to 9.5,3.75"


def pictured(*lines):
    """At 50 pixels a hex."""
    return Table("\n".join(("map 23 by 12", f"background picture {PICTURE}", "add Ann", "add Orc", *lines)))


def fit(played, pixels, degrees=0):
    new = placed(played.fight.encounter.board.background, SIZE, pixels, degrees)
    played.controller.do(fit_picture(*SIZE, pixels, new.origin, degrees))
    return played.fight.encounter.board


def test_a_known_distance_rescales_the_picture_with_its_walls_and_labels():
    played = pictured("wall from 0,1 to 0,3", "label Well at 0,3")
    new = fitted_to_distance(played.fight.encounter.board.background, SIZE, (0, 1), (0, 3), hexes=4)
    assert new.pixels_per_hex == 25
    board = fit(played, 25)
    assert in_picture(board.background, board.walls[0].end) == pytest.approx((50 / 3**0.5, 175))
    assert board.labels[0].at == board.walls[0].end
    assert (board.columns, board.rows) == (46, 24)


def test_at_three_times_the_size_one_hex_becomes_nine():
    """The centre of 4,4 is 4.67 columns and 4.5 rows from the corner, so it goes to 13.33 across and 13 down."""
    played = pictured("paint mud at 4,4", "clear fog at 4,4", "smoke at 4,4 radius 1", "place Ann at 4,4")
    before = played.fight.encounter
    board = fit(played, 50 / 3)
    mud = board.patches[0].hexes
    assert len(mud) == 9 and Hex.at(14, 13) in mud
    assert board.revealed == mud == set(played.fight.encounter.scene.one(Area).hexes)
    assert played.combatant("Ann").place.hex in mud
    played.controller.undo()
    assert played.fight.encounter == before


@pytest.mark.parametrize("seed", range(12))
def test_tokens_and_ground_stay_in_their_rooms(seed):
    random = Random(seed)
    lines = "paint floor at 10,4 to 15,8", "paint crates at 2,2", "place Ann at 10,4", "place Orc at 9,4"
    played = pictured(ROOM, *lines, "add Bo", "place Bo at 10,5", "label In at 12.5,6.5")
    board = fit(played, random.uniform(15, 110), random.choice((0, 90, 7)))
    room = set(flood_hexes(board, Hex.containing(board.labels[0].at), 999).costs)
    ann, bo, orc = (played.combatant(name).place.hex for name in ("Ann", "Bo", "Orc"))
    assert ann != bo and {ann, bo} <= room and orc not in room and board.holds(orc)
    ground = {patch.terrain.name: patch.hexes for patch in board.patches}
    assert ground["floor"] <= room and len(ground["floor"]) >= 0.75 * len(room)
    assert ground["crates"] and ground["crates"].isdisjoint(room)


def test_what_stands_beside_the_picture_is_kept_and_turns_with_it():
    played = pictured("map 40 by 30", "place Ann at 2,28 facing N", "paint mud at 38,2")
    board = fit(played, 50, 120)
    place = played.combatant("Ann").place
    assert place.facing == 2
    assert in_picture(board.background, place.hex.centre) == pytest.approx((115, 1425), abs=30)
    assert [patch.terrain.name for patch in board.patches] == ["mud"]


def test_a_fit_or_a_size_past_the_limit_is_refused_and_changes_nothing():
    played = pictured("place Ann at 4,4")
    before = played.fight.encounter
    with pytest.raises(BadInput, match="100,000 hexes"):
        fit(played, 2)
    with pytest.raises(BadInput, match="401 by 250"):
        played.play("map 401 by 250")
    assert played.fight.encounter is before


@pytest.mark.parametrize("pixels", [20, 35, 70])
def test_what_the_party_remembers_goes_with_the_picture_as_they_last_saw_it(pixels):
    """Ann has been in the room and left it, and since then its mud has turned to ice and a wall has gone up."""
    played = pictured(
        ROOM, "Ann is a PC", "paint mud at 11,5 to 13,7", "place Ann at 12,6", "place Orc at 2,2", "start"
    )
    played.play("place Ann at 2,6", "paint ice at 11,5 to 13,7", "wall from 14.5,5.25 to 14.5,6.75")
    board = fit(played, pixels)
    view = public_view(played.system, played.fight)
    (ice,) = board.patches
    assert ice.hexes <= view.remembered - view.seen
    assert [(patch.terrain.name, patch.hexes) for patch in view.board.patches] == [("mud", ice.hexes)]
    assert played.fight.encounter.memory.new_walls == board.walls[-1:]
