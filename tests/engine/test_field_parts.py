"""A list's text, taken part by part."""

import pytest

from tracker.engine.field_parts import parts_in, read_unit, with_part
from tracker.engine.questions import Field, Option, Tail

TAILS = (Tail(Option("for {} hours", "hours"), "ill"), Tail(Option("every {}", "cycles")))


def listing(text):
    return Field("failure", "Failure", text, units=(Option("{} hp", "HP"),), joiner=", ", tails=TAILS)


def test_each_tail_is_a_part_and_only_those_that_suit_are_offered():
    parts = parts_in(listing("ill for 2 hours every 3, 1 hp"))
    assert [each.value for each in parts] == ["ill", "for 2 hours", "every 3", "1 hp", ""]
    assert [len(each.tails) for each in parts] == [0, 2, 2, 2, 1]


@pytest.mark.parametrize(
    ("at", "text", "result"),
    [
        (0, "", "1 hp"),
        (0, "2 hp", "2 hp every 3, 1 hp"),
        (1, "", "ill every 3, 1 hp"),
        (2, "every 4", "ill for 2 hours every 4, 1 hp"),
        (4, "every 2", "ill for 2 hours every 3, 1 hp every 2"),
    ],
)
def test_a_tail_goes_with_its_part(at, text, result):
    assert with_part(listing("ill for 2 hours every 3, 1 hp"), at, text) == result


def test_a_unit_may_hold_any_name():
    unit = Option("+{} Guns {Odd} (SMG)", "more")
    assert read_unit("+12 guns {odd} (smg)", [Option("+{}", "plain"), unit]) == (unit, "12")
    assert read_unit("+x", [Option("+{}", "plain")]) == (None, "+x")
