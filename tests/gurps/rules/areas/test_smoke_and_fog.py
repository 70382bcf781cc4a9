import pytest

from tests.gurps.field import field
from tracker.board.hexes import Hex
from tracker.board.lines import line
from tracker.engine.public import public_view
from tracker.gurps.rules.areas.lasting import Area

pytestmark = pytest.mark.rule("vis.darkness")


def scene(smoke):
    return field(f"Ann is a PC\nfog sight\n{smoke}", Ann="10,10 N", Bo="10,3 S", Cy="10,14 N")


def known(table):
    return {each.name for each in public_view(table.system, table.fight).fighters}


def test_the_players_see_through_one_hex_of_smoke_but_not_through_a_cloud():
    assert known(scene("smoke at 10,6 radius 1")) == {"Ann", "Bo", "Cy"}
    table = scene("smoke at 10,6 radius 2")
    assert known(table) == {"Ann", "Cy"}
    assert known(table.play("clear the smoke")) == {"Ann", "Bo", "Cy"}


@pytest.mark.parametrize("centre", ["10,10", "11,9", "4,10", "15,3"])
def test_exactly_the_hexes_behind_two_of_smoke_are_fogged(centre):
    table, clear = scene(f"smoke at {centre} radius 3"), scene("")
    smoke = set(table.fight.encounter.scene.one(Area).hexes)
    assert public_view(table.system, table.fight).seen == {
        hex
        for hex in public_view(clear.system, clear.fight).seen
        if sum(smoke.issuperset(crossing) for crossing in line(Hex.at(10, 10), hex)) < 2
    }
