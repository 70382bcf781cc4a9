import pytest

from tests.table import Table
from tracker.engine.errors import BadInput

SPELLS = (
    "Sleep-14 (Regular, cost 4, time 3 sec, resisted by HT), "
    "Haste-15 (Regular, cost 2, upkeep 1, time 1 sec, duration 3 sec), "
    "Fireball-15 (Missile, cost 2), Blink-13 (Blocking, cost 2), Daze-20 (Regular, cost 3, resisted by Will)"
)


def duel(extra=""):
    return Table(
        f"add Mage: Speed 6; Skills: Innate Attack-13; Spells: {SPELLS}{extra}\nadd Orc: Club (12): 1d cr\n"
        "Mage is a PC\nMage joins side Heroes\nstart"
    )


def test_a_regular_spell_is_at_minus_one_a_yard():
    table = duel().play("map 10 by 10", "place Mage at 0,0", "place Orc at 0,4", "Mage casts Haste on Orc")
    assert table.options["cast"] == 11


def test_seconds_of_concentration_are_counted_before_the_roll():
    table = duel().play("Mage casts Sleep on Orc, yards 2", "choose cast", "next", "next", "Mage casts", "next", "next")
    assert table.question is None
    assert table.play("Mage casts").target == 12


@pytest.mark.parametrize(
    ("line", "total", "fp"), [("Haste", 10, 9), ("Daze", 15, 9), ("Haste, cost 5", 16, 9), ("Haste", 4, 10)]
)
def test_cost_falls_with_skill_and_a_failure_costs_one(line, total, fp):
    assert duel().play(f"Mage casts {line}", "choose cast", f"roll spell {total}")["Mage"]["fp"] == fp


def test_a_pool_pays_first_and_hp_can_pay():
    table = duel("; Energy Reserve 3").play("Mage casts Haste, cost 6", "choose cast", "roll 10")
    assert ("Energy Reserve 0/3" in table.badges("Mage"), table["Mage"]["fp"]) == (True, 8)
    assert duel().play("Mage casts Haste, source HP", "choose cast", "roll 10")["Mage"]["hp"] == 9


@pytest.mark.parametrize(("total", "resists"), [(6, True), (7, False)])
def test_a_resisted_spell_runs_the_contest_under_the_rule_of_sixteen(total, resists):
    table = duel().play("Mage casts Daze on Orc, effect -3 attack", "choose cast")
    assert table.target == 16
    assert ("Daze" in table.play("roll 12", f"roll resistance {total}").badges("Orc")) != resists


def test_a_running_spell_costs_one_off_others_and_asks_for_upkeep():
    table = duel().play("Mage casts Haste, effect +1 move, upkeep 2", "choose cast", "roll 10", "next", "next")
    assert table.play("Mage casts Sleep").options["cast"] == 13
    assert table.play("cancel", "next", "next", "next", "next").purpose == "upkeep"
    assert (table.play("choose keep")["Mage"]["fp"], table["Mage"]["move"]) == (8, 7)
    assert table.play(*["next"] * 6, "choose end")["Mage"]["move"] == 6


def test_a_missile_is_built_held_and_thrown():
    table = duel().play("Mage casts Fireball", "choose cast", "roll 10", "next", "next", "Mage enlarges the missile")
    assert (table["Mage"]["fp"], "Fireball 4d" in table.badges("Mage")) == (7, True)
    assert table.play("next", "next", "Mage attacks Orc, range 5").target == 11
    assert table.play("roll 10", "choose none", "roll 5")["Orc"]["hp"] == 5
    assert "Fireball 4d" not in table.badges("Mage")


def test_a_missile_goes_off_in_the_hand_of_a_caster_who_flinches():
    table = duel().play("Mage casts Fireball", "choose cast", "roll 10", "Mage takes 1 cr", "roll 11", "roll 3")
    assert table["Mage"]["hp"] == 6


def test_a_blocking_spell_is_a_defense_once_a_turn_and_never_the_default():
    table = duel().play("Orc hits Mage for 3 cr")
    assert (table.options["spell"], table.question.default) == (13, "dodge")
    mage = table.play("choose spell", "roll 12")["Mage"]
    assert (mage["hp"], mage["fp"]) == (10, 8)
    assert table.play("Orc hits Mage for 3 cr").options["spell"] is None


def test_magic_resistance_counts_against_the_caster_and_for_the_subject():
    table = Table("add Mage: DX 12; Spells: Sleep-14\nadd Orc: Traits: Magic Resistance 3")
    assert table.play("Mage casts Sleep on Orc, resisted HT", "choose cast").target == 14 - 3
    assert table.play("roll 8").target == 10 + 3


def test_a_jet_must_be_cast_and_grows_with_its_energy():
    jet = ", Flame Jet-14 (Regular, cost 3); Flame Jet (13): 1d burn/point, natural body, tag spell"
    with pytest.raises(BadInput, match="no weapon “Flame Jet”"):
        duel(jet).play("Mage attacks Orc with Flame Jet")
    table = duel(jet).play("Mage casts Flame Jet", "choose cast", "roll spell 10", "next", "next")
    assert "Flame Jet, 1 s" in table.badges("Mage")
    table.play("Mage attacks Orc with Flame Jet", "roll attack 10", "choose dodge", "roll dodge 15")
    assert table.question.title.startswith("3d burn to Orc")
    assert (table.play("roll 3", "next").purpose, table.question.default) == ("upkeep", "end")
    assert table.play("choose end")["Mage"]["effects"] == []


def hasted(*subjects):
    table = duel()
    for subject in subjects:
        table.play("turn Mage", f"Mage casts Haste on {subject}, effect +1 move, duration 60", "choose cast", "roll 9")
    return table


def test_a_spell_that_is_cast_again_replaces_the_one_on_that_subject():
    table = hasted("Orc", "Mage", "Orc")
    assert (table["Orc"]["move"], table.play("turn Mage", "Mage casts Sleep").options["cast"]) == (6, 14 - 2)


def test_the_menu_ends_one_spell_and_leaves_the_others():
    table = hasted("Orc").play(
        "turn Mage", "Mage casts Daze on Mage, duration 60, resisted none", "choose cast", "roll 9"
    )
    (offer,) = [each for each in table.system.offers(table.fight, table.id("Mage")) if "spell Haste" in each.label]
    table.controller.do(offer.command)
    assert (table["Orc"]["move"], "Daze" in table["Mage"]["effects"]) == (5, True)


def test_a_senseless_caster_keeps_no_spell_up():
    table = hasted("Orc").play("Mage is unconscious", "pass 61 seconds")
    assert (table.question, table["Orc"]["move"]) == (None, 5)


def test_a_pool_is_recharged_up_to_its_size():
    table = duel("; Energy Reserve 3").play("Mage -2 from pool Energy Reserve", "Mage +5 to pool Energy Reserve")
    assert "Energy Reserve 3/3" in table.badges("Mage")
