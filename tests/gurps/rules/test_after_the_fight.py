"""Healing, lingering harm and the risen dead, while the clock runs."""

from tests.table import Table
from tracker.files.gurps.tidying import with_sense_for_sight
from tracker.gurps.rules.magic.energy import shares

CLERIC = "add Ann: HP 14; Spells: Banish-15, Major Healing-15; Pool Powerstone 3\nAnn is a PC\nadd Bo\nBo is a PC"


def test_healing_oneself_is_at_minus_the_injury_and_healing_another_is_not():
    table = Table(CLERIC).play("Ann -5 hp", "Bo -5 hp")
    assert table.play("Ann casts Major Healing on Ann, energy 2", "choose cast").target == 15 - 5
    assert table.play("skip", "Ann casts Major Healing on Bo, energy 2", "choose cast").target == 15


def test_between_fights_the_card_opens_on_healing():
    assert "Major Healing" in Table(CLERIC).play("Bo -5 hp", "Ann casts").question.title


def test_the_last_fp_is_paid_last():
    ann = Table(CLERIC).play("Ann -8 fp").combatant("Ann")
    assert (shares(ann, 4, "FP"), shares(ann, 5, "FP")) == ({"FP": 1, "Powerstone": 3}, {"FP": 2, "Powerstone": 3})


def test_shock_does_not_pile_up_over_seconds():
    table = Table("add Bo: HP 15").play("Bo takes 1 cor every second for 4 seconds", "pass 5 seconds")
    assert table["Bo"]["hp"] < 13 and "shock −2" not in table.log


def test_time_does_not_pass_unasked_over_a_foe_who_rises():
    table = Table(CLERIC).play("add Troll: HP 20; Traits: Unkillable 2, Regeneration (Very Fast)", "Troll -300 hp")
    while table.question:
        table.play("skip")
    assert "rises again" in table.play("pass 1 hour").refusal


def test_a_detect_that_the_notes_liken_to_sight_spares_the_blind_their_penalty():
    table = Table("add Wyrm: Traits: Blindness, Detect (Heat); Bite (14): 1d cut, Reach 1\nadd Bo")
    assert table.play("Wyrm attacks Bo").target == 14 - 6
    sheet = table.combatant("Wyrm").sheet.__replace__(notes="Its Detect serves it as well as sight does.")
    table.play("cancel").controller.do(table.system.add("Seer", with_sense_for_sight(sheet)))
    assert table.play("Seer attacks Bo").target == 14
