# ruff: noqa: E501
from random import Random

import pytest

from tests.random_play import SEEDS, play_at_random
from tests.table import Table
from tracker.engine.rulebook import Preset
from tracker.files.encounters import open_encounter
from tracker.files.examples import example_names
from tracker.gurps.rulebook import RULEBOOK

MELEE = """
add Monk: ST 12; DX 14; Traits: Trained by a Master, Extra Attack, Luck; Skills: Karate-16, Judo-15, Wrestling-14, Acrobatics-14, First Aid-12
add Mage: Energy Reserve 5; Spells: Fireball-15, Haste-14 (cost 2, upkeep 1, duration 2 sec), Blink-12 (Blocking); Staff (12): sw+2 cr, Reach 1-2, ST 7†
add Gunner: TL 8; DR 8/2* (torso); Rifle (14): 5d pi, Acc 4, Range 500/3500, RoF 12, Shots 30+1(3), Bulk -5, Rcl 2; Knife (12): sw-2 cut, thr imp, Reach C-1, sheathed
add Brute: ST 20; SM +1; HT 13; DR 3 (Tough Skin); Traits: Berserk, High Pain Threshold; Axe (13): sw+3 cut, Reach 1-2*, Parry 0U, ST 13‡, 8 lb
add Wolf: ST 10; DX 12; IQ 4; Move 9; Body: Quadruped; Bite (14): 1d-1 cut + follow-up 1d-2 tox
add Golem: ST 16; FP N/A; DR 4; Traits: Injury Tolerance (Homogenous); Spear (12): thr+2 imp, Reach 1, 4 lb; Shield (11): DB 2
Monk, Mage, Gunner are PC
Monk, Mage, Gunner join side Heroes
"""
ON_A_MAP = """
map 8 by 8
place Monk at 2,2 facing SE
place Mage at 1,3 facing SE
place Gunner at 0,0 facing SE
place Brute at 3,2 facing NW
place Wolf at 3,3 facing NW
place Golem at 5,5 facing NW
wall from 4.5,0 to 4.5,3.25
"""
IN_THE_THICK = """
edit Gunner: Machine gun (14): 7d pi, Acc 5, Range 900/4000, RoF 10, Shots 100(5), Bulk -7, Rcl 2, Malf 12, ST 11B†, main hand
edit Golem: Missile (12): 6d cr ex, Acc 3, Range 200/2000, Shots 1(3), guided, sheathed
switch basic.malfunctions on
Monk grapples Brute at neck
roll 9
choose none
Mage takes 6 cut to left arm
roll 9
"""


def legal_mix(random):
    switches = frozenset()
    for switch in RULEBOOK.switches:
        if random.random() < 0.4 and not RULEBOOK.clash(switches | {switch}):
            switches |= {switch}
    return switches


def with_switches(controller, switches):
    controller.fight.go_to(controller.encounter.__replace__(switches=switches))
    return controller


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", example_names())
def test_each_example(name, seed, tmp_path):
    play_at_random(open_encounter(f"example:{name}").controller, seed, tmp_path)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("preset", RULEBOOK.all(Preset), ids=lambda preset: preset.name)
def test_each_preset(preset, seed, tmp_path):
    start = Table(MELEE + ON_A_MAP * (seed % 2)).controller
    play_at_random(with_switches(start, preset.switches), seed, tmp_path)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("board", ["", ON_A_MAP], ids=["no map", "map"])
def test_any_legal_mix_of_switches(board, seed, tmp_path):
    play_at_random(with_switches(Table(MELEE + board).controller, legal_mix(Random(seed))), seed, tmp_path)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_fight_that_starts_in_a_hold_among_heavy_weapons(seed, tmp_path):
    play_at_random(Table(MELEE + ON_A_MAP * (seed % 2) + IN_THE_THICK).controller, seed, tmp_path)
