import pytest

from tests.random_play import SEEDS, play_at_random
from tests.table import Table

ARSENAL = {
    "Sapper": "Grenade (13): 2d cr ex [1d], Range 30, thrown, x5, Fuse 2",
    "Rioter": "Molotov cocktail (11): 3d burn, Range 25, thrown, x3",
    "Drake": "DR 3; Breath (14): 2d burn, Range 8, Cone 4, natural mouth; Spit (12): HT-2 aff, Range 9, Radius 2",
    "Miner": "Pick (14): sw+1 imp, Reach 1; Harpoon (13): 1d+2 imp, Range 8/12, thrown",
    "Gaucho": "Lariat (14): special, Range 10, thrown; Bolas (14): 1d-1 cr, Range 30, thrown",
    "Fisher": "Net (14): special, Range 12, thrown; Knife (12): sw-2 cut, Reach C-1",
    "Ninja": "Kusari (15): 1d cr, Reach 1-4; Whip (14): 1d-1 cr, Reach 1-3; Wire garrote (14): special, Reach C",
}
CAST = "\n".join(f"add {name}: HP 30; {gear}" for name, gear in ARSENAL.items())
CAST += "\nSapper, Drake, Gaucho join side Heroes\nSapper arms the grenade"
ON_A_MAP = "\nmap 8 by 8\nwall from 4.5,0 to 4.5,3.25\nfire at 3,4\nsmoke at 6,6\n" + "\n".join(
    f"place {name} at {2 + index % 3},{2 + index // 3}" for index, name in enumerate(ARSENAL)
)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("board", ["", ON_A_MAP], ids=["no map", "map"])
def test_random_play_with_bursts_and_snares(board, seed, tmp_path):
    play_at_random(Table(CAST + board).controller, seed, tmp_path)


AREA_SPELLS = ("Spark Storm", "Force Dome", "Glue", "Grease", "Blackout", "Stench", "Shape Fire", "Mass Daze")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("board", ["", ON_A_MAP + "\nplace Mage at 5,5"], ids=["no map", "map"])
def test_random_play_among_area_spells(board, seed, tmp_path):
    spells = ", ".join(f"{name}-25 (time 1 sec)" for name in AREA_SPELLS)
    table = Table(f"{CAST}\nadd Mage: FP 200; Spells: {spells}{board}")
    for name, subject in zip(AREA_SPELLS[:-1], ARSENAL, strict=True):
        table.play("turn Mage")
        while table.question:
            table.play("skip")
        table.play(f"Mage casts {name} on {subject}, radius 2", "choose cast", "roll spell 5")
    play_at_random(table.controller, seed, tmp_path)
