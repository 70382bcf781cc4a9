"""Placing an area spell, and resisting it. The figures are worked by hand from the rows and from B239, B242, B349."""

import pytest

from tests.gurps.field import field, parts
from tests.table import Table
from tracker import ScriptedFight
from tracker.engine.errors import BadInput
from tracker.engine.public import public_view
from tracker.gurps.rules.areas.lasting import areas

SPELLS = "Mass Sleep-14 (time 1 sec), Mass Daze-14 (time 1 sec), Create Fire-14, Fog-14, Dispel Magic-14 (time 1 sec)"
MAGE = f"FP 40; Spells: {SPELLS}, Stench-14, Glue-14, Force Wall-14"


def glade(script="", bo="ST 10", mage=MAGE):
    return field(script, Ann=f"10,16 N; {mage}", Bo=f"10,10 S; {bo}", Cy="10,8 S", Di="10,7 S")


def drawn(table):
    return [(each.label, len(each.hexes)) for each in table.system.markings(table.fight)]


def test_the_card_shows_the_hexes_the_cost_and_who_is_caught():
    card = glade().play("Ann casts Mass Sleep at 10,10, radius 3").question
    assert [(each.label, len(each.hexes)) for each in card.markings] == [("Mass Sleep, radius 3: 9 energy", 19)]
    assert card.notes[0] == "Catches Bo and Cy."


@pytest.mark.parametrize(("where", "penalty"), [("at 10,10, radius 3", -4), ("on Bo, radius 2", -5), ("at 10,15", 0)])
def test_range_runs_to_the_nearest_edge(where, penalty):
    assert glade().play(f"Ann casts Mass Sleep {where}", "choose cast").target == 14 + penalty


def test_all_resist_on_one_card_and_a_tie_resists():
    table = glade().play("Ann casts Mass Sleep at 10,10, radius 3", "choose cast", "roll 8")
    assert [roll.who for roll in table.question.rolls.values()] == [table.id("Bo"), table.id("Cy")]
    table.play("roll 8 for Bo", "roll 9 for Cy")
    assert ["asleep" in table[name]["conditions"] for name in ("Bo", "Cy", "Di")] == [False, True, False]
    assert (table["Ann"]["fp"], drawn(table)) == (40 - 9, [])


def test_magic_resistance_counts_double_and_not_against_the_caster():
    table = glade(bo="Traits: Magic Resistance 2").play("Ann casts Mass Sleep on Bo, radius 2", "choose cast")
    assert table.target == 14 - 5
    assert table.play("roll 8").target == 10 + 4


def test_the_rule_of_16_holds_for_each_subject():
    """At 19 - 0 a roll of 12 is made by 7, but by only 4 against HT 10."""
    table = field(Ann="10,11 N; FP 40; Spells: Mass Sleep-19 (time 1 sec)", Bo="10,10 S")
    table.play("Ann casts Mass Sleep on Bo", "choose cast", "roll 12", "roll 6")
    assert "asleep" not in table["Bo"]["conditions"]


def test_a_caster_keeps_clear_of_the_harm_and_may_leave_out_anyone():
    table = glade().play("Ann casts Create Fire at 10,13, radius 4")
    assert table.question.notes[0] == "Catches Bo."
    table.play("choose cast, Bo inside off", "roll 8")
    assert drawn(table) == [("Create Fire, 60 s", 37 - 2)]


def test_without_a_map_the_gm_ticks_who_is_inside():
    table = Table(f"add Ann: {MAGE}\nadd Bo: ST 10\nadd Cy: ST 10\nadd Di: ST 10\nturn Ann")
    table.play("Ann casts Create Fire on Bo, radius 2, Cy inside", "choose cast", "roll 8", "Cy leaves the area")
    table.play("Di enters the area", "turn Cy", "turn Di", "turn Bo", "roll fire 2", "turn Ann", "roll fire 1")
    assert [table[name]["hp"] for name in ("Bo", "Cy", "Di")] == [9, 10, 8]


