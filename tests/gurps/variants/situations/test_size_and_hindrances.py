import pytest

from tests.both_ways import each, off_and_on, options, reported, targets

rule = pytest.mark.rule
SWORD = "Sword (14): sw cut, Reach 1"
SPEAR = "Spear (14): thr+2 imp, Reach 1"
PISTOL = "Pistol (12): 2d pi, Acc 2, Range 150/1500"
GUARD = "Sword (14): 1d cut; Shield (12): DB 1"
AIMED = "turn Orc\nturn Ann\nAnn attacks Orc, range 2"


@rule("situations.height")
@pytest.mark.parametrize(("feet", "off", "on"), [(4, (7, 9, 8), (7, 11, 8)), (-4, (11, 13, 12), (11, 13, 10))])
def test_height_spares_the_lower_parry_and_the_upper_block(feet, off, on):
    """On the level, with DB 1: Dodge 9, Parry 11, Block 10."""
    tables = off_and_on("situations.height", SWORD, GUARD, f"Ann attacks Orc, feet above {feet}\nroll 10")
    assert [tuple(table.options[key] for key in ("dodge", "parry", "block")) for table in tables] == [off, on]
    assert "(situations.height)" in str(tables[1].play("choose dodge").question.target)


@rule("situations.height")
@pytest.mark.parametrize(("weapon", "feet"), [(SWORD, 6), ("Pike (14): thr imp, Reach 1-3", 9)])
def test_six_feet_is_out_of_reach_and_a_long_weapon_closes_three(weapon, feet):
    off, on = off_and_on(
        "situations.height", weapon, "", f"Ann attacks Orc with {weapon[:4]} at face, feet above {feet}"
    )
    assert (off.purpose, "too far" in on.refusal) == ("attack", True)


@rule("situations.height")
def test_the_neck_is_no_easier_from_above():
    assert targets(off_and_on("situations.height", SWORD, "", "Ann attacks Orc at neck, feet above 2")) == [10, 9]


@rule("situations.tall-targets")
@pytest.mark.parametrize(("weapon", "feet", "needs"), [(SPEAR, 4, 12), (SWORD, 4, 10), (SWORD, 3, 12), (SWORD, 2, 14)])
def test_a_spot_overhead_is_harder_to_strike(weapon, feet, needs):
    off, on = off_and_on("situations.tall-targets", weapon, "", "Ann attacks Orc")
    assert (off.target, on.play(f"set overhead {feet}").target) == (14, needs)


@rule("situations.tall-targets")
def test_the_giants_leg_and_head():
    """The leg is −2, +2 for height and +3 for size. The face is 14 feet up: 4 more yards, for a range of 5."""
    assert targets(off_and_on("situations.tall-targets", SWORD, "SM +3", "Ann attacks Orc at left leg")) == [12, 17]
    tables = off_and_on("situations.tall-targets", PISTOL, "SM +3", "Ann attacks Orc at face, range 1")
    assert targets(tables) == [12 - 5 + 3, 12 - 2 - 5 + 3]


@rule("situations.scale")
def test_each_class_doubles_the_larger_and_halves_the_smaller():
    """The ogre's 8 becomes 4, against doubled HP."""
    ogre = "ST 30; Weight 900"
    down = off_and_on("situations.scale", ogre, "ST 30", "Ann hits Orc for 5 cr\nchoose none")
    assert reported(down, "Orc", "hp") == [25, 20]
    up = off_and_on("situations.scale", ogre, "ST 30", "Orc hits Ann for 8 cr\nchoose none")
    assert reported(up, "Ann", "hp") == [22, 28]
    assert "4 cr (8 ÷2, situations.scale)" in up[1].log


@rule("situations.scale")
def test_a_hit_from_three_classes_up_kills():
    off, on = off_and_on("situations.scale", "ST 20", "HP 30")
    assert "counts it twice" in on.play("scale of Ann 6").log
    assert reported(each([off, on], "Ann hits Orc for 1 cr\nchoose none"), "Orc", "conditions") == [[], ["dead"]]


@rule("situations.scale")
def test_the_larger_is_twice_as_strong_in_a_hold():
    tables = off_and_on("situations.scale", "Weight 900", "", "Orc holds Ann\nAnn breaks free")
    off, on = (next(roll for roll in table.question.rolls.values() if roll.who == 0).target.total for table in tables)
    assert on - off == 10


@rule("situations.distractions")
def test_a_distraction_spares_a_real_fight():
    tables = off_and_on("situations.distractions", SWORD, "", "Ann is distracted\nAnn attacks Orc")
    assert targets(tables) == [12, 14]
    assert tables[1].play("set tournament").target == 12
    assert options(each(tables, "roll 15\nOrc hits Ann"), "dodge") == [7, 8]


@rule("situations.distractions")
@pytest.mark.parametrize(
    ("annoyance", "will", "needs"),
    [("1", "", 13), ("3 will cancels", "roll 10", 14), ("10", "roll 10", 4), ("10", "roll 11", 12)],
)
def test_an_annoyance_spoils_an_aimed_shot(annoyance, will, needs):
    off, on = off_and_on("situations.distractions", PISTOL)
    on.play(f"Ann is annoyed by {annoyance}\nAnn aims at Orc", will)
    assert targets(each([off.play("Ann aims at Orc"), on], AIMED)) == [14, needs]


@rule("situations.clothing")
def test_heels_spoil_a_kick_and_halve_move():
    off, on = off_and_on("situations.clothing", "DX 14; Move 6")
    tables = each([off, on.play("Ann fights in heels")], "Ann attacks Orc with Kick")
    assert (targets(tables), reported(tables, "Ann", "move")) == ([12, 10], [6, 3])
    assert on.play("Ann adjusts clothing")["Ann"]["move"] == 3
    assert on.play("turn Orc\nturn Ann\nAnn adjusts clothing")["Ann"]["move"] == 6


@rule("situations.clothing")
def test_robes_trip_a_runner():
    off, on = off_and_on("situations.clothing", "Move 6")
    assert on.play("Ann fights in robes\nAnn moves 3 yards").question is None
    on.play("Ann moves 1 yard\nroll balance 11")
    assert reported([off.play("Ann moves 4 yards"), on], "Ann", "posture") == ["standing", "prone"]


@rule("situations.clothing")
@pytest.mark.parametrize(("garment", "later"), [("tight clothes", 14), ("corset", 12)])
def test_tight_seams_split_at_the_first_blow(garment, later):
    off, on = off_and_on("situations.clothing", SWORD)
    assert targets(each([off, on.play(f"Ann fights in {garment} skill 2")], "Ann attacks Orc")) == [14, 12]
    assert on.play("roll 15\nturn Orc\nturn Ann\nAnn attacks Orc").target == later


@rule("situations.distractions")
def test_flames_spare_a_snap_shot():
    script = "Ann is partly alight\nAnn attacks Orc, range 2"
    assert targets(off_and_on("situations.distractions", PISTOL, "", script)) == [10, 12]
