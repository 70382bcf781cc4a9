"""Wild Talent, Modular Abilities, a placeholder for many spells, and DR that absorbs or reflects."""

from tests.random_play import assert_survives_saving
from tests.table import Table


def fight(stats):
    return Table(f"add Ann: IQ 13; DX 12; Speed 7; {stats}\nadd Orc: Club (12): 2d cr\nAnn is a PC")


def test_wild_talent_gives_a_skill_at_its_attribute_for_one_turn_and_once(tmp_path):
    table = fight("Traits: Wild Talent").play("start", "Ann uses Wild Talent", "set skill Whip", "choose ok")
    assert table.combatant("Ann").sheet.skill("Whip").level == 12
    assert_survives_saving(table.controller, tmp_path / "talent.encounter")
    assert table.play("next", "next").combatant("Ann").sheet.skill("Whip") is None
    assert table.play("Ann uses Wild Talent").purpose == "refusal"


def test_a_slot_holds_one_thing_until_the_next_takes_its_place():
    table = fight("Traits: Modular Abilities 1").play("Ann uses Modular Abilities", "set spell Armor", "choose ok")
    table.play("Ann casts Armor on Ann, energy 4", "choose cast")
    assert table.target == 13
    table.play("roll 9", "Ann uses Modular Abilities", "set kind traits", "set trait High Pain Threshold", "choose ok")
    assert table.combatant("Ann").sheet.spells == ()
    assert (table.play("Ann takes 5 cr")["Ann"]["hp"], table["Ann"]["shock"]) == (10 - (5 - 2), 0)


def test_an_entry_for_many_spells_casts_the_one_picked_at_its_level():
    table = fight("Spells: Dozens of spells-20").play("Ann casts", "choose cast")
    assert table.question.notes == ("This stands for many spells. Pick which one is cast.",)
    table.play("choose learn", "set spell Haste", "choose ok", "choose cast")
    assert (table.target, "Haste" in table.question.title) == (20, True)


def test_absorption_heals_by_what_it_stops():
    table = fight("Traits: Damage Resistance 7 (Absorption, Healing only)").play("Ann -2 hp", "Ann -2 fp")
    table.play("Ann takes 7 cr")  # 4 points for 2 HP, and 3 for 1 FP.
    assert (table["Ann"]["hp"], table["Ann"]["fp"]) == (10, 9)


def test_reflection_sends_back_what_it_stops():
    table = fight("Traits: Damage Resistance 4 (Reflection)")
    table.play("Orc attacks Ann", "roll 10", "choose none", "roll damage 7")
    assert (table["Ann"]["hp"], table["Orc"]["hp"]) == (7, 6)


def test_a_drifting_obscure_stays_where_it_was_let_go():
    table = fight("Traits: Obscure 5 (Vision, Drifting); Bow (14): 1d imp, Range 100/200")
    table.play("map 30 by 9", "place Ann at 2,4", "place Orc at 22,4", "Ann uses Obscure", "place Ann at 20,4")
    assert "Obscure" not in str(table.play("Ann shoots Orc").question.target)
    assert "Obscure" in str(table.play("cancel", "the area of Ann drifts to 22,4", "Ann shoots Orc").question.target)
