from tests.table import Table


def names(table):
    return [combatant.name for combatant in table.fight.encounter.listed()]


def test_copies_are_numbered_unhurt_and_grouped():
    table = Table("add Orc\nOrc -3 hp\nduplicate Orc x 2")
    assert sorted(names(table)) == ["Orc 1", "Orc 2", "Orc 3"]
    assert [table[f"Orc {number}"]["hp"] for number in (1, 2, 3)] == [7, 10, 10]
    assert [table.play("all Orcs -1 hp")[f"Orc {number}"]["hp"] for number in (1, 2, 3)] == [6, 8, 7]


def test_copies_are_placed_in_free_hexes_nearby():
    table = Table("map 5 by 5\nadd Orc\nplace Orc at 2,2\nduplicate Orc x 6")
    hexes = {combatant.place.hex for combatant in table.fight.encounter.listed()}
    assert len(hexes) == 7
    assert max(table.combatant("Orc 1").place.hex.distance(hex) for hex in hexes) == 1


def test_a_latecomer_takes_their_rank_and_the_gms_order_stands():
    table = Table("add Ann: Speed 7\nadd Bob: Speed 6\nadd Cy: Speed 4\nstart\norder Bob before Ann\nadd Di: Speed 5")
    assert (names(table), table.active) == (["Bob", "Ann", "Di", "Cy"], "Ann")


def test_removing_the_active_combatant_passes_the_turn():
    table = Table("add Ann: Speed 7\nadd Bob: Speed 6\nstart\nremove Ann")
    assert (names(table), table.active) == (["Bob"], "Bob")
    assert table.play("remove Bob").fight.encounter.active is None


def test_reserves_are_skipped_and_unheard_of_until_released():
    table = Table("add Ann: Speed 7\nadd Bob: Speed 6\nreserve Bob\nstart\nnext\nBob is stunned")
    assert (table.active, table.controller.log[-1].audience) == ("Ann", "gm")
    assert table.play("release Bob", "next").active == "Bob"


def test_a_new_pc_leaves_the_foes_but_keeps_any_other_side():
    table = Table("add Ann\nadd Bob\nBob joins side Rebels\nAnn, Bob are PC")
    assert [table.combatant(name).side for name in ("Ann", "Bob")] == ["Heroes", "Rebels"]


def test_a_leading_number_is_a_count_unless_it_is_part_of_a_name():
    table = Table('add 2 Goblin: HP 7\nadd "7 Samurai"\nadd 2nd Guard\nadd 47: HP 9')
    assert sorted(names(table)) == ["2nd Guard", "47", "7 Samurai", "Goblin 1", "Goblin 2"]