def test_a_hex_is_only_for_an_area_spell_on_a_map():
    with pytest.raises(BadInput, match="not an area spell"):
        glade(mage="Spells: Armor-14").play("Ann casts Armor at 10,10")
    assert glade().play("Ann casts Fog at 40,40", "choose cast").refusal == "40,40 is off the map."


def test_an_area_lasts_as_its_spell_is_kept_up_and_leaves_nothing():
    table = glade().play("Ann casts Fog at 3,16, radius 2", "choose cast", "roll 5", "pass 60 seconds", "choose keep")
    assert (drawn(table), table["Ann"]["fp"]) == ([("Fog, 60 s", 7)], 40 - 4 - 2)
    table.play("pass 60 seconds", "choose end")
    assert (table.fight.encounter.scene.effects, table.badges("Ann")) == ((), [])


@pytest.mark.parametrize("line", ["Ann ends spell Create Fire", "douse the fire", "end the area", "Ann is dead"])
def test_a_spell_and_its_area_end_together(line):
    table = glade().play("Ann casts Create Fire at 10,14", "choose cast", "roll 8", line)
    assert (drawn(table), [each for each in table.badges("Ann") if "Fire" in each]) == ([], [])


def test_two_castings_of_one_spell_end_apart():
    table = glade().play("Ann casts Fog at 10,14", "choose cast", "roll 8", "turn Ann")
    table.play("Ann casts Fog at 10,18, radius 2", "choose cast", "roll 8", "pass 59 seconds", "choose end")
    assert drawn(table) == [("Fog, 1 s", 7)]


def test_dispel_magic_ends_the_part_that_it_covers():
    table = glade().play("Ann casts Fog at 10,14, radius 2", "choose cast", "roll 8", "turn Ann")
    table.play("Ann casts Dispel Magic at 10,15", "choose cast", "roll 6", "roll resistance 12")
    assert drawn(table) == [("Fog, 59 s", 6)]


def test_the_players_see_what_a_foes_area_looks_like_and_no_more():
    def seen(spell, script="Bo is a PC"):
        table = glade(script).play(f"Ann casts {spell} at 10,14", "choose cast", "roll 8")
        return [each.label for each in public_view(table.system, table.fight).markings], table

    labels, table = seen("Stench")
    assert labels == ["Yellow cloud"]
    assert "300" not in repr(public_view(table.system, table.fight).markings)
    labels, table = seen("Glue")
    assert (labels, "10,14" in repr(public_view(table.system, table.fight).log)) == ([], False)
    assert seen("Glue", "Ann is a PC")[0] == ["Glue, 10 minutes"]


def test_a_wall_runs_the_way_that_it_is_dragged_and_costs_by_its_length():
    table = glade().play("Ann casts Force Wall at 8,14, to 8,10, length 3", "choose cast", "roll 8")
    assert sorted(map(str, areas(table.fight)[0].hexes)) == ["8,12", "8,13", "8,14"]
    assert table["Ann"]["fp"] == 40 - 6


def test_an_area_is_undone_and_survives_a_save(tmp_path):
    fight = ScriptedFight.new()
    fight.play(f"map 20 by 20\nadd Ann: {MAGE}\nplace Ann at 5,5\nturn Ann\nAnn casts Force Wall at 5,3, length 3")
    fight.play("choose cast\nroll 8")
    fight.save(tmp_path / "wall.encounter")
    again = ScriptedFight.open(tmp_path / "wall.encounter")
    again.play("Ann ends spell Force Wall")
    assert "The shimmering wall is gone." in "".join(again.log)
    table = glade().play("Ann casts Force Wall at 10,14", "choose cast", "roll 8", "undo")
    assert (drawn(table), table.fight.encounter.board.walls) == ([], ())


def test_the_caster_of_a_flash_does_not_resist_it():
    table = glade(mage="FP 40; Spells: Flash-14 (time 1 sec, resisted HT)").play("Ann casts Flash", "choose cast")
    assert parts(table) == {}
    assert table.play("roll 8").question.who != table.id("Ann")
