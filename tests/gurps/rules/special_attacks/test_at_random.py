# ruff: noqa: E501
"""Creatures with every kind of special attack, played at random beside all the other rules."""

import pytest

from tests.random_play import SEEDS, play_at_random
from tests.table import Table

CREATURES = """
add Drake: ST 20; SM 2; Breath (14): 2d burn, Range 10, Cone 3, costs 2 FP, recharge 5 seconds, cyclic (1 second, 3 cycles); Tail (12): 1d cr, Reach 1-2, back arc only; Bite (14): 1d cut, grapples, follow-up 1d-2 tox, repeats while held, heals 1 HP per 2, Reach C
add Fume: Cloud: 1d-3 tox, contact agent, resisted by HT-2, symptom (1/3 HP, nauseated), emanation (2 yd), always on; Curse (14): Will aff, inflicts (DX-2, cumulative), malediction 1, Range 20
add Spider: Traits: Long Spines, Vampiric Bite, Infectious Attack; Web (14): binds (ST 12), sticky, Range 10; Bite (14): 1d imp, follow-up 2d tox, resisted by HT, if resisted 1d, onset 2 seconds, Reach C
add Jelly: SM 1; Engulf (12): engulfs, suffocating, no attack roll, Reach C; Slime: 1d-2 cor, aura, Reach C; Gas (12): HT aff, inflicts (coughing), respiratory agent, Range 10, Radius 2, persistent (10 seconds), preparation 1 second
add Ann: ST 13; HP 30; Skills: Wrestling-14; Sword (14): sw+1 cut, Reach 1
Ann is PC
Ann, Spider join side Heroes
"""
ON_A_MAP = """
map 8 by 8
place Drake at 2,2 facing SE
place Fume at 3,4 facing N
place Spider at 3,2 facing NW
place Jelly at 4,3 facing NW
place Ann at 3,3 facing NW
"""


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ground", ["", ON_A_MAP], ids=["no map", "map"])
def test_special_attacks_at_random(ground, seed, tmp_path):
    play_at_random(Table(CREATURES + ground + "start").controller, seed, tmp_path)
