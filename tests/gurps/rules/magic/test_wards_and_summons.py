"""Areas that keep things out or lead them astray, summonings, and what a spell's harm is. All worked by hand."""

import pytest

from tests.gurps.field import at, field
from tests.gurps.rules.magic.test_casting import GO, party, reopened
from tests.spell_table import SpellTable
from tracker.board.hexes import Hex
from tracker.gurps.rules.areas.lasting import areas
from tracker.gurps.rules.movement.previews import mover
from tracker.gurps.statblock.reading import read_statblock
from tracker.gurps.statblock.writing import write_statblock


def cast(spell, how, foe="Orc", more="", script=""):
    """Ann is at 10,14, and the foe at 10,11 faces her."""
    table = field(
        script,
        Ann=f"10,14 N; FP 60; Spells: {spell}-14",
        Al="14,14 N",
        **{foe: f"10,11 S; FP 30; Club (12): 1d cr, Reach 1,2; Spells: Daze-12 (time 1 sec), Fog-12; {more}"},
    )
    return table.play(f"Ann casts {spell} {how}, time 1", "choose cast", "roll spell 7", f"turn {foe}")


@pytest.mark.parametrize(("roll", "ends"), [(9, "10,12 S"), (8, "10,13 S")])
def test_a_demon_crosses_a_pentagram_only_by_winning_a_contest(roll, ends, tmp_path):
    """The spell makes its 14 by 1, and a tie holds."""
    table = cast("Pentagram", "at 10,14, radius 2", "Demon").play("Demon moves to 10,13", f"roll {roll}", "roll 13")
    assert (at(table, "Demon"), table["Ann"]["fp"]) == (ends, 60 - 20)
    if roll == 9:
        table = reopened(table, tmp_path).play("turn Ann", "turn Demon", "Demon moves to 10,13")
        assert (table.question, at(table, "Demon")) == (None, ends)
        assert "cannot reach across" in table.play("Demon attacks Ann with Club").refusal


def test_an_orc_walks_into_a_pentagram_but_no_spell_crosses_it():
    table = cast("Pentagram", "at 10,14, radius 2").play("Orc casts Daze on Ann", "choose cast", "roll spell 6")
    assert (table.question, table["Ann"]["conditions"], "is stopped short" in table.log) == (None, [], True)
    assert at(table.play("turn Ann", "turn Orc", "Orc moves to 10,13"), "Orc") == "10,13 S"


def test_without_a_map_the_contest_comes_on_entering():
    table = party("Repel Animal-14", orc="; IQ 4").play("Mage casts Repel Animal on Mage, time 1", *GO)
    assert areas(table.play("Orc enters the area", "roll 12", "roll 10").fight)[0].inside == (table.id("Mage"),)


@pytest.mark.parametrize(("roll", "then", "skill"), [(11, None, 14), (12, "resistance", 13)])
def test_a_spell_shield_resists_and_is_weakened_by_what_gets_by(roll, then, skill):
    """Daze is at 12 − 3 yards, and is made by 3."""
    table = cast("Spell Shield", "at 10,14").play("Orc casts Daze on Ann", "choose cast", "roll spell 6")
    assert (table.target, table.play(f"roll {roll}").purpose, areas(table.fight)[0].skill) == (14, then, skill)


def test_a_spell_shield_does_not_stop_a_spell_that_goes_past_it_but_stops_an_area_in_it():
    table = cast("Spell Shield", "at 10,14").play("Orc casts Daze on Al", "choose cast", "roll spell 4")
    assert table.question.who == table.id("Al")
    table = cast("Spell Shield", "at 10,14").play("Orc casts Fog at 10,14", "choose cast", "roll spell 8", "roll 8")
    assert [each.name for each in areas(table.fight)] == ["Spell Shield"]


@pytest.mark.parametrize(("roll", "ends"), [(10, "10,13 S"), (11, "10,11 N")])
def test_one_who_fails_iq_in_a_mystic_mist_strays(roll, ends):
    table = cast("Mystic Mist", "at 10,14, radius 3").play("Orc moves to 10,13", f"roll {roll}")
    if table.question:
        table.play("roll 1")
    assert at(table, "Orc") == ends


