"""Sticky hides, blows that count as something, further minds, and Armor Familiarity."""

import pytest

from tests.gurps.field import SWORD
from tests.table import Table

pytestmark = pytest.mark.rule("trait.altered-time")


def duel(ann, foe="HP 30"):
    return Table(f"dice ask\nadd Ann: Speed 7; {ann}\nadd Ooze: {foe}\nAnn joins side Us\nstart")


def hit(table, damage):
    return table.play("Ann attacks Ooze", "roll 10", "choose none", f"roll {damage}")


@pytest.mark.parametrize(("trait", "hp"), [("Fur", 27), ("Unholy Touch", 24), ("Holy Touch", 27)])
def test_blows_count_as_what_a_touch_makes_them(trait, hp):
    table = duel(f"Club (12): 1d cr, Reach 1; Traits: {trait}", "HP 30; Traits: Vulnerability (Unholy x2)")
    assert hit(table, 3)["Ooze"]["hp"] == hp


def test_a_weapon_sticks_to_a_sticky_foe_and_comes_free_without_harm():
    table = hit(duel("ST 12; Club (12): 1d cr, Reach 1", "HP 30; Traits: Sticky"), 3)
    assert "Club stuck" in table.badges("Ann")
    table.play("next", "next", "choose free")
    assert table.target == 12
    assert "Club stuck" not in table.play("roll 10").badges("Ann")
    assert table["Ooze"]["hp"] == 27


def test_a_second_mind_concentrates_beside_one_attack():
    table = duel(f"{SWORD}; Traits: Compartmentalized Mind").play("Ann concentrates", "Ann attacks Ooze")
    assert table.question.purpose == "attack"


def test_a_second_mind_casts_after_an_all_out_attack_which_stays_in_force():
    table = duel("Club (10): 1d cr, Reach 1; Spells: Armor-15; Traits: Compartmentalized Mind")
    table.play("Ann attacks Ooze, maneuver all-out attack determined", "roll 15", "Ann concentrates on a riddle")
    assert (table.question, table.fight.turn(0).maneuver) == (None, "all-out attack")
    assert table.play("Ann concentrates on a song").question.purpose == "refusal"


@pytest.mark.parametrize(("trait", "level"), [("(Judo)", 12), ("(Rapier)", 13), ("3", 14)])
def test_armor_familiarity_offsets_the_load_and_no_more(trait, level):
    """A medium load is -2."""
    rapier = "Skills: Rapier-14; Encumbrance 2; Rapier (14): 1d imp, Reach 1, Parry 0F, skill Rapier"
    table = duel(f"{rapier}; Traits: Armor Familiarity {trait}")
    assert table.play("Ann attacks Ooze").target == level


def test_a_craving_is_resisted_over_a_fallen_foe():
    table = duel(f"{SWORD}; Traits: Uncontrollable Appetite (Flesh; 9)").play("Ooze is unconscious")
    assert any(offer.label.startswith("Resist") for offer in table.system.turn_offers(table.fight))
