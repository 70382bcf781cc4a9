import pytest

from tests.scifi20.fights import fight as cunning_fight
from tests.scifi20.fights import hex_of

SWORD, BOMB = "Sword 1d8", "Bomb 2d6, range 6, radius 3, thrown"


def fight(*people, **options):
    return cunning_fight(*people, **options).play("tactics for Al, Bo simple")


@pytest.mark.parametrize(
    ("arms", "before", "weapon"),
    [(f"{BOMB}; {SWORD}", "", "Sword"), (SWORD, "Al drops Sword", "Sword"), (BOMB, "", "Unarmed")],
)
def test_a_fighter_takes_up_a_plain_weapon_and_never_throws_a_grenade(arms, before, weapon):
    played = fight(f"Al: {arms}", "Bo", at=("2,2", "2,3"), before=before).play("play turn")
    assert played.question.title == f"Al attacks Bo: {weapon}"


def test_a_prone_swordsman_stands_up_first():
    played = fight(f"Al: {SWORD}", "Bo", at=("2,2", "2,3")).play("Al is prone", "play turn")
    assert (played["Al"]["posture"], played.target) == ("standing", 0)


@pytest.mark.parametrize(("row", "bonus"), [(7, 0), (8, 2), (13, 2)])
def test_a_foe_beyond_one_move_is_charged(row, bonus):
    played = fight(f"Al: {SWORD}", "Bo", at=("2,0", f"2,{row}")).play("play turn")
    assert (hex_of(played, "Al"), played.target) == (f"2,{row - 1}", bonus)


@pytest.mark.parametrize(("friend", "end"), [("9,9", "2,12"), ("2,12", "2,11")])
def test_a_foe_beyond_a_charge_is_approached_by_a_double_move(friend, end):
    played = fight(f"Al: {SWORD}", "Bo", "Amy", at=("2,0", "2,19", friend)).play("play turn")
    assert (hex_of(played, "Al"), played.active) == (end, "Bo")


def test_a_grappler_squeezes_and_the_pinned_try_to_escape():
    played = fight("Al: BAB 6", "Bo").play("Al grapples Bo", "choose go", "roll 19", "roll 19", "roll 2", "roll 1")
    played.play("Al grapples: kind pin", "choose go", "roll 19", "roll 2", "next", "play turn")
    assert played.purpose == "escape"
    assert played.play("choose go", "roll 2", "roll 19", "play turn").purpose == "hurt"
