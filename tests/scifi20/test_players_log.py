import re

import pytest

from tests.scifi20.fights import table

SHEETS = (
    ("Stamina 90; Con 90; Armor 3; Gun 1d6, range 9, si 40", ("X takes 20 17", "X +13 lb", "damage Gun of X by 13")),
    ("object; AR 3; SI 90", ("X takes 20 17", "X +13 si")),
    ("vehicle; SI 90; AR 3", ("X takes 20 17", "X +13 si", "X evades\nroll 20", "overhaul X at class b for 7 days")),
    ("ship; SI 90; Globe 4; Capacitors 9", ("X flickers at 10\nX takes 20",)),
)


def told(stats, lines, role):
    played = table(f"add X: {stats}", role, *lines)
    return " ".join(entry.text for entry in played.controller.log if entry.audience == "all"), played.log


@pytest.mark.parametrize(("stats", "lines"), SHEETS)
def test_the_players_get_no_figure_of_an_npcs_damage(stats, lines):
    public, whole = told(stats, lines, "")
    assert not re.search(r"\d", public.replace("flickers at 10", ""))
    assert re.search(r"loses \d|absorbs \d", whole)


def test_the_players_get_their_own_figures():
    assert "X loses 37 Stamina and 18 Lifeblood" in told(*SHEETS[0], "X is a pc")[0]


INSIDE = (
    (
        "vehicle; medium; SI 100; Systems: visual; System SI: visual 40",
        ("plot on", "X takes 9 9 crit", "roll location 3"),
        r"X’s visual systems takes \d+ SI",
        "X’s visual systems is hit, and still works.",
    ),
    (
        "ship; Complement: other 70",
        ("internal hit on X", "roll 95", "roll 70"),
        "X loses 7 of its passengers and other crew",
        "X has casualties.",
    ),
)


@pytest.mark.parametrize(("stats", "lines", "exact", "vague"), INSIDE)
def test_a_parts_damage_and_the_count_of_casualties_are_told_only_of_the_players_own(stats, lines, exact, vague):
    public, whole = told(stats, lines, "")
    assert vague in public
    assert re.search(exact, whole)
    assert not re.search(r"\d", public.partition("heading 3.")[2] or public)
    assert re.search(exact, told(stats, lines, "X is a pc")[0])
