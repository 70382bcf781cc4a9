"""Work grows no faster than the job. It is counted in lines run, which do not depend on the machine."""

import sys

import pytest

from tests.table import Table
from tracker.board.hexes import Hex
from tracker.board.paths import shortest_path
from tracker.engine.answerers import by_dice_mode
from tracker.engine.lines import run_script

CELL = "wall from 25.5,25.25 to 29.5,25.25 to 29.5,29.25 to 25.5,29.25 to 25.5,25.25"


def table(*lines, system="gurps"):
    played = Table("", system)
    played.controller.answerer = by_dice_mode
    run_script(played.controller, "\n".join(lines))
    return played


def work(run, *arguments):
    lines, tracer = 0, sys.gettrace()

    def count(*_):
        nonlocal lines
        lines += 1
        return count

    sys.settrace(count)
    try:
        run(*arguments)
    finally:
        sys.settrace(tracer)
    return lines


@pytest.mark.parametrize("system", ["gurps", "scifi20"])
@pytest.mark.parametrize(
    ("before", "line"),
    [("add Ann\nstart", "add {} Orc"), ("add {} Orc", "start"), ("add Ann\nadd {} Orc\nstart", "remove all Orcs")],
)
def test_four_times_the_combatants_take_about_four_times_the_work(system, before, line):
    few, many = (work(table(before.format(count), system=system).play, line.format(count)) for count in (120, 480))
    assert many < 5 * few


def test_copies_are_numbered_on_and_each_gets_a_hex_and_its_rank():
    played = table(
        "map 9 by 9", "add Ann: Speed 7", "add Slug: Speed 1", "add Orc", "place Orc at 4,4", "duplicate Orc x 3"
    )
    listed = list(played.fight.encounter.listed())
    assert [listed[0].name, *sorted(each.name for each in listed[1:-1]), listed[-1].name] == [
        "Ann", "Orc 1", "Orc 2", "Orc 3", "Orc 4", "Slug",
    ]  # fmt: skip
    assert len({each.place.hex for each in listed[1:-1]}) == 4


@pytest.mark.parametrize("line", ["Golem enters the water", "Golem is in agony", "Golem is nauseated"])
def test_a_month_in_which_nothing_can_change_is_as_short_as_a_day(line):
    day, month = (table("add Golem: FP 0", line) for _ in range(2))
    assert work(month.play, "pass 30 days") < 2 * work(day.play, "pass 1 day")
    assert len(month.controller.log) < 12 and month.fight.encounter.clock == 30 * 86_400


def test_a_jump_with_a_roll_every_minute_asks_before_it_goes_on_for_long():
    played = table("add Golem: FP 0; HT 30; HP 9999", "Golem suffers Corrosive air", "pass 365 days")
    assert "2,500 times in the first 1 day 17 hours 40 minutes, and next for Golem" in played.refusal
    assert played.play("choose cancel").fight.encounter.clock == 0


def test_a_huge_blast_costs_the_same_on_any_map():
    small, large = (table(f"map {size}", "add Ann", "place Ann at 9,9") for size in ("30 by 30", "400 by 250"))
    line = "area 1d burn at 5,5 radius 1000"
    table("map 9 by 9", "add Ann", "place Ann at 4,4", line)  # The first use compiles patterns.
    assert work(large.play, line) < 2 * work(small.play, line)


def test_a_way_into_a_shut_room_is_given_up_as_soon_on_any_map():
    small, large = (table(f"map {size}", CELL).fight.encounter.board for size in ("40 by 40", "400 by 250"))
    ends = Hex.at(5, 5), Hex.at(27, 27)
    assert work(shortest_path, large, *ends) < 2 * work(shortest_path, small, *ends)
    assert shortest_path(large, *ends) is None


def test_a_very_fast_fighter_still_goes_as_far_as_its_move():
    played = table("map 200 by 200", "add Jet: Move 150", "place Jet at 5,190 facing N", "start", "Jet moves to 5,40")
    assert (played.question, str(played.combatant("Jet").place.hex)) == (None, "5,40")
    assert table("map 200 by 200", "add Jet: Move 50", "place Jet at 5,190", "start", "Jet moves to 5,135").refusal
