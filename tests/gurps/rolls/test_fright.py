import pytest

from tests.table import Table


def frightened(row, *more):
    """Ann misses by 1 or, for high rows, by as much as it takes."""
    missed = max(1, row - 18)
    return Table("add Ann").play("fright for Ann", f"roll -{missed}", f"roll {row - missed}", *more)


@pytest.mark.rule("fright.check", "fright.table")
def test_will_is_capped_at_thirteen_and_the_margin_adds_to_the_table():
    table = Table("add Ann: Will 12; Traits: Combat Reflexes\nadd Orc\nAnn joins side Heroes\nstart")
    assert table.play("fright for Ann").target == 13
    assert "8 + 1 = 9" in table.play("roll 14", "roll 8").log
    assert table["Ann"]["conditions"] == ["mentally stunned"]


@pytest.mark.rule("fright.check", "trait.fear")
@pytest.mark.parametrize(
    ("trait", "target"),
    [("Fearlessness 3", 11), ("Fearfulness 2", 6), ("Combat Paralysis", 6), ("Combat Reflexes", 10)],
)
def test_traits_change_the_check(trait, target):
    assert Table(f"add Ann: Traits: {trait}").play("fright for Ann at -2").target == target


@pytest.mark.rule("trait.fear")
def test_the_unfazeable_do_not_roll():
    assert Table("add Ann: Traits: Unfazeable").play("fright for Ann").question is None


@pytest.mark.rule("trait.fear")
def test_combat_paralysis_strikes_when_the_fight_begins():
    table = Table("add Ann: HT 15; Traits: Combat Paralysis").play("start")
    assert table.target == 13
    assert table.play("roll 14")["Ann"]["conditions"] == ["mentally stunned"]


@pytest.mark.rule("fright.table")
def test_the_mildest_fright_passes_after_one_second():
    table = frightened(5, "start")
    assert table["Ann"]["conditions"] == ["mentally stunned"]
    assert table.play("next")["Ann"]["conditions"] == []


@pytest.mark.rule("fright.table")
def test_a_timed_stun_is_followed_by_rolls_at_modified_will():
    table = Table("add Ann: IQ 14; Will 11").play(
        "fright for Ann at -3", "roll 9", "roll 9", "roll duration 2", "start"
    )
    assert table.play("next", "next").question is None
    assert table.play("next").target == 8
    assert table.play("roll 8")["Ann"]["conditions"] == []


@pytest.mark.rule("fright.table")
def test_row_fourteen_costs_fatigue():
    assert frightened(14, "roll duration 2", "roll fatigue 4")["Ann"]["fp"] == 6


@pytest.mark.rule("fright.table")
def test_a_severe_faint_costs_a_hit_point():
    ann = frightened(19, "roll duration 3")["Ann"]
    assert (ann["hp"], ann["conditions"], ann["posture"]) == (9, ["unconscious"], "prone")


@pytest.mark.rule("fright.table")
def test_retching_lasts_twenty_five_less_ht_seconds_and_then_until_a_roll():
    table = frightened(12, "start", "Ann rolls DX")
    assert table.target == 5
    assert table.play("skip", *["next"] * 14).question is None
    assert table.play("next", "roll recovery 11", "next", "roll recovery 10")["Ann"]["conditions"] == []
    assert table["Ann"]["fp"] == 9


@pytest.mark.rule("fright.table")
def test_the_worst_row_takes_a_point_of_iq_and_leaves_a_scar():
    sheet = frightened(40, "roll duration 1").combatant("Ann").sheet
    assert sheet.iq == 9
    assert "-15 points" in sheet.traits[0].name
