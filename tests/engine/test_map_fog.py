"""Sight asked about a few hexes agrees with whole fields of view, and traces none."""

import pytest

from tracker.board.fields import field_from
from tracker.board.hexes import Hex
from tracker.board.layout import Wall
from tracker.engine.map_fog import Sight
from tracker.files.encounters import open_encounter
from tracker.gurps.rules.senses.darkness import Light


def walled_fight(darkness=0):
    fight = open_encounter("example:bridge").controller.fight
    board = fight.encounter.board.__replace__(walls=(Wall((8, 2), (9, 11)),), fog="sight", darkness=darkness)
    fight.change(lambda encounter: encounter.__replace__(board=board))
    return fight, next(each for each in fight.encounter.present() if each.player)


@pytest.mark.parametrize("darkness", [0, 10])
def test_the_hexes_found_fogged_one_by_one_are_those_that_are_not_clear(darkness):
    fight, pc = walled_fight(darkness)
    fight.add_effect(pc.id, Light(3))
    board = fight.encounter.board
    hexes = {Hex.at(column, row) for column in range(board.columns) for row in range(board.rows)}
    fogged = {hex for hex in hexes if Sight(fight).fogged((hex,))}
    assert fogged and fogged != hexes
    assert hexes - fogged == Sight(fight).clear


def test_a_public_line_traces_no_field_of_view():
    fight, pc = walled_fight()
    field_from.cache_clear()
    fight.log_public(pc, " looks at ", next(each for each in fight.encounter.present() if not each.player), ".")
    fight.log_public(pc, " waves.")
    assert pc.id in fight.log[-1].witnesses
    assert field_from.cache_info().misses == 0
