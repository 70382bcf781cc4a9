import pytest

from tests.table import Table
from tracker.engine.errors import BadInput


def glyph(table, name):
    return table.system.glyph(table.combatant(name))


@pytest.mark.parametrize(
    ("name", "sheet", "expected"),
    [
        ("Nobody", "Speed 5", "fa:person"),
        ("Barrow Wyrm", "Speed 5", "fa:dragon"),
        ("Dragon Cultist", "Speed 5", "fa:hands-praying"),
        ("Old Smoky", "Speed 5; Body: Winged Quadruped", "fa:dragon"),
        ("Rex", "IQ 3", "paw"),
        ("Bessie", "Speed 5; Body: Quadruped", "paw"),
        ("Grub", "Speed 5; Short Bow (12): 1d imp, Acc 1, Range 100/150", "bow-arrow"),
        ("Grub", "Speed 5; Broadsword (12): 1d cut", "sword"),
    ],
)
def test_the_figure_follows_the_name_the_body_and_the_weapon(name, sheet, expected):
    assert glyph(Table(f"add {name}: {sheet}"), name) == expected


def test_a_pc_is_not_taken_for_what_she_is_called():
    table = Table("add Raven: Speed 5; Spear (12): 1d imp")
    assert glyph(table, "Raven") == "fa:crow"
    assert glyph(table.play("Raven is a pc"), "Raven") == "spear"


def test_the_figure_does_not_give_away_an_npc_s_spells():
    table = Table("add Stranger: Speed 5; Spells: Fireball-14")
    assert glyph(table, "Stranger") == "fa:person"
    assert glyph(table.play("Stranger is a pc"), "Stranger") == "wizard-hat"


@pytest.mark.parametrize("system", ["gurps", "scifi20"])
def test_the_gm_chooses_another_figure(system):
    table = Table("add Zed: Speed 6\nfigure of Zed ghost", system)
    assert glyph(table, "Zed") == "ghost"
    assert glyph(table.play("figure of Zed automatic"), "Zed") == "fa:person"
    assert glyph(table.play("undo"), "Zed") == "ghost"
    with pytest.raises(BadInput, match="unicorn"):
        table.play("figure of Zed unicorn")


def test_a_quadruped_with_hooves_is_a_horse():
    table = Table("add Thunder: Body: Quadruped; Hooves (12): thr+1 cr, Reach C-1, natural foot")
    assert glyph(table, "Thunder") == "fa:horse"
