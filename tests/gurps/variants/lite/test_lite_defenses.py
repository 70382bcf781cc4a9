import pytest

from tests.both_ways import each, off_and_on, options, purposes, targets

rule = pytest.mark.rule
SWORD = "Sword (18): 1d cut, Reach 1"
HIT = "Ann hits Orc for 3 cut\n"


@rule("lite.one-parry")
def test_a_second_parry_is_refused():
    tables = off_and_on("lite.one-parry", SWORD, SWORD, HIT + "choose parry\nroll 9\n" + HIT)
    assert options(tables, "parry") == [8, None]
    assert tables[1].play("choose parry").question.page == "lite.one-parry"


@rule("lite.shield-db-all")
def test_a_shield_helps_against_a_bullet():
    tables = off_and_on("lite.shield-db-all", "", "Shield (12): DB 2", "Ann hits Orc for 3 pi")
    assert options(tables, "dodge") == [8, 10]
    assert "(lite.shield-db-all)" in str(tables[1].play("choose dodge").question.target)


@rule("lite.simple-parry")
def test_an_axe_parries_after_it_has_attacked():
    script = "Ann attacks Orc\nroll 14\nOrc hits Ann for 3 cut"
    tables = off_and_on("lite.simple-parry", "Axe (12): 1d cut, Parry 0U; Traits: One Arm", SWORD, script)
    assert options(tables, "parry") == [None, 9]


@rule("lite.simple-parry")
def test_the_off_hand_parries_as_well_and_nothing_breaks():
    orc = "DX 4; Knife (18): 1d cut, off hand, 1 lb"
    tables = off_and_on("lite.simple-parry", SWORD + ", 3 lb", orc, HIT + "choose parry")
    assert targets(tables) == [10, 12]
    assert purposes(each(tables, "roll 9")) == ["breakage", None]


@rule("lite.short-skill-list")
def test_judo_is_no_help_against_knockback():
    tables = off_and_on("lite.short-skill-list", "", "DX 11; HP 30; Skills: Judo-15", "Orc takes 8 cr")
    assert (purposes(tables), targets(tables)) == (["knockback"] * 2, [15, 11])


@rule("lite.short-skill-list")
@pytest.mark.parametrize(("skill", "parries"), [("Boxing", [11, 8]), ("Judo", [11, 8]), ("Karate", [11, 11])])
def test_only_brawling_and_karate_parry(skill, parries):
    tables = off_and_on("lite.short-skill-list", "", f"Skills: {skill}-16", "Ann attacks Orc with Punch\nroll 9")
    assert options(tables, "parry") == parries


@rule("lite.short-skill-list")
def test_a_shove_is_on_dx():
    """Sumo at DX+2 adds 2 a die to thrust 1d−2."""
    tables = off_and_on("lite.short-skill-list", "Skills: Sumo Wrestling-14", "", "Ann shoves Orc")
    assert targets(tables) == [14, 10]
    assert [str(table.question.dice) for table in each(tables, "roll 9\nchoose none")] == ["1d", "1d-2"]


@rule("lite.short-skill-list")
def test_load_spares_a_fencer():
    fencer = "Encumbrance 2; Rapier (14): 1d imp, Parry 0F"
    off, on = targets(off_and_on("lite.short-skill-list", fencer, "", "Ann attacks Orc"))
    assert on - off == 2