@pytest.mark.parametrize(("ground", "fp"), [("paint shallow water at 10,11", 29), ("", 30)])
def test_a_whirlpool_costs_breath_only_in_water(ground, fp):
    table = cast("Whirlpool", "at 10,11", script=ground)
    if ground:
        assert table.target == 10 - 3
        table.play("roll 8")
    assert (table["Orc"]["fp"], table.question) == (fp, None)


def test_a_body_of_wind_takes_its_whirlwind_along_and_ends_it():
    table = cast("Body of Wind", "on Ann").play("turn Ann", "Ann moves to 10,12")
    assert "In Whirlwind" in table.badges("Orc") and "In Whirlwind" not in table.badges("Ann")
    assert areas(table.play("Ann ends spell Body of Wind").fight) == []


def test_a_summoning_goes_by_its_brackets():
    spells = "Summon Common Undead (Greater Ghost)", "Summon Common Undead (Skeleton Champion)"
    table = SpellTable(*spells).cast(spells[0]).cast(spells[1])
    assert [table.combatant(name).side for name in ("Ghost", "Skeleton")] == ["Heroes", "Heroes"]
    assert len(list(table.let_lapse("182 seconds").fight.encounter.listed())) == 3


def test_a_walk_goes_round_a_fire_if_it_can_and_else_says_so():
    table = cast("Create Fire", "at 10,12")
    assert "into Create Fire" in mover(table.fight, table.id("Orc")).route([Hex.at(10, 12)]).caption
    assert (table.play("Orc moves to 10,13").question, table["Orc"]["hp"]) == (None, 10)
    slow = cast("Create Fire", "at 10,12", more="Move 2")
    assert "through Create Fire" in mover(slow.fight, slow.id("Orc")).route([Hex.at(10, 13)]).caption


def test_nobody_goes_round_what_they_cannot_see():
    assert cast("Glue", "at 10,12").play("Orc moves to 10,13").purpose == "footing"


@pytest.mark.parametrize(
    ("traits", "lost"), [("Vulnerability (Crushing x2)", 3), ("Vulnerability (Magic x2)", 6), ("Fit", 3)]
)
def test_dehydrate_is_magic_and_no_crushing_blow(traits, lost):
    table = SpellTable("Dehydrate", orc=f"HP 20; DR 5; Traits: {traits}").cast("Dehydrate", "Orc", 1).play("roll 3")
    assert (table["Orc"]["hp"], " cr" in table.log) == (20 - lost, False)


@pytest.mark.parametrize("spell", ["Create Fire", "Fire Cloud", "Rain of Fire"])
def test_resist_fire_is_proof_against_an_area_of_fire(spell):
    table = SpellTable(spell, "Resist Fire", on_map=True).cast("Resist Fire", "Orc").cast(spell, "Orc")
    table.turn_of("Orc").play("next")
    while table.question:
        table.play("roll 4")
    assert (table["Orc"]["hp"], table["Orc"]["conditions"]) == (10, [])


@pytest.mark.parametrize(("mana", "left"), [("none", 0), ("low", 0), ("normal", 1), ("high", 2), ("very high", 4)])
def test_a_powerstone_refills_by_the_mana(mana, left):
    table = party("Armor-14", "; Equipment: 6 pt Powerstone", f"mana {mana}")
    assert f"Powerstone {left}/6" in table.play("Mage -6 from pool Powerstone", "pass 24 hours").badges("Mage")


@pytest.mark.parametrize(("mana", "is_told"), [("normal", True), ("high", False)])
def test_a_pc_with_no_magery_needs_high_mana(mana, is_told):
    table = party("Armor-14", "; Traits: Fit", f"mana {mana}\nMage is a PC").play("Mage casts Armor")
    assert ("needs high mana" in table.question.notes[-1]) == is_told


