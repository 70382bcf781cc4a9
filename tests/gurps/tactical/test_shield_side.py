import pytest

from tests.table import Table


@pytest.mark.parametrize(("hex", "needed"), [("3,4", 14), ("5,4", 9)])
def test_a_shield_bash_is_a_wild_swing_only_to_the_weapon_side(hex, needed):
    table = Table("add Ann: Shield (14): thr cr, Reach 1, DB 2\nadd Orc: ST 10\nmap 9 by 9\nplace Ann at 4,4 facing N")
    assert table.play(f"place Orc at {hex}", "Ann attacks Orc with Shield, step off").target == needed
