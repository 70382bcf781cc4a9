"""A blast asks only what can matter."""

import pytest

from tests.gurps.field import field
from tracker.engine.dice import Dice
from tracker.engine.errors import BadInput
from tracker.gurps.model.riders import Riders
from tracker.gurps.model.sheet.damage import Damage
from tracker.gurps.rules.areas.bursts import Burst

pytestmark = pytest.mark.rule("area.explosion")
BIG = "ST 40; HP 100"
STAY = "choose ok, Bo dives off, Cy dives off"


def test_one_whom_the_greatest_damage_cannot_hurt_is_left_out():
    """18 ÷ 3 is 6, which DR 6 stops and DR 5 does not."""
    table = field(Ann="1,1 S", Bo=f"10,9 S; {BIG}; DR 6", Cy=f"10,11 N; {BIG}; DR 5").play("blast 3d at 10,10")
    assert table.question.notes == ("Catches Cy (1 yd).", "Cannot hurt Bo.")
    table.play("choose ok, Cy dives off", "roll 18")
    assert (table["Bo"]["hp"], table["Cy"]["hp"], table.question) == (100, 99, None)


def test_a_blast_that_can_hurt_nobody_asks_nothing():
    table = field(Ann="1,1 S", Bo=f"10,9 S; {BIG}; DR 6").play("blast 3d at 10,10")
    assert (table.question, "could not hurt Bo" in table.log) == (None, True)


def test_armor_that_stops_the_damage_does_not_stop_the_knockback():
    table = field(Ann="1,1 S", Bo="10,9 S; ST 8; DR 20").play("blast 3d at 10,10", "choose ok", "roll 18")
    assert "knocked back 1 yard" in table.log


def test_a_dive_is_preselected_only_where_it_takes_something_off_an_average_roll():
    """11 is 3 at a yard and 1 at two; at four yards and at five it is 0."""
    table = field(Ann="1,1 S", Bo=f"10,9 S; {BIG}", Cy=f"10,14 N; {BIG}").play("blast 3d at 10,10")
    assert (table.fields["Bo dives"], table.fields["Cy dives"]) == (True, False)


def test_nobody_gains_by_a_dive_who_has_nowhere_to_go():
    table = field(Ann="20,20 S", Bo=f"0,0 S; {BIG}").play("blast 6d at 1,0")
    assert table.fields["Bo dives"] is False


def test_one_roll_serves_all_and_each_takes_their_share():
    table = field(Ann="1,1 S", Bo=f"10,9 S; {BIG}", Cy=f"10,12 N; {BIG}").play("blast 3d at 10,10", STAY)
    table.play("roll 12 for all")
    assert (table["Bo"]["hp"], table["Cy"]["hp"], table.question) == (100 - 4, 100 - 2, None)


def test_the_roll_for_the_one_struck_may_serve_the_bystanders():
    rocket = "Rocket (14): 3d cr ex, Acc 2, Range 100/200, Shots 1(3)"
    table = field(Ann=f"10,20 N; {rocket}", Di=f"10,10 S; {BIG}", Bo=f"10,9 S; {BIG}", Cy=f"10,8 N; {BIG}")
    table.play("Ann attacks Di", "roll 8", "choose none")
    assert table.question.shared_by == 3
    table.play("roll 12 for all", STAY)
    assert ([table[name]["hp"] for name in ("Di", "Bo", "Cy")], table.question) == ([88, 96, 98], None)


def test_no_other_roll_can_be_made_for_all():
    table = field(Ann="10,10 N", Bo="10,9 S").play("Ann attacks Bo")
    with pytest.raises(BadInput):
        table.play("roll 12 for all")


@pytest.mark.parametrize(("level", "divisor", "reach"), [(1, 6, 6), (2, 4, 9), (3, 2, 18)])
def test_higher_levels_of_explosion_fall_off_more_slowly(level, divisor, reach):
    burst = Burst("blast", Damage(Dice(3), flags=("ex",), riders=Riders(blast_level=level)))
    assert (burst.divisor(2), burst.blast_reach) == (divisor, reach)
