"""Rows that act at once, as spells, potions and powers bestow them."""

from tests.table import Table

ROWS = """
[[effect]]
name = "Nap"
lasts = 3
features = [{ kind = "condition", name = "dazed" }]

[[effect]]
name = "Sting"
features = [{ kind = "harm", damage = "1d-1 burn", per_level = true, past_dr = true }]

[[effect]]
name = "Balm"
features = [{ kind = "heal", amount = "2" }, { kind = "lift", conditions = ["stunned"] }]
"""


def fight(add_rows, *lines):
    add_rows(effects=ROWS)
    return Table("add Al: HP 20; DR 5\nadd Bo: DX 8\nstart").play(*lines)


def test_a_condition_ends_with_the_row_that_holds_it(add_rows):
    table = fight(add_rows, "effect Nap on Al")
    assert "dazed" in table["Al"]["conditions"]
    assert "dazed" not in table.play(*["next"] * 6)["Al"]["conditions"]


def test_ending_the_row_by_hand_lifts_its_condition(add_rows):
    assert "dazed" not in fight(add_rows, "effect Nap on Al", "end effect Nap")["Al"]["conditions"]


def test_harm_goes_past_dr_and_leaves_nothing_behind(add_rows):
    table = fight(add_rows, "effect Sting on Al", "roll 4")
    assert (table["Al"]["hp"], table["Al"]["effects"]) == (20 - 4, [])


def test_healing_is_doubled_at_20_hp(add_rows):
    table = fight(add_rows, "Al takes 11 cr", "Al is stunned", "effect Balm on Al")
    assert (table["Al"]["hp"], table["Al"]["conditions"]) == (20 - 6 + 2 * 2, [])
