"""Self-control rolls: those that the book calls for, and those that the card offers."""

import pytest

from tests.gurps.field import PISTOL, SWORD, parts
from tests.table import Table
from tracker.gurps.rules.maneuvers.bar import turn_offers

pytestmark = pytest.mark.rule("trait.berserk")


def duel(traits, stats=SWORD):
    return Table(
        f"add Ann: Speed 6; {stats}; Traits: {traits}\nadd Orc: {SWORD}\nOrc joins side Foes\nAnn joins side Us"
    )


def offered(table):
    return [offer.label for offer in turn_offers(table.fight) if offer.label.startswith("Resist")]


@pytest.mark.parametrize("trait", ["Battle Rage (9)", "Berserk (9; Battle Rage)"])
def test_battle_rage_is_rolled_as_the_fight_begins(trait):
    table = duel(trait).play("start")
    assert table.target == 9
    assert "berserk" in table.play("roll 10")["Ann"]["conditions"]


def test_epilepsy_is_a_ht_roll_and_a_seizure_of_1d_minutes():
    table = duel("Epilepsy", "HT 11").play("start")
    assert table.target == 11
    assert "in a seizure" in table.play("roll 12", "roll 2")["Ann"]["conditions"]


def test_on_the_edge_is_rolled_each_turn_and_forces_an_all_out_attack():
    table = duel("On the Edge").play("start", "roll 13", "Ann attacks Orc")
    assert "All-Out Attack" in table.refusal
    assert table.play("cancel", "next", "next", "roll 8", "Ann attacks Orc").purpose == "attack"


def test_post_combat_shakes_go_to_the_fright_table():
    table = duel("Post-Combat Shakes (9)").play("start", "end fight", "choose end", "roll 12", "roll 3")
    assert "3 + 3 = 6" in table.log


@pytest.mark.parametrize(
    ("trait", "cause", "number", "refused", "reason"),
    [
        ("Bad Temper", "Ann takes 1", 12, "Ann evaluates Orc", "must attack"),
        ("Bloodlust", "Orc is unconscious", 12, "Ann declares wait", "must attack"),
        ("Impulsiveness", "Ann declares wait", 12, "Ann evaluates Orc", "must attack"),
        ("Overconfidence", "Ann declares evaluate", 12, "Ann declares wait", "must attack"),
        ("Cowardice", "", 7, "Ann attacks Orc", "will not fight"),
        ("Confused", "", 12, "Ann attacks Orc", "must Do Nothing"),
        ("Indecisive", "", 10, "Ann attacks Orc", "must Do Nothing"),
    ],
)
def test_an_urge_is_offered_when_it_comes_up_and_a_failure_binds(trait, cause, number, refused, reason):
    table = duel(trait).play("start")
    assert table.question is None and bool(offered(table)) == (not cause)
    assert offered(table.play(cause)) == [f"Resist {trait}"]
    assert table.play(f"self-control for Ann against {trait}").target == number
    assert reason in table.play("roll 14", refused).question.title


def test_a_later_success_ends_dithering():
    table = duel("Confused").play("start", "self-control for Ann against Confused", "roll 14", "next", "next")
    assert offered(table) == ["Resist Confused"]
    assert table.play("self-control for Ann against Confused", "roll 8", "Ann attacks Orc").purpose == "attack"


def test_a_phobia_that_is_mastered_still_unnerves_and_each_has_its_own_number():
    table = duel("Pyrophobia (Fire; 9), Phobia (Spiders; 15)").play(
        "start", "self-control for Ann against Phobia (Pyro"
    )
    assert table.target == 9
    assert table.play("roll 8", "Ann attacks Orc").target == 14 - 3


@pytest.mark.parametrize(("kind", "skill"), [("Mild", 12), ("Severe", 9)])
def test_a_flashback_comes_on_six_or_less(kind, skill):
    table = duel(f"Flashbacks ({kind})").play("start", "self-control for Ann against Flashbacks", "roll 6", "roll 4")
    assert table.play("Ann attacks Orc").target == skill


def test_a_crippling_flashback_stops_all_action():
    table = duel("Flashbacks (Crippling)").play("start", "self-control for Ann against Flashbacks", "roll 6", "roll 4")
    assert "must Do Nothing" in table.play("Ann attacks Orc").refusal


def test_a_coward_is_easily_frightened_in_a_fight():
    assert parts(duel("Cowardice (9)").play("start", "fright for Ann"))["Cowardice"] == -3


def test_a_reluctant_killer_shoots_badly_at_a_person_and_cannot_aim():
    table = duel("Pacifism: Reluctant Killer", PISTOL).play(
        "Ann aims at Orc", "next", "next", "Ann attacks Orc, range 2"
    )
    assert table.target == 14 - 4
    assert table.play("set victim no person").target == 14 + 2


def test_total_nonviolence_refuses_an_attack():
    assert "will not lift a hand" in duel("Pacifism (Total Nonviolence)").play("Ann attacks Orc").question.title