@pytest.mark.parametrize(
    ("spell", "typed", "key", "value"),
    [
        ("Daze-14", "resisted none", "resisted", "none"),
        ("Daze-20", "time 3", "time", 3),
        ("Armor-14", "most 14", "most", 14),
        ("Fireball-14", "damage 1d+1 burn", "damage", "1d+1 burn"),
        ("Deathtouch-14", "damage 1d+1 direct", "damage", "1d+1 direct"),
    ],
)
def test_a_kept_figure_is_that_of_the_next_fight(spell, typed, key, value):
    name = spell[:-3]
    sheet = party(spell).play(f"Mage casts {name}, {typed}, keep", "choose cast").combatant("Mage").sheet
    later = party("Light-12")
    later.fight.update(0, lambda mage: mage.__replace__(sheet=read_statblock(write_statblock("Mage", sheet)).sheet))
    assert later.play(f"Mage casts {name}").fields[key] == value


@pytest.mark.parametrize(("on", "then"), [("Mage", None), ("Ann", None), ("Orc", "resistance")])
def test_a_friend_does_not_resist_a_spell_that_helps(on, then):
    assert party("Body of Air-14 (resisted by HT)").play(f"Mage casts Body of Air on {on}, time 1", *GO).purpose == then


def holding(spell, energy):
    mage = f"10,16 N; Skills: Innate Attack-14; Staff (12): 1d cr, Reach 1; Spells: {spell}-14"
    table = field(Ann=mage, Orc="10,10 S; HP 40; Club (12): 1d cr, Reach 1")
    return table.play(f"Ann casts {spell}, energy {energy}", *GO, "turn Orc", "turn Ann")


def test_a_drop_on_a_foe_throws_the_missile_from_where_the_caster_stands():
    table = holding("Fireball", 1)
    assert mover(table.fight, table.id("Ann")).approach(table.id("Orc")) is None


def test_a_missile_spell_is_not_parried():
    table = holding("Fireball", 1)
    sheet = table.combatant("Ann").sheet
    (line,) = read_statblock("Fireball (14): 1d burn/point, Range 25/50, thrown").sheet.weapons
    table.fight.update(0, lambda ann: ann.__replace__(sheet=sheet.__replace__(weapons=(*sheet.weapons, line))))
    options = table.play("Ann attacks Orc", "roll 8").options
    assert [key for key, roll in options.items() if roll and "parry" in key] == [] and options["dodge"] == 8


def test_a_pc_whom_the_blast_can_only_graze_is_not_asked_to_dive():
    """At 6 yards, 18 ÷ 18 is 1."""
    table = holding("Explosive Fireball", 6).play("Ann is a PC", "Ann attacks Orc", "roll 8", "choose none")
    assert table.play("roll 12 for all").purpose != "cover" or table.question.automatic


@pytest.mark.parametrize(("lost", "energy"), [(0, 1), (5, 3), (12, 4)])
def test_a_healing_spell_that_is_picked_suggests_the_energy_for_the_wound(lost, energy):
    table = party("Light-12, Major Healing-14", start=f"Ann -{lost} hp" * bool(lost))
    table.play("skip" * bool(table.question), "Mage casts", "set spell Major Healing")
    assert (table.fields["cost"], table.play("set energy 2").fields["cost"]) == (energy, 2)


def test_a_wand_of_fireball_hurts_a_foe_and_a_scroll_of_haste_speeds_a_friend():
    gear = "; Equipment: Wand of Fireball (2/5 charges), Scroll of Haste"
    table = party("Light-12", gear).play("Mage uses Wand", "set energy 2", *GO, "turn Orc", "turn Mage")
    table.play("Mage attacks Orc, range 2", "roll 8", "choose none", "roll 7")
    assert (table["Orc"]["hp"], table["Mage"]["fp"]) == (30 - 7, 20)
    table.play("turn Orc", "turn Mage", "Mage uses Scroll on Ann", "choose cast")
    while table.purpose != "spell":
        table.play("next")
    assert (table.play("roll 10")["Ann"]["move"], len(table.combatant("Mage").sheet.gear)) == (6 + 1, 1)
