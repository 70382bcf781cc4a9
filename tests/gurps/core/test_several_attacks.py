"""Several attacks in a turn are counted, move on from a fallen foe, and stop when none can be made."""

from tests.table import Table

YARD = """
map 12 by 12
add Ann: Speed 7; Traits: Extra Attack 1, Night Vision 3; Sword (14): thr+1 imp, Reach 1
Ann joins side Heroes
add Orc
add Imp
add Troll
place Ann at 5,5 facing S
place Orc at 5,6 facing N
place Imp at 6,6 facing N
place Troll at 5,11 facing N
start
Ann attacks Orc
"""


def test_they_are_counted_and_move_on_from_the_fallen():
    table = Table(YARD)
    assert table.question.title == "Ann attacks Orc, 1 of 2"
    table.play("roll 9\nchoose none\nroll 90")
    assert table.question.title == "Ann attacks Imp, 2 of 2"


def test_one_that_cannot_be_made_is_not_asked_for():
    table = Table(YARD + "Imp is dead\nroll 9\nchoose none\nroll 90")
    assert table.question is None
    assert "no foe that a further attack could be made on" in str(table.controller.log[-1])


def test_a_card_says_why_darkness_costs_less_than_it_is():
    table = Table(YARD + "set darkness 5")
    assert ("Darkness 5 with Night Vision", -2) in [(part.label, part.value) for part in table.question.target.parts]
